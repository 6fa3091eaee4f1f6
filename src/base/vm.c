/* An attempt's budgets and its pending error. */
#include "base/vm.h"

#include <stdio.h>

/* Longer messages are cut: they can quote a value of any size. */
enum { MESSAGE_BYTES = 2048 };

enum {
    RECLAIMING_ARENA_BYTES = 2 * MIB, /* most attempts need no more, and never meet the collector */
    COLLECTED_WORDS_PER_STEP = 64,
    GROWN_BYTES_PER_STEP = 64, /* half of what grows is a copy */
    COPIED_BYTES_PER_STEP = 512,
    LARGEST_CACHED_COPY = 4 * MIB, /* a larger one runs at the speed of main memory */
    UNCACHED_BYTES_PER_STEP = 64,
};

void vm_init(Vm *vm) {
    *vm = (Vm){.arena.limit = LIMIT_MEMORY_BYTES};
}

void vm_reclaim(Vm *vm) {
    vm->heap_limit = vm->arena.limit - RECLAIMING_ARENA_BYTES;
    vm->arena.limit = RECLAIMING_ARENA_BYTES;
}

static void drop_heap(Vm *vm) {
    if (vm->heap) {
        heap_free(vm->heap);
        vm->heap = NULL;
    }
}

void vm_reset(Vm *vm) {
    drop_heap(vm);
    arena_reset(&vm->arena);
    Arena arena = vm->arena; /* so that the rest is cleared in place, with no copy */
    size_t heap_limit = vm->heap_limit;
    *vm = (Vm){.arena = arena, .heap_limit = heap_limit};
}

void vm_free(Vm *vm) {
    drop_heap(vm);
    arena_free(&vm->arena);
}

/* Memory for what the arena has no room for, or NULL. Its price is left in `*steps`.
 *
 * Much work has no price of its own, since it fills memory. So once an attempt has allocated as
 * much as it may hold, each byte costs steps. A collection always does. */
static void *from_heap(Vm *vm, size_t size, size_t bytes_per_step, uint64_t *steps) {
    if (!vm->heap_limit) {
        return NULL;
    }
    if (!vm->heap) {
        vm->heap = heap_new(vm->heap_limit, &vm->arena, (Text){(const char *)vm, sizeof *vm});
        /* The arena is a root: a dead list in it would keep its items on the heap for good. */
        vm->arena.used = vm->arena.limit;
    }
    uint64_t words = 0;
    void *memory = heap_alloc(vm->heap, size, &words);
    size_t filled = memory ? size : 0;
    vm->allocated += filled;
    *steps = words / COLLECTED_WORDS_PER_STEP;
    if (vm->allocated > vm->heap_limit) {
        *steps += filled / bytes_per_step;
    }
    return memory;
}

/* Drops a last UTF-8 sequence, which a cut may have left incomplete. */
static size_t without_last_character(const char *bytes, size_t length) {
    do {
        length--;
    } while (length > 0 && continues_character(bytes[length]));
    return length;
}

/* A message may pass the memory budget: it may be the one that says the budget is spent. */
static Text keep_message(Vm *vm, const char *bytes, size_t length) {
    char *copy = arena_alloc(&vm->arena, length);
    uint64_t steps = 0;
    copy = copy ? copy : from_heap(vm, length, BYTES_PER_STEP, &steps);
    vm_charge(vm, steps);
    if (!copy) {
        size_t limit = vm->arena.limit;
        vm->arena.limit = SIZE_MAX;
        copy = arena_alloc(&vm->arena, length);
        vm->arena.limit = limit;
    }
    return copy ? (Text){memcpy(copy, bytes, length), length} : TEXT("out of memory");
}

bool vm_vfail_with(Vm *vm, const ErrorType *type, ErrorCause cause, const char *format,
                   va_list arguments) {
    if (vm_failed(vm)) {
        return false;
    }
    char message[MESSAGE_BYTES];
    int written = vsnprintf(message, sizeof message, format, arguments);
    size_t length = written < 0 ? 0 : (size_t)written;
    charge_for_printf(vm, length); /* errors can be raised and caught in a loop */
    if (length >= sizeof message) {
        length = without_last_character(message, sizeof message - 1);
    }
    vm->error.type = type;
    vm->error.reason = cause.reason;
    vm->error.subject = cause.subject;
    vm->error.message = keep_message(vm, message, length);
    vm->error.trace_length = 0;
    return false;
}

