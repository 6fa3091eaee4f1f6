/* Functions written in C: binding Python's arguments to a signature, reading them, and the callable
 * value that stands for one. */
#include "value/classes.h"

/* A signature, taken apart. Parameters are numbered as written, `*args` and `**kwargs` included. */
typedef struct {
    uint32_t required; /* one bit for each parameter */
    size_t count;
    size_t positional;      /* how many can be given by position */
    size_t positional_only; /* how many come before the "/" */
    bool has_rest;          /* `*args`, which is parameter number `positional` */
    bool has_keywords;      /* `**kwargs`, which is the last */
    bool past_star;
} Signature;

typedef struct {
    const char *function;
    Signature signature;
    Text names[MOST_PARAMETERS];
    Value values[MOST_PARAMETERS];
} Binding;

static void add_parameter(Binding *binding, Text word) {
    Signature *signature = &binding->signature;
    if (word.data[0] == '/') {
        signature->positional_only = signature->count;
    } else if (word.data[0] == '*') {
        signature->past_star = true;
        if (word.length > 1) {
            *(word.data[1] == '*' ? &signature->has_keywords : &signature->has_rest) = true;
            binding->names[signature->count++] = TEXT("");
        }
    } else {
        bool optional = word.data[word.length - 1] == '?';
        signature->required |= (uint32_t)!optional << signature->count;
        binding->names[signature->count++] = (Text){word.data, word.length - optional};
        signature->positional += !signature->past_star;
    }
}

static void read_signature(Binding *binding, const char *at) {
    binding->signature = (Signature){0};
    while (at && *at) {
        const char *start = at;
        while (*at && *at != ',') {
            at++;
        }
        add_parameter(binding, (Text){start, (size_t)(at - start)});
        while (*at == ',' || *at == ' ') {
            at++;
        }
    }
}

static bool bind_positional(Vm *vm, Binding *binding, const Arguments *arguments) {
    const Signature *signature = &binding->signature;
    size_t most = signature->positional;
    for (size_t at = 0; at < signature->count; at++) {
        binding->values[at] =
            at < most && at < arguments->count ? arguments->positional[at] : ABSENT;
    }
    size_t extra = arguments->count > most ? arguments->count - most : 0;
    if (signature->has_rest) {
        binding->values[most] = tuple_of(vm, extra ? arguments->positional + most : NULL, extra);
        return !is_failed(binding->values[most]);
    }
    return !extra || vm_fail(vm, &TypeError, "%s() takes at most %zu argument%s (%zu given)",
                             binding->function, most, most == 1 ? "" : "s", arguments->count);
}

static bool refuse_repeated(Vm *vm, const Binding *binding, Text name) {
    return vm_fail(vm, &TypeError, "%s() got multiple values for argument '%.*s'",
                   binding->function, TEXT_ARG(name));
}

static bool bind_keyword(Vm *vm, Binding *binding, Keyword keyword) {
    const Signature *signature = &binding->signature;
    for (size_t at = signature->positional_only; at < signature->count; at++) {
        if (keyword.name.length && text_equal(binding->names[at], keyword.name)) {
            bool is_free = is_absent(binding->values[at]);
            binding->values[at] = keyword.value;
            return is_free || refuse_repeated(vm, binding, keyword.name);
        }
    }
    if (!signature->has_keywords) {
        return vm_fail(vm, &TypeError, "%s() got an unexpected keyword argument '%.*s'",
                       binding->function, TEXT_ARG(keyword.name));
    }
    Value others = binding->values[signature->count - 1];
    size_t before = count_of(others);
    return dict_set(vm, others, str_value(keyword.name), keyword.value) &&
           (count_of(others) > before || refuse_repeated(vm, binding, keyword.name));
}

static bool bind_keywords(Vm *vm, Binding *binding, const Arguments *arguments) {
    if (binding->signature.has_keywords) {
        binding->values[binding->signature.count - 1] = dict_new(vm);
    }
    vm_charge(vm, arguments->keyword_count / 2);
    for (size_t at = 0; at < arguments->keyword_count && !vm_failed(vm); at++) {
        bind_keyword(vm, binding, arguments->keywords[at]);
    }
    return !vm_failed(vm);
}

static bool check_required(Vm *vm, const Binding *binding) {
    for (size_t at = 0; at < binding->signature.count; at++) {
        if ((binding->signature.required >> at & 1) && is_absent(binding->values[at])) {
            return vm_fail(vm, &TypeError, "%s() missing required argument: '%.*s'",
                           binding->function, TEXT_ARG(binding->names[at]));
        }
    }
    return true;
}

Value builtin_call(Vm *vm, const Builtin *builtin, Value self, const Arguments *arguments) {
    Binding binding; /* calls are frequent, so its arrays are not cleared */
    binding.function = builtin->name;
    read_signature(&binding, builtin->signature);
    if (!vm_spend(vm, 1) || !bind_positional(vm, &binding, arguments) ||
        !bind_keywords(vm, &binding, arguments) || !check_required(vm, &binding)) {
        return FAILED;
    }
    return builtin->call(vm, self, binding.values);
}

