/* Filters that are generators: map, select and its kin, unique, items, batch and slice.
 *
 * Applying one only keeps its arguments. Nothing is read or checked until the first item is asked
 * for, so a generator that is never consumed never fails, and each can be consumed only once. */
#include "jinja/errors.h"
#include "jinja/filters/selector.h"
#include "jinja/filters/tables.h"
#include "jinja/filters/traits.h"
#include "jinja/undefined.h"
#include "value/containers.h"
#include "value/iterator.h"
#include "value/ops.h"
#include "value/range.h"

typedef struct Lazy Lazy;

typedef struct {
    /* Runs at the first step. Gives what to iterate over, or absent when there is nothing. */
    Value (*start)(Vm *vm, Lazy *lazy);
    Value (*step)(Vm *vm, Lazy *lazy);
    bool by_attribute; /* for the select family */
    Answer wanted;
} LazyKind;

enum { LAZY_PARAMETERS = 3 };

struct Lazy {
    Iterator iterator;
    const LazyKind *kind;
    Value self;
    Value args[LAZY_PARAMETERS];
    Value source; /* an iterator, once started */
    Selector selector;
    Value name;          /* of the filter or test to call on each item; absent for none */
    Arguments arguments; /* for that call */
    Value held;          /* unique: the keys seen. batch: the open row. slice: all the items */
    int64_t position;    /* slice: where the next column starts */
};

static Value lazy_step(Vm *vm, Lazy *lazy) {
    if (is_absent(lazy->source)) {
        Value iterable = lazy->kind->start(vm, lazy);
        if (is_absent(iterable) || is_failed(iterable)) {
            return iterable;
        }
        lazy->source = value_iterate(vm, iterable);
    }
    return is_failed(lazy->source) ? FAILED : lazy->kind->step(vm, lazy);
}

/* Generators can be stacked to any height, and each step descends through all of them. */
static Value lazy_next(Vm *vm, void *state) {
    if (!vm_enter(vm)) {
        return FAILED;
    }
    Value item = lazy_step(vm, state);
    vm_leave(vm);
    return item;
}

static Value lazy_new(Vm *vm, const LazyKind *kind, Value self, const Value *args, size_t count) {
    Lazy *lazy = iterator_new(vm, &GENERATOR_CLASS, lazy_next, sizeof *lazy);
    if (lazy) {
        lazy->kind = kind;
        lazy->self = self;
        memcpy(lazy->args, args, count * sizeof *args);
    }
    return object_value(lazy);
}

/* What a step gives once its source has run out. */
static Value finished(const Vm *vm) {
    return vm_failed(vm) ? FAILED : ABSENT;
}

/* Takes the name of a filter or test from *args at `index`; what follows is passed on to it. */
static bool prepare_call(Vm *vm, Lazy *lazy, size_t index) {
    const List *positional = lazy->args[1].list;
    const Dict *named = lazy->args[2].dict;
    Keyword *keywords = vm_calloc(vm, named->length + 1, sizeof *keywords);
    if (!keywords) {
        return false;
    }
    for (size_t i = 0; i < named->length; i++) {
        keywords[i] = (Keyword){value_text(named->entries[i].key), named->entries[i].value};
    }
    lazy->name = positional->items[index];
    lazy->arguments = (Arguments){positional->items + index + 1, positional->length - index - 1,
                                  keywords, named->length};
    return true;
}

static bool prepare_attribute_map(Vm *vm, Lazy *lazy) {
    Value named = lazy->args[2];
    Value attribute = dict_find(named, TEXT("attribute"));
    if (is_absent(attribute)) {
        return vm_fail(vm, &FilterArgumentError, "map requires a filter argument");
    }
    for (size_t i = 0; i < named.dict->length; i++) {
        Text name = value_text(named.dict->entries[i].key);
        if (!text_is_one_of(name, "attribute default")) {
            return vm_fail(vm, &FilterArgumentError, "Unexpected keyword argument '%.*s'",
                           TEXT_ARG(name));
        }
    }
    bool sound = selector_init(vm, &lazy->selector, lazy->self, attribute);
    lazy->selector.fallback = dict_find(named, TEXT("default"));
    return sound;
}

