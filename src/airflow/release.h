/* The releases of Airflow that airpact knows, and how each behaves where they differ.
 *
 * Code asks for the trait that decides a behaviour, and never compares versions. Which context
 * keys, members and filters a release has is no trait: that is in its recording,
 * cases/recordings/VERSION/context.json. Each release has one row here, one lock file and one
 * recording, and tests/unit/harness_release_test.c holds the three to each other. */
#ifndef AIRPACT_AIRFLOW_RELEASE_H
#define AIRPACT_AIRFLOW_RELEASE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *version; /* without the patch number, such as "3.3" */

    /* The context has `execution_date` and the other names that Airflow 3 removed. */
    bool has_legacy_names;
    /* A DAG that names no schedule runs every day, rather than only by hand. */
    bool schedules_daily_by_default;
    /* Under a cron string or a timedelta, a run's data interval spans the time between two runs,
     * rather than being empty. */
    bool plain_schedules_have_intervals;
    /* Every run has a logical date, even one that an asset triggered. */
    bool always_has_logical_date;
    /* To xcom_pull, `task_ids=None` means any task and `key=None` any key. */
    bool pull_takes_none_for_any;
    /* The patterns of .airflowignore are regular expressions, rather than globs. */
    bool ignores_by_regex;
    /* `dag['load']` gives the task with that id. */
    bool dag_is_indexed_by_task;
} Release;

/* Oldest first. Every Release that the functions below give is one of these. */
extern const Release RELEASES[];
extern const size_t RELEASE_COUNT;

/* The release that the bundled runtime follows, and the default of --airflow. */
const Release *release_newest(void);

/* The release whose traits hold for `version`, which need not have a row, since users can bring
 * their own Airflow. It is the first of the same major version that is no older, or else the last
 * of that major version, or else the newest. */
const Release *release_nearest(const char *version);

#endif
