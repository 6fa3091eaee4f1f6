/* What the corpus cannot show of the template engine: the pieces of its output, the places of its
 * errors, and how it fails on hostile input or without memory. */
#include "suite.h"

#include "jinja/errors.h"
#include "jinja/origin.h"
#include "jinja/template.h"
#include "value/str.h"

static const struct {
    const char *path;
    const char *source;
} FILES[] = {
    {"part", "part {{ 1 }}"},
    {"base", "({% block b %}base{% endblock %})"},
    {"lib", "{% macro divide(n) %}{{ 1 // n }}{% endmacro %}"},
    {"user", "{% from 'lib' import divide %}{{ divide(0) }}"},
    {"broken", "a\n{{ 1 + }}"},
    {"cycle", "{% include 'cycle' %}"},
    {"deep cycle", "{% for x in [1] %}{% filter trim %}{{ [[x]] }}{% import 'deep cycle' as m %}"
                   "{% endfilter %}{% endfor %}"},
};

static Value load_file(Vm *unused, void *host, Text path) {
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        if (text_is(path, FILES[i].path)) {
            return str_value(text_of(FILES[i].source));
        }
    }
    return ABSENT;
}

static Vm vm;
static Environment environment;

static void set_up(void) {
    vm_init(&vm);
    environment = environment_default();
    environment.load = load_file;
}

static void tear_down(void) {
    ck_assert_uint_eq(vm.depth, 0);
    vm_free(&vm);
}

static Value render(const char *source, Pieces *pieces) {
    return template_render(&vm, template_parse(&vm, &environment, text_of(source)), pieces);
}

static const char *string_of(const Buffer *buffer) {
    return vm_string(&vm, buffer_text(buffer));
}

static Text spanned(Span span) {
    return text_slice(span.source, span.offset, span.offset + span.length);
}

/* Each value is shown as <its text=its source>. */
static const struct {
    const char *source;
    const char *pieces;
} PIECES[] = {
    {"a {{ 'b c' }}{{ '' }} d", "a <b c={{ 'b c' }}><={{ '' }}> d"},
    {"{% for x in 'ab' %}{{ x }},{% endfor %}", "<a={{ x }}>,<b={{ x }}>,"},
    {"{% raw %}{{ x }}{% endraw %}", "{{ x }}"},
    {"{% macro m() %}a{{ 1 }}{% endmacro %}{{ m() }}", "<a1={{ m() }}>"},
    {"{% set s %}a{{ 1 }}{% endset %}{{ s }}", "<a1={{ s }}>"},
    {"{% filter upper %}a{{ 1 }}{% endfilter %}", "<A1={% filter upper>"},
    {"{% macro m() %}{{ caller() }}{% endmacro %}{% call m() %}a{% endcall %}", "<a={% call m()>"},
    {"{% include 'part' %}", "part <1={{ 1 }}>"},
    {"{% extends 'base' %}{% block b %}a{{ super() }}{% endblock %}", "(a<base={{ super() }}>)"},
    {"{% for x in [[[]]] recursive %}-{{ loop(x) }}{% endfor %}", "-<-={{ loop(x) }}>"},
};

START_TEST(output_comes_in_pieces) {
    Pieces pieces = {NULL};
    ck_assert(!is_failed(render(PIECES[_i].source, &pieces)));
    Buffer shown = {&vm};
    for (const Piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        if (piece->is_value) {
            buffer_printf(&shown, "<%.*s=%.*s>", TEXT_ARG(piece->text),
                          TEXT_ARG(spanned(piece->span)));
        } else {
            buffer_add(&shown, piece->text);
        }
    }
    ck_assert_str_eq(string_of(&shown), PIECES[_i].pieces);
}
END_TEST

/* Each place is shown as file:source; and the innermost comes first. */
static const struct {
    const char *source;
    const char *trace;
} TRACES[] = {
    {"a {{ nothing }} b", ":nothing;"},
    {"{{ [1, nothing.field | upper] }}", ":nothing.field;"},
    {"{% if 1 and nothing %}{% endif %}", ":1 and nothing;"},
    {"{% for x in 5 %}{% endfor %}", ":5;"},
    {"{{ 'a' | quote }}", ":'a' | quote;"},
    {"{{ 1 ? 2 }}", ":?;"},
    {"a {% if 1 %} b", ":{% if 1;"},
    {"{% include 'absent' %}", ":{% include 'absent';"},
    {"{% include 'broken' %}", "broken:}};:{% include 'broken';"},
    {"{% include 'user' %}", "lib:1 // n;user:divide(0);:{% include 'user';"},
};

