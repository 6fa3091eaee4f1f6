/* The class of classes. */
#include "value/type.h"

static Value type_call(Vm *vm, Value self, const Arguments *arguments) {
    return builtin_call(vm, &type_in(self)->constructor, self, arguments);
}

static Value type_repr(Vm *vm, Value self) {
    const Class *type = type_in(self)->instances;
    return type->module ? str_printf(vm, "<class '%s.%s'>", type->module, type->name)
                        : str_printf(vm, "<class '%s'>", type->name);
}

const Class TYPE_CLASS = {
    "type",
    .unsupported = "mro",
    .private_members = "__base__ __bases__ __call__ __dict__ __module__ __mro__ __name__ "
                       "__qualname__ __subclasses__",
    .call = type_call,
    .repr = type_repr,
};
