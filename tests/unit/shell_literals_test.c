/* Seeded random templates that mix literal text with data, rendered, quoted and run in real bash.
 * AIRPACT_SEED and AIRPACT_ROUNDS choose another or a longer search. */
#include "shell_rig.h"

#include "jinja/origin.h"
#include "value/containers.h"

enum { DEFAULT_ROUNDS = 300, DEEPEST = 3, LONG_BYTES = 600 };

#define SHOW "show() { for a; do printf '<%s>' \"$a\"; done; }; show "

/* In a model of the output, what stands for DATA[i]. All else in a model is literal. */
#define MODEL_OF_DATA(i) ((char)('0' + (i)))

/* The context has them as d0, d1 and so on. Some are equal to literals. */
static const char *const DATA[] = {
    "", " ", "a b", "--x", "$(>" MARK ")", "'; >" MARK "; '", "\"`>" MARK "`\"", "*", "é\n\\",
};
static const char *const LITERALS[] = {"", "", " ", " ", "a b", "--x", " é "};

typedef struct {
    Rig rig;
    GRand *random;
    Environment environment;
    GString *prelude; /* the tags that the expression needs before it */
    int names;
} Maker;

typedef struct {
    const char *source;
    const char *model;
} Expression;

static int setting(const char *name, int fallback) {
    const char *text = g_getenv(name);
    return text ? (int)g_ascii_strtoll(text, NULL, 10) : fallback;
}

static size_t roll(Maker *maker, size_t sides) {
    return (size_t)g_rand_int_range(maker->random, 0, (int)sides);
}

#define PICK(maker, choices) ((choices)[roll(maker, COUNT_OF(choices))])

/* `pattern` with each of the letters A, B, C and N replaced by its part. */
static const char *filled(Maker *maker, const char *pattern, const char *const parts[4]) {
    static const char LETTERS[] = "ABCN";
    Buffer out = {&maker->rig.vm};
    for (; *pattern; pattern++) {
        const char *letter = strchr(LETTERS, *pattern);
        buffer_add(&out, letter ? text_of(parts[letter - LETTERS]) : (Text){pattern, 1});
    }
    return vm_string(out.vm, buffer_text(&out));
}

static const char *printed(Maker *maker, const char *format, ...) PRINTF_LIKE(2);

static const char *printed(Maker *maker, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return vm_string(&maker->rig.vm, text_of(text));
}

static void start_round(Maker *maker) {
    Vm *vm = &maker->rig.vm;
    rig_clear(&maker->rig);
    g_string_truncate(maker->prelude, 0);
    maker->environment = environment_default();
    maker->environment.optimized = roll(maker, 4) > 0;
    maker->environment.origins = origins_new(vm);
    Value names = maker->environment.globals = dict_new(vm);
    dict_set(vm, names, STR("yes"), bool_value(true));
    dict_set(vm, names, STR("nothing"), list_new(vm));
    for (size_t i = 0; i < COUNT_OF(DATA); i++) {
        dict_set(vm, names, str_printf(vm, "d%zu", i), str_value(text_of(DATA[i])));
    }
}

static void maker_open(Maker *maker) {
    *maker = (Maker){.random = g_rand_new_with_seed((guint32)setting("AIRPACT_SEED", 1)),
                     .prelude = g_string_new(NULL)};
    rig_open(&maker->rig);
}

static void maker_close(Maker *maker) {
    rig_close(&maker->rig);
    g_rand_free(maker->random);
    g_string_free(maker->prelude, TRUE);
}

static Value render(Maker *maker, const char *source, Pieces *pieces) {
    Vm *vm = &maker->rig.vm;
    return template_render(vm, template_parse(vm, &maker->environment, text_of(source)), pieces);
}

/* A way to combine the expressions A, B and C. N is a new name. */
typedef struct {
    const char *source;
    const char *model;
    const char *prelude;
} Idiom;

