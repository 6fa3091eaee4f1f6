/* airpact upgrade: shows what another release of Airflow does to the tasks of DAG files. */
#include "cli/fixing.h"
#include "cli/output.h"
#include "cli/version.h"
#include "dags/options.h"
#include "dags/upgrade/pins.h"
#include "dags/written_secrets.h"
#include "report/dag_upgrade.h"

typedef struct {
    char *from, *to, *at;
    char *format;
    Output output;
    DagOptions given; /* but for its `airflow` */
    gboolean everything;
    FixFlags fixing;
    GStrv paths;
    Fix *fix; /* once it has been made */
} UpgradeRequest;

/* What --out writes, and the format of each. */
static const char *const REPORTS[] = {"upgrade.html", "upgrade.md", "upgrade.json", NULL};
static const char *const REPORT_FORMATS[] = {"html", "markdown", "json"};

static void request_clear(UpgradeRequest *request) {
    g_free(request->from);
    g_free(request->to);
    g_free(request->at);
    g_free(request->format);
    output_clear(&request->output);
    dag_options_clear(&request->given);
    g_strfreev(request->paths);
    g_clear_pointer(&request->fix, fix_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(UpgradeRequest, request_clear)

static bool parse(UpgradeRequest *request, CommandLine *line, GError **error) {
    const GOptionEntry entries[] = {
        {"from", 0, 0, G_OPTION_ARG_STRING, &request->from,
         "The Airflow that runs the DAGs today (the one that the project pins)", "VERSION"},
        {"to", 0, 0, G_OPTION_ARG_STRING, &request->to,
         help_with_default_airflow("The Airflow to move to"), "VERSION"},
        {"at", 0, 0, G_OPTION_ARG_STRING, &request->at, "Compare the runs of this moment (now)",
         "MOMENT"},
        FIX_OPTIONS(&request->fixing, "Rewrite what can be proved to keep its old values"),
        INTERVALS_OPTION(&request->given),
        {"format", 0, 0, G_OPTION_ARG_STRING, &request->format, "text, markdown, html or json",
         "FORMAT"},
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &request->output.folder,
         "Also write the page, the Markdown and the JSON here", "DIR"},
        {"all", 0, 0, G_OPTION_ARG_NONE, &request->everything,
         "Show every change, and what was not checked"},
        IMPORT_OPTION(&request->given),
        PYTHON_OPTION(&request->given),
        CONFIG_OPTION(&request->given.config),
        {NULL}};
    command_line_add(line, entries);
    request->paths = command_line_parse(line, error);
    if (request->output.folder) {
        output_begin(&request->output, REPORTS, line->words, error);
    }
    if (*error) {
        return false;
    }
    request->format = request->format ? request->format : g_strdup("text");
    if (!text_is_one_of(text_of(request->format), "text markdown html json")) {
        return set_error(error, "--format must be text, markdown, html or json, not '%s'",
                         request->format);
    }
    return request->paths[0] ||
           set_error(error,
                     "name the DAG files or folders, as in 'airpact upgrade dags --from 2.11'");
}

/* The release that runs the DAGs today. Fills in `pin` if it is taken from one. */
static const Release *old_release(const UpgradeRequest *request, const Config *config,
                                  const Release *to, AirflowPin *pin, GError **error) {
    if (request->from) {
        return release_named_by("--from", request->from, error);
    }
    /* A team may have set the configuration ahead, to lint for the release that it moves to. */
    if (config->airflow && release_standing_for(config->airflow) != to) {
        *pin = (AirflowPin){.version = g_strdup(config->airflow), .place = g_strdup(config->path)};
    } else if (!find_airflow_pin(request->paths, request->given.python, pin, error)) {
        return NULL;
    }
    const Release *from = release_named_by(pin->place, pin->version, error);
    if (from == to) {
        set_error(error, "%s pins Airflow %s already; name the one that you come from with --from",
                  pin->place, pin->version);
        return NULL;
    }
    return from;
}

static bool read_options(UpgradeRequest *request, const Config *config, ComparisonOptions *options,
                         AirflowPin *pin, GError **error) {
    *options = (ComparisonOptions){.to = release_newest(),
                                   .at = instant_now() / MICROS_PER_SECOND * MICROS_PER_SECOND,
                                   .names = config->declared.names,
                                   .paths = request->paths};
    if (request->at && !instant_parse(text_of(request->at), &options->at)) {
        return set_error(error, "--at %s: write it as 2026-01-20 or 2026-01-20T09:30+01:00",
                         request->at);
    }
    if (request->to) {
        options->to = release_named_by("--to", request->to, error);
    }
    options->from = options->to ? old_release(request, config, options->to, pin, error) : NULL;
    return options->from != NULL;
}

static bool append_view(GString *out, const char *format, const UpgradeRequest *request,
                        const DagComparison *comparison, GError **error) {
    const Fix *fix = request->fixing.shows ? NULL : request->fix; /* --diff rewrites nothing */
    if (g_str_equal(format, "html")) {
        return append_dag_upgrade_html(out, comparison, fix, error);
    }
    if (g_str_equal(format, "json")) {
        append_dag_upgrade_json(out, comparison, fix);
    } else if (g_str_equal(format, "markdown")) {
        append_dag_upgrade_markdown(out, comparison, fix, request->everything);
    } else {
        append_dag_upgrade_text(out, comparison, palette_for(stdout), request->everything);
    }
    return true;
}

static bool report(const UpgradeRequest *request, const DagComparison *comparison, GError **error) {
    for (size_t i = 0; request->output.folder && REPORTS[i]; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        if (!append_view(text, REPORT_FORMATS[i], request, comparison, error) ||
            !output_file(&request->output, REPORTS[i], text, error)) {
            return false;
        }
    }
    if (request->fixing.shows) { /* the diff is all that is printed */
        return true;
    }
    g_autoptr(GString) out = g_string_new(NULL);
    if (!append_view(out, request->format, request, comparison, error)) {
        return false;
    }
    fputs(out->str, stdout);
    return true;
}

/* A change that was found is certain whatever else could not be read. The lack of one is not. */
static Status status_of(const DagComparison *comparison, GError **error) {
    if (comparison->changes->len > 0) {
        return STATUS_FAILED;
    }
    if (comparison->is_vacuous) {
        set_error(error, "nothing was compared: no task or template there could be followed");
    }
    return dag_comparison_is_proof(comparison) ? STATUS_PASSED : STATUS_NO_PROOF;
}

/* Does what --fix or --diff asks for, if either does. */
static bool fix_files(UpgradeRequest *request, const ComparisonOptions *compared,
                      ReaderOptions reader, GError **error) {
    if (!request->fixing.writes && !request->fixing.shows) {
        return true;
    }
    reader.imports = false;
    request->fix = fix_upgrade(&(ProofOptions){request->paths, reader, compared->names,
                                               compared->from, compared->to, compared->at},
                               error);
    return request->fix && deliver_fix(request->fix, request->fixing, error);
}

Status command_upgrade(CommandLine *line, GError **error) {
    g_auto(UpgradeRequest) request = {NULL};
    g_auto(AirflowPin) pin = {NULL};
    ComparisonOptions compared;
    if (!parse(&request, line, error)) {
        return STATUS_NO_PROOF;
    }
    g_autoptr(Config) config = config_load(request.given.config, error);
    if (!config || !read_options(&request, config, &compared, &pin, error)) {
        return STATUS_NO_PROOF;
    }
    ReaderOptions reader = dag_reader_options(&request.given, config, compared.from);
    reader.keeps_alternatives = true;
    if (!fix_files(&request, &compared, reader, error)) {
        return STATUS_NO_PROOF;
    }
    g_autoptr(Folder) folder = folder_read(request.paths, reader, error);
    if (!folder) {
        return STATUS_NO_PROOF;
    }
    folder_hide_secrets(folder, SECRET_FILL_SHOWN);
    g_autoptr(DagComparison) comparison = compare_releases(folder, &compared);
    comparison->pin_file = pin.place;
    if (request.fix) {
        fix_explain_changes(request.fix, comparison);
    }
    return report(&request, comparison, error) ? status_of(comparison, error) : STATUS_NO_PROOF;
}
