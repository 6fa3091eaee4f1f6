/* The grammar from which templates are generated. A sort is one of its nonterminals, such as "str"
 * or "statement", and has rules. A rule is text with holes, each filled by a rule of the sort that
 * it names: `$str|replace($short, $str)`. docs/explore.md gives the notation.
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

/* A nonterminal. Each list repeats a rule as often as its weight, so a uniform pick is weighted. */
typedef struct {
    char *name;
    SortKind kind;
    GPtrArray *rules;  /* the first is the simplest */
    GPtrArray *leaves; /* those whose holes are all words */
    GPtrArray *bound;  /* those that need a variable */
} Sort;

/* A place in a rule, written `$sort`. */
typedef struct {
    char *before; /* the text between the previous hole and this one */
    const Sort *sort;
    unsigned scope; /* the variables that the rule has bound by here, a bit for each */
} Hole;

/* One way to write a sort. */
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
    const Sort *template; /* the start symbol */
    const Sort *wrong;    /* what stands in for an expression of the right type */
    json_t *settings;     /* "always", and the "choices" to lay over it */
} Grammar;

/* Loads the bundled rules, and those that follow from `context`. The caller owns the grammar. */
Grammar *grammar_load(const DiscoveredContext *context, GError **error);
void grammar_free(Grammar *grammar);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grammar, grammar_free)

#endif
