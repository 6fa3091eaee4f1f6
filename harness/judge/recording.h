/* What real Airflow answered, looked up by scenario.
 *
 * An answer is an observation without `id` and `log`: {"state", "executed", "fields" or "error",
 * "callbacks"}, with "marks" for a bash command that rendered; or {"unsupported": why}, where that
 * version of Airflow can't run the scenario. Where the answer depends on the database, or on where
 * connections are kept, "alternatives" has the others, by backend. Compare its text only with the
 * functions below, since a span that varies between runs is stored as a placeholder. */
#ifndef AIRPACT_JUDGE_RECORDING_H
#define AIRPACT_JUDGE_RECORDING_H

#include "base/text.h"
#include "corpus/case.h"
#include "target/greeting.h"
#include "target/observation.h"

/* Flags for how Airflow was set up. A scenario's own dag.undefined wins over the first, and the
 * second changes nothing on a run that has a date, so any of them may be asked of any scenario. */
typedef enum {
    VARIANT_STOCK = 0,
    VARIANT_LENIENT = 1,
    VARIANT_NULL_LOGICAL_DATE = 2,
    VARIANT_COUNT = 4,
} Variant;

typedef enum {
    RECORDING_FOUND,
    RECORDING_MISSING,
    RECORDING_STALE,  /* the case has changed since */
    RECORDING_BROKEN, /* the file can't be read: see the error */
} RecordingStatus;

/* One version's recordings. A file is read when it is first needed; use it from one thread. */
typedef struct Recordings Recordings;

/* Whether `version` is of the form 3.3. */
bool check_airflow_version(const char *version, GError **error);

/* Fails only on that check. The caller owns the result. */
Recordings *recordings_open(const char *version, GError **error);

/* Saves time by reading, several at once, the files that these `const CaseScenario *` need. */
void recordings_read_ahead(Recordings *recordings, const GPtrArray *scenarios);

/* Sets `*answer`, which `recordings` owns, when the status is RECORDING_FOUND. */
RecordingStatus recordings_answer(Recordings *recordings, const CaseScenario *scenario,
                                  unsigned variant, const Observation **answer, GError **error);

/* Of what recorded `file`; empty if nothing did. Borrowed. */
Versions recordings_versions(Recordings *recordings, const CaseFile *file);

void recordings_free(Recordings *recordings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recordings, recordings_free)

/* Whether `actual` is `recorded`, which is the answer's fields or any value inside them. Types
 * count, so 1 isn't 1.0; the order of an object's keys doesn't. With a NULL `answer`, a placeholder
 * is only text. */
bool answer_value_matches(const Observation *answer, const json_t *recorded, const json_t *actual);

/* The same for a piece of recorded text, such as a marked span of a bash command. */
bool answer_text_matches(const Observation *answer, Text recorded, Text actual);

#endif
