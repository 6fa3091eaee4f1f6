/* A run: every result of one target on some scenarios. All reports are views of this.
 *
 * It holds only text that it owns, so it outlives its corpus and can be read back from report.json.
 */
#ifndef AIRPACT_JUDGE_RUN_H
#define AIRPACT_JUDGE_RUN_H

#include "judge/verdict.h"
#include "support/json.h"

/* How a result stands to the target's known gaps. */
typedef enum {
    STANDING_PASS,
    STANDING_KNOWN,   /* differs exactly as pinned */
    STANDING_NEW,     /* differs, and is not pinned */
    STANDING_CHANGED, /* differs in another way than pinned */
    STANDING_FIXED,   /* pinned, yet passes */
} Standing;

/* By Standing, then NULL. */
extern const char *const STANDING_NAMES[];

typedef struct {
    const char *id;
    const char *case_id;
    const char *name;
    const char *family;
    const char *path;
    const char *file;
    int line;

    Verdict verdict;
    int rule;           /* for a breach; otherwise 0 */
    const char *cause;  /* NULL on a pass */
    const char *detail; /* may be NULL */
    bool ran_in_bash;   /* the harness executed its command */

    Standing standing;
    const char *signature; /* how it differs, as a known gap pins it; NULL unless it is a gap */
    const char *reason;    /* the pin's, or NULL */

    /* Compact JSON. */
    const char *scenario;
    const char *airflow; /* what the target was held to; NULL on a match, or when unrecorded */
    const char *target;  /* the observation; NULL after a crash or a timeout */
} Result;

/* What the cases of a run were chosen from, before it took its shard. */
typedef enum {
    SCOPE_PART,   /* some of the corpus, or a report that does not say */
    SCOPE_CORPUS, /* all of it */
    SCOPE_DAGS,   /* a user's own templates */
} Scope;

/* By Scope, then NULL. */
extern const char *const SCOPE_NAMES[];

typedef struct Run {
    const char *target;  /* its name in the configuration */
    const char *airflow; /* the version compared with */
    const char *command; /* reruns a result when its file and id are added */
    const char *shard;   /* "I/N", or NULL */
    Scope scope;
    const char *selection;  /* a digest of the ids in all shards; NULL if a report has none */
    const char *unmeasured; /* why strict mode and the context were left out, or NULL */
    json_t *not_checked;    /* with SCOPE_DAGS: what no result covers, as docs/reports.md says */
    json_t *greeting;
    json_t *versions;   /* of what made the recordings; may be NULL */
    json_t *deviations; /* a list of names */
    GArray *results;    /* of Result, in the corpus's order */
    GPtrArray *stale;   /* ids that are pinned, and that no case has */
    size_t skipped;     /* scenarios that this Airflow cannot run, or that it skips as a target */

    /* Each is NULL unless it was asked for. docs/reports.md gives the shape of the first two. */
    json_t *strict;      /* readiness for StrictUndefined */
    json_t *context;     /* the context matrix */
    struct Run *earlier; /* the run to compare with */

    GStringChunk *strings;
} Run;

Run *run_new(void);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

/* A copy that lives as long as `run`. NULL stays NULL. */
const char *run_keep(Run *run, const char *text);
const char *run_keep_json(Run *run, const json_t *value);

static inline Result *run_result(const Run *run, size_t index) {
    return &g_array_index(run->results, Result, index);
}

static inline bool result_is_expected(const Result *result) {
    return result->standing == STANDING_PASS || result->standing == STANDING_KNOWN;
}

/* The size of its scenario, by which the smallest example is chosen. */
static inline size_t result_size(const Result *result) {
    return strlen(result->scenario) - strlen(result->id);
}

/* A new reference to one of a result's JSON members, or NULL where it has none. */
json_t *result_parse(const char *member);

/* Whether `outcome`, a result's `target` or `airflow`, says that the task executed. */
bool has_executed(const char *outcome);

/* Whether the target executed any of its tasks. */
bool run_executed_any(const Run *run);

/* Its results by id. The caller frees the table. */
GHashTable *run_index(const Run *run);

/* Whether every result is expected and no pin is stale. */
bool run_passed(const Run *run);

#endif
