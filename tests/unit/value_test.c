/* What no recorded case can show of Python's values: properties over many inputs, failing
 * allocations, the limits and their edges, and what is refused rather than guessed. */
#include <glib.h>
#include <math.h>

#include "jinja/template.h"
#include "suite.h"
#include "value/containers.h"
#include "value/json.h"
#include "value/literal.h"
#include "value/number.h"
#include "value/ops.h"
#include "value/unicode.h"

enum { SEED = 20260120, ROUNDS = 3000 };

static Vm vm;
static GRand *dice;

static void set_up(void) {
    vm_init(&vm);
    dice = g_rand_new_with_seed(SEED);
}

static void tear_down(void) {
    g_rand_free(dice);
    vm_free(&vm);
}

static int roll(int sides) {
    return g_rand_int_range(dice, 0, sides);
}

static int64_t random_bits(void) {
    return (int64_t)((uint64_t)g_rand_int(dice) << 32 | g_rand_int(dice));
}

/* The text of a str, or the name of the error's type. Free it with g_free. */
static char *outcome_of(Value str) {
    ck_assert_int_eq(is_failed(str), vm_failed(&vm));
    return is_failed(str) ? g_strdup(vm_take_error(&vm).type->name)
                          : g_strndup(str.bytes, str.length);
}

static char *render(const char *source) {
    Environment environment = environment_default();
    environment.optimized = false;
    return outcome_of(
        template_render(&vm, template_parse(&vm, &environment, text_of(source)), NULL));
}

static bool are_equal(Value left, Value right) {
    return value_compare(&vm, OP_EQ, left, right) == ANSWER_YES;
}

static int significant_digits(const char *repr) {
    int count = 0;
    int through_last_nonzero = 0;
    for (; *repr && *repr != 'e'; repr++) {
        count += g_ascii_isdigit(*repr) && (count || *repr != '0');
        through_last_nonzero = *repr >= '1' && *repr <= '9' ? count : through_last_nonzero;
    }
    return through_last_nonzero;
}

static void check_repr_is_shortest(double real) {
    g_autofree char *repr = outcome_of(value_repr(&vm, float_value(real)));
    g_autofree char *shorter = g_strdup_printf("%.*e", significant_digits(repr) - 2, real);
    if (strtod(repr, NULL) != real ||
        (significant_digits(repr) > 1 && strtod(shorter, NULL) == real)) {
        ck_abort_msg("%a printed as %s", real, repr);
    }
}

START_TEST(float_repr_is_the_shortest_that_reads_back) {
    for (int exponent = DBL_MIN_EXP - DBL_MANT_DIG; exponent < DBL_MAX_EXP; exponent++) {
        check_repr_is_shortest(ldexp(1, exponent));
    }
    for (int round = 0; round < ROUNDS; round++) {
        Value any = {VALUE_FLOAT, .integer = random_bits()};
        check_repr_is_shortest(isfinite(any.real) ? any.real : 0);
        check_repr_is_shortest(roll(1000000) / pow(10, roll(20)));
    }
}
END_TEST

static Value random_integer(void) {
    static const int64_t EDGES[] = {INT64_MIN, INT64_MAX, -1, 1};
    Value integer = int_value(roll(2) ? EDGES[roll(COUNT_OF(EDGES))] : random_bits() | 1);
    for (int factors = roll(3); factors; factors--) {
        integer = value_binary(&vm, OP_MUL, integer, int_value(random_bits() | 1));
    }
    return integer;
}

START_TEST(quotient_and_remainder_give_the_dividend_back) {
    for (int round = 0; round < ROUNDS; round++) {
        Value dividend = random_integer();
        Value divisor = random_integer();
        Value rest = value_binary(&vm, OP_MOD, dividend, divisor);
        Value whole =
            value_binary(&vm, OP_MUL, value_binary(&vm, OP_FLOORDIV, dividend, divisor), divisor);
        ck_assert(are_equal(value_binary(&vm, OP_ADD, whole, rest), dividend));
        ck_assert_int_ne(int_sign(rest), -int_sign(divisor));
    }
}
END_TEST

static Value random_str(int length) {
    static const char *const PIECES[] = {"a", "'", "\"", "\\", "\n", "\x7f", "é", "\u00a0", "😀"};
    Buffer out = {&vm};
    while (length--) {
        buffer_add_string(&out, PIECES[roll(COUNT_OF(PIECES))]);
    }
    return buffer_value(&out);
}

