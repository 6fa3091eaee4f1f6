/* An upgrade of DAGs as text: each cause, with examples of old and new side by side. */
#include "report/dag_upgrade.h"

#include "report/columns.h"
#include "report/github.h"
#include "support/paths.h"

enum { EXAMPLES = 3, MOST_EXAMPLES = 6, LINE_WIDTH = 100, COLUMN_WIDTH = 46 };

char *place_words(Location at, const char *dag, const char *task, const char *field) {
    g_autofree char *file = display_path(at.file);
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%s:%d", file, at.line);
    if (dag) {
        g_string_append_printf(out, ": DAG %s", dag);
    }
    if (task) {
        g_string_append_printf(out, ", task %s", task);
    }
    if (field && *field) {
        g_string_append_printf(out, ", %s", field);
    }
    return g_string_free(out, FALSE);
}

static void append_side_by_side(GString *out, char *old, char *new, size_t width) {
    g_autoptr(GString) rows = g_string_new(NULL);
    append_columns(rows, (char *[]){old, new, NULL}, width);
    g_auto(GStrv) lines = g_strsplit(rows->str, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        append_inert_line(out, "    ", g_strchomp(*line));
    }
}

static void append_example(GString *out, const DagComparison *comparison, const FieldChange *change,
                           Palette palette) {
    g_autofree char *place =
        place_words(change->location, change->dag, change->task, change->field);
    append_inert(g_string_append(out, "\n  "), place);
    g_string_append_printf(out, " %s(%s%s run%s%s)%s\n", palette.dim,
                           change->is_first_run ? "a first " : "", RUN_KIND_NAMES[change->run],
                           change->run_start ? " at " : "",
                           change->run_start ? change->run_start : "", palette.reset);
    g_autofree char *old = NULL;
    g_autofree char *new = NULL;
    change_excerpts(change, &old, &new);
    g_autofree char *old_head = g_strconcat("Airflow ", comparison->from->version, NULL);
    g_autofree char *new_head = g_strconcat("Airflow ", comparison->to->version, NULL);
    size_t width = CLAMP(MAX(widest_line(old), widest_line(new)), strlen(old_head), COLUMN_WIDTH);
    g_string_append(out, palette.dim);
    append_side_by_side(out, old_head, new_head, width);
    g_string_append(out, palette.reset);
    g_auto(GStrv) old_lines = g_strsplit(old, "\n", -1);
    g_auto(GStrv) new_lines = g_strsplit(new, "\n", -1);
    for (size_t i = 0; old_lines[i] && new_lines[i]; i++) {
        append_side_by_side(out, old_lines[i], new_lines[i], width);
    }
    append_inert_line(out, "    fix: ", change->fix);
}

static bool is_like_any(const GPtrArray *examples, const FieldChange *change, bool by_reads) {
    for (size_t i = 0; i < examples->len; i++) {
        const FieldChange *other = examples->pdata[i];
        if (by_reads ? g_str_equal(other->reads, change->reads)
                     : g_str_equal(other->dag, change->dag)) {
            return true;
        }
    }
    return false;
}

GPtrArray *choose_examples(const UpgradeGroup *group, bool everything) {
    GPtrArray *examples = g_ptr_array_new();
    /* Each removed name has a fix of its own. */
    size_t most = group->why == WHY_REMOVED_NAME ? MOST_EXAMPLES : EXAMPLES;
    for (size_t i = 0; i < group->change_count; i++) {
        if (everything ||
            (examples->len < most && !is_like_any(examples, &group->changes[i], true))) {
            g_ptr_array_add(examples, (FieldChange *)&group->changes[i]);
        }
    }
    for (size_t i = 0; i < group->change_count && examples->len < EXAMPLES; i++) {
        if (!is_like_any(examples, &group->changes[i], false)) {
            g_ptr_array_add(examples, (FieldChange *)&group->changes[i]);
        }
    }
    return examples;
}

static void append_reads(GString *out, const UpgradeGroup *group) {
    g_autoptr(GPtrArray) reads = g_ptr_array_new();
    for (size_t i = 0; i < group->change_count; i++) {
        const char *path = group->changes[i].reads;
        if (*path && !g_ptr_array_find_with_equal_func(reads, path, g_str_equal, NULL)) {
            g_ptr_array_add(reads, (char *)path);
        }
    }
    if (reads->len > 0) {
        g_ptr_array_add(reads, NULL);
        g_autofree char *list = g_strjoinv(", ", (char **)reads->pdata);
        append_inert_line(out, "  They read: ", list);
    }
}

