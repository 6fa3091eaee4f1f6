/* Runs the Python reader, one process for all the files, and takes in its answer. */
#include "dags/folder.h"

#include "support/paths.h"

static const char *const ROLES[] = {"template",   "field",    "body",      "param",
                                    "macro",      "literal",  "reference", "pull",
                                    "unresolved", "doubtful", NULL};
static const char *const SCHEDULES[] = {"none",     "default", "plain", "instant",
                                        "interval", "other",   NULL};

static int index_in(const char *const *names, const char *name) {
    int index = 0;
    while (names[index + 1] && g_strcmp0(names[index], name) != 0) {
        index++;
    }
    return index;
}

static bool flag(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

static int integer_at(const json_t *array, size_t index) {
    return (int)json_integer_value(json_array_get(array, index));
}

/* From the file, line and column that stand in `array` from `first` on. */
static Location location_in(const json_t *array, size_t first) {
    return (Location){json_string_value(json_array_get(array, first)), integer_at(array, first + 1),
                      integer_at(array, first + 2)};
}

static Names names_in(const json_t *object, const char *key) {
    const json_t *names = json_object_get(object, key);
    return (Names){json_object_get(names, "known"), flag(names, "open")};
}

static DagString *strings_in(const json_t *owner, size_t *count) {
    const json_t *list = json_object_get(owner, "passages");
    *count = json_array_size(list);
    DagString *strings = g_new(DagString, *count);
    for (size_t i = 0; i < *count; i++) {
        const json_t *item = json_array_get(list, i);
        strings[i] = (DagString){.role = index_in(ROLES, json_member_string(item, "role")),
                                 .field = json_member_string(item, "field"),
                                 .text = json_text(json_object_get(item, "text")),
                                 .is_certain = flag(item, "certain"),
                                 .anchors = json_object_get(item, "anchors"),
                                 .eaten = json_object_get(item, "eaten")};
    }
    return strings;
}

static Task task_from(const json_t *item) {
    Task task = {.id = json_member_string(item, "id"),
                 .location = location_in(json_object_get(item, "place"), 0),
                 .operator_name = json_member_string(item, "operator"),
                 .runs_python = flag(item, "runs_python"),
                 .is_mapped = flag(item, "mapped"),
                 .is_native = flag(item, "native"),
                 .template_ext = json_object_get(item, "template_ext"),
                 .attributes = json_object_get(item, "attributes"),
                 .params = names_in(item, "params")};
    task.strings = strings_in(item, &task.string_count);
    return task;
}

static Dag dag_from(const json_t *item) {
    const json_t *schedule = json_object_get(item, "schedule");
    const json_t *search_path = json_object_get(item, "search_path");
    const json_t *tasks = json_object_get(item, "tasks");
    json_t *jinja = json_object_get(item, "jinja");
    Dag dag = {.id = json_member_string(item, "id"),
               .location = location_in(json_object_get(item, "place"), 0),
               .schedule = index_in(SCHEDULES, json_member_string(schedule, "clock")),
               .period = (int)json_integer_value(json_object_get(schedule, "seconds")),
               .runs_on_assets = flag(schedule, "assets"),
               .params = names_in(item, "params"),
               .macros = names_in(item, "macros"),
               .filters = names_in(item, "filters"),
               .renders_twice = flag(item, "renders_twice"),
               .is_native = flag(item, "native"),
               .is_lenient = flag(item, "lenient"),
               .jinja = json_is_object(jinja) ? jinja : NULL,
               .search_path = json_object_get(search_path, "folders"),
               .has_hidden_folders = flag(search_path, "open"),
               .has_hidden_tasks = flag(item, "hidden_tasks"),
               .edges = json_object_get(item, "edges"),
               .tasks = g_new(Task, json_array_size(tasks)),
               .task_count = json_array_size(tasks)};
    dag.strings = strings_in(item, &dag.string_count);
    for (size_t i = 0; i < dag.task_count; i++) {
        dag.tasks[i] = task_from(json_array_get(tasks, i));
    }
    return dag;
}

static Folder *folder_from(json_t *document) {
    const json_t *dags = json_object_get(document, "dags");
    const json_t *omissions = json_object_get(document, "not_checked");
    Folder *folder = g_new(Folder, 1);
    *folder = (Folder){.document = document,
                       .file_count = (size_t)json_integer_value(json_object_get(document, "files")),
                       .dags = g_new(Dag, json_array_size(dags)),
                       .dag_count = json_array_size(dags),
                       .omissions = g_new(Omission, json_array_size(omissions)),
                       .omission_count = json_array_size(omissions)};
    for (size_t i = 0; i < folder->dag_count; i++) {
        folder->dags[i] = dag_from(json_array_get(dags, i));
    }
    for (size_t i = 0; i < folder->omission_count; i++) {
        const json_t *item = json_array_get(omissions, i);
        folder->omissions[i] = (Omission){location_in(json_object_get(item, "place"), 0),
                                          json_member_string(item, "reason"), flag(item, "whole")};
    }
    return folder;
}

/* The options keep the user's environment and packages out of the reader's interpreter. */
static GStrv reader_command(char *const *paths, ReaderOptions options, GError **error) {
    const char *name = options.python ? options.python : "python3";
    g_autofree char *python = g_find_program_in_path(name);
    if (!python) {
        set_error(error, "cannot find %s, which reads DAG files; name one with --python", name);
        return NULL;
    }
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, python, "-E", "-S", "-m", "airpact_adapters.dags",
                            options.release->ignores_by_regex ? "--ignore-by-regex" : NULL, NULL);
    if (options.looks_around) {
        g_strv_builder_add(command, "--around");
    }
    for (; *paths; paths++) {
        if (!g_file_test(*paths, G_FILE_TEST_EXISTS)) {
            set_error(error, "%s: there is no such file or folder", *paths);
            return NULL;
        }
        g_autofree char *absolute = g_canonicalize_filename(*paths, NULL);
        g_strv_builder_add(command, absolute);
    }
    return g_strv_builder_end(command);
}

