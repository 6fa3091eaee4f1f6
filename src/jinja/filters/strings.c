/* Filters on text. They go through str's own methods and operators wherever Markup would make a
 * difference, so that it stays Markup and escapes what is added to it. */
#include "jinja/errors.h"
#include "jinja/filters/runs.h"
#include "jinja/filters/tables.h"
#include "jinja/filters/traits.h"
#include "value/containers.h"
#include "value/markup.h"
#include "value/ops.h"
#include "value/str.h"

enum { CENTER_WIDTH = 80, INDENT_WIDTH = 4, TRUNCATE_LENGTH = 255, TRUNCATE_LEEWAY = 5 };

static Value filter_string(Vm *vm, Value self, const Value *args) {
    return markup_soft_str(vm, args[0]);
}

static Value filter_lower(Vm *vm, Value self, const Value *args) {
    return value_invoke(vm, markup_soft_str(vm, args[0]), "lower", NULL, 0);
}

static Value filter_upper(Vm *vm, Value self, const Value *args) {
    return value_invoke(vm, markup_soft_str(vm, args[0]), "upper", NULL, 0);
}

static Value filter_capitalize(Vm *vm, Value self, const Value *args) {
    return value_invoke(vm, markup_soft_str(vm, args[0]), "capitalize", NULL, 0);
}

static Value filter_center(Vm *vm, Value self, const Value *args) {
    Value width = value_or(args[1], int_value(CENTER_WIDTH));
    return value_invoke(vm, markup_soft_str(vm, args[0]), "center", &width, 1);
}

static Value filter_trim(Vm *vm, Value self, const Value *args) {
    Value characters = value_or(args[1], NONE);
    return value_invoke(vm, markup_soft_str(vm, args[0]), "strip", &characters, 1);
}

static Value filter_format(Vm *vm, Value self, const Value *args) {
    bool named = args[2].dict->length > 0;
    if (named && args[1].list->length > 0) {
        return raise_error(vm, &FilterArgumentError,
                           "can't handle positional and keyword arguments at the same time");
    }
    return value_binary(vm, OP_MOD, markup_soft_str(vm, args[0]), named ? args[2] : args[1]);
}

static Value filter_replace(Vm *vm, Value self, const Value *args) {
    bool autoescape = evaluation_of(self)->autoescape;
    Value (*to_str)(Vm *, Value) = autoescape ? markup_soft_str : value_str;
    bool escapes = autoescape && (markup_has_html(vm, args[1]) ||
                                  (markup_has_html(vm, args[2]) && !markup_has_html(vm, args[0])));
    Value subject = escapes ? markup_escape(vm, args[0]) : to_str(vm, args[0]);
    Value operands[] = {to_str(vm, args[1]), ABSENT, is_given(args[3]) ? args[3] : int_value(-1)};
    operands[1] = to_str(vm, args[2]);
    return vm_failed(vm) ? FAILED : value_invoke(vm, subject, "replace", operands, 3);
}

static bool precedes_title_word(uint32_t character) {
    return character == '-' || character == '(' || character == '{' || character == '[' ||
           character == '<' || unicode_is_space(character);
}

static void add_title_word(Buffer *out, Text word) {
    size_t rest = unicode_offset(word, 1);
    buffer_add_str(out, str_upper(out->vm, str_value(text_slice(word, 0, rest))));
    buffer_add_str(out, str_lower(out->vm, str_value(text_from(word, rest))));
}

/* Unlike str.title, it starts no word after an apostrophe, a digit or an underscore. */
static Value filter_title(Vm *vm, Value self, const Value *args) {
    Text text = {0};
    if (!argument_text(vm, markup_soft_str(vm, args[0]), &text)) {
        return FAILED;
    }
    Buffer out = {vm};
    for (size_t end = 0; end < text.length && !vm_failed(vm);) {
        size_t start = run_end(text, end, precedes_title_word, true);
        buffer_add(&out, text_slice(text, end, start));
        end = run_end(text, start, precedes_title_word, false);
        add_title_word(&out, text_slice(text, start, end));
    }
    return buffer_value(&out);
}

static Value filter_wordcount(Vm *vm, Value self, const Value *args) {
    Text text = {0};
    if (!argument_text(vm, markup_soft_str(vm, args[0]), &text) ||
        !vm_spend(vm, text.length / 16)) {
        return FAILED;
    }
    int64_t words = 0;
    for (size_t at = 0; (at = run_end(text, at, unicode_is_word, false)) < text.length; words++) {
        at = run_end(text, at, unicode_is_word, true);
    }
    return int_value(words);
}

