/* From scenarios to results, each judged as its reply arrives. */
#include "judge/runner.h"

#include "judge/known_gaps.h"
#include "judge/masked.h"
#include "judge/outcome.h"
#include "judge/own_template.h"
#include "judge/recording/context.h"
#include "support/spelling.h"
#include "support/terminal.h"
#include "target/secrets.h"

/* One scenario on its way, with what Airflow said to it. */
typedef struct {
    const CaseScenario *scenario;
    RecordingStatus status;
    const json_t *stock;
    const json_t *predicted;
} Question;

typedef struct {
    Run *run;
    const Target *target;
    RunSettings settings;
    GArray *questions; /* of Question, one for each result */
} Runner;

static RecordingStatus answer_to(Recordings *recordings, const CaseScenario *scenario,
                                 unsigned variant, const json_t **answer, GError **error) {
    if (!scenario->answers) {
        return recordings_answer(recordings, scenario, variant, answer, error);
    }
    *answer = json_array_get(scenario->answers, variant % json_array_size(scenario->answers));
    return RECORDING_FOUND;
}

static bool look_up(Recordings *recordings, const Runner *runner, Question *question,
                    GError **error) {
    question->status =
        answer_to(recordings, question->scenario, VARIANT_STOCK, &question->stock, error);
    question->predicted = question->stock;
    unsigned variant = predicted_variant(runner->target) &
                       (runner->settings.policy ? ~(unsigned)VARIANT_LENIENT : ~0U);
    if (question->status == RECORDING_FOUND && variant != VARIANT_STOCK) {
        question->status =
            answer_to(recordings, question->scenario, variant, &question->predicted, error);
    }
    return question->status != RECORDING_BROKEN;
}

/* A user's own template is never skipped: it is a task that has to run. */
static bool is_skipped(const Target *target, const Question *question) {
    if (question->scenario->answers) {
        return false;
    }
    const Case *owner = question->scenario->owner;
    return (target->is_stock_airflow && (owner->without_jinja2 || owner->without_task_sdk)) ||
           (question->status == RECORDING_FOUND && outcome_refusal(question->stock));
}

/* A version that neither the bundled corpus nor these cases have is a slip, and proves nothing. */
static bool check_version(const Run *run, GError **error) {
    g_auto(GStrv) versions = run->versions ? NULL : recorded_versions();
    if (!versions || !*versions || g_strv_contains((const char **)versions, run->airflow)) {
        return true;
    }
    g_autofree char *hint = spelling_hint(run->airflow, (const char **)versions);
    return set_error(error, "nothing is recorded for Airflow %s; %s", run->airflow, hint);
}

static bool prepare(Runner *runner, const GPtrArray *scenarios, Recordings *recordings,
                    GError **error) {
    Run *run = runner->run;
    for (size_t i = 0; i < scenarios->len; i++) {
        Question question = {scenarios->pdata[i]};
        if (!look_up(recordings, runner, &question, error)) {
            return false;
        }
        if (is_skipped(runner->target, &question)) {
            run->skipped++;
        } else {
            g_array_append_val(runner->questions, question);
        }
        if (!run->versions && !question.scenario->answers) {
            run->versions =
                json_deep_copy(recordings_versions(recordings, question.scenario->owner->file));
        }
    }
    g_array_set_size(run->results, runner->questions->len);
    if (run->results->len == 0 && run->skipped > 0) {
        return set_error(error, "no case is selected that Airflow %s can run", run->airflow);
    }
    return scenarios->len == 0 || check_version(run, error);
}

Ruling rule_on_fault(const Reply *reply) {
    const char *rest = strchr(reply->problem, '\n');
    size_t headline = strcspn(reply->problem, ":\n");
    return (Ruling){reply->kind == REPLY_TIMEOUT ? VERDICT_TIMEOUT : VERDICT_CRASH,
                    .cause = g_strndup(reply->problem, headline),
                    .detail = reply->problem[headline] == ':' ? g_strdup(reply->problem)
                                                              : g_strdup(rest ? rest + 1 : NULL)};
}

static Ruling rule_on_reply(const Runner *runner, const Question *question, const Reply *reply) {
    if (reply->kind != REPLY_ANSWERED) {
        return rule_on_fault(reply);
    }
    if (question->status != RECORDING_FOUND) {
        const char *why = question->status == RECORDING_STALE
                              ? "the case has changed since it was recorded"
                              : "the case has no recording";
        return (Ruling){VERDICT_UNRECORDED,
                        .cause = g_strconcat(why, "; run `airpact record`", NULL)};
    }
    const CaseScenario *scenario = question->scenario;
    Ruling (*rule_on)(const Evidence *) = scenario->answers ? judge_own_template : judge;
    return judge_masked(rule_on,
                        &(Evidence){
                            .target = runner->target,
                            .greeting = runner->run->greeting,
                            .scenario = {scenario->json, scenario->json_length},
                            .path = scenario->path,
                            .without_jinja2 = scenario->owner->without_jinja2,
                            .without_task_sdk = scenario->owner->without_task_sdk,
                            .try_in_bash = scenario->owner->execute &&
                                           scenario->path == PATH_BASH && !runner->settings.policy,
                            .stock = question->stock,
                            .predicted = question->predicted,
                            .observation = reply->observation,
                        });
}

