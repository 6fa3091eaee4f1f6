/* Telling shell commands among a task's strings, and reading them with the runtime's scanner. */
#include "dags/rules/common/shell.h"
#include "dags/lint/patterns.h"

#include "value/ops.h"

#define MARK_START OPAQUE_START "#"
#define SHELL_PATTERN "^\\s*(\\S*/)?(env\\s+)?(ba|da|a|k|z)?sh"

/* The lists of words that a container joins: the first of each pair comes before the second. */
static const char *const JOINED_LISTS[][2] = {
    {"cmds", "arguments"}, {"entrypoint", "command"}, {"command", "args"}};

/* The path of the list that comes before the one at `list`, with its bracket; or NULL. */
static char *list_before(Text list) {
    for (size_t i = 0; i < COUNT_OF(JOINED_LISTS); i++) {
        Text second = text_of(JOINED_LISTS[i][1]);
        if (text_ends_with(list, second)) {
            return g_strdup_printf("%.*s%s[", (int)(list.length - second.length), list.data,
                                   JOINED_LISTS[i][0]);
        }
    }
    return NULL;
}

/* Adds the words of the list at `prefix`, as far as the string `last`. */
static void append_words(GString *out, const Task *task, Text prefix, const DagString *last) {
    for (size_t i = 0; i < task->string_count && &task->strings[i] != last; i++) {
        if (text_starts_with(text_of(task->strings[i].field), prefix)) {
            g_string_append_printf(out, "%.*s ", TEXT_ARG(task->strings[i].text));
        }
    }
}

/* Whether the string is an item of a list, and the words before it are a shell and its `-c`. */
static bool follows_shell_option(const Task *task, const DagString *string) {
    enum { MOST_WORDS_BEFORE = 6 };
    const char *bracket = strrchr(string->field, '[');
    if (!bracket || !g_str_has_suffix(bracket, "]") ||
        g_ascii_strtoull(bracket + 1, NULL, 10) > MOST_WORDS_BEFORE) {
        return false;
    }
    Text list = {string->field, (size_t)(bracket - string->field)};
    g_autoptr(GString) words = g_string_new(NULL);
    g_autofree char *earlier = list_before(list);
    if (earlier) {
        append_words(words, task, text_of(earlier), NULL);
    }
    append_words(words, task, (Text){list.data, list.length + 1}, string);
    return strstr(words->str, "sh ") &&
           text_matches(SHELL_PATTERN "( [-+]\\S+| pipefail)* -[a-z]*c[a-z]* (-- )?$",
                        text_of(words->str));
}

static bool uses_ssh(const Task *task) {
    return strstr(task->operator_name, "SSH") ||
           text_list_has(task->attributes, TEXT("ssh_conn_id")) ||
           text_list_has(task->attributes, TEXT("ssh_hook"));
}

ShellKind shell_kind(const Task *task, const DagString *string) {
    if (!task || string->role != ROLE_TEMPLATE) {
        return SHELL_NONE;
    }
    /* A mapped task has a list of values, or of dicts of arguments. */
    const char *dot = strrchr(string->field, '.');
    const char *last = task->is_mapped && dot ? dot + 1 : string->field;
    Text name = {last, task->is_mapped ? strcspn(last, "[") : strlen(last)};
    if (text_is(name, "bash_command")) {
        return SHELL_LOCAL;
    }
    if (text_is(name, "command") && uses_ssh(task)) {
        return SHELL_REMOTE;
    }
    if (text_is(name, "command") &&
        text_matches(SHELL_PATTERN "\\s+-[a-z]*c[a-z]*\\s", string->text)) {
        return SHELL_WRAPPED;
    }
    return follows_shell_option(task, string) ? SHELL_CONTAINER : SHELL_NONE;
}

Value mark_new(Vm *vm, size_t number) {
    return str_printf(vm, MARK_START "%zu" OPAQUE_END, number);
}

bool mark_next(Text *text, size_t *number) {
    size_t at = text_find(*text, TEXT(MARK_START), 0);
    if (at == TEXT_NOT_FOUND) {
        return false;
    }
    *number = 0;
    for (at += strlen(MARK_START); g_ascii_isdigit(text_byte(*text, at)); at++) {
        *number = *number * 10 + (size_t)(text->data[at] - '0');
    }
    *text = text_from(*text, at);
    return true;
}

/* Whether the opaque part only shows where a branch or a loop starts or ends. */
static bool is_statement(Text part) {
    Text label = text_from(part, strlen(OPAQUE_START));
    size_t length = 0;
    while (g_ascii_islower(text_byte(label, length))) {
        length++;
    }
    return text_is_one_of(text_slice(label, 0, length), "if elif else endif for endfor");
}

/* Cuts the command into the author's text and a value for each opaque part. `opaque` gets the text
 * of each of those. */
static void cut_into_pieces(Text command, GArray *pieces, GArray *opaque) {
    while (command.length > 0) {
        size_t start = MIN(text_find(command, TEXT(OPAQUE_START), 0), command.length);
        size_t end = text_find(command, TEXT(OPAQUE_END), start);
        end = end == TEXT_NOT_FOUND ? command.length : end + strlen(OPAQUE_END);
        g_array_append_vals(pieces, &(Piece){text_slice(command, 0, start)}, 1);
        Text part = text_slice(command, start, end);
        if (part.length > 0 && !is_statement(part)) {
            /* The scanner refuses a number nowhere. */
            g_array_append_vals(pieces, &(Piece){TEXT("0"), .is_value = true}, 1);
            g_array_append_val(opaque, part);
        }
        command = text_from(command, end);
    }
}

GArray *marks_in_command(Vm *vm, Value command) {
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(PlacedMark));
    if (command.kind != VALUE_STR || !text_has(value_text(command), MARK_START)) {
        return marks;
    }
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    g_autoptr(GArray) opaque = g_array_new(FALSE, FALSE, sizeof(Text));
    cut_into_pieces(value_text(command), pieces, opaque);
    g_autofree Quoting *quotings = g_new0(Quoting, opaque->len);
    shell_find_quotings(vm, &(Pieces){(Piece *)(void *)pieces->data, pieces->len}, quotings);
    vm_take_error(vm); /* what the scanner did not reach has QUOTING_NONE */
    for (size_t i = 0; i < opaque->len; i++) {
        PlacedMark mark = {.quoting = quotings[i]};
        if (mark_next(&g_array_index(opaque, Text, i), &mark.number)) {
            g_array_append_val(marks, mark);
        }
    }
    return marks;
}

bool is_only_echoed(const Step *step) {
    enum { REACH = 400 };
    Text source = step->template->source;
    const Node *tag = step->statement;
    Text before = text_slice(source, tag->start - MIN(tag->start, REACH), tag->start);
    Text after = text_slice(source, tag->end, MIN(source.length, (size_t)tag->end + REACH));
    /* A `|` inside a tag is a filter's. */
    return text_matches("(^|[;&|\\n])\\s*echo\\s(\\{\\{.*?\\}\\}|[^;&|\\n(`])*+\\z", before) &&
           !text_matches("\\s--?\\w[\\w-]*[ =]['\"]?\\z", before) &&
           !text_matches("^(\\{\\{.*?\\}\\}|[^;&|>\\n])*+[|>]", after);
}

bool is_only_shown(const Check *check, const Step *step) {
    return check->notifier || is_only_echoed(step) ||
           text_matches("Email|Slack|Teams|Discord|Telegram",
                        text_of(check->task->operator_name ? check->task->operator_name : ""));
}
