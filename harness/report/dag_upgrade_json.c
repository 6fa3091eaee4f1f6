/* The JSON of `airpact upgrade`, which docs/upgrade.md specifies. Each change has a line. */
#include "report/dag_upgrade.h"
#include "report/document.h"
#include "report/fix.h"
#include "report/html.h"

enum { UPGRADE_FORMAT = 1 };

static json_t *place_json(Location at, const char *dag, const char *task, const char *field) {
    json_t *object = file_line_json(at.file, at.line);
    json_object_update_new(object, json_pack("{si ss? ss? ss?}", "column", at.column, "dag", dag,
                                             "task", task, "field", field));
    return object;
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

static void add_lists(json_t *report, const DagComparison *comparison) {
    json_t *causes = json_array();
    json_t *changes = json_array();
    for (size_t i = 0; i < comparison->groups->len; i++) {
        const UpgradeGroup *group = &g_array_index(comparison->groups, UpgradeGroup, i);
        json_array_append_new(causes, group_json(group));
        for (size_t k = 0; k < group->change_count; k++) {
            json_array_append_new(changes, change_json(group, &group->changes[k]));
        }
    }
    json_t *gaps = json_array();
    for (size_t i = 0; i < comparison->not_checked->len; i++) {
        json_array_append_new(gaps,
                              gap_json(&g_array_index(comparison->not_checked, NotCompared, i)));
    }
    json_object_update_new(
        report, json_pack("{so so so}", "causes", causes, "changes", changes, "not_checked", gaps));
}

void append_dag_upgrade_json(GString *out, const DagComparison *comparison, const Fix *fix) {
    g_autofree char *pin =
        comparison->pin_file ? g_utf8_make_valid(comparison->pin_file, -1) : NULL;
    g_autoptr(json_t) report = json_pack(
        "{si ss ss ss? ss sI sI sI sI sI sb sb}", "format", UPGRADE_FORMAT, "from",
        comparison->from->version, "to", comparison->to->version, "pinned_in", pin, "at",
        comparison->at, "files", (json_int_t)comparison->files, "dags",
        (json_int_t)comparison->dags, "tasks", (json_int_t)comparison->tasks, "fields",
        (json_int_t)comparison->fields, "dated_fields", (json_int_t)comparison->dated_fields,
        "nothing_checked", comparison->is_vacuous, "is_proof", dag_comparison_is_proof(comparison));
    add_lists(report, comparison);
    add_fix_json(report, fix);
    append_json_document(out, report);
}

bool append_dag_upgrade_html(GString *out, const DagComparison *comparison, const Fix *fix,
                             GError **error) {
    static const char *const SCRIPTS[] = {"difference.js", "upgrade.js", NULL};
    g_autoptr(GString) json = g_string_new(NULL);
    append_dag_upgrade_json(json, comparison, fix);
    return append_html(out, (Text){json->str, json->len}, SCRIPTS, error);
}
