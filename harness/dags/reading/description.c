/* From the description's JSON to types. No other code knows its keys.
 *
 * A key that is absent is false or empty. The reader is installed with this program, so once the
 * format is the right one, a description that breaks it is a bug, and is asserted against. */
#include "dags/reading/description.h"

#include <assert.h>

#include "dags/python_facts.h"

/* In the order of Role, Stage and Schedule. */
static const char *const ROLES[] = {"template",   "field",     "body", "param",      "macro",
                                    "literal",    "reference", "pull", "unresolved", "doubtful",
                                    "connection", "hidden",    "copy", "stranded",   "declaration",
                                    "unset",      NULL};
static const char *const RENDERING_STAGES[] = {"before", "result", "after", NULL};
static const char *const SCHEDULES[] = {"none",     "default", "plain", "instant",
                                        "interval", "once",    "other", NULL};

static const char UNKNOWN_OPERATOR[] = "an unknown operator";
static const char UNTRACED[] =
    "this text looks like a template, but could not be traced to an operator";

/* Room for `count` items, which the folder frees. */
static void *new_array(Folder *folder, size_t count, size_t item_size) {
    void *array = g_malloc_n(count, item_size);
    if (array) {
        g_ptr_array_add(folder->arrays, array);
    }
    return array;
}

static int index_of(const char *const *names, const char *name) {
    int index = 0;
    while (names[index] && g_strcmp0(names[index], name) != 0) {
        index++;
    }
    assert(names[index]);
    return index;
}

static bool flag(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

static size_t number_at(const json_t *array, size_t index) {
    return (size_t)json_integer_value(json_array_get(array, index));
}

/* From the file, line, column, end line and end column that stand in `array` from `first` on. The
 * file is a path, or else the index of one among the description's `paths`. */
static Range parse_range(const Folder *folder, const json_t *array, size_t first) {
    const json_t *path = json_array_get(array, first);
    if (json_is_integer(path)) {
        path = json_array_get(folder->paths, number_at(array, first));
    }
    const char *file = json_string_value(path);
    Range range = {{file, (int)number_at(array, first + 1), (int)number_at(array, first + 2)},
                   {file, (int)number_at(array, first + 3), (int)number_at(array, first + 4)}};
    assert(file && location_compare(range.start, range.end) <= 0);
    return range;
}

static ByteRange parse_bytes(const json_t *array) {
    return (ByteRange){number_at(array, 0), number_at(array, 1)};
}

static Names parse_names(const Folder *folder, const json_t *names) {
    json_t *known = json_object_get(names, "known");
    return (Names){known ? known : folder->no_names, flag(names, "open"),
                   json_object_get(names, "schemas"), .results = json_object_get(names, "results")};
}

static TextList parse_texts(Folder *folder, const json_t *list) {
    size_t count = json_array_size(list);
    Text *items = new_array(folder, count, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        items[i] = json_text(json_array_get(list, i));
    }
    return (TextList){items, count};
}

static void parse_segments(Folder *folder, const json_t *list, DagString *string) {
    string->segment_count = json_array_size(list);
    Segment *segments = new_array(folder, string->segment_count, sizeof *segments);
    for (size_t i = 0; i < string->segment_count; i++) {
        const json_t *item = json_array_get(list, i);
        segments[i] = (Segment){.bytes = parse_bytes(item),
                                .is_copied = json_is_true(json_array_get(item, 2)),
                                .source = parse_range(folder, item, 3)};
        assert(segments[i].bytes.end <= string->text.length);
    }
    string->segments = segments;
}

static void parse_formatted(Folder *folder, const json_t *list, DagString *string) {
    string->formatted_count = json_array_size(list);
    ByteRange *formatted = new_array(folder, string->formatted_count, sizeof *formatted);
    for (size_t i = 0; i < string->formatted_count; i++) {
        formatted[i] = parse_bytes(json_array_get(list, i));
    }
    string->formatted = formatted;
}

/* From its field and text, and the range of its first literal if it has one. */
static DagString parse_plain_string(Folder *folder, const json_t *item) {
    DagString string = {ROLE_TEMPLATE, json_string_value(json_array_get(item, 0)),
                        json_text(json_array_get(item, 1)), .is_certain = true};
    if (json_array_size(item) > 2) {
        Segment *whole = new_array(folder, 1, sizeof *whole);
        *whole = (Segment){{0, string.text.length}, parse_range(folder, item, 2)};
        string.segments = whole;
        string.segment_count = 1;
    }
    return string;
}

static DagString parse_string(Folder *folder, const json_t *item) {
    const char *stage = json_member_string(item, "stage");
    DagString string = {.role = index_of(ROLES, json_member_string(item, "role")),
                        .field = json_member_string(item, "field"),
                        .text = json_text(json_object_get(item, "text")),
                        .is_certain = !flag(item, "uncertain"),
                        .stage = stage ? index_of(RENDERING_STAGES, stage) : STAGE_BEFORE,
                        .holder = parse_texts(folder, json_object_get(item, "holder"))};
    parse_segments(folder, json_object_get(item, "segments"), &string);
    parse_formatted(folder, json_object_get(item, "formatted"), &string);
    return string;
}

static DagString *parse_strings(Folder *folder, const json_t *list, size_t *count) {
    *count = json_array_size(list);
    DagString *strings = new_array(folder, *count, sizeof *strings);
    for (size_t i = 0; i < *count; i++) {
        const json_t *item = json_array_get(list, i);
        strings[i] =
            json_is_array(item) ? parse_plain_string(folder, item) : parse_string(folder, item);
    }
    return strings;
}

/* From the name of a type, the range of a table, or the keys of a dict. */
static Shape parse_shape(Folder *folder, const json_t *item, const char *key) {
    static const char *const TYPES[] = {"", "text", "number", "list", "dict", "table", NULL};
    Shape shape = {.key = key, .is_open = flag(item, "open")};
    if (json_is_string(item)) {
        shape.type = index_of(TYPES, json_string_value(item));
    } else if (json_is_array(item)) {
        shape.type = SHAPE_TABLE;
        shape.range = parse_range(folder, item, 0);
    } else if (json_is_object(item)) {
        shape.type = SHAPE_DICT;
    }
    json_t *keys = json_object_get(item, "keys");
    Shape *entries = new_array(folder, json_object_size(keys), sizeof *entries);
    shape.entries = entries;
    json_t *entry;
    json_object_foreach(keys, key, entry) {
        entries[shape.entry_count++] = parse_shape(folder, entry, key);
    }
    return shape;
}

static KeyRead *parse_keys(Folder *folder, const json_t *list) {
    KeyRead *reads = new_array(folder, json_array_size(list), sizeof *reads);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *read = json_array_get(list, i);
        reads[i] =
            (KeyRead){json_string_value(json_array_get(read, 0)), parse_range(folder, read, 1)};
    }
    return reads;
}

