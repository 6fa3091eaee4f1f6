/* One function for each rule of the render contract. Each gives what was broken, in words that
 * hold nothing particular to the case, or NULL. */
#include "judge/contract.h"

#include "judge/log_line.h"
#include "judge/outcome.h"
#include "judge/shell/trial.h"

/* What a rule looks at, and where it puts the particulars of a breach. */
typedef struct {
    const Evidence *evidence;
    const SentScenario *scenario;
    const Observation *observation;
    Verdict parity;
    char **detail;
    bool *ran_in_bash;
} RuleInput;

static const char RENDER_ERRORS[] = "UndefinedError TemplateSyntaxError TemplateAssertionError "
                                    "TemplateNotFound AttributeError KeyError TypeError "
                                    "ImportError ModuleNotFoundError UnsupportedError";

bool ended_cleanly(const Observation *observation) {
    return observation->executed && observation_has_state(observation, "success") &&
           !*observation->error.type && observation->callbacks.count == 0;
}

bool fails_under_another_name(const Evidence *evidence, const Observation *answer) {
    return (evidence->target->deviations & DEVIATION_OWN_ERROR_NAMES) && !answer->executed &&
           !evidence->observation->executed;
}

static bool ends_as_predicted(const Evidence *evidence) {
    return outcome_matches(evidence->predicted, evidence->observation) ||
           fails_under_another_name(evidence, evidence->predicted);
}

bool fails_after_executing(const Observation *observation) {
    return observation->executed && *observation->error.type;
}

bool refuses_a_value(const Evidence *evidence) {
    return evidence->scenario->path == PATH_BASH && evidence->predicted->executed &&
           !evidence->observation->executed &&
           !text_is_one_of(text_of(evidence->observation->error.type), RENDER_ERRORS);
}

/* Whether `test` holds for some string of `source`, seen beside the same place in two outcomes. */
typedef bool LeafTest(Text source, const json_t *recorded, const json_t *observed);

