/* The grammar of expressions, from the tightest binding to the loosest. */
#include "jinja/errors.h"
#include "jinja/origin.h"
#include "jinja/parser.h"
#include "jinja/scope.h"
#include "value/ops.h"

/* A node that begins with `subject`. */
static Node *extend(Parser *parser, NodeKind kind, Node *subject) {
    Node *node = parser_node(parser, kind, subject->start);
    node->subject = subject;
    return node;
}

/* Moves over the token that a node begins with. */
static Node *begin(Parser *parser, NodeKind kind) {
    return parser_node(parser, kind, parser_advance(parser).start);
}

static Node *literal(Parser *parser, uint32_t start, Value value) {
    Node *node = parser_node(parser, NODE_LITERAL, start);
    node->constant = value;
    node->flags = FLAG_FOLDED;
    return node;
}

/* Whether a list in brackets has another item. Moves over the comma before it, or over `closer`. */
static bool has_item(Parser *parser, bool is_first, TokenKind closer) {
    if (!is_first && !at(parser, closer)) {
        parser_expect(parser, TOKEN_COMMA);
    }
    return !skip(parser, closer) && !at(parser, TOKEN_ERROR);
}

static Value named_constant(Text name) {
    if (text_is(name, "true") || text_is(name, "True")) {
        return bool_value(true);
    }
    if (text_is(name, "false") || text_is(name, "False")) {
        return bool_value(false);
    }
    return text_is(name, "none") || text_is(name, "None") ? NONE : ABSENT;
}

static Node *parse_name(Parser *parser) {
    Token token = parser_advance(parser);
    Text name = value_text(token.value);
    Value constant = named_constant(name);
    if (!is_absent(constant)) {
        return literal(parser, token.start, constant);
    }
    Node *node = parser_node(parser, NODE_NAME, token.start);
    node->name = name;
    parser->template->specials |= special_bit(name);
    return node;
}

/* strings = STRING+ */
static Node *parse_strings(Parser *parser) {
    Token first = parser_advance(parser);
    Value text = first.value;
    while (at(parser, TOKEN_STRING)) {
        text = str_concat(parser->vm, text, parser_advance(parser).value);
    }
    text = origin_mark(parser->template->environment->origins, text);
    return literal(parser, first.start, text);
}

/* parenthesised = "(" tuple? ")" */
static Node *parse_parenthesised(Parser *parser) {
    uint32_t start = parser_advance(parser).start;
    Node *node = at(parser, TOKEN_CLOSE_PAREN) ? parser_node(parser, NODE_TUPLE, start)
                                               : parse_tuple(parser, parse_expression);
    parser_expect(parser, TOKEN_CLOSE_PAREN);
    node->start = start;
    node->end = parser->previous_end;
    return node;
}

/* list = "[" (expression ("," expression)* ","?)? "]" */
static Node *parse_list(Parser *parser) {
    Node *node = begin(parser, NODE_LIST);
    Tail tail = &node->operands;
    while (has_item(parser, tail == &node->operands, TOKEN_CLOSE_BRACKET)) {
        tail = append(tail, parse_expression(parser));
    }
    return parser_finish(parser, node);
}

/* dict = "{" (pair ("," pair)* ","?)? "}"
 * pair = expression ":" expression */
static Node *parse_dict(Parser *parser) {
    Node *node = begin(parser, NODE_DICT);
    for (Tail tail = &node->operands; has_item(parser, !node->operands, TOKEN_CLOSE_BRACE);) {
        tail = append(tail, parse_expression(parser));
        parser_expect(parser, TOKEN_COLON);
        tail = append(tail, parse_expression(parser));
    }
    return parser_finish(parser, node);
}

static Node *parse_number(Parser *parser) {
    Token token = parser_advance(parser);
    return literal(parser, token.start, token.value);
}

/* primary = NAME | strings | INTEGER | FLOAT | parenthesised | list | dict */
Node *parse_primary(Parser *parser) {
    switch (parser->token.kind) {
    case TOKEN_NAME:
        return parse_name(parser);
    case TOKEN_STRING:
        return parse_strings(parser);
    case TOKEN_INTEGER:
    case TOKEN_FLOAT:
        return parse_number(parser);
    case TOKEN_OPEN_PAREN:
        return parse_parenthesised(parser);
    case TOKEN_OPEN_BRACKET:
        return parse_list(parser);
    case TOKEN_OPEN_BRACE:
        return parse_dict(parser);
    default:
        return parser_unexpected(parser, "an expression");
    }
}

