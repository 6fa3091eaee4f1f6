/* Templates that cannot be found, compiled or evaluated: the driver hands each error to the hook
 * for its kind. What the engine itself gave up on is listed as not checked. */
#ifndef AIRPACT_DAGS_LINT_ERRORS_H
#define AIRPACT_DAGS_LINT_ERRORS_H

#include "dags/lint/check.h"

struct MissingFile {
    Text name;
    Range range;
    bool is_field; /* the name is the whole text of the field, rather than that of an include */
};

/* The walk's callback for what goes wrong during evaluation. */
void observe_fault(Vm *vm, Observer *observer, const Fault *fault);
void observe_compile_error(Check *check, const Error *error);

/* Whether the file that the string names is there to be checked. */
bool check_template_file(Check *check);

/* Lists the string as not checked, since the engine gave up on it with `error`. */
void omit_given_up(Check *check, const Error *error, Location location);

/* Lists the place as not checked, with the error's message for a reason. */
void omit_error(Check *check, const Error *error, Location location);

/* Reports that rendering raises `error`, as a finding of the running rule. */
void report_render_error(Check *check, const Error *error, Span span, const char *fix);

/* Whether a render error comes of using the None that a run without dates has for one. */
bool is_error_of_missing_date(const Check *check, const Error *error);

#endif
