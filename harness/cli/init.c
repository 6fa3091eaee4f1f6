/* airpact init: copies the starter target and its configuration from harness/starter. It writes
 * both files or neither, and never replaces one. */
#include <glib/gstdio.h>

#include "cli/command.h"
#include "support/paths.h"
#include "support/terminal.h"

/* The configuration is last, so that it never names a file that is not there. */
static const char *const FILES[] = {"airpact_target.py", "airpact.yaml"};

static bool refuse_existing(const char *path, const char *starter, GError **error) {
    GStatBuf status;
    return g_lstat(path, &status) != 0 ||
           set_error(error,
                     "%s exists, so nothing was written; name another folder, or copy what you "
                     "need from %s",
                     path, starter);
}

static bool copy_file(const char *from, const char *to, GError **error) {
    g_autofree char *bytes = NULL;
    gsize length;
    return g_file_get_contents(from, &bytes, &length, error) &&
           write_file(to, bytes, length, error);
}

static bool write_starter(const char *folder, GError **error) {
    g_autofree char *starter = bundled_path("harness/starter");
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        g_ptr_array_add(paths, g_build_filename(folder, FILES[i], NULL));
        if (!refuse_existing(paths->pdata[i], starter, error)) {
            return false;
        }
    }
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        g_autofree char *source = g_build_filename(starter, FILES[i], NULL);
        if (!copy_file(source, paths->pdata[i], error)) {
            while (i > 0) {
                g_unlink(paths->pdata[--i]);
            }
            return false;
        }
    }
    return true;
}

Status command_init(CommandLine *line, GError **error) {
    g_auto(GStrv) operands = command_line_parse(line, error);
    if (!operands) {
        return STATUS_NO_PROOF;
    }
    if (g_strv_length(operands) > 1) {
        set_error(error, "airpact init takes one folder, but was also given '%s'", operands[1]);
        return STATUS_NO_PROOF;
    }
    const char *folder = operands[0] ? operands[0] : "";
    if (!write_starter(folder, error)) {
        return STATUS_NO_PROOF;
    }
    print_safely(stdout,
                 "Wrote %s and %s in %s. Call your runtime from the first, and then run there:\n\n"
                 "  airpact targets --check --target mine\n"
                 "  airpact run --target mine --tier everyday --path operator\n",
                 FILES[0], FILES[1], *folder ? folder : "this folder");
    return STATUS_PASSED;
}
