/* `dag_run` and `ti` as rows of the metadata database. Their states are plain text, and they are
 * detached from their session, so a relationship that was not loaded with them cannot be read. */
#include "airflow/airflow2/rows.h"

#include "airflow/airflow2/dates.h"
#include "airflow/airflow2/xcom_query.h"
#include "airflow/errors.h"
#include "airflow/objects/run.h"
#include "airflow/url.h"
#include "value/str.h"

#define WEB_SERVER "http://localhost:8080"
#define TASK_IDENTITY (FACT_DAG_ID | FACT_RUN_ID | FACT_TASK_ID | FACT_MAP_INDEX)

static Value detached(Vm *vm, Instance *row) {
    return raise_error(vm, &DetachedInstanceError, "Parent instance <%s> is not bound to a Session",
                       row->object.type->name);
}

/* The parts in turn: those at even places as they are, and the rest as the members so named. */
static Value spell(Vm *vm, Value self, const char *const *parts) {
    Buffer out = {vm};
    for (size_t i = 0; parts[i]; i++) {
        if (i % 2 == 0) {
            buffer_add_string(&out, parts[i]);
        } else {
            buffer_add_str(&out, member_of(vm, self, parts[i]));
        }
    }
    return buffer_value(&out);
}

static Value execution_date(Vm *vm, Instance *row) {
    Timestamp date = scenario_of(row)->run.logical_date;
    return date == NO_DATE ? refuse_dateless_run(vm, row)
                           : instant_value(vm, date, AS_DATETIME_IN_PENDULUM_UTC);
}

static Value run_type(Vm *vm, Instance *run) {
    Text type = scenario_of(run)->run.type;
    return text_is(type, "asset_triggered") ? STR("dataset_triggered") : str_value(type);
}

static Value external_trigger(Vm *vm, Instance *run) {
    return bool_value(run_is_external(&scenario_of(run)->run));
}

static Value is_backfill(Vm *vm, Instance *run) {
    return bool_value(text_is(scenario_of(run)->run.type, "backfill"));
}

/* A scenario's database holds at most one run before this one. */
static Value run_row_id(Vm *vm, Instance *run) {
    return int_value(1 + run_has_previous(&scenario_of(run)->run));
}

static Value run_stats_tags(Vm *vm, Instance *run) {
    Value tags = dict_new(vm);
    dict_set(vm, tags, STR("dag_id"), str_value(scenario_of(run)->dag.id));
    dict_set(vm, tags, STR("run_type"), run_type(vm, run));
    return vm_failed(vm) ? FAILED : tags;
}

static const Member RUN_MEMBERS[] = {
    {"conf", FACT_CONF, STORED(DICT, run.conf)},
    {"dag_id", FACT_DAG_ID, STORED(TEXT, dag.id)},
    {"run_id", FACT_NONE, KEY("run_id")},
    {"execution_date", FACT_LOGICAL_DATE, GETTER(execution_date)},
    {"logical_date", FACT_LOGICAL_DATE, GETTER(execution_date)},
    {"data_interval_start", FACT_DATA_INTERVAL, STORED(COLUMN, run.data_interval_start)},
    {"data_interval_end", FACT_DATA_INTERVAL, STORED(COLUMN, run.data_interval_end)},
    {"start_date", FACT_RUN_START, STORED(COLUMN, run.start_date), .key = "run.start_date"},
    {"end_date", FACT_RUN_STATE, LITERAL("None")},
    {"run_type", FACT_RUN_TYPE, GETTER(run_type)},
    {"external_trigger", FACT_RUN_TYPE, GETTER(external_trigger)},
    {"is_backfill", FACT_RUN_TYPE, GETTER(is_backfill)},
    {"state", FACT_RUN_STATE, STORED(TEXT, run.state)},
    {"dag", FACT_NONE, KEY("dag")},
    {"clear_number", FACT_RUN_HISTORY, LITERAL("0"), .key = "run.clear_number"},
    {"stats_tags", FACT_DAG_ID | FACT_RUN_TYPE, GETTER(run_stats_tags)},
    {"id", FACT_DEPLOYMENT, GETTER(run_row_id)},
    {"DEFAULT_DAGRUNS_TO_EXAMINE", FACT_DEPLOYMENT, LITERAL("20")},
    {"creating_job_id", FACT_DEPLOYMENT, LITERAL("None")},
    {"dag_hash", FACT_DEPLOYMENT, LITERAL("None")},
    {"last_scheduling_decision", FACT_DEPLOYMENT, LITERAL("None")},
    {"log_template_id", FACT_DEPLOYMENT, LITERAL("None")},
    {"queued_at", FACT_DEPLOYMENT, LITERAL("None")},
    {"updated_at", FACT_DEPLOYMENT, STORED(COLUMN, run.start_date)},
    {"consumed_dataset_events", FACT_NONE, GETTER(detached)},
    {"creating_job", FACT_NONE, GETTER(detached)},
    {"dag_model", FACT_NONE, GETTER(detached)},
    {"dag_run_note", FACT_NONE, GETTER(detached)},
    {"note", FACT_NONE, GETTER(detached)},
    {"serialized_dag", FACT_NONE, GETTER(detached)},
    {"task_instances", FACT_NONE, GETTER(detached)},
    {NULL},
};

