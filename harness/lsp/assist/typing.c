/* Members come from the recording where it has the object or its type, and else from the engine. */
#include "lsp/assist/typing.h"

#include "airflow/objects/model.h"
#include "dags/lint/names/names.h"
#include "dags/lint/replay.h"
#include "dags/lint/samples.h"
#include "jinja/undefined.h"
#include "value/classes.h"

typedef struct {
    Check check;  /* first, so that the observer can be cast back */
    size_t start; /* of the expression in the probe */
    Value value;
    const ContextName *recorded; /* the key or member that the expression is, or NULL */
} Inquiry;

const char *short_type_name(const char *recorded) {
    if (text_is_one_of(text_of(recorded), "NoneType Proxy getset_descriptor member_descriptor")) {
        return "";
    }
    const char *dot = strrchr(recorded, '.');
    return dot ? dot + 1 : recorded;
}

const char *shape_type_name(const Shape *shape) {
    static const char *const NAMES[] = {
        [SHAPE_UNKNOWN] = "",  [SHAPE_TEXT] = "str",  [SHAPE_NUMBER] = "number",
        [SHAPE_LIST] = "list", [SHAPE_DICT] = "dict", [SHAPE_TABLE] = ""};
    return NAMES[shape->type];
}

static Value without_proxy(Vm *vm, Value value) {
    while (class_is_proxy(class_of(value)) && unwrap_once(vm, &value)) {
    }
    return value;
}

/* The value at a path such as "macros.datetime". */
static Value value_at(Check *check, const char *path) {
    g_auto(GStrv) steps = g_strsplit(path, ".", -1);
    Value value = symbolic_key(check->vm, &check->symbolic, steps[0]);
    for (size_t i = 1; steps[i] && !is_absent(value); i++) {
        Text name = text_of(steps[i]);
        value = value.kind == VALUE_DICT ? dict_find(value, name)
                                         : value_getattr(check->vm, value, name);
    }
    vm_take_error(check->vm);
    return without_proxy(check->vm, value);
}

/* The recorded object that `value` is, or else one of its class; or NULL. */
static const NameGroup *group_of(Check *check, Value value) {
    const GPtrArray *groups = vocabulary_details(check->vocabulary)->objects;
    if (value.kind != VALUE_OBJECT && value.kind != VALUE_DICT) {
        const char *owner = vocabulary_owner(check, value);
        return owner ? name_group_find(groups, owner) : NULL;
    }
    value = without_proxy(check->vm, value);
    const Class *type = class_of(value);
    g_autofree char *type_name = g_strjoin(".", type->module ? type->module : "", type->name, NULL);
    const NameGroup *alike = NULL;
    for (size_t i = 0; i < groups->len; i++) {
        const NameGroup *group = groups->pdata[i];
        Value recorded = value_at(check, group->name);
        if (recorded.kind == value.kind && value_is(recorded, value)) {
            return group;
        }
        alike = g_str_equal(group->type, type_name) ? group : alike;
    }
    return alike;
}

static const ContextName *recorded_name(Check *check, const Step *step) {
    const Node *node = step->node;
    g_autofree char *name = g_strndup(node->name.data, node->name.length);
    if (node->kind == NODE_NAME && !node->symbol) {
        return name_group_get(
            name_group_find(vocabulary_details(check->vocabulary)->runs, "scheduled"), name);
    }
    if (node->kind == NODE_ATTRIBUTE && step->count > 0) {
        return name_group_get(group_of(check, step->operands[0].value), name);
    }
    return NULL;
}

/* A value of that type, or absent. */
static Value specimen(Vm *vm, const char *type) {
    Text name = text_of(short_type_name(type));
    if (text_is_one_of(name, "DateTime datetime")) {
        InstantStyle style = text_is(name, "DateTime") ? AS_PENDULUM : AS_DATETIME;
        return instant_value(vm, SAMPLE_MOMENT, style);
    }
    if (text_is(name, "dict")) {
        return dict_new(vm);
    }
    if (text_is(name, "bool")) {
        return bool_value(true);
    }
    if (text_is(name, "int")) {
        return int_value(1);
    }
    return text_is(name, "str") ? STR("1") : ABSENT;
}

