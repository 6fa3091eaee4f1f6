/* Dates, run types and samples, as people type them. */
#include "cli/render_request.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#include "airflow/release.h"
#include "cli/version.h"
#include "dags/render/exports.h"
#include "dags/written_secrets.h"
#include "support/spelling.h"
#include "support/terminal.h"

/* The options that need parsing, as they were typed. */
typedef struct {
    GStrv dates, starts, variables, connections, params, xcoms;
    char *conf, *format, *variables_file, *connections_file;
} RawOptions;

static void raw_options_clear(RawOptions *raw) {
    g_strfreev(raw->dates);
    g_strfreev(raw->variables);
    g_strfreev(raw->connections);
    g_strfreev(raw->params);
    g_strfreev(raw->xcoms);
    g_strfreev(raw->starts);
    g_free(raw->conf);
    g_free(raw->format);
    g_free(raw->variables_file);
    g_free(raw->connections_file);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RawOptions, raw_options_clear)

static bool add_names(RenderRequest *request, const char *option, char **words, RunNaming naming,
                      GError **error) {
    for (; words && *words; words++) {
        bool is_day = naming == BY_DATE && strlen(*words) <= strlen("2026-01-20");
        RunName name = {is_day ? BY_DAY : naming};
        if (!instant_parse(text_of(*words), &name.moment)) {
            return set_error(error, "--%s %s: write it as 2026-01-20 or 2026-01-20T09:30+01:00",
                             option, *words);
        }
        g_array_append_val(request->names, name);
    }
    return true;
}

static bool read_names(RenderRequest *request, const RawOptions *raw, GError **error) {
    request->names = g_array_new(FALSE, FALSE, sizeof(RunName));
    request->is_dated = raw->dates || raw->starts;
    if (!request->is_dated) {
        RunName today = {BY_DAY, wall_day(instant_now()) * MICROS_PER_DAY};
        g_array_append_val(request->names, today);
    }
    return add_names(request, "date", raw->dates, BY_DATE, error) &&
           add_names(request, "at", raw->starts, BY_START, error);
}

static bool read_config(RenderRequest *request, GError **error) {
    request->config = config_load(request->given.config, error);
    request->release =
        request->config ? dag_release(&request->given, request->config, error) : NULL;
    return request->release != NULL;
}

static json_t *json_or_text(const char *text) {
    json_t *value = json_loads(text, JSON_DECODE_ANY, NULL);
    return value ? value : json_string(text);
}

/* Stores one NAME=VALUE among the samples of its option. */
typedef void AddSample(json_t *samples, const char *name, const char *value);

static void add_text(json_t *samples, const char *name, const char *value) {
    json_object_set_new(samples, name, json_string(value));
}

static void add_value(json_t *samples, const char *name, const char *value) {
    json_object_set_new(samples, name, json_or_text(value));
}

/* `name` is TASK or TASK:KEY. */
static void add_xcom(json_t *samples, const char *name, const char *value) {
    const char *colon = strchr(name, ':');
    g_autofree char *task = g_strndup(name, strcspn(name, ":"));
    add_value(json_section(samples, task), colon ? colon + 1 : "return_value", value);
}

/* Reads each NAME=VALUE of an option into `*samples`, which is made if it is NULL and there are
 * any. The text may hold a secret, so no message repeats it. */
static bool read_pairs(const char *option, char **pairs, AddSample *add, json_t **samples,
                       GError **error) {
    if (!pairs) {
        return true;
    }
    if (!*samples) {
        *samples = json_object();
    }
    for (; *pairs; pairs++) {
        g_auto(GStrv) pair = g_strsplit(*pairs, "=", 2);
        if (!pair[0] || !pair[1]) {
            return set_error(error, "--%s takes NAME=VALUE", option);
        }
        add(*samples, pair[0], pair[1]);
    }
    return true;
}

static bool read_exports(PreviewSamples *samples, const RawOptions *raw, GError **error) {
    if (raw->variables_file) {
        samples->variables = exported_variables(raw->variables_file, error);
        samples->has_all_variables = true;
    }
    if (raw->connections_file && !*error) {
        samples->connections = exported_connections(raw->connections_file, error);
        samples->has_all_connections = true;
    }
    return !*error;
}

static bool take_secrets(RenderRequest *request, GError **error) {
    PreviewSamples *samples = &request->samples;
    if (!samples->variables && !samples->connections) {
        return true;
    }
    request->for_reader = json_pack("{sb}", "all_variables", samples->has_all_variables);
    samples->secrets = secrets_take(samples->variables, samples->connections, request->release,
                                    request->for_reader, error);
    const char *id;
    json_t *text;
    json_object_foreach(samples->connections, id, text) {
        if (json_string_length(text) == 0) {
            print_safely(stderr, "airpact: Airflow could not read the connection '%s'\n", id);
        }
    }
    return samples->secrets != NULL;
}

