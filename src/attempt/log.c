/* Masks, escapes and excerpts. Secrets are looked for in the whole text, before any of it is cut or
 * escaped, so that neither can keep one from being found. */
#include "attempt/log.h"

#include <glib.h>
#include <unistr.h>
#include <uniwidth.h>

#include "value/containers.h"
#include "value/unicode.h"

enum {
    TELLING_BYTES = 16, /* a secret's start is masked from this length on: messages get cut */
    SHORT_BYTES = 3,    /* up to this length a secret is not masked inside a word or a number */
    EXCERPT_BYTES = 60, /* of source on either side of a caret */
};

#define MASK "***"
#define ELLIPSIS "..."

void log_init(Log *log, LogSink *sink, void *host) {
    *log = (Log){.sink = sink, .host = host};
    vm_init(&log->vm);
}

void log_free(Log *log) {
    vm_free(&log->vm);
}

void log_start(Log *log) {
    vm_reset(&log->vm);
    log->scenario = NULL;
    log->secrets = ABSENT;
}

void log_hide_secrets(Log *log, Vm *vm, const Scenario *scenario) {
    log->scenario = scenario;
    log->given = given_values(vm, scenario);
}

/* A part of a text, and which of its bytes are secret. */
typedef struct {
    Text text;
    size_t start;
    size_t end;
    bool *hidden;   /* from `start` on; NULL hides everything */
    bool is_public; /* hides nothing */
} Window;

/* Whether one word or one number runs across the place before `at`. The letter of an escape, as in
 * "\n", starts none. */
static bool runs_across(Text text, size_t at) {
    if (at == 0 || at >= text.length || (at > 1 && text.data[at - 2] == '\\')) {
        return false;
    }
    char before = text.data[at - 1];
    char after = text.data[at];
    return (g_ascii_isalpha(before) && g_ascii_isalpha(after)) ||
           (g_ascii_isdigit(before) && g_ascii_isdigit(after));
}

/* Masking the "e" of every word would garble a message, and so give the secret away. */
static bool is_coincidence(Text text, size_t at, Text secret) {
    return secret.length <= SHORT_BYTES &&
           (runs_across(text, at) || runs_across(text, at + secret.length));
}

/* False if it takes too long, as it can where a long secret and a long text repeat one byte. */
static bool hide_secret(Vm *vm, Window *window, Text secret) {
    Text start = text_slice(secret, 0, MIN(secret.length, TELLING_BYTES));
    Text text = text_slice(window->text, 0, MIN(window->text.length, window->end + start.length));
    size_t at = window->start - MIN(window->start, secret.length);
    for (; (at = text_find(text, start, at)) != TEXT_NOT_FOUND; at++) {
        if (is_coincidence(window->text, at, secret)) {
            continue;
        }
        size_t i = at;
        for (; i < window->end && i - at < secret.length && text.data[i] == secret.data[i - at];
             i++) {
            if (i >= window->start) {
                window->hidden[i - window->start] = true;
            }
        }
        if (!spend_on_bytes(vm, i - at)) {
            return false;
        }
    }
    return true;
}

static Window open_window(Log *log, Text text, size_t start, size_t end) {
    if (is_absent(log->secrets)) {
        log->secrets = log->scenario ? scenario_secrets(&log->vm, log->scenario, log->given)
                                     : list_new(&log->vm);
    }
    Window window = {text, start, end};
    if (vm_take_error(&log->vm).type || is_failed(log->secrets)) {
        return window;
    }
    window.hidden = vm_calloc(&log->vm, end - start + 1, sizeof(bool));
    for (size_t i = 0; window.hidden && i < log->secrets.list->length; i++) {
        if (!hide_secret(&log->vm, &window, value_text(log->secrets.list->items[i]))) {
            window.hidden = NULL;
        }
    }
    return window;
}

/* Whether the character that starts at `at` is secret. */
static bool is_hidden(const Window *window, size_t at) {
    return !window->is_public && (!window->hidden || window->hidden[at - window->start]);
}

typedef enum { AS_IT_IS, AS_MESSAGE, AS_SOURCE } Style;

static void add_character(Buffer *out, Text bytes, ucs4_t character, Style style) {
    if (style == AS_IT_IS || unicode_is_printable(character)) {
        buffer_add(out, bytes);
    } else if (character == '\t') {
        buffer_add_string(out, style == AS_SOURCE ? " " : "\\t");
    } else if (character == '\n' || character == '\r') {
        buffer_add_string(out, character == '\n' ? "\\n" : "\\r");
    } else {
        buffer_printf(out, character <= 0xFF ? "\\x%02x" : "\\u%04x", character);
    }
}

