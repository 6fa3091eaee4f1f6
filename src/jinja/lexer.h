/* Cuts a template into tokens, one at a time. Comments, raw blocks and whitespace control end here:
 * the parser sees only text and the insides of tags. A line statement looks like a block tag. */
#ifndef AIRPACT_JINJA_LEXER_H
#define AIRPACT_JINJA_LEXER_H

#include "jinja/ast.h"

typedef enum {
    TOKEN_ERROR, /* the error is pending; every later token is one too */
    TOKEN_END,
    TOKEN_TEXT,
    TOKEN_PRINT_START,
    TOKEN_PRINT_END,
    TOKEN_BLOCK_START,
    TOKEN_BLOCK_END,
    TOKEN_NAME,
    TOKEN_STRING,
    TOKEN_INTEGER,
    TOKEN_FLOAT,
    TOKEN_PLUS,
    TOKEN_MINUS,
    TOKEN_STAR,
    TOKEN_SLASH,
    TOKEN_DOUBLE_SLASH,
    TOKEN_PERCENT,
    TOKEN_DOUBLE_STAR,
    TOKEN_EQ, /* these six are in the order of CompareOp */
    TOKEN_NE,
    TOKEN_LT,
    TOKEN_LE,
    TOKEN_GT,
    TOKEN_GE,
    TOKEN_TILDE,
    TOKEN_ASSIGN,
    TOKEN_DOT,
    TOKEN_COLON,
    TOKEN_PIPE,
    TOKEN_COMMA,
    TOKEN_SEMICOLON,
    TOKEN_OPEN_PAREN,
    TOKEN_OPEN_BRACKET,
    TOKEN_OPEN_BRACE,
    TOKEN_CLOSE_PAREN,
    TOKEN_CLOSE_BRACKET,
    TOKEN_CLOSE_BRACE,
} TokenKind;

typedef struct {
    TokenKind kind;
    uint32_t start;
    uint32_t end;
    Value value; /* of text, a name, a string or a number */
} Token;

typedef enum { IN_TEXT, IN_RAW, IN_PRINT, IN_BLOCK, IN_LINE_STATEMENT } LexerState;

typedef struct {
    Vm *vm;
    const Template *template;
    const Syntax *syntax;
    Text source;
    size_t at;
    LexerState state;
    size_t open_brackets; /* while there are any, a tag cannot end */
    Token opening;        /* of the tag that follows the text just given; TOKEN_END if none */
} Lexer;

/* `source` as the lexer needs it: every line ends in \n, and the last as the syntax asks. */
Value lexer_prepare(Vm *vm, const Syntax *syntax, Text source);

Lexer lexer_start(Vm *vm, const Template *template);
Token lexer_next(Lexer *lexer);

/* How a message names a kind of token. */
const char *token_description(TokenKind kind);

/* The rest joins the lexer's two halves: lexer.c between tags, and lexer_tag.c within them. */

/* The name, literal or operator at the lexer's position. */
Token lexer_next_in_tag(Lexer *lexer);

/* A TOKEN_ERROR for the bytes from `start` to the lexer's position, which the pending error gets
 * as its place. */
Token lexer_error(Lexer *lexer, size_t start);

/* `text` as a str, with each \n as the syntax's newline sequence. */
Value lexer_with_newlines(const Lexer *lexer, Text text);

#endif
