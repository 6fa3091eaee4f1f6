/* From a command line to a judged run. */
#include "cli/job.h"

#include <errno.h>

#include "airflow/release.h"
#include "cli/cases.h"
#include "cli/version.h"
#include "judge/known_file.h"
#include "judge/recording.h"
#include "judge/root_cause.h"
#include "judge/runner.h"
#include "judge/stale.h"
#include "support/paths.h"
#include "support/python.h"
#include "support/terminal.h"

static bool parse_options(Job *job, CommandLine *line, GError **error) {
    const GOptionEntry entries[] = {CONFIG_OPTION(&job->given.config),
                                    {"target", 't', 0, G_OPTION_ARG_STRING, &job->target_name,
                                     "The runtime to test (native)", "NAME"},
                                    {"airflow", 0, 0, G_OPTION_ARG_STRING, &job->given.airflow,
                                     help_with_default_airflow("The Airflow to compare with"),
                                     "VERSION"},
                                    {"jobs", 'j', 0, G_OPTION_ARG_INT, &job->jobs,
                                     "Most processes at once (one a processor)", "N"},
                                    {NULL}};
    command_line_add(line, entries);
    job->operands = command_line_parse(line, error);
    if (!job->operands) {
        return false;
    }
    if (job->jobs < 0) {
        return set_error(error, "--jobs must not be negative");
    }
    return true;
}

bool job_parse(Job *job, CommandLine *line, GError **error) {
    add_selectors(line, &job->selection);
    return parse_options(job, line, error);
}

bool job_parse_target(Job *job, CommandLine *line, GError **error) {
    return parse_options(job, line, error) && refuse_operands(job->operands, error);
}

/* A target's own families and paths apply where the command line chooses none. */
static void apply_scope(Job *job) {
    Selection *selection = &job->selection;
    bool names_cases = (job->operands && job->operands[0]) || selection->families ||
                       selection->tags || selection->names || selection->ids || selection->tiers;
    job->is_whole = !names_cases && !selection->paths && !selection->shard;
    if (!names_cases) {
        selection->families = g_strdupv(job->target->families);
    }
    if (!selection->paths) {
        selection->paths = g_strdupv(job->target->paths);
    }
}

bool job_load_config(Job *job, GError **error) {
    job->config = config_load(job->given.config, error);
    job->target = job->config ? config_target(job->config, job->target_name, error) : NULL;
    return job->target != NULL;
}

static void choose_airflow(Job *job) {
    job->airflow = g_strdup(job->given.airflow);
    config_default_airflow(job->config, &job->airflow);
    settle_airflow_version(&job->airflow, job->corpus);
    target_follow_airflow(job->target, job->airflow);
}

bool job_load_target(Job *job, GError **error) {
    if (!job_load_config(job, error)) {
        return false;
    }
    choose_airflow(job);
    return true;
}

static bool load_cases(Job *job, GError **error) {
    job->gaps = known_gaps_read(job->target->known_gaps, error);
    if (!job->gaps) {
        return false;
    }
    if (job->gaps->lacks_pins) {
        g_autofree char *shown = display_path(job->gaps->pins_path);
        print_safely(stderr,
                     "airpact: %s is missing, so the known gaps excuse nothing; restore it, or "
                     "have `airpact accept` write it\n",
                     shown);
    }
    apply_scope(job);
    job->corpus = corpus_load(job->operands, job->config->case_folders, &job->selection, error);
    if (job->corpus) {
        choose_airflow(job);
    }
    return job->corpus != NULL;
}

bool job_load(Job *job, GError **error) {
    const DagOptions *given = &job->given;
    if (!job->dags &&
        (job->is_live || given->python || given->imports || given->creates_intervals)) {
        return set_error(
            error, "--import, --create-cron-data-intervals, --live and --python go with --dags");
    }
    job->selection.digest = g_checksum_new(G_CHECKSUM_SHA1);
    return job_load_config(job, error) && (job->dags ? job_load_dags : load_cases)(job, error);
}

static void append_option(GString *command, const char *name, const char *value) {
    if (value) {
        g_string_append_printf(command, " --%s ", name);
        append_shell_word(command, value);
    }
}

static bool replaces_targets_paths(const Job *job) {
    return job->target->paths && job->selection.paths &&
           !g_strv_equal((const char **)job->target->paths, (const char **)job->selection.paths);
}