static Value random_document(int depth) {
    int kind = roll(depth ? 6 : 4);
    if (kind < 4) {
        return (Value[]){NONE, random_integer(), float_value(g_rand_double(dice)),
                         random_str(roll(6))}[kind];
    }
    Value container = kind == 4 ? list_new(&vm) : dict_new(&vm);
    for (int count = roll(12); count; count--) {
        Value item = random_document(depth - 1);
        ck_assert(kind == 4 ? list_append(&vm, container, item)
                            : dict_set(&vm, container, random_str(roll(3)), item));
    }
    return container;
}

START_TEST(json_and_repr_read_back) {
    for (int round = 0; round < ROUNDS / 10; round++) {
        Value document = random_document(3);
        JsonOptions options = {
            .indent = roll(2) ? int_value(1) : NONE, .sort_keys = roll(2), .keep_unicode = roll(2)};
        ck_assert(are_equal(json_decode(&vm, value_text(json_encode(&vm, document, &options))),
                            document));
        ck_assert(are_equal(literal_eval(&vm, value_text(value_repr(&vm, document))), document));
    }
}
END_TEST

enum { POOL = 6, LONGEST_KEPT = 400 };

/* Strs and lists share storage with those they were made from. Each is held beside a plain copy. */
START_TEST(strs_that_share_bytes_keep_their_text) {
    Value strs[POOL];
    char *copies[POOL] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        int to = round < POOL ? round : roll(POOL);
        int from = round < POOL ? -1 : roll(POOL);
        bool is_fresh = from < 0 || strs[from].length > LONGEST_KEPT;
        Value parts[] = {is_fresh ? random_str(100) : strs[from], random_str(roll(5))};
        int first = roll(2);
        g_free(copies[to]);
        copies[to] = g_strdup_printf("%.*s%.*s", TEXT_ARG(value_text(parts[first])),
                                     TEXT_ARG(value_text(parts[!first])));
        strs[to] = str_concat(&vm, parts[first], parts[!first]);

        int checked = round < POOL ? to : roll(POOL);
        int index = roll((int)g_utf8_strlen(copies[checked], -1));
        g_autofree char *expected = g_utf8_substring(copies[checked], index, index + 1);
        ck_assert(text_is(value_text(strs[checked]), copies[checked]));
        ck_assert(
            text_is(value_text(value_getitem(&vm, strs[checked], int_value(index))), expected));
    }
    for (int at = 0; at < POOL; at++) {
        g_free(copies[at]);
    }
}
END_TEST

static Value derive_list(Value list, Value item) {
    Value single = list_of(&vm, &item, 1);
    switch (roll(3)) {
    case 0:
        return value_binary(&vm, OP_ADD, list, single);
    case 1:
        return value_binary(&vm, OP_ADD, single, list);
    default:
        return value_slice(&vm, list, int_value(roll(2)), roll(4) ? NONE : int_value(-1), NONE);
    }
}

static void change_list(Value list, Value item, int change) {
    static const struct {
        const char *method;
        size_t count;
    } CHANGES[] = {{"append", 1}, {"insert", 2},  {"pop", 0},
                   {"pop", 1},    {"reverse", 0}, {"sort", 0}};
    Value arguments[] = {change ? int_value(0) : item, item};
    value_invoke(&vm, list, CHANGES[change].method, arguments, CHANGES[change].count);
    vm_catch(&vm, &IndexError);
}

START_TEST(lists_that_share_items_change_apart) {
    Value lists[POOL];
    Value copies[POOL];
    for (int at = 0; at < POOL; at++) {
        lists[at] =
            value_binary(&vm, OP_MUL, list_of(&vm, (Value[]){int_value(at)}, 1), int_value(40));
        copies[at] = list_from(&vm, lists[at]);
    }
    for (int round = 0; round < ROUNDS; round++) {
        int to = roll(POOL);
        if (roll(3)) {
            lists[to] = derive_list(lists[roll(POOL)], int_value(round));
            copies[to] = list_from(&vm, lists[to]);
        } else {
            int change = roll(6);
            change_list(lists[to], int_value(round), change);
            change_list(copies[to], int_value(round), change);
        }
        ck_assert(are_equal(list_of(&vm, lists, POOL), list_of(&vm, copies, POOL)));
    }
}
END_TEST