/* argument = expression | NAME "=" expression | "*" expression | "**" expression */
static Node *parse_argument(Parser *parser) {
    Node *node;
    if (at(parser, TOKEN_STAR) || at(parser, TOKEN_DOUBLE_STAR)) {
        node = begin(parser, at(parser, TOKEN_STAR) ? NODE_SPREAD : NODE_SPREAD_NAMED);
    } else if (at(parser, TOKEN_NAME) && parser_peek(parser).kind == TOKEN_ASSIGN) {
        node = parser_node(parser, NODE_KEYWORD, parser->token.start);
        node->name = parser_expect_name(parser);
        parser_advance(parser);
    } else {
        return parse_expression(parser);
    }
    node->subject = parse_expression(parser);
    return parser_finish(parser, node);
}

/* arguments = "(" (argument ("," argument)* ","?)? ")"
 * Plain ones come first and ** last; there is at most one *, anywhere among the keywords. */
static void parse_arguments(Parser *parser, Node *call) {
    bool named = false;
    bool spread = false;
    bool spread_named = false;
    parser_advance(parser);
    for (Tail tail = &call->operands; has_item(parser, !call->operands, TOKEN_CLOSE_PAREN);) {
        Node *argument = parse_argument(parser);
        NodeKind kind = argument->kind;
        bool plain = kind != NODE_KEYWORD && kind != NODE_SPREAD && kind != NODE_SPREAD_NAMED;
        if (spread_named || (plain && (named || spread)) || (kind == NODE_SPREAD && spread)) {
            parser_fail(parser, argument, &TemplateSyntaxError,
                        "this argument is out of order: plain ones come first, and ** last");
        }
        named |= kind == NODE_KEYWORD;
        spread |= kind == NODE_SPREAD;
        spread_named |= kind == NODE_SPREAD_NAMED;
        tail = append(tail, argument);
    }
}

static Node *parse_call(Parser *parser, Node *callee) {
    Node *node = extend(parser, NODE_CALL, callee);
    parse_arguments(parser, node);
    return parser_finish(parser, node);
}

static Node *omitted_bound(Parser *parser) {
    return literal(parser, parser->previous_end, NONE);
}

static bool at_subscript_end(const Parser *parser) {
    return at(parser, TOKEN_CLOSE_BRACKET) || at(parser, TOKEN_COMMA);
}

/* subscript = expression | expression? ":" expression? (":" expression?)? */
static Node *parse_subscript(Parser *parser) {
    Node *first = at(parser, TOKEN_COLON) ? omitted_bound(parser) : parse_expression(parser);
    if (!skip(parser, TOKEN_COLON)) {
        return first;
    }
    Node *node = parser_node(parser, NODE_SLICE, first->start);
    Tail tail = append(&node->operands, first);
    bool has_stop = !at(parser, TOKEN_COLON) && !at_subscript_end(parser);
    tail = append(tail, has_stop ? parse_expression(parser) : omitted_bound(parser));
    bool has_step = skip(parser, TOKEN_COLON) && !at_subscript_end(parser);
    append(tail, has_step ? parse_expression(parser) : omitted_bound(parser));
    return parser_finish(parser, node);
}

/* subscripts = "[" (subscript ("," subscript)*)? "]" */
static Node *parse_subscripts(Parser *parser, Node *subject) {
    Node *node = extend(parser, NODE_ITEM, subject);
    uint32_t start = parser_advance(parser).start;
    if (!at(parser, TOKEN_CLOSE_BRACKET)) {
        Tail tail = &node->operands;
        do {
            tail = append(tail, parse_subscript(parser));
        } while (skip(parser, TOKEN_COMMA));
    }
    parser_expect(parser, TOKEN_CLOSE_BRACKET);
    if (!node->operands || node->operands->next) {
        Node *key = parser_node(parser, NODE_TUPLE, start);
        key->operands = node->operands;
        node->operands = parser_finish(parser, key);
    }
    return parser_finish(parser, node);
}

/* member = "." (NAME | INTEGER) */
static Node *parse_member(Parser *parser, Node *subject) {
    parser_advance(parser);
    Node *node = extend(parser, at(parser, TOKEN_INTEGER) ? NODE_ITEM : NODE_ATTRIBUTE, subject);
    if (at(parser, TOKEN_INTEGER)) {
        node->operands = parse_number(parser);
    } else {
        node->name = parser_expect_name(parser);
    }
    return parser_finish(parser, node);
}

