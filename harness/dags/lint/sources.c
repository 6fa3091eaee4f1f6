/* Reading files into lines, and finding a place in them. */
#include "dags/lint/sources.h"

#include <glib/gstdio.h>

enum { LARGEST_FILE = 16 * 1024 * 1024 };

struct Sources {
    const Overlay *overlay;
    GHashTable *read; /* path: Source */
};

static void source_free(Source *source) {
    g_free(source->path);
    g_free(source->text);
    g_free(source->lines[0]);
    g_free(source->lines);
    g_clear_pointer(&source->open_quotes, g_array_unref);
    g_free(source);
}

Sources *sources_new(const Overlay *overlay) {
    Sources *sources = g_new(Sources, 1);
    sources->overlay = overlay;
    sources->read =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)source_free);
    return sources;
}

void sources_free(Sources *sources) {
    g_hash_table_unref(sources->read);
    g_free(sources);
}

static char *read_text(const Overlay *overlay, const char *path) {
    const char *given = overlay_text(overlay, path);
    if (given) {
        return g_strdup(given);
    }
    char *bytes = NULL;
    GStatBuf status;
    if (g_stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= LARGEST_FILE) {
        g_file_get_contents(path, &bytes, NULL, NULL);
    }
    return bytes;
}

/* As in Python, a line ends in \n, \r\n or \r. */
static char *with_plain_line_ends(const char *bytes) {
    char *text = g_strdup(without_bom(text_of(bytes)).data);
    char *kept = strchrnul(text, '\r');
    for (const char *next = kept; *next; next++) {
        if (next[0] != '\r' || next[1] != '\n') {
            *kept++ = *next;
        }
    }
    *kept = '\0';
    for (char *end = text; (end = strchr(end, '\r'));) {
        *end = '\n';
    }
    return text;
}

static void split_lines(Source *source) {
    GPtrArray *lines = g_ptr_array_new();
    for (char *rest = g_strdup(source->text); rest;) {
        g_ptr_array_add(lines, strsep(&rest, "\n"));
    }
    source->count = (int)lines->len;
    source->lines = (char **)g_ptr_array_free(lines, FALSE);
}

Source *sources_add(Sources *sources, const char *path, const char *text) {
    Source *source = g_hash_table_lookup(sources->read, path);
    if (!source) {
        source = g_new0(Source, 1);
        source->path = g_strdup(path);
        source->text = with_plain_line_ends(text);
        split_lines(source);
        g_hash_table_insert(sources->read, source->path, source);
    }
    return source;
}

Source *sources_get(Sources *sources, const char *path) {
    Source *source = g_hash_table_lookup(sources->read, path);
    g_autofree char *text = source ? NULL : read_text(sources->overlay, path);
    return source ? source : sources_add(sources, path, text ? text : "");
}

const char *source_line(const Source *source, int line) {
    return line >= 1 && line <= source->count ? source->lines[line - 1] : "";
}

const char *source_from(const Source *source, Location at) {
    const char *next = source_line(source, at.line);
    /* GLib's functions for this would run past the end of a line that is not valid UTF-8. */
    for (int column = 1; *next && column < at.column; column++) {
        do {
            next++;
        } while ((*next & 0xC0) == 0x80);
    }
    return next;
}

bool source_has(const Source *source, Location at, Text text) {
    const char *next = source_from(source, at);
    for (size_t i = 0; i < text.length; i++) {
        if (*next && *next == text.data[i]) {
            next++;
        } else if (!*next && text.data[i] == '\n') {
            next = source_line(source, ++at.line);
        } else {
            return false;
        }
    }
    return true;
}

Range source_rest_of_line(const Source *source, Location start) {
    return (Range){start, location_after(start, text_of(source_from(source, start)))};
}
