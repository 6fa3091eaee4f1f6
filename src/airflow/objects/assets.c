/* Assets and their events. Airflow has a class for each message that carries one, and the class
 * shows when it is printed. */
#include "airflow/objects/assets.h"

#include "airflow/url.h"
#include "time/time.h"
#include "value/containers.h"

#define ASSETS "airflow.sdk.definitions.asset"
#define MESSAGES "airflow.sdk.execution_time.comms"

/* Every class of asset starts with these two members. */
enum { NAME, URI };

static const Member ACCESS_CONTROL_MEMBERS[] = {
    {"producer_teams", FACT_NONE, LITERAL("[]")},
    {"consumer_teams", FACT_NONE, LITERAL("None")},
    {"allow_global", FACT_NONE, LITERAL("True")},
    {NULL},
};

static const Model ACCESS_CONTROL = {{"AssetAccessControl", ASSETS, &ATTRS_CLASS},
                                     MEMBERS(ACCESS_CONTROL_MEMBERS),
                                     .field_count = 3};

static Value access_control(Vm *vm, Instance *asset) {
    return instance_new(vm, &ACCESS_CONTROL, NULL);
}

static const Member ASSET_MEMBERS[] = {
    {"name", SINCE(3, 0)},
    {"uri"},
    {"group", SINCE(3, 0)},
    {"extra"},
    {"watchers", FACT_NONE, LITERAL("[]"), SINCE(3, 0)},
    {"access_control", FACT_NONE, GETTER(access_control), SINCE(3, 3)},
    {"asset_type", FACT_NONE, LITERAL("'asset'"), SINCE(3, 0)},
    {NULL},
};

static const Lacking ASSET_LACKING[] = {
    {"as_expression() asprofile() iter_asset_aliases() iter_asset_refs() iter_assets() "
     "iter_dag_dependencies()",
     BEFORE(3, 2)},
    {NULL},
};

const Model DATASET = {
    {"Dataset", "airflow.datasets", &ATTRS_CLASS,
     .unsupported = "as_expression() evaluate() iter_dag_dependencies() iter_dataset_aliases() "
                    "iter_datasets() normalized_uri",
     .hash = instance_hash},
    MEMBERS(ASSET_MEMBERS),
    .field_count = 6,
};

const Model ASSET = {
    {"Asset", ASSETS, &ATTRS_CLASS, .unsupported = "normalized_uri ref", .hash = instance_hash},
    MEMBERS(ASSET_MEMBERS),
    .field_count = 6,
    .lacking = ASSET_LACKING,
};

static const Member KEY_MEMBERS[] = {{"name"}, {"uri"}, {NULL}};

static const Model ASSET_KEY = {
    {"AssetUniqueKey", ASSETS, &ATTRS_CLASS, .unsupported = "from_asset from_profile to_asset",
     .hash = instance_hash},
    MEMBERS(KEY_MEMBERS),
    .field_count = 2,
};

static void add_sorted_query(Buffer *out, Text query) {
    Value pairs = url_query_pairs(out->vm, query, false);
    if (is_failed(pairs) || !list_sort(out->vm, pairs, ABSENT, false)) {
        return;
    }
    for (size_t i = 0; i < pairs.list->length; i++) {
        const Value *pair = pairs.list->items[i].list->items;
        buffer_add_query_pair(out, i ? "&" : "?", value_text(pair[0]), value_text(pair[1]));
    }
}

/* Without a password, a fragment or a trailing slash, and with its query sorted. */
static Value normal_uri(Vm *vm, Text uri) {
    Url url;
    if (!url_split(vm, uri, &url)) {
        return FAILED;
    }
    if (url.scheme.length == 0 || text_starts_with(url.scheme, TEXT("x-"))) {
        return str_value(uri);
    }
    Authority authority = url_authority(url.netloc);
    Text netloc = authority.password.length > 0 ? authority.host_and_port : url.netloc;
    while (text_ends_with(url.path, TEXT("/"))) {
        url.path.length--;
    }
    bool has_netloc =
        netloc.length > 0 ||
        text_is_one_of(url.scheme, "file ftp git http https nfs rsync sftp svn ws wss");
    bool needs_slash = url.path.length == 0 || (has_netloc && url.path.data[0] != '/');
    Buffer out = {vm};
    buffer_printf(&out, "%.*s:%s%.*s%s%.*s", TEXT_ARG(url.scheme), has_netloc ? "//" : "",
                  TEXT_ARG(netloc), needs_slash ? "/" : "", TEXT_ARG(url.path));
    add_sorted_query(&out, url.query);
    return buffer_value(&out);
}

Value asset_new(Vm *vm, const Release *release, Text name, Text uri, Value extra) {
    Value fields[] = {str_value(name), normal_uri(vm, uri), STR("asset"), extra};
    return instance_in(vm, release->tasks_use_database ? &DATASET : &ASSET, release, fields,
                       COUNT_OF(fields));
}

Value asset_key(Vm *vm, Value asset) {
    return is_failed(asset) ? FAILED
                            : instance_in(vm, &ASSET_KEY, release_of(as_instance(asset)),
                                          as_instance(asset)->values, 2);
}

