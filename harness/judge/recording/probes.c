/* Probing everything that was discovered. A value is kept only if another machine would print it
 * too; otherwise its type is. */
#include "judge/recording/probes.h"

#include "judge/probes.h"

/* What makes a value vary between machines: an address, the path of a module, a set (whose order
 * follows the hash seed), or a dump so long that it may hold any of those. */
static const char VARYING[] = "(?s) at 0x|<module |^(frozenset|set): |\\{'[^']*',|^.{1000}";

static void add_probe(GPtrArray *probes, ProbeSection section, const NameGroup *group,
                      const char *name, bool with_value) {
    Probe *probe = probes_add(probes, section, group, name);
    for (size_t path = 0; path < PATH_COUNT; path++) {
        probe->with_value[path] = with_value;
    }
}

static void add_keys(GPtrArray *probes, const DiscoveredContext *context) {
    for (size_t i = 0; i < context->runs->len; i++) {
        const NameGroup *run = context->runs->pdata[i];
        for (size_t j = 0; j < run->count; j++) {
            add_probe(probes, PROBE_KEYS, run, run->names[j].name, true);
        }
    }
}

static void add_members(GPtrArray *probes, const DiscoveredContext *context) {
    g_autoptr(GHashTable) types = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < context->objects->len; i++) {
        const NameGroup *object = context->objects->pdata[i];
        /* Of the objects that are members themselves, one of each type is enough. Modules and
         * classes share a type without sharing their members. */
        bool is_namespace = text_is_one_of(text_of(object->type), "module type");
        bool is_nested = strchr(object->name, '.') != NULL;
        if (is_nested && !is_namespace && !g_hash_table_add(types, (char *)object->type)) {
            continue;
        }
        for (size_t j = 0; j < object->count; j++) {
            const ContextName *member = &object->names[j];
            add_probe(probes, PROBE_MEMBERS, object, member->name, !member->is_method);
        }
    }
}

static bool is_repeatable(const Probe *probe, const Probe *again, TaskPath path) {
    const char *text = probe->readings[path].text;
    if (text && g_regex_match_simple(VARYING, text, 0, 0)) {
        return false;
    }
    return g_strcmp0(text, again->readings[path].text) == 0;
}

/* Asks a second time for each value. Those that vary go into `varying`, to be asked for
 * their type alone. */
static bool find_varying(Pool *pool, const DiscoveredContext *context, const GPtrArray *probes,
                         GPtrArray *varying, GError **error) {
    g_autoptr(GPtrArray) firsts = g_ptr_array_new();
    g_autoptr(GPtrArray) seconds = probes_new();
    for (size_t i = 0; i < probes->len; i++) {
        Probe *probe = probes->pdata[i];
        if (memchr(probe->with_value, true, PATH_COUNT)) {
            g_ptr_array_add(firsts, probe);
            add_probe(seconds, probe->section, probe->group, probe->name, true);
        }
    }
    if (!probes_ask(pool, NULL, context, seconds, error)) {
        return false;
    }
    for (size_t i = 0; i < firsts->len; i++) {
        Probe *probe = firsts->pdata[i];
        bool repeatable = true;
        for (size_t path = 0; path < PATH_COUNT; path++) {
            probe->with_value[path] &= is_repeatable(probe, seconds->pdata[i], path);
            repeatable &= probe->with_value[path];
        }
        if (!repeatable) {
            g_ptr_array_add(varying, probe);
        }
    }
    return true;
}

/* One value if all paths agree, and otherwise a list. A reading that was not found is null. */
static json_t *readings_json(const Probe *probe) {
    g_autoptr(json_t) readings = json_array();
    bool all_same = true;
    for (size_t path = 0; path < PATH_COUNT; path++) {
        const Reading *reading = &probe->readings[path];
        json_array_append_new(readings, reading->kind == READING_FOUND ? json_string(reading->text)
                                                                       : json_null());
        all_same &= json_equal(json_array_get(readings, 0), json_array_get(readings, path));
    }
    return json_incref(all_same ? json_array_get(readings, 0) : readings);
}

static void store(json_t *document, const Probe *probe) {
    g_autoptr(json_t) readings = readings_json(probe);
    if (!json_is_null(readings)) {
        json_t *section =
            json_section(json_section(document, "probes"), probe_section_name(probe->section));
        json_object_set(json_section(section, probe->group->name), probe->name, readings);
    }
}

bool record_probes(Pool *pool, json_t *document, GError **error) {
    g_autoptr(DiscoveredContext) context = discovered_context_parse(document);
    g_autoptr(GPtrArray) probes = probes_new();
    add_keys(probes, context);
    add_members(probes, context);
    g_autoptr(GPtrArray) varying = g_ptr_array_new();
    if (!probes_ask(pool, NULL, context, probes, error) ||
        !find_varying(pool, context, probes, varying, error) ||
        !probes_ask(pool, NULL, context, varying, error)) {
        return false;
    }
    for (size_t i = 0; i < probes->len; i++) {
        store(document, probes->pdata[i]);
    }
    return true;
}
