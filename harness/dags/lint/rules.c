/* The table of rules. */
#include "dags/lint/rules.h"

#include "support/spelling.h"

const Rule RULES[RULE_COUNT] = {
    [RULE_SYNTAX_ERROR] = {"syntax-error", EFFECT_FAILS},
    [RULE_UNKNOWN_FILTER] = {"unknown-filter", EFFECT_FAILS},
    [RULE_UNKNOWN_NAME] = {"unknown-name", EFFECT_FAILS},
    [RULE_UNKNOWN_MEMBER] = {"unknown-member", EFFECT_FAILS},
    [RULE_UNDECLARED_PARAM] = {"undeclared-param", EFFECT_FAILS},
    [RULE_NOT_IN_VERSION] = {"not-in-version", EFFECT_FAILS},
    [RULE_RENDER_ERROR] = {"render-error", EFFECT_FAILS},
    [RULE_NO_LOGICAL_DATE] = {"no-logical-date", EFFECT_FAILS},
    [RULE_DATE_PRINTS_NONE] = {"date-prints-none", EFFECT_SILENT},
    [RULE_CONF_ON_SCHEDULED_RUN] = {"conf-on-scheduled-run", EFFECT_FAILS},
    [RULE_NOT_A_TEMPLATE_FIELD] = {"not-a-template-field", EFFECT_SILENT},
    [RULE_JINJA_IN_TASK_BODY] = {"jinja-in-task-body", EFFECT_SILENT},
    [RULE_JINJA_IN_PARAM] = {"jinja-in-param", EFFECT_SILENT},
    [RULE_NESTED_JINJA] = {"nested-jinja", EFFECT_SILENT},
    [RULE_EATEN_BRACES] = {"eaten-braces", EFFECT_SILENT},
    [RULE_PULL_WITHOUT_EDGE] = {"pull-without-edge", EFFECT_SILENT},
    [RULE_PULL_FROM_UNKNOWN_TASK] = {"pull-from-unknown-task", EFFECT_SILENT},
    [RULE_PULL_FROM_ITSELF] = {"pull-from-itself", EFFECT_SILENT},
    [RULE_PULL_WITHOUT_GROUP] = {"pull-without-group", EFFECT_SILENT},
    [RULE_PULL_WITHOUT_TASK_IDS] = {"pull-without-task-ids", EFFECT_SILENT},
    [RULE_CIRCULAR_XCOM] = {"circular-xcom", EFFECT_SILENT},
    [RULE_COMMAND_ENDS_IN_EXTENSION] = {"command-ends-in-extension", EFFECT_FAILS},
    [RULE_MISSING_TEMPLATE_FILE] = {"missing-template-file", EFFECT_FAILS},
    [RULE_EMPTY_INTERVAL] = {"empty-interval", EFFECT_SILENT},
    [RULE_PROXY_IS_NEVER_NONE] = {"proxy-is-never-none", EFFECT_SILENT},
    [RULE_DEFAULT_ON_VARIABLE] = {"default-on-variable", EFFECT_FAILS},
    [RULE_ENUM_PRINTS_CLASS] = {"enum-prints-class", EFFECT_SILENT},
    [RULE_NATIVE_NUMBER] = {"native-number", EFFECT_SILENT},
    [RULE_UNCALLED_METHOD] = {"uncalled-method", EFFECT_SILENT},
    [RULE_DATE_FORMAT] = {"date-format", EFFECT_SILENT},
    [RULE_DS_CHOOSES_ROWS] = {"ds-chooses-rows", EFFECT_ADVICE},
    [RULE_UNREADABLE_FILE] = {"unreadable-file", EFFECT_UNREAD},
    [RULE_BAD_IGNORE_COMMENT] = {"bad-ignore-comment", EFFECT_MISWRITTEN},
};

const char *effect_words(Effect effect) {
    static const char *const WORDS[] = {[EFFECT_FAILS] = "will fail",
                                        [EFFECT_SILENT] = "silently wrong",
                                        [EFFECT_ADVICE] = "advice",
                                        [EFFECT_UNREAD] = "not checked",
                                        [EFFECT_MISWRITTEN] = "not understood"};
    return WORDS[effect];
}

const char *effect_severity(Effect effect) {
    static const char *const SEVERITIES[] = {[EFFECT_FAILS] = "error",
                                             [EFFECT_SILENT] = "warning",
                                             [EFFECT_ADVICE] = "notice",
                                             [EFFECT_UNREAD] = "error",
                                             [EFFECT_MISWRITTEN] = "warning"};
    return SEVERITIES[effect];
}

bool rule_named(const char *name, RuleId *rule, GError **error) {
    const char *names[RULE_COUNT + 1] = {NULL};
    for (*rule = 0; *rule < RULE_COUNT; ++*rule) {
        names[*rule] = RULES[*rule].name;
        if (g_str_equal(name, names[*rule])) {
            return true;
        }
    }
    g_autofree char *hint = spelling_hint(name, names);
    return set_error(error, "no rule is called '%s'; %s", name, hint);
}
