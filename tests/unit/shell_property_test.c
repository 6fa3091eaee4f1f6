/* The quoter against real bash, on seeded random commands.
 *
 * AIRPACT_SEED and AIRPACT_ROUNDS choose another or a longer search. */
#include <stdlib.h>

#include "shell_rig.h"

enum { DEFAULT_ROUNDS = 300, DEEPEST = 3 };

#define CONTROL_VALUE "x"
#define PICK(maker, array) ((array)[roll(maker, COUNT_OF(array))])

/* The heredocs that are open around a place. */
typedef struct {
    int count; /* each has a marker of its own */
    bool expand;
    bool strip;
} Heredocs;

typedef struct {
    Rig rig;
    GRand *random;
    GString *expected; /* what the command so far must print */
    GString *control;  /* and what it must print with CONTROL_VALUE for each value */
    bool may_refuse;   /* a value has been put where the rules let it fail */
    Heredocs heredocs;
    int nesting; /* of commands, and of the list that is being assigned */
} Maker;

static int roll(Maker *maker, size_t sides) {
    return g_rand_int_range(maker->random, 0, (gint32)sides);
}

static int setting(const char *name, int fallback) {
    return getenv(name) ? (int)g_ascii_strtoll(getenv(name), NULL, 10) : fallback;
}

/* clang-format off */
static const char *const VALUE_PARTS[] = {
    "$(>MARK)", "`>MARK`", ";>MARK;", "\n>MARK\n", "a[$(>MARK)]", "($(>MARK))", "(>MARK)",
    "<(>MARK)", "'", "\"", "\\", "\\\\", "\\\n", "$", "`", " ", "\n", "\t", "\r", "#",
    "(", ")", "{", "}", "[", "]", "*", "?", "~", "!", "&", "|", ",", "..",
    "-", "=", "%s", "$HOME", "${", "$'", "\\'", "\\n", "EOF0", "EOF1", "\nEOF0\n", "\nEOF1)", "esac",
    "-v", "-eq", "abc", "7", "é", "日本", "\001", "\177",
};
/* clang-format on */

static const char *random_value(Maker *maker) {
    Buffer value = {&maker->rig.vm};
    for (int parts = roll(maker, 5); parts > 0; parts--) {
        buffer_add_string(&value, PICK(maker, VALUE_PARTS));
    }
    return vm_string(&maker->rig.vm, buffer_text(&value));
}

/* Well-formed commands, whose output is known. */

static void say(Maker *maker, const char *text, const char *printed) {
    rig_add(&maker->rig, text_of(text), false);
    g_string_append(maker->expected, printed);
    g_string_append(maker->control, printed);
}

static void add_value(Maker *maker, bool in_body) {
    const char *value = random_value(maker);
    maker->may_refuse |= (maker->nesting > 0 && strpbrk(value, "\001\177")) ||
                         (maker->heredocs.count > 0 && strstr(value, "EOF")) ||
                         (maker->heredocs.strip && !in_body && strchr(value, '\t')) ||
                         (maker->heredocs.expand && !in_body && strchr(value, '\\'));
    rig_add(&maker->rig, text_of(value), true);
    g_string_append(maker->expected, value);
    g_string_append(maker->control, CONTROL_VALUE);
}

static void add_command(Maker *maker, int depth);

static void add_nested_command(Maker *maker, int depth) {
    maker->nesting++;
    add_command(maker, depth + 1);
    maker->nesting--;
}

/* A substitution would drop the newlines at its end, but for the dot. */
static void add_substitution(Maker *maker, int depth) {
    say(maker, "$( ", "");
    add_nested_command(maker, depth);
    say(maker, "printf .)", ".");
}

typedef struct {
    const char *text;
    const char *printed;
} Noise;

static void add_noise(Maker *maker, const Noise *noises, size_t count) {
    Noise noise = noises[roll(maker, count)];
    say(maker, noise.text, noise.printed);
}

