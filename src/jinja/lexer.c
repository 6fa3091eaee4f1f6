/* The lexer between tags: finds where each tag starts and ends, and trims the text around it.
 * Every search moves forward only, so the cost is linear in the source. */
#include "jinja/lexer.h"

#include "jinja/errors.h"
#include "value/ops.h"
#include "value/str.h"
#include "value/unicode.h"

/* Where several start at one place, the longest marker wins, and then the first of these. */
typedef enum {
    TAG_PRINT,
    TAG_LINE_STATEMENT,
    TAG_LINE_COMMENT,
    TAG_COMMENT,
    TAG_BLOCK,
    TAG_RAW,
    TAG_NONE,
} TagKind;

/* A tag's opening marker; for `raw` and `endraw`, the whole tag. */
typedef struct {
    TagKind kind;
    size_t start;
    size_t end;
    int sign; /* '-', '+' or 0 */
} Opening;

Value lexer_prepare(Vm *vm, const Syntax *syntax, Text source) {
    Value prepared = str_with_plain_line_ends(vm, source);
    if (!syntax->keep_trailing_newline && prepared.length &&
        prepared.bytes[prepared.length - 1] == '\n') {
        prepared.length--;
    }
    return prepared;
}

Value lexer_with_newlines(const Lexer *lexer, Text text) {
    Text newline = lexer->syntax->newline_sequence;
    if (text_equal(newline, TEXT("\n"))) {
        return str_value(text);
    }
    return value_invoke(lexer->vm, str_value(text), "replace",
                        (Value[]){STR("\n"), str_value(newline)}, 2);
}

Lexer lexer_start(Vm *vm, const Template *template) {
    return (Lexer){vm, template, &template->environment->syntax, template->source,
                   .opening.kind = TOKEN_END};
}

Token lexer_error(Lexer *lexer, size_t start) {
    Node place = {.start = (uint32_t)start, .end = (uint32_t)lexer->at};
    node_blame(lexer->vm, lexer->template, &place);
    return (Token){TOKEN_ERROR, place.start, place.end};
}

static int byte_at(const Lexer *lexer, size_t at) {
    return (unsigned char)text_byte(lexer->source, at);
}

static bool has_at(const Lexer *lexer, size_t at, Text marker) {
    size_t matched = 0;
    while (matched < marker.length && at + matched < lexer->source.length &&
           lexer->source.data[at + matched] == marker.data[matched]) {
        matched++;
    }
    return matched == marker.length;
}

static bool starts_line(const Lexer *lexer, size_t at) {
    return at == 0 || lexer->source.data[at - 1] == '\n';
}

static int sign_at(const Lexer *lexer, size_t at) {
    int byte = byte_at(lexer, at);
    return byte == '-' || byte == '+' ? byte : 0;
}

static size_t after_space(const Lexer *lexer, size_t at) {
    while (byte_at(lexer, at) == ' ') {
        at++;
    }
    int byte = byte_at(lexer, at);
    if (byte > ' ' && byte < UNICODE_FIRST_NON_ASCII) {
        return at;
    }
    return lexer->source.length - unicode_strip_start(text_from(lexer->source, at)).length;
}

/* Each after_ function gives the end of what it looks for at `at`, or 0 if that is not there. */

/* marker, or -marker with all the whitespace that follows */
static size_t after_closing(const Lexer *lexer, size_t at, Text marker) {
    if (byte_at(lexer, at) == '-' && has_at(lexer, at + 1, marker)) {
        return after_space(lexer, at + 1 + marker.length);
    }
    return has_at(lexer, at, marker) ? at + marker.length : 0;
}

/* The same for the tags that trim_blocks applies to, unless they end in +marker. */
static size_t after_trimmed_closing(const Lexer *lexer, size_t at, Text marker) {
    if (byte_at(lexer, at) == '+' && has_at(lexer, at + 1, marker)) {
        return at + 1 + marker.length;
    }
    size_t end = after_closing(lexer, at, marker);
    return end + (end && lexer->syntax->trim_blocks && byte_at(lexer, end) == '\n');
}

