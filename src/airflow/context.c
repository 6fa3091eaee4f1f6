/* The keys of Airflow's template context, and the Jinja environment of a DAG. */
#include "airflow/context.h"

#include "airflow/airflow2/configuration.h"
#include "airflow/airflow2/datasets.h"
#include "airflow/airflow2/dates.h"
#include "airflow/airflow2/rows.h"
#include "airflow/airflow2/secrets.h"
#include "airflow/files.h"
#include "airflow/inline_files.h"
#include "airflow/macros/macros.h"
#include "airflow/objects/accessors.h"
#include "airflow/objects/asset_events.h"
#include "airflow/objects/attributes.h"
#include "airflow/objects/dag.h"
#include "airflow/objects/params.h"
#include "airflow/objects/proxy.h"
#include "airflow/objects/run.h"
#include "airflow/objects/state_stores.h"
#include "airflow/objects/task.h"
#include "airflow/stated.h"
#include "jinja/origin.h"
#include "time/time.h"
#include "value/containers.h"
#include "value/ops.h"
#include "value/str.h"

static bool has_date(const Instance *keys) {
    return scenario_of(keys)->run.logical_date != NO_DATE;
}

/* A run without a logical date lacks the keys that come through here. */
static Value dated(Vm *vm, Instance *keys, Timestamp date) {
    if (has_date(keys)) {
        return date_or_none(vm, date, AS_PENDULUM);
    }
    return release_of(keys)->always_has_logical_date ? refuse_dateless_run(vm, keys) : ABSENT;
}

static Value logical_date(Vm *vm, Instance *keys) {
    return dated(vm, keys, scenario_of(keys)->run.logical_date);
}

static Value data_interval_start(Vm *vm, Instance *keys) {
    return dated(vm, keys, scenario_of(keys)->run.data_interval_start);
}

static Value data_interval_end(Vm *vm, Instance *keys) {
    return dated(vm, keys, scenario_of(keys)->run.data_interval_end);
}

static Value filtered_date(Vm *vm, Instance *keys, DateFilter filter) {
    Value date = logical_date(vm, keys);
    if (is_absent(date) || is_failed(date)) {
        return date;
    }
    return DATE_FILTERS[filter].call(vm, ABSENT, &date);
}

static Value ds(Vm *vm, Instance *keys) {
    return filtered_date(vm, keys, FILTER_DS);
}

static Value ds_nodash(Vm *vm, Instance *keys) {
    return filtered_date(vm, keys, FILTER_DS_NODASH);
}

static Value ts(Vm *vm, Instance *keys) {
    return filtered_date(vm, keys, FILTER_TS);
}

static Value ts_nodash(Vm *vm, Instance *keys) {
    return filtered_date(vm, keys, FILTER_TS_NODASH);
}

static Value ts_nodash_with_tz(Vm *vm, Instance *keys) {
    return filtered_date(vm, keys, FILTER_TS_NODASH_WITH_TZ);
}

/* Airflow finds the previous run by logical date, so a run without one has none. */
static Value previous(Vm *vm, Instance *keys, Timestamp date) {
    Value value = date_or_none(vm, has_date(keys) ? date : NO_DATE, AS_PENDULUM);
    return release_of(keys)->tasks_use_database ? value : proxy_new(vm, value);
}

static Value previous_start(Vm *vm, Instance *keys) {
    return previous(vm, keys, scenario_of(keys)->run.previous_success.start_date);
}

static Value previous_end(Vm *vm, Instance *keys) {
    return previous(vm, keys, scenario_of(keys)->run.previous_success.end_date);
}

static Value previous_interval_start(Vm *vm, Instance *keys) {
    return has_date(keys)
               ? previous(vm, keys, scenario_of(keys)->run.previous_success.data_interval_start)
               : ABSENT;
}

static Value previous_interval_end(Vm *vm, Instance *keys) {
    return has_date(keys)
               ? previous(vm, keys, scenario_of(keys)->run.previous_success.data_interval_end)
               : ABSENT;
}

