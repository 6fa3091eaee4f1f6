/* The grammar of tags. Each rule starts after its tag's name, and stops before the "%}" that ends
 * its last tag. */
#include "jinja/errors.h"
#include "jinja/parser.h"
#include "value/unicode.h"

static Node *parse_statements(Parser *parser, const char *end_tags);

/* body = ":"? "%}" statements "{%", up to the name of one of `end_tags` */
static Node *parse_body(Parser *parser, Node *opening, const char *end_tags) {
    opening->end = opening->body ? opening->end : parser->previous_end;
    skip(parser, TOKEN_COLON);
    parser_expect(parser, TOKEN_BLOCK_END);
    if (parser->nesting == LIMIT_NESTED_TAGS) {
        return parser_fail(parser, opening, &RecursionError, "tags are nested more than %d deep",
                           LIMIT_NESTED_TAGS);
    }
    Node *statements = NULL;
    if (vm_enter(parser->vm)) {
        parser->nesting++;
        statements = parse_statements(parser, end_tags);
        parser->nesting--;
        vm_leave(parser->vm);
    }
    if (at(parser, TOKEN_END)) {
        const char *last = strrchr(end_tags, ' ');
        const char *end_tag = last ? last + 1 : end_tags;
        parser_fail_with(parser, opening, (ErrorCause){REASON_UNEXPECTED_END, text_of(end_tag)},
                         "Unexpected end of template. This tag needs an '%s'.", end_tag);
    }
    return statements;
}

static Node *scope_of(Parser *parser, uint32_t start, Node *members) {
    Node *scope = parser_node(parser, NODE_SCOPE, start);
    scope->body = members;
    return scope;
}

/* A body with its own variables, and the name of the tag that ends it. */
static Node *parse_scope(Parser *parser, Node *opening, const char *end_tag) {
    Node *scope = scope_of(parser, opening->start, parse_body(parser, opening, end_tag));
    parser_advance(parser);
    return scope;
}

/* Turns what was read as an expression into something to assign to. */
static Node *as_target(Parser *parser, Node *node, NodeKind name_kind) {
    if (vm_failed(parser->vm) || node->kind == NODE_MEMBER) {
        return node;
    }
    if (node->kind != NODE_NAME && node->kind != NODE_TUPLE) {
        return parser_fail(parser, node, &TemplateSyntaxError, "can't assign to this");
    }
    node->kind = node->kind == NODE_NAME ? name_kind : NODE_UNPACK;
    for (Node *item = node->operands; item && !vm_failed(parser->vm); item = item->next) {
        as_target(parser, item, name_kind);
    }
    return node;
}

static Node *parse_name_target(Parser *parser, NodeKind kind) {
    return at(parser, TOKEN_NAME) ? as_target(parser, parse_primary(parser), kind)
                                  : parser_unexpected(parser, "a name");
}

/* assignable = primary | NAME "." NAME */
static Node *parse_assignable(Parser *parser) {
    bool is_bare = at(parser, TOKEN_NAME);
    Node *subject = parse_primary(parser);
    if (!is_bare || subject->kind != NODE_NAME || !skip(parser, TOKEN_DOT)) {
        return subject;
    }
    Node *node = parser_node(parser, NODE_MEMBER, subject->start);
    node->subject = subject;
    node->name = parser_expect_name(parser);
    return parser_finish(parser, node);
}

/* filters = ("|" filter)*, applied to `node` */
static Node *parse_filters(Parser *parser, Node *node) {
    while (skip(parser, TOKEN_PIPE)) {
        node = parse_filter(parser, node);
    }
    return node;
}

static Node *captured(Parser *parser) {
    return parser_node(parser, NODE_CAPTURED, parser->previous_end);
}

/* set = assignables ("=" tuple | filters body "endset") */
static void parse_set(Parser *parser, Node *node) {
    node->target = as_target(parser, parse_tuple(parser, parse_assignable), NODE_VARIABLE);
    if (skip(parser, TOKEN_ASSIGN)) {
        node->subject = parse_tuple(parser, parse_expression);
        return;
    }
    node->kind = NODE_SET_BLOCK;
    node->subject = parse_filters(parser, captured(parser));
    node->body = parse_scope(parser, node, "endset");
}

