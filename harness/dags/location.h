/* Positions in the user's files. A file's name is borrowed, and is an absolute path. */
#ifndef AIRPACT_DAGS_LOCATION_H
#define AIRPACT_DAGS_LOCATION_H

#include "base/text.h"

typedef struct {
    const char *file;
    int line;   /* from 1 */
    int column; /* in characters, from 1 */
} Location;

/* A part of one file. `end` is just past its last character, and never before `start`. */
typedef struct {
    Location start;
    Location end;
} Range;

/* `start`, moved past `text`, which is UTF-8. */
Location location_after(Location start, Text text);

/* Orders two locations of one file, as strcmp does. */
int location_compare(Location a, Location b);

#endif
