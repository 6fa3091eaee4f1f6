/* What --dags could not check, by file and line. */
#ifndef AIRPACT_REPORT_NOT_CHECKED_H
#define AIRPACT_REPORT_NOT_CHECKED_H

#include "judge/unchecked.h"

/* Appends a heading and a line for each of `places`, or nothing if that is NULL or empty. */
void append_not_checked(GString *out, const GArray *places, bool everything);

#endif
