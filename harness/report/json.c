/* Writing and reading report.json. It has one result a line, so that it can be searched and
 * compared as text. */
#include "report/json.h"

#include "judge/result_text.h"
#include "report/causes_json.h"
#include "report/context.h"
#include "report/declared_json.h"
#include "report/strict.h"

typedef enum { TEXT_REQUIRED, TEXT_OPTIONAL } MemberKind;

/* The members of a result that are text in the Result too. */
static const struct {
    const char *key;
    size_t offset;
    MemberKind kind;
} MEMBERS[] = {
    {"id", offsetof(Result, id), TEXT_REQUIRED},
    {"case", offsetof(Result, case_id), TEXT_REQUIRED},
    {"family", offsetof(Result, family), TEXT_REQUIRED},
    {"path", offsetof(Result, path), TEXT_REQUIRED},
    {"name", offsetof(Result, name), TEXT_REQUIRED},
    {"file", offsetof(Result, file), TEXT_REQUIRED},
    {"cause", offsetof(Result, cause), TEXT_OPTIONAL},
    {"symptom", offsetof(Result, root.symptom), TEXT_OPTIONAL},
    {"feature", offsetof(Result, root.feature.name), TEXT_OPTIONAL},
    {"area", offsetof(Result, root.area), TEXT_OPTIONAL},
    {"probes", offsetof(Result, probes.name), TEXT_OPTIONAL},
    {"detail", offsetof(Result, detail), TEXT_OPTIONAL},
    {"got", offsetof(Result, signature), TEXT_OPTIONAL},
    {"reason", offsetof(Result, reason), TEXT_OPTIONAL},
    {"link", offsetof(Result, link), TEXT_OPTIONAL},
    {"quarantine", offsetof(Result, quarantine), TEXT_OPTIONAL},
    {"refuses", offsetof(Result, refused_key), TEXT_OPTIONAL},
    {"lost", offsetof(Result, lost), TEXT_OPTIONAL},
};

static void append_key(GString *out, const char *key) {
    g_string_append(out, ",\"");
    g_string_append(out, key);
    g_string_append(out, "\":");
}

static void append_document(GString *out, const char *key, const char *json) {
    if (json) {
        append_key(out, key);
        g_string_append(out, json);
    }
}

static void append_result(GString *out, const Result *result) {
    g_string_append_printf(out, "{\"verdict\":\"%s\",\"standing\":\"%s\",\"line\":%d",
                           VERDICT_NAMES[result->verdict], STANDING_NAMES[result->standing],
                           result->line);
    g_string_append_printf(out, ",\"parity\":\"%s\"", VERDICT_NAMES[result->parity]);
    if (result->excused_by) {
        g_autoptr(json_t) names = deviations_json(result->excused_by);
        append_key(out, "excused_by");
        append_json(out, names);
    }
    if (result->rule) {
        g_string_append_printf(out, ",\"rule\":%d", result->rule);
    }
    if (result->cause) {
        g_string_append_printf(out, ",\"harm\":\"%s\"", HARM_NAMES[result->root.harm]);
    }
    if (result->ran_in_bash) {
        g_string_append(out, ",\"ran_in_bash\":true");
    }
    for (size_t i = 0; i < COUNT_OF(MEMBERS); i++) {
        const char *text = G_STRUCT_MEMBER(const char *, result, MEMBERS[i].offset);
        if (text) {
            append_key(out, MEMBERS[i].key);
            append_json_string(out, text_of(text));
        }
    }
    append_document(out, "scenario", result->scenario);
    append_document(out, "airflow", result->airflow.json);
    append_document(out, "predicted", result->predicted.json);
    append_document(out, "target", result->target.json);
    g_string_append_c(out, '}');
}

