/* The command lines of ssh, su and sudo, which start another user's shell. */
#include "attempt/shell/search.h"

#include <glib.h>

#define SSH_OPTIONS_WITH_ARGUMENT "BbcDEeFIiJLlmOoPpQRSWw"

static const Use SSH_USE = {
    "in a remote command of ssh",
    "quote it for the remote shell: ssh host \"echo $(printf %q {{ value }})\""};

static bool sets_ssh_command(Text option) {
    for (size_t at = 0; at + strlen("command") <= option.length; at++) {
        if (g_ascii_strncasecmp(option.data + at, "command", strlen("command")) == 0) {
            return true;
        }
    }
    return false;
}

/* Steps over options of ssh, and restricts those like ProxyCommand. */
static const Argument *skip_ssh_options(const Search *search, const Argument *word) {
    for (; word && text_byte(word->text, 0) == '-'; word = word->next) {
        if (text_is(word->text, "--")) {
            return word->next;
        }
        size_t at = 1;
        while (at < word->text.length &&
               !is_among(word->text.data[at], SSH_OPTIONS_WITH_ARGUMENT)) {
            at++;
        }
        char letter = text_byte(word->text, at);
        const Argument *option = word;
        if (at + 1 == word->text.length && word->text.data[1] != '-' && word->next) {
            word = word->next;
        }
        if (letter == 'o' && sets_ssh_command(word->text)) {
            check_spelling(search, option);
            demand_source(search->flow, words_source(search->scanner, word, word->next),
                          DEMAND_FRAGMENT, &COMMAND_USE);
        }
    }
    return word;
}

void read_ssh(const Search *search, const Argument *ssh) {
    const Argument *host = skip_ssh_options(search, ssh->next);
    const Argument *command = host ? skip_ssh_options(search, host->next) : NULL;
    if (host && holds_list(host)) {
        run_words(search, host, NULL, use_here(search, &SSH_USE, NULL));
    }
    /* Not every ssh takes options after the host. */
    for (const Argument *it = host ? host->next : NULL; it && it != command; it = it->next) {
        if (value_spells_option(search, it)) {
            command = it;
            break;
        }
    }
    Scope *scope = new_scope(search->flow);
    if (search->after_xargs) {
        demand_node(search->flow, &search->stage->input, DEMAND_FRAGMENT, &SSH_USE);
    }
    if (command) {
        run_words(search, command, command_end(search, command), use_here(search, &SSH_USE, scope));
    } else {
        run_input(search, scope);
    }
}

bool read_command_option(const Search *search, const Argument *word, const char *letter) {
    for (; word && !text_is_one_of(program_name(word->text), SHELLS " --"); word = word->next) {
        if (text_starts_with(word->text, TEXT("--command="))) {
            run_setting(search, word);
            return true;
        }
        bool is_short = is_short_option(word->text, letter);
        if (word->next && (text_is_one_of(word->text, "--command --session-command") ||
                           (is_short && text_ends_with(word->text, text_of(letter))))) {
            run_words(search, word->next, word->next->next,
                      use_here(search, &COMMAND_USE, new_scope(search->flow)));
            return true;
        }
        if (is_short && word->text.data[1] == *letter) {
            run_words(search, word, word->next, use_here(search, &COMMAND_USE, NULL));
            return true;
        }
    }
    return false;
}

void read_su(const Search *search, const Argument *su) {
    for (const Argument *word = su; word; word = word->next) {
        bool resumes = word == su || text_is_one_of(program_name(word->text), SHELLS " --");
        if (resumes && read_command_option(search, word->next, "c")) {
            return;
        }
    }
    run_input(search, new_scope(search->flow));
}

bool starts_login_shell(const Argument *word) {
    bool has_shell = false;
    for (; word && text_byte(word->text, 0) == '-'; word = word->next) {
        has_shell |=
            is_short_option(word->text, "is") || text_is_one_of(word->text, "--login --shell");
        if (word->next && text_byte(word->text, 1) != '-' &&
            is_among(word->text.data[word->text.length - 1], "ug")) {
            word = word->next;
        }
    }
    return has_shell && !word;
}
