/* Sorting results into blockers, gains and what strict mode won't catch. */
#include "analysis/strict_findings.h"

#include "judge/cause.h"
#include "judge/outcome.h"
#include "judge/result_text.h"
#include "support/terminal.h"

static const char CORE_FAMILIES[] = "macros logical_date undefined sandbox jinja2_absence";
static const char GUARDS[] = "\\|\\s*d(efault)?\\b|\\bis\\s+(not\\s+)?(un)?defined\\b";

/* STOPPED only lists users' tasks; they are counted as UNJUDGED or UNAFFECTED. */
typedef enum { BLOCKER, GAIN, UNCAUGHT, UNJUDGED, STOPPED, UNAFFECTED } Effect;

static const char *const EFFECT_NAMES[] = {"blockers", "gains", "uncaught", "unjudged", "stopped"};

typedef struct {
    Effect effect;
    char *cause;
    size_t results;
    json_t *tasks; /* the place of each that it hits, by DAG and id; NULL unless they are users' */
    const Result *strict, *today; /* the smallest example */
} Finding;

static void finding_free(void *finding) {
    g_free(((Finding *)finding)->cause);
    json_decref(((Finding *)finding)->tasks);
    g_free(finding);
}

static bool is_judged(const Result *result) {
    return verdict_passes(result->verdict) ||
           (verdict_is_gap(result->verdict) && result->verdict != VERDICT_UNSUPPORTED);
}

static Effect effect_on(const Result *strict, const Result *today) {
    if (!is_judged(strict) || !is_judged(today)) {
        return UNJUDGED;
    }
    if (has_executed(strict->target)) {
        return verdict_passes(strict->verdict) ? UNAFFECTED : UNCAUGHT;
    }
    if (!has_executed(today->target)) {
        return UNAFFECTED;
    }
    return !verdict_passes(strict->verdict) && has_executed(strict->airflow) ? BLOCKER : GAIN;
}

/* Whether a user's task can't be shown to run on the target, for another reason than the policy. */
static bool is_stopped(Effect effect, const Result *strict) {
    return effect == UNJUDGED || (effect == UNAFFECTED && !verdict_passes(strict->verdict) &&
                                  has_executed(strict->airflow));
}

static char *cause_of(Effect effect, const Result *strict, const Result *today) {
    if (effect == STOPPED) {
        return g_strdup(is_judged(today) ? strict->cause : today->cause);
    }
    if (effect == UNCAUGHT) {
        bool guarded = g_regex_match_simple(GUARDS, strict->scenario, 0, 0);
        return g_strconcat(guarded ? "behind a guard: " : "", strict->cause, NULL);
    }
    g_autoptr(json_t) observation = result_parse(strict->target);
    if (effect == BLOCKER) {
        return cause_of_error(text_of(strict->scenario), observation);
    }
    return g_strdup(g_str_has_suffix(outcome_error(observation, "message"), "is undefined")
                        ? "a name that Airflow does not have goes unnoticed"
                        : "a member or item that Airflow does not have goes unnoticed");
}

static json_t *counts_for(json_t *report, const Result *result) {
    g_autoptr(json_t) scenario = result_parse(result->scenario);
    const char *type = json_member_string(json_object_get(scenario, "run"), "type");
    return json_section(json_section(json_section(report, "runs"), type ? type : "scheduled"),
                        result->path);
}

static void add_task(Finding *finding, const Result *result) {
    /* The name starts with the task's id, or is that of a file that could not be read. */
    g_auto(GStrv) name = g_strsplit(result->name, ", ", 2);
    const char *task = name[0];
    g_autofree char *key = g_strjoin("\n", result->family, task, NULL);
    finding->tasks = finding->tasks ? finding->tasks : json_object();
    json_object_update_missing_new(finding->tasks,
                                   json_pack("{s{ss ss ss si}}", key, "dag", result->family, "task",
                                             task, "file", result->file, "line", result->line));
}

static Finding *add_finding(GHashTable *findings, Effect effect, const Result *strict,
                            const Result *today) {
    g_autofree char *cause = cause_of(effect, strict, today);
    char *key = g_strconcat(EFFECT_NAMES[effect], cause, NULL);
    Finding *finding = g_hash_table_lookup(findings, key);
    if (finding) {
        g_free(key);
    } else {
        finding = g_new0(Finding, 1);
        *finding = (Finding){effect, g_steal_pointer(&cause)};
        g_hash_table_insert(findings, key, finding);
    }
    finding->results++;
    if (!finding->strict || result_size(strict) < result_size(finding->strict)) {
        finding->strict = strict;
        finding->today = today;
    }
    return finding;
}

static void count_in(json_t *counts, const char *name, bool applies) {
    json_int_t count = json_integer_value(json_object_get(counts, name));
    json_object_set_new(counts, name, json_integer(count + applies));
}

static void count_effect(json_t *counts, Effect effect) {
    count_in(counts, "results", true);
    for (Effect each = BLOCKER; each <= UNJUDGED; each++) {
        count_in(counts, EFFECT_NAMES[each], each == effect);
    }
}

static int by_weight(const void *left, const void *right) {
    const Finding *a = left;
    const Finding *b = right;
    size_t of_a = a->tasks ? json_object_size(a->tasks) : a->results;
    size_t of_b = b->tasks ? json_object_size(b->tasks) : b->results;
    return of_a != of_b ? (of_a < of_b) - (of_a > of_b) : strcmp(a->cause, b->cause);
}

