/* One case as it is put to a live Airflow: every scenario under every variant, once or twice. */
#ifndef AIRPACT_JUDGE_RECORDING_LIVE_CASE_H
#define AIRPACT_JUDGE_RECORDING_LIVE_CASE_H

#include "judge/recording/file.h"
#include "target/pool.h"

enum { FIRST_PASS, SECOND_PASS, PASS_COUNT };

typedef struct {
    const Case *item;
    RecordingFile *recording;       /* borrowed: where its answers are kept */
    AnswerTable passes[PASS_COUNT]; /* as Airflow gave them */
    AnswerTable answers;            /* after live_case_settle: what to store */
} LiveCase;

LiveCase *live_case_new(const Case *item, RecordingFile *recording);
void live_case_free(LiveCase *live);

/* Changes a scenario's JSON into the request that gets Airflow's answer under `variant`. */
void set_up_recorded_request(json_t *request, TaskPath path, unsigned variant);

/* Fills one pass of each LiveCase. It fails if any scenario got no sound answer. */
bool live_cases_ask(Pool *pool, const GPtrArray *to_ask, int pass, GError **error);

/* Makes `answers` of the two passes. When `exacting`, as for the newest Airflow, it fails on what
 * the case's author should mend: a refused scenario, a varying span with no placeholder, an idle
 * placeholder. Otherwise it stores what it can. */
bool live_case_settle(LiveCase *live, bool exacting, GError **error);

#endif