static bool read_samples(PreviewSamples *samples, const RawOptions *raw, GError **error) {
    if (raw->conf) {
        samples->conf = json_or_text(raw->conf);
        if (!json_is_object(samples->conf)) {
            return set_error(error, "--conf takes a JSON object, such as '{\"rows\": 5}'");
        }
    }
    return read_pairs("var", raw->variables, add_text, &samples->variables, error) &&
           read_pairs("conn", raw->connections, add_text, &samples->connections, error) &&
           read_pairs("param", raw->params, add_value, &samples->params, error) &&
           read_pairs("xcom", raw->xcoms, add_xcom, &samples->xcoms, error);
}

static bool check_run_types(char **types, GError **error) {
    for (; types && *types; types++) {
        if (!g_strv_contains(RUN_KIND_NAMES, *types)) {
            g_autofree char *hint = spelling_hint(*types, RUN_KIND_NAMES);
            return set_error(error, "no run type is called '%s'; %s", *types, hint);
        }
    }
    return true;
}

static bool read_format(RenderRequest *request, const char *format, GError **error) {
    request->is_json = g_strcmp0(format, "json") == 0;
    return !format || request->is_json || g_str_equal(format, "text") ||
           set_error(error, "--format takes text or json");
}

/* An option that could have no effect would leave the user trusting the wrong preview. */
static bool check_effects(const RenderRequest *request, const RawOptions *raw, GError **error) {
    const char *first = request->operands[0];
    bool reads_dags = request->task || render_request_chooses(request) ||
                      (first && g_file_test(first, G_FILE_TEST_IS_REGULAR));
    if (!reads_dags && (request->dag || request->given.imports || request->given.python)) {
        return set_error(error, "--dag, --import and --python go with --task, --all or a file");
    }
    bool has_several_runs =
        request->names->len > 1 || (request->run_types && request->run_types[1]);
    if (has_several_runs && render_request_chooses(request)) {
        return set_error(error, "--all, --field, --out and --format show one run; name just one");
    }
    if (raw->conf && request->run_types &&
        !g_strv_contains((const char *const *)request->run_types, RUN_KIND_NAMES[RUN_MANUAL])) {
        return set_error(error, "--conf is for a manual run; add --run-type manual");
    }
    return true;
}

bool render_request_parse(RenderRequest *request, CommandLine *line, GError **error) {
    g_auto(RawOptions) raw = {NULL};
    const GOptionEntry entries[] = {
        {"task", 0, 0, G_OPTION_ARG_STRING, &request->task, "Preview this task of the DAGs at PATH",
         "ID"},
        {"dag", 0, 0, G_OPTION_ARG_STRING, &request->dag, "The task's DAG, if several have it",
         "ID"},
        {"all", 0, 0, G_OPTION_ARG_NONE, &request->all, "Render every field of every task"},
        {"field", 0, 0, G_OPTION_ARG_STRING, &request->field, "Print this field alone, bare",
         "NAME"},
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &request->out, "Write a file for each field here",
         "DIR"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &raw.format, "text or json", "FORMAT"},
        {"strict", 0, 0, G_OPTION_ARG_NONE, &request->strict, "Fail if any field is incomplete"},
        {"date", 0, 0, G_OPTION_ARG_STRING_ARRAY, &raw.dates,
         "The logical date (today); may be repeated", "DATE"},
        {"at", 0, 0, G_OPTION_ARG_STRING_ARRAY, &raw.starts,
         "The last run that starts by then; may be repeated", "MOMENT"},
        {"airflow", 0, 0, G_OPTION_ARG_STRING, &request->given.airflow,
         help_with_airflow_of_dags("The Airflow that runs it"), "VERSION"},
        {"run-type", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request->run_types,
         "scheduled, manual, backfill or asset_triggered; may be repeated", "TYPE"},
        {"variables", 0, 0, G_OPTION_ARG_FILENAME, &raw.variables_file,
         "What `airflow variables export` wrote", "FILE"},
        {"connections", 0, 0, G_OPTION_ARG_FILENAME, &raw.connections_file,
         "What `airflow connections export` wrote", "FILE"},
        {"var", 0, 0, G_OPTION_ARG_STRING_ARRAY, &raw.variables, "A sample Variable", "KEY=TEXT"},
        {"conn", 0, 0, G_OPTION_ARG_STRING_ARRAY, &raw.connections, "A sample connection",
         "ID=URI"},
        {"xcom", 0, 0, G_OPTION_ARG_STRING_ARRAY, &raw.xcoms, "A sample XCom", "TASK[:KEY]=VALUE"},
        {"param", 0, 0, G_OPTION_ARG_STRING_ARRAY, &raw.params, "A param's value", "NAME=VALUE"},
        {"conf", 0, 0, G_OPTION_ARG_STRING, &raw.conf, "A manual run's conf", "JSON"},
        INTERVALS_OPTION(&request->given),
        IMPORT_OPTION(&request->given),
        PYTHON_OPTION(&request->given),
        CONFIG_OPTION(&request->given.config),
        {NULL}};
    command_line_add(line, entries);
    request->operands = command_line_parse(line, error);
    return request->operands && check_run_types(request->run_types, error) &&
           read_format(request, raw.format, error) && read_names(request, &raw, error) &&
           check_effects(request, &raw, error) && read_config(request, error) &&
           read_exports(&request->samples, &raw, error) &&
           read_samples(&request->samples, &raw, error) && take_secrets(request, error);
}

