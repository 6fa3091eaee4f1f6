/* Runs scenarios on a target. Airflow's answers are all looked up first, so that a broken recording
 * stops the run before any process starts; then each reply is judged as it arrives. */
#include "judge/runner.h"

#include <assert.h>

#include "judge/masked.h"
#include "judge/outcome.h"
#include "judge/own_template.h"
#include "judge/recording/context.h"
#include "judge/result_text.h"
#include "judge/signature.h"
#include "support/spelling.h"
#include "support/terminal.h"
#include "target/secrets.h"

/* One scenario on its way, with what Airflow said to it. */
typedef struct {
    const CaseScenario *scenario;
    RecordingStatus status;
    const Observation *stock;
    const Observation *predicted;
    unsigned changed_by; /* of Deviation: those that make `predicted` what it is */
} Question;

typedef struct {
    Run *run;
    const Target *target;
    RunSettings settings;
    GArray *questions;      /* of Question, one for each result */
    GArray *asked;          /* of size_t: the index of each question that goes to the target */
    GPtrArray *own_answers; /* of Observation: those that came with a user's templates */
} Runner;

static RecordingStatus answer_to(const Runner *runner, Recordings *recordings,
                                 const CaseScenario *scenario, unsigned variant,
                                 const Observation **answer, GError **error) {
    if (!scenario->answers) {
        return recordings_answer(recordings, scenario, variant, answer, error);
    }
    size_t index = variant % json_array_size(scenario->answers);
    Observation own = observation_read(json_array_get(scenario->answers, index));
    *answer = g_memdup2(&own, sizeof own);
    g_ptr_array_add(runner->own_answers, (Observation *)*answer);
    return RECORDING_FOUND;
}

/* Narrows `variant` to the deviations that the prediction needs, so that each is charged with its
 * own results. */
static unsigned deviations_behind(Recordings *recordings, const Runner *runner,
                                  const Question *question, unsigned variant) {
    static const struct {
        unsigned variant, deviation;
    } parts[] = {{VARIANT_NULL_LOGICAL_DATE, DEVIATION_NULL_LOGICAL_DATE},
                 {VARIANT_LENIENT, DEVIATION_LENIENT_UNDEFINED}};
    unsigned needed = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        unsigned without = variant & ~parts[i].variant;
        const Observation *answer;
        RecordingStatus status =
            answer_to(runner, recordings, question->scenario, without, &answer, NULL);
        if (status == RECORDING_FOUND && same_outcome(answer, question->predicted)) {
            variant = without;
        } else {
            needed |= parts[i].deviation;
        }
    }
    return needed;
}

static bool look_up(Recordings *recordings, const Runner *runner, Question *question,
                    GError **error) {
    question->status =
        answer_to(runner, recordings, question->scenario, VARIANT_STOCK, &question->stock, error);
    question->predicted = question->stock;
    unsigned variant = predicted_variant(runner->target);
    if (runner->settings.policy) {
        variant &= ~(unsigned)VARIANT_LENIENT;
    }
    if (question->status == RECORDING_FOUND && variant != VARIANT_STOCK) {
        question->status =
            answer_to(runner, recordings, question->scenario, variant, &question->predicted, error);
    }
    if (question->status == RECORDING_FOUND && variant != VARIANT_STOCK) {
        question->changed_by = deviations_behind(recordings, runner, question, variant);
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
           (question->status == RECORDING_FOUND && question->stock->refusal);
}

/* A version that neither the bundled corpus nor these cases have is a slip, and proves nothing. */
static bool check_version(const Run *run, GError **error) {
    g_auto(GStrv) versions = run->versions.json ? NULL : recorded_versions();
    if (!versions || !*versions || g_strv_contains((const char **)versions, run->airflow)) {
        return true;
    }
    g_autofree char *hint = spelling_hint(run->airflow, (const char **)versions);
    return set_error(error, "nothing is recorded for Airflow %s; %s", run->airflow, hint);
}

static bool prepare(Runner *runner, const GPtrArray *scenarios, Recordings *recordings,
                    GError **error) {
    Run *run = runner->run;
    recordings_read_ahead(recordings, scenarios);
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
        if (!run->versions.json && !question.scenario->answers) {
            run->versions = recordings_versions(recordings, question.scenario->owner->file);
            json_incref(run->versions.json);
        }
    }
    g_array_set_size(run->results, runner->questions->len);
    if (run->results->len == 0 && run->skipped > 0) {
        return set_error(error, "no case is selected that Airflow %s can run", run->airflow);
    }
    return scenarios->len == 0 || check_version(run, error);
}

