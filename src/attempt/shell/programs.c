/* Commands that run a script, and which of their words or streams that script is.
 *
 * Any program may start another, so a shell with -c counts wherever it stands among the words. The
 * other forms are too like ordinary arguments for that: they count as the command's name, and among
 * the words of a known wrapper or of one of the script's functions. */
#include <glib.h>

#include "attempt/shell/search.h"

#define WRAPPERS                                                                                   \
    "sudo doas env xargs timeout nohup nice ionice chrt taskset setsid stdbuf time exec command "  \
    "builtin find chroot unshare nsenter flock runuser gosu su-exec setpriv strace busybox "       \
    "sshpass docker docker-compose podman nerdctl kubectl oc gcloud conda poetry uv pipenv"

/* These start no program that their arguments name. */
#define NEVER_WRAPS "echo printf grep egrep pgrep pkill which type rsync systemctl apt apt-get in"

#define VARIABLE_ADVICE "leave it in a variable, in single quotes: v={{ value }}; "

static const Use EVAL_USE = {"in a script for eval", VARIABLE_ADVICE "eval 'echo \"$v\"'"};
static const Use TRAP_USE = {"in a script for trap", VARIABLE_ADVICE "trap 'echo \"$v\"' EXIT"};

/* Each program that is found reads the words after it, so their number is bounded. */
enum { MOST_PROGRAMS = 16 };

/* Whether the author wrote the `name` at the end of a word. A value that happens to spell a
 * program's name, such as a user called ssh, must not end the search. */
static bool author_spells(const Search *search, const Argument *word, Text name) {
    Stretch stretch = word->word.stretch;
    if (!has_values(stretch)) {
        return true;
    }
    /* A value that ends a heredoc, and is refused for it, reaches past its word. */
    size_t start = MIN(search->scanner->slots[stretch.end.slot - 1].end, stretch.end.at);
    Text tail = text_slice(search->scanner->text, start, stretch.end.at);
    return text_find(tail, name, 0) != TEXT_NOT_FOUND;
}

/* Says whether `name` is a builtin that runs a script. */
static bool read_builtin(const Search *search, Text name, const Argument *rest) {
    if (rest && text_is(rest->text, "--")) {
        rest = rest->next;
    }
    if (rest && text_is(name, "eval")) {
        run_words(search, rest, NULL, use_here(search, &EVAL_USE, NULL));
    } else if (rest && text_is(name, "trap")) {
        run_words(search, rest, rest->next, use_here(search, &TRAP_USE, NULL));
    } else if (rest && text_is_one_of(name, "source .")) {
        run_file(search, rest, rest->next ? new_scope(search->flow) : search->stage->scope);
    } else if (text_is(name, "alias")) {
        for (; rest; rest = rest->next) {
            run_setting(search, rest);
        }
    } else if (text_is_one_of(name, "mapfile readarray")) {
        read_command_option(search, rest, "C");
    } else if (text_is(name, "compgen")) {
        demand_source(search->flow, words_source(search->scanner, rest, NULL), DEMAND_PHRASE,
                      &NAME_USE);
    } else {
        return false;
    }
    return true;
}

/* watch and parallel join their words into a script; parallel quotes those after ":::". */
static void read_joined_words(const Search *search, const Argument *first) {
    const Argument *end = first;
    while (end && (has_values(end->word.stretch) || !text_is(end->text, ":::"))) {
        end = end->next;
    }
    run_words(search, first, end, use_here(search, &COMMAND_USE, NULL));
}

/* Says whether `word` names a program that takes all the words after it. */
static bool read_program(Search *search, Text name, const Argument *word) {
    if (text_is_one_of(name, "ssh autossh")) {
        if (!text_is(search->stage->words->text, "gcloud") ||
            !read_command_option(search, word->next, "c")) {
            read_ssh(search, word);
        }
    } else if (text_is(name, "eval") && find_function(search->flow, search->stage->words->text)) {
        read_builtin(search, name, word->next);
    } else if (text_is(name, "su") ||
               (text_is(name, "runuser") && !(word->next && text_is(word->next->text, "-u")))) {
        read_su(search, word);
    } else if (text_is_one_of(name, "watch parallel") && word == search->stage->words) {
        read_joined_words(search, word->next);
    } else if ((text_is_one_of(name, "at batch crontab") && word == search->stage->words) ||
               (text_is(name, "sudo") && starts_login_shell(word->next))) {
        run_input(search, new_scope(search->flow));
    } else if (text_is_one_of(name, "flock script sg")) {
        search->programs++;
        return read_command_option(search, word->next, "c");
    } else {
        return text_is(name, "env") && word->next &&
               text_starts_with(word->next->text, TEXT("-S")) &&
               read_command_option(search, word->next, "S");
    }
    return true;
}

/* The variable that a word consists of, as in $SSH or "${ssh[@]}"; or an empty name. */
static Text variable_in(const Argument *word) {
    Text text = word->text;
    if (text_byte(text, 0) != '$' || text_has(text, "}/") ||
        (text_byte(text, 1) != '{' && text_has_byte(text, '/'))) {
        return TEXT("");
    }
    return leading_name(text_from(text, 1 + (text_byte(text, 1) == '{')));
}

