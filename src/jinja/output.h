/* Where rendered text goes. All output passes through output_add. */
#ifndef AIRPACT_JINJA_OUTPUT_H
#define AIRPACT_JINJA_OUTPUT_H

#include "jinja/ast.h"
#include "jinja/origin.h"

/* How the parts are put together. The native ways give a lone value as it is, and otherwise read
 * the text as a Python literal. They differ in when a list that is still changing is printed. */
typedef enum {
    JOIN_TEXT,          /* "".join(parts): each must be a str */
    JOIN_NATIVE_STREAM, /* a template or block: each part becomes text as it comes */
    JOIN_NATIVE_BUFFER, /* a macro or another captured body: all do at the end */
} Joining;

typedef struct {
    Buffer text;
    Joining joining;
    size_t count;
    Value held;     /* the first part, while it is alone; for JOIN_NATIVE_BUFFER a list of all */
    Value not_text; /* the first part that JOIN_TEXT cannot join */
    Pieces *pieces; /* may be NULL */
    Tracer tracer;  /* of `text`, when it is captured as a str */
} Output;

/* A new one, or NULL. `native` is how to join if the environment is native. */
Output *output_new(Vm *vm, const Environment *environment, Joining native);

/* Adds what `node` of `template` gave. What a NODE_TEXT gives is literal. */
bool output_add(Output *output, Value part, const Template *template, const Node *node);

Value output_finish(Output *output);

#endif
