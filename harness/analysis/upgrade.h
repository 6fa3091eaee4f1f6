/* What an upgrade of Airflow does to templates, from the recordings of both versions. */
#ifndef AIRPACT_ANALYSIS_UPGRADE_H
#define AIRPACT_ANALYSIS_UPGRADE_H

#include <glib.h>

/* What it does to one case. Worst first. */
typedef enum {
    UPGRADE_CHANGES_SILENTLY,
    UPGRADE_FAILS,
    UPGRADE_RENDERS,
    UPGRADE_OTHER_ERROR,
    UPGRADE_INCOMPARABLE, /* one of the versions can't run it */
    UPGRADE_SAME,
} UpgradeEffect;

enum {
    UPGRADE_EFFECT_COUNT = UPGRADE_SAME + 1,
    UPGRADE_LISTED_COUNT = UPGRADE_INCOMPARABLE, /* the effects from there on are only counted */
};

/* A case that changes, in words, on the path where it fares worst. */
typedef struct {
    char *id;
    char *template;
    char *before, *after; /* each version's answer */
} UpgradeCase;

/* It owns all that it points to. */
typedef struct {
    char *before, *after; /* the versions */
    size_t counts[UPGRADE_EFFECT_COUNT];
    GPtrArray *cases[UPGRADE_LISTED_COUNT]; /* of UpgradeCase, in the corpus's order */
} Upgrade;

/* `scenarios` holds `const CaseScenario *`, with those of a case together. The caller owns the
 * result. Fails if one is not recorded for both versions. */
Upgrade *compare_versions(const GPtrArray *scenarios, const char *before, const char *after,
                          GError **error);

void upgrade_free(Upgrade *upgrade);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Upgrade, upgrade_free)

#endif
