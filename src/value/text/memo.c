/* Keeping loops over long strs linear, by what the Vm remembers (base/memo.h).
 *
 * Bytes that are part of a str never change. So a count made earlier still holds, and a str may
 * grow into free room beside it: the shorter strs that share its bytes do not see the addition. */
#include "value/text/text.h"

enum { SHORTEST_REMEMBERED = 128 };

static bool is_ascii(const TextCursor *cursor) {
    return cursor->count == cursor->text.length;
}

static bool lies_within(Text part, Text whole) {
    uintptr_t offset = (uintptr_t)part.data - (uintptr_t)whole.data;
    return offset <= whole.length && part.length <= whole.length - offset;
}

/* Whether `cursor` knows all of `text`, or a start of it. */
static bool helps_with(const TextCursor *cursor, Text text) {
    return (cursor->text.data == text.data && cursor->text.length <= text.length) ||
           (is_ascii(cursor) && lies_within(text, cursor->text));
}

static TextCursor *cursor_for(Vm *vm, Text text) {
    TextCursor *cursors = vm->memo.cursors;
    size_t at = 0;
    while (at < MEMO_CURSORS - 1 && !helps_with(&cursors[at], text)) {
        at++;
    }
    TextCursor cursor = helps_with(&cursors[at], text) ? cursors[at] : (TextCursor){{text.data}};
    if (!lies_within(text, cursor.text)) {
        Text rest = text_from(text, cursor.text.length);
        spend_on_bytes(vm, rest.length);
        cursor.count += unicode_length(rest);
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

/* Whether `text` reaches the edge of the room's used bytes, on the side where it is to grow. */
static bool touches(const TextRoom *room, Text text, bool appends) {
    return lies_within(text, (Text){room->start,
                                    (size_t)((uintptr_t)room->end - (uintptr_t)room->start)}) &&
           (appends ? text.data + text.length == room->end : text.data == room->start);
}

/* Copies `*text` to a new room, with `before` and `after` bytes free. */
static bool move_to_new_room(Vm *vm, TextRoom *room, Text *text, size_t before, size_t after) {
    char *floor = vm_alloc(vm, before + text->length + after);
    if (!floor) {
        return false;
    }
    char *end = floor + before + text->length;
    text->data = memcpy(floor + before, text->data, text->length);
    *room = (TextRoom){floor, floor + before, end, end + after};
    return true;
}

/* A str gets spare room only once it has grown twice, and the room that it leaves is forgotten. */
static Value grow(Vm *vm, Text text, Text added, bool appends) {
    TextRoom *rooms = vm->memo.rooms;
    size_t at = 0;
    while (at < MEMO_ROOMS - 1 && !touches(&rooms[at], text, appends)) {
        at++;
    }
    TextRoom room = rooms[at];
    bool is_growing = touches(&room, text, appends);
    if (!is_growing ||
        added.length > (size_t)(appends ? room.ceiling - room.end : room.start - room.floor)) {
        size_t slack = is_growing ? text.length / 2 : 0;
        if (!move_to_new_room(vm, &room, &text, slack + (appends ? 0 : added.length),
                              slack + (appends ? added.length : 0))) {
            return FAILED;
        }
    }
    room.start -= appends ? 0 : added.length;
    memcpy(appends ? room.end : room.start, added.data, added.length);
    room.end += appends ? added.length : 0;
    memmove(rooms + 1, rooms, at * sizeof room);
    rooms[0] = room;
    return str_value((Text){appends ? text.data : room.start, text.length + added.length});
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
        return first.length >= second.length ? grow(vm, first, second, true)
                                             : grow(vm, second, first, false);
    }
    Buffer out = {vm};
    char *room = buffer_extend(&out, length);
    if (room) {
        memcpy(mempcpy(room, first.data, first.length), second.data, second.length);
    }
    return buffer_value(&out);
}
