/* Finds the scripts in a command: the words that a shell, `eval`, `trap` or `ssh` will read as
 * code.
 *
 * What it finds only permits a target to refuse a value. Whether a value ran is for real bash to
 * show, so a script that is missed here excuses nothing. */
#include "judge/shell/scripts.h"

static const char SHELLS[] = "sh bash rbash dash ash ksh mksh zsh su runuser sg flock script";
static const char EVALUATED_VARIABLES[] =
    "PS0 PS1 PS2 PS4 PROMPT_COMMAND BASH_ENV ENV GIT_SSH_COMMAND";
static const char SSH_OPTIONS_WITH_ARGUMENT[] = "BbcDEeFIiJLlmOoPpQRSWw";

typedef struct {
    Text name;
    Word source;
    bool followed;
} Assignment;

struct Scripts {
    Text command;
    GArray *values;
    GArray *assignments;
    GHashTable *evaluated; /* the names of variables that are read as code */
};

/* The words of one command that are still to be read. */
typedef struct {
    const Word *at, *end;
} Words;

static MarkedValue *value_at(const Scripts *scripts, size_t index) {
    return &g_array_index(scripts->values, MarkedValue, index);
}

static Text text_in(const Scripts *scripts, Word word) {
    return text_slice(scripts->command, word.start, word.end);
}

/* One Word that spans those from `first` up to `end`. */
static Word joined(const Word *first, const Word *end) {
    return (Word){first->start, end[-1].end, first->first_value, end[-1].end_value};
}

/* What the author wrote in `word`, with a space for each value. The caller frees it. */
static char *authors_text(const Scripts *scripts, Word word) {
    GString *text = g_string_new(NULL);
    size_t at = word.start;
    for (size_t i = word.first_value; i < word.end_value; i++) {
        const MarkedValue *value = value_at(scripts, i);
        g_string_append_len(text, scripts->command.data + at, (gssize)(MAX(value->start, at) - at));
        g_string_append_c(text, ' ');
        at = value->end;
    }
    g_string_append_len(text, scripts->command.data + at, (gssize)(MAX(word.end, at) - at));
    return g_string_free(text, FALSE);
}

