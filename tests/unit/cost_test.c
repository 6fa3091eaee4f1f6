/* The budgets bound time and memory only if work is paid for in steps, and if growing a string
 * does not copy it. Both are counted here, not timed. */
#include <glib.h>

#include "base/scan.h"
#include "jinja/template.h"
#include "suite.h"
#include "value/containers.h"
#include "value/ops.h"
#include "value/str.h"
#include "value/unicode.h"

static Vm vm;

static void set_up(void) {
    vm_init(&vm);
}

static void tear_down(void) {
    vm_free(&vm);
}

static Value render(const char *source) {
    vm_reset(&vm);
    Environment environment = environment_default();
    Value text = template_render(&vm, template_parse(&vm, &environment, text_of(source)), NULL);
    ck_assert_msg(!is_failed(text), "%s: %.*s", source, TEXT_ARG(vm.error.message));
    return text;
}

#define LONG_VALUES                                                                                \
    "{% set n = 32000 %}{% set a, b = 'a' * n, 'a' * n %}{% set spec = '0' * n %}"                 \
    "{% set braces, percent = '{:' ~ spec ~ '}', '%' ~ spec ~ 'd' %}"                              \
    "{% set big, same = 2 ** (n * 8), 2 ** (n * 8) %}{% set ns = namespace(x=1) %}"

/* Each reads 32,000 bytes or more, and allocates next to nothing. */
static const struct {
    const char *expression;
    uint64_t least_steps;
} WORK[] = {
    {"big == same", 1000},      {"big ** 0", 1000},           {"big % 10", 500000},
    {"a.rfind('ab')", 30000},   {"a.upper == b.upper", 1000}, {"ns[a]", 1000},
    {"braces.format(1)", 1000}, {"percent % 1", 1000},        {"'%.32000s' % a", 1000},
};

START_TEST(long_work_is_paid_for) {
    render(LONG_VALUES);
    uint64_t before = vm.steps;
    g_autofree char *source = g_strconcat(LONG_VALUES "{% do ", WORK[_i].expression, " %}", NULL);
    render(source);
    ck_assert_uint_ge(vm.steps - before, WORK[_i].least_steps);
}
END_TEST

/* Each adds "0123456789," to ns.s. */
static const char *const WAYS_TO_BUILD[] = {
    "{% set ns.s = ns.s ~ d ~ ',' %}",
    "{% set ns.s = d + ',' + ns.s %}",
    "{% set ns.s = '%s%s,' % (ns.s, d) %}",
    "{% set ns.s = '%s,%s' | format(d, ns.s) %}",
    "{% set ns.s = '{}{},'.format(ns.s, d) %}",
    "{% set ns.s = [ns.s ~ d, ''] | join(',') %}",
    "{% set ns.s = ','.join([d, ns.s]) %}",
    "{% set ns.s %}{{ ns.s }}{{ d }},{% endset %}",
    "{% set ns.s = add(ns.s) %}",
    "{% set ns.s = ns.s ~ d ~ ',' %}{% for c in d %}{% do wide ~ c %}{% endfor %}",
};

/* Copying the string on each turn would take 50 MB. */
START_TEST(building_a_string_takes_linear_memory) {
    g_autofree char *source =
        g_strconcat("{% set ns, d, wide = namespace(s=''), '0123456789', ' ' * 130 %}"
                    "{% macro add(s) %}{{ s }}{{ d }},{% endmacro %}{% for _ in range(3000) %}",
                    WAYS_TO_BUILD[_i], "{% endfor %}{{ ns.s == (d ~ ',') * 3000 }}", NULL);
    ck_assert(text_is(value_text(render(source)), "True"));
    ck_assert_uint_lt(vm.arena.used, 16 * MIB);
}
END_TEST

START_TEST(inserting_at_the_front_takes_linear_time_and_spares_other_lists) {
    Value text =
        render("{% set l = range(40) | list %}{% do l.insert(0, -1) %}{% set part = l[:] %}"
               "{% do l.pop(0) %}{% for i in range(5000) %}{% do l.insert(0, i) %}"
               "{% endfor %}{{ l[:2] }} {{ l[4999:5002] }} {{ part[:2] }}");
    ck_assert(text_is(value_text(text), "[4999, 4998] [0, 0, 1] [-1, 0]"));
    ck_assert_uint_lt(vm.steps, 100000);
}
END_TEST

/* Each turn leaves 50 KB of garbage, and links one more node to a chain that must stay whole. */
START_TEST(garbage_is_reclaimed_and_nothing_else) {
    vm.arena.limit = 12 * MIB;
    vm_reclaim(&vm);
    Value text = render(
        "{% set ns = namespace(chain=none, s='.' * 50000, sum=0) %}{% for i in range(3000) %}"
        "{% set ns.s = ns.s[:-1] ~ i % 10 %}"
        "{% set ns.chain = {'next': ns.chain, 'n': [('x' * (i % 700) ~ i)[i % 700:]]} %}"
        "{% endfor %}{% for _ in range(3000) %}{% set ns.sum = ns.sum + ns.chain.n[0] | int %}"
        "{% set ns.chain = ns.chain.next %}{% endfor %}{{ ns.sum }} {{ ns.s[-3:] }}");
    ck_assert(text_is(value_text(text), "4498500 ..9"));
    ck_assert_uint_gt(vm.allocated, 100 * MIB);
}
END_TEST

