/* Keeps the origins of strs. A record lists the ranges of a str that are data; the rest is literal.
 *
 * A str that is all data has no record. Ranges never change, and a joined str refers to those of
 * its parts, so one that grows in a loop costs the same at every turn. */
#include "jinja/origin.h"

#include <assert.h>
#include <glib.h>

#include "base/bounds.h"
#include "value/containers.h"
#include "value/number.h"
#include "value/ops.h"

enum {
    FIRST_CAPACITY = 8,
    /* Two origins of data, which need no record. */
    REWORKED = LIMIT_TRACED_STRINGS + 1, /* made of literal text, and only plain data */
    BLEND, /* made of any data, with literal text or with other data */
};
static_assert(BLEND < 1 << VALUE_ORIGIN_BITS, "a Value can hold every origin");

struct DataRange {
    const DataRange *previous;
    const DataRange *inner; /* if set, only these within it are data, counted from `start` */
    uint32_t start;
    uint32_t length;
};

typedef struct {
    Text text;
    const DataRange *last; /* NULL if it is all literal */
    unsigned data_origin;
} Record;

struct Origins {
    Vm *vm;
    Record *records; /* a Value's origin counts them from 1 */
    size_t count;
    size_t capacity;
};

/* `items`, with room for one more than `count`; or NULL. */
static void *with_room(Vm *vm, void *items, size_t count, size_t *capacity, size_t size) {
    if (count < *capacity) {
        return items;
    }
    size_t wider = count * 2 + FIRST_CAPACITY;
    void *grown = vm_grow(vm, items, count * size, wider * size);
    if (grown) {
        *capacity = wider;
    }
    return grown;
}

Origins *origins_new(Vm *vm) {
    Origins *origins = vm_alloc(vm, sizeof *origins);
    if (origins) {
        *origins = (Origins){vm};
    }
    return origins;
}

static const Record *record_of(const Origins *origins, Value value) {
    if (!origins || value.origin == 0 || value.origin > origins->count) {
        return NULL;
    }
    const Record *record = &origins->records[value.origin - 1];
    return record->text.data == value.bytes && record->text.length == value.length ? record : NULL;
}

/* The origin of the data in `value`: REWORKED, BLEND or 0. */
static unsigned data_origin_of(const Origins *origins, Value value) {
    const Record *record = record_of(origins, value);
    if (record) {
        return record->data_origin;
    }
    return value.origin >= REWORKED ? value.origin : 0;
}

static Value as_data(Value value, unsigned origin) {
    value.origin = value.kind == VALUE_STR ? origin : 0;
    return value;
}

static Value with_record(Origins *origins, Value value, const DataRange *last,
                         unsigned data_origin) {
    if (origins->count == LIMIT_TRACED_STRINGS) {
        return raise_error(origins->vm, &LimitError, "the command is made of more than %d strings",
                           LIMIT_TRACED_STRINGS);
    }
    Record *records = with_room(origins->vm, origins->records, origins->count, &origins->capacity,
                                sizeof *records);
    if (!records) {
        return FAILED;
    }
    origins->records = records;
    records[origins->count++] = (Record){value_text(value), last, data_origin};
    value.origin = origins->count;
    return value;
}

static bool is_literal(const Origins *origins, Value value) {
    const Record *record = record_of(origins, value);
    return record && !record->last;
}

Value origin_mark(Origins *origins, Value value) {
    if (!origins || is_failed(value) || is_literal(origins, value)) {
        return value;
    }
    assert(value.kind == VALUE_STR || value.kind == VALUE_OBJECT);
    return with_record(origins, value, NULL, 0);
}

Value origin_convert(Origins *origins, Value text, Value source) {
    bool is_same = is_literal(origins, source) && text.length == source.length;
    if (is_same) {
        return origin_mark(origins, text);
    }
    return origin_blend(origins, text, source, &(Arguments){NULL});
}