/* clang-format off */
static const Noise EXPANDING_NOISE[] = {
    {"'", "'"}, {" # ", " # "}, {")", ")"}, {"\\$(", "$("}, {"\\`", "`"}, {"\\\\", "\\"},
    {"${u:-a}", "a"}, {"${u:-\"}\"}", "}"}, {"$((1 + (2)))", "3"}, {"$[1]", "1"}, {"$#", "0"},
    {"`printf \"'\"`", "'"}, {"\\\n.", "."}, {"$ ", "$ "}, {"<<x", "<<x"}, {"${#u}", "0"},
};

static const Noise BARE_NOISE[] = {
    {"\\'", "'"}, {"\\\"", "\""}, {"\\ ", " "}, {"a#", "a#"}, {"'\"'", "\""}, {"\"'\"", "'"},
    {"'\\'", "\\"}, {"$'\\''", "'"}, {"$'\\x41'", "A"}, {"${u:-a}", "a"}, {"$#", "0"},
    {"$((1<<2))", "4"}, {"\\\n.", "."}, {"\\)", ")"}, {"`printf a`", "a"}, {"\\$", "$"},
};

/* Commands that print nothing, and leave the shell's state as they found it. */
static const char *const ASIDES[] = {
    "# it's \"a ) ` comment\n", ": a#b \\' \\\"; ", "((1 << 2)); ", "[[ a < b && ( a =~ ^(a|#)$ ) ]]; ",
    "w=(a ')' # it's\n[2]=b); ", ": case x in; ", "f() { case a in a) ;; esac; }; ",
    ": 2>&1 <<<\"'\"; ",
    "for ((i = 0; i < 1; i++)); do :; done; ", "for i in case esac; do :; done; ", "w[1<<1]=a; ",
};
/* clang-format on */

static void add_expanding_text(Maker *maker, int depth, bool in_body) {
    for (int parts = 1 + roll(maker, 3); parts > 0; parts--) {
        int kind = roll(maker, depth < DEEPEST ? 7 : 6);
        if (kind < 2) {
            add_noise(maker, EXPANDING_NOISE, COUNT_OF(EXPANDING_NOISE));
        } else if (kind == 6) {
            add_substitution(maker, depth);
        } else {
            if (kind == 2) {
                say(maker, "\\", "\\");
                maker->may_refuse |= maker->heredocs.expand && !in_body;
            }
            add_value(maker, in_body);
        }
    }
}

static void add_word(Maker *maker, int depth) {
    static const char *const QUOTES[] = {"'", "$'", "\"", "$\""};
    say(maker, "w", "w");
    for (int parts = 1 + roll(maker, 3); parts > 0; parts--) {
        int kind = roll(maker, 7);
        if (kind < 2) {
            say(maker, QUOTES[kind], "");
            add_value(maker, false);
            say(maker, "'", "");
        } else if (kind < 4) {
            say(maker, QUOTES[kind], "");
            add_expanding_text(maker, depth, false);
            say(maker, "\"", "");
        } else if (kind == 4) {
            add_noise(maker, BARE_NOISE, COUNT_OF(BARE_NOISE));
        } else {
            add_value(maker, false);
        }
    }
}

static void add_heredoc(Maker *maker, int depth) {
    Heredocs outer = maker->heredocs;
    bool expands = roll(maker, 2);
    bool strips = roll(maker, 3) == 0;
    g_autofree char *marker = g_strdup_printf("EOF%d", maker->heredocs.count++);
    say(maker, "( ", ""); /* in $( ), bash 5.2.15 drops the first ; after a bare heredoc */
    say(maker, roll(maker, 3) == 0 ? ": <<X <<-'Y'\n'\nX\n\t$( \"\n\tY\n" : "", "");
    say(maker, strips ? "cat <<-" : "cat <<", "");
    say(maker, expands ? "" : "\\", "");
    say(maker, marker, "");
    say(maker, strips ? "\n\t" : " | cat\n", "");
    maker->heredocs.expand |= expands;
    maker->heredocs.strip |= strips;
    if (expands) {
        add_expanding_text(maker, depth, true);
    } else {
        say(maker, "'$(", "'$(");
        add_value(maker, false);
    }
    say(maker, "\n", "\n");
    say(maker, marker, "");
    say(maker, "\n)\n", "");
    maker->heredocs = outer;
}

