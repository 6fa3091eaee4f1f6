/* What Airflow adds to Jinja beside the facts of a run: `macros`, and the date filters. */
#ifndef AIRPACT_AIRFLOW_MACROS_MACROS_H
#define AIRPACT_AIRFLOW_MACROS_MACROS_H

#include "value/object.h"

Value macros_value(void);

/* The same on Airflow 2, where it is the module itself. */
Value macros_module_value(void);

/* ds, ds_nodash, ts, ts_nodash and ts_nodash_with_tz. */
extern const Builtin DATE_FILTERS[];

#endif
