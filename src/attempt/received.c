/* The JSON forms that docs/runtime.md describes. */
#include "attempt/received.h"

#include <math.h>

#include "airflow/objects/xcom.h"
#include "value/containers.h"
#include "value/json.h"
#include "value/ops.h"

static Value member(Value value, size_t index) {
    return value.kind == VALUE_DICT ? value.dict->entries[index].value : value.list->items[index];
}

static bool has_str_keys(Vm *vm, const Dict *dict) {
    for (size_t i = 0; i < dict->length; i++) {
        if (value_base(vm, dict->entries[i].key).kind != VALUE_STR) {
            return false;
        }
    }
    return true;
}

static bool write_members(Buffer *out, Value value) {
    if (!vm_spend(out->vm, count_of(value)) || !vm_enter(out->vm)) {
        return false;
    }
    bool is_dict = value.kind == VALUE_DICT;
    bool written = buffer_add_byte(out, is_dict ? '{' : '[');
    for (size_t i = 0; written && i < count_of(value); i++) {
        buffer_add_string(out, i > 0 ? ", " : "");
        if (is_dict) {
            json_write_text(out, value_text(value_base(out->vm, value.dict->entries[i].key)),
                            false);
            buffer_add_string(out, ": ");
        }
        written = write_received(out, member(value, i));
    }
    vm_leave(out->vm);
    return written && buffer_add_byte(out, is_dict ? '}' : ']');
}

static bool is_json_scalar(Value value) {
    return value.kind == VALUE_NONE || value.kind == VALUE_BOOL || value.kind == VALUE_INT ||
           value.kind == VALUE_STR || (value.kind == VALUE_FLOAT && isfinite(value.real));
}

bool write_received(Buffer *out, Value given) {
    Value value = value_base(out->vm, xcom_sequence_items(given));
    if (is_json_scalar(value)) {
        return json_write(out, value, NULL);
    }
    if (value.kind == VALUE_LIST ||
        (value.kind == VALUE_DICT && has_str_keys(out->vm, value.dict))) {
        return write_members(out, value);
    }
    Value repr = value_repr(out->vm, given);
    return !is_failed(repr) && buffer_add_string(out, "{\"$repr\": ") &&
           json_write_text(out, value_text(repr), false) && buffer_add_byte(out, '}');
}

bool write_outcome(Buffer *out, const Outcome *outcome) {
    buffer_add_string(out, "\"state\": \"");
    buffer_add_string(out, attempt_state_name(outcome->state));
    buffer_add_string(out,
                      outcome->executed ? "\", \"executed\": true" : "\", \"executed\": false");
    if (outcome->error.type) {
        buffer_printf(out,
                      ", \"error\": {\"type\": \"%s\", \"message\": ", outcome->error.type->name);
        json_write_text(out, outcome->error.message, false);
        if (!is_absent(outcome->field)) {
            buffer_add_string(out, ", \"field\": ");
            json_write_text(out, value_text(outcome->field), false);
        }
        buffer_add_byte(out, '}');
    }
    return !out->failed;
}
