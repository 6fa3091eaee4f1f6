/* Compiles expressions, in two passes: the first finds the value of whatever is constant, and the
 * second binds the names and filters of whatever is left.
 *
 * Folding is here for what a template can notice, not for speed. Jinja2 folds by rules slightly
 * different from those it renders by, and writes the result out as Python source: errors vanish
 * with the branch that held them, or come early, and infinity becomes an unknown name. */
#include <math.h>
#include <stdlib.h>
#include <uninorm.h>

#include "jinja/compile.h"
#include "jinja/errors.h"
#include "jinja/evaluate.h"
#include "value/containers.h"
#include "value/markup.h"
#include "value/number.h"
#include "value/ops.h"
#include "value/unicode.h"

enum { PYTHON_NESTED_BRACKETS = 200, PLAIN_ATTRIBUTES = 8 };

static const char PYTHON_KEYWORDS[] =
    "False None True and as assert async await break class continue def del elif else except "
    "finally for from global if import in is lambda nonlocal not or pass raise return try while "
    "with yield";

/* These take the template's context, so Jinja2 never calls them early. */
static const char UNFOLDED_FILTERS[] = "map random reject rejectattr select selectattr";

/* One expression being compiled. */
typedef struct {
    Compiler *compiler;
    const Place *place;
    Complaint early; /* an error that Jinja's optimizer would raise, if it gets to run */
} Pass;

/* The optimizer starts at an operation, and then takes in everything below it. */
static bool starts_optimizer(const Pass *pass, const Node *node) {
    return node->kind >= NODE_ATTRIBUTE && node->kind <= NODE_CONDITIONAL &&
           pass->compiler->template->environment->optimized &&
           !(pass->place->flags & FLAG_VOLATILE);
}

/* Python's `except Exception`. Gives what was caught, which has no type if nothing could be. */
static Complaint catch_exception(Vm *vm, const Node *node) {
    Complaint caught = {vm->error.type, vm->error.message, node, error_cause(&vm->error)};
    return vm_catch_any(vm) ? caught : (Complaint){NULL};
}

static bool may_be_constant(const Pass *pass, const Node *node) {
    const Node *first = node->subject ? node->subject : node->operands;
    if (node->kind < NODE_LIST || node->kind > NODE_CONDITIONAL || node->kind == NODE_CALL ||
        node->kind == NODE_SLICE || (first && is_absent(first->constant))) {
        return false;
    }
    if (node->kind != NODE_FILTER && node->kind != NODE_TEST) {
        return true;
    }
    return node->builtin && !(pass->place->flags & FLAG_VOLATILE) &&
           (node->kind == NODE_TEST || !text_is_one_of(node->name, UNFOLDED_FILTERS));
}

/* For these, Jinja lets an error escape while it folds; for the rest, it leaves it for later. */
static bool fails_early(const Node *node) {
    return node->kind == NODE_DICT || node->kind == NODE_CONCAT || node->kind == NODE_AND ||
           node->kind == NODE_OR || node->kind == NODE_CONDITIONAL;
}

static bool compute_constant(Pass *pass, Node *node, bool is_optimized) {
    Compiler *compiler = pass->compiler;
    Vm *vm = compiler->vm;
    if (!compiler->folding && !(compiler->folding = frame_for_folding(vm, compiler->template))) {
        return false;
    }
    frame_evaluation(compiler->folding)->autoescape = pass->place->flags & FLAG_ESCAPED;
    Value value = evaluate_operation(vm, compiler->folding, node);
    if (!is_failed(value)) {
        node->constant = value;
        return true;
    }
    Complaint caught = catch_exception(vm, node);
    if (is_optimized && fails_early(node) && !pass->early.type) {
        pass->early = caught;
    }
    return !vm_failed(vm) || node_blame(vm, compiler->template, node);
}

static bool fold(Pass *pass, Node *node, bool is_optimized) {
    if (node->kind == NODE_LITERAL || node->kind == NODE_NAME) {
        return true;
    }
    if (!vm_enter(pass->compiler->vm)) {
        return false;
    }
    is_optimized |= starts_optimizer(pass, node);
    bool folded = true;
    for (size_t i = 0; i < NODE_PARTS; i++) {
        for (Node *part = node->parts[i]; part && folded; part = part->next) {
            folded = fold(pass, part, is_optimized);
        }
    }
    vm_leave(pass->compiler->vm);
    if (node->kind == NODE_FILTER) {
        node->builtin = environment_filter(pass->compiler->template->environment, node->name);
    } else if (node->kind == NODE_TEST) {
        node->builtin = jinja_test(node->name);
    }
    return folded && (!may_be_constant(pass, node) || compute_constant(pass, node, is_optimized));
}

