/* The lexer within a tag: names, numbers, strings and operators. */
#include <glib.h>

#include "jinja/errors.h"
#include "jinja/lexer.h"
#include "value/literal.h"
#include "value/number.h"
#include "value/str.h"
#include "value/unicode.h"

static const char *const DESCRIPTIONS[] = {
    [TOKEN_ERROR] = "error",
    [TOKEN_END] = "end of template",
    [TOKEN_TEXT] = "template data / text",
    [TOKEN_PRINT_START] = "begin of print statement",
    [TOKEN_PRINT_END] = "end of print statement",
    [TOKEN_BLOCK_START] = "begin of statement block",
    [TOKEN_BLOCK_END] = "end of statement block",
    [TOKEN_NAME] = "name",
    [TOKEN_STRING] = "string",
    [TOKEN_INTEGER] = "integer",
    [TOKEN_FLOAT] = "float",
    [TOKEN_PLUS] = "+",
    [TOKEN_MINUS] = "-",
    [TOKEN_STAR] = "*",
    [TOKEN_SLASH] = "/",
    [TOKEN_DOUBLE_SLASH] = "//",
    [TOKEN_PERCENT] = "%",
    [TOKEN_DOUBLE_STAR] = "**",
    [TOKEN_EQ] = "==",
    [TOKEN_NE] = "!=",
    [TOKEN_LT] = "<",
    [TOKEN_LE] = "<=",
    [TOKEN_GT] = ">",
    [TOKEN_GE] = ">=",
    [TOKEN_TILDE] = "~",
    [TOKEN_ASSIGN] = "=",
    [TOKEN_DOT] = ".",
    [TOKEN_COLON] = ":",
    [TOKEN_PIPE] = "|",
    [TOKEN_COMMA] = ",",
    [TOKEN_SEMICOLON] = ";",
    [TOKEN_OPEN_PAREN] = "(",
    [TOKEN_OPEN_BRACKET] = "[",
    [TOKEN_OPEN_BRACE] = "{",
    [TOKEN_CLOSE_PAREN] = ")",
    [TOKEN_CLOSE_BRACKET] = "]",
    [TOKEN_CLOSE_BRACE] = "}",
};

/* By first byte: the operator that it is alone, and the one that it makes with `second`. */
static const struct {
    uint8_t alone;
    char second;
    uint8_t pair;
} OPERATORS[UNICODE_FIRST_NON_ASCII] = {
    ['+'] = {TOKEN_PLUS},
    ['-'] = {TOKEN_MINUS},
    ['*'] = {TOKEN_STAR, '*', TOKEN_DOUBLE_STAR},
    ['/'] = {TOKEN_SLASH, '/', TOKEN_DOUBLE_SLASH},
    ['%'] = {TOKEN_PERCENT},
    ['='] = {TOKEN_ASSIGN, '=', TOKEN_EQ},
    ['!'] = {TOKEN_ERROR, '=', TOKEN_NE},
    ['<'] = {TOKEN_LT, '=', TOKEN_LE},
    ['>'] = {TOKEN_GT, '=', TOKEN_GE},
    ['~'] = {TOKEN_TILDE},
    ['.'] = {TOKEN_DOT},
    [':'] = {TOKEN_COLON},
    ['|'] = {TOKEN_PIPE},
    [','] = {TOKEN_COMMA},
    [';'] = {TOKEN_SEMICOLON},
    ['('] = {TOKEN_OPEN_PAREN},
    ['['] = {TOKEN_OPEN_BRACKET},
    ['{'] = {TOKEN_OPEN_BRACE},
    [')'] = {TOKEN_CLOSE_PAREN},
    [']'] = {TOKEN_CLOSE_BRACKET},
    ['}'] = {TOKEN_CLOSE_BRACE},
};

const char *token_description(TokenKind kind) {
    return DESCRIPTIONS[kind];
}

static bool is_digit(char byte, int base) {
    return g_ascii_isxdigit(byte) && g_ascii_xdigit_value(byte) < base;
}

static bool starts_ascii_name(unsigned char byte) {
    return byte == '_' || g_ascii_isalpha(byte);
}

/* The token from the lexer's position to `end`. */
static Token take(Lexer *lexer, TokenKind kind, size_t end, Value value) {
    size_t start = lexer->at;
    lexer->at = end;
    return is_failed(value) ? lexer_error(lexer, start)
                            : (Token){kind, (uint32_t)start, (uint32_t)end, value};
}

static Token take_unexpected(Lexer *lexer) {
    size_t end = lexer->at;
    unicode_next(lexer->source, &end);
    Value character = str_value(text_slice(lexer->source, lexer->at, end));
    return take(lexer, TOKEN_ERROR, end,
                raise_error(lexer->vm, &TemplateSyntaxError, "unexpected char %s",
                            value_describe(lexer->vm, character)));
}

static size_t after_ascii_name(Text source, size_t at) {
    while (at < source.length && (g_ascii_isalnum(source.data[at]) || source.data[at] == '_')) {
        at++;
    }
    return at;
}

