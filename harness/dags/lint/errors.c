/* Templates that cannot be found, compiled or evaluated. An error that an opaque part of the text
 * may have caused is never a finding. */
#include "jinja/errors.h"

#include <unistd.h>

#include "dags/lint/fixes.h"
#include "jinja/undefined.h"

static bool has(Text text, const char *part) {
    return text_find(text, text_of(part), 0) != TEXT_NOT_FOUND;
}

static void omit(Check *check, const Error *error, Location location) {
    check_omit(check, location, check_text(check, "%.*s", TEXT_ARG(error->message)));
}

void report_given_up(Check *check, const Error *error, Location location) {
    Text text = check->string->text;
    g_autofree char *file =
        task_file_extension(check->task, text) ? dag_find_file(check->dag, text) : NULL;
    if (file && error->type != &UnsupportedError) {
        check->omissions++;
        check_unreadable(check, (Location){file, 1, 1},
                         check_text(check, "%.*s", TEXT_ARG(error->message)));
    } else {
        omit(check, error, location);
    }
}

/* From the last opening of a tag at or before the span, to the end of that tag. */
static Text tag_around(Span span) {
    Text source = span.source;
    size_t start = MIN(span.offset, source.length);
    while (start > 0 && !(start + 1 < source.length && source.data[start] == '{' &&
                          strchr("{%#", source.data[start + 1]))) {
        start--;
    }
    size_t end =
        MIN(text_find(source, TEXT("}}"), span.offset), text_find(source, TEXT("%}"), span.offset));
    return text_slice(source, start, MIN(end, source.length));
}

static const char *syntax_fix(Span span) {
    Text tag = tag_around(span);
    if (text_starts_with(tag, TEXT("{#"))) {
        return "`{#` opens a Jinja comment; write bash's `${#x}` as `{% raw %}${#x}{% endraw %}`";
    }
    if (has(tag, "{{.") || has(tag, " .") || has(tag, "$")) {
        return "if these braces are for another tool, such as Docker, put them in "
               "`{% raw %}...{% endraw %}`";
    }
    return "correct the tag; inside `{{ }}` and `{% %}`, a name needs no braces of its own";
}

static void report_syntax_error(Check *check, const Error *error, Span span) {
    bool is_about_blocks =
        has(error->message, "unknown tag") || has(error->message, "end of templ");
    if (text_is_opaque(is_about_blocks ? span.source : tag_around(span))) {
        check_omit(check, check_locate(check, span), "a part of this tag could not be resolved");
        return;
    }
    check_report(check,
                 (Finding){RULE_SYNTAX_ERROR, .location = check_locate(check, span),
                           .message = check_text(check, "the template has a syntax error: %.*s",
                                                 TEXT_ARG(error->message)),
                           .fix = syntax_fix(span)});
}

/* The message is "No filter named 'x'..." or "No test named 'x'...". */
static void report_unknown_filter(Check *check, const Error *error, Span span) {
    bool is_test = has(error->message, "No test");
    size_t start = text_find(error->message, TEXT("'"), 0) + 1;
    Text name = text_slice(error->message, start, text_find(error->message, TEXT("'"), start));
    if (text_is_opaque(name) || (check->dag->filters.is_open && !is_test)) {
        omit(check, error, check_locate(check, span));
        return;
    }
    size_t written = text_find(span.source, name, span.offset);
    span.offset = written < span.offset + span.length ? written : span.offset;
    const char *nearest = intended_name(check->dag->filters.known, name);
    nearest =
        nearest ? nearest : intended_name(vocabulary_filters(check->vocabulary, is_test), name);
    if (check->is_alone && !nearest && !is_test) {
        omit(check, error, check_locate(check, span));
        return;
    }
    check_report(check,
                 (Finding){RULE_UNKNOWN_FILTER, .location = check_locate(check, span),
                           .message = check_text(check, "no %s is called `%.*s`",
                                                 is_test ? "test" : "filter", TEXT_ARG(name)),
                           .fix = nearest ? check_text(check, "did you mean `%s`?", nearest)
                                          : "define it in the DAG's `user_defined_filters`"});
}

