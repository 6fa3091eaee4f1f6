/* LazySelectSequence: rows of Airflow 2's database, which act as a list but print as a count. */
#ifndef AIRPACT_AIRFLOW_AIRFLOW2_SELECTION_H
#define AIRPACT_AIRFLOW_AIRFLOW2_SELECTION_H

#include "value/value.h"

/* `items` is a list, which it keeps. */
Value selection_new(Vm *vm, Value items);

/* The list that a selection holds; any other value as it is. */
Value selection_items(Value value);

#endif
