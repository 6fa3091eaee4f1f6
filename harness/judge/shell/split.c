/* Splits each marked value into the author's literals and data, in the way that a target did.
 *
 * A target may quote a value whole, or leave any of the literals in it alone, and nothing marks
 * where a quoted piece ends ('' may belong to it or to the text after it). So this is a search,
 * through Airflow's command and the observed one side by side, that tries the longest data first.
 *
 * Invariants: only text that the template spells out is ever taken for code, and a string of the
 * scenario's data is never cut up to find such text. */
#include "judge/shell/split.h"

#include <assert.h>

#include "judge/outcome.h"
#include "judge/recording.h"
#include "judge/shell/decode.h"
#include "judge/shell/origins.h"

/* How much longer than its recording a value may be, where that holds placeholders. */
enum { PLACEHOLDER_SLACK = 256 };

typedef enum {
    PIECE_TEXT, /* between two marks */
    PIECE_LITERAL,
    PIECE_DATA,
} PieceKind;

/* The last piece of one way to read the two commands so far. */
typedef struct Piece {
    PieceKind kind;
    size_t start, end;   /* in Airflow's command */
    size_t observed_end; /* in the target's */
    size_t mark;         /* the one that it lies in; for text, the one that follows */
    bool is_split;       /* some mark so far is not one piece of data */
    Quoting quoting;     /* of data */
    const struct Piece *previous;
} Piece;

typedef struct {
    const Observation *answer;
    Text command, observed;
    GArray *marks; /* of MarkedValue, as recorded */
    GArray *whole; /* the same, placed */
    Origins *origins;
    GPtrArray *open;    /* of Piece, still to be extended; the last goes first */
    GHashTable *closed; /* owns the Pieces that have been extended */
} Search;

static const MarkedValue *mark_at(const GArray *marks, size_t index) {
    return &g_array_index(marks, MarkedValue, index);
}

static guint piece_hash(const void *key) {
    const Piece *piece = key;
    return (guint)(piece->end * 31 + piece->observed_end + piece->mark);
}

static gboolean ends_alike(const void *left, const void *right) {
    const Piece *a = left;
    const Piece *b = right;
    return a->kind == b->kind && a->end == b->end && a->observed_end == b->observed_end &&
           a->mark == b->mark;
}

static void propose(Search *search, Piece piece) {
    g_ptr_array_add(search->open, g_memdup2(&piece, sizeof piece));
}

/* The MarkedValues of the data pieces up to `last`, placed. With `next`, an empty value is added at
 * the end, to learn how one would be quoted there. The caller frees the array. */
static GArray *data_so_far(const Search *search, const Piece *last, bool next) {
    assert(last);
    size_t count = next;
    for (const Piece *piece = last; piece; piece = piece->previous) {
        count += piece->kind == PIECE_DATA;
    }
    GArray *values = g_array_new(FALSE, TRUE, sizeof(MarkedValue));
    g_array_set_size(values, count);
    if (next) {
        g_array_index(values, MarkedValue, --count) = (MarkedValue){last->end, last->end};
    }
    for (const Piece *piece = last; piece; piece = piece->previous) {
        if (piece->kind == PIECE_DATA) {
            g_array_index(values, MarkedValue, --count) = (MarkedValue){piece->start, piece->end};
        }
    }
    place_values(text_slice(search->command, 0, last->end), values);
    return values;
}

/* Where data would stand after `last`. */
static MarkedValue next_place(const Search *search, const Piece *last) {
    if (!last->is_split && last->kind == PIECE_TEXT) {
        return *mark_at(search->whole, last->mark);
    }
    /* A plain separator changes no quoting, so a long list is not read again for each item. */
    const Piece *before = last->previous;
    if (before && before->kind == PIECE_DATA &&
        consists_of(text_slice(search->command, last->start, last->end), PLAIN_CHARACTERS " ,")) {
        return (MarkedValue){last->end, .quoting = before->quoting};
    }
    g_autoptr(GArray) values = data_so_far(search, last, true);
    return *mark_at(values, values->len - 1);
}

/* The length of the longest of `strings` that starts `text`, or 0. */
static size_t longest_prefix(const GPtrArray *strings, Text text) {
    size_t longest = 0;
    for (size_t i = 0; i < strings->len; i++) {
        if (text_starts_with(text, origin_at(strings, i))) {
            longest = MAX(longest, origin_at(strings, i).length);
        }
    }
    return longest;
}

