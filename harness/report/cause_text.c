/* Puts a root cause's harm and extent into words. */
#include "report/cause_text.h"

#include "support/terminal.h"

const char *harm_in_words(Harm harm) {
    static const char *const WORDS[] = {[HARM_CODE] = "runs data",
                                        [HARM_RAW] = "raw text",
                                        [HARM_SILENT] = "silent",
                                        [HARM_LOUD] = "loud",
                                        [HARM_UNJUDGED] = "unjudged"};
    return WORDS[harm];
}

char *cause_extent(const Cause *cause) {
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%zu result%s", cause->results, plural(cause->results));
    if (cause->unexpected < cause->results) {
        g_string_append_printf(out, ", %zu known", cause->results - cause->unexpected);
    }
    if (cause->feature.name) {
        g_string_append_printf(out, ", %s use", TIER_NAMES[cause->feature.tier]);
    }
    if (cause_lies_in_agent(cause)) {
        g_string_append(out, ", in the agent");
    }
    for (size_t i = 0; cause->parts && i < cause->parts->len; i++) {
        const CausePart *part = &g_array_index(cause->parts, CausePart, i);
        g_string_append(out, i == 0 ? "; by feature: " : ", ");
        append_visible(out, text_of(part->feature.name));
        g_string_append_printf(out, " (%zu)", part->results);
    }
    return g_string_free(out, FALSE);
}
