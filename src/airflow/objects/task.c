/* `task` and the other tasks of its DAG.
 *
 * An attribute is a template field, or else one that the scenario sets, or else what the operator's
 * class gives. Each of the other tasks has a Context of its own, over a scenario that describes it,
 * so that one table of members serves them all. */
#include "airflow/objects/task.h"

#include "airflow/objects/attributes.h"
#include "airflow/objects/enums.h"
#include "airflow/objects/params.h"
#include "airflow/objects/proxy.h"
#include "airflow/objects/xcom.h"
#include "time/time.h"
#include "value/containers.h"
#include "value/ops.h"
#include "value/set.h"
#include "value/str.h"

#define DEFINED FACT_TASK_ATTRIBUTES

/* BaseOperator's arguments that a DAG's default_args can supply. */
static const char DEFAULTABLE[] =
    "allow_nested_operators depends_on_past do_xcom_push doc doc_json doc_md doc_rst doc_yaml "
    "email email_on_failure email_on_retry end_date execution_timeout executor executor_config "
    "ignore_first_depends_on_past map_index_template max_active_tis_per_dag "
    "max_active_tis_per_dagrun max_retry_delay multiple_outputs owner pool pool_slots "
    "priority_weight queue retry_delay retry_exponential_backoff run_as_user start_date "
    "task_display_name trigger_rule wait_for_downstream wait_for_past_depends_before_skipping "
    "weight_rule";

static const Class OPERATOR_CLASS;

static const TaskSpec *main_task(const Instance *task) {
    return &scenario_of(task->context->keys)->task;
}

static bool is_upstream(const Instance *task) {
    return !text_equal(scenario_of(task)->task.id, main_task(task)->id);
}

static Value template_ext(Vm *vm, Instance *task) {
    const Scenario *scenario = scenario_of(task);
    if (scenario->path == PATH_BASH) {
        return tuple_of(vm, (Value[]){STR(".sh"), STR(".bash")}, 2);
    }
    return is_absent(scenario->task.template_ext) ? tuple_of(vm, NULL, 0)
                                                  : tuple_from(vm, scenario->task.template_ext);
}

static Value own_native(Vm *vm, Instance *task) {
    return value_or(operator_argument(scenario_of(task), TEXT(NATIVE_ARGUMENT)), NONE);
}

static Value template_fields(Vm *vm, Instance *task) {
    return tuple_from(vm, task->context->written);
}

static Value upstream_task_ids(Vm *vm, Instance *task) {
    const TaskSpec *spec = &scenario_of(task)->task;
    Value ids = value_binary(vm, OP_ADD, value_or(spec->referenced, list_new(vm)),
                             value_or(spec->upstream, list_new(vm)));
    return set_from(vm, ids);
}

static Value downstream_task_ids(Vm *vm, Instance *task) {
    return set_from(vm, is_upstream(task)
                            ? tuple_of(vm, (Value[]){str_value(main_task(task)->id)}, 1)
                            : ABSENT);
}

/* Several come in the order of a set, which no two processes share, so that is unsupported. */
static Value tasks_named(Vm *vm, Instance *task, Value ids) {
    Value tasks = list_from(vm, ids);
    for (size_t i = 0; i < count_of(tasks); i++) {
        tasks.list->items[i] =
            value_getitem(vm, member_of_key(vm, task, "dag", "task_dict"), tasks.list->items[i]);
    }
    return vm_failed(vm) ? FAILED : tasks;
}

static Value upstream_list(Vm *vm, Instance *task) {
    return tasks_named(vm, task, upstream_task_ids(vm, task));
}

static Value downstream_list(Vm *vm, Instance *task) {
    return tasks_named(vm, task, downstream_task_ids(vm, task));
}

static Value itself_alone(Vm *vm, Instance *task) {
    return list_of(vm, (Value[]){object_value(task)}, 1);
}

static Value display_name(Vm *vm, Instance *task) {
    return instance_member(vm, task, TEXT("task_id"));
}

static Value label(Vm *vm, Instance *task) {
    return member_of(vm, object_value(task), "task_display_name");
}

static Value output(Vm *vm, Instance *task) {
    const Scenario *scenario = scenario_of(task);
    return xcom_reference_new(vm, (XComReference){.dag_id = scenario->dag.id,
                                                  .task_id = scenario->task.id,
                                                  .operator_name = scenario->task.operator_name,
                                                  .key = TEXT(XCOM_RETURN_KEY)});
}

