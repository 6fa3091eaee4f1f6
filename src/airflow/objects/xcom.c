/* XComs. A scenario holds those of its own run, so a pull from another DAG or run finds none.
 * Each pull gives a fresh copy, as it would after a trip through Airflow's database. */
#include "airflow/objects/xcom.h"

#include <math.h>

#include "airflow/airflow2/selection.h"
#include "airflow/airflow2/xcom_query.h"
#include "airflow/errors.h"
#include "time/time.h"
#include "value/containers.h"
#include "value/number.h"
#include "value/ops.h"
#include "value/str.h"

typedef struct {
    Object object;
    Value values;
} Mapped;

static const Class MAPPED_CLASS = {"list"};

Value xcom_mapped(Vm *vm, Value values) {
    Mapped *mapped = object_new(vm, &MAPPED_CLASS, sizeof *mapped);
    if (mapped) {
        mapped->values = values;
    }
    return object_value(mapped);
}

bool xcom_is_from_mapped_task(const Scenario *scenario, Text task_id) {
    Value pushed = dict_find(scenario->xcoms, task_id);
    for (size_t i = 0; i < count_of(pushed); i++) {
        if (object_as(pushed.dict->entries[i].value, &MAPPED_CLASS)) {
            return true;
        }
    }
    return false;
}

Value xcom_mapped_values(Value stored) {
    const Mapped *mapped = object_as(stored, &MAPPED_CLASS);
    return mapped ? mapped->values : ABSENT;
}

static Value round_trip_items(Vm *vm, Value sequence) {
    Value copy = list_new(vm);
    for (size_t i = 0; i < sequence.list->length; i++) {
        if (!list_append(vm, copy, xcom_round_trip(vm, sequence.list->items[i]))) {
            return FAILED;
        }
    }
    return sequence.kind == VALUE_TUPLE ? tuple_from(vm, copy) : copy;
}

static Value round_trip_dict(Vm *vm, Value dict) {
    if (!is_absent(dict_find(dict, TEXT("__classname__"))) ||
        !is_absent(dict_find(dict, TEXT("__var")))) {
        return raise_error(vm, &UnsupportedError, "this XCom is a serialized Python object");
    }
    Value copy = dict_new(vm);
    for (size_t i = 0; i < dict.dict->length; i++) {
        const DictEntry *entry = &dict.dict->entries[i];
        if (!dict_set(vm, copy, value_str(vm, entry->key), xcom_round_trip(vm, entry->value))) {
            return FAILED;
        }
    }
    return copy;
}

/* A plain datetime comes back with pendulum's zone of the same name. */
static Value round_trip_object(Vm *vm, Value value) {
    Instant instant = 0;
    if (value_is_datetime(value, &instant)) {
        Value zone = value_invoke(vm, value, "tzname", NULL, 0);
        if (!is_given(zone)) {
            return value;
        }
        if (zone.kind == VALUE_STR && text_is(value_text(zone), "UTC")) {
            bool is_plain = strcmp(value_type_name(value), "datetime") == 0;
            return instant_value(vm, instant, is_plain ? AS_DATETIME_IN_PENDULUM_UTC : AS_PENDULUM);
        }
    }
    return raise_error(vm, &UnsupportedError,
                       "storing this %s as an XCom needs Airflow's serializers",
                       value_type_name(value));
}

Value xcom_round_trip(Vm *vm, Value value) {
    if (!vm_spend(vm, 1) || !vm_enter(vm)) {
        return FAILED;
    }
    if (value.kind == VALUE_LIST || value.kind == VALUE_TUPLE) {
        value = round_trip_items(vm, value);
    } else if (value.kind == VALUE_DICT) {
        value = round_trip_dict(vm, value);
    } else if (value.kind == VALUE_OBJECT || value.kind == VALUE_BYTES ||
               (value.kind == VALUE_FLOAT && !isfinite(value.real))) {
        value = round_trip_object(vm, value);
    }
    vm_leave(vm);
    value.markup = false;
    return value;
}

/* Reads an argument as the str field of a pydantic message. */
static bool read_name(Vm *vm, const char *field, Value value, Text *name) {
    value = value_unwrap(vm, value);
    if (value.kind == VALUE_BYTES) {
        value = bytes_decode(vm, value, ABSENT, ABSENT);
    }
    if (value.kind != VALUE_STR) {
        return !is_failed(value) && vm_fail_with(vm, &ValidationError, wrong_type(value),
                                                 "%s: Input should be a valid string, not %s",
                                                 field, value_type_name(value));
    }
    *name = value_text(value);
    return true;
}

