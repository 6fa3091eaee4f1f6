/* Airflow's Connection, read from the URI or JSON text that a secrets backend holds. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_CONNECTION_H
#define AIRPACT_AIRFLOW_OBJECTS_CONNECTION_H

#include "value/value.h"

/* Absent, with no error, when `text` is malformed: Airflow then reports that there is no such
 * connection. `id` is a str. */
Value connection_parse(Vm *vm, Value id, Text text);

#endif
