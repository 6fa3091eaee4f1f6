/* The JSON of `airpact upgrade`, which docs/upgrade.md specifies. Each change has a line. */
#include "report/dag_upgrade.h"
#include "report/fix.h"
#include "report/github.h"
#include "report/html.h"
#include "support/paths.h"

enum { UPGRADE_FORMAT = 1 };

static json_t *place_json(Location at, const char *dag, const char *task, const char *field) {
    g_autofree char *path = display_path(at.file);
    g_autofree char *file = g_utf8_make_valid(path, -1);
    return json_pack("{ss si si ss? ss? ss?}", "file", file, "line", at.line, "column", at.column,
                     "dag", dag, "task", task, "field", field);
}

static json_t *change_json(const UpgradeGroup *group, const FieldChange *change) {
    json_t *object = place_json(change->location, change->dag, change->task, change->field);
    json_object_update_new(
        object,
        json_pack("{ss ss? sb ss ss ss ss ss ss}", "run_type", RUN_KIND_NAMES[change->run],
                  "run_start", change->run_start, "first_run", change->is_first_run, "kind",
                  change_kind_name(change->fails), "cause", group->name, "reads", change->reads,
                  "old", change->old_text, "new", change->new_text, "fix", change->fix));
    return object;
}

static json_t *group_json(const UpgradeGroup *group) {
    return json_pack("{ss ss ss ss sI sI sI}", "cause", group->name, "kind",
                     change_kind_name(group->fails), "title", group->title, "explanation",
                     group->explanation, "changes", (json_int_t)group->change_count, "tasks",
                     (json_int_t)group->tasks, "dags", (json_int_t)group->dags);
}

static json_t *gap_json(const NotCompared *gap) {
    json_t *object = place_json(gap->location, gap->dag, gap->task, gap->field);
    json_object_update_new(object, json_pack("{ss ss sb}", "reason", gap->reason, "fix", gap->fix,
                                             "spoils_proof", !gap->is_harmless));
    return object;
}

/* Appends an item to the open list, on a line of its own, and frees it. */
static void append_item(GString *out, json_t *item) {
    g_string_append(out, out->str[out->len - 1] == '[' ? "\n" : ",\n");
    append_json(out, item);
    json_decref(item);
}

void append_dag_upgrade_json(GString *out, const DagComparison *comparison, const Fix *fix) {
    g_autofree char *pin =
        comparison->pin_file ? g_utf8_make_valid(comparison->pin_file, -1) : NULL;
    g_autoptr(json_t) head = json_pack(
        "{si ss ss ss? ss sI sI sI sI sI sb sb}", "format", UPGRADE_FORMAT, "from",
        comparison->from->version, "to", comparison->to->version, "pinned_in", pin, "at",
        comparison->at, "files", (json_int_t)comparison->files, "dags",
        (json_int_t)comparison->dags, "tasks", (json_int_t)comparison->tasks, "fields",
        (json_int_t)comparison->fields, "dated_fields", (json_int_t)comparison->dated_fields,
        "nothing_checked", comparison->is_vacuous, "is_proof", dag_comparison_is_proof(comparison));
    append_json(out, head);
    g_string_append(g_string_truncate(out, out->len - 1), ",\n\"causes\": [");
    const GArray *groups = comparison->groups;
    for (size_t i = 0; i < groups->len; i++) {
        append_item(out, group_json(&g_array_index(groups, UpgradeGroup, i)));
    }
    g_string_append(out, "],\n\"changes\": [");
    for (size_t i = 0; i < groups->len; i++) {
        const UpgradeGroup *group = &g_array_index(groups, UpgradeGroup, i);
        for (size_t k = 0; k < group->change_count; k++) {
            append_item(out, change_json(group, &group->changes[k]));
        }
    }
    g_string_append(out, "],\n\"not_checked\": [");
    for (size_t i = 0; i < comparison->not_checked->len; i++) {
        append_item(out, gap_json(&g_array_index(comparison->not_checked, NotCompared, i)));
    }
    g_string_append(out, "]}\n");
    add_fix_json(out, fix);
    escape_ci_commands(out);
}

bool append_dag_upgrade_html(GString *out, const DagComparison *comparison, const Fix *fix,
                             GError **error) {
    static const char *const SCRIPTS[] = {"difference.js", "upgrade.js", NULL};
    g_autoptr(GString) json = g_string_new(NULL);
    append_dag_upgrade_json(json, comparison, fix);
    return append_html(out, (Text){json->str, json->len}, SCRIPTS, error);
}