static Value shape_specimen(Vm *vm, const Shape *shape, Value unknown) {
    if (shape->type == SHAPE_LIST) {
        return list_of(vm, &unknown, 1);
    }
    Value value = value_or(specimen(vm, shape_type_name(shape)), unknown);
    for (size_t i = 0; value.kind == VALUE_DICT && i < shape->entry_count; i++) {
        const Shape *entry = &shape->entries[i];
        dict_set(vm, value, str_value(text_of(entry->key)), shape_specimen(vm, entry, unknown));
    }
    return value;
}

static Value pulled_specimen(Check *check, const Pull *pull, Value unknown) {
    const Task *producer = NULL;
    if (pull->task_ids.kind == VALUE_STR && !is_given(pull->dag_id)) {
        producer = dag_task(check->dag, value_text(pull->task_ids));
    }
    if (!producer || producer->is_mapped || producer->mapped_group) {
        return unknown;
    }
    const Shape *shape = shape_entry(&producer->pushes.xcoms, pull_key(pull));
    return shape ? shape_specimen(check->vm, shape, unknown) : unknown;
}

/* What stands in for the opaque value of a step. */
static Value stand_in(Check *check, const Step *step, Value value) {
    Pull pull;
    if (pull_read(step, &pull)) {
        return pulled_specimen(check, &pull, value);
    }
    if (opaque_key(value, "var.value.").length) {
        return specimen(check->vm, "str");
    }
    const ContextName *recorded = recorded_name(check, step);
    return recorded ? value_or(specimen(check->vm, recorded->type), value) : value;
}

static Value review(Vm *vm, Observer *observer, const Step *step, Value value) {
    Inquiry *inquiry = (Inquiry *)observer;
    Check *check = &inquiry->check;
    value = value_like_sample(check, step, value);
    if (value_is_opaque(value)) {
        value = stand_in(check, step, value);
    }
    bool is_asked = step->outer && !step->outer->outer && !step->template->name.length;
    if (is_asked && step->node == step->outer->node->operands &&
        step->node->start >= inquiry->start && is_absent(inquiry->value)) {
        inquiry->recorded = recorded_name(check, step);
        inquiry->value = value_or(sample_of(check, value), value);
    }
    return value;
}

static void evaluate(Inquiry *inquiry, const Locals *locals, Text expression) {
    Check *check = &inquiry->check;
    /* Printed by itself, a constant would be compiled to its text. */
    g_autofree char *code = g_strdup_printf("[(%.*s), run_id]", TEXT_ARG(expression));
    for (int is_bare = 0; is_bare <= 1 && is_absent(inquiry->value); is_bare++) {
        g_autofree char *probe = locals_probe(locals, (char *[]){code, NULL}, is_bare);
        DagString string = probe_string(locals->site, probe);
        /* The value may point into the probe, so the site keeps it. */
        json_t *kept = json_string_nocheck(probe);
        json_array_append_new(locals->site->made, kept);
        string.text = json_text(kept);
        inquiry->start = text_find(string.text, TEXT(PROBE_MARK), 0);
        check->string = &string;
        g_hash_table_remove_all(check->samples);
        replay(check, sample_task_run(check, usual_run(check)), FACT_NONE, &check->observer);
    }
    check->string = NULL;
}

static const char *keep(Typing *typing, Text text) {
    return g_string_chunk_insert_len(typing->strings, text.data, (gssize)text.length);
}

/* NULL for a value of which nothing is known. */
static const char *type_name_of(Vm *vm, Value value) {
    if (is_absent(value) || is_failed(value) || is_undefined(value) || opaque_label(value).length) {
        return NULL;
    }
    return value_type_name(without_proxy(vm, value));
}

static void add_member(Typing *typing, Text name, const char *type, const char *signature) {
    ContextName member = {keep(typing, name), type ? type : "", signature ? signature : "",
                          signature != NULL};
    g_array_append_val(typing->members, member);
}

static void add_attribute(Typing *typing, Vm *vm, Value owner, const char *name) {
    Value value = value_getattr(vm, owner, text_of(name));
    vm_take_error(vm);
    if (!is_absent(value)) {
        add_member(typing, text_of(name), type_name_of(vm, value), NULL);
    }
}

