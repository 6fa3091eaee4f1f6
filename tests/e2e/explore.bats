#!/usr/bin/env bats
# airpact explore. Most tests let the bundled runtime stand in for Airflow, which is slow to start.

load common
load cases

SETTINGS=$ROOT/harness/analysis/explore/grammar/settings.json

# faulty SED_SCRIPT: configures the target "faulty", which edits each scenario and then serves it.
faulty() {
    cat >reference <<SCRIPT
#!/bin/sh
"$BUILD/airpact-task" serve | stdbuf -oL sed '1s/{/{"versions":{"airflow":"3.3.0"},/'
SCRIPT
    printf '%s\n' "$1" >fault.sed
    printf '#!/bin/sh\nstdbuf -oL sed -f "%s/fault.sed" | "%s/airpact-task" serve\n' "$PWD" "$BUILD" >runtime
    chmod +x reference runtime
    echo 'targets: {faulty: {command: [./runtime], deviations: [shell-quoting]}}' >airpact.yaml
}

explore_faulty() {
    run --separate-stderr airpact explore --target faulty --python "$PWD/reference" --jobs 1 "$@"
}

# count LABEL: that row of the summary in $output.
count() {
    sed -n "s/^--   $1  *\([0-9]*\) .*/\1/p" <<<"$output"
}

@test "a seed always gives the same templates, and another seed gives others" {
    airpact explore --list --seed 5 --count 200 >long
    airpact explore --list --seed 5 --count 100 >short
    airpact explore --list --seed 6 --count 100 >other
    equals "$(head -n 100 long)" "$(cat short)"
    (($(sort -u short other | wc -l) > 180))
}

@test "every discovered key, filter, test and tag is used, and nothing unsteady" {
    airpact explore --list --count 40000 | jq -r . >templates
    grep -oE '[a-z_0-9]+' templates | sort -u >used
    jq -r '(.keys[], .filters, .tests | keys[]), .tags[] | select(test("^[a-z]"))' \
        "$ROOT/cases/recordings/3.3/context.json" | sort -u >discovered
    equals "$(comm -23 discovered used)" random
    run -1 grep -E '\.(now|utcnow|today|uuid4|sleep|xcom_push|cli)\(|lipsum\(' templates
}

@test "the bundled runtime agrees with real Airflow, which renders most of the templates" {
    run --separate-stderr airpact explore --seed 1 --count 200 --jobs 1 --shrink 0
    equals "$(count silent)" 0
    (($(count rendered) > 100))
    (($(count match) > 185))
}

@test "a target without a fault passes" {
    faulty ''
    explore_faulty --count 200
    equals "$status" 0
    contains "$output" "-- 0 finds"
}

@test "a silent fault is shrunk to its smallest template, with no setting left" {
    faulty 's/ + / - /g'
    explore_faulty --count 400 --shrink 6
    equals "$status" 1
    contains "$output" $'-- Airflow  "2"\n-- target   "0"'
    contains "$output" $'  template = "{{ 1 + 1 }}",\n  paths = "operator",\n}'
}

@test "tags that do not matter are dropped, even from one rule's text" {
    faulty 's/{{ own }}/{{ own|length }}/'
    explore_faulty --count 400 --shrink 2
    contains "$output" '{{ own }}",'
    lacks "$output" 'own.'
}

@test "a find is printed as a case that loads, with its data in the same order" {
    faulty 's/"zone":"us"/"zone":"uk"/'
    explore_faulty --count 300 --shrink 1
    mkdir found
    echo "$output" >found/seed.lua
    run -0 airpact list --scenarios found/seed.lua
    equals "$(jq -c '.dag.params.rows' <<<"$output")" "$(jq -c '.always.dag.params.rows' "$SETTINGS")"
    equals "$(jq -c '[.variables, .xcoms, .dag.files]' <<<"$output")" '[null,null,null]'
}

@test "a fault of one path stays on that path" {
    faulty '/"path":"python"/s/"text":"/&x/'
    explore_faulty --count 500
    equals "$status" 1
    contains "$output" 'paths = "python"'
    lacks "$output" 'paths = "operator"'
}