START_TEST(the_first_large_lists_are_reclaimed_too) {
    vm.arena.limit = 16 * MIB;
    vm_reclaim(&vm);
    Value text = render("{% set ns = namespace(l=range(100000) | list) %}{% for i in range(30) %}"
                        "{% set ns.l = ns.l | list %}{% endfor %}{{ ns.l[-1] }}");
    ck_assert(text_is(value_text(text), "99999"));
}
END_TEST

START_TEST(a_scan_finds_what_a_plain_search_finds) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    char bytes[600];
    for (int round = 0; round < 5000; round++) {
        int rarity = g_rand_int_range(random, 2, 200);
        for (size_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = g_rand_int_range(random, 0, rarity) ? 'a' : '\xa9';
        }
        Text needle = {bytes + 500, (size_t)g_rand_int_range(random, 0, 100)};
        Text text = {bytes, (size_t)g_rand_int_range(random, 0, sizeof bytes)};
        size_t start = (size_t)g_rand_int_range(random, 0, 40);
        ck_assert_uint_eq(scan_for(&vm, text, needle, start), text_find(text, needle, start));
        ck_assert_uint_eq(scan_characters(&vm, text), unicode_length(text));
    }
}
END_TEST

enum { STRINGS = 600, LONGEST_OPERAND = 20000 };

/* Mostly the newest string, whole, so that it goes on growing. */
static Value pick(GRand *random, const Value *strings, int count) {
    bool is_newest = g_rand_int_range(random, 0, 3) > 0;
    Text text = value_text(strings[is_newest ? count - 1 : g_rand_int_range(random, 0, count)]);
    size_t length = text.length;
    if (length > LONGEST_OPERAND || g_rand_int_range(random, 0, 4) == 0) {
        length = (size_t)g_rand_int_range(random, 0, (int)length + 1);
    }
    return str_value(g_rand_boolean(random) ? text_slice(text, 0, length)
                                            : text_from(text, text.length - length));
}

static Value join_somehow(GRand *random, Value left, Value right) {
    switch (g_rand_int_range(random, 0, 3)) {
    case 0:
        return str_concat(&vm, left, right);
    case 1:
        return value_binary(&vm, OP_MOD, STR("%s%s"), tuple_pair(&vm, left, right));
    default:
        return str_join(&vm, STR(""), tuple_pair(&vm, left, right));
    }
}

START_TEST(strings_that_share_bytes_never_change_one_another) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func(g_free);
    Value strings[STRINGS] = {value_binary(&vm, OP_MUL, STR("abcdefg"), int_value(100))};
    for (int i = 1; i < STRINGS; i++) {
        Value old = pick(random, strings, i);
        Value new = i % 16 ? str_printf(&vm, "<%d>", i) : pick(random, strings, i);
        bool appends = g_rand_boolean(random);
        Value left = appends ? old : new;
        Value right = appends ? new : old;
        g_ptr_array_add(copies, g_strdup_printf("%.*s%.*s", TEXT_ARG(value_text(left)),
                                                TEXT_ARG(value_text(right))));
        strings[i] = join_somehow(random, left, right);
    }
    for (int i = 1; i < STRINGS; i++) {
        ck_assert(text_is(value_text(strings[i]), copies->pdata[i - 1]));
    }
}
END_TEST

START_TEST(a_float_has_all_its_decimals_and_then_zeros) {
    Value text = render("{% set s = '%.2000f' % 5e-324 %}{{ s | length }} {{ s[1070:1079] }}");
    ck_assert(text_is(value_text(text), "2002 265625000"));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("cost");
    TCase *tests = suite_add_case(suite, "cost");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, long_work_is_paid_for, 0, COUNT_OF(WORK));
    tcase_add_loop_test(tests, building_a_string_takes_linear_memory, 0, COUNT_OF(WAYS_TO_BUILD));
    tcase_add_test(tests, inserting_at_the_front_takes_linear_time_and_spares_other_lists);
    tcase_add_loop_test(tests, strings_that_share_bytes_never_change_one_another, 0, 8);
    tcase_add_test(tests, garbage_is_reclaimed_and_nothing_else);
    tcase_add_test(tests, the_first_large_lists_are_reclaimed_too);
    tcase_add_test(tests, a_scan_finds_what_a_plain_search_finds);
    tcase_add_test(tests, a_float_has_all_its_decimals_and_then_zeros);
    return suite;
}
