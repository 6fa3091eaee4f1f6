/* The `for` tag and its `loop` variable. Items are taken one at a time, and only as far ahead as
 * the template asks: a lazy filter, or a list that the body changes, shows the difference. */
#include "jinja/execute.h"
#include "jinja/undefined.h"
#include "value/containers.h"
#include "value/iterator.h"
#include "value/markup.h"
#include "value/ops.h"

/* The items that pass a loop's condition. */
typedef struct {
    Iterator iterator;
    const Node *node;
    Frame *frame;
    Value source;
} Selection;

typedef struct {
    Object object;
    const Node *node;
    Frame *outer;
    Value iterable;
    Value iterator;
    Value previous;
    Value current;
    Value ahead; /* the next item, if it has been taken already */
    Value changed;
    Value length;  /* absent until it is asked for */
    int64_t index; /* from 1 */
    int64_t depth; /* from 1 */
} Loop;

/* The value of `target` as an expression: an unpacked item is passed on as a tuple. */
static Value repacked(Vm *vm, const Frame *frame, const Node *target) {
    if (target->kind != NODE_UNPACK) {
        return frame->slots[scope_own(frame->scope, target->name)->slot];
    }
    if (!vm_enter(vm)) {
        return FAILED;
    }
    Value items = list_new(vm);
    for (const Node *part = target->operands; part; part = part->next) {
        items = list_append(vm, items, repacked(vm, frame, part)) ? items : FAILED;
    }
    vm_leave(vm);
    return tuple_from(vm, items);
}

static Value next_selected(Vm *vm, void *state) {
    Selection *selection = state;
    Frame *frame = selection->frame;
    const Node *target = selection->node->target;
    const Node *condition = selection->node->operands->body;
    for (Value item; iterator_take(vm, selection->source, &item);) {
        Answer passes = assign(vm, frame, target, item)
                            ? decide(vm, frame, condition, evaluate(vm, frame, condition))
                            : ANSWER_FAILED;
        if (passes != ANSWER_NO) {
            return passes == ANSWER_YES ? repacked(vm, frame, target) : FAILED;
        }
    }
    return vm_failed(vm) ? FAILED : ABSENT;
}

static Value select_items(Vm *vm, Frame *outer, const Node *node, Value iterable) {
    Selection *selection = iterator_new(vm, &GENERATOR_CLASS, next_selected, sizeof *selection);
    if (!selection) {
        return FAILED;
    }
    selection->node = node;
    selection->frame = frame_open(vm, outer, node->operands);
    selection->source = value_iterate(vm, iterable);
    return selection->frame && !is_failed(selection->source) ? object_value(selection) : FAILED;
}

static Loop *loop_of(Value self) {
    return (Loop *)self.object;
}

static Value peek(Vm *vm, Loop *loop) {
    Value next = is_absent(loop->ahead) ? value_next(vm, loop->iterator) : loop->ahead;
    loop->ahead = is_failed(next) ? ABSENT : next;
    return next;
}

static Value advance(Vm *vm, Loop *loop) {
    Value item = peek(vm, loop);
    if (!is_absent(item) && !is_failed(item)) {
        loop->previous = loop->current;
        loop->current = item;
        loop->ahead = ABSENT;
        loop->index++;
    }
    return item;
}

/* What has no length is read to its end and counted. */
static Value count_items(Vm *vm, Loop *loop) {
    Value length = value_length(vm, loop->iterable);
    if (!vm_catch(vm, &TypeError)) {
        return length;
    }
    Value rest = list_from(vm, loop->iterator);
    Value iterator = value_iterate(vm, rest);
    if (is_failed(iterator)) {
        return FAILED;
    }
    loop->iterator = iterator;
    return int_value((int64_t)rest.list->length + loop->index + !is_absent(loop->ahead));
}

static Value loop_length(Vm *vm, Value self) {
    Loop *loop = loop_of(self);
    if (is_absent(loop->length) && vm_enter(vm)) {
        Value length = count_items(vm, loop);
        loop->length = is_failed(length) ? ABSENT : length;
        vm_leave(vm);
    }
    return value_or(loop->length, FAILED);
}

