/* Reading a scenario from its parsed JSON. tests/e2e/schemas.bats holds its keys and defaults to
 * harness/schemas/scenario.json.
 *
 * Failure is sticky: once an error is pending, nothing more is found, so the readers take key after
 * key and the outcome is checked once. */
#include "airflow/scenario.h"

#include "airflow/objects/assets.h"
#include "airflow/objects/enums.h"
#include "airflow/objects/run.h"
#include "airflow/stated.h"
#include "airflow/tags.h"
#include "time/time.h"
#include "value/containers.h"
#include "value/json.h"
#include "value/ops.h"
#include "value/str.h"

const ErrorType ScenarioError = {"ScenarioError", NULL};

#define JANUARY_20_2026 (INT64_C(1768867200) * MICROS_PER_SECOND)
#define JANUARY_21_2026 (JANUARY_20_2026 + 86400 * MICROS_PER_SECOND)
#define DEFAULT_START (JANUARY_21_2026 + 5 * MICROS_PER_SECOND)

Scenario scenario_default(const Release *release) {
    return (Scenario){
        .release = release,
        .id = TEXT(""),
        .run =
            {
                .type = TEXT("scheduled"),
                .id = TEXT(""),
                .state = TEXT("running"),
                .logical_date = JANUARY_20_2026,
                .data_interval_start = JANUARY_20_2026,
                .data_interval_end = JANUARY_21_2026,
                .run_after = JANUARY_21_2026,
                .start_date = DEFAULT_START,
                .partition_date = NO_DATE,
                .previous_success = {NO_DATE, NO_DATE, NO_DATE, NO_DATE},
            },
        .dag = {.id = TEXT("orders")},
        .task =
            {
                .id = TEXT("load"),
                .operator_name = TEXT("ProbeOperator"),
                .try_number = 1,
                .has_failure_callback = true,
                .start_date = DEFAULT_START,
                .map_index = -1,
            },
        .image = {.jinja2 = true, .task_sdk = true},
    };
}

/* Stands for the eight random characters that end the id of a run without a date. */
#define RANDOM_END "_a1B2c3D4"

static Value airflow_run_id(Vm *vm, const RunSpec *run, const Release *release) {
    bool has_date = run->logical_date != NO_DATE;
    Text type = run->type;
    Timestamp date = run->run_after;
    if (release->names_runs_by_logical_date && has_date) {
        date = run->logical_date;
        type = text_is(type, "asset_triggered") ? TEXT("dataset_triggered") : type;
    }
    bool is_plain = has_date || (text_is(type, "manual") && !release->names_manual_runs_at_random);
    Buffer id = {vm};
    buffer_printf(&id, "%.*s__", TEXT_ARG(type));
    buffer_add_str(&id, instant_isoformat(vm, date));
    buffer_add_string(&id, is_plain ? "" : RANDOM_END);
    return buffer_value(&id);
}

Value scenario_run_id(Vm *vm, const Scenario *scenario) {
    const RunSpec *run = &scenario->run;
    if (run->id.length > 0) {
        return str_value(run->id);
    }
    if (run->is_named_by_airflow) {
        return airflow_run_id(vm, run, scenario->release);
    }
    /* Recordings hold this sample, so it is the same under every release. */
    Timestamp date = run->logical_date == NO_DATE ? JANUARY_21_2026 : run->logical_date;
    return str_concat(vm, str_printf(vm, "%.*s__", TEXT_ARG(run->type)),
                      instant_isoformat(vm, date));
}

bool run_type_exists(Text type) {
    return text_is_one_of(type, DAG_RUN_TYPE.values);
}

ErrorCause bad_member(Vm *vm, const char *parent, Value name) {
    Buffer path = {vm};
    if (parent[0]) {
        buffer_printf(&path, "%s.", parent);
    }
    buffer_add(&path,
               name.kind == VALUE_STR ? value_text(name) : text_of(value_describe(vm, name)));
    return bad_key(buffer_text(&path));
}

static ErrorCause bad_item(Vm *vm, const char *list, size_t index) {
    Buffer path = {vm};
    buffer_printf(&path, "%s[%zu]", list, index);
    return bad_key(buffer_text(&path));
}