/* A line statement takes the blank lines after it, but not the next line's indentation. */
static size_t after_line_end(const Lexer *lexer, size_t at) {
    size_t end = after_space(lexer, at);
    if (end == lexer->source.length) {
        return end;
    }
    const char *newline = memrchr(lexer->source.data + at, '\n', end - at);
    return newline ? (size_t)(newline - lexer->source.data) + 1 : 0;
}

/* {% word, with its sign and the whitespace around the word */
static size_t after_block_word(const Lexer *lexer, size_t at, Text word) {
    if (!has_at(lexer, at, lexer->syntax->block_start)) {
        return 0;
    }
    at += lexer->syntax->block_start.length;
    at = after_space(lexer, at + (sign_at(lexer, at) != 0));
    return has_at(lexer, at, word) ? after_space(lexer, at + word.length) : 0;
}

static bool indents_statement(uint32_t character) {
    return character == ' ' || character == '\t' || character == '\v';
}

static bool indents_comment(uint32_t character) {
    return character != '\n' && unicode_is_space(character);
}

static size_t after_indented(const Lexer *lexer, size_t at, Text prefix,
                             bool (*indents)(uint32_t)) {
    size_t end = 0;
    do {
        end = has_at(lexer, at, prefix) ? at + prefix.length : end;
    } while (at < lexer->source.length && indents(unicode_next(lexer->source, &at)));
    return end;
}

static Text marker_of(const Syntax *syntax, TagKind kind) {
    switch (kind) {
    case TAG_PRINT:
        return syntax->variable_start;
    case TAG_LINE_STATEMENT:
        return syntax->line_statement_prefix;
    case TAG_LINE_COMMENT:
        return syntax->line_comment_prefix;
    case TAG_COMMENT:
        return syntax->comment_start;
    default:
        return syntax->block_start;
    }
}

static size_t after_marker(const Lexer *lexer, size_t at, TagKind kind, Text marker) {
    if (kind == TAG_LINE_STATEMENT) {
        return starts_line(lexer, at) ? after_indented(lexer, at, marker, indents_statement) : 0;
    }
    if (kind == TAG_LINE_COMMENT) {
        size_t before = at;
        bool may_start = at == 0 || !indents_comment(unicode_previous(lexer->source, &before));
        return may_start ? after_indented(lexer, at, marker, indents_comment) : 0;
    }
    return has_at(lexer, at, marker) ? at + marker.length : 0;
}

static Opening whole_tag(const Lexer *lexer, size_t start, size_t end) {
    return (Opening){TAG_RAW, start, end,
                     sign_at(lexer, start + lexer->syntax->block_start.length)};
}

/* Whether `at` is at "{{", and no other marker can be there too. */
static bool at_usual_print(const Lexer *lexer, size_t at) {
    const Syntax *syntax = lexer->syntax;
    return text_is(syntax->variable_start, "{{") && text_is(syntax->block_start, "{%") &&
           text_is(syntax->comment_start, "{#") && !syntax->line_statement_prefix.data &&
           !syntax->line_comment_prefix.data && byte_at(lexer, at) == '{' &&
           byte_at(lexer, at + 1) == '{';
}

static Opening opening_at(const Lexer *lexer, size_t at) {
    if (at_usual_print(lexer, at)) {
        int sign = sign_at(lexer, at + 2);
        return (Opening){TAG_PRINT, at, at + 2 + (sign != 0), sign};
    }
    size_t end = after_block_word(lexer, at, TEXT("raw"));
    end = end ? after_closing(lexer, end, lexer->syntax->block_end) : 0;
    if (end) {
        return whole_tag(lexer, at, end);
    }
    Opening opening = {TAG_NONE};
    size_t longest = 0;
    for (TagKind kind = TAG_PRINT; kind <= TAG_BLOCK; kind++) {
        Text marker = marker_of(lexer->syntax, kind);
        end = marker.length > longest ? after_marker(lexer, at, kind, marker) : 0;
        if (end) {
            int sign = sign_at(lexer, end);
            opening = (Opening){kind, at, end + (sign != 0), sign};
            longest = marker.length;
        }
    }
    return opening;
}

