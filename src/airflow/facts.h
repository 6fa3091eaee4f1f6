/* The facts about an attempt that its source may not deliver.
 *
 * A template that reads an unknown fact fails with UnsupportedError, which neither `default` nor
 * lenient mode can hide. No value is ever made up for one. */
#ifndef AIRPACT_AIRFLOW_FACTS_H
#define AIRPACT_AIRFLOW_FACTS_H

typedef enum {
    FACT_NONE = 0, /* for what is the same in every attempt */
    FACT_DAG_ID = 1 << 0,
    FACT_TASK_ID = 1 << 1,
    FACT_RUN_ID = 1 << 2,
    FACT_RUN_TYPE = 1 << 3,
    FACT_RUN_STATE = 1 << 4,
    FACT_LOGICAL_DATE = 1 << 5, /* a run without a date is not this: that is NO_DATE */
    FACT_DATA_INTERVAL = 1 << 6,
    FACT_RUN_AFTER = 1 << 7,
    FACT_RUN_START = 1 << 8,
    FACT_RUN_HISTORY = 1 << 9, /* who triggered it, its clears, and what other runs have stored */
    FACT_CONF = 1 << 10,
    FACT_PARAMS = 1 << 11, /* `params`; those of `dag` and `task` count as their attributes */
    FACT_PREVIOUS_RUN = 1 << 12,
    FACT_PARTITION = 1 << 13,
    FACT_ASSET_EVENTS = 1 << 14,
    FACT_TRY_NUMBER = 1 << 15,
    FACT_RETRIES = 1 << 16,
    FACT_TASK_START = 1 << 17,
    FACT_MAP_INDEX = 1 << 18,
    FACT_TASK_ATTRIBUTES = 1 << 19, /* its operator's arguments, with inlets and outlets */
    FACT_DAG_ATTRIBUTES = 1 << 20,  /* its arguments, with the schedule */
    FACT_DEPLOYMENT = 1 << 21,      /* the host name, the log's URL, the bundle, database ids */
    FACT_XCOMS = 1 << 22,
    FACT_VARIABLES = 1 << 23,   /* those that the scenario does not hold; else they don't exist */
    FACT_CONNECTIONS = 1 << 24, /* likewise */
    FACT_DAG_FILES = 1 << 25,   /* likewise, unless there is a search path */
    FACT_OPERATOR = 1 << 26,    /* the name of the task's class */
    FACT_OTHER_TASKS = 1 << 27,
    FACT_SETUP = 1 << 28, /* how the task is rendered and run: Jinja's options, its callback */
} Fact;

/* A set of Facts. */
typedef unsigned Facts;
#define ALL_FACTS (((Facts)FACT_SETUP << 1) - 1)

/* For messages: "the previous successful run". Names the first fact of the set. */
const char *facts_describe(Facts facts);

/* The key of a task file that gives the fact, or NULL if no single key does. */
const char *fact_key(Fact fact);

#endif
