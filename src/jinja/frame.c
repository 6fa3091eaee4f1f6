/* Variables while rendering: where each starts, and how a name is looked up. */
#include "jinja/frame.h"

#include "jinja/undefined.h"
#include "value/containers.h"

/* What a slot holds while it stands for a name from outside the template. Jinja reads all of those
 * as a scope starts; waiting until one is used lets the host build only what is needed. */
#define FROM_OUTSIDE FAILED

TemplateContext *context_for_template(Vm *vm, const Template *template,
                                      const TemplateContext *outer) {
    TemplateContext *context = template ? vm_alloc(vm, sizeof *context) : NULL;
    if (!context) {
        return NULL;
    }
    *context =
        (TemplateContext){template, evaluation_new(vm, template->environment),
                          .calls = outer ? outer->calls : vm_calloc(vm, 1, sizeof(unsigned))};
    return context->evaluation && context->calls ? context : NULL;
}

static bool add_assigned(Vm *vm, Value names, const Frame *frame) {
    if (frame->outer && !add_assigned(vm, names, frame->outer)) {
        return false;
    }
    for (const Symbol *symbol = frame->scope->symbols; symbol; symbol = symbol->next) {
        Value value = frame->slots[symbol->slot];
        if (symbol->is_assigned && !is_absent(value) && !is_failed(value) &&
            !dict_set(vm, names, str_value(symbol->name), value)) {
            return false;
        }
    }
    return vm_spend(vm, frame->scope->size);
}

static bool add_entries(Vm *vm, Value names, Value dict) {
    return is_absent(dict) || dict_update(vm, names, dict);
}

TemplateContext *context_from_frame(Vm *vm, const Template *template, const Frame *frame) {
    const TemplateContext *outer = frame->activation->context;
    TemplateContext *context = context_for_template(vm, template, outer);
    if (!context) {
        return NULL;
    }
    context->sees_host = outer->sees_host;
    context->inherited = dict_new(vm);
    bool filled = add_entries(vm, context->inherited, outer->inherited) &&
                  add_entries(vm, context->inherited, outer->variables) &&
                  add_assigned(vm, context->inherited, frame);
    return filled ? context : NULL;
}

/* The slot of `symbol`, which belongs to `frame` or to one around it; NULL on failure. */
static const Value *find_slot(Vm *vm, const Frame *frame, const Symbol *symbol) {
    while (frame->scope != symbol->scope) {
        frame = frame->outer;
    }
    const Value *slot = &frame->slots[symbol->slot];
    if (frame->is_closed) {
        /* Jinja has reset the variable by now, or given its place to another. */
        vm_fail(vm, &UnsupportedError, "'%.*s' is read after the tag that held it has ended",
                TEXT_ARG(symbol->name));
        return NULL;
    }
    return slot;
}

bool frame_restart(Vm *vm, Frame *frame) {
    for (const Symbol *symbol = frame->scope->symbols; symbol; symbol = symbol->next) {
        Value *slot = &frame->slots[symbol->slot];
        if (symbol->start == START_UNSET) {
            *slot = ABSENT;
        } else if (symbol->start == START_FROM_CONTEXT) {
            Value assigned = dict_look_up(vm, frame->activation->context->variables, symbol->name);
            *slot = value_or(assigned, FROM_OUTSIDE);
        } else {
            const Value *outer = find_slot(vm, frame, symbol->outer);
            if (!outer) {
                return false;
            }
            *slot = *outer;
        }
    }
    return vm_spend(vm, frame->scope->size);
}

static Frame *new_frame(Vm *vm, Activation *activation, Frame *outer, const Scope *scope) {
    Frame *frame = vm_alloc(vm, sizeof *frame + (scope ? scope->size : 0) * sizeof(Value));
    if (!frame) {
        return NULL;
    }
    *frame = (Frame){activation, scope, outer, outer ? outer->output : activation->stream};
    return !scope || frame_restart(vm, frame) ? frame : NULL;
}

