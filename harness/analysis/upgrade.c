/* Sets two versions' stock answers side by side. A case is reported once, by the path on
 * which it fares worst. */
#include "analysis/upgrade.h"

#include "judge/outcome.h"
#include "judge/recording.h"
#include "judge/result_text.h"

static Upgrade *upgrade_new(const char *before, const char *after) {
    Upgrade *upgrade = g_new(Upgrade, 1);
    upgrade->keeper = run_new();
    upgrade->before = run_keep(upgrade->keeper, before);
    upgrade->after = run_keep(upgrade->keeper, after);
    for (size_t shift = 0; shift < SHIFT_COUNT; shift++) {
        upgrade->cases[shift] = g_array_new(FALSE, FALSE, sizeof(Result));
    }
    return upgrade;
}

void upgrade_free(Upgrade *upgrade) {
    for (size_t shift = 0; shift < SHIFT_COUNT; shift++) {
        g_array_unref(upgrade->cases[shift]);
    }
    run_free(upgrade->keeper);
    g_free(upgrade);
}

static const Observation *answer_in(Recordings *recordings, const char *version,
                                    const CaseScenario *scenario, GError **error) {
    const Observation *answer = NULL;
    RecordingStatus status = recordings_answer(recordings, scenario, VARIANT_STOCK, &answer, error);
    if (status == RECORDING_MISSING || status == RECORDING_STALE) {
        set_error(error, "%s:%d: not recorded for Airflow %s; run 'airpact record --airflow %s'",
                  scenario->owner->file->shown, scenario->owner->line, version, version);
    }
    return status == RECORDING_FOUND ? answer : NULL;
}

static Shift shift_between(const Observation *before, const Observation *after) {
    if (before->refusal || after->refusal) {
        return SHIFT_INCOMPARABLE;
    }
    /* A placeholder matches the text that it stands for, and not its own marker. */
    bool is_identical = before->executed && after->executed &&
                        answer_value_matches(NULL, before->fields, after->fields);
    if (is_identical || outcome_matches(before, after) || outcome_matches(after, before)) {
        return SHIFT_NONE;
    }
    if (before->executed) {
        return after->executed ? SHIFT_SILENT : SHIFT_FAILS;
    }
    return after->executed ? SHIFT_RENDERS : SHIFT_OTHER_ERROR;
}

static void add_example(Upgrade *upgrade, Shift shift, const CaseScenario *scenario,
                        const Observation *before, const Observation *after) {
    Run *keeper = upgrade->keeper;
    g_auto(SentScenario) sent = sent_scenario_parse(text_of(scenario->json));
    Result example = {.case_id = run_keep(keeper, scenario->owner->id),
                      .scenario = keep_scenario(keeper, &sent),
                      .airflow = keep_observation(keeper, before),
                      .target = keep_observation(keeper, after)};
    g_array_append_val(upgrade->cases[shift], example);
}

static bool compare_all(Upgrade *upgrade, const GPtrArray *scenarios, Recordings *old,
                        Recordings *new, GError **error) {
    struct {
        Shift shift;
        const CaseScenario *scenario;
        const Observation *before, *after;
    } worst = {SHIFT_COUNT};
    for (size_t i = 0; i < scenarios->len; i++) {
        const CaseScenario *scenario = scenarios->pdata[i];
        const Observation *before = answer_in(old, upgrade->before, scenario, error);
        const Observation *after = before ? answer_in(new, upgrade->after, scenario, error) : NULL;
        if (!after) {
            return false;
        }
        Shift shift = shift_between(before, after);
        if (shift < worst.shift) {
            worst.shift = shift;
            worst.scenario = scenario;
            worst.before = before;
            worst.after = after;
        }
        bool is_last_path =
            i + 1 == scenarios->len ||
            ((const CaseScenario *)scenarios->pdata[i + 1])->owner != scenario->owner;
        if (is_last_path && worst.scenario) {
            add_example(upgrade, worst.shift, worst.scenario, worst.before, worst.after);
            worst.shift = SHIFT_COUNT;
        }
    }
    return true;
}

Upgrade *compare_versions(const GPtrArray *scenarios, const char *before, const char *after,
                          GError **error) {
    g_autoptr(Recordings) old = recordings_open(before, error);
    g_autoptr(Recordings) new = old ? recordings_open(after, error) : NULL;
    g_autoptr(Upgrade) upgrade = upgrade_new(before, after);
    return new &&compare_all(upgrade, scenarios, old, new, error) ? g_steal_pointer(&upgrade)
                                                                  : NULL;
}
