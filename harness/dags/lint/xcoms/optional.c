/* The tests for None that a shell or a database makes are told from the template's text. */
#include "dags/lint/xcoms/optional.h"

#include "dags/lint/patterns.h"
#include "value/containers.h"
#include "value/unicode.h"

/* Far longer than a script that is written in a DAG. Each pull searches its whole template. */
enum { LONGEST_SEARCHED = 20000 };

static bool is_in_word(char byte) {
    return g_ascii_isalnum(byte) || byte == '_';
}

/* The shell variable whose value starts with the tag that `before` opens, or NULL. The caller frees
 * it. */
static char *assigned_variable(Text before) {
    before = unicode_strip_end(before);
    if (!text_ends_with(before, TEXT("{{"))) {
        return NULL;
    }
    before.length -= strlen("{{");
    if (text_ends_with(before, TEXT("'")) || text_ends_with(before, TEXT("\""))) {
        before.length--;
    }
    if (!text_ends_with(before, TEXT("="))) {
        return NULL;
    }
    size_t end = before.length - 1;
    size_t start = end;
    while (start > 0 && is_in_word(before.data[start - 1])) {
        start--;
    }
    size_t gap = start;
    while (gap > 0 && is_among(before.data[gap - 1], " \t\r\\")) {
        gap--;
    }
    bool starts_command = gap == 0 || is_among(before.data[gap - 1], ";\n");
    return starts_command && start < end ? g_strndup(before.data + start, end - start) : NULL;
}

static bool is_tested(const Step *step) {
    if (!step->outer) {
        return step->statement->kind == NODE_IF;
    }
    const Node *outer = step->outer->node;
    if (outer->kind == NODE_FILTER) {
        return node_is_default(outer) && argument_node(outer, 1, "boolean");
    }
    return outer->kind == NODE_OR || outer->kind == NODE_CONDITIONAL || outer->kind == NODE_NOT ||
           outer->kind == NODE_TEST;
}

/* Whether the text compares something with None, in the shell's, SQL's or Jinja's way. */
static bool tests_for_none(Text text) {
    enum { REACH = 40 };
    for (size_t at = 1; (at = text_find(text, TEXT("one"), at)) != TEXT_NOT_FOUND; at++) {
        if (is_among(text.data[at - 1], "Nn") &&
            text_matches(
                "(?:\\s=|[=!]=|<>)\\s*['\"]?None\\b|'None'\\s*\\)|\\bis (?:not )?[nN]one\\b",
                text_slice(text, at - MIN(at, REACH), MIN(at + REACH, text.length)))) {
            return true;
        }
    }
    return false;
}

bool pull_is_optional(const Step *step, const Pull *pull) {
    bool lists_several = pull->task_ids.kind == VALUE_LIST && count_of(pull->task_ids) > 1;
    if (lists_several || pull->has_default || is_tested(step)) {
        return true;
    }
    return step->template->source.length <= LONGEST_SEARCHED &&
           tests_for_none(step->template->source);
}

/* Whether the script has `name` as a word other than in an assignment. */
static bool mentions(Text script, const char *name) {
    for (size_t at = 0; (at = text_find(script, text_of(name), at)) != TEXT_NOT_FOUND; at++) {
        char after = text_byte(script, at + strlen(name));
        if ((at == 0 || !is_in_word(script.data[at - 1])) && !is_in_word(after) && after != '=') {
            return true;
        }
    }
    return false;
}

bool pull_is_unused(const Step *step) {
    Text source = step->template->source;
    if (!step_is_whole_tag(step) || source.length > LONGEST_SEARCHED) {
        return false;
    }
    g_autofree char *name = assigned_variable(text_slice(source, 0, step->node->start));
    return name && !mentions(source, name) &&
           text_matches("^\\s*\\}\\}[\"']? *(?:[;\\n]|&&)", text_from(source, step->node->end)) &&
           !text_matches("\\bset -\\w*a|allexport|\\bsource |[;\\n]\\s*\\. ", source);
}
