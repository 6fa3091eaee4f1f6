#!/usr/bin/env bats
# Status 0, "Ready" and "Safe to ship" are given only for what was proved.
# shellcheck disable=SC2016 # backticks in messages

load common
load cases
load faulty

REFUSE='{id, unsupported: "no"}'

# Makes the demo cases the whole corpus.
demo_bundle() {
    own_bundle
    ln -s "$ROOT/reports" "$BUNDLE/.."
    cp -r cases/* "$BUNDLE"
}

advice() {
    jq -r .advice "${1:-reports/out}/report.json"
}

# on_cases FILTER: a fault that spares what `strict` asks first.
on_cases() {
    faulty "if .id == \"canary\" then . else $1 end"
}

@test "strict proves nothing when nothing was judged, or nothing executed" {
    on_cases '{id}'
    run -2 airpact strict --target faulty cases
    contains "$output" "the target executed none"
    on_cases '{id, state: "failed", executed: false, error: {type: "RuntimeError", message: "x"}}'
    run -2 airpact strict --target faulty cases
    contains "$output" "0 could not be judged, and the target executed none"
}

@test "strict tells a target that is strict already what fails today" {
    faulty 'if .id == "demo/third@operator" and $scenario.dag.undefined != "lenient" then
        {id, state: "failed", executed: false, error: {type: "UndefinedError", message: "no ds"}} else . end'
    run -1 airpact strict --target faulty cases
    equals "${lines[0]}" "Not ready: it is strict already, and that fails 1 result that Airflow renders."
    lacks "$output" "would"
    run -0 airpact strict --family undefined
    contains "${lines[0]}" "Ready: it is strict already"
    lacks "$output" "silent today"
}

@test "strict is not ready when a target that can't be made lenient lacks a name" {
    local fail='{id, state: "failed", executed: false, error: {type: "UndefinedError", message: "no ds"}}'
    local is_unknown_name='(tostring | contains("airpact_no_such_name"))'
    faulty "if (\$scenario | $is_unknown_name) or .id == \"demo/third@operator\" then $fail else . end"
    run -1 airpact strict --target faulty cases
    equals "${lines[0]}" "Not ready: it is strict already, and that fails 1 result that Airflow renders."
    faulty "if \$scenario | $is_unknown_name then $fail else . end"
    run -0 airpact strict --target faulty cases
}

@test "strict is not ready after one crash in any family, and counts what is always refused" {
    faulty 'if .id == "demo/third@operator" then {id} else . end'
    run -1 airpact strict --target faulty cases
    contains "${lines[0]}" "Not ready: 1 result could not be judged"
    faulty "if .id == \"demo/third@operator\" then $REFUSE else . end"
    run -0 airpact strict --target faulty cases
    contains "${lines[0]}" "it refuses 1 more under either policy"
}

@test "strict can't measure a target that executes the task after an unknown name" {
    faulty 'if .error then .executed = true | .fields = $scenario.fields else . end'
    run -2 airpact strict --target faulty cases
    contains "$output" "must fail with UndefinedError, and does not"
}

@test "strict is not ready when the policy turns a right value into raw text" {
    faulty 'if .id == "canary" and $scenario.dag.undefined != "strict" then
            {id, state: "success", executed: true, fields: {}}
        elif .id == "demo/third@operator" and $scenario.dag.undefined == "strict" then .fields = $scenario.fields
        else . end'
    run -1 airpact strict --target faulty cases
    contains "${lines[0]}" "Not ready: 1 result right today would break"
    contains "$output" "raw template text reaches the task"
}

@test "strict says when its Ready is only of a selection" {
    demo_bundle
    run -0 airpact strict
    lacks "${lines[0]}" selection
    for selector in --path=operator --shard=2/2; do
        run -0 airpact strict $selector
        contains "${lines[0]}" "That is only a selection of the corpus."
    done
}

@test "context does not pass a target on which it could read no value" {
    # An engine without the filter `replace`, which every probe of a value uses.
    printf '#!/bin/sh\nstdbuf -oL sed "s/| replace(/| no_replace(/" | airpact-task serve\n' >runtime
    chmod +x runtime
    echo 'targets: {mine: {command: [./runtime]}}' >airpact.yaml
    run -1 airpact context --target mine
    equals "$(jq -c '[.rows[] | select(.name == "ds" and .group == "scheduled").cells[].status] | unique' \
        reports/out/context.json)" '["unjudged"]'
}

@test "shell-quoting excuses no command of another type, and no other field" {
    local case=(--target faulty --id demo/spaced cases)
    faulty '.fields.env = {A: "b"}'
    run -1 airpact run "${case[@]}"
    equals "$(verdicts)" "1 silent"
    printf '%s\n' 'from airflow.sdk import DAG' 'from airflow.providers.standard.operators.bash import BashOperator' \
        'with DAG("a", schedule="@daily"):' "    BashOperator(task_id='t', bash_command='{% if false %}x{% endif %}{{ \"\" }}')" >dag.py
    faulty '.fields.bash_command = ["rm", "x"]'
    run -1 airpact run --target faulty --dags dag.py
    contains "$output" "a field of text arrives as another type"
}

@test "safe to ship takes the whole corpus, in one run or in all of its shards" {
    demo_bundle
    run -0 airpact run --no-analysis
    contains "$(advice)" "Safe to ship"
    run -0 airpact run --id demo/third
    contains "$(advice)" "Not proven safe: that takes the whole corpus"
    for shard in 1 2; do
        run -0 airpact run --shard $shard/2 --out all$shard
        contains "$(advice all$shard)" "Not proven safe"
        run -0 airpact run --shard $shard/2 --out part$shard --path operator
    done
    run -0 airpact merge all{1,2}/report.json
    contains "$(advice)" "Safe to ship"
    run -0 airpact merge part{1,2}/report.json
    contains "$(advice)" "Not proven safe"
    faulty "$NO_FAULT" "paths: [operator]"
    run -0 airpact run --target faulty --no-analysis
    contains "$(advice)" "Not proven safe"
}

@test "a user's DAGs don't make a runtime safe to ship, and prove nothing if none executes" {
    printf '%s\n' 'from airflow.sdk import DAG' 'from airflow.providers.standard.operators.bash import BashOperator' \
        'with DAG("a", schedule="@daily"):' '    BashOperator(task_id="t", bash_command="echo {{ dag.dag_id }}")' >dag.py
    run -0 airpact run --dags dag.py
    contains "$(advice)" "Not proven safe: your DAGs' templates ran"
    sed -i 's/dag.dag_id/no_such_name/' dag.py
    run -0 airpact run --dags dag.py --shard 1/1 --out shard
    run -2 airpact merge shard/report.json
    contains "$output" "nothing was proved"
}

@test "safe to ship takes tasks that executed" {
    demo_bundle
    faulty "$REFUSE"
    run -1 airpact run --target faulty --no-analysis
    contains "$(advice)" "Not proven safe: it executed 0 of"
    faulty "if .id == \"demo/third@operator\" then . else $REFUSE end"
    run -1 airpact run --target faulty --no-analysis
    contains "$(advice)" "Not proven safe: it executed 1 of"
    faulty "if .id == \"demo/third@operator\" then $REFUSE else . end"
    run -1 airpact run --target faulty --no-analysis
    contains "$(advice)" "Safe to ship: nothing is silently wrong; 1 result"
}

@test "run says why it leaves out its analyses" {
    demo_bundle
    run -0 airpact run demo
    contains "$output" "Strict mode and the context were not measured: the cases were selected"
    faulty 'if .id == "demo/third@operator" then {id} else . end'
    run -1 airpact run --target faulty
    contains "$output" "not measured: the target crashed or hung"
    contains "$(<reports/out/summary.md)" "not measured: the target crashed or hung"
}

@test "merge takes every shard of one run once, and nothing else, in any order" {
    airpact run --shard 1/2 --out a1 --path operator cases
    airpact run --shard 2/2 --out b2 cases
    airpact run --out plain --path bash cases
    airpact run --out other --path python cases
    for pair in "a1 b2" "b2 a1" "plain a1" "a1 plain" "plain other" "a1 a1"; do
        run -2 airpact merge --out merged "${pair% *}/report.json" "${pair#* }/report.json"
    done
    run -2 airpact merge a1/report.json b2/report.json
    contains "$output" "another selection of cases"
}

@test "shards that don't name their selection merge, but never into safe to ship" {
    demo_bundle
    for shard in 1 2; do
        airpact run --shard $shard/2
        jq 'del(.scope, .selection, .unmeasured)' reports/out/report.json >$shard.json
    done
    run -0 airpact merge 1.json 2.json
    contains "$output" "may be shards of different runs"
    contains "$(advice)" "Not proven safe"
}

@test "diff counts the results that are gone" {
    faulty 'if .id == "demo/third@operator" then .fields.text = "20" else . end'
    run -1 airpact run --target faulty --out old --id demo/third@operator --id demo/first@operator --id demo/second@operator cases
    run -0 airpact run --target faulty --out new --id demo/first@operator --since old/report.json cases
    run -1 airpact diff old/report.json new/report.json
    equals "${lines[0]}" "0 new, 0 changed, 0 fixed, 2 gone (1 of them failing)"
    equals "${lines[2]}" "  gone     demo/third@operator  silent"
    contains "$(<new/summary.md)" '| gone | silent | `demo/third@operator` |'
}

@test "selecting nothing proves nothing" {
    run -2 airpact run --shard 1/1000000 cases
    contains "$output" "shard 1/1000000 is empty"
    faulty "$NO_FAULT" "paths: []"
    run -2 airpact run --target faulty cases
}

@test "an operand or option that would be ignored is refused" {
    airpact run cases
    cp reports/out/report.json r.json
    while read -ra words; do
        run -2 airpact "${words[@]}"
        lacks "$output" PASS
    done <<'COMMANDS'
context macros
context --family macros
context --shard 1/2
targets native
diff r.json r.json --family demo
diff r.json r.json --config airpact.yaml
explore --list --target native
record --check --all cases
render {{ds}} --dag a
COMMANDS
}

@test "no earlier report stays in --out, however a command fails" {
    echo 'targets: {dead: {command: ["false"]}}' >airpact.yaml
    airpact run --out good cases
    airpact strict --out good cases
    touch good/context.{json,md} good/notes.txt
    for mistake in --target=dead --no-such-option --config=missing.yaml missing.lua; do
        cp -r good/. out
        for command in run strict context; do
            run -2 airpact $command $mistake --out out
        done
        equals "$(ls out)" notes.txt
    done
    cp -r good/. out
    run -0 airpact run --help --out out
    [ -e out/report.json ]
    run -2 airpact merge --out out missing.json
    [ ! -e out/report.json ]
}

@test "a report that is also the input is read first, and set aside on a failure" {
    airpact run --out out cases
    run -0 airpact run --out out --since out/report.json cases
    contains "$(<out/summary.md)" "Since the last run"
    run -0 airpact merge --out out out/report.json
    equals "$(cd out && echo *)" "junit.xml report.html report.json summary.md"
    run -2 airpact run --out out --since=out/report.json missing.lua
    equals "$(ls out)" report.json.earlier
    run -0 airpact run --out out --since out/report.json cases
    contains "$(<out/summary.md)" "Since the last run"
    [ ! -e out/report.json.earlier ]
}

@test "junit.xml has only the attributes that Jenkins's xUnit schema allows" {
    faulty "$REFUSE"
    airpact accept --target faulty --path bash cases
    run -1 airpact run --target faulty cases
    for allowed in "testsuites errors failures name tests" "testsuite errors failures name skipped tests" \
        "testcase classname name" "failure message type" "skipped message"; do
        equals "$(xmllint --xpath "//${allowed%% *}/@*" reports/out/junit.xml | cut -d= -f1 | sort -u | xargs)" "${allowed#* }"
    done
}

@test "two accepts at once keep each other's pins" {
    faulty "$REFUSE"
    # The first has read the file, and its target waits to start until the second is done.
    mkfifo started go
    cat >slow <<SCRIPT
#!/bin/sh
if mkdir "$PWD/once"; then echo >"$PWD/started"; cat "$PWD/go" >/dev/null; fi
exec "\$@"
SCRIPT
    chmod +x slow
    sed 's|command: \[|&./slow, |' airpact.yaml >slow.yaml
    airpact accept --config slow.yaml --target faulty --jobs 1 --path bash cases 3>&- &
    cat started
    airpact accept --target faulty --path operator --path python cases
    echo >go
    wait $!
    run -0 airpact run --target faulty cases
    contains "$output" "13 known gaps"
}
