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
    bool is_batched; /* Airflow is asked to render each field on its own */
    unsigned variant;
    char id[16];
    char *json;
} Query;

/* The queries that are put to one pool together. */
typedef struct {
    const Runtimes *runtimes;
    GArray *queries;
} Round;

Trial *trial_new(Setting *setting, Tree *tree) {
    Trial *trial = g_new(Trial, 1);
    *trial = (Trial){setting_ref(setting), tree_ref(tree), tree_text(tree)};
    return trial;
}

Trial *trial_new_variant(const Trial *trial, Setting *setting, const char *template) {
    Trial *varied = g_new(Trial, 1);
    *varied = (Trial){setting_ref(setting), tree_ref(trial->tree), g_strdup(template)};
    return varied;
}

static void forget_outcomes(Trial *trial) {
    observation_clear(&trial->stock);
    observation_clear(&trial->predicted);
    observation_clear(&trial->observation);
    ruling_clear(&trial->ruling);
    *trial = (Trial){trial->setting, trial->tree, trial->template};
}

void trial_free(gpointer data) {
    Trial *trial = data;
    forget_outcomes(trial);
    setting_unref(trial->setting);
    tree_unref(trial->tree);
    g_free(trial->template);
    g_free(trial);
}

/* The target's deviations, less those that change nothing in `setting`. */
static unsigned variant_in(const Target *target, const Setting *setting) {
    unsigned variant = predicted_variant(target);
    if (setting->has_policy) {
        variant &= ~(unsigned)VARIANT_LENIENT;
    }
    if (!setting->is_dateless) {
        variant &= ~(unsigned)VARIANT_NULL_LOGICAL_DATE;
    }
    return variant;
}

/* A new reference to the scenario of `query`. Below its top level it shares the setting's JSON. */
static json_t *scenario_of(const Query *query) {
    g_assert(query->is_batched || query->count == 1);
    const Setting *setting = query->trials[0]->setting;
    json_t *scenario = json_copy(setting->json);
    json_t *fields = json_object();
    const char *only = template_field(setting->path);
    for (size_t i = 0; i < query->count; i++) {
        g_autofree char *numbered = query->is_batched ? g_strdup_printf("f%zu", i) : NULL;
        json_object_set_new(fields, numbered ? numbered : only,
                            json_string(query->trials[i]->template));
    }
    json_object_set_new(scenario, "id", json_string(query->id));
    json_object_set_new(scenario, "fields", fields);
    return scenario;
}

static char *airflow_request(const Query *query) {
    g_autoptr(json_t) scenario = scenario_of(query);
    g_autoptr(json_t) request = json_deep_copy(scenario);
    set_up_recorded_request(request, query->trials[0]->setting->path, query->variant);
    if (query->is_batched) {
        json_object_set_new(request, "each", json_true());
    }
    return json_to_string(request);
}

static char *target_request(const Query *query) {
    g_autoptr(json_t) scenario = scenario_of(query);
    return json_to_string(scenario);
}

static void query_clear(gpointer query) {
    g_free(((Query *)query)->json);
}

static GArray *queries_new(void) {
    GArray *queries = g_array_new(FALSE, FALSE, sizeof(Query));
    g_array_set_clear_func(queries, query_clear);
    return queries;
}

static void add_query(GArray *queries, Query query, char *(*write)(const Query *)) {
    g_snprintf(query.id, sizeof query.id, "%u", queries->len);
    query.json = write(&query);
    g_array_append_val(queries, query);
}

static bool ask(Pool *pool, Round *round, ReplyHandler handler, GError **error) {
    size_t count = round->queries->len;
    g_autofree Request *requests = g_new(Request, count);
    for (size_t i = 0; i < count; i++) {
        const Query *query = &g_array_index(round->queries, Query, i);
        requests[i] = (Request){query->id, text_of(query->json)};
    }
    return pool_ask(pool, requests, count, handler, round, error);
}

/* What an attempt with just that field would have answered, given how the field rendered. */
static json_t *answer_from_batch(const json_t *rendered, const Setting *setting) {
    json_t *value = json_object_get(rendered, "value");
    if (value) {
        return json_pack("{ss sb s{sO}}", "state", "success", "executed", true, "fields", "text",
                         value);
    }
    return json_pack("{ss sb sO}", "state", setting->will_retry ? "up_for_retry" : "failed",
                     "executed", false, "error", json_object_get(rendered, "error"));
}

/* A new reference to Airflow's answer for the trial at `index` of `query`, or NULL. */
static json_t *answer_in(const Reply *reply, const Query *query, size_t index) {
    if (!query->is_batched) {
        return json_incref(reply->observation->json);
    }
    g_autofree char *field = g_strdup_printf("f%zu", index);
    const json_t *rendered =
        json_object_get(json_object_get(reply->observation->json, "each"), field);
    bool answered = rendered && !observation_read(rendered).refusal;
    return answered ? answer_from_batch(rendered, query->trials[index]->setting) : NULL;
}

static void store_answers(size_t index, const Reply *reply, void *data) {
    const Round *round = data;
    const Query *query = &g_array_index(round->queries, Query, index);
    unsigned predicted = variant_in(round->runtimes->target, query->trials[0]->setting);
    for (size_t i = 0; i < query->count; i++) {
        g_auto(Observation) answer = observation_read(answer_in(reply, query, i));
        if (query->variant == VARIANT_STOCK) {
            query->trials[i]->stock = observation_keep(&answer);
        }
        if (query->variant == predicted) {
            query->trials[i]->predicted = observation_keep(&answer);
        }
    }
}

/* How many of `trials`, from the first, share its setting and fit in one attempt. */
static size_t batch_length(Trial **trials, size_t available) {
    size_t count = 1;
    while (count < MIN(available, MOST_IN_ONE_ATTEMPT) &&
           trials[count]->setting == trials[0]->setting) {
        count++;
    }
    return count;
}

