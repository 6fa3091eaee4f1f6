/* Unlike those of assets, these mappings take a URI for a key. The only events that a scenario
 * knows are those that triggered its run. */
#include "airflow/airflow2/datasets.h"

#include "airflow/airflow2/selection.h"
#include "airflow/objects/assets.h"
#include "airflow/objects/event_table.h"
#include "airflow/objects/mapping.h"
#include "airflow/objects/proxy.h"
#include "value/number.h"
#include "value/str.h"

#define ACCESSORS "airflow.utils.context"

/* An event's row starts with the event as the scenario holds it, under a name that no attribute can
 * have, and with its place among the run's events. */
enum { SOURCE, PLACE };

static Value from_source(Vm *vm, const Instance *row, const char *name) {
    return member_of(vm, row->values[SOURCE], name);
}

static Value event_id(Vm *vm, Instance *row) {
    return int_value(row->values[PLACE].integer + 1);
}

static Value dataset_uri(Vm *vm, Value dataset) {
    return member_of(vm, dataset, "uri");
}

static Value event_uri(Vm *vm, Instance *row) {
    return dataset_uri(vm, from_source(vm, row, "asset"));
}

static Value event_timestamp(Vm *vm, Instance *row) {
    Instant instant = 0;
    Value time = from_source(vm, row, "timestamp");
    return value_is_datetime(time, &instant)
               ? instant_value(vm, instant, AS_DATETIME_IN_PENDULUM_UTC)
               : time;
}

static const Member DATASET_MEMBERS[] = {{"uri"}, {"extra"}, {NULL}};

static const Model DATASET_ROW = {
    {"DatasetModel", "airflow.models.dataset", &ROW_CLASS,
     .unsupported = "aliases consuming_dags created_at from_public() id is_orphaned "
                    "producing_tasks updated_at",
     .repr = instance_repr},
    MEMBERS(DATASET_MEMBERS),
    .field_count = 2,
};

static Value event_dataset(Vm *vm, Instance *row) {
    const Value fields[] = {event_uri(vm, row),
                            member_of(vm, from_source(vm, row, "asset"), "extra")};
    return instance_of(vm, &DATASET_ROW, NULL, fields, COUNT_OF(fields));
}

/* A scenario's datasets are numbered as they first appear: inlets, outlets, then events. */
static Value dataset_id(Vm *vm, Instance *row) {
    const Scenario *scenario = scenario_of(row);
    const Value lists[] = {scenario->task.inlets, scenario->task.outlets,
                           scenario->run.asset_events};
    Value ids = dict_new(vm);
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < count_of(lists[list]); i++) {
            Value item = lists[list].list->items[i];
            Value dataset = object_as(item, &DATASET.type) ? item : member_of(vm, item, "asset");
            Value entry[] = {dataset_uri(vm, dataset), int_value((int64_t)count_of(ids) + 1)};
            value_invoke(vm, ids, "setdefault", entry, COUNT_OF(entry));
        }
    }
    return value_getitem(vm, ids, event_uri(vm, row));
}

static Value source_dag_run(Vm *vm, Instance *row) {
    return asset_event_source_run(vm, as_instance(row->values[SOURCE]));
}

static Value source_task_instance(Vm *vm, Instance *row) {
    if (is_none(from_source(vm, row, "source_task_id"))) {
        return NONE;
    }
    return raise_error(vm, &UnsupportedError,
                       "the task that sent a dataset event needs a metadata database");
}

static Value created_dagruns(Vm *vm, Instance *row) {
    Value runs = list_new(vm);
    return list_append(vm, runs, context_key(vm, row->context, TEXT("dag_run"))) ? runs : FAILED;
}

