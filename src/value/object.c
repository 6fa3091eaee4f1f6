/* Classes: which one a value has, and where a member is found. */
#include "value/classes.h"

static const char OBJECT_MEMBERS[] =
    "__class__ __delattr__ __dir__ __doc__ __eq__ __format__ __ge__ __getattribute__ __getstate__ "
    "__gt__ __hash__ __init__ __init_subclass__ __le__ __lt__ __ne__ __new__ __reduce__ "
    "__reduce_ex__ __repr__ __setattr__ __sizeof__ __str__ __subclasshook__";

static Value none_repr(Vm *vm, Value self) {
    return STR("None");
}

static const Class NONE_CLASS = {"NoneType", .private_members = "__bool__", .repr = none_repr};

/* It has no slots, so that every operation on a failed value fails, and the first error stays. */
static const Class NOTHING_CLASS = {"nothing"};

const Class *class_of(Value value) {
    static const Class *const BY_KIND[] = {
        [VALUE_ABSENT] = &NOTHING_CLASS, [VALUE_FAILED] = &NOTHING_CLASS,
        [VALUE_NONE] = &NONE_CLASS,      [VALUE_BOOL] = &BOOL_CLASS,
        [VALUE_INT] = &INT_CLASS,        [VALUE_BIGINT] = &INT_CLASS,
        [VALUE_FLOAT] = &FLOAT_CLASS,    [VALUE_STR] = &STR_CLASS,
        [VALUE_BYTES] = &BYTES_CLASS,    [VALUE_LIST] = &LIST_CLASS,
        [VALUE_TUPLE] = &TUPLE_CLASS,    [VALUE_DICT] = &DICT_CLASS,
    };
    if (value.kind == VALUE_OBJECT) {
        return value.object->type;
    }
    return value.kind == VALUE_STR && value.markup ? &MARKUP_CLASS : BY_KIND[value.kind];
}

const char *value_type_name(Value value) {
    return class_of(value)->name;
}

void *object_new(Vm *vm, const Class *type, size_t size) {
    Object *object = vm_calloc(vm, 1, size);
    if (object) {
        object->type = type;
    }
    return object;
}

Value get_self(Vm *vm, Value self) {
    return self;
}

const Builtin *builtin_find(const Builtin *table, Text name) {
    for (; table && table->name; table++) {
        if (text_is_name(name, table->name)) {
            return table;
        }
    }
    return NULL;
}

const Property *property_find(const Property *table, Text name) {
    for (; table && table->name; table++) {
        if (text_is_name(name, table->name)) {
            return table;
        }
    }
    return NULL;
}

/* A method that is not bound yet, with `value` as its self; or else the attribute's value. */
typedef struct {
    const Builtin *method;
    Value value;
} Member;

static bool was_found(Member member) {
    return !is_absent(member.value);
}

static Member refuse_member(Vm *vm, Value value, Text name) {
    return (Member){NULL, raise_error(vm, &UnsupportedError, "'%s.%.*s' is not supported",
                                      value_type_name(value), TEXT_ARG(name))};
}

/* A method that exists and is not implemented. A template may ask whether it is there. */
typedef struct {
    Object object;
    Value owner;
    Text name;
} UnsupportedMethod;

static Value refuse_method(Vm *vm, Value self) {
    const UnsupportedMethod *method = (const UnsupportedMethod *)self.object;
    return refuse_member(vm, method->owner, method->name).value;
}

static Value refuse_call(Vm *vm, Value self, const Arguments *arguments) {
    return refuse_method(vm, self);
}

static Value refuse_attribute(Vm *vm, Value self, Text name) {
    return refuse_method(vm, self);
}

static Value refuse_comparison(Vm *vm, CompareOp op, Value self, Value other) {
    return value_is_callable(other) ? refuse_method(vm, self) : ABSENT;
}

static const Class UNSUPPORTED_METHOD_CLASS = {
    .name = "method",
    .getattr = refuse_attribute,
    .call = refuse_call,
    .repr = refuse_method,
    .hash = refuse_method,
    .compare = refuse_comparison,
};

static Value unsupported_method(Vm *vm, Value owner, Text name) {
    UnsupportedMethod *method = object_new(vm, &UNSUPPORTED_METHOD_CLASS, sizeof *method);
    if (method) {
        method->owner = owner;
        method->name = name;
    }
    return object_value(method);
}

