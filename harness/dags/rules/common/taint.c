/* The walk makes whatever is computed from an opaque value opaque, under a new label. So after each
 * such step, this puts back the marks of those operands whose text can show in the result. */
#include "dags/rules/common/taint.h"

#include "dags/lint/patterns.h"
#include "dags/lint/replay.h"
#include "dags/rules/common/guards.h"
#include "dags/rules/common/propagation.h"
#include "dags/rules/common/pushed.h"
#include "value/ops.h"

enum { MOST_MARKS = 16, MOST_BINDINGS = 256, MOST_TAINTS = 4096 };
enum { MOST_TASKS_BEFORE = 3, MOST_FAR_PARTS = 64 };

/* What a `set` or a `for` has given to a variable, which the walk may go on to make opaque. */
typedef struct {
    const Node *target;
    char *name;
    char *marks;
    const Template *template;
    size_t end; /* the offset in that template from which the variable surely has another value */
} Binding;

typedef struct {
    Observer observer;
    Check *check;
    GArray *taints;
    GArray *bindings; /* of Binding; a variable may have the value of any of its own */
    GArray *guards;
    GHashTable *tested; /* the code of each value that a condition holds to a list or a form */
    size_t depth;       /* how many pulls have led to the template */
    size_t far_parts;   /* how many parts were walked for pulls that other pulls led to */
} Tracker;

static Value add_taint(Tracker *tracker, Taint taint) {
    if (tracker->taints->len == MOST_TAINTS) {
        return opaque_new(tracker->check->vm, taint.code);
    }
    g_array_append_val(tracker->taints, taint);
    return mark_new(tracker->check->vm, tracker->taints->len - 1);
}

static void add_mark(Tracker *tracker, Buffer *marks, Taint taint) {
    Value mark = add_taint(tracker, taint);
    if (!is_failed(mark)) {
        buffer_add(marks, value_text(mark));
    }
}

/* The text in which to look for the marks of a value and of all that it holds. */
static Text marked_text(Vm *vm, Value value) {
    if (value.kind != VALUE_STR && value_holds_opaque(vm, value)) {
        value = value_repr(vm, value);
    }
    return value.kind == VALUE_STR ? value_text(value) : TEXT("");
}

static bool next_taint(const Tracker *tracker, Text *text, Taint *taint) {
    size_t number;
    if (!mark_next(text, &number) || number >= tracker->taints->len) {
        return false;
    }
    *taint = g_array_index(tracker->taints, Taint, number);
    return true;
}

static bool is_source(Check *check, const Step *step, TaintSource *source) {
    const Node *node = step->node;
    if (node->kind == NODE_NAME) {
        *source = text_is(node->name, "params") ? FROM_PARAMS : FROM_RUN_ID;
        return text_is_one_of(node->name, "params run_id");
    }
    if (node->kind != NODE_ATTRIBUTE && node->kind != NODE_ITEM) {
        return false;
    }
    Text owner = node_source(step->template, node->subject);
    bool is_of_run = text_ends_with(owner, TEXT("dag_run")) || text_has(owner, "get_dagrun()") ||
                     (step->count > 0 &&
                      g_strcmp0(check_owner_name(check, step->operands[0].value), "dag_run") == 0);
    Text key = key_read_by(step);
    *source = text_is(key, "conf") ? FROM_CONF : FROM_RUN_ID;
    return (is_of_run && text_is(key, "conf")) ||
           ((is_of_run || text_is_one_of(owner, "ti task_instance")) && text_is(key, "run_id"));
}

/* The marks that the step's operands hand on, or else `value`. */
static Value inherit_marks(Tracker *tracker, const Step *step, Value value) {
    Vm *vm = tracker->check->vm;
    Propagation propagation = propagation_of(tracker->check, step);
    Buffer marks = {vm};
    size_t count = 0;
    for (size_t i = 0; propagation != STOPS && i < step->count; i++) {
        const Operand *operand = &step->operands[i];
        Text text = marked_text(vm, operand->value);
        for (Taint taint; count < MOST_MARKS && next_taint(tracker, &text, &taint);) {
            if (pass_taint(tracker->check, step, operand, propagation, &taint)) {
                add_mark(tracker, &marks, taint);
                count++;
            }
        }
    }
    return count > 0 ? buffer_value(&marks) : value;
}

