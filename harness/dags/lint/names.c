/* Names and members: which exist in the chosen Airflow, and what is wrong with those that don't.
 *
 * The engine follows the newest Airflow. What only another version has is made opaque, and what the
 * chosen one lacks is made undefined. */
#include "dags/lint/fixes.h"
#include "jinja/errors.h"
#include "jinja/undefined.h"
#include "value/containers.h"
#include "value/ops.h"

static const char CONNECTION[] = "conn.db"; /* the one whose members were discovered */

/* The name that `a.b` or `a['b']` asks for; otherwise empty. */
static Text member_name(const Step *step) {
    if (step->node->kind == NODE_ATTRIBUTE) {
        return step->node->name;
    }
    Value key = step->node->kind == NODE_ITEM ? step_operand(step, step->node->operands) : ABSENT;
    return key.kind == VALUE_STR ? value_text(key) : TEXT("");
}

static const char *owner_name(Check *check, Value owner) {
    return opaque_key(owner, "conn.").length ? CONNECTION : check_owner_name(check, owner);
}

static Value review_key(Check *check, const Step *step, Value value) {
    Vm *vm = check->vm;
    Text name = step->node->name;
    const Environment *airflow = check->symbolic.airflow;
    Value own = airflow->lookup(vm, airflow->host, name);
    bool is_known = vocabulary_has(check->vocabulary, NULL, name);
    check->notes.existing = is_known ? step->node : NULL;
    if (is_undefined(value)) {
        bool is_dateless = check->symbolic.scenario.run.logical_date == NO_DATE;
        return is_known && !is_dateless ? opaque_new(vm, name) : value;
    }
    if (is_absent(own) || !value_is(own, value)) {
        return value;
    }
    if (!is_known && !check->dag->macros.is_open &&
        vocabulary_ever_had(check->vocabulary, NULL, name)) {
        return undefined_name(vm, &check->symbolic.environment, name);
    }
    bool is_proxy_here_only = value.kind == VALUE_OBJECT && value.object->type->is_proxy &&
                              !vocabulary_type_is(check->vocabulary, NULL, name, "Proxy");
    return is_proxy_here_only ? value_unwrap(vm, value) : value;
}

/* An operator has members of its own, and each plugin puts a module among the macros. */
static bool may_be_added(Check *check, const Step *step, const char *owner, Text name) {
    if (name.data[0] == '_' || symbolic_allows(&check->symbolic, name)) {
        return true;
    }
    if (g_str_equal(owner, "task")) {
        const char *nearest = nearest_name(vocabulary_names(check->vocabulary, owner), name);
        return text_list_has(check->task->attributes, name) ||
               !(text_is_one_of(name, "id name") || (nearest && g_str_has_suffix(nearest, "_id")));
    }
    const Node *outer = step->outer ? step->outer->node : NULL;
    return g_str_equal(owner, "macros") && outer && outer->kind == NODE_ATTRIBUTE;
}

static Value review_member(Check *check, const Step *step, Value value) {
    Vm *vm = check->vm;
    Text name = member_name(step);
    Value object = step->operands[0].value;
    bool is_of_variable = step->node->kind == NODE_ATTRIBUTE &&
                          step->node->subject->kind != NODE_CALL &&
                          opaque_key(object, "var.value.").length && !text_is_opaque(name);
    if (is_of_variable && is_absent(value_getattr(vm, object, name))) {
        return undefined_member(vm, &check->symbolic.environment, object, str_value(name));
    }
    const char *owner = name.length && !text_is_opaque(name) ? owner_name(check, object) : NULL;
    if (!owner || object.kind == VALUE_DICT) {
        return value;
    }
    if (vocabulary_has(check->vocabulary, owner, name)) {
        check->notes.existing = step->node;
        if (vocabulary_type_is(check->vocabulary, owner, name, "str") && !is_undefined(value)) {
            return value_unwrap(vm, value);
        }
    } else if (!may_be_added(check, step, owner, name)) {
        return undefined_member(vm, &check->symbolic.environment, object, str_value(name));
    }
    return is_undefined(value) ? opaque_new(vm, node_source(step->template, step->node)) : value;
}

Value review_name(Check *check, const Step *step, Value value) {
    if (step->node->kind == NODE_NAME) {
        return review_key(check, step, value);
    }
    const Node *node = step->node;
    if (node->kind == NODE_TEST && node->subject == check->notes.existing &&
        text_is_one_of(node->name, "defined undefined") && value_is_opaque(value)) {
        return bool_value(text_is(node->name, "defined"));
    }
    return step->count > 0 ? review_member(check, step, value) : value;
}

/* An undefined name or member, and the finding that it is becoming. */
typedef struct {
    Text name;
    Text source;
    Value object; /* absent for a name */
    const char *owner;
    bool is_doubtful;
    Span span;
    Finding finding;
} Culprit;

static const char *suggest(Check *check, const char *nearest, const char *otherwise) {
    return nearest ? check_text(check, "did you mean `%s`?", nearest) : otherwise;
}

