/* One function for each rule of the render contract. Each gives what was broken, in words that
 * hold nothing particular to the case, or NULL. */
#include "judge/contract.h"

#include "judge/log_line.h"
#include "judge/outcome.h"
#include "judge/shell/trial.h"

typedef struct {
    const Evidence *evidence;
    const json_t *scenario;
    const json_t *observation;
    Verdict parity;
    char **detail;
    bool *ran_in_bash;
} RuleInput;

static const char RENDER_ERRORS[] = "UndefinedError TemplateSyntaxError TemplateAssertionError "
                                    "TemplateNotFound AttributeError KeyError TypeError "
                                    "ImportError ModuleNotFoundError UnsupportedError";

static bool has_state(const json_t *outcome, const char *state) {
    return g_strcmp0(json_member_string(outcome, "state"), state) == 0;
}

bool ended_cleanly(const json_t *observation) {
    return outcome_executed(observation) && has_state(observation, "success") &&
           !*outcome_error(observation, "type") &&
           json_array_size(json_object_get(observation, "callbacks")) == 0;
}

bool refuses_a_value(const Evidence *evidence) {
    return evidence->path == PATH_BASH && outcome_executed(evidence->predicted) &&
           !outcome_executed(evidence->observation) &&
           !text_is_one_of(text_of(outcome_error(evidence->observation, "type")), RENDER_ERRORS);
}

/* Whether `test` holds for some string of `source`, seen beside the same place in two outcomes. */
typedef bool LeafTest(Text source, const json_t *recorded, const json_t *observed);

static bool any_leaf(LeafTest *test, const json_t *scenario, json_t *source, const json_t *recorded,
                     const json_t *observed) {
    if (json_is_string(source)) {
        return test(written_source(scenario, source), recorded, observed);
    }
    for (size_t i = 0; i < json_array_size(source); i++) {
        if (any_leaf(test, scenario, json_array_get(source, i), json_array_get(recorded, i),
                     json_array_get(observed, i))) {
            return true;
        }
    }
    const char *key;
    json_t *member;
    json_object_foreach(source, key, member) {
        if (!g_str_equal(key, "$literal") &&
            any_leaf(test, scenario, member, json_object_get(recorded, key),
                     json_object_get(observed, key))) {
            return true;
        }
    }
    return false;
}

static bool is_template(Text source, const json_t *recorded, const json_t *observed) {
    return holds_jinja(source);
}

static bool arrives_raw(Text source, const json_t *recorded, const json_t *observed) {
    return holds_jinja(source) && text_equal(source, json_text(observed)) &&
           !text_equal(source, json_text(recorded));
}

static bool arrives_rendered(Text source, const json_t *recorded, const json_t *observed) {
    return holds_jinja(source) && observed && !text_equal(source, json_text(observed));
}

static bool is_templated(const json_t *scenario) {
    return any_leaf(is_template, scenario, outcome_fields(scenario), NULL, NULL);
}

static bool any_field(LeafTest *test, const RuleInput *input) {
    return any_leaf(test, input->scenario, outcome_fields(input->scenario),
                    outcome_fields(input->evidence->predicted), outcome_fields(input->observation));
}

static bool has_raw_text(const RuleInput *input) {
    return input->parity == VERDICT_SILENT && any_field(arrives_raw, input);
}

static bool lacks_its_engine(const Evidence *evidence) {
    return evidence->without_jinja2 &&
           g_strcmp0(json_member_string(evidence->greeting, "engine"), "jinja2") == 0;
}

bool fails_for_want_of_an_engine(const Evidence *evidence, const json_t *scenario) {
    return lacks_its_engine(evidence) && !outcome_executed(evidence->observation) &&
           is_templated(scenario);
}

static const char *no_raw_text(const RuleInput *input) {
    if (outcome_executed(input->observation) && *outcome_error(input->observation, "type")) {
        return "the task executes after its render has failed";
    }
    return has_raw_text(input) ? "raw template text reaches the task" : NULL;
}

static const char *log_says_what_failed(const RuleInput *input) {
    if (outcome_executed(input->observation)) {
        return NULL;
    }
    const json_t *answer = input->evidence->predicted;
    bool same_failure = outcome_matches(answer, input->observation);
    return log_line_flaw(input->observation, same_failure ? answer : NULL,
                         outcome_fields(input->scenario));
}

static json_int_t task_number(const json_t *scenario, const char *key, json_int_t fallback) {
    const json_t *number = json_object_get(json_object_get(scenario, "task"), key);
    return number ? json_integer_value(number) : fallback;
}

/* A worker that dies before its attempt, as over invalid params, calls nothing back. */
static bool airflow_calls_nothing_back(const RuleInput *input) {
    const json_t *answer = input->evidence->predicted;
    return outcome_matches(answer, input->observation) && has_state(answer, "failed") &&
           json_array_size(json_object_get(answer, "callbacks")) == 0;
}