/* The first place from `at` where a tag might start. With the usual markers, the next brace. */
static size_t next_candidate(const Lexer *lexer, size_t at) {
    const Syntax *syntax = lexer->syntax;
    char first = syntax->block_start.data[0];
    if (syntax->line_statement_prefix.data || syntax->line_comment_prefix.data ||
        syntax->variable_start.data[0] != first || syntax->comment_start.data[0] != first) {
        return at;
    }
    const char *found = memchr(lexer->source.data + at, first, lexer->source.length - at);
    return found ? (size_t)(found - lexer->source.data) : lexer->source.length;
}

static Opening find_opening(const Lexer *lexer) {
    size_t length = lexer->source.length;
    for (size_t at = next_candidate(lexer, lexer->at); at < length;) {
        Opening opening = opening_at(lexer, at);
        if (opening.kind != TAG_NONE) {
            return opening;
        }
        unicode_next(lexer->source, &at);
        at = next_candidate(lexer, at);
    }
    return (Opening){TAG_NONE, length, length, '+'};
}

static Opening find_raw_end(const Lexer *lexer) {
    const Syntax *syntax = lexer->syntax;
    size_t at = lexer->at;
    for (; (at = text_find(lexer->source, syntax->block_start, at)) != TEXT_NOT_FOUND; at++) {
        size_t end = after_block_word(lexer, at, TEXT("endraw"));
        end = end ? after_trimmed_closing(lexer, end, syntax->block_end) : 0;
        if (end) {
            return whole_tag(lexer, at, end);
        }
    }
    return (Opening){TAG_NONE};
}

/* The text from the lexer's position up to `opening`, less what that tag strips. */
static Text text_before(const Lexer *lexer, Opening opening) {
    Text text = text_slice(lexer->source, lexer->at, opening.start);
    if (opening.sign == '-') {
        return unicode_strip_end(text);
    }
    if (opening.sign == '+' || opening.kind == TAG_PRINT || !lexer->syntax->lstrip_blocks) {
        return text;
    }
    const char *newline = memrchr(text.data, '\n', text.length);
    size_t line = newline ? (size_t)(newline - text.data) + 1 : 0;
    bool is_indent = starts_line(lexer, lexer->at + line) &&
                     unicode_strip_start(text_from(text, line)).length == 0;
    return is_indent ? text_slice(text, 0, line) : text;
}

/* Moves past `opening`, and gives the text before it, which may be empty. */
static Token take_text(Lexer *lexer, Opening opening) {
    Text text = text_before(lexer, opening);
    uint32_t start = (uint32_t)lexer->at;
    Value value = lexer_with_newlines(lexer, text);
    lexer->at = opening.end;
    if (is_failed(value)) {
        return lexer_error(lexer, start);
    }
    return (Token){TOKEN_TEXT, start, start + (uint32_t)text.length, value};
}

static Token unclosed(Lexer *lexer, size_t start, const char *what) {
    vm_fail(lexer->vm, &TemplateSyntaxError, "Missing end of %s", what);
    return lexer_error(lexer, start);
}

static bool skip_comment(Lexer *lexer) {
    Text marker = lexer->syntax->comment_end;
    size_t at = text_find(lexer->source, marker, lexer->at);
    if (at == TEXT_NOT_FOUND) {
        return lexer->at == lexer->source.length; /* Jinja lets a template end in an opening */
    }
    at -= at > lexer->at && sign_at(lexer, at - 1);
    lexer->at = after_trimmed_closing(lexer, at, marker);
    return true;
}

static void skip_line_comment(Lexer *lexer) {
    size_t end = text_find(lexer->source, TEXT("\n"), lexer->at);
    lexer->at = end == TEXT_NOT_FOUND ? lexer->source.length : end;
}