static const Member EVENT_MEMBERS[] = {
    [SOURCE] = {"<source>"},
    [PLACE] = {"<place>"},
    {"id", FACT_DEPLOYMENT, GETTER(event_id)},
    {"dataset_id", FACT_DEPLOYMENT, GETTER(dataset_id)},
    {"uri", FACT_NONE, GETTER(event_uri)},
    {"timestamp", FACT_NONE, GETTER(event_timestamp)},
    {"dataset", FACT_NONE, GETTER(event_dataset)},
    {"source_dag_run", FACT_NONE, GETTER(source_dag_run)},
    {"source_task_instance", FACT_NONE, GETTER(source_task_instance)},
    {"created_dagruns", FACT_RUN_HISTORY, GETTER(created_dagruns)},
    {NULL},
};

static Value event_getattr(Vm *vm, Value self, Text name) {
    static const char SHARED[] =
        "extra source_task_id source_dag_id source_run_id source_map_index source_aliases";
    return text_is_one_of(name, SHARED) ? value_getattr(vm, as_instance(self)->values[SOURCE], name)
                                        : instance_getattr(vm, self, name);
}

static Value event_repr(Vm *vm, Value self) {
    static const char *const SHOWN[] = {"id",
                                        "dataset_id",
                                        "extra",
                                        "source_task_id",
                                        "source_dag_id",
                                        "source_run_id",
                                        "source_map_index",
                                        "source_aliases"};
    Buffer out = {vm};
    for (size_t i = 0; i < COUNT_OF(SHOWN); i++) {
        buffer_printf(&out, "%s%s=", i ? ", " : "DatasetEvent(", SHOWN[i]);
        buffer_add_repr(&out, member_of(vm, self, SHOWN[i]));
    }
    buffer_add_byte(&out, ')');
    return buffer_value(&out);
}

static const Model EVENT_ROW = {
    {"DatasetEvent", "airflow.models.dataset", &ROW_CLASS, .getattr = event_getattr,
     .repr = event_repr},
    "event",
    MEMBERS(EVENT_MEMBERS),
};

static Value table_of(Vm *vm, Value self) {
    return events_of(self)->table;
}

static Value events_by_uri(Vm *vm, Context *context) {
    Value events = context->scenario->run.asset_events;
    Value table = dict_new(vm);
    for (size_t i = 0; i < count_of(events); i++) {
        const Value given[] = {events.list->items[i], int_value((int64_t)i)};
        Value row = instance_of(vm, &EVENT_ROW, context, given, COUNT_OF(given));
        if (is_failed(row) ||
            !list_append(vm, events_under(vm, table, event_uri(vm, as_instance(row))), row)) {
            return FAILED;
        }
    }
    return table;
}

static Value default_dict_getitem(Vm *vm, Value self, Value key) {
    return events_under(vm, table_of(vm, self), key);
}

static Value default_dict_repr(Vm *vm, Value self) {
    return events_describe(vm, self, "defaultdict(<class 'list'>, ", ")");
}

static const Class DEFAULT_DICT = {
    "defaultdict",
    "collections",
    .unsupported = "copy() default_factory()",
    .unwrap = table_of,
    .getitem = default_dict_getitem,
    .str = default_dict_repr,
    .repr = default_dict_repr,
    .is_mapping = true,
};

Value triggering_dataset_events_key(Vm *vm, Instance *keys) {
    Value table = events_by_uri(vm, keys->context);
    return proxy_new(vm, events_new(vm, &DEFAULT_DICT, keys->context, table));
}

/* The URI, in its normal form, of a Dataset or of any text. */
static Value uri_of(Vm *vm, Value self, Value key) {
    if (object_as(key, &DATASET.type)) {
        return dataset_uri(vm, key);
    }
    Text text = key.kind == VALUE_STR ? value_text(key) : TEXT("");
    bool is_plain = text.length > 0;
    for (size_t i = 0; i < text.length; i++) {
        is_plain &= text.data[i] > ' ' && text.data[i] <= '~';
    }
    if (!is_plain) {
        return raise_error(vm, &UnsupportedError, "give a Dataset or its URI, not %s",
                           value_describe(vm, key));
    }
    const Release *release = events_of(self)->context->scenario->release;
    return dataset_uri(vm, asset_new(vm, release, text, text, NONE));
}

