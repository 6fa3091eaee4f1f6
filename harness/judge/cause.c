/* Words a symptom. A loud result's is read from the target's error; a silent one's from the first
 * place where the two outputs part, traced back to the tag that printed it. */
#include "judge/cause.h"

#include "judge/difference.h"
#include "judge/subject.h"

enum { LONGEST_MESSAGE = 100 };

static const char OWN_MACROS[] = "the DAG's own macros are not in the context";

/* Whether the first name of `chain` is among a scenario's `macro_names`. */
static bool is_dag_macro(const char *macro_names, const char *chain) {
    return macro_names && text_is_one_of((Text){chain, strcspn(chain, ".")}, macro_names);
}

/* The first group of `pattern` in `text`, or NULL. */
static char *capture(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

char *generalise_message(const char *message) {
    g_autoptr(GRegex) particulars =
        g_regex_new("(?s)\\n.*|'(?![\\w. ]+')[^']*'|\\b(0x[0-9a-f]+|\\d+)\\b", 0, 0, NULL);
    g_autofree char *general = g_regex_replace_literal(particulars, message, -1, 0, "…", 0, NULL);
    return g_utf8_substring(general, 0, MIN(g_utf8_strlen(general, -1), LONGEST_MESSAGE));
}

/* The name, filter or member that `message` says is missing, or NULL. `scenario` is the line that
 * was sent, searched as text for what a member belongs to. */
static char *missing_thing(Text scenario, const char *macro_names, const char *message) {
    g_autofree char *name = capture("^'(\\w+)' is undefined", message);
    if (name) {
        return is_dag_macro(macro_names, name)
                   ? g_strdup(OWN_MACROS)
                   : g_strdup_printf("`%s` is not in the context", name);
    }
    g_autofree char *filter = capture("^No filter named '(\\w+)'", message);
    if (filter) {
        return g_strdup_printf("there is no filter `%s`", filter);
    }
    g_autofree char *member = capture("has no attribute '(\\w+)'", message);
    g_autofree char *type = capture("^'([\\w.]+)(?: object'|' object) has no attribute", message);
    g_autofree char *owner = member ? owner_of_member(scenario, member, type) : NULL;
    if (owner && has_chosen_members(owner)) {
        return g_strdup_printf("`%s` lacks an entry that Airflow has", owner);
    }
    if (owner) {
        return g_strdup_printf("`%s` has no `%s`", owner, member);
    }
    return type && member ? g_strdup_printf("the type `%s` has no `%s`", type, member) : NULL;
}

static char *cause_of_error(Text scenario, const char *macro_names, ObservedError error) {
    char *missing = missing_thing(scenario, macro_names, error.message);
    if (missing) {
        return missing;
    }
    g_autofree char *general = generalise_message(error.message);
    return g_strdup_printf("fails with %s%s%s", error.type, *general ? ": " : "", general);
}

char *cause_of_failure(const Result *result) {
    g_auto(SentScenario) scenario = sent_scenario_parse(text_of(result->scenario));
    return cause_of_error(scenario.line, scenario.macro_names, result->target.error);
}

/* Says how the task should have failed. A deviation's prediction is not Airflow's answer. */
static char *failure_due(const Evidence *evidence) {
    if (evidence->stock->executed) {
        return g_strconcat("its deviations predict ", evidence->predicted->error.type, NULL);
    }
    return g_strconcat("Airflow fails with ", evidence->stock->error.type, NULL);
}

static char *loud_cause(const Evidence *evidence) {
    const SentScenario *scenario = evidence->scenario;
    ObservedError error = evidence->observation->error;
    if (evidence->predicted->executed) {
        return cause_of_error(scenario->line, scenario->macro_names, error);
    }
    char *missing = missing_thing(scenario->line, scenario->macro_names, error.message);
    if (missing) {
        return missing;
    }
    g_autofree char *due = failure_due(evidence);
    return g_strdup_printf("fails with %s where %s", error.type, due);
}

/* Whether Airflow's text goes on with six digits of a second where the target's doesn't. */
static bool loses_fraction(Text recorded, size_t offset) {
    /* By bytes, since `offset` may be inside a character. */
    g_autoptr(GRegex) fraction =
        g_regex_new("(?<=\\d\\d)\\.\\d{6}(?=[+-]\\d\\d)", G_REGEX_RAW, 0, NULL);
    return g_regex_match_full(fraction, recorded.data, (gssize)recorded.length, (int)offset,
                              G_REGEX_MATCH_ANCHORED, NULL, NULL);
}

/* Says how the target's value differs from the one that Airflow `printed`. `there` is the target's
 * text from the place of that value on. */
static const char *describe_difference(Printed printed, Text there, TaskPath path) {
    bool asks = text_find(printed.tag, TEXT("is defined"), 0) != TEXT_NOT_FOUND;
    if (asks && text_starts_with(there, TEXT("False"))) {
        return "is not defined";
    }
    bool vanished = printed.following.length > 0 ? text_starts_with(there, printed.following)
                                                 : there.length == 0;
    if (vanished || (path == PATH_BASH && text_starts_with(there, TEXT("''")))) {
        return "is empty";
    }
    return "has another value";
}

static char *text_cause(const Evidence *evidence, Text source, Leaf leaf) {
    Text recorded = json_text(leaf.recorded);
    Text observed = json_text(leaf.observed);
    if (evidence->scenario->path == PATH_BASH && same_but_for("'\"\\", recorded, observed)) {
        return g_strdup(evidence->target->deviations & DEVIATION_SHELL_QUOTING
                            ? "a bash value is not quoted for the place where it stands"
                            : "bash values are quoted, yet shell-quoting is not declared");
    }
    if (same_but_for(" \t\r\n", recorded, observed)) {
        return g_strdup("only whitespace differs");
    }
    size_t offset = first_differing_offset(recorded, observed);
    if (loses_fraction(recorded, offset)) {
        return g_strdup("a date loses its fraction of a second");
    }
    Printed printed = printed_at(source, recorded, offset);
    g_autofree char *subject = subject_of_tag(source, printed.tag);
    if (!subject) {
        return g_strdup("text differs that no name in the context explains");
    }
    if (is_dag_macro(evidence->scenario->macro_names, subject)) {
        return g_strdup(OWN_MACROS);
    }
    Text there = text_from(observed, MIN(printed.start, observed.length));
    return g_strdup_printf("`%s` %s", subject,
                           describe_difference(printed, there, evidence->scenario->path));
}

/* A runtime that drops one of the DAG's options differs in many ways, for one reason. */
static const char *option_cause(const Evidence *evidence) {
    if (evidence->scenario->jinja) {
        return "differs under the DAG's Jinja options";
    }
    if (evidence->scenario->native) {
        return "differs under native rendering";
    }
    bool must_fail = g_str_equal(evidence->predicted->error.type, "UndefinedError");
    bool is_lenient = evidence->target->deviations & DEVIATION_LENIENT_UNDEFINED;
    if (must_fail && is_lenient && evidence->scenario->asks_for_strict) {
        return "stays lenient in a DAG that asks for StrictUndefined";
    }
    return NULL;
}

static char *silent_cause(const Evidence *evidence) {
    const Observation *answer = evidence->predicted;
    const char *option = option_cause(evidence);
    if (option) {
        return g_strdup(option);
    }
    if (!answer->executed) {
        g_autofree char *due = failure_due(evidence);
        return g_strconcat("executes where ", due, NULL);
    }
    Leaf leaf = differing_leaf(evidence->scenario, answer, evidence->observation);
    if (!json_is_string(leaf.source)) {
        return g_strdup("a field that is not text arrives changed");
    }
    if (!json_is_string(leaf.recorded) || !json_is_string(leaf.observed)) {
        return g_strdup("a field of text arrives as another type");
    }
    Text source = written_source(evidence->scenario, leaf.source);
    if (source.data != json_string_value(leaf.source) && json_equal(leaf.source, leaf.observed)) {
        return g_strdup("a template file's name arrives in place of its text");
    }
    return text_cause(evidence, source, leaf);
}

char *find_cause(const Evidence *evidence) {
    return evidence->observation->executed ? silent_cause(evidence) : loud_cause(evidence);
}