static json_t *tasks_json(const Finding *finding) {
    json_t *list = finding->tasks ? json_array() : NULL;
    const char *key;
    json_t *task;
    json_object_foreach(finding->tasks, key, task) {
        json_array_append(list, task);
    }
    return list;
}

static json_t *finding_json(const Finding *finding) {
    const Result *result = finding->strict;
    g_auto(ResultText) strict = result_text(result);
    g_auto(ResultText) today = result_text(finding->today);
    return json_pack("{ss so* sI s{ss ss si ss ss* ss* ss* ss* ss*}}", "cause", finding->cause,
                     "tasks", tasks_json(finding), "results", (json_int_t)finding->results,
                     "example", "id", result->id, "file", result->file, "line", result->line,
                     "template", strict.template, "given", strict.given, "airflow", strict.airflow,
                     "today", today.target, "strict",
                     finding->today == result ? NULL : strict.target, "detail",
                     finding->tasks ? result->detail : NULL);
}

static void add_lists(json_t *report, GHashTable *findings) {
    for (Effect effect = BLOCKER; effect <= UNCAUGHT; effect++) {
        json_object_set_new(report, EFFECT_NAMES[effect], json_array());
    }
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_values(findings), by_weight);
    for (GList *link = sorted; link; link = link->next) {
        const Finding *finding = link->data;
        json_object_update_missing_new(report, json_pack("{s[]}", EFFECT_NAMES[finding->effect]));
        json_array_append_new(json_object_get(report, EFFECT_NAMES[finding->effect]),
                              finding_json(finding));
    }
}

/* A task that is refused under either policy can't start to fail, so outside the core that is only
 * counted. Any other unjudged result may hide a blocker. */
static bool may_hide_a_blocker(const Result *strict, const Result *today) {
    return text_is_one_of(text_of(strict->family), CORE_FAMILIES) ||
           strict->verdict != VERDICT_UNSUPPORTED || today->verdict != VERDICT_UNSUPPORTED;
}

static size_t total_of(const json_t *report, const char *name) {
    return (size_t)json_integer_value(json_object_get(json_object_get(report, "total"), name));
}

/* `failing` counts the results of users' templates that stop or differ under either policy. */
static void add_answer(json_t *report, size_t doubtful, size_t failing) {
    size_t blocked = total_of(report, "blockers");
    size_t unjudged = total_of(report, "unjudged");
    size_t judged = total_of(report, "results") - unjudged;
    size_t causes = json_array_size(json_object_get(report, "blockers"));
    json_t *headline;
    if (blocked > 0) {
        headline = json_sprintf("Not ready: %zu result%s that Airflow renders would start to fail, "
                                "from %zu cause%s.",
                                blocked, plural(blocked), causes, plural(causes));
    } else if (failing > 0) {
        headline = json_sprintf(
            "Not ready: whatever the policy, %zu result%s stopped or differed from Airflow's.",
            failing, plural(failing));
    } else if (doubtful > 0) {
        headline =
            json_sprintf("Not ready: %zu result%s could not be judged; `airpact run` says why.",
                         doubtful, plural(doubtful));
    } else if (unjudged > 0) {
        headline =
            json_sprintf("Ready: of %zu results, none that Airflow renders would start to fail; "
                         "it refuses %zu more under either policy.",
                         judged, unjudged);
    } else {
        headline = json_sprintf(
            "Ready: of %zu results, none that Airflow renders would start to fail.", judged);
    }
    json_object_set_new(report, "ready", json_boolean(blocked + doubtful + failing == 0));
    json_object_set_new(report, "headline", headline);
}

json_t *strict_findings(const Run *strict, const Run *lenient, bool by_task, GError **error) {
    g_autoptr(GHashTable) today_by_id = run_index(lenient);
    g_autoptr(GHashTable) findings =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, finding_free);
    g_autoptr(json_t) report =
        json_pack("{sO*}", "note", json_object_get(strict->greeting, "note"));
    size_t doubtful = 0;
    size_t failing = 0;
    bool any_executed = false;
    for (size_t i = 0; i < strict->results->len; i++) {
        const Result *result = run_result(strict, i);
        const Result *today = g_hash_table_lookup(today_by_id, result->id);
        today = today ? today : result;
        Effect effect = effect_on(result, today);
        Effect listed = by_task && is_stopped(effect, result) ? STOPPED : effect;
        if (listed <= UNCAUGHT || listed == STOPPED) {
            Finding *finding = add_finding(findings, listed, result, today);
            if (by_task) {
                add_task(finding, result);
            }
        }
        failing += by_task && (listed == UNCAUGHT || listed == STOPPED);
        doubtful += effect == UNJUDGED && !by_task && may_hide_a_blocker(result, today);
        any_executed = any_executed || (effect != UNJUDGED && has_executed(today->target));
        count_effect(json_section(report, "total"), effect);
        count_effect(counts_for(report, result), effect);
    }
    if (!any_executed && failing == 0) {
        set_error(error,
                  "strict mode cannot be measured: of %u results, %zu could not be judged, and "
                  "the target executed none of the rest; `airpact run` says why",
                  strict->results->len, total_of(report, "unjudged"));
        return NULL;
    }
    add_lists(report, findings);
    add_answer(report, doubtful, failing);
    return g_steal_pointer(&report);
}
