/* What Airflow adds to Jinja beside the facts of a run: `macros`, and the date filters. */
#ifndef AIRPACT_AIRFLOW_MACROS_MACROS_H
#define AIRPACT_AIRFLOW_MACROS_MACROS_H

#include "value/object.h"

Value macros_value(void);

/* The same on Airflow 2, where it is the module itself. */
Value macros_module_value(void);

/* The rows of DATE_FILTERS. */
typedef enum {
    FILTER_DS,
    FILTER_DS_NODASH,
    FILTER_TS,
    FILTER_TS_NODASH,
    FILTER_TS_NODASH_WITH_TZ
} DateFilter;

extern const Builtin DATE_FILTERS[];

#endif