/* postfix = (member | subscripts | arguments)* */
static Node *parse_postfix(Parser *parser, Node *node) {
    for (;;) {
        if (at(parser, TOKEN_DOT)) {
            node = parse_member(parser, node);
        } else if (at(parser, TOKEN_OPEN_BRACKET)) {
            node = parse_subscripts(parser, node);
        } else if (at(parser, TOKEN_OPEN_PAREN)) {
            node = parse_call(parser, node);
        } else {
            return node;
        }
    }
}

/* dotted = NAME ("." NAME)* */
static Text parse_dotted(Parser *parser) {
    Text name = parser_expect_name(parser);
    if (!at(parser, TOKEN_DOT)) {
        return name;
    }
    Buffer dotted = {parser->vm};
    buffer_add(&dotted, name);
    while (skip(parser, TOKEN_DOT)) {
        buffer_add_byte(&dotted, '.');
        buffer_add(&dotted, parser_expect_name(parser));
    }
    return buffer_text(&dotted);
}

/* filter = dotted arguments? */
Node *parse_filter(Parser *parser, Node *subject) {
    Node *node = extend(parser, NODE_FILTER, subject);
    node->name = parse_dotted(parser);
    if (at(parser, TOKEN_OPEN_PAREN)) {
        parse_arguments(parser, node);
    }
    return parser_finish(parser, node);
}

static bool at_bare_argument(const Parser *parser) {
    if (at(parser, TOKEN_NAME)) {
        return !at_word(parser, "else") && !at_word(parser, "or") && !at_word(parser, "and");
    }
    return at(parser, TOKEN_STRING) || at(parser, TOKEN_INTEGER) || at(parser, TOKEN_FLOAT) ||
           at(parser, TOKEN_OPEN_BRACKET) || at(parser, TOKEN_OPEN_BRACE);
}

/* test = "not"? dotted (arguments | primary postfix)? */
static Node *parse_test(Parser *parser, Node *subject) {
    Node *node = extend(parser, NODE_TEST, subject);
    bool negated = skip_word(parser, "not");
    node->name = parse_dotted(parser);
    if (at(parser, TOKEN_OPEN_PAREN)) {
        parse_arguments(parser, node);
    } else if (at_word(parser, "is")) {
        return parser_fail(parser, NULL, &TemplateSyntaxError,
                           "You cannot chain multiple tests with is");
    } else if (at_bare_argument(parser)) {
        node->operands = parse_postfix(parser, parse_primary(parser));
    }
    node = parser_finish(parser, node);
    return negated ? parser_finish(parser, extend(parser, NODE_NOT, node)) : node;
}

/* signed = (("-" | "+") signed | primary) postfix */
static Node *parse_signed(Parser *parser) {
    if (!at(parser, TOKEN_MINUS) && !at(parser, TOKEN_PLUS)) {
        return parse_postfix(parser, parse_primary(parser));
    }
    UnaryOp op = at(parser, TOKEN_MINUS) ? OP_NEG : OP_POS;
    Node *node = begin(parser, NODE_UNARY);
    node->op = op;
    node->subject = parser_descend(parser, parse_signed);
    return parser_finish(parser, node);
}

/* filtered = signed ("|" filter | "is" test | arguments)* */
static Node *parse_filtered(Parser *parser) {
    for (Node *node = parse_signed(parser);;) {
        if (skip(parser, TOKEN_PIPE)) {
            node = parse_filter(parser, node);
        } else if (skip_word(parser, "is")) {
            node = parse_test(parser, node);
        } else if (at(parser, TOKEN_OPEN_PAREN)) {
            node = parse_call(parser, node);
        } else {
            return node;
        }
    }
}

typedef enum { NO_OPERATOR, SUM, CONCATENATION, PRODUCT, POWER } Precedence;

static const struct {
    Precedence precedence;
    BinaryOp op;
} ARITHMETIC[TOKEN_CLOSE_BRACE + 1] = {
    [TOKEN_PLUS] = {SUM, OP_ADD},        [TOKEN_MINUS] = {SUM, OP_SUB},
    [TOKEN_TILDE] = {CONCATENATION},     [TOKEN_STAR] = {PRODUCT, OP_MUL},
    [TOKEN_SLASH] = {PRODUCT, OP_DIV},   [TOKEN_DOUBLE_SLASH] = {PRODUCT, OP_FLOORDIV},
    [TOKEN_PERCENT] = {PRODUCT, OP_MOD}, [TOKEN_DOUBLE_STAR] = {POWER, OP_POW},
};

/* arithmetic = filtered (OPERATOR filtered)*, of the operators that bind tighter than `above`.
 * All group to the left, even **. */
