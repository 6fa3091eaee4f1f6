/* `dag` and its root task group. */
#include "airflow/objects/dag.h"

#include "airflow/airflow2/dates.h"
#include "airflow/errors.h"
#include "airflow/objects/attributes.h"
#include "airflow/objects/params.h"
#include "airflow/objects/scheduler_timetable.h"
#include "airflow/objects/task.h"
#include "airflow/objects/timetable.h"
#include "airflow/schedule/of_dag.h"
#include "value/containers.h"
#include "value/ops.h"
#include "value/set.h"
#include "value/str.h"

static Value dag_attribute(Vm *vm, Instance *dag, const char *name) {
    return dict_find(scenario_of(dag)->dag.attributes, text_of(name));
}

static Value dag_display_name(Vm *vm, Instance *dag) {
    return instance_member(vm, dag, TEXT("dag_id"));
}

static Value dag_tags(Vm *vm, Instance *dag) {
    Value tags = dag_attribute(vm, dag, "tags");
    return set_from(vm, is_given(tags) ? tags : ABSENT);
}

static Value default_start_date(Vm *vm, Instance *dag) {
    return dict_find(dag_attribute(vm, dag, "default_args"), TEXT("start_date"));
}

static Value dag_start_date(Vm *vm, Instance *dag) {
    Value date = default_start_date(vm, dag);
    if (is_absent(date)) {
        /* Where a DAG with a schedule must have one, a scenario's starts in 1970. */
        bool has_sample =
            release_of(dag)->schedule_needs_start_date && is_given(scenario_of(dag)->dag.schedule);
        return value_or(
            context_unknown(vm, dag->context, FACT_DAG_ATTRIBUTES, "dag", TEXT("start_date")),
            has_sample ? instant_value(vm, 0, AS_PENDULUM) : NONE);
    }
    if (release_of(dag)->default_start_gives_only_zone) {
        return NONE;
    }
    return attribute_convert(vm, release_of(dag), TEXT("start_date"), date);
}

static Value dag_timezone(Vm *vm, Instance *dag) {
    if (is_failed(instance_member(vm, dag, TEXT("start_date")))) {
        return FAILED;
    }
    /* The zone is the start date's, so it is no better known than that. */
    Value unknown = ABSENT;
    if (is_absent(dag_attribute(vm, dag, "start_date")) && is_absent(default_start_date(vm, dag))) {
        unknown = context_unknown(vm, dag->context, FACT_DAG_ATTRIBUTES, "dag", TEXT("timezone"));
    }
    return is_absent(unknown) ? scenario_dag_zone(vm, scenario_of(dag)) : unknown;
}

static Value dag_schedule(Vm *vm, Instance *dag) {
    Value schedule = value_or(scenario_of(dag)->dag.schedule, NONE);
    return schedule.kind == VALUE_DICT ? member_of_key(vm, dag, "dag", "timetable") : schedule;
}

static Value relative_fileloc(Vm *vm, Instance *dag) {
    return str_printf(vm, "%.*s.py", TEXT_ARG(scenario_of(dag)->dag.id));
}

static Value fileloc(Vm *vm, Instance *dag) {
    return str_concat(vm, STR("/dags/"), relative_fileloc(vm, dag));
}

static Value user_defined_macros(Vm *vm, Instance *dag) {
    Value macros = dag->context->environment.globals;
    return count_of(macros) > 0 ? value_invoke(vm, macros, "copy", NULL, 0) : NONE;
}

static Value task_dict(Vm *vm, Instance *dag) {
    return tasks_by_id(vm, dag->context);
}

static Value task_ids(Vm *vm, Instance *dag) {
    return list_from(vm, member_of_key(vm, dag, "dag", "task_dict"));
}

static Value tasks(Vm *vm, Instance *dag) {
    return list_from(
        vm, value_invoke(vm, member_of_key(vm, dag, "dag", "task_dict"), "values", NULL, 0));
}