typedef struct {
    Object object;
    const Builtin *builtin;
    Value self;
} Callable;

static const Class CALLABLE_CLASS;

static Value callable_call(Vm *vm, Value self, const Arguments *arguments) {
    const Callable *callable = (const Callable *)self.object;
    return builtin_call(vm, callable->builtin, callable->self, arguments);
}

static Value callable_compare(Vm *vm, CompareOp op, Value self, Value other) {
    const Callable *left = (const Callable *)self.object;
    const Callable *right = object_as(other, &CALLABLE_CLASS);
    if (op != OP_EQ || !right) {
        return ABSENT;
    }
    charge_for_bytes(vm, left->self.length);
    return bool_value(left->builtin == right->builtin && value_is(left->self, right->self));
}

static Value callable_hash(Vm *vm, Value self) {
    return int_value((int64_t)(intptr_t)((const Callable *)self.object)->builtin);
}

static const Class CALLABLE_CLASS = {
    "builtin_function_or_method",
    .private_members = "__call__ __module__ __name__ __qualname__ __self__ __text_signature__",
    .call = callable_call,
    .compare = callable_compare,
    .hash = callable_hash,
};

/* What Python defines with `def` has more members than what it writes in C. */
static const Class FUNCTION_CLASS = {
    "function",
    .base = &CALLABLE_CLASS,
    .private_members = "__annotations__ __builtins__ __closure__ __code__ __defaults__ __dict__ "
                       "__get__ __globals__ __kwdefaults__",
};

static const Class METHOD_CLASS = {"method", .base = &FUNCTION_CLASS,
                                   .private_members = "__func__"};

Value builtin_value(Vm *vm, const Builtin *builtin, Value self) {
    const Class *type = class_of(self)->module ? &METHOD_CLASS : &CALLABLE_CLASS;
    Callable *callable = object_new(vm, is_absent(self) ? &FUNCTION_CLASS : type, sizeof *callable);
    if (!callable || is_failed(self)) {
        return FAILED;
    }
    *callable = (Callable){callable->object, builtin, self};
    return object_value(callable);
}

Value builtin_receiver(Value callable, const Builtin **method) {
    const Callable *bound = object_as(callable, &CALLABLE_CLASS);
    if (!bound) {
        return ABSENT;
    }
    *method = bound->builtin;
    return bound->self;
}

bool argument_int(Vm *vm, Value argument, int64_t *out) {
    Value value = value_unwrap(vm, argument);
    if (value.kind == VALUE_INT || value.kind == VALUE_BOOL) {
        *out = value.integer;
    } else if (value.kind == VALUE_BIGINT) {
        return vm_fail(vm, &OverflowError, "Python int too large to convert to C long");
    } else if (!is_absent(value)) {
        return vm_fail_with(vm, &TypeError, wrong_type(argument),
                            "'%s' object cannot be interpreted as an integer",
                            value_type_name(argument));
    }
    return true;
}

bool argument_c_int(Vm *vm, Value argument, int *out) {
    int64_t wide = *out;
    if (!argument_int(vm, argument, &wide)) {
        return false;
    }
    *out = (int)wide;
    return *out == wide || vm_fail(vm, &OverflowError, "Python int too large to convert to C int");
}

bool argument_byte(Vm *vm, Value argument, char *out) {
    int64_t number = -1;
    if (argument.kind != VALUE_BIGINT && !argument_int(vm, argument, &number)) {
        return false;
    }
    *out = (char)number;
    return (number >= 0 && number <= UINT8_MAX) ||
           vm_fail(vm, &ValueError, "byte must be in range(0, 256)");
}

bool argument_float(Vm *vm, Value argument, double *out) {
    if (is_absent(argument)) {
        return true;
    }
    const Class *type = RESOLVE(vm, &argument, to_float);
    if (!type || argument.kind == VALUE_STR || argument.kind == VALUE_BYTES) {
        return vm_fail_with(vm, &TypeError, wrong_type(argument), "must be real number, not %s",
                            value_type_name(argument));
    }
    Value real = type->to_float(vm, argument);
    return !is_failed(real) && number_to_double(vm, real, out);
}

bool argument_text(Vm *vm, Value argument, Text *out) {
    Value value = value_base(vm, argument);
    if (value.kind == VALUE_STR) {
        *out = value_text(value);
    } else if (!is_absent(value)) {
        return vm_fail_with(vm, &TypeError, wrong_type(argument), "argument must be str, not %s",
                            value_type_name(argument));
    }
    return true;
}

bool argument_truth(Vm *vm, Value argument, bool *out) {
    Answer truth = is_absent(argument) ? answer_of(*out) : value_truth(vm, argument);
    *out = truth == ANSWER_YES;
    return truth != ANSWER_FAILED;
}