/* The program that $(which bash) or ${name:-bash} is likely to give; or else the word's own. */
static Text spelled_program(Text word) {
    if (word.length == 0 || !is_among(word.data[word.length - 1], ")}`")) {
        return program_name(word);
    }
    size_t start = word.length - 1;
    while (start > 0 && is_name_byte(word.data[start - 1])) {
        start--;
    }
    return text_slice(word, start, word.length - 1);
}

/* The program that a word names, also through a variable such as SSH="ssh -i key". */
static Text resolve_program(const Search *search, const Argument *word) {
    Text variable = variable_in(word);
    if (text_is_one_of(variable, "SHELL BASH")) {
        return TEXT("bash");
    }
    Text assigned =
        variable.length > 0 ? variable_named(search->flow, variable)->program : TEXT("");
    if (assigned.length > 0) {
        return spelled_program(assigned);
    }
    bool is_entrypoint = text_starts_with(word->text, TEXT("--entrypoint="));
    return spelled_program(text_from(word->text, is_entrypoint ? strlen("--entrypoint=") : 0));
}

/* docker run --entrypoint sh [option...] image -c script: gives the image, or else `shell`. */
static const Argument *skip_to_image(const Argument *previous, const Argument *shell) {
    if (!text_starts_with(shell->text, TEXT("--entrypoint=")) &&
        !(previous && text_is(previous->text, "--entrypoint"))) {
        return shell;
    }
    const Argument *word = shell;
    while (word->next && !(is_short_option(word->next->text, "c") &&
                           text_ends_with(word->next->text, TEXT("c")))) {
        word = word->next;
    }
    return word;
}

/* Notes what a wrapper's word means for the program that it starts. */
static void read_wrapper_word(Search *search, Text name, const Argument *word) {
    search->xargs_inserts |=
        search->after_xargs &&
        (is_short_option(word->text, "IiJ") || text_starts_with(word->text, TEXT("--replace")));
    search->after_xargs |= text_is(name, "xargs");
    note_assignment(search->scanner, word->word);
}

/* A variable that runs ssh may hold the host and more, and one that runs a shell may hold its -c.
 */
static void read_indirect_command(Search *search, Text name, const Argument *word) {
    Text variable = variable_in(word);
    if (variable.length == 0 || !text_is_one_of(name, SHELLS " ssh eval")) {
        return;
    }
    bool is_shell = text_is_one_of(name, SHELLS);
    const Use *use = use_here(search, is_shell ? &SHELL_USE : &COMMAND_USE, NULL);
    if (!text_has(word->text, "[@]")) {
        demand_names(search->flow, variable, DEMAND_FRAGMENT, use);
    }
    if (word->next) {
        run_words(search, word->next, is_shell ? word->next->next : NULL, use);
    }
    search->programs++;
}

/* Reads a word that may name a program. Says whether the search ends there. */
static bool read_candidate(Search *search, Text name, const Argument *word) {
    read_indirect_command(search, name, word);
    read_wrapper_word(search, name, word);
    if (word == search->stage->words) {
        return text_is_one_of(name, NEVER_WRAPS) || read_program(search, name, word);
    }
    Scope *function = find_function(search->flow, word->text);
    if (function) {
        call_function(search->stage, function, word->next);
        search->programs++;
    }
    return read_program(search, name, word);
}

static void search_words(Search *search, const Argument *word) {
    bool wraps = find_function(search->flow, word->text) ||
                 text_is_one_of(resolve_program(search, word), WRAPPERS);
    for (const Argument *previous = NULL; word && spend_on(search->scanner, 0);) {
        if (search->programs > MOST_PROGRAMS) {
            demand_source(search->flow, words_source(search->scanner, word, NULL), DEMAND_FRAGMENT,
                          &SHELL_USE);
            return;
        }
        Text name = resolve_program(search, word);
        bool is_spelled = !previous || author_spells(search, word, name);
        if (search->may_run && read_candidate(search, is_spelled ? name : TEXT(""), word)) {
            return;
        }
        const Argument *next = word->next;
        if (text_is_one_of(name, SHELLS)) {
            const Argument *rest = read_shell(search, skip_to_image(previous, word));
            next = is_spelled ? rest : next;
            search->programs++;
        }
        /* After find's -exec, another program may follow. */
        wraps = (wraps && !(is_spelled && text_is_one_of(name, NEVER_WRAPS))) ||
                text_is_one_of(name, "-exec -execdir");
        search->may_run = wraps;
        previous = word;
        word = next;
    }
}

void find_scripts(Stage *stage, const Argument *command) {
    Search search = {stage, stage->scanner, stage->scanner->flow, .may_run = true};
    if (read_builtin(&search, command->text, command->next)) {
        return;
    }
    const Scope *function = find_function(search.flow, command->text);
    if (function && function->runs_shell) {
        read_shell(&search, command);
    }
    if (text_has_byte(command->text, '/') || text_byte(command->text, 0) == '$') {
        run_file(&search, command, new_scope(search.flow));
    }
    search_words(&search, command);
}
