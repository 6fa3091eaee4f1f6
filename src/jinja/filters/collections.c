/* Filters that take one thing out of a value, or reduce its items to one. */
#include <glib.h>

#include "jinja/errors.h"
#include "jinja/filters/selector.h"
#include "jinja/filters/tables.h"
#include "jinja/filters/traits.h"
#include "jinja/origin.h"
#include "jinja/sandbox.h"
#include "jinja/undefined.h"
#include "value/containers.h"
#include "value/iterator.h"
#include "value/markup.h"
#include "value/ops.h"
#include "value/str.h"

static Value filter_default(Vm *vm, Value self, const Value *args) {
    Value value = args[0];
    Value fallback = value_or(args[1], STR(""));
    if (is_undefined(value)) {
        return fallback;
    }
    bool by_truth = false;
    bool keep = true;
    if (!argument_truth(vm, args[2], &by_truth) ||
        (by_truth && !argument_truth(vm, value, &keep))) {
        return FAILED;
    }
    return keep ? value : fallback;
}

static Value filter_attr(Vm *vm, Value self, const Value *args) {
    Text name = {0};
    if (is_failed(value_hash(vm, args[1])) || !argument_text(vm, args[1], &name)) {
        return FAILED;
    }
    return sandbox_attribute(vm, evaluation_of(self)->environment, args[0], name);
}

static Value filter_length(Vm *vm, Value self, const Value *args) {
    return value_length(vm, args[0]);
}

static Value filter_list(Vm *vm, Value self, const Value *args) {
    return list_from(vm, args[0]);
}

static Value item_or_undefined(Vm *vm, Value self, Value item, Text hint) {
    return is_absent(item) ? undefined_hint(vm, evaluation_of(self)->environment, hint) : item;
}

static Value filter_first(Vm *vm, Value self, const Value *args) {
    return item_or_undefined(vm, self, value_next(vm, value_iterate(vm, args[0])),
                             TEXT("No first item, sequence was empty."));
}

static Value filter_last(Vm *vm, Value self, const Value *args) {
    return item_or_undefined(vm, self, value_next(vm, value_reversed(vm, args[0])),
                             TEXT("No last item, sequence was empty."));
}

static Value filter_random(Vm *vm, Value self, const Value *args) {
    Value length = value_length(vm, args[0]);
    if (is_failed(length)) {
        return FAILED;
    }
    Value item = ABSENT;
    if (length.integer > 0) {
        int64_t index = (int64_t)g_random_double_range(0, (double)length.integer);
        item = value_getitem(vm, args[0], int_value(MIN(index, length.integer - 1)));
    }
    return item_or_undefined(vm, self, item, TEXT("No random item, sequence was empty."));
}

static Value filter_reverse(Vm *vm, Value self, const Value *args) {
    if (is_string(vm, args[0])) {
        return value_slice(vm, args[0], NONE, NONE, int_value(-1));
    }
    Value reversed = value_reversed(vm, args[0]);
    if (!vm_catch(vm, &TypeError)) {
        return reversed;
    }
    Value items = list_from(vm, args[0]);
    if (vm_catch(vm, &TypeError)) {
        return raise_error(vm, &FilterArgumentError, "argument must be iterable");
    }
    return value_slice(vm, items, NONE, NONE, int_value(-1));
}

static Value filter_sum(Vm *vm, Value self, const Value *args) {
    Selector selector;
    if (!selector_init(vm, &selector, self, args[1])) {
        return FAILED;
    }
    Value items = value_iterate(vm, args[0]);
    Value total = value_or(args[2], int_value(0));
    if (is_string(vm, total) || total.kind == VALUE_BYTES) {
        return raise_error(vm, &TypeError, "sum() can't sum strings [use ''.join(seq) instead]");
    }
    for (Value item; !vm_failed(vm) && iterator_take(vm, items, &item);) {
        total = value_binary(vm, OP_ADD, total, selector_apply(vm, &selector, item));
    }
    return vm_failed(vm) ? FAILED : total;
}

static Value join_plainly(Vm *vm, Origins *origins, Value separator, Value items,
                          const Selector *selector) {
    Value between = value_str(vm, separator);
    Value iterator = value_iterate(vm, items);
    Buffer out = {vm};
    Tracer tracer = {origins};
    bool is_first = true;
    for (Value item; !vm_failed(vm) && iterator_take(vm, iterator, &item); is_first = false) {
        if (!is_first) {
            buffer_add(&out, value_text(between));
            tracer_add(&tracer, separator, between.length);
        }
        Value part = selector_apply(vm, selector, item);
        size_t before = out.length;
        buffer_add_str(&out, part);
        tracer_add(&tracer, part, out.length - before);
    }
    return tracer_finish(&tracer, buffer_value(&out));
}

/* Markup among the items or as the separator makes the whole Markup, with the rest escaped. */
static Value join_escaping(Vm *vm, Origins *origins, Value separator, Value items,
                           const Selector *selector) {
    bool is_html = markup_has_html(vm, separator);
    Value iterator = vm_failed(vm) ? FAILED : value_iterate(vm, items);
    Value parts = list_new(vm);
    bool any_html = false;
    for (Value item; !vm_failed(vm) && iterator_take(vm, iterator, &item);) {
        Value part = selector_apply(vm, selector, item);
        if (is_html) {
            part = markup_soft_str(vm, part);
        } else if (markup_has_html(vm, part)) {
            any_html = true;
        } else {
            part = value_str(vm, part);
        }
        list_append(vm, parts, part);
    }
    if (vm_failed(vm)) {
        return FAILED;
    }
    Value (*to_str)(Vm *, Value) = is_html ? markup_soft_str : value_str;
    Value between = any_html ? markup_escape(vm, separator) : to_str(vm, separator);
    Value joined = str_join(vm, between, parts);
    if (between.markup) {
        return origin_blend(origins, joined, between, &(Arguments){&parts, 1});
    }
    return origin_join(origins, joined, between, parts);
}

static Value filter_join(Vm *vm, Value self, const Value *args) {
    Selector selector;
    if (!selector_init(vm, &selector, self, args[2])) {
        return FAILED;
    }
    Origins *origins = evaluation_of(self)->environment->origins;
    Value separator = is_absent(args[1]) ? origin_mark(origins, STR("")) : args[1];
    if (is_failed(separator)) {
        return FAILED;
    }
    return evaluation_of(self)->autoescape
               ? join_escaping(vm, origins, separator, args[0], &selector)
               : join_plainly(vm, origins, separator, args[0], &selector);
}

const Builtin COLLECTION_FILTERS[] = {
    {"default", "value, default_value?, boolean?", filter_default},
    {"d", "value, default_value?, boolean?", filter_default},
    {"join", "value, d?, attribute?", filter_join},
    {"length", "obj, /", filter_length},
    {"count", "obj, /", filter_length},
    {"list", "value", filter_list},
    {"first", "seq", filter_first},
    {"last", "seq", filter_last},
    {"random", "seq", filter_random},
    {"reverse", "value", filter_reverse},
    {"sum", "iterable, attribute?, start?", filter_sum},
    {"attr", "obj, name", filter_attr},
    {NULL},
};
