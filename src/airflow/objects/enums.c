/* Enums that mix in str, as Python 3.11 prints them. */
#include "airflow/objects/enums.h"

#include "value/containers.h"
#include "value/ops.h"
#include "value/str.h"
#include "value/unicode.h"

typedef struct {
    Object object;
    Text value;
} EnumMember;

static const Class ENUM_CLASS;

Value enum_member(Vm *vm, const Enum *type, Text value) {
    if (!text_is_one_of(value, type->values)) {
        return raise_error(vm, &ValueError, "'%.*s' is not a valid %s", TEXT_ARG(value),
                           type->type.name);
    }
    EnumMember *member = object_new(vm, &type->type, sizeof *member);
    if (member) {
        member->value = value;
    }
    return object_value(member);
}

static Value member_value(Vm *vm, Value self) {
    return str_value(((const EnumMember *)self.object)->value);
}

static Value member_name(Vm *vm, Value self) {
    return str_upper(vm, member_value(vm, self));
}

static Value member_str(Vm *vm, Value self) {
    Buffer out = {vm};
    buffer_printf(&out, "%s.", self.object->type->name);
    buffer_add_str(&out, member_name(vm, self));
    return buffer_value(&out);
}

static Value member_repr(Vm *vm, Value self) {
    Buffer out = {vm};
    buffer_add_byte(&out, '<');
    buffer_add_str(&out, member_str(vm, self));
    buffer_printf(&out, ": '%.*s'>", TEXT_ARG(value_text(member_value(vm, self))));
    return buffer_value(&out);
}

static Value member_format(Vm *vm, Value self, Text spec) {
    return value_format(vm, value_str(vm, self), spec);
}

/* Each member has the others as attributes: dag_run.run_type.MANUAL. */
static Value member_sibling(Vm *vm, Value self, Text name) {
    const Enum *type = (const Enum *)self.object->type;
    Value value = str_lower(vm, str_value(name));
    Value capitals = str_upper(vm, value);
    if (is_failed(capitals)) {
        return FAILED;
    }
    if (!text_equal(value_text(capitals), name) ||
        !text_is_one_of(value_text(value), type->values)) {
        return ABSENT;
    }
    return enum_member(vm, type, value_text(value));
}

/* Where str's code finds nothing to change, it hands back the member itself rather than its text.
 * No member has a brace or a percent sign, so formatting never changes one. */
static Value member_percent(Vm *vm, BinaryOp op, Value left, Value right) {
    if (op != OP_MOD || !object_as(left, &ENUM_CLASS)) {
        return ABSENT;
    }
    return is_failed(value_binary(vm, op, member_value(vm, left), right)) ? FAILED : left;
}

static Value member_itself(Vm *vm, Value self, const Value *args) {
    return self;
}

/* `whole` is the place that the text takes when the separator is not in it. */
static Value partition(Vm *vm, Value self, const char *method, Value separator, size_t whole) {
    Value parts = value_invoke(vm, member_value(vm, self), method, &separator, 1);
    if (!is_failed(parts) && value_truth(vm, parts.list->items[1]) == ANSWER_NO) {
        parts.list->items[whole] = self;
    }
    return parts;
}

static Value member_partition(Vm *vm, Value self, const Value *args) {
    return partition(vm, self, "partition", args[0], 0);
}

static Value member_rpartition(Vm *vm, Value self, const Value *args) {
    return partition(vm, self, "rpartition", args[0], 2);
}

/* CPython does not search for a separator that is longer than the text, or has a character past
 * Latin-1 (in UTF-8, a byte from 0xC4 up), and only then is the one part the member. */
static bool cannot_hold(Text text, Text separator) {
    enum { FIRST_WIDE_BYTE = 0xC4 };
    for (size_t i = 0; i < separator.length; i++) {
        if ((uint8_t)separator.data[i] >= FIRST_WIDE_BYTE) {
            return true;
        }
    }
    return unicode_length(separator) > text.length;
}

static Value split(Vm *vm, Value self, const char *method, const Value *args) {
    Value text = member_value(vm, self);
    Value given[] = {value_or(args[0], NONE), value_or(args[1], int_value(-1))};
    Value parts = value_invoke(vm, text, method, given, COUNT_OF(given));
    if (!is_failed(parts) && !is_none(given[0]) &&
        cannot_hold(value_text(text), value_text(value_base(vm, given[0])))) {
        parts.list->items[0] = self;
    }
    return parts;
}

static Value member_split(Vm *vm, Value self, const Value *args) {
    return split(vm, self, "split", args);
}

static Value member_rsplit(Vm *vm, Value self, const Value *args) {
    return split(vm, self, "rsplit", args);
}

static const Builtin MEMBER_METHODS[] = {
    {"split", "sep?, maxsplit?", member_split},
    {"rsplit", "sep?, maxsplit?", member_rsplit},
    {"format", "*args, **kwargs", member_itself},
    {"format_map", "mapping, /", member_itself},
    {"partition", "sep, /", member_partition},
    {"rpartition", "sep, /", member_rpartition},
    {NULL},
};

static const Property MEMBER_PROPERTIES[] = {
    {"value", member_value},
    {"name", member_name},
    {"_value_", member_value},
    {"_name_", member_name},
    {NULL},
};

static const Class ENUM_CLASS = {
    "Enum",
    "enum",
    .properties = MEMBER_PROPERTIES,
    .methods = MEMBER_METHODS,
    .private_members = "__dict__ __module__ __objclass__ _member_map_ _member_names_ _sort_order_ "
                       "_value2member_map_",
    .unwrap = member_value,
    .getattr = member_sibling,
    .str = member_str,
    .repr = member_repr,
    .format = member_format,
    .binary = member_percent,
};

#define DATA_MODELS "airflow.sdk.api.datamodels._generated"

const Enum DAG_RUN_STATE = {
    {"DagRunState", DATA_MODELS, &ENUM_CLASS},
    "queued running success failed",
};

const Enum DAG_RUN_TYPE = {
    {"DagRunType", DATA_MODELS, &ENUM_CLASS},
    "scheduled manual backfill asset_triggered operator_triggered asset_materialization",
};

const Enum TASK_INSTANCE_STATE = {
    {"TaskInstanceState", DATA_MODELS, &ENUM_CLASS},
    "running removed scheduled queued success restarting failed up_for_retry up_for_reschedule "
    "upstream_failed skipped deferred awaiting_input",
};

#define TRIGGER_RULES                                                                              \
    "all_success all_failed all_done all_done_setup_success one_success one_failed one_done "      \
    "none_failed none_skipped always none_failed_min_one_success all_skipped"

const Enum TRIGGER_RULE = {
    {"TriggerRule", DATA_MODELS, &ENUM_CLASS},
    TRIGGER_RULES " all_done_min_one_success",
};

const Enum PLAIN_TRIGGER_RULE = {
    {"TriggerRule", "airflow.utils.trigger_rule", &ENUM_CLASS, .str = member_value,
     .unsupported = "DUMMY NONE_FAILED_OR_SKIPPED all_triggers() is_valid()"},
    TRIGGER_RULES,
};

const Enum WEIGHT_RULE = {
    {"WeightRule", DATA_MODELS, &ENUM_CLASS},
    "downstream upstream absolute",
};
