/* The string builder. */
#include "base/buffer.h"

#include <glib.h>
#include <stdio.h>
#include <unistr.h>

#include "base/room.h"

enum { FIRST_CAPACITY = 64, LONGEST_CHARACTER = 4, SHORTEST_SHARED = 512 };

/* A buffer that shares a str's bytes takes no more of its room than it uses. */
static bool widen_shared(Buffer *buffer, size_t capacity) {
    char *data = room_widen(buffer->vm, (Text){buffer->data, buffer->capacity}, 0,
                            capacity - buffer->capacity);
    if (data) {
        buffer->data = data;
        buffer->capacity = capacity;
    }
    return data != NULL;
}

/* Not inlined: the usual append should not pay for its frame. */
__attribute__((noinline)) static bool reserve(Buffer *buffer, size_t size) {
    if (size > LIMIT_TEXT_BYTES - buffer->length) {
        return vm_fail(buffer->vm, &LimitError, "a string would be longer than %zu MiB",
                       LIMIT_TEXT_BYTES / MIB);
    }
    if (buffer->is_shared) {
        return widen_shared(buffer, buffer->length + size);
    }
    size_t capacity = buffer->capacity ? buffer->capacity * 2 : FIRST_CAPACITY;
    if (capacity > LIMIT_TEXT_BYTES) {
        capacity = LIMIT_TEXT_BYTES;
    }
    if (capacity < buffer->length + size) {
        capacity = buffer->length + size;
    }
    char *data = vm_grow(buffer->vm, buffer->data, buffer->capacity, capacity);
    if (!data) {
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

char *buffer_extend(Buffer *buffer, size_t size) {
    bool fits = buffer->data && size <= buffer->capacity - buffer->length;
    if (buffer->failed || (!fits && !reserve(buffer, size))) {
        buffer->failed = true;
        return NULL;
    }
    buffer->length += size;
    return buffer->data + buffer->length - size;
}

void buffer_expect(Buffer *buffer, size_t size) {
    if (size <= LIMIT_TEXT_BYTES) {
        buffer->data = vm_alloc_for_copy(buffer->vm, size);
        buffer->capacity = size;
        buffer->failed = !buffer->data;
    }
}

bool buffer_add(Buffer *buffer, Text text) {
    char *room = text.length ? buffer_extend(buffer, text.length) : NULL;
    if (room) {
        memcpy(room, text.data, text.length);
    }
    return !buffer->failed;
}

bool buffer_share(Buffer *buffer, Text text) {
    Text start = buffer_text(buffer);
    if (text.length < SHORTEST_SHARED || text.length / 2 < start.length || buffer->failed ||
        text.length > LIMIT_TEXT_BYTES - start.length) {
        return buffer_add(buffer, text);
    }
    char *data = start.length ? room_widen(buffer->vm, text, start.length, 0) : (char *)text.data;
    if (!data) {
        buffer->failed = true;
        return false;
    }
    size_t length = start.length + text.length;
    memcpy(data, start.data, start.length);
    *buffer = (Buffer){buffer->vm, data, length, length, .is_shared = true};
    return true;
}

bool buffer_add_string(Buffer *buffer, const char *string) {
    return buffer_add(buffer, text_of(string));
}

bool buffer_add_byte(Buffer *buffer, char byte) {
    char *room = buffer_extend(buffer, 1);
    if (room) {
        *room = byte;
    }
    return room != NULL;
}

bool buffer_add_repeated(Buffer *buffer, Text text, size_t count) {
    size_t total;
    if (__builtin_mul_overflow(text.length, count, &total)) {
        total = SIZE_MAX;
    }
    char *room = buffer_extend(buffer, total);
    if (room && total) {
        memcpy(room, text.data, text.length);
        for (size_t done = text.length; done < total; done *= 2) {
            memcpy(room + done, room, MIN(done, total - done));
        }
    }
    return room != NULL;
}

bool buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    charge_for_printf(buffer->vm, length);
    char *room = buffer_extend(buffer, length + 1);
    if (!room) {
        return false;
    }
    va_start(arguments, format);
    vsnprintf(room, length + 1, format, arguments);
    va_end(arguments);
    buffer->length--; /* the terminator is not part of the text */
    return true;
}

bool buffer_add_digits(Buffer *buffer, int64_t number, size_t width) {
    DigitRoom room;
    Text digits = text_of_number((uint64_t)number, &room);
    for (size_t length = digits.length; length < width; length++) {
        buffer_add_byte(buffer, '0');
    }
    return buffer_add(buffer, digits);
}

bool buffer_add_url_quoted(Buffer *buffer, Text text, const char *safe) {
    for (size_t i = 0; i < text.length && !buffer->failed; i++) {
        char byte = text.data[i];
        if (g_ascii_isalnum(byte) || is_among(byte, "_.-~") || is_among(byte, safe)) {
            buffer_add_byte(buffer, (char)(byte == ' ' ? '+' : byte));
        } else {
            buffer_printf(buffer, "%%%02X", (unsigned char)byte);
        }
    }
    return !buffer->failed;
}

bool buffer_add_character(Buffer *buffer, uint32_t code_point) {
    uint8_t bytes[LONGEST_CHARACTER];
    int length = u8_uctomb(bytes, code_point, sizeof bytes);
    if (length < 0) {
        buffer->failed = true;
        return vm_fail(buffer->vm, &UnsupportedError, "text cannot hold the lone surrogate U+%04X",
                       code_point);
    }
    return buffer_add(buffer, (Text){(const char *)bytes, (size_t)length});
}
