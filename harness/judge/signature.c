/* Makes and reads signatures: the broken rules, as in "rules [4, 1], ", and then the outcome. The
 * rule that gives the cause is first. Files of format 1 name that one alone, as in "rule 4, ". */
#include "judge/signature.h"

enum { LONGEST_SIGNATURE = 160, DIGEST_LENGTH = 12 };

static const char EVERY_RULE[] = "rules [";
static const char FIRST_RULE[] = "rule ";

typedef struct {
    int first_rule; /* 0 unless it is of a breach */
    unsigned rules; /* by rule_bit */
    const char *outcome;
} Parts;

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

char *gap_signature(const Ruling *ruling, const Observation *observation, bool varies) {
    g_autofree char *outcome = outcome_signature(observation, varies);
    if (!ruling->rule) {
        return g_steal_pointer(&outcome);
    }
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%s%d", EVERY_RULE, ruling->rule);
    for (int rule = 1; rule_bit(rule) <= ruling->later_rules; rule++) {
        if (ruling->later_rules & rule_bit(rule)) {
            g_string_append_printf(out, ", %d", rule);
        }
    }
    g_string_append_printf(out, "], %s", outcome);
    return g_string_free(out, FALSE);
}

static Parts parts_of(const char *signature) {
    Parts parts = {.outcome = signature};
    bool has_all = g_str_has_prefix(signature, EVERY_RULE);
    const char *end = strstr(signature, has_all ? "], " : ", ");
    if (!end || !(has_all || g_str_has_prefix(signature, FIRST_RULE))) {
        return parts;
    }
    for (const char *at = signature; at < end; at++) {
        int rule = g_ascii_digit_value(*at);
        if (rule > 0) {
            parts.first_rule = parts.first_rule ? parts.first_rule : rule;
            parts.rules |= rule_bit(rule);
        }
    }
    parts.outcome = strchr(end, ' ') + 1;
    return parts;
}

bool signature_executed(const char *signature) {
    const char *outcome = parts_of(signature).outcome;
    return *outcome == '{' || g_str_equal(outcome, "executed");
}

unsigned signature_rules(const char *signature) {
    return parts_of(signature).rules;
}

bool signature_matches(const char *stored, const char *fresh) {
    if (!stored || !fresh || !g_str_has_prefix(stored, FIRST_RULE)) {
        return g_strcmp0(stored, fresh) == 0;
    }
    Parts before = parts_of(stored);
    Parts after = parts_of(fresh);
    return before.first_rule == after.first_rule && g_str_equal(before.outcome, after.outcome);
}
