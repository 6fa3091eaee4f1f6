/* Values that reach an inner shell or arithmetic: which are refused, and which must still work. */
#include "shell_rig.h"

#define HOSTILE "a[$(>" MARK ")]"
#define STAMP "2026-01-20 00:00:00+00:00"

typedef struct {
    const char *template;
    const char *value;
    const char *expected; /* a part of the error's message, or bash's output */
} Example;

static const char *quote_example(Rig *rig, const char *template, const char *value) {
    rig_open(rig);
    rig_fill(rig, template, text_of(value));
    return rig_quote(rig);
}

/* Each is refused with HOSTILE, and passes with a number. None is run. */
static const char *const EVALUATING[] = {
    "bash -c \"echo {{v}}\"",
    "/bin/sh -euo pipefail -c 'echo {{v}}'",
    "bash --norc -lc -- echo\\ {{v}}",
    "\"$SHELL\" -c \"echo {{v}}\"",
    "${SHELL:-/bin/sh} -c \"echo {{v}}\"",
    "$(command -v bash) -c \"echo {{v}}\"",
    "s=${s:-bash}; $s -c \"echo {{v}}\"",
    "a={{v}}; declare -n r=a; eval \"echo $r\"",
    "f() { local -n r=$1; r=$2; }; f n {{v}}; ((n))",
    "a={{v}}; b=a; eval \"echo ${!b}\"",
    "k=n; read \"$k\" <<< {{v}}; ((n))",
    "f() { ssh -i key \"$@\"; }; f host echo {{v}}",
    "f() { bash \"$@\"; }; f -c \"echo {{v}}\"",
    "f() { shift; eval \"$*\"; }; f $none 1 echo {{v}}",
    "f() { false && shift; eval \"$*\"; }; f echo {{v}}",
    "f() { shift 2; (($1)); }; f 1 2 {{v}}",
    "f() { shift; set -- {{v}}; (($1)); }; f 1",
    "bash $OPTIONS -c \"echo {{v}}\"",
    "A=1 sudo -u etl env B=2 timeout 5 nohup bash -c \"echo {{v}}\"",
    "any-wrapper --flag zsh -c \"echo '{{v}}'\"",
    "find . -exec sh -c : \\; -exec sh -c \"echo {{v}}\" \\;",
    "find {{v}} -exec sh -c 'echo {}' \\;",
    "echo {{v}} | xargs -I% sh -c 'echo %'",
    "echo {{v}} | xargs sh -c 'echo $(($1))' _",
    "echo {{v}} | xargs ssh host echo",
    "docker exec -it bash bash -c \"echo {{v}}\"",
    "docker run --entrypoint sh --rm image -c \"echo {{v}}\"",
    "kubectl exec pod -- sh -c \"echo {{v}}\"",
    "su - etl -c \"echo {{v}}\"",
    "sudo su -s /bin/sh etl --command=\"echo {{v}}\"",
    "runuser -l etl -c \"echo {{v}}\"",
    "flock lock -c \"echo {{v}}\"",
    "watch -n 1 echo {{v}}",
    "env -S \"echo {{v}}\"",
    "eval echo {{v}}",
    "builtin eval -- \"x={{v}}\"",
    "trap \"echo {{v}}\" EXIT",
    "alias a=\"echo {{v}}\"",
    "ssh host echo {{v}}",
    "sshpass -e ssh -p 22 -tt -o A=b host -- \"echo {{v}}\"",
    "ssh -o \"ProxyCommand=nc {{v}}\" host uptime",
    "ssh host bash -c {{v}}",
    "gcloud compute ssh vm --zone z --command \"echo {{v}}\"",
    "r='ssh host'; $r echo {{v}}",
    "r=(ssh host); \"${r[@]}\" echo {{v}}",
    "r=\"ssh host echo {{v}}\"; $r",
    "c=(bash -c \"echo {{v}}\"); \"${c[@]}\"",
    "retry() { \"$@\"; }; retry ssh host echo {{v}}",
    "retry() { \"$@\"; }; f() { (($1)); }; retry f {{v}}",
    "bash <<E\necho {{v}}\nE",
    "<<'E' sudo bash -s a\necho {{v}}\nE",
    "sudo -iu etl <<E\necho {{v}}\nE",
    "cat <<E |\necho {{v}}\nE\nsh",
    "ssh host <<E\necho {{v}}\nE",
    "ssh host 'cd /; sudo bash' <<E\necho {{v}}\nE",
    "docker exec -i box sh <<< \"echo {{v}}\"",
    "echo echo {{v}} | tee log | sed s/a/b/ |& bash",
    "printf 'echo %s' {{v}} | sh",
    "{ echo -n 'echo '; echo {{v}}; } | sh",
    "for i in 1; do echo \"echo {{v}}\"; done | (cd /; sh)",
    "{ sh; } <<< \"echo {{v}}\"",
    "echo \"echo {{v}}\" > >(sh)",
    "echo \"echo {{v}}\" | at now",
    "source <(echo \"x={{v}}\")",
    ". /dev/stdin <<< \"x={{v}}\"",
    "bash < <(echo \"echo {{v}}\")",
    "cat > s.sh <<E\necho {{v}}\nE\nbash ./s.sh",
    "echo -n 'echo ' > s; echo {{v}} >> s; chmod +x s; ./s",
    "eval \"$(echo echo {{v}})\"",
    "f() { echo \"echo {{v}}\"; }; eval \"`f`\"",
    "PS4={{v}}; set -x",
    "env BASH_ENV={{v}} bash s.sh",
    "p={{v}}; export PS4=\"$p \"",
    "ENV={{v}} sh -i",
    "GIT_SSH_COMMAND=\"ssh -i {{v}}\" git pull",
    "n={{v}}; echo $((n + 1))",
    "f() { [[ $n -gt 0 ]]; }; export n=\"{{v}}\"; f",
    "f() { local a={{v}}; b=${a:-0}; let c=b; }",
    "a={{v}}; b=a; ((b))",
    "a={{v}}; : ${b:=$a}; echo ${s:b}",
    "a={{v}}; echo ${l[$a]}",
    "a={{v}}; l[a]=1",
    "a={{v}}; unset \"l[$a]\"",
    "a={{v}}; declare -i n=$a",
    "a={{v}}; echo ${!a}",
    "a={{v}}; echo ${a@P}",
    "a={{v}}; read \"$a\"",
    "l=(1 {{v}}); echo $((l[1]))",
    "n=$(echo {{v}} | tr -d x); ((n))",
    "read n <<< {{v}}; ((n))",
    "declare -i n; read n <<< {{v}}",
    "echo {{v}} | while read -r a n; do ((n)); done",
    "while read; do ((REPLY)); done < <(echo {{v}})",
    "echo {{v}} > f; n=$(<f); ((n))",
    "mapfile -t l <<< {{v}}; ((l))",
    "printf -v n %s {{v}}; ((n))",
    "for n in 1 {{v}}; do ((n)); done",
    "set -- {{v}}; for n; do ((n)); done",
    "set -- -n {{v}}; getopts n: o; ((OPTARG))",
    "[[ {{v}} =~ .* ]]; ((BASH_REMATCH))",
    ": {{v}}; (($_))",
    "g() { f 1 \"$1\"; }; function f { (($2)); }; g {{v}}",
    "f() { while :; do (($1)); shift; done; }; f 1 {{v}}",
    "f() { shift; (($1)); }; f 1 {{v}}",
    "f() { eval \"$@\"; }; f echo {{v}}",
    "v={{v}}; bash -c \"echo $v\"",
    "c=\"echo {{v}}\"; d=$c; eval \"$d\"",
    "c='echo '; c+={{v}}; eval \"$c\"",
    "n={{v}} bash -c 'echo $((n))'",
    "docker run -e n={{v}} image sh -c 'eval echo $n'",
    "bash -c 'echo $(($1))' _ {{v}}",
    "s='(($1))'; bash -c \"$s\" _ 1; bash -c \"$s\" _ {{v}}; bash -c \"$s\" _ 2",
    "ssh host \"echo '$(printf %q {{v}})'\"",
    "v={{v}}; ssh host \"eval echo ${v@Q}\"",
    "n={{v}}; coproc :; ((n))",
    "eval eval eval eval eval eval eval eval eval eval eval eval echo {{v}}",
};

