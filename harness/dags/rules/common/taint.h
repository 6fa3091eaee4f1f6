/* Following what the person who triggers a run chooses, from where a template reads it to the
 * output. Each such value is replaced by a mark (shell.h), whose number is that of its Taint. */
#ifndef AIRPACT_DAGS_RULES_COMMON_TAINT_H
#define AIRPACT_DAGS_RULES_COMMON_TAINT_H

#include "dags/rules/common/shell.h"

typedef enum { FROM_CONF, FROM_PARAMS, FROM_RUN_ID } TaintSource;

/* Its texts last until the Vm is next reset. */
typedef struct {
    TaintSource source;
    Span span;       /* of the expression that reads it, such as `dag_run.conf['name']` */
    Text code;       /* of that expression */
    Text key;        /* in the conf or the params; empty for the whole, or if it is computed */
    bool is_whole;   /* it is the conf or the params themselves */
    bool is_item;    /* it is one item of the value that `code` reads, or else one character */
    bool is_changed; /* it is no longer just that value, but a part of it, or in a longer text */
    bool is_treated; /* the template tests it, or hands it to code that may make it safe */
    bool is_quoted;  /* as one word for a shell */
    bool lacks_single_quote;

    /* The task that reads it and the string that `span` is in; both NULL unless it was pulled. */
    const Task *producer;
    const DagString *pushed;
    Text keys; /* that still lead to it in a pulled dict, each with a line feed after it */
} Taint;

/* Replays the present string in a manual run, and adds to `taints`, an array of Taint. */
Value replay_with_taints(Check *check, GArray *taints);

#endif