/* for = targets "in" tuple ("if" expression)? "recursive"? body ("else" body)? "endfor" */
static void parse_for(Parser *parser, Node *node) {
    node->target = as_target(parser, parse_tuple(parser, parse_primary), NODE_LOOP_VARIABLE);
    parser_expect_word(parser, "in");
    node->subject = parse_tuple(parser, parse_or);
    if (skip_word(parser, "if")) {
        node->operands = scope_of(parser, node->start, parse_expression(parser));
    }
    node->flags |= skip_word(parser, "recursive") ? FLAG_RECURSIVE : 0;
    node->body = scope_of(parser, node->start, parse_body(parser, node, "else endfor"));
    if (skip_word(parser, "else")) {
        node->otherwise = parse_scope(parser, node, "endfor");
    } else {
        parser_advance(parser);
    }
}

/* if = tuple body ("elif" tuple body)* ("else" body)? "endif" */
static void parse_if(Parser *parser, Node *node) {
    Tail tail = &node->body;
    uint32_t start = node->start;
    do {
        Node *branch = parser_node(parser, NODE_BRANCH, start);
        branch->subject = parse_tuple(parser, parse_or);
        branch->body = parse_body(parser, branch, "elif else endif");
        node->end = node->body ? node->end : branch->end;
        tail = append(tail, branch);
        start = parser->token.start;
    } while (skip_word(parser, "elif"));
    if (skip_word(parser, "else")) {
        node->otherwise = parse_body(parser, node, "endif");
    }
    parser_advance(parser);
}

/* Whether a list that ends at `closer` has another item. Moves over the comma before it. */
static bool has_another(Parser *parser, const Node *so_far, TokenKind closer) {
    if (at(parser, closer)) {
        return false;
    }
    if (so_far) {
        parser_expect(parser, TOKEN_COMMA);
    }
    return !at(parser, TOKEN_ERROR);
}

/* with = (targets "=" expression ("," targets "=" expression)*)? body "endwith" */
static void parse_with(Parser *parser, Node *node) {
    Tail targets = &node->target;
    Tail values = &node->subject;
    while (has_another(parser, node->target, TOKEN_BLOCK_END)) {
        Node *target = parse_tuple(parser, parse_primary);
        targets = append(targets, as_target(parser, target, NODE_PARAMETER));
        parser_expect(parser, TOKEN_ASSIGN);
        values = append(values, parse_expression(parser));
    }
    node->body = parse_scope(parser, node, "endwith");
}

/* autoescape = expression body "endautoescape" */
static void parse_autoescape(Parser *parser, Node *node) {
    node->subject = parse_expression(parser);
    node->body = parse_scope(parser, node, "endautoescape");
}

/* filter = filter filters body "endfilter" */
static void parse_filter_block(Parser *parser, Node *node) {
    node->operands = parse_filters(parser, parse_filter(parser, captured(parser)));
    node->body = parse_scope(parser, node, "endfilter");
}

/* signature = "(" (NAME ("=" expression)? ("," NAME ("=" expression)?)*)? ")" */
static void parse_signature(Parser *parser, Node *macro) {
    Tail parameters = &macro->target;
    Tail defaults = &macro->subject;
    parser_expect(parser, TOKEN_OPEN_PAREN);
    while (has_another(parser, macro->target, TOKEN_CLOSE_PAREN)) {
        Node *parameter = parse_name_target(parser, NODE_PARAMETER);
        if (skip(parser, TOKEN_ASSIGN)) {
            defaults = append(defaults, parse_expression(parser));
        } else if (defaults != &macro->subject) {
            parser_fail(parser, parameter, &TemplateSyntaxError,
                        "non-default argument follows default argument");
        }
        parameters = append(parameters, parameter);
    }
    parser_advance(parser);
}

/* macro = NAME signature body "endmacro" */
static void parse_macro(Parser *parser, Node *node) {
    node->name = parse_name_target(parser, NODE_VARIABLE)->name;
    parse_signature(parser, node);
    node->body = parse_scope(parser, node, "endmacro");
}

/* call = signature? expression body "endcall" */
static void parse_call_block(Parser *parser, Node *node) {
    Node *caller = parser_node(parser, NODE_MACRO, node->start);
    if (at(parser, TOKEN_OPEN_PAREN)) {
        parse_signature(parser, caller);
    }
    node->subject = parse_expression(parser);
    if (node->subject->kind != NODE_CALL) {
        parser_fail(parser, node->subject, &TemplateSyntaxError, "expected call");
    }
    caller->body = parse_scope(parser, caller, "endcall");
    node->body = caller;
    node->end = caller->end;
}

