/* Puts placeholders where two answers differ, and matches text against them.
 *
 * A placeholder always takes the longest match of its pattern, when it is made and when it is
 * checked, so neither step needs to search. */
#include "judge/recording/spans.h"

#include <math.h>

#include "corpus/placeholder.h"
#include "support/json.h"

static GRegex *compile_form(size_t form) {
    return g_regex_new(PLACEHOLDER_FORMS[form].pattern, G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
}

/* The start of `text` that matches, which is empty if none does. */
static Text leading_span(const GRegex *pattern, Text text) {
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    if (g_regex_match_full(pattern, text.data, (gssize)text.length, 0, 0, &match, NULL)) {
        g_match_info_fetch_pos(match, 0, NULL, &end);
    }
    return text_slice(text, 0, (size_t)end);
}

Forms forms_of_kind(const char *kind) {
    Forms forms = 0;
    for (size_t form = 0; form < PLACEHOLDER_FORM_COUNT; form++) {
        forms |= g_str_equal(PLACEHOLDER_FORMS[form].kind, kind) ? 1U << form : 0;
    }
    return forms;
}

/* Takes one marker or one byte off `recorded`, and what it stands for off `actual`. */
static bool match_step(Text *recorded, Text *actual) {
    for (size_t form = 0; form < PLACEHOLDER_FORM_COUNT; form++) {
        Text marker = text_of(PLACEHOLDER_FORMS[form].marker);
        if (text_starts_with(*recorded, marker)) {
            g_autoptr(GRegex) pattern = compile_form(form);
            size_t length = leading_span(pattern, *actual).length;
            *recorded = text_from(*recorded, marker.length);
            *actual = text_from(*actual, length);
            return length > 0;
        }
    }
    bool same = recorded->data[0] == actual->data[0];
    *recorded = text_from(*recorded, 1);
    *actual = text_from(*actual, 1);
    return same;
}

bool answer_text_matches(const Observation *answer, Text recorded, Text actual) {
    if (!answer || !answer->varies) {
        return text_equal(recorded, actual);
    }
    while (recorded.length > 0 && actual.length > 0) {
        if (!match_step(&recorded, &actual)) {
            return false;
        }
    }
    return recorded.length == actual.length;
}

static bool items_match(const Observation *answer, const json_t *recorded, const json_t *actual) {
    bool same = json_array_size(recorded) == json_array_size(actual);
    for (size_t i = 0; same && i < json_array_size(recorded); i++) {
        same = answer_value_matches(answer, json_array_get(recorded, i), json_array_get(actual, i));
    }
    return same;
}

static bool members_match(const Observation *answer, const json_t *recorded, const json_t *actual) {
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)recorded, key, value) {
        if (!answer_value_matches(answer, value, json_object_get(actual, key))) {
            return false;
        }
    }
    return json_object_size(recorded) == json_object_size(actual);
}

bool answer_value_matches(const Observation *answer, const json_t *recorded, const json_t *actual) {
    if (!recorded || !actual || json_typeof(recorded) != json_typeof(actual)) {
        return !recorded && !actual;
    }
    switch (json_typeof(recorded)) {
    case JSON_STRING:
        return answer_text_matches(answer, json_text(recorded), json_text(actual));
    case JSON_ARRAY:
        return items_match(answer, recorded, actual);
    case JSON_OBJECT:
        return members_match(answer, recorded, actual);
    case JSON_REAL:
        return json_equal(recorded, actual) &&
               !signbit(json_real_value(recorded)) == !signbit(json_real_value(actual));
    default:
        return json_equal(recorded, actual);
    }
}

static bool same_member(const json_t *a, const json_t *b, const char *key) {
    return answer_value_matches(NULL, json_object_get(a, key), json_object_get(b, key));
}

/* All but the fields, and where the marks are. */
static bool same_outcome(const json_t *a, const json_t *b) {
    const json_t *error = json_object_get(a, "error");
    const json_t *other_error = json_object_get(b, "error");
    return same_member(a, b, "state") && same_member(a, b, "executed") &&
           same_member(a, b, "callbacks") && same_member(error, other_error, "type") &&
           same_member(error, other_error, "field") &&
           json_array_size(json_object_get(a, "marks")) ==
               json_array_size(json_object_get(b, "marks"));
}

json_t *answer_unsteady(void) {
    return json_pack("{ss sb}", "unsupported", "Airflow's answer differs from run to run", "varies",
                     true);
}

/* An answer that was recorded without alternatives makes no claim about them. */
static bool alternatives_agree(const Observation *recorded, const json_t *fresh) {
    json_t *others = observation_read(fresh).alternatives;
    const char *backend;
    json_t *alternative;
    json_object_foreach(recorded->alternatives, backend, alternative) {
        if (!answers_agree(alternative, json_object_get(others, backend))) {
            return false;
        }
    }
    return true;
}

bool answers_agree(const json_t *recorded, const json_t *fresh) {
    Observation answer = observation_read(recorded);
    if (answer.varies && answer.refusal) {
        return true; /* it was stored as unsteady, so any fresh answer may differ */
    }
    if (!same_outcome(recorded, fresh) || !alternatives_agree(&answer, fresh)) {
        return false;
    }
    /* A placeholder's length is not its text's, so the marks of a varying answer move. */
    if (!answer.varies && !same_member(recorded, fresh, "marks")) {
        return false;
    }
    return answer_value_matches(&answer, answer.fields, observation_read(fresh).fields);
}

typedef struct {
    GRegex *patterns[PLACEHOLDER_FORM_COUNT]; /* NULL where a form is not allowed */
    Forms used;
} Merger;