static Value loop_index(Vm *vm, Value self) {
    return int_value(loop_of(self)->index);
}

static Value loop_index0(Vm *vm, Value self) {
    return int_value(loop_of(self)->index - 1);
}

static Value loop_revindex(Vm *vm, Value self) {
    return value_binary(vm, OP_SUB, loop_length(vm, self), loop_index0(vm, self));
}

static Value loop_revindex0(Vm *vm, Value self) {
    return value_binary(vm, OP_SUB, loop_length(vm, self), loop_index(vm, self));
}

static Value loop_depth(Vm *vm, Value self) {
    return int_value(loop_of(self)->depth);
}

static Value loop_depth0(Vm *vm, Value self) {
    return int_value(loop_of(self)->depth - 1);
}

static Value loop_first(Vm *vm, Value self) {
    return bool_value(loop_of(self)->index == 1);
}

static Value loop_last(Vm *vm, Value self) {
    Value next = peek(vm, loop_of(self));
    return is_failed(next) ? FAILED : bool_value(is_absent(next));
}

static Value item_or_undefined(Vm *vm, const Loop *loop, Value item, Text hint) {
    return is_absent(item) ? undefined_hint(vm, frame_environment(loop->outer), hint) : item;
}

static Value loop_previtem(Vm *vm, Value self) {
    Loop *loop = loop_of(self);
    return item_or_undefined(vm, loop, loop->previous, TEXT("there is no previous item"));
}

static Value loop_nextitem(Vm *vm, Value self) {
    Loop *loop = loop_of(self);
    return item_or_undefined(vm, loop, peek(vm, loop), TEXT("there is no next item"));
}

static Value loop_cycle(Vm *vm, Value self, const Value *args) {
    const List *choices = args[0].list;
    if (choices->length == 0) {
        return raise_error(vm, &TypeError, "no items for cycling given");
    }
    return choices->items[(size_t)(loop_of(self)->index - 1) % choices->length];
}

static Value loop_changed(Vm *vm, Value self, const Value *args) {
    Loop *loop = loop_of(self);
    Answer differs =
        is_absent(loop->changed) ? ANSWER_YES : value_compare(vm, OP_NE, loop->changed, args[0]);
    if (differs == ANSWER_YES) {
        loop->changed = args[0];
    }
    return answer_value(differs);
}

static Value loop_next(Vm *vm, Value self) {
    if (!vm_enter(vm)) {
        return FAILED;
    }
    Value item = advance(vm, loop_of(self));
    vm_leave(vm);
    return is_absent(item) || is_failed(item) ? item : tuple_pair(vm, item, self);
}

static Value loop_repr(Vm *vm, Value self) {
    Value length = loop_length(vm, self);
    return is_failed(length)
               ? FAILED
               : str_printf(vm, "<LoopContext %lld/%lld>", (long long)loop_of(self)->index,
                            (long long)length.integer);
}

static Value run_captured(Vm *vm, Frame *outer, const Node *node, Value iterable, int64_t depth);

static Value loop_recurse(Vm *vm, Value self, const Value *args) {
    const Loop *loop = loop_of(self);
    if (!node_has(loop->node, FLAG_RECURSIVE)) {
        return raise_error(vm, &TypeError,
                           "The loop must have the 'recursive' marker to be called recursively.");
    }
    const TemplateContext *context = loop->outer->activation->context;
    if (!frame_call(vm, context)) {
        return FAILED;
    }
    Value text = run_captured(vm, loop->outer, loop->node, args[0], loop->depth + 1);
    frame_return(context);
    return text;
}

static Value loop_call(Vm *vm, Value self, const Arguments *arguments) {
    static const Builtin CALL = {"loop", "iterable", loop_recurse};
    return builtin_call(vm, &CALL, self, arguments);
}

static const Property LOOP_PROPERTIES[] = {
    {"index", loop_index},         {"index0", loop_index0},     {"first", loop_first},
    {"last", loop_last},           {"length", loop_length},     {"revindex", loop_revindex},
    {"revindex0", loop_revindex0}, {"depth", loop_depth},       {"depth0", loop_depth0},
    {"previtem", loop_previtem},   {"nextitem", loop_nextitem}, {NULL},
};

