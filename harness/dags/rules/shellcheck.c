/* shellcheck: what ShellCheck says of each shell command, with its Jinja masked.
 *
 * A mask is as long as its tag, so an offset in a masked script is one in the user's text. */
#include "dags/lint/patterns.h"
#include "dags/rules/common/plain_text.h"
#include "dags/rules/common/shell.h"
#include "dags/rules/common/shellcheck_run.h"

/* With these, the text between the tags is not the script as it runs. */
#define REARRANGING "\\{%[-+]?\\s*(el|macro|call|include|extends|raw|filter|set\\s+\\w+\\s*-?%)"
#define CODE "(?>'[^']*+'|\"[^\"]*+\"|.)*?" /* whose strings may hold the end of a tag */
#define TAG "(?s)\\{\\{" CODE "\\}\\}|\\{%" CODE "%\\}|\\{#.*?#\\}|" OPAQUE_START ".*?" OPAQUE_END

/* The codes below this are about syntax. */
enum { FIRST_CODE_OF_MEANING = 2000, MOST_BYTES = 65536 };

typedef struct {
    const Dag *dag;
    const Task *task;
    const DagString *string;
    const char *file; /* that the string names, or NULL */
    const char *text; /* as it was written */
} Script;

/* The distinct scripts, and the masked text of each. */
typedef struct {
    GArray *scripts;
    GPtrArray *masked;
    GHashTable *seen;
} Batch;

/* A value becomes a variable, of which ShellCheck assumes nothing, and a statement becomes blanks.
 */
static gboolean append_mask(const GMatchInfo *match, GString *out, void *unused) {
    g_autofree char *tag = g_match_info_fetch(match, 0);
    bool is_value = tag[0] != '{' || tag[1] == '{';
    size_t length = strlen(tag);
    memset(tag, is_value ? 'X' : ' ', length);
    if (is_value) {
        tag[0] = '$';
        tag[1] = '{';
        tag[length - 1] = '}';
    }
    g_string_append(out, tag);
    return FALSE;
}

static void add_script(Check *check, Batch *batch, Script script) {
    script.text = script.string->text.data;
    if (task_file_extension(script.task, script.string->text)) {
        g_autofree char *file = dag_find_file(script.dag, script.string->text);
        const Source *source = file ? sources_get(check->findings->sources, file) : NULL;
        if (!source || !*source->text) {
            return;
        }
        script.file = source->path;
        script.text = source->text;
    }
    Location at = dag_string_locate(script.string, 0, script.task->location);
    char *key = script.file ? g_strdup(script.file)
                            : g_strdup_printf("%s:%d:%d", at.file, at.line, at.column);
    if (!g_hash_table_add(batch->seen, key) || strlen(script.text) > MOST_BYTES ||
        !g_utf8_validate(script.text, -1, NULL) || matches(REARRANGING, script.text)) {
        return;
    }
    g_array_append_val(batch->scripts, script);
    g_ptr_array_add(batch->masked, g_regex_replace_eval(compiled(TAG), script.text, -1, 0, 0,
                                                        append_mask, NULL, NULL));
}

static void add_dag(Check *check, Batch *batch, const Dag *dag) {
    /* Other delimiters would leave its tags unmasked. */
    if (!dag->jinja || json_object_get(dag->jinja, "variable_start_string") ||
        json_object_get(dag->jinja, "block_start_string")) {
        return;
    }
    for (size_t i = 0; i < dag->task_count; i++) {
        const Task *task = &dag->tasks[i];
        for (size_t j = 0; j < task->string_count; j++) {
            ShellKind kind = shell_kind(task, &task->strings[j]);
            if (kind != SHELL_NONE && kind != SHELL_WRAPPED) {
                add_script(check, batch, (Script){dag, task, &task->strings[j]});
            }
        }
    }
}

static json_int_t number(const json_t *comment, const char *key) {
    return json_integer_value(json_object_get(comment, key));
}

