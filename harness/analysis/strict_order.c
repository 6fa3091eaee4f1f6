/* Recommends an order. Only what is right today is worth waiting for: a result that is silently
 * wrong does less harm once it fails. */
#include "analysis/strict_order.h"

/* A step names causes until they hold this share of its results, and never more than a few. */
enum { MOST_PERCENT = 80, FEW_CAUSES = 5 };

static void add_step(StrictReport *report, StrictAction action, size_t results) {
    StrictStep step = {action, results};
    g_array_append_val(report->order, step);
}

/* Adds nothing if `list` is empty. */
static void add_mending(StrictReport *report, StrictAction action, StrictList list) {
    const GPtrArray *findings = report->lists[list];
    StrictStep step = {action, .list = list};
    for (size_t i = 0; i < findings->len; i++) {
        step.results += ((const StrictFinding *)findings->pdata[i])->results;
    }
    while (step.leading < FEW_CAUSES && 100 * step.covered < MOST_PERCENT * step.results) {
        step.covered += ((const StrictFinding *)findings->pdata[step.leading++])->results;
    }
    if (step.results > 0) {
        g_array_append_val(report->order, step);
    }
}

void recommend_order(StrictReport *report) {
    add_mending(report, STEP_MEND_RIGHT, STRICT_RIGHT_TODAY);
    /* What was not judged may be right today too. */
    if (report->doubtful > 0) {
        add_step(report, STEP_RESOLVE_DOUBT, report->doubtful);
    }
    add_mending(report, STEP_MEND_STOPPED, STRICT_STOPPED);
    if (report->total.gains > 0) {
        add_step(report, STEP_WARN, report->total.gains);
    }
    if (!report->is_strict_today) {
        add_step(report, STEP_TURN_ON, report->total.wrong_today + report->total.gains);
    }
    add_mending(report, STEP_MEND_LOUD, STRICT_WRONG_TODAY);
    add_mending(report, STEP_MEND_FAILING, STRICT_FAILS_TODAY);
    add_mending(report, STEP_MEND_UNCAUGHT, STRICT_UNCAUGHT);
}
