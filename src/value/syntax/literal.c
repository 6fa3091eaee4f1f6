/* ast.literal_eval. Whatever is not a literal is absent here, whether Python would call it bad
 * syntax or a bad node, so only the grammar of literals is needed. */
#include "value/literal.h"

#include <math.h>

#include "value/number/arithmetic.h"
#include "value/set.h"
#include "value/text/text.h"

enum { MOST_OPEN_BRACKETS = 200 };

typedef struct {
    Vm *vm;
    Text source; /* with "\n" for every line end */
    size_t at;
    int open_brackets;
    /* Python evaluates only what has parsed as a whole, so these wait for the end. */
    Error deferred;
} Parser;

/* Signs and sums are allowed on numbers alone, though brackets may come between. */
typedef enum {
    FORM_NONE,
    FORM_REAL,
    FORM_IMAGINARY,
    FORM_SIGNED_REAL,
    FORM_SET_NAME,
    FORM_OTHER
} Form;

typedef struct {
    Form form;
    Value value; /* for an imaginary number, its float */
} Node;

static const Node NOT_LITERAL = {FORM_NONE};

static Value ellipsis_repr(Vm *vm, Value self) {
    return STR("Ellipsis");
}

static const Class ELLIPSIS_CLASS = {"ellipsis", .repr = ellipsis_repr};
static const Object ELLIPSIS = {&ELLIPSIS_CLASS};

static bool at_continuation(const Parser *self) {
    return text_byte(self->source, self->at) == '\\' &&
           text_byte(self->source, self->at + 1) == '\n' && self->at + 2 < self->source.length;
}

static void skip_comment(Parser *self) {
    if (text_byte(self->source, self->at) == '#') {
        size_t end = text_find(self->source, TEXT("\n"), self->at);
        self->at = end == TEXT_NOT_FOUND ? self->source.length : end;
    }
}

/* Skips what may stand between tokens, and gives the byte after it. */
static char peek(Parser *self) {
    for (;; self->at++) {
        skip_comment(self);
        char byte = text_byte(self->source, self->at);
        if (at_continuation(self)) {
            self->at++;
        } else if (!is_among(byte, self->open_brackets ? " \t\f\n" : " \t\f")) {
            return byte;
        }
    }
}

static bool accept(Parser *self, char expected) {
    bool found = peek(self) == expected;
    self->at += found;
    return found;
}

/* Skips blank lines, and says whether what follows, be it only the end, is free of indentation. */
static bool skip_blank_lines(Parser *self) {
    for (;; self->at++) {
        bool is_indented = false;
        bool was_indented = false;
        for (char byte; is_among(byte = text_byte(self->source, self->at), " \t\f") ||
                        at_continuation(self);) {
            was_indented |= byte == '\\' && is_indented;
            is_indented = byte == ' ' || byte == '\t';
            self->at += byte == '\\' ? 2 : 1;
        }
        bool is_comment = text_byte(self->source, self->at) == '#';
        skip_comment(self);
        if (text_byte(self->source, self->at) != '\n') {
            return is_comment || !(is_indented || was_indented);
        }
    }
}

static void defer(Parser *self, const ErrorType *type) {
    if (error_is(&self->vm->error, type)) {
        Error error = vm_take_error(self->vm);
        self->deferred = self->deferred.type ? self->deferred : error;
    }
}

static size_t word_end(const Parser *self, size_t at) {
    while (digit_value(text_byte(self->source, at)) < LARGEST_BASE ||
           text_byte(self->source, at) == '_') {
        at++;
    }
    return at;
}

/* Takes all that could belong to a number, and leaves it to int() and float() to judge. */
static Node parse_number(Parser *self) {
    size_t start = self->at;
    bool is_prefixed = text_byte(self->source, start) == '0' &&
                       is_among(text_byte(self->source, start + 1), "xXoObB");
    size_t end = word_end(self, start);
    if (!is_prefixed && text_byte(self->source, end) == '.') {
        end = word_end(self, end + 1);
    }
    if (!is_prefixed && is_among(text_byte(self->source, end - 1), "eE") &&
        is_among(text_byte(self->source, end), "+-")) {
        end = word_end(self, end + 1);
    }
    self->at = end;
    bool is_imaginary = is_among(text_byte(self->source, end - 1), "jJ");
    bool is_float = is_imaginary;
    for (size_t at = start; at < end && !is_prefixed; at++) {
        is_float |= is_among(text_byte(self->source, at), ".eE");
    }
    Text digits = text_slice(self->source, start, end - is_imaginary);
    Value number = is_float ? float_parse(self->vm, digits) : int_parse(self->vm, digits, 0);
    vm_catch(self->vm, &ValueError);
    return is_failed(number) ? NOT_LITERAL
                             : (Node){is_imaginary ? FORM_IMAGINARY : FORM_REAL, number};
}

