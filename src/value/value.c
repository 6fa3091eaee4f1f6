/* Making strs and raising errors: the helpers that every other file of the runtime leans on. */
#include <stdio.h>

#include "value/classes.h"

Value raise_error(Vm *vm, const ErrorType *type, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vm_vfail(vm, type, format, arguments);
    va_end(arguments);
    return FAILED;
}

Value raise_error_with(Vm *vm, const ErrorType *type, ErrorCause cause, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vm_vfail_with(vm, type, cause, format, arguments);
    va_end(arguments);
    return FAILED;
}

ErrorCause wrong_type(Value operand) {
    return (ErrorCause){REASON_WRONG_TYPE, text_of(value_type_name(operand))};
}

ErrorCause wrong_types(Value left, Value right) {
    return wrong_type(is_none(left) ? left : right);
}

bool error_blames_none(const Error *error) {
    if (error->reason == REASON_UNPARSABLE_TEXT) {
        return text_find(error->subject, TEXT("None"), 0) != TEXT_NOT_FOUND;
    }
    return error->reason == REASON_WRONG_TYPE && text_is(error->subject, value_type_name(NONE));
}

Value raise_for_type(Vm *vm, const char *format, Value value) {
    return raise_error_with(vm, &TypeError, wrong_type(value), format, value_type_name(value));
}

Value raise_missing_key(Vm *vm, Value key) {
    return raise_error(vm, &KeyError, "%s", value_describe(vm, key));
}

Value str_printf(Vm *vm, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    Buffer out = {vm};
    char *room = buffer_extend(&out, length + 1);
    if (!room || vm_failed(vm)) {
        return FAILED;
    }
    va_start(arguments, format);
    vsnprintf(room, length + 1, format, arguments);
    va_end(arguments);
    return str_value((Text){room, length});
}

Value str_copy(Vm *vm, Text text) {
    const char *copy = vm_string(vm, text);
    return value_if(copy != NULL, str_value((Text){copy, text.length}));
}
