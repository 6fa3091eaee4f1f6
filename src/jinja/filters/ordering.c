/* Filters that compare items: sort, dictsort, groupby, min and max. */
#include "jinja/errors.h"
#include "jinja/filters/selector.h"
#include "jinja/filters/tables.h"
#include "jinja/filters/traits.h"
#include "jinja/undefined.h"
#include "value/containers.h"
#include "value/iterator.h"
#include "value/ops.h"
#include "value/set.h"

typedef struct {
    Selector *selectors;
    size_t count;
    /* The key is a list of the selected parts. Lists skip parts that are equal, so that items
     * with no order, such as two Nones, can still be sorted. */
    bool as_list;
} SortKey;

static Value sort_key_of(Vm *vm, const SortKey *key, Value item) {
    if (!key->as_list) {
        return selector_apply(vm, key->selectors, item);
    }
    Value parts = list_new(vm);
    for (size_t i = 0; i < key->count; i++) {
        if (!list_append(vm, parts, selector_apply(vm, &key->selectors[i], item))) {
            return FAILED;
        }
    }
    return parts;
}

/* Python's sorted(). `reverse` must be an integer, not merely true or false. */
static Value sorted_by(Vm *vm, Value iterable, const SortKey *key, Value reverse) {
    Value items = list_from(vm, iterable);
    Value keys = list_new(vm);
    int64_t descending = 0;
    if (vm_failed(vm) || !argument_int(vm, reverse, &descending)) {
        return FAILED;
    }
    for (size_t i = 0; i < items.list->length; i++) {
        if (!list_append(vm, keys, sort_key_of(vm, key, items.list->items[i]))) {
            return FAILED;
        }
    }
    return list_sort(vm, items, keys, descending != 0) ? items : FAILED;
}

enum { SORT_PARAMETERS = 4, EXTREME_PARAMETERS = 3 };

/* A set's order is not known, but it only matters between items that tie. So `filter` is applied to
 * the members both forwards and backwards, and to the set itself only if that made a difference. */
static Value in_any_order(Vm *vm, Value (*filter)(Vm *, Value, const Value *), Value self,
                          const Value *args, size_t count) {
    if (!object_as(args[0], &SET_CLASS)) {
        return filter(vm, self, args);
    }
    Value copy[SORT_PARAMETERS];
    memcpy(copy, args, count * sizeof *args);
    copy[0] = set_in_any_order(vm, args[0]);
    Value forwards = filter(vm, self, copy);
    if (is_failed(forwards) || is_undefined(forwards)) {
        return forwards;
    }
    copy[0] = value_reversed(vm, copy[0]);
    Answer same = value_compare(vm, OP_EQ, forwards, filter(vm, self, copy));
    if (same == ANSWER_FAILED) {
        return FAILED;
    }
    return same == ANSWER_YES ? forwards : filter(vm, self, args);
}

static Value sort_items(Vm *vm, Value self, const Value *args) {
    Value attribute = value_or(args[3], NONE);
    Value paths = is_string(vm, attribute)
                      ? value_invoke(vm, attribute, "split", (Value[]){STR(",")}, 1)
                      : list_of(vm, &attribute, 1);
    if (is_failed(paths)) {
        return FAILED;
    }
    SortKey key = {vm_calloc(vm, paths.list->length, sizeof(Selector)), paths.list->length, true};
    for (size_t i = 0; i < key.count; i++) {
        if (!key.selectors || !selector_init(vm, &key.selectors[i], self, paths.list->items[i]) ||
            !selector_set_case(vm, &key.selectors[i], args[2])) {
            return FAILED;
        }
    }
    return sorted_by(vm, args[0], &key, args[1]);
}

static Value filter_sort(Vm *vm, Value self, const Value *args) {
    return in_any_order(vm, sort_items, self, args, SORT_PARAMETERS);
}

/* The place in a dict's pair that `by` names. */
static Value pair_index(Vm *vm, Value by) {
    if (value_compare(vm, OP_EQ, by, STR("key")) == ANSWER_YES) {
        return int_value(0);
    }
    if (!vm_failed(vm) && value_compare(vm, OP_EQ, by, STR("value")) == ANSWER_YES) {
        return int_value(1);
    }
    return raise_error(vm, &FilterArgumentError,
                       "You can only sort by either \"key\" or \"value\"");
}

static Value filter_dictsort(Vm *vm, Value self, const Value *args) {
    Value index = pair_index(vm, value_or(args[2], STR("key")));
    if (is_failed(index)) {
        return FAILED;
    }
    Value pairs = list_from(vm, value_invoke(vm, args[0], "items", NULL, 0));
    Selector selector;
    if (is_failed(pairs) || !selector_init(vm, &selector, self, index) ||
        (pairs.list->length > 0 && !selector_set_case(vm, &selector, args[1]))) {
        return FAILED;
    }
    return sorted_by(vm, pairs, &(SortKey){&selector, 1}, args[3]);
}