/* The text between the quotes that open here; false if they never close. */
static bool read_quoted(Parser *self, Text *body) {
    char quote = text_byte(self->source, self->at);
    bool is_triple = text_byte(self->source, self->at + 1) == quote &&
                     text_byte(self->source, self->at + 2) == quote;
    Text closer = text_slice(self->source, self->at, self->at + (is_triple ? 3 : 1));
    size_t start = self->at + closer.length;
    for (size_t at = start; at < self->source.length; at++) {
        char byte = text_byte(self->source, at);
        if (byte == quote && text_starts_with(text_from(self->source, at), closer)) {
            *body = text_slice(self->source, start, at);
            self->at = at + closer.length;
            return true;
        }
        if (byte == '\n' && !is_triple) {
            break;
        }
        at += byte == '\\';
    }
    return false;
}

static bool at_string(Parser *self) {
    peek(self);
    return is_among(text_byte(self->source, word_end(self, self->at)), "'\"");
}

/* Adds one string to `out`, and gives its kind; absent if it is not a constant. */
static ValueKind add_string(Parser *self, Buffer *out) {
    Text prefix = text_slice(self->source, self->at, word_end(self, self->at));
    bool is_bytes = text_is_one_of(prefix, "b B br bR Br BR rb rB Rb RB");
    bool is_raw = prefix.length == 2 || text_is_one_of(prefix, "r R");
    Text body;
    self->at += prefix.length;
    if ((prefix.length && !is_bytes && !text_is_one_of(prefix, "r R u U")) ||
        !read_quoted(self, &body) || (is_bytes && unicode_length(body) != body.length)) {
        return VALUE_ABSENT;
    }
    if (!(is_raw ? buffer_add(out, body)
                 : buffer_add_unescaped(out, body, is_bytes ? ESCAPES_BYTES : ESCAPES_STR))) {
        vm_catch(self->vm, &UnicodeDecodeError);
        return VALUE_ABSENT;
    }
    return is_bytes ? VALUE_BYTES : VALUE_STR;
}

/* string+ */
static Node parse_strings(Parser *self) {
    Buffer out = {self->vm};
    ValueKind kind = add_string(self, &out);
    while (kind != VALUE_ABSENT && at_string(self)) {
        kind = add_string(self, &out) == kind ? kind : VALUE_ABSENT;
    }
    Value text = (kind == VALUE_BYTES ? bytes_value : str_value)(buffer_text(&out));
    return kind == VALUE_ABSENT ? NOT_LITERAL : (Node){FORM_OTHER, text};
}

static Node parse_name(Parser *self) {
    Text name = text_slice(self->source, self->at, word_end(self, self->at));
    self->at += name.length;
    if (text_is(name, "True") || text_is(name, "False")) {
        return (Node){FORM_OTHER, bool_value(text_is(name, "True"))};
    }
    return (Node){text_is(name, "None")  ? FORM_OTHER
                  : text_is(name, "set") ? FORM_SET_NAME
                                         : FORM_NONE,
                  NONE};
}

static Node parse_sum(Parser *self);

/* Absent for what is not a literal. */
static Value value_of(Parser *self, Node node) {
    if (node.form == FORM_NONE || node.form == FORM_SET_NAME) {
        return ABSENT;
    }
    Value value =
        node.form == FORM_IMAGINARY ? complex_new(self->vm, 0, node.value.real) : node.value;
    return vm_failed(self->vm) ? ABSENT : value;
}

static bool has_more(Parser *self) {
    return accept(self, ',') && peek(self) && !is_among(peek(self), ")]}\n");
}

/* first ("," sum)* [","], as a list or a tuple. */
static Node parse_items(Parser *self, Node first, ValueKind kind) {
    Value items = sequence_new(self->vm, kind, 0);
    for (Value item = value_of(self, first); !is_absent(item) && list_append(self->vm, items, item);
         item = value_of(self, parse_sum(self))) {
        if (!has_more(self)) {
            return (Node){FORM_OTHER, items};
        }
    }
    return NOT_LITERAL;
}

/* sum, or a tuple without its brackets. */
static Node parse_expressions(Parser *self) {
    Node first = parse_sum(self);
    return peek(self) == ',' ? parse_items(self, first, VALUE_TUPLE) : first;
}

/* first ":" sum ("," sum ":" sum)* [","] */
static Node parse_pairs(Parser *self, Node first) {
    Value dict = dict_new(self->vm);
    for (Value key = value_of(self, first); !is_absent(key) && accept(self, ':');
         key = value_of(self, parse_sum(self))) {
        Value value = value_of(self, parse_sum(self));
        if (is_absent(value)) {
            break;
        }
        dict_set(self->vm, dict, key, value);
        defer(self, &TypeError);
        if (!has_more(self)) {
            return (Node){FORM_OTHER, dict};
        }
    }
    return NOT_LITERAL;
}

