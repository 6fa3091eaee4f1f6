#!/usr/bin/env bats
# What a target says about itself: what it refuses, which rules bind it, and how it deviates.
# shellcheck disable=SC2016 # the dollars are jq's, and the backticks are the reports'

load common
load faulty

readonly WRONG='if .executed then .fields |= map_values("wrong") else . end'
readonly RENAMED='if .error then .error.type = "Oops" | .log |= map(sub("UndefinedError"; "Oops")) else . end'

report() {
    jq -c "$1" reports/out/report.json
}

# native [SETTING...]: configures the bundled runtime as the target `faulty`.
native() {
    printf '%s\n' "targets:" "  faulty:" "    command: [\"$BUILD/airpact-task\", serve${PROFILE:+, --profile, $PROFILE}]" >airpact.yaml
    printf '    %s\n' "$@" >>airpact.yaml
}

@test "refused results are counted apart in every report, and need no pins" {
    faulty "if \$scenario.task.retries == 1 then $WRONG | .log = [] else . end" "refuses: [task.retries, image]"
    run -0 airpact run --target faulty cases
    contains "$output" 'refuses 3 of 13 results, which leaves out 23.1%: 2 for `task.retries`, 1 for `image`.'
    equals "$(report '[.summary.refused, .summary.unexpected, .summary.known, .refused.share == 3 / 13, .causes]')" "[3,0,0,true,[]]"
    contains "$(<reports/out/summary.md)" "leaves out 23.1%"
    contains "$(<reports/out/report.html)" "leaves out 23.1%"
    equals "$(grep -c '<skipped message="refused: ' reports/out/junit.xml)" 3
}

@test "a pin of a refused result does no harm, and accept removes it" {
    faulty 'if $scenario.task.retries == 1 then {id, unsupported: "no"} else . end'
    airpact accept --target faulty cases
    echo "    refuses: [task.retries]" >>airpact.yaml
    run -0 airpact run --target faulty cases
    airpact accept --target faulty cases
    run -1 grep -r retried gaps*
}

@test "a key at its default value is not set" {
    cat >cases/demo/defaults.lua <<'LUA'
local t = require "airpact"
t.case "set off" { template = "{{ ds }}", paths = "operator", dag = { native = false }, image = { jinja2 = true } }
t.case "set on" { template = "{{ ds }}", paths = "operator", dag = { native = true } }
t.case "set queue" { template = "{{ ds }}", paths = "operator", task = { attributes = { queue = "q" } } }
t.case "set owner" { template = "{{ ds }}", paths = "operator", task = { attributes = { owner = "o" } } }
LUA
    native "refuses: [dag.native, image, task.attributes.queue]"
    run airpact run --target faulty cases/demo/defaults.lua
    equals "$(report '[.results[].refuses]')" '[null,"dag.native","task.attributes.queue",null]'
}

@test "a target can name the key that it refuses in its answer" {
    faulty 'if $scenario.image then {id, unsupported: "no", refuses: "image"} else . end'
    run -0 airpact run --target faulty cases
    equals "$(report .refused.keys)" '{"image":1}'
}

@test "a wrong key or rule is refused with its line and a hint" {
    while IFS='|' read -r setting message; do
        native "$setting"
        run -2 airpact targets
        contains "$output" "airpact.yaml:4"
        contains "$output" "$message"
    done <<'TABLE'
refuses: [dag.natve]|did you mean 'dag.native'?
refuses: [native]|did you mean 'dag.native'?
refuses: [dag.native.more]|'dag.native' has no keys of its own
refuses: [image.everything]|expected one of: image.jinja2, image.task_sdk
refuses: [dag.]|no key 'dag.'
refuses: ['']|a key is empty
contract: [7]|no rule '7'
contract: [all]|no rule 'all'
TABLE
}

@test "with everything refused, nothing is proved" {
    native "refuses: [fields]"
    for command in "run cases" "strict cases" context; do
        # shellcheck disable=SC2086 # the command has an operand
        run -2 airpact $command --target faulty
        contains "$output" "nothing was proved"
    done
    airpact run --target faulty cases --shard 1/2 --out 1
    airpact run --target faulty cases --shard 2/2 --out 2
    run -2 airpact merge 1/report.json 2/report.json
    contains "$output" "nothing was proved"
}

