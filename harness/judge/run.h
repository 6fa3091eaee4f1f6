/* A run: every result of one target on some scenarios. All reports are views of this.
 *
 * It holds only text that it owns, so it outlives its corpus and can be read back from report.json.
 */
#ifndef AIRPACT_JUDGE_RUN_H
#define AIRPACT_JUDGE_RUN_H

#include "corpus/feature.h"
#include "judge/unchecked.h"
#include "judge/verdict.h"
#include "target/greeting.h"
#include "target/observation.h"

/* How a result stands to the target's known gaps. */
typedef enum {
    STANDING_PASS,
    STANDING_KNOWN,       /* differs exactly as pinned */
    STANDING_NEW,         /* differs, and is not pinned */
    STANDING_CHANGED,     /* differs in another way than pinned */
    STANDING_FIXED,       /* pinned, yet passes */
    STANDING_QUARANTINED, /* its case is set aside, and it crashed, hung or passed */
    STANDING_REFUSED,     /* left out, whether or not it is pinned */
} Standing;

/* By Standing, then NULL. */
extern const char *const STANDING_NAMES[];

/* What a result keeps of an observation; all zero where there is none. A run has thousands of
 * results, and their parsed documents would take several times the memory of their text. */
typedef struct {
    const char *json;
    Text words; /* uncut, and with any control characters */
    ObservedError error;
    bool executed;
} KeptObservation;

/* What a difference does to a pipeline, worst first. The names are a public interface. */
typedef enum {
    HARM_CODE,     /* data runs as code, or is rendered as a template */
    HARM_RAW,      /* template text is sent on unrendered */
    HARM_SILENT,   /* the task runs with a wrong value */
    HARM_LOUD,     /* the task stops */
    HARM_UNJUDGED, /* nothing was compared, for want of either side's answer */
} Harm;

/* By Harm, then NULL. */
extern const char *const HARM_NAMES[];

/* A feature of the catalogue, as a run remembers it. All zero for none. */
typedef struct {
    const char *name;
    Tier tier;
    int repositories; /* of those surveyed, how many use it */
} KeptFeature;

/* Why a result differs: see judge/root_cause.h. All zero on a pass. */
typedef struct {
    const char *symptom; /* how this one result differs; NULL where its `cause` says just that */
    const char *fix;     /* what to do about it */
    KeptFeature feature; /* the failed one that explains it, if any does */
    const char *area;    /* that feature's, if that has failed too; otherwise NULL */
    Harm harm;           /* of this one result */
} RootCause;

/* The verdict on one scenario. Its text belongs to its run. */
typedef struct {
    const char *id;
    const char *case_id;
    const char *name;
    const char *family;
    const char *path;
    const char *file;
    int line;

    Verdict verdict;
    Verdict parity;          /* the same, but for a breach: what it is without the contract */
    unsigned excused_by;     /* of Deviation: those that it needs in order to deviate */
    const char *refused_key; /* NULL unless it is refused */
    const char *lost;        /* see Observation; NULL unless it fails */
    int rule;                /* for a breach; otherwise 0 */
    const char *cause;       /* its root cause in one line; NULL on a pass */
    const char *detail;      /* may be NULL */
    bool ran_in_bash;        /* the harness executed its command */
    RootCause root;
    KeptFeature probes; /* the feature of which its case is a probe */

    Standing standing;
    const char *signature;  /* how it differs, as a known gap pins it; NULL unless it is a gap */
    const char *reason;     /* the pin's, or NULL */
    const char *link;       /* where its known gap or its quarantine is tracked, or NULL */
    const char *quarantine; /* why its case is set aside, whatever its standing; or NULL */

    const char *scenario;    /* as JSON, which is parsed again for the few results that are shown */
    KeptObservation airflow; /* its own answer; none on a match, or when unrecorded or refused */
    KeptObservation predicted; /* on a failure, what the deviations predict, if that is another */
    KeptObservation target;    /* none after a crash or a timeout */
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
    const char *command; /* reruns a result when its id is added, and its file if need be */
    bool id_suffices;    /* the command finds every case without being given its file */
    const char *shard;   /* "I/N", or NULL */
    Scope scope;
    const char *selection;  /* a digest of the ids in all shards; NULL if a report has none */
    const char *unmeasured; /* why strict mode and the context were left out, or NULL */
    GArray *not_checked;    /* of UncheckedPlace; NULL unless the scope is SCOPE_DAGS */
    Greeting greeting;      /* the run holds a reference to its document */
    Versions versions;      /* of what made the recordings, held likewise; may be empty */
    unsigned deviations;    /* of Deviation */
    unsigned waived_rules;  /* as in Target */
    GArray *results;        /* of Result, in the corpus's order */
    GPtrArray *stale;       /* ids that are pinned, and that no case has */
    size_t skipped; /* scenarios that this Airflow cannot run, or that it skips as a target */

    struct Run *earlier; /* the run to compare with, or NULL */

    GStringChunk *strings;
} Run;

Run *run_new(void);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

/* A copy that lives as long as `run`. NULL stays NULL. */
const char *run_keep(Run *run, const char *text);

/* The same for text that many results repeat, of which one copy is kept. */
const char *run_keep_shared(Run *run, const char *text);

/* `feature` may be NULL. */
KeptFeature keep_feature(Run *run, const Feature *feature);

static inline Result *run_result(const Run *run, size_t index) {
    return &g_array_index(run->results, Result, index);
}

static inline bool result_is_expected(const Result *result) {
    return result->standing == STANDING_PASS || result->standing == STANDING_KNOWN ||
           result->standing == STANDING_QUARANTINED || result->standing == STANDING_REFUSED;
}

/* What the target had to give in order to pass. */
static inline const KeptObservation *result_held_to(const Result *result) {
    return result->predicted.json ? &result->predicted : &result->airflow;
}

/* What the results with one root cause share, however the cases were selected: the name of the
 * failed feature, or else the cause's own line. NULL on a pass. */
static inline const char *result_cause_key(const Result *result) {
    if (result->root.area) {
        return result->root.area;
    }
    return result->root.feature.name ? result->root.feature.name : result->cause;
}

/* How this one result differs, whatever that is put down to. NULL on a pass. */
static inline const char *result_symptom(const Result *result) {
    return result->root.symptom ? result->root.symptom : result->cause;
}

/* The size of its scenario, by which the smallest example is chosen. */
static inline size_t result_size(const Result *result) {
    return strlen(result->scenario) - strlen(result->id);
}

/* Whether the target executed any of its tasks. */
bool run_executed_any(const Run *run);

/* Fails if every result is refused, or is a quarantined crash or timeout, since that proves
 * nothing. A shard may be like that. */
bool run_check_judges_any(const Run *run, GError **error);

/* Its results by id. The caller frees the table. */
GHashTable *run_index(const Run *run);

/* Whether every result is expected and no pin is stale. */
bool run_passed(const Run *run);

#endif
