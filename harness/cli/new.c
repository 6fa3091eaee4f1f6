/* airpact new: writes a case in a file of its own, then records it and runs it. It
 * never changes a file that exists, and leaves none behind that doesn't load. */
#include <glib/gstdio.h>

#include "cli/job.h"
#include "corpus/lua_source.h"
#include "corpus/sources.h"
#include "report/terminal.h"
#include "support/paths.h"
#include "support/terminal.h"

typedef struct {
    char *template_text;
    char *run_type;
    char *date;
    char **params;
    char **placeholders;
    gboolean execute;
    char *folder;
    char *python;
    Job job;
} NewOptions;

static void new_options_clear(NewOptions *options) {
    g_free(options->template_text);
    g_free(options->run_type);
    g_free(options->date);
    g_strfreev(options->params);
    g_strfreev(options->placeholders);
    g_free(options->folder);
    g_free(options->python);
    job_clear(&options->job);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NewOptions, new_options_clear)

static void add_options(CommandLine *line, NewOptions *options) {
    const GOptionEntry entries[] = {
        {"template", 0, 0, G_OPTION_ARG_STRING, &options->template_text, "What to render", "TEXT"},
        {"run", 0, 0, G_OPTION_ARG_STRING, &options->run_type,
         "scheduled, manual, backfill or asset_triggered", "TYPE"},
        {"date", 0, 0, G_OPTION_ARG_STRING, &options->date, "The run's logical date", "DATE"},
        {"param", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->params, "A param of the DAG",
         "NAME=TEXT"},
        {"placeholder", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->placeholders,
         "What may vary: uuid, address, clock or random", "KIND"},
        {"execute", 0, 0, G_OPTION_ARG_NONE, &options->execute,
         "Really run the command in bash, now and in every run", NULL},
        {"cases", 0, 0, G_OPTION_ARG_FILENAME, &options->folder,
         "Where FAMILY is (the first of airpact.yaml's cases, or ./cases)", "DIR"},
        CONFIG_OPTION(&options->job.given.config),
        {"python", 0, 0, G_OPTION_ARG_FILENAME, &options->python, "As for record", "PATH"},
        {"airflow", 0, 0, G_OPTION_ARG_STRING, &options->job.given.airflow, "As for run",
         "VERSION"},
        {"target", 0, 0, G_OPTION_ARG_STRING, &options->job.target_name, "As for run", "NAME"},
        {NULL}};
    command_line_add(line, entries);
}

static bool append_params(GString *out, char **params, GError **error) {
    g_string_append(out, "  dag = { params = t.dict {");
    for (; *params; params++) {
        g_auto(GStrv) parts = g_strsplit(*params, "=", 2);
        if (g_strv_length(parts) != 2) {
            return set_error(error, "--param takes NAME=TEXT, not '%s'", *params);
        }
        g_string_append(out, " { ");
        append_lua_string(out, text_of(parts[0]));
        g_string_append(out, ", ");
        append_lua_string(out, text_of(parts[1]));
        g_string_append(out, params[1] ? " }," : " }");
    }
    g_string_append(out, " } },\n");
    return true;
}

static bool append_run(GString *out, const NewOptions *options, GError **error) {
    const char *type = options->run_type ? options->run_type : "scheduled";
    if (!text_is_one_of(text_of(type), "scheduled manual backfill asset_triggered")) {
        return set_error(
            error, "--run takes scheduled, manual, backfill or asset_triggered, not '%s'", type);
    }
    g_string_append_printf(out, "  run = t.%s%s", type, options->date ? " " : "()");
    if (options->date) {
        append_lua_string(out, text_of(options->date));
    }
    g_string_append(out, ",\n");
    return true;
}

static void append_placeholders(GString *out, char **kinds) {
    g_string_append(out, "  placeholders = { ");
    for (; *kinds; kinds++) {
        append_lua_string(out, text_of(*kinds));
        g_string_append(out, kinds[1] ? ", " : " },\n");
    }
}

static bool write_case(const char *path, const char *name, const NewOptions *options,
                       GError **error) {
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        return set_error(error, "%s exists already; edit it, or choose another name", path);
    }
    g_autoptr(GString) out = g_string_new("local t = require \"airpact\"\n\nt.case ");
    append_lua_string(out, text_of(name));
    g_string_append(out, " {\n  template = ");
    append_lua_string(out, text_of(options->template_text));
    g_string_append(out, ",\n");
    if (((options->run_type || options->date) && !append_run(out, options, error)) ||
        (options->params && !append_params(out, options->params, error))) {
        return false;
    }
    if (options->placeholders) {
        append_placeholders(out, options->placeholders);
    }
    if (options->execute) {
        g_string_append(out, "  execute = true,\n");
    }
    g_string_append(out, "}\n");
    return write_file(path, out->str, out->len, error);
}

/* It has to load beside the default corpus and the rest of its family, where its id may be taken.
 */
static bool keep_if_sound(const char *path, const Config *config, GError **error) {
    g_autofree char *family_folder = g_path_get_dirname(path);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)config->case_folders);
    g_strv_builder_add(builder, family_folder);
    g_auto(GStrv) folders = g_strv_builder_end(builder);
    g_autoptr(Corpus) corpus = corpus_load(NULL, folders, &(Selection){NULL}, error);
    if (!corpus) {
        g_remove(path);
        g_rmdir(family_folder);
        g_prefix_error(error, "the case was not written: ");
    }
    return corpus != NULL;
}

