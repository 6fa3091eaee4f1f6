/* A bump allocator. Nothing is freed alone: an attempt's memory goes all at once. */
#ifndef AIRPACT_BASE_ARENA_H
#define AIRPACT_BASE_ARENA_H

#include "base/text.h"

typedef struct ArenaBlock ArenaBlock;

/* A zeroed Arena with a `limit` is ready for use. */
typedef struct {
    size_t limit; /* bytes that may be handed out; tests lower it to make allocations fail */
    size_t used;
    ArenaBlock *blocks; /* the first one is being filled */
    char *next;
    char *end;
} Arena;

/* Uninitialised memory aligned for pointers and doubles, or NULL past the limit. */
void *arena_alloc(Arena *arena, size_t size);

/* Like realloc. It grows in place when it can, and the old bytes always stay readable. */
void *arena_grow(Arena *arena, void *old, size_t old_size, size_t new_size);

/* Calls `visit` for each stretch of memory that holds allocations. */
void arena_visit(const Arena *arena, void (*visit)(void *context, Text bytes), void *context);

/* Forgets every allocation, and keeps one block for the next attempt. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#endif
