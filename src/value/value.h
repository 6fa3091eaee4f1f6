/* Python's values. A Value is 16 bytes, passed by copy; what it points to lives as long as the Vm.
 *
 * A function that fails returns a failed Value, with the error pending in the Vm. Every operation
 * of this folder that is given a failed Value fails too, so calls can be nested and checked once.
 */
#ifndef AIRPACT_VALUE_VALUE_H
#define AIRPACT_VALUE_VALUE_H

#include "base/buffer.h"

typedef struct Class Class;
typedef struct BigInt BigInt;
typedef struct List List;
typedef struct Dict Dict;

/* The first member of every object's struct. See object.h. */
typedef struct {
    const Class *type;
} Object;

typedef enum {
    VALUE_ABSENT, /* no value: an omitted argument, a missing member, the end of an iterator */
    VALUE_FAILED,
    VALUE_NONE,
    VALUE_BOOL,
    VALUE_INT,
    VALUE_BIGINT, /* only what does not fit VALUE_INT */
    VALUE_FLOAT,
    VALUE_STR, /* always valid UTF-8 */
    VALUE_BYTES,
    VALUE_LIST,
    VALUE_TUPLE,
    VALUE_DICT,
    VALUE_OBJECT,
} ValueKind;

enum { VALUE_ORIGIN_BITS = 23 };

typedef struct {
    uint8_t kind;
    bool markup : 1; /* a str that is a markupsafe.Markup */
    /* 0, unless the template engine knows who wrote these bytes. No operation depends on it. */
    unsigned origin : VALUE_ORIGIN_BITS;
    uint32_t length; /* bytes of a str or bytes */
    union {
        int64_t integer; /* a bool too: 0 or 1 */
        double real;
        const char *bytes;
        const BigInt *big;
        List *list; /* a tuple too */
        Dict *dict;
        Object *object;
    };
} Value;

#define ABSENT ((Value){.kind = VALUE_ABSENT})
#define FAILED ((Value){.kind = VALUE_FAILED})
#define NONE ((Value){.kind = VALUE_NONE})

/* The answer to a question that can fail. */
typedef enum { ANSWER_FAILED = -1, ANSWER_NO, ANSWER_YES } Answer;

static inline bool is_absent(Value value) {
    return value.kind == VALUE_ABSENT;
}

static inline bool is_failed(Value value) {
    return value.kind == VALUE_FAILED;
}

static inline bool is_none(Value value) {
    return value.kind == VALUE_NONE;
}

/* Whether an optional argument was given as something other than None. */
static inline bool is_given(Value value) {
    return !is_absent(value) && !is_none(value);
}

static inline Value value_or(Value value, Value fallback) {
    return is_absent(value) ? fallback : value;
}

static inline Value bool_value(bool truth) {
    return (Value){.kind = VALUE_BOOL, .integer = truth};
}

static inline Value answer_value(Answer answer) {
    return answer == ANSWER_FAILED ? FAILED : bool_value(answer == ANSWER_YES);
}

static inline Value int_value(int64_t integer) {
    return (Value){.kind = VALUE_INT, .integer = integer};
}

static inline Value float_value(double real) {
    return (Value){.kind = VALUE_FLOAT, .real = real};
}

/* Borrows `text`, which must outlive the attempt. */
static inline Value str_value(Text text) {
    return (Value){.kind = VALUE_STR, .length = (uint32_t)text.length, .bytes = text.data};
}

#define STR(literal) str_value(TEXT(literal))

/* What was written to `buffer`, as a str. Fails if an error is pending. */
static inline Value buffer_value(const Buffer *buffer) {
    return buffer->failed || vm_failed(buffer->vm) ? FAILED : str_value(buffer_text(buffer));
}

/* `object` starts with an Object. NULL, from an allocation that failed, gives a failed Value. */
static inline Value object_value(void *object) {
    return object ? (Value){.kind = VALUE_OBJECT, .object = object} : FAILED;
}

/* An object that is a constant of the program. Nothing writes through the Value. */
static inline Value constant_value(const void *object) {
    return object_value((void *)object);
}

/* The bytes of a str or bytes. */
static inline Text value_text(Value value) {
    return (Text){value.bytes, value.length};
}

/* Python's `raise`: vm_fail for functions that return a Value. */
Value raise_error(Vm *vm, const ErrorType *type, const char *format, ...) PRINTF_LIKE(3);
Value raise_error_with(Vm *vm, const ErrorType *type, ErrorCause cause, const char *format, ...)
    PRINTF_LIKE(4);

/* The cause of an error that comes of `operand` having the type that it has. */
ErrorCause wrong_type(Value operand);

/* The same for two types that don't go together. None is blamed first, and then the right one. */
ErrorCause wrong_types(Value left, Value right);

static inline ErrorCause unparsable(Text text) {
    return (ErrorCause){REASON_UNPARSABLE_TEXT, text};
}

/* Whether an operation failed on None, or on the text that None prints as. */
bool error_blames_none(const Error *error);

Value str_printf(Vm *vm, const char *format, ...) PRINTF_LIKE(2);

#endif
