/* Walks a field with an observer that traces it, and spells out its opaque values. */
#include "dags/upgrade/rendering.h"

#include "dags/render/secrets.h"
#include "dags/symbolic/imported.h"
#include "dags/upgrade/branches.h"
#include "dags/upgrade/meanings.h"
#include "jinja/errors.h"
#include "jinja/macro.h"
#include "jinja/undefined.h"
#include "value/ops.h"

bool is_run_date(const char *path) {
    return text_is_one_of(
        text_of(path),
        "ds ds_nodash ts ts_nodash ts_nodash_with_tz logical_date "
        "data_interval_start data_interval_end task_instance_key_str "
        "prev_data_interval_start_success prev_data_interval_end_success "
        "dag_run.logical_date dag_run.data_interval_start dag_run.data_interval_end");
}

bool is_run_id(const char *path) {
    return text_is_one_of(text_of(path), "run_id ti.run_id dag_run.run_id");
}

bool is_date_of_last_success(Text name) {
    return text_starts_with(name, TEXT("prev_")) && text_ends_with(name, TEXT("_success"));
}

/* "ti", "dag_run" and so on, if `value` is that object of the context; otherwise NULL. */
static const char *owner_name(Rendering *self, Value value) {
    static const char *const OWNERS[] = {"macros", "dag_run", "ti", "dag", "task"};
    if (value.kind != VALUE_OBJECT || value_is_plain(&self->vm, value)) {
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(OWNERS); i++) {
        if (value_is(value, symbolic_key(&self->vm, &self->symbolic, OWNERS[i]))) {
            return OWNERS[i];
        }
    }
    return NULL;
}

/* The key or member that the step reads, or NULL. */
static const char *read_path(Rendering *self, const Step *step) {
    const Node *node = step->node;
    if (node->kind == NODE_NAME) {
        return vm_string(&self->vm, node->name);
    }
    Value member = node->kind == NODE_ATTRIBUTE ? str_value(node->name) : ABSENT;
    if (node->kind == NODE_ITEM) {
        member = step_operand(step, node->operands);
    }
    const char *owner = member.kind == VALUE_STR && step->count > 0
                            ? owner_name(self, step->operands[0].value)
                            : NULL;
    if (!owner) {
        return NULL;
    }
    Value path = str_printf(&self->vm, "%s.%.*s", owner, TEXT_ARG(value_text(member)));
    return is_failed(path) ? NULL : vm_string(&self->vm, value_text(path));
}

/* Whether what is undefined at the step may be the team's own: a member of an operator, the module
 * of a plugin, or a name that a callback is given. */
static bool may_be_added(const Rendering *self, const Step *step, const char *path) {
    const DagField *field = self->field;
    if (step->node->kind == NODE_NAME) {
        return field->notifier && (text_is_one_of(step->node->name, "exception reason") ||
                                   text_list_has(field->notifier->names, step->node->name));
    }
    if (g_str_has_prefix(path, "macros.")) {
        return (step->outer && step->outer->node->kind == NODE_ATTRIBUTE) ||
               symbolic_allows(&self->symbolic, step->node->name);
    }
    return g_str_has_prefix(path, "task.");
}

/* Whether the step gave an opaque value of its own making, rather than an operand's. */
static bool makes_opaque(const Step *step, Value value) {
    const Node *node = step->node;
    Text label = opaque_label(value);
    if (!label.length || !is_absent(step->error_mark) || node->kind == NODE_NAME ||
        text_is(value_text(value), OPAQUE_SECRET)) {
        return false;
    }
    bool may_pass_on = node_is_logic(node) || node->kind == NODE_CONDITIONAL ||
                       node->kind == NODE_CAPTURED || node->kind == NODE_LITERAL ||
                       (node->kind == NODE_CALL && is_macro(step->operands[0].value));
    return !may_pass_on || text_equal(label, node_source(step->template, node));
}

static Value spelled(Rendering *self, const Step *step) {
    Value text = trace_spell(&self->vm, &self->trace, step);
    if (is_failed(text)) {
        return FAILED;
    }
    const char *form = NULL;
    if (!field_is_code(self->field) && step_is_printed(step, "string")) {
        form = printed_form(value_text(text), self->run->release);
    }
    if (form) {
        text = str_printf(&self->vm, "%.*s as %s", TEXT_ARG(value_text(text)), form);
    }
    return is_failed(text) ? FAILED : opaque_new(&self->vm, value_text(text));
}