static Value retry_delay(Vm *vm, Instance *task) {
    return timedelta_of(vm, ABSENT, int_value(300));
}

static Value trigger_rule(Vm *vm, Instance *task) {
    return attribute_convert(vm, release_of(task), TEXT("trigger_rule"), STR("all_success"));
}

static Value weight_rule(Vm *vm, Instance *task) {
    Value rule = enum_member(vm, &WEIGHT_RULE, TEXT("downstream"));
    return attribute_convert(vm, release_of(task), TEXT("weight_rule"), rule);
}

/* Nothing is downstream of the scenario's own task, so its weight is its own. */
static Value priority_weight_total(Vm *vm, Instance *task) {
    if (is_upstream(task) ||
        !is_absent(operator_argument(scenario_of(task), TEXT("weight_rule")))) {
        return raise_error(vm, &UnsupportedError, "adding up the priority weights of tasks");
    }
    return member_of(vm, object_value(task), "priority_weight");
}

static Value depends_on_past(Vm *vm, Instance *task) {
    return answer_value(value_truth(vm, member_of(vm, object_value(task), "wait_for_downstream")));
}

static Value task_group(Vm *vm, Instance *task) {
    Value group = member_of_key(vm, task, "dag", "task_group");
    return release_of(task)->tasks_use_database ? weak_proxy_new(vm, group) : group;
}

static Value start_date(Vm *vm, Instance *task) {
    return member_of_key(vm, task, "dag", "start_date");
}

static Value end_date(Vm *vm, Instance *task) {
    return member_of_key(vm, task, "dag", "end_date");
}

static Value inherits_from_empty_operator(Vm *vm, Instance *task) {
    return bool_value(is_upstream(task));
}

static Value on_failure_callback(Vm *vm, Instance *task) {
    if (scenario_of(task)->task.has_failure_callback) {
        return raise_error(vm, &UnsupportedError, "task.on_failure_callback is a Python function");
    }
    return release_of(task)->tasks_use_database ? NONE : list_new(vm);
}

static Value ui_color(Vm *vm, Instance *task) {
    return is_upstream(task) ? STR("#e8f7e4") : STR("#fff");
}

