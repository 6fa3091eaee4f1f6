/* Views of the context matrix. */
#include "report/context.h"

#include "judge/verdict.h"
#include "support/markdown.h"
#include "support/terminal.h"

/* Worst first. A row counts under the worst of its cells. */
typedef enum {
    OTHER_VALUE,
    OTHER_TYPE,
    MISSING,
    UNPRINTABLE,
    UNJUDGED,
    EXTRA,
    SAME,
    STATUS_COUNT
} Status;

static const char *const STATUS_NAMES[] = {"value",    "type",  "missing", "unprintable",
                                           "unjudged", "extra", "same",    NULL};

/* The rows of one kind of run, or of one object. */
typedef struct {
    size_t first, end;
    const char *name;
    bool are_keys;
    size_t counts[STATUS_COUNT];
} Group;

static json_t *row_at(const json_t *matrix, size_t index) {
    return json_array_get(json_object_get(matrix, "rows"), index);
}

static json_t *cell_at(const json_t *row, size_t path) {
    return json_array_get(json_object_get(row, "cells"), path);
}

static const char *path_at(const json_t *matrix, size_t path) {
    return json_string_value(json_array_get(json_object_get(matrix, "paths"), path));
}

static Status status_of(const json_t *row) {
    int worst = SAME;
    for (size_t path = 0; cell_at(row, path); path++) {
        int status = index_of_name(STATUS_NAMES, json_member_string(cell_at(row, path), "status"));
        worst = CLAMP(status, 0, worst);
    }
    return worst;
}

/* Moves a `group` that began zeroed to the next one. False after the last. */
static bool next_group(const json_t *matrix, Group *group) {
    const json_t *row = row_at(matrix, group->end);
    *group = (Group){group->end, group->end, json_member_string(row, "group"),
                     g_strcmp0(json_member_string(row, "section"), "keys") == 0};
    for (; row && g_str_equal(json_member_string(row, "group"), group->name);
         row = row_at(matrix, ++group->end)) {
        group->counts[status_of(row)]++;
    }
    return group->end > group->first;
}

static char *title_of(const Group *group) {
    return g_strdup_printf(group->are_keys ? "keys, %s run" : "%s.*", group->name);
}

/* By cell, since a row counts only under its worst one. */
static size_t count_unjudged(const json_t *matrix, const Group *group) {
    size_t count = 0;
    for (size_t i = group->first; i < group->end; i++) {
        for (size_t path = 0; cell_at(row_at(matrix, i), path); path++) {
            const char *status = json_member_string(cell_at(row_at(matrix, i), path), "status");
            count += g_str_equal(status, STATUS_NAMES[UNJUDGED]);
        }
    }
    return count;
}

bool context_is_sound(const json_t *matrix) {
    for (Group group = {0}; next_group(matrix, &group);) {
        size_t lacking = group.counts[MISSING];
        if (group.counts[OTHER_VALUE] + group.counts[OTHER_TYPE] + count_unjudged(matrix, &group) >
                0 ||
            (group.are_keys && lacking > 0)) {
            return false;
        }
    }
    return true;
}

static void append_counts_text(GString *out, const json_t *matrix) {
    g_string_append_printf(out, "%-32s", "");
    for (int status = SAME; status >= 0; status--) {
        g_string_append_printf(out, "  %s", STATUS_NAMES[status]);
    }
    for (Group group = {0}; next_group(matrix, &group);) {
        g_autofree char *title = title_of(&group);
        g_string_append_printf(out, "\n%-32s", title);
        for (int status = SAME; status >= 0; status--) {
            g_autofree char *count = g_strdup_printf("%zu", group.counts[status]);
            g_string_append_printf(out, "  %*s", (int)strlen(STATUS_NAMES[status]),
                                   group.counts[status] ? count : "-");
        }
    }
    g_string_append_c(out, '\n');
}

static bool is_same_on_all_paths(const json_t *row) {
    return json_equal(cell_at(row, 0), cell_at(row, 1)) &&
           json_equal(cell_at(row, 0), cell_at(row, 2));
}

static void append_row_text(GString *out, const json_t *matrix, const json_t *row) {
    g_string_append_printf(out, "  %-12s%s", STATUS_NAMES[status_of(row)],
                           json_member_string(row, "name"));
    if (json_object_get(row, "airflow")) {
        g_string_append(out, "    ");
        append_visible(out, json_text(json_object_get(row, "airflow")));
    }
    bool once = is_same_on_all_paths(row);
    for (size_t path = 0; cell_at(row, path) && (path == 0 || !once); path++) {
        const json_t *target = json_object_get(cell_at(row, path), "target");
        if (target || !once) {
            g_string_append_printf(out, "\n%16s%s: ", "", once ? "target" : path_at(matrix, path));
            append_visible(
                out, json_text(target ? target : json_object_get(cell_at(row, path), "status")));
        }
    }
    g_string_append_c(out, '\n');
}

static bool is_only_named(const Group *group, const json_t *row) {
    return !group->are_keys && status_of(row) == MISSING && is_same_on_all_paths(row);
}