static void note_handed_on(Rendering *self, const Step *step) {
    bool is_call = step->node->kind == NODE_CALL || step->node->kind == NODE_FILTER;
    for (size_t i = 0; is_call && i < step->count; i++) {
        const char *owner = owner_name(self, step->operands[i].value);
        if (owner && text_is_one_of(text_of(owner), "ti dag_run")) {
            self->handed_on = owner;
        }
    }
}

static Value review_pull(Rendering *self, const Step *step, const Pull *pull) {
    Vm *vm = &self->vm;
    Value call = trace_spell(vm, &self->trace, step);
    if (is_failed(call)) {
        return FAILED;
    }
    /* Traced first, since the meaning may be an error. */
    Traced *traced = trace_step(vm, &self->trace, step, ABSENT);
    PullMeaning meaning =
        pull_meaning(vm, self->field, self->run->release, step, pull, value_text(call));
    traced->path = "ti.xcom_pull";
    traced->is_pull = true;
    traced->why = meaning.why;
    self->may_have_gaps |= meaning.may_have_gaps;
    return meaning.value;
}

static bool names_plugin(const Rendering *self, const Step *step, const char *path) {
    Text name = step->node->name;
    return path && g_str_has_prefix(path, "macros.") &&
           json_object_getn(self->field->dag->plugins, name.data, name.length);
}

/* The value with which the walk goes on. */
static Value reviewed(Rendering *self, const Step *step, Value value, const char *path) {
    Pull pull;
    if (names_plugin(self, step, path)) {
        return imported_plugin(&self->vm, self->field->dag, step->node->name);
    }
    if (is_absent(step->error_mark) && pull_read(step, &pull)) {
        return review_pull(self, step, &pull);
    }
    if (makes_opaque(step, value)) {
        note_handed_on(self, step);
        return spelled(self, step);
    }
    bool is_added = path && is_undefined(value) && may_be_added(self, step, path);
    return is_added || step_varies(step) ? spelled(self, step) : value;
}

/* Keeps what a statement does with an opaque value, or does under an opaque condition. */
static void note_unprinted(Rendering *self, const Step *step, Value value) {
    if (step->outer || step->statement->kind == NODE_PRINT ||
        !(value_is_opaque(value) || step->is_doubtful)) {
        return;
    }
    Value text = value_is_plain(&self->vm, value) ? value_str(&self->vm, value)
                                                  : trace_spell(&self->vm, &self->trace, step);
    text = is_failed(text) ? FAILED : opaque_new(&self->vm, value_text(text));
    if (!is_failed(text)) {
        g_string_append_len(self->unprinted, text.bytes, text.length);
    }
}

static void note_fault_at(Rendering *self, Span span, Text error) {
    g_array_append_val(self->faults, span);
    if (!self->error.length) {
        self->error = error;
    }
}

/* What Python code gets in place of the key or member that is missing at the step. */
static Text value_without(Rendering *self, const Step *step) {
    const ContextRead *read = self->field->read;
    size_t index = 0;
    while (index + 1 < read->string.segment_count &&
           read->string.segments[index].bytes.end < step->node->end) {
        index++;
    }
    Absence absence = read->if_absent[index];
    self->is_handled = absence == ABSENCE_HANDLED;
    if (absence != ABSENCE_RAISES) {
        return absence == ABSENCE_GIVES_NONE ? TEXT("None")
                                             : TEXT(OPAQUE_START "its default" OPAQUE_END);
    }
    Text mark = value_text(str_printf(&self->vm, OPAQUE_START "error: there is no %.*s" OPAQUE_END,
                                      TEXT_ARG(node_source(step->template, step->node))));
    note_fault_at(self, node_span(step->template, step->node), mark);
    return mark;
}

/* Python prints nothing. The text of a read is the last plain value on its path, or its name. */
static Value review_read(Rendering *self, const Step *step, Value value) {
    Vm *vm = &self->vm;
    if (self->is_read_over) {
        return value;
    }
    if (is_undefined(value)) {
        self->text = value_without(self, step);
        self->is_read_over = true;
    } else if (value_is_plain(vm, value)) {
        self->text = value_text(value_str(vm, value_unwrap(vm, value)));
    }
    bool is_last = self->is_read_over || !step->outer;
    return is_last ? opaque_new(vm, TEXT("read")) : value;
}

