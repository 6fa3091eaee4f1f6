/* How the harness fails: one GError whose message gives the place, the cause and the next step. */
#ifndef AIRPACT_SUPPORT_FAILURE_H
#define AIRPACT_SUPPORT_FAILURE_H

#include <glib.h>
#include <stdbool.h>

/* Sets `error`. Always false, so that a caller can return it. */
bool set_error(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
