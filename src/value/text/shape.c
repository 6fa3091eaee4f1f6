/* The methods of str and bytes that pad to a width. */
#include "value/text/text.h"

/* How many units `self` is short of the argument `width`. */
static bool read_shortfall(Vm *vm, Value self, Value argument, size_t *out) {
    int64_t width = 0;
    int64_t count = (int64_t)text_count(vm, self);
    bool is_read = argument_int(vm, argument, &width);
    *out = width > count ? (size_t)(width - count) : 0;
    return is_read;
}

static Value justify(Vm *vm, Value self, const Value *args, char align) {
    size_t padding;
    Text fill = TEXT(" ");
    if (!read_shortfall(vm, self, args[0], &padding) ||
        !argument_like(vm, self, escaped_for(vm, self, args[1]), &fill)) {
        return FAILED;
    }
    if (text_count(vm, text_like(self, fill)) != 1) {
        return raise_error(vm, &TypeError, "The fill character must be exactly one character long");
    }
    /* When centring leaves one over, it goes to the left only if the width is odd. */
    size_t half = padding / 2 + (padding & (padding + text_count(vm, self)) & 1);
    size_t before = align == '>' ? padding : align == '^' ? half : 0;
    Buffer out = {vm};
    buffer_add_repeated(&out, fill, before);
    buffer_add(&out, value_text(self));
    buffer_add_repeated(&out, fill, padding - before);
    return buffer_like(self, &out);
}

static Value method_center(Vm *vm, Value self, const Value *args) {
    return justify(vm, self, args, '^');
}

static Value method_ljust(Vm *vm, Value self, const Value *args) {
    return justify(vm, self, args, '<');
}

static Value method_rjust(Vm *vm, Value self, const Value *args) {
    return justify(vm, self, args, '>');
}

static Value method_zfill(Vm *vm, Value self, const Value *args) {
    size_t padding;
    if (!read_shortfall(vm, self, args[0], &padding)) {
        return FAILED;
    }
    size_t sign = self.length && (self.bytes[0] == '+' || self.bytes[0] == '-');
    Buffer out = {vm};
    buffer_add(&out, text_slice(value_text(self), 0, sign));
    buffer_add_repeated(&out, TEXT("0"), padding);
    buffer_add(&out, text_from(value_text(self), sign));
    return buffer_like(self, &out);
}

static Value method_expandtabs(Vm *vm, Value self, const Value *args) {
    enum { DEFAULT_TAB_SIZE = 8 };
    int size = DEFAULT_TAB_SIZE;
    if (!argument_c_int(vm, args[0], &size) || !spend_on_bytes(vm, self.length)) {
        return FAILED;
    }
    Buffer out = {vm};
    for (size_t at = 0, column = 0; at < self.length && !out.failed;) {
        size_t start = at;
        uint32_t unit = unit_next(self, &at);
        if (unit != '\t') {
            buffer_add(&out, text_slice(value_text(self), start, at));
            column = unit == '\n' || unit == '\r' ? 0 : column + 1;
        } else if (size > 0) {
            buffer_add_repeated(&out, TEXT(" "), (size_t)size - column % (size_t)size);
            column = 0;
        }
    }
    return buffer_like(self, &out);
}

static const Builtin METHODS[] = {
    {"center", "width, fillchar?, /", method_center},
    {"expandtabs", "tabsize?", method_expandtabs},
    {"ljust", "width, fillchar?, /", method_ljust},
    {"rjust", "width, fillchar?, /", method_rjust},
    {"zfill", "width, /", method_zfill},
    {NULL},
};

const Class TEXT_SHAPING = {"text", .methods = METHODS};
