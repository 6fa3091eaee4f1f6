/* Combines the command line, the configuration and the installed Airflow. */
#include "dags/options.h"

#include "support/python.h"
#include "support/terminal.h"

void dag_options_clear(DagOptions *given) {
    g_free(given->config);
    g_free(given->airflow);
    g_free(given->python);
}

const Release *release_named_by(const char *source, const char *version, GError **error) {
    const Release *release = release_standing_for(version);
    if (!release) {
        set_error(error, "%s: give a version of Airflow from 2.0 to %s, not '%s'", source,
                  release_newest()->version, version);
    } else if (!g_str_equal(version, release->version)) {
        print_safely(stderr, "airpact: Airflow %s is taken as %s\n", version, release->version);
    }
    return release;
}

static const Release *installed_release(const DagOptions *given, GError **error) {
    g_autofree char *python = python_find(given->python, "reads DAG files", error);
    g_autofree char *installed = NULL;
    if (!python || !python_installed_airflow(given->python, &installed, error)) {
        return NULL;
    }
    if (!installed && given->imports) {
        set_error(error,
                  "--import needs Airflow, and in %s it is not installed; name the Python that "
                  "runs your DAGs with --python",
                  python);
        return NULL;
    }
    const char *newest = release_newest()->version;
    if (!installed) {
        print_safely(stderr, "airpact: using Airflow %s, as %s has none; --airflow names another\n",
                     newest, python);
        return release_newest();
    }
    const Release *release = release_of_package(installed);
    if (!release) {
        set_error(error,
                  "%s has Airflow %s, and this airpact knows 2.0 to %s; upgrade airpact, or choose "
                  "a release, as with --airflow %s",
                  python, installed, newest, newest);
        return NULL;
    }
    print_safely(stderr, "airpact: using Airflow %s, as %s has %s\n", release->version, python,
                 installed);
    return release;
}

const Release *dag_release(const DagOptions *given, const Config *config, GError **error) {
    if (given->airflow) {
        return release_named_by("--airflow", given->airflow, error);
    }
    if (config && config->airflow) {
        return release_named_by(config->path, config->airflow, error);
    }
    if (given->imports || is_installed_from_wheel()) {
        return installed_release(given, error);
    }
    return release_newest();
}

ReaderOptions dag_reader_options(const DagOptions *given, const Config *config,
                                 const Release *release) {
    Declarations declared = config ? config->declared : (Declarations){NULL};
    return (ReaderOptions){.python = given->python,
                           .release = release,
                           .operators = declared.operators,
                           .creates_intervals =
                               given->creates_intervals ? SWITCH_ON : declared.creates_intervals,
                           .imports = given->imports};
}
