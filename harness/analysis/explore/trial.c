/* Asks Airflow first and then the target, so that each observation is judged as it arrives. */
#include "analysis/explore/trial.h"

#include "corpus/case.h"
#include "judge/masked.h"
#include "judge/outcome.h"
#include "judge/recording/live_case.h"
#include "judge/runner.h"

enum { MOST_IN_ONE_ATTEMPT = 100 };

/* One line for a pool, about `count` neighbouring trials. */
typedef struct {
    Trial **trials;
    size_t count;
    bool is_shared; /* Airflow is asked to render each field on its own */
    unsigned variant;
    char id[16];
    char *json;
} Question;

typedef struct {
    const Bench *bench;
    GArray *questions;
} Round;

Trial *trial_new(json_t *setting, Tree *tree) {
    Trial *trial = g_new(Trial, 1);
    *trial = (Trial){json_incref(setting), tree_ref(tree), tree_text(tree)};
    return trial;
}

Trial *trial_varying(const Trial *trial, json_t *setting, const char *template) {
    Trial *varied = g_new(Trial, 1);
    *varied = (Trial){json_incref(setting), tree_ref(trial->tree), g_strdup(template)};
    return varied;
}

static void forget_outcomes(Trial *trial) {
    json_decref(trial->stock);
    json_decref(trial->predicted);
    json_decref(trial->observation);
    ruling_clear(&trial->ruling);
    *trial = (Trial){trial->setting, trial->tree, trial->template};
}

void trial_free(gpointer data) {
    Trial *trial = data;
    forget_outcomes(trial);
    json_decref(trial->setting);
    tree_unref(trial->tree);
    g_free(trial->template);
    g_free(trial);
}

TaskPath setting_path(const json_t *setting) {
    Text name = json_text(json_object_get(setting, "path"));
    for (TaskPath path = 0; path < PATH_COUNT; path++) {
        if (text_is(name, case_path_name(path))) {
            return path;
        }
    }
    return PATH_OPERATOR;
}

static const json_t *setting_member(const json_t *setting, const char *section, const char *key) {
    return json_object_get(json_object_get(setting, section), key);
}

/* The target's deviations, less those that change nothing in `setting`. */
static unsigned variant_in(const Target *target, const json_t *setting) {
    bool has_policy = setting_member(setting, "dag", "undefined") != NULL;
    bool is_dateless = json_is_null(setting_member(setting, "run", "logical_date"));
    return predicted_variant(target) &
           ((has_policy ? 0 : VARIANT_LENIENT) | (is_dateless ? VARIANT_NULL_LOGICAL_DATE : 0));
}

/* The scenario, with its own top level and nothing else copied. */
static json_t *scenario_of(const Question *question) {
    json_t *scenario = json_copy(question->trials[0]->setting);
    json_t *fields = json_object();
    const char *only = setting_path(scenario) == PATH_BASH ? "bash_command" : "text";
    for (size_t i = 0; i < question->count; i++) {
        g_autofree char *numbered = question->is_shared ? g_strdup_printf("f%zu", i) : NULL;
        json_object_set_new(fields, numbered ? numbered : only,
                            json_string(question->trials[i]->template));
    }
    json_object_set_new(scenario, "id", json_string(question->id));
    json_object_set_new(scenario, "fields", fields);
    return scenario;
}

static char *airflow_request(const Question *question) {
    g_autoptr(json_t) scenario = scenario_of(question);
    g_autoptr(json_t) request = json_deep_copy(scenario);
    set_up_recorded_request(request, setting_path(request), question->variant);
    if (question->is_shared) {
        json_object_set_new(request, "each", json_true());
    }
    return json_to_string(request);
}

static char *target_request(const Question *question) {
    g_autoptr(json_t) scenario = scenario_of(question);
    return json_to_string(scenario);
}

static void question_clear(gpointer question) {
    g_free(((Question *)question)->json);
}

static GArray *questions_new(void) {
    GArray *questions = g_array_new(FALSE, FALSE, sizeof(Question));
    g_array_set_clear_func(questions, question_clear);
    return questions;
}

static void add_question(GArray *questions, Question question, char *(*write)(const Question *)) {
    g_snprintf(question.id, sizeof question.id, "%u", questions->len);
    question.json = write(&question);
    g_array_append_val(questions, question);
}

static bool ask(Pool *pool, Round *round, ReplyHandler handler, GError **error) {
    size_t count = round->questions->len;
    g_autofree Request *requests = g_new(Request, count);
    for (size_t i = 0; i < count; i++) {
        const Question *question = &g_array_index(round->questions, Question, i);
        requests[i] = (Request){question->id, text_of(question->json)};
    }
    return pool_ask(pool, requests, count, handler, round, error);
}

