/* Working out why a name or member is undefined. */
#include "dags/lint/names/undefined.h"

#include <assert.h>

#include "dags/lint/names/names.h"
#include "dags/lint/notifiers.h"
#include "dags/lint/patterns.h"
#include "dags/lint/reads.h"
#include "jinja/undefined.h"
#include "value/number.h"
#include "value/ops.h"

/* Fills in `use->hyphen` if the use is part of a key with a hyphen. Jinja reads that as a minus,
 * which leaves `config` undefined in `var.json.shop-config`, and `shop` in `params.shop-id`. */
static bool find_hyphen(Check *check, UndefinedUse *use) {
    enum { REACH = 200 };
    Span span = use->span;
    size_t end = span.offset + span.length;
    size_t first = end - MIN(end, REACH);
    Text near = text_slice(span.source, first, MIN(span.source.length, end + REACH));
    if (!text_has_byte(near, '-')) {
        return false;
    }
    const GRegex *pattern = compiled(
        "\\b(var\\.value|var\\.json(?:\\.\\w+)*|conn|params|dag_run\\.conf)\\.(\\w+(?:-\\w+)+)");
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(pattern, near.data, (gssize)near.length, 0, 0, &match, NULL);
    for (int from, to; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *owner = g_match_info_fetch(match, 1);
        g_autofree char *key = g_match_info_fetch(match, 2);
        g_match_info_fetch_pos(match, 2, &from, &to);
        bool is_in_key = first + (size_t)from < end && end <= first + (size_t)to;
        if (is_in_key &&
            (!g_str_equal(owner, "params") || check_declares_param(check, text_of(key)))) {
            g_match_info_fetch_pos(match, 0, &from, &to);
            use->hyphen.span =
                (Span){span.file, span.source, first + (size_t)from, (size_t)(to - from)};
            use->hyphen.owner = check_text(check, "%s", owner);
            use->hyphen.key = check_text(check, "%s", key);
            return true;
        }
    }
    return false;
}

static UndefinedCause cause_of_name(Check *check, Text name) {
    if (check->notifier && callback_lacks(check, name)) {
        return UNDEFINED_IN_CALLBACK;
    }
    if (vocabulary_has(check->vocabulary, NULL, name)) {
        /* The context lacks a key that the release has only if it is a date, and the run has none.
         */
        const char *key = check_text(check, "%.*s", TEXT_ARG(name));
        bool is_lacking = is_absent(symbolic_key(check->vm, &check->symbolic, key));
        return is_lacking ? UNDEFINED_NO_DATE : UNDEFINED_NO_CONTEXT;
    }
    if (vocabulary_ever_had(check->vocabulary, NULL, name)) {
        return UNDEFINED_OTHER_RELEASE;
    }
    return UNDEFINED_NAME;
}

static UndefinedCause cause_of_member(const Check *check, const UndefinedUse *use) {
    if (use->owner && use->object.kind == VALUE_DICT) {
        return g_str_equal(use->owner, "params") ? UNDEFINED_PARAM : UNDEFINED_CONF_KEY;
    }
    if (is_none(use->object) && check->lacks_date) {
        return UNDEFINED_NO_DATE;
    }
    if (use->owner && vocabulary_ever_had(check->vocabulary, use->owner, use->name)) {
        return UNDEFINED_OTHER_RELEASE;
    }
    return UNDEFINED_MEMBER;
}

void observe_undefined(Check *check, const Fault *fault) {
    const Origin *origin = fault->origin;
    const Undefined *undefined = undefined_of(origin->value);
    assert(!is_absent(undefined->name));
    Value name = value_str(check->vm, undefined->name);
    if (is_failed(name)) {
        return;
    }
    UndefinedUse use = {
        .name = value_text(name),
        .object = undefined->owner,
        .owner = vocabulary_owner(check, undefined->owner),
        .template = origin->template,
        .node = origin->node,
        .span = node_span(origin->template, origin->node),
        .source = node_source(origin->template, origin->node),
        .is_doubtful = fault->is_doubtful,
        .effect = !fault->error && check->dag->is_lenient ? EFFECT_SILENT : EFFECT_OF_RULE,
    };
    if (find_hyphen(check, &use)) {
        use.cause = UNDEFINED_HYPHEN;
    } else if (is_absent(use.object) || !use.node->subject) {
        use.cause = cause_of_name(check, use.name);
    } else {
        use.cause = cause_of_member(check, &use);
    }
    if (!check->read && (use.cause == UNDEFINED_PARAM || use.cause == UNDEFINED_NAME) &&
        text_list_has(check->task->parameters, use.name)) {
        use.cause = UNDEFINED_PARAMETER;
    }
    if (!check->read || read_is_harmed(check, &use)) {
        CALL_RULES(check, on_undefined, &use);
    }
}

void report_undefined(Check *check, const UndefinedUse *use, Finding finding) {
    finding.range = span_range(check, use->span);
    finding.effect = use->effect;
    check_report(check, check->read ? read_finding(check, use, finding) : finding);
}

void report_hyphen(Check *check, const UndefinedUse *use) {
    assert(use->cause == UNDEFINED_HYPHEN);
    const char *owner = use->hyphen.owner;
    const char *key = use->hyphen.key;
    const char *code = check_text(check, "%s['%s']", owner, key);
    Location at = span_range(check, use->hyphen.span).start;
    report_undefined(
        check, use,
        (Finding){
            .message = check_text(check, "the hyphen in `%s.%s` is read as a minus", owner, key),
            .fix = check_text(check, "write `%s`", code),
            .identity = check_text(check, "%s:%d:%d", at.file, at.line, at.column),
            .edits = {span_edit(check, use->hyphen.span, code)},
        });
}

void report_if_hyphen(Check *check, const Step *step) {
    const Node *node = step->node;
    if (node->kind != NODE_BINARY || node->op != OP_SUB ||
        node->operands->start != node->subject->end + 1) {
        return;
    }
    /* The first character after the hyphen, which lies in the key if there is one. */
    Span span = node_span(step->template, node->operands);
    span.length = 1;
    UndefinedUse use = {UNDEFINED_HYPHEN, .span = span};
    if (!find_hyphen(check, &use)) {
        return;
    }
    /* A Variable's text and a connection cannot be subtracted from, but JSON and conf may be. */
    bool may_be_number = !text_is_one_of(text_of(use.hyphen.owner), "var.value conn");
    Value right = step_operand(step, node->operands);
    if (!may_be_number || !(is_number(right) || value_is_opaque(right))) {
        use.span = use.hyphen.span;
        report_hyphen(check, &use);
    }
}

Edit respell(Check *check, const UndefinedUse *use, const char *meant) {
    const Node *node = use->node;
    if (!meant || strpbrk(meant, "'\"\\")) {
        return (Edit){0};
    }
    if (node->kind == NODE_NAME) {
        return span_edit(check, use->span, meant);
    }
    if (node->kind == NODE_ITEM && node->operands->kind == NODE_LITERAL) {
        return span_edit(check, span_find(node_span(use->template, node->operands), use->name),
                         meant);
    }
    if (node->kind != NODE_ATTRIBUTE || !text_ends_with(use->source, use->name)) {
        return (Edit){0};
    }
    Span member = {use->span.file, use->span.source, node->end - use->name.length,
                   use->name.length};
    if (is_plain_name(meant)) {
        return span_edit(check, member, meant);
    }
    /* A key such as `shop-id` cannot follow a dot. */
    Text subject = node_source(use->template, node->subject);
    return span_edit(check, use->span, check_text(check, "%.*s['%s']", TEXT_ARG(subject), meant));
}
