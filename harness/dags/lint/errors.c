/* Sorting errors by their kind. One that an opaque value may have caused reaches no rule. */
#include "dags/lint/errors.h"

#include <unistd.h>

#include "dags/lint/names/undefined.h"
#include "jinja/errors.h"
#include "jinja/undefined.h"

void omit_error(Check *check, const Error *error, Location location) {
    check_omit(check, location, check_text(check, "%.*s", TEXT_ARG(error->message)),
               error->reason == REASON_UNKNOWN_FILTER
                   ? FIX_BY_DECLARING
                   : "try this template on real Airflow, as with `airflow tasks render`");
}

static void report_unreadable(Check *check, const char *file, const char *reason) {
    check_unreadable(check, &(Omission){{file, 1, 1}, .reason = reason, .is_whole_file = true});
}

void omit_given_up(Check *check, const Error *error, Location location) {
    Text text = check->string->text;
    g_autofree char *file =
        task_file_extension(check->task, text) ? dag_find_file(check->dag, text) : NULL;
    if (file && error->type != &UnsupportedError) {
        check->omissions++;
        report_unreadable(check, file, check_text(check, "%.*s", TEXT_ARG(error->message)));
    } else {
        omit_error(check, error, location);
    }
}

bool check_template_file(Check *check) {
    Text name = check->string->text;
    g_autofree char *file = dag_find_file(check->dag, name);
    if (!file) {
        MissingFile missing = {name, part_range(check, name), .is_field = true};
        CALL_RULES(check, on_missing_file, &missing);
        return false;
    }
    if (!overlay_text(check->options->overlay, file) && access(file, R_OK) != 0) {
        report_unreadable(check, file, "the file cannot be opened");
        return false;
    }
    return true;
}

bool is_error_of_missing_date(const Check *check, const Error *error) {
    return check->lacks_date && error_blames_none(error);
}

void report_render_error(Check *check, const Error *error, Span span, const char *fix) {
    check_report(check, (Finding){
                            .range = span_range(check, span),
                            .message = check_text(check, "rendering raises %s: %.*s",
                                                  error->type->name, TEXT_ARG(error->message)),
                            .fix = fix,
                        });
}

/* Handles the errors that depend on no value. False if it is another. */
static bool observe_static_error(Check *check, const Error *error, Span span) {
    if (error->reason == REASON_UNKNOWN_FILTER || error->reason == REASON_UNKNOWN_TEST ||
        error_is(error, &TemplateSyntaxError)) {
        CALL_RULES(check, on_compile_error, error, span);
    } else if (error->type == &TemplateNotFound) {
        MissingFile missing = {error->subject, span_range(check, span)};
        CALL_RULES(check, on_missing_file, &missing);
    } else if (error_is_refusal(error) || error->type == &RecursionError) {
        omit_given_up(check, error, span_range(check, span).start);
    } else {
        return false;
    }
    return true;
}

void observe_compile_error(Check *check, const Error *error) {
    Span span = error->trace_length ? error->trace[0] : (Span){.source = check->string->text};
    if (!observe_static_error(check, error, span)) {
        CALL_RULES(check, on_render_error, error, span);
    }
}

void observe_fault(Vm *vm, Observer *observer, const Fault *fault) {
    Check *check = (Check *)observer;
    const Error *error = fault->error;
    if (fault->origin && (!error || error_blames_undefined(error))) {
        observe_undefined(check, fault);
        return;
    }
    if (!error || check->read || observe_static_error(check, error, fault->span)) {
        return;
    }
    if (!fault->is_doubtful && !text_is_opaque(error->message)) {
        CALL_RULES(check, on_render_error, error, fault->span);
    }
}
