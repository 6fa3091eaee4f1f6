/* Keeping loops over long strs linear, by what the Vm remembers (base/memo.h).
 *
 * Bytes that are part of a str never change. So a count made earlier still holds. */
#include "base/room.h"
#include "base/scan.h"
#include "value/text/text.h"

enum { SHORTEST_REMEMBERED = 128 };

static bool is_ascii(const TextCursor *cursor) {
    return cursor->count == cursor->text.length;
}

/* Whether `cursor` knows all of `text`, or a start of it. */
static bool helps_with(const TextCursor *cursor, Text text) {
    return (cursor->text.data == text.data && cursor->text.length <= text.length) ||
           (is_ascii(cursor) && text_lies_within(text, cursor->text));
}

static TextCursor *cursor_for(Vm *vm, Text text) {
    TextCursor *cursors = vm->memo.cursors;
    size_t at = 0;
    while (at < MEMO_CURSORS - 1 && !helps_with(&cursors[at], text)) {
        at++;
    }
    TextCursor cursor = helps_with(&cursors[at], text) ? cursors[at] : (TextCursor){{text.data}};
    if (!text_lies_within(text, cursor.text)) {
        cursor.count += scan_characters(vm, text_from(text, cursor.text.length));
        cursor.text = text;
    }
    memmove(cursors + 1, cursors, at * sizeof cursor);
    cursors[0] = cursor;
    return cursors;
}

size_t text_count(Vm *vm, Value self) {
    if (self.kind == VALUE_BYTES || self.length < SHORTEST_REMEMBERED) {
        return self.kind == VALUE_BYTES ? self.length : unicode_length(value_text(self));
    }
    const TextCursor *cursor = cursor_for(vm, value_text(self));
    return is_ascii(cursor) ? self.length : cursor->count;
}

static size_t distance(size_t from, size_t to) {
    return from < to ? to - from : from - to;
}

/* Walks from the nearest of the cursor, the start and the end. */
static size_t walk_to(Vm *vm, TextCursor *cursor, size_t index) {
    TextCursor walker = *cursor;
    if (index < distance(walker.index, index)) {
        walker.index = walker.offset = 0;
    }
    if (walker.count - index < distance(walker.index, index)) {
        walker.index = walker.count;
        walker.offset = walker.text.length;
    }
    size_t steps = distance(walker.index, index);
    spend_on_bytes(vm, steps);
    for (; walker.index > index; walker.index--) {
        unicode_previous(walker.text, &walker.offset);
    }
    walker.offset += unicode_offset(text_from(walker.text, walker.offset), index - walker.index);
    walker.index = index;
    bool was_at_an_end =
        steps < SHORTEST_REMEMBERED && distance(cursor->index, index) > SHORTEST_REMEMBERED;
    if (!was_at_an_end) { /* a glance at either end does not lose the loop's place */
        *cursor = walker;
    }
    return walker.offset;
}

size_t text_offset(Vm *vm, Value self, size_t index) {
    if (self.kind == VALUE_BYTES || self.length < SHORTEST_REMEMBERED) {
        return self.kind == VALUE_BYTES ? index : unicode_offset(value_text(self), index);
    }
    TextCursor *cursor = cursor_for(vm, value_text(self));
    return is_ascii(cursor) ? index : walk_to(vm, cursor, index);
}

static Value grow(Vm *vm, Text first, Text second) {
    bool appends = first.length >= second.length;
    char *whole =
        appends ? room_widen(vm, first, 0, second.length) : room_widen(vm, second, first.length, 0);
    if (!whole) {
        return FAILED;
    }
    Text added = appends ? second : first;
    memcpy(appends ? whole + first.length : whole, added.data, added.length);
    return str_value((Text){whole, first.length + second.length});
}

Value str_concat(Vm *vm, Value left, Value right) {
    if (is_failed(left) || is_failed(right)) {
        return FAILED;
    }
    Text first = value_text(left);
    Text second = value_text(right);
    size_t length = first.length + second.length;
    if (!first.length || !second.length) {
        return str_value(first.length ? first : second);
    }
    if (length >= SHORTEST_REMEMBERED && length <= LIMIT_TEXT_BYTES) {
        return grow(vm, first, second);
    }
    Buffer out = {vm};
    char *room = buffer_extend(&out, length);
    if (room) {
        memcpy(mempcpy(room, first.data, first.length), second.data, second.length);
    }
    return buffer_value(&out);
}