static bool authors_text_matches(const Scripts *scripts, Word word, const char *pattern) {
    g_autofree char *text = authors_text(scripts, word);
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

/* Which names in a text are variables that get read as code. */
typedef enum {
    NAMES_ALL,      /* as in arithmetic */
    NAMES_EXPANDED, /* those after $ or ${ */
    NAMES_UNQUOTED, /* the same, but the inner shell expands those in single quotes, as data */
} Names;

/* Adds the variables that `word` names to those that are read as code. */
static void note_names(Scripts *scripts, Word word, Names names) {
    g_autofree char *text = authors_text(scripts, word);
    Text rest = text_of(text);
    char quote = '\0';
    for (size_t at = 0; at < rest.length;) {
        size_t length = name_length(text_from(rest, at));
        bool expands = at > 0 && is_among(text[at - 1], "${");
        length += expands && is_among(text[at], "*@");
        bool is_variable = expands || (names == NAMES_ALL && !g_ascii_isdigit(text[at]));
        if (length > 0 && is_variable && (names != NAMES_UNQUOTED || quote != '\'')) {
            g_hash_table_add(scripts->evaluated, g_strndup(text + at, length));
        } else if (text[at] == quote) {
            quote = '\0';
        } else if (!quote && is_among(text[at], "'\"")) {
            quote = text[at];
        }
        at += MAX(length, 1);
    }
}

void scripts_note_arithmetic(Scripts *scripts, Word expression) {
    note_names(scripts, expression, NAMES_ALL);
}

/* Marks the values in `word` that are unsafe when read as code: all but harmless ones or, with
 * `only_numbers_pass`, all but numbers. */
static void mark_unquotable(Scripts *scripts, Word word, bool only_numbers_pass) {
    for (size_t i = word.first_value; i < word.end_value; i++) {
        MarkedValue *value = value_at(scripts, i);
        Text text = text_slice(scripts->command, value->start, value->end);
        bool is_safe = only_numbers_pass ? is_number(text) : is_harmless(text);
        value->unquotable |= !is_safe;
    }
}

/* Says whether `word` is one value and nothing else, and if so notes that it is a script. */
static bool take_as_whole_script(Scripts *scripts, Word word) {
    if (word.end_value != word.first_value + 1 ||
        !authors_text_matches(scripts, word, "^(\\s|\\$?['\"])*$")) {
        return false;
    }
    value_at(scripts, word.first_value)->is_script = true;
    return true;
}

/* Whether a script may itself read text as code: it has arithmetic, or another inner shell. */
static bool evaluates(const Scripts *scripts, Word script) {
    return authors_text_matches(scripts, script,
                                "\\(\\(|[$\\w[]\\[|\\b(let|eval|trap|ssh|PS4|(ba|da)?sh)[\\s=]");
}

static void note_part_of_script(Scripts *scripts, Word word, Names names) {
    bool again = evaluates(scripts, word);
    mark_unquotable(scripts, word, again);
    note_names(scripts, word, again ? NAMES_ALL : names);
}

static void note_script(Scripts *scripts, Word word) {
    if (!take_as_whole_script(scripts, word)) {
        note_part_of_script(scripts, word, NAMES_UNQUOTED);
    }
}

/* Unlike the argument of -c, a lone value on standard input may not be meant to run, so a target
 * may either pass it on or refuse it. */
void scripts_note_input(Scripts *scripts, Word body) {
    take_as_whole_script(scripts, body);
    note_part_of_script(scripts, body, NAMES_EXPANDED);
}

static bool is_option(const Scripts *scripts, Word word) {
    return is_among(text_byte(text_in(scripts, word), 0), "-+");
}

static Text program_name(const Scripts *scripts, Word word) {
    Text text = text_in(scripts, word);
    size_t start = text.length;
    while (start > 0 && text.data[start - 1] != '/') {
        start--;
    }
    return text_from(text, start);
}

/* A file that is run, and that the command has named before, may hold any value so far. */
static void note_script_file(Scripts *scripts, Word file) {
    if (text_byte(text_in(scripts, file), 0) == '(') {
        note_part_of_script(scripts, file, NAMES_EXPANDED); /* <( ), whose output is the script */
    }
    Text name = program_name(scripts, file);
    Text before = text_slice(scripts->command, 0, file.start);
    if (name.length > 0 && text_find(before, name, 0) != TEXT_NOT_FOUND) {
        mark_unquotable(scripts, (Word){.end_value = file.first_value}, false);
    }
}

/* The arguments of a shell. Says whether it reads standard input, for want of -c or a file. */
static bool read_shell(Scripts *scripts, Words words) {
    for (const Word *word = words.at; word + 1 < words.end; word++) {
        if (authors_text_matches(scripts, *word, "^(-[a-zA-Z]*c[a-zA-Z]*|--command)$")) {
            do {
                word++;
            } while (word + 1 < words.end && authors_text_matches(scripts, *word, "^-[-a-z]+$"));
            note_script(scripts, *word);
            if (evaluates(scripts, *word)) { /* then it may evaluate its arguments too */
                mark_unquotable(scripts, joined(word, words.end), true);
            }
            return false;
        }
    }
    for (; words.at < words.end && is_option(scripts, *words.at); words.at++) {
        if (authors_text_matches(scripts, *words.at, "^-[a-z]*s[a-z]*$")) {
            return true;
        }
        words.at += authors_text_matches(scripts, *words.at, "^[-+][a-z]*[oO]$");
    }
    if (words.at >= words.end ||
        authors_text_matches(scripts, *words.at, "^(<<<|/dev/stdin|\\d)$")) {
        return true;
    }
    note_script_file(scripts, *words.at);
    return false;
}

/* ssh joins all that follows the host into a script, and some of its options are commands too. */
static void read_ssh(Scripts *scripts, Words words) {
    const Word *host = words.at;
    while (host < words.end && is_option(scripts, *host)) {
        Text option = text_in(scripts, *host);
        host += 1 + is_among(text_byte(option, option.length - 1), SSH_OPTIONS_WITH_ARGUMENT);
    }
    if (host + 1 < words.end) {
        note_script(scripts, joined(host + 1, words.end));
    }
    note_part_of_script(scripts, joined(words.at, MIN(host + 1, words.end)), NAMES_EXPANDED);
}

/* Reads the arguments, at least one, of a program that is no shell but may hand text to one. Says
 * whether it hands on its standard input. */
static bool read_delegate(Scripts *scripts, Text name, Words words) {
    Text first = text_in(scripts, *words.at);
    bool has_second = words.at + 1 < words.end;
    if (text_is_one_of(name, "eval watch alias parallel")) {
        note_script(scripts, joined(words.at, words.end));
    } else if (text_is(name, "trap")) {
        note_script(scripts, words.at[has_second && text_is(first, "--")]);
    } else if (text_is(name, "env") && text_is(first, "-S") && has_second) {
        note_script(scripts, words.at[1]);
    } else if (text_is_one_of(name, "source .")) {
        note_script_file(scripts, *words.at);
        return text_is(first, "/dev/stdin");
    }
    return text_is(name, "sudo") && text_is_one_of(first, "-i -s");
}

/* Looks for scripts among one command's words, where the shell may come after programs such as
 * sudo, xargs or docker. Says whether it takes a script from standard input. */
static bool read_command(Scripts *scripts, Words words) {
    if (words.at < words.end && text_starts_with(text_in(scripts, *words.at), TEXT("./"))) {
        note_script_file(scripts, *words.at);
    }
    bool reads_input = false;
    while (words.at < words.end) {
        Text name = program_name(scripts, *words.at++);
        bool has_arguments = words.at < words.end;
        if (text_is_one_of(name, "echo printf")) {
            return false;
        }
        if (text_is_one_of(name, SHELLS)) {
            return read_shell(scripts, words);
        }
        if (has_arguments && text_is_one_of(name, "ssh autossh")) {
            read_ssh(scripts, words);
            return true;
        }
        reads_input |= text_is_one_of(name, "at batch crontab");
        reads_input |= has_arguments && read_delegate(scripts, name, words);
    }
    return reads_input;
}

/* Notes the variables that a pipeline sets: NAME=value, and the names that `for`, `read` or
 * `printf -v` fill from its words. */
static void note_assignments(Scripts *scripts, Words words) {
    Word pipeline = joined(words.at, words.end);
    bool fills_names = false;
    for (; words.at < words.end; words.at++) {
        Text text = text_in(scripts, *words.at);
        Assignment assignment = {text_slice(text, 0, name_length(text)), *words.at};
        if (is_among(text_byte(text, assignment.name.length), "=+[")) {
            g_array_append_val(scripts->assignments, assignment);
        } else if (fills_names && assignment.name.length == text.length) {
            assignment.source = pipeline;
            g_array_append_val(scripts->assignments, assignment);
        }
        fills_names |= text_is_one_of(text, "for select read mapfile readarray -v");
    }
}

bool scripts_note_pipeline(Scripts *scripts, const GArray *words) {
    if (words->len == 0) {
        return false;
    }
    const Word *first = &g_array_index(words, Word, 0);
    const Word *end = first + words->len;
    note_assignments(scripts, (Words){first, end});
    if (authors_text_matches(scripts, joined(first, end), "^(declare|local|typeset) +-\\w*i")) {
        scripts_note_arithmetic(scripts, joined(first, end));
    }
    bool reads_input = false;
    for (Words command = {first, first}; command.end < end; command.at = ++command.end) {
        while (command.end < end && !text_is(text_in(scripts, *command.end), "|")) {
            command.end++;
        }
        if (!read_command(scripts, command)) {
            continue;
        }
        reads_input = true;
        for (const Word *word = first; word < command.end; word++) {
            if (word < command.at || (word > first && text_is(text_in(scripts, word[-1]), "<<<"))) {
                scripts_note_input(scripts, *word);
            }
        }
    }
    return reads_input;
}

Scripts *scripts_new(Text command, GArray *values) {
    Scripts *scripts = g_new(Scripts, 1);
    *scripts = (Scripts){command, values, g_array_new(FALSE, FALSE, sizeof(Assignment)),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return scripts;
}

/* Marks the values that are assigned to a variable which is read as code. Says whether it found a
 * new such assignment, as one may lead to another: b=$a; echo $((b)). */
static bool follow_assignments(Scripts *scripts) {
    bool found = false;
    for (size_t i = scripts->assignments->len; i-- > 0;) {
        Assignment *assignment = &g_array_index(scripts->assignments, Assignment, i);
        g_autofree char *name = g_strndup(assignment->name.data, assignment->name.length);
        if (!assignment->followed && (g_hash_table_contains(scripts->evaluated, name) ||
                                      text_is_one_of(assignment->name, EVALUATED_VARIABLES))) {
            mark_unquotable(scripts, assignment->source, true);
            note_names(scripts, assignment->source, NAMES_ALL);
            found = assignment->followed = true;
        }
    }
    return found;
}

void scripts_finish(Scripts *scripts) {
    while (follow_assignments(scripts)) {
    }
    /* Any value may reach an argument of a function. */
    for (const char *name = "123456789*@"; *name; name++) {
        if (g_hash_table_contains(scripts->evaluated, (char[]){*name, '\0'})) {
            mark_unquotable(scripts, (Word){.end_value = scripts->values->len}, true);
        }
    }
    g_array_unref(scripts->assignments);
    g_hash_table_unref(scripts->evaluated);
    g_free(scripts);
}