START_TEST(passes_only_a_harmless_value) {
    Rig rig;
    ck_assert_msg(!quote_example(&rig, EVALUATING[_i], HOSTILE), "passed: %s", EVALUATING[_i]);
    rig_close(&rig);
    ck_assert_msg(quote_example(&rig, EVALUATING[_i], "7"), "refused: %s", EVALUATING[_i]);
    rig_close(&rig);
}
END_TEST

static const Example REFUSED[] = {
    {"bash -c \"rm {{v}}\"", "a b", "bash -c 'echo \"$1\"' _ {{ value }}"},
    {"eval \"{{v}};\"", "touch x", "eval 'echo \"$v\"'"},
    {"trap 'rm {{v}}' EXIT", "*", "trap 'echo \"$v\"' EXIT"},
    {"ssh host \"echo '{{v}}'\"", "it's", "printf %q"},
    {"sh <<E\necho {{v}}\nE", "a;b", "bash -s -- {{ value }}"},
    {"n={{v}}; ((n))", "PATH", "| int"},
    {"bash -c 'echo $(( {{v}} ))'", "PATH", "arithmetic"},
    {"echo {{v}} x | sh", "-n;date", "input"},
    {"set -- {{v}}; (($1))", "-n", "arithmetic"},
    {"ssh host \"{{v}} x\"", "-l;date;", "ssh"},
    {"sudo -u {{v}} bash -c 'echo $(( {{v}} ))'", "ssh", "arithmetic"},
    {"sudo -u {{v}} ssh host 'echo $(( {{v}} ))'", "grep", "arithmetic"},
    {"PS4={{v}}", "\\044", "PS4='$v '"},
    {"bash {{v}} 'date'", "-c", "option"},
    {"ssh {{v}} uptime", "-oProxyCommand=date", "option"},
};

