/* str.encode and bytes.decode, for UTF-8, ASCII, Latin-1 and unicode_escape. */
#include <unistr.h>

#include "value/text/text.h"

typedef enum { CODEC_UTF_8, CODEC_ASCII, CODEC_LATIN_1, CODEC_ESCAPES } Codec;

enum { LONGEST_CODEC_NAME = 32, REPLACEMENT_CHARACTER = 0xFFFD };

/* In lower case, with one underscore for each inner run of punctuation. */
static Text normalize(Text name, char room[LONGEST_CODEC_NAME]) {
    size_t length = 0;
    for (size_t at = 0; at < name.length && length < LONGEST_CODEC_NAME; at++) {
        uint8_t byte = (uint8_t)name.data[at];
        if (byte >= UNICODE_FIRST_NON_ASCII || unicode_is_alnum(byte) || byte == '.' || !byte) {
            room[length++] = (char)(unicode_is_alpha(byte) ? byte | ('a' - 'A') : byte);
        } else if (length && room[length - 1] != '_') {
            room[length++] = '_';
        }
    }
    return (Text){room, length - (length && room[length - 1] == '_')};
}

/* Python's other codecs have a digit in their name, or else start with one of these. */
static bool may_be_codec(Text name) {
    static const char STEMS[] =
        "ans ara asm cha chi cs cyr dbc ebc eci ecm elo euc gb gre heb hex hkscs hz idn iso joh "
        "jis kor ks lat mac mbc oem pal pun qu raw s_j shi sji tha uhc uji und uni uu x_m zip zli";
    for (size_t at = 0; at < name.length; at++) {
        uint8_t byte = (uint8_t)name.data[at];
        if (!byte || byte >= UNICODE_FIRST_NON_ASCII || unicode_is_decimal(byte) ||
            (at < 5 && text_is_one_of(text_slice(name, 0, at + 1), STEMS))) {
            return true;
        }
    }
    return false;
}

static bool read_codec(Vm *vm, Value encoding, Codec *out) {
    static const char *const NAMES[] = {
        [CODEC_UTF_8] = "utf_8 utf8 utf u8",
        [CODEC_ASCII] = "ascii us_ascii us 646",
        [CODEC_LATIN_1] = "latin_1 latin1 latin l1 iso_8859_1 iso8859_1 8859 cp819",
        [CODEC_ESCAPES] = "unicode_escape",
    };
    Text given = TEXT("utf-8");
    if (!argument_text(vm, encoding, &given)) {
        return false;
    }
    char room[LONGEST_CODEC_NAME];
    Text name = normalize(given, room);
    for (*out = 0; *out < COUNT_OF(NAMES); ++*out) {
        if (name.length && text_is_one_of(name, NAMES[*out])) {
            return true;
        }
    }
    if (may_be_codec(name)) {
        return vm_fail(vm, &UnsupportedError, "the encoding '%.*s' is not supported",
                       TEXT_ARG(given));
    }
    return vm_fail(vm, &LookupError, "unknown encoding: %.*s", TEXT_ARG(given));
}

/* As in Python, the handler's name is looked at only once there is an error to handle. */
static void refuse_handler(Vm *vm, Text handler) {
    if (text_is_one_of(handler, "namereplace surrogateescape surrogatepass xmlcharrefreplace")) {
        vm_fail(vm, &UnsupportedError, "the error handler '%.*s' is not supported",
                TEXT_ARG(handler));
    }
    vm_fail(vm, &LookupError, "unknown error handler name '%.*s'", TEXT_ARG(handler));
}

static void add_unencodable(Buffer *out, uint32_t character, Text handler) {
    if (text_is(handler, "replace")) {
        buffer_add_byte(out, '?');
    } else if (text_is(handler, "backslashreplace")) {
        buffer_add_hex_escape(out, character);
    } else if (text_is(handler, "xmlcharrefreplace")) {
        buffer_printf(out, "&#%u;", character);
    } else if (text_is(handler, "strict")) {
        vm_fail(out->vm, &UnicodeEncodeError,
                "codec can't encode character U+%04X: ordinal not in range", character);
    } else if (!text_is(handler, "ignore")) {
        refuse_handler(out->vm, handler);
    }
}

