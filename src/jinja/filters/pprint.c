/* The pprint filter, which lays a value out as Python's pprint.pformat does.
 *
 * A value is written on one line, with each dict's keys sorted, when that fits in 80 columns.
 * Otherwise a container gets a line for each item, and a string is cut into adjacent literals. */
#include "jinja/filters/runs.h"
#include "jinja/filters/tables.h"
#include "value/containers.h"
#include "value/ops.h"
#include "value/str.h"

enum { LINE_WIDTH = 80, MOST_LINE_BYTES = LINE_WIDTH * 4, BYTES_PER_PIECE = 4 };

/* Where a value is being written. */
typedef struct Place {
    size_t column;
    size_t reserved;           /* columns kept free after it, for closing brackets or a comma */
    Value container;           /* absent at the top */
    const struct Place *outer; /* the container's own place */
} Place;

/* A dict's key while it is sorted: keys that have no order go by the names of their types. */
typedef struct {
    Object object;
    Value key;
} LooseKey;

static Value qualified_type_name(Vm *vm, Value value) {
    const char *module = value.kind == VALUE_OBJECT ? value.object->type->module : NULL;
    module = value.markup ? "markupsafe" : module;
    return str_printf(vm, "%s%s%s", module ? module : "", module ? "." : "",
                      value_type_name(value));
}

static Value loose_key_compare(Vm *vm, CompareOp op, Value self, Value other) {
    Value left = ((const LooseKey *)self.object)->key;
    Value right = ((const LooseKey *)other.object)->key;
    Answer answer = value_compare(vm, op, left, right);
    if (!vm_catch(vm, &TypeError)) {
        return answer_value(answer);
    }
    left = qualified_type_name(vm, left);
    right = qualified_type_name(vm, right);
    if (value_compare(vm, OP_EQ, left, right) == ANSWER_YES) {
        return raise_error(vm, &UnsupportedError, "pprint orders these keys by their addresses");
    }
    return answer_value(value_compare(vm, op, left, right));
}

static const Class LOOSE_KEY_CLASS = {.name = "key", .compare = loose_key_compare};

/* A list of a dict's (key, value) pairs. */
static Value sorted_pairs(Vm *vm, const Dict *dict) {
    Value pairs = list_new(vm);
    Value keys = list_new(vm);
    for (size_t i = 0; i < dict->length; i++) {
        const DictEntry *entry = &dict->entries[i];
        LooseKey *key = object_new(vm, &LOOSE_KEY_CLASS, sizeof *key);
        if (!key || !list_append(vm, keys, object_value(key)) ||
            !list_append(vm, pairs, tuple_pair(vm, entry->key, entry->value))) {
            return FAILED;
        }
        key->key = entry->key;
    }
    return !vm_failed(vm) && list_sort(vm, pairs, keys, false) ? pairs : FAILED;
}

typedef struct {
    const char *open;
    const char *close;
    const List *items; /* a dict's are pairs */
} Layout;

/* False for a value that is no container, and on failure. */
static bool layout_of(Vm *vm, Value value, Layout *layout) {
    switch (value.kind) {
    case VALUE_LIST:
        *layout = (Layout){"[", "]", value.list};
        return true;
    case VALUE_TUPLE:
        *layout = (Layout){"(", value.list->length == 1 ? ",)" : ")", value.list};
        return true;
    case VALUE_DICT:
        *layout = (Layout){"{", "}", sorted_pairs(vm, value.dict).list};
        return !vm_failed(vm);
    default:
        return false;
    }
}

/* Writes `value` on one line, but gives up once `out` is longer than `limit`. */
static void add_flat(Buffer *out, Value value, size_t limit) {
    Layout layout;
    if (!layout_of(out->vm, value, &layout)) {
        buffer_add_repr(out, value);
        return;
    }
    if (!vm_spend(out->vm, 1) || !vm_enter(out->vm)) {
        return;
    }
    buffer_add_string(out, layout.open);
    for (size_t i = 0; i < layout.items->length && out->length <= limit && !vm_failed(out->vm);
         i++) {
        Value item = layout.items->items[i];
        buffer_add_string(out, i > 0 ? ", " : "");
        if (value.kind == VALUE_DICT) {
            add_flat(out, item.list->items[0], limit);
            buffer_add_string(out, ": ");
            item = item.list->items[1];
        }
        add_flat(out, item, limit);
    }
    buffer_add_string(out, layout.close);
    vm_leave(out->vm);
}

static size_t width_since(const Buffer *out, size_t start) {
    return unicode_length(text_from(buffer_text(out), start));
}

/* Whether `value` fits on a line of which `taken` columns are spoken for. It is tried out at the
 * end of `out`, and taken back. */
static bool fits(Buffer *out, Value value, size_t taken) {
    size_t start = out->length;
    add_flat(out, value, start + MOST_LINE_BYTES);
    bool fitting = width_since(out, start) + taken <= LINE_WIDTH;
    out->length = start;
    return fitting;
}

