/* Reads clues. A failure's come from its error; a wrong value's from the first place where the two
 * outputs part, traced back to the tag that printed it. */
#include "judge/clues.h"

#include "corpus/uses.h"
#include "judge/cause.h"
#include "judge/contract.h"
#include "judge/own_cause.h"
#include "judge/subject.h"

static const char QUOTES[] = "'\"\\";

static void add_sign(Clues *clues, const char *difference) {
    words_add(clues->signs, "differs", text_of(difference));
}

/* Brings into focus each use that ends in `name`, with what leads to it, and the members of the
 * context's `name`: for "in_tz", "name:logical_date.in_tz" and "name:logical_date". Says whether a
 * name of the context, a filter, a test or a tag was among them, since a bare member could be
 * anything's. */
static bool focus_on_name(Clues *clues, Text name) {
    g_autofree char *members = g_strdup_printf("name:%.*s.", (int)name.length, name.data);
    bool is_placed = false;
    GHashTableIter each;
    g_hash_table_iter_init(&each, clues->uses);
    for (void *use; g_hash_table_iter_next(&each, &use, NULL);) {
        Text word = text_of(use);
        if (text_starts_with(word, text_of(members))) {
            g_hash_table_add(clues->focus, g_strdup(use));
        }
        if (g_str_has_prefix(use, "printed:") || word.length <= name.length ||
            !text_ends_with(word, name) ||
            !is_among(word.data[word.length - name.length - 1], ":.")) {
            continue;
        }
        is_placed |= text_is_one_of((Text){use, strcspn(use, ":")}, "name filter test tag");
        for (size_t end = 0; end <= word.length; end++) {
            if (end == word.length || word.data[end] == '.') {
                g_hash_table_add(clues->focus, g_strndup(use, end));
            }
        }
    }
    return is_placed;
}

/* Focuses on the first group of each match of `pattern`, and says whether any was placed. */
static bool focus_on_matches(Clues *clues, const char *pattern, const char *message) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    bool is_placed = false;
    for (g_regex_match(regex, message, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        is_placed |= focus_on_name(clues, text_of(name));
    }
    return is_placed;
}

/* Jinja2's words for what is missing are sure. In any other engine's, each word is a hint. */
static void focus_on_error(Clues *clues, const char *message) {
    clues->is_focus_sure = focus_on_matches(
        clues, "(?|^'(\\w+)' is undefined|(?:no attribute|named|unknown tag) '(\\w+)')", message);
    if (!clues->is_focus_sure) {
        focus_on_matches(clues, "(\\w+)", message);
    }
}

static void focus_on_tag(Clues *clues, const json_t *scenario, Text source, Text recorded,
                         size_t offset) {
    Printed printed = printed_at(source, recorded, offset);
    g_autofree char *alone = g_strdup_printf("{{%.*s}}", (int)printed.tag.length, printed.tag.data);
    g_autoptr(GHashTable) uses = words_new();
    add_template_uses(uses, text_of(alone), scenario);
    if (g_hash_table_contains(uses, "syntax:invalid")) {
        return;
    }
    add_template_uses(clues->focus, text_of(alone), scenario);
    /* A statement can carry a value from one tag to another. And a later tag is found by the text
     * between the tags, which a value may hold too. */
    clues->is_focus_sure = !text_has(source, "{%") &&
                           printed.tag.data == source.data + text_find(source, TEXT("{{"), 0) + 2;
}

/* Whether Airflow's text holds a tag, and the target has the same text with a value in its place.
 * Where the tag is all of the text, a lost value looks the same, and is no such sign. */
static bool is_rendered_again(Text recorded, Text observed) {
    size_t offset = first_differing_offset(recorded, observed);
    Text tag = text_slice(recorded, offset, MIN(offset + 2, recorded.length));
    bool is_lost = offset == 0 && (same_but_for(QUOTES, observed, TEXT("")) ||
                                   text_is_one_of(observed, "None null"));
    bool is_other = offset == 0 && text_has_byte(observed, '{');
    return holds_jinja(tag) && !is_lost && !is_other;
}

static bool has_more_entities(Text text, Text other) {
    static const char *const ENTITIES[] = {"&lt;",  "&gt;",   "&amp;", "&#39;",
                                           "&#34;", "&quot;", "&#x"};
    for (size_t i = 0; i < COUNT_OF(ENTITIES); i++) {
        if (text_has(text, ENTITIES[i]) && !text_has(other, ENTITIES[i])) {
            return true;
        }
    }
    return false;
}

/* `text` with one spelling for each truth value, and none for None. The caller frees it. */
static char *with_plain_constants(Text text) {
    g_autofree char *valid = g_utf8_make_valid(text.data, (gssize)text.length);
    g_autoptr(GRegex) constant = g_regex_new(
        "\\b(?:(True|False)|None|none|null|nil|undefined)\\b|<nil>|<no value>", 0, 0, NULL);
    return g_regex_replace(constant, valid, -1, 0, "\\L\\1\\E", 0, NULL);
}

static bool same_but_for_constants(Text recorded, Text observed, bool is_bash) {
    g_autofree char *expected = with_plain_constants(recorded);
    g_autofree char *got = with_plain_constants(observed);
    return same_but_for(is_bash ? QUOTES : "", text_of(expected), text_of(got));
}