Value asset_of_key(Vm *vm, Value key) {
    const Value *fields = as_instance(key)->values;
    return asset_new(vm, release_of(as_instance(key)), value_text(fields[NAME]),
                     value_text(fields[URI]), dict_new(vm));
}

static const Member EVENT_ASSET_MEMBERS[] = {{"name"}, {"uri"}, {"extra"}, {NULL}};

static const Model EVENT_ASSET = {{"AssetReferenceAssetEventDagRun", MESSAGES, &PYDANTIC_CLASS},
                                  MEMBERS(EVENT_ASSET_MEMBERS),
                                  .field_count = 3};

static const Member INLET_ASSET_MEMBERS[] = {{"name"}, {"uri"}, {"group"}, {"extra"}, {NULL}};

static const Model INLET_ASSET = {
    {"AssetResponse", MESSAGES, &PYDANTIC_CLASS}, MEMBERS(INLET_ASSET_MEMBERS), .field_count = 4};

/* The member in which each form of an event keeps the run that sent it. It follows the
 * fields, and has a name that no attribute can have. */
#define SENDER "<sender>"

/* None for an event that no task sent. */
Value asset_event_source_run(Vm *vm, Instance *event) {
    if (is_none(instance_member(vm, event, TEXT("source_dag_id"))) ||
        is_none(instance_member(vm, event, TEXT("source_run_id")))) {
        return NONE;
    }
    Value run = instance_member(vm, event, TEXT(SENDER));
    if (!is_absent(run)) {
        return run;
    }
    return raise_error(vm, &UnsupportedError,
                       "the run that sent an asset event is not known; give the event a "
                       "source_dag_run");
}

static const Member SOURCE_TASK_MEMBERS[] = {
    {"dag_run"}, {"task_id"}, {"map_index"}, {"dag_id"}, {"run_id"}, {NULL},
};

static const Model SOURCE_TASK = {
    {"AssetEventSourceTaskInstance", "airflow.sdk.execution_time.comms", &ATTRS_CLASS,
     .unsupported = "xcom_pull()"},
    MEMBERS(SOURCE_TASK_MEMBERS),
    .field_count = 3,
};

static const Member SOURCE_KEY_MEMBERS[] = {
    {"dag_id"}, {"task_id"}, {"run_id"}, {"map_index"}, {NULL},
};

static const Model SOURCE_KEY = {
    {"AssetEventSourceTaskInstance", MESSAGES, &ATTRS_CLASS, .unsupported = "xcom_pull()"},
    MEMBERS(SOURCE_KEY_MEMBERS),
    .field_count = 4,
};

/* The task that sent an event, in the releases where it is only the ids that name it. */
static Value source_task_key(Vm *vm, Instance *event) {
    const Value ids[] = {instance_member(vm, event, TEXT("source_dag_id")),
                         instance_member(vm, event, TEXT("source_task_id")),
                         instance_member(vm, event, TEXT("source_run_id")),
                         instance_member(vm, event, TEXT("source_map_index"))};
    if (is_none(ids[0]) || is_none(ids[1]) || is_none(ids[2])) {
        return NONE;
    }
    return instance_of(vm, &SOURCE_KEY, NULL, ids, COUNT_OF(ids));
}

static Value source_task_instance(Vm *vm, Instance *event) {
    Value task_id = instance_member(vm, event, TEXT("source_task_id"));
    Value run = is_none(task_id) ? NONE : asset_event_source_run(vm, event);
    if (is_none(run)) {
        return NONE;
    }
    const Value members[] = {run, task_id, instance_member(vm, event, TEXT("source_map_index")),
                             instance_member(vm, event, TEXT("source_dag_id")),
                             instance_member(vm, event, TEXT("source_run_id"))};
    return instance_of(vm, &SOURCE_TASK, NULL, members, COUNT_OF(members));
}

enum { EVENT_FIELDS = 9 };

static const Member EVENT_MEMBERS[] = {
    {"asset"},
    {"extra"},
    {"source_task_id", .key = "run.asset_events[].source_task_id"},
    {"source_dag_id", .key = "run.asset_events[].source_dag_id"},
    {"source_run_id", .key = "run.asset_events[].source_run_id"},
    {"source_map_index", .key = "run.asset_events[].source_map_index"},
    {"source_aliases"},
    {"timestamp", .key = "run.asset_events[].timestamp"},
    {"partition_key", .key = "run.asset_events[].partition_key", SINCE(3, 3)},
    {SENDER},
    {"source_dag_run", FACT_NONE, GETTER(asset_event_source_run), SINCE(3, 2)},
    {"source_task_instance", FACT_NONE, GETTER(source_task_instance), SINCE(3, 2)},
    {"source_task_instance", FACT_NONE, GETTER(source_task_key), BEFORE(3, 2)},
    {NULL},
};

static const Model CONSUMED_EVENT = {
    {"AssetEventDagRunReference", MESSAGES, &PYDANTIC_CLASS},
    .members = EVENT_MEMBERS,
    .size = EVENT_FIELDS + 1,
    .field_count = EVENT_FIELDS,
};

