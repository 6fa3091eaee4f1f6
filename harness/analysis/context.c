/* Probes a target, sets its readings beside Airflow's, and decides whether it passes. A template
 * cannot list the context, so the names tried as extras are those that Airflow has on other runs or
 * in other versions. */
#include "analysis/context.h"

#include "target/secrets.h"

enum { LONGEST_SHOWN = 200, CHUNK_BYTES = 16 * 1024 };

/* Adds to the set `extras` each name of `other` that `group` lacks, methods aside. */
static void collect_extras(GHashTable *extras, const NameGroup *group, const NameGroup *other) {
    for (size_t i = 0; other && i < other->count; i++) {
        const ContextName *entry = &other->names[i];
        if (!entry->is_method && !name_group_get(group, entry->name)) {
            g_hash_table_add(extras, (char *)entry->name);
        }
    }
}

static void collect_extra_keys(GHashTable *extras, const NameGroup *run,
                               const DiscoveredContext *other) {
    for (size_t i = 0; i < other->runs->len; i++) {
        collect_extras(extras, run, other->runs->pdata[i]);
    }
}

/* Adds a probe for each name that Airflow answered for. False if the group has none. */
static bool add_recorded_probes(GPtrArray *probes, ProbeSection section, const NameGroup *group) {
    size_t before = probes->len;
    for (size_t i = 0; i < group->count; i++) {
        const ContextName *entry = &group->names[i];
        if (!context_name_has_reading(entry)) {
            continue;
        }
        Probe *probe = probes_add(probes, section, group, entry->name);
        for (size_t path = 0; path < PATH_COUNT; path++) {
            probe->with_value[path] =
                entry->readings[path] && reading_has_value(entry->readings[path]);
        }
    }
    return probes->len > before;
}

static void add_probes(GPtrArray *probes, ProbeSection section, const NameGroup *group,
                       const DiscoveredContext *context, const GPtrArray *others) {
    if (!add_recorded_probes(probes, section, group)) {
        return;
    }
    g_autoptr(GHashTable) extras = g_hash_table_new(g_str_hash, g_str_equal);
    if (section == PROBE_KEYS) {
        collect_extra_keys(extras, group, context);
    }
    for (size_t i = 0; i < others->len; i++) {
        const DiscoveredContext *other = others->pdata[i];
        if (section == PROBE_KEYS) {
            collect_extra_keys(extras, group, other);
        } else {
            collect_extras(extras, group, name_group_find(other->objects, group->name));
        }
    }
    g_autoptr(GList) names = g_hash_table_get_keys(extras);
    for (const GList *link = names; link; link = link->next) {
        probes_add(probes, section, group, link->data);
    }
}

static int compare_probes(const void *left, const void *right) {
    const Probe *a = *(Probe *const *)left;
    const Probe *b = *(Probe *const *)right;
    if (a->section != b->section) {
        return (int)a->section - (int)b->section;
    }
    if (a->group != b->group) {
        return strcmp(a->group->name, b->group->name);
    }
    return strcmp(a->name, b->name);
}

/* Every probe to ask, in the matrix's order. They borrow from both arguments. */
static GPtrArray *plan_probes(const DiscoveredContext *context, const GPtrArray *others) {
    GPtrArray *probes = probes_new();
    for (size_t i = 0; i < context->runs->len; i++) {
        add_probes(probes, PROBE_KEYS, context->runs->pdata[i], context, others);
    }
    for (size_t i = 0; i < context->objects->len; i++) {
        add_probes(probes, PROBE_MEMBERS, context->objects->pdata[i], context, others);
    }
    g_ptr_array_sort(probes, compare_probes);
    return probes;
}

static bool has_printed_any(const GPtrArray *probes, TaskPath path) {
    for (size_t i = 0; i < probes->len; i++) {
        const Probe *probe = probes->pdata[i];
        if (probe->with_value[path] && probe->readings[path].kind == READING_FOUND) {
            return true;
        }
    }
    return false;
}

/* Where no value at all could be printed, the target lacks something that the probes use. Its
 * values are then unknown, and must not pass as merely unprintable. */
static void mark_unread_values(GPtrArray *probes, TaskPath path) {
    if (has_printed_any(probes, path)) {
        return;
    }
    for (size_t i = 0; i < probes->len; i++) {
        Probe *probe = probes->pdata[i];
        const ContextName *recorded = name_group_get(probe->group, probe->name);
        const char *airflow = recorded ? recorded->readings[path] : NULL;
        if (airflow && reading_has_value(airflow) && probe->readings[path].kind == READING_FOUND) {
            probe->readings[path].kind = READING_UNJUDGED;
        }
    }
}

/* `recorded` is Airflow's reading on that path, or NULL if it has no such name there. */
static Parity compare_reading(const char *recorded, const Probe *probe, TaskPath path) {
    const Reading *reading = &probe->readings[path];
    if (!recorded) {
        return reading->kind == READING_FOUND ? PARITY_EXTRA : PARITY_SAME;
    }
    if (reading->kind == READING_REFUSED) {
        return PARITY_REFUSED;
    }
    if (reading->kind != READING_FOUND) {
        return reading->kind == READING_UNJUDGED ? PARITY_UNJUDGED : PARITY_MISSING;
    }
    if (reading_has_value(recorded) && !probe->with_value[path]) {
        return PARITY_UNPRINTABLE;
    }
    if (g_str_equal(recorded, reading->text)) {
        return PARITY_SAME;
    }
    return readings_share_type(recorded, reading->text) ? PARITY_OTHER_VALUE : PARITY_OTHER_TYPE;
}

/* A reading as the matrix keeps it: cut short, and without addresses, which would make equal
 * readings differ between paths and between runs. NULL stays NULL. */
