/* GLib's balanced tree, in the order of strcmp. */
#include "support/tree.h"

#include <string.h>

static int compare_texts(const void *a, const void *b, void *unused) {
    return strcmp(a, b);
}

GTree *tree_by_text(GDestroyNotify free_value) {
    return g_tree_new_full(compare_texts, NULL, NULL, free_value);
}
