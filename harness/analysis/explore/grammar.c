/* Reads the grammar's files. Holes are resolved last, so a rule may name a sort of any file. */
#include "analysis/explore/grammar.h"

#include "analysis/explore/discovered.h"
#include "judge/verdict.h"
#include "support/paths.h"

#define FOLDER "harness/analysis/explore/grammar/"

/* In a fixed order: what a seed gives depends on it. */
static const char *const FILES[] = {
    FOLDER "templates.txt", FOLDER "values.txt", FOLDER "numbers.txt",
    FOLDER "strings.txt",   FOLDER "dates.txt",  FOLDER "corners.txt",
};

static const char *const KIND_NAMES[] = {"word", "part", "expression", "text", NULL};

/* The letters that may follow `^`. A scope has one bit for each. */
static const char VARIABLES[] = "sndvrl";
static const char RULE_SEPARATOR[] = "   ";

/* Signs for what a line cannot show. */
static const char *const SIGNS[][2] = {{"∅", ""}, {"·", " "}, {"¶", "\n"}, {"→", "\t"}};

/* The section that the following rules belong to. */
typedef struct {
    Grammar *grammar;
    Sort *sort;
    unsigned needs;
} Reader;

static void sort_free(gpointer data) {
    Sort *sort = data;
    g_ptr_array_unref(sort->rules);
    g_ptr_array_unref(sort->leaves);
    g_ptr_array_unref(sort->bound);
    g_free(sort->name);
    g_free(sort);
}

static void hole_clear(gpointer hole) {
    g_free(((Hole *)hole)->before);
}

static void rule_free(gpointer data) {
    Rule *rule = data;
    g_array_unref(rule->holes);
    g_free(rule->pattern);
    g_free(rule->after);
    g_free(rule);
}

/* The bit of the variable that `text` starts with, as in "^s"; otherwise 0. */
static unsigned variable_at(const char *text) {
    if (text[0] != '^' || !text[1]) {
        return 0;
    }
    const char *letter = strchr(VARIABLES, text[1]);
    return letter ? 1U << (letter - VARIABLES) : 0;
}

/* The sort called `name`, which is added if it is new. */
static Sort *sort_named(Grammar *grammar, const char *name) {
    Sort *sort = g_hash_table_lookup(grammar->sorts, name);
    if (!sort) {
        sort = g_new(Sort, 1);
        *sort = (Sort){g_strdup(name), SORT_EXPRESSION, g_ptr_array_new(), g_ptr_array_new(),
                       g_ptr_array_new()};
        g_hash_table_insert(grammar->sorts, sort->name, sort);
    }
    return sort;
}

/* Starts a section if `line` is "[name] kind", or "[name] ^s" for rules that need a variable. */
static bool read_heading(Reader *reader, const char *line) {
    g_auto(GStrv) parts = g_strsplit(line, "] ", 2);
    if (line[0] != '[' || !parts[1]) {
        return false;
    }
    int kind = index_of_name(KIND_NAMES, parts[1]);
    if (kind < 0 && !variable_at(parts[1])) {
        return false;
    }
    reader->sort = sort_named(reader->grammar, parts[0] + 1);
    if (kind >= 0) {
        reader->sort->kind = (SortKind)kind;
    }
    reader->needs = variable_at(parts[1]);
    return true;
}

/* Adds the rule `text`, which may start with a weight, as in "2* ". */
static void read_rule(const Reader *reader, const char *text) {
    char *rest;
    unsigned weight = (unsigned)g_ascii_strtoull(text, &rest, 10);
    bool weighted = weight > 0 && g_str_has_prefix(rest, "* ");
    GString *pattern = g_string_new(weighted ? rest + 2 : text);
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        g_string_replace(pattern, SIGNS[i][0], SIGNS[i][1], 0);
    }
    Rule *rule = g_new(Rule, 1);
    *rule = (Rule){reader->sort, g_string_free(pattern, FALSE), weighted ? weight : 1,
                   reader->needs, g_array_new(FALSE, FALSE, sizeof(Hole))};
    g_array_set_clear_func(rule->holes, hole_clear);
    g_ptr_array_add(reader->grammar->rules, rule);
}

