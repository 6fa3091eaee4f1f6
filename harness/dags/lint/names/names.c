/* Deciding which members exist, where the engine cannot tell.
 *
 * The engine follows the chosen Airflow, but much of a DAG is opaque to it. The recorded names say
 * what an opaque object has, and a member that the user's own code may add is made opaque. */
#include "dags/lint/names/names.h"
#include "dags/lint/names/plugins.h"
#include "dags/lint/task_fields.h"
#include "jinja/undefined.h"
#include "value/containers.h"
#include "value/ops.h"

static const char CONNECTION[] = "conn.db"; /* the one whose members were discovered */

/* The label by which the `extra` of any connection is known. */
#define EXTRA "a connection's extra"

const char *vocabulary_owner(Check *check, Value object) {
    return opaque_key(object, "conn.").length ? CONNECTION : check_owner_name(check, object);
}

static bool dag_has_task(const Dag *dag, Text id) {
    for (size_t i = 0; i < dag->task_count; i++) {
        if (text_is(id, dag->tasks[i].id)) {
            return true;
        }
    }
    return false;
}

/* An operator has members of its own, Jinja reads `dag.load` as `dag['load']`, and each plugin puts
 * a module among the macros. */
static bool may_be_added(Check *check, const Step *step, const char *owner, Text name) {
    if (name.data[0] == '_' || symbolic_allows(&check->symbolic, name)) {
        return true;
    }
    if (g_str_equal(owner, "task")) {
        if (text_list_has(check->task->attributes, name)) {
            return true;
        }
        const char *nearest = vocabulary_nearest(check->vocabulary, owner, name);
        return !(text_is_one_of(name, "id name") || (nearest && g_str_has_suffix(nearest, "_id")));
    }
    if (g_str_equal(owner, "dag")) {
        return check->vocabulary->release->dag_is_indexed_by_task && dag_has_task(check->dag, name);
    }
    const Node *outer = step->outer ? step->outer->node : NULL;
    return g_str_equal(owner, "macros") && outer && outer->kind == NODE_ATTRIBUTE;
}

bool is_extra_of_connection(Value value) {
    return text_is(opaque_label(value), EXTRA);
}

bool is_method_of_connection(const Check *check, Value object, Text name) {
    return opaque_key(object, "conn.").length &&
           vocabulary_has_method(check->vocabulary, CONNECTION, name);
}

/* Whether the step reads a member of an opaque value that is known to be text. The default of a
 * `get` may be of another type. */
static bool reads_from_text(const Step *step, Value object) {
    bool is_variable =
        opaque_key(object, "var.value.").length && step->node->subject->kind != NODE_CALL;
    return is_variable || is_extra_of_connection(object);
}

static Value checked_member(Check *check, const Step *step, Value value) {
    Vm *vm = check->vm;
    Text name = step_member(step);
    Value object = step->operands[0].value;
    if (name.length && !text_is_opaque(name) && reads_from_text(step, object) &&
        is_absent(value_getattr(vm, object, name))) {
        return undefined_member(vm, &check->symbolic.environment, object, str_value(name));
    }
    if (is_undefined(value) && may_be_filled_in(check, step, name)) {
        return opaque_new(vm, name);
    }
    if (!name.length || text_is_opaque(name) || object.kind == VALUE_DICT) {
        return value;
    }
    const char *owner = vocabulary_owner(check, object);
    /* The sandbox of every release refuses Python's internal attributes. */
    if (!owner || text_starts_with(name, TEXT("__"))) {
        return value;
    }
    if (g_str_equal(owner, "task") && task_has_field(check->task, name)) {
        check->existing = step->node;
        return task_field_value(check, name);
    }
    if (vocabulary_has(check->vocabulary, owner, name)) {
        check->existing = step->node;
        return owner == CONNECTION && text_is(name, "extra") ? opaque_new(vm, TEXT(EXTRA)) : value;
    }
    if (!may_be_added(check, step, owner, name)) {
        return undefined_member(vm, &check->symbolic.environment, object, str_value(name));
    }
    return is_undefined(value) ? opaque_new(vm, node_source(step->template, step->node)) : value;
}

Value value_with_known_names(Check *check, const Step *step, Value value) {
    if (step->node->kind == NODE_NAME) {
        bool is_key = vocabulary_has(check->vocabulary, NULL, step->node->name);
        check->existing = is_key ? step->node : NULL;
        return value;
    }
    const Node *node = step->node;
    /* That a name is defined can be known even though its value is not. */
    if (node->kind == NODE_TEST && node->subject == check->existing &&
        text_is_one_of(node->name, "defined undefined") && value_is_opaque(value)) {
        return bool_value(text_is(node->name, "defined"));
    }
    if (names_missing_plugin(check, step)) {
        return undefined_member(check->vm, &check->symbolic.environment, step->operands[0].value,
                                str_value(node->name));
    }
    return step->count > 0 ? checked_member(check, step, value) : value;
}

bool is_missing_run_date(Check *check, const Step *step, Value value) {
    return is_none(value) && step->node->kind == NODE_ATTRIBUTE && step->count > 0 &&
           text_is_one_of(step->node->name, "logical_date data_interval_start data_interval_end") &&
           g_strcmp0(check_owner_name(check, step->operands[0].value), "dag_run") == 0;
}
