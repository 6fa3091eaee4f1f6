/* YAML as the values that JSON would give. */
#ifndef AIRPACT_ATTEMPT_YAML_VALUE_H
#define AIRPACT_ATTEMPT_YAML_VALUE_H

#include "value/value.h"

typedef struct {
    /* Top-level keys, separated by spaces, under which every scalar but null is text. May be NULL.
     */
    const char *text_keys;
    Value key_lines;   /* set to a dict from the outer keys, as in "run.type", to their lines */
    size_t error_line; /* set on failure; 0 when the error has no line */
} YamlReading;

/* The one document of `bytes`. Keys are text. A plain scalar is null, a boolean or a number only if
 * it is spelled as in JSON (or is ~, True or False), so dates and 0123 stay text. One that readers
 * disagree about, such as `no` or .5, is refused. An alias is a copy. */
Value yaml_decode(Vm *vm, Text bytes, YamlReading *reading);

/* To end the message of a syntax error: a likely cause that an editor does not show, or "". */
const char *yaml_invisible_cause(Text bytes);

#endif
