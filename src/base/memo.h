/* What a Vm remembers about its long strings, so that indexing or growing one in a loop stays
 * linear. Only room.c and value/text/ read it. Zeroed, it remembers nothing. */
#ifndef AIRPACT_BASE_MEMO_H
#define AIRPACT_BASE_MEMO_H

#include "base/text.h"

enum { MEMO_CURSORS = 4, MEMO_ROOMS = 8 };

/* A string's number of characters, and the last one that was looked for. */
typedef struct {
    Text text;
    size_t count;
    size_t index;
    size_t offset;
} TextCursor;

/* An allocation whose bytes from `start` to `end` are in use, and the rest free to grow into. */
typedef struct {
    char *floor;
    char *start;
    char *end;
    char *ceiling;
    size_t worth; /* its length when it was last used, less that of the rooms given up since */
} TextRoom;

typedef struct {
    TextCursor cursors[MEMO_CURSORS]; /* most recently used first */
    TextRoom rooms[MEMO_ROOMS];
} TextMemo;

#endif
