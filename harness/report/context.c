/* Views of the context matrix. They print what the analysis decided, and judge nothing. */
#include "report/context.h"

#include "judge/declared.h"
#include "support/markdown.h"
#include "support/terminal.h"

/* These are a public interface. */
static const char *const PARITY_NAMES[PARITY_COUNT] = {
    [PARITY_OTHER_VALUE] = "value", [PARITY_OTHER_TYPE] = "type",
    [PARITY_MISSING] = "missing",   [PARITY_UNPRINTABLE] = "unprintable",
    [PARITY_UNJUDGED] = "unjudged", [PARITY_EXTRA] = "extra",
    [PARITY_REFUSED] = "refused",   [PARITY_SAME] = "same",
};

static char *title_of(const ContextGroup *group) {
    return g_strdup_printf(group->section == PROBE_KEYS ? "keys, %s run" : "%s.*", group->name);
}

static bool group_differs(const ContextGroup *group) {
    return group->counts[PARITY_SAME] + group->counts[PARITY_REFUSED] < group->rows->len;
}

static bool is_same_on_all_paths(const ContextRow *row) {
    const ContextCell *first = &row->cells[0];
    for (size_t path = 1; path < PATH_COUNT; path++) {
        const ContextCell *cell = &row->cells[path];
        if (cell->parity != first->parity || g_strcmp0(cell->target, first->target) != 0) {
            return false;
        }
    }
    return true;
}

/* Whether the row is of a member that is missing on every path. Those are many, so they share one
 * line. */
static bool is_missing_member(const ContextGroup *group, const ContextRow *row) {
    return group->section == PROBE_MEMBERS && row->parity == PARITY_MISSING &&
           is_same_on_all_paths(row);
}

static bool needs_own_line(const ContextGroup *group, const ContextRow *row) {
    return row->parity < PARITY_REFUSED && !is_missing_member(group, row);
}

/* The names of a group's missing members, as "a, b, c". The caller frees it. */
static char *missing_members(const ContextGroup *group) {
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < group->rows->len; i++) {
        const ContextRow *row = group->rows->pdata[i];
        if (is_missing_member(group, row)) {
            g_string_append_printf(names, "%s%s", names->len ? ", " : "",
                                   strrchr(row->name, '.') + 1);
        }
    }
    return g_string_free(names, FALSE);
}

static bool has_column(const ContextMatrix *matrix, Parity parity) {
    return parity != PARITY_REFUSED || matrix->refused > 0;
}

static void append_refused(GString *out, const ContextMatrix *matrix) {
    if (matrix->refused > 0) {
        g_autofree char *share = share_in_words(matrix->refused, matrix->cells);
        g_string_append_printf(out,
                               "\nThe target refuses %zu of %zu probes, which leaves out %s.\n",
                               matrix->refused, matrix->cells, share);
    }
}

static void append_counts_text(GString *out, const ContextMatrix *matrix) {
    g_string_append_printf(out, "%-32s", "");
    for (int parity = PARITY_SAME; parity >= 0; parity--) {
        if (has_column(matrix, parity)) {
            g_string_append_printf(out, "  %s", PARITY_NAMES[parity]);
        }
    }
    for (size_t i = 0; i < matrix->groups->len; i++) {
        const ContextGroup *group = matrix->groups->pdata[i];
        g_autofree char *title = title_of(group);
        g_string_append_printf(out, "\n%-32s", title);
        for (int parity = PARITY_SAME; parity >= 0; parity--) {
            if (!has_column(matrix, parity)) {
                continue;
            }
            g_autofree char *count = g_strdup_printf("%zu", group->counts[parity]);
            g_string_append_printf(out, "  %*s", (int)strlen(PARITY_NAMES[parity]),
                                   group->counts[parity] ? count : "-");
        }
    }
    g_string_append_c(out, '\n');
}

static void append_cell_text(GString *out, const char *label, const ContextCell *cell) {
    g_string_append_printf(out, "\n%16s%s: ", "", label);
    append_visible(out, text_of(cell->target ? cell->target : PARITY_NAMES[cell->parity]));
}

static void append_row_text(GString *out, const ContextRow *row) {
    g_string_append_printf(out, "  %-12s%s", PARITY_NAMES[row->parity], row->name);
    if (row->airflow) {
        g_string_append(out, "    ");
        append_visible(out, text_of(row->airflow));
    }
    if (!is_same_on_all_paths(row)) {
        for (size_t path = 0; path < PATH_COUNT; path++) {
            append_cell_text(out, case_path_name(path), &row->cells[path]);
        }
    } else if (row->cells[0].target) {
        append_cell_text(out, "target", &row->cells[0]);
    }
    g_string_append_c(out, '\n');
}

static void append_group_text(GString *out, const ContextGroup *group, bool everything) {
    g_autofree char *title = title_of(group);
    g_string_append_printf(out, "\n%s\n", title);
    for (size_t i = 0; i < group->rows->len; i++) {
        if (everything || needs_own_line(group, group->rows->pdata[i])) {
            append_row_text(out, group->rows->pdata[i]);
        }
    }
    g_autofree char *missing = missing_members(group);
    if (*missing && !everything) {
        g_string_append_printf(out, "  %-12s%s\n", PARITY_NAMES[PARITY_MISSING], missing);
    }
}

static bool rows_differ_alike(const ContextRow *a, const ContextRow *b) {
    for (size_t path = 0; path < PATH_COUNT; path++) {
        if (a->cells[path].parity != b->cells[path].parity) {
            return false;
        }
    }
    return g_str_equal(a->name, b->name);
}

static bool groups_differ_alike(const ContextGroup *a, const ContextGroup *b) {
    if (a->rows->len != b->rows->len) {
        return false;
    }
    for (size_t i = 0; i < a->rows->len; i++) {
        if (!rows_differ_alike(a->rows->pdata[i], b->rows->pdata[i])) {
            return false;
        }
    }
    return true;
}

