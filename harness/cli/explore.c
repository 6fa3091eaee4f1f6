/* airpact explore: compares a target with live Airflow on generated templates. */
#include "analysis/explore/explore.h"

#include "cli/job.h"
#include "judge/known_file.h"
#include "judge/recording.h"
#include "report/explore.h"
#include "target/airflow.h"

enum { DEFAULT_COUNT = 5000, DEFAULT_SHRUNK = 100 };

typedef struct {
    Job job;
    char *python;
    gint64 seed;
    int count;
    int most_shrunk;
    gboolean only_list;
    gboolean skip_known;
} Options;

static void options_clear(Options *options) {
    job_clear(&options->job);
    g_free(options->python);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static bool check_options(const Options *options, GError **error) {
    const Job *job = &options->job;
    if (options->only_list &&
        (job->target_name || job->given.config || options->python || job->jobs ||
         options->skip_known || options->most_shrunk != DEFAULT_SHRUNK)) {
        return set_error(error,
                         "--list runs nothing, so it takes only --seed, --count and --airflow");
    }
    if (options->seed < 0 || options->seed > G_MAXUINT32) {
        return set_error(error, "--seed must be from 0 to %u", G_MAXUINT32);
    }
    if (options->count < 1 || options->most_shrunk < 0) {
        return set_error(error, "--count must be positive, and --shrink not negative");
    }
    return true;
}

static bool parse_options(Options *options, CommandLine *line, GError **error) {
    const GOptionEntry entries[] = {
        {"seed", 's', 0, G_OPTION_ARG_INT64, &options->seed, "Which templates to try (1)", "N"},
        {"count", 'n', 0, G_OPTION_ARG_INT, &options->count, "How many (5000)", "N"},
        {"shrink", 0, 0, G_OPTION_ARG_INT, &options->most_shrunk,
         "Shrink and print at most this many finds (100)", "N"},
        {"list", 0, 0, G_OPTION_ARG_NONE, &options->only_list,
         "Only print the templates, as JSON strings"},
        {"skip-known", 0, 0, G_OPTION_ARG_NONE, &options->skip_known,
         "Leave out differences whose cause is a known gap"},
        {"python", 0, 0, G_OPTION_ARG_FILENAME, &options->python,
         "An interpreter that has it; otherwise it is installed into the cache", "PATH"},
        {NULL}};
    command_line_add(line, entries);
    return job_parse_target(&options->job, line, error) && check_options(options, error) &&
           job_load_target(&options->job, error) &&
           check_airflow_version(options->job.airflow, error);
}

static void list_templates(Generator *generator, int count) {
    g_autoptr(GString) line = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        Trial *trial = generator_next(generator);
        append_json_string(g_string_truncate(line, 0), text_of(trial->template));
        puts(line->str);
        trial_free(trial);
    }
}

static Status report(const Options *options, const Target *target, const Exploration *exploration,
                     GError **error) {
    if (exploration->verdicts[VERDICT_REFUSED] == exploration->tried) {
        set_error(error, "nothing was proved: the target refuses every template");
        return STATUS_NO_PROOF;
    }
    if (exploration->answer == EXPLORATION_UNPROVEN) {
        set_error(error, "Airflow answered too few of the templates; check %s",
                  options->python ? options->python : "its installation");
        return STATUS_NO_PROOF;
    }
    g_autoptr(GString) out = g_string_new(NULL);
    append_exploration(out, exploration, target, options->job.airflow);
    fputs(out->str, stdout);
    if (exploration->answer == EXPLORATION_AGREES) {
        return STATUS_PASSED;
    }
    return exploration->answer == EXPLORATION_SILENT ? STATUS_FAILED : STATUS_ONLY_LOUD;
}

static Status explore_and_report(const Options *options, const Runtimes *runtimes,
                                 Generator *generator, GError **error) {
    g_autoptr(KnownGaps) gaps = NULL;
    g_autoptr(GHashTable) accepted = NULL;
    g_autoptr(Diagnosis) diagnosis = NULL;
    if (options->skip_known) {
        RunSettings settings = {.airflow = options->job.airflow, .pool = runtimes->target_pool};
        gaps = known_gaps_read(runtimes->target->known_gaps, error);
        diagnosis = gaps ? diagnosis_new(runtimes->target, settings, NULL, error) : NULL;
        if (!diagnosis) {
            return STATUS_NO_PROOF;
        }
        accepted = known_gaps_extents(gaps, options->job.airflow);
    }
    ExplorationPlan plan = {(size_t)options->count, (size_t)options->most_shrunk, accepted,
                            diagnosis};
    g_auto(Exploration) exploration = {0};
    if (!explore(runtimes, generator, &plan, &exploration, error)) {
        return STATUS_NO_PROOF;
    }
    return report(options, runtimes->target, &exploration, error);
}

static Status search(const Options *options, Generator *generator, GError **error) {
    unsigned jobs = (unsigned)options->job.jobs;
    const Target *target = options->job.target;
    g_autoptr(Pool) pool = pool_start(target, jobs, error);
    if (!pool) {
        return STATUS_NO_PROOF;
    }
    AirflowOptions airflow = {
        .version = options->job.airflow, .python = options->python, .jobs = jobs};
    g_autoptr(Pool) airflow_pool = airflow_start(airflow, error);
    if (!airflow_pool) {
        return STATUS_NO_PROOF;
    }
    return explore_and_report(options, &(Runtimes){target, pool, airflow_pool}, generator, error);
}

Status command_explore(CommandLine *line, GError **error) {
    g_auto(Options) options = {.seed = 1, .count = DEFAULT_COUNT, .most_shrunk = DEFAULT_SHRUNK};
    if (!parse_options(&options, line, error)) {
        return STATUS_NO_PROOF;
    }
    g_autoptr(DiscoveredContext) discovered = discovered_context_load(options.job.airflow, error);
    g_autoptr(Grammar) grammar = discovered ? grammar_load(discovered, error) : NULL;
    if (!grammar) {
        return STATUS_NO_PROOF;
    }
    g_auto(Generator) generator = generator_start(grammar, (guint32)options.seed);
    if (options.only_list) {
        list_templates(&generator, options.count);
        return STATUS_PASSED;
    }
    return search(&options, &generator, error);
}
