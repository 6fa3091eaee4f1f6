/* Reading an ignore comment, and telling it from a near miss. */
#include "dags/lint/comments.h"
#include "dags/lint/patterns.h"

static const char MARKER[] = "airpact: ignore";

/* Whatever was meant as an ignore comment. The group starts where MARKER should. */
static const char ATTEMPT[] =
    "(?i)(?:^\\s*|(?:[#;%]|--|/[/*]).*?)(airpact\\s*(?:[:=_-]\\s*)?(?:ignor|disable|noqa))";
/* What may follow a comment that names no rule: its end, another comment, or its string's end. */
static const char BARE_END[] = "^(\\s*($|-?#\\}|\\*/|-->)|\\s+#\\s|\\s*[\"']+\\s*($|[,)])|\\\\n)";
static const char ALONE[] = "^\\s*(#|--\\s|--airpact|\\{#|/[/*]|<!--)(?!.*\\{[{%])";

/* The offset in `line` of what was meant as an ignore comment, or -1. */
static int find_attempt(const char *line) {
    int start = -1;
    g_autoptr(GMatchInfo) match = NULL;
    if (strcasestr(line, "airpact") && g_regex_match(compiled(ATTEMPT), line, 0, &match)) {
        g_match_info_fetch_pos(match, 1, &start, NULL);
    }
    return start;
}

/* Whether what follows a comment without brackets was meant to name a rule, however it is spelt. */
static bool mentions_rule(const char *text) {
    g_autofree char *words = g_strdelimit(g_ascii_strdown(text, -1), "_", '-');
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) {
        if (strstr(words, RULES[rule]->name)) {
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

/* `rest` follows MARKER. False if it is none of the forms. */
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

/* The ignore comment on that line, or NULL. */
static Comment *comment_read(const Source *source, int number) {
    const char *line = source_line(source, number);
    int start = find_attempt(line);
    if (start < 0) {
        return NULL;
    }
    Comment *comment = g_new0(Comment, 1);
    g_autofree char *before = g_utf8_make_valid(line, start);
    int column = (int)g_utf8_strlen(before, -1) + 1;
    comment->range = source_rest_of_line(source, (Location){source->path, number, column});
    comment->stands_alone = matches(ALONE, line);
    if (!g_str_has_prefix(line + start, MARKER) ||
        !read_rest(comment, line + start + strlen(MARKER))) {
        comment->fault = g_strdup("this is nearly an ignore comment, and silences nothing");
    }
    return comment;
}

static void comment_free(Comment *comment) {
    g_free(comment->fault);
    g_free(comment);
}

Comments *comments_read(const Source *source) {
    Comments *comments = g_new0(Comments, 1);
    comments->by_line = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)comment_free);
    if (!strcasestr(source->text, "airpact")) {
        return comments;
    }
    for (int line = 1; line <= source->count; line++) {
        Comment *comment = comment_read(source, line);
        if (!comment) {
            continue;
        }
        g_hash_table_insert(comments->by_line, GINT_TO_POINTER(line), comment);
        for (RuleId rule = 0; comment->is_for_file && rule < RULE_COUNT; rule++) {
            comments->is_silenced[rule] |= comment->silences[rule];
        }
    }
    return comments;
}

void comments_free(Comments *comments) {
    g_hash_table_unref(comments->by_line);
    g_free(comments);
}

bool comments_silence(const Comments *comments, int line, RuleId rule) {
    const Comment *beside = g_hash_table_lookup(comments->by_line, GINT_TO_POINTER(line));
    const Comment *above = g_hash_table_lookup(comments->by_line, GINT_TO_POINTER(line - 1));
    return comments->is_silenced[rule] || (beside && beside->silences[rule]) ||
           (above && above->stands_alone && above->silences[rule]);
}