Value str_encode(Vm *vm, Value str, Value encoding, Value errors) {
    Codec codec = CODEC_UTF_8;
    Text handler = TEXT("strict");
    if (is_failed(str) || !argument_text(vm, errors, &handler) ||
        !read_codec(vm, encoding, &codec)) {
        return FAILED;
    }
    if (codec == CODEC_UTF_8) {
        return bytes_value(value_text(str));
    }
    Buffer out = {vm};
    for (size_t at = 0; at < str.length && !vm_failed(vm) && vm_spend(vm, 1);) {
        uint32_t character = unit_next(str, &at);
        if (codec == CODEC_ESCAPES && (character < ' ' || character > '~' || character == '\\')) {
            buffer_add_escape(&out, character);
        } else if (character <= (codec == CODEC_LATIN_1 ? UINT8_MAX : INT8_MAX)) {
            buffer_add_byte(&out, (char)character);
        } else {
            add_unencodable(&out, character, handler);
        }
    }
    return buffer_like(bytes_value(TEXT("")), &out);
}

static void add_undecodable(Buffer *out, Text bytes, Text handler) {
    if (text_is(handler, "replace")) {
        buffer_add_character(out, REPLACEMENT_CHARACTER);
    } else if (text_is(handler, "backslashreplace")) {
        for (size_t at = 0; at < bytes.length; at++) {
            buffer_add_hex_escape(out, (uint8_t)bytes.data[at]);
        }
    } else if (text_is(handler, "strict")) {
        vm_fail(out->vm, &UnicodeDecodeError, "codec can't decode byte 0x%02x",
                (uint8_t)bytes.data[0]);
    } else if (!text_is(handler, "ignore")) {
        refuse_handler(out->vm, handler);
    }
}

/* One error covers as many bytes as could still have begun a character. */
static size_t broken_length(Text bytes) {
    size_t length = 1;
    ucs4_t ignored;
    while (length < bytes.length &&
           u8_mbtoucr(&ignored, (const uint8_t *)bytes.data, length + 1) == -2) {
        length++;
    }
    return length;
}

static void add_decoded(Buffer *out, Text bytes, Codec codec, Text handler) {
    while (bytes.length && !vm_failed(out->vm) && vm_spend(out->vm, 1)) {
        uint8_t byte = (uint8_t)bytes.data[0];
        size_t used = codec == CODEC_UTF_8 ? unicode_find_invalid(bytes) : 1;
        if (codec == CODEC_UTF_8 && used) {
            used = used < bytes.length ? used : bytes.length;
            buffer_add(out, text_slice(bytes, 0, used));
        } else if (codec == CODEC_UTF_8 || (codec == CODEC_ASCII && byte > INT8_MAX)) {
            used = codec == CODEC_UTF_8 ? broken_length(bytes) : 1;
            add_undecodable(out, text_slice(bytes, 0, used), handler);
        } else {
            buffer_add_character(out, byte);
        }
        bytes = text_from(bytes, used);
    }
}

Value bytes_decode(Vm *vm, Value bytes, Value encoding, Value errors) {
    Codec codec = CODEC_UTF_8;
    Text handler = TEXT("strict");
    if (is_failed(bytes) || !argument_text(vm, errors, &handler) ||
        !argument_text(vm, encoding, &(Text){0}) ||
        (bytes.length && !read_codec(vm, encoding, &codec))) {
        return FAILED;
    }
    Buffer out = {vm};
    add_decoded(&out, value_text(bytes), codec, handler);
    if (codec != CODEC_ESCAPES || vm_failed(vm)) {
        return buffer_value(&out);
    }
    Buffer unescaped = {vm};
    buffer_add_unescaped(&unescaped, buffer_text(&out), ESCAPES_STR);
    if (!text_is(handler, "strict") && vm_catch(vm, &UnicodeDecodeError)) {
        return raise_error(vm, &UnsupportedError, "unicode_escape takes no error handler here");
    }
    return buffer_value(&unescaped);
}
