/* Compiles statements: gives each body its scope, and each node the flags of its place. */
#include "jinja/compile.h"

#include "jinja/errors.h"
#include "value/containers.h"
#include "value/ops.h"

/* What CPython allows in the code that Jinja2 writes. */
enum { PYTHON_NESTED_LOOPS = 20, PYTHON_INDENTATION = 99 };

static bool compile_statements(Compiler *compiler, Node *nodes, const Place *place);

bool compile_fail(Compiler *compiler, const Node *node, const ErrorType *type, const char *format,
                  ...) {
    va_list arguments;
    va_start(arguments, format);
    vm_vfail(compiler->vm, type, format, arguments);
    va_end(arguments);
    return node_blame(compiler->vm, compiler->template, node);
}

void compile_defer(Compiler *compiler, const Node *node, const ErrorType *type,
                   const char *message) {
    if (!compiler->deferred.type) {
        compiler->deferred = (Complaint){type, text_of(message), node};
    }
}

static void indent(Compiler *compiler, const Node *node, Place *place) {
    if (++place->indentation > PYTHON_INDENTATION) {
        compiler->deferred =
            (Complaint){&IndentationError, TEXT("tags are nested too deeply for Python"), node};
    }
}

static void start_function(Compiler *compiler, const Node *node, Place *place) {
    place->in_loop = false;
    place->returns_text = true;
    place->loops = 0;
    indent(compiler, node, place);
}

/* Moves `place` into a new scope for `body`, with `parameters` as its first variables. */
static bool open_scope(Compiler *compiler, Node *body, const Node *parameters, Place *place) {
    place->scope = body->scope = scope_new(compiler->vm, place->scope);
    place->flags &= ~FLAG_TOP_LEVEL;
    place->is_conditional = false;
    return place->scope && scope_declare(compiler->vm, place->scope, parameters);
}

static bool is_mentioned(const Compiler *compiler, Special special) {
    return (compiler->template->specials & (1U << special)) != 0;
}

static bool provide_if_read(Compiler *compiler, const Node *body, Special special) {
    if (!is_mentioned(compiler, special)) {
        return true;
    }
    Answer is_read = special_is_read(compiler->vm, body->body, special);
    return is_read == ANSWER_NO ||
           (is_read == ANSWER_YES && scope_provide(compiler->vm, body->scope, special));
}

static bool compile_body(Compiler *compiler, Node *body, const Place *place) {
    return scope_declare(compiler->vm, body->scope, body->body) &&
           compile_statements(compiler, body->body, place);
}

static bool compile_if(Compiler *compiler, Node *node, Place place) {
    place.is_conditional = true;
    indent(compiler, node, &place);
    if (node_count(node->body) > LIMIT_BRANCHES) {
        compile_defer(compiler, node, &RecursionError, "this `if` has too many branches");
    }
    for (Node *branch = node->body; branch; branch = branch->next) {
        if (!compile_expressions(compiler, branch->subject, &place) ||
            !compile_statements(compiler, branch->body, &place)) {
            return false;
        }
    }
    return compile_statements(compiler, node->otherwise, &place);
}

static bool assigns_loop(const Node *node) {
    return (node->kind == NODE_VARIABLE || node->kind == NODE_LOOP_VARIABLE) &&
           text_is(node->name, "loop");
}

static bool is_scoped_block(const Node *node) {
    return node->kind == NODE_BLOCK && node_has(node, FLAG_SCOPED);
}

static bool compile_loop_condition(Compiler *compiler, Node *loop, Place place) {
    Node *condition = loop->operands;
    return !condition || (open_scope(compiler, condition, loop->target, &place) &&
                          scope_declare(compiler->vm, place.scope, condition->body) &&
                          compile_expressions(compiler, condition->body, &place));
}

static bool compile_loop_body(Compiler *compiler, Node *loop, Place place) {
    Node *body = loop->body;
    place.in_loop = true;
    indent(compiler, loop, &place);
    if (++place.loops > PYTHON_NESTED_LOOPS) {
        compile_defer(compiler, loop, &SyntaxError, "loops are nested too deeply for Python");
    }
    if (!open_scope(compiler, body, loop->target, &place) ||
        !compile_expressions(compiler, loop->target, &place)) {
        return false;
    }
    bool needs_loop = node_has(loop, FLAG_RECURSIVE) ||
                      (compiler->template->block_count &&
                       (node_search(compiler->vm, body, is_scoped_block) ||
                        node_search(compiler->vm, loop->otherwise, is_scoped_block)));
    return (needs_loop ? scope_provide(compiler->vm, body->scope, SPECIAL_LOOP)
                       : provide_if_read(compiler, body, SPECIAL_LOOP)) &&
           compile_body(compiler, body, &place);
}

static bool compile_loop_else(Compiler *compiler, Node *loop, Place place) {
    if (!loop->otherwise) {
        return true;
    }
    indent(compiler, loop, &place);
    return open_scope(compiler, loop->otherwise, NULL, &place) &&
           compile_body(compiler, loop->otherwise, &place);
}