Ruling rule_on_fault(const Reply *reply) {
    assert(reply->kind != REPLY_ANSWERED);
    /* The cause is the problem's opening words, which hold nothing particular to the case. */
    size_t headline = strcspn(reply->problem, ":\n");
    Ruling ruling = {reply->kind == REPLY_TIMEOUT ? VERDICT_TIMEOUT : VERDICT_CRASH,
                     .cause = g_strndup(reply->problem, headline)};
    if (reply->problem[headline] == ':') {
        ruling.detail = g_strdup(reply->problem);
    } else if (reply->problem[headline] == '\n') {
        ruling.detail = g_strdup(reply->problem + headline + 1);
    }
    return ruling;
}

static Ruling rule_on_reply(const Runner *runner, const Question *question, const Reply *reply) {
    if (reply->kind != REPLY_ANSWERED) {
        return rule_on_fault(reply);
    }
    bool is_refused = reply->observation->refusal && reply->observation->refused_key;
    if (question->status != RECORDING_FOUND && !is_refused) {
        const char *why = question->status == RECORDING_STALE
                              ? "the case has changed since it was recorded"
                              : "the case has no recording";
        return (Ruling){VERDICT_UNRECORDED,
                        .cause = g_strconcat(why, "; run `airpact record`", NULL)};
    }
    const CaseScenario *scenario = question->scenario;
    if (is_refused && !scenario->answers) {
        return (Ruling){VERDICT_REFUSED};
    }
    const Case *owner = scenario->owner;
    bool try_in_bash = owner->execute && scenario->path == PATH_BASH && !runner->settings.policy;
    if (!scenario->answers && !try_in_bash && !owner->without_jinja2 &&
        is_clean_match(question->stock, question->predicted, reply->observation)) {
        return (Ruling){VERDICT_MATCH}; /* and its scenario need not be parsed */
    }
    g_auto(SentScenario) sent = sent_scenario_parse((Text){scenario->json, scenario->json_length});
    Ruling (*rule_on)(const Evidence *) = scenario->answers ? judge_own_template : judge;
    return judge_masked(rule_on, &(Evidence){
                                     .target = runner->target,
                                     .greeting = &runner->run->greeting,
                                     .scenario = &sent,
                                     .try_in_bash = try_in_bash,
                                     .stock = question->stock,
                                     .predicted = question->predicted,
                                     .observation = reply->observation,
                                 });
}

static Result result_for(Run *run, const CaseScenario *scenario) {
    const Case *owner = scenario->owner;
    return (Result){.id = run_keep(run, scenario->id),
                    .case_id = run_keep_shared(run, owner->id),
                    .name = run_keep_shared(run, owner->name),
                    .family = run_keep_shared(run, owner->family),
                    .path = case_path_name(scenario->path),
                    .file = run_keep_shared(run, owner->file->shown),
                    .line = owner->line,
                    .probes = keep_feature(run, owner->probes),
                    .scenario = run_keep(run, scenario->json)};
}

/* Keeps the target's side of a result, without its secrets and without what no report needs. */
static void keep_target_side(const Runner *runner, const Question *question, const Reply *reply,
                             const Ruling *ruling, Result *result) {
    g_autoptr(json_t) shown = mask_reply(runner->target, reply->observation->json, question->stock);
    json_object_del(shown, "id");
    if (verdict_passes(result->verdict)) {
        json_object_del(shown, "log");
    }
    Observation observation = observation_read(shown);
    result->target = keep_observation(runner->run, &observation);
    if (result->verdict == VERDICT_REFUSED) {
        result->refused_key = run_keep_shared(runner->run, observation.refused_key);
    }
    if (verdict_is_gap(result->verdict)) {
        result->lost = run_keep_shared(runner->run, observation.lost);
        bool varies = question->scenario->owner->placeholders[0] != NULL;
        g_autofree char *signature = gap_signature(ruling, &observation, varies);
        result->signature = run_keep(runner->run, signature);
    }
}

static void keep_airflow_side(Run *run, const Question *question, Result *result) {
    if (question->status != RECORDING_FOUND || result->verdict == VERDICT_MATCH ||
        result->verdict == VERDICT_REFUSED || !question->stock->state) {
        return;
    }
    result->airflow = keep_observation(run, question->stock);
    /* A user's DAGs are held to stock Airflow, which is what they run on. */
    if (question->changed_by && result->verdict != VERDICT_DEVIATES &&
        !question->scenario->answers) {
        result->predicted = keep_observation(run, question->predicted);
    }
}

