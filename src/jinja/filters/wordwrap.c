/* The wordwrap filter, which breaks lines where Python's textwrap does.
 *
 * A paragraph is a row of chunks: runs of blanks, words, parts of hyphenated words, and dashes. A
 * line is as many whole chunks as fit, so it is always one stretch of the paragraph. Positions and
 * widths count characters. */
#include "jinja/filters/tables.h"
#include "value/containers.h"
#include "value/iterator.h"
#include "value/ops.h"
#include "value/unicode.h"

enum { DEFAULT_WIDTH = 79 };

typedef struct {
    Vm *vm;
    double width;
    bool width_is_float; /* it can be compared, but no word can be cut at it */
    Value break_long_words;
    Value break_on_hyphens;

    const uint32_t *characters;
    size_t length;
    size_t position;  /* the start of what is left of the current chunk */
    size_t chunk_end; /* and its end */
} Wrapper;

/* NUL outside the paragraph, on either side: an index before the start wraps round. */
static uint32_t character_at(const Wrapper *wrapper, size_t index) {
    return index < wrapper->length ? wrapper->characters[index] : 0;
}

static bool has_at(const Wrapper *wrapper, size_t index, const char *ascii) {
    return is_among(character_at(wrapper, index), ascii);
}

static bool is_blank(const Wrapper *wrapper, size_t index) {
    return has_at(wrapper, index, " \t\n\v\f\r");
}

static bool is_hyphen(const Wrapper *wrapper, size_t index) {
    return character_at(wrapper, index) == '-';
}

static bool is_letter(const Wrapper *wrapper, size_t index) {
    uint32_t character = character_at(wrapper, index);
    return unicode_is_word(character) && !unicode_is_decimal(character);
}

/* Whether two letters, with at most a hyphen between them, lie next to `index` on one side. */
static bool has_two_letters(const Wrapper *wrapper, size_t index, size_t direction) {
    size_t second = index + 2 * direction;
    return is_letter(wrapper, index + direction) &&
           is_letter(wrapper, is_hyphen(wrapper, second) ? second + direction : second);
}

static bool is_breaking_hyphen(const Wrapper *wrapper, size_t index) {
    return is_hyphen(wrapper, index) && has_two_letters(wrapper, index, (size_t)-1) &&
           has_two_letters(wrapper, index, 1);
}

/* The length of a dash at `index`, two or more hyphens between words; otherwise 0. */
static size_t dash_length(const Wrapper *wrapper, size_t index) {
    if (!is_hyphen(wrapper, index) || !(unicode_is_word(character_at(wrapper, index - 1)) ||
                                        has_at(wrapper, index - 1, "!\"'&.,?"))) {
        return 0;
    }
    size_t end = index;
    while (is_hyphen(wrapper, end)) {
        end++;
    }
    return end - index >= 2 && unicode_is_word(character_at(wrapper, end)) ? end - index : 0;
}

static size_t find_chunk_end(const Wrapper *wrapper, size_t start) {
    bool blank = is_blank(wrapper, start);
    bool at_hyphens = !blank && value_is(wrapper->break_on_hyphens, bool_value(true));
    if (at_hyphens && dash_length(wrapper, start) > 0) {
        return start + dash_length(wrapper, start);
    }
    size_t end = start + 1;
    for (; end < wrapper->length && is_blank(wrapper, end) == blank; end++) {
        if (at_hyphens && is_breaking_hyphen(wrapper, end)) {
            return end + 1;
        }
        if (at_hyphens && dash_length(wrapper, end) > 0) {
            break;
        }
    }
    return end;
}

static bool has_more(const Wrapper *wrapper) {
    return wrapper->position < wrapper->length && !vm_failed(wrapper->vm);
}

static void advance_to(Wrapper *wrapper, size_t position) {
    wrapper->position = position;
    if (position == wrapper->chunk_end) {
        wrapper->chunk_end = find_chunk_end(wrapper, position);
    }
}

/* Wider than is_blank: any Unicode space is dropped at a line's edge, though none separates. */
static bool is_all_space(const Wrapper *wrapper, size_t start, size_t end) {
    size_t index = start;
    while (index < end && unicode_is_space(wrapper->characters[index])) {
        index++;
    }
    return vm_spend(wrapper->vm, index - start) && index == end;
}

/* How much of the current chunk to put in `room` characters: up to a hyphen, if there is one. */
static size_t cut_length(const Wrapper *wrapper, size_t room) {
    if (value_truth(wrapper->vm, wrapper->break_on_hyphens) != ANSWER_YES) {
        return room;
    }
    size_t leading = 0;
    while (leading < room && is_hyphen(wrapper, wrapper->position + leading)) {
        leading++;
    }
    for (size_t length = room; length > leading; length--) {
        if (is_hyphen(wrapper, wrapper->position + length - 1)) {
            return length;
        }
    }
    return room;
}

