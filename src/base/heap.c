/* A conservative mark-and-sweep collector. Nothing moves. A block holds cells of one size, and a
 * large allocation is a block of one cell. A cell is longer than what was asked for, so a pointer
 * to the end of an allocation still lies in it. */
#include "base/heap.h"

#include <glib.h>
#include <malloc.h>
#include <stdlib.h>
#include <sys/auxv.h>

#include "base/bounds.h"

enum {
    WORD = sizeof(uintptr_t),
    BLOCK_BYTES = 64 * 1024,
    LARGEST_CELL = BLOCK_BYTES / 8,
    SIZES_PER_DOUBLING = 8,
    LEAST_GROWTH = 16 * MIB, /* between two collections */
    WORDS_PER_LOOKUP = 16,   /* finding a pointer's cell takes as long as reading so many */
};

typedef enum { CELL_FREE, CELL_USED, CELL_MARKED } CellState;

typedef struct Block {
    char *cells;
    size_t cell_size;
    size_t count;
    size_t cursor;           /* no cell before it is free */
    struct Block *next_open; /* another with this size of cell, and room */
    uint8_t states[];
} Block;

/* Memory that is still to be searched for pointers. */
typedef struct {
    const uintptr_t *next;
    const uintptr_t *end;
} Range;

struct Heap {
    size_t limit;
    size_t used;
    size_t collects_at;
    const Arena *arena;
    Text more_roots;
    GPtrArray *blocks; /* by address, during a collection */
    GArray *pending;   /* of Range */
    uint64_t work;
    Block *open[LARGEST_CELL / WORD + 1]; /* by the words in a cell */
};

Heap *heap_new(size_t limit, const Arena *arena, Text more_roots) {
    /* Memory that went back to the kernel would be faulted in again after each collection. */
    mallopt(M_MMAP_THRESHOLD, LEAST_GROWTH);
    mallopt(M_TRIM_THRESHOLD, 4 * LEAST_GROWTH);
    Heap *heap = g_new(Heap, 1);
    *heap = (Heap){limit,
                   0,
                   MIN(limit, LEAST_GROWTH),
                   arena,
                   more_roots,
                   g_ptr_array_new(),
                   g_array_new(false, false, sizeof(Range))};
    return heap;
}

void heap_free(Heap *heap) {
    g_ptr_array_set_free_func(heap->blocks, free);
    g_ptr_array_unref(heap->blocks);
    g_array_unref(heap->pending);
    g_free(heap);
}

static size_t round_up(size_t size, size_t power_of_two) {
    return (size + power_of_two - 1) & ~(power_of_two - 1);
}

static size_t block_bytes(const Block *block) {
    return block->cell_size * block->count;
}

static Block *block_at(const Heap *heap, size_t index) {
    return heap->blocks->pdata[index];
}

static int by_address(const void *a, const void *b) {
    return THREE_WAY((uintptr_t) * (Block *const *)a, (uintptr_t) * (Block *const *)b);
}

static void search_later(Heap *heap, const char *start, size_t size) {
    Range range = {(const void *)start, (const void *)(start + size - size % WORD)};
    g_array_append_val(heap->pending, range);
    heap->work += size / WORD;
}

/* Whether `address` lies in a cell that is in use and was not marked before. */
static bool mark_cell(Heap *heap, uintptr_t address) {
    size_t first = 0;
    for (size_t count = heap->blocks->len; count > 1; count -= count / 2) {
        first += (uintptr_t)block_at(heap, first + count / 2) <= address ? count / 2 : 0;
    }
    Block *block = block_at(heap, first);
    size_t cell = (address - (uintptr_t)block->cells) / block->cell_size;
    heap->work += WORDS_PER_LOOKUP;
    if (cell >= block->count || block->states[cell] != CELL_USED) {
        return false;
    }
    block->states[cell] = CELL_MARKED;
    search_later(heap, block->cells + cell * block->cell_size, block->cell_size);
    return true;
}

/* Marks all that can be reached from a root. Depth first, so a long list leaves little pending. */
__attribute__((no_sanitize_address)) static void mark_from(void *context, Text root) {
    Heap *heap = context;
    const Block *last = block_at(heap, heap->blocks->len - 1);
    uintptr_t lowest = (uintptr_t)block_at(heap, 0);
    uintptr_t span = (uintptr_t)last->cells + block_bytes(last) - lowest;
    search_later(heap, root.data, root.length);
    while (heap->pending->len > 0) {
        unsigned top = heap->pending->len - 1;
        Range range = g_array_index(heap->pending, Range, top);
        bool descends = false;
        for (; range.next < range.end && !descends; range.next++) {
            descends = *range.next - lowest < span && mark_cell(heap, *range.next);
        }
        g_array_index(heap->pending, Range, top) = range;
        if (range.next == range.end) {
            g_array_remove_index_fast(heap->pending, top);
        }
    }
}

