/* A target: the command that speaks the protocol, and what its owner declares about it. */
#ifndef AIRPACT_TARGET_TARGET_H
#define AIRPACT_TARGET_TARGET_H

#include "target/refusals.h"

typedef enum {
    DEVIATION_LENIENT_UNDEFINED = 1 << 0,
    DEVIATION_NULL_LOGICAL_DATE = 1 << 1,
    DEVIATION_SHELL_QUOTING = 1 << 2,
    DEVIATION_OWN_ERROR_NAMES = 1 << 3,
} Deviation;

/* The name of each Deviation in the order of its bit, then NULL. */
extern const char *const DEVIATION_NAMES[];

/* The rules of the render contract are numbered from 1. A set of them has a bit for each. */
enum { LAST_CONTRACT_RULE = 6, ALL_RULES = (1 << LAST_CONTRACT_RULE) - 1 };

static inline unsigned rule_bit(int rule) {
    return 1U << (rule - 1);
}

static inline bool is_held_to(unsigned waived_rules, int rule) {
    return !(waived_rules & rule_bit(rule));
}

/* Owns all of its members. */
typedef struct {
    char *name;
    int line;              /* in the configuration; 0 for a built-in one */
    GPtrArray *command;    /* of char *; files are named by absolute paths */
    GStrv environment;     /* all that the process gets, beside HOME and TMPDIR */
    GPtrArray *secrets;    /* of char *: see secrets.h */
    unsigned deviations;   /* of Deviation */
    unsigned waived_rules; /* those of the contract that it is not held to */
    Refusals *refusals;    /* or NULL */
    double timeout;        /* seconds for one scenario */
    double start_timeout;  /* seconds until the greeting */
    char *known_gaps;      /* the file's path, or NULL */
    bool is_adapter;
    bool is_bundled; /* native or native-lenient */
    GStrv families;  /* what it is run on unless the user chooses; NULL for all, as is the next */
    GStrv paths;
    bool is_stock_airflow; /* exempt from the parts of the contract that it never promised */
} Target;

/* A target with an empty command, the default timeouts and none of the caller's secrets. */
Target *target_new(const char *name);
void target_free(Target *target);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Target, target_free)

void target_add_argument(Target *target, const char *argument);
/* A NULL `value` removes the variable. */
void target_setenv(Target *target, const char *name, const char *value);
void target_add_pythonpath(Target *target, const char *folder);

/* Makes the command `python -m airpact_adapters.ADAPTER`. */
void target_use_adapter(Target *target, const char *python, const char *adapter);

/* The bundled runtime, as `native` or `native-lenient`. */
Target *target_native(bool lenient);

/* Has the bundled runtime follow the release nearest to `version`. Other targets are what they are.
 */
void target_follow_airflow(Target *target, const char *version);

#endif
