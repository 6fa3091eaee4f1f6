/* The class dict, and its views of keys, values and items. */
#include "value/classes.h"

typedef enum { PART_KEY, PART_VALUE, PART_ITEM } Part;

typedef struct {
    Iterator iterator;
    const Dict *dict;
    Part part;
    bool backwards;
    size_t taken;
    size_t length;   /* when iteration began */
    size_t removals; /* likewise */
} Walk;

static Value next_entry(Vm *vm, void *state) {
    Walk *walk = state;
    if (walk->dict->length != walk->length) {
        return raise_error(vm, &RuntimeError, "dictionary changed size during iteration");
    }
    if (walk->dict->removals != walk->removals) {
        return raise_error(vm, &UnsupportedError, "a dict's keys were replaced during iteration");
    }
    if (walk->taken == walk->length) {
        return ABSENT;
    }
    DictEntry entry =
        walk->dict->entries[walk->backwards ? walk->length - 1 - walk->taken : walk->taken];
    walk->taken++;
    if (walk->part == PART_ITEM) {
        return tuple_pair(vm, entry.key, entry.value);
    }
    return walk->part == PART_KEY ? entry.key : entry.value;
}

static Value walk_new(Vm *vm, const Dict *dict, Part part, bool backwards) {
    static const Class TYPES[][2] = {
        {{"dict_keyiterator", .base = &ITERATOR_CLASS},
         {"dict_reversekeyiterator", .base = &ITERATOR_CLASS}},
        {{"dict_valueiterator", .base = &ITERATOR_CLASS},
         {"dict_reversevalueiterator", .base = &ITERATOR_CLASS}},
        {{"dict_itemiterator", .base = &ITERATOR_CLASS},
         {"dict_reverseitemiterator", .base = &ITERATOR_CLASS}},
    };
    Walk *walk = iterator_new(vm, &TYPES[part][backwards], next_entry, sizeof *walk);
    if (walk) {
        *walk = (Walk){walk->iterator, dict, part, backwards, 0, dict->length, dict->removals};
    }
    return object_value(walk);
}

static Value dict_iterate(Vm *vm, Value self) {
    return walk_new(vm, self.dict, PART_KEY, false);
}

static Value dict_reversed(Vm *vm, Value self) {
    return walk_new(vm, self.dict, PART_KEY, true);
}

static Value dict_length(Vm *vm, Value self) {
    return int_value((int64_t)self.dict->length);
}

static Answer dict_contains(Vm *vm, Value self, Value key) {
    Value value = dict_get(vm, self, key);
    return is_failed(value) ? ANSWER_FAILED : answer_of(!is_absent(value));
}

static Answer dict_has_item(Vm *vm, Value self, Value key, Value expected) {
    Value value = dict_get(vm, self, key);
    return is_absent(value) ? ANSWER_NO : items_equal(vm, expected, value);
}

typedef struct {
    Object object;
    Value dict;
    Part part;
    bool is_printing;
} View;

static View *view_of(Value self) {
    return (View *)self.object;
}

static Value view_iterate(Vm *vm, Value self) {
    return walk_new(vm, view_of(self)->dict.dict, view_of(self)->part, false);
}

static Value view_reversed(Vm *vm, Value self) {
    return walk_new(vm, view_of(self)->dict.dict, view_of(self)->part, true);
}

static Value view_length(Vm *vm, Value self) {
    return dict_length(vm, view_of(self)->dict);
}

static Value view_repr(Vm *vm, Value self) {
    View *view = view_of(self);
    if (view->is_printing) {
        return STR("...");
    }
    Buffer out = {vm};
    view->is_printing = true;
    buffer_printf(&out, "%s(", value_type_name(self));
    buffer_add_repr(&out, list_from(vm, self));
    buffer_add_byte(&out, ')');
    view->is_printing = false;
    return buffer_value(&out);
}

static Answer keys_contain(Vm *vm, Value self, Value key) {
    return dict_contains(vm, view_of(self)->dict, key);
}

static Answer items_contain(Vm *vm, Value self, Value item) {
    item = value_base(vm, item);
    if (item.kind != VALUE_TUPLE || item.list->length != 2) {
        return ANSWER_NO;
    }
    return dict_has_item(vm, view_of(self)->dict, item.list->items[0], item.list->items[1]);
}

#define VIEW_SLOTS                                                                                 \
    .unsupported = "mapping", .private_members = "__iter__ __len__ __reversed__",                  \
    .repr = view_repr, .length = view_length, .iterate = view_iterate, .reversed = view_reversed

static const Class VIEW_CLASSES[] = {
    [PART_KEY] = {"dict_keys", .base = &SETLIKE_CLASS, .contains = keys_contain, VIEW_SLOTS},
    [PART_VALUE] = {"dict_values", VIEW_SLOTS},
    [PART_ITEM] = {"dict_items", .base = &SETLIKE_CLASS, .contains = items_contain, VIEW_SLOTS},
};

static Value view_new(Vm *vm, Value dict, Part part) {
    View *view = object_new(vm, &VIEW_CLASSES[part], sizeof *view);
    if (view) {
        *view = (View){view->object, dict, part};
    }
    return object_value(view);
}

static void update_from_keys(Vm *vm, Value dict, Value mapping, Value keys_method) {
    Value keys = value_iterate(vm, list_from(vm, value_call(vm, keys_method, &(Arguments){0})));
    for (Value key; iterator_take(vm, keys, &key);) {
        dict_set(vm, dict, key, value_getitem(vm, mapping, key));
    }
}