static Value task_instance_key_str(Vm *vm, Instance *keys) {
    const Scenario *scenario = scenario_of(keys);
    Buffer out = {vm};
    buffer_printf(&out, "%.*s__%.*s__", TEXT_ARG(scenario->dag.id), TEXT_ARG(scenario->task.id));
    buffer_add_str(&out,
                   instance_member(vm, keys, has_date(keys) ? TEXT("ds_nodash") : TEXT("run_id")));
    return buffer_value(&out);
}

static Value inlets(Vm *vm, Instance *keys) {
    return member_of_key(vm, keys, "task", "inlets");
}

static Value outlets(Vm *vm, Instance *keys) {
    return member_of_key(vm, keys, "task", "outlets");
}

static Value map_index_template(Vm *vm, Instance *keys) {
    return member_of_key(vm, keys, "task", "map_index_template");
}

static Value partition_date(Vm *vm, Instance *keys) {
    Value date = member_of_key(vm, keys, "dag_run", "partition_date");
    Instant instant = 0;
    return value_is_datetime(date, &instant) ? instant_value(vm, instant, AS_PENDULUM) : date;
}

static Value macros(Vm *vm, Instance *keys) {
    return macros_value();
}

static Value macros_module(Vm *vm, Instance *keys) {
    return macros_module_value();
}

static Value expanded_ti_count(Vm *vm, Instance *keys) {
    const Scenario *scenario = scenario_of(keys);
    if (scenario->task.map_index < 0) {
        return NONE;
    }
    Value stated = stated_find(scenario, TEXT("task.map_length"));
    if (!is_absent(stated)) {
        return stated;
    }
    Value unknown =
        context_unknown(vm, keys->context, FACT_OTHER_TASKS, NULL, TEXT("expanded_ti_count"));
    return value_or(unknown, int_value(scenario->task.map_length));
}

/* For a key that depends on whether the run has a logical date. */
#define DATED(facts) ((facts) | FACT_LOGICAL_DATE)

