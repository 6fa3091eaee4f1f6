/* The object interface: how dates, Undefined and Airflow's objects behave like Python's, and how
 * functions written in C take Python's arguments. Classes and builtins are constant tables. */
#ifndef AIRPACT_VALUE_OBJECT_H
#define AIRPACT_VALUE_OBJECT_H

#include "value/value.h"

typedef struct {
    Text name;
    Value value;
} Keyword;

/* The arguments of a call, as written. Borrowed for the length of the call. */
typedef struct {
    const Value *positional;
    size_t count;
    const Keyword *keywords;
    size_t keyword_count;
} Arguments;

enum { MOST_PARAMETERS = 24 };

/* A function or method. `signature` is Python's, with `?` in place of a default:
 *
 *     "old, new, count?, /"      "task_ids?, *, default?"      "*args, **kwargs"
 *
 * `call` receives one Value for each name, in order: absent when it was left out, a tuple for
 * `*args`, a dict for `**kwargs`. A table of builtins ends with {NULL}. */
typedef struct {
    const char *name;
    const char *signature;
    Value (*call)(Vm *vm, Value self, const Value *args);
} Builtin;

/* An attribute that is computed when read. A table of them ends with {NULL}. */
typedef struct {
    const char *name;
    Value (*get)(Vm *vm, Value self);
} Property;

typedef enum { OP_ADD, OP_SUB, OP_MUL, OP_DIV, OP_FLOORDIV, OP_MOD, OP_POW } BinaryOp;
typedef enum { OP_NEG, OP_POS, OP_ABS } UnaryOp;
typedef enum { OP_EQ, OP_NE, OP_LT, OP_LE, OP_GT, OP_GE } CompareOp;

/* A Python class. Every slot may be empty. What a class lacks is looked for in `base`, then done on
 * the value that `unwrap` gives, and last handled as Python's `object` would.
 * A slot that returns an absent Value means NotImplemented, or "no such attribute". */
struct Class {
    const char *name;   /* "DateTime" */
    const char *module; /* "pendulum.datetime"; NULL for a built-in */
    const Class *base;

    const Property *properties;
    const Builtin *methods;
    /* Space-separated members that Python's object has and this one lacks. Reading one is an
     * UnsupportedError: were it undefined, `default` and lenient mode would hide the gap. One
     * written "name()" is a method, which can be read, and is refused when it is used. */
    const char *unsupported;
    /* Space-separated members starting with `_`, beyond those of every Python object. The sandbox
     * refuses these, where a name that does not exist is merely undefined. */
    const char *private_members;

    /* The value that this object also is: the str of an enum member, the tuple of a named tuple,
     * the target of a proxy. */
    Value (*unwrap)(Vm *vm, Value self);

    Value (*getattr)(Vm *vm, Value self, Text name); /* __getattr__: tried after the tables */
    Value (*getitem)(Vm *vm, Value self, Value key);
    Value (*call)(Vm *vm, Value self, const Arguments *arguments);

    Value (*str)(Vm *vm, Value self);
    Value (*repr)(Vm *vm, Value self);
    Value (*format)(Vm *vm, Value self, Text spec);
    Value (*to_int)(Vm *vm, Value self);
    Value (*to_float)(Vm *vm, Value self);
    Value (*hash)(Vm *vm, Value self); /* an int */
    Answer (*truth)(Vm *vm, Value self);

    Value (*length)(Vm *vm, Value self);
    Value (*iterate)(Vm *vm, Value self);  /* an iterator, or any other iterable to stand for it */
    Value (*next)(Vm *vm, Value self);     /* makes this an iterator; absent at the end */
    Value (*reversed)(Vm *vm, Value self); /* an iterator */
    Answer (*contains)(Vm *vm, Value self, Value item);

    Value (*unary)(Vm *vm, UnaryOp op, Value self);
    /* Asked of the left operand's class, then of the right's, with the operands as written. */
    Value (*binary)(Vm *vm, BinaryOp op, Value left, Value right);
    /* Asked of the left operand, then of the right with `op` mirrored. */
    Value (*compare)(Vm *vm, CompareOp op, Value self, Value other);

    bool is_mapping; /* isinstance(self, collections.abc.Mapping) */
    /* `unwrap` gives what this object forwards to, not what it is an instance of. Python's C code,
     * such as json.dumps and str.join, then refuses it. */
    bool is_proxy;
};

/* A zeroed struct of `size` bytes that starts with an Object of class `type`, or NULL. */
void *object_new(Vm *vm, const Class *type, size_t size);

/* The object in `value` if it is an instance of `type` or of a subclass; otherwise NULL. */
static inline void *object_as(Value value, const Class *type) {
    if (value.kind != VALUE_OBJECT) {
        return NULL;
    }
    const Class *own = value.object->type;
    while (own && own != type) {
        own = own->base;
    }
    return own ? value.object : NULL;
}

const Builtin *builtin_find(const Builtin *table, Text name);
const Property *property_find(const Property *table, Text name);

/* Binds `arguments` to the signature, with Python's TypeErrors, and calls. */
Value builtin_call(Vm *vm, const Builtin *builtin, Value self, const Arguments *arguments);

/* A callable Value: a method bound to `self`, or a function when `self` is absent. */
Value builtin_value(Vm *vm, const Builtin *builtin, Value self);

/* The `self` of a method that builtin_value made, with its Builtin; absent for any other value. */
Value builtin_receiver(Value callable, const Builtin **method);

/* What reading `name` of `owner` gives if it is among `members`, which are written as those of
 * Class.unsupported are; otherwise absent. */
Value unsupported_member(Vm *vm, Value owner, const char *members, Text name);

/* The hash slot of an unhashable class. */
Value refuse_hash(Vm *vm, Value self);

/* The result of `op`, given the sign of a three-way comparison. */
bool order_satisfies(CompareOp op, int order);

#endif
