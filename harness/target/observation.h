/* An observation: what one attempt at a task did, as a target reports it. Airflow's answers,
 * recorded or live, are observations too.
 *
 * This is a view of a JSON document, read once where that comes in. Every pointer in it is borrowed
 * from `json`, so it is passed by value and lives as long as that does. */
#ifndef AIRPACT_TARGET_OBSERVATION_H
#define AIRPACT_TARGET_OBSERVATION_H

#include "support/json.h"

/* The key under which an answer for a user's DAGs says why a file could not be read. */
#define ANSWER_UNREAD "unread"

/* A part that is not given is empty, never NULL. */
typedef struct {
    const char *type;
    const char *message;
    const char *field; /* the one that failed to render */
} ObservedError;

typedef struct {
    unsigned count;
    unsigned on_failure; /* how many of those were on_failure_callback */
    const char *error;   /* the type of the error that on_failure_callback was handed, if told */
    bool are_absent;     /* null: the runtime gives this task no callbacks at all */
} ObservedCallbacks;

typedef struct {
    json_t *json;            /* the document, to store or show it whole; NULL when there is none */
    const char *flaw;        /* how it breaks the protocol; NULL when it is well formed */
    const char *refusal;     /* why the task is refused before it starts, or NULL */
    const char *refused_key; /* the scenario's key for which it is never deployed, or NULL */
    const char *state;       /* such as "success"; NULL in a refusal */
    json_t *fields;          /* the values that the task got, by name, or NULL */
    ObservedError error;
    const json_t *log; /* a list of strings, or NULL */
    ObservedCallbacks callbacks;
    bool executed;
    const char *lost; /* what the imitated agent dropped or changed on the way, or NULL */

    /* Only Airflow's answers have these. */
    bool varies;          /* its text holds placeholders: see judge/recording.h */
    const json_t *marks;  /* see observation_mark */
    json_t *alternatives; /* other right answers, by the backend that gives each; or NULL */
    const char *unread;   /* why a DAG file could not be read, or NULL */
} Observation;

/* The bytes of a bash command that one tag printed. */
typedef struct {
    size_t start, end;
} ObservedMark;

/* It takes anything, and sets `flaw`. NULL gives an observation of nothing: no error, and not
 * executed. */
Observation observation_read(const json_t *json);

/* A copy that holds a reference to the document, until observation_clear. */
Observation observation_keep(const Observation *observation);
void observation_clear(Observation *observation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Observation, observation_clear)

/* The bash command among `fields`, which are a scenario's or an observation's; or empty text. */
static inline Text command_in(const json_t *fields) {
    return json_text(json_object_get(fields, "bash_command"));
}

static inline bool observation_has_state(const Observation *observation, const char *state) {
    return g_strcmp0(observation->state, state) == 0;
}

static inline size_t observation_mark_count(const Observation *answer) {
    return json_array_size(answer->marks);
}

ObservedMark observation_mark(const Observation *answer, size_t index);

#endif