static const char *callback_flaw(const RuleInput *input, bool is_last_attempt) {
    const json_t *callbacks = json_object_get(input->observation, "callbacks");
    /* null: the runtime gives a bash task no callback. Only cases about retries hold it to one. */
    if (json_is_null(callbacks) && input->evidence->path == PATH_BASH &&
        task_number(input->scenario, "retries", 0) == 0) {
        return NULL;
    }
    size_t runs = 0;
    for (size_t i = 0; i < json_array_size(callbacks); i++) {
        runs += text_is(json_text(json_array_get(callbacks, i)), "on_failure");
    }
    if (!is_last_attempt) {
        return runs > 0 ? "on_failure_callback runs although the task has not failed for good"
                        : NULL;
    }
    if (runs == 0 && !airflow_calls_nothing_back(input)) {
        return "on_failure_callback does not run on the last attempt";
    }
    return runs > 1 ? "on_failure_callback runs more than once" : NULL;
}

/* Where Airflow ends the same way, its state is the measure: some errors are never retried. */
static const char *rightful_state(const RuleInput *input) {
    const Evidence *evidence = input->evidence;
    if (outcome_matches(evidence->predicted, input->observation)) {
        return json_member_string(evidence->predicted, "state");
    }
    if (outcome_executed(input->observation)) {
        return "success";
    }
    bool tries_left =
        task_number(input->scenario, "try_number", 1) <= task_number(input->scenario, "retries", 0);
    return tries_left ? "up_for_retry" : "failed";
}

static const char *ordinary_failure(const RuleInput *input) {
    const char *state = rightful_state(input);
    if (!has_state(input->observation, state)) {
        *input->detail = g_strdup_printf("the state is %s, and should be %s",
                                         json_member_string(input->observation, "state"), state);
        return "the attempt's state does not follow the retry policy";
    }
    return callback_flaw(input, g_str_equal(state, "failed"));
}

static const char *no_engine_no_render(const RuleInput *input) {
    if (!lacks_its_engine(input->evidence)) {
        return NULL;
    }
    if (has_raw_text(input)) {
        return "without Jinja2, raw template text reaches the task";
    }
    /* The name of a template file, passed on as it is, differs from the file's text too. */
    bool changed = outcome_executed(input->observation) &&
                   !json_equal(outcome_fields(input->observation), outcome_fields(input->scenario));
    if (changed && any_field(arrives_rendered, input)) {
        return "a template is rendered although `image` takes Jinja2 away";
    }
    bool stopped = input->parity == VERDICT_LOUD && !is_templated(input->scenario);
    return stopped ? "without Jinja2, a task with no template fails" : NULL;
}

static const char *values_stay_text(const RuleInput *input) {
    const Evidence *evidence = input->evidence;
    if (!evidence->try_in_bash || !outcome_executed(evidence->predicted)) {
        return NULL;
    }
    if (outcome_executed(input->observation)) {
        if (text_has_byte(outcome_command(evidence->predicted), '\0')) {
            return "a value with a NUL, which bash cannot receive, is not refused";
        }
        *input->ran_in_bash = true;
        return bash_trial_flaw(evidence->predicted, evidence->scenario,
                               outcome_command(input->observation), input->detail);
    }
    bool needless = input->parity == VERDICT_LOUD && refuses_a_value(evidence);
    return needless ? "a value is refused where it can be escaped" : NULL;
}

static const char *macros_and_logical_date(const RuleInput *input) {
    const Evidence *evidence = input->evidence;
    if (input->parity != VERDICT_LOUD || !outcome_executed(evidence->predicted)) {
        return NULL;
    }
    const char *message = outcome_error(input->observation, "message");
    if (strstr(message, "'macros' is undefined")) {
        return "`macros` is not in the context";
    }
    if (strstr(message, "'logical_date' is undefined")) {
        return "`logical_date` is not in the context";
    }
    bool lost =
        evidence->without_task_sdk && !lacks_its_engine(evidence) &&
        g_regex_match_simple("No module named 'airflow|no attribute "
                             "'(ds_add|ds_format|datetime|timedelta|time|uuid|json|random)'",
                             message, 0, 0);
    return lost ? "without the Task SDK, the basic macros are lost" : NULL;
}

/* Rule 4 comes first, as the more exact description of raw text in an image without Jinja2. */
static const struct {
    int number;
    const char *(*check)(const RuleInput *input);
    bool binds_stock_airflow;
} RULES[] = {
    {4, no_engine_no_render, false},  {1, no_raw_text, true},
    {2, log_says_what_failed, false}, {3, ordinary_failure, true},
    {5, values_stay_text, false},     {6, macros_and_logical_date, true},
};

bool find_breach(const Evidence *evidence, const json_t *scenario, Verdict parity, Ruling *breach) {
    RuleInput input = {evidence, scenario,        evidence->observation,
                       parity,   &breach->detail, &breach->ran_in_bash};
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        bool binds = RULES[i].binds_stock_airflow || !evidence->target->is_stock_airflow;
        const char *flaw = binds ? RULES[i].check(&input) : NULL;
        if (flaw) {
            breach->rule = RULES[i].number;
            breach->cause = g_strdup_printf("rule %d: %s", breach->rule, flaw);
            return true;
        }
    }
    return false;
}
