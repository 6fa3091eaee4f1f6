/* Making findings as small as they can be while they still differ in the same way. Each function
 * replaces the Trials in `findings`, which owns them, and fails only if it is interrupted. */
#ifndef AIRPACT_ANALYSIS_EXPLORE_SHRINK_H
#define AIRPACT_ANALYSIS_EXPLORE_SHRINK_H

#include "analysis/explore/trial.h"

/* Moves each to the operator path if it can, simplifies its tree, and then drops single tags. */
bool shrink_templates(const Runtimes *runtimes, const Grammar *grammar, GPtrArray *findings,
                      GError **error);

/* Drops every key of the setting that makes no difference to either answer. */
bool shrink_settings(const Runtimes *runtimes, GPtrArray *findings, GError **error);

/* For sorting an array of Trials: the shortest template first. */
int compare_template_sizes(gconstpointer a, gconstpointer b);

#endif
