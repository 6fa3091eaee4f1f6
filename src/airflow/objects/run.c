/* `dag_run` and `ti`: pydantic models in the Task SDK. Their dates are plain datetimes, unlike
 * those of the context's own keys. */
#include "airflow/objects/run.h"

#include "airflow/macros/uuid.h"
#include "airflow/objects/enums.h"
#include "airflow/objects/task.h"
#include "airflow/objects/xcom.h"
#include "airflow/stated.h"
#include "time/time.h"
#include "value/containers.h"
#include "value/literal.h"
#include "value/ops.h"
#include "value/str.h"

#define TASK_IDENTITY (FACT_DAG_ID | FACT_RUN_ID | FACT_TASK_ID | FACT_MAP_INDEX | FACT_TRY_NUMBER)

Value run_id_key(Vm *vm, Instance *keys) {
    return scenario_run_id(vm, scenario_of(keys));
}

static Value run_type(Vm *vm, Instance *run) {
    return enum_member(vm, &DAG_RUN_TYPE, scenario_of(run)->run.type);
}

static Value run_state(Vm *vm, Instance *run) {
    return enum_member(vm, &DAG_RUN_STATE, scenario_of(run)->run.state);
}

/* A task file that names a partition says nothing by that of its date. */
static Value partition_date(Vm *vm, Instance *run) {
    const Scenario *scenario = scenario_of(run);
    if (is_task_file(scenario) && is_given(scenario->run.partition_key) &&
        is_absent(stated_find(scenario, TEXT("run.partition_date")))) {
        return refuse_unstated(vm, "the partition's date", "run.partition_date");
    }
    return date_or_none(vm, scenario->run.partition_date, AS_DATETIME);
}

static Value triggering_user_name(Vm *vm, Instance *run) {
    const RunSpec *spec = &scenario_of(run)->run;
    bool is_by_hand = text_is_one_of(spec->type, "manual backfill");
    return value_or(spec->triggering_user_name, is_by_hand ? STR("airflow") : NONE);
}

static const Member DAG_RUN_MEMBERS[] = {
    {"dag_id", FACT_DAG_ID, STORED(TEXT, dag.id)},
    {"run_id", FACT_NONE, KEY("run_id")},
    {"logical_date", FACT_LOGICAL_DATE, STORED(DATETIME, run.logical_date)},
    {"data_interval_start", FACT_DATA_INTERVAL, STORED(DATETIME, run.data_interval_start)},
    {"data_interval_end", FACT_DATA_INTERVAL, STORED(DATETIME, run.data_interval_end)},
    {"run_after", FACT_RUN_AFTER, STORED(DATETIME, run.run_after), .key = "run.run_after"},
    {"start_date", FACT_RUN_START, STORED(DATETIME, run.start_date), .key = "run.start_date"},
    {"end_date", FACT_RUN_STATE, LITERAL("None")},
    {"clear_number", FACT_RUN_HISTORY, LITERAL("0"), .key = "run.clear_number"},
    {"run_type", FACT_RUN_TYPE, GETTER(run_type)},
    {"state", FACT_RUN_STATE, GETTER(run_state)},
    {"conf", FACT_CONF, STORED(DICT, run.conf)},
    {"triggering_user_name", FACT_RUN_HISTORY, GETTER(triggering_user_name),
     .key = "run.triggering_user_name", SINCE(3, 1)},
    {"consumed_asset_events", FACT_ASSET_EVENTS, STORED(LIST, run.asset_events)},
    {"partition_key", FACT_PARTITION, STORED(VALUE, run.partition_key), .key = "run.partition_key",
     SINCE(3, 2)},
    {"partition_date", FACT_PARTITION, GETTER(partition_date), .key = "run.partition_date",
     SINCE(3, 3)},
    {"note", FACT_RUN_HISTORY, LITERAL("None"), .key = "run.note", SINCE(3, 2)},
    {"team_name", FACT_DEPLOYMENT, LITERAL("None"), .key = "run.team_name", SINCE(3, 3)},
    {"type", FACT_NONE, LITERAL("'DagRunResult'")}, /* last, since only SOURCE_RUN has it */
    {NULL},
};

static Value run_config(Vm *vm, Value self) {
    return literal_eval(vm, TEXT("{'extra': 'forbid'}"));
}

static const Property DAG_RUN_PROPERTIES[] = {{"model_config", run_config}, {NULL}};

static const Model DAG_RUN = {
    {"DagRun", "airflow.sdk.api.datamodels._generated", &PYDANTIC_CLASS,
     .properties = DAG_RUN_PROPERTIES},
    "dag_run",
    .members = DAG_RUN_MEMBERS,
    .size = COUNT_OF(DAG_RUN_MEMBERS) - 2,
    .field_count = COUNT_OF(DAG_RUN_MEMBERS) - 2,
};

