/* What the rules about shell commands share: which strings are commands, and where in one a printed
 * value stands. */
#ifndef AIRPACT_DAGS_RULES_COMMON_SHELL_H
#define AIRPACT_DAGS_RULES_COMMON_SHELL_H

#include "attempt/shell/quote.h"
#include "dags/lint/check.h"

typedef enum {
    SHELL_NONE,
    SHELL_LOCAL,     /* a `bash_command`, or the script that it names */
    SHELL_REMOTE,    /* the command of an SSH operator */
    SHELL_CONTAINER, /* the word after `bash -c` in a list of words */
    SHELL_WRAPPED,   /* one string that is split into `bash`, `-c` and a script */
    SHELL_RETURNED,  /* what a function under @task.bash returns, restated as a template */
    SHELL_SPAWNED,   /* what a task's function hands to a shell itself, restated likewise */
} ShellKind;

ShellKind shell_kind(const Task *task, const DagString *string);

/* The script in a rendered command of the kind SHELL_WRAPPED. */
Value wrapped_script(Vm *vm, Value command);

/* The name of the environment variable whose value the string is, as a new string; or NULL. */
char *variable_set_by(const Task *task, const DagString *string);

/* The script, with `value` in the place of each `$name` and `${name}`. */
Value with_variable_expanded(Vm *vm, const char *script, const char *name, Value value);

/* Whether the script matches the variable against a pattern, or gives it a command's output. */
bool script_checks_variable(const char *script, const char *name);

/* A mark is an opaque value that holds a number. A rule puts one in the place of a value, and then
 * finds it in the command. */
Value mark_new(Vm *vm, size_t number);

/* Finds the first mark of `*text`, and moves `*text` past it. */
bool mark_next(Text *text, size_t *number);

typedef struct {
    size_t number;
    Quoting quoting;
    bool is_parsed_again; /* it is in what `eval`, `sh -c` or `ssh` hands to a second shell */
    Text before, after;   /* the nearest text of the command on either side */
} PlacedMark;

/* The marks of a rendered command, in order, as a new array of PlacedMark. */
GArray *marks_in_command(Vm *vm, Value command);

/* Whether the step's tag is a part of what `echo` shows, rather than an option's value. */
bool is_only_echoed(const Step *step);

/* Whether it is that, or a part of an email or a chat message. */
bool is_only_shown(const Check *check, const Step *step);

#endif
