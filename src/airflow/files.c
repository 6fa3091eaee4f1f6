/* Reading template files, and nothing beyond the search path. */
#include "airflow/files.h"

#include <glib.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "value/containers.h"
#include "value/ops.h"
#include "value/str.h"

static const ErrorType OSError = {"OSError", NULL};

/* Following a path's links takes a system call for each of its parts. */
enum { STEPS_PER_PATH = 100 };

/* `path` with every link followed, or NULL if it names nothing. The caller frees it. */
static char *resolve(Vm *vm, Text path) {
    const char *string = vm_spend(vm, STEPS_PER_PATH + path.length) ? vm_string(vm, path) : NULL;
    return string && strlen(string) == path.length ? realpath(string, NULL) : NULL;
}

static bool is_on_search_path(Vm *vm, const DagSpec *dag, const char *file) {
    for (size_t i = 0; i < count_of(dag->searchpath); i++) {
        g_autofree char *folder = resolve(vm, value_text(dag->searchpath.list->items[i]));
        if (folder && g_str_has_prefix(file, folder) &&
            (file[strlen(folder)] == '/' || g_str_equal(folder, "/"))) {
            return true;
        }
    }
    return false;
}

static Value read_file(Vm *vm, const char *file) {
    struct stat status;
    if (stat(file, &status) != 0 || !S_ISREG(status.st_mode)) {
        return ABSENT;
    }
    if ((size_t)status.st_size > LIMIT_SOURCE_BYTES) {
        return raise_error(vm, &LimitError, "the template file is larger than %zu MiB",
                           LIMIT_SOURCE_BYTES / MIB);
    }
    g_autofree char *bytes = NULL;
    gsize length = 0;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(file, &bytes, &length, &error)) {
        g_autofree char *message = g_utf8_make_valid(error->message, -1);
        return raise_error(vm, &OSError, "%s", message);
    }
    const char *copy = vm_string(vm, (Text){bytes, length});
    return copy ? bytes_decode(vm, bytes_value((Text){copy, length}), ABSENT, ABSENT) : FAILED;
}

static Value read_from_folder(Vm *vm, const DagSpec *dag, Text folder, Text path) {
    Buffer joined = {vm};
    buffer_add(&joined, folder);
    buffer_add_byte(&joined, '/');
    buffer_add(&joined, path);
    g_autofree char *file = resolve(vm, buffer_text(&joined));
    if (file && is_on_search_path(vm, dag, file)) {
        return read_file(vm, file);
    }
    return vm_failed(vm) ? FAILED : ABSENT;
}

Value template_file_read(Vm *vm, const DagSpec *dag, Text path) {
    Value text = dict_find(dag->files, path);
    for (size_t i = 0; is_absent(text) && i < count_of(dag->searchpath); i++) {
        text = read_from_folder(vm, dag, value_text(dag->searchpath.list->items[i]), path);
    }
    return text.kind == VALUE_STR ? str_with_plain_line_ends(vm, value_text(text)) : text;
}
