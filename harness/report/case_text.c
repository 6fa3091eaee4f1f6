/* Writes a scenario's JSON as Lua. A plain table has no order, no null and no way to be an empty
 * list, so those take the DSL's own forms. */
#include "report/case_text.h"

#include "corpus/case.h"
#include "corpus/lua_source.h"

static const char LUA_KEYWORDS[] = "and break do else elseif end false for function goto if in "
                                   "local nil not or repeat return then true until while";

/* From here down, an object is the user's data rather than a part of the scenario. */
enum { DATA_DEPTH = 2 };

static void append_key(GString *out, const char *key) {
    if (g_regex_match_simple("^[A-Za-z_]\\w*\\z", key, G_REGEX_RAW, 0) &&
        !text_is_one_of(text_of(key), LUA_KEYWORDS)) {
        g_string_append(out, key);
    } else {
        g_string_append_c(out, '[');
        append_lua_string(out, text_of(key));
        g_string_append_c(out, ']');
    }
    g_string_append(out, " = ");
}

static bool has_sorted_keys(json_t *object) {
    const char *previous = "";
    const char *key;
    json_t *member;
    json_object_foreach(object, key, member) {
        if (strcmp(previous, key) > 0) {
            return false;
        }
        previous = key;
    }
    return true;
}

static void append_value(GString *out, json_t *value, int depth);

static void append_object(GString *out, json_t *object, int depth) {
    /* The DSL sorts a plain table's keys, which would change the order that a template sees. */
    bool as_pairs =
        depth >= DATA_DEPTH && (json_object_size(object) == 0 || !has_sorted_keys(object));
    g_string_append(out, as_pairs ? "t.dict {" : "{");
    const char *separator = " ";
    const char *key;
    json_t *member;
    json_object_foreach(object, key, member) {
        g_string_append(out, separator);
        if (as_pairs) {
            append_lua_string(g_string_append(out, "{ "), text_of(key));
            append_value(g_string_append(out, ", "), member, depth + 1);
            g_string_append(out, " }");
        } else {
            append_key(out, key);
            append_value(out, member, depth + 1);
        }
        separator = ", ";
    }
    g_string_append(out, json_object_size(object) > 0 ? " }" : "}");
}

static void append_value(GString *out, json_t *value, int depth) {
    if (json_is_object(value)) {
        append_object(out, value, depth);
    } else if (json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value); i++) {
            append_value(g_string_append(out, i == 0 ? "{ " : ", "), json_array_get(value, i),
                         depth + 1);
        }
        g_string_append(out, json_array_size(value) > 0 ? " }" : "t.list {}");
    } else if (json_is_string(value)) {
        append_lua_string(out, json_text(value));
    } else if (json_is_null(value)) {
        g_string_append(out, "t.null");
    } else {
        append_json(out, value);
    }
}

void append_case(GString *out, const char *name, const Trial *finding) {
    append_lua_string(g_string_append(out, "t.case "), text_of(name));
    append_lua_string(g_string_append(out, " {\n  template = "), text_of(finding->template));
    g_string_append_printf(out, ",\n  paths = \"%s\",\n", case_path_name(finding->setting->path));
    const char *key;
    json_t *member;
    json_object_foreach(finding->setting->json, key, member) {
        if (!g_str_equal(key, "path")) {
            append_key(g_string_append(out, "  "), key);
            append_value(out, member, 1);
            g_string_append(out, ",\n");
        }
    }
    g_string_append(out, "}\n");
}