static Value tasks_without(Vm *vm, Instance *dag, const char *relatives) {
    Value all = tasks(vm, dag);
    Value found = list_new(vm);
    for (size_t i = 0; i < count_of(all); i++) {
        if (value_truth(vm, member_of(vm, all.list->items[i], relatives)) == ANSWER_NO) {
            list_append(vm, found, all.list->items[i]);
        }
    }
    return vm_failed(vm) ? FAILED : found;
}

static Value roots(Vm *vm, Instance *dag) {
    return tasks_without(vm, dag, "upstream_task_ids");
}

static Value leaves(Vm *vm, Instance *dag) {
    return tasks_without(vm, dag, "downstream_task_ids");
}

static Value dag_owner(Vm *vm, Instance *dag) {
    Value all = tasks(vm, dag);
    Value owners = list_new(vm);
    for (size_t i = 0; i < count_of(all); i++) {
        list_append(vm, owners, member_of(vm, all.list->items[i], "owner"));
    }
    return vm_failed(vm) ? FAILED : str_join(vm, STR(", "), set_from(vm, owners));
}

static const Member GROUP_MEMBERS[] = {
    {"group_id", FACT_NONE, LITERAL("None")},
    {"node_id", FACT_NONE, LITERAL("None")},
    {"label", FACT_NONE, LITERAL("None")},
    {"parent_group", FACT_NONE, LITERAL("None")},
    {"is_root", FACT_NONE, LITERAL("True")},
    {"prefix_group_id", FACT_NONE, LITERAL("True")},
    {"group_display_name", FACT_NONE, LITERAL("''"), SINCE(3, 0)},
    {"tooltip", FACT_NONE, LITERAL("''")},
    {"children", FACT_NONE, GETTER(task_dict)},
    {"dag", FACT_NONE, KEY("dag")},
    {"dag_id", FACT_DAG_ID, STORED(TEXT, dag.id)},
    {NULL},
};

static Value group_iterate(Vm *vm, Value self) {
    return tasks(vm, as_instance(self));
}

static Value group_getitem(Vm *vm, Value self, Value id) {
    return value_getitem(vm, context_key(vm, as_instance(self)->context, TEXT("dag")), id);
}

static const Class GROUP_CLASS = {
    "TaskGroup",
    .unsupported = NODE_METHODS
    " add() child_id create_root default_args downstream_group_ids downstream_join_id "
    "downstream_list downstream_task_ids get_child_by_label get_direct_relative_ids() "
    "get_direct_relatives() get_leaves get_roots get_task_group_dict has_dag() has_task() "
    "hierarchical_alphabetical_sort iter_tasks leaves roots task_group topological_sort() "
    "ui_color ui_fgcolor upstream_group_ids upstream_join_id upstream_list upstream_task_ids "
    "used_group_ids",
    .private_members = PLAIN_PRIVATE_MEMBERS,
    .getattr = instance_getattr,
    .iterate = group_iterate,
};

static const Lacking GROUP_LACKING[] = {
    {"add_suffix_on_collision", SINCE(3, 0)},
    {SETUP_METHODS " get_dag() get_flat_relative_ids() get_flat_relatives()", SINCE(3, 1)},
    {"doc_md", SINCE(3, 3)},
    {NULL},
};

#define GROUP_MODEL(module, ...)                                                                   \
    {                                                                                              \
        {"TaskGroup", module, &GROUP_CLASS, __VA_ARGS__}, "task_group", MEMBERS(GROUP_MEMBERS),    \
            .lacking = GROUP_LACKING                                                               \
    }
#define SDK_GROUPS "airflow.sdk.definitions.taskgroup"

static const Model INDEXED_GROUP =
    GROUP_MODEL(SDK_GROUPS, .hash = refuse_hash, .getitem = group_getitem);
static const Model SDK_GROUP = GROUP_MODEL(SDK_GROUPS, .hash = refuse_hash);
static const Model DATABASE_GROUP = GROUP_MODEL("airflow.utils.task_group", .hash = NULL);

