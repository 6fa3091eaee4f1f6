/* The bump allocator. Under AddressSanitizer the gaps between allocations are poisoned, so that an
 * overrun inside a block is still caught. */
#include "base/arena.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#ifdef AIRPACT_SANITIZE
#include <sanitizer/asan_interface.h>
enum { GAP = 8 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GAP = 0 };
#endif

enum { ALIGNMENT = 8, BLOCK_BYTES = 64 * 1024, OWN_BLOCK_BYTES = BLOCK_BYTES / 4 };

struct ArenaBlock {
    ArenaBlock *older;
    size_t size;
    char bytes[];
};

static size_t footprint(size_t size) {
    return (size + GAP + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
}

static ArenaBlock *link_block(ArenaBlock **link, size_t size) {
    ArenaBlock *block = malloc(sizeof *block + size);
    if (block) {
        *block = (ArenaBlock){*link, size};
        *link = block;
    }
    return block;
}

static void start_filling(Arena *arena, ArenaBlock *block) {
    arena->next = block->bytes;
    arena->end = block->bytes + block->size;
    ASAN_POISON_MEMORY_REGION(block->bytes, block->size);
}

static bool has_room(const Arena *arena, size_t size) {
    return arena->blocks && size <= (size_t)(arena->end - arena->next);
}

static bool add_shared_block(Arena *arena) {
    ArenaBlock *block = link_block(&arena->blocks, BLOCK_BYTES);
    if (block) {
        start_filling(arena, block);
    }
    return block != NULL;
}

/* A large allocation goes behind the block being filled, whose free space is then not lost. */
static void *alloc_own_block(Arena *arena, size_t size) {
    if (!arena->blocks && !add_shared_block(arena)) {
        return NULL;
    }
    ArenaBlock *block = link_block(&arena->blocks->older, size);
    return block ? block->bytes : NULL;
}

static bool charge(Arena *arena, size_t size) {
    if (arena->used > arena->limit || size > arena->limit - arena->used) {
        return false;
    }
    arena->used += footprint(size);
    return true;
}

void *arena_alloc(Arena *arena, size_t size) {
    if (!charge(arena, size)) {
        return NULL;
    }
    if (size >= OWN_BLOCK_BYTES) {
        return alloc_own_block(arena, size);
    }
    if (!has_room(arena, footprint(size)) && !add_shared_block(arena)) {
        return NULL;
    }
    char *start = arena->next;
    arena->next += footprint(size);
    ASAN_UNPOISON_MEMORY_REGION(start, size);
    return start;
}

static bool grow_in_place(Arena *arena, char *old, size_t old_size, size_t new_size) {
    if (new_size >= OWN_BLOCK_BYTES || old + footprint(old_size) != arena->next) {
        return false;
    }
    size_t extra = footprint(new_size) - footprint(old_size);
    if (!has_room(arena, extra) || !charge(arena, extra)) {
        return false;
    }
    arena->next += extra;
    ASAN_UNPOISON_MEMORY_REGION(old, new_size);
    return true;
}

void *arena_grow(Arena *arena, void *old, size_t old_size, size_t new_size) {
    if (old && (new_size <= old_size || grow_in_place(arena, old, old_size, new_size))) {
        return old;
    }
    void *grown = arena_alloc(arena, new_size);
    if (grown && old) {
        memcpy(grown, old, old_size);
    }
    return grown;
}

void arena_visit(const Arena *arena, void (*visit)(void *context, Text bytes), void *context) {
    for (const ArenaBlock *block = arena->blocks; block; block = block->older) {
        size_t size = block == arena->blocks ? (size_t)(arena->next - block->bytes) : block->size;
        visit(context, (Text){block->bytes, size});
    }
}

static void free_blocks(ArenaBlock *block) {
    while (block) {
        ArenaBlock *older = block->older;
        free(block);
        block = older;
    }
}

void arena_reset(Arena *arena) {
    arena->used = 0;
    if (arena->blocks) {
        free_blocks(arena->blocks->older);
        arena->blocks->older = NULL;
        start_filling(arena, arena->blocks);
    }
}

void arena_free(Arena *arena) {
    free_blocks(arena->blocks);
    *arena = (Arena){.limit = arena->limit};
}
