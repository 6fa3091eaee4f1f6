/* The class Markup, and HTML's escapes in both directions. */
#include "value/markup.h"

#include <stdlib.h>

#include "value/number/arithmetic.h"
#include "value/text/text.h"

static Value html_method(Vm *vm, Value value) {
    return value.kind == VALUE_OBJECT ? value_getattr(vm, value, TEXT("__html__")) : ABSENT;
}

bool markup_has_html(Vm *vm, Value value) {
    return value.markup || !is_absent(html_method(vm, value));
}

/* What an object's __html__ method gives; absent if it has none. */
static Value own_html(Vm *vm, Value value) {
    Value method = html_method(vm, value);
    return is_absent(method) ? ABSENT : value_call(vm, method, &(Arguments){0});
}

Value markup_of(Vm *vm, Value value) {
    Value str = value_str(vm, value_or(own_html(vm, value), value));
    str.markup = !is_failed(str);
    return str;
}

Value markup_soft_str(Vm *vm, Value value) {
    return value_base(vm, value).kind == VALUE_STR ? value : value_str(vm, value);
}

static const char *entity_for(char byte) {
    static const char *const ENTITIES[] = {
        ['"'] = "&#34;", ['&'] = "&amp;", ['\''] = "&#39;", ['<'] = "&lt;", ['>'] = "&gt;"};
    return (uint8_t)byte < COUNT_OF(ENTITIES) ? ENTITIES[(uint8_t)byte] : NULL;
}

Value markup_escape(Vm *vm, Value value) {
    if (value.markup) {
        return value;
    }
    Value html = own_html(vm, value);
    if (!is_absent(html)) {
        return markup_of(vm, html);
    }
    Value str = value_str(vm, value);
    if (is_failed(str) || !spend_on_bytes(vm, str.length)) {
        return FAILED;
    }
    Buffer out = {vm};
    size_t copied = 0;
    for (size_t at = 0; at < str.length; at++) {
        const char *entity = entity_for(str.bytes[at]);
        if (entity) {
            buffer_add(&out, text_slice(value_text(str), copied, at));
            buffer_add_string(&out, entity);
            copied = at + 1;
        }
    }
    if (copied) {
        buffer_add(&out, text_from(value_text(str), copied));
    }
    return markup_of(vm, copied ? buffer_value(&out) : str);
}

Value escaped_for(Vm *vm, Value self, Value argument) {
    return self.markup && !is_absent(argument) ? markup_escape(vm, argument) : argument;
}

static const char ENTITIES[] =
#include "value/text/entities.inc"
    ;

static bool add_named(Buffer *out, Text name) {
    enum { LONGEST_NAME = 33, STEPS_PER_SEARCH = 100 };
    char key[LONGEST_NAME + sizeof " ="] = " ";
    if (name.length > LONGEST_NAME || !vm_spend(out->vm, STEPS_PER_SEARCH)) {
        return false;
    }
    *(char *)mempcpy(key + 1, name.data, name.length) = '=';
    char *at = memmem(ENTITIES, sizeof ENTITIES, key, name.length + 2);
    if (!at) {
        return false;
    }
    at += name.length + 1;
    do {
        buffer_add_character(out, (uint32_t)strtoul(at + 1, &at, HEXADECIMAL));
    } while (*at == '+');
    return true;
}

/* Adds the longest named reference at the start of `text`, and gives its length or 0. */
static size_t add_named_reference(Buffer *out, Text text) {
    enum { LONGEST_WITHOUT_SEMICOLON = 6 };
    size_t length = 0;
    while (length < text.length && digit_value(text.data[length]) < LARGEST_BASE) {
        length++;
    }
    if (length < text.length && text.data[length] == ';' &&
        add_named(out, text_slice(text, 0, length + 1))) {
        return length + 1;
    }
    length = length < LONGEST_WITHOUT_SEMICOLON ? length : LONGEST_WITHOUT_SEMICOLON;
    while (length && !add_named(out, text_slice(text, 0, length))) {
        length--;
    }
    return length;
}