Value unsupported_member(Vm *vm, Value owner, const char *members, Text name) {
    const char *after = text_after_word(name, members, " (");
    if (!after) {
        return ABSENT;
    }
    return *after == '(' ? unsupported_method(vm, owner, name)
                         : refuse_member(vm, owner, name).value;
}

static Member declared_member(Vm *vm, Value value, Text name) {
    for (const Class *type = class_of(value); type; type = type->base) {
        const Property *property = property_find(type->properties, name);
        if (property) {
            return (Member){NULL, property->get(vm, value)};
        }
        const Builtin *method = builtin_find(type->methods, name);
        if (method) {
            return (Member){method, value};
        }
        Value refused =
            type->unsupported ? unsupported_member(vm, value, type->unsupported, name) : ABSENT;
        if (!is_absent(refused)) {
            return (Member){NULL, refused};
        }
    }
    return (Member){NULL, ABSENT};
}

static bool declares_private(Value value, Text name) {
    if (!name.length || name.data[0] != '_') {
        return false;
    }
    for (const Class *type = class_of(value); type; type = type->base) {
        if (text_is_one_of(name, type->private_members)) {
            return true;
        }
    }
    return text_is_one_of(name, OBJECT_MEMBERS);
}

static Member own_member(Vm *vm, Value value, Text name) {
    Member member = declared_member(vm, value, name);
    if (was_found(member)) {
        return member;
    }
    if (declares_private(value, name)) {
        return refuse_member(vm, value, name);
    }
    const Class *type = CLASS_WITH(class_of(value), getattr);
    return (Member){NULL, type ? type->getattr(vm, value, name) : ABSENT};
}

static Member find_member(Vm *vm, Value value, Text name) {
    do {
        if (is_failed(value)) {
            return (Member){NULL, FAILED};
        }
        Member member = own_member(vm, value, name);
        if (is_failed(member.value) && vm_catch(vm, &AttributeError)) {
            break;
        }
        if (was_found(member)) {
            return member;
        }
    } while (unwrap_once(vm, &value));
    return (Member){NULL, ABSENT};
}

Value value_getattr(Vm *vm, Value value, Text name) {
    Member member = find_member(vm, value, name);
    return member.method ? builtin_value(vm, member.method, member.value) : member.value;
}

static Value raise_no_member(Vm *vm, Value value, Text name) {
    return raise_error_with(vm, &AttributeError, wrong_type(value),
                            "'%s' object has no attribute '%.*s'", value_type_name(value),
                            TEXT_ARG(name));
}

Value value_member(Vm *vm, Value value, Text name) {
    Value member = value_getattr(vm, value, name);
    return is_absent(member) ? raise_no_member(vm, value, name) : member;
}

Answer value_has_private(Vm *vm, Value value, Text name) {
    Value inner = value;
    do {
        if (is_failed(inner)) {
            return ANSWER_FAILED;
        }
        if (declares_private(inner, name)) {
            return ANSWER_YES;
        }
    } while (unwrap_once(vm, &inner));
    Member member = find_member(vm, value, name);
    return is_failed(member.value) ? ANSWER_FAILED : answer_of(was_found(member));
}

bool value_is_callable(Value value) {
    return value.kind == VALUE_OBJECT && CLASS_WITH(value.object->type, call);
}

Value value_call(Vm *vm, Value callee, const Arguments *arguments) {
    const Class *type = RESOLVE(vm, &callee, call);
    if (!type || vm_failed(vm)) {
        return raise_for_type(vm, "'%s' object is not callable", callee);
    }
    return type->call(vm, callee, arguments);
}

Value value_call_method(Vm *vm, Value value, Text name, const Arguments *arguments) {
    Member member = find_member(vm, value, name);
    if (member.method) {
        return builtin_call(vm, member.method, member.value, arguments);
    }
    if (!was_found(member)) {
        return raise_no_member(vm, value, name);
    }
    return value_call(vm, member.value, arguments);
}

Value value_invoke(Vm *vm, Value value, const char *name, const Value *arguments, size_t count) {
    return value_call_method(vm, value, text_of(name), &(Arguments){arguments, count});
}
