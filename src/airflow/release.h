/* The releases of Airflow that airpact knows, and how each behaves where they differ.
 *
 * Code asks for the trait that decides a behaviour, and never compares versions. Which context
 * keys and members a release has is no trait: each one's own row has a ReleaseRange, which
 * `airpact context` holds to the recording. Each release has one row here, one lock file and one
 * recording, and tests/unit/harness_release_test.c holds the three to each other. */
#ifndef AIRPACT_AIRFLOW_RELEASE_H
#define AIRPACT_AIRFLOW_RELEASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RELEASE_NUMBER(major, minor) ((major)*100 + (minor))

typedef struct {
    const char *version; /* without the patch number, such as "3.3" */
    uint16_t number;     /* the same as a RELEASE_NUMBER, for release_within alone */

    /* The context has `execution_date` and the other names that Airflow 3 removed. */
    bool has_legacy_names;
    /* A DAG that names no schedule runs every day, rather than only by hand. */
    bool schedules_daily_by_default;
    /* Under a cron string or a timedelta, a run's data interval spans the time between two runs,
     * rather than being empty. */
    bool plain_schedules_have_intervals;
    /* A timedelta has such intervals even when `create_cron_data_intervals` is off. */
    bool deltas_always_have_intervals;
    /* A DAG that doesn't set `catchup` has every run since its start date. */
    bool catches_up_by_default;
    /* Every run has a logical date, even one that an asset triggered. */
    bool always_has_logical_date;
    /* To xcom_pull, `task_ids=None` means any task and `key=None` any key. */
    bool pull_takes_none_for_any;
    /* The patterns of .airflowignore are regular expressions, rather than globs. */
    bool ignores_by_regex;
    /* `dag['load']` gives the task with that id. */
    bool dag_is_indexed_by_task;
    /* A run's id is made of its logical date, rather than of `run_after`. */
    bool names_runs_by_logical_date;
    /* The id of a manual run without a date has a random end, as an asset-triggered run's has. */
    bool names_manual_runs_at_random;
    /* An operator has a `render_template_as_native_obj` of its own. */
    bool operator_chooses_native;
    /* A native `map_index_template` may give any value, rather than only text. */
    bool stores_any_map_index;
    /* A DAG holds the Task SDK's description of a timetable, rather than the scheduler's class. */
    bool sdk_has_timetables;
} Release;

/* The releases that a row of some table holds for. A zeroed range has them all. */
typedef struct {
    uint16_t since;  /* the first that is within it */
    uint16_t before; /* the first that is past it, or 0 */
} ReleaseRange;

/* For a row whose range is called `releases`. */
#define SINCE(major, minor) .releases.since = RELEASE_NUMBER(major, minor)
#define BEFORE(major, minor) .releases.before = RELEASE_NUMBER(major, minor)

static inline bool release_within(const Release *release, ReleaseRange range) {
    return release->number >= range.since && (!range.before || release->number < range.before);
}

/* Oldest first. Every Release that the functions below give is one of these. */
extern const Release RELEASES[];
extern const size_t RELEASE_COUNT;

/* The default of --airflow. */
const Release *release_newest(void);

/* The release whose traits hold for `version`, which need not have a row, since users can bring
 * their own Airflow. It is the first of the same major version that is no older, or else the last
 * of that major version, or else the newest. */
const Release *release_nearest(const char *version);

/* The release that stands for what a user wrote: "2.11", an older "2.7" or a whole "3.1.8". NULL
 * for what is no version, and for one that is newer than any row of its major version. */
const Release *release_standing_for(const char *version);

#endif