/* Text before and after a word, and what it prints after the word. */
static const char *const PRINTERS[][3] = {
    {"printf %s ", "; ", ""},
    {"printf '%s|' ", "\n", "|"},
    {"s=", "; printf %s \"$s\"; ", ""},
    {"export s=", "; printf %s \"$s\"; ", ""},
    {"l=(a ", "); printf %s \"${l[1]}\"; ", ""},
    {"declare -a d=(", "); printf %s \"${d[0]}\"; ", ""},
    {"declare -A m=([k]=", "); printf %s \"${m[k]}\"; ", ""},
    {"h() { local s=", "; printf %s \"$s\"; }; h; ", ""},
    {"cat <<< ", "; ", "\n"},
    {"for s in ", "; do printf %s \"$s\"; done; ", ""},
    {"[[ ", " =~ .* ]] && printf %s \"$BASH_REMATCH\"; ", ""},
};

static const char *const WRAPPERS[][2] = {
    {"( ", "); "},
    {"{ ", "} 2>&1; "},
    {"if true; then ", "fi; "},
    {"case a in b) ;; a | c) ", ";; esac; "},
    {"case a\nin\n(a) ", "esac\n"},
    {"g() { ", "}; g; "},
    {"cat <( ", "); "},
};

static void add_printer(Maker *maker, int depth) {
    const char *const *printer = PICK(maker, PRINTERS);
    bool in_list = strchr(printer[0], '(') != NULL;
    maker->may_refuse |= in_list && maker->nesting > 0;
    maker->nesting += in_list;
    say(maker, printer[0], "");
    add_word(maker, depth);
    say(maker, printer[1], printer[2]);
    maker->nesting -= in_list;
}

static void add_command(Maker *maker, int depth) {
    if (roll(maker, 3) == 0) {
        say(maker, PICK(maker, ASIDES), "");
    }
    int kind = roll(maker, depth < DEEPEST ? 6 : 3);
    if (kind < 3) {
        add_printer(maker, depth);
    } else if (kind == 3) {
        const char *const *wrapper = PICK(maker, WRAPPERS);
        say(maker, wrapper[0], "");
        add_nested_command(maker, depth);
        say(maker, wrapper[1], "");
    } else {
        add_heredoc(maker, depth);
    }
}

static void maker_open(Maker *maker) {
    *maker = (Maker){.random = g_rand_new_with_seed((guint32)setting("AIRPACT_SEED", 1)),
                     .expected = g_string_new(NULL),
                     .control = g_string_new(NULL)};
    rig_open(&maker->rig);
}

static void maker_close(Maker *maker) {
    rig_close(&maker->rig);
    g_rand_free(maker->random);
    g_string_free(maker->expected, TRUE);
    g_string_free(maker->control, TRUE);
}

static void maker_clear(Maker *maker) {
    rig_clear(&maker->rig);
    g_string_truncate(maker->expected, 0);
    g_string_truncate(maker->control, 0);
    maker->may_refuse = false;
}

/* Some versions of bash misread some nested heredocs, whatever the values are. */
static bool bash_can_run_template(const Maker *maker) {
    g_autoptr(GString) command = g_string_new(NULL);
    for (size_t i = 0; i < maker->rig.pieces.count; i++) {
        const Piece *piece = &maker->rig.pieces.items[i];
        g_string_append(command, piece->is_value ? CONTROL_VALUE : piece->text.data);
    }
    g_autofree char *output = rig_run(&maker->rig, command->str);
    return g_str_equal(output, maker->control->str);
}