static Value task_group(Vm *vm, Instance *dag) {
    const Release *release = release_of(dag);
    if (release->tasks_use_database) {
        return instance_new(vm, &DATABASE_GROUP, dag->context);
    }
    return instance_new(vm, release->dag_is_indexed_by_task ? &INDEXED_GROUP : &SDK_GROUP,
                        dag->context);
}

static Value tag_list(Vm *vm, Instance *dag) {
    Value tags = dag_attribute(vm, dag, "tags");
    return is_given(tags) ? list_from(vm, tags) : list_new(vm);
}

static Value task_count(Vm *vm, Instance *dag) {
    return value_length(vm, task_ids(vm, dag));
}

static Value safe_dag_id(Vm *vm, Instance *dag) {
    return str_replace(vm, instance_member(vm, dag, TEXT("dag_id")), ".", "__dot__");
}

static Value concurrency(Vm *vm, Instance *dag) {
    return member_of(vm, object_value(dag), "max_active_tasks");
}

static Value full_filepath(Vm *vm, Instance *dag) {
    return instance_member(vm, dag, TEXT("fileloc"));
}

static Value path_str(Vm *vm, Value self) {
    return as_instance(self)->values[0];
}

static Value path_repr(Vm *vm, Value self) {
    return str_printf(vm, "PosixPath(%s)", value_describe(vm, path_str(vm, self)));
}

static Value refuse_path_member(Vm *vm, Value self, Text name) {
    if (text_starts_with(name, TEXT("__"))) {
        return ABSENT;
    }
    return raise_error(vm, &UnsupportedError, "PosixPath.%.*s; apply `string` first",
                       TEXT_ARG(name));
}

static Value refuse_path_join(Vm *vm, BinaryOp op, Value left, Value right) {
    return op == OP_DIV ? raise_error(vm, &UnsupportedError, "joining paths with /") : ABSENT;
}

static const Member PATH_MEMBERS[] = {{"<text>"}, {NULL}};

static const Model PATH = {
    {"PosixPath", "pathlib", .getattr = refuse_path_member, .str = path_str, .repr = path_repr,
     .hash = instance_hash, .binary = refuse_path_join},
    MEMBERS(PATH_MEMBERS),
};

static Value relative_path(Vm *vm, Instance *dag) {
    Value text = instance_member(vm, dag, TEXT("filepath"));
    return instance_of(vm, &PATH, NULL, &text, 1);
}

static Value timetable_summary(Vm *vm, Instance *dag) {
    return member_of(vm, instance_member(vm, dag, TEXT("timetable")), "summary");
}

/* The cron string or the timedelta as it was written; of a timetable, its summary. */
static Value schedule_interval(Vm *vm, Instance *dag) {
    Value schedule = value_or(scenario_of(dag)->dag.schedule, NONE);
    return schedule.kind == VALUE_DICT ? timetable_summary(vm, dag) : schedule;
}

static Value normalized_schedule_interval(Vm *vm, Instance *dag) {
    Value schedule = schedule_interval(vm, dag);
    if (schedule.kind != VALUE_STR) {
        return schedule;
    }
    Text text = value_text(schedule);
    return text_is(text, "@once") ? NONE : str_value(cron_without_preset(text));
}

#define DEFINED FACT_DAG_ATTRIBUTES

