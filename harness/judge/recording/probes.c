/* Probing everything that was discovered. A value is kept only if another machine would print it
 * too; otherwise its type is. */
#include "judge/recording/probes.h"

#include "judge/probes.h"

/* An address, the path of a module, a set (whose order follows the hash seed), or a dump so long
 * that it may hold any of those. */
static const char UNSTEADY[] = "(?s) at 0x|<module |^(frozenset|set): |\\{'[^']*',|^.{1000}";

static void add_probe(GPtrArray *probes, const char *section, const char *group, const char *name,
                      bool with_value) {
    Probe *probe = probes_add(probes, section, group, name);
    for (size_t path = 0; path < PATH_COUNT; path++) {
        probe->with_value[path] = with_value;
    }
}

static void add_keys(GPtrArray *probes, json_t *context) {
    const char *run;
    json_t *keys;
    json_object_foreach(json_object_get(context, "keys"), run, keys) {
        const char *key;
        json_t *type;
        json_object_foreach(keys, key, type) {
            add_probe(probes, "keys", run, key, true);
        }
    }
}

/* Of the objects that are members themselves, one of each type is enough. */
static void add_members(GPtrArray *probes, json_t *context) {
    g_autoptr(GHashTable) types = g_hash_table_new(g_str_hash, g_str_equal);
    const char *expression;
    json_t *object;
    json_object_foreach(json_object_get(context, "members"), expression, object) {
        const char *type = json_text(json_object_get(object, "type")).data;
        bool is_module = g_str_equal(type, "module") || g_str_equal(type, "type");
        if (strchr(expression, '.') && !is_module && !g_hash_table_add(types, (char *)type)) {
            continue;
        }
        const char *name;
        json_t *member;
        json_object_foreach(json_object_get(object, "members"), name, member) {
            bool is_attribute = text_is(json_text(json_object_get(member, "kind")), "attribute");
            add_probe(probes, "members", expression, name, is_attribute);
        }
    }
}

static GPtrArray *discovered_probes(json_t *context) {
    GPtrArray *probes = probes_new();
    add_keys(probes, context);
    add_members(probes, context);
    return probes;
}

static bool is_steady(const Probe *probe, const Probe *again, TaskPath path) {
    const char *text = probe->readings[path].text;
    return g_strcmp0(text, again->readings[path].text) == 0 &&
           !(text && g_regex_match_simple(UNSTEADY, text, 0, 0));
}

/* Asks a second time for each value. Those that prove unsteady go into `unsteady`, to be asked for
 * their type alone. */
static bool find_unsteady(Pool *pool, const json_t *context, const GPtrArray *probes,
                          GPtrArray *unsteady, GError **error) {
    g_autoptr(GPtrArray) firsts = g_ptr_array_new();
    g_autoptr(GPtrArray) seconds = probes_new();
    for (size_t i = 0; i < probes->len; i++) {
        Probe *probe = probes->pdata[i];
        if (memchr(probe->with_value, true, PATH_COUNT)) {
            g_ptr_array_add(firsts, probe);
            add_probe(seconds, probe->section, probe->group, probe->name, true);
        }
    }
    if (!probes_ask(pool, context, seconds, error)) {
        return false;
    }
    for (size_t i = 0; i < firsts->len; i++) {
        Probe *probe = firsts->pdata[i];
        bool steady = true;
        for (size_t path = 0; path < PATH_COUNT; path++) {
            probe->with_value[path] &= is_steady(probe, seconds->pdata[i], path);
            steady &= probe->with_value[path];
        }
        if (!steady) {
            g_ptr_array_add(unsteady, probe);
        }
    }
    return true;
}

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

static void store(json_t *context, const Probe *probe) {
    g_autoptr(json_t) readings = readings_json(probe);
    if (!json_is_null(readings)) {
        json_t *section = json_section(json_section(context, "probes"), probe->section);
        json_object_set(json_section(section, probe->group), probe->name, readings);
    }
}

bool record_probes(Pool *pool, json_t *context, GError **error) {
    g_autoptr(GPtrArray) probes = discovered_probes(context);
    g_autoptr(GPtrArray) unsteady = g_ptr_array_new();
    if (!probes_ask(pool, context, probes, error) ||
        !find_unsteady(pool, context, probes, unsteady, error) ||
        !probes_ask(pool, context, unsteady, error)) {
        return false;
    }
    for (size_t i = 0; i < probes->len; i++) {
        store(context, probes->pdata[i]);
    }
    return true;
}
