/* The six rules of the render contract, which hold beside parity. */
#ifndef AIRPACT_JUDGE_CONTRACT_H
#define AIRPACT_JUDGE_CONTRACT_H

#include "judge/judge.h"

/* Whether a rule that the target is held to is broken. If so, it sets the rule, the cause and the
 * detail of `breach` by the first, and adds any others to the detail and to `later_rules`. Either
 * way it sets `ran_in_bash`. */
bool find_breach(const Evidence *evidence, Verdict parity, Ruling *breach);

/* Whether a template reaches the task as it was written, where Airflow's `answer` has other text.
 */
bool sends_raw_text(const SentScenario *scenario, const Observation *answer,
                    const Observation *observation);

/* Whether it executed and succeeded, with no error and no callback. */
bool ended_cleanly(const Observation *observation);

/* Whether both failed, on a target that declares its own names for errors. */
bool fails_under_another_name(const Evidence *evidence, const Observation *answer);

/* Whether it executed and then failed, as a task does whose map_index_template is broken. */
bool fails_after_executing(const Observation *observation);

/* Rule 4's right answer: a runtime that renders with Jinja2 has none, and fails a template. */
bool fails_for_want_of_an_engine(const Evidence *evidence);

/* Whether a bash task that Airflow renders failed, and not with an error of rendering itself. */
bool refuses_a_value(const Evidence *evidence);

#endif
