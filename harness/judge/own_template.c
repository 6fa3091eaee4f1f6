/* Judges a user's own template. It starts from the ordinary verdict, and corrects that where a
 * user's question is another. */
#include "judge/own_template.h"

#include "judge/arguments/reading.h"
#include "judge/contract.h"
#include "judge/outcome.h"
#include "support/terminal.h"

enum { SHOWN_BYTES = 400, LEAD_IN_BYTES = 200 };

static const char THROUGH_ENV[] =
    "pass the value as env={\"NAME\": \"{{ value }}\"} with append_env=True, and write \"$NAME\"";

/* How quoting changes a command: by what Airflow's reading has more of than the target's, or less.
 * The first row that applies names the difference. */
static const struct {
    Count count;
    bool is_more_on_airflow;
    const char *cause;
    const char *portable;
} DIFFERENCES[] = {
    {COUNT_OPERATORS, true, "an operator in a value arrives as text",
     "write operators in the template's own text, or run a whole command with "
     "bash -c '{{ value }}'"},
    {COUNT_EXPANSIONS, true, "a `$` or a backtick in a value is not expanded",
     "write the expansion in the template's own text, as in \"$HOME\"/{{ value }}"},
    {COUNT_TILDES, true, "a `~` in a value is not expanded",
     "write the tilde in the template's own text, as in ~/{{ value }}"},
    {COUNT_PATTERNS, true, "a pattern in a value is not expanded",
     "write the pattern in the template's own text, as in *.{{ value }}; if it is meant as text, "
     "write '{{ value }}'"},
    {COUNT_EMPTY_WORDS, false, "an empty value becomes an argument",
     "write {% if value %}{{ value }}{% endif %} for no argument, or \"{{ value }}\" for an empty "
     "one"},
    {COUNT_WORDS, true, "a value of several words stays one argument",
     "write {% for word in value.split() %}{{ word }} {% endfor %} for several arguments (a list "
     "needs no split), or \"{{ value }}\" for one"},
    {COUNT_QUOTES, false, "quotes or backslashes reach the program as text", THROUGH_ENV},
};

/* The index of the first line that differs, or -1. */
static gssize first_difference(const Reading *left, const Reading *right) {
    size_t shared = MIN(left->lines->len, right->lines->len);
    for (size_t i = 0; i < shared; i++) {
        if (!g_str_equal(left->lines->pdata[i], right->lines->pdata[i])) {
            return (gssize)i;
        }
    }
    return left->lines->len == right->lines->len ? -1 : (gssize)shared;
}

bool have_same_arguments(Text left, Text right) {
    g_auto(Reading) of_left = read_command(left);
    g_auto(Reading) of_right = read_command(right);
    return first_difference(&of_left, &of_right) < 0;
}

static const char *line_at(const Reading *reading, size_t index) {
    return index < reading->lines->len ? reading->lines->pdata[index] : "(nothing)";
}

/* Appends `line`, or of a long one the stretch around its first difference from `other`. */
static void append_arguments(GString *out, const char *label, const char *line, const char *other) {
    size_t shared = 0;
    while (line[shared] && line[shared] == other[shared]) {
        shared++;
    }
    size_t start = shared > SHOWN_BYTES ? shared - LEAD_IN_BYTES : 0;
    size_t end = MIN(strlen(line), shared + SHOWN_BYTES);
    g_string_append_printf(out, "%s%s", label, start > 0 ? "…" : "");
    append_visible(out, (Text){line + start, end - start});
    g_string_append(out, line[end] ? "…\n" : "\n");
}

/* `is_quoting`: the target has Airflow's values, and only spells them otherwise. */
static void explain(Ruling *ruling, const Reading *airflow, const Reading *target,
                    bool is_quoting) {
    size_t line = (size_t)first_difference(airflow, target);
    GString *detail = g_string_new(NULL);
    append_arguments(detail, "on Airflow:    ", line_at(airflow, line), line_at(target, line));
    append_arguments(detail, "on the target: ", line_at(target, line), line_at(airflow, line));
    const char *cause = "a value is read otherwise";
    const char *portable = is_quoting ? THROUGH_ENV : NULL;
    for (size_t i = 0; i < COUNT_OF(DIFFERENCES); i++) {
        Count count = DIFFERENCES[i].count;
        int order = THREE_WAY(airflow->counts[count], target->counts[count]);
        /* Quoting that is wrong for its place, as shlex.quote is inside quotes, adds quotes. */
        if (order == (DIFFERENCES[i].is_more_on_airflow ? 1 : -1) &&
            (is_quoting || count == COUNT_QUOTES)) {
            cause = DIFFERENCES[i].cause;
            portable = DIFFERENCES[i].portable;
            break;
        }
    }
    if (portable) {
        g_string_append_printf(detail, "to be portable, %s", portable);
        g_free(ruling->cause);
        ruling->cause = g_strconcat("other arguments: ", cause, NULL);
    }
    g_free(ruling->detail);
    ruling->detail = g_strchomp(g_string_free(detail, FALSE));
}

