/* The object behind inlet_events, outlet_events and the triggering events, in every release. */
#include "airflow/objects/event_table.h"

#include "value/str.h"

Value events_new(Vm *vm, const Class *type, Context *context, Value table) {
    Events *events = vm_failed(vm) ? NULL : object_new(vm, type, sizeof *events);
    if (events) {
        events->context = context;
        events->table = table;
    }
    return object_value(events);
}

Value events_of_inlets(Vm *vm, const Class *type, Context *context, Value (*key_of)(Vm *, Value)) {
    Value inlets = context->scenario->task.inlets;
    Value table = dict_new(vm);
    for (size_t i = 0; i < count_of(inlets); i++) {
        dict_set(vm, table, key_of(vm, inlets.list->items[i]), inlets.list->items[i]);
    }
    return events_new(vm, type, context, table);
}

Value events_under(Vm *vm, Value table, Value key) {
    return is_failed(key) ? FAILED
                          : value_invoke(vm, table, "setdefault", (Value[]){key, list_new(vm)}, 2);
}

Value events_describe(Vm *vm, Value self, const char *before, const char *after) {
    Buffer out = {vm};
    buffer_add_string(&out, before);
    buffer_add_repr(&out, events_of(self)->table);
    buffer_add_string(&out, after);
    return buffer_value(&out);
}

Value events_length(Vm *vm, Value self) {
    return value_length(vm, events_of(self)->table);
}

/* attrs takes over equality: only an object of the same class can be equal, not a dict. */
Value events_compare(Vm *vm, CompareOp op, Value self, Value other) {
    return op == OP_EQ || op == OP_NE ? bool_value(value_is(self, other) == (op == OP_EQ)) : ABSENT;
}

Value inlets_of(Vm *vm, Value self) {
    return context_key(vm, events_of(self)->context, TEXT("inlets"));
}

Value inlets_length(Vm *vm, Value self) {
    return value_length(vm, inlets_of(vm, self));
}

Value outlet_events_str(Vm *vm, Value self) {
    return events_describe(vm, self, "OutletEventAccessors(_dict=", ")");
}
