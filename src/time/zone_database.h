/* Finding a zone by name, in the folder that $TZDIR names or else /usr/share/zoneinfo. */
#ifndef AIRPACT_TIME_ZONE_DATABASE_H
#define AIRPACT_TIME_ZONE_DATABASE_H

#include "time/zone.h"

#define ZONE_FOLDER "/usr/share/zoneinfo"

typedef enum {
    ZONE_FOUND,
    ZONE_UNKNOWN,
    ZONE_BAD_NAME,  /* not a plain relative path; nothing was opened */
    ZONE_IS_REGION, /* a folder, such as Europe */
    ZONE_BAD_FILE,
    ZONE_FAILED, /* an error is pending: a limit, or a machine without the database */
} ZoneSearch;

const char *zone_database_folder(void);

/* Reads the zone's file into the Vm's memory. */
ZoneSearch zone_find(Vm *vm, Text name, const Zone **zone);

#endif