static json_t *tally_json(const Tally *tally) {
    json_t *counts =
        json_pack("{sIsIsI}", "results", (json_int_t)tally->results, "known",
                  (json_int_t)tally->known, "unexpected", (json_int_t)tally->unexpected);
    json_object_set_new(counts, "fixed", json_integer((json_int_t)tally->fixed));
    json_object_set_new(counts, "quarantined", json_integer((json_int_t)tally->quarantined));
    for (int verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        json_object_set_new(counts, VERDICT_NAMES[verdict],
                            json_integer((json_int_t)tally->verdicts[verdict]));
        if (tally->parity[verdict] > 0) {
            json_object_set_new(json_section(counts, "parity"), VERDICT_NAMES[verdict],
                                json_integer((json_int_t)tally->parity[verdict]));
        }
    }
    return counts;
}

static json_t *heading_json(const Run *run, const Summary *summary, const Analyses *analyses) {
    json_t *stale = json_array();
    for (size_t i = 0; i < run->stale->len; i++) {
        json_array_append_new(stale, json_string(run->stale->pdata[i]));
    }
    json_t *heading = json_pack("{si sb ss}", "format", REPORT_FORMAT, "passed", summary->passed,
                                "advice", summary->advice);
    json_object_update_new(
        heading, json_pack("{ss sO?}", "target", run->target, "greeting", run->greeting.json));
    json_object_update_new(heading, declared_json(run, &summary->declared));
    json_object_update_new(
        heading, json_pack("{ss sO?}", "airflow", run->airflow, "versions", run->versions.json));
    json_object_update_new(heading,
                           json_pack("{ss? sb ss*}", "command", run->command, "id_suffices",
                                     run->id_suffices, "shard", run->shard));
    json_object_update_new(heading,
                           json_pack("{ss ss* ss*}", "scope", SCOPE_NAMES[run->scope], "selection",
                                     run->selection, "unmeasured", run->unmeasured));
    json_object_set_new(heading, "summary", tally_json(&summary->total));
    json_object_set_new(heading, "skipped", json_integer((json_int_t)run->skipped));
    json_object_set_new(heading, "stale", stale);
    json_object_set_new(heading, "not_checked", unchecked_places_json(run->not_checked));
    json_object_set_new(heading, "causes", causes_json(summary));
    json_object_set_new(heading, "features", features_json(summary));
    json_t *strict = analyses_strict_json(analyses);
    json_t *context = analyses->context ? context_matrix_json(analyses->context) : NULL;
    json_object_update_new(heading, json_pack("{so* so*}", "strict", strict, "context", context));
    return heading;
}

void append_report_json(GString *out, const Run *run, const Summary *summary,
                        const Analyses *analyses) {
    g_autoptr(json_t) heading = heading_json(run, summary, analyses);
    append_json(out, heading);
    g_string_truncate(out, out->len - 1); /* reopens the object */
    g_string_append(out, ",\n\"results\":[");
    for (size_t i = 0; i < run->results->len; i++) {
        g_string_append(out, i > 0 ? ",\n" : "\n");
        append_result(out, run_result(run, i));
    }
    g_string_append(out, "\n]}\n");
}

/* Fails if there is no scenario. */
static bool read_documents(Run *run, const json_t *entry, Result *result) {
    json_t *json = json_object_get(entry, "scenario");
    if (!json) {
        return false;
    }
    g_autofree char *line = json_to_string(json);
    Observation airflow = observation_read(json_object_get(entry, "airflow"));
    Observation predicted = observation_read(json_object_get(entry, "predicted"));
    Observation target = observation_read(json_object_get(entry, "target"));
    result->scenario = run_keep(run, line);
    result->airflow = keep_observation(run, &airflow);
    result->predicted = keep_observation(run, &predicted);
    result->target = keep_observation(run, &target);
    return true;
}

