/* Reads task files, and finds the line that an error is about. */
#include "attempt/task_file.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "airflow/objects/attributes.h"
#include "airflow/stated.h"
#include "attempt/process.h"
#include "attempt/yaml_value.h"
#include "time/time.h"
#include "value/containers.h"
#include "value/json.h"
#include "value/number.h"
#include "value/unicode.h"

#define OWN_KEYS "command on_failure_callback retry_delay searchpath"
#define TEXT_KEYS "id command on_failure_callback searchpath variables connections"

enum { LONGEST_RETRY_DELAY = 24 * 60 * 60, USUAL_SKIP_STATUS = 99 };

static bool refuse_size(Vm *vm, const char *path) {
    return vm_fail(vm, &ScenarioError, "%s: larger than the limit of %zu MiB", path,
                   LIMIT_SCENARIO_BYTES / MIB);
}

static bool read_stream(Vm *vm, const char *path, FILE *stream, Text *bytes) {
    struct stat status;
    if (fstat(fileno(stream), &status) == 0 && (size_t)status.st_size > LIMIT_SCENARIO_BYTES) {
        return refuse_size(vm, path);
    }
    Buffer content = {vm};
    char chunk[BUFSIZ];
    for (size_t length; (length = fread(chunk, 1, sizeof chunk, stream)) > 0;) {
        if (length > LIMIT_SCENARIO_BYTES - content.length) {
            return refuse_size(vm, path);
        }
        if (!buffer_add(&content, (Text){chunk, length})) {
            return false;
        }
    }
    *bytes = buffer_text(&content);
    return !ferror(stream);
}

bool task_file_read(Vm *vm, const char *path, Text *bytes) {
    FILE *stream = fopen(path, "rb");
    bool complete = stream && read_stream(vm, path, stream, bytes);
    if (!complete) {
        vm_fail(vm, &ScenarioError, "cannot read %s: %s", path, strerror(errno));
    }
    if (stream) {
        fclose(stream);
    }
    return complete;
}

static Value decode_json(Vm *vm, Text bytes) {
    bytes = without_bom(bytes);
    if (!unicode_is_valid(bytes)) {
        return raise_error(vm, &ScenarioError, "invalid UTF-8 at byte %zu; save the file as UTF-8",
                           unicode_find_invalid(bytes));
    }
    return json_decode(vm, bytes);
}

static char *read_string(Vm *vm, const char *key, Value value) {
    if (value.kind != VALUE_STR || text_has_byte(value_text(value), '\0')) {
        vm_fail_with(vm, &ScenarioError, bad_key(text_of(key)),
                     "%s must be text, or a list of texts, without NUL", key);
        return NULL;
    }
    return vm_string(vm, value_text(value));
}

/* A list is an argv, and text is a script for bash. NULL when the key is left out. */
static char **read_command(Vm *vm, Value document, const char *key) {
    Value value = dict_find(document, text_of(key));
    if (!is_given(value)) {
        return NULL;
    }
    if (value.kind != VALUE_LIST) {
        return read_string(vm, key, value) ? bash_argv(vm, value_text(value)) : NULL;
    }
    if (value.list->length == 0) {
        vm_fail_with(vm, &ScenarioError, bad_key(text_of(key)), "%s must name a program", key);
    }
    char **argv = vm_calloc(vm, value.list->length + 1, sizeof *argv);
    for (size_t i = 0; argv && i < value.list->length; i++) {
        argv[i] = read_string(vm, key, value.list->items[i]);
    }
    return argv;
}

/* Not every {{ is Jinja's: Docker's and kubectl's {{ .Name }} is left alone. */
static bool looks_like_jinja(const char *text) {
    for (const char *brace = text; (brace = strchr(brace, '{')); brace++) {
        if (brace[1] == '{' || brace[1] == '%') {
            const char *word = brace + 2 + strspn(brace + 2, " -");
            if (g_ascii_isalpha(*word) && (brace[1] == '{' || word > brace + 2)) {
                return true;
            }
        }
    }
    return false;
}

/* Such text would run unrendered. */
static void refuse_templates(Vm *vm, const char *key, char **argv) {
    for (; argv && *argv; argv++) {
        if (looks_like_jinja(*argv)) {
            vm_fail_with(
                vm, &ScenarioError, bad_key(text_of(key)),
                "%s is not a template; put the template among the fields, or use `path: bash`",
                key);
        }
    }
}

static void read_commands(Vm *vm, Value document, Task *task) {
    task->command = read_command(vm, document, "command");
    task->callback = read_command(vm, document, "on_failure_callback");
    task->scenario.task.has_failure_callback = task->callback != NULL;
    refuse_templates(vm, "command", task->command);
    refuse_templates(vm, "on_failure_callback", task->callback);
    if (task->scenario.path == PATH_BASH && task->command) {
        vm_fail_with(vm, &ScenarioError, bad_key(TEXT("command")),
                     "command has no use on the bash path, which runs its field");
    } else if (task->scenario.path != PATH_BASH && !task->command) {
        vm_fail_with(vm, &ScenarioError, bad_key(TEXT("command")),
                     "command is required, such as [python3, load.py]");
    }
}

static void read_retry_delay(Vm *vm, Value delay, Task *task) {
    if (!is_given(delay)) {
        return;
    }
    bool is_seconds = (delay.kind == VALUE_INT || delay.kind == VALUE_FLOAT) &&
                      number_to_double(vm, delay, &task->retry_delay);
    if (!is_seconds || !(task->retry_delay >= 0 && task->retry_delay <= LONGEST_RETRY_DELAY)) {
        vm_fail_with(vm, &ScenarioError, bad_key(TEXT("retry_delay")),
                     "retry_delay must be a number of seconds from 0 to %d", LONGEST_RETRY_DELAY);
    }
}