static void add_data(Tracer *tracer, const DataRange *inner, size_t length) {
    DataRange *range = vm_alloc(tracer->origins->vm, sizeof *range);
    if (range) {
        *range = (DataRange){tracer->last, inner, (uint32_t)tracer->length, (uint32_t)length};
        tracer->last = range;
    }
    tracer->length += length;
}

static void add_literal(Tracer *tracer, size_t length) {
    tracer->has_literal |= length > 0;
    tracer->length += length;
}

void tracer_record(Tracer *tracer, Value part, size_t length) {
    const Record *record = record_of(tracer->origins, part);
    if (!is_literal(tracer->origins, part)) {
        /* Other data, which may not be plain, can run together with reworked text. */
        unsigned origin = MAX(tracer->data_origin, data_origin_of(tracer->origins, part));
        tracer->data_origin = origin && tracer->last ? BLEND : origin;
    }
    if (!record || record->text.length != length) {
        add_data(tracer, NULL, length);
    } else if (!record->last) {
        add_literal(tracer, length);
    } else {
        add_data(tracer, record->last, length);
        tracer->has_literal = true;
    }
}

Value tracer_result(const Tracer *tracer, Value joined) {
    if (is_failed(joined) || vm_failed(tracer->origins->vm)) {
        return FAILED; /* a range may be missing, which would make literal text of data */
    }
    assert(joined.kind == VALUE_STR && joined.length == tracer->length);
    if (tracer->last && !tracer->has_literal) {
        return as_data(joined, tracer->last->previous ? BLEND : tracer->data_origin);
    }
    return with_record(tracer->origins, joined, tracer->last, tracer->data_origin);
}

Value origin_operate(Origins *origins, BinaryOp op, Value left, Value right) {
    Value result = value_binary(origins->vm, op, left, right);
    bool adds_strs = op == OP_ADD && left.kind == VALUE_STR && right.kind == VALUE_STR;
    if (!adds_strs || left.markup != right.markup) { /* Markup escapes the other str */
        return origin_blend(origins, result, left, &(Arguments){&right, 1});
    }
    Tracer tracer = {origins};
    tracer_record(&tracer, left, left.length);
    tracer_record(&tracer, right, right.length);
    return tracer_result(&tracer, result);
}

Value origin_join(Origins *origins, Value joined, Value separator, Value items) {
    if (!origins || is_failed(joined)) {
        return joined;
    }
    Tracer tracer = {origins};
    for (size_t i = 0; i < items.list->length; i++) {
        if (i > 0) {
            tracer_record(&tracer, separator, separator.length);
        }
        Value item = items.list->items[i];
        tracer_record(&tracer, item, value_base(origins->vm, item).length);
    }
    return tracer_result(&tracer, joined);
}

Piece *pieces_extend(Vm *vm, Pieces *pieces) {
    Piece *items = with_room(vm, pieces->items, pieces->count, &pieces->capacity, sizeof *items);
    if (!items) {
        return NULL;
    }
    pieces->items = items;
    return &items[pieces->count++];
}

/* Adds the stretch of `whole` from `start` to `end`. */
static bool add_piece(Vm *vm, Pieces *pieces, Piece whole, size_t start, size_t end,
                      bool is_value) {
    if (start == end && !is_value) {
        return true;
    }
    Piece *piece = pieces_extend(vm, pieces);
    if (piece) {
        *piece = (Piece){text_slice(whole.text, start, end), is_value, whole.span, whole.is_blend};
    }
    return piece != NULL;
}

/* Ranges that are still to be visited, and where in the whole str their list starts. */
typedef struct {
    const DataRange *last;
    size_t offset;
} Pending;

/* A walk over the data in a str, from its end. A loop can nest ranges to any depth, so the stack is
 * a list of its own. */
typedef struct {
    Pending next;
    Pending *stack;
    size_t depth;
    size_t capacity;
} Walk;

