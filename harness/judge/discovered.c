/* Reads a context.json into a DiscoveredContext. Its text is copied, so the document can go. */
#include "judge/discovered.h"

#include "judge/recording/context.h"

enum { CHUNK_BYTES = 16 * 1024 };

/* A copy of a JSON string that lives as long as `context`; empty for anything else. */
static const char *keep(DiscoveredContext *context, const json_t *string) {
    return g_string_chunk_insert_const(context->strings, json_text(string).data);
}

static NameGroup *group_new(DiscoveredContext *context, const char *name, size_t capacity) {
    NameGroup *group = g_new(NameGroup, 1);
    *group = (NameGroup){.name = g_string_chunk_insert_const(context->strings, name),
                         .type = "",
                         .names = g_new(ContextName, capacity),
                         .by_name = g_hash_table_new(g_str_hash, g_str_equal)};
    return group;
}

static void group_free(gpointer data) {
    NameGroup *group = data;
    json_decref(group->run);
    g_hash_table_unref(group->by_name);
    g_free(group->names);
    g_free(group);
}

static ContextName *group_add(DiscoveredContext *context, NameGroup *group, const char *name) {
    ContextName *entry = &group->names[group->count++];
    *entry = (ContextName){
        .name = g_string_chunk_insert_const(context->strings, name), .type = "", .signature = ""};
    g_hash_table_insert(group->by_name, (char *)entry->name, entry);
    return entry;
}

/* `recorded` is one text for all paths, or a list with a text or null for each. */
static void parse_readings(DiscoveredContext *context, ContextName *entry, const json_t *recorded) {
    for (size_t path = 0; path < PATH_COUNT; path++) {
        const json_t *reading = json_is_array(recorded) ? json_array_get(recorded, path) : recorded;
        if (json_is_string(reading)) {
            entry->readings[path] = keep(context, reading);
        }
    }
}

static void parse_runs(DiscoveredContext *context, const json_t *document) {
    const json_t *probes = json_object_get(json_object_get(document, "probes"), "keys");
    const char *run;
    json_t *keys;
    json_object_foreach(json_object_get(document, "keys"), run, keys) {
        NameGroup *group = group_new(context, run, json_object_size(keys));
        group->run = json_incref(json_object_get(json_object_get(document, "runs"), run));
        const json_t *readings = json_object_get(probes, run);
        const char *name;
        json_t *type;
        json_object_foreach(keys, name, type) {
            ContextName *key = group_add(context, group, name);
            key->type = keep(context, type);
            parse_readings(context, key, json_object_get(readings, name));
        }
        g_ptr_array_add(context->runs, group);
    }
}

static void parse_objects(DiscoveredContext *context, const json_t *document) {
    const json_t *probes = json_object_get(json_object_get(document, "probes"), "members");
    const char *expression;
    json_t *object;
    json_object_foreach(json_object_get(document, "members"), expression, object) {
        json_t *members = json_object_get(object, "members");
        NameGroup *group = group_new(context, expression, json_object_size(members));
        group->type = keep(context, json_object_get(object, "type"));
        const json_t *readings = json_object_get(probes, expression);
        const char *name;
        json_t *fields;
        json_object_foreach(members, name, fields) {
            ContextName *member = group_add(context, group, name);
            member->type = keep(context, json_object_get(fields, "type"));
            member->signature = keep(context, json_object_get(fields, "signature"));
            member->is_method = text_is(json_text(json_object_get(fields, "kind")), "method");
            parse_readings(context, member, json_object_get(readings, name));
        }
        g_ptr_array_add(context->objects, group);
    }
}

/* The filters, the tests and the globals are each an object of signatures by name. */
static NameGroup *parse_functions(DiscoveredContext *context, const json_t *document,
                                  const char *key) {
    json_t *signatures = json_object_get(document, key);
    NameGroup *group = group_new(context, key, json_object_size(signatures));
    const char *name;
    json_t *signature;
    json_object_foreach(signatures, name, signature) {
        group_add(context, group, name)->signature = keep(context, signature);
    }
    return group;
}

static NameGroup *parse_tags(DiscoveredContext *context, const json_t *document) {
    const json_t *tags = json_object_get(document, "tags");
    NameGroup *group = group_new(context, "tags", json_array_size(tags));
    for (size_t i = 0; i < json_array_size(tags); i++) {
        group_add(context, group, json_text(json_array_get(tags, i)).data);
    }
    return group;
}

DiscoveredContext *discovered_context_parse(const json_t *document) {
    DiscoveredContext *context = g_new0(DiscoveredContext, 1);
    context->strings = g_string_chunk_new(CHUNK_BYTES);
    context->runs = g_ptr_array_new_with_free_func(group_free);
    context->objects = g_ptr_array_new_with_free_func(group_free);
    parse_runs(context, document);
    parse_objects(context, document);
    context->filters = parse_functions(context, document, "filters");
    context->tests = parse_functions(context, document, "tests");
    context->globals = parse_functions(context, document, "globals");
    context->tags = parse_tags(context, document);
    context->scenario = json_incref(json_object_get(document, "scenario"));
    return context;
}

DiscoveredContext *discovered_context_load(const char *version, GError **error) {
    g_autoptr(json_t) document = recorded_context_read(version, error);
    return document ? discovered_context_parse(document) : NULL;
}

GPtrArray *discovered_contexts_but(const char *version) {
    GPtrArray *others = g_ptr_array_new_with_free_func((GDestroyNotify)discovered_context_free);
    g_auto(GStrv) versions = recorded_versions();
    for (char **each = versions; *each; each++) {
        if (g_str_equal(*each, version)) {
            continue;
        }
        DiscoveredContext *other = discovered_context_load(*each, NULL);
        if (other) {
            g_ptr_array_add(others, other);
        }
    }
    return others;
}

void discovered_context_free(DiscoveredContext *context) {
    g_ptr_array_unref(context->runs);
    g_ptr_array_unref(context->objects);
    group_free(context->filters);
    group_free(context->tests);
    group_free(context->globals);
    group_free(context->tags);
    json_decref(context->scenario);
    g_string_chunk_free(context->strings);
    g_free(context);
}

const NameGroup *name_group_find(const GPtrArray *groups, const char *name) {
    for (size_t i = 0; i < groups->len; i++) {
        const NameGroup *group = groups->pdata[i];
        if (g_str_equal(group->name, name)) {
            return group;
        }
    }
    return NULL;
}

const ContextName *name_group_get(const NameGroup *group, const char *name) {
    return group ? g_hash_table_lookup(group->by_name, name) : NULL;
}

bool context_name_has_reading(const ContextName *name) {
    for (size_t path = 0; path < PATH_COUNT; path++) {
        if (name->readings[path]) {
            return true;
        }
    }
    return false;
}
