/* What the tests of the quoter share: a template built piece by piece, and real bash to run it. */
#ifndef AIRPACT_TESTS_SHELL_RIG_H
#define AIRPACT_TESTS_SHELL_RIG_H

#include <glib.h>
#include <glib/gstdio.h>

#include "attempt/shell/quote.h"
#include "suite.h"

/* The only effect that a hostile value asks for is an empty file of this name. */
#define MARK "MARK"

/* In a template's text, where the next value goes. */
#define HOLE "{{v}}"

/* Stands in for ssh, in inner shells too: it runs the remote command here, and contacts no host. */
#define STUBS                                                                                      \
    "ssh() { while [[ $1 == -* ]]; do shift 2; done; shift; bash -c \"${*:-bash}\"; }; export -f " \
    "ssh\n"

typedef struct {
    Vm vm;
    Pieces pieces;
    char *folder;
} Rig;

static inline void rig_open(Rig *rig) {
    *rig = (Rig){.folder = g_dir_make_tmp("airpact-shell-XXXXXX", NULL)};
    ck_assert_ptr_nonnull(rig->folder);
    vm_init(&rig->vm);
}

static inline void rig_clear(Rig *rig) {
    vm_reset(&rig->vm);
    rig->pieces = (Pieces){0};
}

static inline void rig_close(Rig *rig) {
    g_autoptr(GDir) folder = g_dir_open(rig->folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(rig->folder, name, NULL);
        g_unlink(path);
    }
    g_rmdir(rig->folder);
    g_free(rig->folder);
    vm_free(&rig->vm);
}

static inline void rig_add(Rig *rig, Text text, bool is_value) {
    Pieces *pieces = &rig->pieces;
    if (pieces->count == pieces->capacity) {
        pieces->capacity = pieces->capacity * 2 + 16;
        pieces->items = vm_grow(&rig->vm, pieces->items, pieces->count * sizeof(Piece),
                                pieces->capacity * sizeof(Piece));
    }
    Text copy = {vm_string(&rig->vm, text), text.length};
    pieces->items[pieces->count++] = (Piece){copy, is_value, {.source = TEXT(HOLE)}};
}

/* Adds `template`, with `value` in each HOLE. */
static inline void rig_fill(Rig *rig, const char *template, Text value) {
    for (const char *hole; (hole = strstr(template, HOLE)); template = hole + strlen(HOLE)) {
        rig_add(rig, (Text){template, (size_t)(hole - template)}, false);
        rig_add(rig, value, true);
    }
    rig_add(rig, text_of(template), false);
}

/* The command, or NULL if a value is refused. */
static inline const char *rig_quote(Rig *rig) {
    Value command = shell_quote(&rig->vm, &rig->pieces);
    if (is_failed(command)) {
        ck_assert_str_eq(rig->vm.error.type->name, "UnsafeValueError");
        return NULL;
    }
    return vm_string(&rig->vm, value_text(command));
}

/* What bash prints, for the caller to free. The test fails if the mark appears. */
static inline char *rig_run(const Rig *rig, const char *command) {
    g_autofree char *bash = g_find_program_in_path("bash");
    char *argv[] = {bash, "-c", (char *)command, NULL};
    char *environment[] = {"PATH=/usr/bin:/bin", "LANG=C.UTF-8", "HOME=.", NULL};
    char *output = NULL;
    ck_assert(g_spawn_sync(rig->folder, argv, environment, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                           &output, NULL, NULL, NULL));
    g_autofree char *mark = g_build_filename(rig->folder, MARK, NULL);
    ck_assert_msg(!g_file_test(mark, G_FILE_TEST_EXISTS), "a value ran in:\n%.3000s", command);
    return output;
}

/* The quoter has not seen the stubs, so it must know ssh by its name. */
static inline char *rig_run_with_stubs(const Rig *rig, const char *command) {
    g_autofree char *script = g_strconcat(STUBS, command, NULL);
    return rig_run(rig, script);
}

#endif
