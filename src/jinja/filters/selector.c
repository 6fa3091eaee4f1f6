/* Splits an attribute path into keys, and follows them through the sandbox. */
#include "jinja/filters/selector.h"

#include "jinja/sandbox.h"
#include "jinja/undefined.h"
#include "value/containers.h"
#include "value/number.h"
#include "value/ops.h"
#include "value/str.h"
#include "value/unicode.h"

/* A segment of digits is an index. */
static Value segment_key(Vm *vm, Text segment) {
    for (size_t offset = 0; offset < segment.length;) {
        if (!unicode_is_digit(unicode_next(segment, &offset))) {
            return str_value(segment);
        }
    }
    return segment.length > 0 ? int_parse(vm, segment, 10) : str_value(segment);
}

static bool add_segments(Vm *vm, Value keys, Text path) {
    for (size_t start = 0, end; start <= path.length; start = end + 1) {
        end = text_find(path, TEXT("."), start);
        end = end == TEXT_NOT_FOUND ? path.length : end;
        if (!list_append(vm, keys, segment_key(vm, text_slice(path, start, end)))) {
            return false;
        }
    }
    return true;
}

bool selector_init(Vm *vm, Selector *selector, Value self, Value attribute) {
    *selector = (Selector){.environment = evaluation_of(self)->environment};
    if (!is_given(attribute)) {
        return true;
    }
    Value path = value_unwrap(vm, attribute);
    Value keys = list_new(vm);
    if (vm_failed(vm) || !(path.kind == VALUE_STR ? add_segments(vm, keys, value_text(path))
                                                  : list_append(vm, keys, attribute))) {
        return false;
    }
    selector->keys = keys.list->items;
    selector->key_count = keys.list->length;
    return true;
}

bool selector_set_case(Vm *vm, Selector *selector, Value case_sensitive) {
    bool sensitive = false;
    bool sound = argument_truth(vm, case_sensitive, &sensitive);
    selector->ignore_case = !sensitive;
    return sound;
}

Value selector_apply(Vm *vm, const Selector *selector, Value item) {
    if (!vm_spend(vm, selector->key_count)) {
        return FAILED;
    }
    for (size_t i = 0; i < selector->key_count && !is_failed(item); i++) {
        item = sandbox_getitem(vm, selector->environment, item, selector->keys[i]);
        if (is_given(selector->fallback) && is_undefined(item)) {
            item = selector->fallback;
        }
    }
    if (!selector->ignore_case) {
        return item;
    }
    Value plain = value_unwrap(vm, item);
    if (plain.kind == VALUE_STR) {
        return str_lower(vm, plain);
    }
    return is_failed(plain) ? FAILED : item;
}
