/* Runs the Python reader, one process for all the files, and takes in its description. */
#include <assert.h>

#include "dags/reading/description.h"
#include "dags/reading/reader_service.h"
#include "dags/reading/yaml_service.h"
#include "support/json_parse.h"
#include "support/paths.h"
#include "support/python.h"

static bool add_paths(GStrvBuilder *command, char *const *paths, const Overlay *overlay,
                      GError **error) {
    for (; *paths; paths++) {
        if (!g_file_test(*paths, G_FILE_TEST_EXISTS) && !overlay_text(overlay, *paths)) {
            set_error(error, "%s: there is no such file or folder", *paths);
            return false;
        }
        g_autofree char *absolute = g_canonicalize_filename(*paths, NULL);
        g_strv_builder_add(command, absolute);
    }
    return true;
}

/* Tells the reader which operators there are. */
static void add_operators(GStrvBuilder *command, ReaderOptions options) {
    if (options.release->has_core_operators) {
        g_strv_builder_add(command, "--core-operators");
    }
    for (size_t i = 0; i < json_array_size(options.operators); i++) {
        g_autofree char *json = json_dumps(json_array_get(options.operators, i), JSON_ENSURE_ASCII);
        g_autofree char *option = g_strconcat("--operator=", json, NULL);
        g_strv_builder_add(command, option);
    }
}

/* What the reader and the importer are both told. */
static bool add_arguments(GStrvBuilder *command, char *const *paths, ReaderOptions options,
                          int yaml_socket, GError **error) {
    g_autofree char *yaml = g_strdup_printf("--yaml=%d", yaml_socket);
    g_strv_builder_add(command, yaml);
    if (options.release->ignores_by_regex) {
        g_strv_builder_add(command, "--ignore-by-regex");
    }
    add_operators(command, options);
    if (options.samples) {
        g_autofree char *samples = g_strconcat("--samples=", options.samples, NULL);
        g_strv_builder_add(command, samples);
    }
    if (options.reads_hooks) {
        g_strv_builder_add(command, "--hooks");
    }
    if (options.looks_around) {
        g_strv_builder_add(command, "--around");
    }
    if (options.overlay) {
        g_strv_builder_add(command, "--overlay");
    }
    return add_paths(command, paths, options.overlay, error);
}

GStrv reader_command(char *const *paths, ReaderOptions options, int yaml_socket, GError **error) {
    g_autofree char *python = python_find(options.python, "reads DAG files", error);
    if (!python) {
        return NULL;
    }
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    /* -E and -S keep the user's environment and packages out of the interpreter. */
    g_strv_builder_add_many(command, python, "-E", "-S", "-m", "airpact_reader", NULL);
    return add_arguments(command, paths, options, yaml_socket, error) ? g_strv_builder_end(command)
                                                                      : NULL;
}

static Folder *read_without_running(char *const *paths, ReaderOptions options, int yaml_socket,
                                    GError **error) {
    g_auto(GStrv) command = reader_command(paths, options, yaml_socket, error);
    if (!command) {
        return NULL;
    }
    /* Python looks for modules in its working folder, so that must not be the user's. */
    g_autofree char *home = bundled_path("harness/dags/reader");
    g_autofree char *overlay =
        options.overlay ? json_dumps(overlay_files(options.overlay), JSON_COMPACT) : g_strdup("");
    g_autoptr(GError) cause = NULL;
    g_autofree char *output =
        python_run((const char *const *)command, home, text_of(overlay), yaml_socket, &cause);
    g_autoptr(json_t) document = output ? json_parse_shared(text_of(output)) : NULL;
    if (!document) {
        set_error(error, "%s could not read the DAG files: %s", command[0],
                  cause ? cause->message : "it ended without an answer");
        return NULL;
    }
    return description_parse(document, options, error);
}

static Folder *folder_import(char *const *paths, ReaderOptions options, int yaml_socket,
                             GError **error) {
    assert(!options.overlay);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (options.keeps_alternatives) {
        g_strv_builder_add(builder, "--alternatives");
    }
    if (!add_arguments(builder, paths, options, yaml_socket, error)) {
        return NULL;
    }
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_autoptr(Importer) importer = importer_start(options.python, arguments, yaml_socket, error);
    g_autoptr(json_t) document = importer ? importer_receive(importer, error) : NULL;
    Folder *folder = document ? description_parse(document, options, error) : NULL;
    if (!folder) {
        return NULL;
    }
    folder->importer = g_steal_pointer(&importer);
    for (size_t i = 0; i < folder->dag_count; i++) {
        folder->dags[i].importer = folder->importer;
    }
    return folder;
}

Folder *folder_read(char *const *paths, ReaderOptions options, GError **error) {
    g_autoptr(YamlService) yaml = yaml_service_start(error);
    if (!yaml) {
        return NULL;
    }
    int socket = yaml_service_socket(yaml);
    return options.imports ? folder_import(paths, options, socket, error)
                           : read_without_running(paths, options, socket, error);
}