/* The most used come first. */
static const Member KEYS[] = {
    {"params", FACT_PARAMS, GETTER(params_key)},
    {"var", FACT_NONE, GETTER(var_key), SINCE(3, 0)},
    {"ds", FACT_LOGICAL_DATE, GETTER(ds)},
    {"ti", FACT_NONE, GETTER(ti_key), SINCE(3, 0)},
    {"macros", FACT_NONE, GETTER(macros), SINCE(3, 0)},
    {"task_instance", FACT_NONE, KEY("ti")},
    {"dag_run", FACT_NONE, GETTER(dag_run_key), SINCE(3, 0)},
    {"run_id", FACT_RUN_ID, GETTER(run_id_key)},
    {"logical_date", FACT_LOGICAL_DATE, GETTER(logical_date)},
    {"data_interval_start", DATED(FACT_DATA_INTERVAL), GETTER(data_interval_start),
     .key = "run.data_interval", SINCE(3, 0)},
    {"data_interval_end", DATED(FACT_DATA_INTERVAL), GETTER(data_interval_end),
     .key = "run.data_interval", SINCE(3, 0)},
    {"ds_nodash", FACT_LOGICAL_DATE, GETTER(ds_nodash)},
    {"ts", FACT_LOGICAL_DATE, GETTER(ts)},
    {"ts_nodash", FACT_LOGICAL_DATE, GETTER(ts_nodash)},
    {"ts_nodash_with_tz", FACT_LOGICAL_DATE, GETTER(ts_nodash_with_tz)},
    {"task", FACT_NONE, GETTER(task_key)},
    {"dag", FACT_NONE, GETTER(dag_key)},
    {"conn", FACT_NONE, GETTER(conn_key), SINCE(3, 0)},
    {"prev_start_date_success", FACT_PREVIOUS_RUN, GETTER(previous_start),
     .key = "run.previous_success.start_date"},
    {"prev_end_date_success", FACT_PREVIOUS_RUN, GETTER(previous_end),
     .key = "run.previous_success.end_date"},
    {"prev_data_interval_start_success", DATED(FACT_PREVIOUS_RUN), GETTER(previous_interval_start),
     .key = "run.previous_success.data_interval_start"},
    {"prev_data_interval_end_success", DATED(FACT_PREVIOUS_RUN), GETTER(previous_interval_end),
     .key = "run.previous_success.data_interval_end"},
    {"task_instance_key_str", DATED(FACT_DAG_ID | FACT_TASK_ID), GETTER(task_instance_key_str)},
    {"task_reschedule_count", FACT_RUN_HISTORY, LITERAL("0"), .key = "task.reschedule_count",
     SINCE(3, 0)},
    {"map_index_template", FACT_NONE, GETTER(map_index_template)},
    {"partition_key", FACT_PARTITION, STORED(VALUE, run.partition_key), SINCE(3, 3)},
    {"partition_date", FACT_NONE, GETTER(partition_date), SINCE(3, 3)},
    {"inlets", FACT_NONE, GETTER(inlets)},
    {"outlets", FACT_NONE, GETTER(outlets)},
    {"inlet_events", FACT_TASK_ATTRIBUTES, GETTER(inlet_events_key), .key = "task.inlets",
     SINCE(3, 0)},
    {"outlet_events", FACT_NONE, GETTER(outlet_events_key), SINCE(3, 0)},
    {"triggering_asset_events", FACT_ASSET_EVENTS, GETTER(triggering_asset_events_key),
     SINCE(3, 0)},
    {"task_state_store", FACT_NONE, GETTER(task_state_store_key), SINCE(3, 3)},
    {"asset_state_store", FACT_RUN_HISTORY, GETTER(asset_state_store_key), SINCE(3, 3)},

    /* What Airflow 3 made anew. */
    {"var", FACT_NONE, GETTER(database_var_key), BEFORE(3, 0)},
    {"conn", FACT_NONE, GETTER(database_conn_key), BEFORE(3, 0)},
    {"ti", FACT_NONE, GETTER(ti_row_key), BEFORE(3, 0)},
    {"dag_run", FACT_NONE, GETTER(dag_run_row_key), BEFORE(3, 0)},
    {"macros", FACT_NONE, GETTER(macros_module), BEFORE(3, 0)},
    {"data_interval_start", DATED(FACT_DATA_INTERVAL), GETTER(inferred_interval_start),
     .key = "run.data_interval", BEFORE(3, 0)},
    {"data_interval_end", DATED(FACT_DATA_INTERVAL), GETTER(inferred_interval_end),
     .key = "run.data_interval", BEFORE(3, 0)},
    {"inlet_events", FACT_TASK_ATTRIBUTES, GETTER(dataset_inlet_events_key), .key = "task.inlets",
     BEFORE(3, 0)},
    {"outlet_events", FACT_NONE, GETTER(dataset_outlet_events_key), BEFORE(3, 0)},

    /* What Airflow 3 removed. */
    {"execution_date", FACT_NONE, KEY("logical_date"), BEFORE(3, 0)},
    {"yesterday_ds", FACT_LOGICAL_DATE, GETTER(yesterday_ds), BEFORE(3, 0)},
    {"yesterday_ds_nodash", FACT_LOGICAL_DATE, GETTER(yesterday_ds_nodash), BEFORE(3, 0)},
    {"tomorrow_ds", FACT_LOGICAL_DATE, GETTER(tomorrow_ds), BEFORE(3, 0)},
    {"tomorrow_ds_nodash", FACT_LOGICAL_DATE, GETTER(tomorrow_ds_nodash), BEFORE(3, 0)},
    {"next_execution_date", DATED(FACT_RUN_TYPE), GETTER(next_execution_date), BEFORE(3, 0)},
    {"next_ds", DATED(FACT_RUN_TYPE), GETTER(next_ds), BEFORE(3, 0)},
    {"next_ds_nodash", DATED(FACT_RUN_TYPE), GETTER(next_ds_nodash), BEFORE(3, 0)},
    {"prev_execution_date", DATED(FACT_RUN_TYPE), GETTER(prev_execution_date), BEFORE(3, 0)},
    {"prev_ds", DATED(FACT_RUN_TYPE), GETTER(prev_ds), BEFORE(3, 0)},
    {"prev_ds_nodash", DATED(FACT_RUN_TYPE), GETTER(prev_ds_nodash), BEFORE(3, 0)},
    {"prev_execution_date_success", DATED(FACT_PREVIOUS_RUN), GETTER(prev_execution_date_success),
     BEFORE(3, 0)},
    {"expanded_ti_count", FACT_MAP_INDEX, GETTER(expanded_ti_count), BEFORE(3, 0)},
    {"test_mode", FACT_NONE, LITERAL("False"), BEFORE(3, 0)},
    {"conf", FACT_NONE, GETTER(configuration_key), BEFORE(3, 0)},
    {"triggering_dataset_events", FACT_ASSET_EVENTS, GETTER(triggering_dataset_events_key),
     BEFORE(3, 0)},
    {NULL},
};

