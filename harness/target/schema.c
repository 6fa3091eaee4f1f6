/* Knows just the keywords that the greeting's and the observation's schemas use. It follows the
 * schema and not the line, so a line cannot make it recurse deeply. */
#include "target/schema.h"

#include "support/paths.h"

static const char *const TYPE_NAMES[] = {
    [JSON_OBJECT] = "object",   [JSON_ARRAY] = "array", [JSON_STRING] = "string",
    [JSON_INTEGER] = "integer", [JSON_REAL] = "number", [JSON_TRUE] = "boolean",
    [JSON_FALSE] = "boolean",   [JSON_NULL] = "null"};

/* A value, and the part of the schema that applies to it. */
typedef struct {
    const json_t *root;
    const json_t *schema;
    const json_t *value;
    const char *name; /* the value's dotted path; empty for the whole line */
} Place;

static char *find_flaw(Place place);

json_t *schema_load(const char *name, GError **error) {
    g_autofree char *relative = g_strdup_printf("harness/schemas/%s.json", name);
    g_autofree char *path = bundled_path(relative);
    return json_read_file(path, error);
}

/* `choices` is a list, or else the only choice. */
static bool is_choice(const json_t *choices, const json_t *value) {
    for (size_t i = 0; i < json_array_size(choices); i++) {
        if (json_equal(json_array_get(choices, i), value)) {
            return true;
        }
    }
    return json_equal(choices, value);
}

static char *complain(Place place, const char *demand, const json_t *choices) {
    g_autofree char *wanted = json_to_string(choices);
    return g_strdup_printf("\"%s\" must %s %s", place.name, demand, wanted);
}

static char *find_flaw_in_value(Place place) {
    const json_t *types = json_object_get(place.schema, "type");
    g_autoptr(json_t) type = json_string(TYPE_NAMES[json_typeof(place.value)]);
    if (types && !is_choice(types, type)) {
        return complain(place, "have the type", types);
    }
    const json_t *choices = json_object_get(place.schema, "enum");
    if (choices && !is_choice(choices, place.value)) {
        return complain(place, "be one of", choices);
    }
    const json_t *only = json_object_get(place.schema, "const");
    if (only && !json_equal(only, place.value)) {
        return complain(place, "be", only);
    }
    if (json_object_get(place.schema, "minLength") && json_text(place.value).length == 0) {
        return g_strdup_printf("\"%s\" must not be empty", place.name);
    }
    return NULL;
}

static char *member_name(Place place, const char *key) {
    return g_strconcat(place.name, *place.name ? "." : "", key, NULL);
}

static char *find_flaw_in_object(Place place) {
    const json_t *required = json_object_get(place.schema, "required");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *key = json_string_value(json_array_get(required, i));
        if (!json_object_get(place.value, key)) {
            g_autofree char *name = member_name(place, key);
            return g_strdup_printf("\"%s\" is missing", name);
        }
    }
    const char *key;
    json_t *member;
    json_object_foreach((json_t *)place.value, key, member) {
        const json_t *schema = json_object_get(json_object_get(place.schema, "properties"), key);
        if (!schema) {
            schema = json_object_get(place.schema, "additionalProperties");
        }
        g_autofree char *name = member_name(place, key);
        char *flaw = find_flaw((Place){place.root, schema, member, name});
        if (flaw) {
            return flaw;
        }
    }
    return NULL;
}

static char *find_flaw_in_items(Place place) {
    const json_t *schema = json_object_get(place.schema, "items");
    char *flaw = NULL;
    for (size_t i = 0; !flaw && i < json_array_size(place.value); i++) {
        g_autofree char *name = g_strdup_printf("%s[%zu]", place.name, i);
        flaw = find_flaw((Place){place.root, schema, json_array_get(place.value, i), name});
    }
    return flaw;
}

static char *find_flaw_in_branch(Place place) {
    Place part = place;
    part.schema = json_object_get(place.schema, "if");
    g_autofree char *unmet = find_flaw(part);
    part.schema = json_object_get(place.schema, unmet ? "else" : "then");
    return find_flaw(part);
}

static char *find_flaw(Place place) {
    if (!place.schema) {
        return NULL;
    }
    const char *reference = json_member_string(place.schema, "$ref");
    if (reference) {
        const char *name = strrchr(reference, '/') + 1;
        place.schema = json_object_get(json_object_get(place.root, "$defs"), name);
    }
    char *flaw = find_flaw_in_value(place);
    if (!flaw) {
        flaw = json_is_object(place.value) ? find_flaw_in_object(place) : find_flaw_in_items(place);
    }
    return flaw ? flaw : find_flaw_in_branch(place);
}

char *schema_find_flaw(const json_t *schema, const json_t *line) {
    return find_flaw((Place){schema, schema, line, ""});
}
