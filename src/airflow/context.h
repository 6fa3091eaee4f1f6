/* Airflow's template context for one attempt, and the Jinja environment that reads it.
 *
 * Nothing is built until a template reads it. A Context lives as long as its Vm and borrows its
 * Scenario. */
#ifndef AIRPACT_AIRFLOW_CONTEXT_H
#define AIRPACT_AIRFLOW_CONTEXT_H

#include "airflow/scenario.h"
#include "jinja/environment.h"

typedef struct Context Context;

/* Zeroed options give Airflow's behaviour. */
typedef struct {
    bool lenient_undefined; /* unless the scenario chooses a policy */
    bool null_logical_date; /* `logical_date` is None, not undefined, on a run without one */
    bool traces_literals;   /* a template's own literals are no part of the values in its Pieces */

    /* What a template gets for an unknown `fact`, in place of the error. `name` says what it read:
     * "ti.start_date", "var.value.bucket". May be NULL. */
    Value (*stand_in)(Vm *vm, void *host, Fact fact, Text name);
    void *host;
} ContextOptions;

/* NULL where Airflow fails before it renders any field: params that break their schema, or bad
 * Jinja options. */
Context *context_new(Vm *vm, const Scenario *scenario, ContextOptions options);

const Environment *context_environment(const Context *context);

#endif
