/* A checked view of libyaml's document tree. Readers walk only the shape that they expect, so
 * aliases cannot make a small file expand. */
#include "support/yaml.h"

#include <errno.h>
#include <stdio.h>

#include "attempt/yaml_value.h"
#include "support/spelling.h"

enum { MOST_BYTES = 64 * 1024 * 1024, READ_BYTES = 16 * 1024, DEEPEST_NESTING = 64 };

struct YamlFile {
    char *path;
    Text bytes; /* only while it is being parsed */
    yaml_document_t document;
    GArray *lines; /* see yaml_file_parse */
};

static bool syntax_error(const YamlFile *file, const yaml_parser_t *parser, GError **error) {
    const char *path = file->path;
    if (parser->error == YAML_READER_ERROR) {
        return set_error(error, "%s: %s at byte %zu; save the file as UTF-8", path, parser->problem,
                         parser->problem_offset);
    }
    return set_error(error, "%s:%zu: not valid YAML: %s%s", path, parser->problem_mark.line + 1,
                     parser->problem, yaml_invisible_cause(file->bytes));
}

/* libyaml takes quadratic time over deep nesting, and loads only the first of several documents. */
static bool check_outline(YamlFile *file, yaml_parser_t *parser, GError **error) {
    int depth = 0;
    int documents = 0;
    for (yaml_event_type_t type = YAML_NO_EVENT; type != YAML_STREAM_END_EVENT;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) {
            return syntax_error(file, parser, error);
        }
        type = event.type;
        size_t line = event.start_mark.line + 1;
        yaml_event_delete(&event);
        depth += type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
        depth -= type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT;
        if (depth > DEEPEST_NESTING) {
            return set_error(error, "%s:%zu: nested deeper than %d levels", file->path, line,
                             DEEPEST_NESTING);
        }
        if (type == YAML_DOCUMENT_START_EVENT && ++documents > 1) {
            return set_error(error, "%s:%zu: a second YAML document starts here; keep one",
                             file->path, line);
        }
    }
    return true;
}

static bool load_document(YamlFile *file, yaml_parser_t *parser, GError **error) {
    return yaml_parser_load(parser, &file->document) || syntax_error(file, parser, error);
}

static bool parse_with(bool (*pass)(YamlFile *, yaml_parser_t *, GError **), YamlFile *file,
                       GError **error) {
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)file->bytes.data,
                                 file->bytes.length);
    bool passed = pass(file, &parser, error);
    yaml_parser_delete(&parser);
    return passed;
}

YamlFile *yaml_file_parse(const char *path, Text text, GArray *lines, GError **error) {
    g_autoptr(YamlFile) file = g_new(YamlFile, 1);
    *file = (YamlFile){g_strdup(path), text, .lines = lines};
    bool read = parse_with(check_outline, file, error) && parse_with(load_document, file, error);
    return read ? g_steal_pointer(&file) : NULL;
}

/* It counts what it reads, since a pipe has no size to ask for. */
GString *read_settings_file(const char *path, GError **error) {
    FILE *file = fopen(path, "rbe");
    g_autoptr(GString) text = g_string_new(NULL);
    while (file && !feof(file) && !ferror(file) && text->len <= MOST_BYTES) {
        char bytes[READ_BYTES];
        g_string_append_len(text, bytes, (gssize)fread(bytes, 1, sizeof bytes, file));
    }
    bool is_read = true;
    if (!file || ferror(file)) {
        is_read = set_error(error, "cannot read %s: %s", path, g_strerror(errno));
    } else if (text->len > MOST_BYTES) {
        is_read = set_error(error, "%s: larger than the limit of %d MiB", path, MOST_BYTES >> 20);
    }
    g_clear_pointer(&file, fclose);
    return is_read ? g_steal_pointer(&text) : NULL;
}

YamlFile *yaml_file_read(const char *path, GError **error) {
    g_autoptr(GString) text = read_settings_file(path, error);
    return text ? yaml_file_parse(path, (Text){text->str, text->len}, NULL, error) : NULL;
}

void yaml_file_free(YamlFile *file) {
    yaml_document_delete(&file->document);
    g_clear_pointer(&file->lines, g_array_unref);
    g_free(file->path);
    g_free(file);
}

static const char *scalar_of(const yaml_node_t *node) {
    return node && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
}

static Yaml place_of(YamlFile *file, yaml_node_t *node, const char *key) {
    const char *text = scalar_of(node);
    bool is_null = text && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                   (!*text || g_str_equal(text, "~") || g_str_equal(text, "null"));
    return (Yaml){file, is_null ? NULL : node, key};
}

Yaml yaml_root(YamlFile *file) {
    return place_of(file, yaml_document_get_root_node(&file->document), "the file");
}

size_t yaml_line(Yaml place) {
    size_t index = place.node ? place.node->start_mark.line : 0;
    const GArray *lines = place.file->lines;
    return lines && index < lines->len ? g_array_index(lines, guint, index) : index + 1;
}

char *yaml_place(Yaml place) {
    return g_strdup_printf("%s:%zu", place.file->path, yaml_line(place));
}