static const Model SOURCE_RUN = {
    {"DagRunResult", "airflow.sdk.execution_time.comms", &PYDANTIC_CLASS,
     .properties = DAG_RUN_PROPERTIES, .unsupported = "from_api_response"},
    "source_dag_run",
    MEMBERS(DAG_RUN_MEMBERS),
    .field_count = COUNT_OF(DAG_RUN_MEMBERS) - 1,
};

Value source_run_new(Vm *vm, const Scenario *source) {
    Context *context = context_new(vm, source, (ContextOptions){false});
    if (context && source->release->tasks_use_database) {
        return context_key(vm, context, TEXT("dag_run"));
    }
    return instance_new(vm, &SOURCE_RUN, context);
}

Value dag_run_key(Vm *vm, Instance *keys) {
    return instance_new(vm, &DAG_RUN, keys->context);
}

/* A scenario has no database to hand out ids, so they follow from what they identify. */
static Value ti_id(Vm *vm, Instance *ti) {
    const Scenario *scenario = scenario_of(ti);
    Value parts[] = {str_value(scenario->dag.id), context_key(vm, ti->context, TEXT("run_id")),
                     str_value(scenario->task.id),
                     value_str(vm, int_value(scenario->task.map_index)),
                     value_str(vm, int_value(scenario->task.try_number))};
    if (vm_failed(vm)) {
        return FAILED;
    }
    return uuid_from_name(vm, str_join(vm, STR("/"), tuple_of(vm, parts, COUNT_OF(parts))));
}

static Value dag_version_id(Vm *vm, Instance *ti) {
    return uuid_from_name(vm, str_value(scenario_of(ti)->dag.id));
}

static Value ti_queue(Vm *vm, Instance *ti) {
    return member_of_key(vm, ti, "task", "queue");
}

static Value ti_state(Vm *vm, Instance *ti) {
    return enum_member(vm, &TASK_INSTANCE_STATE, TEXT("running"));
}

static Value log_url(Vm *vm, Instance *ti) {
    const Scenario *scenario = scenario_of(ti);
    Value run_id = context_key(vm, ti->context, TEXT("run_id"));
    if (is_failed(run_id)) {
        return FAILED;
    }
    Buffer out = {vm};
    buffer_printf(&out, "http://localhost:8080/dags/%.*s/runs/", TEXT_ARG(scenario->dag.id));
    buffer_add_url_quoted(&out, value_text(run_id), "/");
    buffer_printf(&out, "/tasks/%.*s", TEXT_ARG(scenario->task.id));
    if (scenario->task.map_index >= 0) {
        buffer_printf(&out, "/mapped/%lld", (long long)scenario->task.map_index);
    }
    if (scenario->task.try_number > 0) {
        buffer_printf(&out, "?try_number=%lld", (long long)scenario->task.try_number);
    }
    return buffer_value(&out);
}

Value ti_stats_tags(Vm *vm, Instance *ti) {
    Value tags = dict_new(vm);
    dict_set(vm, tags, STR("dag_id"), str_value(scenario_of(ti)->dag.id));
    dict_set(vm, tags, STR("task_id"), str_value(scenario_of(ti)->task.id));
    return vm_failed(vm) ? FAILED : tags;
}

static Value bundle_repr(Vm *vm, Value self) {
    return STR("LocalDagBundle(name=dags-folder)");
}

static const Member BUNDLE_MEMBERS[] = {
    {"name", FACT_NONE, LITERAL("'dags-folder'")},
    {"version", FACT_NONE, LITERAL("None")},
    {"supports_versioning", FACT_NONE, LITERAL("False")},
    {NULL},
};

static const Model BUNDLE = {
    {"LocalDagBundle", "airflow.dag_processing.bundles.local",
     .unsupported =
         "base_dir get_current_version initialize is_initialized lock path refresh "
         "refresh_interval template_fields version_data versions_dir view_url view_url_template",
     .private_members = PLAIN_PRIVATE_MEMBERS, .getattr = instance_getattr, .repr = bundle_repr},
    MEMBERS(BUNDLE_MEMBERS),
};

static Value bundle_instance(Vm *vm, Instance *ti) {
    return instance_new(vm, &BUNDLE, NULL);
}

