/* Runs a command in real bash, to see that its values arrive intact.
 *
 * What a command should do is first found with no knowledge of quoting: bash runs Airflow's command
 * with a plain word standing in for each value, and the values are then put back into what it
 * printed. That fails a command that computes with its values, so there is a second reference, in
 * which each value comes from a variable. To agree with either is to pass. */
#include "judge/shell/trial.h"

#include "judge/outcome.h"
#include "judge/shell/split.h"
#include "support/terminal.h"
#include "target/child.h"

enum { MOST_OUTPUT_BYTES = 1024 * 1024 };

static const double BASH_SECONDS = 10;

/* What a command did. */
typedef struct {
    GString *output;
    unsigned files; /* that it left in its folder */
    int status;
} Effect;

static void effect_clear(Effect *effect) {
    if (effect->output) {
        g_string_free(effect->output, TRUE);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Effect, effect_clear)

static unsigned count_files(const char *folder) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    unsigned count = 0;
    while (entries && g_dir_read_name(entries)) {
        count++;
    }
    return count;
}

static bool run_bash(const char *command, char **variables, Effect *effect, GError **error) {
    g_auto(GStrv) environment = g_environ_setenv(g_strdupv(variables), "LANG", "C.UTF-8", TRUE);
    const char *path = g_getenv("PATH");
    environment = g_environ_setenv(environment, "PATH", path ? path : "/usr/bin:/bin", TRUE);
    g_autoptr(Child) bash =
        child_start((const char *[]){"bash", "-c", command, NULL}, environment, error);
    if (!bash) {
        return false;
    }
    child_close_input(bash);
    gint64 deadline = seconds_from_now(BASH_SECONDS);
    while (!child_output_ended(bash) && bash->polled < deadline &&
           bash->output->len < MOST_OUTPUT_BYTES) {
        child_exchange(bash, deadline);
    }
    effect->status = child_stop(bash, child_output_ended(bash) ? deadline : 0);
    effect->output = g_string_new_len(bash->output->str, (gssize)bash->output->len);
    effect->files = count_files(bash->scratch);
    return true;
}

/* Airflow's command, taken apart. */
typedef struct {
    Text command;
    GArray *values; /* of MarkedValue */
    GStrv names;    /* one for each value: its stand-in, and its variable */
    GStrv texts;
} Parts;