static const Member DAG_MEMBERS[] = {
    {"dag_id", FACT_DAG_ID, STORED(TEXT, dag.id)},
    {"access_control", DEFINED, LITERAL("None")},
    {"allowed_run_types", DEFINED, LITERAL("None"), SINCE(3, 2)},
    {"auto_register", DEFINED, LITERAL("True")},
    {"catchup", DEFINED, LITERAL("False")},
    {"dag_display_name", DEFINED, GETTER(dag_display_name)},
    {"dagrun_timeout", DEFINED, LITERAL("None")},
    {"deadline", DEFINED, LITERAL("None"), SINCE(3, 1)},
    {"default_args", DEFINED, LITERAL("{}")},
    {"description", DEFINED, LITERAL("None")},
    {"disable_bundle_versioning", DEFINED, LITERAL("False"), SINCE(3, 0)},
    {"doc_md", DEFINED, LITERAL("None")},
    {"edge_info", FACT_OTHER_TASKS, LITERAL("{}")},
    {"end_date", DEFINED, LITERAL("None")},
    {"fail_fast", DEFINED, LITERAL("False"), SINCE(3, 0)},
    {"fileloc", FACT_DEPLOYMENT | FACT_DAG_ID, GETTER(fileloc), .key = "dag.fileloc"},
    {"folder", FACT_DEPLOYMENT, LITERAL("'/dags'"), .key = "dag.folder"},
    {"has_on_failure_callback", DEFINED, LITERAL("False")},
    {"has_on_success_callback", DEFINED, LITERAL("False")},
    {"is_paused_upon_creation", DEFINED, LITERAL("None")},
    {"jinja_environment_kwargs", FACT_SETUP, STORED(VALUE, dag.jinja)},
    {"last_loaded", FACT_DEPLOYMENT | FACT_TASK_START, STORED(DATETIME, task.start_date)},
    {"leaves", FACT_OTHER_TASKS, GETTER(leaves)},
    {"max_active_runs", DEFINED, LITERAL("16")},
    {"max_active_tasks", DEFINED, LITERAL("16")},
    {"max_consecutive_failed_dag_runs", DEFINED, LITERAL("0")},
    {"on_failure_callback", DEFINED, LITERAL("None")},
    {"on_success_callback", DEFINED, LITERAL("None")},
    {"owner", FACT_OTHER_TASKS, GETTER(dag_owner)},
    {"owner_links", DEFINED, LITERAL("{}")},
    {"params", FACT_SETUP, GETTER(dag_params)},
    {"partial", FACT_NONE, LITERAL("False")},
    {"relative_fileloc", FACT_DEPLOYMENT | FACT_DAG_ID, GETTER(relative_fileloc),
     .key = "dag.relative_fileloc", SINCE(3, 0)},
    {"render_template_as_native_obj", FACT_SETUP, STORED(BOOL, dag.native)},
    {"rerun_with_latest_version", DEFINED, LITERAL("None"), SINCE(3, 3)},
    {"roots", FACT_OTHER_TASKS, GETTER(roots)},
    {"schedule", DEFINED, GETTER(dag_schedule), .key = "dag.schedule", SINCE(3, 0)},
    {"sla_miss_callback", FACT_NONE, LITERAL("None")},
    {"start_date", FACT_NONE, GETTER(dag_start_date)},
    {"tags", DEFINED, GETTER(dag_tags), SINCE(3, 0)},
    {"task_dict", FACT_OTHER_TASKS, GETTER(task_dict)},
    {"task_group", FACT_OTHER_TASKS, GETTER(task_group)},
    {"task_group_dict", FACT_OTHER_TASKS, LITERAL("{}")},
    {"task_ids", FACT_OTHER_TASKS, GETTER(task_ids)},
    {"tasks", FACT_OTHER_TASKS, GETTER(tasks)},
    {"tasks_upstream_of_teardowns", FACT_OTHER_TASKS, LITERAL("[]")},
    {"teardowns", FACT_OTHER_TASKS, LITERAL("[]")},
    {"template_searchpath", FACT_SETUP, STORED(VALUE, dag.searchpath)},
    {"timetable", DEFINED, GETTER(dag_timetable), .key = "dag.schedule", SINCE(3, 2)},
    {"timezone", FACT_NONE, GETTER(dag_timezone)},
    {"user_defined_filters", FACT_SETUP, LITERAL("None")},
    {"user_defined_macros", FACT_SETUP, GETTER(user_defined_macros)},

    {"timetable", DEFINED, GETTER(scheduler_timetable), .key = "dag.schedule", BEFORE(3, 2)},
    {"timetable_summary", DEFINED, GETTER(timetable_summary), .key = "dag.schedule", SINCE(3, 1),
     BEFORE(3, 2)},
    {"allow_future_exec_dates", FACT_DEPLOYMENT, LITERAL("False"), BEFORE(3, 0)},
    {"concurrency", FACT_NONE, GETTER(concurrency), BEFORE(3, 0)},
    {"concurrency_reached", FACT_RUN_HISTORY, LITERAL("False"), BEFORE(3, 0)},
    {"default_view", DEFINED, LITERAL("'grid'"), BEFORE(3, 0)},
    {"fail_stop", DEFINED, LITERAL("False"), BEFORE(3, 0)},
    {"filepath", FACT_DEPLOYMENT | FACT_DAG_ID, GETTER(relative_fileloc),
     .key = "dag.relative_fileloc", BEFORE(3, 0)},
    {"full_filepath", FACT_NONE, GETTER(full_filepath), BEFORE(3, 0)},
    {"is_paused", FACT_DEPLOYMENT, LITERAL("None"), BEFORE(3, 0)},
    {"is_subdag", DEFINED, LITERAL("False"), BEFORE(3, 0)},
    {"latest_execution_date", FACT_RUN_HISTORY | FACT_LOGICAL_DATE,
     STORED(COLUMN, run.logical_date), BEFORE(3, 0)},
    {"normalized_schedule_interval", DEFINED, GETTER(normalized_schedule_interval),
     .key = "dag.schedule", BEFORE(3, 0)},
    {"orientation", DEFINED, LITERAL("'LR'"), BEFORE(3, 0)},
    {"parent_dag", DEFINED, LITERAL("None"), BEFORE(3, 0)},
    {"pickle_id", FACT_DEPLOYMENT, LITERAL("None"), BEFORE(3, 0)},
    {"relative_fileloc", FACT_NONE, GETTER(relative_path), BEFORE(3, 0)},
    {"safe_dag_id", FACT_DAG_ID, GETTER(safe_dag_id), BEFORE(3, 0)},
    {"schedule_interval", DEFINED, GETTER(schedule_interval), .key = "dag.schedule", BEFORE(3, 0)},
    {"subdags", FACT_OTHER_TASKS, LITERAL("[]"), BEFORE(3, 0)},
    {"tags", DEFINED, GETTER(tag_list), BEFORE(3, 0)},
    {"task_count", FACT_OTHER_TASKS, GETTER(task_count), BEFORE(3, 0)},
    {NULL},
};

