/* Telling shell commands among a task's strings, and reading them with the runtime's scanner. */
#include "dags/rules/common/shell.h"
#include "dags/lint/patterns.h"

#include "value/ops.h"

#define MARK_START OPAQUE_START "#"
/* Patterns: a shell with its options up to `-c`, a command's start and its words, and an open
 * quote. Quotes and commas part words too, since Docker takes a list that is written as a string.
 */
#define SHELL_OPTION                                                                               \
    "(?<![^\\s\"'/])(ba|da|a|k|z)?sh([\\s\"',]+([-+][\\w-]+|pipefail))*?[\\s\"',]+-[a-z]*c[a-z]*"
#define COMMAND_START "(^|[;&|\\n(]|\\b(if|then|else|do|exec|sudo|compute)\\s)\\s*"
#define WORDS "([^;&|\\n\"'(`]|\"[^\"(`]*\"|'[^']*')*"
#define OPEN_QUOTE "(\"([^\"`\\\\$]|\\\\.|\\$(?!\\())*|'[^']*)"

enum { REACH = 1000 }; /* of a search around one place in a command, in bytes */

/* The lists of words that a container joins: the first of each pair comes before the second. */
static const char *const JOINED_LISTS[][2] = {
    {"cmds", "arguments"}, {"entrypoint", "command"}, {"command", "args"}};

/* The path of the list that comes before the one at `list`; or NULL. */
static char *list_before(Text list) {
    for (size_t i = 0; i < COUNT_OF(JOINED_LISTS); i++) {
        Text second = text_of(JOINED_LISTS[i][1]);
        if (text_ends_with(list, second)) {
            return g_strdup_printf("%.*s%s", (int)(list.length - second.length), list.data,
                                   JOINED_LISTS[i][0]);
        }
    }
    return NULL;
}

/* Adds the words of the list or the string at `path`, as far as the string `last`. */
static void append_words(GString *out, const Task *task, Text path, const DagString *last) {
    for (size_t i = 0; i < task->string_count && &task->strings[i] != last; i++) {
        Text field = text_of(task->strings[i].field);
        if (text_starts_with(field, path) &&
            (field.length == path.length || field.data[path.length] == '[')) {
            g_string_append_printf(out, "%.*s ", TEXT_ARG(task->strings[i].text));
        }
    }
}

/* The path of the list that holds the item at `path`; any other path stays as it is. */
static Text list_of(Text path) {
    const char *bracket = g_strrstr_len(path.data, (gssize)path.length, "[");
    bool is_item = bracket && text_ends_with(path, TEXT("]"));
    return is_item ? (Text){path.data, (size_t)(bracket - path.data)} : path;
}

/* Whether the words before the string, in its list and the one before, end in a shell's `-c`. */
static bool follows_shell_option(const Task *task, const DagString *string) {
    enum { MOST_WORDS_BEFORE = 8 };
    Text list = list_of(text_of(string->field));
    const char *index = string->field + list.length;
    if (*index && g_ascii_strtoull(index + 1, NULL, 10) > MOST_WORDS_BEFORE) {
        return false;
    }
    g_autoptr(GString) words = g_string_new(NULL);
    g_autofree char *earlier = list_before(task->is_mapped ? list_of(list) : list);
    if (earlier) {
        append_words(words, task, text_of(earlier), NULL);
    }
    if (*index) {
        append_words(words, task, list, string);
    }
    return strstr(words->str, "sh ") && matches(SHELL_OPTION " (-- )?$", words->str);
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
    bool is_split = text_is(name, "command");
    if (is_split &&
        text_matches("^\\W*(\\S+\\s+){0,2}?\\S*?" SHELL_OPTION "[\\s\"']", string->text)) {
        return SHELL_WRAPPED;
    }
    if (!follows_shell_option(task, string)) {
        return SHELL_NONE;
    }
    return is_split && !task->is_mapped ? SHELL_WRAPPED : SHELL_CONTAINER;
}

Value wrapped_script(Vm *vm, Value command) {
    if (command.kind != VALUE_STR) {
        return command;
    }
    Text text = value_text(command);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(compiled("(?s)(" SHELL_OPTION "([\"'],)?\\s+|^\\s*(?=[\"']))"
                                "(?<word>(\"(\\\\.|[^\"\\\\])*+\"|'[^']*'|[^\\s\"'])++)"),
                       text.data, (gssize)text.length, 0, 0, &match, NULL);
    g_autofree char *word = g_match_info_fetch_named(match, "word");
    g_autofree char *script = word ? g_shell_unquote(word, NULL) : NULL;
    return script ? str_printf(vm, "%s", script) : command;
}

char *variable_set_by(const Task *task, const DagString *string) {
    const char *field = string->field;
    if (string->role != ROLE_TEMPLATE) {
        return NULL;
    }
    if (matches("^(env|env_vars|environment)\\.\\w+$", field)) {
        return g_strdup(strchr(field, '.') + 1);
    }
    if (!matches("\\b(env_vars|environment)\\[\\d+\\]\\.value$", field)) {
        return NULL;
    }
    g_autofree char *path = g_strdup_printf("%.*s.name", (int)(strrchr(field, '.') - field), field);
    for (size_t i = 0; i < task->string_count; i++) {
        if (g_str_equal(task->strings[i].field, path)) {
            return g_strndup(task->strings[i].text.data, task->strings[i].text.length);
        }
    }
    return NULL;
}