static void update_from_pairs(Vm *vm, Value dict, Value pairs) {
    Value iterator = value_iterate(vm, pairs);
    size_t position = 0;
    for (Value item; iterator_take(vm, iterator, &item); position++) {
        Value pair = tuple_from(vm, item);
        if (!is_failed(pair) && pair.list->length == 2) {
            dict_set(vm, dict, pair.list->items[0], pair.list->items[1]);
        } else if (!is_failed(pair)) {
            vm_fail(vm, &ValueError,
                    "dictionary update sequence element #%zu has length %zu; 2 is required",
                    position, pair.list->length);
        }
    }
}

bool dict_update(Vm *vm, Value dict, Value other) {
    if (other.kind == VALUE_DICT) {
        vm_spend(vm, other.dict->length);
        for (size_t at = 0; at < other.dict->length && !vm_failed(vm); at++) {
            dict_set(vm, dict, other.dict->entries[at].key, other.dict->entries[at].value);
        }
        return !vm_failed(vm);
    }
    Value keys_method = value_getattr(vm, other, TEXT("keys"));
    if (is_absent(keys_method)) {
        update_from_pairs(vm, dict, other);
    } else {
        update_from_keys(vm, dict, other, keys_method);
    }
    return !vm_failed(vm);
}

static Value found_or_missing(Vm *vm, Value found, Value key) {
    return is_absent(found) ? raise_missing_key(vm, key) : found;
}

static Value dict_getitem(Vm *vm, Value self, Value key) {
    return found_or_missing(vm, dict_get(vm, self, key), key);
}

static Value dict_compare(Vm *vm, CompareOp op, Value self, Value other) {
    if (op != OP_EQ || other.kind != VALUE_DICT) {
        return ABSENT;
    }
    const Dict *dict = self.dict;
    Answer equal = answer_of(dict->length == other.dict->length);
    for (size_t at = 0; dict != other.dict && equal == ANSWER_YES && at < dict->length; at++) {
        equal = dict_has_item(vm, other, dict->entries[at].key, dict->entries[at].value);
    }
    return answer_value(equal);
}

static Value method_clear(Vm *vm, Value self, const Value *args) {
    Dict *dict = self.dict;
    *dict = (Dict){.removals = dict->removals + dict->length, .visits = dict->visits};
    return NONE;
}

static Value method_copy(Vm *vm, Value self, const Value *args) {
    return dict_copy(vm, self);
}

static Value method_fromkeys(Vm *vm, Value self, const Value *args) {
    Value dict = dict_new(vm);
    Value keys = value_iterate(vm, args[0]);
    for (Value key; iterator_take(vm, keys, &key);) {
        dict_set(vm, dict, key, value_or(args[1], NONE));
    }
    return value_if(!vm_failed(vm), dict);
}

static Value method_get(Vm *vm, Value self, const Value *args) {
    return value_or(dict_get(vm, self, args[0]), value_or(args[1], NONE));
}

static Value method_items(Vm *vm, Value self, const Value *args) {
    return view_new(vm, self, PART_ITEM);
}

static Value method_keys(Vm *vm, Value self, const Value *args) {
    return view_new(vm, self, PART_KEY);
}

static Value method_values(Vm *vm, Value self, const Value *args) {
    return view_new(vm, self, PART_VALUE);
}

/* An empty dict does not hash the key, so it takes an unhashable one. */
static Value method_pop(Vm *vm, Value self, const Value *args) {
    Value removed = self.dict->length ? dict_remove(vm, self, args[0]) : ABSENT;
    return found_or_missing(vm, value_or(removed, args[1]), args[0]);
}

static Value method_popitem(Vm *vm, Value self, const Value *args) {
    if (!self.dict->length) {
        return raise_missing_key(vm, STR("popitem(): dictionary is empty"));
    }
    Value key = self.dict->entries[self.dict->length - 1].key;
    return tuple_pair(vm, key, found_or_missing(vm, dict_remove(vm, self, key), key));
}

static Value method_setdefault(Vm *vm, Value self, const Value *args) {
    Value value = method_get(vm, self, args);
    return value_if(dict_set(vm, self, args[0], value), value);
}

static Value method_update(Vm *vm, Value self, const Value *args) {
    bool updated = is_absent(args[0]) || dict_update(vm, self, args[0]);
    return value_if(updated && dict_update(vm, self, args[1]), NONE);
}

static const Builtin DICT_METHODS[] = {
    {"clear", "", method_clear},
    {"copy", "", method_copy},
    {"fromkeys", "iterable, value?, /", method_fromkeys},
    {"get", "key, default?, /", method_get},
    {"items", "", method_items},
    {"keys", "", method_keys},
    {"pop", "key, default?, /", method_pop},
    {"popitem", "", method_popitem},
    {"setdefault", "key, default?, /", method_setdefault},
    {"update", "other?, /, **kwargs", method_update},
    {"values", "", method_values},
    {NULL},
};

const Class DICT_CLASS = {
    "dict",
    .methods = DICT_METHODS,
    .private_members = "__class_getitem__ __contains__ __delitem__ __getitem__ __ior__ __iter__ "
                       "__len__ __or__ __reversed__ __ror__ __setitem__",
    .getitem = dict_getitem,
    .repr = builtin_repr,
    .length = dict_length,
    .iterate = dict_iterate,
    .reversed = dict_reversed,
    .contains = dict_contains,
    .compare = dict_compare,
    .is_mapping = true,
};
