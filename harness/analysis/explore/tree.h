/* A template as the tree of rules that made it. Trees never change, so they share their branches;
 * each function gives the caller a reference of its own. */
#ifndef AIRPACT_ANALYSIS_EXPLORE_TREE_H
#define AIRPACT_ANALYSIS_EXPLORE_TREE_H

#include "analysis/explore/grammar.h"

typedef struct Tree Tree;

Tree *tree_generate(const Grammar *grammar, GRand *random);
Tree *tree_ref(Tree *tree);
void tree_unref(gpointer tree);

/* The template. The caller frees it. */
char *tree_text(const Tree *tree);

/* Its rules without its leaves: the same for templates that differ only in their constants. The
 * caller frees it. */
char *tree_shape(const Tree *tree);

/* Every tree that one step makes simpler: a branch gives way to one of its own, or to the simplest
 * of its sort or of theirs. */
GPtrArray *tree_simplifications(const Grammar *grammar, Tree *tree);

#endif
