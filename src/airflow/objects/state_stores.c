/* The state stores. They live in the metadata database, so a scenario's are empty and a template
 * cannot write to them. */
#include "airflow/objects/state_stores.h"

#include "airflow/errors.h"
#include "airflow/objects/assets.h"
#include "value/containers.h"
#include "value/ops.h"
#include "value/str.h"

#define ACCESSORS "airflow.sdk.execution_time.context"

typedef struct {
    Object object;
    Context *context;
    Value names; /* dict whose keys name the assets that it serves */
} Store;

static const Store *store_of(Value self) {
    return (const Store *)self.object;
}

static Value store_new(Vm *vm, const Class *type, Context *context, Value names) {
    Store *store = vm_failed(vm) ? NULL : object_new(vm, type, sizeof *store);
    if (store) {
        store->context = context;
        store->names = names;
    }
    return object_value(store);
}

static Value store_get(Vm *vm, Value self, const Value *args) {
    if (count_of(store_of(self)->names) > 1) {
        return raise_error(vm, &ValueError, "Task has %zu concrete inlets and outlets; say which",
                           count_of(store_of(self)->names));
    }
    if (value_unwrap(vm, args[0]).kind != VALUE_STR) {
        return raise_error(vm, &ValidationError, "key: Input should be a valid string");
    }
    Value unknown = context_unknown(vm, store_of(self)->context, FACT_RUN_HISTORY,
                                    self.object->type->name, TEXT("get"));
    return value_or(unknown, value_or(args[1], NONE));
}

static const Builtin STORE_METHODS[] = {{"get", "key, default?", store_get}, {NULL}};

static Value task_store_repr(Vm *vm, Value self) {
    Buffer out = {vm};
    buffer_add_string(&out, "<TaskStateStoreAccessor ti_id=");
    buffer_add_str(
        &out, value_getattr(vm, context_key(vm, store_of(self)->context, TEXT("ti")), TEXT("id")));
    buffer_add_byte(&out, '>');
    return buffer_value(&out);
}

static const Class TASK_STORE = {
    "TaskStateStoreAccessor",
    ACCESSORS,
    .methods = STORE_METHODS,
    .unsupported = "clear() delete() set()",
    .private_members = PLAIN_PRIVATE_MEMBERS " _scope _ti_id",
    .repr = task_store_repr,
};

Value task_state_store_key(Vm *vm, Instance *keys) {
    return store_new(vm, &TASK_STORE, keys->context, ABSENT);
}

static Value describe_names(Vm *vm, Value self, const char *open, const char *close) {
    Value names = store_of(self)->names;
    Buffer out = {vm};
    buffer_printf(&out, "<%s %s", self.object->type->name, open);
    for (size_t i = 0; i < count_of(names); i++) {
        buffer_add_string(&out, i ? ", name=" : "name=");
        buffer_add_repr(&out, names.dict->entries[i].key);
    }
    buffer_printf(&out, "%s>", close);
    return buffer_value(&out);
}

static Value asset_store_repr(Vm *vm, Value self) {
    return describe_names(vm, self, "", "");
}

static Value asset_stores_repr(Vm *vm, Value self) {
    return describe_names(vm, self, "[", "]");
}

static const Class ASSET_STORE = {
    "AssetStateStoreAccessor",
    ACCESSORS,
    .methods = STORE_METHODS,
    .unsupported = "aclear adelete aget aset clear() delete() set()",
    .private_members = PLAIN_PRIVATE_MEMBERS,
    .repr = asset_store_repr,
};

static void add_name(Vm *vm, Value names, Value asset) {
    dict_set(vm, names, member_of(vm, asset, "name"), NONE);
}

static Value asset_stores_getitem(Vm *vm, Value self, Value asset) {
    if (!object_as(asset, &ASSET.type)) {
        return raise_error_with(vm, &TypeError, wrong_type(asset),
                                "Expected Asset, AssetNameRef, or AssetUriRef; got %s",
                                value_type_name(asset));
    }
    value_getitem(vm, store_of(self)->names, value_getattr(vm, asset, TEXT("name")));
    Value names = dict_new(vm);
    add_name(vm, names, asset);
    return store_new(vm, &ASSET_STORE, store_of(self)->context, names);
}

static const Class ASSET_STORES = {
    "AssetStateStoreAccessors", ACCESSORS, &ASSET_STORE, .getitem = asset_stores_getitem,
    .repr = asset_stores_repr,
};

Value asset_state_store_key(Vm *vm, Instance *keys) {
    const Value lists[] = {scenario_of(keys)->task.inlets, scenario_of(keys)->task.outlets};
    Value names = dict_new(vm);
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < count_of(lists[list]); i++) {
            add_name(vm, names, lists[list].list->items[i]);
        }
    }
    return count_of(names) == 0 && !vm_failed(vm)
               ? ABSENT
               : store_new(vm, &ASSET_STORES, keys->context, names);
}
