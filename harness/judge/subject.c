/* Finding names in template text. It must cope with templates that no parser accepts. */
#include "judge/subject.h"

#include <glib.h>

static const char KEYWORDS[] =
    "if else elif for in is not and or set with none None true True false False loop do macro call "
    "caller filter block autoescape raw include import from as extends recursive";

bool has_chosen_members(const char *name) {
    return text_is_one_of(text_of(name), "params conn var.value var.json dag_run.conf");
}

static size_t next_tag(Text source, size_t at) {
    while (at + 1 < source.length && !(source.data[at] == '{' && (source.data[at + 1] == '{' ||
                                                                  source.data[at + 1] == '%'))) {
        at++;
    }
    return at + 1 < source.length ? at : source.length;
}

/* Where the author's text `following` is next found. The space in a printed datetime, as in
 * "2026-01-20 09:15", is part of a value. */
static size_t find_following(Text output, Text following, size_t start) {
    size_t at = following.length ? text_find(output, following, start) : TEXT_NOT_FOUND;
    bool is_in_datetime = at != TEXT_NOT_FOUND && at >= 3 && at + 3 < output.length &&
                          output.data[at - 3] == '-' && output.data[at + 3] == ':';
    return is_in_datetime ? text_find(output, following, at + 1) : at;
}

Printed printed_at(Text source, Text output, size_t offset) {
    size_t at = next_tag(source, 0);
    Printed printed = {TEXT(""), MIN(at, output.length), TEXT("")};
    for (size_t start = printed.start; at < source.length;) {
        Text closer = source.data[at + 1] == '{' ? TEXT("}}") : TEXT("%}");
        size_t close = MIN(text_find(source, closer, at + 2), source.length);
        size_t after = MIN(close + 2, source.length);
        size_t next = next_tag(source, after);
        printed =
            (Printed){text_slice(source, at + 2, close), start, text_slice(source, after, next)};
        size_t end = find_following(output, printed.following, start);
        if (end == TEXT_NOT_FOUND || end >= offset) {
            break;
        }
        start = end + printed.following.length;
        at = next;
    }
    return printed;
}

/* `chain` cut to its first member, or to where the user's own names begin. */
static char *shorten(const char *chain) {
    g_auto(GStrv) names = g_strsplit(chain, ".", 3);
    bool alone = !names[1] || has_chosen_members(names[0]);
    return alone ? g_strdup(names[0]) : g_strconcat(names[0], ".", names[1], NULL);
}

/* Whether the template itself gives a value to the name that `chain` starts with. */
static bool is_own_name(Text source, const char *chain) {
    g_autofree char *pattern = g_strdup_printf(
        "\\b(?:(?:set|for|with|as|import)\\s+(?:\\w+\\s*,\\s*)*|macro\\s[\\w\\s(,]*\\b)%.*s\\b",
        (int)strcspn(chain, "."), chain);
    g_autoptr(GRegex) binding = g_regex_new(pattern, 0, 0, NULL);
    return g_regex_match_full(binding, source.data, (gssize)source.length, 0, 0, NULL, NULL);
}

static bool is_keyword(const char *name) {
    return text_is_one_of(text_of(name + (g_str_has_prefix(name, "end") ? strlen("end") : 0)),
                          KEYWORDS);
}

char *subject_of_tag(Text source, Text tag) {
    /* Strings, filters, members of other values and names being assigned are passed over. */
    g_autoptr(GRegex) names =
        g_regex_new("'[^']*'|\"[^\"]*\"|[|.]\\s*\\w+|\\bfor\\s[\\w\\s,]*?\\sin\\b|\\w+\\s*=(?!=)|"
                    "\\b([A-Za-z_]\\w*(?:\\.\\w+)*)",
                    0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(names, tag.data, (gssize)tag.length, 0, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *chain = g_match_info_fetch(match, 1);
        if (chain && *chain && !is_keyword(chain) && !is_own_name(source, chain)) {
            return shorten(chain);
        }
    }
    return NULL;
}

/* Whether a class called `type` is plainly that of `name`, as "_StandaloneDagRun" is of "dag_run".
 */
static bool is_class_of(const char *type, const char *name) {
    const char *dot = strrchr(name, '.');
    const char *last = dot ? dot + 1 : name;
    g_autoptr(GString) ending = g_string_new(g_str_equal(last, "ti") ? "task_instance" : last);
    g_string_replace(ending, "_", "", 0);
    g_autofree char *lower = g_ascii_strdown(type ? type : "", -1);
    return g_str_has_suffix(lower, ending->str);
}

char *owner_of_member(Text source, const char *member, const char *type) {
    g_autofree char *pattern =
        g_strdup_printf("\\b([A-Za-z_]\\w*(?:\\.\\w+)*)(?:\\([^()]*\\))?(?:\\.|\\[')%s\\b", member);
    g_autoptr(GRegex) access = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *owner = NULL;
    bool has_rival = false;
    g_regex_match_full(access, source.data, (gssize)source.length, 0, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *chain = g_match_info_fetch(match, 1);
        if (is_class_of(type, chain) && !is_own_name(source, chain)) {
            return shorten(chain);
        }
        if (!owner) {
            owner = g_steal_pointer(&chain);
        } else if (!g_str_equal(owner, chain)) {
            has_rival = true;
        }
    }
    return !owner || has_rival || is_own_name(source, owner) ? NULL : shorten(owner);
}
