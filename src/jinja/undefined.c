/* The two classes of Undefined. The lenient one can be printed, tested, compared and iterated, as
 * something empty. The strict one can only be passed around. */
#include "jinja/undefined.h"

#include "jinja/errors.h"
#include "value/containers.h"
#include "value/ops.h"
#include "value/str.h"

static const Class STRICT_CLASS;

/* "dict object", as Jinja names what lacks a member. */
static Value describe_owner(Vm *vm, Value owner) {
    if (is_none(owner)) {
        return STR("None");
    }
    const char *module = owner.kind == VALUE_OBJECT ? owner.object->type->module : NULL;
    module = owner.kind == VALUE_STR && owner.markup ? "markupsafe" : module;
    return str_printf(vm, "%s%s%s object", module ? module : "", module ? "." : "",
                      value_type_name(owner));
}

/* What using the undefined `value` would say, as a str. */
static Value undefined_message(Vm *vm, Value value) {
    const Undefined *undefined = undefined_of(value);
    if (undefined->hint.length) {
        return str_value(undefined->hint);
    }
    const char *name = value_describe(vm, undefined->name);
    if (is_absent(undefined->owner)) {
        return str_printf(vm, "%s is undefined", name);
    }
    if (undefined->error == &SecurityError) {
        return str_printf(vm, "access to attribute %s of '%s' object is unsafe.", name,
                          value_type_name(undefined->owner));
    }
    Value owner = describe_owner(vm, undefined->owner);
    if (is_failed(owner)) {
        return owner;
    }
    return undefined->name.kind == VALUE_STR
               ? str_printf(vm, "'%.*s' has no attribute %s", TEXT_ARG(value_text(owner)), name)
               : str_printf(vm, "%.*s has no element %s", TEXT_ARG(value_text(owner)), name);
}

Value undefined_fail(Vm *vm, Value value) {
    Value message = undefined_message(vm, value);
    if (is_failed(message)) {
        return message;
    }
    const Undefined *undefined = undefined_of(value);
    /* When None lacks a member, the mistake is that there is a None. */
    ErrorCause cause = wrong_type(is_none(undefined->owner) ? NONE : value);
    return raise_error_with(vm, undefined->error, cause, "%.*s", TEXT_ARG(value_text(message)));
}

bool error_blames_undefined(const Error *error) {
    if (error->type == &UndefinedError) {
        return true;
    }
    /* A SecurityError comes of an Undefined too, but there the sandbox is the cause. */
    return error->type != &SecurityError && error->reason == REASON_WRONG_TYPE &&
           text_is_one_of(error->subject, "Undefined StrictUndefined");
}

static Value fail_getattr(Vm *vm, Value self, Text name) {
    bool is_special = text_starts_with(name, TEXT("__")) && text_ends_with(name, TEXT("__"));
    return is_special ? ABSENT : undefined_fail(vm, self);
}

static Value fail_getitem(Vm *vm, Value self, Value key) {
    return undefined_fail(vm, self);
}

static Value fail_call(Vm *vm, Value self, const Arguments *arguments) {
    return undefined_fail(vm, self);
}

static Value fail_unary(Vm *vm, UnaryOp op, Value self) {
    return op == OP_ABS ? ABSENT : undefined_fail(vm, self);
}

static Value fail_binary(Vm *vm, BinaryOp op, Value left, Value right) {
    return undefined_fail(vm, is_undefined(left) ? left : right);
}

static Value fail_compare(Vm *vm, CompareOp op, Value self, Value other) {
    return undefined_fail(vm, self);
}

static Answer fail_truth(Vm *vm, Value self) {
    undefined_fail(vm, self);
    return ANSWER_FAILED;
}

static Answer fail_contains(Vm *vm, Value self, Value item) {
    return fail_truth(vm, self);
}

static Value empty_text(Vm *vm, Value self) {
    return STR("");
}

static Value zero(Vm *vm, Value self) {
    return int_value(0);
}

static Value no_items(Vm *vm, Value self) {
    return value_iterate(vm, tuple_of(vm, NULL, 0));
}

static Answer never_true(Vm *vm, Value self) {
    return ANSWER_NO;
}

static Value undefined_repr(Vm *vm, Value self) {
    return STR("Undefined");
}

/* Python asks a subclass first, even on the right. */
static Value lenient_compare(Vm *vm, CompareOp op, Value self, Value other) {
    if (object_as(other, &STRICT_CLASS)) {
        return undefined_fail(vm, other);
    }
    if (op != OP_EQ && op != OP_NE) {
        return undefined_fail(vm, self);
    }
    return bool_value(is_undefined(other) == (op == OP_EQ));
}

static const Class LENIENT_CLASS = {
    "Undefined",
    "jinja2.runtime",
    .private_members =
        "__add__ __aiter__ __bool__ __call__ __complex__ __div__ __float__ __floordiv__ "
        "__getattr__ __getitem__ __int__ __iter__ __len__ __mod__ __module__ __mul__ __neg__ "
        "__pos__ __pow__ __radd__ __rdiv__ __rfloordiv__ __rmod__ __rmul__ __rpow__ __rsub__ "
        "__rtruediv__ __slots__ __sub__ __truediv__ _fail_with_undefined_error "
        "_undefined_exception _undefined_hint _undefined_message _undefined_name _undefined_obj",
    .getattr = fail_getattr,
    .getitem = fail_getitem,
    .call = fail_call,
    .str = empty_text,
    .repr = undefined_repr,
    .to_int = undefined_fail,
    .to_float = undefined_fail,
    .hash = zero,
    .truth = never_true,
    .length = zero,
    .iterate = no_items,
    .reversed = no_items,
    .unary = fail_unary,
    .binary = fail_binary,
    .compare = lenient_compare,
};

static const Class STRICT_CLASS = {
    "StrictUndefined",         "jinja2.runtime",
    .base = &LENIENT_CLASS,    .private_members = "__contains__",
    .str = undefined_fail,     .hash = undefined_fail,
    .truth = fail_truth,       .length = undefined_fail,
    .iterate = undefined_fail, .reversed = undefined_fail,
    .contains = fail_contains, .compare = fail_compare,
};

const Undefined *undefined_of(Value value) {
    return object_as(value, &LENIENT_CLASS);
}

static Value make(Vm *vm, bool strict, Undefined fields) {
    Undefined *undefined = vm_alloc(vm, sizeof *undefined);
    if (undefined) {
        *undefined = fields;
        undefined->object.type = strict ? &STRICT_CLASS : &LENIENT_CLASS;
    }
    return object_value(undefined);
}

Value undefined_name(Vm *vm, const Environment *environment, Text name) {
    return undefined_member(vm, environment, ABSENT, str_value(name));
}

Value undefined_member(Vm *vm, const Environment *environment, Value owner, Value name) {
    return make(vm, environment->strict,
                (Undefined){.error = &UndefinedError, .owner = owner, .name = name});
}

Value undefined_hint(Vm *vm, const Environment *environment, Text hint) {
    return make(vm, environment->strict, (Undefined){.error = &UndefinedError, .hint = hint});
}

Value undefined_unsafe(Vm *vm, const Environment *environment, Value owner, Text name) {
    return make(vm, environment->strict,
                (Undefined){.error = &SecurityError, .owner = owner, .name = str_value(name)});
}

Value undefined_lenient(Vm *vm, Text hint) {
    return make(vm, false, (Undefined){.error = &UndefinedError, .hint = hint});
}