/* Deals with a chunk that is wider than any line. Says whether it joined this one, even in part. */
static bool take_long_chunk(Wrapper *wrapper, size_t used) {
    if (value_truth(wrapper->vm, wrapper->break_long_words) != ANSWER_YES) {
        advance_to(wrapper, used == 0 ? wrapper->chunk_end : wrapper->position);
        return used == 0;
    }
    if (wrapper->width_is_float && wrapper->width >= 1) {
        return vm_fail(wrapper->vm, &TypeError, "slice indices must be integers or None");
    }
    size_t room = wrapper->width < 1 ? 1 : (size_t)wrapper->width - used;
    advance_to(wrapper, wrapper->position + cut_length(wrapper, room));
    return true;
}

/* Takes the next line, and gives its end without a last chunk of spaces. */
static size_t take_line(Wrapper *wrapper) {
    size_t start = wrapper->position;
    size_t last_chunk = start;
    while (has_more(wrapper) && (double)(wrapper->chunk_end - start) <= wrapper->width) {
        last_chunk = wrapper->position;
        advance_to(wrapper, wrapper->chunk_end);
    }
    size_t next = wrapper->position;
    if (has_more(wrapper) && (double)(wrapper->chunk_end - next) > wrapper->width &&
        take_long_chunk(wrapper, next - start)) {
        last_chunk = next;
    }
    return is_all_space(wrapper, last_chunk, wrapper->position) ? last_chunk : wrapper->position;
}

static Value stretch(const Wrapper *wrapper, size_t start, size_t end) {
    Buffer out = {wrapper->vm};
    for (size_t i = start; i < end; i++) {
        buffer_add_character(&out, wrapper->characters[i]);
    }
    return buffer_value(&out);
}

static bool load_paragraph(Wrapper *wrapper, Value paragraph) {
    Text text = {0};
    if (!argument_text(wrapper->vm, paragraph, &text)) {
        return false;
    }
    uint32_t *characters = vm_calloc(wrapper->vm, text.length + 1, sizeof *characters);
    if (!characters) {
        return false;
    }
    wrapper->characters = characters;
    wrapper->length = 0;
    for (size_t offset = 0; offset < text.length;) {
        characters[wrapper->length++] = unicode_next(text, &offset);
    }
    wrapper->chunk_end = 0;
    advance_to(wrapper, 0);
    return true;
}

static bool load_width(Wrapper *wrapper, Value width) {
    if (value_compare(wrapper->vm, OP_LE, width, int_value(0)) != ANSWER_NO) {
        return vm_fail(wrapper->vm, &ValueError, "invalid width (must be > 0)");
    }
    wrapper->width_is_float = width.kind == VALUE_FLOAT;
    return argument_float(wrapper->vm, width, &wrapper->width);
}

/* The list of the loaded paragraph's lines. */
static Value wrap(Wrapper *wrapper) {
    Value lines = list_new(wrapper->vm);
    while (has_more(wrapper) && vm_spend(wrapper->vm, 1)) {
        if (lines.list->length > 0 &&
            is_all_space(wrapper, wrapper->position, wrapper->chunk_end)) {
            advance_to(wrapper, wrapper->chunk_end);
        }
        size_t start = wrapper->position;
        size_t end = take_line(wrapper);
        if (end > start) {
            list_append(wrapper->vm, lines, stretch(wrapper, start, end));
        }
    }
    return vm_failed(wrapper->vm) ? FAILED : lines;
}

static Value join_with(Vm *vm, Value separator, Value lines) {
    return vm_failed(vm) ? FAILED : value_invoke(vm, separator, "join", &lines, 1);
}

static Value filter_wordwrap(Vm *vm, Value self, const Value *args) {
    Value newline = str_value(evaluation_of(self)->environment->syntax.newline_sequence);
    Value separator = is_given(args[3]) ? args[3] : newline;
    Wrapper wrapper = {.vm = vm,
                       .break_long_words = value_or(args[2], bool_value(true)),
                       .break_on_hyphens = value_or(args[4], bool_value(true))};
    Value wrapped = list_new(vm);
    if (is_failed(join_with(vm, separator, wrapped))) {
        return FAILED; /* Python finds a separator with no `join` before it looks at the text. */
    }
    Value paragraphs = value_iterate(vm, value_invoke(vm, args[0], "splitlines", NULL, 0));
    for (Value paragraph; !vm_failed(vm) && iterator_take(vm, paragraphs, &paragraph);) {
        if (load_paragraph(&wrapper, paragraph) &&
            load_width(&wrapper, value_or(args[1], int_value(DEFAULT_WIDTH)))) {
            list_append(vm, wrapped, join_with(vm, separator, wrap(&wrapper)));
        }
    }
    return join_with(vm, separator, wrapped);
}

const Builtin WORDWRAP_FILTERS[] = {
    {"wordwrap", "s, width?, break_long_words?, wrapstring?, break_on_hyphens?", filter_wordwrap},
    {NULL},
};