static char *path_for(const char *family, const char *name, const NewOptions *options,
                      const Config *config, GError **error) {
    g_autofree char *plain_family = slug_of(family, "_");
    if (!*family || !g_str_equal(family, plain_family) || g_str_equal(family, RECORDINGS_FOLDER)) {
        set_error(error,
                  "'%s' can't be a family: use a word such as macros, and --cases for the "
                  "folder that holds it",
                  family);
        return NULL;
    }
    const char *folder = options->folder ? options->folder : config->case_folders[0];
    g_autofree char *slug = slug_of(name, "");
    if (!*slug) {
        set_error(error, "the name '%s' has no letter or digit; say what the case shows", name);
        return NULL;
    }
    g_autofree char *file = g_strconcat(slug, ".lua", NULL);
    g_autofree char *path = g_build_filename(folder ? folder : "cases", family, file, NULL);
    return display_path(path);
}

static Status record(const char *path, const NewOptions *options, GError **error) {
    const char *passed_on[][2] = {{"--config", options->job.given.config},
                                  {"--airflow", options->job.given.airflow},
                                  {"--python", options->python},
                                  {"--", path}};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, g_get_prgname());
    for (size_t i = 0; i < COUNT_OF(passed_on); i++) {
        if (passed_on[i][1]) {
            g_strv_builder_add_many(builder, passed_on[i][0], passed_on[i][1], NULL);
        }
    }
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_auto(CommandLine) line = command_line_start(arguments, NULL);
    return command_record(&line, error);
}

static bool lies_in(const char *folder, const char *path) {
    g_autofree char *outer = realpath(folder, NULL);
    g_autofree char *inner = realpath(path, NULL);
    return outer && inner && g_str_has_prefix(inner, outer) && inner[strlen(outer)] == '/';
}

static bool is_in_default_corpus(const char *path, const Config *config) {
    for (char **folder = config->case_folders; *folder; folder++) {
        if (lies_in(*folder, path)) {
            return true;
        }
    }
    g_autofree char *bundled = bundled_path("cases");
    return lies_in(bundled, path);
}

/* A regression case that no later run takes protects nothing, and its author must hear of it. */
static void warn_if_left_out(const char *path, const Job *job, const Run *run) {
    const Result *result = run_result(run, 0);
    const Target *target = job->target;
    if (!is_in_default_corpus(path, job->config)) {
        g_autofree char *family_folder = g_path_get_dirname(path);
        g_autofree char *folder = g_path_get_dirname(family_folder);
        print_safely(stdout,
                     "Later runs will leave this case out: add '%s' to `cases` in airpact.yaml.\n",
                     folder);
    }
    if (target->families && !g_strv_contains((const char **)target->families, result->family)) {
        print_safely(stdout,
                     "Later runs of %s will leave this case out: add '%s' to its `families`.\n",
                     target->name, result->family);
    }
}

/* Without report files: they would replace those of the last whole run. */
static Status try_on_target(const char *path, Job *job, GError **error) {
    job->operands = g_strdupv((char *[]){(char *)path, NULL});
    g_autoptr(Run) run = job_load(job, error) ? job_run(job, error) : NULL;
    if (!run) {
        return STATUS_NO_PROOF;
    }
    g_autoptr(Summary) summary = summarise(run);
    print_run(stdout, run, summary, true);
    warn_if_left_out(path, job, run);
    return run_passed(run) ? STATUS_PASSED : STATUS_FAILED;
}

static Status record_and_run(const char *path, NewOptions *options, GError **error) {
    print_safely(stdout, "Wrote %s\n", path);
    fflush(stdout);
    Status status = record(path, options, error);
    if (status != STATUS_PASSED) {
        print_safely(stderr, "The case is kept. Go on with 'airpact record' on %s\n", path);
        return status;
    }
    putchar('\n');
    return try_on_target(path, &options->job, error);
}

Status command_new(CommandLine *line, GError **error) {
    g_auto(NewOptions) chosen = {NULL};
    add_options(line, &chosen);
    g_auto(GStrv) operands = command_line_parse(line, error);
    if (!operands) {
        return STATUS_NO_PROOF;
    }
    if (g_strv_length(operands) != 2 || !chosen.template_text ||
        !g_utf8_validate(operands[0], -1, NULL) || !g_utf8_validate(operands[1], -1, NULL)) {
        set_error(
            error,
            "give a family, a name and a template, as in: "
            "airpact new macros \"ds_add goes back\" --template '{{ macros.ds_add(ds, -1) }}'");
        return STATUS_NO_PROOF;
    }
    g_autoptr(Config) config = config_load(chosen.job.given.config, error);
    g_autofree char *path =
        config ? path_for(operands[0], operands[1], &chosen, config, error) : NULL;
    if (!path || !write_case(path, operands[1], &chosen, error) ||
        !keep_if_sound(path, config, error)) {
        return STATUS_NO_PROOF;
    }
    config_default_airflow(config, &chosen.job.given.airflow); /* which `record` would not heed */
    return record_and_run(path, &chosen, error);
}