static bool any_leaf(LeafTest *test, const SentScenario *scenario, json_t *source,
                     const json_t *recorded, const json_t *observed) {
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

static bool is_templated(const SentScenario *scenario) {
    return any_leaf(is_template, scenario, scenario->fields, NULL, NULL);
}

bool sends_raw_text(const SentScenario *scenario, const Observation *answer,
                    const Observation *observation) {
    return any_leaf(arrives_raw, scenario, scenario->fields, answer->fields, observation->fields);
}

static bool has_raw_text(const RuleInput *input) {
    return input->parity == VERDICT_SILENT &&
           sends_raw_text(input->scenario, input->evidence->predicted, input->observation);
}

static bool lacks_its_engine(const Evidence *evidence) {
    return evidence->scenario->without_jinja2 && evidence->greeting->engine == ENGINE_JINJA2;
}

bool fails_for_want_of_an_engine(const Evidence *evidence) {
    return lacks_its_engine(evidence) && !evidence->observation->executed &&
           is_templated(evidence->scenario);
}

static const char *no_raw_text(const RuleInput *input) {
    if (fails_after_executing(input->observation) &&
        !fails_after_executing(input->evidence->predicted)) {
        return "the task executes after its render has failed";
    }
    return has_raw_text(input) ? "raw template text reaches the task" : NULL;
}

static const char *log_says_what_failed(const RuleInput *input) {
    if (input->observation->executed) {
        return NULL;
    }
    const Observation *answer = input->evidence->predicted;
    bool same_failure = ends_as_predicted(input->evidence);
    return log_line_flaw(input->observation, same_failure ? answer : NULL, input->scenario->fields);
}

/* Whether Airflow too fails without a callback, as when its worker dies over invalid params before
 * the attempt starts. */
static bool airflow_calls_nothing_back(const RuleInput *input) {
    const Observation *answer = input->evidence->predicted;
    return ends_as_predicted(input->evidence) && observation_has_state(answer, "failed") &&
           answer->callbacks.count == 0;
}

/* Checks that on_failure_callback ran once after the last attempt, and after no other. */
static const char *callback_flaw(const RuleInput *input, bool is_last_attempt) {
    ObservedCallbacks callbacks = input->observation->callbacks;
    /* A runtime may give a bash task no callback. Only cases about retries hold it to one. */
    if (callbacks.are_absent && input->evidence->scenario->path == PATH_BASH &&
        input->scenario->retries == 0) {
        return NULL;
    }
    unsigned runs = callbacks.on_failure;
    if (!is_last_attempt) {
        return runs > 0 ? "on_failure_callback runs although the task has not failed for good"
                        : NULL;
    }
    if (runs == 0 && !airflow_calls_nothing_back(input)) {
        return "on_failure_callback does not run on the last attempt";
    }
    if (runs > 1) {
        return "on_failure_callback runs more than once";
    }
    /* Only cases about retries ask this, so that the one gap doesn't hide every other failure. */
    const char *raised = input->observation->error.type;
    if (input->scenario->retries > 0 && callbacks.error && !g_str_equal(callbacks.error, raised)) {
        *input->detail =
            g_strdup_printf("it is handed %s, and not the %s", callbacks.error, raised);
        return "on_failure_callback is handed another error than the one that failed the task";
    }
    return NULL;
}

/* The state in which the attempt should end. Where Airflow has the same outcome it is Airflow's
 * state, because some errors are never retried. */
static const char *expected_state(const RuleInput *input) {
    const Evidence *evidence = input->evidence;
    if (ends_as_predicted(evidence)) {
        return evidence->predicted->state;
    }
    if (input->observation->executed) {
        return "success";
    }
    bool tries_left = input->scenario->try_number <= input->scenario->retries;
    return tries_left ? "up_for_retry" : "failed";
}

static const char *ordinary_failure(const RuleInput *input) {
    const char *state = expected_state(input);
    if (!observation_has_state(input->observation, state)) {
        *input->detail =
            g_strdup_printf("the state is %s, and should be %s", input->observation->state, state);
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
    bool changed = input->observation->executed &&
                   !json_equal(input->observation->fields, input->scenario->fields);
    if (changed && any_leaf(arrives_rendered, input->scenario, input->scenario->fields, NULL,
                            input->observation->fields)) {
        return "a template is rendered although `image` takes Jinja2 away";
    }
    bool stopped = input->parity == VERDICT_LOUD && !is_templated(input->scenario);
    return stopped ? "without Jinja2, a task with no template fails" : NULL;
}

static const char *values_stay_text(const RuleInput *input) {
    const Evidence *evidence = input->evidence;
    if (!evidence->try_in_bash || !evidence->predicted->executed) {
        return NULL;
    }
    if (input->observation->executed) {
        if (text_has_byte(command_in(evidence->predicted->fields), '\0')) {
            return "a value with a NUL, which bash cannot receive, is not refused";
        }
        *input->ran_in_bash = true;
        return bash_trial_flaw(evidence->predicted, evidence->scenario,
                               command_in(input->observation->fields), input->detail);
    }
    bool needless = input->parity == VERDICT_LOUD && refuses_a_value(evidence);
    return needless ? "a value is refused where it can be escaped" : NULL;
}

static const char *macros_and_logical_date(const RuleInput *input) {
    const Evidence *evidence = input->evidence;
    if (input->parity != VERDICT_LOUD || !evidence->predicted->executed) {
        return NULL;
    }
    const char *message = input->observation->error.message;
    if (strstr(message, "'macros' is undefined")) {
        return "`macros` is not in the context";
    }
    if (strstr(message, "'logical_date' is undefined")) {
        return "`logical_date` is not in the context";
    }
    bool lost =
        evidence->scenario->without_task_sdk && !lacks_its_engine(evidence) &&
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

static void add_later_rule(Ruling *breach, int rule, const char *flaw) {
    g_autofree char *earlier = breach->detail;
    breach->detail = g_strdup_printf("%s%sit also breaks rule %d: %s", earlier ? earlier : "",
                                     earlier ? "\n" : "", rule, flaw);
    breach->later_rules |= rule_bit(rule);
}

/* Every rule is checked, or the pin of one breach would excuse the next. */
bool find_breach(const Evidence *evidence, Verdict parity, Ruling *breach) {
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        bool is_exempt = evidence->target->is_stock_airflow && !RULES[i].binds_stock_airflow;
        if (is_exempt || !is_held_to(evidence->target->waived_rules, RULES[i].number)) {
            continue;
        }
        g_autofree char *detail = NULL;
        RuleInput input = {evidence, evidence->scenario,  evidence->observation, parity,
                           &detail,  &breach->ran_in_bash};
        const char *flaw = RULES[i].check(&input);
        if (flaw && breach->rule) {
            add_later_rule(breach, RULES[i].number, flaw);
        } else if (flaw) {
            breach->rule = RULES[i].number;
            breach->cause = g_strdup_printf("rule %d: %s", breach->rule, flaw);
            breach->detail = g_steal_pointer(&detail);
        }
    }
    return breach->rule != 0;
}
