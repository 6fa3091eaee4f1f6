/* Reading an ignore comment, and telling it from a near miss. */
#include "dags/lint/comments.h"

static const char SILENCER[] = "airpact: ignore";

/* Whatever was meant as an ignore comment. The group starts where SILENCER should. */
static const char ATTEMPT[] =
    "(?i)(?:^\\s*|(?:[#;%]|--|/[/*]).*?)(airpact\\s*(?:[:=_-]\\s*)?(?:ignor|disable|noqa))";
/* What may follow a comment that names no rule: its end, another comment, or its string's end. */
static const char BARE_END[] = "^(\\s*($|-?#\\}|\\*/|-->)|\\s+#\\s|\\s*[\"']+\\s*($|[,)])|\\\\n)";
static const char ALONE[] = "^\\s*(#|--\\s|--airpact|\\{#|/[/*]|<!--)(?!.*\\{[{%])";

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

/* The offset in `line` of what was meant as an ignore comment, or -1. */
static int find_attempt(const char *line) {
    g_autofree char *lower = g_ascii_strdown(line, -1);
    int start = -1;
    if (strstr(lower, "airpact")) {
        g_autoptr(GRegex) attempt = g_regex_new(ATTEMPT, G_REGEX_RAW, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(attempt, line, 0, &match)) {
            g_match_info_fetch_pos(match, 1, &start, NULL);
        }
    }
    return start;
}

/* Whether what follows a comment without brackets was meant to name a rule, however it is spelt. */
static bool mentions_rule(const char *text) {
    g_autofree char *words = g_strdelimit(g_ascii_strdown(text, -1), "_", '-');
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) {
        if (strstr(words, RULES[rule].name)) {
            return true;
        }
    }
    return matches("^[\\s#]*\\[[a-z_, -]+\\]", text);
}

static void read_names(Comment *comment, const char *start, const char *end) {
    g_autofree char *list = g_strndup(start, (size_t)(end - start));
    g_auto(GStrv) names = g_strsplit_set(list, ", \t", -1);
    bool has_name = false;
    for (char **name = names; *name; name++) {
        RuleId rule;
        has_name |= **name != '\0';
        if (rule_named(*name, &rule, NULL)) {
            comment->silences[rule] = true;
        } else if (**name && !comment->fault) {
            comment->fault =
                g_strdup_printf("no rule is called `%s`, so that name silences nothing", *name);
        }
    }
    if (!has_name) {
        comment->fault = g_strdup("the brackets name no rule, so this comment silences nothing");
    }
}

/* `rest` follows SILENCER. False if it is none of the forms. */
static bool read_rest(Comment *comment, const char *rest) {
    comment->is_for_file = g_str_has_prefix(rest, "-file");
    rest += comment->is_for_file ? strlen("-file") : 0;
    if (*rest == '[' && strchr(rest, ']')) {
        read_names(comment, rest + 1, strchr(rest, ']'));
        return true;
    }
    if (!matches(BARE_END, rest) || mentions_rule(rest)) {
        return false;
    }
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) {
        comment->silences[rule] = rule != RULE_UNREADABLE_FILE;
    }
    return true;
}

Comment *comment_read(const char *line) {
    int start = find_attempt(line);
    if (start < 0) {
        return NULL;
    }
    Comment *comment = g_new0(Comment, 1);
    g_autofree char *before = g_utf8_make_valid(line, start);
    comment->column = (int)g_utf8_strlen(before, -1) + 1;
    comment->stands_alone = matches(ALONE, line);
    if (!g_str_has_prefix(line + start, SILENCER) ||
        !read_rest(comment, line + start + strlen(SILENCER))) {
        comment->fault = g_strdup("this is nearly an ignore comment, and silences nothing");
    }
    return comment;
}

void comment_free(Comment *comment) {
    g_free(comment->fault);
    g_free(comment);
}
