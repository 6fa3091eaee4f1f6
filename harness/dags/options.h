/* The release and the reader's options, as every command that reads DAG files chooses them: from
 * its command line first, and then from the configuration. docs/install.md gives the order. */
#ifndef AIRPACT_DAGS_OPTIONS_H
#define AIRPACT_DAGS_OPTIONS_H

#include "dags/folder.h"
#include "target/config.h"

/* What the command line says. Start from a zeroed one. It owns its members. */
typedef struct {
    char *config;  /* or NULL */
    char *airflow; /* or NULL */
    char *python;  /* or NULL */
    gboolean imports;
    gboolean creates_intervals;
} DagOptions;

void dag_options_clear(DagOptions *given);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DagOptions, dag_options_clear)

/* The release that stands for `version`. If it has another number, a line on standard error says
 * so. The error names `source`, which is the option or the file that gave the version. */
const Release *release_named_by(const char *source, const char *version, GError **error);

/* The release that runs the DAGs, or NULL if airpact doesn't know it. If it is taken from the
 * installed Airflow, a line on standard error says so. `config` may be NULL. */
const Release *dag_release(const DagOptions *given, const Config *config, GError **error);

/* How the files are read for that release. It borrows from `given` and `config`, which may be NULL.
 */
ReaderOptions dag_reader_options(const DagOptions *given, const Config *config,
                                 const Release *release);

#endif