static const Model CONTEXT = {{"Context"}, MEMBERS(KEYS)};

static Value look_up(Vm *vm, void *context, Text name) {
    return context_key(vm, context, name);
}

/* Where the DAG's folder is not known, no file is known to be missing either. But a bash command
 * that ends like a script's name is far more often a command, and gets Airflow's error for that. */
static Value load_file(Vm *vm, void *host, Text path) {
    const Context *context = host;
    const Scenario *scenario = context->scenario;
    Value source = template_file_read(vm, &scenario->dag, path);
    if (!is_absent(source) || count_of(scenario->dag.searchpath) > 0 ||
        names_template_file(scenario, dict_find(scenario->fields, TEXT("bash_command")))) {
        return source;
    }
    return context_unknown(vm, context, FACT_DAG_FILES, NULL, path);
}

static Value user_macros(Vm *vm, const Scenario *scenario, ContextOptions options) {
    bool is_dateless =
        !(scenario->unknown & FACT_LOGICAL_DATE) && scenario->run.logical_date == NO_DATE;
    if (!options.null_logical_date || !is_dateless) {
        return scenario->dag.macros;
    }
    Value globals = value_or(scenario->dag.macros, dict_new(vm));
    Value entry[] = {STR("logical_date"), NONE};
    return is_failed(value_invoke(vm, globals, "setdefault", entry, 2)) ? FAILED : globals;
}

static bool configure(Vm *vm, Context *context) {
    const DagSpec *dag = &context->scenario->dag;
    Environment *environment = &context->environment;
    *environment = environment_default();
    environment->strict = dag->undefined == UNDEFINED_BY_PROFILE
                              ? !context->options.lenient_undefined
                              : dag->undefined == UNDEFINED_STRICT;
    environment->native = dag->native;
    environment->sandboxed = !dag->native;
    environment->filters = DATE_FILTERS;
    environment->globals = user_macros(vm, context->scenario, context->options);
    environment->host = context;
    environment->lookup = look_up;
    environment->load = load_file;
    return !vm_failed(vm) &&
           (count_of(dag->jinja) == 0 || environment_configure(vm, environment, dag->jinja));
}

Context *context_new(Vm *vm, const Scenario *scenario, ContextOptions options) {
    Context *context = vm_calloc(vm, 1, sizeof *context);
    if (!context) {
        return NULL;
    }
    context->scenario = scenario;
    context->options = options;
    vm->libraries = scenario->release->libraries;
    if (scenario->release->tasks_use_database && !previous_interval_check(vm, scenario)) {
        return NULL;
    }
    if (!attributes_check(vm, scenario) || !params_check(vm, scenario) || !configure(vm, context)) {
        return NULL;
    }
    context->environment.origins = options.traces_literals ? origins_new(vm) : NULL;
    context->keys = as_instance(instance_new(vm, &CONTEXT, context));
    context->rendered = dict_new(vm);
    context->written = fields_with_files_inlined(vm, context);
    return vm_failed(vm) ? NULL : context;
}

const Environment *context_environment(const Context *context) {
    return &context->environment;
}
