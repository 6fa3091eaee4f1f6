/* Before it executes, a task sends its rendered fields to Airflow's supervisor. A number that the
 * message cannot carry fails the attempt. */
#include <math.h>

#include "airflow/errors.h"
#include "airflow/fields.h"
#include "airflow/objects/model.h"
#include "jinja/undefined.h"
#include "value/number.h"
#include "value/unicode.h"

/* Airflow sends a longer field as text, cut short. */
enum { LONGEST_FIELD_SENT = 4096 };

static bool is_huge_integer(Vm *vm, Value value) {
    if (value.kind != VALUE_BIGINT) {
        return false;
    }
    Value bits = value_invoke(vm, value, "bit_length", NULL, 0);
    return int_sign(value) < 0 || (!is_failed(bits) && bits.integer > 64);
}

static bool is_not_finite(Vm *vm, Value value) {
    return value.kind == VALUE_FLOAT && !isfinite(value.real);
}

static bool has_other_key(Vm *vm, Value value) {
    for (size_t i = 0; value.kind == VALUE_DICT && i < count_of(value); i++) {
        if (value_base(vm, value.dict->entries[i].key).kind != VALUE_STR) {
            return true;
        }
    }
    return false;
}

static bool holds(Vm *vm, Value value, bool (*test)(Vm *, Value)) {
    bool is_dict = value.kind == VALUE_DICT;
    if (!is_dict && value.kind != VALUE_LIST && value.kind != VALUE_TUPLE) {
        return test(vm, value);
    }
    if (!vm_enter(vm)) {
        return false;
    }
    bool found = test(vm, value);
    size_t count = count_of(value);
    for (size_t i = 0; !found && i < count && !vm_failed(vm) && vm_spend(vm, 1); i++) {
        found = holds(vm, is_dict ? value.dict->entries[i].value : value.list->items[i], test);
    }
    vm_leave(vm);
    return found;
}

static bool sends(Vm *vm, Value field, bool (*test)(Vm *, Value)) {
    Value text = holds(vm, field, test) ? value_str(vm, field) : ABSENT;
    return text.kind == VALUE_STR && unicode_length(value_text(text)) <= LONGEST_FIELD_SENT;
}

static bool any_field_sends(Vm *vm, const Context *context, bool (*test)(Vm *, Value)) {
    if (context->scenario->path == PATH_PYTHON) {
        return sends(vm, context->rendered, test);
    }
    for (size_t i = 0; i < count_of(context->rendered); i++) {
        if (sends(vm, context->rendered.dict->entries[i].value, test)) {
            return true;
        }
    }
    return false;
}

/* On the python path the fields are inside one dict, which prints them by repr. */
static bool print_undefined_fields(Vm *vm, const Context *context) {
    Value fields = context->scenario->path == PATH_PYTHON ? ABSENT : context->rendered;
    for (size_t i = 0; i < count_of(fields); i++) {
        Value field = fields.dict->entries[i].value;
        if (!is_undefined(field)) {
            continue;
        }
        /* The Task SDK first asks it to serialize itself, which even a lenient one refuses. */
        bool is_printed = context->scenario->release->tasks_use_database;
        if (is_failed(is_printed ? value_str(vm, field) : undefined_fail(vm, field))) {
            return false;
        }
    }
    return true;
}

bool fields_check(Vm *vm, const Context *context) {
    const Release *release = context->scenario->release;
    if (release->prints_stored_fields && !print_undefined_fields(vm, context)) {
        return false;
    }
    if (release->tasks_use_database) {
        return !vm_failed(vm);
    }
    if (release->sends_only_text_keys && any_field_sends(vm, context, has_other_key)) {
        return vm_fail(vm, &ValidationError, "a rendered field holds a dict whose key is not text");
    }
    if (any_field_sends(vm, context, is_huge_integer)) {
        return vm_fail(vm, &OverflowError, "can't serialize ints < -2**63 or > 2**64 - 1");
    }
    if (any_field_sends(vm, context, is_not_finite)) {
        return vm_fail(vm, &AirflowRuntimeError, "a rendered field holds a float that JSON cannot");
    }
    return !vm_failed(vm);
}
