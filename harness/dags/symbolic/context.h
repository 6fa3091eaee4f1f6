/* One task of a user's DAG in one kind of run, set up for the engine. All that the DAG file doesn't
 * say is opaque. */
#ifndef AIRPACT_DAGS_SYMBOLIC_CONTEXT_H
#define AIRPACT_DAGS_SYMBOLIC_CONTEXT_H

#include "dags/symbolic/scenario.h"
#include "jinja/template.h"

typedef struct SymbolicContext {
    /* Set by the caller. */
    const Dag *dag;
    const Release *release;
    char *const *extra_names; /* names and filters that exist beside the DAG's own; may be NULL */
    Facts unknown;            /* beside those that no DAG file tells */
    json_t *files_read;       /* an object that gets the name and text of each file; may be NULL */
    bool runs_macros;         /* the real ones, and the real filters, if the DAG was imported */

    Scenario scenario;
    Names added; /* by the task, before the string that was last compiled is rendered */
    const Environment *airflow; /* with Airflow's context alone */
    Environment environment;    /* to render with */
} SymbolicContext;

/* Builds the context of `scenario`, after resetting `vm` and lowering its budgets. `symbolic` must
 * stay where it is, and lasts until `vm` is next reset. False, with the error pending. */
bool symbolic_context_init(Vm *vm, SymbolicContext *symbolic, const json_t *scenario);

/* The same for the task's scenario in that run. It makes and reads no JSON document, which would
 * cost more than most templates do. */
bool symbolic_context_of_run(Vm *vm, SymbolicContext *symbolic, const TaskRun *run);

/* Whether `name` is among the extra names. */
bool symbolic_allows(const SymbolicContext *symbolic, Text name);

/* Whether `name` is a global of Jinja's or of the DAG's environment. */
bool symbolic_has_global(Vm *vm, const SymbolicContext *symbolic, Text name);

/* Whether the filter, which may be NULL, stands for one of the user's. */
bool is_own_filter(const Builtin *filter);

/* The key `name` of Airflow's context, or absent. */
Value symbolic_key(Vm *vm, const SymbolicContext *symbolic, const char *name);

/* Compiles the text of a field, or the file that it names. NULL, with the error pending. */
const Template *symbolic_compile(Vm *vm, SymbolicContext *symbolic, const Task *task,
                                 const DagString *string);

#endif
