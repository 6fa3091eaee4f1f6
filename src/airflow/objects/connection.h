/* Airflow's Connection, read from the URI or JSON text that a secrets backend holds. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_CONNECTION_H
#define AIRPACT_AIRFLOW_OBJECTS_CONNECTION_H

#include "airflow/release.h"
#include "value/value.h"

/* Absent, with no error, when `text` is malformed: Airflow then reports that there is no such
 * connection. `id` is a str. */
Value connection_parse(Vm *vm, const Release *release, Value id, Text text);

#endif