bool timestamp_read(Vm *vm, const char *key, Text text, Timestamp *out) {
    return instant_parse(text, out) ||
           vm_fail_with(vm, &ScenarioError, bad_key(text_of(key)),
                        "%s must be an ISO 8601 date such as 2026-01-20T00:00:00+00:00, not %s",
                        key, value_describe(vm, str_value(text)));
}

/* One object of the document. Its keys are named in full, "run.type", for the sake of messages. */
typedef struct {
    Vm *vm;
    Value dict; /* absent when it was left out */
    bool bare;  /* what is left out has no default */
    const Release *release;
} Section;

static const char *kind_name(ValueKind kind) {
    static const char *const NAMES[] = {
        [VALUE_BOOL] = "true or false", [VALUE_INT] = "an integer", [VALUE_STR] = "text",
        [VALUE_LIST] = "a list",        [VALUE_DICT] = "an object",
    };
    return NAMES[kind];
}

static Value checked(Vm *vm, const char *key, Value value, ValueKind kind) {
    if (is_absent(value) || value.kind == kind) {
        return value;
    }
    vm_fail_with(vm, &ScenarioError, bad_key(text_of(key)), "%s must be %s", key, kind_name(kind));
    return ABSENT;
}

/* `names` are the keys that it may have, beside the `foreign` ones. */
static Section section_of(Vm *vm, const char *key, Value value, const char *names,
                          const char *foreign) {
    Section section = {vm, checked(vm, key[0] ? key : "a scenario", value, VALUE_DICT)};
    for (size_t i = 0; i < count_of(section.dict); i++) {
        Value name = section.dict.dict->entries[i].key;
        if (name.kind != VALUE_STR || !(text_is_one_of(value_text(name), names) ||
                                        text_is_one_of(value_text(name), foreign))) {
            vm_fail_with(vm, &ScenarioError, bad_member(vm, key, name),
                         "unknown key %s%s%s; the keys are: %s%s%s", value_describe(vm, name),
                         key[0] ? " in " : "", key, names, foreign ? " " : "",
                         foreign ? foreign : "");
        }
    }
    return section;
}

static Value find(Section section, const char *key) {
    if (is_absent(section.dict) || vm_failed(section.vm)) {
        return ABSENT;
    }
    const char *dot = strrchr(key, '.');
    return dict_find(section.dict, text_of(dot ? dot + 1 : key));
}

static Section subsection(Section section, const char *key, const char *names) {
    Section inner = section_of(section.vm, key, find(section, key), names, NULL);
    inner.bare = section.bare;
    inner.release = section.release;
    return inner;
}

static Value take(Section section, const char *key, ValueKind kind) {
    return checked(section.vm, key, find(section, key), kind);
}

/* A str, or None. */
static Value take_optional_text(Section section, const char *key) {
    return is_given(find(section, key)) ? take(section, key, VALUE_STR) : NONE;
}

static void take_text(Section section, const char *key, Text *out) {
    argument_text(section.vm, take(section, key, VALUE_STR), out);
}

static void take_bool(Section section, const char *key, bool *out) {
    argument_truth(section.vm, take(section, key, VALUE_BOOL), out);
}

static void take_int(Section section, const char *key, int64_t least, int64_t *out) {
    if (argument_int(section.vm, take(section, key, VALUE_INT), out) &&
        (*out < least || *out > INT32_MAX)) {
        vm_fail_with(section.vm, &ScenarioError, bad_key(text_of(key)), "%s must be from %d to %d",
                     key, (int)least, INT32_MAX);
    }
}

/* One of the space-separated `choices`, or empty if it is left out, which a bare document may say
 * with null. */
static Text take_choice(Section section, const char *key, const char *choices) {
    Value choice = section.bare ? take_optional_text(section, key) : take(section, key, VALUE_STR);
    if (choice.kind != VALUE_STR) {
        return TEXT("");
    }
    if (!text_is_one_of(value_text(choice), choices)) {
        vm_fail_with(section.vm, &ScenarioError, bad_key(text_of(key)),
                     "%s cannot be %s; it is one of: %s", key, value_describe(section.vm, choice),
                     choices);
    }
    return value_text(choice);
}