static Standing standing_before_pins(Verdict verdict) {
    if (verdict == VERDICT_REFUSED) {
        return STANDING_REFUSED;
    }
    return verdict_passes(verdict) ? STANDING_PASS : STANDING_NEW;
}

static void judge_question(const Runner *runner, size_t index, const Reply *reply) {
    const Question *question = &g_array_index(runner->questions, Question, index);
    g_auto(Ruling) ruling = rule_on_reply(runner, question, reply);
    Result *result = run_result(runner->run, index);
    *result = result_for(runner->run, question->scenario);
    assert((ruling.cause != NULL) == verdict_fails(ruling.verdict));
    result->verdict = ruling.verdict;
    result->parity = ruling.verdict == VERDICT_BREACH ? ruling.parity : ruling.verdict;
    result->excused_by =
        ruling.excused_by & (question->changed_by | ~(unsigned)RECORDED_DEVIATIONS);
    result->rule = ruling.rule;
    result->ran_in_bash = ruling.ran_in_bash;
    result->cause = run_keep(runner->run, on_one_line(ruling.cause));
    result->detail = run_keep(runner->run, ruling.detail);
    result->standing = standing_before_pins(ruling.verdict);
    keep_airflow_side(runner->run, question, result);
    keep_target_side(runner, question, reply, &ruling, result);
}

static void judge_reply(size_t index, const Reply *reply, void *data) {
    const Runner *runner = data;
    judge_question(runner, g_array_index(runner->asked, size_t, index), reply);
}

/* Answers for the target where it declares a refusal, and lists the other questions in `asked`. A
 * policy is not the case's own, so it is put in only afterwards. */
static void settle_refusals(const Runner *runner) {
    const Refusals *refusals = runner->target->refusals;
    for (size_t i = 0; i < runner->questions->len; i++) {
        const CaseScenario *scenario = g_array_index(runner->questions, Question, i).scenario;
        g_autoptr(json_t) json = refusals ? case_scenario_parse(scenario) : NULL;
        g_auto(Observation) refusal = declared_refusal(refusals, json);
        if (refusal.json) {
            judge_question(runner, i, &(Reply){.kind = REPLY_ANSWERED, .observation = &refusal});
        } else {
            g_array_append_val(runner->asked, i);
        }
    }
}

static char *under_policy(const CaseScenario *scenario, const char *policy) {
    g_autoptr(json_t) request = case_scenario_parse(scenario);
    if (scenario->owner->undefined == UNDEFINED_BY_PROFILE) {
        json_object_set_new(json_section(request, "dag"), "undefined", json_string(policy));
    }
    return json_to_string(request);
}

static bool ask(Runner *runner, Pool *pool, GError **error) {
    runner->run->greeting = *pool_greeting(pool);
    json_incref(runner->run->greeting.json);
    settle_refusals(runner);
    size_t count = runner->asked->len;
    g_autofree Request *requests = g_new(Request, count);
    g_autoptr(GPtrArray) rewritten = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < count; i++) {
        size_t index = g_array_index(runner->asked, size_t, i);
        const CaseScenario *scenario = g_array_index(runner->questions, Question, index).scenario;
        requests[i] = (Request){scenario->id, {scenario->json, scenario->json_length}};
        if (runner->settings.policy) {
            g_ptr_array_add(rewritten, under_policy(scenario, runner->settings.policy));
            requests[i].json = text_of(rewritten->pdata[i]);
        }
    }
    return pool_ask(pool, requests, count, judge_reply, runner, error);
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
    run->deviations = target->deviations;
    run->waived_rules = target->waived_rules;
    g_autoptr(GArray) asked = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(GPtrArray) own_answers = g_ptr_array_new_with_free_func(g_free);
    Runner runner = {run, target, settings, questions, asked, own_answers};
    if (!recordings || !prepare(&runner, scenarios, recordings, error)) {
        return NULL;
    }
    g_autoptr(Pool) own_pool = settings.pool ? NULL : pool_start(target, settings.jobs, error);
    Pool *pool = settings.pool ? settings.pool : own_pool;
    return pool && ask(&runner, pool, error) ? g_steal_pointer(&run) : NULL;
}