static Names parse_params(Folder *folder, const json_t *item) {
    const json_t *places = json_object_get(json_object_get(item, "params"), "places");
    Names params = parse_names(folder, json_object_get(item, "params"));
    params.places = parse_keys(folder, places);
    params.place_count = json_array_size(places);
    return params;
}

static Input parse_input(Folder *folder, const json_t *item) {
    const json_t *list = json_object_get(item, "reads");
    const KeyRead *reads = parse_keys(folder, list);
    return (Input){json_member_string(item, "task"), json_member_string(item, "key"),
                   parse_range(folder, json_object_get(item, "range"), 0), reads,
                   json_array_size(list)};
}

static void parse_xcoms(Folder *folder, const json_t *item, Task *task) {
    const json_t *pushes = json_object_get(item, "pushes");
    task->pushes = (Pushes){parse_shape(folder, pushes, NULL), flag(pushes, "multiple_outputs"),
                            flag(pushes, "off"), flag(pushes, "off_by_default")};
    task->mapped_group = json_member_string(item, "mapped_group");
    task->instances = (size_t)json_integer_value(json_object_get(item, "instances"));
    const json_t *list = json_object_get(item, "inputs");
    task->input_count = json_array_size(list);
    Input *inputs = new_array(folder, task->input_count, sizeof *inputs);
    for (size_t i = 0; i < task->input_count; i++) {
        inputs[i] = parse_input(folder, json_array_get(list, i));
    }
    task->inputs = inputs;
}

/* The string that a read or a use of text is about. */
static DagString parse_subject(Folder *folder, const json_t *item) {
    DagString string = {.role = ROLE_BODY,
                        .field = json_member_string(item, "field"),
                        .text = json_text(json_object_get(item, "text")),
                        .is_certain = true};
    parse_segments(folder, json_object_get(item, "segments"), &string);
    return string;
}