static Token take_name(Lexer *lexer) {
    Text source = lexer->source;
    size_t end = after_ascii_name(source, lexer->at);
    while ((unsigned char)text_byte(source, end) >= UNICODE_FIRST_NON_ASCII) {
        size_t next = end;
        if (!unicode_continues_identifier(unicode_next(source, &next))) {
            break;
        }
        end = after_ascii_name(source, next);
    }
    Value name = end - lexer->at <= LIMIT_NAME_BYTES
                     ? str_value(text_slice(source, lexer->at, end))
                     : raise_error(lexer->vm, &LimitError, "a name is longer than %d bytes",
                                   LIMIT_NAME_BYTES);
    return take(lexer, TOKEN_NAME, end, name);
}

/* Past the digits at `at`, each of which may have one underscore before it. */
static size_t after_digits(Text source, size_t at, int base) {
    for (;;) {
        size_t digit = at + (text_byte(source, at) == '_');
        if (!is_digit(text_byte(source, digit), base)) {
            return at;
        }
        at = digit + 1;
    }
}

/* The end of the float at `start`, or 0. After a dot there is none: x.0.1 is two subscripts. */
static size_t after_float(Text source, size_t start) {
    if (source.data[start - 1] == '.') {
        return 0;
    }
    size_t whole = after_digits(source, start, 10);
    size_t end = whole;
    if (text_byte(source, end) == '.' && is_digit(text_byte(source, end + 1), 10)) {
        end = after_digits(source, end + 1, 10);
    }
    if (g_ascii_tolower(text_byte(source, end)) == 'e') {
        char sign = text_byte(source, end + 1);
        size_t exponent = end + 1 + (sign == '+' || sign == '-');
        end = is_digit(text_byte(source, exponent), 10) ? after_digits(source, exponent, 10) : end;
    }
    return end == whole ? 0 : end;
}

static size_t after_integer(Text source, size_t start) {
    if (source.data[start] != '0') {
        return after_digits(source, start, 10);
    }
    char prefix = g_ascii_tolower(text_byte(source, start + 1));
    int base = prefix == 'b' ? 2 : prefix == 'o' ? 8 : prefix == 'x' ? 16 : 0;
    size_t end = after_digits(source, start + 2, base);
    return end > start + 2 ? end : after_digits(source, start, 1);
}

static Token take_number(Lexer *lexer) {
    Text source = lexer->source;
    size_t end = after_float(source, lexer->at);
    if (end) {
        return take(lexer, TOKEN_FLOAT, end,
                    float_parse(lexer->vm, text_slice(source, lexer->at, end)));
    }
    end = after_integer(source, lexer->at);
    return take(lexer, TOKEN_INTEGER, end,
                int_parse(lexer->vm, text_slice(source, lexer->at, end), 0));
}

static Value string_value(const Lexer *lexer, Text body) {
    Vm *vm = lexer->vm;
    Value value = lexer_with_newlines(lexer, body);
    value = is_failed(value) ? value : literal_unescape(vm, value_text(value));
    if (error_is(&vm->error, &UnicodeDecodeError)) {
        Text reason = vm_take_error(vm).message;
        return raise_error(vm, &TemplateSyntaxError, "%.*s", TEXT_ARG(reason));
    }
    return value;
}

static Token take_string(Lexer *lexer) {
    Text source = lexer->source;
    char quote = source.data[lexer->at];
    for (size_t at = lexer->at + 1; at < source.length; at += source.data[at] == '\\' ? 2 : 1) {
        if (source.data[at] == quote) {
            return take(lexer, TOKEN_STRING, at + 1,
                        string_value(lexer, text_slice(source, lexer->at + 1, at)));
        }
    }
    return take(lexer, TOKEN_ERROR, lexer->at + 1,
                raise_error(lexer->vm, &TemplateSyntaxError, "this string is never closed"));
}

static Token take_operator(Lexer *lexer, unsigned char first) {
    if (OPERATORS[first].pair &&
        text_byte(lexer->source, lexer->at + 1) == OPERATORS[first].second) {
        return take(lexer, OPERATORS[first].pair, lexer->at + 2, ABSENT);
    }
    TokenKind kind = OPERATORS[first].alone;
    bool closes = kind >= TOKEN_CLOSE_PAREN;
    if (kind == TOKEN_ERROR || (closes && lexer->open_brackets == 0)) {
        return take_unexpected(lexer);
    }
    if (closes) {
        lexer->open_brackets--;
    } else if (kind >= TOKEN_OPEN_PAREN) {
        lexer->open_brackets++;
    }
    return take(lexer, kind, lexer->at + 1, ABSENT);
}

Token lexer_next_in_tag(Lexer *lexer) {
    unsigned char first = (unsigned char)text_byte(lexer->source, lexer->at);
    if (starts_ascii_name(first)) {
        return take_name(lexer);
    }
    if (is_digit((char)first, 10)) {
        return take_number(lexer);
    }
    if (first == '\'' || first == '"') {
        return take_string(lexer);
    }
    if (first < UNICODE_FIRST_NON_ASCII) {
        return take_operator(lexer, first);
    }
    size_t at = lexer->at;
    return unicode_starts_identifier(unicode_next(lexer->source, &at)) ? take_name(lexer)
                                                                       : take_unexpected(lexer);
}