static bool compile_for(Compiler *compiler, Node *node, Place place) {
    Node alone = *node;
    alone.next = NULL;
    const Node *assignment = is_mentioned(compiler, SPECIAL_LOOP)
                                 ? node_search(compiler->vm, &alone, assigns_loop)
                                 : NULL;
    if (assignment) {
        return compile_fail(compiler, assignment, &TemplateAssertionError,
                            "Can't assign to special loop variable in for-loop target");
    }
    if (!compile_loop_condition(compiler, node, place) ||
        !compile_expressions(compiler, node->subject, &place)) {
        return false;
    }
    if (node_has(node, FLAG_RECURSIVE)) {
        start_function(compiler, node, &place);
    }
    return compile_loop_body(compiler, node, place) && compile_loop_else(compiler, node, place);
}

/* A parameter of the macro's own named `kwargs` or `varargs` is an ordinary one. */
static bool provide_catch_all(Compiler *compiler, const Node *body, Special special, Text name) {
    return scope_own(body->scope, name) || provide_if_read(compiler, body, special);
}

static bool provide_macro_specials(Compiler *compiler, const Node *macro) {
    const Node *body = macro->body;
    size_t parameters = node_count(macro->target);
    if (body->scope->size != parameters) {
        compile_defer(compiler, macro, &SyntaxError, "two parameters have the same name");
    }
    const Symbol *own_caller = scope_own(body->scope, TEXT("caller"));
    if (!provide_if_read(compiler, body, SPECIAL_CALLER)) {
        return false;
    }
    if (own_caller && body->scope->specials[SPECIAL_CALLER] &&
        own_caller->slot < parameters - node_count(macro->subject)) {
        return compile_fail(compiler, macro, &TemplateAssertionError,
                            "the special \"caller\" argument must be omitted or have a default");
    }
    return provide_catch_all(compiler, body, SPECIAL_KWARGS, TEXT("kwargs")) &&
           provide_catch_all(compiler, body, SPECIAL_VARARGS, TEXT("varargs"));
}

static bool compile_macro(Compiler *compiler, Node *node, Place place) {
    Node *body = node->body;
    place.flags &= ~FLAG_UNTIL_EXTENDED;
    start_function(compiler, node, &place);
    return open_scope(compiler, body, node->target, &place) &&
           provide_macro_specials(compiler, node) &&
           scope_declare(compiler->vm, body->scope, node->subject) &&
           scope_declare(compiler->vm, body->scope, body->body) &&
           compile_expressions(compiler, node->target, &place) &&
           compile_expressions(compiler, node->subject, &place) &&
           compile_statements(compiler, body->body, &place);
}

static bool compile_call_block(Compiler *compiler, Node *node, const Place *place) {
    node->subject->flags |= FLAG_PASSES_CALLER;
    return compile_macro(compiler, node->body, *place) &&
           compile_expressions(compiler, node->subject, place);
}

static bool compile_with(Compiler *compiler, Node *node, const Place *outer) {
    Place place = *outer;
    return compile_expressions(compiler, node->subject, outer) &&
           open_scope(compiler, node->body, node->target, &place) &&
           compile_expressions(compiler, node->target, &place) &&
           compile_body(compiler, node->body, &place);
}

static bool compile_autoescape(Compiler *compiler, Node *node, Place place) {
    Node *body = node->body;
    if (!open_scope(compiler, body, node->subject, &place) ||
        !scope_declare(compiler->vm, body->scope, body->body) ||
        !compile_expressions(compiler, node->subject, &place)) {
        return false;
    }
    Value setting = node->subject->constant;
    if (is_absent(setting)) {
        place.flags |= FLAG_VOLATILE;
    } else if (value_truth(compiler->vm, setting) == ANSWER_YES) {
        place.flags |= FLAG_ESCAPED;
    } else {
        place.flags &= ~FLAG_ESCAPED;
    }
    return !vm_failed(compiler->vm) && compile_statements(compiler, body->body, &place);
}

static bool compile_filter_block(Compiler *compiler, Node *node, Place place) {
    return open_scope(compiler, node->body, NULL, &place) &&
           compile_body(compiler, node->body, &place) &&
           compile_expressions(compiler, node->operands, &place);
}

static bool compile_set_block(Compiler *compiler, Node *node, const Place *outer) {
    Place place = *outer;
    place.flags &= ~FLAG_UNTIL_EXTENDED;
    return open_scope(compiler, node->body, NULL, &place) &&
           compile_body(compiler, node->body, &place) &&
           compile_expressions(compiler, node->target, outer) &&
           compile_expressions(compiler, node->subject, &place);
}

static bool compile_extends(Compiler *compiler, Node *node, const Place *place) {
    if (!node_has(node, FLAG_TOP_LEVEL)) {
        return compile_fail(compiler, node, &TemplateAssertionError,
                            "cannot use extend from a non top-level scope");
    }
    compiler->has_parent |= !place->is_conditional;
    return compile_expressions(compiler, node->subject, place);
}

