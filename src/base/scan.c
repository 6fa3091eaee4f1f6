/* Scans that use the compiler's vectors. */
#include "base/scan.h"

#include <endian.h>
#include <limits.h>

enum {
    LANES = 16,
    SCANNED_PER_TICK = 2 * LANES,
    COMPARED_PER_TICK = 64,
    SPARE_TICKS = 64,
    LAST_CONTINUATION = -65, /* 0xBF, as a signed byte */
};

typedef int8_t Lanes __attribute__((vector_size(LANES)));

static Lanes load(const char *bytes) {
    Lanes lanes;
    memcpy(&lanes, bytes, sizeof lanes);
    return lanes;
}

/* The first of eight lanes that is not zero. */
static size_t first_lane(uint64_t lanes) {
    return (size_t)__builtin_ctzll(lanes) / CHAR_BIT;
}

/* The first of the LANES places from `at` that holds the needle. Only those with its first, middle
 * and last byte are compared. */
static size_t find_in_lanes(const char *at, Text needle, uint64_t *ticks) {
    size_t middle = needle.length / 2;
    size_t last = needle.length - 1;
    Lanes likely = (load(at) == (int8_t)needle.data[0]) &
                   (load(at + middle) == (int8_t)needle.data[middle]) &
                   (load(at + last) == (int8_t)needle.data[last]);
    uint64_t halves[2];
    memcpy(halves, &likely, sizeof halves);
    for (size_t half = 0; (halves[0] | halves[1]) && half < COUNT_OF(halves); half++) {
        for (uint64_t left = le64toh(halves[half]) & 0x0101010101010101; left; left &= left - 1) {
            size_t lane = half * sizeof left + first_lane(left);
            *ticks += 1 + needle.length / COMPARED_PER_TICK;
            if (memcmp(at + lane, needle.data, needle.length) == 0) {
                return lane;
            }
        }
    }
    return TEXT_NOT_FOUND;
}

size_t scan_for(Vm *vm, Text text, Text needle, size_t start) {
    size_t at = start;
    size_t lane = TEXT_NOT_FOUND;
    uint64_t ticks = 0;
    /* Where too many places look likely, text_find takes over: it is slower, but linear. */
    while (needle.length && at + needle.length + LANES <= text.length &&
           ticks <= SPARE_TICKS + (at - start) / 4 &&
           (lane = find_in_lanes(text.data + at, needle, &ticks)) == TEXT_NOT_FOUND) {
        at += LANES;
    }
    size_t found = lane == TEXT_NOT_FOUND ? text_find(text, needle, at) : at + lane;
    size_t end = found == TEXT_NOT_FOUND ? text.length : found + needle.length;
    bool paid = vm_spend_ticks(vm, ticks + (at - start) / SCANNED_PER_TICK) &&
                (lane != TEXT_NOT_FOUND || end < at || spend_on_bytes(vm, end - at));
    return paid ? found : TEXT_NOT_FOUND;
}

size_t scan_for_word(Text words, char first, size_t start) {
    size_t at = start;
    for (; at + LANES < words.length; at += LANES) {
        Lanes found = (load(words.data + at) == ' ') & (load(words.data + at + 1) == (int8_t)first);
        uint64_t halves[2];
        memcpy(halves, &found, sizeof halves);
        if (halves[0] | halves[1]) {
            size_t half = !halves[0];
            return at + 1 + half * sizeof *halves + first_lane(le64toh(halves[half]));
        }
    }
    for (; at + 1 < words.length; at++) {
        if (words.data[at] == ' ' && words.data[at + 1] == first) {
            return at + 1;
        }
    }
    return TEXT_NOT_FOUND;
}

size_t scan_characters(Vm *vm, Text text) {
    size_t count = 0;
    size_t at = 0;
    while (text.length - at >= LANES) {
        Lanes starts = {0};
        for (int turn = 0; turn < INT8_MAX && text.length - at >= LANES; turn++, at += LANES) {
            starts -= load(text.data + at) > LAST_CONTINUATION;
        }
        for (size_t lane = 0; lane < LANES; lane++) {
            count += (size_t)starts[lane];
        }
    }
    for (; at < text.length; at++) {
        count += !continues_character(text.data[at]);
    }
    vm_spend_ticks(vm, text.length / COMPARED_PER_TICK);
    return count;
}

void scan_flip_case(char *out, Text text, char first) {
    enum { CASE_BIT = 'a' - 'A' };
    char last = (char)(first + 'z' - 'a');
    size_t at = 0;
    for (; text.length - at >= LANES; at += LANES) {
        Lanes lanes = load(text.data + at);
        lanes ^= (lanes >= (int8_t)first) & (lanes <= (int8_t)last) & CASE_BIT;
        memcpy(out + at, &lanes, sizeof lanes);
    }
    for (; at < text.length; at++) {
        char byte = text.data[at];
        out[at] = (char)(byte >= first && byte <= last ? byte ^ CASE_BIT : byte);
    }
}