/* Prints how the group at `index` differs, or points to an earlier kind of run that says it all. */
static void append_differences_text(GString *out, const ContextMatrix *matrix, size_t index) {
    const ContextGroup *group = matrix->groups->pdata[index];
    for (size_t i = 0; i < index; i++) {
        const ContextGroup *earlier = matrix->groups->pdata[i];
        if (groups_differ_alike(earlier, group)) {
            g_string_append_printf(out, "\nkeys, %s run: as on the %s run\n", group->name,
                                   earlier->name);
            return;
        }
    }
    append_group_text(out, group, false);
}

void append_context_text(GString *out, const ContextMatrix *matrix, bool everything) {
    append_counts_text(out, matrix);
    for (size_t i = 0; i < matrix->groups->len; i++) {
        if (everything) {
            append_group_text(out, matrix->groups->pdata[i], true);
        } else if (group_differs(matrix->groups->pdata[i])) {
            append_differences_text(out, matrix, i);
        }
    }
    append_refused(out, matrix);
    g_string_append(
        out, matrix->passed
                 ? "\nPASS: every key is there, and nothing that both print reads differently\n"
                 : "\nFAIL: a key is missing, or something reads differently or was not seen\n");
}

static void append_counts_markdown(GString *out, const ContextMatrix *matrix) {
    g_autoptr(GString) rule = g_string_new("|---|");
    g_string_append(out, "| |");
    for (int parity = PARITY_SAME; parity >= 0; parity--) {
        if (has_column(matrix, parity)) {
            g_string_append_printf(out, " %s |", PARITY_NAMES[parity]);
            g_string_append(rule, "--:|");
        }
    }
    g_string_append_printf(out, "\n%s\n", rule->str);
    for (size_t i = 0; i < matrix->groups->len; i++) {
        const ContextGroup *group = matrix->groups->pdata[i];
        g_autofree char *title = title_of(group);
        g_string_append(out, "| ");
        append_markdown_text(out, title);
        for (int parity = PARITY_SAME; parity >= 0; parity--) {
            if (has_column(matrix, parity)) {
                g_string_append_printf(out, " | %zu", group->counts[parity]);
            }
        }
        g_string_append(out, " |\n");
    }
}

static void append_row_markdown(GString *out, const ContextRow *row) {
    g_string_append(out, "| ");
    append_markdown_code(out, row->name);
    append_markdown_cell(out, row->airflow);
    for (size_t path = 0; path < PATH_COUNT; path++) {
        const ContextCell *cell = &row->cells[path];
        g_string_append_printf(out, " | %s", PARITY_NAMES[cell->parity]);
        if (cell->parity == PARITY_OTHER_VALUE || cell->parity == PARITY_OTHER_TYPE) {
            g_assert(cell->target);
            g_string_append(out, ": ");
            append_markdown_code(out, cell->target);
        }
    }
    g_string_append(out, " |\n");
}

/* Lists every key, but only the members that differ. */
static void append_group_markdown(GString *out, const ContextGroup *group) {
    g_autofree char *title = title_of(group);
    g_autofree char *missing = missing_members(group);
    g_autoptr(GString) rows = g_string_new(NULL);
    for (size_t i = 0; i < group->rows->len; i++) {
        if (group->section == PROBE_KEYS || needs_own_line(group, group->rows->pdata[i])) {
            append_row_markdown(rows, group->rows->pdata[i]);
        }
    }
    g_string_append(out, "\n## ");
    append_markdown_text(out, title);
    g_string_append_c(out, '\n');
    if (rows->len > 0) {
        g_string_append_printf(out,
                               "\n| Name | Airflow | %s | %s | %s |\n|---|---|---|---|---|\n%s",
                               case_path_name(PATH_OPERATOR), case_path_name(PATH_BASH),
                               case_path_name(PATH_PYTHON), rows->str);
    }
    if (*missing) {
        g_string_append(out, "\nMissing: ");
        append_markdown_code(out, missing);
        g_string_append_c(out, '\n');
    }
}

void append_context_markdown(GString *out, const ContextMatrix *matrix) {
    append_counts_markdown(out, matrix);
    append_refused(out, matrix);
    for (size_t i = 0; i < matrix->groups->len; i++) {
        const ContextGroup *group = matrix->groups->pdata[i];
        if (group->section == PROBE_KEYS || group_differs(group)) {
            append_group_markdown(out, group);
        }
    }
}

static json_t *row_json(const ContextGroup *group, const ContextRow *row) {
    json_t *cells = json_array();
    for (size_t path = 0; path < PATH_COUNT; path++) {
        const ContextCell *cell = &row->cells[path];
        json_array_append_new(cells, json_pack("{ss ss*}", "status", PARITY_NAMES[cell->parity],
                                               "target", cell->target));
    }
    return json_pack("{ss ss ss ss* so}", "section", probe_section_name(group->section), "group",
                     group->name, "name", row->name, "airflow", row->airflow, "cells", cells);
}

json_t *context_matrix_json(const ContextMatrix *matrix) {
    json_t *paths = json_array();
    for (size_t path = 0; path < PATH_COUNT; path++) {
        json_array_append_new(paths, json_string(case_path_name(path)));
    }
    json_t *rows = json_array();
    for (size_t i = 0; i < matrix->groups->len; i++) {
        const ContextGroup *group = matrix->groups->pdata[i];
        for (size_t j = 0; j < group->rows->len; j++) {
            json_array_append_new(rows, row_json(group, group->rows->pdata[j]));
        }
    }
    return json_pack("{so so}", "paths", paths, "rows", rows);
}
