/* The table of verdicts, from `unsupported` down: the first row that applies. */
#include "judge/judge.h"

#include "judge/cause.h"
#include "judge/contract.h"
#include "judge/outcome.h"
#include "judge/recording.h"
#include "judge/shell/split.h"

unsigned predicted_variant(const Target *target) {
    return (target->deviations & DEVIATION_LENIENT_UNDEFINED ? VARIANT_LENIENT : 0) |
           (target->deviations & DEVIATION_NULL_LOGICAL_DATE ? VARIANT_NULL_LOGICAL_DATE : 0);
}

static bool is_quoted_form_of(const Evidence *evidence, const json_t *answer) {
    if (!(evidence->target->deviations & DEVIATION_SHELL_QUOTING) || evidence->path != PATH_BASH ||
        !outcome_executed(answer) || !outcome_executed(evidence->observation)) {
        return false;
    }
    g_autoptr(GArray) values =
        quoted_values(answer, evidence->scenario, outcome_command(evidence->observation));
    return values != NULL;
}

static bool deviates_as_declared(const Evidence *evidence) {
    return outcome_matches(evidence->predicted, evidence->observation) ||
           is_quoted_form_of(evidence, evidence->predicted) ||
           is_quoted_form_of(evidence, evidence->stock) ||
           (refuses_a_value(evidence) &&
            has_unquotable_value(evidence->predicted, evidence->scenario));
}

/* The verdict by parity alone. */
static Verdict compare(const Evidence *evidence) {
    if (outcome_matches(evidence->stock, evidence->observation)) {
        return VERDICT_MATCH;
    }
    if (deviates_as_declared(evidence)) {
        return VERDICT_DEVIATES;
    }
    return outcome_executed(evidence->observation) ? VERDICT_SILENT : VERDICT_LOUD;
}

/* Most results are these, and need no look at the scenario. */
static bool is_plain_success(const Evidence *evidence, Verdict parity) {
    return verdict_passes(parity) && !evidence->try_in_bash && !evidence->without_jinja2 &&
           ended_cleanly(evidence->observation);
}

Ruling judge(const Evidence *evidence) {
    const char *flaw = observation_flaw(evidence->observation);
    if (flaw) {
        return (Ruling){VERDICT_CRASH, .cause = g_strconcat("a malformed answer: ", flaw, NULL)};
    }
    const char *refusal = outcome_refusal(evidence->observation);
    if (refusal) {
        return (Ruling){VERDICT_UNSUPPORTED, .cause = g_strconcat("refused: ", refusal, NULL)};
    }
    Verdict parity = compare(evidence);
    if (is_plain_success(evidence, parity)) {
        return (Ruling){parity};
    }
    g_autoptr(json_t) scenario =
        json_loadb(evidence->scenario.data, evidence->scenario.length, JSON_ALLOW_NUL, NULL);
    Ruling ruling = {VERDICT_BREACH};
    if (!find_breach(evidence, scenario, parity, &ruling)) {
        ruling.verdict = fails_for_want_of_an_engine(evidence, scenario) ? VERDICT_MATCH : parity;
        ruling.cause = verdict_passes(ruling.verdict) ? NULL : find_cause(evidence, scenario);
    }
    return ruling;
}

void ruling_clear(Ruling *ruling) {
    g_free(ruling->cause);
    g_free(ruling->detail);
}
