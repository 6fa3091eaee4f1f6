/* The differential search: templates from a seed, on a target and on live Airflow. */
#ifndef AIRPACT_ANALYSIS_EXPLORE_EXPLORE_H
#define AIRPACT_ANALYSIS_EXPLORE_EXPLORE_H

#include "analysis/explore/trial.h"

/* The same seed gives the same templates in the same order, until the grammar changes. */
typedef struct {
    const Grammar *grammar;
    guint32 seed;
    GRand *random;
    Setting *setting; /* of the present run of templates */
    size_t remaining; /* in that run */
} Generator;

Generator generator_start(const Grammar *grammar, guint32 seed);

/* The caller owns the trial, which is not judged yet. */
Trial *generator_next(Generator *generator);

void generator_clear(Generator *generator);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Generator, generator_clear)

/* What an exploration comes to. */
typedef enum {
    EXPLORATION_UNPROVEN, /* Airflow answered fewer than half of the templates */
    EXPLORATION_SILENT,   /* some finding executed, with values that Airflow would not have given */
    EXPLORATION_LOUD,     /* there are findings, but none executed */
    EXPLORATION_AGREES,
} ExplorationAnswer;

/* Start from a zeroed one. */
typedef struct {
    ExplorationAnswer answer;
    guint32 seed;
    size_t tried;
    size_t verdicts[VERDICT_COUNT];
    size_t rendered;     /* by Airflow; it failed the rest */
    size_t findings;     /* each confirmed in an attempt of its own */
    size_t silent;       /* how many of those executed */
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
