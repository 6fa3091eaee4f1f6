/* The recursive-descent parser: parse_statement.c and parse_expression.c hold the grammar, and
 * parser.c what they share.
 *
 * Failure is sticky. After an error the current token is TOKEN_ERROR for good, which ends every
 * loop, and functions go on returning nodes that are safe to write to but mean nothing. So the
 * grammar reads without error checks, and no result is ever NULL. */
#ifndef AIRPACT_JINJA_PARSER_H
#define AIRPACT_JINJA_PARSER_H

#include "jinja/lexer.h"

/* Builds the tree of `template`, whose environment, name and source are set. */
bool parse_template(Vm *vm, Template *template);

typedef struct {
    Vm *vm;
    Template *template;
    Lexer lexer;
    Token token;
    uint32_t previous_end; /* of the token before */
    unsigned brackets;     /* expressions open around the token */
    unsigned nesting;      /* statements open around the token */
    size_t block_capacity;
    Node spare; /* stands in for a node that could not be allocated */
} Parser;

/* The end of a list of nodes that is being built. Start with `Tail tail = &node->part;`. */
typedef Node **Tail;

static inline Tail append(Tail tail, Node *node) {
    *tail = node;
    return &node->next;
}

static inline bool at(const Parser *parser, TokenKind kind) {
    return parser->token.kind == kind;
}

static inline bool at_word(const Parser *parser, const char *word) {
    return at(parser, TOKEN_NAME) && text_is(value_text(parser->token.value), word);
}

/* Moves on, and gives the token that was current. */
Token parser_advance(Parser *parser);

/* The token after the current one. */
Token parser_peek(const Parser *parser);

/* Each moves over what it names if that is there, and says whether it was. */
static inline bool skip(Parser *parser, TokenKind kind) {
    return at(parser, kind) && parser_advance(parser).kind == kind;
}

static inline bool skip_word(Parser *parser, const char *word) {
    return at_word(parser, word) && skip(parser, TOKEN_NAME);
}

bool parser_skip_words(Parser *parser, const char *first, const char *second);

/* Each moves over what it names, or fails. */
void parser_expect(Parser *parser, TokenKind kind);
void parser_expect_word(Parser *parser, const char *word);
Text parser_expect_name(Parser *parser);

/* Fails at `node`, or at the current token when that is NULL. Gives a meaningless node. */
Node *parser_fail(Parser *parser, const Node *node, const ErrorType *type, const char *format, ...)
    PRINTF_LIKE(4);

/* The same for a TemplateSyntaxError that has a reason. */
Node *parser_fail_with(Parser *parser, const Node *node, ErrorCause cause, const char *format, ...)
    PRINTF_LIKE(4);

/* Fails because the current token is not `wanted`. */
Node *parser_unexpected(Parser *parser, const char *wanted);

/* A node that begins at byte `start`. */
Node *parser_node(Parser *parser, NodeKind kind, uint32_t start);

/* Ends the expression `node` at the previous token, and checks its height. */
Node *parser_finish(Parser *parser, Node *node);

/* Calls `parse` one level of recursion deeper. */
Node *parser_descend(Parser *parser, Node *(*parse)(Parser *));

/* The rules of parse_expression.c that statements use. */
Node *parse_expression(Parser *parser);
Node *parse_or(Parser *parser);
Node *parse_primary(Parser *parser);
Node *parse_tuple(Parser *parser, Node *(*parse_item)(Parser *));
Node *parse_filter(Parser *parser, Node *subject);

#endif
