/* Where template files come from: the scenario's own files, then the folders of its search path. */
#ifndef AIRPACT_AIRFLOW_FILES_H
#define AIRPACT_AIRFLOW_FILES_H

#include "airflow/scenario.h"

/* The text of the file at the relative `path` as a str, with Python's universal newlines; absent if
 * there is none. A file that a link puts outside every folder of the search path is not there. */
Value template_file_read(Vm *vm, const DagSpec *dag, Text path);

#endif