/* What an attempt with just that field would have answered, given how the field rendered. */
static json_t *answer_from_share(const json_t *rendered, const json_t *setting) {
    json_t *value = json_object_get(rendered, "value");
    if (value) {
        return json_pack("{ss sb s{sO}}", "state", "success", "executed", true, "fields", "text",
                         value);
    }
    json_int_t attempt = MAX(1, json_integer_value(setting_member(setting, "task", "try_number")));
    bool retries = attempt <= json_integer_value(setting_member(setting, "task", "retries"));
    return json_pack("{ss sb sO}", "state", retries ? "up_for_retry" : "failed", "executed", false,
                     "error", json_object_get(rendered, "error"));
}

static json_t *answer_in(const Reply *reply, const Question *question, size_t index) {
    if (!question->is_shared) {
        return json_incref(reply->observation);
    }
    g_autofree char *field = g_strdup_printf("f%zu", index);
    const json_t *rendered = json_object_get(json_object_get(reply->observation, "each"), field);
    bool answered = rendered && !outcome_refusal(rendered);
    return answered ? answer_from_share(rendered, question->trials[index]->setting) : NULL;
}

static void take_answers(size_t index, const Reply *reply, void *data) {
    const Round *round = data;
    const Question *question = &g_array_index(round->questions, Question, index);
    unsigned predicted = variant_in(round->bench->target, question->trials[0]->setting);
    for (size_t i = 0; i < question->count; i++) {
        g_autoptr(json_t) answer = answer_in(reply, question, i);
        if (question->variant == VARIANT_STOCK) {
            question->trials[i]->stock = json_incref(answer);
        }
        if (question->variant == predicted) {
            question->trials[i]->predicted = json_incref(answer);
        }
    }
}

static size_t neighbours_alike(Trial **trials, size_t available) {
    size_t count = 1;
    while (count < MIN(available, MOST_IN_ONE_ATTEMPT) &&
           trials[count]->setting == trials[0]->setting) {
        count++;
    }
    return count;
}

static bool ask_airflow(const Bench *bench, const GPtrArray *trials, bool share, GError **error) {
    g_autoptr(GArray) questions = questions_new();
    for (size_t start = 0; start < trials->len;) {
        Question question = {(Trial **)trials->pdata + start};
        const json_t *setting = question.trials[0]->setting;
        question.is_shared = share && setting_path(setting) == PATH_OPERATOR;
        question.count =
            question.is_shared ? neighbours_alike(question.trials, trials->len - start) : 1;
        add_question(questions, question, airflow_request);
        question.variant = variant_in(bench->target, setting);
        if (question.variant != VARIANT_STOCK) {
            add_question(questions, question, airflow_request);
        }
        start += question.count;
    }
    return ask(bench->airflow, &(Round){bench, questions}, take_answers, error);
}

/* An object's address changes from run to run, and a module's path from machine to machine, so no
 * target can be held to either. */
static bool shows_machine(const json_t *answer) {
    g_autofree char *fields = json_to_string(outcome_fields(answer));
    return strcasestr(fields, " at 0x") || strstr(fields, "' from '/");
}

static bool is_steady(const json_t *answer) {
    return answer && !outcome_refusal(answer) && !shows_machine(answer);
}

static void take_observation(size_t index, const Reply *reply, void *data) {
    const Round *round = data;
    const Question *question = &g_array_index(round->questions, Question, index);
    Trial *trial = question->trials[0];
    trial->observation = json_incref(reply->observation);
    if (reply->kind != REPLY_ANSWERED) {
        trial->ruling = rule_on_fault(reply);
    } else if (!is_steady(trial->stock) || !is_steady(trial->predicted)) {
        trial->ruling = (Ruling){VERDICT_UNRECORDED};
    } else {
        trial->ruling =
            judge_masked(judge, &(Evidence){.target = round->bench->target,
                                            .greeting = pool_greeting(round->bench->pool),
                                            .scenario = text_of(question->json),
                                            .path = setting_path(trial->setting),
                                            .stock = trial->stock,
                                            .predicted = trial->predicted,
                                            .observation = trial->observation});
    }
}

static bool try_all(const Bench *bench, const GPtrArray *trials, bool share, GError **error) {
    g_autoptr(GArray) questions = questions_new();
    for (size_t i = 0; i < trials->len; i++) {
        forget_outcomes(trials->pdata[i]);
        add_question(questions, (Question){(Trial **)trials->pdata + i, 1}, target_request);
    }
    return ask_airflow(bench, trials, share, error) &&
           ask(bench->pool, &(Round){bench, questions}, take_observation, error);
}

bool trials_judge(const Bench *bench, const GPtrArray *trials, GError **error) {
    return try_all(bench, trials, false, error);
}

/* One template can spoil a shared attempt, so whichever got no answer is asked again alone. */
bool trials_screen(const Bench *bench, const GPtrArray *trials, GError **error) {
    if (!try_all(bench, trials, true, error)) {
        return false;
    }
    g_autoptr(GPtrArray) unanswered = g_ptr_array_new();
    for (size_t i = 0; i < trials->len; i++) {
        Trial *trial = trials->pdata[i];
        if (!trial->stock || !trial->predicted) {
            g_ptr_array_add(unanswered, trial);
        }
    }
    return trials_judge(bench, unanswered, error);
}
