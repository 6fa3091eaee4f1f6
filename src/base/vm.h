/* The state of one attempt: its memory, its budgets and its pending error.
 *
 * Everything made through a Vm lives until vm_reset or vm_free, but see vm_reclaim. A function that
 * fails records the error here and says so in its result. The first error stays until it is caught.
 */
#ifndef AIRPACT_BASE_VM_H
#define AIRPACT_BASE_VM_H

#include <stdarg.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/bounds.h"
#include "base/error.h"
#include "base/heap.h"
#include "base/memo.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Where the Python libraries that templates reach differ between installations of Airflow. */
typedef struct {
    bool has_dateutil_2;  /* rather than 4 */
    bool has_rfc3339;     /* jsonschema can check the format date-time */
    bool has_isoduration; /* and the format duration */
} Libraries;

typedef struct {
    Arena arena;
    size_t heap_limit; /* 0 unless it reclaims memory */
    Heap *heap;        /* NULL until the arena is full */
    size_t allocated;  /* from the heap, in all */
    Error error;
    uint64_t steps;
    int withheld_steps; /* those of `steps` that vm_limit_steps has added */
    unsigned ticks;     /* spent, and short of a step */
    unsigned depth;
    TextMemo memo;
    Libraries libraries; /* set by whoever builds the context; a reset clears it */
} Vm;

void vm_init(Vm *vm);
void vm_reset(Vm *vm); /* as new, but keeps a block of memory */
void vm_free(Vm *vm);

/* Makes a new Vm reuse the memory that nothing points to, once it has allocated a few MiB. It must
 * stay in place on the main thread, and whoever points into its memory must do so from the stack,
 * from the Vm or from that memory. */
void vm_reclaim(Vm *vm);

/* Lowers the step budget of a Vm that has spent none. */
static inline void vm_limit_steps(Vm *vm, int steps) {
    vm->withheld_steps = LIMIT_STEPS - steps;
    vm->steps = (uint64_t)vm->withheld_steps;
}

static inline bool vm_failed(const Vm *vm) {
    return vm->error.type != NULL;
}

/* Records an error unless one is pending. Always false, so that a caller can return it. */
bool vm_fail(Vm *vm, const ErrorType *type, const char *format, ...) PRINTF_LIKE(3);
bool vm_vfail(Vm *vm, const ErrorType *type, const char *format, va_list arguments);

/* The same, for an error that other code must be able to tell from the rest of its type. */
bool vm_fail_with(Vm *vm, const ErrorType *type, ErrorCause cause, const char *format, ...)
    PRINTF_LIKE(4);
bool vm_vfail_with(Vm *vm, const ErrorType *type, ErrorCause cause, const char *format,
                   va_list arguments);

/* Python's `except type`: clears the pending error if it is one, and says whether it was. */
bool vm_catch(Vm *vm, const ErrorType *type);

/* Python's `except Exception`: the same for any error but the engine's own two. */
bool vm_catch_any(Vm *vm);

/* Moves the pending error out of the Vm. */
Error vm_take_error(Vm *vm);

/* vm_alloc, for when the arena's block has no room. */
void *vm_alloc_slowly(Vm *vm, size_t size);

/* These three give NULL, with LimitError pending, when the memory budget is spent. */
static inline void *vm_alloc(Vm *vm, size_t size) { /* uninitialised */
    void *memory = arena_bump(&vm->arena, size);
    return memory ? memory : vm_alloc_slowly(vm, size);
}

void *vm_calloc(Vm *vm, size_t count, size_t size); /* zeroed */
void *vm_grow(Vm *vm, void *old, size_t old_size, size_t new_size);

/* vm_alloc, at a lower price in steps, for memory that the caller fills with a few memcpys. */
void *vm_alloc_for_copy(Vm *vm, size_t size);

/* A NUL-terminated copy, or NULL. */
char *vm_string(Vm *vm, Text text);

/* The errors of vm_spend and vm_enter. */
__attribute__((cold)) void vm_refuse_steps(Vm *vm);
__attribute__((cold)) void vm_refuse_depth(Vm *vm);

/* Spends from the step budget. Every loop whose length a template chooses must call it. */
static inline bool vm_spend(Vm *vm, uint64_t steps) {
    if (steps > LIMIT_STEPS - vm->steps) {
        vm_refuse_steps(vm);
        return false;
    }
    vm->steps += steps;
    return true;
}

/* vm_spend for work that is done already, or where failing is awkward: the next vm_spend fails. */
static inline void vm_charge(Vm *vm, uint64_t steps) {
    vm->steps = steps < LIMIT_STEPS - vm->steps ? vm->steps + steps : LIMIT_STEPS;
}

enum { BYTES_PER_STEP = 32, STEPS_PER_PRINTF = 3, TICKS_PER_STEP = 16 };

/* vm_spend for work that is far less than a step, such as comparing two short strs. */
static inline bool vm_spend_ticks(Vm *vm, uint64_t ticks) {
    ticks += vm->ticks;
    vm->ticks = (unsigned)(ticks % TICKS_PER_STEP);
    return ticks < TICKS_PER_STEP || vm_spend(vm, ticks / TICKS_PER_STEP);
}

/* These pay for scanning `bytes` of text, or for copying as much memory. */
static inline bool spend_on_bytes(Vm *vm, size_t bytes) {
    return bytes < BYTES_PER_STEP || vm_spend(vm, bytes / BYTES_PER_STEP);
}

static inline void charge_for_bytes(Vm *vm, size_t bytes) {
    vm_charge(vm, bytes / BYTES_PER_STEP);
}

static inline void charge_for_printf(Vm *vm, size_t bytes) {
    vm_charge(vm, STEPS_PER_PRINTF + bytes / BYTES_PER_STEP);
}

/* One counter for all recursion. Call vm_leave only after a vm_enter that succeeded. */
static inline bool vm_enter(Vm *vm) {
    if (vm->depth >= LIMIT_DEPTH) {
        vm_refuse_depth(vm);
        return false;
    }
    vm->depth++;
    return true;
}

static inline void vm_leave(Vm *vm) {
    vm->depth--;
}

#endif
