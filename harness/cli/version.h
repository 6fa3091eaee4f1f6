/* What --airflow stands for. */
#ifndef AIRPACT_CLI_VERSION_H
#define AIRPACT_CLI_VERSION_H

#include "corpus/corpus.h"

/* Replaces `*version`, which it may free, with the version to work with. NULL becomes the default.
 * An older 2.x, or one with a patch number, becomes its nearest release, and a line on standard
 * error says so. It stays if it has recordings of its own, bundled or beside a file of `corpus`,
 * which may be NULL; and if no release stands for it, for its reader to refuse. */
void settle_airflow_version(char **version, const Corpus *corpus);

/* The help of an --airflow option: `help`, then the default in brackets. It is never freed. The
 * second is for a command that reads DAG files, whose default dag_release chooses. */
const char *help_with_default_airflow(const char *help);
const char *help_with_airflow_of_dags(const char *help);

#endif
