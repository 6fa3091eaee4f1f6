/* str, Markup and bytes as sequences: subscripts, iteration, operators and comparison. */
#include "value/format/spec.h"
#include "value/text/text.h"

bool argument_like(Vm *vm, Value self, Value argument, Text *out) {
    if (self.kind == VALUE_STR) {
        return argument_text(vm, argument, out);
    }
    if (argument.kind == VALUE_BYTES) {
        *out = value_text(argument);
    } else if (!is_absent(argument)) {
        return vm_fail_with(vm, &TypeError, wrong_type(argument),
                            "a bytes-like object is required, not '%s'", value_type_name(argument));
    }
    return true;
}

static Value text_length(Vm *vm, Value self) {
    return int_value((int64_t)text_count(vm, self));
}

/* The unit at `*offset` as an item: a str of one character, or a byte's int. */
static Value take_item(Value self, size_t *offset) {
    size_t start = *offset;
    uint32_t unit = unit_next(self, offset);
    return self.kind == VALUE_BYTES ? int_value(unit) : text_part(self, start, *offset);
}

static Value stepped_slice(Vm *vm, Value self, Selection selection) {
    Buffer out = {vm};
    for (size_t at = 0; at < selection.count && vm_spend(vm, 1) && !out.failed; at++) {
        size_t start =
            text_offset(vm, self, (size_t)(selection.start + (int64_t)at * selection.step));
        size_t end = start;
        unit_next(self, &end);
        buffer_add(&out, text_slice(value_text(self), start, end));
    }
    return buffer_like(self, &out);
}

static Value text_getitem(Vm *vm, Value self, Value key) {
    Selection selection;
    if (!select_positions(vm, key, text_count(vm, self), self.kind == VALUE_STR ? "string" : "byte",
                          &selection)) {
        return FAILED;
    }
    if (selection.step != 1) {
        return stepped_slice(vm, self, selection);
    }
    size_t start = text_offset(vm, self, (size_t)selection.start);
    Value result = selection.is_slice
                       ? text_part(self, start,
                                   text_offset(vm, self, (size_t)selection.start + selection.count))
                       : take_item(self, &start);
    return value_if(!vm_failed(vm), result);
}

typedef struct {
    Iterator iterator;
    Value text;
    size_t offset;
} Reader;

static Value next_item(Vm *vm, void *state) {
    Reader *reader = state;
    return reader->offset < reader->text.length ? take_item(reader->text, &reader->offset) : ABSENT;
}

static Value text_iterate(Vm *vm, Value self) {
    static const Class TYPES[] = {{"str_iterator", .base = &ITERATOR_CLASS},
                                  {"bytes_iterator", .base = &ITERATOR_CLASS}};
    Reader *reader = iterator_new(vm, &TYPES[self.kind == VALUE_BYTES], next_item, sizeof *reader);
    if (reader) {
        reader->text = self;
        reader->text.markup = false;
    }
    return object_value(reader);
}

static Value concatenate(Vm *vm, Value left, Value right) {
    Value model = right.markup ? right : left;
    Value sum = str_concat(vm, escaped_for(vm, model, left), escaped_for(vm, model, right));
    return is_failed(sum) ? FAILED : text_like(model, value_text(sum));
}

static Value text_binary(Vm *vm, BinaryOp op, Value left, Value right) {
    if (op == OP_ADD && left.kind == right.kind) {
        return concatenate(vm, left, right);
    }
    if (op == OP_MOD && left.kind == VALUE_STR) {
        return format_percent(vm, left, right);
    }
    if (op == OP_MOD && left.kind == VALUE_BYTES) {
        return raise_error(vm, &UnsupportedError, "formatting bytes with %% is not supported");
    }
    Value text;
    size_t times;
    if (op == OP_MUL && (is_repetition(vm, VALUE_STR, left, right, &text, &times) ||
                         is_repetition(vm, VALUE_BYTES, left, right, &text, &times))) {
        Buffer out = {vm};
        buffer_add_repeated(&out, value_text(text), times);
        return buffer_like(text, &out);
    }
    return ABSENT;
}

static Value text_order(Vm *vm, CompareOp op, Value self, Value other) {
    if (self.kind != other.kind) {
        return ABSENT;
    }
    if ((op == OP_EQ || op == OP_NE) && self.length != other.length) {
        return bool_value(op == OP_NE);
    }
    bool spent = spend_on_bytes(vm, self.length < other.length ? self.length : other.length);
    return value_if(
        spent, bool_value(order_satisfies(op, text_compare(value_text(self), value_text(other)))));
}

static Value text_hash(Vm *vm, Value self) {
    return value_if(spend_on_bytes(vm, self.length),
                    int_value((int64_t)hash_bytes(value_text(self))));
}

static Value text_to_int(Vm *vm, Value self) {
    return value_int(vm, self, int_value(DECIMAL));
}

static Value text_to_float(Vm *vm, Value self) {
    Value str =
        self.kind == VALUE_BYTES ? bytes_decode(vm, self, STR("ascii"), STR("replace")) : self;
    return is_failed(str) ? FAILED : float_parse(vm, value_text(str));
}

const Class TEXT_SEQUENCE = {
    "text",
    .base = &TEXT_SPLITTING,
    .private_members = "__add__ __contains__ __getitem__ __getnewargs__ __iter__ __len__ __mod__ "
                       "__mul__ __rmod__ __rmul__",
    .getitem = text_getitem,
    .repr = builtin_repr,
    .to_int = text_to_int,
    .to_float = text_to_float,
    .hash = text_hash,
    .length = text_length,
    .iterate = text_iterate,
    .binary = text_binary,
    .compare = text_order,
};