/* Each name is a segment of the URL that Airflow's client asks for. */
static bool read_segment(Vm *vm, const char *field, Value value, Text *name) {
    return read_name(vm, field, value, name) &&
           (name->length > 0 ||
            vm_fail(vm, &AirflowRuntimeError, "an XCom's %s cannot be empty", field));
}

/* Whether `given` is left out or names the same as the task instance's `member`. */
static Answer is_own(Vm *vm, Value ti, const char *member, Value given) {
    Text name = {0};
    if (!is_given(given)) {
        return ANSWER_YES;
    }
    if (!read_segment(vm, member, given, &name)) {
        return ANSWER_FAILED;
    }
    return value_compare(vm, OP_EQ, str_value(name), value_getattr(vm, ti, text_of(member)));
}

/* What is stored: a value, a Mapped, or absent. */
static Value find_stored(Vm *vm, const Context *context, Text task_id, Text key) {
    const Scenario *scenario = context->scenario;
    Value pushed =
        text_equal(task_id, scenario->task.id) ? dict_look_up(vm, context->pushed, key) : ABSENT;
    return value_or(pushed, dict_look_up(vm, dict_look_up(vm, scenario->xcoms, task_id), key));
}

/* The value that one instance stored, or None. A negative `index` is a task that is not mapped. */
static Value value_at(Vm *vm, Value stored, int64_t index) {
    const Mapped *mapped = object_as(stored, &MAPPED_CLASS);
    if (mapped) {
        bool exists = index >= 0 && (size_t)index < count_of(mapped->values);
        return exists ? xcom_round_trip(vm, mapped->values.list->items[index]) : NONE;
    }
    return index < 0 && !is_absent(stored) ? xcom_round_trip(vm, stored) : NONE;
}

static bool add_all(Vm *vm, Value pulled, Value stored) {
    const Mapped *mapped = object_as(stored, &MAPPED_CLASS);
    if (!mapped || count_of(mapped->values) == 0) {
        return list_append(vm, pulled, value_at(vm, stored, -1));
    }
    return !is_failed(
        value_invoke(vm, pulled, "extend", (Value[]){xcom_round_trip(vm, mapped->values)}, 1));
}

static bool read_map_index(Vm *vm, Value value, int64_t *index) {
    if (is_none(value)) {
        *index = -1;
        return true;
    }
    if (value.kind == VALUE_FLOAT || value.kind == VALUE_STR) {
        Value whole = value_int(vm, value, ABSENT);
        vm_catch_any(vm);
        value = value.kind == VALUE_STR || value.real == floor(value.real) ? whole : value;
    }
    return is_integer(value)
               ? argument_int(vm, value, index)
               : vm_fail(vm, &ValidationError, "map_index: Input should be a valid integer");
}

static bool add_each(Vm *vm, Value pulled, Value stored, Value indexes, Value fallback) {
    for (size_t i = 0; i < count_of(indexes); i++) {
        int64_t index = 0;
        if (!vm_spend(vm, 1) || !read_map_index(vm, indexes.list->items[i], &index)) {
            return false;
        }
        Value value = value_at(vm, stored, index);
        if (!list_append(vm, pulled, is_none(value) ? fallback : value)) {
            return false;
        }
    }
    return true;
}

enum { TASK_IDS, DAG_ID, KEY, INCLUDE_PRIOR_DATES, MAP_INDEXES, DEFAULT, RUN_ID };

/* `indexes` is a list, or absent for every instance of the task. */
static bool pull_from(Vm *vm, Value ti, Value task, const Value *args, Value indexes,
                      Value pulled) {
    Text task_id = {0};
    Text key = {0};
    Answer is_own_dag = is_own(vm, ti, "dag_id", args[DAG_ID]);
    Answer is_own_run = is_own(vm, ti, "run_id", args[RUN_ID]);
    if (vm_failed(vm) || !read_segment(vm, "task_id", task, &task_id) ||
        !read_segment(vm, "key", value_or(args[KEY], STR(XCOM_RETURN_KEY)), &key)) {
        return false;
    }
    bool is_here = is_own_dag == ANSWER_YES && is_own_run == ANSWER_YES;
    if (!is_here || value_truth(vm, value_or(args[INCLUDE_PRIOR_DATES], NONE)) == ANSWER_YES) {
        Value unknown = context_unknown(vm, as_instance(ti)->context, FACT_RUN_HISTORY, "ti",
                                        TEXT("xcom_pull"));
        if (!is_absent(unknown)) {
            return list_append(vm, pulled, unknown);
        }
    }
    Value stored = is_here ? find_stored(vm, as_instance(ti)->context, task_id, key) : ABSENT;
    return is_absent(indexes)
               ? add_all(vm, pulled, stored)
               : add_each(vm, pulled, stored, indexes, value_or(args[DEFAULT], NONE));
}