bool vm_vfail(Vm *vm, const ErrorType *type, const char *format, va_list arguments) {
    return vm_vfail_with(vm, type, (ErrorCause){REASON_OTHER, TEXT("")}, format, arguments);
}

bool vm_fail_with(Vm *vm, const ErrorType *type, ErrorCause cause, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vm_vfail_with(vm, type, cause, format, arguments);
    va_end(arguments);
    return false;
}

bool vm_fail(Vm *vm, const ErrorType *type, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vm_vfail(vm, type, format, arguments);
    va_end(arguments);
    return false;
}

bool vm_catch(Vm *vm, const ErrorType *type) {
    bool caught = error_is(&vm->error, type);
    if (caught) {
        vm->error.type = NULL;
    }
    return caught;
}

bool vm_catch_any(Vm *vm) {
    const ErrorType *type = vm->error.type;
    return type && type != &UnsupportedError && type != &LimitError && vm_catch(vm, type);
}

Error vm_take_error(Vm *vm) {
    Error error = vm->error;
    vm->error.type = NULL;
    return error;
}

static void *refuse_memory(Vm *vm) {
    vm_fail(vm, &LimitError, "the templates need more than %zu MiB of memory",
            (vm->arena.limit + vm->heap_limit) / MIB);
    return NULL;
}

static void *alloc_past_arena(Vm *vm, size_t size, size_t bytes_per_step) {
    if (vm->error.type == &LimitError) { /* each further try would collect in vain */
        return NULL;
    }
    uint64_t steps = 0;
    void *memory = from_heap(vm, size, bytes_per_step, &steps);
    if (!memory) {
        return refuse_memory(vm);
    }
    return vm_spend(vm, steps) ? memory : NULL;
}

/* Not inlined: the usual allocation should not pay for its frame. */
__attribute__((noinline)) static void *alloc_past_block(Vm *vm, size_t size,
                                                        size_t bytes_per_step) {
    void *memory = arena_alloc(&vm->arena, size);
    return memory ? memory : alloc_past_arena(vm, size, bytes_per_step);
}

void *vm_alloc_slowly(Vm *vm, size_t size) {
    return alloc_past_block(vm, size, BYTES_PER_STEP);
}

void *vm_alloc_for_copy(Vm *vm, size_t size) {
    void *memory = arena_bump(&vm->arena, size);
    if (memory) {
        return memory;
    }
    return alloc_past_block(
        vm, size, size <= LARGEST_CACHED_COPY ? COPIED_BYTES_PER_STEP : UNCACHED_BYTES_PER_STEP);
}

void *vm_calloc(Vm *vm, size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total)) {
        return refuse_memory(vm);
    }
    void *memory = vm_alloc(vm, total);
    return memory ? memset(memory, 0, total) : NULL;
}

void *vm_grow(Vm *vm, void *old, size_t old_size, size_t new_size) {
    void *grown = arena_grow(&vm->arena, old, old_size, new_size);
    if (grown) {
        return grown;
    }
    grown = alloc_past_arena(vm, new_size, GROWN_BYTES_PER_STEP);
    return grown && old ? memcpy(grown, old, old_size) : grown;
}

char *vm_string(Vm *vm, Text text) {
    char *copy = vm_calloc(vm, text.length + 1, 1);
    return copy && text.length ? memcpy(copy, text.data, text.length) : copy;
}

void vm_refuse_steps(Vm *vm) {
    vm_fail(vm, &LimitError, "the templates take more than %d steps",
            LIMIT_STEPS - vm->withheld_steps);
}

void vm_refuse_depth(Vm *vm) {
    vm_fail(vm, &RecursionError, "nesting or recursion goes deeper than %d levels", LIMIT_DEPTH);
}
