/* The engine's entry points: compile a template, and render it. Everything lives in the Vm. */
#ifndef AIRPACT_JINJA_TEMPLATE_H
#define AIRPACT_JINJA_TEMPLATE_H

#include "jinja/environment.h"

typedef struct Template Template;

/* A stretch of top-level output: either the author's own text, which includes that of included
 * files and inherited blocks, or one value. What a {{ }}, a filter block or a call block gave is a
 * value, but for the text in it that the environment's `origins` prove to be the author's. */
typedef struct {
    Text text; /* a value's may be empty */
    bool is_value;
    Span span;
    bool is_blend; /* a value made of several parts: see origin_blend */
} Piece;

/* Beside letters and digits, what a value can hold and still mean nothing to a shell. */
#define PLAIN_MARKS "_@%+=:,./-"

typedef struct {
    Piece *items;
    size_t count;
    size_t capacity;
} Pieces;

/* Environment.from_string, or NULL. It borrows `source`, which must be valid UTF-8. */
const Template *template_parse(Vm *vm, const Environment *environment, Text source);

/* Environment.get_template, or NULL: TemplateNotFound when the loader has no such file. */
const Template *template_load(Vm *vm, const Environment *environment, Text name);

/* The text of the file that template_load would compile, as a str. */
Value template_source(Vm *vm, const Environment *environment, Text name);

/* A str, or any value in a native environment. `pieces` is NULL, or a zeroed Pieces that receives
 * the same output in parts, as text, before any native conversion.
 * Given a NULL template it fails, so that it can be nested with the calls above. */
Value template_render(Vm *vm, const Template *template, Pieces *pieces);

/* The same, but `natively`, and not the environment, says how the top-level output is joined. */
Value template_render_as(Vm *vm, const Template *template, bool natively, Pieces *pieces);

#endif
