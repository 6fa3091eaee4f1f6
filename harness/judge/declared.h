/* What a target's declarations keep out of a run's failures: the results that it refuses, the rules
 * that it is not held to, and what each deviation excuses. It borrows from its run. */
#ifndef AIRPACT_JUDGE_DECLARED_H
#define AIRPACT_JUDGE_DECLARED_H

#include "judge/run.h"

typedef struct {
    const char *name;
    size_t results;
} NamedCount;

/* What one deviation costs. A result that needs two deviations counts for both. */
typedef struct {
    const char *deviation;
    size_t results;
    size_t unseen;  /* of those, the ones that execute where Airflow fails */
    GArray *errors; /* of NamedCount: Airflow's error in the unseen ones, the most common first */
} DeviationCost;

typedef struct {
    size_t refused;
    GArray *refused_keys; /* of NamedCount, the most common first */
    GArray *costs;        /* of DeviationCost, one for each declared deviation */
    GPtrArray *notes;     /* of char *: all of it as sentences, which every report shows */
} Declared;

/* The caller clears it. */
Declared declared_in(const Run *run);
void declared_clear(Declared *declared);

/* `part` of `whole` as "12.5%". It is never rounded to none or all. The caller frees it. */
char *share_in_words(size_t part, size_t whole);

#endif