START_TEST(says_how_to_write_it) {
    Rig rig;
    Example example = REFUSED[_i];
    ck_assert_pstr_eq(quote_example(&rig, example.template, example.value), NULL);
    Text message = rig.vm.error.message;
    ck_assert_msg(text_has(message, example.expected), "%.*s", TEXT_ARG(message));
    rig_close(&rig);
}
END_TEST

static const Example ORDINARY[] = {
    {"bash -c {{v}}", "echo a; echo \"$((1 + 1))\"", "a\n2\n"},
    {"eval \" {{v}}\"; ssh host '{{v}}'; trap {{v}} EXIT", "echo 'a b'", "a b\na b\na b\n"},
    {"bash <<E\n{{v}}\nE\necho {{v}} | sh", "echo 'a b'", "a b\na b\n"},
    {"c={{v}}; run() { bash -c \"$1\"; }; run \"$c\"", "echo 'a b'", "a b\n"},
    {"bash -c \"echo {{v}}\"; ssh host echo {{v}}", "é/run__2026-01-20T00:00:00+00:00",
     "é/run__2026-01-20T00:00:00+00:00\né/run__2026-01-20T00:00:00+00:00\n"},
    {"ssh host \"echo '{{v}}'\"", STAMP, STAMP "\n"},
    {"c=\"echo '{{v}}'\"; eval \"$c\"", STAMP, STAMP "\n"},
    {"on() { local h=$1; shift; ssh \"$h\" \"$@\"; }; on host {{v}}", "echo 'a b'", "a b\n"},
    {"ssh -p 22 {{v}} echo up", "etl@db-1", "up\n"},
    {"ssh host cat <<< {{v}}", HOSTILE, HOSTILE "\n"},
    {"echo 'echo \"$1\"' > s.sh; bash s.sh {{v}}; bash s.sh -c {{v}}", HOSTILE, HOSTILE "\n-c\n"},
    {"bash -c 'echo \"$1\" $(($2))' _ {{v}} 3", HOSTILE, HOSTILE " 3\n"},
    {"bash -s -- {{v}} <<'E'\necho \"$1\"\nE", HOSTILE, HOSTILE "\n"},
    {"V={{v}} sh -c 'echo \"$V\"'", HOSTILE, HOSTILE "\n"},
    {"v={{v}}; trap 'echo \"$v\"' EXIT; eval 'echo \"$v\"'", HOSTILE, HOSTILE "\n" HOSTILE "\n"},
    {"ssh host \"echo $(printf %q {{v}})\"", HOSTILE, HOSTILE "\n"},
    {"v={{v}}; eval \"echo ${v@Q}\"", HOSTILE, HOSTILE "\n"},
    {"v={{v}}; PS4='$v '; set -x; echo ok", HOSTILE, "ok\n"},
    {"echo {{v}} | xargs -I{} sh -c 'echo \"$1\"' _ {}", HOSTILE, HOSTILE "\n"},
    {"echo bash -c \"x {{v}}\" | grep -c bash", HOSTILE, "1\n"},
    {"ENV={{v}} printenv ENV", HOSTILE, HOSTILE "\n"},
    {"s={{v}}; l=(\"$s\"); echo $((${#s} + ${#l[@]})); unset 'l[0]'", HOSTILE, "12\n"},
    {"n=$(wc -l <<< {{v}}); echo $((n))", HOSTILE, "1\n"},
    {"n={{v}}; [ \"$n\" -gt 0 ] || echo no", HOSTILE, "no\n"},
    {"d=\"{{v}}\"; t=$(date -d \"$d\" +%s); echo $((t / 86400 + ${d:0:4}))", STAMP, "22499\n"},
    {"retry() { local n=$1; shift; while ((n--)); do \"$@\"; done; }; retry 1 echo {{v}}", HOSTILE,
     HOSTILE "\n"},
    {"f() { for ((i = 0; i < $2; i++)); do echo \"$1\"; done; }; f {{v}} 1", HOSTILE, HOSTILE "\n"},
    {"echo {{v}} | while read -r l; do t=$(id -u); ((t < 0)) || echo \"$l\"; done", HOSTILE,
     HOSTILE "\n"},
    {"declare -A m; k={{v}}; m[$k]=1; echo \"${m[$k]}\"", HOSTILE, "1\n"},
    {"echo {{v}} || sh", HOSTILE, HOSTILE "\n"},
};