static Merger merger_for(Forms allowed) {
    Merger merger = {{NULL}};
    for (size_t form = 0; form < PLACEHOLDER_FORM_COUNT; form++) {
        merger.patterns[form] = allowed & 1U << form ? compile_form(form) : NULL;
    }
    return merger;
}

static void merger_clear(Merger *merger) {
    for (size_t form = 0; form < PLACEHOLDER_FORM_COUNT; form++) {
        g_clear_pointer(&merger->patterns[form], g_regex_unref);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Merger, merger_clear)

/* Narrows both texts to their first span of one form, and gives that form; or to a byte, and -1. */
static int leading_spans(const Merger *merger, Text *a, Text *b) {
    for (int form = 0; form < PLACEHOLDER_FORM_COUNT; form++) {
        const GRegex *pattern = merger->patterns[form];
        Text span = pattern ? leading_span(pattern, *a) : TEXT("");
        Text other = span.length > 0 ? leading_span(pattern, *b) : span;
        if (other.length > 0) {
            *a = span;
            *b = other;
            return form;
        }
    }
    a->length = b->length = 1;
    return -1;
}

static bool merge_text(Merger *merger, Text a, Text b, GString *out) {
    while (a.length > 0 && b.length > 0) {
        Text span = a;
        Text other = b;
        int form = leading_spans(merger, &span, &other);
        if (text_equal(span, other)) {
            g_string_append_len(out, span.data, (gssize)span.length);
        } else if (form >= 0) {
            g_string_append(out, PLACEHOLDER_FORMS[form].marker);
            merger->used |= 1U << form;
        } else {
            return false;
        }
        a = text_from(a, span.length);
        b = text_from(b, other.length);
    }
    return a.length == b.length;
}

/* Changes `value` to stand for `other` too. */
static bool merge_value(Merger *merger, json_t *value, json_t *other) {
    if (answer_value_matches(NULL, value, other)) {
        return true;
    }
    if (json_is_string(value) && json_is_string(other)) {
        g_autoptr(GString) text = g_string_new(NULL);
        return merge_text(merger, json_text(value), json_text(other), text) &&
               json_string_setn(value, text->str, text->len) == 0;
    }
    size_t size = json_array_size(value) + json_object_size(value);
    bool ok = size > 0 && size == json_array_size(other) + json_object_size(other);
    for (size_t i = 0; ok && i < json_array_size(value); i++) {
        ok = merge_value(merger, json_array_get(value, i), json_array_get(other, i));
    }
    const char *key;
    json_t *member;
    json_object_foreach(value, key, member) {
        ok = ok && merge_value(merger, member, json_object_get(other, key));
    }
    return ok;
}

static json_t *command_of(const json_t *answer) {
    return json_object_get(json_object_get(answer, "fields"), "bash_command");
}

/* Cut number `index`, where each mark makes two; NULL past the last. */
static json_t *cut_at(const json_t *answer, size_t index) {
    return json_array_get(json_array_get(json_object_get(answer, "marks"), index / 2), index % 2);
}

/* The text before cut number `index`, back to the one before. */
static Text piece_at(const json_t *answer, size_t index) {
    Text command = json_text(command_of(answer));
    size_t start = index > 0 ? (size_t)json_integer_value(cut_at(answer, index - 1)) : 0;
    const json_t *cut = cut_at(answer, index);
    size_t end = cut ? (size_t)json_integer_value(cut) : command.length;
    return text_slice(command, start, end);
}

/* Piece by piece, so that the marks move with the text. */
static bool merge_command(Merger *merger, json_t *merged, const json_t *first,
                          const json_t *second) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i == 0 || cut_at(first, i - 1); i++) {
        if (!merge_text(merger, piece_at(first, i), piece_at(second, i), text)) {
            return false;
        }
        json_integer_set(cut_at(merged, i), (json_int_t)text->len);
    }
    return json_string_setn(command_of(merged), text->str, text->len) == 0;
}

/* So that recording again doesn't rewrite a line only for an address in its message. */
static void steady_message(json_t *merged, const json_t *second) {
    json_t *message = json_object_get(json_object_get(merged, "error"), "message");
    json_t *other = json_object_get(json_object_get(second, "error"), "message");
    if (message && !json_equal(message, other)) {
        g_auto(Merger) merger = merger_for(~0U);
        merge_value(&merger, message, other);
    }
}

/* Changes each alternative of `merged` to stand for that of `second` too. */
static bool merge_alternatives(json_t *merged, const json_t *second, Forms allowed, Forms *used) {
    json_t *alternatives = observation_read(merged).alternatives;
    const char *backend;
    json_t *alternative;
    json_object_foreach(alternatives, backend, alternative) {
        json_t *other = json_object_get(observation_read(second).alternatives, backend);
        json_t *both = other ? answers_merge(alternative, other, allowed, used) : NULL;
        if (json_object_set_new(alternatives, backend, both) != 0) {
            return false;
        }
    }
    return true;
}

json_t *answers_merge(json_t *first, json_t *second, Forms allowed, Forms *used) {
    g_autoptr(json_t) merged = json_deep_copy(first);
    steady_message(merged, second);
    if (answers_agree(first, second)) {
        return g_steal_pointer(&merged);
    }
    if (!same_outcome(first, second) || !merge_alternatives(merged, second, allowed, used)) {
        return NULL;
    }
    g_auto(Merger) merger = merger_for(allowed);
    bool is_merged;
    if (cut_at(first, 0)) {
        is_merged = merge_command(&merger, merged, first, second);
    } else {
        is_merged = merge_value(&merger, json_object_get(merged, "fields"),
                                json_object_get(second, "fields"));
    }
    if (!is_merged) {
        return NULL;
    }
    json_object_set_new(merged, "varies", json_true());
    *used |= merger.used;
    return g_steal_pointer(&merged);
}
