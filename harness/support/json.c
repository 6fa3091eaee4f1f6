/* Writing JSON straight into a GString. jansson's own writer prints 0.1 with 17 digits, and costs
 * more than judging a result does. */
#include "support/json.h"

json_t *json_section(json_t *object, const char *key) {
    if (!json_object_get(object, key)) {
        json_object_set_new(object, key, json_object());
    }
    return json_object_get(object, key);
}

static void append_escape(GString *out, unsigned char byte) {
    static const char specials[] = "\"\\\n\r\t";
    static const char letters[] = "\"\\nrt";
    const char *special = byte ? strchr(specials, byte) : NULL;
    if (special) {
        g_string_append_c(out, '\\');
        g_string_append_c(out, letters[special - specials]);
    } else {
        g_string_append_printf(out, "\\u%04x", byte);
    }
}

void append_json_string(GString *out, Text text) {
    g_string_append_c(out, '"');
    size_t start = 0;
    for (size_t at = 0; at < text.length; at++) {
        unsigned char byte = (unsigned char)text.data[at];
        if (byte < ' ' || byte == '"' || byte == '\\' || byte == 0x7F) {
            g_string_append_len(out, text.data + start, (gssize)(at - start));
            append_escape(out, byte);
            start = at + 1;
        }
    }
    g_string_append_len(out, text.data + start, (gssize)(text.length - start));
    g_string_append_c(out, '"');
}

static void append_real(GString *out, double real) {
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, formats[i], real), NULL) ==
            real) {
            break;
        }
    }
    g_string_append(out, digits);
    g_string_append(out, strpbrk(digits, ".e") ? "" : ".0");
}

static void append_array(GString *out, const json_t *array) {
    g_string_append_c(out, '[');
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (i > 0) {
            g_string_append_c(out, ',');
        }
        append_json(out, json_array_get(array, i));
    }
    g_string_append_c(out, ']');
}

static void append_object(GString *out, json_t *object) {
    g_string_append_c(out, '{');
    void *first = json_object_iter(object);
    for (void *member = first; member; member = json_object_iter_next(object, member)) {
        if (member != first) {
            g_string_append_c(out, ',');
        }
        Text key = {json_object_iter_key(member), json_object_iter_key_len(member)};
        append_json_string(out, key);
        g_string_append_c(out, ':');
        append_json(out, json_object_iter_value(member));
    }
    g_string_append_c(out, '}');
}

void append_json(GString *out, const json_t *value) {
    if (json_is_string(value)) {
        append_json_string(out, json_text(value));
    } else if (json_is_object(value)) {
        append_object(out, (json_t *)value);
    } else if (json_is_array(value)) {
        append_array(out, value);
    } else if (json_is_integer(value)) {
        g_string_append_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_real(value)) {
        append_real(out, json_real_value(value));
    } else if (json_is_boolean(value)) {
        g_string_append(out, json_is_true(value) ? "true" : "false");
    } else {
        g_string_append(out, "null");
    }
}

char *json_to_string(const json_t *value) {
    GString *out = g_string_new(NULL);
    append_json(out, value);
    return g_string_free(out, FALSE);
}

json_t *json_read_file(const char *path, GError **error) {
    g_autofree char *bytes = NULL;
    gsize length;
    if (!g_file_get_contents(path, &bytes, &length, error)) {
        return NULL;
    }
    Text text = without_bom((Text){bytes, length});
    json_error_t problem;
    json_t *value = json_loadb(text.data, text.length, JSON_ALLOW_NUL, &problem);
    if (!value) {
        set_error(error, "%s:%d: not valid JSON: %s", path, problem.line, problem.text);
    }
    return value;
}
