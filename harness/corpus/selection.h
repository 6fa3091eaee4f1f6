/* The options that narrow a command to some scenarios. Values of one option are alternatives;
 * different options must all hold. */
#ifndef AIRPACT_CORPUS_SELECTION_H
#define AIRPACT_CORPUS_SELECTION_H

#include "corpus/case.h"

/* Zeroed, it selects everything. The lists are NULL or NULL-terminated. */
typedef struct {
    char **families; /* --family */
    char **tags;     /* --tag */
    char **names;    /* --name: part of a case's name */
    char **ids;      /* --id: a case's or a scenario's */
    char **paths;    /* --path */
    char **tiers;    /* --tier */
    char *shard;     /* --shard I/N */

    GChecksum *digest; /* if set, it is given every selected scenario, of whichever shard */
} Selection;

/* Removes from `scenarios` those that aren't selected. A selector that matches none of them is an
 * error, which names the nearest one that would. So is a shard that holds none. */
bool selection_apply(const Selection *selection, GPtrArray *scenarios, GError **error);

/* Whether any selector but the shard is set. */
bool selection_narrows(const Selection *selection);

/* Reads "I/N". False unless I is from 1 to N. */
bool parse_shard(const char *shard, guint64 *index, guint64 *count);

/* Adds to the set `picked` those of `scenarios` whose family, case id or own id is `word`. With
 * none, it fails in the same way. */
bool selection_pick(const char *word, const GPtrArray *scenarios, GHashTable *picked,
                    GError **error);

/* Removes from `scenarios` those that are not in the set `picked`. */
void keep_picked(GPtrArray *scenarios, GHashTable *picked);

void selection_clear(Selection *selection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, selection_clear)

#endif
