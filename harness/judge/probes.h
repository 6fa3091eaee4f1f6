/* Probes: templates that ask what one context key or member is. The same probes go to Airflow when
 * it is recorded and to a target when it is compared, and are made from the discovered context. */
#ifndef AIRPACT_JUDGE_PROBES_H
#define AIRPACT_JUDGE_PROBES_H

#include "corpus/case.h"
#include "target/pool.h"

typedef enum {
    READING_UNJUDGED, /* the target crashed, hung or refused the task */
    READING_FAILED,
    READING_UNDEFINED,
    READING_FOUND,
} ReadingKind;

typedef struct {
    ReadingKind kind;
    char *text; /* "TYPE" or "TYPE: VALUE" when found; the error when failed */
} Reading;

typedef struct {
    const char *section; /* "keys" or "members" */
    const char *group;   /* the kind of run, or the object's expression */
    const char *name;
    bool with_value[PATH_COUNT]; /* otherwise only its type is asked for */
    Reading readings[PATH_COUNT];
} Probe;

/* A list that frees its Probes. They borrow their names. */
GPtrArray *probes_new(void);
Probe *probes_add(GPtrArray *probes, const char *section, const char *group, const char *name);

/* "ds", "ti.try_number". The caller frees it. */
char *probe_expression(const Probe *probe);

/* Fills the readings on each path. Where a value can't be printed, the type alone is asked for
 * next, and `with_value` is cleared. */
bool probes_ask(Pool *pool, const json_t *context, GPtrArray *probes, GError **error);

/* The text that `recorded`, an entry of the context's "probes", has for `path`; NULL if Airflow has
 * none there. */
const char *recorded_reading(const json_t *recorded, TaskPath path);

/* The length of a reading's TYPE. */
size_t reading_type_length(const char *text);

#endif
