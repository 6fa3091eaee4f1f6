/* Checks refused keys against the scenario's schema, which also gives their defaults. */
#include "target/refusals.h"

#include "support/spelling.h"
#include "target/schema.h"

typedef struct {
    char *key;
    GStrv steps;
    const json_t *schema; /* of the value that the steps lead to */
} Refusal;

struct Refusals {
    json_t *schema; /* of a scenario */
    GArray *list;   /* of Refusal */
};

/* The keyword `name` of `schema`, or else of the definition that it refers to. */
static json_t *keyword(const Refusals *refusals, const json_t *schema, const char *name) {
    json_t *own = json_object_get(schema, name);
    const char *reference = json_member_string(schema, "$ref");
    if (own || !reference) {
        return own;
    }
    const json_t *definitions = json_object_get(refusals->schema, "$defs");
    return keyword(refusals, json_object_get(definitions, strrchr(reference, '/') + 1), name);
}

/* The schema of the member `name`, or NULL. Where users choose the names, as in `task.attributes`,
 * any name has one. */
static const json_t *member_schema(const Refusals *refusals, const json_t *schema,
                                   const char *name) {
    const json_t *listed = json_object_get(keyword(refusals, schema, "properties"), name);
    const json_t *other = keyword(refusals, schema, "additionalProperties");
    if (listed) {
        return listed;
    }
    return *name && json_is_object(other) ? other : NULL;
}

/* Adds the dotted path of each member of `schema`, and of theirs down to `depth` levels. */
static void list_keys(const Refusals *refusals, const json_t *schema, const char *prefix, int depth,
                      GStrvBuilder *keys) {
    const char *name;
    json_t *member;
    json_object_foreach(keyword(refusals, schema, "properties"), name, member) {
        g_autofree char *key = g_strconcat(prefix, name, NULL);
        g_autofree char *below = g_strconcat(key, ".", NULL);
        g_strv_builder_add(keys, key);
        if (depth > 1) {
            list_keys(refusals, member, below, depth - 1, keys);
        }
    }
}

static GStrv keys_under(const Refusals *refusals, const json_t *schema, const char *prefix,
                        int depth) {
    g_autoptr(GStrvBuilder) keys = g_strv_builder_new();
    list_keys(refusals, schema, prefix, depth, keys);
    return g_strv_builder_end(keys);
}

/* What to write in place of `key`, whose step number `wrong` is no member of `parent`. */
static char *hint_for(const Refusals *refusals, const char *key, const json_t *parent,
                      size_t wrong) {
    g_auto(GStrv) steps = g_strsplit(key, ".", (int)wrong + 1);
    g_autofree char *prefix = g_strndup(key, strlen(key) - strlen(steps[wrong]));
    g_autofree char *ending = g_strconcat(".", steps[wrong], NULL);
    g_auto(GStrv) all = keys_under(refusals, refusals->schema, "", 2);
    for (char **other = all; *other; other++) {
        if (g_str_has_suffix(*other, ending)) {
            return g_strdup_printf("did you mean '%s'?", *other);
        }
    }
    g_auto(GStrv) siblings = keys_under(refusals, parent, prefix, 1);
    if (!*siblings) {
        return g_strdup_printf("'%.*s' has no keys of its own", (int)strlen(prefix) - 1, prefix);
    }
    const char *nearest = nearest_word(key, (const char **)all);
    return spelling_hint(key, (const char **)(nearest ? all : siblings));
}

static void refusal_clear(void *pointer) {
    Refusal *refusal = pointer;
    g_free(refusal->key);
    g_strfreev(refusal->steps);
}

static Refusals *refusals_new(GError **error) {
    json_t *schema = schema_load("scenario", error);
    if (!schema) {
        return NULL;
    }
    Refusals *refusals = g_new(Refusals, 1);
    *refusals = (Refusals){schema, g_array_new(FALSE, FALSE, sizeof(Refusal))};
    g_array_set_clear_func(refusals->list, refusal_clear);
    return refusals;
}

bool refusals_add(Refusals **refusals, const char *key, GError **error) {
    if (!*key) {
        return set_error(error, "a key is empty; write one such as dag.native");
    }
    if (!*refusals) {
        *refusals = refusals_new(error);
    }
    if (!*refusals) {
        return false;
    }
    g_auto(GStrv) steps = g_strsplit(key, ".", -1);
    const json_t *schema = (*refusals)->schema;
    for (size_t i = 0; steps[i]; i++) {
        const json_t *member = member_schema(*refusals, schema, steps[i]);
        if (!member) {
            g_autofree char *hint = hint_for(*refusals, key, schema, i);
            return set_error(error, "a scenario has no key '%s'; %s", key, hint);
        }
        schema = member;
    }
    Refusal refusal = {g_strdup(key), g_steal_pointer(&steps), schema};
    g_array_append_val((*refusals)->list, refusal);
    return true;
}

/* Whether `value` says more than leaving it out would. A section does if one of its keys does. */
static bool is_set(const Refusals *refusals, const json_t *schema, json_t *value) {
    const json_t *fallback = keyword(refusals, schema, "default");
    if (json_is_object(value) && keyword(refusals, schema, "properties")) {
        const char *name;
        json_t *member;
        json_object_foreach(value, name, member) {
            if (is_set(refusals, member_schema(refusals, schema, name), member)) {
                return true;
            }
        }
        return false;
    }
    return value && !json_equal(value, fallback ? fallback : json_null());
}

static const char *refused_key(const Refusals *refusals, const json_t *scenario) {
    for (size_t i = 0; refusals && i < refusals->list->len; i++) {
        const Refusal *refusal = &g_array_index(refusals->list, Refusal, i);
        json_t *value = (json_t *)scenario;
        for (char **step = refusal->steps; *step; step++) {
            value = json_object_get(value, *step);
        }
        if (is_set(refusals, refusal->schema, value)) {
            return refusal->key;
        }
    }
    return NULL;
}

Observation declared_refusal(const Refusals *refusals, const json_t *scenario) {
    const char *key = refused_key(refusals, scenario);
    if (!key) {
        return observation_read(NULL);
    }
    return observation_read(json_pack("{ss++ ss}", "unsupported", "the target does not deploy `",
                                      key, "`", "refuses", key));
}

void refusals_free(Refusals *refusals) {
    json_decref(refusals->schema);
    g_array_unref(refusals->list);
    g_free(refusals);
}