/* Whether repr(value) is Python source for it. False on failure too. */
static bool is_writable(Vm *vm, Value value) {
    if (value.kind < VALUE_BYTES) {
        return !is_absent(value);
    }
    if (value.kind == VALUE_BYTES || value.kind == VALUE_OBJECT || !vm_enter(vm)) {
        return false;
    }
    size_t count = value.kind == VALUE_DICT ? value.dict->length : value.list->length;
    bool writable = vm_spend(vm, count);
    for (size_t i = 0; writable && i < count; i++) {
        writable = value.kind == VALUE_DICT ? is_writable(vm, value.dict->entries[i].key) &&
                                                  is_writable(vm, value.dict->entries[i].value)
                                            : is_writable(vm, value.list->items[i]);
    }
    vm_leave(vm);
    return writable;
}

/* Python reads identifiers in this form, so that two spellings can be one variable. */
static bool is_normalised(Text name) {
    size_t ascii = 0;
    while (ascii < name.length && (unsigned char)name.data[ascii] < UNICODE_FIRST_NON_ASCII) {
        ascii++;
    }
    if (ascii == name.length) {
        return true;
    }
    size_t length = 0;
    uint8_t *normal =
        u8_normalize(UNINORM_NFKC, (const uint8_t *)name.data, name.length, NULL, &length);
    bool is_same = normal && text_equal(name, (Text){(const char *)normal, length});
    free(normal);
    return is_same;
}

static void check_identifier(Compiler *compiler, const Node *node) {
    if (node->kind == NODE_KEYWORD && text_is_one_of(node->name, "_loop_vars _block_vars")) {
        compile_defer(compiler, node, &UnsupportedError, "Jinja2 keeps this keyword for itself");
    }
    if (!is_normalised(node->name)) {
        compile_defer(compiler, node, &UnsupportedError,
                      "Python would read this name as another: write it in Unicode's NFKC form");
    }
}

bool compile_name(Compiler *compiler, Node *node, const Place *place) {
    check_identifier(compiler, node);
    node->symbol = scope_find(compiler->vm, place->scope, node->name);
    /* Jinja forgets to declare the names in a set block's filters. */
    return node->symbol || !place->scope ||
           compile_fail(compiler, node, &AssertionError,
                        "Jinja2 cannot find '%.*s' in a set block's filter unless it is used "
                        "elsewhere too",
                        TEXT_ARG(node->name));
}

/* Jinja writes keywords as Python's own, unless one of them is a reserved word: then as a dict. */
static bool check_keywords(Compiler *compiler, Node *call) {
    const Node *first = call->operands;
    while (first && first->kind != NODE_KEYWORD) {
        first = first->next;
    }
    if (!first) {
        return true;
    }
    Value seen = first->next ? dict_new(compiler->vm) : ABSENT;
    const Node *refused = NULL;
    for (const Node *keyword = first; keyword; keyword = keyword->next) {
        if (keyword->kind != NODE_KEYWORD) {
            continue;
        }
        Text name = keyword->name;
        check_identifier(compiler, keyword);
        call->flags |= text_is_one_of(name, PYTHON_KEYWORDS) ? FLAG_MERGES_KEYWORDS : 0;
        if (!is_absent(dict_find(seen, name)) || text_is(name, "__debug__") ||
            (node_has(call, FLAG_PASSES_CALLER) && text_is(name, "caller"))) {
            refused = keyword;
        }
        if (keyword->next && !dict_set(compiler->vm, seen, str_value(name), NONE)) {
            return false;
        }
    }
    if (refused && !node_has(call, FLAG_MERGES_KEYWORDS)) {
        compile_defer(compiler, refused, &SyntaxError, "this keyword is repeated or reserved");
    }
    return true;
}

static bool is_negative_constant(const Node *node) {
    Value value = node->constant;
    return node_has(node, FLAG_FOLDED) && is_number(value) &&
           (value.kind == VALUE_FLOAT ? signbit(value.real) != 0 : int_sign(value) < 0);
}

/* How the node being bound stands in its expression. */
typedef struct {
    unsigned brackets; /* open in the Python code */
    bool is_optimized;
    bool is_conditional;
} Depth;

static bool check_operation(Compiler *compiler, Node *node, Depth depth) {
    if (node->kind == NODE_TUPLE) {
        for (const Node *item = node->operands; item; item = item->next) {
            if (item->kind == NODE_SLICE) {
                compile_defer(compiler, item, &SyntaxError,
                              "a slice cannot be one of several keys");
            }
        }
    } else if (node->kind == NODE_BINARY) {
        bool negated = node->op == OP_POW && is_negative_constant(node->subject);
        node->flags |= negated ? FLAG_NEGATED_POWER : 0;
    } else if (node->kind == NODE_CALL) {
        return check_keywords(compiler, node);
    } else if (node->kind == NODE_FILTER || node->kind == NODE_TEST) {
        if (node->builtin || depth.is_conditional) {
            return check_keywords(compiler, node);
        }
        vm_fail_with(compiler->vm, &TemplateAssertionError, unknown_builtin(node),
                     "No %s named '%.*s'.", node->kind == NODE_FILTER ? "filter" : "test",
                     TEXT_ARG(node->name));
        return node_blame(compiler->vm, compiler->template, node);
    }
    return true;
}

