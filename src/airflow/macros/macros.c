/* Airflow's macros and date filters. They need nothing of the scenario. */
#include "airflow/macros/macros.h"

#include <glib.h>

#include "airflow/macros/babel.h"
#include "airflow/macros/uuid.h"
#include "airflow/macros/yaml_module.h"
#include "jinja/undefined.h"
#include "time/time.h"
#include "value/json.h"
#include "value/ops.h"
#include "value/str.h"
#include "value/type.h"

static Value parse_day(Vm *vm, Value day, Value format) {
    Text layout = {0};
    day = value_str(vm, day);
    if (is_failed(day) || !argument_text(vm, format, &layout)) {
        return FAILED;
    }
    return datetime_strptime(vm, value_text(day), layout);
}

static Value ds_add(Vm *vm, Value self, const Value *args) {
    Answer moves = value_truth(vm, args[1]);
    if (moves != ANSWER_YES) {
        return moves == ANSWER_NO ? value_str(vm, args[0]) : FAILED;
    }
    Value day = parse_day(vm, args[0], STR("%Y-%m-%d"));
    Value moved = value_binary(vm, OP_ADD, day, timedelta_of(vm, args[1], ABSENT));
    return time_strftime(vm, moved, TEXT("%Y-%m-%d"));
}

static Value ds_format(Vm *vm, Value self, const Value *args) {
    return value_invoke(vm, parse_day(vm, args[0], args[1]), "strftime", &args[2], 1);
}

static Value ds_format_locale(Vm *vm, Value self, const Value *args) {
    return babel_format(vm, parse_day(vm, args[0], args[1]), args[2], args[3]);
}

static Value datetime_diff_for_humans(Vm *vm, Value self, const Value *args) {
    return value_invoke(vm, pendulum_instance(vm, args[0]), "diff_for_humans",
                        (Value[]){value_or(args[1], NONE)}, 1);
}

static Value random_fraction(Vm *vm, Value self, const Value *args) {
    return float_value(g_random_double());
}

static const Class JSON_MODULE = {
    "module",
    .methods = JSON_FUNCTIONS,
    .unsupported = "JSONDecodeError() JSONDecoder() JSONEncoder() codecs decoder "
                   "detect_encoding() dump() encoder load() scanner",
    .private_members = SOURCE_MODULE_PRIVATE_MEMBERS
    " __all__ __path__ __version__ _default_decoder _default_encoder",
};

static Value json_module_value(Vm *vm, Value unused) {
    static const Object MODULE = {&JSON_MODULE};
    return constant_value(&MODULE);
}

static Value macros_repr(Vm *vm, Value self) {
    return STR("<MacrosAccessor (dynamic access to macros)>");
}

static Value type_checking(Vm *vm, Value self) {
    return bool_value(false);
}

static const Property MACRO_PROPERTIES[] = {
    {"datetime", datetime_class_value},
    {"timedelta", timedelta_class_value},
    {"dateutil", dateutil_module_value},
    {"time", time_module_value},
    {"json", json_module_value},
    {"uuid", uuid_module_value},
    {"yaml", yaml_module_value},
    {"TYPE_CHECKING", type_checking},
    {NULL},
};

static const Builtin MACROS[] = {
    {"ds_add", "ds, days", ds_add},
    {"ds_format", "ds, input_format, output_format", ds_format},
    {"ds_format_locale", "ds, input_format, output_format, locale?", ds_format_locale},
    {"datetime_diff_for_humans", "dt, since?", datetime_diff_for_humans},
    {"random", "", random_fraction},
    {NULL},
};

static const Class MACROS_CLASS = {
    "MacrosAccessor",
    "airflow.sdk.execution_time.context",
    .properties = MACRO_PROPERTIES,
    .methods = MACROS,
    .unsupported = "Any() annotations",
    .private_members =
        SOURCE_MODULE_PRIVATE_MEMBERS " __getattr__ __module__ __weakref__ _macros_module",
    .repr = macros_repr,
};

Value macros_value(void) {
    static const Object ACCESSOR = {&MACROS_CLASS};
    return constant_value(&ACCESSOR);
}

/* A scenario's Airflow is installed here; where a real one is, nobody knows. */
static Value module_repr(Vm *vm, Value self) {
    return STR("<module 'airflow.macros' from '/site-packages/airflow/macros/__init__.py'>");
}

static Value module_function(Vm *vm, Value self, Text name) {
    const Builtin *function = builtin_find(MACROS, name);
    return function ? builtin_value(vm, function, ABSENT) : ABSENT;
}

static const Class MACROS_MODULE = {
    "module",
    .properties = MACRO_PROPERTIES,
    .getattr = module_function,
    .unsupported = "Any() LC_TIME Locale() add_deprecated_classes() annotations format_datetime()",
    .private_members = SOURCE_MODULE_PRIVATE_MEMBERS " __getattr__ __path__",
    .repr = module_repr,
};

Value macros_module_value(void) {
    static const Object MODULE = {&MACROS_MODULE};
    return constant_value(&MODULE);
}

/* None passes through every filter. */
static Value format_date(Vm *vm, Value date, const char *layout) {
    if (is_none(date)) {
        return NONE;
    }
    if (is_undefined(date)) {
        return undefined_fail(vm, date);
    }
    return layout ? time_strftime(vm, date, text_of(layout)) : time_isoformat(vm, date);
}

static Value filter_ds(Vm *vm, Value self, const Value *args) {
    return format_date(vm, args[0], "%Y-%m-%d");
}

static Value filter_ds_nodash(Vm *vm, Value self, const Value *args) {
    return format_date(vm, args[0], "%Y%m%d");
}

static Value filter_ts(Vm *vm, Value self, const Value *args) {
    return format_date(vm, args[0], NULL);
}

static Value filter_ts_nodash(Vm *vm, Value self, const Value *args) {
    return format_date(vm, args[0], "%Y%m%dT%H%M%S");
}

static Value filter_ts_nodash_with_tz(Vm *vm, Value self, const Value *args) {
    Value text = format_date(vm, args[0], NULL);
    if (text.kind != VALUE_STR) {
        return text;
    }
    text = str_replace(vm, text, "-", "");
    return str_replace(vm, text, ":", "");
}

const Builtin DATE_FILTERS[] = {
    [FILTER_DS] = {"ds", "value", filter_ds},
    [FILTER_DS_NODASH] = {"ds_nodash", "value", filter_ds_nodash},
    [FILTER_TS] = {"ts", "value", filter_ts},
    [FILTER_TS_NODASH] = {"ts_nodash", "value", filter_ts_nodash},
    [FILTER_TS_NODASH_WITH_TZ] = {"ts_nodash_with_tz", "value", filter_ts_nodash_with_tz},
    {NULL},
};