/* clang-format off */
static const Idiom IDIOMS[] = {
    {"(A ~ B ~ C)", "ABC"}, {"(A + B)", "AB"}, {"(A if yes else B)", "A"},
    {"(A if not yes else B)", "B"}, {"((A if not yes) ~ B)", "B"}, {"(nothing or A)", "A"},
    {"(yes and A)", "A"}, {"(missing | default(A))", "A"}, {"{'k': B}.get('j', A)", "A"},
    {"{'k': A, 'j': B}['k']", "A"}, {"[A, B][yes | int]", "B"}, {"([A, B] | last)", "B"},
    {"([A, B] | join(C))", "ACB"}, {"([A, B] | join)", "AB"}, {"C.join((A, B))", "ACB"},
    {"(nothing | join(A))", ""}, {"([{'k': A}, {'k': B}] | join(C, 'k'))", "ACB"},
    {"(([A] + [B]) | reverse | join(C))", "BCA"}, {"(A | string)", "A"},
    {"N", "A", "{% set N = A %}"},
    {"N", "A-B ", "{% set N %}{{ A }}-{{ B }} {% endset %}"},
    {"N", "", "{% set N %}{% if not yes %}{{ A }}{% endif %}{% endset %}"},
    {"N", "A B ", "{% set N %}{% for x in [A, B] %}{{ x }} {% endfor %}{% endset %}"},
    {"N", "AB", "{% set N %}{% for k, x in {A: B}.items() %}{{ k }}{{ x }}{% endfor %}{% endset %}"},
    {"N.s", "ABC", "{% set N = namespace(s=A) %}"
                   "{% for x in [B, C] %}{% set N.s = N.s ~ x %}{% endfor %}"},
    {"(N | join(' '))", "A B", "{% set N = [A] %}{% do N.append(B) %}"},
    {"N(A)", "A BC", "{% macro N(x, y=B) %}{{ x }} {{ y }}{{ C }}{% endmacro %}"},
    {"N(A, k=B)", "AB", "{% macro N() %}{{ varargs[0] }}{{ kwargs.k }}{% endmacro %}"},
    {"N", "A -B", "{% macro N_(x) %}{{ x }} {{ caller(B) }}{% endmacro %}"
                  "{% set N %}{% call(y) N_(A) %}-{{ y }}{% endcall %}{% endset %}"},
    {"N", "BAC", "{% set N_ = joiner(A) %}{% set N = N_() ~ B ~ N_() ~ C %}"},
    {"(N | trim)", "-A-", "{% set N %}\n -{{ A }}-\n{% endset %}"},
};

/* Ways in which bytes move that are not followed. What they give has no model. */
static const char *const DETOURS[] = {
    "(A | replace(B, C))", "A.replace(B, C, 1)", "A[1:]", "A[:yes | int]", "(A ~ B)[:A | length]",
    "(A ~ B)[A | length:]", "'{}{}'.format(A, B)", "('%s%s' % (A, B))", "('%s' | format(A))",
    "((A ~ '%s') % B)", "(A * (yes + 1))", "(A | trim)", "A.strip(B)", "(A | upper | lower)",
    "(A | reverse)", "(A | list | join(B))", "(A.split() | join(B))", "A.partition(B or ' ')[1]",
    "([A, B] | unique | join(C))", "([A, B] | max)", "({A: 1, B: 2} | first)", "([A] | string)",
    "([A, B] | map('trim') | join(C))", "(A | e)", "(A | safe + B)", "(A | indent(B, true))",
    "A.encode().decode()", "(A | center(9))", "A.removeprefix(B)", "(A ~ long ~ B)", "(long + A)",
    "(A | truncate(5, true, B, 0))", "(A | safe).join([B, C])", "(A | tojson)",
};
/* clang-format on */

static Expression make_leaf(Maker *maker) {
    if (roll(maker, 2)) {
        const char *literal = PICK(maker, LITERALS);
        return (Expression){printed(maker, "'%s'", literal), literal};
    }
    size_t i = roll(maker, COUNT_OF(DATA));
    return (Expression){printed(maker, "d%zu", i), printed(maker, "%c", MODEL_OF_DATA(i))};
}

static Expression make_expression(Maker *maker, int depth, bool takes_detours) {
    if (depth == DEEPEST || (depth > 0 && roll(maker, 3) == 0)) {
        return make_leaf(maker);
    }
    const char *sources[4] = {[3] = printed(maker, "n%d", maker->names++)};
    const char *models[4] = {NULL};
    for (size_t i = 0; i < 3; i++) {
        Expression part = make_expression(maker, depth + 1, takes_detours);
        sources[i] = part.source;
        models[i] = part.model;
    }
    Idiom idiom = PICK(maker, IDIOMS);
    if (takes_detours && roll(maker, 2)) {
        idiom = (Idiom){PICK(maker, DETOURS), ""};
    }
    if (idiom.prelude) {
        g_string_append(maker->prelude, filled(maker, idiom.prelude, sources));
    }
    return (Expression){filled(maker, idiom.source, sources), filled(maker, idiom.model, models)};
}

