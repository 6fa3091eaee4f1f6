/* The bump allocator. Under AddressSanitizer the gaps between allocations are poisoned, so that an
 * overrun inside a block is still caught. */
#include "base/arena.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 4 * ARENA_OWN_BLOCK_BYTES };

struct ArenaBlock {
    ArenaBlock *older;
    size_t size;
    char bytes[];
};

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

static bool is_within_limit(const Arena *arena, size_t size) {
    return arena->used <= arena->limit && size <= arena->limit - arena->used;
}

void *arena_alloc(Arena *arena, size_t size) {
    void *memory = arena_bump(arena, size);
    if (memory || !is_within_limit(arena, size)) {
        return memory;
    }
    if (size < ARENA_OWN_BLOCK_BYTES) {
        return add_shared_block(arena) ? arena_bump(arena, size) : NULL;
    }
    arena->used += arena_footprint(size);
    return alloc_own_block(arena, size);
}

static bool grow_in_place(Arena *arena, char *old, size_t old_size, size_t new_size) {
    if (new_size >= ARENA_OWN_BLOCK_BYTES || old + arena_footprint(old_size) != arena->next) {
        return false;
    }
    size_t extra = arena_footprint(new_size) - arena_footprint(old_size);
    if (extra > (size_t)(arena->end - arena->next) || !is_within_limit(arena, extra)) {
        return false;
    }
    arena->next += extra;
    arena->used += extra;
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