/* Gives the next range that is all data. False at the start of the str, and on failure. */
static bool walk_back(Vm *vm, Walk *walk, size_t *start, size_t *end) {
    while ((walk->next.last || walk->depth > 0) && vm_spend(vm, 1)) {
        if (!walk->next.last) {
            walk->next = walk->stack[--walk->depth];
        }
        const DataRange *range = walk->next.last;
        *start = walk->next.offset + range->start;
        *end = *start + range->length;
        walk->next.last = range->previous;
        if (!range->inner) {
            return true;
        }
        if (range->previous) {
            walk->stack = with_room(vm, walk->stack, walk->depth, &walk->capacity, sizeof(Pending));
            if (!walk->stack) {
                return false;
            }
            walk->stack[walk->depth++] = walk->next;
        }
        walk->next = (Pending){range->inner, *start};
    }
    return false;
}

/* Adds the pieces of `whole`, the last one first. */
static bool split_backwards(Vm *vm, const DataRange *last, Piece whole, Pieces *pieces) {
    Walk walk = {{last}};
    size_t first = pieces->count;
    size_t done = whole.text.length; /* where the pieces added so far start */
    for (size_t start, end; walk_back(vm, &walk, &start, &end); done = start) {
        assert(start <= end && end <= done);
        bool touches_data = end == done && pieces->count > first;
        if (touches_data) {
            end += pieces->items[--pieces->count].text.length;
        } else if (!add_piece(vm, pieces, whole, end, done, false)) {
            return false;
        }
        if (!add_piece(vm, pieces, whole, start, end, true)) {
            return false;
        }
        pieces->items[pieces->count - 1].is_blend |= touches_data;
    }
    return !vm_failed(vm) && add_piece(vm, pieces, whole, 0, done, false);
}

bool origin_split(const Origins *origins, Value value, Pieces *pieces) {
    pieces->items[pieces->count - 1].is_blend = data_origin_of(origins, value) == BLEND;
    Piece piece = pieces->items[pieces->count - 1];
    const Record *record = record_of(origins, value);
    if (!record || record->text.length != piece.text.length) {
        return true;
    }
    size_t low = --pieces->count;
    if (!split_backwards(origins->vm, record->last, piece, pieces)) {
        return false;
    }
    for (size_t high = pieces->count; low + 1 < high; low++, high--) {
        Piece later = pieces->items[low];
        pieces->items[low] = pieces->items[high - 1];
        pieces->items[high - 1] = later;
    }
    return true;
}

/* How many bytes `text` has between the addresses `start` and `end`. */
static size_t overlap(Text text, uintptr_t start, uintptr_t end) {
    uintptr_t from = (uintptr_t)text.data;
    uintptr_t to = from + text.length;
    from = from < start ? start : from;
    to = to > end ? end : to;
    return from < to ? to - from : 0;
}

Value origin_narrow(Origins *origins, Value part, Value whole) {
    const Record *record = record_of(origins, whole);
    if (part.kind != VALUE_STR || !record) {
        return as_data(part, data_origin_of(origins, whole));
    }
    uintptr_t start = (uintptr_t)part.bytes;
    uintptr_t end = start + part.length;
    Pieces pieces = {NULL};
    if (!split_backwards(origins->vm, record->last, (Piece){value_text(whole)}, &pieces)) {
        return FAILED;
    }
    /* Data that was cut away stays as empty data, and so keeps its word. */
    Tracer tracer = {origins, .data_origin = record->data_origin};
    for (size_t i = pieces.count; i-- > 0;) {
        size_t length = overlap(pieces.items[i].text, start, end);
        if (pieces.items[i].is_value) {
            add_data(&tracer, NULL, length);
        } else {
            add_literal(&tracer, length);
        }
        if (pieces.items[i].is_blend) {
            add_data(&tracer, NULL, 0); /* so that it still counts as several values */
        }
    }
    return tracer.length == part.length ? tracer_result(&tracer, part) : origin_drop(part);
}

