/* A stable merge sort that asks only `<`.
 *
 * Keys that are not totally ordered (NaN, sets) come out in an order that depends on which pairs
 * were compared. Short lists are therefore sorted with the very comparisons that Python makes, a
 * first run and then binary insertion; a long list with such keys is refused. */
#include <math.h>

#include "value/container/sequence.h"

enum { SHORTEST_MERGED = 64 };

typedef struct {
    Value key;
    Value item;
} Row;

/* After a failure every answer is "no", so that the sort just runs out. */
static bool precedes(Vm *vm, const Row *left, const Row *right) {
    return !vm_failed(vm) && vm_spend(vm, 1) &&
           value_compare(vm, OP_LT, left->key, right->key) == ANSWER_YES;
}

static void reverse_rows(Row *rows, size_t count) {
    for (size_t at = 0; at < count / 2; at++) {
        Row first = rows[at];
        rows[at] = rows[count - 1 - at];
        rows[count - 1 - at] = first;
    }
}

/* The length of the first run, which is turned round if it strictly descends. */
static size_t order_first_run(Vm *vm, Row *rows, size_t count) {
    bool descends = precedes(vm, &rows[1], &rows[0]);
    size_t length = 2;
    while (length < count && precedes(vm, &rows[length], &rows[length - 1]) == descends) {
        length++;
    }
    reverse_rows(rows, descends ? length : 0);
    return length;
}

static void insertion_sort(Vm *vm, Row *rows, size_t count) {
    for (size_t sorted = order_first_run(vm, rows, count); sorted < count; sorted++) {
        Row row = rows[sorted];
        size_t low = 0;
        for (size_t high = sorted; low < high;) {
            size_t middle = low + (high - low) / 2;
            if (precedes(vm, &row, &rows[middle])) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        memmove(rows + low + 1, rows + low, (sorted - low) * sizeof row);
        rows[low] = row;
    }
}

static void merge_sort(Vm *vm, Row *rows, size_t count, Row *scratch) {
    if (count < SHORTEST_MERGED) {
        insertion_sort(vm, rows, count);
        return;
    }
    size_t half = count / 2;
    merge_sort(vm, rows, half, scratch);
    merge_sort(vm, rows + half, count - half, scratch);
    if (!precedes(vm, &rows[half], &rows[half - 1])) {
        return;
    }
    memcpy(scratch, rows, half * sizeof *rows);
    for (size_t left = 0, right = half, to = 0; left < half; to++) {
        bool takes_right = right < count && precedes(vm, &rows[right], &scratch[left]);
        rows[to] = takes_right ? rows[right++] : scratch[left++];
    }
}

static bool is_unordered(Value key) {
    return (key.kind == VALUE_FLOAT && isnan(key.real)) || object_as(key, &SETLIKE_CLASS);
}

/* A key that is a list or tuple is compared by its items. */
static bool holds_unordered(Value key) {
    bool is_sequence = key.kind == VALUE_LIST || key.kind == VALUE_TUPLE;
    for (size_t at = 0; is_sequence && at < key.list->length && at < SHORTEST_MERGED; at++) {
        if (is_unordered(key.list->items[at])) {
            return true;
        }
    }
    return is_unordered(key);
}

/* The rows, followed by scratch space for half as many. */
static Row *make_rows(Vm *vm, const List *items, const List *keys) {
    size_t count = items->length;
    Row *rows = vm_alloc(vm, (count + count / 2) * sizeof *rows);
    for (size_t at = 0; rows && at < count; at++) {
        rows[at] = (Row){keys->items[at], items->items[at]};
        if (count >= SHORTEST_MERGED && holds_unordered(rows[at].key)) {
            vm_fail(vm, &UnsupportedError, "sorting a long list of NaNs or sets is not supported");
            return NULL;
        }
    }
    return rows;
}

static bool has_length(Vm *vm, Value list, size_t length) {
    return list.list->length == length || vm_fail(vm, &ValueError, "list modified during sort");
}

bool list_sort(Vm *vm, Value list, Value keys, bool reverse) {
    keys = value_or(keys, list);
    if (is_failed(list) || is_failed(keys) || !has_length(vm, list, keys.list->length)) {
        return false;
    }
    size_t count = list.list->length;
    Row *rows = count > 1 ? make_rows(vm, list.list, keys.list) : NULL;
    if (!rows) {
        return !vm_failed(vm);
    }
    reverse_rows(rows, reverse ? count : 0); /* twice, so that equal items keep their order */
    merge_sort(vm, rows, count, rows + count);
    reverse_rows(rows, reverse ? count : 0);
    if (vm_failed(vm) || !has_length(vm, list, count) || !list_own_items(vm, list.list)) {
        return false;
    }
    for (size_t at = 0; at < count; at++) {
        list.list->items[at] = rows[at].item;
    }
    return true;
}