static Value start_map(Vm *vm, Lazy *lazy) {
    if (value_truth(vm, lazy->args[0]) != ANSWER_YES) {
        return finished(vm);
    }
    bool names_filter = lazy->args[1].list->length > 0;
    bool sound = names_filter ? prepare_call(vm, lazy, 0) : prepare_attribute_map(vm, lazy);
    return sound ? lazy->args[0] : FAILED;
}

static Value step_map(Vm *vm, Lazy *lazy) {
    Value item;
    if (!iterator_take(vm, lazy->source, &item)) {
        return finished(vm);
    }
    return is_absent(lazy->name) ? selector_apply(vm, &lazy->selector, item)
                                 : call_filter(vm, lazy->self, lazy->name, item, &lazy->arguments);
}

static Value filter_map(Vm *vm, Value self, const Value *args) {
    static const LazyKind MAP = {start_map, step_map};
    return lazy_new(vm, &MAP, self, args, 3);
}

static Value start_select(Vm *vm, Lazy *lazy) {
    if (value_truth(vm, lazy->args[0]) != ANSWER_YES) {
        return finished(vm);
    }
    const List *positional = lazy->args[1].list;
    size_t test_index = lazy->kind->by_attribute ? 1 : 0;
    if (positional->length < test_index) {
        return raise_error(vm, &FilterArgumentError, "Missing parameter for attribute name");
    }
    Value attribute = lazy->kind->by_attribute ? positional->items[0] : ABSENT;
    bool sound = selector_init(vm, &lazy->selector, lazy->self, attribute) &&
                 (positional->length == test_index || prepare_call(vm, lazy, test_index));
    return sound ? lazy->args[0] : FAILED;
}

static Value step_select(Vm *vm, Lazy *lazy) {
    for (Value item; !vm_failed(vm) && iterator_take(vm, lazy->source, &item);) {
        Value verdict = selector_apply(vm, &lazy->selector, item);
        if (!is_absent(lazy->name) && !is_failed(verdict)) {
            verdict = call_test(vm, lazy->self, lazy->name, verdict, &lazy->arguments);
        }
        if (value_truth(vm, verdict) == lazy->kind->wanted) {
            return item;
        }
    }
    return finished(vm);
}

static Value filter_select(Vm *vm, Value self, const Value *args) {
    static const LazyKind SELECT = {start_select, step_select, false, ANSWER_YES};
    return lazy_new(vm, &SELECT, self, args, 3);
}

static Value filter_reject(Vm *vm, Value self, const Value *args) {
    static const LazyKind REJECT = {start_select, step_select, false, ANSWER_NO};
    return lazy_new(vm, &REJECT, self, args, 3);
}

static Value filter_selectattr(Vm *vm, Value self, const Value *args) {
    static const LazyKind SELECTATTR = {start_select, step_select, true, ANSWER_YES};
    return lazy_new(vm, &SELECTATTR, self, args, 3);
}

static Value filter_rejectattr(Vm *vm, Value self, const Value *args) {
    static const LazyKind REJECTATTR = {start_select, step_select, true, ANSWER_NO};
    return lazy_new(vm, &REJECTATTR, self, args, 3);
}

static Value start_unique(Vm *vm, Lazy *lazy) {
    lazy->held = dict_new(vm);
    bool sound = !is_failed(lazy->held) &&
                 selector_init(vm, &lazy->selector, lazy->self, lazy->args[2]) &&
                 selector_set_case(vm, &lazy->selector, lazy->args[1]);
    return sound ? lazy->args[0] : FAILED;
}

static Value step_unique(Vm *vm, Lazy *lazy) {
    size_t seen = lazy->held.dict->length;
    for (Value item; iterator_take(vm, lazy->source, &item);) {
        if (!dict_set(vm, lazy->held, selector_apply(vm, &lazy->selector, item), NONE)) {
            return FAILED;
        }
        if (lazy->held.dict->length > seen) {
            return item;
        }
    }
    return finished(vm);
}

static Value filter_unique(Vm *vm, Value self, const Value *args) {
    static const LazyKind UNIQUE = {start_unique, step_unique};
    return lazy_new(vm, &UNIQUE, self, args, 3);
}

