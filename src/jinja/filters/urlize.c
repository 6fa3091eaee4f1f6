/* The urlize filter: escapes text, and turns each word that is an address into a link. */
#include "jinja/errors.h"
#include "jinja/filters/address.h"
#include "jinja/filters/runs.h"
#include "jinja/filters/tables.h"
#include "value/containers.h"
#include "value/iterator.h"
#include "value/markup.h"
#include "value/ops.h"
#include "value/str.h"

typedef struct {
    Buffer out;
    Value label_limit; /* absent or None for no limit */
    Text attributes;   /* rel and target, each after a space */
    Value schemes;     /* a list of further prefixes that make a link */
} Linker;

typedef struct {
    const char *open;
    const char *close;
} Brackets;

static const Brackets BRACKETS[] = {{"(", ")"}, {"<", ">"}, {"&lt;", "&gt;"}};

/* The length of the opening bracket that starts `text`, or 0. */
static size_t opening_length(Text text) {
    for (size_t i = 0; i < COUNT_OF(BRACKETS); i++) {
        if (text_starts_with(text, text_of(BRACKETS[i].open))) {
            return strlen(BRACKETS[i].open);
        }
    }
    return 0;
}

/* The length of the closing bracket, comma or full stop that ends `text`, or 0. */
static size_t closing_length(Text text) {
    for (size_t i = 0; i < COUNT_OF(BRACKETS); i++) {
        if (text_ends_with(text, text_of(BRACKETS[i].close))) {
            return strlen(BRACKETS[i].close);
        }
    }
    return text_ends_with(text, TEXT(".")) || text_ends_with(text, TEXT(","));
}

static size_t occurrences(Text text, Text needle) {
    size_t count = 0;
    for (size_t at = 0; (at = text_find(text, needle, at)) != TEXT_NOT_FOUND; at += needle.length) {
        count++;
    }
    return count;
}

/* Moves `end` on through `text`, over the closing brackets that its first part has opened. */
static size_t balanced_end(Text text, size_t end, const Brackets *brackets) {
    Text close = text_of(brackets->close);
    size_t opened = occurrences(text_slice(text, 0, end), text_of(brackets->open));
    if (opened <= occurrences(text_slice(text, 0, end), close)) {
        return end;
    }
    for (size_t at; opened > 0 && (at = text_find(text, close, end)) != TEXT_NOT_FOUND; opened--) {
        end = at + close.length;
    }
    return end;
}

/* The length of `text` without the punctuation of the sentence around it. */
static size_t address_length(Text text) {
    size_t end = text.length;
    for (size_t length; (length = closing_length(text_slice(text, 0, end))) > 0;) {
        end -= length;
    }
    for (size_t i = 0; i < COUNT_OF(BRACKETS); i++) {
        end = balanced_end(text, end, &BRACKETS[i]);
    }
    return end;
}

static void add_link(Buffer *out, const char *scheme, Text address, Text attributes, Value label) {
    buffer_printf(out, "<a href=\"%s", scheme);
    buffer_add(out, address);
    buffer_add_byte(out, '"');
    buffer_add(out, attributes);
    buffer_add_byte(out, '>');
    buffer_add_str(out, label);
    buffer_add_string(out, "</a>");
}

static Value shortened(Vm *vm, Value address, Value limit) {
    if (!is_given(limit) ||
        value_compare(vm, OP_GT, value_length(vm, address), limit) != ANSWER_YES) {
        return address;
    }
    return str_concat(vm, value_slice(vm, address, NONE, limit, NONE), STR("..."));
}

static bool has_extra_scheme(const Linker *linker, Text word) {
    const List *schemes = linker->schemes.list;
    for (size_t i = 0; i < schemes->length && vm_spend(linker->out.vm, 1); i++) {
        Text scheme = value_text(value_unwrap(linker->out.vm, schemes->items[i]));
        if (word.length > scheme.length && text_starts_with(word, scheme)) {
            return true;
        }
    }
    return false;
}

static bool is_bare_email(Vm *vm, Text word) {
    return !text_starts_with(word, TEXT("www.")) && !text_starts_with(word, TEXT("@")) &&
           !text_has(word, ":") && is_email_address(vm, word);
}

