/* Finds the Python environment that airpact is installed in, and runs bundled scripts.
 *
 * A wheel puts the program itself into PREFIX/bin, with no Python wrapper that could say which
 * interpreter installed it. The place of the wheel's metadata under PREFIX says so instead. */
#include "support/python.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/paths.h"

#define METADATA "airpact-" AIRPACT_VERSION "*.dist-info"

/* The folder of packages that holds the wheel's metadata, or NULL. The caller frees it. */
static char *own_packages(void) {
    /* The first is any environment's layout, and the second that of `pip install --target`. */
    static const char *const PLACES[] = {"lib*/*/*-packages/" METADATA, METADATA};
    g_autofree char *prefix = sibling_program("..");
    g_autoptr(GString) literal = g_string_new(NULL);
    for (const char *at = prefix; *at; at++) {
        g_string_append_printf(literal, strchr("*?[\\", *at) ? "\\%c" : "%c", *at);
    }
    char *folder = NULL;
    for (size_t i = 0; !folder && i < G_N_ELEMENTS(PLACES); i++) {
        g_autofree char *pattern = g_build_filename(literal->str, PLACES[i], NULL);
        glob_t found;
        if (glob(pattern, 0, NULL, &found) == 0) {
            folder = g_path_get_dirname(found.gl_pathv[0]);
        }
        globfree(&found);
    }
    return folder;
}

bool is_installed_from_wheel(void) {
    g_autofree char *packages = own_packages();
    return packages != NULL;
}

/* The interpreter whose folder of packages this is, or NULL if nothing says which that is. */
static char *python_of(const char *packages) {
    g_autofree char *marker = sibling_program("../pyvenv.cfg");
    if (g_file_test(marker, G_FILE_TEST_EXISTS)) {
        return sibling_program("python3");
    }
    /* lib/python3.12/site-packages is python3.12's, which under --user is not in PREFIX. */
    g_autofree char *library = g_path_get_dirname(packages);
    g_autofree char *name = g_path_get_basename(library);
    if (!g_str_has_prefix(name, "python3.")) {
        return NULL;
    }
    g_autofree char *beside = sibling_program(name);
    return g_find_program_in_path(g_file_test(beside, G_FILE_TEST_EXISTS) ? beside : name);
}

char *python_find(const char *name, const char *job, GError **error) {
    g_autofree char *packages = name ? NULL : own_packages();
    g_autofree char *own = packages ? python_of(packages) : NULL;
    if (!name) {
        name = own ? own : "python3";
    }
    char *python = g_find_program_in_path(name);
    if (!python) {
        set_error(error, "cannot find %s, which %s; name one with --python", name, job);
    }
    return python;
}

/* What Python inherits. */
typedef struct {
    int input, socket;
} Descriptors;

static void hand_over(void *data) {
    const Descriptors *descriptors = data;
    dup2(descriptors->input, STDIN_FILENO);
    if (descriptors->socket != NO_SOCKET) {
        fcntl(descriptors->socket, F_SETFD, 0);
    }
}

/* The input is a file in memory: unlike a pipe, it can be written whole before Python starts,
 * and an editor's unsaved text never reaches the disk. */
char *python_run(const char *const *command, const char *folder, Text input, int socket,
                 GError **error) {
    g_autofree char *output = NULL;
    g_autofree char *complaint = NULL;
    int status = 0;
    int file = memfd_create("input", MFD_CLOEXEC);
    if (file < 0 || pwrite(file, input.data, input.length, 0) != (ssize_t)input.length) {
        set_error(error, "cannot pass text to %s: %s", command[0], g_strerror(errno));
    } else {
        g_spawn_sync(folder, (char **)command, NULL, G_SPAWN_DEFAULT, hand_over,
                     &(Descriptors){file, socket}, &output, &complaint, &status, error);
    }
    if (file >= 0) {
        close(file);
    }
    g_autoptr(GError) ending = NULL;
    if (output && !g_spawn_check_wait_status(status, &ending)) {
        set_error(error, "%s", *g_strstrip(complaint) ? complaint : ending->message);
        return NULL;
    }
    return g_steal_pointer(&output);
}

bool python_installed_airflow(const char *name, char **version, GError **error) {
    static const char LABEL[] = "airflow=";
    g_autofree char *python = python_find(name, "reads DAG files", error);
    if (!python) {
        return false;
    }
    g_autofree char *script = bundled_path("harness/dags/reader/installed_airflow.py");
    g_autofree char *packages = name ? NULL : own_packages();
    const char *command[] = {python, script, packages, NULL};
    g_autoptr(GError) cause = NULL;
    g_autofree char *output = python_run(command, NULL, TEXT(""), NO_SOCKET, &cause);
    /* Whatever comes before the answer was printed while Python started. */
    const char *answer = output ? g_strrstr(output, LABEL) : NULL;
    if (!answer) {
        return set_error(error,
                         "%s could not say which Airflow it has; name one with --airflow\n%s",
                         python, cause ? cause->message : "It printed no answer.");
    }
    answer += strlen(LABEL);
    size_t length = strcspn(answer, "\n");
    *version = length > 0 ? g_strndup(answer, length) : NULL;
    return true;
}

const Release *release_of_package(const char *version) {
    g_auto(GStrv) parts = g_regex_split_simple("^(\\d+\\.\\d+)", version, 0, 0);
    return g_strv_length(parts) > 1 ? release_standing_for(parts[1]) : NULL;
}
