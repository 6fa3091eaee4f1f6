/* A walk finds each Variable, connection, XCom and conf key that a template reads, and the members
 * that it then asks of them. The samples are given that shape. */
#include "dags/cases/samples.h"

#include "corpus/case.h"
#include "dags/pull.h"
#include "judge/outcome.h"
#include "value/ops.h"

enum { LONGEST_SAMPLE_LIST = 16 };

static const char SAMPLE_CONNECTION[] = "generic://login:made-up@host.invalid:1234/schema";

typedef struct {
    Observer observer;
    Stage stage;
    json_t *scenario;
    json_t *variables; /* key: JSON, to be written as text */
    bool has_no_answer;
} Sampler;

/* The constant key that the step's outer expression asks of its value, or absent. */
static Value key_asked_of(const Step *step) {
    const Step *outer = step->outer;
    if (!outer || outer->node->subject != step->node) {
        return ABSENT;
    }
    if (outer->node->kind == NODE_ITEM) {
        return outer->node->operands->constant;
    }
    bool is_called = outer->outer && outer->outer->node->kind == NODE_CALL &&
                     outer->outer->node->subject == outer->node;
    if (outer->node->kind != NODE_ATTRIBUTE || is_called) {
        return is_called && text_is_one_of(outer->node->name, "get items keys values")
                   ? STR("sample")
                   : ABSENT;
    }
    return str_value(outer->node->name);
}

/* A new reference to `sample`, which may be NULL, grown to have what is asked of `step`. */
static json_t *shaped(json_t *sample, const Step *step) {
    Value key = key_asked_of(step);
    if (key.kind == VALUE_STR) {
        sample = json_is_object(sample) ? json_incref(sample) : json_object();
        json_object_setn_new(sample, key.bytes, key.length,
                             shaped(json_object_getn(sample, key.bytes, key.length), step->outer));
        return sample;
    }
    if (key.kind != VALUE_INT) {
        return sample ? json_incref(sample) : json_string("sample");
    }
    sample = json_is_array(sample) ? json_incref(sample) : json_array();
    size_t index = (size_t)CLAMP(key.integer, 0, LONGEST_SAMPLE_LIST);
    while (json_array_size(sample) <= index) {
        json_array_append_new(sample, json_string("sample"));
    }
    json_array_set_new(sample, index, shaped(json_array_get(sample, index), step->outer));
    return sample;
}

static void add_sample(json_t *owner, Text name, const Step *step) {
    json_object_setn_new(owner, name.data, name.length,
                         shaped(json_object_getn(owner, name.data, name.length), step));
}

static void sample_pull(Vm *vm, Sampler *sampler, const Step *step, const Pull *pull) {
    Value key = value_or(pull->key, STR("return_value"));
    const char *task =
        pull->task_ids.kind == VALUE_STR ? vm_string(vm, value_text(pull->task_ids)) : NULL;
    if (task && *task && key.kind == VALUE_STR) {
        add_sample(json_section(json_section(sampler->scenario, "xcoms"), task), value_text(key),
                   step);
    }
}

/* `label` is that of a value which the context itself has just made opaque. */
static void sample_fact(Sampler *sampler, const Step *step, Text label) {
    if (text_starts_with(label, TEXT("var.json."))) {
        add_sample(sampler->variables, text_from(label, strlen("var.json.")), step);
    } else if (text_starts_with(label, TEXT("var.value."))) {
        Text key = text_from(label, strlen("var.value."));
        json_object_setn_new(json_section(sampler->scenario, "variables"), key.data, key.length,
                             json_string("sample"));
    } else if (text_starts_with(label, TEXT("conn."))) {
        Text id = text_from(label, strlen("conn."));
        json_object_setn_new(json_section(sampler->scenario, "connections"), id.data, id.length,
                             json_string(SAMPLE_CONNECTION));
    } else if (text_is(label, "dag_run.conf") && key_asked_of(step).kind == VALUE_STR) {
        add_sample(json_section(sampler->scenario, "run"), TEXT("conf"), step);
    }
}

static bool is_users_python(const Sampler *sampler, const Step *step, Value value) {
    const Node *node = step->node;
    const Dag *dag = sampler->stage.dag;
    if (node->kind == NODE_FILTER) {
        return dag->filters.is_open ||
               json_object_getn(dag->filters.known, node->name.data, node->name.length);
    }
    bool is_from_outside =
        node->kind == NODE_NAME && text_equal(opaque_label(value), node->name) && !node->symbol;
    bool is_macro = node->kind == NODE_NAME &&
                    json_object_getn(dag->macros.known, node->name.data, node->name.length);
    return text_is_opaque(node->name) || is_from_outside || (is_macro && value_is_opaque(value));
}

static Value review(Vm *vm, Observer *observer, const Step *step, Value value) {
    Sampler *sampler = (Sampler *)observer;
    sampler->has_no_answer |= is_users_python(sampler, step, value) || step_varies(step);
    Pull pull;
    if (pull_read(step, &pull)) {
        sample_pull(vm, sampler, step, &pull);
    } else if (!step->has_opaque_operand && step->count > 0) {
        sample_fact(sampler, step, opaque_label(value));
    }
    return value;
}

static void ignore(Vm *vm, Observer *observer, const Fault *fault) {
}

TaskPath passage_path(const Task *task, const Passage *passage) {
    if (g_str_equal(passage->field, "bash_command") && !task->is_mapped) {
        return PATH_BASH;
    }
    return task->runs_python && g_str_has_prefix(passage->field, "op_") ? PATH_PYTHON
                                                                        : PATH_OPERATOR;
}

static void complete(Sampler *sampler, const Task *task, const Passage *passage) {
    json_t *scenario = sampler->scenario;
    const char *key;
    json_t *value;
    json_object_foreach(sampler->variables, key, value) {
        g_autofree char *text = json_to_string(value);
        json_object_set_new(json_section(scenario, "variables"), key, json_string(text));
    }
    TaskPath path = passage_path(task, passage);
    json_object_set_new(scenario, "path", json_string(case_path_name(path)));
    json_object_set_new(json_section(scenario, "fields"), template_field(path),
                        json_stringn(passage->text.data, passage->text.length));
    if (path == PATH_BASH || !task_file_extension(task, passage->text)) {
        json_object_del(json_section(scenario, "task"), "template_ext");
    }
}

json_t *sampled_scenario(Vm *vm, const Dag *dag, const Task *task, const Passage *passage,
                         RunKind kind) {
    g_autoptr(json_t) scenario = task_scenario(dag, task, kind, false);
    g_autoptr(json_t) variables = json_object();
    bool lacks_params = dag->params.is_open || task->params.is_open;
    Sampler sampler = {
        {review, ignore},
        {dag, .unknown = (kind == RUN_MANUAL ? FACT_CONF : 0) | (lacks_params ? FACT_PARAMS : 0),
         .files_read = json_section(json_section(scenario, "dag"), "files")},
        scenario,
        variables};
    if (!dag->jinja || !stage_set(vm, &sampler.stage, scenario)) {
        return NULL;
    }
    const Template *template = stage_compile(vm, &sampler.stage, task, passage->text);
    bool is_vague =
        !template && (text_is_opaque(passage->text) ||
                      (dag->has_hidden_folders && task_file_extension(task, passage->text)));
    walk_template(vm, &sampler.stage.environment, template, &sampler.observer);
    if (is_vague || sampler.has_no_answer) {
        return NULL;
    }
    complete(&sampler, task, passage);
    return g_steal_pointer(&scenario);
}
