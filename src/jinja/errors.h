/* Jinja's exception classes, and those of Python that only the template engine raises. */
#ifndef AIRPACT_JINJA_ERRORS_H
#define AIRPACT_JINJA_ERRORS_H

#include "base/error.h"

extern const ErrorType FilterArgumentError, SecurityError, TemplateAssertionError, TemplateError,
    TemplateNotFound, TemplateRuntimeError, TemplatesNotFound, TemplateSyntaxError, UndefinedError;

extern const ErrorType IndentationError, NameError;

#endif
