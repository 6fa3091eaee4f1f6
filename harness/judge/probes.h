/* Probes: templates that ask what one context key or member is. The same probes go to Airflow when
 * it is recorded and to a target when it is compared, and are made from the discovered context. */
#ifndef AIRPACT_JUDGE_PROBES_H
#define AIRPACT_JUDGE_PROBES_H

#include "judge/discovered.h"
#include "target/pool.h"

typedef enum { PROBE_KEYS, PROBE_MEMBERS } ProbeSection;

typedef enum {
    READING_UNJUDGED, /* the target crashed, hung or refused the task */
    READING_REFUSED,  /* it declares that it refuses such a task */
    READING_FAILED,
    READING_UNDEFINED,
    READING_FOUND,
} ReadingKind;

/* What a runtime answered to a probe on one path. */
typedef struct {
    ReadingKind kind;
    char *text; /* "TYPE" or "TYPE: VALUE" when found; the error when failed */
} Reading;

typedef struct {
    ProbeSection section;
    const NameGroup *group; /* the kind of run, or the object */
    const char *name;
    bool with_value[PATH_COUNT]; /* otherwise only its type is asked for */
    Reading readings[PATH_COUNT];
} Probe;

/* A list that frees its Probes. They borrow their groups and names. */
GPtrArray *probes_new(void);
Probe *probes_add(GPtrArray *probes, ProbeSection section, const NameGroup *group,
                  const char *name);

/* "keys" or "members", as recordings and reports spell it. */
const char *probe_section_name(ProbeSection section);

/* "ds", "ti.try_number". The caller frees it. */
char *probe_expression(const Probe *probe);

/* Fills the readings on each path. Where a value can't be printed, the type alone is asked for
 * next, and `with_value` is cleared. `refusals` may be NULL. */
bool probes_ask(Pool *pool, const Refusals *refusals, const DiscoveredContext *context,
                GPtrArray *probes, GError **error);

/* Both take the text of readings that were found. */
bool reading_has_value(const char *text);
bool readings_share_type(const char *a, const char *b);

#endif