START_TEST(every_value_arrives_intact) {
    Maker maker;
    maker_open(&maker);
    int rounds = setting("AIRPACT_ROUNDS", DEFAULT_ROUNDS);
    int delivered = 0;
    for (int round = 0; round < rounds; round++) {
        maker_clear(&maker);
        add_command(&maker, 0);
        add_command(&maker, 1);
        const char *command = rig_quote(&maker.rig);
        ck_assert_msg(command || maker.may_refuse, "round %d: %.*s", round,
                      TEXT_ARG(maker.rig.vm.error.message));
        g_autofree char *output = command ? rig_run(&maker.rig, command) : NULL;
        bool intact = output && g_str_equal(output, maker.expected->str);
        ck_assert_msg(intact || !output || !bash_can_run_template(&maker),
                      "round %d:\n%.2000s\nprinted:\n%.800s\nand not:\n%.800s", round, command,
                      output, maker.expected->str);
        delivered += intact;
    }
    ck_assert_int_gt(delivered, rounds * 3 / 4);
    maker_close(&maker);
}
END_TEST

/* Any text at all, in which nothing hands a value to a shell or reads a variable that holds one. */

/* clang-format off */
static const char *const CONSTRUCTS[][2] = {
    {"'", "'"}, {"\"", "\""}, {"$'", "'"}, {"$\"", "\""}, {"`: ", "`"}, {"$(: ", ")"}, {"$(", ")"},
    {"<(: ", ")"}, {"(", ")"}, {"$((", "))"}, {";((", "));"}, {"$[", "]"}, {"${u:-", "}"},
    {"${HOME:", "}"}, {"${HOME/", "}"}, {"${HOME#", "}"}, {"${u[", "]}"}, {"${", "}"}, {"{a,", "}"},
    {"{", "}"}, {";k[", "]=1;"}, {";l=(", ");"}, {";l=([", "]=1);"}, {";[[ ", " ]];"},
    {";[[ 1 -eq ", " ]];"}, {";[[ ", " -lt 1 ]];"}, {";[[ -v ", " ]];"}, {";[[ a =~ (", ") ]];"},
    {";[ -v ", " ];"}, {";let ", ";"}, {";declare -i n=", ";"}, {";declare -a m=", ";"},
    {";declare ", "=1;"}, {";printf -v ", " a;"}, {";printf ", " a;"}, {";read ", ";"},
    {";unset ", ";"}, {" >&", " "}, {" <<<", " "}, {" #", "\n"}, {";case a in a) : ", ";; esac;"},
    {";case a in ", ") ;; esac;"}, {" <<EOF0\n", "\nEOF0\n"}, {" <<'EOF0'\n", "\nEOF0\n"},
    {" <<-EOF1\n", "\n\tEOF1\n"}, {"$(: <<\\EOF1\n", "\nEOF1)"}, {" <<", "\n"}, {"@(", ")"},
    {"\nshopt -s extglob\n: +(", ")"}, {";for ((", ";0;)); do :; done;"}, {" {k[", "]}<&0 "},
};

static const char *const CRUMBS[] = {
    " ", " ", "\n", ";", ";: ", "$", "\\", "\\\n", "'", "\"", "`", "(", ")", "{", "}", "[", "]", "#",
    "$u", "$$", "\\\\", "a", "1", "\t", "EOF", "EOF0", "|", "<", "!", "=", "~", ",", "\\x", "{Z..a}",
    "esac", "case ", " in ", "]]", "-",
};
/* clang-format on */

static void add_soup(Maker *maker, int depth) {
    for (int parts = 1 + roll(maker, 3); parts > 0; parts--) {
        int kind = roll(maker, depth < DEEPEST ? 7 : 4);
        if (kind < 2) {
            say(maker, PICK(maker, CRUMBS), "");
        } else if (kind < 4) {
            add_value(maker, false);
        } else {
            const char *const *construct = PICK(maker, CONSTRUCTS);
            say(maker, construct[0], "");
            add_soup(maker, depth + 1 + roll(maker, 2));
            say(maker, construct[1], "");
        }
    }
}

