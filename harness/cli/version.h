/* What --airflow stands for. */
#ifndef AIRPACT_CLI_VERSION_H
#define AIRPACT_CLI_VERSION_H

#include "corpus/corpus.h"

/* Replaces `*version`, which it may free, with the version to work with. NULL becomes the default.
 * An older 2.x, or one with a patch number, becomes its nearest release, and a line on standard
 * error says so. It stays if it has recordings of its own, bundled or beside a file of `corpus`,
 * which may be NULL; and if no release stands for it, for its reader to refuse. */
void settle_airflow_version(char **version, const Corpus *corpus);

#endif