static const Member TASK_MEMBERS[] = {
    {"task_id", FACT_TASK_ID, STORED(TEXT, task.id)},
    {"dag_id", FACT_DAG_ID, STORED(TEXT, dag.id)},
    {"dag", FACT_NONE, KEY("dag")},
    {"allow_nested_operators", DEFINED, LITERAL("True")},
    {"default_args", FACT_SETUP, LITERAL("None"), SINCE(3, 0)},
    {"depends_on_past", DEFINED, GETTER(depends_on_past)},
    {"deserialization_allowed_class_fields", DEFINED, LITERAL("()"), SINCE(3, 3)},
    {"do_xcom_push", DEFINED, LITERAL("True")},
    {"doc", DEFINED, LITERAL("None")},
    {"doc_json", DEFINED, LITERAL("None")},
    {"doc_md", DEFINED, LITERAL("None")},
    {"doc_rst", DEFINED, LITERAL("None")},
    {"doc_yaml", DEFINED, LITERAL("None")},
    {"downstream_list", FACT_OTHER_TASKS, GETTER(downstream_list)},
    {"downstream_task_ids", FACT_OTHER_TASKS, GETTER(downstream_task_ids)},
    {"email", DEFINED, LITERAL("None")},
    {"email_on_failure", DEFINED, LITERAL("True")},
    {"email_on_retry", DEFINED, LITERAL("True")},
    {"end_date", FACT_NONE, GETTER(end_date)},
    {"execution_timeout", DEFINED, LITERAL("None")},
    {"executor", DEFINED, LITERAL("None")},
    {"executor_config", DEFINED, LITERAL("{}")},
    {"has_on_execute_callback", DEFINED, LITERAL("False"), SINCE(3, 1)},
    {"has_on_failure_callback", FACT_SETUP, STORED(BOOL, task.has_failure_callback), SINCE(3, 1)},
    {"has_on_retry_callback", DEFINED, LITERAL("False"), SINCE(3, 1)},
    {"has_on_skipped_callback", DEFINED, LITERAL("False"), SINCE(3, 1)},
    {"has_on_success_callback", DEFINED, LITERAL("False"), SINCE(3, 1)},
    {"has_retry_policy", DEFINED, LITERAL("False"), SINCE(3, 3)},
    {"ignore_first_depends_on_past", DEFINED, LITERAL("False"), SINCE(3, 0)},
    {"inherits_from_empty_operator", FACT_NONE, GETTER(inherits_from_empty_operator)},
    {"inherits_from_skipmixin", FACT_NONE, LITERAL("False"), SINCE(3, 0)},
    {"inlets", DEFINED, STORED(LIST, task.inlets), .key = "task.inlets"},
    {"is_async", FACT_NONE, LITERAL("False"), SINCE(3, 2)},
    {"is_mapped", FACT_NONE, LITERAL("False"),
     SINCE(3, 0)}, /* a mapped task is unmapped before it renders */
    {"is_setup", DEFINED, LITERAL("False")},
    {"is_teardown", DEFINED, LITERAL("False")},
    {"label", FACT_NONE, GETTER(label)},
    {"leaves", FACT_NONE, GETTER(itself_alone)},
    {"logger_name", FACT_SETUP, LITERAL("None"), SINCE(3, 0)},
    {"map_index_template", DEFINED, LITERAL("None")},
    {"max_active_tis_per_dag", DEFINED, LITERAL("None")},
    {"max_active_tis_per_dagrun", DEFINED, LITERAL("None")},
    {"max_retry_delay", DEFINED, LITERAL("None")},
    {"multiple_outputs", DEFINED, LITERAL("False")},
    {"node_id", FACT_TASK_ID, STORED(TEXT, task.id)},
    {"on_execute_callback", DEFINED, LITERAL("[]"), SINCE(3, 0)},
    {"on_failure_callback", FACT_SETUP, GETTER(on_failure_callback)},
    {"on_failure_fail_dagrun", DEFINED, LITERAL("False")},
    {"on_retry_callback", DEFINED, LITERAL("[]"), SINCE(3, 0)},
    {"on_skipped_callback", DEFINED, LITERAL("[]"), SINCE(3, 0)},
    {"on_success_callback", DEFINED, LITERAL("[]"), SINCE(3, 0)},
    {"operator_extra_links", DEFINED, LITERAL("()")},
    {"operator_name", FACT_OPERATOR, STORED(TEXT, task.operator_name)},
    {"outlets", DEFINED, STORED(LIST, task.outlets), .key = "task.outlets"},
    {"output", FACT_DAG_ID | FACT_TASK_ID | FACT_OPERATOR, GETTER(output)},
    {"overwrite_rtif_after_execution", DEFINED, LITERAL("False"), SINCE(3, 0)},
    {"owner", DEFINED, LITERAL("'airflow'")},
    {"params", FACT_SETUP | FACT_CONF, GETTER(task_params)},
    {"pool", DEFINED, LITERAL("'default_pool'")},
    {"pool_slots", DEFINED, LITERAL("1")},
    {"priority_weight", DEFINED, LITERAL("1")},
    {"queue", DEFINED, LITERAL("'default'")},
    {"render_template_as_native_obj", FACT_SETUP, GETTER(own_native), SINCE(3, 2)},
    {"resources", FACT_SETUP, LITERAL("None")},
    {"retries", FACT_RETRIES, STORED(INT, task.retries)},
    {"retry_delay", DEFINED, GETTER(retry_delay), .key = "task.attributes.retry_delay"},
    {"retry_exponential_backoff", DEFINED, LITERAL("0"), SINCE(3, 2)},
    {"retry_policy", DEFINED, LITERAL("None"), SINCE(3, 3)},
    {"returns_dag_result", DEFINED, LITERAL("False"), SINCE(3, 3)},
    {"roots", FACT_NONE, GETTER(itself_alone)},
    {"run_as_user", DEFINED, LITERAL("None")},
    {"shallow_copy_attrs", FACT_NONE, LITERAL("()")},
    {"start_date", FACT_NONE, GETTER(start_date)},
    {"start_from_trigger", DEFINED, LITERAL("False")},
    {"start_trigger_args", DEFINED, LITERAL("None")},
    {"task_concurrency", DEFINED, LITERAL("None"), SINCE(3, 0)},
    {"task_display_name", DEFINED, GETTER(display_name)},
    {"task_group", FACT_OTHER_TASKS, GETTER(task_group)},
    {"task_type", FACT_OPERATOR, STORED(TEXT, task.operator_name)},
    {"template_ext", FACT_NONE, GETTER(template_ext)},
    {"template_fields", FACT_NONE, GETTER(template_fields)},
    {"template_fields_renderers", FACT_NONE, LITERAL("{}")},
    {"trigger_rule", DEFINED, GETTER(trigger_rule)},
    {"ui_color", FACT_NONE, GETTER(ui_color)},
    {"ui_fgcolor", FACT_NONE, LITERAL("'#000'")},
    {"upstream_list", FACT_OTHER_TASKS, GETTER(upstream_list)},
    {"upstream_task_ids", DEFINED, GETTER(upstream_task_ids), .key = "task.upstream"},
    {"wait_for_downstream", DEFINED, LITERAL("False")},
    {"wait_for_past_depends_before_skipping", DEFINED, LITERAL("False")},
    {"weight_rule", DEFINED, GETTER(weight_rule)},

    {"retry_exponential_backoff", DEFINED, LITERAL("False"), BEFORE(3, 2)},
    {"extra_links", DEFINED, LITERAL("[]"), BEFORE(3, 0)},
    {"global_operator_extra_link_dict", FACT_DEPLOYMENT, LITERAL("{}"), BEFORE(3, 0)},
    {"ignore_first_depends_on_past", DEFINED, LITERAL("True"), BEFORE(3, 0)},
    {"on_execute_callback", DEFINED, LITERAL("None"), BEFORE(3, 0)},
    {"on_retry_callback", DEFINED, LITERAL("None"), BEFORE(3, 0)},
    {"on_skipped_callback", DEFINED, LITERAL("None"), BEFORE(3, 0)},
    {"on_success_callback", DEFINED, LITERAL("None"), BEFORE(3, 0)},
    {"operator_extra_link_dict", DEFINED, LITERAL("{}"), BEFORE(3, 0)},
    {"priority_weight_total", FACT_OTHER_TASKS, GETTER(priority_weight_total), BEFORE(3, 0)},
    {"sla", DEFINED, LITERAL("None"), BEFORE(3, 0)},
    {"subdag", DEFINED, LITERAL("None"), BEFORE(3, 0)},
    {"supports_lineage", DEFINED, LITERAL("False"), BEFORE(3, 0)},
    {NULL},
};