static Value dag_getattr(Vm *vm, Value self, Text name) {
    Value given = dict_look_up(vm, scenario_of(as_instance(self))->dag.attributes, name);
    if (is_given(given) && !text_is(name, "tags")) {
        return attribute_convert(vm, release_of(as_instance(self)), name, given);
    }
    return instance_getattr(vm, self, name);
}

static Value find_task(Vm *vm, Value self, Value id, const ErrorType *missing) {
    Value tasks = member_of_key(vm, as_instance(self), "dag", "task_dict");
    /* Anything else is a failure, or the host's stand-in for tasks that are not known. */
    Value task = tasks.kind == VALUE_DICT ? value_invoke(vm, tasks, "get", &id, 1) : tasks;
    return is_none(task) ? raise_error(vm, missing, "Task %s not found", value_describe(vm, id))
                         : task;
}

static Value dag_getitem(Vm *vm, Value self, Value id) {
    return find_task(vm, self, id, &NodeNotFound);
}

static Value get_task(Vm *vm, Value self, const Value *args) {
    return find_task(vm, self, args[0], &TaskNotFound);
}

static Value has_task(Vm *vm, Value self, const Value *args) {
    return answer_value(
        value_contains(vm, member_of_key(vm, as_instance(self), "dag", "task_dict"), args[0]));
}

static Value has_task_group(Vm *vm, Value self, const Value *args) {
    return answer_value(value_contains(
        vm, member_of_key(vm, as_instance(self), "dag", "task_group_dict"), args[0]));
}