static void append_group(GString *out, const DagComparison *comparison, const UpgradeGroup *group,
                         Palette palette, bool everything) {
    g_string_append_printf(out, "\n%s%s%s:%s %s%s%s %s[%s]%s\n  ", palette.bold,
                           group->fails ? palette.red : palette.yellow,
                           group->fails ? "will fail" : "silent", palette.reset, palette.bold,
                           group->title, palette.reset, palette.dim, group->name, palette.reset);
    if (group->tasks) {
        g_string_append_printf(out, "%zu task%s in ", group->tasks, plural(group->tasks));
    }
    g_string_append_printf(out, "%zu DAG%s.\n", group->dags, plural(group->dags));
    append_paragraph(out, group->explanation, "  ", LINE_WIDTH);
    append_reads(out, group);
    g_autoptr(GPtrArray) examples = choose_examples(group, everything);
    for (size_t i = 0; i < examples->len; i++) {
        append_example(out, comparison, examples->pdata[i], palette);
    }
    if (examples->len < group->change_count) {
        g_string_append_printf(out, "\n  … and %zu more (--all shows them)\n",
                               group->change_count - examples->len);
    }
}

/* Gives how many it left out. The first of those that spoil the proof are always shown. */
static size_t append_gaps(GString *out, const DagComparison *comparison, bool everything) {
    enum { GAPS_SHOWN = 5 };
    size_t shown = 0;
    for (size_t i = 0; i < comparison->not_checked->len; i++) {
        const NotCompared *gap = &g_array_index(comparison->not_checked, NotCompared, i);
        if (everything || (!gap->is_harmless && shown < GAPS_SHOWN)) {
            g_autofree char *place = place_words(gap->location, gap->dag, gap->task, gap->field);
            append_inert_line(out, shown++ ? "  " : "\nNot checked\n  ", place);
            append_inert_line(out, "    ", gap->reason);
            append_inert_line(out, "    fix: ", gap->fix);
        }
    }
    return comparison->not_checked->len - shown;
}

void append_upgrade_totals(GString *out, const DagComparison *comparison, size_t unlisted) {
    size_t total = comparison->changes->len;
    size_t failing = 0;
    for (size_t i = 0; i < total; i++) {
        failing += g_array_index(comparison->changes, FieldChange, i).fails;
    }
    g_string_append_printf(out, "\n%zu change%s", total, plural(total));
    if (total > 0) {
        g_string_append_printf(out, ": %zu silent, %zu will fail", total - failing, failing);
    } else if (!dag_comparison_is_proof(comparison)) {
        g_string_append(out, " found, but not all could be checked");
    }
    g_string_append_printf(out, ". Compared %zu field%s in %zu task%s of %zu DAG%s",
                           comparison->fields, plural(comparison->fields), comparison->tasks,
                           plural(comparison->tasks), comparison->dags, plural(comparison->dags));
    if (comparison->not_checked->len) {
        g_string_append_printf(out, "; %u not checked%s", comparison->not_checked->len,
                               unlisted ? " (--all lists them)" : "");
    }
    g_string_append(out, ".\n");
}

void append_manual_run_note(GString *out, const DagComparison *comparison) {
    if (comparison->dated_fields) {
        g_string_append_printf(
            out,
            "\nManual runs are taken to have a logical date, as the UI gives them. On Airflow %s, "
            "`airflow dags trigger`\ngives none unless it is asked to, and %zu field%s would then "
            "lack a date.\n",
            comparison->to->version, comparison->dated_fields, plural(comparison->dated_fields));
    }
}

void append_dag_upgrade_text(GString *out, const DagComparison *comparison, Palette palette,
                             bool everything) {
    g_string_append_printf(out, "From Airflow %s", comparison->from->version);
    if (comparison->pin_file) {
        append_inert(g_string_append(out, " (by the pin in "), comparison->pin_file);
        g_string_append_c(out, ')');
    }
    g_string_append_printf(out, " to %s, at %s\n", comparison->to->version, comparison->at);
    for (size_t i = 0; i < comparison->groups->len; i++) {
        append_group(out, comparison, &g_array_index(comparison->groups, UpgradeGroup, i), palette,
                     everything);
    }
    size_t unlisted = append_gaps(out, comparison, everything);
    append_manual_run_note(out, comparison);
    append_upgrade_totals(out, comparison, unlisted);
}