/* Proposes `piece` of data, if its mark ends there or goes on with a literal. */
static void propose_if_bounded(Search *search, Piece piece) {
    const MarkedValue *mark = mark_at(search->marks, piece.mark);
    Text rest = text_slice(search->command, piece.end, mark->end);
    if (rest.length == 0 || longest_prefix(search->origins->literals, rest) > 0) {
        piece.is_split |= piece.start > mark->start || rest.length > 0;
        propose(search, piece);
    }
}

/* Proposes each length of data at `place` for which the target's text decodes to Airflow's. */
static void propose_data(Search *search, const Piece *last, MarkedValue place) {
    Text rest = text_slice(search->command, place.start, mark_at(search->marks, last->mark)->end);
    size_t backslash = last->end - place.start;
    bool varies = search->answer->varies;
    g_autoptr(GString) decoded = g_string_new(NULL);
    Decoder decoder = {search->observed, last->observed_end - backslash, place.quoting, decoded};
    while (decoded->len <= rest.length + PLACEHOLDER_SLACK && decoder_step(&decoder)) {
        /* With placeholders, the length that was decoded doesn't tell the recorded one. */
        size_t least = MAX(varies ? 0 : decoded->len, backslash);
        size_t most = varies ? rest.length : MIN(decoded->len, rest.length);
        for (size_t length = least; length <= most && decoder.quoting == place.quoting; length++) {
            if (answer_text_matches(search->answer, text_slice(rest, 0, length),
                                    (Text){decoded->str, decoded->len})) {
                propose_if_bounded(search,
                                   (Piece){PIECE_DATA, last->end, place.start + length, decoder.at,
                                           last->mark, last->is_split, place.quoting, last});
            }
        }
    }
}

/* Whether data must lie between `last` and the literal `next`, or the end of the mark if that is
 * empty. This is all that shows an empty string which a target lost, as in '--name ' ~ name. */
static bool lacks_data(const Search *search, const Piece *last, Text next) {
    const Origins *origins = search->origins;
    if (!origins->has_empty_data || origins->has_empty_text || last->kind == PIECE_DATA) {
        return false;
    }
    bool needs_before = next.length > 0 && !origins_include(origins->first, next);
    if (last->kind == PIECE_TEXT) {
        return needs_before;
    }
    Text literal = text_slice(search->command, last->start, last->end);
    bool needs_after = !origins_include(origins->last, literal);
    return needs_after && (next.length == 0 || (needs_before && text_equal(literal, next)));
}

/* Proposes each of the template's literals with which both commands go on after `last`. */
static void propose_literals(Search *search, const Piece *last) {
    Text rest = text_slice(search->command, last->end, mark_at(search->marks, last->mark)->end);
    for (size_t i = 0; i < search->origins->literals->len; i++) {
        Text literal = origin_at(search->origins->literals, i);
        if (text_starts_with(rest, literal) && !lacks_data(search, last, literal) &&
            text_starts_with(text_from(search->observed, last->observed_end), literal)) {
            propose(search, (Piece){PIECE_LITERAL, last->end, last->end + literal.length,
                                    last->observed_end + literal.length, last->mark, true,
                                    .previous = last});
        }
    }
}

static bool holds(const Search *search, size_t start, size_t end, Text part) {
    return text_find(text_slice(search->command, start, end), part, 0) != TEXT_NOT_FOUND;
}

/* Whether the mark that ends with `last` holds a string of data that none of its pieces holds: the
 * space in the file name "a b" is no separator, although the template joins with one. */
static bool cuts_data(const Search *search, const Piece *last) {
    const MarkedValue *mark = mark_at(search->marks, last->mark);
    for (size_t i = 0; last->start > mark->start && i < search->origins->data->len; i++) {
        Text data = origin_at(search->origins->data, i);
        bool is_cut = !is_harmless(data) && holds(search, mark->start, mark->end, data);
        for (const Piece *at = last; is_cut && at->kind != PIECE_TEXT; at = at->previous) {
            is_cut = !holds(search, at->start, at->end, data);
        }
        if (is_cut) {
            return true;
        }
    }
    return false;
}

