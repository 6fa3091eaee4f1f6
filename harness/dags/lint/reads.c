/* Judging and rewording what is undefined in a read of the context by Python code. */
#include "dags/lint/reads.h"

#include "dags/lint/patterns.h"
#include "dags/successors.h"

/* Shorter names, such as `dt` or `param`, are close to a key by chance. */
enum { SHORTEST_SLIP = 6 };

/* The step of the read's path in which the span ends. */
static size_t step_at(const ContextRead *read, Span span) {
    size_t step = 0;
    while (step + 1 < read->string.segment_count &&
           read->string.segments[step].bytes.end < span.offset + span.length) {
        step++;
    }
    return step;
}

/* What the code does without the key or member that `use` is about. */
static Absence read_absence(const Check *check, const UndefinedUse *use) {
    return check->read->if_absent[step_at(check->read, use->span)];
}

/* Whether code that can do without the value was meant to get it all the same. */
static bool was_meant_to_exist(const Check *check, const UndefinedUse *use, Absence absence) {
    bool may_be_slip = use->name.length >= SHORTEST_SLIP;
    switch (use->cause) {
    case UNDEFINED_OTHER_RELEASE:
        /* Many a function has an optional `conf` of its own, and None means no test. */
        return !text_is_one_of(use->name, "conf test_mode");
    case UNDEFINED_NO_DATE:
        return absence == ABSENCE_GIVES_NONE;
    case UNDEFINED_CONTEXT_KEY:
        return may_be_slip && vocabulary_intended(check->vocabulary, NULL, use->name);
    case UNDEFINED_PARAM:
        return may_be_slip && (intended_name(check->dag->params.known, use->name) ||
                               intended_name(check->task->params.known, use->name));
    default:
        return false;
    }
}

bool read_is_harmed(Check *check, UndefinedUse *use) {
    Absence absence = read_absence(check, use);
    if (use->cause == UNDEFINED_NAME) {
        use->cause = UNDEFINED_CONTEXT_KEY;
    }
    use->is_doubtful |= check->read->is_conditional;
    use->effect = absence == ABSENCE_RAISES ? EFFECT_OF_RULE : EFFECT_SILENT;
    /* By the time of a callback, such members as `end_date` are no longer None. */
    bool is_set_later = use->cause == UNDEFINED_MEMBER && is_none(use->object) &&
                        dag_string_is_in_callback(check->string);
    if (absence == ABSENCE_HANDLED || is_set_later) {
        return false;
    }
    return absence == ABSENCE_RAISES || was_meant_to_exist(check, use, absence);
}

Finding read_finding(Check *check, const UndefinedUse *use, Finding finding) {
    Absence absence = read_absence(check, use);
    if (absence != ABSENCE_RAISES) {
        finding.message = check_text(check, "%s, so the code gets %s", finding.message,
                                     absence == ABSENCE_GIVES_NONE ? "None" : "its default");
    } else if (dag_string_is_in_callback(check->string)) {
        finding.message = check_text(check, "%s, so the callback fails", finding.message);
    }
    g_autofree char *fix = date_filters_as_methods(finding.fix);
    finding.fix = check_text(check, "%s", fix);
    return finding;
}

Edit read_edit(Check *check, Span span, const char *code) {
    const ContextRead *read = check->read;
    size_t step = step_at(read, span);
    Text name = text_slice(span.source, span.offset, span.offset + span.length);
    /* To rename a parameter takes an edit of each place that uses it. */
    if ((step == 0 && read->is_parameter) || read->is_kept || !is_plain_name(code) ||
        !is_plain_name(check_text(check, "%.*s", TEXT_ARG(name)))) {
        return (Edit){0};
    }
    /* An attribute ends its expression. After a key come a quote and a bracket. */
    Location end = read->string.segments[step].source.end;
    const Source *source = sources_get(check->findings->sources, end.file);
    for (int after = 0; after <= 2; after += 2) {
        Location start = {end.file, end.line, end.column - after - (int)name.length};
        if (start.column > 0 && source_has(source, start, name)) {
            return (Edit){{start, location_after(start, name)}, code};
        }
    }
    return (Edit){0};
}
