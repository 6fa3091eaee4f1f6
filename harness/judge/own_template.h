/* The verdict on one of a user's own templates. The corpus asks whether a target keeps its word; a
 * user asks whether a task still does its job. So no declared deviation excuses a task that stops,
 * or a bash command that gets other arguments, and no spelling of the same arguments is a fault. */
#ifndef AIRPACT_JUDGE_OWN_TEMPLATE_H
#define AIRPACT_JUDGE_OWN_TEMPLATE_H

#include "judge/judge.h"

Ruling judge_own_template(const Evidence *evidence);

/* Whether bash reads the two commands alike. */
bool have_same_arguments(Text left, Text right);

#endif