/* One result of groupby: the named tuple (grouper, list), which prints as a plain one. */
typedef struct {
    Object object;
    Value pair;
} Group;

static Value group_pair(Vm *vm, Value self) {
    return ((const Group *)self.object)->pair;
}

static Value group_grouper(Vm *vm, Value self) {
    return group_pair(vm, self).list->items[0];
}

static Value group_list(Vm *vm, Value self) {
    return group_pair(vm, self).list->items[1];
}

static const Property GROUP_PROPERTIES[] = {
    {"grouper", group_grouper},
    {"list", group_list},
    {NULL},
};

static const Class GROUP_CLASS = {
    .name = "_GroupTuple",
    .module = "jinja2.filters",
    .properties = GROUP_PROPERTIES,
    .unsupported = "_asdict _field_defaults _fields _make _replace",
    .unwrap = group_pair,
};

/* Adds a group that is named after `item` as it is spelt, and gives its empty list of members. */
static Value open_group(Vm *vm, Value groups, Selector selector, Value item) {
    selector.ignore_case = false;
    Value members = list_new(vm);
    Value pair = tuple_pair(vm, selector_apply(vm, &selector, item), members);
    Group *group = object_new(vm, &GROUP_CLASS, sizeof *group);
    if (vm_failed(vm)) {
        return FAILED;
    }
    group->pair = pair;
    return list_append(vm, groups, object_value(group)) ? members : FAILED;
}

static Value filter_groupby(Vm *vm, Value self, const Value *args) {
    Selector selector;
    if (!selector_init(vm, &selector, self, args[1]) ||
        !selector_set_case(vm, &selector, args[3])) {
        return FAILED;
    }
    selector.fallback = args[2];
    Value items = sorted_by(vm, args[0], &(SortKey){&selector, 1}, ABSENT);
    Value groups = list_new(vm);
    Value group_key = ABSENT;
    Value members = ABSENT;
    for (size_t i = 0; !vm_failed(vm) && i < items.list->length; i++) {
        Value item = items.list->items[i];
        Value key = selector_apply(vm, &selector, item);
        if (i == 0 ||
            (!value_is(group_key, key) && value_compare(vm, OP_EQ, group_key, key) != ANSWER_YES)) {
            group_key = key;
            members = open_group(vm, groups, selector, item);
        }
        list_append(vm, members, item);
    }
    return vm_failed(vm) ? FAILED : groups;
}

/* The first item that no later one beats. */
static Value extreme(Vm *vm, Value self, const Value *args, CompareOp beats) {
    Value items = value_iterate(vm, args[0]);
    Value best = value_next(vm, items);
    if (is_absent(best)) {
        return undefined_hint(vm, evaluation_of(self)->environment,
                              TEXT("No aggregated item, sequence was empty."));
    }
    Selector selector;
    if (is_failed(best) || !selector_init(vm, &selector, self, args[2]) ||
        !selector_set_case(vm, &selector, args[1])) {
        return FAILED;
    }
    Value best_key = selector_apply(vm, &selector, best);
    for (Value item; !vm_failed(vm) && iterator_take(vm, items, &item);) {
        Value key = selector_apply(vm, &selector, item);
        if (value_compare(vm, beats, key, best_key) == ANSWER_YES) {
            best = item;
            best_key = key;
        }
    }
    return vm_failed(vm) ? FAILED : best;
}

static Value least(Vm *vm, Value self, const Value *args) {
    return extreme(vm, self, args, OP_LT);
}

static Value greatest(Vm *vm, Value self, const Value *args) {
    return extreme(vm, self, args, OP_GT);
}

static Value filter_min(Vm *vm, Value self, const Value *args) {
    return in_any_order(vm, least, self, args, EXTREME_PARAMETERS);
}

static Value filter_max(Vm *vm, Value self, const Value *args) {
    return in_any_order(vm, greatest, self, args, EXTREME_PARAMETERS);
}

const Builtin ORDERING_FILTERS[] = {
    {"sort", "value, reverse?, case_sensitive?, attribute?", filter_sort},
    {"dictsort", "value, case_sensitive?, by?, reverse?", filter_dictsort},
    {"groupby", "value, attribute, default?, case_sensitive?", filter_groupby},
    {"min", "value, case_sensitive?, attribute?", filter_min},
    {"max", "value, case_sensitive?, attribute?", filter_max},
    {NULL},
};
