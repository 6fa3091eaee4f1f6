/* JSON Schema, as far as Airflow's Params use it: draft 2020-12, as the jsonschema package reads
 * it. */
#ifndef AIRPACT_AIRFLOW_SCHEMA_H
#define AIRPACT_AIRFLOW_SCHEMA_H

#include "value/value.h"

/* Fails with ParamValidationError when `value` breaks `schema`, with SchemaError when the schema is
 * malformed, and with UnsupportedError on a keyword that is not implemented, such as $ref. */
bool schema_validate(Vm *vm, Value schema, Value value);

#endif
