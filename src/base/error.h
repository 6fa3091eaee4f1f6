/* The error record: a Python exception's type, why it was raised, and where in the templates.
 *
 * The message is for people. Code decides by the type, the reason and the subject, and never
 * searches the message: where it needs to know more, the place that raises gets a new reason. */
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

/* What went wrong, more exactly than the type says. Beside each reason is what its subject is. */
typedef enum {
    REASON_OTHER,            /* empty */
    REASON_UNKNOWN_FILTER,   /* the filter's name */
    REASON_UNKNOWN_TEST,     /* the test's name */
    REASON_UNKNOWN_TAG,      /* the tag's name; an end tag is unknown outside its block */
    REASON_UNEXPECTED_END,   /* what was still wanted when the template ended */
    REASON_MISSING_TEMPLATE, /* the name of the file */
    REASON_WRONG_TYPE,       /* the name of the operand's type; see error_blames_none */
    REASON_UNPARSABLE_TEXT,  /* the text that is no number or date */
    REASON_BAD_KEY,          /* its path in the scenario, such as "task.inlets[0]" */
} ErrorReason;

/* A reason with its subject, as they are handed to vm_fail_with. */
typedef struct {
    ErrorReason reason;
    Text subject; /* borrowed: it must be a constant, or last as long as the Vm's memory */
} ErrorCause;

enum { ERROR_TRACE_SPANS = 16 };

typedef struct {
    const ErrorType *type; /* NULL when there is no error */
    ErrorReason reason;
    Text subject;
    Text message;
    Span trace[ERROR_TRACE_SPANS]; /* innermost first, then each macro call or include around it */
    size_t trace_length;
} Error;

/* Python's isinstance. */
bool error_is(const Error *error, const ErrorType *type);

/* For raising an error again in other words. */
static inline ErrorCause error_cause(const Error *error) {
    return (ErrorCause){error->reason, error->subject};
}

/* Adds the next enclosing place. When the trace is full, the outermost replaces the last. */
void error_add_span(Error *error, Span span);

#endif