/* Proposes the author's text that follows `last`, or that opens the command, up to `mark`. */
static void propose_text(Search *search, const Piece *last, size_t mark) {
    Piece piece = {PIECE_TEXT, .end = search->command.length, .mark = mark, .previous = last};
    if (last) {
        piece.start = last->end;
        piece.observed_end = last->observed_end;
        piece.is_split = last->is_split || last->kind == PIECE_TEXT;
    }
    if (mark < search->marks->len) {
        piece.end = mark_at(search->marks, mark)->start;
    }
    Text text = text_slice(search->command, piece.start, piece.end);
    if (text_starts_with(text_from(search->observed, piece.observed_end), text)) {
        piece.observed_end += text.length;
        propose(search, piece);
    }
}

/* Proposes every piece that may follow `last`. What is proposed last is tried first, so empty data
 * that neither command shows is the last resort. */
static void propose_successors(Search *search, const Piece *last) {
    if (last->kind == PIECE_DATA) {
        propose_literals(search, last);
    } else {
        MarkedValue place = next_place(search, last);
        if (place.start == last->end) {
            propose_if_bounded(search, (Piece){PIECE_DATA, last->end, last->end, last->observed_end,
                                               last->mark, last->is_split, place.quoting, last});
        }
        propose_literals(search, last);
        propose_data(search, last, place);
    }
    if (last->end < mark_at(search->marks, last->mark)->end || lacks_data(search, last, TEXT(""))) {
        return;
    }
    bool may_end_mark =
        last->kind == PIECE_TEXT ? search->origins->may_print_nothing : !cuts_data(search, last);
    if (may_end_mark) {
        propose_text(search, last, last->mark + 1);
    }
}

/* The last piece of the first reading that takes in both commands, or NULL. */
static const Piece *find_reading(Search *search) {
    propose_text(search, NULL, 0);
    while (search->open->len > 0) {
        Piece *piece = g_ptr_array_steal_index(search->open, search->open->len - 1);
        if (g_hash_table_contains(search->closed, piece)) {
            g_free(piece);
            continue;
        }
        g_hash_table_add(search->closed, piece);
        if (piece->mark < search->marks->len) {
            propose_successors(search, piece);
        } else if (piece->observed_end == search->observed.length) {
            return piece;
        }
    }
    return NULL;
}

GArray *quoted_values(const Observation *answer, const SentScenario *scenario, Text observed) {
    g_autoptr(GArray) marks = recorded_marks(answer);
    g_autoptr(GArray) whole = marked_values(answer);
    g_autoptr(Origins) origins = origins_of(scenario);
    g_autoptr(GPtrArray) open = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) closed = g_hash_table_new_full(piece_hash, ends_alike, g_free, NULL);
    Search search = {answer, command_in(answer->fields), observed, marks, whole, origins, open,
                     closed};
    const Piece *last = find_reading(&search);
    return last ? data_so_far(&search, last, false) : NULL;
}

/* Appends what is left of `mark` once every literal is taken out of it. */
static void append_data(GArray *values, Text command, MarkedValue mark, const Origins *origins) {
    MarkedValue value = {mark.start, mark.start};
    while (value.end < mark.end) {
        Text rest = text_slice(command, value.end, mark.end);
        size_t literal = longest_prefix(origins->literals, rest);
        size_t data = longest_prefix(origins->data, rest);
        if (literal == 0 || literal < data) {
            value.end += MAX(data, 1);
            continue;
        }
        if (value.end > value.start) {
            g_array_append_val(values, value);
        }
        value.start = value.end += literal;
    }
    if (value.end > value.start || mark.end == mark.start) {
        g_array_append_val(values, value);
    }
}

static bool any_unquotable(const GArray *values) {
    for (size_t i = 0; i < values->len; i++) {
        if (mark_at(values, i)->unquotable) {
            return true;
        }
    }
    return false;
}

bool has_unquotable_value(const Observation *answer, const SentScenario *scenario) {
    g_autoptr(GArray) whole = marked_values(answer);
    g_autoptr(GArray) marks = recorded_marks(answer);
    g_autoptr(Origins) origins = origins_of(scenario);
    g_autoptr(GArray) data = g_array_new(FALSE, FALSE, sizeof(MarkedValue));
    for (size_t i = 0; i < marks->len; i++) {
        append_data(data, command_in(answer->fields), *mark_at(marks, i), origins);
    }
    place_values(command_in(answer->fields), data);
    return any_unquotable(whole) || any_unquotable(data);
}