static bool describe_as(Culprit *culprit, RuleId rule, const char *message, const char *fix) {
    culprit->finding.rule = rule;
    culprit->finding.message = message;
    culprit->finding.fix = fix;
    return true;
}

static bool describe_other_version(Check *check, Culprit *culprit) {
    return describe_as(culprit, RULE_NOT_IN_VERSION,
                       check_text(check, "`%.*s` does not exist in Airflow %s",
                                  TEXT_ARG(culprit->source), check->vocabulary->version),
                       fix_for_version(check, culprit->owner, culprit->name));
}

static bool describe_missing_date(Check *check, Culprit *culprit) {
    return !culprit->is_doubtful &&
           describe_as(culprit, RULE_NO_LOGICAL_DATE,
                       check_text(check,
                                  "`%.*s` is undefined, since a run that an asset triggers has no "
                                  "logical date and no data interval",
                                  TEXT_ARG(culprit->source)),
                       fix_for_missing_date(check, culprit->name));
}

static bool declares_param(const Check *check, Text name) {
    return json_object_getn(check->dag->params.known, name.data, name.length) ||
           json_object_getn(check->task->params.known, name.data, name.length);
}

static bool describe_name(Check *check, Culprit *culprit) {
    Text name = culprit->name;
    if (vocabulary_has(check->vocabulary, NULL, name)) {
        return describe_missing_date(check, culprit);
    }
    if (vocabulary_ever_had(check->vocabulary, NULL, name)) {
        /* Only a mapped task has this one, and the recorded task is not mapped. */
        return !(text_is(name, "expanded_ti_count") && check->task->is_mapped) &&
               describe_other_version(check, culprit);
    }
    const char *nearest = intended_name(check->dag->macros.known, name);
    Text after = text_from(culprit->span.source, culprit->span.offset + culprit->span.length);
    bool is_used_as_macro =
        text_starts_with(after, TEXT("(")) || text_starts_with(after, TEXT("."));
    if (declares_param(check, name) ||
        (is_used_as_macro && vocabulary_has(check->vocabulary, "macros", name))) {
        nearest = check_text(check, "%s.%.*s", declares_param(check, name) ? "params" : "macros",
                             TEXT_ARG(name));
    } else if (!nearest) {
        nearest = intended_name(vocabulary_names(check->vocabulary, NULL), name);
    }
    if (check->is_alone && !nearest) {
        check_omit(check, culprit->finding.location,
                   check_text(check, "`%.*s` is undefined, unless the file's DAG defines it",
                              TEXT_ARG(name)));
        return false;
    }
    return describe_as(
        culprit, RULE_UNKNOWN_NAME, check_text(check, "`%.*s` is undefined", TEXT_ARG(name)),
        suggest(check, nearest,
                "pass it in `params` or `user_defined_macros`; if the braces are for "
                "another tool, put them in `{% raw %}...{% endraw %}`"));
}

/* A run's conf adds to the params, so a DAG that only runs by hand need not declare any. */
static bool describe_param(Check *check, Culprit *culprit) {
    const char *nearest = nearest_name(check->task->params.known, culprit->name);
    nearest = nearest ? nearest : nearest_name(check->dag->params.known, culprit->name);
    const char *meant = intended_name(check->task->params.known, culprit->name);
    meant = meant ? meant : intended_name(check->dag->params.known, culprit->name);
    bool relies_on_conf = check->run == RUN_MANUAL && culprit->object.dict->length == 0;
    return !relies_on_conf && (nearest || !culprit->is_doubtful) &&
           describe_as(culprit, RULE_UNDECLARED_PARAM,
                       check_text(check, "no param is called `%.*s`", TEXT_ARG(culprit->name)),
                       suggest(check, meant, "declare it in the DAG's or the task's `params`"));
}

static bool describe_conf(Check *check, Culprit *culprit) {
    Text name = culprit->name;
    return !culprit->is_doubtful &&
           describe_as(culprit, RULE_CONF_ON_SCHEDULED_RUN,
                       check_text(check, "`%.*s` is undefined, since %s has an empty conf",
                                  TEXT_ARG(culprit->source), check_run_words(check)),
                       check_text(check, "%sread `params['%.*s']`, which a run's conf overrides",
                                  declares_param(check, name) ? "" : "declare it in `params` and ",
                                  TEXT_ARG(name)));
}

static const char *nearest_member(Check *check, const Culprit *culprit) {
    if (culprit->object.kind != VALUE_DICT) {
        bool is_pendulum = g_str_equal(value_type_name(culprit->object), "DateTime");
        const char *owner = is_pendulum ? "logical_date" : culprit->owner;
        return owner ? intended_name(vocabulary_names(check->vocabulary, owner), culprit->name)
                     : NULL;
    }
    g_autoptr(json_t) keys = json_object();
    for (size_t i = 0; i < culprit->object.dict->length; i++) {
        Value key = culprit->object.dict->entries[i].key;
        if (key.kind == VALUE_STR) {
            json_object_setn_new(keys, key.bytes, key.length, json_null());
        }
    }
    const char *nearest = intended_name(keys, culprit->name);
    return nearest ? check_text(check, "%s", nearest) : NULL;
}