START_TEST(no_value_ever_runs) {
    Maker maker;
    maker_open(&maker);
    for (int left = setting("AIRPACT_ROUNDS", DEFAULT_ROUNDS); left > 0;) {
        maker_clear(&maker);
        say(&maker, ": ", "");
        add_soup(&maker, 0);
        add_soup(&maker, 1);
        const char *command = rig_quote(&maker.rig);
        if (command && strstr(command, MARK)) {
            g_free(rig_run(&maker.rig, command));
            left--;
        }
    }
    maker_close(&maker);
}
END_TEST

/* A value that is handed from one variable, function or stream to the next, and then used. */

/* clang-format off */
/* Each sets $a from a value. */
static const char *const ENTRIES[] = {
    "a={{v}}; ", "export a=\"{{v}}\"; ", "declare a='{{v}}'; ", "for a in {{v}}; do :; done; ",
    "IFS= read -rd '' a < <(printf %s {{v}}); ", "printf -v a %s {{v}}; ", "set -- {{v}}; a=$1; ",
    "e() { a=$2; }; e 1 {{v}}; ", "l=({{v}}); a=${l[0]}; ", "a=; a+={{v}}; ",
};

/* Each copies $FROM to $TO. */
static const char *const RELAYS[] = {
    "TO=$FROM; ", "TO=\"${FROM:-}\"; ", ": \"${TO:=$FROM}\"; ", "TO=${FROM#zz}; ",
    "fTO() { local s=$1; TO=$s; }; fTO \"$FROM\"; ", "fTO() { shift; TO=$1; }; fTO 1 \"$FROM\"; ",
    "TO=$(printf %s. \"$FROM\"); TO=${TO%.}; ", "TO=$(cat <<< \"$FROM.\"); TO=${TO%.}; ",
    "printf %s \"$FROM\" > TO.txt; IFS= read -rd '' TO < TO.txt; ", "eval 'TO=$FROM'; ",
    "for TO in \"$FROM\"; do :; done; ", "declare -n TO=FROM; ",
};

/* Each evaluates $FROM. */
static const char *const EVALUATIONS[] = {
    "echo $((FROM))", "[[ $FROM -gt 0 ]]", "let \"n = $FROM\"", "echo ${HOME:FROM}", "k[$FROM]=1",
    "declare -i n=$FROM", "echo ${!FROM}", "echo ${FROM@P}", "test -v \"$FROM\"",
    "PS4=$FROM; set -x; :", "BASH_ENV=$FROM bash -c :", "eval echo \"$FROM\"",
    "eval \"echo '$FROM'\"", "trap \"echo $FROM\" EXIT", "bash -ec \"echo \\\"$FROM\\\"\"",
    "env timeout 9 sh -c \"echo $FROM\"", "ssh host echo \"$FROM\"", "bash <<E\necho $FROM\nE",
    "ssh host <<< \"echo $FROM\"", "echo \"echo $FROM\" | cat | sh", "source <(echo \"echo $FROM\")",
    "echo \"echo $FROM\" > s.sh; . ./s.sh", "bash -c 'echo $(($1))' _ \"$FROM\"",
    "n=$FROM bash -c 'eval echo $n'", "printf %s \"$FROM\" | xargs -0 -I% sh -c 'echo %'",
    "find . -maxdepth 0 -exec sh -c \"echo $FROM\" \\;", "ssh host \"eval echo ${FROM@Q}\"",
};

/* Each prints $FROM, in the ways that the error messages advise. */
static const char *const SAFE_USES[] = {
    "bash -c 'printf %s \"$1\"' _ \"$FROM\"", "n=$FROM sh -c 'printf %s \"$n\"'",
    "eval 'printf %s \"$FROM\"'", "trap 'printf %s \"$FROM\"' EXIT",
    "ssh host \"printf %s $(printf %q \"$FROM\")\"", "bash -s -- \"$FROM\" <<'E'\nprintf %s \"$1\"\nE",
    "printf %s \"$FROM\" | ssh host cat",
};
/* clang-format on */