static void add_class_members(Typing *typing, Vm *vm, Value value, const Class *type) {
    for (const Property *one = type->properties; one && one->name; one++) {
        add_attribute(typing, vm, value, one->name);
    }
    for (const Builtin *one = type->methods; one && one->name; one++) {
        g_autoptr(GString) signature = g_string_new(NULL);
        g_string_printf(signature, "(%s)", one->signature);
        g_string_replace(signature, "?", "=…", 0);
        add_member(typing, text_of(one->name), NULL, keep(typing, text_of(signature->str)));
    }
    g_auto(GStrv) others = g_strsplit(type->unsupported ? type->unsupported : "", " ", -1);
    for (size_t i = 0; others[i]; i++) {
        size_t length = strcspn(others[i], "(");
        add_member(typing, (Text){others[i], length}, NULL, others[i][length] ? "" : NULL);
    }
}

static void add_engine_members(Typing *typing, Vm *vm, Value value) {
    do {
        const Class *own = class_of(value);
        const Class *dynamic = CLASS_WITH(own, getattr);
        bool is_model = dynamic && dynamic->getattr == instance_getattr;
        const Member *members = is_model ? ((const Model *)own)->members : NULL;
        for (; members && members->name; members++) {
            add_attribute(typing, vm, value, members->name);
        }
        for (const Class *type = own; type; type = type->base) {
            add_class_members(typing, vm, value, type);
        }
    } while (unwrap_once(vm, &value));
}

static void add_members(Typing *typing, Check *check, Value value) {
    for (size_t i = 0; value.kind == VALUE_DICT && i < count_of(value); i++) {
        const DictEntry *entry = &value.dict->entries[i];
        if (entry->key.kind == VALUE_STR && !value_is_opaque(entry->key)) {
            add_member(typing, value_text(entry->key), type_name_of(check->vm, entry->value), NULL);
        }
    }
    typing->key_count = typing->members->len;
    const NameGroup *group = group_of(check, value);
    if (group) {
        typing->owner = group->name;
        g_array_append_vals(typing->members, group->names, (guint)group->count);
    } else if (type_name_of(check->vm, value)) {
        add_engine_members(typing, check->vm, value);
    }
}

static char *describe(Inquiry *inquiry, const char *owner) {
    const ContextName *recorded = inquiry->recorded;
    if (g_strcmp0(owner, "task") == 0) {
        return g_strdup(inquiry->check.task->operator_name);
    }
    if (recorded && recorded->is_method) {
        return g_strconcat(recorded->name, *recorded->signature ? recorded->signature : "(…)",
                           NULL);
    }
    const char *name = type_name_of(inquiry->check.vm, inquiry->value);
    const NameGroup *group =
        owner ? name_group_find(vocabulary_details(inquiry->check.vocabulary)->objects, owner)
              : NULL;
    if (!name && (group || recorded) && !is_undefined(inquiry->value)) {
        name = short_type_name(group ? group->type : recorded->type);
    }
    return name && *name ? g_strdup(name) : NULL;
}

Typing *typing_of(const Locals *locals, Text expression) {
    const Site *site = locals->site;
    Vm vm;
    vm_init(&vm);
    g_autoptr(GHashTable) samples = samples_new();
    g_autoptr(json_t) schedule = sample_schedule(&site->dag, site->vocabulary->release);
    Inquiry inquiry = {{.observer = {review},
                        .options = site->request->reading.options,
                        .vocabulary = site->vocabulary,
                        .vm = &vm,
                        .dag = &site->dag,
                        .task = &site->task,
                        .samples = samples,
                        .sample_runs = {schedule}}};
    evaluate(&inquiry, locals, expression);
    Typing *typing = g_new(Typing, 1);
    *typing = (Typing){.members = g_array_new(FALSE, FALSE, sizeof(ContextName)),
                       .strings = g_string_chunk_new(BUFSIZ)};
    if (!is_absent(inquiry.value)) {
        add_members(typing, &inquiry.check, inquiry.value);
        typing->name = describe(&inquiry, typing->owner);
    }
    vm_free(&vm);
    return typing;
}

void typing_free(Typing *typing) {
    g_free(typing->name);
    g_array_unref(typing->members);
    g_string_chunk_free(typing->strings);
    g_free(typing);
}