Value with_variable_expanded(Vm *vm, const char *script, const char *name, Value value) {
    enum { MOST_USES = 64 };
    if (value.kind != VALUE_STR) {
        return ABSENT;
    }
    Buffer expanded = {vm};
    Text rest = value_text(value);
    g_autoptr(GString) marks = g_string_new(NULL); /* its own quotes mean nothing to this shell */
    for (size_t number; marks->len < REACH && mark_next(&rest, &number);) {
        g_string_append_printf(marks, MARK_START "%zu" OPAQUE_END, number);
    }
    const char *lead = text_starts_with(value_text(value), TEXT(MARK_START)) ? "" : "_";
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(compiled("(?<!\\\\)\\$(?|(\\w+)|\\{(\\w+)(?::?-[^}]*)?\\})"), script, 0, &match);
    int done = 0;
    for (int uses = 0; uses < MOST_USES && g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *found = g_match_info_fetch(match, 1);
        if (g_str_equal(found, name)) {
            int start;
            g_match_info_fetch_pos(match, 0, &start, NULL);
            buffer_add(&expanded, (Text){script + done, (size_t)(start - done)});
            buffer_add(&expanded, text_of(lead));
            buffer_add(&expanded, text_of(marks->str));
            g_match_info_fetch_pos(match, 0, NULL, &done);
            uses++;
        }
    }
    buffer_add(&expanded, text_of(script + done));
    return buffer_value(&expanded);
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

static bool is_parsed_again(Text before) {
    static const char EVAL[] = COMMAND_START "eval\\s" WORDS OPEN_QUOTE "?\\z";
    /* Only a quoted word with a space in it is sure to be the remote command, and no option. */
    static const char SSH[] =
        COMMAND_START "((sshpass|timeout)\\s" WORDS "\\s)?ssh\\s" WORDS
                      "(?<![<>])[\\s=](?=[\"'][^\"'\\s]+\\s)" OPEN_QUOTE "\\z";
    return text_matches(EVAL, before) || text_matches(SSH, before) ||
           text_matches(SHELL_OPTION "\\s+" OPEN_QUOTE "\\z", before);
}

bool script_checks_variable(const char *script, const char *name) {
    static const char CHECK[] =
        "(?|\\$\\{?(\\w+)\\}?\"?\\s+(?:=~|in\\s|\\|\\s*grep)|(\\w+)=\"?\\$\\()";
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(compiled(CHECK), script, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *found = g_match_info_fetch(match, 1);
        if (g_str_equal(found, name)) {
            return true;
        }
    }
    return false;
}

/* The opaque part from `start` to `end` of the command. Without a mark, its number is SIZE_MAX. */
static PlacedMark placed(Text command, size_t start, size_t end) {
    PlacedMark mark = {.number = SIZE_MAX,
                       .before = text_slice(command, start - MIN(start, REACH), start),
                       .after = text_slice(command, end, MIN(command.length, end + REACH))};
    Text part = text_slice(command, start, end);
    mark.is_parsed_again = mark_next(&part, &mark.number) && is_parsed_again(mark.before);
    return mark;
}

/* Cuts the command into the author's text and a value for each opaque part, which `marks` gets. */
static void cut_into_pieces(Text command, GArray *pieces, GArray *marks) {
    for (size_t at = 0; at < command.length;) {
        size_t start = MIN(text_find(command, TEXT(OPAQUE_START), at), command.length);
        size_t end = text_find(command, TEXT(OPAQUE_END), start);
        end = end == TEXT_NOT_FOUND ? command.length : end + strlen(OPAQUE_END);
        g_array_append_vals(pieces, &(Piece){text_slice(command, at, start)}, 1);
        Text part = text_slice(command, start, end);
        if (part.length > 0 && !(text_ends_with(part, TEXT(OPAQUE_END)) && is_statement(part))) {
            /* The scanner refuses a number nowhere. */
            g_array_append_vals(pieces, &(Piece){TEXT("0"), .is_value = true}, 1);
            PlacedMark mark = placed(command, start, end);
            g_array_append_val(marks, mark);
        }
        at = end;
    }
}

GArray *marks_in_command(Vm *vm, Value command) {
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(PlacedMark));
    if (command.kind != VALUE_STR || !text_has(value_text(command), MARK_START)) {
        return marks;
    }
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    g_autoptr(GArray) opaque = g_array_new(FALSE, FALSE, sizeof(PlacedMark));
    cut_into_pieces(value_text(command), pieces, opaque);
    g_autofree Quoting *quotings = g_new0(Quoting, opaque->len);
    shell_find_quotings(vm, &(Pieces){(Piece *)(void *)pieces->data, pieces->len}, quotings);
    vm_take_error(vm); /* what the scanner did not reach has QUOTING_NONE */
    for (size_t i = 0; i < opaque->len; i++) {
        PlacedMark mark = g_array_index(opaque, PlacedMark, i);
        mark.quoting = quotings[i];
        if (mark.number != SIZE_MAX) {
            g_array_append_val(marks, mark);
        }
    }
    return marks;
}

bool is_only_echoed(const Step *step) {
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