static const char *member_fix(Check *check, const Culprit *culprit) {
    if (opaque_key(culprit->object, "var.value.").length) {
        return "`var.value` gives text; to read a member of its JSON, use `var.json`";
    }
    bool is_of_dates = vocabulary_has(check->vocabulary, "logical_date", culprit->name);
    if (is_of_dates && culprit->object.kind == VALUE_STR) {
        return "this is text, not a date; start from the date that it was made of, or parse it "
               "with "
               "`macros.datetime.fromisoformat`";
    }
    if (is_of_dates && g_str_equal(value_type_name(culprit->object), "datetime")) {
        return "this is a plain datetime, without pendulum's members; use `strftime` and "
               "`macros.timedelta`";
    }
    return suggest(check, nearest_member(check, culprit), "use a member that it has");
}

static bool describe_member(Check *check, const Fault *fault, Culprit *culprit) {
    const Node *subject = fault->origin->node->subject;
    if (culprit->owner && culprit->object.kind == VALUE_DICT) {
        return g_str_equal(culprit->owner, "params") ? describe_param(check, culprit)
                                                     : describe_conf(check, culprit);
    }
    if (is_none(culprit->object) && check->notes.lacks_date) {
        return describe_missing_date(check, culprit);
    }
    if (culprit->owner && vocabulary_ever_had(check->vocabulary, culprit->owner, culprit->name)) {
        return describe_other_version(check, culprit);
    }
    /* A guard that we can't decide may be about just this. */
    bool depends_on_data = !culprit->owner && culprit->object.kind != VALUE_OBJECT;
    return !(depends_on_data && culprit->is_doubtful) &&
           describe_as(culprit, RULE_UNKNOWN_MEMBER,
                       check_text(check, "`%.*s` has no `%.*s`",
                                  TEXT_ARG(node_source(fault->origin->template, subject)),
                                  TEXT_ARG(culprit->name)),
                       member_fix(check, culprit));
}

/* `var.json.shop-config` is a subtraction, which leaves `config` undefined, or `params.shop`. */
static bool describe_hyphen(Check *check, Culprit *culprit) {
    enum { REACH = 200 };
    Span span = culprit->span;
    size_t end = span.offset + span.length;
    size_t first = end - MIN(end, REACH);
    Text near = text_slice(span.source, first, MIN(span.source.length, end + REACH));
    g_autoptr(GRegex) pattern =
        g_regex_new("\\b(var\\.value|var\\.json(?:\\.\\w+)*|conn|params)\\.(\\w+(?:-\\w+)+)",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(pattern, near.data, (gssize)near.length, 0, 0, &match, NULL);
    for (int from, to; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *owner = g_match_info_fetch(match, 1);
        g_autofree char *key = g_match_info_fetch(match, 2);
        g_match_info_fetch_pos(match, 2, &from, &to);
        bool is_in_key = first + (size_t)from < end && end <= first + (size_t)to;
        if (is_in_key && (!g_str_equal(owner, "params") || declares_param(check, text_of(key)))) {
            return describe_as(
                culprit, is_absent(culprit->object) ? RULE_UNKNOWN_NAME : RULE_UNDECLARED_PARAM,
                check_text(check, "the hyphen in `%s.%s` is read as a minus", owner, key),
                check_text(check, "write `%s['%s']`", owner, key));
        }
    }
    return false;
}

static bool describe(Check *check, const Fault *fault, Culprit *culprit) {
    if (describe_hyphen(check, culprit)) {
        return true;
    }
    if (is_absent(culprit->object) || !fault->origin->node->subject) {
        return describe_name(check, culprit);
    }
    return describe_member(check, fault, culprit);
}

void report_undefined(Check *check, const Fault *fault) {
    const Origin *origin = fault->origin;
    const Undefined *undefined = undefined_of(origin->value);
    Value name = is_absent(undefined->name) ? FAILED : value_str(check->vm, undefined->name);
    if (is_failed(name)) {
        return;
    }
    bool is_silent = !fault->error && check->dag->is_lenient;
    Culprit culprit = {
        value_text(name),
        node_source(origin->template, origin->node),
        undefined->owner,
        owner_name(check, undefined->owner),
        fault->is_doubtful,
        node_span(origin->template, origin->node),
        {.effect = is_silent ? EFFECT_SILENT : EFFECT_OF_RULE,
         .location = check_locate(check, node_span(origin->template, origin->node))},
    };
    bool is_mistake = describe(check, fault, &culprit);
    /* Who chose the lenient Undefined most likely means an absent conf key to print as nothing. */
    if (is_mistake && !(is_silent && culprit.finding.rule == RULE_CONF_ON_SCHEDULED_RUN)) {
        check_report(check, culprit.finding);
    }
}