/* What `show` prints for `model`: only literal spaces part words, and only outside quotes. */
static const char *expected_words(Maker *maker, const char *model, bool is_quoted) {
    Buffer out = {&maker->rig.vm};
    bool in_word = is_quoted;
    buffer_add_string(&out, is_quoted ? "<" : "");
    for (; *model; model++) {
        bool is_gap = *model == ' ' && !is_quoted;
        if (is_gap == in_word) {
            buffer_add_byte(&out, in_word ? '>' : '<');
            in_word = !in_word;
        }
        size_t i = (size_t)(*model - MODEL_OF_DATA(0));
        if (i < COUNT_OF(DATA)) {
            buffer_add_string(&out, DATA[i]);
        } else if (!is_gap) {
            buffer_add_byte(&out, *model);
        }
    }
    buffer_add_string(&out, in_word ? ">" : "");
    return vm_string(out.vm, buffer_text(&out));
}

START_TEST(literals_are_code_and_data_is_text) {
    static const char *const PLACES[] = {"{{ A }}", "{{ A }}", "\"{{ A }}\"", "'{{ A }}'",
                                         "{{ '\"' ~ A ~ '\"' }}"};
    Maker maker;
    maker_open(&maker);
    for (int round = 0; round < setting("AIRPACT_ROUNDS", DEFAULT_ROUNDS); round++) {
        start_round(&maker);
        Expression made = make_expression(&maker, 0, false);
        const char *place = PICK(&maker, PLACES);
        const char *source = printed(&maker, "%s%s%s", maker.prelude->str, SHOW,
                                     filled(&maker, place, (const char *[4]){made.source}));
        bool rendered = !is_failed(render(&maker, source, &maker.rig.pieces));
        const char *command = rendered ? rig_quote(&maker.rig) : NULL;
        ck_assert_msg(command, "%.2000s\n%.*s", source, TEXT_ARG(maker.rig.vm.error.message));
        g_autofree char *output = rig_run(&maker.rig, command);
        const char *expected = expected_words(&maker, made.model, strpbrk(place, "'\"") != NULL);
        ck_assert_msg(g_str_equal(output, expected), "%.2000s\nprinted:\n%.800s\nand not:\n%.800s",
                      source, output, expected);
    }
    maker_close(&maker);
}
END_TEST

/* Whether the author's pieces have none of the bytes that only data holds. */
static bool keeps_data_apart(const Pieces *pieces) {
    for (const Piece *piece = pieces->items; piece < pieces->items + pieces->count; piece++) {
        for (const char *byte = "$(>`*" MARK; *byte && !piece->is_value; byte++) {
            if (text_has_byte(piece->text, *byte)) {
                return false;
            }
        }
    }
    return true;
}

static Text joined(Maker *maker, const Pieces *pieces) {
    Buffer out = {&maker->rig.vm};
    for (size_t i = 0; i < pieces->count; i++) {
        buffer_add(&out, pieces->items[i].text);
    }
    return buffer_text(&out);
}

/* Long strs share their bytes and grow in place, so `long` is a literal of that size. */
START_TEST(data_is_never_taken_for_a_literal) {
    Maker maker;
    maker_open(&maker);
    int rounds = 10 * setting("AIRPACT_ROUNDS", DEFAULT_ROUNDS);
    int rendered = 0;
    for (int round = 0; round < rounds; round++) {
        start_round(&maker);
        maker.environment.autoescape = roll(&maker, 5) == 0;
        const char *expression = make_expression(&maker, 0, true).source;
        const char *source = printed(&maker, "{%% set long = '%*s' %%}%s: {{ %s }}", LONG_BYTES,
                                     "z", maker.prelude->str, expression);
        Pieces *pieces = &maker.rig.pieces;
        if (is_failed(render(&maker, source, pieces))) {
            continue;
        }
        rendered++;
        ck_assert_msg(keeps_data_apart(pieces), "%.3000s", source);
        maker.environment.origins = NULL;
        Value untraced = render(&maker, source, NULL);
        ck_assert_msg(text_equal(value_text(untraced), joined(&maker, pieces)), "%.3000s", source);
        const char *command = round % 20 == 0 ? rig_quote(&maker.rig) : NULL;
        if (command && strlen(command) < G_MAXINT16) {
            g_free(rig_run(&maker.rig, command));
        }
    }
    ck_assert_int_gt(rendered, rounds * 3 / 4);
    maker_close(&maker);
}
END_TEST

