/* The names that every template has: range, dict, namespace, cycler, joiner and lipsum. */
#include "jinja/filters/tables.h"
#include "value/containers.h"
#include "value/ops.h"
#include "value/range.h"
#include "value/str.h"
#include "value/type.h"

enum { LONGEST_SANDBOXED_RANGE = 100000 };

static Value new_range(Vm *vm, Value self, const Value *args) {
    return range_of(vm, args[0].list->items, args[0].list->length);
}

static Value safe_range(Vm *vm, Value self, const Value *args) {
    Value range = new_range(vm, self, args);
    Value length = value_length(vm, range);
    if (is_failed(length) || length.integer > LONGEST_SANDBOXED_RANGE) {
        return raise_error(vm, &OverflowError,
                           "Range too big. The sandbox blocks ranges larger than MAX_RANGE (%d).",
                           LONGEST_SANDBOXED_RANGE);
    }
    return range;
}

static Value new_dict(Vm *vm, Value self, const Value *args) {
    const List *positional = args[0].list;
    if (positional->length == 0) {
        return args[1];
    }
    if (positional->length > 1) {
        return raise_error(vm, &TypeError, "dict expected at most 1 argument, got %zu",
                           positional->length);
    }
    Value first = positional->items[0];
    Value dict = first.kind == VALUE_DICT ? dict_copy(vm, first) : dict_new(vm);
    bool sound = (first.kind == VALUE_DICT || dict_update(vm, dict, first)) && !is_failed(dict) &&
                 dict_update(vm, dict, args[1]);
    return sound ? dict : FAILED;
}

/* A namespace, a cycler or a joiner. */
typedef struct {
    Object object;
    Value content; /* the dict of attributes, the tuple of items, or the separator */
    size_t position;
} Helper;

static Helper *helper_of(Value self) {
    return (Helper *)self.object;
}

static Value helper_content(Vm *vm, Value self) {
    return helper_of(self)->content;
}

static Value new_helper(Vm *vm, const Class *type, Value content) {
    Helper *helper = is_failed(content) ? NULL : object_new(vm, type, sizeof *helper);
    if (helper) {
        helper->content = content;
    }
    return object_value(helper);
}

static Value namespace_getattr(Vm *vm, Value self, Text name) {
    return dict_look_up(vm, helper_of(self)->content, name);
}

static Value namespace_repr(Vm *vm, Value self) {
    Buffer out = {vm};
    buffer_add_string(&out, "<Namespace ");
    buffer_add_repr(&out, helper_of(self)->content);
    buffer_add_byte(&out, '>');
    return buffer_value(&out);
}

static const Class NAMESPACE_CLASS = {
    .name = "Namespace",
    .module = "jinja2.utils",
    .unsupported = "_Namespace__attrs",
    .getattr = namespace_getattr,
    .repr = namespace_repr,
};

static Value new_namespace(Vm *vm, Value self, const Value *args) {
    return new_helper(vm, &NAMESPACE_CLASS, new_dict(vm, self, args));
}

Value namespace_attributes(Value value) {
    const Helper *namespace = object_as(value, &NAMESPACE_CLASS);
    return namespace ? namespace->content : ABSENT;
}

static Value cycler_position(Vm *vm, Value self) {
    return int_value((int64_t)helper_of(self)->position);
}

static Value cycler_current(Vm *vm, Value self) {
    const Helper *cycler = helper_of(self);
    return cycler->content.list->items[cycler->position];
}

static Value cycler_next(Vm *vm, Value self, const Value *args) {
    Value current = cycler_current(vm, self);
    Helper *cycler = helper_of(self);
    cycler->position = (cycler->position + 1) % cycler->content.list->length;
    return current;
}

static Value cycler_reset(Vm *vm, Value self, const Value *args) {
    helper_of(self)->position = 0;
    return NONE;
}

static const Property CYCLER_PROPERTIES[] = {
    {"current", cycler_current},
    {"items", helper_content},
    {"pos", cycler_position},
    {NULL},
};

static const Builtin CYCLER_METHODS[] = {
    {"next", "", cycler_next},
    {"reset", "", cycler_reset},
    {NULL},
};

static const Class CYCLER_CLASS = {
    .name = "Cycler",
    .module = "jinja2.utils",
    .properties = CYCLER_PROPERTIES,
    .methods = CYCLER_METHODS,
    .private_members = "__dict__ __module__ __next__ __weakref__",
};

