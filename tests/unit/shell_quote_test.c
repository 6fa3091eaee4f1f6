/* The quoter, place by place: exactly what it writes, what it refuses, and what it must not. */
#include "shell_rig.h"

#define HOSTILE "a[$(>" MARK ")]"

typedef struct {
    const char *template;
    const char *value;
    const char *expected; /* the command, a part of the error's message, or bash's output */
} Example;

static const char *quote_example(Rig *rig, Example example) {
    rig_open(rig);
    rig_fill(rig, example.template, text_of(example.value));
    return rig_quote(rig);
}

static const Example WRITTEN[] = {
    {"echo {{v}}", "a_@%+=:,./-9", "echo a_@%+=:,./-9"},
    {"echo {{v}}", "", "echo ''"},
    {"echo {{v}}", "é", "echo 'é'"},
    {"echo {{v}}", "~", "echo '~'"},
    {"echo {{v}}", "it's $5", "echo 'it'\"'\"'s $5'"},
    {"echo '{{v}}'", "it's $5", "echo 'it'\"'\"'s $5'"},
    {"echo \"{{v}}\"", "'\"$`\\!", "echo \"'\\\"\\$\\`\\\\!\""},
    {"echo $'{{v}}'", "'\\n$", "echo $'\\'\\\\n$'"},
    {"cat <<E\n{{v}}\nE\n{{v}}", "\"$ ", "cat <<E\n\"\\$ \nE\n'\"$ '"},
    {"cat <<'E'\n{{v}}\nE", "$ \\", "cat <<'E'\n$ \\\nE"},
    {"cat <\\\n<E\n{{v}}\nE", "$", "cat <\\\n<E\n\\$\nE"},
    {"cat <<A <<\"B\"\n{{v}}\nA\n{{v}}\nB", "$", "cat <<A <<\"B\"\n\\$\nA\n$\nB"},
    {"cat <<<{{v}}\n{{v}}", "a b", "cat <<<'a b'\n'a b'"},
    {"echo {{v}}#{{v}}", "", "echo ''#''"},
    {"echo \"$(case a in a) echo {{v}};; esac){{v}}\"", "$",
     "echo \"$(case a in a) echo '$';; esac)\\$\""},
    {"echo \"$(cat <<E\nE)\n{{v}}\"", "$", "echo \"$(cat <<E\nE)\n\\$\""},
    {"echo \"\\{{v}}\"", "\"", "echo \"\\\\\\\"\""},
    {"echo \"C:\\{{v}}\"", "dir", "echo \"C:\\dir\""},
    {"echo \"${{v}}\"", "(date)", "echo \"$\"\"(date)\""},
    {"echo \"$HOME{{v}}\"", "/a b", "echo \"$HOME/a b\""},
    {"cat <<-E\n{{v}}\nE", "\t\ta\n\tb", "cat <<-E\n${0+}\t\ta\n${0+}\tb\nE"},
    {"a=$(cat <<E\n{{v}}\nE\n)", "\\\n\\", "a=$(cat <<E\n\\\\${0+}\n\\\\${0+}\nE\n)"},
    {"echo \"{{v}}\\$\" $'{{v}}'", "日\\本", "echo \"日\"\"\\\\本\"\"\\$\" $'日'$'\\\\本'"},
    {"cat <<E\n{{v}}\nE", "日$", "cat <<E\n日${0+}\\$\nE"},
    {"list[{{v}}]", "a b", "list['a b']"},
};

START_TEST(writes_exactly) {
    Rig rig;
    const char *command = quote_example(&rig, WRITTEN[_i]);
    ck_assert_pstr_eq(command, WRITTEN[_i].expected);
    rig_close(&rig);
}
END_TEST

