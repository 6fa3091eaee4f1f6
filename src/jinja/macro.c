/* Calls macros: binds their arguments, and captures their output. */
#include "jinja/macro.h"

#include "jinja/execute.h"
#include "jinja/undefined.h"
#include "value/containers.h"
#include "value/markup.h"
#include "value/str.h"

typedef struct {
    Object object;
    const Node *node;
    Frame *outer;
    size_t parameter_count; /* they are the first slots of its frame */
    bool autoescape;        /* where it was defined */
} Macro;

static const Macro *macro_of(Value self) {
    return (const Macro *)self.object;
}

static const Symbol *special_of(const Macro *macro, Special special) {
    return macro->node->body->scope->specials[special];
}

static const Symbol *parameter_named(const Macro *macro, Text name) {
    const Symbol *symbol = scope_own(macro->node->body->scope, name);
    return symbol && symbol->slot < macro->parameter_count ? symbol : NULL;
}

static Value macro_name(Vm *vm, Value self) {
    Text name = macro_of(self)->node->name;
    return name.length ? str_value(name) : NONE;
}

static bool refuse(Vm *vm, Value self, const char *complaint, Value detail) {
    return vm_fail(vm, &TypeError, "macro %s %s %s", value_describe(vm, macro_name(vm, self)),
                   complaint, value_describe(vm, detail));
}

static bool bind_positional(Vm *vm, Value self, Frame *frame, const Arguments *arguments) {
    const Macro *macro = macro_of(self);
    size_t named = macro->parameter_count;
    for (size_t i = 0; i < named && i < arguments->count; i++) {
        frame->slots[i] = arguments->positional[i];
    }
    size_t extra = arguments->count > named ? arguments->count - named : 0;
    if (special_of(macro, SPECIAL_VARARGS)) {
        return frame_provide(frame, SPECIAL_VARARGS,
                             tuple_of(vm, extra ? arguments->positional + named : NULL, extra));
    }
    return !extra ||
           refuse(vm, self, "was given too many arguments; it takes", int_value((int64_t)named));
}

/* The slot that a keyword argument fills, or NULL if it is left over. */
static Value *slot_for_keyword(const Macro *macro, Frame *frame, Text name, size_t positional) {
    const Symbol *symbol = parameter_named(macro, name);
    if (symbol) {
        return symbol->slot < positional ? NULL : &frame->slots[symbol->slot];
    }
    symbol = text_is(name, "caller") ? special_of(macro, SPECIAL_CALLER) : NULL;
    return symbol ? &frame->slots[symbol->slot] : NULL;
}

static bool bind_keywords(Vm *vm, Value self, Frame *frame, const Arguments *arguments) {
    const Macro *macro = macro_of(self);
    Value rest = special_of(macro, SPECIAL_KWARGS) ? dict_new(vm) : ABSENT;
    for (size_t i = 0; i < arguments->keyword_count; i++) {
        Keyword keyword = arguments->keywords[i];
        Value *slot = slot_for_keyword(macro, frame, keyword.name, arguments->count);
        if (slot) {
            *slot = keyword.value;
        } else if (is_absent(rest)) {
            return refuse(vm, self, "takes no keyword argument", str_value(keyword.name));
        } else if (!dict_set(vm, rest, str_value(keyword.name), keyword.value)) {
            return false;
        }
    }
    return frame_provide(frame, SPECIAL_KWARGS, rest);
}

static bool bind_caller(Vm *vm, Value self, Frame *frame, size_t positional) {
    const Macro *macro = macro_of(self);
    const Symbol *caller = special_of(macro, SPECIAL_CALLER);
    if (!caller) {
        return true;
    }
    if (caller->slot < macro->parameter_count) {
        /* Jinja loses track of a `caller` given by position unless all the rest are too. */
        return caller->slot >= positional || positional >= macro->parameter_count ||
               refuse(vm, self, "got two values for", STR("caller"));
    }
    return is_given(frame->slots[caller->slot]) ||
           frame_provide(frame, SPECIAL_CALLER,
                         undefined_hint(vm, frame_environment(frame), TEXT("No caller defined")));
}

static Value not_provided(Vm *vm, const Frame *frame, Text name) {
    Value hint = str_printf(vm, "parameter '%.*s' was not provided", TEXT_ARG(name));
    return is_failed(hint) ? hint : undefined_hint(vm, frame_environment(frame), value_text(hint));
}