static void read_date(Vm *vm, const char *key, Value value, Timestamp *out) {
    if (!is_absent(checked(vm, key, value, VALUE_STR))) {
        timestamp_read(vm, key, value_text(value), out);
    }
}

static void take_date(Section section, const char *key, Timestamp *out) {
    if (is_none(find(section, key))) {
        *out = NO_DATE;
    } else {
        read_date(section.vm, key, find(section, key), out);
    }
}

/* A list of strs. */
static Value take_texts(Section section, const char *key) {
    Value list = take(section, key, VALUE_LIST);
    for (size_t i = 0; i < count_of(list); i++) {
        if (list.list->items[i].kind != VALUE_STR) {
            vm_fail_with(section.vm, &ScenarioError, bad_item(section.vm, key, i),
                         "%s[%zu] must be text", key, i);
        }
    }
    return list;
}

/* A dict from strs to values of one kind, or of any for VALUE_ABSENT. */
static Value take_table(Section section, const char *key, ValueKind kind) {
    Value dict = take(section, key, VALUE_DICT);
    for (size_t i = 0; i < count_of(dict) && !vm_failed(section.vm); i++) {
        const DictEntry *entry = &dict.dict->entries[i];
        if (entry->key.kind != VALUE_STR) {
            vm_fail(section.vm, &ScenarioError, "the key %s in %s must be text",
                    value_describe(section.vm, entry->key), key);
        } else if (kind != VALUE_ABSENT && entry->value.kind != kind) {
            vm_fail_with(section.vm, &ScenarioError, bad_member(section.vm, key, entry->key),
                         "%s.%.*s must be %s", key, TEXT_ARG(value_text(entry->key)),
                         kind_name(kind));
        }
    }
    return dict;
}

/* A dict whose values may hold tags. One that stands for a dict with odd keys may be a tag itself.
 */
static Value decode_dict(Section section, TagReader *reader) {
    Value dict = take(section, reader->key, VALUE_DICT);
    if (count_of(dict) == 0) {
        return dict;
    }
    Value holder = list_of(section.vm, &dict, 1);
    if (is_failed(holder) || !tags_decode(section.vm, reader, holder)) {
        return ABSENT;
    }
    return checked(section.vm, reader->key, holder.list->items[0], VALUE_DICT);
}

static Value take_tagged(Section section, const char *key, TagPlace place) {
    return decode_dict(section, &(TagReader){place, key});
}

/* A dict that Airflow keeps as JSON, in which a tuple becomes a list and a key becomes text. */
static Value take_json(Section section, const char *key) {
    Vm *vm = section.vm;
    TagReader reader = {IN_DATA, key};
    Value dict = decode_dict(section, &reader);
    if (!reader.saw_tag || vm_failed(vm)) {
        return dict;
    }
    Value json = json_encode(vm, dict, &(JsonOptions){.refuse_nan = true});
    if (vm_catch_any(vm)) {
        vm_fail_with(vm, &ScenarioError, bad_key(text_of(key)), "%s can hold only what JSON can",
                     key);
    }
    return is_failed(json) ? ABSENT : json_decode(vm, value_text(json));
}

static Value read_asset(Section parent, const char *key, Value value) {
    Vm *vm = parent.vm;
    Section asset = section_of(vm, key, value, "name uri extra", NULL);
    Text name = TEXT("");
    Text uri = TEXT("");
    take_text(asset, "asset.name", &name);
    take_text(asset, "asset.uri", &uri);
    Value extra = value_or(take_json(asset, "asset.extra"), dict_new(vm));
    if (vm_failed(vm) || (name.length == 0 && uri.length == 0)) {
        return raise_error(vm, &ScenarioError, "an asset in %s needs a name or a uri", key);
    }
    Value built =
        asset_new(vm, parent.release, name.length ? name : uri, uri.length ? uri : name, extra);
    return vm_catch_any(vm)
               ? raise_error(vm, &ScenarioError, "an asset in %s has a malformed uri", key)
               : built;
}

/* The keys that the scenario's run shares with one that sent an asset event, named in full. */
typedef struct {
    const char *type, *logical_date, *data_interval, *run_after, *conf, *partition_key,
        *partition_date, *triggering_user_name;
} RunKeys;

