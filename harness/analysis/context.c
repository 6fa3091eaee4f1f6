/* Probing a target, and setting its readings beside Airflow's. A template cannot list the context,
 * so the names tried as extras are those that Airflow has on other runs or in other versions. */
#include "analysis/context.h"

#include "judge/probes.h"
#include "judge/recording/context.h"
#include "target/secrets.h"

enum { LONGEST_SHOWN = 200 };

static json_t *entry_for(const json_t *context, const Probe *probe) {
    const json_t *section = json_object_get(json_object_get(context, "probes"), probe->section);
    return json_object_get(json_object_get(section, probe->group), probe->name);
}

static void add_recorded(GPtrArray *probes, const json_t *context, const char *section) {
    const char *group;
    json_t *names;
    json_object_foreach(json_object_get(json_object_get(context, "probes"), section), group,
                        names) {
        const char *name;
        json_t *recorded;
        json_object_foreach(names, name, recorded) {
            Probe *probe = probes_add(probes, section, group, name);
            for (size_t path = 0; path < PATH_COUNT; path++) {
                const char *text = recorded_reading(recorded, path);
                probe->with_value[path] = text && text[reading_type_length(text)];
            }
        }
    }
}

/* Adds to `candidates` what `other` has: its keys under "", and its attributes by object. */
static void gather_candidates(json_t *candidates, const json_t *other) {
    const char *group;
    json_t *found;
    json_object_foreach(json_object_get(other, "keys"), group, found) {
        json_object_update(json_section(candidates, ""), found);
    }
    json_object_foreach(json_object_get(other, "members"), group, found) {
        const char *name;
        json_t *member;
        json_object_foreach(json_object_get(found, "members"), name, member) {
            if (text_is(json_text(json_object_get(member, "kind")), "attribute")) {
                json_object_set(json_section(candidates, group), name, member);
            }
        }
    }
}

static json_t *extra_candidates(void) {
    json_t *candidates = json_object();
    g_auto(GStrv) versions = recorded_versions();
    for (char **version = versions; *version; version++) {
        g_autoptr(json_t) other = recorded_context_read(*version, NULL);
        gather_candidates(candidates, other);
    }
    return candidates;
}

static void add_extras(GPtrArray *probes, const json_t *context, const char *section,
                       const json_t *candidates) {
    bool are_keys = g_str_equal(section, "keys");
    const char *group;
    json_t *probed;
    json_object_foreach(json_object_get(json_object_get(context, "probes"), section), group,
                        probed) {
        const json_t *discovered = json_object_get(json_object_get(context, section), group);
        const json_t *names = are_keys ? discovered : json_object_get(discovered, "members");
        const char *name;
        json_t *unused;
        json_object_foreach(json_object_get(candidates, are_keys ? "" : group), name, unused) {
            if (!json_object_get(names, name)) {
                probes_add(probes, section, group, name);
            }
        }
    }
}

static const char *status_of(const char *recorded, const Probe *probe, TaskPath path) {
    const Reading *reading = &probe->readings[path];
    if (!recorded) {
        return reading->kind == READING_FOUND ? "extra" : "same";
    }
    if (reading->kind != READING_FOUND) {
        return reading->kind == READING_UNJUDGED ? "unjudged" : "missing";
    }
    size_t type_length = reading_type_length(recorded);
    if (recorded[type_length] && !probe->with_value[path]) {
        return "unprintable";
    }
    if (g_str_equal(recorded, reading->text)) {
        return "same";
    }
    bool same_type = reading_type_length(reading->text) == type_length &&
                     strncmp(recorded, reading->text, type_length) == 0;
    return same_type ? "value" : "type";
}

/* Without addresses, which would make equal readings differ between paths and between runs. */
static json_t *shortened(const char *reading) {
    if (!reading) {
        return NULL;
    }
    g_autoptr(GRegex) address = g_regex_new(" at 0x[0-9a-f]+", 0, 0, NULL);
    g_autofree char *text = g_regex_replace_literal(address, reading, -1, 0, "", 0, NULL);
    if (g_utf8_strlen(text, -1) <= LONGEST_SHOWN) {
        return json_string(text);
    }
    return json_sprintf("%.*s…", (int)(g_utf8_offset_to_pointer(text, LONGEST_SHOWN) - text), text);
}

/* NULL for a name that neither has. */
static json_t *row_for(const Target *target, const json_t *context, const Probe *probe) {
    const json_t *recorded = entry_for(context, probe);
    g_autoptr(json_t) cells = json_array();
    const char *shown = NULL;
    bool differs = false;
    for (size_t path = 0; path < PATH_COUNT; path++) {
        const char *airflow = recorded_reading(recorded, path);
        const char *status = status_of(airflow, probe, path);
        bool same = g_str_equal(status, "same");
        shown = !shown || (!same && !differs) ? airflow : shown;
        differs |= !same;
        g_autofree char *reading = mask_text(target, probe->readings[path].text);
        json_array_append_new(cells, json_pack("{ss so*}", "status", status, "target",
                                               same ? NULL : shortened(reading)));
    }
    g_autofree char *name = probe_expression(probe);
    return recorded || differs
               ? json_pack("{ss ss ss so* sO}", "section", probe->section, "group", probe->group,
                           "name", name, "airflow", shortened(shown), "cells", cells)
               : NULL;
}

static json_t *matrix_of(const Target *target, const json_t *context, const GPtrArray *probes) {
    json_t *paths = json_array();
    for (size_t path = 0; path < PATH_COUNT; path++) {
        json_array_append_new(paths, json_string(case_path_name(path)));
    }
    json_t *rows = json_array();
    for (size_t i = 0; i < probes->len; i++) {
        json_t *row = row_for(target, context, probes->pdata[i]);
        if (row) {
            json_array_append_new(rows, row);
        }
    }
    return json_pack("{so so}", "paths", paths, "rows", rows);
}

static int by_place(const void *left, const void *right) {
    const Probe *a = *(Probe *const *)left;
    const Probe *b = *(Probe *const *)right;
    int order = strcmp(a->section, b->section);
    order = order ? order : strcmp(a->group, b->group);
    return order ? order : strcmp(a->name, b->name);
}

json_t *context_matrix(const Target *target, const char *airflow, unsigned jobs, GError **error) {
    static const char *const sections[] = {"keys", "members"};
    g_autoptr(json_t) context = recorded_context_read(airflow, error);
    if (!context) {
        return NULL;
    }
    g_autoptr(json_t) candidates = extra_candidates();
    g_autoptr(GPtrArray) probes = probes_new();
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        add_recorded(probes, context, sections[i]);
        add_extras(probes, context, sections[i], candidates);
    }
    g_ptr_array_sort(probes, by_place);
    g_autoptr(Pool) pool = pool_start(target, jobs, error);
    return pool && probes_ask(pool, context, probes, error) ? matrix_of(target, context, probes)
                                                            : NULL;
}
