/* An attempt's budgets and its pending error. */
#include "base/vm.h"

#include <stdio.h>

/* Longer messages are cut: they can quote a value of any size. */
enum { MESSAGE_BYTES = 2048 };

void vm_init(Vm *vm) {
    *vm = (Vm){.arena.limit = LIMIT_MEMORY_BYTES};
}

void vm_reset(Vm *vm) {
    arena_reset(&vm->arena);
    *vm = (Vm){.arena = vm->arena};
}

void vm_free(Vm *vm) {
    arena_free(&vm->arena);
}

/* Drops a last UTF-8 sequence, which a cut may have left incomplete. */
static size_t without_last_character(const char *bytes, size_t length) {
    do {
        length--;
    } while (length > 0 && continues_character(bytes[length]));
    return length;
}

/* A message is not charged to the budget: it may be the one that says the budget is spent. */
static Text keep_message(Arena *arena, const char *bytes, size_t length) {
    size_t limit = arena->limit;
    arena->limit = SIZE_MAX;
    char *copy = arena_alloc(arena, length);
    arena->limit = limit;
    return copy ? (Text){memcpy(copy, bytes, length), length} : TEXT("out of memory");
}

bool vm_vfail(Vm *vm, const ErrorType *type, const char *format, va_list arguments) {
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
    vm->error.message = keep_message(&vm->arena, message, length);
    vm->error.trace_length = 0;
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

static void *checked(Vm *vm, void *memory) {
    if (!memory) {
        vm_fail(vm, &LimitError, "the templates need more than %zu MiB of memory",
                vm->arena.limit / MIB);
    }
    return memory;
}

void *vm_alloc(Vm *vm, size_t size) {
    return checked(vm, arena_alloc(&vm->arena, size));
}

void *vm_calloc(Vm *vm, size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total)) {
        return checked(vm, NULL);
    }
    void *memory = vm_alloc(vm, total);
    return memory ? memset(memory, 0, total) : NULL;
}

void *vm_grow(Vm *vm, void *old, size_t old_size, size_t new_size) {
    return checked(vm, arena_grow(&vm->arena, old, old_size, new_size));
}

char *vm_string(Vm *vm, Text text) {
    char *copy = vm_calloc(vm, text.length + 1, 1);
    return copy && text.length ? memcpy(copy, text.data, text.length) : copy;
}

bool vm_spend(Vm *vm, uint64_t steps) {
    if (steps > LIMIT_STEPS - vm->steps) {
        return vm_fail(vm, &LimitError, "the templates take more than %d steps", LIMIT_STEPS);
    }
    vm->steps += steps;
    return true;
}

bool vm_enter(Vm *vm) {
    if (vm->depth >= LIMIT_DEPTH) {
        return vm_fail(vm, &RecursionError, "nesting or recursion goes deeper than %d levels",
                       LIMIT_DEPTH);
    }
    vm->depth++;
    return true;
}