#define SHARED_RUN_KEYS                                                                            \
    "type logical_date data_interval run_after conf partition_key partition_date "                 \
    "triggering_user_name"
#define RUN_KEYS_UNDER(run)                                                                        \
    {                                                                                              \
        run ".type", run ".logical_date", run ".data_interval", run ".run_after", run ".conf",     \
            run ".partition_key", run ".partition_date", run ".triggering_user_name"               \
    }
#define SOURCE_RUN "run.asset_events[].source_dag_run"

static void read_dates(Section section, const RunKeys *keys, RunSpec *run) {
    const char *key = keys->data_interval;
    Value interval = find(section, key);
    take_date(section, keys->logical_date, &run->logical_date);
    if (interval.kind == VALUE_LIST && count_of(interval) == 2) {
        read_date(section.vm, key, interval.list->items[0], &run->data_interval_start);
        read_date(section.vm, key, interval.list->items[1], &run->data_interval_end);
    } else if (is_given(interval)) {
        vm_fail_with(section.vm, &ScenarioError, bad_key(text_of(key)),
                     "%s must be a list of two dates", key);
    }
    if (is_none(interval) || run->logical_date == NO_DATE) {
        run->data_interval_start = run->data_interval_end = NO_DATE;
    }
    Value run_after = find(section, keys->run_after);
    run->run_after = run->data_interval_end == NO_DATE ? run->start_date : run->data_interval_end;
    read_date(section.vm, keys->run_after, run_after, &run->run_after);
    run->is_named_by_airflow = section.bare || !is_absent(run_after);
}

static void read_shared_run_keys(Section section, const RunKeys *keys, RunSpec *run) {
    Text type = take_choice(section, keys->type, DAG_RUN_TYPE.values);
    run->type = type.length > 0 ? type : run->type;
    read_dates(section, keys, run);
    /* A database that tasks read themselves holds the conf as a pickle, which keeps every type. */
    run->conf = section.release->tasks_use_database
                    ? decode_dict(section, &(TagReader){IN_DATA, keys->conf})
                    : take_json(section, keys->conf);
    run->partition_key = take_optional_text(section, keys->partition_key);
    take_date(section, keys->partition_date, &run->partition_date);
    if (!is_absent(find(section, keys->triggering_user_name))) {
        run->triggering_user_name = take_optional_text(section, keys->triggering_user_name);
    }
}

/* The DagRun that sent `event`, or absent if the event does not describe it. */
static Value read_source_run(Section section, const AssetEvent *event) {
    Vm *vm = section.vm;
    Section run = subsection(section, SOURCE_RUN, SHARED_RUN_KEYS);
    Scenario *source = is_absent(run.dict) ? NULL : vm_alloc(vm, sizeof *source);
    if (!source) {
        return ABSENT;
    }
    const Value ids[] = {event->source_dag_id, event->source_run_id};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        if (ids[i].kind != VALUE_STR || ids[i].length == 0) {
            return raise_error_with(vm, &ScenarioError, bad_key(TEXT("run.asset_events")),
                                    SOURCE_RUN " needs source_dag_id and source_run_id beside it");
        }
    }
    *source = scenario_default(section.release);
    source->dag.id = value_text(event->source_dag_id);
    source->run.id = value_text(event->source_run_id);
    read_shared_run_keys(run, &(RunKeys)RUN_KEYS_UNDER(SOURCE_RUN), &source->run);
    if (section.bare) {
        stated_source_run(vm, run.dict, source);
    }
    return source_run_new(vm, source);
}

/* A str or None; absent where a bare document leaves it out. */
static Value take_event_text(Section event, const char *key) {
    return event.bare && is_absent(find(event, key)) ? ABSENT : take_optional_text(event, key);
}

