/* The table of verdicts, from `unsupported` down: the first row that applies. */
#include "judge/judge.h"

#include <assert.h>

#include "judge/cause.h"
#include "judge/contract.h"
#include "judge/outcome.h"
#include "judge/recording.h"
#include "judge/shell/split.h"

unsigned predicted_variant(const Target *target) {
    unsigned variant = VARIANT_STOCK;
    if (target->deviations & DEVIATION_LENIENT_UNDEFINED) {
        variant |= VARIANT_LENIENT;
    }
    if (target->deviations & DEVIATION_NULL_LOGICAL_DATE) {
        variant |= VARIANT_NULL_LOGICAL_DATE;
    }
    return variant;
}

static bool is_quoted_form_of(const Evidence *evidence, const Observation *answer) {
    if (!(evidence->target->deviations & DEVIATION_SHELL_QUOTING) ||
        evidence->scenario->path != PATH_BASH ||
        !both_are_commands(answer, evidence->observation)) {
        return false;
    }
    g_autoptr(GArray) values =
        quoted_values(answer, evidence->scenario, command_in(evidence->observation->fields));
    return values != NULL;
}

/* The deviations that predict an observation which is not Airflow's answer; 0 if none does. */
static unsigned excuses_for(const Evidence *evidence) {
    unsigned recorded = evidence->target->deviations & RECORDED_DEVIATIONS;
    if (outcome_matches(evidence->predicted, evidence->observation)) {
        return recorded;
    }
    if (is_quoted_form_of(evidence, evidence->stock)) {
        return DEVIATION_SHELL_QUOTING;
    }
    if (is_quoted_form_of(evidence, evidence->predicted)) {
        return recorded | DEVIATION_SHELL_QUOTING;
    }
    if (fails_under_another_name(evidence, evidence->stock) ||
        fails_under_another_name(evidence, evidence->predicted)) {
        return DEVIATION_OWN_ERROR_NAMES;
    }
    /* Where no quoting is safe, to refuse is right. */
    if (refuses_a_value(evidence) &&
        has_unquotable_value(evidence->predicted, evidence->scenario)) {
        return DEVIATION_SHELL_QUOTING;
    }
    return 0;
}

typedef struct {
    Verdict verdict;
    unsigned excuses; /* the deviations that it needs */
} Parity;

/* The verdict by parity alone. */
static Parity compare(const Evidence *evidence) {
    if (outcome_matches(evidence->stock, evidence->observation)) {
        return (Parity){VERDICT_MATCH};
    }
    unsigned excuses = excuses_for(evidence);
    if (excuses) {
        return (Parity){VERDICT_DEVIATES, excuses};
    }
    return (Parity){evidence->observation->executed ? VERDICT_SILENT : VERDICT_LOUD};
}

static bool rightly_ended_cleanly(const Observation *predicted, const Observation *observation) {
    return ended_cleanly(observation) && !fails_after_executing(predicted);
}

bool is_clean_match(const Observation *stock, const Observation *predicted,
                    const Observation *observation) {
    return !observation->flaw && !observation->refusal &&
           rightly_ended_cleanly(predicted, observation) && outcome_matches(stock, observation);
}

/* Such a result can break no rule. */
static bool is_plain_success(const Evidence *evidence, Verdict parity) {
    return verdict_passes(parity) && !evidence->try_in_bash &&
           !evidence->scenario->without_jinja2 &&
           rightly_ended_cleanly(evidence->predicted, evidence->observation);
}

static Ruling rule_against_answer(const Evidence *evidence) {
    const char *flaw = evidence->observation->flaw;
    if (flaw) {
        return (Ruling){VERDICT_CRASH, .cause = g_strconcat("a malformed answer: ", flaw, NULL)};
    }
    const char *refusal = evidence->observation->refusal;
    if (refusal && evidence->observation->refused_key) {
        return (Ruling){VERDICT_REFUSED};
    }
    if (refusal) {
        return (Ruling){VERDICT_UNSUPPORTED, .cause = g_strconcat("refused: ", refusal, NULL)};
    }
    Parity compared = compare(evidence);
    Verdict parity = compared.verdict;
    unsigned excuses = compared.excuses;
    if (is_plain_success(evidence, parity)) {
        return (Ruling){parity, .excused_by = excuses};
    }
    /* A breach outranks even a match: the right error can come with the wrong state or log. */
    Ruling ruling = {VERDICT_BREACH, .parity = parity, .excused_by = excuses};
    if (fails_for_want_of_an_engine(evidence)) {
        ruling.parity = VERDICT_MATCH;
        ruling.excused_by = 0;
    }
    if (find_breach(evidence, parity, &ruling)) {
        return ruling;
    }
    ruling.verdict = ruling.parity;
    if (!verdict_passes(ruling.verdict)) {
        ruling.cause = find_cause(evidence);
    }
    return ruling;
}

static Observation answer_from(const Observation *answer, const char *backend) {
    const json_t *alternative = json_object_get(answer->alternatives, backend);
    return alternative ? observation_read(alternative) : *answer;
}

/* Sets `*ruling` if the observation has parity with what one of the `backends` gives. */
static bool passes_on_a_backend(const Evidence *evidence, json_t *backends, Ruling *ruling) {
    const char *backend;
    json_t *unused;
    json_object_foreach(backends, backend, unused) {
        Observation stock = answer_from(evidence->stock, backend);
        Observation predicted = answer_from(evidence->predicted, backend);
        Evidence there = *evidence;
        there.stock = &stock;
        there.predicted = &predicted;
        if (verdict_passes(compare(&there).verdict)) {
            *ruling = rule_against_answer(&there);
            return true;
        }
    }
    return false;
}

Ruling judge(const Evidence *evidence) {
    assert(evidence->stock->json && evidence->predicted->json && evidence->observation->json);
    json_t *stock = evidence->stock->alternatives;
    json_t *predicted = evidence->predicted->alternatives;
    Ruling ruling;
    if ((stock || predicted) && !verdict_passes(compare(evidence).verdict) &&
        (passes_on_a_backend(evidence, stock, &ruling) ||
         passes_on_a_backend(evidence, predicted, &ruling))) {
        return ruling;
    }
    return rule_against_answer(evidence);
}

void ruling_clear(Ruling *ruling) {
    g_free(ruling->cause);
    g_free(ruling->detail);
}