START_TEST(runs_an_ordinary_command) {
    Rig rig;
    Example example = ORDINARY[_i];
    const char *command = quote_example(&rig, example.template, example.value);
    ck_assert_msg(command, "%s: %.*s", example.template, TEXT_ARG(rig.vm.error.message));
    g_autofree char *output = rig_run_with_stubs(&rig, command);
    ck_assert_str_eq(output, example.expected);
    rig_close(&rig);
}
END_TEST

/* A start, and a part to repeat, with its number and the next for any two %d. */
static const char *const LONG_COMMANDS[][2] = {
    {"((v0)); ", "v%d=$v%d; "},
    {"", "eval "},
    {"sudo ", "sh x "},
    {"sudo ", "flock "},
    {"", "cat | "},
    {"", "f%d() { f%d \"$@\"; }; "},
    {"", "eval \"$s\"; s=:; "},
    {"", "declare -i n%d n%d; "},
};

static uint64_t steps_for(const char *const parts[2], int count) {
    Rig rig;
    rig_open(&rig);
    g_autoptr(GString) text = g_string_new(parts[0]);
    g_auto(GStrv) around = g_strsplit(parts[1], "%d", 3);
    for (int i = 0; i < count; i++) {
        g_string_append(text, around[0]);
        if (around[1]) {
            g_string_append_printf(text, "%d%s%d%s", i, around[1], i + 1, around[2]);
        }
    }
    rig_fill(&rig, g_string_append(text, "echo {{v}}")->str, TEXT("1"));
    ck_assert_ptr_nonnull(rig_quote(&rig));
    uint64_t steps = rig.vm.steps;
    rig_close(&rig);
    return steps;
}

START_TEST(takes_linear_work) {
    ck_assert_uint_lt(steps_for(LONG_COMMANDS[_i], 2000), 5 * steps_for(LONG_COMMANDS[_i], 500));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("shell flow");
    TCase *tests = suite_add_case(suite, "places");
    tcase_add_loop_test(tests, passes_only_a_harmless_value, 0, COUNT_OF(EVALUATING));
    tcase_add_loop_test(tests, says_how_to_write_it, 0, COUNT_OF(REFUSED));
    tcase_add_loop_test(tests, runs_an_ordinary_command, 0, COUNT_OF(ORDINARY));
    tcase_add_loop_test(tests, takes_linear_work, 0, COUNT_OF(LONG_COMMANDS));
    return suite;
}
