/* Rendering a task's template fields, as Airflow's Templater does. */
#ifndef AIRPACT_AIRFLOW_FIELDS_H
#define AIRPACT_AIRFLOW_FIELDS_H

#include "airflow/context.h"
#include "jinja/template.h"

/* Renders the scenario's field `name`: strings at any depth, template files, literals and XCom
 * references. Call it once for each field, in order, since later templates can read the result.
 *
 * `pieces` is NULL, or a zeroed Pieces that receives the result in parts: those of the template
 * when the field is one, and a single value when it is an XCom reference to a str. It stays empty
 * for anything else, such as a literal, which is all the author's own. */
Value field_render(Vm *vm, Context *context, Text name, Pieces *pieces);

/* Call it last. The dict of the fields as the task receives them. */
Value fields_received(Vm *vm, Context *context);

/* Call it after the last field. Airflow then sends the fields to its server, and fails if one
 * holds an integer past 64 bits, a NaN or an infinity. */
bool fields_check(Vm *vm, const Context *context);

/* Renders the task's `map_index_template`, if it has one, as Airflow does once the task has
 * executed. Only a failure matters here. */
bool map_index_render(Vm *vm, Context *context);

#endif
