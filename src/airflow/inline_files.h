/* Fields that name a template file. */
#ifndef AIRPACT_AIRFLOW_INLINE_FILES_H
#define AIRPACT_AIRFLOW_INLINE_FILES_H

#include "airflow/objects/model.h"

/* Whether `value` is a str that ends in one of the task's template extensions. */
bool names_template_file(const Scenario *scenario, Value value);

/* The scenario's fields as Airflow leaves them on loading the DAG: a field, or an item of one that
 * is a list, holds the text of the file that it named. One whose file cannot be read keeps the
 * name. */
Value fields_with_files_inlined(Vm *vm, const Context *context);

#endif
