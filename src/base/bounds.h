/* Every limit of the runtime. Past one, the attempt fails at once with LimitError, or with
 * RecursionError for depth, as in Python.
 * docs/limits.md gives the same table to users. */
#ifndef AIRPACT_BASE_BOUNDS_H
#define AIRPACT_BASE_BOUNDS_H

#include <stddef.h>

#define MIB ((size_t)1024 * 1024)

/* Bytes in one template or template file. */
#define LIMIT_SOURCE_BYTES (16 * MIB)

/* Bytes in one scenario or task file. */
#define LIMIT_SCENARIO_BYTES (64 * MIB)

/* Levels of nesting in a YAML task file. */
#define LIMIT_YAML_DEPTH 100

/* Values that the aliases of a YAML task file may add to it. */
#define LIMIT_YAML_ALIAS_VALUES 1000000

/* Bytes in one string, and so in one rendered field. */
#define LIMIT_TEXT_BYTES (64 * MIB)

/* Bytes that one attempt may hold at once. */
#define LIMIT_MEMORY_BYTES (512 * MIB)

/* Levels of recursion of every kind together: parsing, calls, includes, repr, comparison, JSON. */
#define LIMIT_DEPTH 1000

/* Bytes in the name of a variable, attribute or filter, as written in a template. */
#define LIMIT_NAME_BYTES 256

/* Jinja2 recurses in Python, and runs out of stack just past each of these five. */
#define LIMIT_BRACKETS 64           /* brackets within brackets */
#define LIMIT_EXPRESSION_HEIGHT 320 /* operations applied one to the result of another */
#define LIMIT_NESTED_TAGS 230       /* tags within tags */
#define LIMIT_BRANCHES 2800         /* `elif`s of one `if` */
#define LIMIT_CALLS 190             /* calls of macros, blocks and recursive loops in progress */

/* Steps in one attempt: a loop iteration, a call, or a fixed amount of work inside a builtin. */
#define LIMIT_STEPS 50000000

/* Strings with some of the template's own text that one bash command may make. */
#define LIMIT_TRACED_STRINGS 8000000

/* Bits in one integer. */
#define LIMIT_INTEGER_BITS 1000000

#endif