static const Example REFUSED[] = {
    {"echo $(( {{v}} ))", "PATH", "arithmetic"},
    {"echo $(( \"{{v}}\" ))", HOSTILE, "arithmetic"},
    {"echo $(( $(echo {{v}}) ))", HOSTILE, "arithmetic"},
    {"echo $\\\n(({{v}}))", HOSTILE, "arithmetic"},
    {"echo $[{{v}}]", HOSTILE, "arithmetic"},
    {"(( {{v}} ))", HOSTILE, "arithmetic"},
    {"for ((i = {{v}}; ; )); do :; done", HOSTILE, "arithmetic"},
    {"command let n={{v}}", HOSTILE, "let"},
    {"[[ {{v}} -eq 1 ]]", HOSTILE, "[[ ]]"},
    {"if [[ a && 1 -lt \"{{v}}\" ]]; then :; fi", HOSTILE, "[[ ]]"},
    {"declare -i n; n={{v}}", HOSTILE, "integer"},
    {"RANDOM={{v}}", HOSTILE, "integer"},
    {"declare -a l={{v}}", "($(date))", "array"},
    {"l=(); declare l=\"{{v}}\"", "($(date))", "array"},
    {"l[{{v}}]=1", "n", "subscript"},
    {"l=([{{v}}]=1)", HOSTILE, "subscript"},
    {"echo ${l[{{v}}]}", HOSTILE, "subscript"},
    {"[[ -v {{v}} ]]", HOSTILE, "names a variable"},
    {"test -v {{v}}", HOSTILE, "names a variable"},
    {"printf {{v}} x", "-v" HOSTILE, "names a variable"},
    {"read {{v}}", HOSTILE, "names a variable"},
    {"local {{v}}=1", HOSTILE, "names a variable"},
    {"echo ${u:-{{v}}}", "a b", "${ }"},
    {"echo ${u:{{v}}}", "n", "${ }"},
    {"echo ${{{v}}}", "u@P", "name"},
    {"echo `echo {{v}}`", "a`b", "backticks"},
    {"echo `echo \\`echo {{v}}\\``", "a b", "backticks"},
    {"# {{v}}", "a\nb", "comment"},
    {"echo >&{{v}}", "$(date)", ">&"},
    {"echo {{v}}>file", "1", "file descriptor"},
    {"echo ${{v}}", "\\'", "$ expansion"},
    {"echo \"${{v}}\"", "HOME", "$ expansion"},
    {"echo $DB_{{v}}", "prod", "$ expansion"},
    {"cat <<E\n${{v}}(date)\nE", "", "$ expansion"},
    {"echo \\{{v}}", "a b", "backslash"},
    {"echo $'\\x4{{v}}'", "1", "escape"},
    {"echo {a,{{v}}}", "b,c", "braces"},
    {"echo {{{v}}}", "1..9", "braces"},
    {"echo {Z..a}{{v}}", "$(date)", "brace range"},
    {"case a in {{v}}) ;; esac", "esac", "case"},
    {"cat <<{{v}}", "a b", "end marker"},
    {"cat <<{{v}}", "-E", "<<-"},
    {"cat <<EOF\n{{v}}\nEOF", "a\nEOF\nb", "ends the heredoc"},
    {"cat <<'EOF'\nE{{v}}F\nEOF", "O", "ends the heredoc"},
    {"cat <<EE\n{{v}}{{v}}\nEE", "E", "ends the heredoc"},
    {"cat <<EOF\n{{v}}EOF\nEOF", "", "ends the heredoc"},
    {"cat <<EOF\nEOF{{v}}\nEOF", "\nb", "ends the heredoc"},
    {"cat <<EOF\nE\\\n{{v}}\nEOF", "OF", "ends the heredoc"},
    {"cat <<-EOF\n\t{{v}}\nEOF", "\tEOF", "ends the heredoc"},
    {"a=$(cat <<'EOF'\n{{v}}\nEOF\n)", "EOF; date)", "ends the heredoc"},
    {"cat <<E\n$(echo {{v}})\nE", "a\nE\nb", "ends the heredoc"},
    {"cat <<E\n$(echo {{v}})\nE", "a\\\nb", "backslash before a newline"},
    {"cat <<-'E'\n{{v}}\nE", "a\n\tb", "tab"},
    {"l=(\"{{v}}\")", "\001", "garble"},
    {"a=\"$(l=($'{{v}}'))\"", "'", "array in $( )"},
    {"l=(+({{v}}))", "a\nb", "extended pattern"},
    {"l=(; {{v}})", "a\nb", "array"},
    {"((echo a) | cat); echo {{v}}", "a b", "two subshells"},
    {"echo \"${u:-'}'}\" {{v}}", "a b", "single quotes"},
    {"a=$(cat <<E)\n{{v}}\nE", "a b", "outside its command substitution"},
};

START_TEST(refuses) {
    Rig rig;
    const char *command = quote_example(&rig, REFUSED[_i]);
    ck_assert_pstr_eq(command, NULL);
    Error error = rig.vm.error;
    ck_assert_msg(text_find(error.message, text_of(REFUSED[_i].expected), 0) != TEXT_NOT_FOUND,
                  "%s: %.*s", REFUSED[_i].template, TEXT_ARG(error.message));
    ck_assert_uint_eq(error.trace_length, 1);
    rig_close(&rig);
}
END_TEST

#define STAMP "2026-01-20 00:00:00+00:00"

