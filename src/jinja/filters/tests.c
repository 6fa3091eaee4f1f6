/* Jinja's tests: what follows `is`, and what select and reject call by name. */
#include "jinja/builtins.h"
#include "jinja/filters/traits.h"
#include "jinja/undefined.h"
#include "value/markup.h"
#include "value/number.h"
#include "value/ops.h"

/* Asking about a type can wake a lazy value, and so fail. */
static Value outcome(const Vm *vm, bool holds) {
    return vm_failed(vm) ? FAILED : bool_value(holds);
}

static Value test_defined(Vm *vm, Value self, const Value *args) {
    return bool_value(!is_undefined(args[0]));
}

static Value test_undefined(Vm *vm, Value self, const Value *args) {
    return bool_value(is_undefined(args[0]));
}

static Value test_none(Vm *vm, Value self, const Value *args) {
    return bool_value(is_none(args[0]));
}

static Value test_boolean(Vm *vm, Value self, const Value *args) {
    return bool_value(args[0].kind == VALUE_BOOL);
}

static Value test_true(Vm *vm, Value self, const Value *args) {
    return bool_value(value_is(args[0], bool_value(true)));
}

static Value test_false(Vm *vm, Value self, const Value *args) {
    return bool_value(value_is(args[0], bool_value(false)));
}

static Value test_integer(Vm *vm, Value self, const Value *args) {
    return outcome(vm, args[0].kind != VALUE_BOOL && is_integer(value_unwrap(vm, args[0])));
}

static Value test_float(Vm *vm, Value self, const Value *args) {
    return outcome(vm, value_unwrap(vm, args[0]).kind == VALUE_FLOAT);
}

static Value test_number(Vm *vm, Value self, const Value *args) {
    return outcome(vm, is_number(value_unwrap(vm, args[0])));
}

static Value test_string(Vm *vm, Value self, const Value *args) {
    return outcome(vm, is_string(vm, args[0]));
}

static Value test_mapping(Vm *vm, Value self, const Value *args) {
    return outcome(vm, is_mapping(vm, args[0]));
}

/* Whatever has a length and items, so a dict too. Any Python error in asking means no. */
static Value test_sequence(Vm *vm, Value self, const Value *args) {
    if (!is_failed(value_length(vm, args[0]))) {
        return outcome(vm, has_getitem(vm, args[0]));
    }
    vm_catch_any(vm);
    return outcome(vm, false);
}

static Value test_iterable(Vm *vm, Value self, const Value *args) {
    value_iterate(vm, args[0]);
    return outcome(vm, !vm_catch(vm, &TypeError));
}

static Value test_callable(Vm *vm, Value self, const Value *args) {
    return bool_value(value_is_callable(args[0]));
}

static Value test_escaped(Vm *vm, Value self, const Value *args) {
    return outcome(vm, markup_has_html(vm, args[0]));
}

static Value test_lower(Vm *vm, Value self, const Value *args) {
    return value_invoke(vm, value_str(vm, args[0]), "islower", NULL, 0);
}

static Value test_upper(Vm *vm, Value self, const Value *args) {
    return value_invoke(vm, value_str(vm, args[0]), "isupper", NULL, 0);
}

static Value leaves_remainder(Vm *vm, Value value, Value divisor, int64_t remainder) {
    Value actual = value_binary(vm, OP_MOD, value, divisor);
    return answer_value(value_compare(vm, OP_EQ, actual, int_value(remainder)));
}

static Value test_odd(Vm *vm, Value self, const Value *args) {
    return leaves_remainder(vm, args[0], int_value(2), 1);
}

static Value test_even(Vm *vm, Value self, const Value *args) {
    return leaves_remainder(vm, args[0], int_value(2), 0);
}

static Value test_divisibleby(Vm *vm, Value self, const Value *args) {
    return leaves_remainder(vm, args[0], args[1], 0);
}

/* What a value spells as a key of the environment's tables: nothing, unless it is a str. */
static Text table_key(Vm *vm, Value value) {
    Value name = is_failed(value_hash(vm, value)) ? FAILED : value_unwrap(vm, value);
    return name.kind == VALUE_STR ? value_text(name) : TEXT("");
}

static Value test_filter(Vm *vm, Value self, const Value *args) {
    return outcome(vm,
                   environment_filter(evaluation_of(self)->environment, table_key(vm, args[0])));
}

