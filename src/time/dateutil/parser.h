/* The functions of dateutil.parser. Their signatures are in modules.c. */
#ifndef AIRPACT_TIME_DATEUTIL_PARSER_H
#define AIRPACT_TIME_DATEUTIL_PARSER_H

#include "value/object.h"

Value dateutil_isoparse(Vm *vm, Value self, const Value *args);
Value dateutil_parse(Vm *vm, Value self, const Value *args);

#endif