static ContextRead *parse_reads(Folder *folder, const json_t *list, size_t *count) {
    static const char *const ABSENCES[] = {"raises", "none", "default", "handled", NULL};
    *count = json_array_size(list);
    ContextRead *reads = new_array(folder, *count, sizeof *reads);
    for (size_t i = 0; i < *count; i++) {
        const json_t *item = json_array_get(list, i);
        reads[i] = (ContextRead){.string = parse_subject(folder, item),
                                 .is_conditional = flag(item, "conditional"),
                                 .is_parameter = flag(item, "parameter"),
                                 .is_kept = flag(item, "kept"),
                                 .is_unused = flag(item, "unused"),
                                 .is_called = flag(item, "called")};
        if (json_object_get(item, "pull")) {
            reads[i].pull = parse_subject(folder, json_object_get(item, "pull"));
            reads[i].pull.role = ROLE_PULL;
        }
        assert(reads[i].string.segment_count <= MOST_READ_STEPS);
        for (size_t step = 0; step < reads[i].string.segment_count; step++) {
            const json_t *absence = json_array_get(json_object_get(item, "if_absent"), step);
            reads[i].if_absent[step] = index_of(ABSENCES, json_string_value(absence));
        }
    }
    return reads;
}

static TextUse *parse_text_uses(Folder *folder, const json_t *list, size_t *count) {
    static const char *const STAGES[] = {"parsing",      "pasting",    "running",  "by_hand",
                                         "handing_on",   "commanding", "dropping", "operating",
                                         "calling_back", NULL};
    *count = json_array_size(list);
    TextUse *uses = new_array(folder, *count, sizeof *uses);
    for (size_t i = 0; i < *count; i++) {
        const json_t *item = json_array_get(list, i);
        uses[i] = (TextUse){.stage = index_of(STAGES, json_member_string(item, "stage")),
                            .string = parse_subject(folder, item),
                            .kind = json_member_string(item, "kind"),
                            .detail = json_member_string(item, "detail"),
                            .range = parse_range(folder, json_object_get(item, "range"), 0),
                            .is_guarded = flag(item, "guarded")};
    }
    return uses;
}

static void parse_python_facts(Folder *folder, const json_t *item, Task *task) {
    const json_t *callable = json_object_get(item, "undefined_callable");
    task->reads = parse_reads(folder, json_object_get(item, "reads"), &task->read_count);
    task->text_uses =
        parse_text_uses(folder, json_object_get(item, "text_uses"), &task->text_use_count);
    task->undefined_callable.name = json_string_value(json_array_get(callable, 0));
    task->undefined_callable.file = json_string_value(json_array_get(callable, 1));
}

static Task parse_task(Folder *folder, const json_t *item) {
    Range range = parse_range(folder, json_object_get(item, "range"), 0);
    const char *operator_name = json_member_string(item, "operator");
    Task task = {.id = json_member_string(item, "id"),
                 .location = range.start,
                 .end = range.end,
                 .operator_name = operator_name ? operator_name : UNKNOWN_OPERATOR,
                 .has_own_class = flag(item, "own_class"),
                 .runs_python = flag(item, "runs_python"),
                 .is_mapped = flag(item, "mapped"),
                 .is_native = flag(item, "native"),
                 .is_not_native = flag(item, "not_native"),
                 .params_read = parse_texts(folder, json_object_get(item, "params_read")),
                 .added = parse_names(folder, json_object_get(item, "added")),
                 .fields = json_object_get(item, "fields"),
                 .template_ext = parse_texts(folder, json_object_get(item, "template_ext")),
                 .attributes = parse_texts(folder, json_object_get(item, "attributes")),
                 .has_known_attributes = flag(item, "known_attributes"),
                 .by_position = parse_texts(folder, json_object_get(item, "by_position")),
                 .defaulted = parse_texts(folder, json_object_get(item, "defaulted")),
                 .parameters = parse_texts(folder, json_object_get(item, "parameters")),
                 .params = parse_params(folder, item)};
    if (json_object_get(item, "id_range")) {
        task.id_range = parse_range(folder, json_object_get(item, "id_range"), 0);
    }
    task.strings = parse_strings(folder, json_object_get(item, "strings"), &task.string_count);
    task.connections =
        parse_strings(folder, json_object_get(item, "connections"), &task.connection_count);
    parse_xcoms(folder, item, &task);
    const json_t *triggers = json_object_get(item, "triggers");
    task.dateless_child = flag(triggers, "dateless") ? json_member_string(triggers, "dag") : NULL;
    parse_python_facts(folder, item, &task);
    return task;
}

