/* airpact record: its options, and starting the right Airflow. */
#include "cli/record.h"

#include "cli/cases.h"
#include "support/terminal.h"

enum {
    SCENARIO_SECONDS = 60,
    CASES_WORTH_A_PROCESS = 250, /* Airflow starts in the time that it takes to answer so many */
};

static void record_job_clear(RecordJob *job) {
    g_free(job->version);
    g_free(job->python);
    g_clear_pointer(&job->plan, plan_free);
    g_clear_pointer(&job->target, target_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RecordJob, record_job_clear)

/* A check may try another release against the recordings. Storing its answers there would mislabel
 * them. */
static bool check_version(const RecordJob *job, const Pool *pool, GError **error) {
    const char *found =
        json_member_string(json_object_get(pool_greeting(pool), "versions"), "airflow");
    if (!found) {
        return set_error(error, "%s gave no Airflow version in its greeting", job->python);
    }
    if (g_str_has_prefix(found, job->version) && found[strlen(job->version)] == '.') {
        return true;
    }
    if (job->check) {
        print_safely(stdout, "Checking the recordings of %s against Airflow %s.\n", job->version,
                     found);
        return true;
    }
    return set_error(error, "%s has Airflow %s, not %s; say which you mean with --airflow",
                     job->python, found, job->version);
}

Pool *record_start_airflow(RecordJob *job, int pass, GError **error) {
    if (!job->target) {
        job->python = job->python ? job->python : install_airflow(job->version, error);
        if (!job->python) {
            return NULL;
        }
        job->target = target_airflow(job->python);
        job->target->timeout = SCENARIO_SECONDS;
    }
    target_setenv(job->target, "PYTHONHASHSEED", pass == FIRST_PASS ? "1" : "2");
    unsigned most = job->jobs > 0 ? (unsigned)job->jobs : g_get_num_processors();
    unsigned jobs = MIN(most, job->plan->takes->len / CASES_WORTH_A_PROCESS + 1);
    g_autoptr(Pool) pool = pool_start(job->target, jobs, error);
    return pool && check_version(job, pool, error) ? g_steal_pointer(&pool) : NULL;
}

static PlanKind plan_kind(const RecordJob *job) {
    if (job->check) {
        return PLAN_CHECK;
    }
    return job->all ? PLAN_ALL : PLAN_CHANGED;
}

Status command_record(GOptionContext *options, char **arguments, GError **error) {
    g_autoptr(Corpus) corpus = NULL;
    g_auto(RecordJob) job = {NULL};
    const GOptionEntry entries[] = {
        {"airflow", 0, 0, G_OPTION_ARG_STRING, &job.version,
         "The version to record (" NEWEST_AIRFLOW ")", "VERSION"},
        {"python", 0, 0, G_OPTION_ARG_FILENAME, &job.python,
         "An interpreter that has it; otherwise it is installed into the cache", "PATH"},
        {"check", 0, 0, G_OPTION_ARG_NONE, &job.check,
         "Write nothing; fail on drift, an unrecorded case or an orphan"},
        {"all", 0, 0, G_OPTION_ARG_NONE, &job.all, "Record unchanged cases too"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &job.jobs, "Start at most this many processes", "N"},
        {NULL}};
    g_option_context_add_main_entries(options, entries, NULL);
    corpus = parse_cases(options, arguments, error);
    job.version = job.version ? job.version : g_strdup(NEWEST_AIRFLOW);
    if (!corpus || !check_airflow_version(job.version, error)) {
        return STATUS_NO_PROOF;
    }
    job.with_context = corpus->whole_bundle;
    job.plan = plan_new(corpus, job.version, plan_kind(&job), error);
    if (!job.plan) {
        return STATUS_NO_PROOF;
    }
    return job.check ? record_check(&job, error) : record_store(&job, error);
}
