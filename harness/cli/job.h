/* What the commands that run a target share: their options, and the run with its known gaps. */
#ifndef AIRPACT_CLI_JOB_H
#define AIRPACT_CLI_JOB_H

#include "cli/command.h"
#include "corpus/corpus.h"
#include "dags/options.h"
#include "judge/known_gaps.h"

/* Start from a zeroed one. It owns all of its members but `target`. */
typedef struct {
    DagOptions given; /* all but `config` and `airflow` go with `dags` */
    char *target_name;
    int jobs;
    Selection selection;
    GStrv operands;
    GStrv dags; /* NULL unless the cases are the templates of these DAG files */
    gboolean is_live;

    Config *config;
    char *airflow; /* the version to compare with */
    Target *target;
    Corpus *corpus;
    KnownGaps *gaps;
    bool is_whole;       /* the command line did not narrow what the target is run on */
    char *reference;     /* with `dags`: the version of Airflow, and who answered for it */
    GArray *not_checked; /* with `dags`: what no case covers */
} Job;

/* Adds the shared options to the command's own, and parses them all. */
bool job_parse(Job *job, CommandLine *line, GError **error);

/* The same for a command that runs no cases, and so takes neither selectors nor operands. */
bool job_parse_target(Job *job, CommandLine *line, GError **error);

/* Loads the configuration and the target alone. */
bool job_load_config(Job *job, GError **error);

/* Does that, and chooses the version of Airflow. */
bool job_load_target(Job *job, GError **error);

/* Loads the configuration, the target, its known gaps and the cases that the operands name. */
bool job_load(Job *job, GError **error);

/* Whether the loaded cases are only some of the corpus. A user's DAGs are no part of that. */
bool job_is_selection(const Job *job);

/* Runs the cases on the target, and applies the known gaps. The caller owns the run. */
Run *job_run(const Job *job, GError **error);

/* The rest is for --dags, in job_dags.c. */

void job_add_dag_options(Job *job, CommandLine *line);

/* For job_load: chooses the release, reads the DAGs, and gets Airflow's answer to each template. */
bool job_load_dags(Job *job, GError **error);

/* Fails because no template executed, and lists the places that were not checked. */
bool job_refuse_failing_dags(const Job *job, GError **error);

/* For job_run. It fails if the run would pass although no task executed. */
bool job_finish_dags(const Job *job, Run *run, GError **error);

/* A sentence on what the templates were compared with. The caller frees it. */
char *job_dags_note(const Job *job);

void job_clear(Job *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

#endif
