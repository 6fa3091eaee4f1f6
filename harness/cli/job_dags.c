/* --dags: a job on the user's own templates, in place of the recorded cases. */
#include "airflow/release.h"
#include "cli/job.h"
#include "dags/cases/answers.h"
#include "dags/cases/cases.h"
#include "dags/written_secrets.h"
#include "judge/recording.h"
#include "report/not_checked.h"
#include "target/airflow.h"

void job_add_dag_options(Job *job, CommandLine *line) {
    const GOptionEntry entries[] = {
        {"dags", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &job->dags,
         "Use the templates of these DAG files as the cases", "PATH"},
        {"live", 0, 0, G_OPTION_ARG_NONE, &job->is_live,
         "With --dags, compare with real Airflow, not the bundled runtime"},
        INTERVALS_OPTION(&job->given),
        IMPORT_OPTION(&job->given),
        {"python", 0, 0, G_OPTION_ARG_FILENAME, &job->given.python,
         "With --dags, the Python that parses them and, under --live or --import, has Airflow",
         "PROGRAM"},
        {NULL}};
    command_line_add(line, entries);
}

static bool ask_live_airflow(Job *job, GError **error) {
    /* No recording is involved, so the user's own interpreter may have any release. */
    AirflowOptions airflow = {.version = job->airflow,
                              .python = job->given.python,
                              .any_release = true,
                              .jobs = (unsigned)job->jobs};
    g_autoptr(Pool) pool = airflow_start(airflow, error);
    if (!pool) {
        return false;
    }
    job->reference = g_strconcat(airflow_release(pool), ", live", NULL);
    return answer_by_airflow(job->corpus->scenarios, pool, error);
}

/* Keeps the templates of the files that the operands name, which stand in the place of CASES. */
static bool keep_named_files(const Job *job, GError **error) {
    GPtrArray *scenarios = job->corpus->scenarios;
    g_autoptr(GHashTable) picked = g_hash_table_new(NULL, NULL);
    for (char **file = job->operands; *file; file++) {
        g_autofree char *path = g_canonicalize_filename(*file, NULL);
        bool has_any = false;
        for (size_t i = 0; i < scenarios->len; i++) {
            if (g_str_equal(((const CaseScenario *)scenarios->pdata[i])->owner->file->path, path)) {
                g_hash_table_add(picked, scenarios->pdata[i]);
                has_any = true;
            }
        }
        if (!has_any) {
            return set_error(
                error, "%s holds no template of those DAGs; to read several paths, repeat --dags",
                *file);
        }
    }
    if (job->operands[0]) {
        keep_picked(scenarios, picked);
    }
    return true;
}

static bool refuse_for_lack_of_proof(const Job *job, const char *why, GError **error) {
    g_autoptr(GString) list = g_string_new(NULL);
    append_not_checked(list, job->not_checked, false);
    return set_error(error, "nothing was proved: %s%s", why, g_strchomp(list->str));
}

bool job_load_dags(Job *job, GError **error) {
    const Release *release = dag_release(&job->given, job->config, error);
    if (!release) {
        return false;
    }
    job->airflow = g_strdup(release->version);
    target_follow_airflow(job->target, job->airflow);
    ReaderOptions reader = dag_reader_options(&job->given, job->config, release);
    g_autoptr(Folder) folder = folder_read(job->dags, reader, error);
    if (!folder) {
        return false;
    }
    folder_hide_secrets(folder, SECRET_FILL_SENT);
    job->not_checked = unchecked_places_new();
    job->corpus = corpus_of_folder(folder, release, job->not_checked);
    if (job->corpus->scenarios->len == 0) {
        return refuse_for_lack_of_proof(
            job, "no template was found there that can be put to a target", error);
    }
    if (!keep_named_files(job, error) ||
        !selection_apply(&job->selection, job->corpus->scenarios, error)) {
        return false;
    }
    if (job->is_live) {
        return ask_live_airflow(job, error);
    }
    job->reference = g_strdup_printf("%s, as the bundled runtime answers for it", release->version);
    answer_by_engine(job->corpus->scenarios, release);
    return true;
}

bool job_refuse_failing_dags(const Job *job, GError **error) {
    return refuse_for_lack_of_proof(job, "every template fails, as it does on Airflow", error);
}

bool job_finish_dags(const Job *job, Run *run, GError **error) {
    run->airflow = run_keep(run, job->reference);
    run->not_checked = g_array_ref(job->not_checked);
    /* A shard is only a part of the proof, which merge completes. */
    if (run_passed(run) && !run_executed_any(run) && !run->shard) {
        return job_refuse_failing_dags(job, error);
    }
    return true;
}

char *job_dags_note(const Job *job) {
    return g_strdup_printf(
        "Your templates, with made-up Variables, connections and XComs, against Airflow %s.",
        job->reference);
}
