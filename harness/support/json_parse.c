/* jansson reads a byte at a time through a callback, which was a third of the work of a run. This
 * takes the structure, plain strings and short integers itself, and gives jansson each of the other
 * tokens, so escapes and floats have only one reading. A unit test holds the two together. */
#include "support/json_parse.h"

#include "value/classes.h"

enum {
    MOST_SAFE_DIGITS = 18, /* so many always fit in a json_int_t */
    SHARED_TOKENS = 4096,
    LONGEST_SHARED = 48,
};

/* A token that was met before, with a reference to its value. */
typedef struct {
    Text token;
    json_t *value;
} Shared;

typedef struct {
    const char *at;
    const char *end;
    Shared *shared; /* the latest token of each hash; NULL if no value is to be shared */
} Parser;

static json_t *parse_value(Parser *parser, int depth);

/* The next byte that is not white space, which is not taken; NUL at the end. */
static char peek(Parser *parser) {
    for (; parser->at < parser->end; parser->at++) {
        char byte = *parser->at;
        if (byte != ' ' && byte != '\n' && byte != '\r' && byte != '\t') {
            return byte;
        }
    }
    return '\0';
}

static bool take(Parser *parser, char byte) {
    bool is_next = peek(parser) == byte;
    parser->at += is_next;
    return is_next;
}

static json_t *parse_token(Text token) {
    return json_loadb(token.data, token.length, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
}

/* Takes the string that starts here, and gives it with its quotes. It is plain if it is closed and
 * the bytes between them are its value. */
static Text take_string(Parser *parser, bool *is_plain) {
    const char *start = parser->at;
    const char *at = start + 1;
    bool has_special = false;
    for (; at < parser->end && *at != '"'; at++) {
        if (*at == '\\' || (unsigned char)*at < ' ') {
            has_special = true;
            at += at + 1 < parser->end; /* an escaped quote does not close it */
        }
    }
    bool is_closed = at < parser->end;
    *is_plain = is_closed && !has_special;
    parser->at = at + is_closed;
    return (Text){start, (size_t)(parser->at - start)};
}

/* Takes a number, true, false or null. It is plain if it is a short integer with no sign. */
static Text take_word(Parser *parser, bool *is_plain) {
    Text word = {parser->at, 0};
    bool is_digits = true;
    for (; parser->at < parser->end; parser->at++, word.length++) {
        bool is_digit = g_ascii_isdigit(*parser->at);
        if (!is_digit && strchr(",]} \n\r\t", *parser->at)) {
            break;
        }
        is_digits &= is_digit;
    }
    *is_plain = is_digits && word.length > 0 && word.length <= MOST_SAFE_DIGITS &&
                (word.length == 1 || word.data[0] != '0');
    return word;
}

static json_t *new_scalar(Text token, bool is_plain) {
    if (!is_plain) {
        bool is_boolean = text_is(token, "true") || text_is(token, "false");
        return is_boolean ? json_boolean(token.data[0] == 't') : parse_token(token);
    }
    if (token.data[0] == '"') {
        return json_stringn_nocheck(token.data + 1, token.length - 2);
    }
    json_int_t integer = 0;
    for (size_t i = 0; i < token.length; i++) {
        integer = 10 * integer + (token.data[i] - '0');
    }
    return json_integer(integer);
}

static json_t *parse_scalar(Parser *parser, bool is_string) {
    bool is_plain;
    Text token = (is_string ? take_string : take_word)(parser, &is_plain);
    if (!parser->shared || !is_plain || token.length > LONGEST_SHARED) {
        return new_scalar(token, is_plain);
    }
    Shared *shared = &parser->shared[hash_bytes(token) % SHARED_TOKENS];
    if (!text_equal(shared->token, token)) {
        json_decref(shared->value);
        *shared = (Shared){token, new_scalar(token, is_plain)};
    }
    return json_incref(shared->value);
}

static bool parse_member(Parser *parser, json_t *object, int depth) {
    if (peek(parser) != '"') {
        return false;
    }
    bool is_plain;
    Text token = take_string(parser, &is_plain);
    g_autoptr(json_t) unescaped = is_plain ? NULL : parse_token(token);
    if (!is_plain && (!unescaped || text_has_byte(json_text(unescaped), '\0'))) {
        return false;
    }
    Text key = is_plain ? text_slice(token, 1, token.length - 1) : json_text(unescaped);
    return take(parser, ':') && json_object_setn_new_nocheck(object, key.data, key.length,
                                                             parse_value(parser, depth)) == 0;
}

static bool parse_item(Parser *parser, json_t *array, int depth) {
    return json_array_append_new(array, parse_value(parser, depth)) == 0;
}

/* The object or the array that starts here. */
static json_t *parse_container(Parser *parser, int depth) {
    bool is_object = *parser->at++ == '{';
    char closer = is_object ? '}' : ']';
    g_autoptr(json_t) container = is_object ? json_object() : json_array();
    if (take(parser, closer)) {
        return g_steal_pointer(&container);
    }
    do {
        if (!(is_object ? parse_member : parse_item)(parser, container, depth)) {
            return NULL;
        }
    } while (take(parser, ','));
    return take(parser, closer) ? g_steal_pointer(&container) : NULL;
}

/* `depth` is how many containers it is in. */
static json_t *parse_value(Parser *parser, int depth) {
    if (depth >= JSON_PARSER_MAX_DEPTH) {
        return NULL;
    }
    char first = peek(parser);
    if (first == '{' || first == '[') {
        return parse_container(parser, depth + 1);
    }
    return parse_scalar(parser, first == '"');
}

static json_t *parse_document(Text text, Shared *shared) {
    Parser parser = {text.data, text.data + text.length, shared};
    char first = peek(&parser);
    /* Valid text holds no NUL, so from here on that can only mean the end. */
    if ((first != '{' && first != '[') || !g_utf8_validate_len(text.data, text.length, NULL)) {
        return NULL;
    }
    g_autoptr(json_t) value = parse_value(&parser, 0);
    return peek(&parser) == '\0' ? g_steal_pointer(&value) : NULL;
}

json_t *json_parse(Text text) {
    return parse_document(text, NULL);
}

json_t *json_parse_shared(Text text) {
    g_autofree Shared *shared = g_new0(Shared, SHARED_TOKENS);
    json_t *document = parse_document(text, shared);
    for (size_t i = 0; i < SHARED_TOKENS; i++) {
        json_decref(shared[i].value);
    }
    return document;
}
