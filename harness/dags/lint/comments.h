/* The comments that silence findings. One that is not written exactly silences no more than the
 * rules that it names in brackets, and says what is wrong with it. */
#ifndef AIRPACT_DAGS_LINT_COMMENTS_H
#define AIRPACT_DAGS_LINT_COMMENTS_H

#include "dags/lint/rule.h"
#include "dags/lint/sources.h"

struct Comment {
    Range range;
    bool is_for_file;
    bool stands_alone; /* so it covers the next line too */
    bool silences[RULE_COUNT];
    char *fault; /* NULL if it is well written */
};

/* The ignore comments of one file. */
typedef struct {
    GHashTable *by_line;          /* line number: Comment */
    bool is_silenced[RULE_COUNT]; /* in the whole file */
} Comments;

/* The caller frees them, before `source`. */
Comments *comments_read(const Source *source);
void comments_free(Comments *comments);

bool comments_silence(const Comments *comments, int line, RuleId rule);

#endif