static const struct {
    const char *source;
    const char *command;
} COMMANDS[] = {
    /* Empty results */
    {"[{{ '' }}{{ 'a' if not yes }}{{ nothing | join(' ') }}{{ d0 or '' }}]", "[]"},
    {"{{ d0 }} {{ '' ~ d0 }} {{ d0 + '' }} {{ [d0] | join(' ') }} {{ d0 and 'a' }}",
     "'' '' '' '' ''"},
    {"{{ 'a ' ~ d0 }} {{ ('a ' ~ d1) | trim }} {{ ' '[:d0 | length] }}", "a '' a'' ''"},
    /* Data that equals a literal, or touches other data */
    {"{{ 'a b' }} {{ d2 }} {{ d2 if d2 == 'a b' }} {{ d2 ~ d2 }}", "a b 'a b' 'a b' 'a ba b'"},
    {"{{ d2.partition(' ') | join }} {{ d2 | replace(d2, 'a b') }}", "'a b' 'a b'"},
    {"{{ ['a', 'b'] | join(d1) }} {{ [d3, d3] | join(d1) }}", "a' 'b '--x --x'"},
    /* Other operations give data, even on literals alone, and when they change nothing */
    {"{% set s = 'a b' %}{{ 'a b' | upper }} {{ s | lower }} {{ s.title() }} {{ ['a'] | tojson }}",
     "'A B' 'a b' 'A B' '[\"a\"]'"},
    {"{{ 'a b' | replace(d7, '') }} {{ 'a b'.strip(d0) }} {{ 'a b' * yes }} {{ 'a b'[:9 * yes] }}",
     "'a b' 'a b' 'a b' 'a b'"},
    {"{{ ('a ' ~ d3) | replace('q', '') }} {{ 'a {}'.format(d0) }} {{ 'a %s' % d0 }}",
     "'a --x' 'a ' 'a '"},
    /* Tags */
    {"{% set j = joiner() %}{% for x in [d2, d3] %}{{ j() }} {{ x }}{% endfor %}", " 'a b',  --x"},
    {"{% filter trim %} a {{ d2 }} {% endfilter %} {% filter upper %}a {{ d2 }}{% endfilter %}",
     "a 'a b' 'A A B'"},
    {"{% block b %}a {{ d2 }}{% endblock %} {{ self.b() }}", "a 'a b' a 'a b'"},
    {"{% for x in [[[]]] recursive %}a {{ d2 }} {{ loop(x) }}{% endfor %}", "a 'a b' a 'a b' "},
    {"{% autoescape true %}{% macro m() %}a {{ d2 }}{% endmacro %}{{ m() }} {{ m() ~ ' b' }}"
     "{% endautoescape %}",
     "a 'a b' a 'a b' b"},
};

START_TEST(each_idiom_gives_its_command) {
    Maker maker;
    maker_open(&maker);
    start_round(&maker);
    ck_assert(!is_failed(render(&maker, COMMANDS[_i].source, &maker.rig.pieces)));
    ck_assert_pstr_eq(rig_quote(&maker.rig), COMMANDS[_i].command);
    maker_close(&maker);
}
END_TEST

START_TEST(a_command_built_in_a_loop_takes_linear_memory) {
    enum { TURNS = 50000, BYTES_PER_TURN = 1000 };
    Maker maker;
    maker_open(&maker);
    start_round(&maker);
    const char *source = printed(&maker,
                                 "{%% set ns = namespace(s='') %%}{%% for i in range(%d) %%}"
                                 "{%% set ns.s = d2 ~ ' ' ~ ns.s %%}{%% endfor %%}{{ ns.s }}",
                                 TURNS);
    ck_assert(!is_failed(render(&maker, source, &maker.rig.pieces)));
    ck_assert_uint_eq(maker.rig.pieces.count, (size_t)2 * TURNS);
    ck_assert_uint_lt(maker.rig.vm.arena.used, (size_t)TURNS * BYTES_PER_TURN);
    maker_close(&maker);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("shell literals");
    TCase *tests = suite_add_case(suite, "origins");
    tcase_add_test(tests, literals_are_code_and_data_is_text);
    tcase_add_test(tests, data_is_never_taken_for_a_literal);
    tcase_add_loop_test(tests, each_idiom_gives_its_command, 0, COUNT_OF(COMMANDS));
    tcase_add_test(tests, a_command_built_in_a_loop_takes_linear_memory);
    return suite;
}
