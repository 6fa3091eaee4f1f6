/* The places in a user's DAGs that no result covers, which every report of --dags must own up to.
 */
#ifndef AIRPACT_JUDGE_UNCHECKED_H
#define AIRPACT_JUDGE_UNCHECKED_H

#include "support/json.h"

/* It owns its text. */
typedef struct {
    char *file;
    int line;
    char *reason;
    char *dag; /* NULL for what belongs to no task, as are the next two */
    char *task;
    char *field;
} UncheckedPlace;

/* An empty array of UncheckedPlace, which owns those that are added. A run that is not of DAGs has
 * NULL instead, so the functions below all take NULL, and give it back. */
GArray *unchecked_places_new(void);

static inline size_t unchecked_count(const GArray *places) {
    return places ? places->len : 0;
}

/* To and from the list "not_checked" of docs/reports.md. The caller owns each result. */
json_t *unchecked_places_json(const GArray *places);
GArray *unchecked_places_read(const json_t *list);

#endif
