/* Conditions such as `size in ['s', 'm']`, under which a tainted value is one of the author's own.
 * Guards are kept in a GArray of Guard, which lasts for one walk. */
#ifndef AIRPACT_DAGS_RULES_COMMON_GUARDS_H
#define AIRPACT_DAGS_RULES_COMMON_GUARDS_H

#include "dags/rules/common/taint.h"

/* A taint, in the value of some expression. */
typedef struct {
    Taint taint;
    Text code; /* of that expression */
} Tainted;

typedef struct {
    Tainted subject;
    const Template *template;
    const Node *test;
    const Node *chooser; /* the `if`, the `for` or the conditional expression that has the test */
    Text variable;       /* with which the subject starts */
    bool outcome;        /* of the test, under which its subject is harmless */
} Guard;

/* Adds a guard if the step tests its operand `subject`, which has the taint, for being equal to its
 * other operand or among that. The other must have no taint. */
void guards_note(GArray *guards, const Step *step, const Node *subject, const Taint *taint);

/* Drops the guards of a test that is made anew, or of a variable that gets another value. */
void guards_forget(GArray *guards, const Node *node);

/* Whether the value is harmless once the condition has had that outcome. */
bool guards_hold(const GArray *guards, const Tainted *value, const Node *condition, bool outcome);

/* Whether the step, whose value has the taint, is reached only when that is harmless. */
bool guards_cover(const GArray *guards, const Step *step, const Taint *taint);

#endif
