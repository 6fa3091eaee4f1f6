/* A template as the tree of rules that made it. Trees never change, so they share their branches;
 * each function gives the caller a reference of its own. */
#ifndef AIRPACT_ANALYSIS_EXPLORE_TREE_H
#define AIRPACT_ANALYSIS_EXPLORE_TREE_H

#include "analysis/explore/grammar.h"

typedef struct Tree Tree;

/* A random template. */
Tree *tree_generate(const Grammar *grammar, GRand *random);
Tree *tree_ref(Tree *tree);
void tree_unref(gpointer tree);

/* The template. The caller frees it. */
char *tree_text(const Tree *tree);

/* Its rules without its leaves: the same for templates that differ only in their constants. The
 * caller frees it. */
char *tree_shape(const Tree *tree);

/* The candidates for shrinking `tree`. In each, one subtree is replaced by a subtree of its own, or
 * by the simplest tree of a sort that fits there. */
GPtrArray *tree_simplifications(const Grammar *grammar, Tree *tree);

#endif