static Value read_asset_event(Section run, const char *key, Value value) {
    Vm *vm = run.vm;
    Section section = section_of(vm, key, value,
                                 "asset extra timestamp source_dag_id source_task_id source_run_id "
                                 "source_dag_run",
                                 run.bare ? "source_map_index partition_key" : NULL);
    section.bare = run.bare;
    section.release = run.release;
    AssetEvent event = {.timestamp = run.bare ? NO_DATE : DEFAULT_START};
    event.asset = read_asset(section, key, find(section, "asset"));
    event.extra = value_or(take_json(section, "run.asset_events[].extra"), dict_new(vm));
    read_date(vm, "run.asset_events[].timestamp", find(section, "timestamp"), &event.timestamp);
    event.source_dag_id = take_event_text(section, "run.asset_events[].source_dag_id");
    event.source_task_id = take_event_text(section, "run.asset_events[].source_task_id");
    event.source_run_id = take_event_text(section, "run.asset_events[].source_run_id");
    event.source_dag_run = read_source_run(section, &event);
    event.partition_key = take_event_text(section, "run.asset_events[].partition_key");
    event.source_map_index =
        run.bare ? take(section, "run.asset_events[].source_map_index", VALUE_INT) : int_value(-1);
    return vm_failed(vm) ? FAILED : asset_event_new(vm, event);
}

static Value take_list(Section section, const char *key,
                       Value (*read)(Section, const char *, Value)) {
    Value list = take(section, key, VALUE_LIST);
    for (size_t i = 0; i < count_of(list) && !vm_failed(section.vm); i++) {
        list.list->items[i] = read(section, key, list.list->items[i]);
    }
    return list;
}

static void read_run(Section document, RunSpec *run) {
    Section section =
        subsection(document, "run", SHARED_RUN_KEYS " id previous_success asset_events");
    read_shared_run_keys(section, &(RunKeys)RUN_KEYS_UNDER("run"), run);
    take_text(section, "run.id", &run->id);
    run->asset_events = take_list(section, "run.asset_events", read_asset_event);

    Section previous = subsection(section, "run.previous_success",
                                  "data_interval_start data_interval_end start_date end_date");
    take_date(previous, "run.previous_success.data_interval_start",
              &run->previous_success.data_interval_start);
    take_date(previous, "run.previous_success.data_interval_end",
              &run->previous_success.data_interval_end);
    take_date(previous, "run.previous_success.start_date", &run->previous_success.start_date);
    take_date(previous, "run.previous_success.end_date", &run->previous_success.end_date);
}

static Value take_schedule(Section dag) {
    if (find(dag, "schedule").kind != VALUE_DICT) {
        return take_optional_text(dag, "dag.schedule");
    }
    Section schedule = subsection(dag, "dag.schedule", "seconds cron_interval timezone");
    Value seconds = take(schedule, "dag.schedule.seconds", VALUE_INT);
    Value cron = take(schedule, "dag.schedule.cron_interval", VALUE_STR);
    take(schedule, "dag.schedule.timezone", VALUE_STR);
    if (is_absent(seconds) && is_absent(cron)) {
        vm_fail(dag.vm, &ScenarioError, "dag.schedule needs seconds or cron_interval");
    }
    return is_absent(seconds) ? schedule.dict : timedelta_of(dag.vm, ABSENT, seconds);
}

static void read_dag(Section document, DagSpec *dag) {
    Section section = subsection(
        document, "dag", "id params native undefined schedule macros jinja files attributes");
    take_text(section, "dag.id", &dag->id);
    dag->params = take_tagged(section, "dag.params", IN_PARAMS);
    take_bool(section, "dag.native", &dag->native);
    if (is_given(find(section, "undefined"))) {
        Text undefined = take_choice(section, "dag.undefined", "strict lenient");
        dag->undefined = text_is(undefined, "strict") ? UNDEFINED_STRICT : UNDEFINED_LENIENT;
    }
    dag->schedule = take_schedule(section);
    dag->macros = take_tagged(section, "dag.macros", IN_DATA);
    dag->jinja = take_tagged(section, "dag.jinja", IN_DATA);
    dag->files = take_table(section, "dag.files", VALUE_STR);
    dag->attributes = take_tagged(section, "dag.attributes", IN_DATA);
}