static bool has_marks(Text text) {
    size_t number;
    return mark_next(&text, &number);
}

static void binding_clear(void *binding) {
    g_free(((Binding *)binding)->name);
    g_free(((Binding *)binding)->marks);
}

static GArray *bindings_new(void) {
    GArray *bindings = g_array_new(FALSE, FALSE, sizeof(Binding));
    g_array_set_clear_func(bindings, binding_clear);
    return bindings;
}

/* New marks, for an item of the value that has those. */
static Text item_marks(Tracker *tracker, Text marks) {
    Buffer items = {tracker->check->vm};
    for (Taint taint; next_taint(tracker, &marks, &taint);) {
        taint.is_changed = true;
        add_mark(tracker, &items, taint);
    }
    return marked_text(tracker->check->vm, buffer_value(&items));
}

/* Remembers the marks that the step's statement gives to `target`. Under an opaque condition, the
 * variable may keep its earlier ones. */
static void bind(Tracker *tracker, const Step *step, const Node *target, Text marks) {
    if (target->kind == NODE_UNPACK) {
        for (const Node *part = target->operands; part; part = part->next) {
            bind(tracker, step, part, marks);
        }
        return;
    }
    Text name = node_source(step->template, target);
    for (guint i = tracker->bindings->len; i-- > 0;) {
        const Binding *old = &g_array_index(tracker->bindings, Binding, i);
        if (old->target == target || (!step->is_doubtful && text_is(name, old->name))) {
            g_array_remove_index(tracker->bindings, i);
        }
    }
    if (has_marks(marks) && tracker->bindings->len < MOST_BINDINGS) {
        guards_forget(tracker->guards, target);
        if (step->statement->kind == NODE_FOR || target != step->statement->target) {
            marks = item_marks(tracker, marks);
        }
        Binding binding = {target, g_strndup(name.data, name.length),
                           g_strndup(marks.data, marks.length), step->template, SIZE_MAX};
        g_array_append_val(tracker->bindings, binding);
    }
}

static bool always_sets(const Template *template, const Node *statement, const char *name);

static bool block_sets(const Template *template, const Node *block, const char *name) {
    while (block && !always_sets(template, block, name)) {
        block = block->next;
    }
    return block != NULL;
}

/* Whether the statement assigns that variable, whichever branch it takes. */
static bool always_sets(const Template *template, const Node *statement, const char *name) {
    if (statement->kind != NODE_IF) {
        return (statement->kind == NODE_SET || statement->kind == NODE_SET_BLOCK) &&
               text_is(node_source(template, statement->target), name);
    }
    for (const Node *branch = statement->body; branch; branch = branch->next) {
        if (!block_sets(template, branch->body, name)) {
            return false;
        }
    }
    return block_sets(template, statement->otherwise, name);
}

static bool is_harmless(const Tracker *tracker, const Binding *binding, const Node *condition,
                        bool outcome) {
    Tainted value = {.code = text_of(binding->name)};
    for (Text marks = text_of(binding->marks); next_taint(tracker, &marks, &value.taint);) {
        if (!guards_hold(tracker->guards, &value, condition, outcome)) {
            return false;
        }
    }
    return true;
}

/* Whether each branch of the step's `if` replaces the binding, or makes it harmless. */
static bool settles(const Tracker *tracker, const Step *step, const Binding *binding) {
    for (const Node *branch = step->statement->body; branch; branch = branch->next) {
        if (!block_sets(step->template, branch->body, binding->name) &&
            !is_harmless(tracker, binding, branch->subject, true)) {
            return false;
        }
        if (is_harmless(tracker, binding, branch->subject, false)) {
            return true;
        }
    }
    return block_sets(step->template, step->statement->otherwise, binding->name);
}

/* At the start of an `if`: ends, after it, the bindings that it settles. */
static void end_replaced(Tracker *tracker, const Step *step) {
    const Node *after = step->statement->next;
    for (guint i = 0; after && i < tracker->bindings->len; i++) {
        Binding *binding = &g_array_index(tracker->bindings, Binding, i);
        if (binding->template == step->template && settles(tracker, step, binding)) {
            binding->end = MIN(binding->end, after->start);
        }
    }
}