static void add_candidate(Linker *linker, Text word) {
    Buffer *out = &linker->out;
    Text mailto = TEXT("mailto:");
    if (is_web_address(out->vm, word)) {
        bool complete =
            text_starts_with(word, TEXT("https://")) || text_starts_with(word, TEXT("http://"));
        add_link(out, complete ? "" : "https://", word, linker->attributes,
                 shortened(out->vm, str_value(word), linker->label_limit));
    } else if (text_starts_with(word, mailto) &&
               is_email_address(out->vm, text_from(word, mailto.length))) {
        add_link(out, "", word, TEXT(""), str_value(text_from(word, mailto.length)));
    } else if (is_bare_email(out->vm, word)) {
        add_link(out, "mailto:", word, TEXT(""), str_value(word));
    } else if (has_extra_scheme(linker, word)) {
        add_link(out, "", word, linker->attributes, str_value(word));
    } else {
        buffer_add(out, word);
    }
}

static void add_word(Linker *linker, Text word) {
    for (size_t length; (length = opening_length(word)) > 0; word = text_from(word, length)) {
        buffer_add(&linker->out, text_slice(word, 0, length));
    }
    size_t end = address_length(word);
    add_candidate(linker, text_slice(word, 0, end));
    buffer_add(&linker->out, text_from(word, end));
}

static void add_text(Linker *linker, Text text) {
    for (size_t end = 0; end < text.length && vm_spend(linker->out.vm, 1);) {
        size_t start = run_end(text, end, unicode_is_space, true);
        buffer_add(&linker->out, text_slice(text, end, start));
        end = run_end(text, start, unicode_is_space, false);
        add_word(linker, text_slice(text, start, end));
    }
}

/* The words of `rel`, with those that Jinja adds, sorted and each once. */
static Value relations(Vm *vm, Value rel, Value nofollow) {
    bool has_rel = false;
    bool no_follow = false;
    if (!argument_truth(vm, rel, &has_rel)) {
        return FAILED;
    }
    Value words = value_invoke(vm, has_rel ? rel : STR(""), "split", NULL, 0);
    if (is_failed(words) || !argument_truth(vm, nofollow, &no_follow) ||
        (no_follow && !list_append(vm, words, STR("nofollow"))) ||
        !list_append(vm, words, STR("noopener"))) {
        return FAILED;
    }
    Value distinct = list_from(vm, value_invoke(vm, dict_new(vm), "fromkeys", &words, 1));
    return list_sort(vm, distinct, ABSENT, false) ? str_join(vm, STR(" "), distinct) : FAILED;
}

static void add_attribute(Buffer *out, const char *name, Value value) {
    bool present = false;
    if (argument_truth(out->vm, value, &present) && present) {
        buffer_printf(out, " %s=\"", name);
        buffer_add_str(out, markup_escape(out->vm, value));
        buffer_add_byte(out, '"');
    }
}

/* Jinja checks the schemes and then reads them again, which finds a generator empty. */
static Value checked_schemes(Vm *vm, Value schemes) {
    if (!is_given(schemes)) {
        return list_new(vm);
    }
    Value iterator = value_iterate(vm, schemes);
    Text text = {0};
    for (Value scheme; iterator_take(vm, iterator, &scheme) && argument_text(vm, scheme, &text);) {
        if (!is_scheme_prefix(vm, text)) {
            return raise_error(vm, &FilterArgumentError, "%s is not a valid URI scheme prefix.",
                               value_describe(vm, scheme));
        }
    }
    return vm_failed(vm) ? FAILED : list_from(vm, schemes);
}

static Value filter_urlize(Vm *vm, Value self, const Value *args) {
    Buffer attributes = {vm};
    add_attribute(&attributes, "rel", relations(vm, args[4], args[2]));
    Value schemes = checked_schemes(vm, args[5]);
    Value text = markup_escape(vm, args[0]);
    add_attribute(&attributes, "target", args[3]);
    if (vm_failed(vm)) {
        return FAILED;
    }
    Linker linker = {{vm}, args[1], buffer_text(&attributes), schemes};
    add_text(&linker, value_text(text));
    Value result = buffer_value(&linker.out);
    return evaluation_of(self)->autoescape ? markup_of(vm, result) : result;
}

const Builtin URLIZE_FILTERS[] = {
    {"urlize", "value, trim_url_limit?, nofollow?, target?, rel?, extra_schemes?", filter_urlize},
    {NULL},
};
