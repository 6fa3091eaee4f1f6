/* The SQL is not parsed: it is only searched for the strings and comments before a tag. */
#include "dags/rules/common/sql.h"

#include "dags/lint/patterns.h"

enum { REACH = 40, LONGEST_SEARCHED = 20000 };

/* Text in which every string, comment and Jinja tag is closed. */
static const char ALL_CLOSED[] =
    "(?s)\\A(?:\\{\\{.*?\\}\\}|\\{%.*?%\\}|\\{#.*?#\\}|--[^\\n]*+\\n|/\\*.*?\\*/|"
    "'[^'\\\\]*+'|\"[^\"\\\\]*+\"|`[^`]*+`|(?!--|/\\*|//)[^'\"`#$])*+\\z";

static bool is_sql(const Check *check) {
    const char *field = check->string->field;
    return g_str_equal(field, "sql") || g_str_has_prefix(field, "sql.") ||
           g_str_has_prefix(field, "sql[") || g_str_equal(field, "configuration.query.query");
}

bool is_bare_in_sql(const Check *check, const Step *step, const char *ending) {
    Text source = step->template->source;
    Text before = text_slice(source, 0, step->node->start);
    if (!step_is_whole_tag(step) || !is_sql(check) || before.length > LONGEST_SEARCHED) {
        return false;
    }
    while (before.length && is_among(before.data[before.length - 1], " -")) {
        before.length--;
    }
    if (!text_ends_with(before, TEXT("{{"))) {
        return false;
    }
    before.length -= strlen("{{");
    /* The text of a macro may be put between quotes where it is called. */
    return text_matches(ending, text_from(before, before.length - MIN(before.length, REACH))) &&
           !text_has(source, "macro ") && text_matches(ALL_CLOSED, before);
}
