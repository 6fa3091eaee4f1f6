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

#ifdef AIRPACT_SANITIZE
#include <sanitizer/asan_interface.h>
enum { ARENA_GAP = 8 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { ARENA_GAP = 0 };
#endif

enum { ARENA_ALIGNMENT = 8, ARENA_OWN_BLOCK_BYTES = 16 * 1024 };

static inline size_t arena_footprint(size_t size) {
    return (size + ARENA_GAP + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
}

/* Uninitialised memory aligned for pointers and doubles, or NULL past the limit. */
void *arena_alloc(Arena *arena, size_t size);

/* The usual case of arena_alloc, inline: it gives NULL too if it would need a new block. */
static inline void *arena_bump(Arena *arena, size_t size) {
    size_t footprint = arena_footprint(size);
    if (size >= ARENA_OWN_BLOCK_BYTES || arena->used + size > arena->limit ||
        footprint >= (size_t)(arena->end - arena->next)) {
        return NULL;
    }
    char *start = arena->next;
    arena->next += footprint;
    arena->used += footprint;
    ASAN_UNPOISON_MEMORY_REGION(start, size);
    return start;
}

/* Like realloc. It grows in place when it can, and the old bytes always stay readable. */
void *arena_grow(Arena *arena, void *old, size_t old_size, size_t new_size);

/* Calls `visit` for each stretch of memory that holds allocations. */
void arena_visit(const Arena *arena, void (*visit)(void *context, Text bytes), void *context);

/* Forgets every allocation, and keeps one block for the next attempt. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#endif