static void parse_tasks(Folder *folder, const json_t *list, Dag *dag) {
    dag->task_count = json_array_size(list);
    dag->tasks = new_array(folder, dag->task_count, sizeof *dag->tasks);
    for (size_t i = 0; i < dag->task_count; i++) {
        dag->tasks[i] = parse_task(folder, json_array_get(list, i));
    }
}

static void parse_notifiers(Folder *folder, const json_t *list, Dag *dag) {
    dag->notifier_count = json_array_size(list);
    dag->notifiers = new_array(folder, dag->notifier_count, sizeof *dag->notifiers);
    for (size_t i = 0; i < dag->notifier_count; i++) {
        const json_t *item = json_array_get(list, i);
        dag->notifiers[i] = (Notifier){
            json_member_string(item, "callback"), flag(item, "of_dag"), flag(item, "bypassed"),
            parse_texts(folder, json_object_get(item, "names")), parse_task(folder, item)};
    }
}

static void parse_edges(Folder *folder, const json_t *list, Dag *dag) {
    dag->edge_count = json_array_size(list);
    Edge *edges = new_array(folder, dag->edge_count, sizeof *edges);
    for (size_t i = 0; i < dag->edge_count; i++) {
        const json_t *pair = json_array_get(list, i);
        edges[i] = (Edge){number_at(pair, 0), number_at(pair, 1)};
    }
    dag->edges = edges;
}

static TimeSpan parse_span(const json_t *array) {
    return (TimeSpan){json_integer_value(json_array_get(array, 0)),
                      json_integer_value(json_array_get(array, 1))};
}

static Timing parse_timing(const json_t *schedule, Schedule clock) {
    const char *cron = json_member_string(schedule, "cron");
    const json_t *delta = json_object_get(schedule, "delta");
    Timing timing = {.is_known = cron || json_is_array(delta) || clock == SCHEDULE_DEFAULT,
                     .is_hidden = flag(schedule, "hidden"),
                     .spec = {.kind = TIMETABLE_PLAIN,
                              .cron = cron ? text_of(cron) : (Text){NULL},
                              .delta = parse_span(delta),
                              .interval = parse_span(json_object_get(schedule, "interval"))},
                     .zone = json_member_string(schedule, "timezone"),
                     .start_date = json_member_string(schedule, "start_date"),
                     .default_start_date = json_member_string(schedule, "default_start_date"),
                     .end_date = json_member_string(schedule, "end_date"),
                     .has_hidden_start = flag(schedule, "hidden_start")};
    if (clock == SCHEDULE_DEFAULT) {
        timing.spec.delta.seconds = SECONDS_PER_DAY;
    } else if (clock != SCHEDULE_PLAIN) {
        timing.spec.kind = clock == SCHEDULE_INTERVAL ? TIMETABLE_INTERVAL : TIMETABLE_TRIGGER;
    }
    if (json_is_boolean(json_object_get(schedule, "catchup"))) {
        timing.spec.catchup = flag(schedule, "catchup") ? SWITCH_ON : SWITCH_OFF;
    }
    return timing;
}

static Dag parse_dag(Folder *folder, const json_t *item, const Overlay *overlay) {
    Range range = parse_range(folder, json_object_get(item, "range"), 0);
    const json_t *schedule = json_object_get(item, "schedule");
    const json_t *search_path = json_object_get(item, "search_path");
    json_t *jinja = json_object_get(item, "jinja");
    Dag dag = {.id = json_member_string(item, "id"),
               .location = range.start,
               .end = range.end,
               .schedule = index_of(SCHEDULES, json_member_string(schedule, "clock")),
               .runs_on_assets = flag(schedule, "assets"),
               .is_partitioned = flag(schedule, "partitioned"),
               .params = parse_params(folder, item),
               .macros = parse_names(folder, json_object_get(item, "macros")),
               .filters = parse_names(folder, json_object_get(item, "filters")),
               .renders_twice = flag(item, "renders_twice"),
               .is_native = flag(item, "native"),
               .is_lenient = flag(item, "lenient"),
               .jinja = json_is_object(jinja) ? jinja : NULL,
               .search_path = parse_texts(folder, json_object_get(search_path, "folders")),
               .overlay = overlay,
               .unreached = parse_texts(folder, json_object_get(search_path, "unreached")),
               .has_hidden_folders = flag(search_path, "open"),
               .has_hidden_tasks = flag(item, "hidden_tasks")};
    dag.timing = parse_timing(schedule, dag.schedule);
    const json_t *call = json_object_get(schedule, "call");
    dag.timing.call = call ? parse_range(folder, call, 0) : range;
    dag.strings = parse_strings(folder, json_object_get(item, "strings"), &dag.string_count);
    dag.text_uses =
        parse_text_uses(folder, json_object_get(item, "text_uses"), &dag.text_use_count);
    parse_tasks(folder, json_object_get(item, "tasks"), &dag);
    parse_edges(folder, json_object_get(item, "edges"), &dag);
    parse_notifiers(folder, json_object_get(item, "notifiers"), &dag);
    return dag;
}

