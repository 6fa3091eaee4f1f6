/* Heredocs. As in bash, a body's end is found line by line before anything in it is expanded.
 *
 * Lines are compared unescaped. Escaping adds only quotes and backslashes, and only where the
 * marker has none, so it can never turn another line into the marker. */
#include "attempt/shell/flow.h"

struct Heredoc {
    Text marker;
    Stretch marker_word;
    bool expands;
    bool strips_tabs;
    Stage *reader;
    Heredoc *next;
};

void scan_heredoc_marker(Scanner *scanner) {
    if (peek(scanner) == VALUE && byte_at(scanner, scanner->cursor.at) == '-') {
        refuse(scanner, scanner->cursor.slot, "would turn << into <<-; put a space before it");
    }
    bool strips_tabs = skip_byte(scanner, '-');
    skip_blanks(scanner);
    Word word = scan_shell_word(scanner, WORD_ARGUMENT);
    restrict_values(scanner, word.stretch, RULE_BLIND_PLAIN, "in a heredoc's end marker");
    Text marker = word_text(scanner, word);
    if (holds_any(marker, "$`()\t\n" INTERNAL_BYTES)) {
        give_up(scanner, "near a heredoc with an unusual end marker");
    }
    Heredoc *heredoc = vm_alloc(scanner->vm, sizeof *heredoc);
    if (!heredoc || word.stretch.start.at == word.stretch.end.at) {
        return;
    }
    *heredoc = (Heredoc){marker, word.stretch, .expands = !word.quoted, .strips_tabs = strips_tabs,
                         .reader = scanner->stage};
    scanner->stage->has_own_input = true;
    Level *level = &scanner->level;
    *(level->waiting ? &level->last_waiting->next : &level->waiting) = heredoc;
    level->last_waiting = heredoc;
}

/* Here, unlike anywhere else, the cursor goes through values: it is inside the value `slot` when it
 * is past that value's start. */
static bool in_value(const Scanner *scanner, size_t at) {
    return scanner->cursor.slot < scanner->limit.slot && next_slot(scanner)->start <= at;
}

static void pass_finished_values(Scanner *scanner) {
    while (scanner->cursor.slot < scanner->limit.slot &&
           next_slot(scanner)->end <= scanner->cursor.at) {
        scanner->cursor.slot++;
    }
}

/* Reads into scanner->line what bash will compare with the marker, and stops at its newline. */
static void read_line(Scanner *scanner, LineEdits edits) {
    Buffer *line = &scanner->line;
    line->length = 0;
    for (size_t *at = &scanner->cursor.at;; ++*at) {
        pass_finished_values(scanner);
        int byte = byte_at(scanner, *at);
        if (*at >= scanner->limit.at || byte == '\n') {
            return;
        }
        if (byte == '\\' && edits.joins_lines && *at + 1 < scanner->limit.at &&
            !in_value(scanner, *at + 1)) {
            ++*at;
            if (byte_at(scanner, *at) != '\n') {
                buffer_add(line, text_slice(scanner->text, *at - 1, *at + 1));
            }
        } else if (byte != '\t' || !edits.strips_tabs || line->length > 0) {
            buffer_add_byte(line, (char)byte);
        }
    }
}

/* In $( ), a line that starts with the marker and holds a ")" ends the body too. */
static bool ends_body(const Scanner *scanner, const Heredoc *heredoc) {
    Text line = buffer_text(&scanner->line);
    return text_starts_with(line, heredoc->marker) &&
           (line.length == heredoc->marker.length ||
            (scanner->level.in_parentheses && text_has_byte(line, ')')));
}

/* Moves to the end of the body's last line, and gives that line's start. Without one, the body
 * takes all that is left. */
static size_t find_last_line(Scanner *scanner, const Heredoc *heredoc, LineEdits edits) {
    while (scanner->cursor.at < scanner->limit.at) {
        size_t start = scanner->cursor.at;
        read_line(scanner, edits);
        if (!spend_on(scanner, scanner->cursor.at - start) || ends_body(scanner, heredoc)) {
            return start;
        }
        scanner->cursor.at += scanner->cursor.at < scanner->limit.at;
    }
    return TEXT_NOT_FOUND;
}