/* BashOperator's skip_on_exit_code: a status, several, or None. */
static void read_skip_statuses(Vm *vm, Task *task) {
    Text name = TEXT("skip_on_exit_code");
    Value own = dict_find(task->scenario.task.attributes, name);
    Value defaults = dict_find(task->scenario.dag.attributes, TEXT("default_args"));
    Value given = value_or(own, value_or(dict_find(defaults, name), int_value(USUAL_SKIP_STATUS)));
    const char *section = is_absent(own) ? "dag.attributes.default_args" : "task.attributes";
    bool is_sequence = given.kind == VALUE_LIST || given.kind == VALUE_TUPLE;
    size_t count = is_sequence ? count_of(given) : !is_none(given);
    for (size_t i = 0; i < count; i++) {
        Value status = is_sequence ? given.list->items[i] : given;
        if (status.kind != VALUE_INT || (uint64_t)status.integer >= COUNT_OF(task->skips_on)) {
            vm_fail_with(
                vm, &ScenarioError, bad_member(vm, section, str_value(name)),
                "%s.skip_on_exit_code must be a status from 0 to 255, a list of them, or null",
                section);
            return;
        }
        task->skips_on[status.integer] = true;
    }
}

/* Folders are relative to the task file's, which is also the default. */
static Value read_searchpath(Vm *vm, const char *path, Value given) {
    Value names = given.kind == VALUE_LIST ? given : list_new(vm);
    if (given.kind != VALUE_LIST) {
        list_append(vm, names, is_given(given) ? given : STR("."));
    }
    g_autofree char *base = g_path_get_dirname(path);
    Value folders = list_new(vm);
    for (size_t i = 0; !vm_failed(vm) && i < names.list->length; i++) {
        const char *name = read_string(vm, "searchpath", names.list->items[i]);
        Buffer folder = {vm};
        if (name && !g_path_is_absolute(name)) {
            buffer_printf(&folder, "%s/", base);
        }
        buffer_add_string(&folder, name ? name : "");
        list_append(vm, folders, buffer_value(&folder));
    }
    return folders;
}

/* The policy is obeyed wherever Airflow would find it, and templates read the one that is obeyed.
 */
static void read_retry_policy(Vm *vm, Value document, Task *task) {
    Scenario *scenario = &task->scenario;
    Value retries = operator_argument(scenario, TEXT("retries"));
    if (is_given(retries) && is_absent(stated_find(scenario, TEXT("task.retries")))) {
        if (retries.kind != VALUE_INT || retries.integer < 0 || retries.integer > INT32_MAX) {
            vm_fail(vm, &ScenarioError, "retries must be a whole number from 0 up");
            return;
        }
        scenario->task.retries = retries.integer;
    }
    Value delay = dict_find(document, TEXT("retry_delay"));
    read_retry_delay(vm, value_or(delay, operator_argument(scenario, TEXT("retry_delay"))), task);
    if (is_given(delay) && !vm_failed(vm)) {
        dict_set(vm, scenario->stated, STR("task.attributes.retry_delay"),
                 timedelta_of(vm, ABSENT, delay));
    }
}

static bool read_task(Vm *vm, const char *path, Value document, const Release *release,
                      Task *task) {
    if (is_none(document)) {
        return vm_fail(vm, &ScenarioError, "the file is empty; a task needs fields and a command");
    }
    if (is_failed(document) || !stated_read(vm, document, OWN_KEYS, release, &task->scenario)) {
        return false;
    }
    task->scenario.environment = environ;
    task->scenario.dag.searchpath =
        read_searchpath(vm, path, dict_find(document, TEXT("searchpath")));
    read_commands(vm, document, task);
    read_skip_statuses(vm, task);
    read_retry_policy(vm, document, task);
    return !vm_failed(vm);
}

/* The line of the key that the error is about, or of the nearest one around it; or else 0. */
static size_t line_at_fault(Value key_lines, const Error *error) {
    if (error->reason != REASON_BAD_KEY) {
        return 0;
    }
    Text key = error->subject;
    for (size_t end = key.length; end > 0; end--) {
        bool ends_key = end == key.length || strchr(".[", key.data[end]);
        Value line = ends_key ? dict_find(key_lines, text_slice(key, 0, end)) : ABSENT;
        if (!is_absent(line)) {
            return (size_t)line.integer;
        }
    }
    return 0;
}

bool task_parse(Vm *vm, const char *path, Text bytes, const Release *release, Task *task) {
    *task = (Task){0};
    YamlReading yaml = {TEXT_KEYS};
    bool is_json = g_str_has_suffix(path, ".json");
    Value document = is_json ? decode_json(vm, bytes) : yaml_decode(vm, bytes, &yaml);
    if (read_task(vm, path, document, release, task)) {
        return true;
    }
    Error error = vm_take_error(vm);
    size_t line = yaml.error_line;
    if (!is_failed(document)) {
        if (is_json) { /* JSON is YAML too, and that reader notes lines */
            yaml_decode(vm, bytes, &yaml);
            vm_take_error(vm);
        }
        line = line_at_fault(yaml.key_lines, &error);
    }
    vm_take_error(vm);
    return line > 0
               ? vm_fail(vm, &ScenarioError, "%s:%zu: %.*s", path, line, TEXT_ARG(error.message))
               : vm_fail(vm, &ScenarioError, "%s: %.*s", path, TEXT_ARG(error.message));
}
