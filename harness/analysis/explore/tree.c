/* Generates, prints and simplifies the trees of templates. What a seed gives depends on the order
 * in which random numbers are drawn here. */
#include "analysis/explore/tree.h"

enum {
    LEAST_DEPTH = 2,
    MOST_DEPTH = 5,
    WRONG_PERCENT = 3,     /* of expressions */
    VARIABLE_PERCENT = 45, /* of expressions for which a variable is in scope */
};

struct Tree {
    const Rule *rule;
    Tree *branches[]; /* one for each hole */
};

static size_t branch_count(const Tree *tree) {
    return tree->rule->holes->len;
}

static const Hole *hole_at(const Rule *rule, size_t index) {
    return &g_array_index(rule->holes, Hole, index);
}

/* The caller fills in its branches. */
static Tree *tree_new(const Rule *rule) {
    Tree *tree = g_rc_box_alloc(sizeof(Tree) + rule->holes->len * sizeof(Tree *));
    tree->rule = rule;
    return tree;
}

Tree *tree_ref(Tree *tree) {
    return g_rc_box_acquire(tree);
}

static void tree_clear(gpointer data) {
    Tree *tree = data;
    for (size_t i = 0; i < branch_count(tree); i++) {
        tree_unref(tree->branches[i]);
    }
}

void tree_unref(gpointer tree) {
    g_rc_box_release_full(tree, tree_clear);
}

/* True `percent` times in a hundred. */
static bool happens(GRand *random, int percent) {
    return g_rand_int_range(random, 0, 100) < percent;
}

static const Rule *any_of(const GPtrArray *rules, GRand *random) {
    g_assert(rules->len > 0);
    return rules->pdata[g_rand_int_range(random, 0, (int)rules->len)];
}

/* One of the variables in `scope`, each rule as likely as the next; NULL if there is none. */
static const Rule *any_variable(const Sort *sort, unsigned scope, GRand *random) {
    const Rule *chosen = NULL;
    int seen = 0;
    for (size_t i = 0; i < sort->bound->len; i++) {
        const Rule *rule = sort->bound->pdata[i];
        /* Reservoir sampling: the nth candidate takes over with a chance of 1 in n. */
        if ((rule->needs & scope) && g_rand_int_range(random, 0, ++seen) == 0) {
            chosen = rule;
        }
    }
    return chosen;
}

static const Rule *choose_rule(const Sort *sort, int depth, unsigned scope, GRand *random) {
    const Rule *variable = any_variable(sort, scope, random);
    if (variable && happens(random, VARIABLE_PERCENT)) {
        return variable;
    }
    if (depth <= 0 && sort->leaves->len > 0) {
        return any_of(sort->leaves, random);
    }
    return any_of(sort->rules, random);
}

/* Whether the rule only names another sort, as `$strs` does among the rules for a list. */
static bool is_alias(const Rule *rule) {
    return rule->holes->len == 1 && !*hole_at(rule, 0)->before && !*rule->after;
}

/* How deep the branch for `hole` may go. Branches get uneven depths, since a template that is deep
 * everywhere nearly always fails somewhere. */
static int branch_depth(const Rule *rule, const Hole *hole, int depth, GRand *random) {
    if (is_alias(rule)) {
        return depth;
    }
    if (rule->holes->len == 1 || hole->sort->kind == SORT_TEXT || depth < 2) {
        return depth - 1;
    }
    return g_rand_int_range(random, 0, depth);
}

static Tree *generate(const Grammar *grammar, const Sort *sort, int depth, unsigned scope,
                      GRand *random) {
    const Rule *rule = choose_rule(sort, depth, scope, random);
    Tree *tree = tree_new(rule);
    for (size_t i = 0; i < branch_count(tree); i++) {
        const Hole *hole = hole_at(rule, i);
        /* An operand of the wrong type now and then shows how errors differ. */
        bool is_wrong = hole->sort->kind == SORT_EXPRESSION && !is_alias(rule) &&
                        happens(random, WRONG_PERCENT);
        tree->branches[i] =
            generate(grammar, is_wrong ? grammar->wrong : hole->sort,
                     branch_depth(rule, hole, depth, random), scope | hole->scope, random);
    }
    return tree;
}

Tree *tree_generate(const Grammar *grammar, GRand *random) {
    int depth = g_rand_int_range(random, LEAST_DEPTH, MOST_DEPTH + 1);
    return generate(grammar, grammar->template, depth, 0, random);
}

/* Whether `expression` has one of `signs` outside its brackets and strings. */
static bool has_outer_sign(const char *expression, const char *signs) {
    int depth = 0;
    char quote = '\0';
    for (const char *at = expression; *at; at++) {
        if (quote) {
            if (*at == quote) {
                quote = '\0';
            } else if (*at == '\\' && at[1]) {
                at++;
            }
        } else if (*at == '\'' || *at == '"') {
            quote = *at;
        } else if (depth == 0 && strchr(signs, *at)) {
            return true;
        } else if (strchr("([{", *at)) {
            depth++;
        } else if (strchr(")]}", *at)) {
            depth--;
        }
    }
    return false;
}