/* What an operator has from the database's side of Airflow. */
#define DATABASE_METHODS                                                                           \
    "clear() deps expand_start_from_trigger() get_inlet_defs() get_mapped_ti_count() "             \
    "get_outlet_defs() get_task_instances() run() xcom_pull() xcom_push()"
#define LATER_METHODS "dry_run() expand_start_trigger_args() unmap()"

static const Lacking TASK_LACKING[] = {
    {LATER_METHODS, SINCE(3, 1)},
    {"HIDE_ATTRS_FROM_UI", BEFORE(3, 3)},
    {"get_parse_time_mapped_ti_count()", BEFORE(3, 2)},
    {DATABASE_METHODS " " LATER_METHODS " expand_mapped_task() get_extra_links() logger() "
                      "set_xcomargs_dependencies()",
     BEFORE(3, 0)},
    {NULL},
};

/* The standard provider's operators derive from the database's BaseOperator on 3.0 too. */
#define PROVIDER_LACKING                                                                           \
    { DATABASE_METHODS " " LATER_METHODS, BEFORE(3, 1) }

static const Lacking BASH_LACKING[] = {
    PROVIDER_LACKING,
    {"refresh_bash_command()", BEFORE(3, 0)},
    {NULL},
};

static const Lacking PYTHON_LACKING[] = {
    PROVIDER_LACKING,
    {"aexecute resume_with_input", SINCE(3, 0)},
    {"aexecute_callable", SINCE(3, 2)},
    {NULL},
};

static const Member BASH_MEMBERS[] = {
    {"append_env", FACT_SETUP, LITERAL("False")},
    {"cwd", FACT_SETUP, LITERAL("None")},
    {"env", FACT_SETUP, LITERAL("None")},
    {"output_encoding", FACT_SETUP, LITERAL("'utf-8'")},
    {"skip_on_exit_code", FACT_SETUP, LITERAL("[99]")},
    {"template_fields", FACT_NONE, LITERAL("('bash_command', 'env', 'cwd')")},
    {"template_fields_renderers", FACT_NONE, LITERAL("{'bash_command': 'bash', 'env': 'json'}")},
    {"ui_color", FACT_NONE, LITERAL("'#f0ede4'")},
    {NULL},
};

