/* Memory that is reclaimed when nothing points to it, for an attempt that outgrows its arena.
 *
 * The roots are the main thread's stack, the arena and one more range. Any word there that points
 * into an allocation, or just past it, keeps it. A pointer in static or malloc's memory does not.
 */
#ifndef AIRPACT_BASE_HEAP_H
#define AIRPACT_BASE_HEAP_H

#include <stdint.h>

#include "base/arena.h"
#include "base/text.h"

typedef struct Heap Heap;

/* It holds at most `limit` bytes, and borrows its roots. */
Heap *heap_new(size_t limit, const Arena *arena, Text more_roots);
void heap_free(Heap *heap);

/* As arena_alloc. It may collect first, and adds the words that it then reads to `*work`. */
void *heap_alloc(Heap *heap, size_t size, uint64_t *work);

#endif
