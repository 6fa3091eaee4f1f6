/* airpact explore: compares a target with live Airflow on generated templates. */
#include "analysis/explore/explore.h"

#include "cli/command.h"
#include "cli/version.h"
#include "judge/known_file.h"
#include "judge/recording.h"
#include "report/explore.h"
#include "target/airflow.h"
#include "target/config.h"

enum { DEFAULT_COUNT = 5000, DEFAULT_SHRUNK = 100 };

typedef struct {
    char *config_path;
    char *target_name;
    char *version;
    char *python;
    gint64 seed;
    int count;
    int most_shrunk;
    int jobs;
    gboolean only_list;
    gboolean skip_known;
} Options;

static void options_clear(Options *options) {
    g_free(options->config_path);
    g_free(options->target_name);
    g_free(options->version);
    g_free(options->python);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static bool check_options(const Options *options, GStrv operands, GError **error) {
    if (!refuse_operands(operands, error)) {
        return false;
    }
    if (options->only_list &&
        (options->target_name || options->config_path || options->python || options->jobs ||
         options->skip_known || options->most_shrunk != DEFAULT_SHRUNK)) {
        return set_error(error,
                         "--list runs nothing, so it takes only --seed, --count and --airflow");
    }
    if (options->seed < 0 || options->seed > G_MAXUINT32) {
        return set_error(error, "--seed must be from 0 to %u", G_MAXUINT32);
    }
    if (options->count < 1 || options->most_shrunk < 0 || options->jobs < 0) {
        return set_error(error, "--count must be positive, and --shrink and --jobs not negative");
    }
    return check_airflow_version(options->version, error);
}

static bool parse_options(Options *options, GOptionContext *context, char **arguments,
                          GError **error) {
    const GOptionEntry entries[] = {
        {"seed", 's', 0, G_OPTION_ARG_INT64, &options->seed, "Which templates to try (1)", "N"},
        {"count", 'n', 0, G_OPTION_ARG_INT, &options->count, "How many (5000)", "N"},
        {"shrink", 0, 0, G_OPTION_ARG_INT, &options->most_shrunk,
         "Shrink and print at most this many finds (100)", "N"},
        {"list", 0, 0, G_OPTION_ARG_NONE, &options->only_list,
         "Only print the templates, as JSON strings"},
        {"skip-known", 0, 0, G_OPTION_ARG_NONE, &options->skip_known,
         "Leave out differences whose cause is a known gap"},
        CONFIG_OPTION(&options->config_path),
        {"target", 't', 0, G_OPTION_ARG_STRING, &options->target_name,
         "The runtime to test (native)", "NAME"},
        {"airflow", 0, 0, G_OPTION_ARG_STRING, &options->version,
         help_with_default_airflow("The Airflow to compare with"), "VERSION"},
        {"python", 0, 0, G_OPTION_ARG_FILENAME, &options->python,
         "An interpreter that has it; otherwise it is installed into the cache", "PATH"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &options->jobs,
         "Most processes at once (one a processor)", "N"},
        {NULL}};
    g_option_context_add_main_entries(context, entries, NULL);
    g_auto(GStrv) operands = parse_arguments(context, arguments, error);
    settle_airflow_version(&options->version, NULL);
    return operands && check_options(options, operands, error);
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
    append_exploration(out, exploration, target, options->version);
    fputs(out->str, stdout);
    if (exploration->answer == EXPLORATION_AGREES) {
        return STATUS_PASSED;
    }
    return exploration->answer == EXPLORATION_SILENT ? STATUS_FAILED : STATUS_ONLY_LOUD;
}

static Status explore_and_report(const Options *options, const Runtimes *runtimes,
                                 Generator *generator, GError **error) {
    g_autoptr(KnownGaps) gaps = NULL;
    g_autoptr(Diagnosis) diagnosis = NULL;
    if (options->skip_known) {
        RunSettings settings = {.airflow = options->version, .pool = runtimes->target_pool};
        gaps = known_gaps_read(runtimes->target->known_gaps, error);
        diagnosis = gaps ? diagnosis_new(runtimes->target, settings, NULL, error) : NULL;
        if (!diagnosis) {
            return STATUS_NO_PROOF;
        }
    }
    ExplorationPlan plan = {(size_t)options->count, (size_t)options->most_shrunk, gaps, diagnosis};
    g_auto(Exploration) exploration = {0};
    if (!explore(runtimes, generator, &plan, &exploration, error)) {
        return STATUS_NO_PROOF;
    }
    return report(options, runtimes->target, &exploration, error);
}

static Status search(Options *options, Generator *generator, GError **error) {
    unsigned jobs = (unsigned)options->jobs;
    g_autoptr(Config) config = config_load(options->config_path, error);
    Target *target = config ? config_target(config, options->target_name, error) : NULL;
    if (!target) {
        return STATUS_NO_PROOF;
    }
    target_follow_airflow(target, options->version);
    g_autoptr(Pool) pool = pool_start(target, jobs, error);
    if (!pool) {
        return STATUS_NO_PROOF;
    }
    AirflowOptions airflow = {.version = options->version, .python = options->python, .jobs = jobs};
    g_autoptr(Pool) airflow_pool = airflow_start(airflow, error);
    if (!airflow_pool) {
        return STATUS_NO_PROOF;
    }
    return explore_and_report(options, &(Runtimes){target, pool, airflow_pool}, generator, error);
}

Status command_explore(GOptionContext *context, char **arguments, GError **error) {
    g_auto(Options) options = {.seed = 1, .count = DEFAULT_COUNT, .most_shrunk = DEFAULT_SHRUNK};
    if (!parse_options(&options, context, arguments, error)) {
        return STATUS_NO_PROOF;
    }
    g_autoptr(DiscoveredContext) discovered = discovered_context_load(options.version, error);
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