/* Whether the text on both sides of a hole already sets it apart, as in `f(HOLE, 1)`. */
static bool is_delimited(const char *before, const char *after) {
    size_t end = strlen(before);
    if (end > 0 && before[end - 1] == ' ') {
        end--;
    }
    if (end == 0 || !strchr("([{,=:", before[end - 1])) {
        return false;
    }
    if (*after == ' ') {
        after++;
    }
    return (*after && strchr(")]},:", *after)) || g_str_has_prefix(after, "%}");
}

static bool needs_brackets(const char *before, const char *expression, const char *after) {
    if (is_delimited(before, after)) {
        return false;
    }
    if (*after == '.' && g_ascii_isdigit(*expression)) {
        return true; /* the dot could be read as part of the number */
    }
    /* Filters chain without brackets. */
    return has_outer_sign(expression, *after == '|' ? " +-" : " +-|");
}

static void append_tree(GString *out, const Tree *tree) {
    const Rule *rule = tree->rule;
    for (size_t i = 0; i < branch_count(tree); i++) {
        const Hole *hole = hole_at(rule, i);
        const char *after = i + 1 < branch_count(tree) ? hole_at(rule, i + 1)->before : rule->after;
        size_t start = g_string_append(out, hole->before)->len;
        append_tree(out, tree->branches[i]);
        if (hole->sort->kind == SORT_EXPRESSION && !is_alias(rule) &&
            needs_brackets(hole->before, out->str + start, after)) {
            g_string_append_c(g_string_insert_c(out, (gssize)start, '('), ')');
        }
    }
    g_string_append(out, rule->after);
}

char *tree_text(const Tree *tree) {
    GString *out = g_string_new(NULL);
    append_tree(out, tree);
    return g_string_free(out, FALSE);
}

static void append_shape(GString *out, const Tree *tree) {
    if (branch_count(tree) == 0 || tree->rule->sort->kind == SORT_WORD) {
        return;
    }
    for (size_t i = 0; i < branch_count(tree); i++) {
        append_shape(g_string_append(out, hole_at(tree->rule, i)->before), tree->branches[i]);
    }
    g_string_append(out, tree->rule->after);
}

char *tree_shape(const Tree *tree) {
    GString *out = g_string_new(NULL);
    append_shape(out, tree);
    return g_string_free(out, FALSE);
}

/* The tree that always takes the first rule, which by convention is the simplest. */
static Tree *simplest(const Sort *sort) {
    Tree *tree = tree_new(sort->leaves->len > 0 ? sort->leaves->pdata[0] : sort->rules->pdata[0]);
    for (size_t i = 0; i < branch_count(tree); i++) {
        tree->branches[i] = simplest(hole_at(tree->rule, i)->sort);
    }
    return tree;
}

/* The template that prints `expression`, which is what the first rule for a template does. */
static Tree *printing(const Grammar *grammar, Tree *expression) {
    Tree *tree = tree_new(grammar->template->rules->pdata[0]);
    g_assert(branch_count(tree) == 1);
    tree->branches[0] = tree_ref(expression);
    return tree;
}

/* Adds what there is in `tree`, at any depth, that can stand where `sort` is wanted. */
static void add_inner_trees(const Grammar *grammar, const Tree *tree, const Sort *sort,
                            GPtrArray *found) {
    for (size_t i = 0; i < branch_count(tree); i++) {
        Tree *branch = tree->branches[i];
        const Sort *own = branch->rule->sort;
        if (own == sort || (own->kind == sort->kind && own->kind >= SORT_EXPRESSION)) {
            g_ptr_array_add(found, tree_ref(branch));
            g_ptr_array_add(found, simplest(own));
        } else if (own->kind == SORT_EXPRESSION && sort->kind == SORT_TEXT) {
            g_ptr_array_add(found, printing(grammar, branch));
        }
        add_inner_trees(grammar, branch, sort, found);
    }
}

/* A copy of `tree` with `branch` at `index`. */
static Tree *with_branch(const Tree *tree, size_t index, Tree *branch) {
    Tree *copy = tree_new(tree->rule);
    for (size_t i = 0; i < branch_count(tree); i++) {
        copy->branches[i] = tree_ref(i == index ? branch : tree->branches[i]);
    }
    return copy;
}

static GPtrArray *simplifications(const Grammar *grammar, const Tree *tree, const Sort *sort) {
    GPtrArray *found = g_ptr_array_new_with_free_func(tree_unref);
    g_ptr_array_add(found, simplest(sort));
    add_inner_trees(grammar, tree, sort, found);
    for (size_t i = 0; i < branch_count(tree); i++) {
        g_autoptr(GPtrArray) branches =
            simplifications(grammar, tree->branches[i], hole_at(tree->rule, i)->sort);
        for (size_t j = 0; j < branches->len; j++) {
            g_ptr_array_add(found, with_branch(tree, i, branches->pdata[j]));
        }
    }
    return found;
}

GPtrArray *tree_simplifications(const Grammar *grammar, Tree *tree) {
    return simplifications(grammar, tree, grammar->template);
}
