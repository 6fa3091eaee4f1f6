/* The two named tuples of dates: time.struct_time and datetime.IsoCalendarDate. */
#ifndef AIRPACT_TIME_STRUCT_TIME_H
#define AIRPACT_TIME_STRUCT_TIME_H

#include "time/moment.h"

/* C's struct tm. The weekday and day of the year need not agree with the date. */
typedef struct {
    Civil civil;
    int weekday;
    int year_day;
    int dst_flag; /* negative when unknown */
    Value zone;   /* a str or None */
    Value offset; /* seconds or None */
} TimeFields;

TimeFields time_fields_at(Wall wall, int dst_flag);
TimeFields time_fields_of(Moment moment); /* timetuple() */

Value struct_time_new(Vm *vm, const TimeFields *fields);

/* Reads a struct_time or a tuple of nine integers. */
bool argument_time_fields(Vm *vm, Value argument, TimeFields *fields);

Value iso_calendar_new(Vm *vm, Wall wall);

#endif
