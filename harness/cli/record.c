/* airpact record: its options, and starting the right Airflow. */
#include "cli/record.h"

#include "cli/cases.h"
#include "cli/version.h"
#include "support/terminal.h"
#include "target/airflow.h"

enum {
    CASES_WORTH_A_PROCESS = 250, /* Airflow starts in the time that it takes to answer so many */
};

static void record_job_clear(RecordJob *job) {
    g_free(job->version);
    g_free(job->python);
    g_free(job->release);
    g_clear_pointer(&job->plan, plan_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RecordJob, record_job_clear)

/* Storing another release's answers would mislabel them, so only a check may try one. */
static bool check_options(const RecordJob *job, GError **error) {
    if (job->any_release && !(job->check && job->python)) {
        return set_error(error, "--any-release goes with --check and --python");
    }
    if (job->check && job->all) {
        return set_error(error, "--check writes nothing and --all writes everything; choose one");
    }
    if (job->jobs < 0) {
        return set_error(error, "--jobs must not be negative");
    }
    return check_airflow_version(job->version, error);
}

Pool *record_start_airflow(RecordJob *job, int pass, GError **error) {
    unsigned most = job->jobs > 0 ? (unsigned)job->jobs : g_get_num_processors();
    AirflowOptions airflow = {
        .version = job->version,
        .python = job->python,
        .any_release = job->any_release,
        .other_hash_seed = pass != FIRST_PASS,
        .jobs = MIN(most, job->plan->to_ask->len / CASES_WORTH_A_PROCESS + 1),
    };
    Pool *pool = airflow_start(airflow, error);
    if (pool && job->any_release) {
        job->release = g_strdup(airflow_release(pool));
        print_safely(stdout, "Checking the recordings of %s against Airflow %s.\n", job->version,
                     job->release);
    }
    return pool;
}

static PlanKind plan_kind(const RecordJob *job) {
    if (job->check) {
        return PLAN_CHECK;
    }
    return job->all ? PLAN_ALL : PLAN_CHANGED;
}

Status command_record(CommandLine *line, GError **error) {
    g_autoptr(Corpus) corpus = NULL;
    g_auto(RecordJob) job = {NULL};
    const GOptionEntry entries[] = {
        {"airflow", 0, 0, G_OPTION_ARG_STRING, &job.version,
         help_with_default_airflow("The version to record"), "VERSION"},
        {"python", 0, 0, G_OPTION_ARG_FILENAME, &job.python,
         "An interpreter that has it; otherwise it is installed into the cache", "PATH"},
        {"check", 0, 0, G_OPTION_ARG_NONE, &job.check,
         "Write nothing; fail on drift, an unrecorded case or an orphan"},
        {"any-release", 0, 0, G_OPTION_ARG_NONE, &job.any_release,
         "With --check, try whichever Airflow --python has against the recordings"},
        {"all", 0, 0, G_OPTION_ARG_NONE, &job.all, "Record unchanged cases too"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &job.jobs, "Start at most this many processes", "N"},
        {NULL}};
    command_line_add(line, entries);
    corpus = parse_cases(line, NULL, error);
    if (!job.version || !job.python) { /* an Airflow of the user's own is recorded as what it is */
        settle_airflow_version(&job.version, corpus);
    }
    if (!corpus || !check_options(&job, error)) {
        return STATUS_NO_PROOF;
    }
    job.with_context = corpus->whole_bundle;
    job.plan = plan_new(corpus, job.version, plan_kind(&job), error);
    if (!job.plan) {
        return STATUS_NO_PROOF;
    }
    return job.check ? record_check(&job, error) : record_store(&job, error);
}