static Value review(Vm *vm, Observer *observer, const Step *step, Value value) {
    Rendering *self = (Rendering *)observer;
    const char *path = read_path(self, step);
    value = vm_failed(vm) ? FAILED : reviewed(self, step, value, path);
    if (is_failed(value)) {
        return FAILED;
    }
    Traced *traced = trace_step(vm, &self->trace, step, value);
    if (path) {
        traced->path = path;
        self->reads_dates |= is_run_date(path);
        self->looks_back |= is_date_of_last_success(text_of(path));
        self->reads_run |= step->node->kind == NODE_NAME &&
                           !text_is_one_of(step->node->name, "var conn params macros task");
    }
    if (self->field->read) {
        return review_read(self, step, value);
    }
    if (may_go_otherwise(vm, step, value)) {
        self->has_branches = true;
        if (self->branches == BRANCHES_ALL) {
            value = spelled(self, step);
        }
    }
    if (!is_failed(value)) {
        note_unprinted(self, step, value);
    }
    return vm_failed(vm) ? FAILED : value;
}

static void note_fault(Vm *vm, Observer *observer, const Fault *fault) {
    Rendering *self = (Rendering *)observer;
    const Error *error = fault->error;
    if (error && error_is_refusal(error)) {
        /* To Python code, a member that the engine lacks is merely there. */
        self->refusal = self->field->read ? self->refusal : error->message;
        self->is_read_over = true;
    } else if (error) {
        note_fault_at(self, fault->span, fault->is_doubtful ? TEXT("") : error->message);
    } else if (!self->field->dag->is_lenient) { /* a strict Undefined fails whatever gets it */
        note_fault_at(self, fault->span, TEXT(""));
    }
}

static bool is_left_alone(const DagField *field, const Release *release) {
    return field->notifier && g_str_equal(field->notifier->callback, "email") &&
           !release->renders_email_address;
}

static Value walk_field(Rendering *self) {
    const DagField *field = self->field;
    if (is_left_alone(field, self->run->release)) {
        return str_value(field->string->text);
    }
    Vm *vm = &self->vm;
    const Template *template = symbolic_compile(vm, &self->symbolic, field->task, field->string);
    if (!template) {
        return FAILED;
    }
    return value_str(vm, walk_template(vm, &self->symbolic.environment, template, &self->observer));
}

/* The error that ended the whole rendering. */
static void take_failure(Rendering *self) {
    Error error = vm_take_error(&self->vm);
    if (error_is_refusal(&error) || error.type == &RecursionError) {
        self->refusal = error.message;
    } else {
        note_fault_at(self, (Span){0}, error.message);
    }
    g_string_printf(self->unprinted, OPAQUE_START "%s: %.*s" OPAQUE_END, error_heading(&error),
                    TEXT_ARG(error.message));
    self->text = text_of(self->unprinted->str);
}

Rendering *render_field(const DagField *field, const WallRun *run, Branches branches) {
    Rendering *self = g_new(Rendering, 1);
    *self = (Rendering){{review, note_fault},
                        field,
                        run,
                        branches,
                        .symbolic = {field->dag, run->release, field->names, .runs_macros = true},
                        .text = TEXT(OPAQUE_START "an object" OPAQUE_END),
                        .unprinted = g_string_new(NULL),
                        .faults = g_array_new(FALSE, FALSE, sizeof(Span))};
    vm_init(&self->vm);
    trace_init(&self->trace);
    g_autoptr(json_t) scenario =
        wall_run_scenario(field->dag, field->task, run, &self->symbolic.unknown);
    self->secrets = ABSENT;
    if (symbolic_context_init(&self->vm, &self->symbolic, scenario)) {
        self->secrets = secrets_take_params(&self->vm, &self->symbolic.scenario, NULL);
    }
    Value text = vm_failed(&self->vm) ? FAILED : walk_field(self);
    if (is_failed(text)) {
        take_failure(self);
    } else if (!field->read) {
        self->text = value_text(text);
    }
    return self;
}

void rendering_free(Rendering *rendering) {
    trace_clear(&rendering->trace);
    g_array_unref(rendering->faults);
    g_string_free(rendering->unprinted, TRUE);
    vm_free(&rendering->vm);
    g_free(rendering);
}

char *rendering_show(const Rendering *rendering, Text text) {
    g_autoptr(GString) masked = secrets_mask(text, rendering->secrets);
    g_autofree char *valid = g_utf8_make_valid(masked->str, (gssize)masked->len);
    return with_labels(valid);
}