static Node parse_braced(Parser *self) {
    Node first = parse_sum(self);
    if (peek(self) == ':') {
        return parse_pairs(self, first);
    }
    Node members = parse_items(self, first, VALUE_LIST);
    if (members.form == FORM_NONE) {
        return members;
    }
    Value set = set_from(self->vm, members.value);
    defer(self, &TypeError);
    return (Node){FORM_OTHER, is_failed(set) ? NONE : set};
}

static Node parse_contents(Parser *self, char closer) {
    if (peek(self) == closer) {
        return (Node){FORM_OTHER,
                      closer == '}'
                          ? dict_new(self->vm)
                          : sequence_new(self->vm, closer == ']' ? VALUE_LIST : VALUE_TUPLE, 0)};
    }
    if (closer == ']') {
        return parse_items(self, parse_sum(self), VALUE_LIST);
    }
    return closer == ')' ? parse_expressions(self) : parse_braced(self);
}

static Node parse_bracketed(Parser *self, char closer) {
    if (self->open_brackets == MOST_OPEN_BRACKETS || !vm_enter(self->vm)) {
        return NOT_LITERAL;
    }
    self->at++;
    self->open_brackets++;
    Node node = parse_contents(self, closer);
    bool is_closed = accept(self, closer);
    self->open_brackets--;
    vm_leave(self->vm);
    return is_closed ? node : NOT_LITERAL;
}

static Node parse_atom(Parser *self) {
    char first = peek(self);
    if (is_among(first, "([{")) {
        return parse_bracketed(self, (char)(first == '(' ? ')' : first == '[' ? ']' : '}'));
    }
    if (text_starts_with(text_from(self->source, self->at), TEXT("..."))) {
        self->at += strlen("...");
        return (Node){FORM_OTHER, object_value((Object *)&ELLIPSIS)};
    }
    if (first == '.' || digit_value(first) < DECIMAL) {
        return parse_number(self);
    }
    return at_string(self) ? parse_strings(self) : parse_name(self);
}

/* atom, or set(), the one call that is a literal. */
static Node parse_primary(Parser *self) {
    Node node = parse_atom(self);
    if (node.form != FORM_SET_NAME || peek(self) != '(') {
        return node;
    }
    self->at++;
    self->open_brackets++;
    bool is_empty = accept(self, ')');
    self->open_brackets--;
    return is_empty ? (Node){FORM_OTHER, set_from(self->vm, ABSENT)} : NOT_LITERAL;
}

/* 1 or -1 for a sign that comes next, or 0. */
static int accept_sign(Parser *self) {
    return accept(self, '+') ? 1 : -(int)accept(self, '-');
}

/* ["+" | "-"] primary */
static Node parse_signed(Parser *self) {
    int sign = accept_sign(self);
    Node node = parse_primary(self);
    if (sign && node.form == FORM_REAL) {
        return (Node){FORM_SIGNED_REAL,
                      value_unary(self->vm, sign < 0 ? OP_NEG : OP_POS, node.value)};
    }
    if (sign && node.form == FORM_IMAGINARY) {
        return (Node){FORM_OTHER, complex_new(self->vm, copysign(0, sign), sign * node.value.real)};
    }
    return sign ? NOT_LITERAL : node;
}

/* signed [("+" | "-") imaginary] */
static Node parse_sum(Parser *self) {
    Node left = parse_signed(self);
    int sign = left.form == FORM_REAL || left.form == FORM_SIGNED_REAL ? accept_sign(self) : 0;
    if (!sign) {
        return left;
    }
    Node right = parse_primary(self);
    double real = 0;
    if (right.form != FORM_IMAGINARY) {
        return NOT_LITERAL;
    }
    number_to_double(self->vm, left.value, &real);
    defer(self, &OverflowError);
    return (Node){FORM_OTHER,
                  complex_new(self->vm, real + copysign(0, sign), 0 + sign * right.value.real)};
}

static bool at_end(Parser *self) {
    return (!accept(self, '\n') || skip_blank_lines(self)) && self->at == self->source.length;
}

Value literal_eval(Vm *vm, Text source) {
    Value plain = str_with_plain_line_ends(vm, source);
    Parser self = {vm, is_failed(plain) ? TEXT("") : value_text(plain)};
    Value value = ABSENT;
    if (!text_has_byte(source, '\0') && spend_on_bytes(vm, source.length) &&
        skip_blank_lines(&self)) {
        value = value_of(&self, parse_expressions(&self));
        value = at_end(&self) ? value : ABSENT;
    }
    if (self.deferred.type &&
        is_absent(value)) { /* Python raises it if the rest is an expression */
        return raise_error(vm, &UnsupportedError,
                           "cannot tell whether Python would read this text as a literal (%.*s)",
                           TEXT_ARG(self.deferred.message));
    }
    if (self.deferred.type) {
        return raise_error(vm, self.deferred.type, "%.*s", TEXT_ARG(self.deferred.message));
    }
    return value_if(!vm_failed(vm), value);
}
