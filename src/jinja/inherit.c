/* Template inheritance: `extends`, blocks, and the variables `self` and `super`.
 *
 * Templates that extend one another share a context. For each block name it holds a chain of
 * definitions, the child's first. A block tag runs the first, and super() the next. */
#include "jinja/errors.h"
#include "jinja/execute.h"
#include "jinja/undefined.h"
#include "value/containers.h"
#include "value/markup.h"
#include "value/str.h"

typedef struct Definition {
    Object object;
    const Template *template;
    const Node *node;
    struct Definition *overridden;
} Definition;

/* `self`, or with a definition, a block that can be called. */
typedef struct {
    Object object;
    TemplateContext *context;
    const Definition *definition;
} Reference;

static const Class DEFINITION_CLASS = {"Definition"};

static Definition *first_definition(const TemplateContext *context, Text name) {
    return object_as(dict_find(context->blocks, name), &DEFINITION_CLASS);
}

static bool define_block(Vm *vm, TemplateContext *context, const Template *template,
                         const Node *node) {
    Definition *definition = vm_alloc(vm, sizeof *definition);
    if (!definition) {
        return false;
    }
    *definition = (Definition){{&DEFINITION_CLASS}, template, node};
    Definition *last = first_definition(context, node->name);
    if (!last) {
        return dict_set(vm, context->blocks, str_value(node->name), object_value(definition));
    }
    while (last->overridden && vm_spend(vm, 1)) {
        last = last->overridden;
    }
    last->overridden = definition;
    return !vm_failed(vm);
}

static bool define_blocks(Vm *vm, TemplateContext *context, const Template *template) {
    if (template->block_count && is_absent(context->blocks)) {
        context->blocks = dict_new(vm);
    }
    for (size_t i = 0; i < template->block_count; i++) {
        if (!define_block(vm, context, template, template->blocks[i])) {
            return false;
        }
    }
    return true;
}

static const Reference *reference_of(Value self) {
    return (const Reference *)self.object;
}

static bool run_block(Vm *vm, const Definition *definition, TemplateContext *context,
                      Output *output);

static Value block_render(Vm *vm, Value self, const Value *args) {
    const Reference *block = reference_of(self);
    TemplateContext *context = block->context;
    if (!frame_call(vm, context)) {
        return FAILED;
    }
    Output *output = output_new(vm, context->template->environment, JOIN_NATIVE_STREAM);
    Value text = run_block(vm, block->definition, context, output) ? output_finish(output) : FAILED;
    frame_return(context);
    return context->evaluation->autoescape ? markup_of(vm, text) : text;
}

static Value block_call(Vm *vm, Value self, const Arguments *arguments) {
    static const Builtin CALL = {"block", "", block_render};
    return builtin_call(vm, &CALL, self, arguments);
}

static Value block_name(Vm *vm, Value self) {
    return str_value(reference_of(self)->definition->node->name);
}

static Value overridden_block(Vm *vm, TemplateContext *context, const Definition *definition);

static Value block_super(Vm *vm, Value self) {
    return overridden_block(vm, reference_of(self)->context, reference_of(self)->definition);
}

static const Property BLOCK_PROPERTIES[] = {{"name", block_name}, {"super", block_super}, {NULL}};

static const Class BLOCK_CLASS = {
    "BlockReference",
    "jinja2.runtime",
    .properties = BLOCK_PROPERTIES,
    .private_members =
        "__call__ __dict__ __module__ __weakref__ _async_call _context _depth _stack",
    .call = block_call,
};

static Value new_reference(Vm *vm, const Class *type, TemplateContext *context,
                           const Definition *definition) {
    Reference *reference = vm_alloc(vm, sizeof *reference);
    if (reference) {
        *reference = (Reference){{type}, context, definition};
    }
    return object_value(reference);
}

static Value overridden_block(Vm *vm, TemplateContext *context, const Definition *definition) {
    if (definition->overridden) {
        return new_reference(vm, &BLOCK_CLASS, context, definition->overridden);
    }
    Value hint =
        str_printf(vm, "there is no parent block called '%.*s'.", TEXT_ARG(definition->node->name));
    return is_failed(hint) ? hint
                           : undefined_hint(vm, context->template->environment, value_text(hint));
}

