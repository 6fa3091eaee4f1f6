/* The differential search: templates from a seed, on a target and on live Airflow. */
#ifndef AIRPACT_ANALYSIS_EXPLORE_EXPLORE_H
#define AIRPACT_ANALYSIS_EXPLORE_EXPLORE_H

#include "analysis/explore/trial.h"
#include "judge/known_gaps.h"
#include "judge/root_cause.h"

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
    size_t known;        /* differences that were left out, since their cause is a known gap */
    size_t findings;     /* each confirmed in an attempt of its own */
    size_t silent;       /* how many of those executed */
    size_t shrunk;       /* how many of the findings `examples` stand for */
    GPtrArray *examples; /* of Trial: one for each cause and shape, the worst verdict first */
} Exploration;

typedef struct {
    size_t count;       /* of templates to try */
    size_t most_shrunk; /* of the findings, taken from each cause in turn */
    /* Both are borrowed, and NULL unless the target's known causes are to be left out. */
    GHashTable *accepted; /* see known_gaps_extents */
    Diagnosis *diagnosis;
} ExplorationPlan;

/* Fails only if it is interrupted, or if a feature's probes cannot be run. */
bool explore(const Runtimes *runtimes, Generator *generator, const ExplorationPlan *plan,
             Exploration *exploration, GError **error);

void exploration_clear(Exploration *exploration);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Exploration, exploration_clear)

#endif
