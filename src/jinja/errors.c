/* Jinja's exception classes. */
#include "jinja/errors.h"

const ErrorType FilterArgumentError = {"FilterArgumentError", &TemplateRuntimeError};
const ErrorType SecurityError = {"SecurityError", &TemplateRuntimeError};
const ErrorType TemplateAssertionError = {"TemplateAssertionError", &TemplateSyntaxError};
const ErrorType TemplateError = {"TemplateError"};
const ErrorType TemplateNotFound = {"TemplateNotFound", &TemplateError};
const ErrorType TemplateRuntimeError = {"TemplateRuntimeError", &TemplateError};
const ErrorType TemplatesNotFound = {"TemplatesNotFound", &TemplateNotFound};
const ErrorType TemplateSyntaxError = {"TemplateSyntaxError", &TemplateError};
const ErrorType UndefinedError = {"UndefinedError", &TemplateRuntimeError};

const ErrorType IndentationError = {"IndentationError", &SyntaxError};
const ErrorType NameError = {"NameError"};