/* Adds the window's bytes from `start` to `end`. */
static void add_window(Buffer *out, const Window *window, size_t start, size_t end, Style style) {
    bool masking = false;
    for (size_t at = start, length; at < end; at += length) {
        ucs4_t character;
        int read = u8_mbtoucr(&character, (const uint8_t *)window->text.data + at, end - at);
        length = read > 0 ? (size_t)read : 1;
        if (is_hidden(window, at)) {
            buffer_add_string(out, masking ? "" : MASK);
        } else if (read > 0) {
            add_character(out, text_slice(window->text, at, at + length), character, style);
        } else {
            buffer_printf(out, "\\x%02x", (unsigned char)window->text.data[at]);
        }
        masking = is_hidden(window, at);
    }
}

static Text restyle(Log *log, Window window, Style style) {
    Buffer out = {&log->vm};
    add_window(&out, &window, window.start, window.end, style);
    return buffer_text(&out);
}

Text log_mask(Log *log, Text text) {
    return restyle(log, open_window(log, text, 0, text.length), AS_IT_IS);
}

void log_line(Log *log, Text line) {
    Window whole = {line, 0, line.length, .is_public = true};
    log->sink(log->host, restyle(log, whole, AS_MESSAGE));
}

void log_printf(Log *log, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    log_line(log, text_of(line));
}

static size_t line_number(Text source, size_t offset) {
    size_t line = 1;
    for (size_t at = 0; at < offset; at++) {
        line += source.data[at] == '\n';
    }
    return line;
}

/* The part of the span's line that lies near it. */
static Window open_excerpt(Log *log, Span span) {
    Text source = span.source;
    size_t start = span.offset;
    while (start > 0 && source.data[start - 1] != '\n' &&
           (span.offset - start < EXCERPT_BYTES || continues_character(text_byte(source, start)))) {
        start--;
    }
    size_t end = span.offset;
    while (end < source.length && source.data[end] != '\n' &&
           (end - span.offset < EXCERPT_BYTES || continues_character(text_byte(source, end)))) {
        end++;
    }
    return open_window(log, source, start, end);
}

static size_t columns(const Buffer *line) {
    return (size_t)u8_width((const uint8_t *)line->data, line->length, "UTF-8");
}

static void log_excerpt(Log *log, Span span) {
    Window window = open_excerpt(log, span);
    Text source = span.source;
    size_t span_end = MIN(span.offset + span.length, window.end);
    Buffer line = {&log->vm};
    buffer_add_string(&line, "    ");
    buffer_add_string(&line,
                      window.start > 0 && source.data[window.start - 1] != '\n' ? ELLIPSIS : "");
    add_window(&line, &window, window.start, span.offset, AS_SOURCE);
    size_t indent = columns(&line);
    add_window(&line, &window, span.offset, span_end, AS_SOURCE);
    size_t width = MAX(columns(&line) - indent, 1);
    add_window(&line, &window, span_end, window.end, AS_SOURCE);
    buffer_add_string(
        &line, window.end < source.length && source.data[window.end] != '\n' ? ELLIPSIS : "");
    log->sink(log->host, buffer_text(&line));

    Buffer caret = {&log->vm};
    buffer_add_repeated(&caret, TEXT(" "), indent);
    buffer_add_repeated(&caret, TEXT("^"), width);
    log->sink(log->host, buffer_text(&caret));
}

static bool same_place(Span a, Span b) {
    return a.source.data == b.source.data && a.offset == b.offset;
}

void log_trace(Log *log, const Error *error, Text field) {
    for (size_t i = 0; i < error->trace_length; i++) {
        Span span = error->trace[i];
        if (span.offset > span.source.length || (i > 0 && same_place(span, error->trace[i - 1]))) {
            continue;
        }
        bool in_file = span.file.length > 0;
        Text name = in_file ? log_mask(log, span.file) : field;
        log_printf(log, "  %s %s '%.*s', line %zu:", i == 0 ? "in" : "reached from",
                   in_file ? "file" : "field", TEXT_ARG(name),
                   line_number(span.source, span.offset));
        log_excerpt(log, span);
    }
}
