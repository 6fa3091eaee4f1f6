/* Describing a result. Long texts are cut to the stretch around their first difference. */
#include "judge/result_text.h"

#include "judge/outcome.h"
#include "support/terminal.h"

enum { SHOWN_CHARACTERS = 240, LEAD_IN_CHARACTERS = 60 };

static const char *const STANDING_NOTES[] = {
    [STANDING_CHANGED] = "this is a known gap, but it now differs in another way",
    [STANDING_FIXED] = "this known gap is fixed; `airpact accept` removes its entry",
};

/* A lone string stands as it is; anything else as JSON, where its type shows. */
static GString *describe_fields(json_t *fields, bool quoted) {
    GString *text = g_string_new(NULL);
    json_t *only =
        json_object_size(fields) == 1 ? json_object_iter_value(json_object_iter(fields)) : NULL;
    if (json_is_string(only)) {
        g_string_append(text, quoted ? "\"" : "");
        g_string_append_len(text, json_string_value(only), (gssize)json_string_length(only));
        g_string_append(text, quoted ? "\"" : "");
    } else {
        append_json(text, only ? only : fields);
    }
    return text;
}

static GString *describe_outcome(const json_t *outcome) {
    if (outcome_executed(outcome)) {
        return describe_fields(outcome_fields(outcome), true);
    }
    GString *text = g_string_new(NULL);
    const char *message = outcome_error(outcome, "message");
    if (outcome_refusal(outcome)) {
        g_string_printf(text, "refuses the task: %s", outcome_refusal(outcome));
    } else if (*outcome_error(outcome, "type")) {
        g_string_printf(text, "fails with %s%s%s", outcome_error(outcome, "type"),
                        *message ? ": " : "", message);
    } else if (outcome) {
        append_json(text, outcome);
    }
    return text;
}

char *outcome_in_words(const json_t *outcome) {
    g_autoptr(GString) text = describe_outcome(outcome);
    GString *line = g_string_new(NULL);
    append_visible(line, (Text){text->str, text->len});
    if (g_strcmp0(json_member_string(outcome, "state"), "up_for_retry") == 0) {
        g_string_append(line, " (up for retry)");
    }
    return g_string_free(line, FALSE);
}

static bool starts_character(char byte) {
    return ((unsigned char)byte & 0xC0) != 0x80;
}

/* A little before the first byte at which `a` and `b` differ, if that would else be cut off. */
static size_t window_start(const GString *a, const GString *b) {
    size_t shared = 0;
    while (shared < a->len && shared < b->len && a->str[shared] == b->str[shared]) {
        shared++;
    }
    size_t start = shared > SHOWN_CHARACTERS - LEAD_IN_CHARACTERS ? shared - LEAD_IN_CHARACTERS : 0;
    while (!starts_character(a->str[start])) {
        start--;
    }
    return start;
}

static char *window(const GString *text, size_t start) {
    size_t end = MIN(text->len, start + SHOWN_CHARACTERS);
    while (!starts_character(text->str[end])) {
        end++;
    }
    GString *shown = g_string_new(start > 0 ? "…" : "");
    append_visible(shown, (Text){text->str + start, end - start});
    g_string_append(shown, end < text->len ? "…" : "");
    return g_string_free(shown, FALSE);
}

static char *describe_given(json_t *scenario) {
    json_object_del(scenario, "id");
    json_object_del(scenario, "path");
    json_object_del(scenario, "fields");
    g_autoptr(GString) text = g_string_new(NULL);
    append_json(text, scenario);
    return json_object_size(scenario) > 0 ? window(text, 0) : NULL;
}

static char *rerun_command(const Run *run, const Result *result) {
    GString *command = g_string_new(run->command);
    g_string_append(command, " --id ");
    append_shell_word(command, result->id);
    g_string_append_c(command, ' ');
    append_shell_word(command, result->file);
    return g_string_free(command, FALSE);
}

ResultText result_text(const Result *result) {
    g_autoptr(json_t) scenario = result_parse(result->scenario);
    g_autoptr(GString) template = describe_fields(outcome_fields(scenario), false);
    g_autoptr(json_t) answer = result_parse(result->airflow);
    g_autoptr(json_t) observation = result_parse(result->target);
    g_autoptr(GString) airflow = describe_outcome(answer);
    g_autoptr(GString) target = describe_outcome(observation);
    size_t start = window_start(airflow, target);
    return (ResultText){window(template, 0), describe_given(scenario),
                        result->airflow ? window(airflow, start) : NULL,
                        result->target ? window(target, start) : NULL};
}

static void append_labelled(GString *out, const char *indent, const char *label, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        g_string_append_printf(out, "%s%-9s ", indent, line == lines ? label : "");
        append_printable(out, text_of(*line));
        g_string_append_c(out, '\n');
    }
}

void append_result_text(GString *out, const Run *run, const Result *result, const char *indent) {
    g_auto(ResultText) text = result_text(result);
    append_labelled(out, indent, "cause", result->cause);
    append_labelled(out, indent, "detail", result->detail);
    append_labelled(out, indent, "note", STANDING_NOTES[result->standing]);
    append_labelled(out, indent, "template", text.template);
    append_labelled(out, indent, "given", text.given);
    append_labelled(out, indent, "airflow", text.airflow);
    append_labelled(out, indent, "target", text.target);
    g_autofree char *rerun = rerun_command(run, result);
    append_labelled(out, indent, "rerun", rerun);
}

void result_text_clear(ResultText *text) {
    g_free(text->template);
    g_free(text->given);
    g_free(text->airflow);
    g_free(text->target);
}
