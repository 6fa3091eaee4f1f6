/* A string builder in a Vm's arena.
 *
 * Failure is sticky: after an append fails, the error is pending in the Vm and `failed` is set, so
 * a caller may append freely and check once. Start one with `Buffer out = {vm};`. */
#ifndef AIRPACT_BASE_BUFFER_H
#define AIRPACT_BASE_BUFFER_H

#include "base/vm.h"

typedef struct {
    Vm *vm;
    char *data;
    size_t length;
    size_t capacity;
    bool failed;
    bool is_shared; /* see buffer_share */
} Buffer;

/* Makes room for `size` more bytes and counts them as written. Gives their start, or NULL. */
char *buffer_extend(Buffer *buffer, size_t size);

/* Gives an empty buffer room for `size` bytes that are to be copied in, in long pieces. */
void buffer_expect(Buffer *buffer, size_t size);

/* Each says whether the buffer is still sound. */
bool buffer_add(Buffer *buffer, Text text);
bool buffer_add_string(Buffer *buffer, const char *string);
bool buffer_add_byte(Buffer *buffer, char byte);
bool buffer_add_repeated(Buffer *buffer, Text text, size_t count);
bool buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

/* buffer_add for the bytes of a str, which are not copied if they are most of the result. So a loop
 * that formats or joins its last result with a little more takes linear memory. After this, what
 * the buffer holds may only be added to. */
bool buffer_share(Buffer *buffer, Text text);

/* Adds a number that is not negative, with zeros in front to fill `width`. */
bool buffer_add_digits(Buffer *buffer, int64_t number, size_t width);

/* Adds urllib's quote(text, safe). With a space in `safe` it is quote_plus: spaces become "+". */
bool buffer_add_url_quoted(Buffer *buffer, Text text, const char *safe);

/* Text is valid UTF-8, so a lone surrogate, which Python allows, is an UnsupportedError. */
bool buffer_add_character(Buffer *buffer, uint32_t code_point);

static inline Text buffer_text(const Buffer *buffer) {
    return (Text){buffer->data ? buffer->data : "", buffer->length};
}

#endif
