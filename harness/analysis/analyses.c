/* Runs the analyses of a whole run. One that fails does not stop the other. */
#include "analysis/analyses.h"

Analyses analyses_run(Target *target, const GPtrArray *scenarios, const char *airflow,
                      unsigned jobs) {
    Analyses analyses = {0};
    analyses.strict = strict_readiness(target, scenarios, airflow, jobs, &analyses.strict_error);
    analyses.context = context_matrix(target, airflow, jobs, &analyses.context_error);
    return analyses;
}

void analyses_clear(Analyses *analyses) {
    g_clear_pointer(&analyses->strict, strict_report_free);
    g_clear_error(&analyses->strict_error);
    g_clear_pointer(&analyses->context, context_matrix_free);
    g_clear_error(&analyses->context_error);
}