/* Gets each trial its stock answer, and another if the target's deviations would change that. */
static bool ask_airflow(const Runtimes *runtimes, const GPtrArray *trials, bool batch,
                        GError **error) {
    g_autoptr(GArray) queries = queries_new();
    for (size_t start = 0; start < trials->len;) {
        Query query = {(Trial **)trials->pdata + start};
        const Setting *setting = query.trials[0]->setting;
        query.is_batched = batch && setting->path == PATH_OPERATOR;
        query.count = query.is_batched ? batch_length(query.trials, trials->len - start) : 1;
        add_query(queries, query, airflow_request);
        query.variant = variant_in(runtimes->target, setting);
        if (query.variant != VARIANT_STOCK) {
            add_query(queries, query, airflow_request);
        }
        start += query.count;
    }
    return ask(runtimes->airflow_pool, &(Round){runtimes, queries}, store_answers, error);
}

/* An object's address changes from run to run, and a module's path from machine to machine, so no
 * target can be held to either. */
static bool shows_machine(const Observation *answer) {
    g_autofree char *fields = json_to_string(answer->fields);
    return strcasestr(fields, " at 0x") || strstr(fields, "' from '/");
}

static bool is_repeatable(const Observation *answer) {
    return answer->json && !answer->refusal && !shows_machine(answer);
}

/* Judges what the target answered to the scenario `line`, by the answers that Airflow gave. */
static Ruling rule_on_observation(const Runtimes *runtimes, const Trial *trial, const char *line) {
    if (!is_repeatable(&trial->stock) || !is_repeatable(&trial->predicted)) {
        return (Ruling){VERDICT_UNRECORDED};
    }
    g_auto(SentScenario) scenario = sent_scenario_parse(text_of(line));
    return judge_masked(judge, &(Evidence){.target = runtimes->target,
                                           .greeting = pool_greeting(runtimes->target_pool),
                                           .scenario = &scenario,
                                           .stock = &trial->stock,
                                           .predicted = &trial->predicted,
                                           .observation = &trial->observation});
}

static void judge_observation(size_t index, const Reply *reply, void *data) {
    const Round *round = data;
    const Query *query = &g_array_index(round->queries, Query, index);
    Trial *trial = query->trials[0];
    trial->observation = observation_keep(reply->observation);
    if (reply->kind != REPLY_ANSWERED) {
        trial->ruling = rule_on_fault(reply);
    } else {
        trial->ruling = rule_on_observation(round->runtimes, trial, query->json);
    }
}

char *trial_scenario(Trial *trial) {
    g_autoptr(json_t) scenario = scenario_of(&(Query){&trial, 1});
    return json_to_string(scenario);
}

static bool is_refused(const Target *target, Trial *trial) {
    g_autoptr(json_t) scenario = scenario_of(&(Query){&trial, 1});
    g_auto(Observation) refusal = declared_refusal(target->refusals, scenario);
    return refusal.json != NULL;
}

/* Rules on the trials that the target declares it refuses, and gives a new list of the others. */
static GPtrArray *settle_refusals(const Target *target, const GPtrArray *trials) {
    GPtrArray *others = g_ptr_array_new();
    for (size_t i = 0; i < trials->len; i++) {
        Trial *trial = trials->pdata[i];
        forget_outcomes(trial);
        if (is_refused(target, trial)) {
            trial->ruling = (Ruling){VERDICT_REFUSED};
        } else {
            g_ptr_array_add(others, trial);
        }
    }
    return others;
}

static bool judge_all(const Runtimes *runtimes, const GPtrArray *all, bool batch, GError **error) {
    g_autoptr(GPtrArray) trials = settle_refusals(runtimes->target, all);
    g_autoptr(GArray) queries = queries_new();
    for (size_t i = 0; i < trials->len; i++) {
        add_query(queries, (Query){(Trial **)trials->pdata + i, 1}, target_request);
    }
    return ask_airflow(runtimes, trials, batch, error) &&
           ask(runtimes->target_pool, &(Round){runtimes, queries}, judge_observation, error);
}

bool trials_judge(const Runtimes *runtimes, const GPtrArray *trials, GError **error) {
    return judge_all(runtimes, trials, false, error);
}

bool trials_confirm(const Runtimes *runtimes, const GPtrArray *trials, GError **error) {
    for (size_t i = 0; i < trials->len; i++) {
        Trial *trial = trials->pdata[i];
        observation_clear(&trial->stock);
        observation_clear(&trial->predicted);
    }
    if (!ask_airflow(runtimes, trials, false, error)) {
        return false;
    }
    for (size_t i = 0; i < trials->len; i++) {
        Trial *trial = trials->pdata[i];
        if (trial->observation.json) { /* a crash or a timeout stands as it is */
            g_autofree char *line = trial_scenario(trial);
            ruling_clear(&trial->ruling);
            trial->ruling = rule_on_observation(runtimes, trial, line);
        }
    }
    return true;
}

/* One template can spoil a shared attempt, so whichever got no answer is asked again alone. */
bool trials_judge_batched(const Runtimes *runtimes, const GPtrArray *trials, GError **error) {
    if (!judge_all(runtimes, trials, true, error)) {
        return false;
    }
    g_autoptr(GPtrArray) unanswered = g_ptr_array_new();
    for (size_t i = 0; i < trials->len; i++) {
        Trial *trial = trials->pdata[i];
        if (trial->ruling.verdict != VERDICT_REFUSED &&
            (!trial->stock.json || !trial->predicted.json)) {
            g_ptr_array_add(unanswered, trial);
        }
    }
    return trials_confirm(runtimes, unanswered, error);
}
