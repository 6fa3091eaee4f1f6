/* Which variable each name means, decided before rendering.
 *
 * A scope is a template, a block, or the body of a loop, macro, `with`, `autoescape`, or filter or
 * set block; an `if` is not one. A scope has its own variable for each name that it assigns
 * anywhere, and for each that it reads and no outer scope has. Its first mention there decides how
 * the variable starts. A scope is declared whole before any scope within it. */
#ifndef AIRPACT_JINJA_SCOPE_H
#define AIRPACT_JINJA_SCOPE_H

#include "jinja/ast.h"

typedef enum {
    START_UNSET,        /* a parameter, or assigned before it is read */
    START_FROM_CONTEXT, /* read first, or assigned only under a condition */
    START_FROM_OUTER,   /* assigned here, and a copy of an outer scope's until then */
} SymbolStart;

struct Symbol {
    Object object;
    Text name;
    const Scope *scope;
    const Symbol *outer; /* for START_FROM_OUTER */
    Symbol *next;        /* in its scope */
    size_t slot;         /* parameters come first, in order */
    SymbolStart start;
    bool is_assigned; /* so included templates see it */
};

/* The variables that Jinja provides, but only to a body that uses them. */
typedef enum {
    SPECIAL_CALLER,
    SPECIAL_KWARGS,
    SPECIAL_VARARGS,
    SPECIAL_LOOP,
    SPECIAL_SELF,
    SPECIAL_SUPER,
    SPECIAL_COUNT,
} Special;

struct Scope {
    const Scope *outer;
    Value by_name; /* a dict of Symbols */
    Symbol *symbols;
    size_t size;
    const Symbol *specials[SPECIAL_COUNT]; /* NULL when not provided */
};

/* 1 << the Special of that name, or 0. */
unsigned special_bit(Text name);

Scope *scope_new(Vm *vm, const Scope *outer);

/* The variable that `name` means in `scope` itself, or in it and those around it; else NULL. */
const Symbol *scope_own(const Scope *scope, Text name);
const Symbol *scope_find(Vm *vm, const Scope *scope, Text name);

/* Declares what a list of statements, expressions or targets reads and assigns in `scope`. */
bool scope_declare(Vm *vm, Scope *scope, const Node *nodes);

bool scope_provide(Vm *vm, Scope *scope, Special special);

/* Whether the first mention of the variable in `nodes`, at any depth outside blocks, reads it. */
Answer special_is_read(Vm *vm, const Node *nodes, Special special);

/* The first node that `matches`, in `nodes` or at any depth below, or NULL, as on failure. */
const Node *node_search(Vm *vm, const Node *nodes, bool (*matches)(const Node *node));

#endif
