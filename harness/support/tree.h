/* Sorted maps whose keys are text. */
#ifndef AIRPACT_SUPPORT_TREE_H
#define AIRPACT_SUPPORT_TREE_H

#include <glib.h>

/* The caller owns the tree. It borrows its keys, which may be part of their values. */
GTree *tree_by_text(GDestroyNotify free_value);

#endif
