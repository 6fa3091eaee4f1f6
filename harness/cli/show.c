/* airpact show: each selected scenario as JSON, and what Airflow answered. */
#include "cli/answers.h"
#include "cli/cases.h"
#include "cli/command.h"
#include "cli/version.h"
#include "support/json.h"
#include "support/terminal.h"

static RecordingStatus look_up(Recordings *recordings, const CaseScenario *scenario, json_t **row,
                               GError **error) {
    for (unsigned variant = 0; variant < variant_count(scenario->owner); variant++) {
        const Observation *answer;
        RecordingStatus status = recordings_answer(recordings, scenario, variant, &answer, error);
        if (status != RECORDING_FOUND) {
            return status;
        }
        row[variant] = answer->json;
    }
    return RECORDING_FOUND;
}

static void print_json(const CaseScenario *scenario, RecordingStatus status, json_t *const *row) {
    static const char *const status_names[] = {"current", "missing", "stale"};
    const Case *item = scenario->owner;
    json_t *answers = json_object();
    for (unsigned variant = 0; variant < VARIANT_COUNT && row[variant]; variant++) {
        json_object_set(answers, variant_name(variant), row[variant]);
    }
    g_autofree char *file = g_filename_display_name(item->file->shown);
    g_autoptr(json_t) line =
        json_pack("{ss ss ss si so ss so}", "id", scenario->id, "name", item->name, "file", file,
                  "line", item->line, "scenario", case_scenario_parse(scenario), "recording",
                  status_names[status], "airflow", answers);
    g_autofree char *text = json_to_string(line);
    puts(text);
}

static void print_scenario(const CaseScenario *scenario, RecordingStatus status) {
    print_safely(stdout, "  %s\n", scenario->json);
    if (status != RECORDING_FOUND) {
        printf("    unrecorded%s: run 'airpact record' on its file\n",
               status == RECORDING_STALE ? ", since the case has changed" : "");
    }
}

static bool show_case(Recordings *recordings, CaseGroup group, bool as_json, GError **error) {
    AnswerTable answers = {{NULL}};
    if (!as_json) {
        print_case_heading("", group.item);
    }
    for (size_t i = 0; i < group.count; i++) {
        json_t **row = answers[group.scenarios[i] - group.item->scenarios];
        RecordingStatus status = look_up(recordings, group.scenarios[i], row, error);
        if (status == RECORDING_BROKEN) {
            return false;
        }
        if (as_json) {
            print_json(group.scenarios[i], status, row);
        } else {
            print_scenario(group.scenarios[i], status);
        }
    }
    if (!as_json) {
        print_answers(group.item, answers);
    }
    return true;
}

Status command_show(CommandLine *line, GError **error) {
    g_autofree char *version = NULL;
    gboolean as_json = FALSE;
    const GOptionEntry entries[] = {
        {"airflow", 0, 0, G_OPTION_ARG_STRING, &version,
         help_with_default_airflow("Show this version's answers"), "VERSION"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print a line of JSON for each scenario"},
        {NULL}};
    command_line_add(line, entries);
    g_autoptr(Corpus) corpus = parse_cases(line, &version, error);
    if (!corpus) {
        return STATUS_NO_PROOF;
    }
    settle_airflow_version(&version, corpus);
    g_autoptr(Recordings) recordings = recordings_open(version, error);
    bool ok = recordings;
    for (CaseGroup group = {NULL}; ok && next_case(corpus, &group);) {
        ok = show_case(recordings, group, as_json, error);
    }
    return ok ? STATUS_PASSED : STATUS_NO_PROOF;
}
