/* The search of one command's words for the scripts that it runs, private to this folder. */
#ifndef AIRPACT_ATTEMPT_SHELL_SEARCH_H
#define AIRPACT_ATTEMPT_SHELL_SEARCH_H

#include "attempt/shell/flow.h"

#define SHELLS "bash sh dash ash ksh mksh zsh rbash csh tcsh fish"

/* One command's words, as they are searched. */
typedef struct {
    Stage *stage;
    Scanner *scanner;
    Flow *flow;
    int programs;       /* found so far */
    bool may_run;       /* the word at hand may be a program's name */
    bool after_xargs;   /* so the input becomes arguments */
    bool xargs_inserts; /* and it does so inside the other arguments */
} Search;

/* search.c */

extern const Use SHELL_USE;
extern const Use INPUT_USE;
extern const Use COMMAND_USE;

bool is_short_option(Text text, const char *letters);

/* The use for this command. Without a `scope` of its own, the script has the command's. */
const Use *use_here(const Search *search, const Use *kind, Scope *scope);

void run_words(const Search *search, const Argument *first, const Argument *end, const Use *use);
void run_input(const Search *search, Scope *scope);

/* Runs what follows the first equals sign of a word. */
void run_setting(const Search *search, const Argument *setting);

/* Runs a file, which has the words after it as its arguments. */
void run_file(const Search *search, const Argument *path, Scope *scope);

bool value_spells_option(const Search *search, const Argument *word);

/* Refuses an option that runs a script if it is a value, and not the author, that spells it. */
void check_spelling(const Search *search, const Argument *option);

const Argument *command_end(const Search *search, const Argument *word);

/* shells.c */

/* Gives the word from which the search goes on, or NULL. */
const Argument *read_shell(const Search *search, const Argument *shell);

/* logins.c */

/* ssh [option...] host [option...] [word...]. The remote shell reads the words, joined. */
void read_ssh(const Search *search, const Argument *ssh);

/* Runs the argument of -c or --command, as su and flock do. Says whether there is one. */
bool read_command_option(const Search *search, const Argument *word, const char *letter);

/* su and runuser run the user's shell, or the one after -s. */
void read_su(const Search *search, const Argument *su);

/* Whether sudo has -i or -s, and no command. */
bool starts_login_shell(const Argument *word);

#endif
