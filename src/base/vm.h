/* The state of one attempt: its memory, its budgets and its pending error.
 *
 * Everything made through a Vm lives until vm_reset or vm_free. A function that fails records the
 * error here and says so in its result. The first error stays until it is caught. */
#ifndef AIRPACT_BASE_VM_H
#define AIRPACT_BASE_VM_H

#include <stdarg.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/bounds.h"
#include "base/error.h"
#include "base/memo.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct {
    Arena arena;
    Error error;
    uint64_t steps;
    unsigned depth;
    TextMemo memo;
} Vm;

void vm_init(Vm *vm);
void vm_reset(Vm *vm); /* as new, but keeps a block of memory */
void vm_free(Vm *vm);

static inline bool vm_failed(const Vm *vm) {
    return vm->error.type != NULL;
}

/* Records an error unless one is pending. Always false, so that a caller can return it. */
bool vm_fail(Vm *vm, const ErrorType *type, const char *format, ...) PRINTF_LIKE(3);
bool vm_vfail(Vm *vm, const ErrorType *type, const char *format, va_list arguments);

/* Python's `except type`: clears the pending error if it is one, and says whether it was. */
bool vm_catch(Vm *vm, const ErrorType *type);

/* Python's `except Exception`: the same for any error but the engine's own two. */
bool vm_catch_any(Vm *vm);

/* Moves the pending error out of the Vm. */
Error vm_take_error(Vm *vm);

/* These three give NULL, with LimitError pending, when the memory budget is spent. */
void *vm_alloc(Vm *vm, size_t size);                /* uninitialised */
void *vm_calloc(Vm *vm, size_t count, size_t size); /* zeroed */
void *vm_grow(Vm *vm, void *old, size_t old_size, size_t new_size);

/* A NUL-terminated copy, or NULL. */
char *vm_string(Vm *vm, Text text);

/* Spends from the step budget. Every loop whose length a template chooses must call it. */
bool vm_spend(Vm *vm, uint64_t steps);

/* vm_spend for work that is done already, or where failing is awkward: the next vm_spend fails. */
static inline void vm_charge(Vm *vm, uint64_t steps) {
    vm->steps = steps < LIMIT_STEPS - vm->steps ? vm->steps + steps : LIMIT_STEPS;
}

enum { BYTES_PER_STEP = 32, STEPS_PER_PRINTF = 3 };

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
bool vm_enter(Vm *vm);

static inline void vm_leave(Vm *vm) {
    vm->depth--;
}

#endif
