/* json_parse accepts, refuses and builds exactly what jansson's own parser does. */
#include "suite.h"
#include "support/json_parse.h"

static const char *const PIECES[] = {
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    " ",
    "\t",
    "\r\n",
    "\f",
    "\"",
    "\\",
    "\\\"",
    "\\\\",
    "\\n",
    "\\x",
    "\\u0000",
    "\\u00e9",
    "\\ud83d",
    "\\ude00",
    "\x01",
    "\x7f",
    "é",
    "\xc3",
    "\xed\xa0\x80",
    "0",
    "7",
    "-",
    ".",
    "e",
    "true",
    "null",
    "NaN",
    "\"a\"",
    "\"a\":",
    "[]",
    "999999999999999999",
};

static const char SOUND[] = "{\"a\": [0, 12, -3, 1.5, 9223372036854775807, true, false, null], "
                            "\"k\\tey\": {\"b\": \"\", \"c\": \"x\\u0000é\"}, \"d\": [{}, []]}";

/* Gives whether the text is JSON. It is copied, so that a sanitizer sees a read past its end. */
static bool check_agreement(const GString *text) {
    g_autofree char *bytes = g_memdup2(text->str, MAX(text->len, 1));
    g_autoptr(json_t) ours = json_parse((Text){bytes, text->len});
    g_autoptr(json_t) shared = json_parse_shared((Text){bytes, text->len});
    ck_assert_msg(ours ? json_equal(ours, shared) : !shared, "%s differs if shared", text->str);
    g_autoptr(json_t) theirs = json_loadb(bytes, text->len, JSON_ALLOW_NUL, NULL);
    g_autofree char *got = json_to_string(ours);
    g_autofree char *wanted = json_to_string(theirs);
    ck_assert_msg(g_str_equal(got, wanted), "%s gives %s, not %s", text->str, got, wanted);
    return ours != NULL;
}

START_TEST(edited_documents_parse_as_in_jansson) {
    enum { ROUNDS = 20000 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GString) text = g_string_new(SOUND);
        for (int edits = g_rand_int_range(random, 1, 3); edits > 0; edits--) {
            int at = g_rand_int_range(random, 0, (int)text->len + 1);
            int erased = g_rand_int_range(random, 0, 3);
            g_string_erase(text, at, MIN(erased, (int)text->len - at));
            g_string_insert(text, at, PIECES[g_rand_int_range(random, 0, COUNT_OF(PIECES))]);
        }
        accepted += check_agreement(text);
    }
    ck_assert(accepted > ROUNDS / 50 && accepted < ROUNDS / 2);
}

START_TEST(a_document_that_is_cut_or_holds_a_nul_is_refused) {
    for (size_t at = 0; at < sizeof SOUND - 1; at++) {
        g_autoptr(GString) cut = g_string_new_len(SOUND, (gssize)at);
        ck_assert(!check_agreement(cut));
        g_autoptr(GString) with_nul = g_string_insert_c(g_string_new(SOUND), (gssize)at + 1, '\0');
        ck_assert(!json_parse((Text){with_nul->str, with_nul->len}));
    }
}

START_TEST(shared_values_stay_apart_where_their_hashes_meet) {
    enum { MORE_THAN_ARE_KEPT = 20000 };
    g_autoptr(GString) text = g_string_new("[7,7");
    for (int i = 0; i < MORE_THAN_ARE_KEPT; i++) {
        g_string_append_printf(text, ",%d,\"%d\",%d", i, i, i / 2);
    }
    ck_assert(check_agreement(g_string_append_c(text, ']')));
    g_autoptr(json_t) list = json_parse_shared((Text){text->str, text->len});
    ck_assert_ptr_eq(json_array_get(list, 0), json_array_get(list, 1));
}

START_TEST(nesting_has_the_limit_of_jansson) {
    for (size_t depth = JSON_PARSER_MAX_DEPTH - 1; depth <= JSON_PARSER_MAX_DEPTH; depth++) {
        g_autoptr(GString) text = g_string_new("1");
        for (size_t i = 0; i < depth; i++) {
            g_string_append_c(g_string_prepend_c(text, '['), ']');
        }
        ck_assert(check_agreement(text) == (depth < JSON_PARSER_MAX_DEPTH));
    }
}

Suite *test_suite(void) {
    Suite *suite = suite_create("json");
    TCase *tests = suite_add_case(suite, "parsing");
    tcase_add_test(tests, edited_documents_parse_as_in_jansson);
    tcase_add_test(tests, a_document_that_is_cut_or_holds_a_nul_is_refused);
    tcase_add_test(tests, shared_values_stay_apart_where_their_hashes_meet);
    tcase_add_test(tests, nesting_has_the_limit_of_jansson);
    return suite;
}
