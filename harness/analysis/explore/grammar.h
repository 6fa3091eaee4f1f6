/* The grammar that templates are grown from: sorts, such as "str" or "statement", each with rules.
 * A rule is text with holes, `$str|replace($short, $str)`. docs/explore.md gives the notation.
 *
 * The grammar owns every sort and rule, and never changes once it is loaded. */
#ifndef AIRPACT_ANALYSIS_EXPLORE_GRAMMAR_H
#define AIRPACT_ANALYSIS_EXPLORE_GRAMMAR_H

#include "judge/discovered.h"

typedef enum {
    SORT_WORD,       /* a choice of spellings; it takes no depth */
    SORT_PART,       /* a piece of a larger form, with expressions in it */
    SORT_EXPRESSION, /* bracketed where it must be, and now and then of the wrong type */
    SORT_TEXT,       /* a piece of a template */
} SortKind;

/* Each list holds a rule as many times as it weighs. */
typedef struct {
    char *name;
    SortKind kind;
    GPtrArray *rules;  /* the first is the simplest */
    GPtrArray *leaves; /* those whose holes are all words */
    GPtrArray *bound;  /* those that need a variable */
} Sort;

typedef struct {
    char *before; /* the text between the previous hole and this one */
    const Sort *sort;
    unsigned scope; /* the variables that the rule has bound by here, a bit for each */
} Hole;

typedef struct {
    Sort *sort;
    char *pattern;
    unsigned weight;
    unsigned needs; /* the variable that must be bound, or 0 */
    GArray *holes;  /* of Hole */
    char *after;    /* the text after the last hole */
} Rule;

typedef struct {
    GHashTable *sorts; /* by name */
    GPtrArray *rules;
    const Sort *template; /* where growing starts */
    const Sort *wrong;    /* what stands in for an expression of the right type */
    json_t *settings;     /* "always", and the "choices" to lay over it */
} Grammar;

/* The bundled rules, with those that follow from the discovered `context`. */
Grammar *grammar_load(const DiscoveredContext *context, GError **error);
void grammar_free(Grammar *grammar);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grammar, grammar_free)

#endif