static void find_dateless_parents(Folder *folder) {
    g_autoptr(GHashTable) parents = g_hash_table_new(g_str_hash, g_str_equal);
    for (const Dag *dag = folder->dags; dag != folder->dags + folder->dag_count; dag++) {
        for (size_t i = 0; i < dag->task_count; i++) {
            if (dag->tasks[i].dateless_child) {
                g_hash_table_insert(parents, (void *)dag->tasks[i].dateless_child, (void *)dag->id);
            }
        }
    }
    for (size_t i = 0; i < folder->dag_count; i++) {
        folder->dags[i].dateless_parent = g_hash_table_lookup(parents, folder->dags[i].id);
    }
}

/* The files that were not read come first, then the literals that were not traced. */
static void parse_omissions(Folder *folder, const json_t *unread, const json_t *untraced) {
    size_t unread_count = json_array_size(unread);
    folder->omission_count = unread_count + json_array_size(untraced);
    folder->omissions = new_array(folder, folder->omission_count, sizeof *folder->omissions);
    for (size_t i = 0; i < unread_count; i++) {
        const json_t *item = json_array_get(unread, i);
        Location location = {json_member_string(item, "file"),
                             (int)json_integer_value(json_object_get(item, "line")), 1};
        folder->omissions[i] = (Omission){location,
                                          location,
                                          json_member_string(item, "cause"),
                                          .is_whole_file = true,
                                          .is_unparsable = flag(item, "unparsable"),
                                          .is_import_error = flag(item, "not_imported")};
    }
    for (size_t i = unread_count; i < folder->omission_count; i++) {
        const json_t *item = json_array_get(untraced, i - unread_count);
        Range range = parse_range(folder, json_object_get(item, "range"), 0);
        DagString string = {ROLE_DOUBTFUL, "", json_text(json_object_get(item, "text"))};
        parse_segments(folder, json_object_get(item, "segments"), &string);
        folder->omissions[i] = (Omission){range.start, range.end, UNTRACED, .string = string,
                                          .may_be_own_jinja = flag(item, "own_jinja")};
    }
}

Folder *description_parse(json_t *document, ReaderOptions options, GError **error) {
    json_int_t format = json_integer_value(json_object_get(document, "format"));
    if (format != DESCRIPTION_FORMAT) {
        set_error(error,
                  "the reader of DAG files answered in format %" JSON_INTEGER_FORMAT
                  ", and this program reads format %d; install airpact again",
                  format, DESCRIPTION_FORMAT);
        return NULL;
    }
    const json_t *dags = json_object_get(document, "dags");
    Folder *folder = g_new(Folder, 1);
    *folder = (Folder){.file_count = (size_t)json_integer_value(json_object_get(document, "files")),
                       .dag_count = json_array_size(dags),
                       .has_own_jinja = flag(document, "own_jinja"),
                       .document = json_incref(document),
                       .paths = json_object_get(document, "paths"),
                       .no_names = json_object(),
                       .arrays = g_ptr_array_new_with_free_func(g_free)};
    folder->dags = new_array(folder, folder->dag_count, sizeof *folder->dags);
    for (size_t i = 0; i < folder->dag_count; i++) {
        folder->dags[i] = parse_dag(folder, json_array_get(dags, i), options.overlay);
        folder->dags[i].timing.spec.creates_intervals = options.creates_intervals;
        folder->dags[i].plugins = json_object_get(document, "plugins");
    }
    folder->unpacked = json_object_get(document, "unpacked");
    find_dateless_parents(folder);
    parse_omissions(folder, json_object_get(document, "unread"),
                    json_object_get(document, "untraced"));
    return folder;
}
