/* The differential search: templates from a seed, on a target and on live Airflow. */
#ifndef AIRPACT_ANALYSIS_EXPLORE_EXPLORE_H
#define AIRPACT_ANALYSIS_EXPLORE_EXPLORE_H

#include "analysis/explore/trial.h"

/* The same seed gives the same templates in the same order, for as long as the grammar is. */
typedef struct {
    const Grammar *grammar;
    GRand *random;
    json_t *setting;  /* of the present run of templates */
    size_t remaining; /* in that run */
} Generator;

Generator generator_start(const Grammar *grammar, guint32 seed);

/* The caller owns the trial, which is not judged yet. */
Trial *generator_next(Generator *generator);

void generator_clear(Generator *generator);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Generator, generator_clear)

/* Start from a zeroed one. */
typedef struct {
    size_t verdicts[VERDICT_COUNT];
    size_t rendered;     /* by Airflow; it failed the rest */
    size_t findings;     /* each confirmed in an attempt of its own */
    bool any_silent;     /* some finding executed, with values that Airflow would not have given */
    size_t shrunk;       /* how many of the findings `examples` stand for */
    GPtrArray *examples; /* of Trial: one for each cause and shape, the worst verdict first */
} Exploration;

/* Tries `count` templates, and shrinks at most `most_shrunk` findings, taking from each cause in
 * turn. Fails only if it is interrupted. */
bool explore(const Runtimes *runtimes, Generator *generator, size_t count, size_t most_shrunk,
             Exploration *exploration, GError **error);

void exploration_clear(Exploration *exploration);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Exploration, exploration_clear)

#endif
