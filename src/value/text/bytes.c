/* The class bytes: the methods that str does not share. */
#include <stdlib.h>

#include "value/number/arithmetic.h"
#include "value/text/text.h"

enum { BYTE_VALUES = 256 };

static Value method_decode(Vm *vm, Value self, const Value *args) {
    return bytes_decode(vm, self, args[0], args[1]);
}

static bool check_separator(Vm *vm, Value separator) {
    Value length = value_length(vm, separator);
    if (is_failed(length) || length.integer != 1) {
        return vm_fail(vm, &ValueError, "sep must be length 1.");
    }
    if (separator.kind != VALUE_STR && separator.kind != VALUE_BYTES) {
        return vm_fail(vm, &TypeError, "sep must be str or bytes.");
    }
    return (uint8_t)separator.bytes[0] < UNICODE_FIRST_NON_ASCII ||
           vm_fail(vm, &ValueError, "sep must be ASCII.");
}

/* Groups are counted from the end, or from the start if their size is negative. */
static Value method_hex(Vm *vm, Value self, const Value *args) {
    int group = 1;
    bool separates = !is_absent(args[0]);
    if (!argument_c_int(vm, args[1], &group) || (separates && !check_separator(vm, args[0]))) {
        return FAILED;
    }
    Buffer out = {vm};
    for (size_t at = 0; at < self.length && vm_spend(vm, 1); at++) {
        if (at && separates && group &&
            (group > 0 ? self.length - at : at) % (size_t)llabs(group) == 0) {
            buffer_add(&out, value_text(args[0]));
        }
        buffer_printf(&out, "%02x", (uint8_t)self.bytes[at]);
    }
    return buffer_value(&out);
}

static Value method_fromhex(Vm *vm, Value self, const Value *args) {
    Text text = TEXT("");
    if (!argument_text(vm, args[0], &text) || !spend_on_bytes(vm, text.length)) {
        return FAILED;
    }
    Buffer out = {vm};
    for (size_t at = 0; at < text.length; at++) {
        if (unit_is(self, (uint8_t)text.data[at], unicode_is_space)) {
            continue;
        }
        int high = digit_value(text.data[at++]);
        int low = at < text.length ? digit_value(text.data[at]) : LARGEST_BASE;
        if (high >= HEXADECIMAL || low >= HEXADECIMAL) {
            return raise_error(vm, &ValueError, "non-hexadecimal number found in fromhex() arg");
        }
        buffer_add_byte(&out, (char)(high * HEXADECIMAL + low));
    }
    return buffer_like(self, &out);
}

static Value method_maketrans(Vm *vm, Value self, const Value *args) {
    Text from = TEXT("");
    Text to = TEXT("");
    char *table = vm_alloc(vm, BYTE_VALUES);
    if (!table || !argument_like(vm, self, args[0], &from) ||
        !argument_like(vm, self, args[1], &to) || !spend_on_bytes(vm, from.length)) {
        return FAILED;
    }
    if (from.length != to.length) {
        return raise_error(vm, &ValueError, "maketrans arguments must have same length");
    }
    for (size_t at = 0; at < BYTE_VALUES; at++) {
        table[at] = (char)at;
    }
    for (size_t at = 0; at < from.length; at++) {
        table[(uint8_t)from.data[at]] = to.data[at];
    }
    return bytes_value((Text){table, BYTE_VALUES});
}

static Value method_translate(Vm *vm, Value self, const Value *args) {
    Text table = TEXT("");
    Text deleted = TEXT("");
    if (!is_none(args[0]) &&
        (!argument_like(vm, self, args[0], &table) || table.length != BYTE_VALUES)) {
        return raise_error(vm, &ValueError, "translation table must be 256 characters long");
    }
    if (!argument_like(vm, self, args[1], &deleted) ||
        !spend_on_bytes(vm, self.length + deleted.length)) {
        return FAILED;
    }
    bool is_deleted[BYTE_VALUES] = {0};
    for (size_t at = 0; at < deleted.length; at++) {
        is_deleted[(uint8_t)deleted.data[at]] = true;
    }
    Buffer out = {vm};
    for (size_t at = 0; at < self.length; at++) {
        uint8_t byte = (uint8_t)self.bytes[at];
        if (!is_deleted[byte]) {
            buffer_add_byte(&out, (char)(table.length ? table.data[byte] : self.bytes[at]));
        }
    }
    return buffer_like(self, &out);
}

static const Builtin METHODS[] = {
    {"decode", "encoding?, errors?", method_decode},
    {"fromhex", "string, /", method_fromhex},
    {"hex", "sep?, bytes_per_sep?", method_hex},
    {"maketrans", "frm, to, /", method_maketrans},
    {"translate", "table, /, delete?", method_translate},
    {NULL},
};

const Class BYTES_CLASS = {"bytes", .base = &TEXT_SEQUENCE, .methods = METHODS,
                           .private_members = "__bytes__"};
