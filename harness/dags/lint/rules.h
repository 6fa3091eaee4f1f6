/* The rules. docs/lint.md explains each, examples/dags shows it, and the case `lint/NAME` records
 * what Airflow does there. */
#ifndef AIRPACT_DAGS_LINT_RULES_H
#define AIRPACT_DAGS_LINT_RULES_H

#include "support/failure.h"

typedef enum {
    RULE_SYNTAX_ERROR,
    RULE_UNKNOWN_FILTER,
    RULE_UNKNOWN_NAME,
    RULE_UNKNOWN_MEMBER,
    RULE_UNDECLARED_PARAM,
    RULE_NOT_IN_VERSION,
    RULE_RENDER_ERROR,
    RULE_NO_LOGICAL_DATE,
    RULE_DATE_PRINTS_NONE,
    RULE_CONF_ON_SCHEDULED_RUN,
    RULE_NOT_A_TEMPLATE_FIELD,
    RULE_JINJA_IN_TASK_BODY,
    RULE_JINJA_IN_PARAM,
    RULE_NESTED_JINJA,
    RULE_EATEN_BRACES,
    RULE_PULL_WITHOUT_EDGE,
    RULE_PULL_FROM_UNKNOWN_TASK,
    RULE_PULL_FROM_ITSELF,
    RULE_PULL_WITHOUT_GROUP,
    RULE_PULL_WITHOUT_TASK_IDS,
    RULE_CIRCULAR_XCOM,
    RULE_COMMAND_ENDS_IN_EXTENSION,
    RULE_MISSING_TEMPLATE_FILE,
    RULE_EMPTY_INTERVAL,
    RULE_PROXY_IS_NEVER_NONE,
    RULE_DEFAULT_ON_VARIABLE,
    RULE_ENUM_PRINTS_CLASS,
    RULE_NATIVE_NUMBER,
    RULE_UNCALLED_METHOD,
    RULE_DATE_FORMAT,
    RULE_DS_CHOOSES_ROWS,
    /* These two are about the lint's own input, and have no case. */
    RULE_UNREADABLE_FILE,
    RULE_BAD_IGNORE_COMMENT,
    RULE_COUNT,
} RuleId;

/* What a mistake does to its task, or to the lint. */
typedef enum {
    EFFECT_OF_RULE,
    EFFECT_FAILS,
    EFFECT_SILENT,
    EFFECT_ADVICE,
    EFFECT_UNREAD,
    EFFECT_MISWRITTEN,
    EFFECT_COUNT,
} Effect;

typedef struct {
    const char *name;
    Effect effect; /* unless a finding says otherwise */
} Rule;

extern const Rule RULES[RULE_COUNT];

/* "will fail", and "error". */
const char *effect_words(Effect effect);
const char *effect_severity(Effect effect);

/* Fails on a name that no rule has, naming the nearest. */
bool rule_named(const char *name, RuleId *rule, GError **error);

#endif