static Value run_repr(Vm *vm, Value self) {
    static const char *const PARTS[] = {"<DagRun ",
                                        "dag_id",
                                        " @ ",
                                        "execution_date",
                                        ": ",
                                        "run_id",
                                        ", state:",
                                        "state",
                                        ", queued_at: ",
                                        "queued_at",
                                        ". externally triggered: ",
                                        "external_trigger",
                                        ">",
                                        NULL};
    return spell(vm, self, PARTS);
}

/* Of the run's task instances, only the running one is known. */
static Value get_task_instance(Vm *vm, Value self, const Value *args) {
    Context *context = as_instance(self)->context;
    const TaskSpec *task = &context->scenario->task;
    Value index = value_or(args[1], int_value(-1));
    if (args[0].kind == VALUE_STR && text_equal(value_text(args[0]), task->id) &&
        index.kind == VALUE_INT && index.integer == task->map_index) {
        return context_key(vm, context, TEXT("ti"));
    }
    if (context->options.stand_in) {
        return context_unknown(vm, context, FACT_OTHER_TASKS, "dag_run", TEXT("get_task_instance"));
    }
    return raise_error(vm, &UnsupportedError, "another task's instance needs a metadata database");
}

static Value get_dag(Vm *vm, Value self, const Value *args) {
    return member_of(vm, self, "dag");
}

static Value get_state(Vm *vm, Value self, const Value *args) {
    return member_of(vm, self, "state");
}

static const Builtin RUN_METHODS[] = {
    {"get_task_instance", "task_id, *, map_index?", get_task_instance},
    {"get_dag", "", get_dag},
    {"get_state", "", get_state},
    {NULL},
};

static const Model RUN_ROW = {
    {"DagRun", "airflow.models.dagrun", &ROW_CLASS, .methods = RUN_METHODS,
     .unsupported =
         "active_runs_of_dags() fetch_task_instance() fetch_task_instances() find() "
         "find_duplicate() generate_run_id() get_db_log_template() get_latest_runs() "
         "get_log_filename_template() get_log_template() get_previous_dagrun() "
         "get_previous_scheduled_dagrun() get_run() get_task_instances() log logger() "
         "next_dagruns_to_examine() notify_dagrun_state_changed() refresh_from_db() "
         "schedule_tis() set_state() task_instance_scheduling_decisions() update_state() "
         "validate_run_id() verify_integrity()",
     .repr = run_repr},
    "dag_run",
    MEMBERS(RUN_MEMBERS),
};

Value dag_run_row_key(Vm *vm, Instance *keys) {
    return instance_new(vm, &RUN_ROW, keys->context);
}

static Value next_try_number(Vm *vm, Instance *ti) {
    return int_value(scenario_of(ti)->task.try_number + 1);
}

static void add_quoted(Buffer *out, const char *before, Value text) {
    buffer_add_string(out, before);
    if (!is_failed(text)) {
        buffer_add_url_quoted(out, value_text(text), "/");
    }
}

static Value log_url(Vm *vm, Instance *ti) {
    const Scenario *scenario = scenario_of(ti);
    Buffer out = {vm};
    buffer_printf(&out, WEB_SERVER "/dags/%.*s/grid", TEXT_ARG(scenario->dag.id));
    add_quoted(&out, "?dag_run_id=", scenario_run_id(vm, scenario));
    buffer_printf(&out, "&task_id=%.*s", TEXT_ARG(scenario->task.id));
    if (scenario->task.map_index >= 0) {
        buffer_printf(&out, "&map_index=%lld", (long long)scenario->task.map_index);
    }
    add_quoted(&out, "&base_date=",
               time_strftime(vm, execution_date(vm, ti), TEXT("%Y-%m-%dT%H:%M:%S.%f%z")));
    buffer_add_string(&out, "&tab=logs");
    return vm_failed(vm) ? FAILED : buffer_value(&out);
}

