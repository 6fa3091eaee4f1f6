/* Bytes that are part of a str never change. So a str may grow into free room beside it: the
 * shorter strs that share its bytes do not see the addition. */
#include "base/room.h"

enum { FIRST_SLACK_SHARE = 32 };

/* Whether `text` reaches the edge of the room's used bytes, on each side where it is to grow. */
static bool touches(const TextRoom *room, Text text, size_t before, size_t after) {
    Text used = {room->start, (uintptr_t)room->end - (uintptr_t)room->start};
    return text_lies_within(text, used) && (!before || text.data == room->start) &&
           (!after || text.data + text.length == room->end);
}

/* Gives up the room of least worth, and takes as much from the others. So a long string keeps its
 * room until as many bytes have been copied for short ones, and one that is finished loses it. */
static TextRoom *vacate_one(TextRoom *rooms) {
    TextRoom *least = rooms;
    for (size_t i = 1; i < MEMO_ROOMS; i++) {
        least = rooms[i].worth < least->worth ? &rooms[i] : least;
    }
    size_t worth = least->worth;
    for (size_t i = 0; i < MEMO_ROOMS; i++) {
        rooms[i].worth -= worth;
    }
    return least;
}

/* Copies `*text` to a new room, with `before` and `after` bytes free. */
static bool move_in(Vm *vm, TextRoom *room, Text *text, size_t before, size_t after) {
    char *floor = vm_alloc_for_copy(vm, before + text->length + after);
    if (!floor) {
        return false;
    }
    char *end = floor + before + text->length;
    text->data = memcpy(floor + before, text->data, text->length);
    *room = (TextRoom){floor, floor + before, end, end + after};
    return true;
}

/* A side that is too small gets all the `slack`, and the other keeps no more than it had. */
static size_t side_size(size_t needed, size_t had, size_t slack) {
    return needed > had || had > needed + slack ? needed + slack : had;
}

static bool enlarge(Vm *vm, TextRoom *room, Text *text, size_t before, size_t after) {
    size_t free_before = (size_t)(room->start - room->floor);
    size_t free_after = (size_t)(room->ceiling - room->end);
    if (before <= free_before && after <= free_after) {
        return true;
    }
    size_t most = LIMIT_TEXT_BYTES - text->length - before - after;
    size_t slack = text->length < most ? text->length : most;
    return move_in(vm, room, text, side_size(before, free_before, slack),
                   side_size(after, free_after, slack));
}

/* A string gets much spare room only once it has grown twice. A little spares a second copy in
 * `s[:-1] ~ a ~ b`. */
static bool start_growing(Vm *vm, TextRoom *room, Text *text, size_t before, size_t after) {
    size_t slack = text->length / FIRST_SLACK_SHARE;
    return move_in(vm, room, text, before ? before + slack : 0, after ? after + slack : 0);
}

char *room_widen(Vm *vm, Text text, size_t before, size_t after) {
    TextRoom *rooms = vm->memo.rooms;
    TextRoom *room = rooms;
    while (room < rooms + MEMO_ROOMS && !touches(room, text, before, after)) {
        room++;
    }
    bool is_growing = room < rooms + MEMO_ROOMS;
    room = is_growing ? room : vacate_one(rooms);
    if (!(is_growing ? enlarge : start_growing)(vm, room, &text, before, after)) {
        return NULL;
    }
    room->start -= before;
    room->end += after;
    room->worth = text.length;
    return (char *)text.data - before;
}