static const Member TI_MEMBERS[] = {
    {"id", FACT_DEPLOYMENT | TASK_IDENTITY, GETTER(ti_id), .key = "task.instance_id"},
    {"task_id", FACT_TASK_ID, STORED(TEXT, task.id)},
    {"dag_id", FACT_DAG_ID, STORED(TEXT, dag.id)},
    {"run_id", FACT_NONE, KEY("run_id")},
    {"try_number", FACT_TRY_NUMBER, STORED(INT, task.try_number)},
    {"dag_version_id", FACT_DEPLOYMENT | FACT_DAG_ID, GETTER(dag_version_id),
     .key = "task.dag_version_id", SINCE(3, 1)},
    {"map_index", FACT_MAP_INDEX, STORED(INT, task.map_index)},
    {"hostname", FACT_DEPLOYMENT, LITERAL("'worker'"), .key = "task.hostname"},
    {"context_carrier", FACT_DEPLOYMENT, LITERAL("None")},
    {"queue", FACT_NONE, GETTER(ti_queue), SINCE(3, 3)},
    {"task", FACT_NONE, GETTER(running_task)},
    {"bundle_instance", FACT_DEPLOYMENT, GETTER(bundle_instance)},
    {"max_tries", FACT_RETRIES, STORED(INT, task.retries)},
    {"start_date", FACT_TASK_START, STORED(DATETIME, task.start_date), .key = "task.started_at"},
    {"end_date", FACT_NONE, LITERAL("None")},
    {"state", FACT_NONE, GETTER(ti_state)},
    {"is_mapped", FACT_NONE, LITERAL("None")}, /* until ti_finish_rendering */
    {"rendered_map_index", FACT_NONE, LITERAL("None")},
    {"sentry_integration", FACT_DEPLOYMENT, LITERAL("''"), SINCE(3, 2)},
    /* It was a field before it became a property. */
    {"log_url", FACT_DEPLOYMENT | TASK_IDENTITY, GETTER(log_url), .key = "task.log_url",
     BEFORE(3, 1)},
    {"log_url", FACT_DEPLOYMENT | TASK_IDENTITY, GETTER(log_url), .key = "task.log_url",
     SINCE(3, 1)},
    {"mark_success_url", FACT_DEPLOYMENT | TASK_IDENTITY, GETTER(log_url), .key = "task.log_url",
     SINCE(3, 1)},
    {"stats_tags", FACT_DAG_ID | FACT_TASK_ID, GETTER(ti_stats_tags), SINCE(3, 3)},
    {NULL},
};

bool run_has_previous(const RunSpec *run) {
    const PreviousRun *previous = &run->previous_success;
    return run->logical_date != NO_DATE &&
           (previous->start_date != NO_DATE || previous->end_date != NO_DATE ||
            previous->data_interval_start != NO_DATE || previous->data_interval_end != NO_DATE);
}

Value no_previous_run(Vm *vm, const Context *context, const char *member) {
    const RunSpec *run = &context->scenario->run;
    Value unknown = context_unknown(vm, context, FACT_PREVIOUS_RUN, "ti", text_of(member));
    if (!is_absent(unknown)) {
        return unknown;
    }
    if (!run_has_previous(run)) {
        return NONE;
    }
    return raise_error(vm, &UnsupportedError, "ti.%s needs a metadata database", member);
}

static Value get_previous_dagrun(Vm *vm, Value self, const Value *args) {
    return no_previous_run(vm, as_instance(self)->context, "get_previous_dagrun");
}

static Value get_first_reschedule_date(Vm *vm, Value self, const Value *args) {
    Value count =
        value_invoke(vm, args[0], "get", (Value[]){STR("task_reschedule_count"), int_value(0)}, 2);
    if (value_compare(vm, OP_EQ, count, int_value(0)) == ANSWER_YES) {
        return NONE;
    }
    return raise_error(vm, &UnsupportedError,
                       "ti.get_first_reschedule_date() needs a metadata database");
}

static const Builtin TI_METHODS[] = {
    {"xcom_pull", XCOM_PULL_SIGNATURE, xcom_pull},
    {"xcom_push", "key, value", xcom_push},
    {"get_previous_dagrun", "state?", get_previous_dagrun},
    {"get_first_reschedule_date", "context", get_first_reschedule_date},
    {NULL},
};

static Value ti_config(Vm *vm, Value self) {
    return literal_eval(vm, TEXT("{'arbitrary_types_allowed': True}"));
}

static const Property TI_PROPERTIES[] = {{"model_config", ti_config}, {NULL}};

static const Lacking TI_LACKING[] = {
    {"get_dag() get_previous_ti() get_task_breadcrumbs()", SINCE(3, 2)},
    {"axcom_pull() axcom_push()", SINCE(3, 3)},
    {NULL},
};

static const Model TASK_INSTANCE = {
    {"RuntimeTaskInstance", "airflow.sdk.execution_time.task_runner", &PYDANTIC_CLASS,
     .properties = TI_PROPERTIES, .methods = TI_METHODS,
     .unsupported = "get_dagrun_state() get_dr_count() get_relevant_upstream_map_indexes() "
                    "get_task_states() get_template_context() get_ti_count() render_templates()"},
    "ti",
    MEMBERS(TI_MEMBERS),
    .field_count = 20,
    .lacking = TI_LACKING,
};

Value ti_key(Vm *vm, Instance *keys) {
    return instance_new(vm, &TASK_INSTANCE, keys->context);
}

void ti_finish_rendering(Vm *vm, Context *context) {
    Instance *ti = object_as(instance_member(vm, context->keys, TEXT("ti")), &TASK_INSTANCE.type);
    for (size_t i = 0; ti && i < TASK_INSTANCE.size; i++) {
        if (text_is(TEXT("is_mapped"), TI_MEMBERS[i].name)) {
            ti->values[i] = bool_value(context->scenario->task.map_index >= 0);
        }
    }
}