/* All the marks that a variable may have which the walk has made opaque, or else `value`. */
static Value recall(Tracker *tracker, const Step *step, Value value) {
    Buffer marks = {tracker->check->vm};
    size_t count = 0;
    for (guint i = 0; i < tracker->bindings->len && count < MOST_MARKS; i++) {
        const Binding *binding = &g_array_index(tracker->bindings, Binding, i);
        bool has_ended = binding->template == step->template && binding->end <= step->node->start;
        if (!has_ended && text_is(opaque_label(value), binding->name)) {
            buffer_add(&marks, text_of(binding->marks));
            count++;
        }
    }
    return count > 0 ? buffer_value(&marks) : value;
}

static void note_test(Tracker *tracker, const Step *step) {
    const Node *node = step->node;
    bool is_held_to_list = node->kind == NODE_COMPARE && node->operands->op >= OP_IN;
    bool is_held_to_form =
        node_calls(node, TESTING_METHODS) ||
        (node->kind == NODE_FILTER && text_is_one_of(node->name, "int float")) ||
        (node->kind == NODE_TEST && text_is_one_of(node->name, "in number integer float boolean"));
    if (step->count == 0 || !(is_held_to_list || is_held_to_form)) {
        return;
    }
    Text text = marked_text(tracker->check->vm, step->operands[0].value);
    for (Taint taint; next_taint(tracker, &text, &taint);) {
        g_hash_table_add(tracker->tested, g_strndup(taint.code.data, taint.code.length));
    }
}

/* If just one of the step's two operands has marks, the step may be a guard of those. */
static void note_guard(Tracker *tracker, const Step *step) {
    NodeKind kind = step->node->kind;
    if (step->count != 2 || (kind != NODE_COMPARE && kind != NODE_TEST)) {
        return;
    }
    guards_forget(tracker->guards, step->node);
    Text left = marked_text(tracker->check->vm, step->operands[0].value);
    Text right = marked_text(tracker->check->vm, step->operands[1].value);
    bool is_right = has_marks(right);
    if (has_marks(left) == is_right) {
        return;
    }
    Text text = is_right ? right : left;
    bool is_several = false; /* then the subject may be just one of them */
    for (Taint taint; next_taint(tracker, &text, &taint);) {
        is_several |= has_marks(text);
        taint.is_changed |= is_several;
        guards_note(tracker->guards, step, step->operands[is_right].node, &taint);
    }
}

/* The step's value without the marks that a guard makes harmless in that place. */
static Value without_guarded(Tracker *tracker, const Step *step, Value value) {
    Vm *vm = tracker->check->vm;
    if (tracker->guards->len == 0 || value.kind != VALUE_STR) {
        return value;
    }
    Buffer kept = {vm};
    bool is_guarded = false;
    Text text = value_text(value);
    for (Taint taint; next_taint(tracker, &text, &taint) && vm_spend(vm, tracker->guards->len);) {
        if (guards_cover(tracker->guards, step, &taint)) {
            is_guarded = true;
        } else {
            add_mark(tracker, &kept, taint);
        }
    }
    if (!is_guarded) {
        return value;
    }
    return kept.length > 0 ? buffer_value(&kept) : opaque_new(vm, TEXT("a guarded value"));
}

/* What another task pushes. Its template is walked within the present walk, under the same
 * context, since a replay would reset the Vm. */
static Text pushed_text(Tracker *tracker, const DagString *string) {
    Vm *vm = tracker->check->vm;
    g_autoptr(GArray) bindings = bindings_new();
    Tracker inner = *tracker;
    inner.bindings = bindings;
    inner.depth++;
    Environment environment = tracker->check->symbolic.environment;
    environment.interceptor = NULL;
    const Template *template = template_parse(vm, &environment, string->text);
    Value value = template ? walk_template(vm, &environment, template, &inner.observer) : FAILED;
    tracker->far_parts = inner.far_parts;
    if (is_failed(value)) {
        vm_take_error(vm); /* it is reported with that task */
        return TEXT("");
    }
    return marked_text(vm, value);
}

