/* The walk takes every branch of an opaque condition, so what a guard covers is told by where a
 * step stands in the template. */
#include "dags/rules/common/guards.h"

enum { MOST_GUARDS = 64 };

/* Whether the node is such a test, and if so, with which outcome the subject is harmless. */
static bool read_test(const Node *node, const Node *subject, bool *outcome) {
    if (node->kind == NODE_TEST) {
        *outcome = !text_is(node->name, "ne");
        return subject == node->subject && text_is_one_of(node->name, "eq equalto in ne");
    }
    if (node->kind != NODE_COMPARE) {
        return false;
    }
    int op = node->operands->op;
    *outcome = op == OP_EQ || op == OP_IN;
    return op == OP_EQ || op == OP_NE || (op >= OP_IN && subject == node->subject);
}

static bool is_logic(const Node *node) {
    return node->kind == NODE_NOT || node->kind == NODE_AND || node->kind == NODE_OR;
}

void guards_note(GArray *guards, const Step *step, const Node *subject, const Taint *taint) {
    Guard guard = {{*taint, node_source(step->template, subject)}, step->template, step->node};
    if (!read_test(step->node, subject, &guard.outcome)) {
        return;
    }
    if (guards->len == MOST_GUARDS) {
        g_array_remove_index(guards, 0);
    }
    while (step->outer && is_logic(step->outer->node)) {
        step = step->outer;
    }
    while (subject->subject) {
        subject = subject->subject;
    }
    guard.variable = subject->name;
    guard.chooser = step->outer ? step->outer->node : step->statement;
    g_array_append_val(guards, guard);
}

void guards_forget(GArray *guards, const Node *node) {
    bool is_variable = node->kind == NODE_VARIABLE || node->kind == NODE_LOOP_VARIABLE;
    for (guint i = guards->len; i-- > 0;) {
        const Guard *guard = &g_array_index(guards, Guard, i);
        if (guard->test == node || (is_variable && text_equal(guard->variable, node->name))) {
            g_array_remove_index(guards, i);
        }
    }
}

/* A test of only a part of a value says nothing of the rest. What a task pushes may be a part. */
static bool is_about(const Guard *guard, const Tainted *value) {
    const Taint *tested = &guard->subject.taint;
    bool is_all = !tested->is_changed && (tested->key.length || tested->source == FROM_RUN_ID) &&
                  (!tested->pushed || tested->pushed == value->taint.pushed);
    return tested->source == value->taint.source && text_equal(tested->key, value->taint.key) &&
           (is_all || text_equal(guard->subject.code, value->code));
}

bool guards_hold(const GArray *guards, const Tainted *value, const Node *condition, bool outcome) {
    if (condition->kind == NODE_NOT) {
        return guards_hold(guards, value, condition->subject, !outcome);
    }
    if (is_logic(condition)) {
        bool left = guards_hold(guards, value, condition->subject, outcome);
        bool right = guards_hold(guards, value, condition->operands, outcome);
        bool both_have_outcome = (condition->kind == NODE_AND) == outcome;
        return both_have_outcome ? left || right : left && right;
    }
    for (guint i = 0; i < guards->len; i++) {
        const Guard *guard = &g_array_index(guards, Guard, i);
        if (guard->test == condition && guard->outcome == outcome && is_about(guard, value)) {
            return true;
        }
    }
    return false;
}

/* Where a list of nodes ends. A statement's own `end` is that of its opening tag. */
static size_t end_of(const Node *list) {
    while (list->next) {
        list = list->next;
    }
    size_t end = list->end;
    for (size_t i = 0; i < NODE_PARTS; i++) {
        size_t inner = list->parts[i] ? end_of(list->parts[i]) : 0;
        end = MAX(end, inner);
    }
    return end;
}

static bool is_within(const Node *place, const Node *list) {
    return list && place->start >= list->start && place->end <= end_of(list);
}

static bool if_covers(const GArray *guards, const Tainted *value, const Node *statement,
                      const Node *place) {
    for (const Node *branch = statement->body; branch; branch = branch->next) {
        if (place->start < branch->subject->end) {
            return false;
        }
        if (is_within(place, branch->body)) {
            return guards_hold(guards, value, branch->subject, true);
        }
        if (guards_hold(guards, value, branch->subject, false)) {
            return is_within(place, branch->next) || is_within(place, statement->otherwise);
        }
    }
    return false;
}

static bool covers(const GArray *guards, const Tainted *value, const Node *chooser,
                   const Node *place) {
    switch (chooser->kind) {
    case NODE_IF:
        return if_covers(guards, value, chooser, place);
    case NODE_FOR:
        return chooser->operands && is_within(place, chooser->body->body) &&
               guards_hold(guards, value, chooser->operands->body, true);
    case NODE_CONDITIONAL: {
        bool is_chosen = is_within(place, chooser->body);
        return (is_chosen || is_within(place, chooser->otherwise)) &&
               guards_hold(guards, value, chooser->subject, is_chosen);
    }
    default:
        return false;
    }
}

bool guards_cover(const GArray *guards, const Step *step, const Taint *taint) {
    Tainted value = {*taint, step_source(step)};
    for (guint i = 0; i < guards->len; i++) {
        const Guard *guard = &g_array_index(guards, Guard, i);
        if (guard->template == step->template && is_about(guard, &value) &&
            covers(guards, &value, guard->chooser, step->node)) {
            return true;
        }
    }
    return false;
}
