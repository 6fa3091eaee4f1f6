/* The parser's hold on the tokens, its errors and its nodes. */
#include "jinja/parser.h"

#include "jinja/errors.h"

Token parser_advance(Parser *parser) {
    Token token = parser->token;
    parser->previous_end = token.end;
    parser->token = lexer_next(&parser->lexer);
    return token;
}

Token parser_peek(const Parser *parser) {
    Lexer ahead = parser->lexer;
    return lexer_next(&ahead);
}

bool parser_skip_words(Parser *parser, const char *first, const char *second) {
    if (!at_word(parser, first)) {
        return false;
    }
    Token next = parser_peek(parser);
    return next.kind == TOKEN_NAME && text_is(value_text(next.value), second) &&
           skip(parser, TOKEN_NAME) && skip(parser, TOKEN_NAME);
}

/* Makes the pending error stick. */
static Node *give_up(Parser *parser, const Node *node) {
    Node here = {.start = parser->token.start, .end = parser->token.end};
    node_blame(parser->vm, parser->template, node ? node : &here);
    parser->token.kind = TOKEN_ERROR;
    parser->spare = here;
    return &parser->spare;
}

Node *parser_fail(Parser *parser, const Node *node, const ErrorType *type, const char *format,
                  ...) {
    va_list arguments;
    va_start(arguments, format);
    vm_vfail(parser->vm, type, format, arguments);
    va_end(arguments);
    return give_up(parser, node);
}

Node *parser_fail_with(Parser *parser, const Node *node, ErrorCause cause, const char *format,
                       ...) {
    va_list arguments;
    va_start(arguments, format);
    vm_vfail_with(parser->vm, &TemplateSyntaxError, cause, format, arguments);
    va_end(arguments);
    return give_up(parser, node);
}

Node *parser_unexpected(Parser *parser, const char *wanted) {
    Token token = parser->token;
    Text found =
        token.kind == TOKEN_NAME ? value_text(token.value) : text_of(token_description(token.kind));
    ErrorCause cause = {REASON_OTHER, TEXT("")};
    if (token.kind == TOKEN_END) {
        cause = (ErrorCause){REASON_UNEXPECTED_END, text_of(wanted)};
    }
    return parser_fail_with(parser, NULL, cause, "expected %s, got '%.*s'", wanted,
                            TEXT_ARG(found));
}

static void fail_expecting(Parser *parser, const char *token) {
    Value wanted = str_printf(parser->vm, "token '%s'", token);
    const char *description = is_failed(wanted) ? NULL : vm_string(parser->vm, value_text(wanted));
    parser_unexpected(parser, description ? description : token);
}

void parser_expect(Parser *parser, TokenKind kind) {
    if (!skip(parser, kind)) {
        fail_expecting(parser, token_description(kind));
    }
}

void parser_expect_word(Parser *parser, const char *word) {
    if (!skip_word(parser, word)) {
        fail_expecting(parser, word);
    }
}

Text parser_expect_name(Parser *parser) {
    if (!at(parser, TOKEN_NAME)) {
        parser_unexpected(parser, "a name");
        return TEXT("");
    }
    return value_text(parser_advance(parser).value);
}

Node *parser_node(Parser *parser, NodeKind kind, uint32_t start) {
    Node *node = vm_alloc(parser->vm, sizeof *node);
    if (!node) {
        return give_up(parser, NULL);
    }
    *node = (Node){.kind = kind, .start = start, .end = parser->previous_end, .name = TEXT("")};
    return node;
}

/* A chain such as a + b + c is parsed by a loop, yet grows the tree that later stages recurse on.
 */
Node *parser_finish(Parser *parser, Node *node) {
    if (vm_failed(parser->vm)) {
        return give_up(parser, NULL);
    }
    node->end = parser->previous_end;
    for (size_t i = 0; i < NODE_PARTS; i++) {
        for (const Node *child = node->parts[i]; child; child = child->next) {
            node->height = child->height < node->height ? node->height : child->height + 1;
        }
    }
    if (node->height > LIMIT_EXPRESSION_HEIGHT) {
        return parser_fail(parser, node, &RecursionError,
                           "an expression is more than %d operations deep",
                           LIMIT_EXPRESSION_HEIGHT);
    }
    return node;
}

Node *parser_descend(Parser *parser, Node *(*parse)(Parser *)) {
    if (!vm_enter(parser->vm)) {
        return give_up(parser, NULL);
    }
    Node *node = parse(parser);
    vm_leave(parser->vm);
    return node;
}
