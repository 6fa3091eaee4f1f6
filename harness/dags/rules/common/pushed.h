/* Which of the texts that tasks' functions push a pull may give. The reader describes only those
 * that hold something of the run's conf, its params or its id. */
#ifndef AIRPACT_DAGS_RULES_COMMON_PUSHED_H
#define AIRPACT_DAGS_RULES_COMMON_PUSHED_H

#include "dags/lint/check.h"

/* Stands among the keys for a place in a list of several items. One of one item needs no key. */
#define ONE_OF_SEVERAL "[item]"
/* Stands there before a key that the text lacks, as `day` in `{**conf, 'day': ds}`. */
#define EXCEPT "[except]"

/* One text in an XCom. It belongs to the Folder. */
typedef struct {
    const Task *producer;
    const DagString *string; /* the text, restated as a template */
    Text keys;               /* that lead to it from the pull, each with a line feed after it */
    Text item;               /* a key that the pull takes of the text's value; or empty */
} PushedPart;

/* A new array of PushedPart. It is empty unless the pull names one task of this run. */
GArray *parts_pulled(const Check *check, const Pull *pull);

/* Takes `key` off the front of `*keys`. False if they start with another. */
bool keys_step(Text *keys, Text key);

/* Takes each EXCEPT, with its key, off the front of `*keys`. False if `key` is one of those. */
bool keys_allow(Text *keys, Text key);

#endif
