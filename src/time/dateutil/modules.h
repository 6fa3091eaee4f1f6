/* The modules under macros.dateutil, each a constant object. */
#ifndef AIRPACT_TIME_DATEUTIL_MODULES_H
#define AIRPACT_TIME_DATEUTIL_MODULES_H

#include "value/object.h"

extern const Object RELATIVEDELTA_MODULE;

/* Python's datetime, which dateutil's modules import: a template's only way to `date`, `time` and
 * `timezone`. */
extern const Object DATETIME_MODULE;

/* A constant object in a module. A table of them ends with {NULL}. */
typedef struct {
    const char *name;
    const void *object;
} ModuleConstant;

/* Absent when there is none. */
Value module_constant(const ModuleConstant *members, Text name);

#endif
