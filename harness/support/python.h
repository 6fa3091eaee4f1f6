/* The Python that reads DAG files, and the Airflow that is installed beside it. */
#ifndef AIRPACT_SUPPORT_PYTHON_H
#define AIRPACT_SUPPORT_PYTHON_H

#include "airflow/release.h"
#include "base/text.h"
#include "support/failure.h"

/* Whether this program came from a wheel, and so belongs to a Python environment. */
bool is_installed_from_wheel(void);

/* The path of the program `name`. NULL names the Python of the environment that airpact belongs to,
 * or else python3. `job` says in the error what it was wanted for. The caller frees the result. */
char *python_find(const char *name, const char *job, GError **error);

enum { NO_SOCKET = -1 };

/* Runs a NULL-terminated `command` on `input`, in `folder` unless that is NULL, with `socket` left
 * open for it. The result is what it printed, which the caller frees. If it fails, the error is its
 * standard error. */
char *python_run(const char *const *command, const char *folder, Text input, int socket,
                 GError **error);

/* Sets `*version` to a new string with the whole version of the Airflow in the Python that `name`
 * stands for, such as "2.10.5+astro.1", or to NULL if it has none. Airflow is not imported. */
bool python_installed_airflow(const char *name, char **version, GError **error);

/* The release for such a version, which may end in anything, as "3.1.0rc1" does. Or NULL. */
const Release *release_of_package(const char *version);

#endif
