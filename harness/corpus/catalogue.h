/* The catalogue: every feature that ships with airpact, with its probes. */
#ifndef AIRPACT_CORPUS_CATALOGUE_H
#define AIRPACT_CORPUS_CATALOGUE_H

#include "corpus/corpus.h"

typedef struct {
    /* Of const Feature, the most basic first: a feature's probes rely on none that follows it. */
    GPtrArray *features;
    Corpus *probes; /* owns the features */
} Catalogue;

/* The caller owns the result. */
Catalogue *catalogue_load(GError **error);

/* The features that `scenario` uses, in the catalogue's order. The caller frees the list. */
GPtrArray *catalogue_features_of(const Catalogue *catalogue, const CaseScenario *scenario);

/* The rarest tier among the features that `scenario` uses. */
Tier catalogue_tier_of(const Catalogue *catalogue, const CaseScenario *scenario);

void catalogue_free(Catalogue *catalogue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalogue, catalogue_free)

#endif