static bool compile_include(Compiler *compiler, Node *node, const Place *place) {
    if (place->returns_text && !node_has(node, FLAG_WITH_CONTEXT)) {
        compile_defer(compiler, node, &UnsupportedError,
                      "an include without context makes Jinja2 return a generator from a macro, "
                      "call block or recursive loop");
    }
    return compile_expressions(compiler, node->subject, place);
}

static bool compile_statement(Compiler *compiler, Node *node, const Place *place) {
    node->flags |= place->flags;
    switch (node->kind) {
    case NODE_TEXT:
    case NODE_BLOCK:
        return true;
    case NODE_PRINT:
        return (compiler->has_parent && node_has(node, FLAG_UNTIL_EXTENDED)) ||
               compile_printed(compiler, node->operands, place);
    case NODE_IF:
        return compile_if(compiler, node, *place);
    case NODE_FOR:
        return compile_for(compiler, node, *place);
    case NODE_BREAK:
    case NODE_CONTINUE:
        if (!place->in_loop) {
            compile_defer(compiler, node, &SyntaxError, "this tag is outside any loop");
        }
        return true;
    case NODE_SET_BLOCK:
        return compile_set_block(compiler, node, place);
    case NODE_WITH:
        return compile_with(compiler, node, place);
    case NODE_AUTOESCAPE:
        return compile_autoescape(compiler, node, *place);
    case NODE_FILTER_BLOCK:
        return compile_filter_block(compiler, node, *place);
    case NODE_MACRO:
        return compile_name(compiler, node, place) && compile_macro(compiler, node, *place);
    case NODE_CALL_BLOCK:
        return compile_call_block(compiler, node, place);
    case NODE_EXTENDS:
        return compile_extends(compiler, node, place);
    case NODE_INCLUDE:
        return compile_include(compiler, node, place);
    default:
        return compile_expressions(compiler, node->target, place) &&
               compile_expressions(compiler, node->subject, place) &&
               compile_expressions(compiler, node->operands, place);
    }
}

/* A second `extends` is certain to fail, and Jinja reads no further. */
static bool extends_again(const Compiler *compiler, const Node *node, const Place *place) {
    return node->kind == NODE_EXTENDS && compiler->has_parent && (place->flags & FLAG_TOP_LEVEL);
}

static bool compile_statements(Compiler *compiler, Node *nodes, const Place *place) {
    if (!vm_enter(compiler->vm)) {
        return false;
    }
    bool compiled = true;
    for (; compiled && nodes && !extends_again(compiler, nodes, place); nodes = nodes->next) {
        compiled = compile_statement(compiler, nodes, place) ||
                   node_blame(compiler->vm, compiler->template, nodes);
    }
    vm_leave(compiler->vm);
    return compiled;
}

/* The template itself and each block see no variables but their own, wherever they stand. */
static bool compile_unit(Compiler *compiler, Node *body, uint16_t flags) {
    Place place = {.indentation = 1};
    if (compiler->template->has_variables &&
        !(open_scope(compiler, body, NULL, &place) &&
          provide_if_read(compiler, body, SPECIAL_SELF) &&
          (body == compiler->template->root || provide_if_read(compiler, body, SPECIAL_SUPER)) &&
          scope_declare(compiler->vm, body->scope, body->body))) {
        return false;
    }
    place.flags = flags | (compiler->template->environment->autoescape ? FLAG_ESCAPED : 0);
    return compile_statements(compiler, body->body, &place);
}

static bool check_block_names(Compiler *compiler) {
    const Template *template = compiler->template;
    Value names = template->block_count ? dict_new(compiler->vm) : ABSENT;
    for (size_t i = 0; i < template->block_count; i++) {
        const Node *block = template->blocks[i];
        if (!dict_set(compiler->vm, names, str_value(block->name), NONE)) {
            return false;
        }
        if (names.dict->length == i) {
            return compile_fail(compiler, block, &TemplateAssertionError,
                                "block '%.*s' defined twice", TEXT_ARG(block->name));
        }
    }
    return true;
}

bool compile_template(Vm *vm, Template *template) {
    Compiler compiler = {vm, template};
    template->has_variables |= is_mentioned(&compiler, SPECIAL_SELF);
    if (!check_block_names(&compiler) ||
        !compile_unit(&compiler, template->root, FLAG_TOP_LEVEL | FLAG_UNTIL_EXTENDED)) {
        return false;
    }
    for (size_t i = 0; i < template->block_count; i++) {
        if (!compile_unit(&compiler, template->blocks[i]->body, 0)) {
            return false;
        }
    }
    Complaint complaint = compiler.deferred;
    return complaint.type ? compile_fail(&compiler, complaint.node, complaint.type, "%.*s",
                                         TEXT_ARG(complaint.message))
                          : !vm_failed(vm);
}