static bool check_flag(Vm *vm, Value flag) {
    if (is_absent(flag) || flag.kind == VALUE_BOOL ||
        (flag.kind == VALUE_INT && (flag.integer == 0 || flag.integer == 1))) {
        return true;
    }
    bool may_be_coerced =
        flag.kind == VALUE_STR || flag.kind == VALUE_BYTES || flag.kind == VALUE_FLOAT;
    return vm_fail(vm, may_be_coerced ? &UnsupportedError : &ValidationError,
                   "include_prior_dates: Input should be a valid boolean");
}

Value xcom_pull(Vm *vm, Value ti, const Value *args) {
    Value unknown =
        context_unknown(vm, as_instance(ti)->context, FACT_XCOMS, "ti", TEXT("xcom_pull"));
    if (!is_absent(unknown)) {
        return unknown;
    }
    Value tasks =
        is_given(args[TASK_IDS]) ? args[TASK_IDS] : value_getattr(vm, ti, TEXT("task_id"));
    bool is_one_task = value_unwrap(vm, tasks).kind == VALUE_STR;
    tasks = is_one_task ? list_of(vm, &tasks, 1) : list_from(vm, tasks);
    Value indexes = args[MAP_INDEXES];
    bool is_one_index = is_none(indexes) || is_integer(indexes);
    if (!is_absent(indexes)) {
        indexes = is_one_index ? list_of(vm, &indexes, 1) : list_from(vm, indexes);
    }
    Value pulled = list_new(vm);
    bool asks = is_absent(indexes) || count_of(indexes) > 0;
    for (size_t i = 0; asks && !vm_failed(vm) && i < count_of(tasks); i++) {
        if (check_flag(vm, args[INCLUDE_PRIOR_DATES])) {
            pull_from(vm, ti, tasks.list->items[i], args, indexes, pulled);
        }
    }
    if (vm_failed(vm)) {
        return FAILED;
    }
    bool is_one_value = is_absent(indexes) ? count_of(pulled) == 1 : is_one_index;
    return is_one_task && is_one_value ? pulled.list->items[0] : pulled;
}

Value xcom_push(Vm *vm, Value ti, const Value *args) {
    Context *context = as_instance(ti)->context;
    Value unknown = context_unknown(vm, context, FACT_XCOMS, "ti", TEXT("xcom_push"));
    if (!is_absent(unknown)) {
        return unknown;
    }
    if (context->scenario->task.map_index >= 0) {
        return raise_error(vm, &UnsupportedError,
                           "pushing from a mapped task's template needs a metadata database");
    }
    Text key = {0};
    Value value = xcom_round_trip(vm, args[1]);
    if (is_failed(value) || !read_segment(vm, "key", args[0], &key)) {
        return FAILED;
    }
    if (is_absent(context->pushed)) {
        context->pushed = dict_new(vm);
    }
    return dict_set(vm, context->pushed, str_value(key), value) ? NONE : FAILED;
}

static Value sequence_iterate(Vm *vm, Value self) {
    return xcom_round_trip(vm, xcom_sequence_items(self));
}

static Value sequence_length(Vm *vm, Value self) {
    return value_length(vm, xcom_sequence_items(self));
}

static Value sequence_getitem(Vm *vm, Value self, Value index) {
    return value_getitem(vm, sequence_iterate(vm, self), index);
}

static Value sequence_reversed(Vm *vm, Value self) {
    return value_reversed(vm, sequence_iterate(vm, self));
}

static Value sequence_refuse(Vm *vm, Value self) {
    return raise_error(vm, &UnsupportedError,
                       "a mapped task's output is a lazy sequence; apply `list` to it first");
}

static Value sequence_compare(Vm *vm, CompareOp op, Value self, Value other) {
    return sequence_refuse(vm, self);
}

/* Its repr depends on whether Python has asked for its length yet. */
static const Class SEQUENCE_CLASS = {
    "LazyXComSequence",           "airflow.sdk.execution_time.lazy_sequence",
    .unsupported = "count index", .private_members = "_len _ti _xcom_arg",
    .getitem = sequence_getitem,  .repr = sequence_refuse,
    .hash = sequence_refuse,      .length = sequence_length,
    .iterate = sequence_iterate,  .reversed = sequence_reversed,
    .compare = sequence_compare,
};

Value xcom_sequence_items(Value value) {
    const Mapped *sequence = object_as(value, &SEQUENCE_CLASS);
    return sequence ? sequence->values : selection_items(value);
}

