#!/usr/bin/env bats
# Pathological templates fail cleanly, within 1 GiB, and the next scenario is served.

load common
load task

# AddressSanitizer reserves terabytes of address space, so it cannot run under the cap.
capped() (
    grep -q __asan_init "$BUILD/airpact-task" || ulimit -v 1048576
    "$@"
)

# fails_with TYPE SCENARIO: the scenario is written in jq.
fails_with() {
    jq -nc "$2, {fields: {a: \"{{ ds }}\"}}" >input
    equals "$(capped observe '.error.type // .fields.a' <input)" "$1"$'\n2026-01-20'
}

# template_fails_with TYPE TEMPLATE
template_fails_with() {
    fails_with "$1" "{fields: {a: \"$2\"}}"
}

@test "100,000 nested brackets, tags or shell substitutions" {
    fails_with RecursionError '{fields: {a: ("{{ " + "[" * 100000 + "]" * 100000 + " }}")}}'
    fails_with RecursionError '{fields: {a: ("{% if 1 %}" * 100000 + "{% endif %}" * 100000)}}'
    # shellcheck disable=SC2016 # this is the template's own text
    fails_with RecursionError '{path: "bash", fields: {bash_command: ("$( " * 100000 + "{{ ds }}")}}'
}

@test "a macro that calls itself" {
    template_fails_with RecursionError '{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}'
}

@test "an include cycle" {
    fails_with RecursionError '{fields: {a: "{% include \"x\" %}"}, dag: {files: {x: "{% include \"y\" %}", y: "{% include \"x\" %}"}}}'
}

@test "a list that holds itself" {
    list='{% set l = [] %}{% do l.append(l) %}'
    equals "$(observe .fields.a <<<"{\"fields\": {\"a\": \"$list{{ l }}\"}}")" '[[...]]'
    template_fails_with ValueError "$list{{ l | tojson }}"
    template_fails_with RecursionError "$list{% set m = [] %}{% do m.append(m) %}{{ l == m }}"
    fails_with RecursionError "{fields: {a: \"$list{{ l }}\"}, dag: {native: true}}"
}

@test "a string of ten gigabytes" {
    template_fails_with LimitError "{{ 'x' * 10**10 }}"
}

@test "an integer of a billion bits" {
    template_fails_with LimitError '{{ 9**(9**9) }}'
}

@test "three nested loops of 100,000" {
    loop='{% for _ in range(100000) %}'
    template_fails_with LimitError "$loop$loop$loop{% endfor %}{% endfor %}{% endfor %}"
}

@test "more memory than an attempt may have" {
    template_fails_with LimitError "{% set l = [] %}{% for i in range(100) %}{% do l.append('x' * 1000 * (10000 + i)) %}{% endfor %}"
}

@test "a string that a loop builds stays within memory" {
    loop='{% set ns = namespace(s=\"\") %}{% for i in range(30000) %}'
    step='{% set ns.s %}{{ ns.s }}{{ i % 10 }},{% endset %}'
    jq -nc "{fields: {a: \"$loop$step{% endfor %}{{ ns.s == '0,1,2,3,4,5,6,7,8,9,' * 3000 }}\"}}" >input
    equals "$(capped observe '.error.type // .fields.a' <input)" True
}

@test "no name and no link leads a template out of the search path" {
    mkdir jobs jobs-old
    echo -n inside >jobs/a.txt
    echo outside | tee secret.txt >jobs-old/a.txt
    ln -s a.txt jobs/alias.txt
    ln -s ../secret.txt jobs/file.txt
    ln -s ../jobs-old jobs/folder
    mkfifo jobs/pipe.txt
    run -0 agent airpact-task bash --searchpath jobs 'echo {% include "alias.txt" %}'
    equals "$output" inside
    for name in ../secret.txt "$PWD/secret.txt" file.txt folder/a.txt folder/../secret.txt 'a.txt\x00' pipe.txt; do
        run -1 agent airpact-task bash --searchpath jobs "echo {% include '$name' %}"
        contains "${lines[0]}" TemplateNotFound
    done
}

@test "no name leads out of the time zone database" {
    mkdir zones
    for file in zones/UTC zones/Inside Outside; do
        cp /usr/share/zoneinfo/Asia/Tokyo "$file"
    done
    for name in Inside ../Outside "$PWD/Outside" 'Inside\x00'; do
        for zone in "'$name'" "macros.dateutil.tz.gettz('$name') or missing"; do
            jq -nc --arg zone "$zone" '{fields: {a: "{{ logical_date.in_timezone(\($zone)).hour }}"}}'
        done
    done >input
    equals "$(TZDIR=zones observe '.fields.a // "failed"' <input | xargs)" \
        "9 9 failed failed failed failed failed failed"
}

@test "a template longer than the limit" {
    printf '{"fields": {"a": "%17000000s"}}' "" >input
    equals "$(capped observe .error.type <input)" LimitError
}

@test "docs/limits.md gives every limit of bounds.h" {
    defined=$(sed -nE 's/^#define (LIMIT_\w+) \(?([0-9]+)( \* MIB)?.*/\1 \2\3/p' "$ROOT/src/base/bounds.h" | sort)
    # shellcheck disable=SC2016 # the backticks are Markdown's
    documented=$(sed -nE 's/^\| `(LIMIT_\w+)` \| ([^|]+) \|.*/\1 \2/p' "$ROOT/docs/limits.md" | sed 's/,//g; s/MiB/* MIB/' | sort)
    contains "$defined" LIMIT_STEPS
    equals "$documented" "$defined"
}
