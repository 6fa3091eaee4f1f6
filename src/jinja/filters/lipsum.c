/* lipsum(): random filler. Only its shape can be the same as Jinja's: the number of paragraphs and
 * words, a capital after each full stop, and the markup. */
#include <glib.h>
#include <inttypes.h>

#include "jinja/filters/tables.h"
#include "value/markup.h"
#include "value/ops.h"

enum { PARAGRAPHS = 5, FEWEST_WORDS = 20, TOO_MANY_WORDS = 100 };
enum { WORDS_PER_SENTENCE = 14, WORDS_PER_COMMA = 7 };

static const char *const WORDS[] = {
    "ac",      "adipiscing", "aliquam", "amet",   "ante",  "arcu",   "at",    "augue",
    "commodo", "consequat",  "cras",    "cursus", "diam",  "dolor",  "donec", "duis",
    "eget",    "elit",       "enim",    "erat",   "eros",  "et",     "felis", "fusce",
    "gravida", "in",         "ipsum",   "justo",  "lacus", "lectus", "leo",   "libero",
    "lorem",   "magna",      "massa",   "mauris", "metus", "morbi",  "nec",   "nibh",
    "nisl",    "non",        "nulla",   "nunc",   "odio",  "orci",   "porta", "purus",
    "quam",    "quis",       "risus",   "sapien", "sed",   "sem",    "sit",   "tellus",
    "tempor",  "tortor",     "turpis",  "urna",   "ut",    "varius", "velit", "vitae",
};

static bool one_in(int chances) {
    return g_random_int_range(0, chances) == 0;
}

static void add_paragraph(Buffer *out, int64_t words) {
    bool starts_sentence = true;
    for (int64_t i = 0; i < words && vm_spend(out->vm, 1) && !out->failed; i++) {
        const char *word = WORDS[g_random_int_range(0, COUNT_OF(WORDS))];
        buffer_printf(out, "%c%s", starts_sentence ? g_ascii_toupper(*word) : *word, word + 1);
        starts_sentence = one_in(WORDS_PER_SENTENCE);
        if (i + 1 < words) {
            buffer_add_string(out, starts_sentence ? ". " : one_in(WORDS_PER_COMMA) ? ", " : " ");
        }
    }
    buffer_add_byte(out, '.');
}

static bool choose_word_count(Vm *vm, Value least, Value bound, int64_t *words) {
    int64_t low = FEWEST_WORDS;
    int64_t high = TOO_MANY_WORDS;
    if (!argument_int(vm, least, &low) || !argument_int(vm, bound, &high)) {
        return false;
    }
    if (low >= high) {
        return vm_fail(vm, &ValueError, "empty range for randrange() (%" PRId64 ", %" PRId64 ")",
                       low, high);
    }
    *words = low + (int64_t)(g_random_int() % ((uint64_t)high - (uint64_t)low));
    return true;
}

static Value lipsum(Vm *vm, Value self, const Value *args) {
    int64_t paragraphs = PARAGRAPHS;
    bool html = true;
    if (!argument_int(vm, args[0], &paragraphs) || !argument_truth(vm, args[1], &html)) {
        return FAILED;
    }
    Buffer out = {vm};
    for (int64_t i = 0, words = 0; i < paragraphs && !vm_failed(vm); i++) {
        if (vm_spend(vm, 1) && choose_word_count(vm, args[2], args[3], &words)) {
            buffer_add_repeated(&out, html ? TEXT("\n") : TEXT("\n\n"), i > 0);
            buffer_add_string(&out, html ? "<p>" : "");
            add_paragraph(&out, words);
            buffer_add_string(&out, html ? "</p>" : "");
        }
    }
    return html ? markup_of(vm, buffer_value(&out)) : buffer_value(&out);
}

const Builtin LIPSUM_FUNCTION = {"generate_lorem_ipsum", "n?, html?, min?, max?", lipsum};