static const Builtin LOOP_METHODS[] = {
    {"cycle", "*args", loop_cycle},
    {"changed", "*value", loop_changed},
    {NULL},
};

static const Class LOOP_CLASS = {
    "LoopContext",
    "jinja2.runtime",
    .properties = LOOP_PROPERTIES,
    .methods = LOOP_METHODS,
    .private_members = "__annotations__ __call__ __dict__ __iter__ __len__ __module__ __next__ "
                       "__weakref__ _after _before _current _iterable _iterator "
                       "_last_changed_value _length _peek_next _recurse _to_iterator _undefined",
    .call = loop_call,
    .repr = loop_repr,
    .length = loop_length,
    .next = loop_next,
};

static Loop *loop_new(Vm *vm, Frame *outer, const Node *node, Value iterable, int64_t depth) {
    if (node->operands && !is_failed(iterable)) {
        iterable = select_items(vm, outer, node, iterable);
    }
    Value iterator = value_iterate(vm, iterable);
    if (is_failed(iterator)) {
        node_blame(vm, outer->activation->template, node->subject);
        return NULL;
    }
    Loop *loop = vm_alloc(vm, sizeof *loop);
    if (loop) {
        *loop = (Loop){{&LOOP_CLASS}, node, outer, iterable, iterator, .depth = depth};
    }
    return loop;
}

/* Runs the body for each item. Says whether any turn reached its end: Jinja's test for `else`. */
static Answer run_turns(Vm *vm, Loop *loop, Frame *frame) {
    const Node *node = loop->node;
    Answer completed = ANSWER_NO;
    for (Value item; !is_absent(item = advance(vm, loop));) {
        if (!frame_restart(vm, frame) || !assign(vm, frame, node->target, item)) {
            return ANSWER_FAILED;
        }
        frame_provide(frame, SPECIAL_LOOP, object_value(loop));
        Flow flow = execute(vm, frame, node->body->body);
        if (flow == FLOW_FAILED || flow == FLOW_BREAK) {
            return flow == FLOW_FAILED ? ANSWER_FAILED : completed;
        }
        completed = flow == FLOW_NEXT ? ANSWER_YES : completed;
    }
    return completed;
}

static Flow run(Vm *vm, Loop *loop, Output *output) {
    Frame *frame = loop && output ? frame_open(vm, loop->outer, loop->node->body) : NULL;
    if (!frame) {
        return FLOW_FAILED;
    }
    frame->output = output;
    Answer completed = run_turns(vm, loop, frame);
    frame->is_closed = true;
    const Node *otherwise = loop->node->otherwise;
    if (completed != ANSWER_NO || !otherwise) {
        return flow_of(completed != ANSWER_FAILED);
    }
    frame = frame_open(vm, loop->outer, otherwise);
    if (!frame) {
        return FLOW_FAILED;
    }
    frame->output = output;
    return frame_close(frame, execute(vm, frame, otherwise->body));
}

static Value run_captured(Vm *vm, Frame *outer, const Node *node, Value iterable, int64_t depth) {
    Output *output = output_new(vm, frame_environment(outer), JOIN_NATIVE_BUFFER);
    if (run(vm, loop_new(vm, outer, node, iterable, depth), output) == FLOW_FAILED) {
        return FAILED;
    }
    Value text = output_finish(output);
    return frame_escapes(outer, node) ? markup_of(vm, text) : text;
}

/* Jinja captures the outermost level of a recursive loop too, which only native rendering shows. */
Flow execute_for(Vm *vm, Frame *frame, const Node *node) {
    Value iterable = evaluate(vm, frame, node->subject);
    if (node_has(node, FLAG_RECURSIVE) && frame_environment(frame)->native) {
        return flow_of(emit(frame, node, run_captured(vm, frame, node, iterable, 1)));
    }
    return run(vm, loop_new(vm, frame, node, iterable, 1), frame->output);
}