static Value dag_repr(Vm *vm, Value self) {
    Buffer out = {vm};
    buffer_add_string(&out, "<DAG: ");
    buffer_add_str(&out, member_of_key(vm, as_instance(self), "dag", "dag_id"));
    buffer_add_byte(&out, '>');
    return buffer_value(&out);
}

/* Airflow orders DAGs by id, with < alone. */
static Value dag_compare(Vm *vm, CompareOp op, Value self, Value other) {
    if (op != OP_LT) {
        return ABSENT;
    }
    return answer_value(
        value_compare(vm, op, member_of(vm, self, "dag_id"), member_of(vm, other, "dag_id")));
}

static const Builtin DAG_METHODS[] = {
    {"get_task", "task_id", get_task},
    {"has_task", "task_id", has_task},
    {"has_task_group", "task_group_id", has_task_group},
    {NULL},
};

static const Class DAG_CLASS = {
    "DAG",
    .methods = DAG_METHODS,
    .unsupported = "add_task() add_tasks() cli() get_edge_info() get_serialized_fields() "
                   "get_template_env() param() partial_subset() resolve_template_files() "
                   "set_dependency() set_edge_info() task template_undefined() test() "
                   "topological_sort() validate() validate_setup_teardown()",
    .private_members = "__annotations__ __deepcopy__ __dict__ __enter__ __exit__ __module__ "
                       "__weakref__",
    .getattr = dag_getattr,
    .repr = dag_repr,
    .compare = dag_compare,
};

static const Lacking DAG_LACKING[] = {
    {"check_cycle()", SINCE(3, 1)},
    {"add_result()", SINCE(3, 3)},
    {"bulk_sync_to_db() bulk_write_to_db() clear() clear_dags() create_dagrun() date_range() "
     "deactivate_stale_dags() deactivate_unknown_dags() execute_callback() fetch_callback() "
     "fetch_dagrun() get_active_runs() get_concurrency_reached() get_dagrun() "
     "get_dagruns_between() get_default_view() get_doc_md() get_is_active() get_is_paused() "
     "get_last_dagrun() get_latest_execution_date() get_next_data_interval() "
     "get_num_active_runs() get_num_task_instances() get_run_data_interval() get_run_dates() "
     "get_task_instances() get_task_instances_before() get_tree_view() handle_callback() "
     "has_dag_runs() infer_automated_data_interval() is_fixed_time_schedule() "
     "iter_dagrun_infos_between() iter_invalid_owner_links() log logger() "
     "next_dagrun_after_date() next_dagrun_info() normalize_schedule() pickle() pickle_info() "
     "run() set_dag_runs_state() set_task_group_state() "
     "set_task_instance_state() sub_dag() sync_to_db() tree_view() validate_executor_field() "
     "validate_schedule_and_params()",
     BEFORE(3, 0)},
    {NULL},
};

static const Builtin SCHEDULE_METHODS[] = {
    {"following_schedule", "dttm", dag_following_schedule},
    {"previous_schedule", "dttm", dag_previous_schedule},
    {NULL},
};

#define DAG_MODEL(module, ...)                                                                     \
    {                                                                                              \
        {"DAG", module, &DAG_CLASS, __VA_ARGS__}, "dag", MEMBERS(DAG_MEMBERS),                     \
            .lacking = DAG_LACKING                                                                 \
    }
#define SDK_DAGS "airflow.sdk.definitions.dag"

static const Model INDEXED_DAG =
    DAG_MODEL(SDK_DAGS, .private_members = "__getitem__", .getitem = dag_getitem);
static const Model SDK_DAG = DAG_MODEL(SDK_DAGS, .getitem = NULL);
static const Model DATABASE_DAG = DAG_MODEL("airflow.models.dag", .methods = SCHEDULE_METHODS);

Value dag_key(Vm *vm, Instance *keys) {
    const Release *release = release_of(keys);
    if (release->tasks_use_database) {
        return instance_new(vm, &DATABASE_DAG, keys->context);
    }
    return instance_new(vm, release->dag_is_indexed_by_task ? &INDEXED_DAG : &SDK_DAG,
                        keys->context);
}