static const char *const ALLOCATING[] = {
    "{{ ('a b' * 50 ~ 'é' ~ 1.5).title().replace('A', 'xy').split('x', 3) }}",
    "{{ '%5s|%#.4x|%.2f' % ([1], 255, 2) }} {{ '{0:012,.1f}{a!a:>{0}}'.format(9, a='é') }}",
    "{{ [2**70 // 3, -(2**70) / 7, 1e30|int, 12345.6|round(-2), 2**80 > 1e20, "
    "(0.1).as_integer_ratio()] }}",
    "{% set d = {}.fromkeys(range(20)) %}{% do d.update([(1, 2)], a=(3,)) %}{{ d.items() }} {{ "
    "[{'b': 1, 'a': 2}]|tojson(1) }}",
    "{% set a = [3] + range(20)|list + [1] %}{% do a.sort() %}{% do a[1:].insert(1, 0) %}{{ a[::2] "
    "* 2 }}",
    "{{ ({1: 0, 2: 0}.keys() - [1]).symmetric_difference([3]).intersection([3]) }} {{ "
    "range(9)[::-2] }}",
    "{{ (('<i>%s'|safe) % '<' + '&').striptags().encode('ascii').center(9).hex(':').partition(':') "
    "}}",
    "{{ (258).to_bytes(2).decode('unicode_escape').translate(''.maketrans('a', 'b')) }} {{ "
    "(0).from_bytes([255] * 9, signed=true) }}",
};

/* Runs `attempt` under every memory limit up to the one that is enough. */
static void check_each_allocation_can_fail(char *(*attempt)(const char *), const char *source) {
    g_autofree char *expected = attempt(source);
    ck_assert_msg(!g_str_has_suffix(expected, "Error"), "%s", expected);
    size_t needed = vm.arena.used;
    for (size_t limit = 0; limit <= needed; limit += sizeof(void *)) {
        vm_reset(&vm);
        vm.arena.limit = limit;
        g_autofree char *outcome = attempt(source);
        if (strcmp(outcome, expected) != 0 &&
            (limit == needed || strcmp(outcome, "LimitError") != 0)) {
            ck_abort_msg("with %zu bytes: %s", limit, outcome);
        }
    }
}

START_TEST(operations_survive_a_failing_allocator) {
    check_each_allocation_can_fail(render, ALLOCATING[_i]);
}
END_TEST

static char *read_json(const char *source) {
    return outcome_of(value_repr(&vm, json_decode(&vm, text_of(source))));
}

static char *read_literal(const char *source) {
    return outcome_of(value_repr(&vm, literal_eval(&vm, text_of(source))));
}

START_TEST(parsers_survive_a_failing_allocator) {
    check_each_allocation_can_fail(
        _i ? read_json : read_literal,
        _i ? "{\"a\\n\": [1, 2.5, {}, 100000000000000000000]}"
           : "{'a\\n' 'b': (-1, 1+2j, {3}, set(), [b'x'], {}),\r\n 2: 1.5}");
}
END_TEST

static const struct {
    const char *source;
    const char *outcome;
} EDGES[] = {
    {"{{ (2**999999).bit_length() }}", "1000000"},
    {"{{ 2**1000000 > 0 }}", "LimitError"},
    {"{{ 2**999999 * 2 > 0 }}", "LimitError"},
    {"{{ 9**(9**9) }}", "LimitError"},
    {"{{ 2**(2**64) }}", "LimitError"},
    {"{{ ('f' * 300000)|int(0, 16) }}", "LimitError"},
    {"{{ ('x' * 1024 * 65536)[-1:] }}", "x"},
    {"{{ ('x' * 1024 * 65536 ~ 'y')[-1:] }}", "LimitError"},
    {"{{ 'x' * 10**10 }}", "LimitError"},
    {"{{ [0] * 10**18 }}", "LimitError"},
    {"{{ 'x'.center(10**18) }}", "LimitError"},
    {"{{ '%.2000000000f' % 1 }}", "LimitError"},
    {"{{ '{:.2147483647e}'.format(1) }}", "LimitError"},
    {"{{ '%*s' % (-9223372036854775807 - 1, 1) }}", "LimitError"},
    {"{{ '{:09000000000000000000,}'.format(1) }}", "LimitError"},
    {"{% set ns = namespace(t=()) %}{% for i in range(2000) %}{% set ns.t = (ns.t,) %}{% endfor "
     "%}{{ {ns.t: 1} }}",
     "RecursionError"},

    /* Python's answer holds an address, depends on its hashes, or is not valid text. */
    {"{{ 'a'.upper }}", "UnsupportedError"},
    {"{{ [1]|select }}", "UnsupportedError"},
    {"{{ {'a': 1, 'b': 2}.keys() - [] }}", "UnsupportedError"},
    {"{{ ({8: 1, 0: 2}.keys() - [])|first }}", "UnsupportedError"},
    {"{% set nan = 'nan'|float %}{{ nan in [nan] }}", "UnsupportedError"},
    {"{{ '%c' % 55296 }}", "UnsupportedError"},
    {"{{ 'a'.encode('cp1252') }}", "UnsupportedError"},
};

