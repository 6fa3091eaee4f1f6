/* The text that a word or a heredoc stands for once bash has removed its quotes. Values and
 * expansions are found by their recorded offsets, so nothing in them is read a second time. */
#include "attempt/shell/flow.h"

size_t open_expansion(Scanner *scanner) {
    size_t count = scanner->expansion_count;
    if (count == scanner->expansion_capacity) {
        size_t capacity = count * 2 + 4;
        Expansion *grown = vm_grow(scanner->vm, scanner->expansions, count * sizeof *grown,
                                   capacity * sizeof *grown);
        if (!grown) {
            return SIZE_MAX;
        }
        scanner->expansions = grown;
        scanner->expansion_capacity = capacity;
    }
    scanner->expansions[count] = (Expansion){.stretch.start = scanner->cursor};
    return scanner->expansion_count++;
}

Expansion *close_expansion(Scanner *scanner, size_t index, Node *node) {
    if (index == SIZE_MAX) {
        return NULL;
    }
    Expansion *expansion = &scanner->expansions[index];
    expansion->stretch.end = scanner->cursor;
    expansion->node = node;
    expansion->next = scanner->expansion_count;
    return expansion;
}

static size_t first_expansion_from(const Scanner *scanner, size_t at) {
    size_t low = 0;
    for (size_t high = scanner->expansion_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (scanner->expansions[middle].stretch.start.at < at) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const Expansion *leading_expansion(const Scanner *scanner, Stretch stretch) {
    size_t index = first_expansion_from(scanner, stretch.start.at);
    bool found = index < scanner->expansion_count &&
                 scanner->expansions[index].stretch.start.at == stretch.start.at;
    return found ? &scanner->expansions[index] : NULL;
}

typedef struct {
    Scanner *scanner;
    Content content;
    Buffer text;     /* the author's, since the last part */
    Quoting quoting; /* at the byte being read */
    char after;      /* the byte up to which all is still left out */
} Reader;

static void push_part(Reader *reader, Part part) {
    Content *content = &reader->content;
    if (content->count == content->capacity) {
        size_t capacity = content->count * 2 + 4;
        Part *grown = vm_grow(reader->scanner->vm, content->items, content->count * sizeof part,
                              capacity * sizeof part);
        if (!grown) {
            return;
        }
        *content = (Content){grown, content->count, capacity};
    }
    content->items[content->count++] = part;
}

static void end_text(Reader *reader) {
    if (reader->text.length > 0) {
        push_part(reader, (Part){.text = buffer_text(&reader->text)});
        reader->text = (Buffer){reader->scanner->vm};
    }
}

static void add_part(Reader *reader, Part part) {
    if (reader->after && !text_has_byte(part.text, reader->after)) {
        return;
    }
    reader->after = '\0';
    end_text(reader);
    push_part(reader, part);
}

static void add_byte(Reader *reader, char byte) {
    if (!reader->after) {
        buffer_add_byte(&reader->text, byte);
    } else if (byte == reader->after) {
        reader->after = '\0';
    }
}

/* Says whether the backslash before `byte` escapes it, and if so adds what the two stand for. */
static bool read_escape(Reader *reader, char byte) {
    if (reader->quoting == QUOTING_ANSI && is_among(byte, "nt")) {
        add_byte(reader, byte == 'n' ? '\n' : '\t');
        return true;
    }
    bool continues_line = byte == '\n' && is_among('$', backslashed_bytes(reader->quoting));
    if (reader->quoting != QUOTING_WORD && !continues_line &&
        !is_among(byte, backslashed_bytes(reader->quoting))) {
        return false;
    }
    if (byte != '\n') {
        add_byte(reader, byte);
    }
    return true;
}

static bool closes_quotes(Quoting quoting, char byte) {
    if (quoting == QUOTING_DOUBLE) {
        return byte == '"';
    }
    return byte == '\'' && (quoting == QUOTING_SINGLE || quoting == QUOTING_ANSI);
}

static void read_text(Reader *reader, Text text) {
    for (size_t at = 0; at < text.length; at++) {
        char byte = text.data[at];
        char next = text_byte(text, at + 1);
        bool bare = reader->quoting == QUOTING_WORD;
        if (byte == '\\' && next && read_escape(reader, next)) {
            at++;
        } else if (bare && byte == '$' && is_among(next, "'\"")) {
            reader->quoting = next == '"' ? QUOTING_DOUBLE : QUOTING_ANSI;
            at++;
        } else if (bare && is_among(byte, "'\"")) {
            reader->quoting = byte == '"' ? QUOTING_DOUBLE : QUOTING_SINGLE;
        } else if (closes_quotes(reader->quoting, byte)) {
            reader->quoting = QUOTING_WORD;
        } else {
            add_byte(reader, byte);
        }
    }
}

static Part slot_part(const Scanner *scanner, const Slot *slot) {
    if (slot->is_expansion) {
        /* The shell that reads this slot uses up whatever escaping it came with. */
        return (Part){.is_expansion = true, .node = reworked(scanner->flow, slot->origin)};
    }
    return (Part){.text = slot->piece->text, .value = slot->piece};
}

static void read_stretch(Reader *reader, Stretch stretch) {
    Scanner *scanner = reader->scanner;
    size_t index = first_expansion_from(scanner, stretch.start.at);
    for (Cursor cursor = stretch.start; spend_on(scanner, 0);) {
        const Expansion *expansion =
            index < scanner->expansion_count ? &scanner->expansions[index] : NULL;
        bool expands = expansion && expansion->stretch.start.at < stretch.end.at;
        Cursor stop = expands ? expansion->stretch.start : stretch.end;
        const Slot *slot = cursor.slot < stop.slot ? &scanner->slots[cursor.slot] : NULL;
        size_t end = slot ? slot->start : stop.at;
        if (cursor.at < end && spend_on(scanner, end - cursor.at)) {
            read_text(reader, text_slice(scanner->text, cursor.at, end));
        }
        if (slot) {
            add_part(reader, slot_part(scanner, slot));
            cursor = (Cursor){slot->end, cursor.slot + 1};
        } else if (expands) {
            add_part(reader, (Part){.is_expansion = true, .node = expansion->node});
            cursor = expansion->stretch.end;
            index = expansion->next;
        } else {
            return;
        }
    }
}

Content content_of(const Source *source) {
    Reader reader = {.scanner = source->scanner,
                     .text = {source->scanner->vm},
                     .quoting = source->quoting,
                     .after = source->after};
    if (!source->words) {
        read_stretch(&reader, source->stretch);
    }
    for (const Argument *it = source->words; it && it != source->words_end; it = it->next) {
        if (it != source->words) {
            add_byte(&reader, ' ');
        }
        read_stretch(&reader, it->word.stretch);
    }
    end_text(&reader);
    return reader.content;
}