/* The brackets that Jinja's code for `node` opens around its operands. */
static unsigned brackets_of(const Node *node) {
    if (node->kind == NODE_NAME || node->kind == NODE_CONCAT) {
        return 2;
    }
    bool is_slicing = node->kind == NODE_ITEM && node->operands->kind == NODE_SLICE;
    return node->kind != NODE_LITERAL && node->kind < NODE_CAPTURED && !is_slicing;
}

static bool bind(Pass *pass, Node *node, Depth depth);

static bool bind_parts(Pass *pass, Node *node, Depth depth) {
    if (!vm_enter(pass->compiler->vm)) {
        return false;
    }
    bool bound = true;
    for (size_t i = 0; i < NODE_PARTS; i++) {
        for (Node *part = node->parts[i]; part && bound; part = part->next) {
            bound = bind(pass, part, depth);
        }
    }
    vm_leave(pass->compiler->vm);
    return bound;
}

static bool bind(Pass *pass, Node *node, Depth depth) {
    Compiler *compiler = pass->compiler;
    node->flags |= pass->place->flags;
    depth.is_optimized |= starts_optimizer(pass, node);
    depth.is_conditional |= node->kind == NODE_CONDITIONAL;
    depth.brackets += brackets_of(node);
    if (node->kind == NODE_LITERAL ||
        (depth.is_optimized && is_writable(compiler->vm, node->constant))) {
        node->flags |= FLAG_FOLDED;
        /* Python refuses to write out an integer of more than 4300 digits. */
        return node->constant.kind != VALUE_BIGINT ||
               !is_failed(value_repr(compiler->vm, node->constant));
    }
    if (depth.brackets > PYTHON_NESTED_BRACKETS) {
        compile_defer(compiler, node, &SyntaxError, "this expression is too deep for Python");
    }
    if (node_is_name(node)) {
        return compile_name(compiler, node, pass->place);
    }
    return !vm_failed(compiler->vm) && bind_parts(pass, node, depth) &&
           check_operation(compiler, node, depth);
}

static bool finish(Pass *pass, Node *node, unsigned brackets) {
    Complaint early = pass->early;
    if (early.type) {
        Compiler *compiler = pass->compiler;
        vm_fail_with(compiler->vm, early.type, early.cause, "%.*s", TEXT_ARG(early.message));
        return node_blame(compiler->vm, compiler->template, early.node);
    }
    return bind(pass, node, (Depth){brackets, false, pass->place->is_conditional});
}

/* Most expressions are a name with a few attributes, which leaves nothing to fold or check. */
static bool is_plain_lookup(const Node *node) {
    for (int count = 0; count < PLAIN_ATTRIBUTES && node->kind == NODE_ATTRIBUTE; count++) {
        node = node->subject;
    }
    return node->kind == NODE_NAME;
}

static bool compile_plain_lookup(Compiler *compiler, Node *node, const Place *place) {
    for (; node->kind == NODE_ATTRIBUTE; node = node->subject) {
        node->flags |= place->flags;
    }
    node->flags |= place->flags;
    return compile_name(compiler, node, place);
}

bool compile_expressions(Compiler *compiler, Node *nodes, const Place *place) {
    for (Node *node = nodes; node; node = node->next) {
        Pass pass = {compiler, place};
        bool compiled = is_plain_lookup(node) ? compile_plain_lookup(compiler, node, place)
                                              : fold(&pass, node, false) && finish(&pass, node, 0);
        if (!compiled) {
            return false;
        }
    }
    return true;
}

/* The text that the constant `value` prints as, or absent when printing is left for later. */
static Value printed_constant(const Pass *pass, Value value) {
    Vm *vm = pass->compiler->vm;
    if (pass->compiler->template->environment->native) {
        return is_writable(vm, value) ? value_str(vm, value) : ABSENT;
    }
    /* As Markup, so that it is not escaped again. */
    return pass->place->flags & FLAG_ESCAPED ? markup_escape(vm, value) : markup_of(vm, value);
}

/* Whatever the optimizer's setting, a constant that is printed is turned into text at once. */
static bool fold_printed(Pass *pass, Node *node) {
    Value text = is_absent(node->constant) ? ABSENT : printed_constant(pass, node->constant);
    if (text.kind == VALUE_STR) {
        node->constant = text;
        node->flags |= FLAG_FOLDED;
        return true;
    }
    if (is_failed(text)) {
        catch_exception(pass->compiler->vm, node);
    }
    return !vm_failed(pass->compiler->vm) && finish(pass, node, 1);
}

bool compile_printed(Compiler *compiler, Node *nodes, const Place *place) {
    for (Node *node = nodes; node; node = node->next) {
        Pass pass = {compiler, place};
        bool compiled = is_plain_lookup(node)
                            ? compile_plain_lookup(compiler, node, place)
                            : fold(&pass, node, false) && fold_printed(&pass, node);
        if (!compiled) {
            return false;
        }
    }
    return true;
}