static void add_line_break(Buffer *out, size_t column) {
    buffer_add_byte(out, '\n');
    buffer_add_repeated(out, TEXT(" "), column);
}

static Value part_of(Value whole, size_t start, size_t end) {
    whole.bytes += start;
    whole.length = (uint32_t)(end - start);
    return whole;
}

/* Where a literal may next be cut: in text after a word and its spaces, in bytes every few. */
static size_t piece_end(Value literal, size_t start) {
    Text text = value_text(literal);
    if (literal.kind == VALUE_BYTES) {
        return start + BYTES_PER_PIECE < text.length ? start + BYTES_PER_PIECE : text.length;
    }
    return run_end(text, run_end(text, start, unicode_is_space, false), unicode_is_space, true);
}

/* Appends to `chunks` the longest runs of pieces that fit. Only the last must leave `reserved`. */
static void cut_literal(Buffer *out, Value chunks, Value literal, size_t column, size_t reserved) {
    size_t start = 0;
    for (size_t end = 0, next; end < literal.length && vm_spend(out->vm, 1); end = next) {
        next = piece_end(literal, end);
        size_t taken = column + (next == literal.length ? reserved : 0);
        if (end > start && !fits(out, part_of(literal, start, next), taken)) {
            list_append(out->vm, chunks, part_of(literal, start, end));
            start = end;
        }
    }
    list_append(out->vm, chunks, part_of(literal, start, literal.length));
}

static Value literal_chunks(Buffer *out, Value literal, size_t column, size_t reserved) {
    Value chunks = list_new(out->vm);
    if (literal.kind == VALUE_BYTES) {
        /* Python overlooks the reserve when the last piece is a whole one. */
        cut_literal(out, chunks, literal, column, literal.length % BYTES_PER_PIECE ? reserved : 0);
        return chunks;
    }
    Value lines = value_invoke(out->vm, literal, "splitlines", (Value[]){bool_value(true)}, 1);
    for (size_t i = 0; !vm_failed(out->vm) && i < lines.list->length; i++) {
        cut_literal(out, chunks, lines.list->items[i], column,
                    i + 1 == lines.list->length ? reserved : 0);
    }
    return chunks;
}

/* At the top, several literals need brackets to be one value. */
static void add_long_literal(Buffer *out, Value literal, const Place *place) {
    bool at_top = place->outer == NULL;
    size_t column = place->column + at_top;
    Value chunks = literal_chunks(out, literal, column, place->reserved + at_top);
    if (vm_failed(out->vm)) {
        return;
    }
    bool bracketed = at_top && chunks.list->length > 1;
    buffer_add_string(out, bracketed ? "(" : "");
    for (size_t i = 0; i < chunks.list->length; i++) {
        if (i > 0) {
            add_line_break(out, column);
        }
        buffer_add_repr(out, chunks.list->items[i]);
    }
    buffer_add_string(out, bracketed ? ")" : "");
}

static void add_pretty(Buffer *out, Value value, const Place *place);

static void add_items(Buffer *out, Value container, const Layout *layout, const Place *place) {
    buffer_add_string(out, layout->open);
    for (size_t i = 0; i < layout->items->length && !vm_failed(out->vm); i++) {
        bool last = i + 1 == layout->items->length;
        Place inner = {place->column + 1, last ? place->reserved + strlen(layout->close) : 1,
                       container, place};
        Value item = layout->items->items[i];
        if (container.kind == VALUE_DICT) {
            size_t start = out->length;
            add_flat(out, item.list->items[0], SIZE_MAX);
            buffer_add_string(out, ": ");
            inner.column += width_since(out, start);
            item = item.list->items[1];
        }
        add_pretty(out, item, &inner);
        if (!last) {
            buffer_add_byte(out, ',');
            add_line_break(out, place->column + 1);
        }
    }
    buffer_add_string(out, layout->close);
}

static bool is_inside_itself(Value container, const Place *place) {
    while (place && !value_is(place->container, container)) {
        place = place->outer;
    }
    return place != NULL;
}

static void add_pretty(Buffer *out, Value value, const Place *place) {
    Vm *vm = out->vm;
    bool is_literal = (value.kind == VALUE_STR && !value.markup) || value.kind == VALUE_BYTES;
    bool too_wide = !fits(out, value, place->column + place->reserved);
    Layout layout;
    if (too_wide && is_literal && value.length > 0) {
        add_long_literal(out, value, place);
    } else if (!too_wide || !layout_of(vm, value, &layout)) {
        add_flat(out, value, SIZE_MAX);
    } else if (is_inside_itself(value, place)) {
        vm_fail(vm, &UnsupportedError, "pprint shows the address of a value that holds itself");
    } else if (vm_enter(vm)) {
        add_items(out, value, &layout, place);
        vm_leave(vm);
    }
}

static Value filter_pprint(Vm *vm, Value self, const Value *args) {
    Buffer out = {vm};
    add_pretty(&out, args[0], &(Place){0});
    return buffer_value(&out);
}

const Builtin PPRINT_FILTERS[] = {
    {"pprint", "value", filter_pprint},
    {NULL},
};