/* Defaults are evaluated at each call, and see the parameters before them. */
static bool fill_defaults(Vm *vm, const Macro *macro, Frame *frame) {
    const Node *fallback = macro->node->subject;
    size_t required = macro->parameter_count - node_count(fallback);
    size_t i = 0;
    for (const Node *parameter = macro->node->target; parameter; parameter = parameter->next, i++) {
        if (is_absent(frame->slots[i])) {
            Value value = i < required ? not_provided(vm, frame, parameter->name)
                                       : evaluate(vm, frame, fallback);
            if (!assign(vm, frame, parameter, value)) {
                return false;
            }
        }
        fallback = i < required ? fallback : fallback->next;
    }
    return true;
}

static Value run_macro(Vm *vm, Value self, const Arguments *arguments) {
    const Macro *macro = macro_of(self);
    const Node *body = macro->node->body;
    Frame *frame = frame_open(vm, macro->outer, body);
    bool succeeded =
        frame && (frame->output = output_new(vm, frame_environment(frame), JOIN_NATIVE_BUFFER)) &&
        bind_positional(vm, self, frame, arguments) && bind_keywords(vm, self, frame, arguments) &&
        bind_caller(vm, self, frame, arguments->count) && fill_defaults(vm, macro, frame) &&
        execute(vm, frame, body->body) != FLOW_FAILED;
    return succeeded ? output_finish(frame->output) : FAILED;
}

Value macro_call(Vm *vm, Value macro, const Arguments *arguments, bool autoescape) {
    const TemplateContext *context = macro_of(macro)->outer->activation->context;
    if (!frame_call(vm, context)) {
        return FAILED;
    }
    Value result = run_macro(vm, macro, arguments);
    frame_return(context);
    return autoescape ? markup_of(vm, result) : result;
}

/* A call from outside any template, such as that of a sort key. */
static Value call_plainly(Vm *vm, Value self, const Arguments *arguments) {
    return macro_call(vm, self, arguments, macro_of(self)->autoescape);
}

static Value macro_arguments(Vm *vm, Value self) {
    Value names = list_new(vm);
    for (const Node *node = macro_of(self)->node->target; node; node = node->next) {
        names = list_append(vm, names, str_value(node->name)) ? names : FAILED;
    }
    return tuple_from(vm, names);
}

static Value macro_catch_kwargs(Vm *vm, Value self) {
    return bool_value(special_of(macro_of(self), SPECIAL_KWARGS) != NULL);
}

static Value macro_catch_varargs(Vm *vm, Value self) {
    return bool_value(special_of(macro_of(self), SPECIAL_VARARGS) != NULL);
}

static Value macro_caller(Vm *vm, Value self) {
    return bool_value(special_of(macro_of(self), SPECIAL_CALLER) != NULL);
}

static Value macro_explicit_caller(Vm *vm, Value self) {
    return bool_value(parameter_named(macro_of(self), TEXT("caller")) != NULL);
}

static Value macro_repr(Vm *vm, Value self) {
    Text name = macro_of(self)->node->name;
    return name.length ? str_printf(vm, "<Macro '%.*s'>", TEXT_ARG(name))
                       : STR("<Macro anonymous>");
}

static const Property MACRO_PROPERTIES[] = {
    {"name", macro_name},
    {"arguments", macro_arguments},
    {"catch_kwargs", macro_catch_kwargs},
    {"catch_varargs", macro_catch_varargs},
    {"caller", macro_caller},
    {"explicit_caller", macro_explicit_caller},
    {NULL},
};

static const Class MACRO_CLASS = {
    "Macro",
    "jinja2.runtime",
    .properties = MACRO_PROPERTIES,
    .private_members = "__call__ __dict__ __module__ __weakref__ _argument_count _async_invoke "
                       "_default_autoescape _environment _func _invoke",
    .call = call_plainly,
    .repr = macro_repr,
};

Value macro_new(Vm *vm, Frame *frame, const Node *node) {
    Macro *macro = vm_alloc(vm, sizeof *macro);
    if (macro) {
        *macro = (Macro){{&MACRO_CLASS},
                         node,
                         frame,
                         node_count(node->target),
                         frame_evaluation(frame)->autoescape};
    }
    return vm_spend(vm, macro ? macro->parameter_count : 0) ? object_value(macro) : FAILED;
}

bool is_macro(Value value) {
    return value.kind == VALUE_OBJECT && value.object->type == &MACRO_CLASS;
}