static Value sequence_of(Vm *vm, Value stored) {
    const Mapped *mapped = object_as(stored, &MAPPED_CLASS);
    Value values =
        xcom_round_trip(vm, mapped ? mapped->values : list_of(vm, &stored, !is_absent(stored)));
    Mapped *sequence = is_failed(values) ? NULL : object_new(vm, &SEQUENCE_CLASS, sizeof *sequence);
    if (sequence) {
        sequence->values = values;
    }
    return object_value(sequence);
}

/* What the task pushed under the reference's key, or absent. */
static Value referenced_value(Vm *vm, const Context *context, const XComReference *reference) {
    Value stored = find_stored(vm, context, reference->task_id, reference->key);
    if (context->scenario->release->tasks_use_database) {
        return xcom_query_stored(vm, stored);
    }
    if (xcom_is_from_mapped_task(context->scenario, reference->task_id)) {
        return sequence_of(vm, stored);
    }
    Value value = value_at(vm, stored, -1);
    return is_none(value) ? ABSENT : value;
}

Value xcom_reference_resolve(Vm *vm, Context *context, const XComReference *reference) {
    Value unknown = context_unknown(vm, context, FACT_XCOMS, "xcom", reference->task_id);
    if (!is_absent(unknown)) {
        return unknown;
    }
    Value value = referenced_value(vm, context, reference);
    if (is_absent(value) && !text_is(reference->key, XCOM_RETURN_KEY)) {
        return raise_error(vm, &XComNotFound,
                           "XComArg result from %.*s%s%.*s with key=\"%.*s\" is not found!",
                           TEXT_ARG(reference->task_id), reference->dag_id.length ? " at " : "",
                           TEXT_ARG(reference->dag_id), TEXT_ARG(reference->key));
    }
    return value_or(value, NONE);
}

Value xcom_reference_new(Vm *vm, XComReference reference) {
    XComReference *copy = object_new(vm, &XCOM_REFERENCE_CLASS, sizeof *copy);
    if (copy) {
        reference.object = copy->object;
        *copy = reference;
    }
    return object_value(copy);
}

static const XComReference *reference_of(Value self) {
    return (const XComReference *)self.object;
}

static Value reference_str(Vm *vm, Value self) {
    const XComReference *reference = reference_of(self);
    if (reference->dag_id.length == 0) {
        return refuse_unstated(vm, "the DAG of an XCom reference", fact_key(FACT_DAG_ID));
    }
    return str_printf(
        vm, "{{ task_instance.xcom_pull(task_ids='%.*s', dag_id='%.*s', key='%.*s') }}",
        TEXT_ARG(reference->task_id), TEXT_ARG(reference->dag_id), TEXT_ARG(reference->key));
}

static Value reference_repr(Vm *vm, Value self) {
    const XComReference *reference = reference_of(self);
    if (reference->operator_name.length == 0) {
        return raise_error(vm, &UnsupportedError, "the operator of the task '%.*s' is not known",
                           TEXT_ARG(reference->task_id));
    }
    Buffer out = {vm};
    buffer_printf(&out, "XComArg(<Task(%.*s): %.*s>", TEXT_ARG(reference->operator_name),
                  TEXT_ARG(reference->task_id));
    if (!text_is(reference->key, XCOM_RETURN_KEY)) {
        buffer_add_string(&out, ", ");
        buffer_add_repr(&out, str_value(reference->key));
    }
    buffer_add_byte(&out, ')');
    return buffer_value(&out);
}

static Value reference_getitem(Vm *vm, Value self, Value key) {
    if (key.kind != VALUE_STR) {
        return raise_error_with(vm, &ValueError, wrong_type(key),
                                "XComArg only supports str lookup, received %s",
                                value_type_name(key));
    }
    XComReference other = *reference_of(self);
    other.key = value_text(key);
    return xcom_reference_new(vm, other);
}

static Value reference_iterate(Vm *vm, Value self) {
    return raise_error(vm, &TypeError, "'XComArg' object is not iterable");
}

static Value reference_key(Vm *vm, Value self) {
    return str_value(reference_of(self)->key);
}

static const Property REFERENCE_PROPERTIES[] = {{"key", reference_key}, {NULL}};

const Class XCOM_REFERENCE_CLASS = {
    "PlainXComArg",
    "airflow.sdk.definitions.xcom_arg",
    .properties = REFERENCE_PROPERTIES,
    .unsupported =
        "apply_upstream_relationship as_setup as_teardown concat is_setup is_teardown "
        "iter_references iter_xcom_references leaves map on_failure_fail_dagrun operator "
        "resolve roots set_downstream set_upstream update_relative zip",
    .private_members = PLAIN_PRIVATE_MEMBERS,
    .getitem = reference_getitem,
    .str = reference_str,
    .repr = reference_repr,
    .hash = refuse_hash,
    .iterate = reference_iterate,
};
