/* getline would hold a line of any length. */
#include "cli/lines.h"

#include <errno.h>
#include <unistd.h>

enum { CHUNK_BYTES = 64 * 1024 };

static bool read_more(GString *bytes) {
    size_t length = bytes->len;
    g_string_set_size(bytes, length + CHUNK_BYTES);
    ssize_t count;
    do {
        count = read(STDIN_FILENO, bytes->str + length, CHUNK_BYTES);
    } while (count < 0 && errno == EINTR);
    g_string_truncate(bytes, length + (size_t)MAX(count, 0));
    return count > 0;
}

bool lines_next(Lines *lines, size_t limit, Text *line) {
    GString *bytes = lines->bytes;
    size_t searched = lines->start;
    const char *newline;
    while (!(newline = memchr(bytes->str + searched, '\n', bytes->len - searched))) {
        g_string_erase(bytes, 0, (gssize)lines->start);
        g_string_truncate(bytes, limit + 1);
        lines->start = 0;
        searched = bytes->len;
        if (!read_more(bytes)) {
            break;
        }
    }
    size_t end = newline ? (size_t)(newline - bytes->str) : bytes->len;
    *line = (Text){bytes->str + lines->start, end - lines->start};
    lines->start = end + (newline != NULL);
    return newline || line->length > 0;
}
