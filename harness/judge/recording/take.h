/* A take is one case put to a live Airflow: every scenario under every variant, once or twice. */
#ifndef AIRPACT_JUDGE_RECORDING_TAKE_H
#define AIRPACT_JUDGE_RECORDING_TAKE_H

#include "judge/recording/file.h"
#include "target/pool.h"

enum { FIRST_PASS, SECOND_PASS, PASS_COUNT };

typedef struct {
    const Case *item;
    RecordingFile *recording;       /* borrowed: where its answers are kept */
    AnswerTable passes[PASS_COUNT]; /* as Airflow gave them */
    AnswerTable answers;            /* after take_settle: what to store */
} Take;

Take *take_new(const Case *item, RecordingFile *recording);
void take_free(Take *take);

/* Changes a scenario's JSON into the request that gets Airflow's answer under `variant`. */
void set_up_recorded_request(json_t *request, TaskPath path, unsigned variant);

/* Fills one pass of each Take. It fails if any scenario got no sound answer. */
bool takes_ask(Pool *pool, const GPtrArray *takes, int pass, GError **error);

/* Makes `answers` of the two passes. When `exacting`, as for the newest Airflow, it fails on what
 * the case's author should mend: a refused scenario, a varying span with no placeholder, an idle
 * placeholder. Otherwise it stores what it can. */
bool take_settle(Take *take, bool exacting, GError **error);

#endif