static Value inlet_getitem(Vm *vm, Value self, Value key) {
    Context *context = events_of(self)->context;
    key = is_integer(key) ? value_getitem(vm, inlets_of(vm, self), key) : key;
    Value uri = is_failed(key) ? FAILED : uri_of(vm, self, key);
    if (is_failed(value_getitem(vm, table_of(vm, self), uri))) {
        return FAILED;
    }
    /* An inlet's events are all that it ever had, not only those that triggered this run. */
    Value unknown = context_unknown(vm, context, FACT_RUN_HISTORY | FACT_ASSET_EVENTS, NULL,
                                    TEXT("inlet_events"));
    if (!is_absent(unknown)) {
        return unknown;
    }
    Value rows = events_under(vm, events_by_uri(vm, context), uri);
    Value times = list_new(vm);
    for (size_t i = 0; i < count_of(rows); i++) {
        list_append(vm, times, member_of(vm, rows.list->items[i], "timestamp"));
    }
    return !vm_failed(vm) && list_sort(vm, rows, times, false) ? selection_new(vm, rows) : FAILED;
}

static Value inlet_repr(Vm *vm, Value self) {
    static const Class SESSION_CLASS = {"Session", "sqlalchemy.orm.session"};
    static const Object SESSION = {&SESSION_CLASS};
    Buffer out = {vm};
    buffer_add_string(&out, "InletEventsAccessors(_inlets=");
    buffer_add_repr(&out, inlets_of(vm, self));
    buffer_add_str(&out,
                   events_describe(vm, self, ", _datasets=", ", _dataset_aliases={}, _session="));
    buffer_add_repr(&out, constant_value(&SESSION));
    buffer_add_byte(&out, ')');
    return buffer_value(&out);
}

static const Class INLET_EVENTS = {
    "InletEventsAccessors",
    ACCESSORS,
    &MAPPING_CLASS,
    .private_members = "_dataset_aliases _datasets _inlets _session",
    .getitem = inlet_getitem,
    .repr = inlet_repr,
    .length = inlets_length,
    .iterate = inlets_of,
    .compare = events_compare,
    .is_mapping = true,
};

Value dataset_inlet_events_key(Vm *vm, Instance *keys) {
    return events_of_inlets(vm, &INLET_EVENTS, keys->context, dataset_uri);
}

static const Member OUTLET_MEMBERS[] = {
    {"raw_key"},
    {"extra", FACT_NONE, LITERAL("{}")},
    {"dataset_alias_events", FACT_NONE, LITERAL("[]")},
    {NULL},
};

static const Model OUTLET_ACCESSOR = {
    {"OutletEventAccessor", ACCESSORS, &ATTRS_CLASS, .unsupported = "add()"},
    MEMBERS(OUTLET_MEMBERS),
    .field_count = 3,
};

static Value outlet_getitem(Vm *vm, Value self, Value key) {
    Value entry[] = {uri_of(vm, self, key), instance_of(vm, &OUTLET_ACCESSOR, NULL, &key, 1)};
    return vm_failed(vm) ? FAILED : value_invoke(vm, table_of(vm, self), "setdefault", entry, 2);
}

static const Class OUTLET_EVENTS = {
    "OutletEventAccessors",
    ACCESSORS,
    &MAPPING_CLASS,
    .private_members = "__dict__ _dict",
    .getitem = outlet_getitem,
    .str = outlet_events_str,
    .length = events_length,
    .iterate = table_of,
    .is_mapping = true,
};

Value dataset_outlet_events_key(Vm *vm, Instance *keys) {
    return events_new(vm, &OUTLET_EVENTS, keys->context, dict_new(vm));
}