static bool read_text(Grammar *grammar, const char *source, const char *text, GError **error) {
    Reader reader = {grammar};
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (size_t i = 0; lines[i]; i++) {
        const char *line = g_strchomp(lines[i]);
        if (!*line || g_str_has_prefix(line, "# ") || read_heading(&reader, line)) {
            continue;
        }
        if (!reader.sort) {
            return set_error(error, "%s:%zu: a rule needs a heading such as '[str] expression'",
                             source, i + 1);
        }
        g_auto(GStrv) rules = g_strsplit(line, RULE_SEPARATOR, -1);
        for (char **rule = rules; *rule; rule++) {
            read_rule(&reader, *rule);
        }
    }
    return true;
}

static bool read_file(Grammar *grammar, const char *name, GError **error) {
    g_autofree char *path = bundled_path(name);
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, error) && read_text(grammar, path, text, error);
}

/* The sort with the longest name that `text` starts with, so that "$digite" is a digit and an e.
 */
static const Sort *sort_at(const Grammar *grammar, const char *text) {
    g_autofree char *name = g_strndup(text, strspn(text, G_CSET_a_2_z "_"));
    const Sort *sort = NULL;
    for (size_t length = strlen(name); !sort && length > 0; length--) {
        name[length] = '\0';
        sort = g_hash_table_lookup(grammar->sorts, name);
    }
    return sort;
}

/* Splits the pattern of `rule` into its holes and the text around them. */
static bool find_holes(const Grammar *grammar, Rule *rule, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    unsigned scope = 0;
    for (const char *at = rule->pattern; *at;) {
        if (variable_at(at)) {
            scope |= variable_at(at);
            at += 2;
        } else if (*at != '$') {
            g_string_append_c(text, *at++);
        } else {
            const Sort *sort = sort_at(grammar, at + 1);
            if (!sort) {
                return set_error(error, "the rule '%s' of [%s] names no known sort at '%s'",
                                 rule->pattern, rule->sort->name, at);
            }
            g_array_append_vals(rule->holes, &(Hole){g_strdup(text->str), sort, scope}, 1);
            g_string_truncate(text, 0);
            at += 1 + strlen(sort->name);
        }
    }
    rule->after = g_strdup(text->str);
    return true;
}

/* Puts `rule` in the lists of its sort from which the generator picks. */
static void add_to_sort(Rule *rule) {
    bool is_leaf = true;
    for (size_t i = 0; i < rule->holes->len; i++) {
        is_leaf &= g_array_index(rule->holes, Hole, i).sort->kind == SORT_WORD;
    }
    for (unsigned i = 0; i < rule->weight; i++) {
        g_ptr_array_add(rule->needs ? rule->sort->bound : rule->sort->rules, rule);
        if (is_leaf && !rule->needs) {
            g_ptr_array_add(rule->sort->leaves, rule);
        }
    }
}

static bool resolve(Grammar *grammar, GError **error) {
    for (size_t i = 0; i < grammar->rules->len; i++) {
        if (!find_holes(grammar, grammar->rules->pdata[i], error)) {
            return false;
        }
        add_to_sort(grammar->rules->pdata[i]);
    }
    g_autoptr(GList) sorts = g_hash_table_get_values(grammar->sorts);
    for (const GList *link = sorts; link; link = link->next) {
        const Sort *sort = link->data;
        if (sort->rules->len == 0) {
            return set_error(error, "the grammar has no rule for [%s]", sort->name);
        }
    }
    return true;
}

Grammar *grammar_load(const DiscoveredContext *context, GError **error) {
    g_autoptr(Grammar) grammar = g_new0(Grammar, 1);
    grammar->sorts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, sort_free);
    grammar->rules = g_ptr_array_new_with_free_func(rule_free);
    grammar->template = sort_named(grammar, "template");
    grammar->wrong = sort_named(grammar, "wrong");
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        if (!read_file(grammar, FILES[i], error)) {
            return NULL;
        }
    }
    g_autofree char *discovered = discovered_rules(context);
    g_autofree char *settings = bundled_path(FOLDER "settings.json");
    if (!read_text(grammar, "context.json", discovered, error) || !resolve(grammar, error)) {
        return NULL;
    }
    grammar->settings = json_read_file(settings, error);
    return grammar->settings ? g_steal_pointer(&grammar) : NULL;
}

void grammar_free(Grammar *grammar) {
    g_ptr_array_unref(grammar->rules);
    g_hash_table_unref(grammar->sorts);
    json_decref(grammar->settings);
    g_free(grammar);
}