static void register_block(Parser *parser, Node *block) {
    Template *template = parser->template;
    if (template->block_count == parser->block_capacity) {
        size_t size = parser->block_capacity * sizeof(Node *);
        parser->block_capacity = parser->block_capacity * 2 + 1;
        template->blocks =
            vm_grow(parser->vm, template->blocks, size, parser->block_capacity * sizeof(Node *));
    }
    if (template->blocks) {
        template->blocks[template->block_count++] = block;
    }
}

static bool is_blank(const Node *statements) {
    for (const Node *node = statements; node; node = node->next) {
        bool is_space =
            node->kind == NODE_TEXT && unicode_strip_start(value_text(node->constant)).length == 0;
        if (!is_space && (node->kind != NODE_PRINT || node->operands)) {
            return false;
        }
    }
    return true;
}

/* block = NAME "scoped"? "required"? body "endblock" NAME? */
static void parse_block(Parser *parser, Node *node) {
    register_block(parser, node);
    node->name = parser_expect_name(parser);
    node->flags |= skip_word(parser, "scoped") ? FLAG_SCOPED : 0;
    node->flags |= skip_word(parser, "required") ? FLAG_REQUIRED : 0;
    node->body = parse_scope(parser, node, "endblock");
    if (node_has(node, FLAG_REQUIRED) && !vm_failed(parser->vm) && !is_blank(node->body->body)) {
        parser_fail(parser, node, &TemplateSyntaxError,
                    "Required blocks can only contain comments or whitespace");
    }
    if (at(parser, TOKEN_NAME) && text_equal(value_text(parser->token.value), node->name)) {
        parser_advance(parser);
    }
}

/* extends = expression */
static void parse_extends(Parser *parser, Node *node) {
    node->subject = parse_expression(parser);
}

/* context = ("with" | "without") "context". Says whether it was there. */
static bool parse_context(Parser *parser, Node *node) {
    if (parser_skip_words(parser, "with", "context")) {
        node->flags |= FLAG_WITH_CONTEXT;
        return true;
    }
    return parser_skip_words(parser, "without", "context");
}

/* include = expression ("ignore" "missing")? context? */
static void parse_include(Parser *parser, Node *node) {
    node->subject = parse_expression(parser);
    node->flags |= parser_skip_words(parser, "ignore", "missing") ? FLAG_IGNORE_MISSING : 0;
    if (!parse_context(parser, node)) {
        node->flags |= FLAG_WITH_CONTEXT;
    }
}

/* import = expression "as" NAME context? */
static void parse_import(Parser *parser, Node *node) {
    node->subject = parse_expression(parser);
    parser_expect_word(parser, "as");
    node->target = parse_name_target(parser, NODE_VARIABLE);
    parse_context(parser, node);
}

/* imported = NAME ("as" NAME)? */
static Node *parse_imported_name(Parser *parser) {
    Node *node = parser_node(parser, NODE_IMPORTED_NAME, parser->token.start);
    Node *exported = parse_name_target(parser, NODE_VARIABLE);
    node->name = exported->name;
    if (text_starts_with(node->name, TEXT("_"))) {
        return parser_fail(parser, exported, &TemplateAssertionError,
                           "names starting with an underline can not be imported");
    }
    node->target = skip_word(parser, "as") ? parse_name_target(parser, NODE_VARIABLE) : exported;
    return parser_finish(parser, node);
}

/* from = expression "import" (imported ",")* (imported context? | context) */
static void parse_from(Parser *parser, Node *node) {
    node->subject = parse_expression(parser);
    parser_expect_word(parser, "import");
    for (Tail tail = &node->operands; !parse_context(parser, node);) {
        tail = append(tail, parse_imported_name(parser));
        if (!skip(parser, TOKEN_COMMA)) {
            parse_context(parser, node);
            return;
        }
    }
}

/* print = (expression ("," expression)*)? */
static void parse_print(Parser *parser, Node *node) {
    for (Tail tail = &node->operands; has_another(parser, node->operands, TOKEN_BLOCK_END);) {
        tail = append(tail, parse_expression(parser));
    }
}

/* do = tuple */
static void parse_do(Parser *parser, Node *node) {
    node->subject = parse_tuple(parser, parse_expression);
}