/* The whole dict is one field, so none of it has changed while any of it is being rendered. */
static Value op_kwargs(Vm *vm, Instance *task) {
    return task->context->written;
}

static const Member PYTHON_MEMBERS[] = {
    {"op_kwargs", FACT_NONE, GETTER(op_kwargs)},
    {"BLUE", FACT_NONE, LITERAL("'#ffefeb'")},
    {"is_async", FACT_NONE, LITERAL("False"), SINCE(3, 0)},
    {"op_args", FACT_SETUP, LITERAL("()")},
    {"shallow_copy_attrs", FACT_NONE, LITERAL("('python_callable', 'op_kwargs')")},
    {"show_return_value_in_logs", FACT_SETUP, LITERAL("True")},
    {"template_fields", FACT_NONE, LITERAL("('templates_dict', 'op_args', 'op_kwargs')")},
    {"template_fields_renderers", FACT_NONE,
     LITERAL("{'templates_dict': 'json', 'op_args': 'py', 'op_kwargs': 'py'}")},
    {"templates_dict", FACT_SETUP, LITERAL("None")},
    {"ui_color", FACT_NONE, LITERAL("'#ffefeb'")},
    {NULL},
};

/* What each path's class adds to BaseOperator. */
static const Model SUBCLASSES[] = {
    [PATH_OPERATOR] = {{NULL, "__main__", &OPERATOR_CLASS}},
    [PATH_BASH] = {{"BashOperator", "airflow.providers.standard.operators.bash", &OPERATOR_CLASS,
                    .unsupported = "get_env output_processor subprocess_hook"},
                   "task",
                   MEMBERS(BASH_MEMBERS),
                   .lacking = BASH_LACKING},
    [PATH_PYTHON] = {{"PythonOperator", "airflow.providers.standard.operators.python",
                      &OPERATOR_CLASS,
                      .unsupported = "determine_kwargs execute_callable python_callable"},
                     "task",
                     MEMBERS(PYTHON_MEMBERS),
                     .lacking = PYTHON_LACKING},
};

static Value given_attribute(Vm *vm, const Context *context, Text name) {
    const Scenario *scenario = context->scenario;
    if (scenario->path != PATH_PYTHON) {
        Value field = value_or(dict_look_up(vm, context->rendered, name),
                               dict_look_up(vm, context->written, name));
        if (!is_absent(field)) {
            return field;
        }
    }
    Value given = dict_look_up(vm, scenario->task.attributes, name);
    bool is_skip_list = scenario->path == PATH_BASH && text_is(name, "skip_on_exit_code");
    if (is_absent(given) && (is_skip_list || text_is_one_of(name, DEFAULTABLE))) {
        given = dict_find(dict_find(scenario->dag.attributes, TEXT("default_args")), name);
    }
    if (is_skip_list && (given.kind == VALUE_INT || is_none(given))) {
        return list_of(vm, &given, !is_none(given));
    }
    return is_absent(given) ? ABSENT : attribute_convert(vm, scenario->release, name, given);
}

static Value task_getattr(Vm *vm, Value self, Text name) {
    Context *context = as_instance(self)->context;
    Value value = given_attribute(vm, context, name);
    if (is_absent(value) && !text_starts_with(name, TEXT("_"))) {
        Value subclass = instance_new(vm, &SUBCLASSES[context->scenario->path], context);
        value = is_failed(subclass) ? FAILED : instance_getattr(vm, subclass, name);
    }
    if (is_absent(value)) {
        value = instance_getattr(vm, self, name);
    }
    /* Without its definition, nobody knows what else the operator has. */
    bool may_exist = is_absent(value) && !text_starts_with(name, TEXT("__"));
    return may_exist ? context_unknown(vm, context, DEFINED, "task", name) : value;
}

static Value task_repr(Vm *vm, Value self) {
    Buffer out = {vm};
    buffer_add_string(&out, "<Task(");
    buffer_add_str(&out, instance_member(vm, as_instance(self), TEXT("task_type")));
    buffer_add_string(&out, "): ");
    buffer_add_str(&out, member_of(vm, self, "task_id"));
    buffer_add_byte(&out, '>');
    return buffer_value(&out);
}