START_TEST(errors_say_where_they_arose) {
    ck_assert(is_failed(render(TRACES[_i].source, NULL)));
    Error error = vm_take_error(&vm);
    Buffer shown = {&vm};
    for (size_t i = 0; i < error.trace_length; i++) {
        buffer_printf(&shown, "%.*s:%.*s;", TEXT_ARG(error.trace[i].file),
                      TEXT_ARG(spanned(error.trace[i])));
    }
    ck_assert_str_eq(string_of(&shown), TRACES[_i].trace);
}
END_TEST

typedef struct {
    const char *start, *opening, *middle, *closing, *end;
} Nesting;

static Value render_nested(Nesting nesting, size_t count) {
    Buffer source = {&vm};
    buffer_add_string(&source, nesting.start);
    buffer_add_repeated(&source, text_of(nesting.opening), count);
    buffer_add_string(&source, nesting.middle);
    buffer_add_repeated(&source, text_of(nesting.closing), count);
    buffer_add_string(&source, nesting.end);
    return render(string_of(&source), NULL);
}

static const Nesting NESTINGS[] = {
    {"{{ ", "(", "1", ")", " }}"},
    {"{{ ", "[", "1", "]", " }}"},
    {"{{ ", "{1: ", "1", "}", " }}"},
    {"{{ ", "f(a=", "1", ")", " }}"},
    {"{{ ", "x is eq [", "1", "]", " }}"},
    {"{{ ", "-", "1", "", " }}"},
    {"{{ ", "not ", "1", "", " }}"},
    {"{{ ", "1 if x else ", "1", "", " }}"},
    {"{{ ", "", "1", " if x", " }}"},
    {"{{ ", "", "1", " + 1", " }}"},
    {"{{ ", "", "x", " or x", " }}"},
    {"{{ ", "", "x", " | trim", " }}"},
    {"{{ ", "", "x", ".a[0]()", " }}"},
    {"{% set ", "(", "x", ",)", " = 1 %}"},
    {"", "{% if 1 %}", "", "{% endif %}", ""},
    {"", "{% call m() %}", "", "{% endcall %}", ""},
    {"{% if 0 %}", "{% elif 0 %}", "", "", "{% endif %}"},
};

START_TEST(deep_nesting_is_a_recursion_error) {
    ck_assert(is_failed(render_nested(NESTINGS[_i], 100000)));
    ck_assert_str_eq(vm.error.type->name, "RecursionError");
}
END_TEST

static const struct {
    Nesting nesting;
    size_t limit;
} EDGES[] = {
    {{"{{ ", "(", "1", ")", " }}"}, LIMIT_BRACKETS},
    {{"{{ ", "", "1", " + 1", " }}"}, LIMIT_EXPRESSION_HEIGHT},
    {{"", "{% with %}", "", "{% endwith %}", ""}, LIMIT_NESTED_TAGS},
    {{"{% if 0 %}", "{% elif 0 %}", "", "", "{% endif %}"}, LIMIT_BRANCHES - 1},
    {{"{% macro m(s) %}{{ s and m(s[1:]) }}{% endmacro %}{{ m('", "a", "", "", "') }}"},
     LIMIT_CALLS - 1},
};

START_TEST(each_limit_holds_at_its_edge) {
    ck_assert(!is_failed(render_nested(EDGES[_i].nesting, EDGES[_i].limit)));
    ck_assert(is_failed(render_nested(EDGES[_i].nesting, EDGES[_i].limit + 1)));
    ck_assert_str_eq(vm.error.type->name, "RecursionError");
}
END_TEST

START_TEST(a_name_has_a_limit) {
    Nesting name = {"{% set ", "a", "", "", " = 1 %}"};
    ck_assert(!is_failed(render_nested(name, LIMIT_NAME_BYTES)));
    ck_assert(is_failed(render_nested(name, LIMIT_NAME_BYTES + 1)));
    ck_assert(error_is(&vm.error, &LimitError));
}
END_TEST

