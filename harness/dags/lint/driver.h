/* The driver: it goes through a DAG, evaluates its templates, and calls the rules' hooks. */
#ifndef AIRPACT_DAGS_LINT_DRIVER_H
#define AIRPACT_DAGS_LINT_DRIVER_H

#include "dags/lint/check.h"

void check_dag(Check *check, const Dag *dag);

#endif