/* The lines of `text`. A line break at its end leaves an empty last line. */
static Value lines_of(Vm *vm, Value text, Value newline) {
    /* Python's += would extend a list, which then fails for its lack of splitlines. */
    Value ended = text.kind == VALUE_LIST ? text : value_binary(vm, OP_ADD, text, newline);
    return value_invoke(vm, ended, "splitlines", NULL, 0);
}

/* Indents every line but the first, leaving empty ones empty. */
static Value indent_filled_lines(Vm *vm, const List *lines, Value newline, Value margin) {
    if (lines->length == 1) {
        return lines->items[0];
    }
    Value rest = list_new(vm);
    for (size_t i = 1; i < lines->length && !vm_failed(vm); i++) {
        Value line = lines->items[i];
        list_append(vm, rest, line.length > 0 ? value_binary(vm, OP_ADD, margin, line) : line);
    }
    Value tail = value_binary(vm, OP_ADD, newline, str_join(vm, newline, rest));
    return value_binary(vm, OP_ADD, lines->items[0], tail);
}

static Value filter_indent(Vm *vm, Value self, const Value *args) {
    Value width = value_or(args[1], int_value(INDENT_WIDTH));
    Value margin = is_string(vm, width) ? width : value_binary(vm, OP_MUL, STR(" "), width);
    Value newline = STR("\n");
    if (args[0].markup) {
        margin = markup_of(vm, margin);
        newline = markup_of(vm, newline);
    }
    Value lines = lines_of(vm, args[0], newline);
    bool first = false;
    bool blank = false;
    if (vm_failed(vm) || !argument_truth(vm, args[3], &blank) ||
        !argument_truth(vm, args[2], &first)) {
        return FAILED;
    }
    Value body = blank ? str_join(vm, value_binary(vm, OP_ADD, newline, margin), lines)
                       : indent_filled_lines(vm, lines.list, newline, margin);
    return first ? value_binary(vm, OP_ADD, margin, body) : body;
}

static bool assert_at_least(Vm *vm, const char *name, Value value, Value least) {
    Answer holds = value_compare(vm, OP_GE, value, least);
    if (holds == ANSWER_NO) {
        vm_fail(vm, &AssertionError, "expected %s >= %s, got %s", name, value_describe(vm, least),
                value_describe(vm, value));
    }
    return holds == ANSWER_YES;
}

static Value filter_truncate(Vm *vm, Value self, const Value *args) {
    Value length = value_or(args[1], int_value(TRUNCATE_LENGTH));
    Value ending = value_or(args[3], STR("..."));
    Value leeway = is_given(args[4]) ? args[4] : int_value(TRUNCATE_LEEWAY);
    Value ending_length = value_length(vm, ending);
    if (!assert_at_least(vm, "length", length, ending_length) ||
        !assert_at_least(vm, "leeway", leeway, int_value(0))) {
        return FAILED;
    }
    Value actual = value_length(vm, args[0]);
    Answer fits = value_compare(vm, OP_LE, actual, value_binary(vm, OP_ADD, length, leeway));
    bool split_words = false;
    if (fits != ANSWER_NO || !argument_truth(vm, args[2], &split_words)) {
        return vm_failed(vm) ? FAILED : args[0];
    }
    Value room = value_binary(vm, OP_SUB, length, ending_length);
    Value kept = value_slice(vm, args[0], NONE, room, NONE);
    if (!split_words) {
        Value pieces = value_invoke(vm, kept, "rsplit", (Value[]){STR(" "), int_value(1)}, 2);
        kept = value_getitem(vm, pieces, int_value(0));
    }
    return value_binary(vm, OP_ADD, kept, ending);
}

const Builtin STRING_FILTERS[] = {
    {"replace", "s, old, new, count?", filter_replace},
    {"lower", "s", filter_lower},
    {"upper", "s", filter_upper},
    {"string", "s, /", filter_string},
    {"trim", "value, chars?", filter_trim},
    {"format", "value, *args, **kwargs", filter_format},
    {"capitalize", "s", filter_capitalize},
    {"title", "s", filter_title},
    {"center", "value, width?", filter_center},
    {"indent", "s, width?, first?, blank?", filter_indent},
    {"truncate", "s, length?, killwords?, end?, leeway?", filter_truncate},
    {"wordcount", "s", filter_wordcount},
    {NULL},
};
