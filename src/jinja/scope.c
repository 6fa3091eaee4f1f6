/* Symbol tables, and the walk that fills one from a body. */
#include "jinja/scope.h"

#include "value/containers.h"

static const Class SYMBOL_CLASS = {"Symbol"};

static const Text SPECIAL_NAMES[SPECIAL_COUNT] = {{"caller", 6}, {"kwargs", 6}, {"varargs", 7},
                                                  {"loop", 4},   {"self", 4},   {"super", 5}};

unsigned special_bit(Text name) {
    for (unsigned i = 0; i < SPECIAL_COUNT; i++) {
        if (name.data[0] == SPECIAL_NAMES[i].data[0] && text_equal(name, SPECIAL_NAMES[i])) {
            return 1U << i;
        }
    }
    return 0;
}

Scope *scope_new(Vm *vm, const Scope *outer) {
    Scope *scope = vm_calloc(vm, 1, sizeof *scope);
    if (scope) {
        scope->outer = outer;
    }
    return scope;
}

static Symbol *own_symbol(const Scope *scope, Text name) {
    Value found = dict_find(scope->by_name, name);
    return is_absent(found) ? NULL : (Symbol *)found.object;
}

const Symbol *scope_own(const Scope *scope, Text name) {
    return own_symbol(scope, name);
}

const Symbol *scope_find(Vm *vm, const Scope *scope, Text name) {
    const Symbol *symbol = NULL;
    for (; scope && !symbol; scope = scope->outer) {
        symbol = own_symbol(scope, name);
        vm_charge(vm, 1 + name.length / BYTES_PER_STEP);
    }
    return symbol;
}

static Symbol *add_symbol(Vm *vm, Scope *scope, Text name, SymbolStart start) {
    Symbol *symbol = vm_alloc(vm, sizeof *symbol);
    if (is_absent(scope->by_name)) {
        scope->by_name = dict_new(vm);
    }
    if (!dict_set(vm, scope->by_name, str_value(name), object_value(symbol))) {
        return NULL;
    }
    *symbol = (Symbol){{&SYMBOL_CLASS}, name, scope, NULL, scope->symbols, scope->size++, start};
    scope->symbols = symbol;
    return symbol;
}

static bool declare_read(Vm *vm, Scope *scope, Text name) {
    return scope_find(vm, scope, name) || add_symbol(vm, scope, name, START_FROM_CONTEXT);
}

static bool declare_assigned(Vm *vm, Scope *scope, Text name, bool is_conditional) {
    Symbol *symbol = own_symbol(scope, name);
    if (!symbol) {
        const Symbol *outer = scope_find(vm, scope->outer, name);
        SymbolStart fresh = is_conditional ? START_FROM_CONTEXT : START_UNSET;
        symbol = add_symbol(vm, scope, name, outer ? START_FROM_OUTER : fresh);
        if (!symbol) {
            return false;
        }
        symbol->outer = outer;
    }
    symbol->is_assigned = true;
    return true;
}

static Symbol *declare_parameter(Vm *vm, Scope *scope, Text name) {
    Symbol *symbol = own_symbol(scope, name);
    symbol = symbol ? symbol : add_symbol(vm, scope, name, START_UNSET);
    if (symbol) {
        symbol->is_assigned = true;
    }
    return symbol;
}

bool scope_provide(Vm *vm, Scope *scope, Special special) {
    scope->specials[special] = declare_parameter(vm, scope, SPECIAL_NAMES[special]);
    return scope->specials[special] != NULL;
}

static bool declare_all(Vm *vm, Scope *scope, const Node *nodes, bool is_conditional);

/* Values come before their targets, and what has a scope of its own is left for later. */
static bool declare(Vm *vm, Scope *scope, const Node *node, bool is_conditional) {
    switch (node->kind) {
    case NODE_NAME:
        return declare_read(vm, scope, node->name);
    case NODE_VARIABLE:
    case NODE_MACRO:
        return declare_assigned(vm, scope, node->name, is_conditional);
    case NODE_LOOP_VARIABLE:
    case NODE_PARAMETER:
        return declare_parameter(vm, scope, node->name) != NULL;
    case NODE_FOR:
    case NODE_WITH:
    case NODE_CALL_BLOCK:
        return declare_all(vm, scope, node->subject, is_conditional);
    case NODE_SET_BLOCK:
        return declare_all(vm, scope, node->target, is_conditional);
    case NODE_SCOPE:
    case NODE_AUTOESCAPE:
        return true;
    default:
        is_conditional |= node->kind == NODE_IF;
        return declare_all(vm, scope, node->subject, is_conditional) &&
               declare_all(vm, scope, node->body, is_conditional) &&
               declare_all(vm, scope, node->otherwise, is_conditional) &&
               declare_all(vm, scope, node->operands, is_conditional) &&
               declare_all(vm, scope, node->target, is_conditional);
    }
}

static bool declare_all(Vm *vm, Scope *scope, const Node *nodes, bool is_conditional) {
    if (!nodes) {
        return true;
    }
    if (!vm_enter(vm)) {
        return false;
    }
    while (nodes && vm_spend(vm, 1) && declare(vm, scope, nodes, is_conditional)) {
        nodes = nodes->next;
    }
    vm_leave(vm);
    return nodes == NULL;
}

bool scope_declare(Vm *vm, Scope *scope, const Node *nodes) {
    return declare_all(vm, scope, nodes, false);
}

typedef struct {
    bool (*matches)(const Node *node); /* or NULL, to look for a mention of `name` */
    Text name;
} Search;

static bool is_found(const Search *search, const Node *node) {
    if (search->matches) {
        return search->matches(node);
    }
    return node_is_name(node) && text_equal(node->name, search->name);
}

static bool is_searched(const Search *search, const Node *node, const Node *part) {
    /* To Jinja, what an import assigns is a plain word, which no search finds. */
    bool is_imported = node->kind == NODE_IMPORT || node->kind == NODE_IMPORTED_NAME;
    return part && !(is_imported && part == node->target) &&
           (search->matches || node->kind != NODE_BLOCK);
}

static const Node *search_all(Vm *vm, const Node *nodes, const Search *search) {
    if (!vm_enter(vm)) {
        return NULL;
    }
    const Node *found = NULL;
    for (const Node *node = nodes; node && !found && vm_spend(vm, 1); node = node->next) {
        found = is_found(search, node) ? node : NULL;
        for (size_t i = 0; i < NODE_PARTS && !found; i++) {
            if (is_searched(search, node, node->parts[i])) {
                found = search_all(vm, node->parts[i], search);
            }
        }
    }
    vm_leave(vm);
    return found;
}

const Node *node_search(Vm *vm, const Node *nodes, bool (*matches)(const Node *node)) {
    return search_all(vm, nodes, &(Search){matches});
}

Answer special_is_read(Vm *vm, const Node *nodes, Special special) {
    const Node *first = search_all(vm, nodes, &(Search){NULL, SPECIAL_NAMES[special]});
    if (vm_failed(vm)) {
        return ANSWER_FAILED;
    }
    return first && first->kind == NODE_NAME ? ANSWER_YES : ANSWER_NO;
}
