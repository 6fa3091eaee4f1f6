/* Finding bundled files, and writing and removing others. */
#include "support/paths.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

enum { NEW_FOLDER_MODE = 0777, NEW_FILE_MODE = 0666, OPEN_FOLDERS = 16 };

/* The folder of the last link on the way from the command that was run to this program, or NULL. */
static char *folder_of_last_link(void) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the address as a number */
    g_autofree char *path = g_strdup((const char *)getauxval(AT_EXECFN));
    char *folder = NULL;
    for (char *target; (target = g_file_read_link(path, NULL)); g_free(target)) {
        g_autofree char *parent = g_path_get_dirname(path);
        g_free(folder);
        folder = realpath(parent, NULL);
        g_free(path);
        path = g_canonicalize_filename(target, folder);
    }
    return folder;
}

char *sibling_program(const char *name) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : ".");
    /* uv can install a wheel as links to an unpacked copy, which has not an installation's layout.
     */
    g_autofree char *linked =
        g_str_has_suffix(folder, ".data/scripts") ? folder_of_last_link() : NULL;
    if (linked) {
        return g_canonicalize_filename(name, linked);
    }
    return g_canonicalize_filename(name, program ? folder : NULL);
}

char *bundled_path(const char *relative) {
    g_autofree char *installed = sibling_program("../share/airpact");
#ifdef AIRPACT_CHECKOUT /* which a package does not have */
    if (!g_file_test(installed, G_FILE_TEST_IS_DIR)) {
        return g_build_filename(AIRPACT_CHECKOUT, relative, NULL);
    }
#endif
    return g_build_filename(installed, relative, NULL);
}

char *display_path(const char *path) {
    g_autofree char *here = g_get_current_dir();
    size_t length = strlen(here);
    bool inside = g_str_has_prefix(path, here) && path[length] == '/';
    const char *shown = inside ? path + length + 1 : path;
    return g_strconcat(shown[0] == '-' ? "./" : "", shown, NULL); /* or it reads as an option */
}

bool write_file(const char *path, const char *bytes, size_t length, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, NEW_FOLDER_MODE) != 0) {
        return set_error(error, "cannot make the folder %s: %s", folder, g_strerror(errno));
    }
    g_autofree char *resolved = realpath(path, NULL); /* a link stays, and its file is replaced */
    const char *file = resolved ? resolved : path;
    struct stat old;
    bool exists = stat(file, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return set_error(error, "cannot write %s: it is not a regular file", path);
    }
    mode_t mode = exists ? old.st_mode & ALLPERMS : NEW_FILE_MODE;
    GFileSetContentsFlags flags =
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING;
    if (!g_file_set_contents_full(file, bytes, (gssize)length, flags, (int)mode, error)) {
        return false;
    }
    if (exists) {
        /* The umask may have narrowed the mode. Either call may be refused, which does no harm:
         * only root can give a file away, and some file systems have no modes. */
        G_GNUC_UNUSED int refused = chown(file, old.st_uid, old.st_gid);
        chmod(file, mode);
    }
    return true;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)remove(path); /* what cannot go must not keep the rest */
    return 0;
}

static int unlock_folder(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    if (kind == FTW_D && !(status->st_mode & S_IWUSR)) {
        chmod(path, S_IRWXU);
    }
    return 0;
}

/* Some tools make their folders read-only, as Go does its module cache. */
void remove_tree(const char *path) {
    nftw(path, unlock_folder, OPEN_FOLDERS, FTW_PHYS | FTW_MOUNT);
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