static void read_texts(Clues *clues, const Difference *difference, Leaf leaf) {
    Text source = written_source(difference->scenario, leaf.source);
    Text recorded = json_text(leaf.recorded);
    Text observed = json_text(leaf.observed);
    size_t offset = first_differing_offset(recorded, observed);
    bool is_bash = difference->scenario->path == PATH_BASH;
    if (is_bash && same_but_for(QUOTES, recorded, observed)) {
        add_sign(clues, "quotes");
    } else if (same_but_for(" \t\r\n", recorded, observed)) {
        add_sign(clues, "whitespace");
    } else if (has_more_entities(observed, recorded)) {
        /* Under autoescape, the quotes that a target adds for bash are escaped in turn. */
        bool are_quotes = is_bash && g_hash_table_contains(clues->uses, "tag:autoescape");
        add_sign(clues, are_quotes ? "quotes" : "entities");
    } else if (g_hash_table_contains(clues->uses, "value:template") &&
               is_rendered_again(recorded, observed)) {
        clues->harm = HARM_CODE;
        add_sign(clues, "rendered-again");
    } else if (same_but_for_constants(recorded, observed, is_bash)) {
        add_sign(clues, "constants");
    }
    focus_on_tag(clues, difference->scenario->json, source, recorded, offset);
}

static void read_execution(Clues *clues, const Difference *difference) {
    const Observation *airflow = difference->airflow;
    clues->harm = MIN(clues->harm, HARM_SILENT);
    if (sends_raw_text(difference->scenario, airflow, difference->target)) {
        clues->harm = MIN(clues->harm, HARM_RAW);
        add_sign(clues, "raw");
    } else if (!airflow->executed) {
        focus_on_error(clues, airflow->error.message);
    } else {
        Leaf leaf = differing_leaf(difference->scenario, airflow, difference->target);
        if (json_is_string(leaf.recorded) && json_is_string(leaf.observed)) {
            read_texts(clues, difference, leaf);
        } else {
            add_sign(clues, "type");
        }
    }
}

/* An error's type and first sentence, less the member, filter or arguments that it names. */
static char *failure_in_general(ObservedError error) {
    g_autoptr(GRegex) particulars =
        g_regex_new("(?<=attribute|named) '\\w+'|\\(.*\\)|\\. [A-Z].*", 0, 0, NULL);
    g_autofree char *rest = g_regex_replace_literal(particulars, error.message, -1, 0, "", 0, NULL);
    g_autofree char *general = generalise_message(rest);
    return g_strconcat(error.type, ": ", general, NULL);
}

static void read_failure(Clues *clues, const Difference *difference) {
    ObservedError error = difference->target->error;
    clues->error_type = g_strdup(error.type);
    clues->failure = failure_in_general(error);
    words_add(clues->signs, "target", text_of(error.type));
    focus_on_error(clues, error.message);
    /* Data that is rendered need not be a template that works. */
    g_autofree char *fields = json_to_string(difference->airflow->fields);
    if (!clues->is_focus_sure && !g_hash_table_contains(clues->uses, "syntax:invalid") &&
        holds_jinja(text_of(fields)) &&
        text_is_one_of(text_of(error.type), "TemplateSyntaxError UndefinedError")) {
        add_sign(clues, "rendered-again");
    }
}

/* A task is refused for what its scenario holds, whether or not a template reads that. */
static void read_refusal(Clues *clues, const char *refusal) {
    clues->failure = generalise_message(refusal);
    add_sign(clues, "refuses");
    g_autofree char **uses = (char **)g_hash_table_get_keys_as_array(clues->uses, NULL);
    for (char **use = uses; *use; use++) {
        if (g_str_has_prefix(*use, "held:")) {
            words_add(clues->uses, "value", text_of(*use + strlen("held:")));
        }
    }
}

static void read_outcomes(Clues *clues, const Difference *difference) {
    if (clues->harm == HARM_CODE) {
        add_sign(clues, "command");
    }
    if (!difference->airflow->executed) {
        words_add(clues->signs, "airflow", text_of(difference->airflow->error.type));
    }
    if (clues->is_refusal) {
        read_refusal(clues, difference->target->refusal);
    } else if (difference->target->executed) {
        add_sign(clues, "executes");
        read_execution(clues, difference);
    } else {
        read_failure(clues, difference);
    }
}

/* A crash has no outcome, and rules 2 to 4 can be broken by a task that renders as it should. */
static bool renders_otherwise(const Difference *difference) {
    if (difference->rule >= 2 && difference->rule <= 4) {
        return !verdict_passes(difference->parity);
    }
    return verdict_is_gap(difference->verdict);
}

Clues clues_of(const Difference *difference) {
    Clues clues = {.uses = uses_of_scenario(difference->scenario->json),
                   .signs = words_new(),
                   .breach = words_new(),
                   .renders_otherwise = renders_otherwise(difference),
                   .is_refusal = difference->target->refusal != NULL,
                   .harm = harm_of_ruling(difference)};
    clues.focus = uses_beside_tags(clues.uses);
    if (difference->rule) {
        g_hash_table_add(clues.breach, g_strdup_printf("rule:%d", difference->rule));
    }
    if (clues.renders_otherwise) {
        read_outcomes(&clues, difference);
    }
    return clues;
}

void clues_clear(Clues *clues) {
    g_hash_table_unref(clues->uses);
    g_hash_table_unref(clues->focus);
    g_hash_table_unref(clues->signs);
    g_hash_table_unref(clues->breach);
    g_free(clues->error_type);
    g_free(clues->failure);
}