static Text source_of(const Slot *slot) {
    Span span = slot->piece->span;
    return text_slice(span.source, span.offset, span.offset + span.length);
}

/* Whether the template spells the last line's values just as it spells those of the marker. */
static bool repeats_marker(const Scanner *scanner, Stretch marker, Stretch line) {
    size_t count = line.end.slot - line.start.slot;
    bool same = count == marker.end.slot - marker.start.slot;
    for (size_t i = 0; same && i < count; i++) {
        const Slot *first = &scanner->slots[marker.start.slot + i];
        const Slot *again = &scanner->slots[line.start.slot + i];
        same = text_equal(source_of(first), source_of(again)) &&
               text_equal(first->piece->text, again->piece->text);
    }
    return same;
}

/* The last line, with every value that is part of it or of the newlines around it. */
static Stretch last_line(const Scanner *scanner, Cursor body, size_t start) {
    Stretch line = {{start, body.slot}, scanner->cursor};
    while (line.start.slot < scanner->limit.slot && scanner->slots[line.start.slot].end < start) {
        line.start.slot++;
    }
    while (line.end.slot < scanner->limit.slot &&
           scanner->slots[line.end.slot].start <= line.end.at) {
        line.end.slot++;
    }
    return line;
}

static void scan_content(Scanner *scanner, const Heredoc *heredoc, LineEdits edits, Stretch body) {
    Cursor limit = scanner->limit;
    LineEdits outer = scanner->edits;
    scanner->cursor = body.start;
    scanner->limit = body.end;
    scanner->edits = edits;
    if (heredoc->expands) {
        scan_expanding_text(scanner, QUOTING_HEREDOC);
    }
    while (scanner->cursor.slot < body.end.slot) {
        take_value(scanner, QUOTING_NONE);
    }
    Source source = stretch_source(scanner, body);
    source.quoting = heredoc->expands ? QUOTING_HEREDOC : QUOTING_NONE;
    add_source(scanner->flow, &heredoc->reader->input, source);
    scanner->limit = limit;
    scanner->edits = outer;
}

/* Moves past the marker of the last line, whose text is in scanner->line. */
static Cursor after_marker(Scanner *scanner, const Heredoc *heredoc, Stretch line) {
    size_t rest = scanner->line.length - heredoc->marker.length;
    if (rest == 0) {
        return (Cursor){line.end.at + (line.end.at < scanner->limit.at), line.end.slot};
    }
    Text tail = text_from(buffer_text(&scanner->line), heredoc->marker.length);
    if (tail.data[0] != ')' || !text_ends_with(stretch_text(scanner, line), tail)) {
        give_up(scanner, "near a line that may or may not end a heredoc");
    }
    return (Cursor){line.end.at - rest, line.end.slot};
}

static void scan_body(Scanner *scanner, const Heredoc *heredoc) {
    LineEdits edits = {.joins_lines = heredoc->expands || scanner->edits.joins_lines,
                       .strips_tabs = heredoc->strips_tabs || scanner->edits.strips_tabs};
    Stretch body = {scanner->cursor, scanner->limit};
    Cursor after = scanner->limit;
    size_t start = find_last_line(scanner, heredoc, edits);
    if (start != TEXT_NOT_FOUND && !vm_failed(scanner->vm)) {
        Stretch line = last_line(scanner, body.start, start);
        bool whole_line = scanner->line.length == heredoc->marker.length;
        if (has_values(line) &&
            !(whole_line && repeats_marker(scanner, heredoc->marker_word, line))) {
            refuse(scanner, line.start.slot,
                   "would be on the line that ends the heredoc; choose another end marker, and "
                   "give it a line of its own");
        }
        body.end = line.start;
        after = after_marker(scanner, heredoc, line);
    }
    scan_content(scanner, heredoc, edits, body);
    scanner->cursor = after;
}

void scan_newline(Scanner *scanner) {
    advance(scanner);
    const Heredoc *heredoc = scanner->level.waiting;
    scanner->level.waiting = NULL;
    for (; heredoc && peek_raw(scanner) != END; heredoc = heredoc->next) {
        scan_body(scanner, heredoc);
    }
}