/* HTML reads the C1 controls as Windows-1252, and Python drops other controls and noncharacters. */
static void add_numbered(Buffer *out, uint32_t number) {
    static const char WINDOWS_1252[] =
        "€\xC2\x81‚ƒ„…†‡ˆ‰Š‹Œ\xC2\x8DŽ\xC2\x8F\xC2\x90‘’“”•–—˜™š›œ\xC2\x9DžŸ";
    bool is_control = number < ' ' ? !strchr("\t\n\f\r", (int)number) : number == 0x7F;
    bool is_noncharacter = (number >= 0xFDD0 && number <= 0xFDEF) || (number & 0xFFFE) == 0xFFFE;
    if (!number || number > UNICODE_LAST || (number >= 0xD800 && number <= 0xDFFF)) {
        buffer_add_character(out, 0xFFFD);
    } else if (number >= 0x80 && number <= 0x9F) {
        size_t offset = unicode_offset(text_of(WINDOWS_1252), number - 0x80);
        buffer_add_character(out, unicode_next(text_of(WINDOWS_1252), &offset));
    } else if (!is_control && !is_noncharacter) {
        buffer_add_character(out, number);
    }
}

/* "#" digits [";"] or "#x" digits [";"]. Gives its length, or 0. */
static size_t add_numeric_reference(Buffer *out, Text text) {
    bool is_hex = text.length > 1 && (text.data[1] == 'x' || text.data[1] == 'X');
    uint32_t base = is_hex ? HEXADECIMAL : DECIMAL;
    size_t start = 1 + is_hex;
    size_t end = start;
    uint32_t number = 0;
    for (; end < text.length && (uint32_t)digit_value(text.data[end]) < base; end++) {
        number =
            number > UNICODE_LAST ? number : number * base + (uint32_t)digit_value(text.data[end]);
    }
    if (end == start) {
        return 0;
    }
    add_numbered(out, number);
    return end + (end < text.length && text.data[end] == ';');
}

static Value html_unescape(Vm *vm, Text text) {
    Buffer out = {vm};
    for (size_t at; (at = text_find(text, TEXT("&"), 0)) != TEXT_NOT_FOUND && !vm_failed(vm);) {
        buffer_add(&out, text_slice(text, 0, at));
        text = text_from(text, at + 1);
        size_t used = text_starts_with(text, TEXT("#")) ? add_numeric_reference(&out, text)
                                                        : add_named_reference(&out, text);
        buffer_add_string(&out, used ? "" : "&");
        text = text_from(text, used);
    }
    buffer_add(&out, text);
    return buffer_value(&out);
}

/* A tag or comment that is never closed stays, with all that follows it. */
static Value without_tags(Vm *vm, Text text) {
    Buffer out = {vm};
    for (size_t start; (start = text_find(text, TEXT("<"), 0)) != TEXT_NOT_FOUND;) {
        bool is_comment = text_starts_with(text_from(text, start), TEXT("<!--"));
        Text closer = is_comment ? TEXT("-->") : TEXT(">");
        size_t end = text_find(text, closer, start + (is_comment ? strlen("<!--") : 0));
        if (end == TEXT_NOT_FOUND) {
            break;
        }
        buffer_add(&out, text_slice(text, 0, start));
        text = text_from(text, end + closer.length);
    }
    buffer_add(&out, text);
    return buffer_value(&out);
}

Value markup_strip_tags(Vm *vm, Value value) {
    Value str = markup_of(vm, value);
    if (is_failed(str) || !spend_on_bytes(vm, str.length)) {
        return FAILED;
    }
    Value words = value_invoke(vm, without_tags(vm, value_text(str)), "split", NULL, 0);
    Value spaced = str_join(vm, STR(" "), words);
    return is_failed(spaced) ? FAILED : html_unescape(vm, value_text(spaced));
}

static Value method_escape(Vm *vm, Value self, const Value *args) {
    return markup_escape(vm, args[0]);
}

static Value method_striptags(Vm *vm, Value self, const Value *args) {
    return markup_strip_tags(vm, self);
}

static Value method_unescape(Vm *vm, Value self, const Value *args) {
    return spend_on_bytes(vm, self.length) ? html_unescape(vm, value_text(self)) : FAILED;
}

static const Builtin METHODS[] = {
    {"escape", "s, /", method_escape},
    {"striptags", "", method_striptags},
    {"unescape", "", method_unescape},
    {NULL},
};

const Class MARKUP_CLASS = {"Markup", "markupsafe", &STR_CLASS, .methods = METHODS,
                            .private_members =
                                "__html__ __html_format__ __module__ __radd__ __slots__"};