static Activation *new_activation(Vm *vm, const Template *template, TemplateContext *context,
                                  Output *stream, bool is_folding) {
    Activation *activation = context ? vm_alloc(vm, sizeof *activation) : NULL;
    if (activation) {
        *activation = (Activation){template, context, stream, NULL, is_folding};
    }
    return activation;
}

Frame *frame_activate(Vm *vm, const Template *template, const Node *body, TemplateContext *context,
                      Output *stream) {
    Activation *activation = stream ? new_activation(vm, template, context, stream, false) : NULL;
    return activation ? new_frame(vm, activation, NULL, body->scope) : NULL;
}

Frame *frame_for_folding(Vm *vm, const Template *template) {
    TemplateContext *context = context_for_template(vm, template, NULL);
    Activation *activation = new_activation(vm, template, context, NULL, true);
    return activation ? new_frame(vm, activation, NULL, NULL) : NULL;
}

Frame *frame_open(Vm *vm, Frame *outer, const Node *body) {
    return new_frame(vm, outer->activation, outer, body->scope);
}

/* Most templates assign and inherit nothing, which leaves the context's dicts absent. */
static inline Value look_up(Vm *vm, Value names, Text name) {
    return is_absent(names) ? ABSENT : dict_look_up(vm, names, name);
}

static Value read_outside(Vm *vm, const TemplateContext *context, Text name) {
    const Environment *environment = context->template->environment;
    Value value = look_up(vm, context->inherited, name);
    if (is_absent(value) && context->sees_host && environment->lookup) {
        value = environment->lookup(vm, environment->host, name);
    }
    if (is_absent(value)) {
        value = dict_look_up(vm, environment->globals, name);
    }
    return is_absent(value) ? jinja_global(vm, environment, name) : value;
}

Value frame_read(Vm *vm, const Frame *frame, const Node *node) {
    const TemplateContext *context = frame->activation->context;
    Value value;
    if (node->symbol) {
        const Value *slot = find_slot(vm, frame, node->symbol);
        if (!slot) {
            return FAILED;
        }
        value = *slot;
    } else {
        value = value_or(look_up(vm, context->variables, node->name), FROM_OUTSIDE);
    }
    if (is_failed(value)) {
        value = read_outside(vm, context, node->name);
    }
    return is_absent(value) ? undefined_name(vm, frame_environment(frame), node->name) : value;
}

static bool publish(Vm *vm, TemplateContext *context, Text name, Value value, bool is_exported) {
    if (is_absent(context->variables)) {
        context->variables = dict_new(vm);
        context->exports = dict_new(vm);
    }
    return dict_set(vm, context->variables, str_value(name), value) &&
           dict_set(vm, context->exports, str_value(name),
                    bool_value(is_exported && name.data[0] != '_'));
}

bool frame_write(Vm *vm, Frame *frame, const Node *node, Value value, bool is_exported) {
    if (is_failed(value)) {
        return false;
    }
    /* A loop's target is bound to its body, but is set for its condition too. */
    const Symbol *symbol =
        node->symbol->scope == frame->scope ? node->symbol : scope_own(frame->scope, node->name);
    frame->slots[symbol->slot] = value;
    return !node_has(node, FLAG_TOP_LEVEL) ||
           publish(vm, frame->activation->context, node->name, value, is_exported);
}

bool frame_provide(Frame *frame, Special special, Value value) {
    const Symbol *symbol = frame->scope->specials[special];
    if (symbol) {
        frame->slots[symbol->slot] = value;
    }
    return !is_failed(value);
}

bool frame_call(Vm *vm, const TemplateContext *context) {
    if (*context->calls == LIMIT_CALLS) {
        return vm_fail(vm, &RecursionError, "calls are nested more than %d deep", LIMIT_CALLS);
    }
    (*context->calls)++;
    return true;
}
