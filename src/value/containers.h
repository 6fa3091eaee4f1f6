/* Lists, tuples and dicts. Their fields may be read directly; change them only through here. */
#ifndef AIRPACT_VALUE_CONTAINERS_H
#define AIRPACT_VALUE_CONTAINERS_H

#include "value/value.h"

/* The walks that are inside a container now, to notice one that holds itself. */
typedef struct {
    bool repr;
    bool json;
} Visits;

struct List {
    Value *items;
    size_t length;
    size_t capacity;
    size_t headroom; /* free slots before `items` */
    bool shared;     /* another list has these items too, so they are copied before a change */
    Visits visits;
};

typedef struct {
    Value key;
    Value value;
    uint64_t hash;
} DictEntry;

struct Dict {
    DictEntry *entries; /* in insertion order, with no holes */
    size_t length;
    size_t capacity;
    uint32_t *index;
    size_t removals;
    Visits visits;
};

/* The length of a list, tuple or dict; 0 for anything else, such as an absent or failed Value. */
static inline size_t count_of(Value container) {
    if (container.kind == VALUE_DICT) {
        return container.dict->length;
    }
    bool is_sequence = container.kind == VALUE_LIST || container.kind == VALUE_TUPLE;
    return is_sequence ? container.list->length : 0;
}

Value list_new(Vm *vm);
Value list_of(Vm *vm, const Value *items, size_t count);  /* copies `items` */
Value tuple_of(Vm *vm, const Value *items, size_t count); /* copies `items` */
Value tuple_pair(Vm *vm, Value first, Value second);
bool list_append(Vm *vm, Value list, Value item);

/* Python's list(iterable) and tuple(iterable). */
Value list_from(Vm *vm, Value iterable);
Value tuple_from(Vm *vm, Value iterable);

/* Python's stable sort, in place, by `keys`: a list of the same length, or absent for the items. */
bool list_sort(Vm *vm, Value list, Value keys, bool reverse);

extern const Class DICT_CLASS;

Value dict_new(Vm *vm);
Value dict_copy(Vm *vm, Value dict); /* `dict` must be one */
bool dict_set(Vm *vm, Value dict, Value key, Value value);

/* Absent when the key is not there. Fails on an unhashable key. */
Value dict_get(Vm *vm, Value dict, Value key);

/* dict_get for a str key, which cannot fail. Absent too when `dict` is not a dict. Where a template
 * can choose the key and repeat the search, use dict_look_up, which charges for it. */
Value dict_find(Value dict, Text key);
Value dict_look_up(Vm *vm, Value dict, Text key);

/* Removes `key` and gives its value; absent when it is not there. */
Value dict_remove(Vm *vm, Value dict, Value key);

/* Python's dict.update: `other` is a mapping or an iterable of pairs. */
bool dict_update(Vm *vm, Value dict, Value other);

#endif
