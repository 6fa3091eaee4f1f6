/* The class set, kept as the keys of a dict.
 *
 * Python's order is certain in two cases: a set of at most one member, and one that has only ever
 * held integers below 8, each of which sits in the slot of its own number. */
#include "value/set.h"

#include "value/classes.h"

enum { SMALLEST_TABLE = 8 };

typedef struct {
    Object object;
    Value members;
    bool is_scrambled;
} Set;

static Set *set_of(Value self) {
    return (Set *)self.object;
}

Value set_in_any_order(Vm *vm, Value value) {
    return object_as(value, &SET_CLASS) ? list_from(vm, set_of(value)->members) : value;
}

static Value iterate_in_any_order(Vm *vm, Value iterable) {
    return value_iterate(vm, set_in_any_order(vm, iterable));
}

static bool add(Vm *vm, Value self, Value member) {
    bool is_small = (member.kind == VALUE_INT || member.kind == VALUE_BOOL) &&
                    member.integer >= 0 && member.integer < SMALLEST_TABLE;
    set_of(self)->is_scrambled |= !is_small;
    return dict_set(vm, set_of(self)->members, member, NONE);
}

/* Python looks a set up as a frozenset, and none of those can be made here. */
static Value discard(Vm *vm, Value self, Value member) {
    return object_as(member, &SET_CLASS) ? ABSENT : dict_remove(vm, set_of(self)->members, member);
}

static Answer set_contains(Vm *vm, Value self, Value item) {
    return object_as(item, &SET_CLASS) ? ANSWER_NO
                                       : value_contains(vm, set_of(self)->members, item);
}

/* Each changes `self` by the members of `other` and gives it back. */
typedef Value (*Change)(Vm *vm, Value self, Value other);

static Value add_all(Vm *vm, Value self, Value other) {
    Value iterator = iterate_in_any_order(vm, other);
    for (Value member; iterator_take(vm, iterator, &member);) {
        add(vm, self, member);
    }
    if (!vm_failed(vm) && object_as(other, &SET_CLASS)) { /* a copy keeps the slots */
        set_of(self)->is_scrambled |= set_of(other)->is_scrambled;
    }
    return value_if(!vm_failed(vm), self);
}

Value set_from(Vm *vm, Value iterable) {
    Set *set = object_new(vm, &SET_CLASS, sizeof *set);
    if (!set) {
        return FAILED;
    }
    set->members = dict_new(vm);
    Value self = value_if(!vm_failed(vm), object_value(set));
    return is_absent(iterable) ? self : add_all(vm, self, iterable);
}

/* The members of `iterable` that are in `set`, or those that are not. */
static Value select_members(Vm *vm, Value iterable, Value set, Answer wanted) {
    Value selected = set_from(vm, ABSENT);
    Value iterator = iterate_in_any_order(vm, iterable);
    for (Value member; iterator_take(vm, iterator, &member);) {
        if (value_contains(vm, set_of(set)->members, member) == wanted) {
            add(vm, selected, member);
        }
    }
    return value_if(!vm_failed(vm), selected);
}

static Value replace_members(Value self, Value replacement) {
    if (is_failed(replacement)) {
        return FAILED;
    }
    set_of(self)->members = set_of(replacement)->members;
    set_of(self)->is_scrambled |= set_of(replacement)->is_scrambled;
    return self;
}

static Value remove_all(Vm *vm, Value self, Value other) {
    return replace_members(self, select_members(vm, self, set_from(vm, other), ANSWER_NO));
}

static Value keep_common(Vm *vm, Value self, Value other) {
    return replace_members(self, select_members(vm, other, self, ANSWER_YES));
}

static Value toggle_all(Vm *vm, Value self, Value other) {
    Value others = set_from(vm, other);
    Value added = select_members(vm, others, self, ANSWER_NO);
    return add_all(vm, remove_all(vm, self, others), added);
}

static Value apply_each(Vm *vm, Change change, Value self, Value others) {
    for (size_t at = 0; at < others.list->length && !is_failed(self); at++) {
        self = change(vm, self, others.list->items[at]);
    }
    return self;
}

/* Whether `container` gives `wanted` for every member of `iterable`. */
static Value all_answer(Vm *vm, Value iterable, Value container, Answer wanted) {
    Value iterator = iterate_in_any_order(vm, iterable);
    bool all = true;
    for (Value member; all && iterator_take(vm, iterator, &member);) {
        all = value_contains(vm, container, member) == wanted;
    }
    return value_if(!vm_failed(vm), bool_value(all));
}

static bool is_view(Value value) {
    return object_as(value, &SETLIKE_CLASS) && !object_as(value, &SET_CLASS);
}

static Value setlike_compare(Vm *vm, CompareOp op, Value self, Value other) {
    if (op == OP_NE || !object_as(other, &SETLIKE_CLASS) || (!is_view(self) && is_view(other))) {
        return ABSENT;
    }
    int64_t left = value_length(vm, self).integer;
    int64_t right = value_length(vm, other).integer;
    if (!order_satisfies(op, THREE_WAY(left, right))) {
        return bool_value(false);
    }
    return op == OP_GT || op == OP_GE ? all_answer(vm, other, self, ANSWER_YES)
                                      : all_answer(vm, self, other, ANSWER_YES);
}

/* A view subtracts, and is subtracted from, any iterable; a set only another set. */
static Value setlike_binary(Vm *vm, BinaryOp op, Value left, Value right) {
    bool are_sets = object_as(left, &SET_CLASS) && object_as(right, &SET_CLASS);
    if (op != OP_SUB || !(are_sets || is_view(left) || is_view(right))) {
        return ABSENT;
    }
    return remove_all(vm, set_from(vm, left), right);
}

