/* The names of the facts, for messages. */
#include "airflow/facts.h"

#include "base/text.h"

static const struct {
    Fact fact;
    const char *description;
    const char *key;
} DESCRIPTIONS[] = {
    {FACT_DAG_ID, "the DAG's id", "dag.id"},
    {FACT_TASK_ID, "the task's id", "task.id"},
    {FACT_RUN_ID, "the run's id", "run.id"},
    {FACT_RUN_TYPE, "the run's type", "run.type"},
    {FACT_RUN_STATE, "the run's state"},
    {FACT_LOGICAL_DATE, "the logical date", "run.logical_date"},
    {FACT_DATA_INTERVAL, "the data interval", "run.data_interval"},
    {FACT_RUN_AFTER, "the time at which the run was due"},
    {FACT_RUN_START, "the run's start date"},
    {FACT_RUN_HISTORY, "the run's history"},
    {FACT_CONF, "the run's conf"},
    {FACT_PARAMS, "the params"},
    {FACT_PREVIOUS_RUN, "the previous run", "run.previous_success"},
    {FACT_PARTITION, "the run's partition", "run.partition_key"},
    {FACT_ASSET_EVENTS, "the asset events", "run.asset_events"},
    {FACT_TRY_NUMBER, "the try number"},
    {FACT_RETRIES, "the number of retries"},
    {FACT_TASK_START, "the task's start date"},
    {FACT_MAP_INDEX, "the task's map index"},
    {FACT_TASK_ATTRIBUTES, "the task's definition"},
    {FACT_DAG_ATTRIBUTES, "the DAG's definition"},
    {FACT_DEPLOYMENT, "the deployment's settings"},
    {FACT_XCOMS, "XComs", "xcoms"},
    {FACT_VARIABLES, "that variable"},
    {FACT_CONNECTIONS, "that connection"},
    {FACT_DAG_FILES, "a search path for template files"},
    {FACT_OPERATOR, "the operator's name", "task.operator"},
    {FACT_OTHER_TASKS, "the DAG's other tasks"},
    {FACT_SETUP, "the task's setup"},
};

const char *facts_describe(Facts facts) {
    for (size_t i = 0; i < COUNT_OF(DESCRIPTIONS); i++) {
        if (facts & DESCRIPTIONS[i].fact) {
            return DESCRIPTIONS[i].description;
        }
    }
    return "nothing";
}

const char *fact_key(Fact fact) {
    for (size_t i = 0; i < COUNT_OF(DESCRIPTIONS); i++) {
        if (fact == DESCRIPTIONS[i].fact) {
            return DESCRIPTIONS[i].key;
        }
    }
    return NULL;
}
