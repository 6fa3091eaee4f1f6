/* triggering_asset_events, inlet_events and outlet_events. Their keys are Assets, never names or
 * URIs. The only events that a scenario knows are those that triggered its run. */
#include "airflow/objects/asset_events.h"

#include "airflow/errors.h"
#include "airflow/objects/assets.h"
#include "airflow/objects/event_table.h"
#include "airflow/objects/mapping.h"
#include "time/time.h"
#include "value/containers.h"
#include "value/number.h"
#include "value/ops.h"
#include "value/set.h"
#include "value/str.h"

#define ACCESSORS "airflow.sdk.execution_time.context"

static const Class INLET_EVENTS;

static Value key_of(Vm *vm, Value asset) {
    if (!object_as(asset, &ASSET.type)) {
        return raise_error_with(vm, &TypeError, wrong_type(asset),
                                "Key should be either an asset or an asset alias, not %s",
                                value_type_name(asset));
    }
    return asset_key(vm, asset);
}

static Value events_iterate(Vm *vm, Value self) {
    Value table = events_of(self)->table;
    Value assets = list_new(vm);
    for (size_t i = 0; i < count_of(table); i++) {
        list_append(vm, assets, asset_of_key(vm, table.dict->entries[i].key));
    }
    return vm_failed(vm) ? FAILED : assets;
}

/* The first asset among `items`, assets or events, whose `field` is `wanted`; or absent. */
static Value find_asset(Vm *vm, Value items, const char *field, Value wanted) {
    for (size_t i = 0; i < count_of(items) && vm_spend(vm, 1); i++) {
        Value item = items.list->items[i];
        Value asset = object_as(item, &ASSET.type) ? item : member_of(vm, item, "asset");
        if (value_compare(vm, OP_EQ, member_of(vm, asset, field), wanted) == ANSWER_YES) {
            return asset_of_key(vm, asset_key(vm, asset));
        }
    }
    return vm_failed(vm) ? FAILED : ABSENT;
}

static Value resolve_asset(Vm *vm, Value self, const char *field, Value wanted) {
    const Scenario *scenario = events_of(self)->context->scenario;
    Value asset = find_asset(vm, scenario->task.inlets, field, wanted);
    if (is_absent(asset) && self.object->type == &INLET_EVENTS) {
        return raise_error(vm, &KeyError, "no inlet has the %s %s", field,
                           value_describe(vm, wanted));
    }
    asset = value_or(asset, find_asset(vm, scenario->task.outlets, field, wanted));
    asset = value_or(asset, find_asset(vm, scenario->run.asset_events, field, wanted));
    if (is_absent(asset)) {
        return raise_error(vm, &AirflowRuntimeError, "ASSET_NOT_FOUND: {'%s': %s}", field,
                           value_describe(vm, wanted));
    }
    return asset;
}

static Value inlet_accessor(Vm *vm, Context *context, Value name, Value uri);

static Value for_asset(Vm *vm, Value self, const Value *args) {
    Text name = {0};
    Text uri = {0};
    if ((is_given(args[0]) && !argument_text(vm, args[0], &name)) ||
        (is_given(args[1]) && !argument_text(vm, args[1], &uri))) {
        return FAILED;
    }
    if (name.length > 0 && uri.length > 0) {
        return value_getitem(
            vm, self,
            asset_new(vm, events_of(self)->context->scenario->release, name, uri, dict_new(vm)));
    }
    if (name.length == 0 && uri.length == 0) {
        return raise_error(vm, &ValueError, "name and uri cannot both be None");
    }
    Value asset = name.length ? resolve_asset(vm, self, "name", args[0])
                              : resolve_asset(vm, self, "uri", args[1]);
    if (is_failed(asset) || self.object->type != &INLET_EVENTS) {
        return value_getitem(vm, self, asset);
    }
    return inlet_accessor(vm, events_of(self)->context, name.length ? args[0] : NONE,
                          uri.length ? args[1] : NONE);
}

static const Builtin FINDER_METHODS[] = {{"for_asset", "*, name?, uri?", for_asset}, {NULL}};
#define LACKING_FINDERS "for_asset_alias()"

static const Class EVENTS_CLASS = {
    "_AssetEventAccessorsMixin",
    ACCESSORS,
    &MAPPING_CLASS,
    .private_members = "__dict__ _assets _dict _events _inlets",
    .length = events_length,
    .iterate = events_iterate,
    .is_mapping = true,
};

static const Class FINDER_CLASS = {
    "_AssetEventAccessorsMixin",    ACCESSORS,          &EVENTS_CLASS, .methods = FINDER_METHODS,
    .unsupported = LACKING_FINDERS, .is_mapping = true,
};

static Value triggering_getitem(Vm *vm, Value self, Value asset) {
    return events_under(vm, events_of(self)->table, key_of(vm, asset));
}

static Value triggering_str(Vm *vm, Value self) {
    return events_describe(
        vm, self, "TriggeringAssetEventAccessor(_events=defaultdict(<class 'list'>, ", "))");
}