@test "finds that are all loud have an exit status of their own" {
    faulty 's/params\.rows/nope.deeper/g'
    explore_faulty --count 200 --shrink 2
    equals "$status" 3
    equals "$(count silent)" 0
    contains "$output" 'template = "{{ params.rows }}"'
    contains "$output" '  dag = { params = { rows = { t.dict {'
}

@test "--shrink limits the cases, not the counts" {
    faulty 's/"text":"/&x/'
    explore_faulty --count 200 --shrink 2
    (($(count silent) > 100))
    contains "$output" "; 2 shrunk to the "
}

@test "a target that dies is reported, and the search goes on" {
    faulty '/|tojson/Q'
    explore_faulty --count 200 --shrink 0
    equals "$status" 3
    (($(count crash) > 0 && $(count match) > 180))
}

@test "a wrong value counts although the target is right when it is asked again" {
    faulty ''
    for line in 1 2; do # the first template of a setting is judged apart
        printf '%s\n' "${line}s/\"text\":.*/\"text\":\"once\"}}/" >fault.sed
        explore_faulty --count 20 --seed 2 --shrink 1
        equals "$status $(count silent)" "1 1"
    done
}

@test "an Airflow that answers nothing proves nothing" {
    faulty ''
    printf '#!/bin/sh\nstdbuf -oL sed "s/\\"fields\\"/\\"nothing\\"/" | "%s/reference"\n' "$PWD" >mute
    chmod +x mute
    run -2 airpact explore --python "$PWD/mute" --count 20
    contains "$output" "Airflow answered too few of the templates"
}

@test "an interpreter with another version of Airflow proves nothing" {
    faulty ''
    run -2 airpact explore --python "$PWD/reference" --airflow 2.11 --count 20
    contains "$output" "has Airflow 3.3.0, not 2.11"
}

@test "a mistake in the grammar is named" {
    own_bundle
    local grammar=harness/analysis/explore/grammar
    mkdir -p "$BUNDLE/../$grammar"
    cp "$ROOT/$grammar"/* "$BUNDLE/../$grammar"
    ln -s "$ROOT/cases/recordings" "$BUNDLE"
    # shellcheck disable=SC2016
    printf '[str] expression\n$nope|upper\n' >>"$BUNDLE/../$grammar/dates.txt"
    run -2 airpact explore --list
    contains "$output" "|upper' of [str] names no known sort"
}

@test "bad options are refused before anything starts" {
    run -2 airpact explore --count 0
    contains "$output" "--count must be positive"
    run -2 airpact explore --seed -1
    contains "$output" "--seed must be from 0"
    run -2 airpact explore --target nope
    contains "$output" nope
    run -2 airpact explore cases
    contains "$output" "takes no operand"
}

@test "--skip-known leaves out the causes that the known gaps name, and no others" {
    faulty 's/|[ ]*upper/|lower/g'
    echo 'targets: {faulty: {command: [./runtime], deviations: [shell-quoting], known: gaps.yaml}}' >airpact.yaml
    explore_faulty --count 3000 --shrink 0 --skip-known
    lacks "$output" "Left out"
    all=$(sed -n 's/^-- \([0-9]*\) finds\?;.*/\1/p' <<<"$output")
    airpact accept --target faulty --family filters --name upper --reason "a seeded fault"
    explore_faulty --count 3000 --shrink 0 --skip-known
    known=$(sed -n 's/^-- Left out: \([0-9]*\) .*/\1/p' <<<"$output")
    ((known > 0))
    contains "$output" "-- $((all - known)) find"
    # Had the cause been accepted only where it fails, its silent finds would be news.
    sed -i "s/verdict: .*/verdict: loud, got: 'KeyError'}/" gaps.pins.yaml
    explore_faulty --count 3000 --shrink 0 --skip-known
    equals "$status" 1
    (($(sed -n 's/^-- \([0-9]*\) finds\?;.*/\1/p' <<<"$output") > all - known))
}