static void parts_clear(Parts *parts) {
    g_array_unref(parts->values);
    g_strfreev(parts->names);
    g_strfreev(parts->texts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parts, parts_clear)

static const MarkedValue *value_at(const Parts *parts, size_t index) {
    return &g_array_index(parts->values, MarkedValue, index);
}

/* Literals that the target left alone are code. If its command can't be read as a quoted form of
 * Airflow's, it is held to each value whole. */
static Parts take_apart(const Observation *answer, const SentScenario *scenario, Text observed) {
    GArray *quoted = quoted_values(answer, scenario, observed);
    Parts parts = {command_in(answer->fields), quoted ? quoted : marked_values(answer)};
    parts.names = g_new0(char *, parts.values->len + 1);
    parts.texts = g_new0(char *, parts.values->len + 1);
    for (size_t i = 0; i < parts.values->len; i++) {
        const MarkedValue *value = value_at(&parts, i);
        parts.names[i] = g_strdup_printf("Airpact%zuValue", i);
        parts.texts[i] = g_strndup(parts.command.data + value->start, value->end - value->start);
    }
    return parts;
}

/* Appends what takes the place of one value. */
typedef void Spelling(GString *out, const Parts *parts, size_t index);

static char *respell(const Parts *parts, Spelling *spell) {
    GString *out = g_string_new(NULL);
    size_t at = 0;
    for (size_t i = 0; i < parts->values->len; i++) {
        g_string_append_len(out, parts->command.data + at,
                            (gssize)(value_at(parts, i)->start - at));
        spell(out, parts, i);
        at = value_at(parts, i)->end;
    }
    g_string_append_len(out, parts->command.data + at, (gssize)(parts->command.length - at));
    return g_string_free(out, FALSE);
}

/* A plain word is its own stand-in, so that arithmetic and end marks keep their meaning. */
static void as_stand_in(GString *out, const Parts *parts, size_t index) {
    bool is_word = consists_of(text_of(parts->texts[index]), WORD_CHARACTERS);
    g_string_append(out, is_word ? parts->texts[index] : parts->names[index]);
}

static bool run_with_stand_ins(const Parts *parts, Effect *effect, GError **error) {
    g_autofree char *command = respell(parts, as_stand_in);
    if (!run_bash(command, NULL, effect, error)) {
        return false;
    }
    for (size_t i = 0; parts->names[i]; i++) {
        g_string_replace(effect->output, parts->names[i], parts->texts[i], 0);
    }
    return true;
}

static void as_variable(GString *out, const Parts *parts, size_t index) {
    static const char *const AROUND[][2] = {
        [QUOTING_NONE] = {"\"", "\""}, [QUOTING_SINGLE] = {"'\"", "\"'"},
        [QUOTING_DOUBLE] = {"", ""},   [QUOTING_ANSI] = {"'\"", "\"$'"},
        [QUOTING_HEREDOC] = {"", ""},
    };
    Quoting quoting = value_at(parts, index)->quoting;
    if (quoting == QUOTING_VERBATIM || is_harmless(text_of(parts->texts[index]))) {
        g_string_append(out, parts->texts[index]);
    } else {
        g_string_append_printf(out, "%s${%s}%s", AROUND[quoting][0], parts->names[index],
                               AROUND[quoting][1]);
    }
}

static bool same_effect(const Effect *a, const Effect *b) {
    return a->status == b->status && g_string_equal(a->output, b->output);
}

/* Where bash evaluates a value, a variable would run it too, and so is no reference. */
static bool agrees_with_variables(const Parts *parts, const Effect *actual) {
    g_auto(GStrv) variables = NULL;
    for (size_t i = 0; parts->names[i]; i++) {
        const MarkedValue *value = value_at(parts, i);
        if (value->unquotable && !value->is_script && !is_harmless(text_of(parts->texts[i]))) {
            return false;
        }
        variables = g_environ_setenv(variables, parts->names[i], parts->texts[i], TRUE);
    }
    g_autofree char *command = respell(parts, as_variable);
    g_auto(Effect) intended = {0};
    return run_bash(command, variables, &intended, NULL) && same_effect(&intended, actual) &&
           actual->files <= intended.files;
}

static bool has_whole_script(const Parts *parts) {
    for (size_t i = 0; i < parts->values->len; i++) {
        if (value_at(parts, i)->is_script) {
            return true;
        }
    }
    return false;
}

static char *describe_outputs(const Effect *intended, const Effect *actual) {
    GString *words = g_string_new("bash should print \"");
    append_visible(words, (Text){intended->output->str, intended->output->len});
    g_string_append(words, "\", and printed \"");
    append_visible(words, (Text){actual->output->str, actual->output->len});
    g_string_append(words,
                    actual->status == intended->status ? "\"" : "\" with another exit status");
    return g_string_free(words, FALSE);
}

const char *bash_trial_flaw(const Observation *answer, const SentScenario *scenario, Text observed,
                            char **detail) {
    g_autofree char *command = g_strndup(observed.data, observed.length);
    g_auto(Effect) intended = {0};
    g_auto(Effect) actual = {0};
    g_autoptr(GError) error = NULL;
    g_auto(Parts) parts = take_apart(answer, scenario, observed);
    if (!run_with_stand_ins(&parts, &intended, &error) ||
        !run_bash(command, NULL, &actual, &error)) {
        *detail = g_strdup(error->message);
        return "bash cannot start the command";
    }
    if (has_whole_script(&parts) && agrees_with_variables(&parts, &actual)) {
        return NULL; /* it may leave files, which no stand-in would */
    }
    if (actual.files > intended.files) {
        return "a value runs as a command in bash";
    }
    if (same_effect(&intended, &actual) || agrees_with_variables(&parts, &actual)) {
        return NULL;
    }
    *detail = describe_outputs(&intended, &actual);
    return "a value does not reach bash intact";
}