static Value task_compare(Vm *vm, CompareOp op, Value self, Value other) {
    if (op != OP_EQ && op != OP_NE) {
        return raise_error(vm, &UnsupportedError, "< and > add inlets and outlets to a task");
    }
    const Instance *task = object_as(other, &OPERATOR_CLASS);
    bool is_same =
        task && text_equal(scenario_of(task)->task.id, scenario_of(as_instance(self))->task.id);
    return bool_value(is_same == (op == OP_EQ));
}

static Value task_hash(Vm *vm, Value self) {
    return value_hash(vm, task_repr(vm, self));
}

static Value relatives(Vm *vm, Value self, Value upstream, const char *above, const char *below) {
    bool looks_up = false;
    return argument_truth(vm, upstream, &looks_up) ? member_of(vm, self, looks_up ? above : below)
                                                   : FAILED;
}

static Value get_relative_ids(Vm *vm, Value self, const Value *args) {
    return relatives(vm, self, args[0], "upstream_task_ids", "downstream_task_ids");
}

/* A scenario's DAG has two levels, so a task's direct relatives are all of them. */
static Value get_flat_relative_ids(Vm *vm, Value self, const Value *args) {
    Value unknown = context_unknown(vm, as_instance(self)->context, FACT_OTHER_TASKS, "task",
                                    TEXT("get_flat_relative_ids"));
    return is_absent(unknown) ? get_relative_ids(vm, self, args) : unknown;
}

static Value get_relatives(Vm *vm, Value self, const Value *args) {
    return relatives(vm, self, args[0], "upstream_list", "downstream_list");
}

static Value get_dag(Vm *vm, Value self, const Value *args) {
    return member_of(vm, self, "dag");
}

static Value has_dag(Vm *vm, Value self, const Value *args) {
    return bool_value(true);
}

static const Builtin TASK_METHODS[] = {
    {"get_dag", "", get_dag},
    {"has_dag", "", has_dag},
    {"get_direct_relative_ids", "upstream?", get_relative_ids},
    {"get_direct_relatives", "upstream?", get_relatives},
    {"get_flat_relative_ids", "*, upstream?", get_flat_relative_ids},
    {"get_flat_relatives", "upstream?", get_relatives},
    {NULL},
};

static const Class OPERATOR_CLASS = {
    "BaseOperator",
    "airflow.sdk.bases.operator",
    .methods = TASK_METHODS,
    .unsupported = NODE_METHODS
    " " SETUP_METHODS " add_inlets() add_outlets() defer() execute() "
    "get_closest_mapped_task_group() get_needs_expansion() get_serialized_fields() "
    "get_template_env() iter_mapped_dependants() on_kill() operator_class() partial post_execute() "
    "pre_execute() prepare_for_execution() prepare_template() render_template() "
    "render_template_fields() resolve_template_files() resume_execution()",
    .private_members = "__annotations__ __deepcopy__ __dict__ __enter__ __exit__ __module__ "
                       "__setstate__ __slots__ __weakref__",
    .getattr = task_getattr,
    .repr = task_repr,
    .hash = task_hash,
    .compare = task_compare,
};

static Value task_new(Vm *vm, Context *context) {
    Model *model = vm_alloc(vm, sizeof *model);
    const char *name = model ? vm_string(vm, context->scenario->task.operator_name) : NULL;
    if (!name) {
        return FAILED;
    }
    *model = (Model){SUBCLASSES[context->scenario->path].type, "task", MEMBERS(TASK_MEMBERS),
                     .lacking = TASK_LACKING};
    model->type.name = *name ? name : OPERATOR_CLASS.name;
    return instance_new(vm, model, context);
}

static Value task_as_defined(Vm *vm, const Context *main, Text id);

/* A mapped task is expanded in the context itself, whatever the release does with another. */
static bool is_rendered_as_copy(const Scenario *scenario) {
    return scenario->release->renders_copy_of_task && scenario->task.map_index < 0;
}

Value task_key(Vm *vm, Instance *keys) {
    const Scenario *scenario = scenario_of(keys);
    return is_rendered_as_copy(scenario) ? task_as_defined(vm, keys->context, scenario->task.id)
                                         : task_new(vm, keys->context);
}

