/* A target's known gaps: the root causes that its owners accept, each with a reason, and the pins
 * that say exactly which results each excuses. Every pin's cause has an entry. */
#ifndef AIRPACT_JUDGE_KNOWN_GAPS_H
#define AIRPACT_JUDGE_KNOWN_GAPS_H

#include "judge/pins.h"
#include "judge/run.h"

/* The cause of each pin of format 1, until `accept` sees its result. */
#define CAUSE_NOT_SORTED "not sorted yet"

/* A root cause that is accepted, or a case that is quarantined. */
typedef struct {
    const char *reason;
    const char *link;     /* may be NULL */
    GTree *other_reasons; /* by label: those of some of its results alone */
} Entry;

/* It owns all of its members, and their text. */
typedef struct {
    GTree *causes;     /* of Entry, by result_cause_key */
    GTree *quarantine; /* of Entry, by the id of a case or of one result */
    Pins *pins;
    char *path; /* NULL for a target without a file, as is the next */
    char *pins_path;
    bool has_pins_file; /* the file is of format 2, which keeps its pins apart */
    bool lacks_pins;    /* it has causes, and that file is missing */
    char *as_read;      /* the entries as they would have been written, before any change */
    GStringChunk *strings;
} KnownGaps;

KnownGaps *known_gaps_new(void);
void known_gaps_free(KnownGaps *gaps);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KnownGaps, known_gaps_free)

/* Adds or replaces an entry in `tree`, which is the causes or the quarantine of `gaps`. */
Entry *known_gaps_add(KnownGaps *gaps, GTree *tree, const char *key, const char *reason,
                      const char *link);

/* The label by which a pin of `entry` has this reason, which the entry gains if need be. NULL for
 * its main reason. */
const char *known_gaps_label(KnownGaps *gaps, Entry *entry, const char *reason);

/* How far the pins of one cause go. */
typedef struct {
    bool executes;  /* some pinned task ran, where the others only fail */
    unsigned rules; /* by rule_bit: those of the contract that are broken */
} Extent;

/* The Extent of each cause that has a pin on `release`. The caller frees the table, whose keys are
 * borrowed from `gaps`. */
GHashTable *known_gaps_extents(const KnownGaps *gaps, const char *release);

/* Sets the standing of each result of `run`, and what its entries say of it. */
void known_gaps_apply(const KnownGaps *gaps, Run *run);

#endif