static Value mark_success_url(Vm *vm, Instance *ti) {
    const Scenario *scenario = scenario_of(ti);
    Buffer out = {vm};
    buffer_printf(&out, WEB_SERVER "/confirm?task_id=%.*s&dag_id=%.*s", TEXT_ARG(scenario->task.id),
                  TEXT_ARG(scenario->dag.id));
    add_quoted(&out, "&dag_run_id=", scenario_run_id(vm, scenario));
    buffer_add_string(&out, "&upstream=false&downstream=false&state=success");
    return vm_failed(vm) ? FAILED : buffer_value(&out);
}

static const Member KEY_MEMBERS[] = {
    {"dag_id"}, {"task_id"}, {"run_id"}, {"try_number"}, {"map_index"}, {NULL},
};

enum { KEY_SIZE = COUNT_OF(KEY_MEMBERS) - 1 };

static Value key_as_tuple(Vm *vm, Value self) {
    return tuple_of(vm, as_instance(self)->values, KEY_SIZE);
}

static const Model TI_KEY = {
    {"TaskInstanceKey", "airflow.models.taskinstancekey",
     .unsupported = "key primary reduced with_try_number()", .unwrap = key_as_tuple,
     .getattr = instance_getattr, .str = instance_repr, .repr = instance_repr},
    MEMBERS(KEY_MEMBERS),
    .field_count = KEY_SIZE,
};

static Value key(Vm *vm, Instance *ti) {
    Value fields[KEY_SIZE];
    for (size_t i = 0; i < KEY_SIZE; i++) {
        fields[i] = instance_member(vm, ti, text_of(KEY_MEMBERS[i].name));
    }
    return instance_of(vm, &TI_KEY, NULL, fields, KEY_SIZE);
}

static Value previous_ti(Vm *vm, Instance *ti) {
    return no_previous_run(vm, ti->context, "previous_ti");
}

static Value priority_weight(Vm *vm, Instance *ti) {
    return member_of_key(vm, ti, "task", "priority_weight_total");
}

static const Member TI_MEMBERS[] = {
    {"task_id", FACT_TASK_ID, STORED(TEXT, task.id)},
    {"dag_id", FACT_DAG_ID, STORED(TEXT, dag.id)},
    {"run_id", FACT_NONE, KEY("run_id")},
    {"try_number", FACT_TRY_NUMBER, STORED(INT, task.try_number)},
    {"prev_attempted_tries", FACT_TRY_NUMBER, STORED(INT, task.try_number)},
    {"next_try_number", FACT_TRY_NUMBER, GETTER(next_try_number)},
    {"max_tries", FACT_RETRIES, STORED(INT, task.retries)},
    {"map_index", FACT_MAP_INDEX, STORED(INT, task.map_index)},
    {"execution_date", FACT_LOGICAL_DATE, GETTER(execution_date)},
    {"logical_date", FACT_LOGICAL_DATE, GETTER(execution_date)},
    {"start_date", FACT_TASK_START, STORED(COLUMN, task.start_date), .key = "task.started_at"},
    {"end_date", FACT_NONE, LITERAL("None")},
    {"state", FACT_NONE, LITERAL("'running'")},
    {"task", FACT_NONE, KEY("task")},
    {"dag_run", FACT_NONE, KEY("dag_run")},
    {"operator", FACT_OPERATOR, STORED(TEXT, task.operator_name)},
    {"priority_weight", FACT_NONE, GETTER(priority_weight)},
    {"hostname", FACT_DEPLOYMENT, LITERAL("'worker'"), .key = "task.hostname"},
    {"log_url", FACT_DEPLOYMENT | TASK_IDENTITY, GETTER(log_url), .key = "task.log_url"},
    {"mark_success_url", FACT_DEPLOYMENT | TASK_IDENTITY, GETTER(mark_success_url)},
    {"key", FACT_NONE, GETTER(key)},
    {"stats_tags", FACT_DAG_ID | FACT_TASK_ID, GETTER(ti_stats_tags)},
    {"previous_ti", FACT_NONE, GETTER(previous_ti)},
    {"previous_ti_success", FACT_NONE, GETTER(previous_ti)},
    {"previous_start_date_success", FACT_NONE, GETTER(previous_ti)},
    {"test_mode", FACT_NONE, LITERAL("False")},
    {"is_premature", FACT_NONE, LITERAL("False")},
    {"is_trigger_log_context", FACT_NONE, LITERAL("False")},
    {"custom_operator_name", FACT_TASK_ATTRIBUTES, LITERAL("None")},
    {"duration", FACT_RUN_HISTORY, LITERAL("None")},
    {"next_kwargs", FACT_RUN_HISTORY, LITERAL("None")},
    {"next_method", FACT_RUN_HISTORY, LITERAL("None")},
    {"rendered_map_index", FACT_RUN_HISTORY, LITERAL("None")},
    {"rendered_task_instance_fields", FACT_RUN_HISTORY, LITERAL("None")},
    {"trigger_id", FACT_RUN_HISTORY, LITERAL("None")},
    {"trigger_timeout", FACT_RUN_HISTORY, LITERAL("None")},
    {"external_executor_id", FACT_DEPLOYMENT, LITERAL("None")},
    {"job_id", FACT_DEPLOYMENT, LITERAL("None")},
    {"pid", FACT_DEPLOYMENT, LITERAL("1")},
    {"queued_by_job_id", FACT_DEPLOYMENT, LITERAL("None")},
    {"queued_dttm", FACT_DEPLOYMENT, STORED(COLUMN, task.start_date)},
    {"raw", FACT_DEPLOYMENT, LITERAL("None")},
    {"unixname", FACT_DEPLOYMENT, LITERAL("'airflow'")},
    {"updated_at", FACT_DEPLOYMENT, STORED(COLUMN, task.start_date)},
    {"dag_model", FACT_NONE, GETTER(detached)},
    {"note", FACT_NONE, GETTER(detached)},
    {"queued_by_job", FACT_NONE, GETTER(detached)},
    {"task_instance_note", FACT_NONE, GETTER(detached)},
    {"trigger", FACT_NONE, GETTER(detached)},
    {"triggerer_job", FACT_NONE, GETTER(detached)},
    {NULL},
};

