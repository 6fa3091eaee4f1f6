/* Makes and reads signatures: "rule 5, " for a breach, and then the outcome. */
#include "judge/signature.h"

enum { LONGEST_SIGNATURE = 160, DIGEST_LENGTH = 12 };

/* Long fields are cut, and a digest of the whole stands for the rest. */
static char *fields_signature(const Observation *observation) {
    g_autofree char *fields = json_to_string(observation->fields);
    g_autoptr(GRegex) address = g_regex_new("(?<= at 0x)[0-9a-f]+", 0, 0, NULL);
    g_autofree char *steady = g_regex_replace_literal(address, fields, -1, 0, "…", 0, NULL);
    if (g_utf8_strlen(steady, -1) <= LONGEST_SIGNATURE) {
        return g_steal_pointer(&steady);
    }
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, steady, -1);
    g_autofree char *start = g_utf8_substring(steady, 0, LONGEST_SIGNATURE);
    return g_strdup_printf("%s… #%.*s", start, DIGEST_LENGTH, digest);
}

static char *outcome_signature(const Observation *observation, bool varies) {
    if (observation->refusal) {
        return g_strdup("refused");
    }
    if (!observation->executed) {
        return g_strdup(observation->error.type);
    }
    return varies ? g_strdup("executed") : fields_signature(observation);
}

char *gap_signature(const Result *result, const Observation *observation, bool varies) {
    g_autofree char *outcome = outcome_signature(observation, varies);
    return result->rule ? g_strdup_printf("rule %d, %s", result->rule, outcome)
                        : g_steal_pointer(&outcome);
}

bool signature_executed(const char *signature) {
    return g_regex_match_simple("^(rule \\d+, )?(\\{|executed$)", signature, 0, 0);
}