static Value start_items(Vm *vm, Lazy *lazy) {
    if (is_undefined(lazy->args[0])) {
        return ABSENT;
    }
    if (!is_mapping(vm, lazy->args[0])) {
        return raise_error(vm, &TypeError, "Can only get item pairs from a mapping.");
    }
    return value_invoke(vm, lazy->args[0], "items", NULL, 0);
}

static Value step_items(Vm *vm, Lazy *lazy) {
    return value_next(vm, lazy->source);
}

static Value filter_items(Vm *vm, Value self, const Value *args) {
    static const LazyKind ITEMS = {start_items, step_items};
    return lazy_new(vm, &ITEMS, self, args, 1);
}

static Value start_batch(Vm *vm, Lazy *lazy) {
    lazy->held = list_new(vm);
    return is_failed(lazy->held) ? FAILED : lazy->args[0];
}

static Value length_of(Value list) {
    return int_value((int64_t)list.list->length);
}

static Value padded_row(Vm *vm, Value row, Value size, Value filler) {
    if (!is_given(filler) || value_compare(vm, OP_LT, length_of(row), size) != ANSWER_YES) {
        return vm_failed(vm) ? FAILED : row;
    }
    Value missing = value_binary(vm, OP_SUB, size, length_of(row));
    return value_binary(vm, OP_ADD, row,
                        value_binary(vm, OP_MUL, list_of(vm, &filler, 1), missing));
}

/* A full row is given only once the item after it has been read. */
static Value step_batch(Vm *vm, Lazy *lazy) {
    Value row = lazy->held;
    for (Value item; !vm_failed(vm) && iterator_take(vm, lazy->source, &item);) {
        if (value_compare(vm, OP_EQ, length_of(row), lazy->args[1]) == ANSWER_YES) {
            lazy->held = list_of(vm, &item, 1);
            return is_failed(lazy->held) ? FAILED : row;
        }
        list_append(vm, row, item);
    }
    lazy->held = list_new(vm);
    if (vm_failed(vm) || row.list->length == 0) {
        return finished(vm);
    }
    return padded_row(vm, row, lazy->args[1], lazy->args[2]);
}

static Value filter_batch(Vm *vm, Value self, const Value *args) {
    static const LazyKind BATCH = {start_batch, step_batch};
    return lazy_new(vm, &BATCH, self, args, 3);
}

/* Its source is the numbers of the columns. */
static Value start_slice(Vm *vm, Lazy *lazy) {
    lazy->held = list_from(vm, lazy->args[0]);
    if (is_failed(lazy->held) ||
        is_failed(value_binary(vm, OP_FLOORDIV, length_of(lazy->held), lazy->args[1]))) {
        return FAILED;
    }
    return range_of(vm, &lazy->args[1], 1);
}

/* The first columns take the items that are left over, and the others take the filler. */
static Value step_slice(Vm *vm, Lazy *lazy) {
    Value number;
    int64_t columns = 1;
    if (!iterator_take(vm, lazy->source, &number) || !argument_int(vm, lazy->args[1], &columns)) {
        return finished(vm);
    }
    int64_t total = length_of(lazy->held).integer;
    bool is_long = number.integer < total % columns;
    Value start = int_value(lazy->position);
    lazy->position += total / columns + is_long;
    Value column = value_slice(vm, lazy->held, start, int_value(lazy->position), NONE);
    if (!is_long && is_given(lazy->args[2]) && !list_append(vm, column, lazy->args[2])) {
        return FAILED;
    }
    return column;
}

static Value filter_slice(Vm *vm, Value self, const Value *args) {
    static const LazyKind SLICE = {start_slice, step_slice};
    return lazy_new(vm, &SLICE, self, args, 3);
}

const Builtin LAZY_FILTERS[] = {
    {"map", "value, *args, **kwargs", filter_map},
    {"select", "value, *args, **kwargs", filter_select},
    {"reject", "value, *args, **kwargs", filter_reject},
    {"selectattr", "value, *args, **kwargs", filter_selectattr},
    {"rejectattr", "value, *args, **kwargs", filter_rejectattr},
    {"unique", "value, case_sensitive?, attribute?", filter_unique},
    {"items", "value", filter_items},
    {"batch", "value, linecount, fill_with?", filter_batch},
    {"slice", "value, slices, fill_with?", filter_slice},
    {NULL},
};