/* Gives the key that is missing or wrong, or NULL. */
static const char *read_result(Run *run, const json_t *entry, Result *result) {
    for (size_t i = 0; i < COUNT_OF(MEMBERS); i++) {
        const json_t *member = json_object_get(entry, MEMBERS[i].key);
        if (MEMBERS[i].kind == TEXT_REQUIRED && !json_is_string(member)) {
            return MEMBERS[i].key;
        }
        G_STRUCT_MEMBER(const char *, result, MEMBERS[i].offset) =
            run_keep(run, json_string_value(member));
    }
    int verdict = index_of_name(VERDICT_NAMES, json_member_string(entry, "verdict"));
    int standing = index_of_name(STANDING_NAMES, json_member_string(entry, "standing"));
    if (verdict < 0 || standing < 0) {
        return verdict < 0 ? "verdict" : "standing";
    }
    if (verdict == VERDICT_REFUSED && !result->refused_key) {
        return "refuses";
    }
    int parity = index_of_name(VERDICT_NAMES, json_member_string(entry, "parity"));
    result->verdict = verdict;
    result->parity = parity < 0 ? verdict : parity;
    result->excused_by = read_deviations(json_object_get(entry, "excused_by"));
    result->standing = standing;
    result->line = (int)json_integer_value(json_object_get(entry, "line"));
    result->rule = (int)json_integer_value(json_object_get(entry, "rule"));
    result->ran_in_bash = json_is_true(json_object_get(entry, "ran_in_bash"));
    return read_documents(run, entry, result) ? NULL : "scenario";
}

static void read_heading(Run *run, const json_t *report) {
    run->target = run_keep(run, json_member_string(report, "target"));
    run->airflow = run_keep(run, json_member_string(report, "airflow"));
    run->command = run_keep(run, json_member_string(report, "command"));
    run->id_suffices = json_is_true(json_object_get(report, "id_suffices"));
    run->shard = run_keep(run, json_member_string(report, "shard"));
    int scope = index_of_name(SCOPE_NAMES, json_member_string(report, "scope"));
    run->scope = scope < 0 ? SCOPE_PART : (Scope)scope;
    run->selection = run_keep(run, json_member_string(report, "selection"));
    run->unmeasured = run_keep(run, json_member_string(report, "unmeasured"));
    run->not_checked = unchecked_places_read(json_object_get(report, "not_checked"));
    run->greeting = greeting_read(json_incref(json_object_get(report, "greeting")));
    run->versions = versions_read(json_incref(json_object_get(report, "versions")));
    run->deviations = read_deviations(json_object_get(report, "deviations"));
    run->waived_rules = read_waived_rules(json_object_get(report, "contract"));
    run->skipped = (size_t)json_integer_value(json_object_get(report, "skipped"));
    const json_t *stale = json_object_get(report, "stale");
    for (size_t i = 0; i < json_array_size(stale); i++) {
        g_ptr_array_add(run->stale,
                        (char *)run_keep(run, json_text(json_array_get(stale, i)).data));
    }
}

static bool read_report(Run *run, const json_t *report, const char *path, GError **error) {
    json_int_t format = json_integer_value(json_object_get(report, "format"));
    if (format > REPORT_FORMAT) {
        return set_error(error, "%s: format %d needs a newer airpact", path, (int)format);
    }
    read_heading(run, report);
    const json_t *results = json_object_get(report, "results");
    if (format != REPORT_FORMAT || !json_is_array(results) || !run->target || !run->airflow) {
        return set_error(error, "%s: not a report.json that `airpact run` wrote", path);
    }
    g_array_set_size(run->results, (unsigned)json_array_size(results));
    for (size_t i = 0; i < run->results->len; i++) {
        const char *flaw = read_result(run, json_array_get(results, i), run_result(run, i));
        if (flaw) {
            return set_error(error, "%s: result %zu has no valid \"%s\"", path, i + 1, flaw);
        }
    }
    read_root_causes(run, report);
    return true;
}

Run *report_json_read(const char *path, GError **error) {
    g_autoptr(json_t) report = json_read_file(path, error);
    g_autoptr(Run) run = run_new();
    return report && read_report(run, report, path, error) ? g_steal_pointer(&run) : NULL;
}