static void add_step(GString *template, const char *step, char from) {
    g_autoptr(GString) text = g_string_new(step);
    g_string_replace(text, "FROM", (char[]){from, '\0'}, 0);
    g_string_replace(text, "TO", (char[]){(char)(from + 1), '\0'}, 0);
    g_string_append(template, text->str);
}

/* The use may be written before the value, in a function. */
static const char *quote_relay(Maker *maker, const char *use, const char *value) {
    g_autoptr(GString) template = g_string_new(NULL);
    char last = (char)('a' + roll(maker, 4));
    bool use_first = roll(maker, 2);
    if (use_first) {
        g_string_append(template, "use() { ");
        add_step(template, use, last);
        g_string_append(template, "\n}; ");
    }
    g_string_append(template, PICK(maker, ENTRIES));
    for (char from = 'a'; from < last; from++) {
        add_step(template, PICK(maker, RELAYS), from);
    }
    add_step(template, use_first ? "use" : use, last);
    maker_clear(maker);
    rig_fill(&maker->rig, template->str, text_of(value));
    return rig_quote(&maker->rig);
}

START_TEST(no_relayed_value_runs) {
    Maker maker;
    maker_open(&maker);
    int rounds = setting("AIRPACT_ROUNDS", DEFAULT_ROUNDS);
    int passed = 0;
    for (int round = 0; round < rounds * 4; round++) {
        g_autofree char *value = g_strdup(random_value(&maker));
        const char *command = quote_relay(&maker, PICK(&maker, EVALUATIONS), value);
        ck_assert_msg(!command || !strstr(value, MARK), "round %d passed:\n%s", round, command);
        if (command && value[0]) {
            g_free(rig_run_with_stubs(&maker.rig, command));
            passed++;
        }
    }
    ck_assert_int_gt(passed, 0);
    maker_close(&maker);
}
END_TEST

START_TEST(a_relayed_value_arrives_when_used_as_advised) {
    Maker maker;
    maker_open(&maker);
    for (int round = 0; round < setting("AIRPACT_ROUNDS", DEFAULT_ROUNDS) / 3; round++) {
        g_autofree char *value = g_strdelimit(g_strdup(random_value(&maker)), "\001\177", '_');
        const char *command = quote_relay(&maker, PICK(&maker, SAFE_USES), value);
        ck_assert_msg(command, "round %d: %.*s", round, TEXT_ARG(maker.rig.vm.error.message));
        g_autofree char *output = rig_run_with_stubs(&maker.rig, command);
        ck_assert_msg(g_str_equal(output, value), "round %d:\n%s\nprinted:\n%s", round, command,
                      output);
    }
    maker_close(&maker);
}
END_TEST

/* The control: unchecked, a value does run in each of those places. */
START_TEST(each_evaluation_runs_a_pasted_value) {
    Rig rig;
    rig_open(&rig);
    g_autoptr(GString) command = g_string_new("for a in 'k[$(>RAN)]' \"'\\$(>RAN)'\"; do (");
    add_step(command, EVALUATIONS[_i], 'a');
    g_string_append(command, "\n) >/dev/null; done; ls RAN");
    g_autofree char *output = rig_run_with_stubs(&rig, command->str);
    ck_assert_msg(g_str_equal(output, "RAN\n"), "%s", command->str);
    rig_close(&rig);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("shell properties");
    tcase_add_test(suite_add_case(suite, "intact"), every_value_arrives_intact);
    tcase_add_test(suite_add_case(suite, "inert"), no_value_ever_runs);
    TCase *relays = suite_add_case(suite, "relayed");
    tcase_add_test(relays, no_relayed_value_runs);
    tcase_add_test(relays, a_relayed_value_arrives_when_used_as_advised);
    tcase_add_loop_test(relays, each_evaluation_runs_a_pasted_value, 0, COUNT_OF(EVALUATIONS));
    return suite;
}