static Node *parse_arithmetic(Parser *parser, Precedence above) {
    Node *node = parse_filtered(parser);
    for (TokenKind kind; ARITHMETIC[kind = parser->token.kind].precedence > above;) {
        node = extend(parser, kind == TOKEN_TILDE ? NODE_CONCAT : NODE_BINARY, node);
        node->op = ARITHMETIC[kind].op;
        Tail tail = &node->operands;
        do {
            parser_advance(parser);
            tail = append(tail, parse_arithmetic(parser, ARITHMETIC[kind].precedence));
        } while (kind == TOKEN_TILDE && at(parser, TOKEN_TILDE));
        node = parser_finish(parser, node);
    }
    return node;
}

/* Moves over a comparison's operator and gives it, or gives -1. */
static int skip_comparison(Parser *parser) {
    if (parser->token.kind >= TOKEN_EQ && parser->token.kind <= TOKEN_GE) {
        return (int)(parser_advance(parser).kind - TOKEN_EQ);
    }
    if (skip_word(parser, "in")) {
        return OP_IN;
    }
    return parser_skip_words(parser, "not", "in") ? OP_NOT_IN : -1;
}

/* compare = arithmetic (("==" | "!=" | "<" | "<=" | ">" | ">=" | "not"? "in") arithmetic)* */
static Node *parse_compare(Parser *parser) {
    Node *node = parse_arithmetic(parser, NO_OPERATOR);
    int op = skip_comparison(parser);
    if (op < 0) {
        return node;
    }
    node = extend(parser, NODE_COMPARE, node);
    for (Tail tail = &node->operands; op >= 0; op = skip_comparison(parser)) {
        Node *comparison = extend(parser, NODE_COMPARISON, parse_arithmetic(parser, NO_OPERATOR));
        comparison->op = (uint8_t)op;
        tail = append(tail, parser_finish(parser, comparison));
    }
    return parser_finish(parser, node);
}

/* not = "not" not | compare */
static Node *parse_not(Parser *parser) {
    if (!at_word(parser, "not")) {
        return parse_compare(parser);
    }
    Node *node = begin(parser, NODE_NOT);
    node->subject = parser_descend(parser, parse_not);
    return parser_finish(parser, node);
}

static Node *join(Parser *parser, NodeKind kind, Node *left, Node *right) {
    Node *node = extend(parser, kind, left);
    node->operands = right;
    return parser_finish(parser, node);
}

/* and = not ("and" not)* */
static Node *parse_and(Parser *parser) {
    Node *node = parse_not(parser);
    while (skip_word(parser, "and")) {
        node = join(parser, NODE_AND, node, parse_not(parser));
    }
    return node;
}

/* or = and ("or" and)* */
Node *parse_or(Parser *parser) {
    Node *node = parse_and(parser);
    while (skip_word(parser, "or")) {
        node = join(parser, NODE_OR, node, parse_and(parser));
    }
    return node;
}

/* conditional = or ("if" or ("else" conditional)?)* */
static Node *parse_conditional(Parser *parser) {
    Node *node = parse_or(parser);
    while (skip_word(parser, "if")) {
        Node *conditional = parser_node(parser, NODE_CONDITIONAL, node->start);
        conditional->body = node;
        conditional->subject = parse_or(parser);
        if (skip_word(parser, "else")) {
            conditional->otherwise = parser_descend(parser, parse_conditional);
        }
        node = parser_finish(parser, conditional);
    }
    return node;
}

/* expression = conditional */
Node *parse_expression(Parser *parser) {
    if (parser->brackets > LIMIT_BRACKETS) {
        return parser_fail(parser, NULL, &RecursionError, "brackets are nested more than %d deep",
                           LIMIT_BRACKETS);
    }
    parser->brackets++;
    Node *node = parser_descend(parser, parse_conditional);
    parser->brackets--;
    return node;
}

static bool at_tuple_end(const Parser *parser) {
    return at(parser, TOKEN_PRINT_END) || at(parser, TOKEN_BLOCK_END) ||
           at(parser, TOKEN_CLOSE_PAREN);
}

/* tuple = item ("," item)* ","?, which is the item itself when there is no comma */
Node *parse_tuple(Parser *parser, Node *(*parse_item)(Parser *)) {
    Node *first = parse_item(parser);
    if (!at(parser, TOKEN_COMMA)) {
        return first;
    }
    Node *node = parser_node(parser, NODE_TUPLE, first->start);
    Tail tail = append(&node->operands, first);
    while (skip(parser, TOKEN_COMMA) && !at_tuple_end(parser)) {
        tail = append(tail, parse_item(parser));
    }
    return parser_finish(parser, node);
}
