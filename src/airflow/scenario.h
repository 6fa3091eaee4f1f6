/* A scenario: everything about one task attempt that a template can read. docs/scenario.md gives
 * its JSON form.
 *
 * A Scenario is plain data in a Vm's arena. A list or dict that is absent counts as empty, so a
 * default scenario costs no allocation. Templates may change the lists and dicts that it holds. */
#ifndef AIRPACT_AIRFLOW_SCENARIO_H
#define AIRPACT_AIRFLOW_SCENARIO_H

#include "airflow/facts.h"
#include "airflow/release.h"
#include "value/value.h"

/* A scenario that is malformed. The message names the key. */
extern const ErrorType ScenarioError;

/* The cause of a ScenarioError about the key at `path`, such as "run.type". */
static inline ErrorCause bad_key(Text path) {
    return (ErrorCause){REASON_BAD_KEY, path};
}

/* The same for the member `name` of the object at `parent`, which is "" for the document. */
ErrorCause bad_member(Vm *vm, const char *parent, Value name);

/* Microseconds since 1970 in UTC, or NO_DATE for Python's None. */
typedef int64_t Timestamp;
#define NO_DATE INT64_MIN

typedef enum { PATH_OPERATOR, PATH_BASH, PATH_PYTHON } TaskPath;

typedef enum { UNDEFINED_BY_PROFILE, UNDEFINED_STRICT, UNDEFINED_LENIENT } UndefinedChoice;

typedef struct {
    Timestamp data_interval_start;
    Timestamp data_interval_end;
    Timestamp start_date;
    Timestamp end_date;
} PreviousRun;

typedef struct {
    Text type;                /* one that run_type_exists */
    Text id;                  /* empty: made by scenario_run_id */
    bool is_named_by_airflow; /* an empty id is the one that the release makes, and no sample */
    Text state;
    Timestamp logical_date;
    Timestamp data_interval_start;
    Timestamp data_interval_end;
    Timestamp run_after;
    Timestamp start_date;
    Value conf; /* dict */
    PreviousRun previous_success;
    Value partition_key; /* str or None */
    Timestamp partition_date;
    Value triggering_user_name; /* str or None; absent for the sample of the run's type */
    Value asset_events;         /* list of events from asset_event_new */
} RunSpec;

typedef struct {
    Text id;
    Value params; /* dict of values and Params */
    bool native;
    UndefinedChoice undefined;
    Value schedule;   /* str, timedelta or None; a dict stands for a timetable */
    Value macros;     /* dict */
    Value jinja;      /* dict */
    Value files;      /* dict of name to text, looked in first */
    Value searchpath; /* list of real folders. Never read from a scenario's JSON */
    Value attributes; /* dict */
} DagSpec;

typedef struct {
    Text id;
    Text operator_name; /* the class: BashOperator and PythonOperator on their own paths */
    Value params;       /* dict of values and Params */
    Value template_ext; /* list of str; the bash path adds .sh and .bash by itself */
    int64_t retries;
    int64_t try_number;
    bool has_failure_callback;
    Timestamp start_date;
    int64_t map_index; /* -1 unless mapped */
    int64_t map_length;
    Value inlets;     /* list of assets */
    Value outlets;    /* list of assets */
    Value upstream;   /* list of task ids */
    Value referenced; /* list of the tasks whose XComs the fields refer to: upstream as well */
    Value attributes; /* dict */
} TaskSpec;

typedef struct {
    const Release *release; /* the Airflow that the attempt follows. Never read from the JSON */
    Text id;
    TaskPath path;
    Value fields; /* dict, in rendering order */
    RunSpec run;
    DagSpec dag;
    TaskSpec task;
    Value variables;   /* dict of key to text */
    Value connections; /* dict of id to URI or JSON text */
    /* NAME=VALUE strings ending with NULL, or NULL. As in Airflow, AIRFLOW_VAR_KEY and
     * AIRFLOW_CONN_ID are looked for here before the two dicts. */
    char *const *environment;
    Value xcoms; /* dict of task id to a dict of key to value */
    struct {
        bool jinja2;
        bool task_sdk;
    } image;
    Facts unknown; /* a template that reads one of these fails, whatever its members above hold */
    /* For a task file, and otherwise absent: its document, whose keys make single members known,
     * and a dict of the values of the keys that only a task file has. See stated.h. */
    Value document;
    Value stated;
} Scenario;

/* The defaults of docs/scenario.md, with no fields and every fact known. */
Scenario scenario_default(const Release *release);

/* Reads the parsed JSON or YAML `document`, which it changes in place and keeps parts of. Top-level
 * keys among the space-separated `foreign_keys` (or NULL) are left to the caller; any other unknown
 * key is a ScenarioError. Even on failure, `scenario->id` is set if it could be read. */
bool scenario_read(Vm *vm, Value document, const char *foreign_keys, const Release *release,
                   Scenario *scenario);

/* The same, but with no sample standing in for an id, the operator or a part of an asset event.
 * Every fact is marked unknown, for the caller to mark those that the document gives. */
bool scenario_read_bare(Vm *vm, Value document, const char *foreign_keys, const Release *release,
                        Scenario *scenario);

/* Reads an ISO 8601 date or time. One without an offset is in UTC. On failure the ScenarioError
 * names `key`. */
bool timestamp_read(Vm *vm, const char *key, Text text, Timestamp *out);

/* The run's id, given or made, as a str. */
Value scenario_run_id(Vm *vm, const Scenario *scenario);

bool run_type_exists(Text type);

#endif