static Ruling compare_arguments(const Evidence *evidence, Ruling ruling) {
    g_auto(Reading) airflow = read_command(command_in(evidence->stock->fields));
    g_auto(Reading) target = read_command(command_in(evidence->observation->fields));
    if (first_difference(&airflow, &target) < 0) {
        ruling_clear(&ruling);
        return (Ruling){VERDICT_DEVIATES,
                        .excused_by = ruling.excused_by | DEVIATION_SHELL_QUOTING};
    }
    explain(&ruling, &airflow, &target, ruling.verdict == VERDICT_DEVIATES);
    ruling.verdict = VERDICT_SILENT;
    ruling.excused_by = 0;
    return ruling;
}

/* Without Airflow's answer nothing passes, but a target that refuses needs no comparison. */
static Ruling judge_unanswered(const Evidence *evidence, const char *why) {
    const Observation *observation = evidence->observation;
    const char *refusal = observation->refusal;
    if (text_is_one_of(text_of(observation->error.type), "UnsupportedError LimitError")) {
        refusal = observation->error.message;
    }
    if (refusal) {
        return (Ruling){VERDICT_UNSUPPORTED, .cause = g_strconcat("refused: ", refusal, NULL)};
    }
    return (Ruling){VERDICT_UNRECORDED,
                    .cause = g_strconcat("Airflow's answer is not known: ", why, NULL),
                    .detail = g_strdup("only --live asks real Airflow")};
}

static Ruling rule_on_refused_value(const Evidence *evidence) {
    const char *message = evidence->observation->error.message;
    Ruling ruling = {VERDICT_LOUD, .cause = g_strconcat("refused: ", message, NULL)};
    if (evidence->scenario->path == PATH_BASH) {
        ruling.detail = g_strconcat("to be portable, ", THROUGH_ENV, NULL);
    }
    return ruling;
}

Ruling judge_own_template(const Evidence *evidence) {
    const char *unread = evidence->stock->unread;
    if (unread) {
        return (Ruling){VERDICT_UNRECORDED, .cause = g_strdup("a DAG file could not be read"),
                        .detail = g_strdup(unread)};
    }
    /* A task that the target won't deploy is a failure here, even if it declares so. */
    if (evidence->stock->refusal || evidence->observation->refusal) {
        return judge_unanswered(evidence, evidence->stock->refusal);
    }
    /* Quoting is judged by its effect, so it makes no difference whether it is declared. */
    Target quoting = *evidence->target;
    quoting.deviations |= DEVIATION_SHELL_QUOTING;
    Evidence assumed = *evidence;
    assumed.target = &quoting;
    Ruling ruling = judge(&assumed);

    bool runs_on_airflow = evidence->stock->executed;
    bool runs_on_target = evidence->observation->executed;
    bool is_excused = ruling.verdict == VERDICT_DEVIATES;
    bool is_refusal = is_excused || (ruling.verdict == VERDICT_LOUD && refuses_a_value(evidence));
    if (is_refusal && runs_on_airflow && !runs_on_target) {
        ruling_clear(&ruling);
        return rule_on_refused_value(evidence);
    }
    if (evidence->scenario->path != PATH_BASH || !runs_on_target) {
        return ruling;
    }
    if (is_excused && !runs_on_airflow) {
        return (Ruling){VERDICT_SILENT, .cause = g_strdup("a command runs where Airflow fails")};
    }
    if (!is_excused && ruling.verdict != VERDICT_SILENT) {
        return ruling;
    }
    if (both_are_commands(evidence->stock, evidence->observation)) {
        return compare_arguments(evidence, ruling);
    }
    if (is_excused) {
        return (Ruling){VERDICT_SILENT, .cause = g_strdup("a command arrives as another value")};
    }
    return ruling;
}
