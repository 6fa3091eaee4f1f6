/* The comments that silence findings. One that is not written exactly silences no more than the
 * rules that it names in brackets, and says what is wrong with it. */
#ifndef AIRPACT_DAGS_LINT_COMMENTS_H
#define AIRPACT_DAGS_LINT_COMMENTS_H

#include "dags/lint/rules.h"

typedef struct {
    int column;
    bool is_for_file;
    bool stands_alone; /* so it covers the next line too */
    bool silences[RULE_COUNT];
    char *fault; /* NULL if it is well written */
} Comment;

/* The ignore comment in `line`, or NULL. The caller frees it. */
Comment *comment_read(const char *line);
void comment_free(Comment *comment);

#endif