static Value ti_getattr(Vm *vm, Value self, Text name) {
    static const char FROM_TASK[] = "executor executor_config operator_name pool pool_slots queue "
                                    "run_as_user task_display_name";
    if (text_is_one_of(name, FROM_TASK)) {
        return value_getattr(vm, member_of(vm, self, "task"), name);
    }
    return instance_getattr(vm, self, name);
}

static Value ti_repr(Vm *vm, Value self) {
    static const char *const PLAIN[] = {"<TaskInstance: ", "dag_id",      ".", "task_id", " ",
                                        "run_id",          " [running]>", NULL};
    static const char *const MAPPED[] = {
        "<TaskInstance: ", "dag_id",      ".",         "task_id",     " ",
        "run_id",          " map_index=", "map_index", " [running]>", NULL};
    Value index = member_of(vm, self, "map_index");
    return spell(vm, self, index.kind == VALUE_INT && index.integer < 0 ? PLAIN : MAPPED);
}

static Value get_dagrun(Vm *vm, Value self, const Value *args) {
    return member_of(vm, self, "dag_run");
}

static Value get_previous(Vm *vm, Value self, const Value *args) {
    return previous_ti(vm, as_instance(self));
}

static const Builtin TI_METHODS[] = {
    {"xcom_pull", XCOM_QUERY_SIGNATURE, xcom_query},
    {"xcom_push", "key, value", xcom_insert},
    {"get_dagrun", "", get_dagrun},
    {"current_state", "", get_state},
    {"get_previous_dagrun", "state?", get_previous},
    {"get_previous_execution_date", "state?", get_previous},
    {"get_previous_start_date", "state?", get_previous},
    {"get_previous_ti", "state?", get_previous},
    {NULL},
};

static const Model TI_ROW = {
    {"TaskInstance", "airflow.models.taskinstance", &ROW_CLASS, .methods = TI_METHODS,
     .unsupported =
         "are_dependencies_met() are_dependents_done() check_and_change_state_before_execution() "
         "clear_db_references() clear_next_method_args() clear_xcom_data() command_as_list() "
         "defer_task() dry_run() email_alert() emit_state_change_metric() ensure_dag() error() "
         "fetch_handle_failure_context() filter_for_tis() generate_command() "
         "get_email_subject_content() get_failed_dep_statuses() get_num_running_task_instances() "
         "get_relevant_upstream_map_indexes() get_rendered_k8s_spec() "
         "get_rendered_template_fields() get_task_instance() get_template_context() "
         "get_truncated_error_traceback() handle_failure() init_on_load() init_run_context() "
         "insert_mapping() is_eligible_to_retry() log logger() next_retry_datetime() "
         "overwrite_params_with_dag_run_conf() ready_for_retry() refresh_from_db() "
         "refresh_from_task() render_k8s_pod_yaml() render_templates() run() save_to_db() "
         "schedule_downstream_tasks() set_duration() set_state() ti_selector_condition()",
     .getattr = ti_getattr, .repr = ti_repr},
    "ti",
    MEMBERS(TI_MEMBERS),
};

Value ti_row_key(Vm *vm, Instance *keys) {
    return instance_new(vm, &TI_ROW, keys->context);
}