static Value self_getitem(Vm *vm, Value self, Value key) {
    TemplateContext *context = reference_of(self)->context;
    Value blocks = is_absent(context->blocks) ? dict_new(vm) : context->blocks;
    Value found = dict_get(vm, blocks, key);
    if (is_absent(found)) {
        return raise_error(vm, &KeyError, "%s", value_describe(vm, key));
    }
    return is_failed(found)
               ? found
               : new_reference(vm, &BLOCK_CLASS, context, (const Definition *)found.object);
}

static Value self_repr(Vm *vm, Value self) {
    Text name = reference_of(self)->context->template->name;
    return str_printf(vm, "<TemplateReference %s>",
                      value_describe(vm, name.length ? str_value(name) : NONE));
}

static const Class SELF_CLASS = {
    "TemplateReference",
    "jinja2.runtime",
    .private_members = "__dict__ __getitem__ __module__ __weakref__ _TemplateReference__context",
    .getitem = self_getitem,
    .repr = self_repr,
};

static bool provide_self(Vm *vm, Frame *frame) {
    return !frame->scope || !frame->scope->specials[SPECIAL_SELF] ||
           frame_provide(frame, SPECIAL_SELF,
                         new_reference(vm, &SELF_CLASS, frame->activation->context, NULL));
}

static bool run_block(Vm *vm, const Definition *definition, TemplateContext *context,
                      Output *output) {
    const Node *body = definition->node->body;
    Frame *frame = frame_activate(vm, definition->template, body, context, output);
    return frame && provide_self(vm, frame) &&
           (!body->scope->specials[SPECIAL_SUPER] ||
            frame_provide(frame, SPECIAL_SUPER, overridden_block(vm, context, definition))) &&
           execute(vm, frame, body->body) != FLOW_FAILED;
}

/* A scoped block sees the variables around its tag as well. */
static TemplateContext *scoped_context(Vm *vm, const Frame *frame) {
    const TemplateContext *outer = frame->activation->context;
    TemplateContext *context = context_from_frame(vm, outer->template, frame);
    if (context) {
        context->evaluation = outer->evaluation;
        context->blocks = outer->blocks;
    }
    return context;
}

bool execute_block(Vm *vm, Frame *frame, const Node *node) {
    if (frame->activation->parent && node_has(node, FLAG_TOP_LEVEL)) {
        return true;
    }
    TemplateContext *context = frame->activation->context;
    const Definition *definition = first_definition(context, node->name);
    if (node_has(node, FLAG_REQUIRED) && !definition->overridden) {
        return vm_fail(vm, &TemplateRuntimeError, "Required block '%.*s' not found",
                       TEXT_ARG(node->name));
    }
    context = node_has(node, FLAG_SCOPED) ? scoped_context(vm, frame) : context;
    return run_block(vm, definition, context, frame->output);
}

bool execute_extends(Vm *vm, Frame *frame, const Node *node) {
    Activation *activation = frame->activation;
    if (activation->parent) {
        return vm_fail(vm, &TemplateRuntimeError, "extended multiple times");
    }
    activation->parent =
        template_named(vm, frame_environment(frame), evaluate(vm, frame, node->subject));
    if (!activation->parent) {
        blame_caller(vm, frame, node);
        return false;
    }
    return define_blocks(vm, activation->context, activation->parent);
}

static bool run_template(Vm *vm, const Template *template, TemplateContext *context,
                         Output *output) {
    if (!vm_enter(vm)) {
        return false;
    }
    Frame *frame = frame_activate(vm, template, template->root, context, output);
    bool succeeded = frame && provide_self(vm, frame) &&
                     execute(vm, frame, template->root->body) != FLOW_FAILED &&
                     (!frame->activation->parent ||
                      run_template(vm, frame->activation->parent, context, output));
    vm_leave(vm);
    return succeeded;
}

bool execute_template(Vm *vm, TemplateContext *context, Output *output) {
    return context && define_blocks(vm, context, context->template) &&
           run_template(vm, context->template, context, output);
}