static void open_tag(Lexer *lexer, Opening opening, LexerState state) {
    lexer->state = state;
    lexer->opening = (Token){state == IN_PRINT ? TOKEN_PRINT_START : TOKEN_BLOCK_START,
                             (uint32_t)opening.start, (uint32_t)opening.end};
}

static Token next_raw_text(Lexer *lexer) {
    Opening end = find_raw_end(lexer);
    if (end.kind == TAG_NONE) {
        return unclosed(lexer, lexer->opening.start, "raw directive");
    }
    lexer->state = IN_TEXT;
    lexer->opening.kind = TOKEN_END;
    return take_text(lexer, end);
}

static Token next_text(Lexer *lexer) {
    Opening opening = find_opening(lexer);
    Token text = take_text(lexer, opening);
    switch (opening.kind) {
    case TAG_PRINT:
        open_tag(lexer, opening, IN_PRINT);
        break;
    case TAG_BLOCK:
        open_tag(lexer, opening, IN_BLOCK);
        break;
    case TAG_LINE_STATEMENT:
        open_tag(lexer, opening, IN_LINE_STATEMENT);
        break;
    case TAG_RAW:
        lexer->state = IN_RAW;
        lexer->opening.start = (uint32_t)opening.start;
        break;
    case TAG_COMMENT:
        return skip_comment(lexer) ? text : unclosed(lexer, opening.start, "comment tag");
    case TAG_LINE_COMMENT:
        skip_line_comment(lexer);
        break;
    case TAG_NONE:
        break;
    }
    return text;
}

static size_t after_tag_end(const Lexer *lexer) {
    if (lexer->state == IN_LINE_STATEMENT) {
        return after_line_end(lexer, lexer->at);
    }
    bool is_print = lexer->state == IN_PRINT;
    Text marker = is_print ? lexer->syntax->variable_end : lexer->syntax->block_end;
    if (byte_at(lexer, lexer->at) != (unsigned char)marker.data[0] && !sign_at(lexer, lexer->at)) {
        return 0;
    }
    return is_print ? after_closing(lexer, lexer->at, marker)
                    : after_trimmed_closing(lexer, lexer->at, marker);
}

static Token end_of_template(const Lexer *lexer) {
    return (Token){TOKEN_END, (uint32_t)lexer->at, (uint32_t)lexer->at};
}

static Token next_in_tag(Lexer *lexer) {
    size_t start;
    do {
        start = lexer->at;
        size_t end = lexer->open_brackets ? 0 : after_tag_end(lexer);
        if (end) {
            TokenKind kind = lexer->state == IN_PRINT ? TOKEN_PRINT_END : TOKEN_BLOCK_END;
            lexer->state = IN_TEXT;
            lexer->at = end;
            return (Token){kind, (uint32_t)start, (uint32_t)end};
        }
        lexer->at = after_space(lexer, start);
    } while (lexer->at != start);
    return start < lexer->source.length ? lexer_next_in_tag(lexer) : end_of_template(lexer);
}

/* Text, or the opening of a tag. Not inlined: tokens within tags should not pay for its frame. */
__attribute__((noinline)) static Token next_outside_tag(Lexer *lexer) {
    while (!vm_failed(lexer->vm)) {
        if (lexer->opening.kind != TOKEN_END) {
            Token token = lexer->opening;
            lexer->opening.kind = TOKEN_END;
            return token;
        }
        if (lexer->at == lexer->source.length) {
            return end_of_template(lexer);
        }
        Token token = lexer->state == IN_RAW ? next_raw_text(lexer) : next_text(lexer);
        if (token.kind != TOKEN_TEXT || token.value.length) {
            return token;
        }
    }
    return lexer_error(lexer, lexer->at);
}

Token lexer_next(Lexer *lexer) {
    if (lexer->state == IN_TEXT || lexer->state == IN_RAW || lexer->opening.kind != TOKEN_END ||
        vm_failed(lexer->vm)) {
        return next_outside_tag(lexer);
    }
    return next_in_tag(lexer);
}
