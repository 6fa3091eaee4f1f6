/* Class objects, and the unbound methods that they hand out. */
#include "time/types.h"

#include "value/ops.h"

typedef struct {
    Object object;
    const Class *owner;
    const Builtin *method;
} UnboundMethod;

static Value call_unbound(Vm *vm, Value self, const Arguments *arguments) {
    const UnboundMethod *unbound = (const UnboundMethod *)self.object;
    if (arguments->count == 0 || !object_as(arguments->positional[0], unbound->owner)) {
        return raise_error(vm, &TypeError, "descriptor '%s' needs a '%s' object as first argument",
                           unbound->method->name, unbound->owner->name);
    }
    Arguments rest = *arguments;
    rest.positional++;
    rest.count--;
    return builtin_call(vm, unbound->method, arguments->positional[0], &rest);
}

static const Class UNBOUND_METHOD_CLASS = {
    "method_descriptor",
    .private_members = "__call__ __get__ __name__ __objclass__ __qualname__ __text_signature__",
    .call = call_unbound,
};

static Value unbound_method(Vm *vm, const Class *owner, const Builtin *method) {
    UnboundMethod *unbound = object_new(vm, &UNBOUND_METHOD_CLASS, sizeof *unbound);
    if (unbound) {
        unbound->owner = owner;
        unbound->method = method;
    }
    return object_value(unbound);
}

Value refuse_internals(Vm *vm, Value self, Text name) {
    if (!text_starts_with(name, TEXT("_"))) {
        return ABSENT;
    }
    return raise_error(vm, &UnsupportedError, "'%s.%.*s' would be one of the library's internals",
                       value_type_name(self), TEXT_ARG(name));
}

static Value type_getattr(Vm *vm, Value self, Text name) {
    const Type *type = type_in(self);
    bool of_class = text_is_one_of(name, type->members);
    for (const Class *owner = type->instances; owner; owner = owner->base) {
        const Builtin *method = owner->methods ? builtin_find(owner->methods, name) : NULL;
        if (method) {
            return of_class ? builtin_value(vm, method, self) : unbound_method(vm, owner, method);
        }
        const Property *property = property_find(owner->properties, name);
        if (property && of_class) {
            return property->get(vm, self);
        }
        if (property || text_is_one_of(name, owner->unsupported)) {
            return raise_error(vm, &UnsupportedError,
                               "reading '%.*s' from the class %s rather than from an instance",
                               TEXT_ARG(name), type->instances->name);
        }
    }
    return refuse_internals(vm, self, name);
}

const Class METACLASS = {"type", .base = &TYPE_CLASS, .getattr = type_getattr};

const Class *calling_class(Value self) {
    const Type *type = object_as(self, &TYPE_CLASS);
    return type ? type->instances : self.object->type;
}

bool fail_duck_typing(Vm *vm, Value value, const char *attribute) {
    return !is_failed(value_member(vm, value, text_of(attribute))) &&
           vm_fail(vm, &UnsupportedError, "a '%s' object standing in for another with a '%s'",
                   value_type_name(value), attribute);
}
