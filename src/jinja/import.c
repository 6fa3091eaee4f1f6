/* The tags that run another template: include, import and from. As in Airflow, which turns Jinja's
 * cache off, a file is read and run anew each time. */
#include "jinja/errors.h"
#include "jinja/execute.h"
#include "jinja/undefined.h"
#include "value/containers.h"
#include "value/iterator.h"
#include "value/markup.h"
#include "value/ops.h"
#include "value/str.h"

/* An imported template. */
typedef struct {
    Object object;
    const TemplateContext *context;
    Output *output;
} Module;

const Template *template_named(Vm *vm, const Environment *environment, Value name) {
    Value text = value_unwrap(vm, name);
    if (text.kind == VALUE_STR) {
        return template_load(vm, environment, value_text(text));
    }
    if (is_undefined(name)) {
        undefined_fail(vm, name);
    } else if (!is_failed(text)) {
        vm_fail_with(vm, text.kind == VALUE_BYTES ? &TypeError : &AttributeError, wrong_type(name),
                     "a template's name must be a str, not %s", value_type_name(name));
    }
    return NULL;
}

/* The first of `names` that exists. */
static const Template *select_template(Vm *vm, const Environment *environment, Value names) {
    bool has_any = value_truth(vm, names) == ANSWER_YES;
    Value iterator = has_any ? value_iterate(vm, names) : ABSENT;
    for (Value name; has_any && iterator_take(vm, iterator, &name);) {
        const Template *template = template_named(vm, environment, name);
        if (template || !(vm_catch(vm, &TemplateNotFound) || vm_catch(vm, &UndefinedError))) {
            return template;
        }
    }
    if (!vm_failed(vm)) {
        vm_fail(vm, &TemplatesNotFound, "none of the templates given were found: %s",
                value_describe(vm, names));
    }
    return NULL;
}

static const Template *template_to_include(Vm *vm, const Environment *environment, Value names) {
    bool is_one = is_undefined(names) || value_unwrap(vm, names).kind == VALUE_STR;
    return is_one ? template_named(vm, environment, names)
                  : select_template(vm, environment, names);
}

static TemplateContext *context_for_tag(Vm *vm, const Frame *frame, const Node *node,
                                        const Template *template) {
    return node_has(node, FLAG_WITH_CONTEXT)
               ? context_from_frame(vm, template, frame)
               : context_for_template(vm, template, frame->activation->context);
}

bool execute_include(Vm *vm, Frame *frame, const Node *node) {
    Value names = evaluate(vm, frame, node->subject);
    const Template *template = template_to_include(vm, frame_environment(frame), names);
    if (!template && node_has(node, FLAG_IGNORE_MISSING) && vm_catch(vm, &TemplateNotFound)) {
        return true;
    }
    /* Without context, Jinja writes straight past any set or filter block around the tag. */
    Output *output = node_has(node, FLAG_WITH_CONTEXT) ? frame->output : frame->activation->stream;
    if (execute_template(vm, context_for_tag(vm, frame, node, template), output)) {
        return true;
    }
    if (!is_failed(names)) {
        blame_caller(vm, frame, node);
    }
    return false;
}

static const Module *module_of(Value self) {
    return (const Module *)self.object;
}

static Value module_getattr(Vm *vm, Value self, Text name) {
    const TemplateContext *context = module_of(self)->context;
    Value is_exported = dict_look_up(vm, context->exports, name);
    return is_exported.integer ? dict_look_up(vm, context->variables, name) : ABSENT;
}

static Value module_str(Vm *vm, Value self) {
    return output_finish(module_of(self)->output);
}

static Value module_html(Vm *vm, Value self, const Value *args) {
    return markup_of(vm, module_str(vm, self));
}

static Value module_repr(Vm *vm, Value self) {
    return str_printf(vm, "<TemplateModule %s>",
                      value_describe(vm, str_value(module_of(self)->context->template->name)));
}

static const Builtin MODULE_METHODS[] = {{"__html__", "", module_html}, {NULL}};

static const Class MODULE_CLASS = {
    "TemplateModule",
    "jinja2.environment",
    .methods = MODULE_METHODS,
    .private_members = "__dict__ __html__ __module__ __name__ __weakref__ _body_stream",
    .getattr = module_getattr,
    .str = module_str,
    .repr = module_repr,
};

static Value import_module(Vm *vm, Frame *frame, const Node *node) {
    const Environment *environment = frame_environment(frame);
    Value name = evaluate(vm, frame, node->subject);
    Module *module = is_failed(name) ? NULL : vm_alloc(vm, sizeof *module);
    if (!module) {
        return FAILED;
    }
    TemplateContext *context =
        context_for_tag(vm, frame, node, template_named(vm, environment, name));
    *module = (Module){{&MODULE_CLASS}, context, output_new(vm, environment, JOIN_TEXT)};
    if (!execute_template(vm, context, module->output)) {
        blame_caller(vm, frame, node);
        return FAILED;
    }
    return object_value(module);
}

bool execute_import(Vm *vm, Frame *frame, const Node *node) {
    return frame_write(vm, frame, node->target, import_module(vm, frame, node), false);
}

static Value imported_value(Vm *vm, const Frame *frame, Value module, Text name) {
    Value value = module_getattr(vm, module, name);
    if (!is_absent(value)) {
        return value;
    }
    Value hint = str_printf(vm, "the template '%.*s' does not export the requested name '%.*s'",
                            TEXT_ARG(module_of(module)->context->template->name), TEXT_ARG(name));
    return is_failed(hint) ? hint : undefined_hint(vm, frame_environment(frame), value_text(hint));
}

bool execute_from(Vm *vm, Frame *frame, const Node *node) {
    Value module = import_module(vm, frame, node);
    bool succeeded = !is_failed(module);
    for (const Node *wanted = node->operands; wanted && succeeded; wanted = wanted->next) {
        Value value = imported_value(vm, frame, module, wanted->name);
        succeeded = vm_spend(vm, 1) && frame_write(vm, frame, wanted->target, value, false);
    }
    return succeeded;
}
