/* Guessing, from a template's text alone, which name a difference is about. The caller frees each
 * string; NULL means that no name stands out. */
#ifndef AIRPACT_JUDGE_SUBJECT_H
#define AIRPACT_JUDGE_SUBJECT_H

#include "base/text.h"

typedef struct {
    Text tag;       /* between its markers; empty if the template has none */
    size_t start;   /* of what it printed */
    Text following; /* the author's text up to the next tag */
} Printed;

/* The tag of `source` that printed byte `offset` of `output`. */
Printed printed_at(Text source, Text output, size_t offset);

/* The first name in `tag` that `source` doesn't define itself, with its first member: "ds",
 * "dag_run.conf", "macros.ds_add". */
char *subject_of_tag(Text source, Text tag);

/* The name written before `.member` in `source`, unless `source` defines it. Of several, it is the
 * one whose class is `type`, which may be NULL. */
char *owner_of_member(Text source, const char *member, const char *type);

/* Whether the user chooses the names after `name`, as after "params". */
bool has_chosen_members(const char *name);

#endif