static Value method_isdisjoint(Vm *vm, Value self, const Value *args) {
    return all_answer(vm, args[0], self, ANSWER_NO);
}

static const Builtin SETLIKE_METHODS[] = {{"isdisjoint", "other, /", method_isdisjoint}, {NULL}};

const Class SETLIKE_CLASS = {
    "set",
    .methods = SETLIKE_METHODS,
    .private_members = "__and__ __contains__ __or__ __rand__ __ror__ __rsub__ __rxor__ __sub__ "
                       "__xor__",
    .binary = setlike_binary,
    .compare = setlike_compare,
};

static Value set_length(Vm *vm, Value self) {
    return value_length(vm, set_of(self)->members);
}

static Value members_in_order(Vm *vm, Value self) {
    if (set_of(self)->is_scrambled && set_of(self)->members.dict->length > 1) {
        return raise_error(vm, &UnsupportedError,
                           "the order of a set depends on Python's hashes; sort it first");
    }
    Value members = set_in_any_order(vm, self);
    return value_if(list_sort(vm, members, ABSENT, false), members);
}

static Value set_repr(Vm *vm, Value self) {
    if (!set_of(self)->members.dict->length) {
        return STR("set()");
    }
    Value list = value_repr(vm, members_in_order(vm, self));
    return is_failed(list) ? FAILED
                           : str_printf(vm, "{%.*s}", (int)list.length - 2, list.bytes + 1);
}

static Value none_unless_failed(Value result) {
    return value_if(!is_failed(result), NONE);
}

static Value method_add(Vm *vm, Value self, const Value *args) {
    return value_if(add(vm, self, args[0]), NONE);
}

static Value method_clear(Vm *vm, Value self, const Value *args) {
    return none_unless_failed(replace_members(self, set_from(vm, ABSENT)));
}

static Value method_copy(Vm *vm, Value self, const Value *args) {
    return set_from(vm, self);
}

static Value method_discard(Vm *vm, Value self, const Value *args) {
    return none_unless_failed(discard(vm, self, args[0]));
}

static Value method_remove(Vm *vm, Value self, const Value *args) {
    Value removed = discard(vm, self, args[0]);
    return is_absent(removed) ? raise_missing_key(vm, args[0]) : removed;
}

/* Python goes on from where it last popped, which is not followed here. */
static Value method_pop(Vm *vm, Value self, const Value *args) {
    Value members = members_in_order(vm, self);
    if (is_failed(members) || !members.list->length) {
        return raise_missing_key(vm, STR("pop from an empty set"));
    }
    set_of(self)->is_scrambled = true;
    return value_if(!is_failed(discard(vm, self, members.list->items[0])), members.list->items[0]);
}

static Value method_union(Vm *vm, Value self, const Value *args) {
    return apply_each(vm, add_all, set_from(vm, self), args[0]);
}

static Value method_update(Vm *vm, Value self, const Value *args) {
    return none_unless_failed(apply_each(vm, add_all, self, args[0]));
}

static Value method_difference(Vm *vm, Value self, const Value *args) {
    return apply_each(vm, remove_all, set_from(vm, self), args[0]);
}

static Value method_difference_update(Vm *vm, Value self, const Value *args) {
    return none_unless_failed(apply_each(vm, remove_all, self, args[0]));
}

static Value method_intersection(Vm *vm, Value self, const Value *args) {
    return apply_each(vm, keep_common, set_from(vm, self), args[0]);
}

static Value method_intersection_update(Vm *vm, Value self, const Value *args) {
    return none_unless_failed(apply_each(vm, keep_common, self, args[0]));
}

static Value method_symmetric_difference(Vm *vm, Value self, const Value *args) {
    return toggle_all(vm, set_from(vm, self), args[0]);
}

static Value method_symmetric_difference_update(Vm *vm, Value self, const Value *args) {
    return none_unless_failed(toggle_all(vm, self, args[0]));
}

static Value method_issubset(Vm *vm, Value self, const Value *args) {
    return all_answer(vm, self, set_from(vm, args[0]), ANSWER_YES);
}

static Value method_issuperset(Vm *vm, Value self, const Value *args) {
    return all_answer(vm, args[0], set_of(self)->members, ANSWER_YES);
}

static const Builtin SET_METHODS[] = {
    {"add", "element, /", method_add},
    {"clear", "", method_clear},
    {"copy", "", method_copy},
    {"difference", "*others", method_difference},
    {"difference_update", "*others", method_difference_update},
    {"discard", "element, /", method_discard},
    {"intersection", "*others", method_intersection},
    {"intersection_update", "*others", method_intersection_update},
    {"issubset", "other, /", method_issubset},
    {"issuperset", "other, /", method_issuperset},
    {"pop", "", method_pop},
    {"remove", "element, /", method_remove},
    {"symmetric_difference", "other, /", method_symmetric_difference},
    {"symmetric_difference_update", "other, /", method_symmetric_difference_update},
    {"union", "*others", method_union},
    {"update", "*others", method_update},
    {NULL},
};

const Class SET_CLASS = {
    "set",
    .base = &SETLIKE_CLASS,
    .methods = SET_METHODS,
    .private_members = "__class_getitem__ __iand__ __ior__ __isub__ __iter__ __ixor__ __len__",
    .repr = set_repr,
    .length = set_length,
    .iterate = members_in_order,
    .contains = set_contains,
};