/* Not inlined, so that the registers which its caller has saved lie within the part searched. */
__attribute__((noinline, no_sanitize_address)) static void mark_from_stack(Heap *heap) {
    const char *innermost = __builtin_frame_address(0);
    /* The kernel puts these bytes on the stack, beyond the first frame. */
    Text stack = {innermost, getauxval(AT_RANDOM) - (uintptr_t)innermost};
    mark_from(heap, stack);
#ifdef AIRPACT_SANITIZE /* AddressSanitizer can keep a function's variables elsewhere */
    for (size_t i = 0; i < stack.length / WORD; i++) {
        void *start;
        void *end;
        if (__asan_addr_is_in_fake_stack(__asan_get_current_fake_stack(),
                                         ((void *const *)stack.data)[i], &start, &end)) {
            mark_from(heap, (Text){start, (size_t)((char *)end - (char *)start)});
        }
    }
#endif
}

/* Frees the cells that are not marked, and gives the number of the others. */
static size_t sweep_block(Block *block) {
    size_t kept = 0;
    for (size_t cell = 0; cell < block->count; cell++) {
        bool is_marked = block->states[cell] == CELL_MARKED;
        block->states[cell] = is_marked ? CELL_USED : CELL_FREE;
        kept += is_marked;
        ASAN_POISON_MEMORY_REGION(block->cells + cell * block->cell_size,
                                  is_marked ? 0 : block->cell_size);
    }
    block->cursor = 0;
    return kept;
}

static void open_block(Heap *heap, Block *block) {
    Block **open = &heap->open[block->cell_size / WORD];
    block->next_open = *open;
    *open = block;
}

static void sweep(Heap *heap) {
    memset(heap->open, 0, sizeof heap->open);
    for (unsigned i = heap->blocks->len; i-- > 0;) {
        Block *block = block_at(heap, i);
        size_t kept = sweep_block(block);
        heap->work += block->count + WORDS_PER_LOOKUP;
        if (kept == 0) {
            heap->used -= block_bytes(block);
            free(g_ptr_array_remove_index_fast(heap->blocks, i));
        } else if (kept < block->count) {
            open_block(heap, block);
        }
    }
}

static void collect(Heap *heap) {
    __builtin_unwind_init(); /* saves the registers on the stack */
    g_ptr_array_sort(heap->blocks, by_address);
    mark_from_stack(heap);
    mark_from(heap, heap->more_roots);
    arena_visit(heap->arena, mark_from, heap);
    sweep(heap);
    heap->collects_at = MIN(heap->limit, heap->used + MAX(heap->used, LEAST_GROWTH));
}

/* Takes a free cell of the first open block that has one; or gives NULL. */
static void *take_cell(Heap *heap, size_t cell_size) {
    for (Block **open = &heap->open[cell_size / WORD]; *open; *open = (*open)->next_open) {
        Block *block = *open;
        while (block->cursor < block->count && block->states[block->cursor] != CELL_FREE) {
            block->cursor++;
        }
        if (block->cursor < block->count) {
            block->states[block->cursor] = CELL_USED;
            char *cell = block->cells + block->cursor * cell_size;
            ASAN_UNPOISON_MEMORY_REGION(cell, cell_size);
            return memset(cell, 0, cell_size); /* old pointers would keep garbage */
        }
    }
    return NULL;
}

static Block *add_block(Heap *heap, size_t cell_size, size_t count) {
    size_t header = round_up(sizeof(Block) + count, WORD);
    size_t bytes = cell_size * count;
    Block *block = bytes <= heap->limit - heap->used ? malloc(header + bytes) : NULL;
    if (block) {
        *block = (Block){(char *)block + header, cell_size, count};
        memset(block->states, CELL_FREE, count);
        g_ptr_array_add(heap->blocks, block);
        heap->used += bytes;
    }
    return block;
}

static void collect_if_due(Heap *heap, size_t growth) {
    if (heap->blocks->len > 0 && heap->used + growth > heap->collects_at) {
        collect(heap);
    }
}

static void *alloc_large(Heap *heap, size_t cell_size) {
    collect_if_due(heap, cell_size);
    Block *block = add_block(heap, cell_size, 1);
    if (!block) {
        return NULL;
    }
    block->states[0] = CELL_USED;
    return block->cells;
}

static void *alloc_small(Heap *heap, size_t cell_size) {
    void *cell = take_cell(heap, cell_size);
    if (cell) {
        return cell;
    }
    collect_if_due(heap, BLOCK_BYTES);
    Block *block =
        heap->open[cell_size / WORD] ? NULL : add_block(heap, cell_size, BLOCK_BYTES / cell_size);
    if (block) {
        open_block(heap, block);
    }
    return take_cell(heap, cell_size);
}

void *heap_alloc(Heap *heap, size_t size, uint64_t *work) {
    if (size > heap->limit) {
        return NULL;
    }
    size_t spacing = ((size_t)1 << (g_bit_storage(size) - 1)) / SIZES_PER_DOUBLING;
    heap->work = 0;
    void *memory = size < LARGEST_CELL ? alloc_small(heap, round_up(size + 1, MAX(spacing, WORD)))
                                       : alloc_large(heap, round_up(size + 1, WORD));
    *work += heap->work;
    return memory;
}
