/* The error record: a Python exception's type, its message, and where in the templates it arose. */
#ifndef AIRPACT_BASE_ERROR_H
#define AIRPACT_BASE_ERROR_H

#include "base/text.h"

/* An exception class. Each layer defines its own as constants, named as in Python. */
typedef struct ErrorType {
    const char *name;
    const struct ErrorType *base;
} ErrorType;

extern const ErrorType ArithmeticError, AssertionError, AttributeError, IndexError, KeyError,
    LookupError, OverflowError, RecursionError, RuntimeError, StopIteration, SyntaxError, TypeError,
    UnicodeDecodeError, UnicodeEncodeError, ValueError, ZeroDivisionError;

/* Ours, not Python's. Nothing may catch either: that would turn a gap into a different answer. */
extern const ErrorType UnsupportedError; /* Airflow has an answer that this engine cannot give */
extern const ErrorType LimitError;       /* past a limit of bounds.h */

/* A place in a template. */
typedef struct {
    Text file; /* empty for a field's own text */
    Text source;
    size_t offset; /* of the first byte, in `source` */
    size_t length;
} Span;

enum { ERROR_TRACE_SPANS = 16 };

typedef struct {
    const ErrorType *type; /* NULL when there is no error */
    Text message;
    Span trace[ERROR_TRACE_SPANS]; /* innermost first, then each macro call or include around it */
    size_t trace_length;
} Error;

/* Python's isinstance. */
bool error_is(const Error *error, const ErrorType *type);

/* Adds the next enclosing place. When the trace is full, the outermost replaces the last. */
void error_add_span(Error *error, Span span);

#endif
