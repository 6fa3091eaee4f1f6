/* Words a ruling without secrets. A cause quotes pieces of the observation, and a piece of a secret
 * can't be found afterwards. So the words come from judging the masked observation. */
#include "judge/masked.h"

#include "target/secrets.h"

static const char HIDDEN_CAUSE[] = "it differs where a value of pass_env is masked";

Ruling judge_masked(Ruling (*rule_on)(const Evidence *), const Evidence *evidence) {
    Ruling ruling = rule_on(evidence);
    if (!ruling.cause) {
        return ruling;
    }
    g_autoptr(json_t) masked =
        mask_reply(evidence->target, evidence->observation->json, evidence->stock);
    if (json_equal(masked, evidence->observation->json)) {
        return ruling;
    }
    Evidence shown = *evidence;
    Observation observation = observation_read(masked);
    shown.observation = &observation;
    shown.try_in_bash = false; /* there, *** would be a pattern */
    g_auto(Ruling) worded = rule_on(&shown);
    bool is_alike = worded.verdict == ruling.verdict && worded.rule == ruling.rule;
    ruling_clear(&ruling);
    ruling.cause = is_alike ? g_steal_pointer(&worded.cause) : g_strdup(HIDDEN_CAUSE);
    ruling.detail = is_alike ? g_steal_pointer(&worded.detail) : NULL;
    return ruling;
}