static const char *keep_reading(ContextMatrix *matrix, const char *reading) {
    if (!reading) {
        return NULL;
    }
    g_autoptr(GRegex) address = g_regex_new(" at 0x[0-9a-f]+", 0, 0, NULL);
    g_autofree char *text = g_regex_replace_literal(address, reading, -1, 0, "", 0, NULL);
    if (g_utf8_strlen(text, -1) <= LONGEST_SHOWN) {
        return g_string_chunk_insert(matrix->strings, text);
    }
    *g_utf8_offset_to_pointer(text, LONGEST_SHOWN) = '\0';
    g_autofree char *cut = g_strconcat(text, "…", NULL);
    return g_string_chunk_insert(matrix->strings, cut);
}

/* `recorded` is NULL for a name that was tried as an extra. */
static ContextRow make_row(ContextMatrix *matrix, const Target *target, const Probe *probe,
                           const ContextName *recorded) {
    g_autofree char *name = probe_expression(probe);
    ContextRow row = {.name = g_string_chunk_insert(matrix->strings, name), .parity = PARITY_SAME};
    const char *shown = NULL;
    for (size_t path = 0; path < PATH_COUNT; path++) {
        const char *airflow = recorded ? recorded->readings[path] : NULL;
        ContextCell *cell = &row.cells[path];
        cell->parity = compare_reading(airflow, probe, path);
        if (cell->parity != PARITY_SAME) {
            g_autofree char *masked = mask_text(target, probe->readings[path].text);
            cell->target = keep_reading(matrix, masked);
        }
        bool is_first_difference = cell->parity != PARITY_SAME && row.parity == PARITY_SAME;
        if (!shown || is_first_difference) {
            shown = airflow;
        }
        row.parity = MIN(row.parity, cell->parity);
    }
    row.airflow = keep_reading(matrix, shown);
    return row;
}

/* Whether a row fails the target. A name that can't be printed fails loudly, an extra one harms no
 * template of Airflow's, and few runtimes have every member, so those don't. */
static bool row_fails(const ContextRow *row, ProbeSection section) {
    for (size_t path = 0; path < PATH_COUNT; path++) {
        Parity parity = row->cells[path].parity;
        if (parity == PARITY_OTHER_VALUE || parity == PARITY_OTHER_TYPE ||
            parity == PARITY_UNJUDGED) {
            return true;
        }
        if (parity == PARITY_MISSING && section == PROBE_KEYS) {
            return true;
        }
    }
    return false;
}

static void group_free(gpointer group) {
    g_ptr_array_unref(((ContextGroup *)group)->rows);
    g_free(group);
}

/* The group for the row of `probe`. Probes come in order, so it is the last group or a new one. */
static ContextGroup *group_for(ContextMatrix *matrix, const Probe *probe) {
    if (matrix->groups->len > 0) {
        ContextGroup *last = matrix->groups->pdata[matrix->groups->len - 1];
        if (last->section == probe->section && g_str_equal(last->name, probe->group->name)) {
            return last;
        }
    }
    ContextGroup *group = g_new(ContextGroup, 1);
    *group = (ContextGroup){.section = probe->section,
                            .name = g_string_chunk_insert(matrix->strings, probe->group->name),
                            .rows = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(matrix->groups, group);
    return group;
}

static ContextMatrix *make_matrix(const Target *target, const GPtrArray *probes) {
    ContextMatrix *matrix = g_new(ContextMatrix, 1);
    *matrix = (ContextMatrix){.groups = g_ptr_array_new_with_free_func(group_free),
                              .passed = true,
                              .strings = g_string_chunk_new(CHUNK_BYTES)};
    for (size_t i = 0; i < probes->len; i++) {
        const Probe *probe = probes->pdata[i];
        const ContextName *recorded = name_group_get(probe->group, probe->name);
        ContextRow row = make_row(matrix, target, probe, recorded);
        if (!recorded && row.parity == PARITY_SAME) {
            continue; /* neither side has it */
        }
        ContextGroup *group = group_for(matrix, probe);
        g_ptr_array_add(group->rows, g_memdup2(&row, sizeof row));
        group->counts[row.parity]++;
        for (size_t path = 0; recorded && path < PATH_COUNT; path++) {
            matrix->cells += recorded->readings[path] != NULL;
            matrix->refused += row.cells[path].parity == PARITY_REFUSED;
        }
        if (row_fails(&row, probe->section)) {
            matrix->passed = false;
        }
    }
    return matrix;
}

ContextMatrix *context_matrix(const Target *target, const char *airflow, unsigned jobs,
                              GError **error) {
    g_autoptr(DiscoveredContext) context = discovered_context_load(airflow, error);
    if (!context) {
        return NULL;
    }
    g_autoptr(GPtrArray) others = discovered_contexts_but(airflow);
    g_autoptr(GPtrArray) probes = plan_probes(context, others);
    g_autoptr(Pool) pool = pool_start(target, jobs, error);
    if (!pool || !probes_ask(pool, target->refusals, context, probes, error)) {
        return NULL;
    }
    for (TaskPath path = 0; path < PATH_COUNT; path++) {
        mark_unread_values(probes, path);
    }
    g_autoptr(ContextMatrix) matrix = make_matrix(target, probes);
    if (matrix->refused == matrix->cells) {
        set_error(error, "nothing was proved: the target refuses every probe of the context");
        return NULL;
    }
    return g_steal_pointer(&matrix);
}

void context_matrix_free(ContextMatrix *matrix) {
    g_ptr_array_unref(matrix->groups);
    g_string_chunk_free(matrix->strings);
    g_free(matrix);
}