Folder *folder_read(char *const *paths, ReaderOptions options, GError **error) {
    g_auto(GStrv) command = reader_command(paths, options, error);
    /* Python looks for modules in its working folder, so that must not be the user's. */
    g_autofree char *adapters = bundled_path("harness/adapters");
    g_autofree char *output = NULL;
    g_autofree char *complaint = NULL;
    int status;
    if (!command || !g_spawn_sync(adapters, command, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output,
                                  &complaint, &status, error)) {
        return NULL;
    }
    json_t *document = json_loads(output, JSON_ALLOW_NUL, NULL);
    if (!document) {
        set_error(error, "%s could not read the DAG files: %s", command[0],
                  *g_strstrip(complaint) ? complaint : "it ended without an answer");
        return NULL;
    }
    return folder_from(document);
}

void folder_free(Folder *folder) {
    for (Dag *dag = folder->dags; dag != folder->dags + folder->dag_count; dag++) {
        for (size_t i = 0; i < dag->task_count; i++) {
            g_free(dag->tasks[i].strings);
        }
        g_free(dag->tasks);
        g_free(dag->strings);
    }
    g_free(folder->dags);
    g_free(folder->omissions);
    json_decref(folder->document);
    g_free(folder);
}

Location location_after(Location start, Text text) {
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == '\n') {
            start = (Location){start.file, start.line + 1, 1};
        } else {
            start.column += (text.data[i] & 0xC0) != 0x80;
        }
    }
    return start;
}

/* An anchor is [offset, file, line, column, whether the file goes on as the text does]. */
Location dag_string_locate(const DagString *string, size_t offset, Location fallback) {
    for (size_t i = json_array_size(string->anchors); i-- > 0;) {
        const json_t *anchor = json_array_get(string->anchors, i);
        size_t start = (size_t)integer_at(anchor, 0);
        if (start <= offset || i == 0) {
            bool follows = start <= offset && json_is_true(json_array_get(anchor, 4));
            return location_after(location_in(anchor, 1),
                                  follows ? text_slice(string->text, start, offset) : TEXT(""));
        }
    }
    return fallback;
}

const char *task_file_extension(const Task *task, Text text) {
    for (size_t i = 0; i < json_array_size(task->template_ext); i++) {
        const json_t *extension = json_array_get(task->template_ext, i);
        if (text_ends_with(text, json_text(extension))) {
            return json_string_value(extension);
        }
    }
    return NULL;
}

char *dag_find_file(const Dag *dag, Text name) {
    for (size_t i = 0; i < json_array_size(dag->search_path); i++) {
        const char *folder = json_string_value(json_array_get(dag->search_path, i));
        g_autofree char *path = g_strdup_printf("%s/%.*s", folder, TEXT_ARG(name));
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            return g_canonicalize_filename(path, NULL);
        }
    }
    return NULL;
}