static const Example ORDINARY[] = {
    {"echo $(( {{v}} + 1 )) $[{{v}}]", "-3", "-2 -3\n"},
    {"echo $(( $(date -d \"{{v}}\" +%s) / 86400 ))", STAMP, "20473\n"},
    {"echo `date -u -d '{{v}}' +%Y`", STAMP, "2026\n"},
    {"[[ {{v}} -gt 2 ]] && [ {{v}} -gt 2 ] && echo more", "3", "more\n"},
    {"[[ \"{{v}}\" == *\\$* && -n {{v}} ]] && echo holds", HOSTILE, "holds\n"},
    {"[ {{v}} -eq 1 ] || echo no", HOSTILE, "no\n"},
    {"echo {1..{{v}}} {a,b}/{{v}}", "3", "1 2 3 a/3 b/3\n"},
    {"echo ${u:-{{v}}} ${{{v}}:-unset}", "data", "data unset\n"},
    {"declare -A m=([{{v}}]=1); echo ${m[{{v}}]}", "prod", "1\n"},
    {"l=(a b); echo ${l[{{v}}]}", "1", "b\n"},
    {"f() { local s=\"{{v}}\"; echo \"$s\"; }; f", HOSTILE, HOSTILE "\n"},
    {"export S={{v}} && printenv S", HOSTILE, HOSTILE "\n"},
    {"read -r a b <<< \"{{v}}\"; echo \"$b\"", "x " HOSTILE, HOSTILE "\n"},
    {"printf -v s %s {{v}}; echo \"$s\"", HOSTILE, HOSTILE "\n"},
    {"echo '{\"day\": \"{{v}}\"}' \"{\\\"n\\\": {{v}}}\"", "a,b",
     "{\"day\": \"a,b\"} {\"n\": a,b}\n"},
    {"# for {{v}}\necho \"${HOME//$'\\n'/ }\" {{v}}", "{'a': (1)}", ". {'a': (1)}\n"},
    {"cat <<{{v}}\ntext\n{{v}}\necho after", "END", "text\nafter\n"},
    {"echo a 2>&{{v}}", "1", "a\n"},
    {"echo $HOME{{v}} $1{{v}} \\{{v}}", "/x", "./x /x /x\n"},
    {"set -eu\nfor t in a {{v}}; do\n  case $t in\n    a) ;;\n    *) echo \"$t\" \\\n      "
     "'{{v}}'\n  esac\ndone",
     "it's", "it's it's\n"},
};

START_TEST(runs_an_ordinary_command) {
    Rig rig;
    const char *command = quote_example(&rig, ORDINARY[_i]);
    ck_assert_msg(command, "%s: %.*s", ORDINARY[_i].template, TEXT_ARG(rig.vm.error.message));
    g_autofree char *output = rig_run(&rig, command);
    ck_assert_str_eq(output, ORDINARY[_i].expected);
    rig_close(&rig);
}
END_TEST

START_TEST(refuses_nul) {
    Rig rig;
    rig_open(&rig);
    rig_fill(&rig, "echo '{{v}}'", TEXT("a\0b"));
    ck_assert_ptr_null(rig_quote(&rig));
    rig_close(&rig);
}
END_TEST

static const char *const OPENERS[] = {"(: ; ", "$( ",   "\"$(",         "${u:-",
                                      "$(($[", "l=($(", "case a in a) "};

START_TEST(stops_at_the_depth_limit) {
    Rig rig;
    rig_open(&rig);
    Buffer text = {&rig.vm};
    buffer_add_repeated(&text, text_of(OPENERS[_i]), 100000);
    rig_add(&rig, buffer_text(&text), false);
    rig_add(&rig, TEXT("1"), true);
    ck_assert(is_failed(shell_quote(&rig.vm, &rig.pieces)));
    ck_assert_str_eq(rig.vm.error.type->name, "RecursionError");
    rig_close(&rig);
}
END_TEST

START_TEST(fails_cleanly_without_memory) {
    Rig rig;
    rig_open(&rig);
    rig_fill(&rig,
             "f() { eval 'echo \"$1\"' | sh -c \"((${n:-1}))\"; }; f {{v}} > >(cat); "
             "declare -i n; \"cat\" <<'E' <<-F {{v}}\n{{v}}\nE\n$(l=(\"{{v}}\"))\nF",
             TEXT("it's"));
    Vm vm;
    vm_init(&vm);
    for (vm.arena.limit = 0; is_failed(shell_quote(&vm, &rig.pieces)); vm.arena.limit += 8) {
        ck_assert_str_eq(vm.error.type->name, "LimitError");
        vm_reset(&vm);
    }
    ck_assert_uint_gt(vm.arena.limit, 0);
    vm_free(&vm);
    rig_close(&rig);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("shell quoting");
    TCase *tests = suite_add_case(suite, "places");
    tcase_add_loop_test(tests, writes_exactly, 0, COUNT_OF(WRITTEN));
    tcase_add_loop_test(tests, refuses, 0, COUNT_OF(REFUSED));
    tcase_add_loop_test(tests, runs_an_ordinary_command, 0, COUNT_OF(ORDINARY));
    tcase_add_test(tests, refuses_nul);
    tcase_add_loop_test(tests, stops_at_the_depth_limit, 0, COUNT_OF(OPENERS));
    tcase_add_test(tests, fails_cleanly_without_memory);
    return suite;
}
