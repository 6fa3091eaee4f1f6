/* Several targets side by side, by tier and feature. What a target refuses counts neither for it
 * nor against it, and its share is kept beside every score. */
#ifndef AIRPACT_ANALYSIS_SCOREBOARD_H
#define AIRPACT_ANALYSIS_SCOREBOARD_H

#include "corpus/catalogue.h"
#include "judge/summary.h"
#include "support/failure.h"

enum { TIER_COUNT = TIER_EXOTIC + 1 };

typedef struct {
    size_t passed;
    size_t taken; /* of which it passed those */
    size_t refused;
    size_t not_run; /* features of the catalogue of which the run had no probe */
} Score;

typedef struct {
    Run *run;
    Summary *summary;
    Score results;
    Score tiers[TIER_COUNT]; /* of features. One is refused when all of its probes are */
} Entrant;

/* It owns its entrants, and its features borrow from them. */
typedef struct {
    const char *airflow; /* the version that every run compared with */
    GPtrArray *entrants; /* of Entrant, in the order in which they were added */
    GArray *features;    /* of KeptFeature: each that some run probed, by tier and then real use */
} Scoreboard;

Scoreboard *scoreboard_new(void);
void scoreboard_free(Scoreboard *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scoreboard, scoreboard_free)

/* Takes `run` over, even when it fails because that can't be compared with the others. */
bool scoreboard_add(Scoreboard *board, Run *run, const Catalogue *catalogue, GError **error);

/* NULL if its run had no probe of the feature. */
const FeatureTally *entrant_feature(const Entrant *entrant, const char *name);

/* The refused share in whole percent, which is 0 only for none and 100 only for all. */
unsigned score_percent_refused(Score score);

#endif