static Value triggering_repr(Vm *vm, Value self) {
    return events_describe(
        vm, self, "TriggeringAssetEventsAccessor(_events=defaultdict(<class 'list'>, ", "))");
}

static Value triggering_getattr(Vm *vm, Value self, Text name) {
    if (!events_of(self)->context->scenario->release->finds_triggers_by_name) {
        return ABSENT;
    }
    const Builtin *method = builtin_find(FINDER_METHODS, name);
    return method ? builtin_value(vm, method, self)
                  : unsupported_member(vm, self, LACKING_FINDERS, name);
}

static const Class TRIGGERING_EVENTS = {
    "TriggeringAssetEventsAccessor",
    ACCESSORS,
    &EVENTS_CLASS,
    .getattr = triggering_getattr,
    .unsupported = "build()",
    .getitem = triggering_getitem,
    .str = triggering_str,
    .repr = triggering_repr,
    .compare = events_compare,
    .is_mapping = true,
};

Value triggering_asset_events_key(Vm *vm, Instance *keys) {
    Value events = scenario_of(keys)->run.asset_events;
    Value table = dict_new(vm);
    for (size_t i = 0; i < count_of(events); i++) {
        Value event = events.list->items[i];
        Value others = events_under(vm, table, asset_key(vm, member_of(vm, event, "asset")));
        list_append(vm, others, asset_event_as_trigger(vm, event));
    }
    return events_new(vm, &TRIGGERING_EVENTS, keys->context, table);
}

static Value no_partitions(Vm *vm, Instance *outlet) {
    return set_from(vm, ABSENT);
}

static const Member OUTLET_MEMBERS[] = {
    {"key"},
    {"extra", FACT_NONE, LITERAL("{}")},
    {"asset_alias_events", FACT_NONE, LITERAL("[]")},
    {"partition_keys", FACT_NONE, GETTER(no_partitions), SINCE(3, 3)},
    {"_PARTITION_KEY_MAX_LENGTH", FACT_NONE, LITERAL("250"), SINCE(3, 3)},
    {NULL},
};

static const Lacking OUTLET_LACKING[] = {{"add_partitions", SINCE(3, 3)}, {NULL}};

static const Model OUTLET_ACCESSOR = {
    {"OutletEventAccessor", ACCESSORS, &ATTRS_CLASS, .unsupported = "add()"},
    MEMBERS(OUTLET_MEMBERS),
    .lacking = OUTLET_LACKING,
    .field_count = 5,
};

static Value outlet_getitem(Vm *vm, Value self, Value asset) {
    Value key = key_of(vm, asset);
    Value entry[] = {key, instance_of(vm, &OUTLET_ACCESSOR, events_of(self)->context, &key, 1)};
    return is_failed(entry[1]) ? FAILED
                               : value_invoke(vm, events_of(self)->table, "setdefault", entry, 2);
}

static const Class OUTLET_EVENTS = {
    "OutletEventAccessors",   ACCESSORS,          &FINDER_CLASS, .getitem = outlet_getitem,
    .str = outlet_events_str, .is_mapping = true,
};

Value outlet_events_key(Vm *vm, Instance *keys) {
    return events_new(vm, &OUTLET_EVENTS, keys->context, dict_new(vm));
}

/* The events of one inlet are a query, which each of its methods narrows in place. */
enum { AFTER, BEFORE, ASCENDING, LIMIT, ASSET_NAME, ASSET_URI, ALIAS_NAME, QUERY_FIELDS };

static const Member QUERY_MEMBERS[] = {
    {"_after"},      {"_before"},    {"_ascending"},  {"_limit"},
    {"_asset_name"}, {"_asset_uri"}, {"_alias_name"}, {NULL},
};

static bool is_within(Vm *vm, Value value, CompareOp op, Value bound) {
    return is_none(bound) || value_compare(vm, op, value, bound) == ANSWER_YES;
}

static Value read_bound(Vm *vm, Value bound) {
    Value date = bound.kind == VALUE_STR ? datetime_fromisoformat(vm, value_text(bound)) : bound;
    if (is_none(date) ||
        (value_is_datetime(date, NULL) && is_given(member_of(vm, date, "tzinfo")))) {
        return date;
    }
    vm_catch_any(vm);
    return raise_error(vm, &UnsupportedError, "give a bound as a datetime with a time zone");
}

/* Those of the query's asset and within its bounds, in its order. */
static Value matching_events(Vm *vm, const Instance *self, Value events) {
    const Value *query = self->values;
    Value after = read_bound(vm, query[AFTER]);
    Value before = read_bound(vm, query[BEFORE]);
    Value found = list_new(vm);
    Value times = list_new(vm);
    for (size_t i = 0; i < count_of(events) && vm_spend(vm, 1); i++) {
        Value event = events.list->items[i];
        Value asset = member_of(vm, event, "asset");
        Value time = member_of(vm, event, "timestamp");
        if (is_within(vm, member_of(vm, asset, "name"), OP_EQ, query[ASSET_NAME]) &&
            is_within(vm, member_of(vm, asset, "uri"), OP_EQ, query[ASSET_URI]) &&
            is_within(vm, time, OP_GE, after) && is_within(vm, time, OP_LE, before)) {
            list_append(vm, found, asset_event_as_inlet(vm, self->context, event, (int64_t)i + 1));
            list_append(vm, times, time);
        }
    }
    return !vm_failed(vm) && list_sort(vm, found, times, !query[ASCENDING].integer) ? found
                                                                                    : FAILED;
}