/* Whether an operand is a file or a folder, and not a family or an id of the default corpus. */
static bool names_a_path(char **operands) {
    while (*operands && !g_file_test(*operands, G_FILE_TEST_EXISTS)) {
        operands++;
    }
    return *operands != NULL;
}

/* The program is named as the user named it, so that the line can be pasted as it is. */
static const char *rerun_command(const Job *job, Run *run) {
    g_autoptr(GString) command = g_string_new(NULL);
    g_autofree char *relative = display_path(program_invocation_name);
    append_shell_word(command, strchr(relative, '/') ? relative : program_invocation_name);
    g_string_append(command, " run");
    append_option(command, "config", job->given.config);
    append_option(command, "target", job->target_name);
    bool follows_python = job->dags && (job->given.imports || is_installed_from_wheel());
    if (follows_python || !g_str_equal(job->airflow, release_newest()->version)) {
        append_option(command, "airflow", job->airflow);
    }
    for (char **path = job->selection.paths; replaces_targets_paths(job) && *path; path++) {
        append_option(command, "path", *path);
    }
    for (char **path = job->dags; path && *path; path++) {
        append_option(command, "dags", *path);
    }
    append_option(command, "python", job->given.python);
    g_string_append(command, job->given.imports ? " --import" : "");
    g_string_append(command, job->given.creates_intervals ? " --create-cron-data-intervals" : "");
    g_string_append(command, job->is_live ? " --live" : "");
    g_autofree char *valid = g_utf8_make_valid(command->str, -1); /* for report.json */
    return run_keep(run, valid);
}

static Scope scope_of(const Job *job) {
    if (job->dags) {
        return SCOPE_DAGS;
    }
    if (!job->operands[0] && !selection_narrows(&job->selection)) {
        return SCOPE_CORPUS;
    }
    /* Operands and selectors may add up to all of it. */
    return job->corpus->whole_bundle && !job->config->case_folders[0] ? SCOPE_CORPUS : SCOPE_PART;
}

bool job_is_selection(const Job *job) {
    return !job->dags && (scope_of(job) == SCOPE_PART || job->selection.shard);
}

/* The probes go to the same processes as the cases, since a runtime may be slow to start. */
static Run *run_and_explain(const Job *job, GError **error) {
    g_autoptr(Recordings) recordings = recordings_open(job->airflow, error);
    g_autoptr(Pool) pool = recordings ? pool_start(job->target, (unsigned)job->jobs, error) : NULL;
    if (!pool) {
        return NULL;
    }
    RunSettings settings = {job->airflow, .pool = pool, .recordings = recordings};
    g_autoptr(Run) run = run_scenarios(job->target, job->corpus->scenarios, settings, error);
    return run && find_root_causes(run, job->target, settings, error) ? g_steal_pointer(&run)
                                                                      : NULL;
}

Run *job_run(const Job *job, GError **error) {
    g_autoptr(Run) run = run_and_explain(job, error);
    if (!run) {
        return NULL;
    }
    run->command = rerun_command(job, run);
    run->id_suffices = job->dags || !names_a_path(job->operands);
    run->shard = run_keep(run, job->selection.shard);
    run->scope = scope_of(job);
    run->selection = run_keep(run, g_checksum_get_string(job->selection.digest));
    if (!job->dags) {
        known_gaps_apply(job->gaps, run);
    }
    if (!run_check_judges_any(run, error)) {
        return NULL;
    }
    if (job->dags) {
        return job_finish_dags(job, run, error) ? g_steal_pointer(&run) : NULL;
    }
    bool is_default_corpus = !job->operands || !job->operands[0];
    find_stale_gaps(job->gaps, job->corpus, is_default_corpus, job->config->case_folders, run);
    return g_steal_pointer(&run);
}

void job_clear(Job *job) {
    dag_options_clear(&job->given);
    g_free(job->target_name);
    g_free(job->airflow);
    selection_clear(&job->selection);
    g_strfreev(job->operands);
    g_strfreev(job->dags);
    g_free(job->reference);
    g_clear_pointer(&job->not_checked, g_array_unref);
    g_clear_pointer(&job->config, config_free);
    g_clear_pointer(&job->corpus, corpus_free);
    g_clear_pointer(&job->gaps, known_gaps_free);
}
