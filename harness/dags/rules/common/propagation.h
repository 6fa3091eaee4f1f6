/* What one step of a template does to the taints of its operands. */
#ifndef AIRPACT_DAGS_RULES_COMMON_PROPAGATION_H
#define AIRPACT_DAGS_RULES_COMMON_PROPAGATION_H

#include "dags/rules/common/taint.h"

#define TESTING_METHODS "isalnum isalpha isdecimal isdigit isidentifier isnumeric"

/* What a step does to the text of its operands. */
typedef enum { PASSES, STOPS, MAY_STOP, QUOTES, DROPS_QUOTES } Propagation;

Propagation propagation_of(const Check *check, const Step *step);

/* Makes the taint, which that operand has, what it is after the step. False if it is gone. */
bool pass_taint(Check *check, const Step *step, const Operand *operand, Propagation propagation,
                Taint *taint);

/* Makes a pulled taint what it is in that key of its value. False if it is in another. */
bool take_pulled_key(Check *check, Text key, Taint *taint);

/* The key that `a.b`, `a['b']` or `a.get('b')` reads; otherwise empty. */
Text key_read_by(const Step *step);

#endif