Value running_task(Vm *vm, Instance *ti) {
    return is_rendered_as_copy(scenario_of(ti)) ? task_new(vm, ti->context)
                                                : context_key(vm, ti->context, TEXT("task"));
}

static Value mapped_flag(Value task) {
    return release_of(as_instance(task))->tasks_use_database ? ABSENT : bool_value(true);
}

static Value mapped_getattr(Vm *vm, Value self, Text name) {
    if (text_is(name, "is_mapped")) {
        return mapped_flag(self);
    }
    if (!text_is_one_of(
            name, "dag dag_id downstream_task_ids owner task_id task_type upstream_task_ids")) {
        return raise_error(vm, &UnsupportedError, "MappedOperator.%.*s; read it from `task`",
                           TEXT_ARG(name));
    }
    return value_getattr(vm, context_key(vm, as_instance(self)->context, TEXT("task")), name);
}

static Value mapped_repr(Vm *vm, Value self) {
    const TaskSpec *task = main_task(as_instance(self));
    return str_printf(vm, "<Mapped(%.*s): %.*s>", TEXT_ARG(task->operator_name),
                      TEXT_ARG(task->id));
}

/* A mapped task as its DAG holds it. */
static const Model MAPPED_OPERATOR = {{"MappedOperator", "airflow.sdk.definitions.mappedoperator",
                                       .getattr = mapped_getattr, .repr = mapped_repr}};

static Value mapped_upstream_repr(Vm *vm, Value self) {
    return raise_error(vm, &UnsupportedError, "only the id of the mapped task '%.*s' is known",
                       TEXT_ARG(scenario_of(as_instance(self))->task.id));
}

static Value mapped_upstream_getattr(Vm *vm, Value self, Text name) {
    if (text_is(name, "task_id")) {
        return str_value(scenario_of(as_instance(self))->task.id);
    }
    return text_is(name, "is_mapped") ? mapped_flag(self) : mapped_upstream_repr(vm, self);
}

/* A mapped task whose output is among the fields. */
static const Model MAPPED_UPSTREAM = {{"MappedOperator", "airflow.sdk.definitions.mappedoperator",
                                       .getattr = mapped_upstream_getattr,
                                       .repr = mapped_upstream_repr}};

static bool is_mapped_upstream(const Scenario *scenario, Text id) {
    Value referenced = scenario->task.referenced;
    for (size_t i = 0; i < count_of(referenced); i++) {
        if (text_equal(value_text(referenced.list->items[i]), id)) {
            return xcom_is_from_mapped_task(scenario, id);
        }
    }
    return false;
}

static Value task_as_defined(Vm *vm, const Context *main, Text id) {
    Context *context = vm_alloc(vm, sizeof *context);
    Scenario *scenario = vm_alloc(vm, sizeof *scenario);
    if (!context || !scenario) {
        return FAILED;
    }
    *scenario = *main->scenario;
    *context = *main;
    context->scenario = scenario;
    context->rendered = ABSENT;
    if (!text_equal(id, scenario->task.id)) {
        scenario->path = PATH_OPERATOR;
        scenario->run.conf = ABSENT;
        scenario->task =
            (TaskSpec){.id = id, .operator_name = TEXT(UPSTREAM_OPERATOR), .map_index = -1};
        Value retries =
            dict_find(dict_find(scenario->dag.attributes, TEXT("default_args")), TEXT("retries"));
        argument_int(vm, retries, &scenario->task.retries);
        context->written = dict_new(vm);
    }
    if (is_mapped_upstream(main->scenario, id)) {
        return instance_new(vm, &MAPPED_UPSTREAM, context);
    }
    return scenario->task.map_index >= 0 ? instance_new(vm, &MAPPED_OPERATOR, context)
                                         : task_new(vm, context);
}

Value tasks_by_id(Vm *vm, Context *context) {
    const TaskSpec *task = &context->scenario->task;
    const Value groups[] = {task->referenced, list_of(vm, (Value[]){str_value(task->id)}, 1),
                            task->upstream};
    Value tasks = dict_new(vm);
    for (size_t group = 0; group < COUNT_OF(groups); group++) {
        for (size_t i = 0; i < count_of(groups[group]); i++) {
            Value id = groups[group].list->items[i];
            dict_set(vm, tasks, id, task_as_defined(vm, context, value_text(id)));
        }
    }
    return vm_failed(vm) ? FAILED : tasks;
}