static void report_missing_file(Check *check, Text name, Location location) {
    g_autofree char *file = has(name, "..") ? NULL : dag_find_file(check->dag, name);
    if (file || check->dag->has_hidden_folders || text_is_opaque(name)) {
        check_omit(check, location,
                   check_text(check,
                              "the template file %.*s is on no search path that is known here",
                              TEXT_ARG(name)));
        return;
    }
    const char *fix = text_equal(name, check->string->text)
                          ? fix_for_file_name(check)
                          : "add the file, or its folder to the DAG's `template_searchpath`";
    check_report(check, (Finding){RULE_MISSING_TEMPLATE_FILE, .location = location, .fix = fix,
                                  .message = check_text(check,
                                                        "the template file `%.*s` is not on the "
                                                        "DAG's search path",
                                                        TEXT_ARG(name))});
}

bool check_template_file(Check *check) {
    Text text = check->string->text;
    g_autofree char *file = dag_find_file(check->dag, text);
    if (file && access(file, R_OK) != 0) {
        check_unreadable(check, (Location){file, 1, 1}, "the file cannot be opened");
        return false;
    }
    if (file) {
        return true;
    }
    if (!has(text, " ") && !has(text, "\n") && !has(text, "{{") && !has(text, "://")) {
        report_missing_file(check, text,
                            dag_string_locate(check->string, 0, check->task->location));
        return false;
    }
    const char *extension = task_file_extension(check->task, text);
    check_report(
        check,
        (Finding){RULE_COMMAND_ENDS_IN_EXTENSION,
                  .location = dag_string_locate(check->string, text.length - strlen(extension),
                                                check->task->location),
                  .message = check_text(check,
                                        "the text ends in `%s`, so Airflow takes all of it for the "
                                        "name of a template file",
                                        extension),
                  .fix = fix_for_file_name(check)});
    return false;
}

/* Whether it was one of the errors that don't depend on any value. */
static bool report_static_error(Check *check, const Error *error, Span span) {
    if (text_starts_with(error->message, TEXT("No filter named '")) ||
        text_starts_with(error->message, TEXT("No test named '"))) {
        report_unknown_filter(check, error, span);
    } else if (error_is(error, &TemplateSyntaxError)) {
        report_syntax_error(check, error, span);
    } else if (error->type == &TemplateNotFound) {
        size_t start = text_find(error->message, TEXT("'"), 0) + 1;
        size_t end = start ? text_find(error->message, TEXT("'"), start) : TEXT_NOT_FOUND;
        report_missing_file(check,
                            text_slice(error->message, start, MIN(end, error->message.length)),
                            check_locate(check, span));
    } else if (error->type == &UnsupportedError || error->type == &LimitError ||
               error->type == &RecursionError) {
        report_given_up(check, error, check_locate(check, span));
    } else {
        return false;
    }
    return true;
}

static void report_render_error(Check *check, const Error *error, Span span) {
    Finding finding = {RULE_RENDER_ERROR, .location = check_locate(check, span),
                       .message = check_text(check, "rendering raises %s: %.*s", error->type->name,
                                             TEXT_ARG(error->message)),
                       .fix = "correct the expression; `airpact render` shows what its parts give"};
    if (check->notes.lacks_date && has(error->message, "None")) {
        finding.rule = RULE_NO_LOGICAL_DATE;
        finding.fix = fix_for_missing_date(check, TEXT(""));
    } else if (error->type == &UnicodeDecodeError) {
        finding.fix = "save the template file as UTF-8";
    }
    check_report(check, finding);
}

void report_compile_error(Check *check, const Error *error) {
    Span span = error->trace_length ? error->trace[0] : (Span){.source = check->string->text};
    if (!report_static_error(check, error, span)) {
        report_render_error(check, error, span);
    }
}

void report_fault(Vm *vm, Observer *observer, const Fault *fault) {
    Check *check = (Check *)observer;
    const Error *error = fault->error;
    if (fault->origin &&
        (!error || error->type == &UndefinedError || has(error->message, "Undefined"))) {
        report_undefined(check, fault);
    } else if (error && !report_static_error(check, error, fault->span) && !fault->is_doubtful &&
               !text_is_opaque(error->message)) {
        report_render_error(check, error, fault->span);
    }
}