/* Adds a mark for each value in that part of an XCom. */
static void add_pushed(Tracker *tracker, const PushedPart *part, Buffer *marks) {
    Check *check = tracker->check;
    Text text = pushed_text(tracker, part->string);
    bool is_longer = !text_matches("^(" OPAQUE_START "#\\d+" OPAQUE_END ")*$", text);
    for (Taint taint; next_taint(tracker, &text, &taint);) {
        if (!taint.producer) {
            taint.producer = part->producer;
            taint.pushed = part->string;
        }
        taint.keys =
            text_of(check_text(check, "%.*s%.*s", TEXT_ARG(part->keys), TEXT_ARG(taint.keys)));
        taint.is_changed |= is_longer;
        if (!part->item.length || take_pulled_key(check, part->item, &taint)) {
            add_mark(tracker, marks, taint);
        }
    }
}

/* The marks of all that the pull may give, or else `value`. Pulls within pulls multiply, and must
 * not use up the steps and the taints that the command itself needs. */
static Value pulled_marks(Tracker *tracker, const Pull *pull, Value value) {
    g_autoptr(GArray) parts = parts_pulled(tracker->check, pull);
    Buffer marks = {tracker->check->vm};
    for (guint i = 0; i < MIN(parts->len, MOST_MARKS); i++) {
        if (tracker->taints->len > MOST_TAINTS / 2 ||
            (tracker->depth > 0 && ++tracker->far_parts > MOST_FAR_PARTS)) {
            break;
        }
        add_pushed(tracker, &g_array_index(parts, PushedPart, i), &marks);
    }
    return marks.length > 0 ? buffer_value(&marks) : value;
}

static Value marked_value(Tracker *tracker, const Step *step, Value value) {
    TaintSource source;
    /* A variable of the template's own may have the name of a key of the context. */
    bool is_shadowed = step->node->kind == NODE_NAME && !value_is_opaque(value) &&
                       !check_owner_name(tracker->check, value);
    if (is_source(tracker->check, step, &source) && !is_shadowed) {
        return add_taint(tracker, (Taint){source, step_span(step), step_source(step),
                                          .is_whole = source != FROM_RUN_ID});
    }
    if (!value_is_opaque(value) || has_marks(value_text(value))) {
        return value;
    }
    Pull pull;
    if (tracker->depth < MOST_TASKS_BEFORE && pull_read(step, &pull)) {
        return pulled_marks(tracker, &pull, value);
    }
    value = inherit_marks(tracker, step, value);
    bool is_variable = step->node->kind == NODE_NAME || step->node->kind == NODE_ATTRIBUTE;
    return is_variable ? recall(tracker, step, value) : value;
}

static Value review(Vm *vm, Observer *observer, const Step *step, Value value) {
    Tracker *tracker = (Tracker *)observer;
    note_test(tracker, step);
    note_guard(tracker, step);
    value = without_guarded(tracker, step, marked_value(tracker, step, value));
    const Node *statement = step->statement;
    bool assigns = statement->kind == NODE_SET || statement->kind == NODE_SET_BLOCK ||
                   statement->kind == NODE_FOR;
    if (assigns && step->node == statement->subject) {
        bind(tracker, step, statement->target, marked_text(vm, value));
    } else if (statement->kind == NODE_IF && step->node == statement->body->subject &&
               !step->is_doubtful) {
        end_replaced(tracker, step);
    }
    return vm_failed(vm) ? FAILED : value;
}

Value replay_with_taints(Check *check, GArray *taints) {
    g_autoptr(GArray) bindings = bindings_new();
    g_autoptr(GHashTable) tested = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) guards = g_array_new(FALSE, FALSE, sizeof(Guard));
    Tracker tracker = {{review}, check, taints, bindings, guards, tested};
    Value result = replay(check, sample_task_run(check, RUN_MANUAL),
                          FACT_CONF | FACT_RUN_ID | FACT_PREVIOUS_RUN, &tracker.observer);
    for (size_t i = 0; i < taints->len; i++) {
        Taint *taint = &g_array_index(taints, Taint, i);
        g_autofree char *code = g_strndup(taint->code.data, taint->code.length);
        taint->is_treated |= g_hash_table_contains(tested, code);
    }
    return result;
}
