/* One run, with every rule, a result for each finding, and a notification for each thing that was
 * not checked. Columns count code points, as a Location's do. */
#include "report/sarif.h"

#include "report/document.h"
#include "report/rules.h"
#include "support/paths.h"

static const char SCHEMA[] =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

static const char *level_of(Effect effect) {
    return effect == EFFECT_ADVICE ? "note" : effect_severity(effect);
}

/* In a message, a brace starts a placeholder unless it is doubled, and `[a](b)` is a link. */
static json_t *message_json(const char *text) {
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "{", "{{", 0);
    g_string_replace(escaped, "}", "}}", 0);
    if (strstr(text, "](")) {
        g_string_replace(escaped, "\\", "\\\\", 0);
        g_string_replace(escaped, "[", "\\[", 0);
        g_string_replace(escaped, "]", "\\]", 0);
    }
    return json_pack("{ss}", "text", escaped->str);
}

static json_t *rule_json(const Rule *rule) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) markdown = g_string_new(NULL);
    append_rule_explanation(text, rule, (Palette){"", "", "", "", "", ""});
    append_rule_entry(markdown, rule);
    g_autofree char *title = g_strdup_printf("%s: %s", rule->name, effect_words(rule->effect));
    json_t *json = json_pack(
        "{ss so so s{ss ss} s{ss}}", "id", rule->name, "shortDescription", message_json(title),
        "fullDescription", message_json(rule->explanation), "help", "text", text->str, "markdown",
        markdown->str, "defaultConfiguration", "level", level_of(rule->effect));
    if (rule->effect == EFFECT_UNSAFE) {
        json_object_set_new(json, "properties", json_pack("{s[s]}", "tags", "security"));
    }
    return json;
}

/* Relative to the working folder where it can be, since that is how code scanning finds a file. */
static json_t *artifact_json(const char *file) {
    g_autofree char *path = display_path(file);
    g_autofree char *escaped = g_uri_escape_string(path, "/", FALSE);
    return json_pack("{ss+}", "uri", g_path_is_absolute(path) ? "file://" : "", escaped);
}

static json_t *region_json(Range range) {
    json_t *region = json_pack("{si si}", "startLine", MAX(range.start.line, 1), "startColumn",
                               MAX(range.start.column, 1));
    if (range.end.line > 0) {
        json_object_update_new(
            region, json_pack("{si si}", "endLine", range.end.line, "endColumn", range.end.column));
    }
    return region;
}

static json_t *locations_json(const Finding *finding) {
    json_t *location =
        json_pack("{s{so so}}", "physicalLocation", "artifactLocation",
                  artifact_json(finding->range.start.file), "region", region_json(finding->range));
    if (finding->dag) {
        g_autofree char *name = g_strjoin(".", finding->dag, finding->task, NULL);
        json_object_set_new(location, "logicalLocations",
                            json_pack("[{ss}]", "fullyQualifiedName", name));
    }
    return json_pack("[o]", location);
}

/* One change for each file that the edits touch. */
static json_t *changes_json(const Finding *finding) {
    json_t *changes = json_array();
    json_t *replacements = NULL;
    for (size_t i = 0; i < finding_edit_count(finding); i++) {
        const Edit *edit = &finding->edits[i];
        if (i == 0 || !g_str_equal(edit->range.start.file, edit[-1].range.start.file)) {
            replacements = json_array();
            json_array_append_new(changes, json_pack("{so so}", "artifactLocation",
                                                     artifact_json(edit->range.start.file),
                                                     "replacements", replacements));
        }
        json_array_append_new(replacements,
                              json_pack("{so s{ss}}", "deletedRegion", region_json(edit->range),
                                        "insertedContent", "text", edit->replacement));
    }
    return changes;
}

/* What a result and a notification have in common. */
static json_t *entry_json(const Finding *finding, const char *level, const char *opening) {
    g_autofree char *text = g_strconcat(opening, finding->message, "\nFix: ", finding->fix, NULL);
    return json_pack("{ss so so}", "level", level, "message", message_json(text), "locations",
                     locations_json(finding));
}

static json_t *result_json(const Finding *finding) {
    json_t *result =
        json_pack("{ss si}", "ruleId", RULES[finding->rule]->name, "ruleIndex", (int)finding->rule);
    json_object_update_new(result, entry_json(finding, level_of(finding->effect), ""));
    if (finding_edit_count(finding) > 0) {
        json_object_set_new(result, "fixes",
                            json_pack("[{so so s{sb}}]", "description", message_json(finding->fix),
                                      "artifactChanges", changes_json(finding), "properties",
                                      "safe", finding->is_safe));
    }
    return result;
}

static json_t *driver_json(void) {
    json_t *rules = json_array();
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) {
        json_array_append_new(rules, rule_json(RULES[rule]));
    }
    return json_pack("{ss ss so}", "name", "airpact", "version", AIRPACT_VERSION, "rules", rules);
}

static json_t *invocation_json(const Findings *findings) {
    json_t *notifications = json_array();
    for (size_t i = 0; i < findings->not_checked->len; i++) {
        json_array_append_new(notifications,
                              entry_json(findings->not_checked->pdata[i], "note", "Not checked: "));
    }
    return json_pack("{sb so}", "executionSuccessful", !findings->is_vacuous,
                     "toolExecutionNotifications", notifications);
}

void append_lint_sarif(GString *out, const Findings *findings) {
    json_t *results = json_array();
    for (size_t i = 0; i < findings->found->len; i++) {
        json_array_append_new(results, result_json(findings->found->pdata[i]));
    }
    g_autoptr(json_t) log =
        json_pack("{ss ss s[{s{so} ss s[o] so}]}", "$schema", SCHEMA, "version", "2.1.0", "runs",
                  "tool", "driver", driver_json(), "columnKind", "unicodeCodePoints", "invocations",
                  invocation_json(findings), "results", results);
    append_json_document(out, log);
}
