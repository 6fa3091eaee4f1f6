/* Python's built-in exception classes, and the error record's operations. */
#include "base/error.h"

const ErrorType ArithmeticError = {"ArithmeticError"};
const ErrorType AssertionError = {"AssertionError"};
const ErrorType AttributeError = {"AttributeError"};
const ErrorType IndexError = {"IndexError", &LookupError};
const ErrorType KeyError = {"KeyError", &LookupError};
const ErrorType LookupError = {"LookupError"};
const ErrorType OverflowError = {"OverflowError", &ArithmeticError};
const ErrorType RecursionError = {"RecursionError", &RuntimeError};
const ErrorType RuntimeError = {"RuntimeError"};
const ErrorType StopIteration = {"StopIteration"};
const ErrorType SyntaxError = {"SyntaxError"};
const ErrorType TypeError = {"TypeError"};
const ErrorType UnicodeDecodeError = {"UnicodeDecodeError", &ValueError};
const ErrorType UnicodeEncodeError = {"UnicodeEncodeError", &ValueError};
const ErrorType ValueError = {"ValueError"};
const ErrorType ZeroDivisionError = {"ZeroDivisionError", &ArithmeticError};

const ErrorType UnsupportedError = {"UnsupportedError"};
const ErrorType LimitError = {"LimitError"};

bool error_is(const Error *error, const ErrorType *type) {
    for (const ErrorType *ancestor = error->type; ancestor; ancestor = ancestor->base) {
        if (ancestor == type) {
            return true;
        }
    }
    return false;
}

void error_add_span(Error *error, Span span) {
    if (error->trace_length < ERROR_TRACE_SPANS) {
        error->trace_length++;
    }
    error->trace[error->trace_length - 1] = span;
}
