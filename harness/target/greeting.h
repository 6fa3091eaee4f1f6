/* A greeting: what a target says of itself in its first line. Like an Observation, each type here
 * is a view that borrows from its `json`. A member that is not given is NULL. */
#ifndef AIRPACT_TARGET_GREETING_H
#define AIRPACT_TARGET_GREETING_H

#include "support/json.h"

/* The releases of Airflow, and of the libraries under it, that gave some answers. */
typedef struct {
    json_t *json;
    const char *airflow; /* such as "3.3.2" */
} Versions;

typedef enum { ENGINE_UNSTATED, ENGINE_OWN, ENGINE_JINJA2 } Engine;

/* By Engine, for people. */
extern const char *const ENGINE_NAMES[];

typedef struct {
    json_t *json;
    const char *flaw; /* how it breaks the protocol, or NULL */
    const char *name;
    const char *version;
    Engine engine;
    const char *note; /* on how it follows the undefined policy */
    Versions versions;
} Greeting;

/* Both take anything, even NULL. */
Versions versions_read(const json_t *json);
Greeting greeting_read(const json_t *json);

#endif