bool yaml_fail(Yaml place, GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return set_error(error, "%s:%zu: %s", place.file->path, yaml_line(place), cause);
}

size_t yaml_count(Yaml place) {
    if (!place.node) {
        return 0;
    }
    if (place.node->type == YAML_MAPPING_NODE) {
        return (size_t)(place.node->data.mapping.pairs.top - place.node->data.mapping.pairs.start);
    }
    return (size_t)(place.node->data.sequence.items.top - place.node->data.sequence.items.start);
}

static yaml_node_t *key_at(Yaml mapping, size_t index) {
    int key = mapping.node->data.mapping.pairs.start[index].key;
    return yaml_document_get_node(&mapping.file->document, key);
}

Yaml yaml_at(Yaml place, size_t index) {
    bool is_mapping = place.node->type == YAML_MAPPING_NODE;
    int item = is_mapping ? place.node->data.mapping.pairs.start[index].value
                          : place.node->data.sequence.items.start[index];
    return place_of(place.file, yaml_document_get_node(&place.file->document, item),
                    is_mapping ? scalar_of(key_at(place, index)) : place.key);
}

Yaml yaml_key_at(Yaml mapping, size_t index) {
    return (Yaml){mapping.file, key_at(mapping, index), scalar_of(key_at(mapping, index))};
}

Yaml yaml_member(Yaml mapping, const char *key) {
    for (size_t i = 0; mapping.node && i < yaml_count(mapping); i++) {
        if (g_strcmp0(scalar_of(key_at(mapping, i)), key) == 0) {
            return yaml_at(mapping, i);
        }
    }
    return (Yaml){mapping.file, NULL, key};
}

static bool check_key(Yaml key, const char *const *keys, GHashTable *seen, GError **error) {
    const char *name = scalar_of(key.node);
    if (!name) {
        return yaml_fail(key, error, "a key must be plain text");
    }
    if (keys && !g_strv_contains(keys, name)) {
        g_autofree char *hint = spelling_hint(name, keys);
        return yaml_fail(key, error, "unknown key '%s'; %s", name, hint);
    }
    if (!g_hash_table_add(seen, (char *)name)) {
        return yaml_fail(key, error, "'%s' is given twice; keep one", name);
    }
    return true;
}

bool yaml_expect_mapping(Yaml place, const char *const *keys, GError **error) {
    if (place.node && place.node->type != YAML_MAPPING_NODE) {
        return yaml_fail(place, error, "%s must hold lines of the form 'key: value'", place.key);
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; place.node && i < yaml_count(place); i++) {
        if (!check_key((Yaml){place.file, key_at(place, i)}, keys, seen, error)) {
            return false;
        }
    }
    return true;
}

bool yaml_expect_list(Yaml place, GError **error) {
    if (place.node && place.node->type != YAML_SEQUENCE_NODE) {
        return yaml_fail(place, error, "%s must be a list", place.key);
    }
    return true;
}

bool yaml_read_text(Yaml place, const char **out, GError **error) {
    if (!place.node) {
        return true;
    }
    *out = scalar_of(place.node);
    if (!*out) {
        return yaml_fail(place, error, "%s must be a single value", place.key);
    }
    return true;
}

bool yaml_read_flag(Yaml place, bool *out, GError **error) {
    const char *text = *out ? "true" : "false";
    if (!yaml_read_text(place, &text, error)) {
        return false;
    }
    *out = g_ascii_strcasecmp(text, "true") == 0;
    if (!*out && g_ascii_strcasecmp(text, "false") != 0) {
        return yaml_fail(place, error, "%s must be true or false, not '%s'", place.key, text);
    }
    return true;
}

GStrv yaml_read_words(Yaml place, GError **error) {
    bool alone = scalar_of(place.node) != NULL;
    if (!alone && !yaml_expect_list(place, error)) {
        return NULL;
    }
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (size_t i = 0; i < (alone ? 1 : yaml_count(place)); i++) {
        const char *word = "";
        if (!yaml_read_text(alone ? place : yaml_at(place, i), &word, error)) {
            return NULL;
        }
        g_strv_builder_add(words, word);
    }
    return g_strv_builder_end(words);
}

static int append_bytes(void *out, unsigned char *bytes, size_t length) {
    g_string_append_len(out, (const char *)bytes, (gssize)length);
    return 1;
}

void append_yaml_text(GString *out, const char *text) {
    yaml_document_t document;
    yaml_document_initialize(&document, NULL, NULL, NULL, 1, 1);
    bool has_breaks = g_regex_match_simple("\\R", text, 0, 0);
    yaml_document_add_scalar(&document, NULL, (const yaml_char_t *)text, -1,
                             has_breaks ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
                                        : YAML_SINGLE_QUOTED_SCALAR_STYLE);
    yaml_emitter_t emitter;
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output(&emitter, append_bytes, out);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    yaml_emitter_dump(&emitter, &document);
    yaml_emitter_delete(&emitter);
    g_string_truncate(out, out->len - 1); /* the newline that ends a document */
}
