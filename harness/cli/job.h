/* What the commands that run a target share: their options, and the run with its known gaps. */
#ifndef AIRPACT_CLI_JOB_H
#define AIRPACT_CLI_JOB_H

#include "cli/command.h"
#include "corpus/corpus.h"
#include "judge/known_gaps.h"
#include "target/config.h"

/* Start from a zeroed one. It owns all of its members but `target`. */
typedef struct {
    char *config_path;
    char *target_name;
    char *airflow;
    int jobs;
    Selection selection;
    GStrv operands;
    GStrv dags; /* NULL unless the cases are the templates of these DAG files */
    gboolean is_live;
    gboolean imports;
    char *python;

    Config *config;
    Target *target;
    Corpus *corpus;
    KnownGaps *gaps;
    bool is_whole;       /* the command line did not narrow what the target is run on */
    char *reference;     /* with `dags`: the version of Airflow, and who answered for it */
    GArray *not_checked; /* with `dags`: what no case covers */
} Job;

/* Adds the shared options to the command's own, and parses them all. */
bool job_parse(Job *job, GOptionContext *options, char **arguments, GError **error);

/* The same for a command that runs no cases, and so takes neither selectors nor operands. */
bool job_parse_target(Job *job, GOptionContext *options, char **arguments, GError **error);

/* Loads the configuration and the target alone. */
bool job_load_target(Job *job, GError **error);

/* Loads the configuration, the target, its known gaps and the cases that the operands name. */
bool job_load(Job *job, GError **error);

/* Whether the loaded cases are only some of the corpus. A user's DAGs are no part of that. */
bool job_is_selection(const Job *job);

/* Runs the cases on the target, and applies the known gaps. The caller owns the run. */
Run *job_run(const Job *job, GError **error);

/* These four are in job_dags.c. job_load calls the second, and job_run the third, which fails when
 * a run would pass although no task executed. The caller frees the note, which says
 * what the templates were compared with. */
void job_add_dag_options(Job *job, GOptionContext *options);
bool job_load_dags(Job *job, GError **error);
bool job_finish_dags(const Job *job, Run *run, GError **error);
char *job_dags_note(const Job *job);

void job_clear(Job *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

#endif
