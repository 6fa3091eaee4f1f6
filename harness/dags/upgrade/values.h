/* What a field gives in one run, so that a rewrite can be held to the files as they were. The
 * text may hold secrets: it is to compare, and not to show. */
#ifndef AIRPACT_DAGS_UPGRADE_VALUES_H
#define AIRPACT_DAGS_UPGRADE_VALUES_H

#include "dags/upgrade/fields.h"
#include "dags/upgrade/runs.h"

typedef struct {
    /* The text, and then that of the branches which this run doesn't take. An opaque part holds the
     * values that it was computed from, so two texts are equal only if the fields are. */
    char *text;
    bool fails;
    bool is_known; /* false if the engine gave up, or if it reads dates that could not be told */
} FieldValue;

/* The caller clears the result. */
FieldValue field_value(const DagField *field, const WallRun *run);
void field_value_clear(FieldValue *value);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FieldValue, field_value_clear)

#endif
