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
    g_auto(Ruling) real = ruling;
    Evidence shown = *evidence;
    Observation observation = observation_read(masked);
    shown.observation = &observation;
    shown.try_in_bash = false; /* there, *** would be a pattern */
    Ruling worded = rule_on(&shown);
    if (worded.verdict == real.verdict && worded.rule == real.rule) {
        worded.parity = real.parity;
        worded.excused_by = real.excused_by;
        worded.ran_in_bash = real.ran_in_bash;
        return worded;
    }
    ruling_clear(&worded);
    return (Ruling){real.verdict,           real.rule,
                    g_strdup(HIDDEN_CAUSE), .ran_in_bash = real.ran_in_bash,
                    .parity = real.parity,  .excused_by = real.excused_by};
}