void render_request_clear(RenderRequest *request) {
    g_strfreev(request->operands);
    g_free(request->task);
    g_free(request->dag);
    dag_options_clear(&request->given);
    g_clear_pointer(&request->config, config_free);
    g_free(request->field);
    g_free(request->out);
    g_strfreev(request->run_types);
    g_clear_pointer(&request->names, g_array_unref);
    json_decref(request->samples.variables);
    json_decref(request->samples.connections);
    json_decref(request->samples.xcoms);
    json_decref(request->samples.params);
    json_decref(request->samples.conf);
    json_decref(request->for_reader);
    g_clear_pointer(&request->samples.secrets, secrets_free);
}

/* Without --run-type it is the DAG's usual run, or a manual one if that is given a conf. */
static bool is_asked_for(const RenderRequest *request, const Dag *dag, RunKind kind) {
    if (request->run_types) {
        return g_strv_contains((const char *const *)request->run_types, RUN_KIND_NAMES[kind]);
    }
    RunKind usual = request->samples.conf ? RUN_MANUAL : RUN_SCHEDULED;
    while (!dag_has_runs(dag, usual, request->release)) {
        usual++; /* ends at RUN_MANUAL, which every DAG has */
    }
    return kind == usual;
}

GArray *render_request_runs(const RenderRequest *request, const Dag *dag, GError **error) {
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(PreviewRun));
    for (RunKind kind = 0; RUN_KIND_NAMES[kind]; kind++) {
        for (size_t i = 0; i < request->names->len && is_asked_for(request, dag, kind); i++) {
            PreviewRun run = {kind, request->release, g_array_index(request->names, RunName, i),
                              .samples = &request->samples};
            if (i > 0 && run.name.naming != BY_START &&
                !run_has_logical_date(dag, kind, run.release)) {
                continue; /* dates don't tell such runs apart */
            }
            if (!dag_find_run(dag, kind, run.name, run.release, &run.found, error)) {
                g_prefix_error(error, "--at names no %s run of this DAG: ", RUN_KIND_NAMES[kind]);
                return NULL;
            }
            g_array_append_val(runs, run);
        }
    }
    return g_steal_pointer(&runs);
}

PreviewRun render_request_run(const RenderRequest *request, const Dag *dag) {
    PreviewRun run = {RUN_SCHEDULED, request->release, g_array_index(request->names, RunName, 0),
                      .samples = &request->samples};
    while (!is_asked_for(request, dag, run.kind)) {
        run.kind++;
    }
    /* Any other kind of run starts at midnight, so that rendering it twice gives the same text. */
    RunName name = run.name;
    if (request->all && !request->is_dated) {
        run.name.naming = name.naming = BY_START;
        name.moment = run.kind == RUN_SCHEDULED ? instant_now() : name.moment;
    }
    g_autoptr(GError) error = NULL;
    if (!dag_find_run(dag, run.kind, name, run.release, &run.found, &error)) {
        dag_find_run(dag, run.kind, (RunName){NEAR, run.name.moment}, run.release, &run.found,
                     NULL);
        run.found.doubt = g_intern_string(error->message);
    }
    return run;
}

Folder *render_request_read(const RenderRequest *request, char *const *paths, bool looks_around,
                            GError **error) {
    /* The samples go to the reader in a file that is only in memory. */
    int file = memfd_create("samples", MFD_CLOEXEC);
    g_autofree char *samples = g_strdup_printf("/proc/%d/fd/%d", getpid(), file);
    ReaderOptions reader = dag_reader_options(&request->given, request->config, request->release);
    reader.looks_around = looks_around;
    reader.imports &= !looks_around;
    reader.samples = request->for_reader ? samples : NULL;
    Folder *folder = NULL;
    if (request->for_reader && json_dumpfd(request->for_reader, file, JSON_COMPACT) != 0) {
        set_error(error, "cannot pass the samples to the reader: %s", g_strerror(errno));
    } else {
        folder = folder_read(paths, reader, error);
    }
    close(file);
    if (folder) {
        folder_hide_secrets(folder, SECRET_FILL_SHOWN);
    }
    return folder;
}