/* The members that are missing on every path, as "a, b, c". */
static char *missing_members(const json_t *matrix, const Group *group) {
    GString *names = g_string_new(NULL);
    for (size_t i = group->first; i < group->end; i++) {
        if (is_only_named(group, row_at(matrix, i))) {
            const char *name = strrchr(json_member_string(row_at(matrix, i), "name"), '.') + 1;
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", name);
        }
    }
    return g_string_free(names, FALSE);
}

static bool differs(const Group *group) {
    return group->counts[SAME] < group->end - group->first;
}

static void append_group_text(GString *out, const json_t *matrix, const Group *group,
                              bool everything) {
    g_autofree char *title = title_of(group);
    g_string_append_printf(out, "\n%s\n", title);
    for (size_t i = group->first; i < group->end; i++) {
        const json_t *row = row_at(matrix, i);
        if (everything || (status_of(row) != SAME && !is_only_named(group, row))) {
            append_row_text(out, matrix, row);
        }
    }
    g_autofree char *missing = missing_members(matrix, group);
    if (*missing && !everything) {
        g_string_append_printf(out, "  %-12s%s\n", STATUS_NAMES[MISSING], missing);
    }
}

static bool differ_alike(const json_t *matrix, const Group *a, const Group *b) {
    bool alike = a->end - a->first == b->end - b->first;
    for (size_t i = 0; alike && a->first + i < a->end; i++) {
        const json_t *left = row_at(matrix, a->first + i);
        const json_t *right = row_at(matrix, b->first + i);
        alike = json_equal(json_object_get(left, "name"), json_object_get(right, "name"));
        for (size_t path = 0; alike && cell_at(left, path); path++) {
            alike = json_equal(json_object_get(cell_at(left, path), "status"),
                               json_object_get(cell_at(right, path), "status"));
        }
    }
    return alike;
}

/* The name of an earlier kind of run whose keys differ in the same ways, or NULL. */
static const char *earlier_twin(const json_t *matrix, const Group *group) {
    for (Group other = {0}; next_group(matrix, &other) && other.first < group->first;) {
        if (differ_alike(matrix, &other, group)) {
            return other.name;
        }
    }
    return NULL;
}

void append_context_text(GString *out, const json_t *matrix, bool everything) {
    append_counts_text(out, matrix);
    for (Group group = {0}; next_group(matrix, &group);) {
        const char *twin = everything || !differs(&group) ? NULL : earlier_twin(matrix, &group);
        if (twin) {
            g_string_append_printf(out, "\nkeys, %s run: as on the %s run\n", group.name, twin);
        } else if (everything || differs(&group)) {
            append_group_text(out, matrix, &group, everything);
        }
    }
}

static void append_counts_markdown(GString *out, const json_t *matrix) {
    g_string_append(out, "| |");
    for (int status = SAME; status >= 0; status--) {
        g_string_append_printf(out, " %s |", STATUS_NAMES[status]);
    }
    g_string_append(out, "\n|---|--:|--:|--:|--:|--:|--:|--:|\n");
    for (Group group = {0}; next_group(matrix, &group);) {
        g_autofree char *title = title_of(&group);
        g_string_append(out, "| ");
        append_markdown_text(out, title);
        for (int status = SAME; status >= 0; status--) {
            g_string_append_printf(out, " | %zu", group.counts[status]);
        }
        g_string_append(out, " |\n");
    }
}

static void append_row_markdown(GString *out, const json_t *row) {
    g_string_append(out, "| ");
    append_markdown_code(out, json_member_string(row, "name"));
    append_markdown_cell(out, json_member_string(row, "airflow"));
    for (size_t path = 0; cell_at(row, path); path++) {
        const char *status = json_member_string(cell_at(row, path), "status");
        g_string_append_printf(out, " | %s", status);
        if (text_is_one_of(text_of(status), "value type")) {
            g_string_append(out, ": ");
            append_markdown_code(out,
                                 json_text(json_object_get(cell_at(row, path), "target")).data);
        }
    }
    g_string_append(out, " |\n");
}

static void append_group_markdown(GString *out, const json_t *matrix, const Group *group) {
    g_autofree char *title = title_of(group);
    g_autofree char *missing = missing_members(matrix, group);
    g_autoptr(GString) rows = g_string_new(NULL);
    for (size_t i = group->first; i < group->end; i++) {
        const json_t *row = row_at(matrix, i);
        if (group->are_keys || (status_of(row) != SAME && !is_only_named(group, row))) {
            append_row_markdown(rows, row);
        }
    }
    g_string_append(out, "\n## ");
    append_markdown_text(out, title);
    g_string_append_c(out, '\n');
    if (rows->len > 0) {
        g_string_append_printf(
            out, "\n| Name | Airflow | %s | %s | %s |\n|---|---|---|---|---|\n%s",
            path_at(matrix, 0), path_at(matrix, 1), path_at(matrix, 2), rows->str);
    }
    if (*missing) {
        g_string_append(out, "\nMissing: ");
        append_markdown_code(out, missing);
        g_string_append_c(out, '\n');
    }
}

void append_context_markdown(GString *out, const json_t *matrix) {
    append_counts_markdown(out, matrix);
    for (Group group = {0}; next_group(matrix, &group);) {
        if (group.are_keys || differs(&group)) {
            append_group_markdown(out, matrix, &group);
        }
    }
}