static const char *const ENDLESS[] = {
    "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
    "{% macro m() %}{{ dict(a=[dict(b=[1 | d(1 | d(m() ~ 1))])]) }}{% endmacro %}{{ m() }}",
    "{% macro m(a=m()) %}{% endmacro %}{{ m() }}",
    "{% macro m() %}{% for x in [1] if m() %}{% endfor %}{% endmacro %}{{ m() }}",
    "{% include 'cycle' %}",
    "{% include 'deep cycle' %}",
};

START_TEST(endless_recursion_is_a_recursion_error) {
    ck_assert(is_failed(render(ENDLESS[_i], NULL)));
    ck_assert_str_eq(vm.error.type->name, "RecursionError");
}
END_TEST

START_TEST(empty_loops_spend_steps) {
    vm.steps = LIMIT_STEPS - 500000;
    render("{% for a in range(100000) %}{% for b in range(100000) %}{% for c in range(100000) %}"
           "{% endfor %}{% endfor %}{% endfor %}",
           NULL);
    ck_assert(error_is(&vm.error, &LimitError));
}
END_TEST

START_TEST(a_string_built_in_a_loop_takes_linear_memory) {
    vm.arena.limit = 16 * MIB;
    Value length = render("{% set ns = namespace(s='') %}{% for i in range(50000) %}"
                          "{% set ns.s = ns.s ~ 'ab' ~ 'cd' %}{% endfor %}{{ ns.s | length }}",
                          NULL);
    ck_assert(length.kind == VALUE_STR && text_is(value_text(length), "200000"));
}
END_TEST

static const char EVERY_TAG[] =
    "{% extends 'base' %}{% import 'lib' as lib %}{% from 'lib' import divide %}\r\n"
    "{% macro m(a, b=[1] + [2]) %}{{ caller(varargs, **kwargs) }}{{ b }}{% endmacro %}"
    "{% block b scoped %}{% set ns = namespace() %}{% set ns.a, c = 'x' 'y', {1: 2} %}"
    "{% for k, v in c.items() if k recursive %}{{ loop.length ~ v }}{{ loop([]) }}{% endfor %}"
    "{% call(xs, z) m(*[1, 2, 3, 5], z=4) %}{{ xs[1:] }}{{ '{}'.format(z) }}{% endcall %}"
    "{% with d = divide(1) %}{% filter upper %}{% include 'part' %}{{ d }}{% endfilter %}"
    "{% endwith %}{% autoescape true %}{% set s %}<{% endset %}{{ s ~ '<' }}{% endautoescape %}"
    "{% do lib.divide(2) %}{{ super() if nothing is undefined }}{% endblock %}";

START_TEST(every_allocation_may_fail) {
    for (size_t limit = 0;; limit += sizeof(void *)) {
        vm_reset(&vm);
        vm.arena.limit = limit;
        environment.origins = origins_new(&vm);
        Value result = render(EVERY_TAG, &(Pieces){NULL});
        if (!is_failed(result) && !vm_failed(&vm)) {
            ck_assert(text_is(value_text(result), "(12(5,)42PART 11<&lt;base)"));
            return;
        }
        if (!is_failed(result) || !error_is(&vm.error, &LimitError) || vm.depth) {
            ck_abort_msg("with %zu bytes: %.*s", limit, TEXT_ARG(vm.error.message));
        }
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("template");
    TCase *tests = suite_add_case(suite, "engine");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, output_comes_in_pieces, 0, COUNT_OF(PIECES));
    tcase_add_loop_test(tests, errors_say_where_they_arose, 0, COUNT_OF(TRACES));
    tcase_add_loop_test(tests, deep_nesting_is_a_recursion_error, 0, COUNT_OF(NESTINGS));
    tcase_add_loop_test(tests, each_limit_holds_at_its_edge, 0, COUNT_OF(EDGES));
    tcase_add_loop_test(tests, endless_recursion_is_a_recursion_error, 0, COUNT_OF(ENDLESS));
    tcase_add_test(tests, a_name_has_a_limit);
    tcase_add_test(tests, empty_loops_spend_steps);
    tcase_add_test(tests, a_string_built_in_a_loop_takes_linear_memory);
    tcase_add_test(tests, every_allocation_may_fail);
    return suite;
}