typedef struct {
    const char *name;
    NodeKind kind;
    void (*parse)(Parser *parser, Node *node); /* NULL when the name is all there is */
} Tag;

static const Tag TAGS[] = {
    {"if", NODE_IF, parse_if},
    {"for", NODE_FOR, parse_for},
    {"set", NODE_SET, parse_set},
    {"with", NODE_WITH, parse_with},
    {"do", NODE_DO, parse_do},
    {"print", NODE_PRINT, parse_print},
    {"macro", NODE_MACRO, parse_macro},
    {"call", NODE_CALL_BLOCK, parse_call_block},
    {"filter", NODE_FILTER_BLOCK, parse_filter_block},
    {"autoescape", NODE_AUTOESCAPE, parse_autoescape},
    {"block", NODE_BLOCK, parse_block},
    {"extends", NODE_EXTENDS, parse_extends},
    {"include", NODE_INCLUDE, parse_include},
    {"import", NODE_IMPORT, parse_import},
    {"from", NODE_FROM, parse_from},
    {"break", NODE_BREAK},
    {"continue", NODE_CONTINUE},
};

static bool is_enabled(const Environment *environment, NodeKind kind) {
    if (kind == NODE_BREAK || kind == NODE_CONTINUE) {
        return environment->loop_controls;
    }
    return kind != NODE_DO || environment->do_statement;
}

static Node *fail_unknown_tag(Parser *parser, const char *end_tags) {
    if (!at(parser, TOKEN_NAME)) {
        return parser_unexpected(parser, "the name of a tag");
    }
    Text tag = value_text(parser->token.value);
    return parser_fail_with(parser, NULL, (ErrorCause){REASON_UNKNOWN_TAG, tag},
                            "Encountered unknown tag '%.*s'.%s%s", TEXT_ARG(tag),
                            end_tags ? " The open tag can be followed by: " : "",
                            end_tags ? end_tags : "");
}

/* tag = NAME, then the rule of that name, then "%}" */
static Node *parse_tag(Parser *parser, uint32_t start, const char *end_tags) {
    const Tag *tag = TAGS;
    while (tag < TAGS + COUNT_OF(TAGS) && !at_word(parser, tag->name)) {
        tag++;
    }
    if (tag == TAGS + COUNT_OF(TAGS) || !is_enabled(parser->template->environment, tag->kind)) {
        return fail_unknown_tag(parser, end_tags);
    }
    parser_advance(parser);
    parser->template->has_variables |= tag->kind != NODE_IF;
    Node *node = parser_node(parser, tag->kind, start);
    if (tag->parse) {
        tag->parse(parser, node);
    }
    node->end = node->body ? node->end : parser->previous_end;
    parser_expect(parser, TOKEN_BLOCK_END);
    return node;
}

static Node *parse_text(Parser *parser) {
    Token token = parser_advance(parser);
    Node *node = parser_node(parser, NODE_TEXT, token.start);
    node->constant = token.value;
    return node;
}

/* placeholder = "{{" tuple "}}" */
static Node *parse_placeholder(Parser *parser) {
    Node *node = parser_node(parser, NODE_PRINT, parser_advance(parser).start);
    node->operands = parse_tuple(parser, parse_expression);
    parser_expect(parser, TOKEN_PRINT_END);
    node->end = parser->previous_end;
    return node;
}

/* statements = (TEXT | placeholder | "{%" tag)*, up to the end or to one of `end_tags` */
static Node *parse_statements(Parser *parser, const char *end_tags) {
    Node *first = NULL;
    for (Tail tail = &first; !at(parser, TOKEN_END) && !at(parser, TOKEN_ERROR);) {
        if (at(parser, TOKEN_TEXT)) {
            tail = append(tail, parse_text(parser));
        } else if (at(parser, TOKEN_PRINT_START)) {
            tail = append(tail, parse_placeholder(parser));
        } else {
            uint32_t start = parser_advance(parser).start;
            if (at(parser, TOKEN_NAME) &&
                text_is_one_of(value_text(parser->token.value), end_tags)) {
                break;
            }
            tail = append(tail, parse_tag(parser, start, end_tags));
        }
    }
    return first;
}

bool parse_template(Vm *vm, Template *template) {
    Parser parser = {vm, template, lexer_start(vm, template)};
    parser_advance(&parser);
    template->root = scope_of(&parser, 0, parse_statements(&parser, NULL));
    return !vm_failed(vm);
}