@test "merge keeps the refusals, the contract and the costs" {
    PROFILE=lenient native "refuses: [image]" "contract: [1, 3]" "deviations: [lenient-undefined, shell-quoting]"
    airpact run --target faulty cases --out whole
    airpact run --target faulty cases --shard 1/2 --out 1
    airpact run --target faulty cases --shard 2/2 --out 2
    airpact merge 1/report.json 2/report.json
    equals "$(report '[.notes, .summary]')" "$(jq -c '[.notes, .summary]' whole/report.json)"
    equals "$(report '[.contract, .refused.results]')" "[[1,3],1]"
    sed -i /contract/d airpact.yaml
    airpact run --target faulty cases --shard 2/2 --out 2
    run -2 airpact merge 1/report.json 2/report.json
    contains "$output" "another contract"
}

@test "strict and context leave out what is refused, and say so" {
    native "refuses: [task.retries, dag.undefined]" "deviations: [shell-quoting]"
    run -0 airpact strict --target faulty cases
    contains "$output" "leaves out the 16.7% that it refuses"
    native "refuses: [run.type]"
    run airpact context --target faulty
    contains "$output" "probes, which leaves out"
    equals "$(jq -c '[.rows[] | select(.group == "manual") | .cells[].status] - ["same"] | unique' reports/out/context.json)" '["refused"]'
}

@test "under --dags a refused task fails by file and line" {
    cat >orders.py <<'PYTHON'
from airflow.sdk import DAG
from airflow.providers.standard.operators.bash import BashOperator

with DAG("orders", schedule="@daily"):
    BashOperator(task_id="load", bash_command="echo {{ ds }} {{ params.v }}", params={"v": 1})
PYTHON
    native "refuses: [task.params]"
    run -1 airpact run --target faulty --dags orders.py
    contains "$output" "orders.py:5"
    contains "$output" 'does not deploy `task.params`'
}

@test "a target is held only to the rules that it names, and a breach keeps its parity" {
    faulty '.log = []'
    run -1 airpact run --target faulty --name typo cases
    equals "$(report '.results[0] | [.verdict, .rule, .parity]')" '["breach",2,"match"]'
    contains "$output" 'By parity alone, the breaches are 1 `match`.'
    faulty '.log = [] | .callbacks = []' "contract: [1, 3]"
    run -1 airpact run --target faulty --name typo cases
    equals "$(report '.results[0].rule')" 3
    faulty '{id, state: "success", executed: true, fields: $scenario.fields}' "contract: []"
    run -1 airpact run --target faulty --name typo cases
    equals "$(report '.results[0] | [.verdict, .parity]')" '["silent","silent"]'
    contains "$output" "parity alone"
}

@test "under own-error-names any failure matches a failure, and nothing else does" {
    faulty "$RENAMED"
    run -1 airpact run --target faulty --name typo cases
    DEVIATIONS=own-error-names faulty "$RENAMED"
    run -0 airpact run --target faulty --name typo cases
    equals "$(report '.results[0] | [.verdict, .excused_by]')" '["deviates",["own-error-names"]]'
    run -0 airpact strict --target faulty --path operator cases
    DEVIATIONS=own-error-names faulty '{id, state: "failed", executed: false, error: {type: "Oops"}}' "contract: []"
    run -1 airpact run --target faulty --name first cases
    equals "$(verdicts)" "3 loud"
}

@test "each deviation is charged with the results that need it" {
    PROFILE=lenient native "deviations: [lenient-undefined, null-logical-date]"
    run -0 airpact run --target faulty --family sandbox --path operator
    unseen=$(report '[.results[] | select(.target.executed and .airflow.error.type == "SecurityError")] | length')
    ((unseen > 0))
    contains "$output" "$unseen with \`SecurityError\` (the sandbox's refusal)"
    equals "$(report '.deviation_costs["null-logical-date"].results')" 0
    PROFILE=lenient native "deviations: [lenient-undefined, null-logical-date, shell-quoting]"
    run -0 airpact run --target faulty --family undefined --path bash
    equals "$(report '.deviation_costs["shell-quoting"] | [.results > 0, .unseen]')" "[true,0]"
    run -0 airpact run --target faulty "$ROOT/cases/logical_date/absent.lua" --path operator
    equals "$(report '[.results[] | select(.scenario.fields.text == "{{ logical_date }}") | .excused_by] | unique')" '[["null-logical-date"]]'
}

@test "a deviation's prediction is never shown as Airflow's answer" {
    DEVIATIONS=lenient-undefined faulty '{id, state: "success", executed: true, fields: {text: "wrong"}}'
    run -1 airpact run --target faulty --name typo cases
    equals "$(report '.results[0] | [.airflow.error.type, .predicted.fields.text]')" '["UndefinedError","to "]'
    contains "$output" "airflow   fails with UndefinedError"
    contains "$output" 'predicted "to·"'
}