START_TEST(limits_and_refusals) {
    g_autofree char *outcome = render(EDGES[_i].source);
    ck_assert_str_eq(outcome, EDGES[_i].outcome);
}
END_TEST

START_TEST(json_nests_to_the_depth_limit) {
    g_autofree char *opening = g_strnfill(LIMIT_DEPTH + _i, '[');
    g_autofree char *closing = g_strnfill(LIMIT_DEPTH + _i, ']');
    g_autofree char *source = g_strconcat(opening, closing, NULL);
    g_autofree char *outcome =
        outcome_of(json_encode(&vm, json_decode(&vm, text_of(source)), NULL));
    ck_assert_str_eq(outcome, _i ? "RecursionError" : source);
}
END_TEST

START_TEST(json_errors_give_line_and_column_in_characters) {
    ck_assert(is_failed(json_decode(&vm, TEXT("[\n \"é\" 1]"))));
    ck_assert(text_is(vm.error.message, "Expecting ',' delimiter: line 2 column 6 (char 7)"));
}
END_TEST

/* Each doubles at every level, so only the step budget ends it. */
START_TEST(work_on_shared_items_is_charged) {
    Value left = NONE;
    Value right = NONE;
    for (int level = 0; level < 100; level++) {
        left = tuple_pair(&vm, left, left);
        right = tuple_pair(&vm, right, right);
    }
    vm.steps = LIMIT_STEPS - ROUNDS;
    Value result = _i == 0   ? value_hash(&vm, left)
                   : _i == 1 ? value_repr(&vm, left)
                   : _i == 2 ? json_encode(&vm, left, NULL)
                             : answer_value(value_compare(&vm, OP_EQ, left, right));
    ck_assert(is_failed(result) && error_is(&vm.error, &LimitError));
}
END_TEST

static const struct {
    const char *start;
    const char *step;
    const char *length;
} LOOPS[] = {
    {"''", "ns.v ~ 'é'", "100000"},
    {"''", "'ab' ~ ns.v", "200000"},
    {"''", "'(' + ns.v + ')'", "200000"},
    {"[]", "ns.v + [i]", "100000"},
    {"[]", "[i] + ns.v", "100000"},
    {"[0] * 100001", "ns.v[1:]", "1"},
    {"'a' * 100001", "ns.v[1:]", "1"},
    {"'é' * 100000", "ns.v[i] and ns.v[-1] and ns.v", "100000"},
};

START_TEST(loops_take_linear_memory_and_steps) {
    g_autofree char *source =
        g_strdup_printf("{%% set ns = namespace(v=%s) %%}{%% for i in range(100000) %%}{%% set "
                        "ns.v = %s %%}{%% endfor %%}{{ ns.v|length }}",
                        LOOPS[_i].start, LOOPS[_i].step);
    g_autofree char *outcome = render(source);
    ck_assert_str_eq(outcome, LOOPS[_i].length);
    ck_assert_uint_lt(vm.arena.used, 64 * MIB);
    ck_assert_uint_lt(vm.steps, 2000000);
}
END_TEST

START_TEST(invalid_utf8_is_found) {
    ck_assert(unicode_is_valid(TEXT("a\0é😀")));
    ck_assert_uint_eq(unicode_find_invalid(TEXT("é\xC3")), 2);
    ck_assert_uint_eq(unicode_find_invalid(TEXT("a\xED\xA0\x80")), 1); /* a surrogate */
    ck_assert_uint_eq(unicode_find_invalid(TEXT("\xC0\x80")), 0);      /* too long a form */
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("value");
    TCase *tests = suite_add_case(suite, "value");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, float_repr_is_the_shortest_that_reads_back);
    tcase_add_test(tests, quotient_and_remainder_give_the_dividend_back);
    tcase_add_test(tests, json_and_repr_read_back);
    tcase_add_test(tests, strs_that_share_bytes_keep_their_text);
    tcase_add_test(tests, lists_that_share_items_change_apart);
    tcase_add_loop_test(tests, operations_survive_a_failing_allocator, 0, COUNT_OF(ALLOCATING));
    tcase_add_loop_test(tests, parsers_survive_a_failing_allocator, 0, 2);
    tcase_add_loop_test(tests, limits_and_refusals, 0, COUNT_OF(EDGES));
    tcase_add_loop_test(tests, json_nests_to_the_depth_limit, 0, 2);
    tcase_add_test(tests, json_errors_give_line_and_column_in_characters);
    tcase_add_loop_test(tests, work_on_shared_items_is_charged, 0, 4);
    tcase_add_loop_test(tests, loops_take_linear_memory_and_steps, 0, COUNT_OF(LOOPS));
    tcase_add_test(tests, invalid_utf8_is_found);
    return suite;
}
