/* GitHub Actions' workflow commands, which put annotations on files. */
#ifndef AIRPACT_REPORT_GITHUB_H
#define AIRPACT_REPORT_GITHUB_H

#include <stdio.h>

#include "judge/summary.h"

typedef struct {
    const char *level; /* "error", "warning" or "notice" */
    const char *file;  /* NULL for none */
    int line;
    int column; /* 0 for none */
    const char *title;
    const char *message;
} Annotation;

void append_annotation(GString *out, const Annotation *annotation);

typedef struct {
    const char *file; /* NULL for no place */
    int line;
} FileLine;

/* One for each root cause that has an unexpected result, worst first, up to the number that GitHub
 * shows. A cause that only bundled cases show goes on `target`, its place in the configuration. */
void append_run_annotations(GString *out, const Run *run, const Summary *summary, FileLine target);

/* Appends users' text to a log: printable, on one line, and with nothing in it that a CI runner
 * takes for a command, such as `::error` at its start or `##[error]` anywhere. */
void append_inert(GString *out, const char *text);

/* The same after `lead`, and then a newline. */
void append_inert_line(GString *out, const char *lead, const char *text);

/* Prints a log that is printable already, with nothing in any line that is such a command. */
void print_inert(FILE *stream, const GString *log);

/* The same for JSON, which keeps its meaning. */
void escape_ci_commands(GString *json);

#endif