static Result result_for(Run *run, const CaseScenario *scenario) {
    const Case *owner = scenario->owner;
    return (Result){.id = run_keep(run, scenario->id),
                    .case_id = run_keep(run, owner->id),
                    .name = run_keep(run, owner->name),
                    .family = run_keep(run, owner->family),
                    .path = case_path_name(scenario->path),
                    .file = run_keep(run, owner->file->shown),
                    .line = owner->line,
                    .scenario = run_keep(run, scenario->json)};
}

static void keep_outcomes(Run *run, const Question *question, json_t *observation, Result *result) {
    if (verdict_is_gap(result->verdict)) {
        bool varies = question->scenario->owner->placeholders[0] != NULL;
        g_autofree char *signature = gap_signature(result, observation, varies);
        result->signature = run_keep(run, signature);
    }
    if (question->status == RECORDING_FOUND && result->verdict != VERDICT_MATCH &&
        json_object_get(question->stock, "state")) {
        bool is_stock = result->verdict == VERDICT_DEVIATES || question->scenario->answers;
        result->airflow = run_keep_json(run, is_stock ? question->stock : question->predicted);
    }
    json_object_del(observation, "id");
    if (verdict_passes(result->verdict)) {
        json_object_del(observation, "log");
    }
    result->target = run_keep_json(run, observation);
}

static void take_reply(size_t index, const Reply *reply, void *data) {
    const Runner *runner = data;
    const Question *question = &g_array_index(runner->questions, Question, index);
    g_auto(Ruling) ruling = rule_on_reply(runner, question, reply);
    Result *result = run_result(runner->run, index);
    *result = result_for(runner->run, question->scenario);
    result->verdict = ruling.verdict;
    result->rule = ruling.rule;
    result->ran_in_bash = ruling.ran_in_bash;
    result->cause = run_keep(runner->run, on_one_line(ruling.cause));
    result->detail = run_keep(runner->run, ruling.detail);
    result->standing = verdict_passes(ruling.verdict) ? STANDING_PASS : STANDING_NEW;
    g_autoptr(json_t) shown = mask_reply(runner->target, reply->observation, question->stock);
    keep_outcomes(runner->run, question, shown, result);
}

static char *under_policy(const CaseScenario *scenario, const char *policy) {
    g_autoptr(json_t) request = case_scenario_parse(scenario);
    if (scenario->owner->undefined == UNDEFINED_BY_PROFILE) {
        json_object_set_new(json_section(request, "dag"), "undefined", json_string(policy));
    }
    return json_to_string(request);
}

static bool ask(Runner *runner, Pool *pool, GError **error) {
    runner->run->greeting = json_incref(pool_greeting(pool));
    size_t count = runner->questions->len;
    g_autofree Request *requests = g_new(Request, count);
    g_autoptr(GPtrArray) rewritten = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < count; i++) {
        const CaseScenario *scenario = g_array_index(runner->questions, Question, i).scenario;
        requests[i] = (Request){scenario->id, {scenario->json, scenario->json_length}};
        if (runner->settings.policy) {
            g_ptr_array_add(rewritten, under_policy(scenario, runner->settings.policy));
            requests[i].json = text_of(rewritten->pdata[i]);
        }
    }
    return pool_ask(pool, requests, count, take_reply, runner, error);
}

static json_t *deviation_names(const Target *target) {
    json_t *names = json_array();
    for (unsigned bit = 0; DEVIATION_NAMES[bit]; bit++) {
        if (target->deviations & (1U << bit)) {
            json_array_append_new(names, json_string(DEVIATION_NAMES[bit]));
        }
    }
    return names;
}

Run *run_scenarios(const Target *target, const GPtrArray *scenarios, RunSettings settings,
                   GError **error) {
    g_autoptr(Recordings) own_recordings =
        settings.recordings ? NULL : recordings_open(settings.airflow, error);
    Recordings *recordings = settings.recordings ? settings.recordings : own_recordings;
    g_autoptr(GArray) questions = g_array_new(FALSE, FALSE, sizeof(Question));
    g_autoptr(Run) run = run_new();
    run->target = run_keep(run, target->name);
    run->airflow = run_keep(run, settings.airflow);
    run->deviations = deviation_names(target);
    Runner runner = {run, target, settings, questions};
    if (!recordings || !prepare(&runner, scenarios, recordings, error)) {
        return NULL;
    }
    g_autoptr(Pool) own_pool = settings.pool ? NULL : pool_start(target, settings.jobs, error);
    Pool *pool = settings.pool ? settings.pool : own_pool;
    return pool && ask(&runner, pool, error) ? g_steal_pointer(&run) : NULL;
}