static const Model TRIGGERING_EVENT = {
    {"AssetEventDagRunReferenceResult", MESSAGES, &PYDANTIC_CLASS,
     .unsupported = "from_asset_event_dag_run_reference"},
    MEMBERS(EVENT_MEMBERS),
    .field_count = EVENT_FIELDS,
};

static const Member INLET_EVENT_MEMBERS[] = {
    {"id"},
    {"timestamp"},
    {"extra"},
    {"asset"},
    {"created_dagruns"},
    {"source_task_id"},
    {"source_dag_id"},
    {"source_run_id"},
    {"source_map_index"},
    {"partition_key", SINCE(3, 2)},
    {SENDER},
    {"source_dag_run", FACT_NONE, GETTER(asset_event_source_run), SINCE(3, 2)},
    {"source_task_instance", FACT_NONE, GETTER(source_task_instance), SINCE(3, 2)},
    {"source_task_instance", FACT_NONE, GETTER(source_task_key), BEFORE(3, 2)},
    {NULL},
};

static const Model INLET_EVENT = {
    {"AssetEventResult", MESSAGES, &PYDANTIC_CLASS, .unsupported = "from_asset_event_response"},
    MEMBERS(INLET_EVENT_MEMBERS),
    .field_count = 10,
};

/* The run that an event triggered, which is the scenario's. */
static const Member CREATED_RUN_MEMBERS[] = {
    {"run_id", FACT_NONE, KEY("run_id")},
    {"dag_id", FACT_DAG_ID, STORED(TEXT, dag.id)},
    {"logical_date", FACT_LOGICAL_DATE, STORED(DATETIME, run.logical_date)},
    {"start_date", FACT_RUN_START, STORED(DATETIME, run.start_date)},
    {"end_date", FACT_RUN_STATE, LITERAL("None")},
    {"state", FACT_RUN_STATE, STORED(TEXT, run.state)},
    {"data_interval_start", FACT_DATA_INTERVAL, STORED(DATETIME, run.data_interval_start)},
    {"data_interval_end", FACT_DATA_INTERVAL, STORED(DATETIME, run.data_interval_end)},
    {"partition_key", FACT_PARTITION, STORED(VALUE, run.partition_key), SINCE(3, 2)},
    {NULL},
};

static const Model CREATED_RUN = {
    {"DagRunAssetReference", MESSAGES, &PYDANTIC_CLASS},
    "created_dagruns[0]",
    MEMBERS(CREATED_RUN_MEMBERS),
    .field_count = COUNT_OF(CREATED_RUN_MEMBERS) - 1,
};

/* An instance of `model` whose fields are the members of `source` with the same names, where it has
 * them. */
static Value recast(Vm *vm, const Model *model, Value source) {
    Value copy = instance_in(vm, model, release_of(as_instance(source)), NULL, 0);
    for (size_t i = 0; !is_failed(copy) && i < model->field_count; i++) {
        as_instance(copy)->values[i] =
            instance_member(vm, as_instance(source), text_of(model->members[i].name));
    }
    return copy;
}

Value asset_event_new(Vm *vm, AssetEvent event) {
    Value fields[] = {
        recast(vm, &EVENT_ASSET, event.asset),
        event.extra,
        event.source_task_id,
        event.source_dag_id,
        event.source_run_id,
        event.source_map_index,
        list_new(vm),
        event.timestamp == NO_DATE ? ABSENT : instant_value(vm, event.timestamp, AS_DATETIME),
        event.partition_key,
        event.source_dag_run,
    };
    return instance_in(vm, &CONSUMED_EVENT, release_of(as_instance(event.asset)), fields,
                       COUNT_OF(fields));
}

Value asset_event_as_trigger(Vm *vm, Value event) {
    return instance_in(vm, &TRIGGERING_EVENT, release_of(as_instance(event)),
                       as_instance(event)->values, EVENT_FIELDS + 1);
}

Value asset_event_as_inlet(Vm *vm, Context *context, Value event, int64_t id) {
    enum { GROUP = 2 };
    enum { ID, ITS_ASSET = 3, CREATED_RUNS };
    Value asset = recast(vm, &INLET_ASSET, instance_member(vm, as_instance(event), TEXT("asset")));
    Value created_runs = list_new(vm);
    list_append(vm, created_runs, instance_new(vm, &CREATED_RUN, context));
    Value result = recast(vm, &INLET_EVENT, event);
    if (is_failed(result)) {
        return FAILED;
    }
    as_instance(asset)->values[GROUP] = STR("asset");
    /* Not every release shows it in the event that this was cast from. */
    as_instance(result)->values[INLET_EVENT.field_count - 1] =
        as_instance(event)->values[EVENT_FIELDS - 1];
    as_instance(result)->values[ID] = int_value(id);
    as_instance(result)->values[ITS_ASSET] = asset;
    as_instance(result)->values[CREATED_RUNS] = created_runs;
    as_instance(result)->values[INLET_EVENT.field_count] =
        instance_member(vm, as_instance(event), TEXT(SENDER));
    return result;
}