/* The offset in bytes of a line and a column, which count from 1. */
static size_t offset_of(const char *text, json_int_t line, json_int_t column) {
    const char *at = text;
    for (; line > 1 && strchr(at, '\n'); line--) {
        at = strchr(at, '\n') + 1;
    }
    for (; column > 1 && *at; column--) {
        at = g_utf8_next_char(at);
    }
    return (size_t)(at - text);
}

static Range range_of(Check *check, const Script *script, Text part) {
    if (!script->file) {
        return plain_part_range(check, part);
    }
    Text before = {script->text, (size_t)(part.data - script->text)};
    Location start = location_after((Location){script->file, 1, 1}, before);
    return (Range){start, location_after(start, part)};
}

static void report(Check *check, const Script *script, const char *masked, const json_t *comment) {
    size_t start = offset_of(masked, number(comment, "line"), number(comment, "column"));
    size_t end = offset_of(masked, number(comment, "endLine"), number(comment, "endColumn"));
    Text part = text_slice(text_of(script->text), start, MAX(start, end));
    int code = (int)number(comment, "code");
    const char *message = json_string_value(json_object_get(comment, "message"));
    /* What it says of a mask, or of the words that touch one, may not hold for the real value. */
    size_t reach = MIN(part.length + 1, strlen(masked + start));
    bool has_mask = memcmp(part.data, masked + start, reach) != 0;
    if (!message || strstr(message, "XXX") || (has_mask && code >= FIRST_CODE_OF_MEANING)) {
        return;
    }
    check->dag = script->dag;
    check->task = script->task;
    check->string = script->string;
    check_report(check,
                 (Finding){
                     .range = range_of(check, script, part),
                     .message = check_text(check, "ShellCheck SC%d: %s", code, message),
                     .fix = check_text(check, "see https://www.shellcheck.net/wiki/SC%d", code),
                 });
    check->dag = NULL;
    check->task = NULL;
    check->string = NULL;
}

static void check_batch(Check *check, const char *program, const Batch *batch) {
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) comments = shellcheck_run(program, batch->masked, &error);
    if (!comments) {
        check_omit(check, g_array_index(batch->scripts, Script, 0).task->location,
                   check_text(check, "ShellCheck could not be run: %s", error->message),
                   "mend it, or pass `--disable shellcheck`");
    }
    for (size_t i = 0; i < json_array_size(comments); i++) {
        const json_t *comment = json_array_get(comments, i);
        const char *file = json_string_value(json_object_get(comment, "file"));
        guint64 index;
        if (file &&
            g_ascii_string_to_unsigned(file, 10, 0, batch->scripts->len - 1, &index, NULL)) {
            report(check, &g_array_index(batch->scripts, Script, index),
                   batch->masked->pdata[index], comment);
        }
    }
}

static void on_folder(Check *check, const Folder *folder) {
    g_autofree char *program = check_is_on(check) ? g_find_program_in_path("shellcheck") : NULL;
    if (!program) {
        return;
    }
    g_autoptr(GArray) scripts = g_array_new(FALSE, FALSE, sizeof(Script));
    g_autoptr(GPtrArray) masked = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Batch batch = {scripts, masked, seen};
    for (size_t i = 0; i < folder->dag_count; i++) {
        add_dag(check, &batch, &folder->dags[i]);
    }
    if (scripts->len > 0) {
        check_batch(check, program, &batch);
    }
}

const Rule SHELLCHECK_RULE = {
    .name = "shellcheck",
    .effect = EFFECT_ADVICE,
    .explanation =
        "If ShellCheck is on `PATH`, it reads each shell command and script, with a variable in "
        "place of each Jinja tag, and its errors and warnings are shown where the command was "
        "written. It is advice, so that lint's default result is the same on every machine. A "
        "script of more than 64 KiB is left out, as is one that uses Jinja's `else`, macros, "
        "includes or `raw`.",
    .wrong = "with DAG('orders'):\n"
             "    BashOperator(task_id='load', bash_command='rows = 500; echo \"$rows\"')\n",
    .repaired = "with DAG('orders'):\n"
                "    BashOperator(task_id='load', bash_command='rows=500; echo \"$rows\"')\n",
    .on_folder = on_folder,
};
