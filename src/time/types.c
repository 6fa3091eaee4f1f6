/* Class objects, and the unbound methods that they hand out. */
#include "time/types.h"

#include "value/ops.h"
#include "value/str.h"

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
    /* Escaping asks every object for the last two, and none of these has them. */
    if (!text_starts_with(name, TEXT("_")) || text_is_one_of(name, "__html__ __html_format__")) {
        return ABSENT;
    }
    return raise_error(vm, &UnsupportedError, "'%s.%.*s' would be one of the library's internals",
                       value_type_name(self), TEXT_ARG(name));
}

/* What the classes of the module datetime hold in place of an instance's field. */
typedef struct {
    Object object;
    const Class *owner;
    const Property *property;
} Descriptor;

static Value descriptor_repr(Vm *vm, Value self) {
    const Descriptor *descriptor = (const Descriptor *)self.object;
    bool is_member = text_is(text_of(descriptor->owner->name), "timedelta");
    return str_printf(vm, "<%s '%s' of 'datetime.%s' objects>", is_member ? "member" : "attribute",
                      descriptor->property->name, descriptor->owner->name);
}

static Value descriptor_compare(Vm *vm, CompareOp op, Value self, Value other) {
    const Descriptor *second = object_as(other, self.object->type);
    if (!second || (op != OP_EQ && op != OP_NE)) {
        return ABSENT;
    }
    bool is_same = ((const Descriptor *)self.object)->property == second->property;
    return bool_value(is_same == (op == OP_EQ));
}

static Value descriptor_hash(Vm *vm, Value self) {
    return value_hash(vm, descriptor_repr(vm, self));
}

static const Class DESCRIPTOR_CLASS = {
    "getset_descriptor",     .getattr = refuse_internals,   .repr = descriptor_repr,
    .hash = descriptor_hash, .compare = descriptor_compare,
};

static Value descriptor_new(Vm *vm, const Class *owner, const Property *property) {
    Descriptor *descriptor = object_new(vm, &DESCRIPTOR_CLASS, sizeof *descriptor);
    if (descriptor) {
        descriptor->owner = owner;
        descriptor->property = property;
    }
    return object_value(descriptor);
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
        if (property && text_is(text_of(owner->module), "datetime")) {
            return descriptor_new(vm, owner, property);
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
