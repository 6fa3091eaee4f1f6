/* What a command should do is found with no knowledge of quoting: bash runs Airflow's command with
 * a plain word standing in for each value, and the values are then put back into what it printed.
 */
#include "judge/shell/trial.h"

#include "judge/outcome.h"
#include "judge/shell/places.h"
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

static bool run_bash(const char *command, Effect *effect, GError **error) {
    g_auto(GStrv) environment = g_environ_setenv(NULL, "LANG", "C.UTF-8", TRUE);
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

/* Such a value is its own stand-in, so that arithmetic and end marks keep their meaning. */
static bool is_plain_word(const char *value) {
    return *value && !value[strspn(value, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")];
}

static char *stand_in(size_t index) {
    return g_strdup_printf("Airpact%zuValue", index);
}

/* Airflow's command with stand-ins. Each value is added to `originals`. */
static char *reference_command(const json_t *answer, GPtrArray *originals) {
    Text command = outcome_command(answer);
    g_autoptr(GArray) values = marked_values(answer);
    GString *reference = g_string_new(NULL);
    size_t at = 0;
    for (size_t i = 0; i < values->len; i++) {
        const MarkedValue *value = &g_array_index(values, MarkedValue, i);
        char *original = g_strndup(command.data + value->start, value->end - value->start);
        g_ptr_array_add(originals, original);
        g_autofree char *word = stand_in(i);
        g_string_append_len(reference, command.data + at, (gssize)(value->start - at));
        g_string_append(reference, is_plain_word(original) ? original : word);
        at = value->end;
    }
    g_string_append_len(reference, command.data + at, (gssize)(command.length - at));
    return g_string_free(reference, FALSE);
}

static bool intended_effect(const json_t *answer, Effect *effect, GError **error) {
    g_autoptr(GPtrArray) originals = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *command = reference_command(answer, originals);
    if (!run_bash(command, effect, error)) {
        return false;
    }
    for (size_t i = 0; i < originals->len; i++) {
        g_autofree char *word = stand_in(i);
        g_string_replace(effect->output, word, originals->pdata[i], 0);
    }
    return true;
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

const char *bash_trial_flaw(const json_t *answer, Text observed, char **detail) {
    Text recorded = outcome_command(answer);
    if (memchr(recorded.data, '\0', recorded.length)) {
        return "a value with a NUL, which bash cannot receive, is not refused";
    }
    g_autofree char *command = g_strndup(observed.data, observed.length);
    g_auto(Effect) intended = {0};
    g_auto(Effect) actual = {0};
    g_autoptr(GError) error = NULL;
    if (!intended_effect(answer, &intended, &error) || !run_bash(command, &actual, &error)) {
        *detail = g_strdup(error->message);
        return "bash cannot start the command";
    }
    if (actual.files > intended.files) {
        return "a value runs as a command in bash";
    }
    if (actual.status == intended.status && g_string_equal(actual.output, intended.output)) {
        return NULL;
    }
    *detail = describe_outputs(&intended, &actual);
    return "a value does not reach bash intact";
}