static Value new_cycler(Vm *vm, Value self, const Value *args) {
    if (args[0].list->length == 0) {
        return raise_error(vm, &RuntimeError, "at least one item has to be provided");
    }
    return new_helper(vm, &CYCLER_CLASS, args[0]);
}

static Value joiner_used(Vm *vm, Value self) {
    return bool_value(helper_of(self)->position > 0);
}

static Value joiner_next(Vm *vm, Value self, const Value *args) {
    Helper *joiner = helper_of(self);
    return joiner->position++ > 0 ? joiner->content : STR("");
}

static Value joiner_call(Vm *vm, Value self, const Arguments *arguments) {
    static const Builtin CALL = {"Joiner.__call__", "", joiner_next};
    return builtin_call(vm, &CALL, self, arguments);
}

static const Property JOINER_PROPERTIES[] = {
    {"sep", helper_content},
    {"used", joiner_used},
    {NULL},
};

static const Class JOINER_CLASS = {
    .name = "Joiner",
    .module = "jinja2.utils",
    .properties = JOINER_PROPERTIES,
    .private_members = "__call__ __dict__ __module__ __weakref__",
    .call = joiner_call,
};

static const char DEFAULT_SEPARATOR[] = ", ";

static Value new_joiner(Vm *vm, Value self, const Value *args) {
    return new_helper(vm, &JOINER_CLASS, value_or(args[0], str_value(text_of(DEFAULT_SEPARATOR))));
}

bool joiner_gives_own_text(Value value) {
    const Helper *joiner = object_as(value, &JOINER_CLASS);
    return joiner && (joiner->position == 0 || (joiner->content.kind == VALUE_STR &&
                                                joiner->content.bytes == DEFAULT_SEPARATOR));
}

static bool is_dict_type(Value self) {
    return type_in(self)->instances == &DICT_CLASS;
}

/* Type.members are those of the instances, which Python also finds on the class. */
static Value type_getattr(Vm *vm, Value self, Text name) {
    if (is_dict_type(self) && text_is(name, "fromkeys")) {
        return value_getattr(vm, dict_new(vm), name);
    }
    if (text_is_one_of(name, type_in(self)->members)) {
        return raise_error(vm, &UnsupportedError, "the unbound member %s.%.*s is not supported",
                           type_in(self)->constructor.name, TEXT_ARG(name));
    }
    return ABSENT;
}

static Value type_getitem(Vm *vm, Value self, Value key) {
    if (is_dict_type(self)) {
        return raise_error(vm, &UnsupportedError, "the type annotation dict[...] is not supported");
    }
    return raise_error(vm, &TypeError, "type '%s' is not subscriptable",
                       type_in(self)->constructor.name);
}

static const Class METACLASS = {"type", .base = &TYPE_CLASS, .getattr = type_getattr,
                                .getitem = type_getitem};

/* The globals that are classes. `{{ namespace }}` is an easy slip, and prints its name. */
static const Type TYPES[] = {
    {{&METACLASS}, &NAMESPACE_CLASS, {"namespace", "*args, **kwargs", new_namespace}},
    {{&METACLASS}, &RANGE_CLASS, {"range", "*args", new_range}, "count index start step stop"},
    {{&METACLASS},
     &DICT_CLASS,
     {"dict", "*args, **kwargs", new_dict},
     "clear copy get items keys pop popitem setdefault update values"},
    {{&METACLASS}, &CYCLER_CLASS, {"cycler", "*items", new_cycler}, "current next reset"},
    {{&METACLASS}, &JOINER_CLASS, {"joiner", "sep?", new_joiner}},
};

Value jinja_global(Vm *vm, const Environment *environment, Text name) {
    static const Builtin SAFE_RANGE = {"safe_range", "*args", safe_range};
    if (environment->sandboxed && text_is(name, "range")) {
        return builtin_value(vm, &SAFE_RANGE, ABSENT);
    }
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        if (text_is(name, TYPES[i].constructor.name)) {
            return constant_value(&TYPES[i]);
        }
    }
    return text_is(name, "lipsum") ? builtin_value(vm, &LIPSUM_FUNCTION, ABSENT) : ABSENT;
}