static Value query_events(Vm *vm, Value self) {
    const Value *query = as_instance(self)->values;
    /* An inlet's events are all that it ever had, not only those that triggered this run. */
    Value events =
        context_unknown(vm, as_instance(self)->context, FACT_RUN_HISTORY | FACT_ASSET_EVENTS, NULL,
                        TEXT("inlet_events"));
    if (!is_absent(events)) {
        return events;
    }
    events = scenario_of(as_instance(self))->run.asset_events;
    bool is_plain_limit =
        is_none(query[LIMIT]) || (query[LIMIT].kind == VALUE_INT && query[LIMIT].integer >= 0);
    if (!is_plain_limit || query[ASCENDING].kind != VALUE_BOOL) {
        return raise_error(vm, &UnsupportedError,
                           "give limit() a count, and ascending() true or false");
    }
    Value found = matching_events(vm, as_instance(self), events);
    return value_slice(vm, found, NONE,
                       value_truth(vm, query[LIMIT]) == ANSWER_YES ? query[LIMIT] : NONE, NONE);
}

static Value query_getitem(Vm *vm, Value self, Value index) {
    return value_getitem(vm, query_events(vm, self), index);
}

static Value query_length(Vm *vm, Value self) {
    return value_length(vm, query_events(vm, self));
}

static Value query_reversed(Vm *vm, Value self) {
    return value_reversed(vm, query_events(vm, self));
}

static Value narrow(Value self, int field, Value value) {
    as_instance(self)->values[field] = value;
    return self;
}

static Value query_after(Vm *vm, Value self, const Value *args) {
    return narrow(self, AFTER, args[0]);
}

static Value query_before(Vm *vm, Value self, const Value *args) {
    return narrow(self, BEFORE, args[0]);
}

static Value query_ascending(Vm *vm, Value self, const Value *args) {
    return narrow(self, ASCENDING, value_or(args[0], bool_value(true)));
}

static Value query_limit(Vm *vm, Value self, const Value *args) {
    return narrow(self, LIMIT, args[0]);
}

static const Builtin QUERY_METHODS[] = {
    {"after", "after", query_after},
    {"before", "before", query_before},
    {"ascending", "ascending?", query_ascending},
    {"limit", "limit", query_limit},
    {NULL},
};

static const Model INLET_ACCESSOR = {
    {"InletEventsAccessor", ACCESSORS, &ATTRS_CLASS, .methods = QUERY_METHODS,
     .unsupported = "count index", .getitem = query_getitem, .length = query_length,
     .iterate = query_events, .reversed = query_reversed},
    MEMBERS(QUERY_MEMBERS),
    .field_count = QUERY_FIELDS,
};

static Value inlet_accessor(Vm *vm, Context *context, Value name, Value uri) {
    Value query[QUERY_FIELDS] = {NONE, NONE, bool_value(true), NONE, name, uri, NONE};
    Value accessor = instance_of(vm, &INLET_ACCESSOR, context, query, QUERY_FIELDS);
    bool is_list = context->scenario->release->inlet_events_are_list && !is_failed(accessor);
    return is_list ? query_events(vm, accessor) : accessor;
}

static Value inlet_getitem(Vm *vm, Value self, Value key) {
    Value asset = is_integer(key) ? value_getitem(vm, inlets_of(vm, self), key) : key;
    if (is_failed(asset) ||
        is_failed(value_getitem(vm, events_of(self)->table, key_of(vm, asset)))) {
        return FAILED;
    }
    return inlet_accessor(vm, events_of(self)->context, member_of(vm, asset, "name"),
                          member_of(vm, asset, "uri"));
}

static Value inlet_repr(Vm *vm, Value self) {
    Buffer out = {vm};
    buffer_add_string(&out, "InletEventsAccessors(_inlets=");
    buffer_add_repr(&out, inlets_of(vm, self));
    buffer_add_str(&out, events_describe(vm, self, ", _assets=", ", _asset_aliases={})"));
    return buffer_value(&out);
}

static const Class INLET_EVENTS = {
    "InletEventsAccessors", ACCESSORS,
    &FINDER_CLASS,          .getitem = inlet_getitem,
    .repr = inlet_repr,     .length = inlets_length,
    .iterate = inlets_of,   .compare = events_compare,
    .is_mapping = true,
};

Value inlet_events_key(Vm *vm, Instance *keys) {
    return events_of_inlets(vm, &INLET_EVENTS, keys->context, asset_key);
}