static void read_task(Section document, TaskSpec *task) {
    Section section = subsection(document, "task",
                                 "id operator params template_ext retries try_number map_index "
                                 "map_length inlets outlets upstream attributes");
    take_text(section, "task.id", &task->id);
    take_text(section, "task.operator", &task->operator_name);
    task->params = take_tagged(section, "task.params", IN_PARAMS);
    task->template_ext = take_texts(section, "task.template_ext");
    take_int(section, "task.retries", 0, &task->retries);
    take_int(section, "task.try_number", 0, &task->try_number);
    take_int(section, "task.map_index", -1, &task->map_index);
    task->map_length = task->map_index + 1;
    take_int(section, "task.map_length", task->map_length, &task->map_length);
    task->inlets = take_list(section, "task.inlets", read_asset);
    task->outlets = take_list(section, "task.outlets", read_asset);
    task->upstream = take_texts(section, "task.upstream");
    task->attributes = take_tagged(section, "task.attributes", IN_DATA);
}

static void read_fields(Section document, Scenario *scenario) {
    Vm *vm = document.vm;
    scenario->fields = take_table(document, "fields", VALUE_ABSENT);
    if (is_absent(scenario->fields)) {
        vm_fail_with(vm, &ScenarioError, bad_key(TEXT("fields")),
                     "fields is required, such as {\"sql\": \"{{ ds }}\"}");
        return;
    }
    tags_decode(vm, &(TagReader){IN_FIELDS, "fields", scenario}, scenario->fields);
    Text path = take_choice(document, "path", "operator bash python");
    if (text_is(path, "python")) {
        scenario->path = PATH_PYTHON;
        scenario->task.operator_name = TEXT("PythonOperator");
    } else if (text_is(path, "bash")) {
        scenario->path = PATH_BASH;
        scenario->task.operator_name = TEXT("BashOperator");
        if (count_of(scenario->fields) != 1 ||
            is_absent(dict_find(scenario->fields, TEXT("bash_command")))) {
            vm_fail(vm, &ScenarioError, "on the bash path, fields has one key: bash_command");
        }
    } else if (!is_absent(dict_find(scenario->fields, TEXT("params")))) {
        /* An operator's template field of this name is its params. */
        scenario->task.params =
            checked(vm, "fields.params", dict_find(scenario->fields, TEXT("params")), VALUE_DICT);
    }
}

static Value take_xcoms(Section document) {
    Value xcoms = take_table(document, "xcoms", VALUE_DICT);
    for (size_t i = 0; i < count_of(xcoms) && !vm_failed(document.vm); i++) {
        tags_decode(document.vm, &(TagReader){IN_XCOMS, "xcoms"}, xcoms.dict->entries[i].value);
    }
    return xcoms;
}

static bool read_document(Vm *vm, Value document, const char *foreign_keys, bool bare,
                          Scenario *scenario) {
    if (document.kind == VALUE_DICT) {
        take_text((Section){vm, document}, "id", &scenario->id);
    }
    Section section =
        section_of(vm, "", document,
                   "id path fields run dag task variables connections xcoms image", foreign_keys);
    section.bare = bare;
    section.release = scenario->release;
    read_run(section, &scenario->run);
    read_dag(section, &scenario->dag);
    read_task(section, &scenario->task);
    scenario->xcoms = take_xcoms(section); /* a reference among the fields looks at them */
    read_fields(section, scenario);
    scenario->variables = take_table(section, "variables", VALUE_STR);
    scenario->connections = take_table(section, "connections", VALUE_STR);
    Section image = subsection(section, "image", "jinja2 task_sdk");
    take_bool(image, "image.jinja2", &scenario->image.jinja2);
    take_bool(image, "image.task_sdk", &scenario->image.task_sdk);
    return !vm_failed(vm);
}

bool scenario_read(Vm *vm, Value document, const char *foreign_keys, const Release *release,
                   Scenario *scenario) {
    *scenario = scenario_default(release);
    return read_document(vm, document, foreign_keys, false, scenario);
}

bool scenario_read_bare(Vm *vm, Value document, const char *foreign_keys, const Release *release,
                        Scenario *scenario) {
    *scenario = scenario_default(release);
    scenario->dag.id = scenario->task.id = scenario->task.operator_name = TEXT("");
    scenario->unknown = ALL_FACTS;
    return read_document(vm, document, foreign_keys, true, scenario);
}