/* Whether `text` has no byte that means anything to a shell. */
static bool is_plain(Vm *vm, Text text) {
    for (size_t at = 0; at < text.length; at++) {
        unsigned char byte = (unsigned char)text.data[at];
        if (byte < 0x80 && !g_ascii_isalnum(byte) && !is_among(byte, PLAIN_MARKS)) {
            spend_on_bytes(vm, at);
            return false;
        }
    }
    return spend_on_bytes(vm, text.length);
}

/* Whether `value` is a number, None, or a str whose data is plain. */
static bool is_plain_item(const Origins *origins, Value value) {
    if (value.kind != VALUE_STR) {
        return is_number(value) || is_none(value);
    }
    const Record *record = record_of(origins, value);
    if (!record) {
        return value.origin == REWORKED || is_plain(origins->vm, value_text(value));
    }
    Walk walk = {{record->last}};
    for (size_t start, end; walk_back(origins->vm, &walk, &start, &end);) {
        if (!is_plain(origins->vm, text_slice(record->text, start, end))) {
            return false;
        }
    }
    return true;
}

/* The same, or a tuple or dict of such items, as `%` takes them. */
static bool is_plain_argument(const Origins *origins, Value value) {
    bool plain = true;
    if (value.kind == VALUE_TUPLE) {
        for (size_t i = 0; plain && i < value.list->length; i++) {
            plain = is_plain_item(origins, value.list->items[i]);
        }
    } else if (value.kind == VALUE_DICT) {
        for (size_t i = 0; plain && i < value.dict->length; i++) {
            plain = is_plain_item(origins, value.dict->entries[i].key) &&
                    is_plain_item(origins, value.dict->entries[i].value);
        }
    } else {
        plain = is_plain_item(origins, value);
    }
    return plain;
}

/* Whether `value` can bring no text of its own from the context. */
static bool is_inert_argument(const Origins *origins, Value value) {
    return is_literal(origins, value) || is_number(value) || is_none(value);
}

static bool all_arguments(const Origins *origins, const Arguments *arguments,
                          bool (*holds)(const Origins *, Value)) {
    bool all = true;
    for (size_t i = 0; all && i < arguments->count; i++) {
        all = holds(origins, arguments->positional[i]);
    }
    for (size_t i = 0; all && i < arguments->keyword_count; i++) {
        all = holds(origins, arguments->keywords[i].value);
    }
    return all;
}

/* Whether an argument is data other than `subject`, which a filter also has as its first. */
static bool adds_data(const Origins *origins, Value subject, Arguments arguments) {
    if (arguments.count > 0 && subject.kind == VALUE_STR &&
        arguments.positional->kind == VALUE_STR && arguments.positional->bytes == subject.bytes &&
        arguments.positional->length == subject.length) {
        arguments.positional++;
        arguments.count--;
    }
    return !all_arguments(origins, &arguments, is_inert_argument);
}

Value origin_blend(Origins *origins, Value result, Value subject, const Arguments *arguments) {
    if (!origins) {
        return origin_drop(result);
    }
    bool is_made_here = record_of(origins, subject) || subject.origin >= REWORKED;
    bool is_mixed =
        result.kind == VALUE_STR && (is_made_here || adds_data(origins, subject, *arguments));
    bool is_split = is_made_here && (result.kind == VALUE_LIST || result.kind == VALUE_TUPLE);
    if (!is_mixed && !is_split) {
        return origin_drop(result);
    }
    bool plain =
        is_plain_item(origins, subject) && all_arguments(origins, arguments, is_plain_argument);
    unsigned origin = plain ? REWORKED : BLEND;
    for (size_t i = 0; is_split && i < result.list->length; i++) {
        result.list->items[i] = as_data(result.list->items[i], origin);
    }
    return vm_failed(origins->vm) ? FAILED : as_data(result, origin);
}
