/* A setting: the scenario in which generated templates are rendered, without its id and fields.
 * Many trials share one, so it never changes, and its references are counted. */
#ifndef AIRPACT_ANALYSIS_EXPLORE_SETTING_H
#define AIRPACT_ANALYSIS_EXPLORE_SETTING_H

#include "corpus/case.h"
#include "support/json.h"

typedef struct {
    json_t *json;
    TaskPath path;
    bool has_policy;  /* it sets dag.undefined */
    bool is_dateless; /* run.logical_date is null */
    bool will_retry;  /* a failure leaves the task up for retry */
} Setting;

/* Each gives the caller a reference. `settings` is the grammar's settings.json. */
Setting *setting_generate(const json_t *settings, GRand *random);
Setting *setting_ref(Setting *setting);

/* The same setting on the operator path; NULL if it names no path, and so is there already. */
Setting *setting_without_path(const Setting *setting);

/* The candidates for shrinking it: a list of Settings that each lack one key, at any of its levels.
 * A key comes before those inside it. The caller owns the list. */
GPtrArray *setting_simplifications(const Setting *setting);

void setting_unref(gpointer setting);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Setting, setting_unref)

#endif