static Value test_test(Vm *vm, Value self, const Value *args) {
    return outcome(vm, jinja_test(table_key(vm, args[0])));
}

/* Whether Python may hold this value once or twice, depending on how it was computed. */
static bool is_shared_by_chance(Value value) {
    enum { LEAST_SHARED_INT = -5, GREATEST_SHARED_INT = 256 };
    if (value.kind == VALUE_INT) {
        return value.integer < LEAST_SHARED_INT || value.integer > GREATEST_SHARED_INT;
    }
    return value.kind == VALUE_FLOAT || value.kind == VALUE_STR || value.kind == VALUE_BYTES;
}

/* Two of these that are equal may be one object to Python: an enum's member, a constant tuple. */
static bool may_be_merged(Vm *vm, Value value) {
    return value.kind == VALUE_BIGINT || value.kind == VALUE_TUPLE ||
           (value.kind == VALUE_OBJECT && value_base(vm, value).kind != VALUE_OBJECT);
}

static Value test_sameas(Vm *vm, Value self, const Value *args) {
    bool is_same = value_is(args[0], args[1]);
    bool is_unknown = is_same ? is_shared_by_chance(args[0])
                              : args[0].kind == args[1].kind && may_be_merged(vm, args[0]) &&
                                    value_compare(vm, OP_EQ, args[0], args[1]) == ANSWER_YES;
    if (is_unknown) {
        return raise_error(vm, &UnsupportedError,
                           "whether two equal '%s' values are one object is up to Python; use ==",
                           value_type_name(args[0]));
    }
    return outcome(vm, is_same);
}

static Value test_in(Vm *vm, Value self, const Value *args) {
    return answer_value(value_contains(vm, args[1], args[0]));
}

static Value test_eq(Vm *vm, Value self, const Value *args) {
    return answer_value(value_compare(vm, OP_EQ, args[0], args[1]));
}

static Value test_ne(Vm *vm, Value self, const Value *args) {
    return answer_value(value_compare(vm, OP_NE, args[0], args[1]));
}

static Value test_lt(Vm *vm, Value self, const Value *args) {
    return answer_value(value_compare(vm, OP_LT, args[0], args[1]));
}

static Value test_le(Vm *vm, Value self, const Value *args) {
    return answer_value(value_compare(vm, OP_LE, args[0], args[1]));
}

static Value test_gt(Vm *vm, Value self, const Value *args) {
    return answer_value(value_compare(vm, OP_GT, args[0], args[1]));
}

static Value test_ge(Vm *vm, Value self, const Value *args) {
    return answer_value(value_compare(vm, OP_GE, args[0], args[1]));
}

static const Builtin TESTS[] = {
    {"defined", "value", test_defined},
    {"undefined", "value", test_undefined},
    {"none", "value", test_none},
    {"boolean", "value", test_boolean},
    {"true", "value", test_true},
    {"false", "value", test_false},
    {"integer", "value", test_integer},
    {"float", "value", test_float},
    {"number", "value", test_number},
    {"string", "value", test_string},
    {"mapping", "value", test_mapping},
    {"sequence", "value", test_sequence},
    {"iterable", "value", test_iterable},
    {"callable", "obj, /", test_callable},
    {"escaped", "value", test_escaped},
    {"lower", "value", test_lower},
    {"upper", "value", test_upper},
    {"odd", "value", test_odd},
    {"even", "value", test_even},
    {"divisibleby", "value, num", test_divisibleby},
    {"filter", "value", test_filter},
    {"test", "value", test_test},
    {"sameas", "value, other", test_sameas},
    {"in", "value, seq", test_in},
    {"eq", "a, b, /", test_eq},
    {"==", "a, b, /", test_eq},
    {"equalto", "a, b, /", test_eq},
    {"ne", "a, b, /", test_ne},
    {"!=", "a, b, /", test_ne},
    {"lt", "a, b, /", test_lt},
    {"<", "a, b, /", test_lt},
    {"lessthan", "a, b, /", test_lt},
    {"le", "a, b, /", test_le},
    {"<=", "a, b, /", test_le},
    {"gt", "a, b, /", test_gt},
    {">", "a, b, /", test_gt},
    {"greaterthan", "a, b, /", test_gt},
    {"ge", "a, b, /", test_ge},
    {">=", "a, b, /", test_ge},
    {NULL},
};

const Builtin *jinja_test(Text name) {
    return builtin_find(TESTS, name);
}
