/* What a scenario tells of where the text inside a marked value may have come from. */
#ifndef AIRPACT_JUDGE_SHELL_ORIGINS_H
#define AIRPACT_JUDGE_SHELL_ORIGINS_H

#include "judge/sent_scenario.h"

typedef struct {
    GPtrArray *literals;     /* of GString: what the template spells out. None is empty */
    GPtrArray *first, *last; /* those that may start a value, and end one: not so in a ~ 'x' ~ b */
    GPtrArray *data;         /* of GString: the scenario's other strings */
    bool may_print_nothing;  /* an empty value need not be data, as in {{ '-v' if x }} */
    bool has_empty_data;     /* some string of the scenario is empty */
    bool has_empty_text;     /* the template has an empty literal, or an inline `if` */
} Origins;

/* Collects the literals and the data of a bash scenario. The caller frees the result. */
Origins *origins_of(const SentScenario *scenario);
void origins_free(Origins *origins);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Origins, origins_free)

/* A string of one of the lists, borrowed from it. */
static inline Text origin_at(const GPtrArray *strings, size_t index) {
    const GString *string = strings->pdata[index];
    return (Text){string->str, string->len};
}

bool origins_include(const GPtrArray *strings, Text text);

#endif
