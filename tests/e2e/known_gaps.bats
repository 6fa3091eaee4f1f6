#!/usr/bin/env bats
# Known gaps, and airpact accept.
# shellcheck disable=SC2016 # the dollars are jq's

load common
load faulty

# third_prints TEXT: a target whose one fault is that.
third_prints() {
    faulty "if .id == \"demo/third@operator\" then .fields.text = \"$1\" else . end"
}

pinned() {
    sed -n "s/^  - {id: '\([^']*\).*/\1/p" gaps.pins.yaml | xargs
}

# A fault that makes one result fail, where Airflow renders.
FAILS='{id, state: "failed", executed: false, error: {type: "KeyError", message: "x", field: "text"},
    callbacks: ["on_failure_callback"], log: ["template field \u0027text\u0027 of t failed to render: KeyError: x"]}'

@test "an accepted gap keeps the run green until it changes or is fixed" {
    third_prints "it's: #20\n\u2028"
    run -0 airpact accept --target faulty cases
    run -0 airpact run --target faulty cases
    equals "$(member demo/third@operator standing)" known
    third_prints 21
    run -1 airpact run --target faulty cases
    equals "$(member demo/third@operator standing)" changed
    third_prints 19
    run -1 airpact run --target faulty cases
    equals "$(member demo/third@operator standing)" fixed
    contains "$output" "1 unexpected (1 of them fixed)"
    run -0 airpact accept --target faulty cases
    contains "$output" "0 known gaps (0 added, 0 changed, 1 removed), from 0 causes"
}

@test "a gap whose case is gone is stale, but one that is only unselected is not" {
    third_prints 20
    airpact accept --target faulty cases
    run -0 airpact run --target faulty --name first cases
    sed -i '/"third"/d' cases/demo/basics.lua
    run -1 airpact run --target faulty cases
    contains "$output" "stale  demo/third@operator"
}

@test "accept sorts the file, and keeps reasons and unselected entries" {
    faulty '(.fields.text | strings) += "!"'
    airpact accept --target faulty --name third --reason "café: see #12" cases
    airpact accept --target faulty --name first cases
    equals "$(pinned)" \
        "demo/first@operator demo/first@python demo/third@operator"
    run -0 airpact run --target faulty --name third cases
    equals "$(member demo/third@operator reason)" "café: see #12"
}

@test "accept takes a breach only with a reason" {
    faulty '.log = []'
    run -1 airpact accept --target faulty cases
    contains "$output" "only with --reason"
    [[ ! -e gaps.yaml ]]
    run -0 airpact accept --target faulty --reason "logging comes next" cases
    run -0 airpact run --target faulty cases
}

@test "the pin of one rule's breach does not excuse a later rule's" {
    faulty '.log = []'
    airpact accept --target faulty --name typo --reason "logging comes next" cases
    faulty '.log = [] | .callbacks = []'
    run -1 airpact run --target faulty --name typo cases
    equals "$(member demo/typo@operator standing)" changed
    contains "$output" "it also breaks rule 3: on_failure_callback does not run"
    run -1 airpact accept --target faulty --name typo cases
    contains "$output" "only with --reason"
    airpact accept --target faulty --name typo --reason "and then callbacks" cases
    run -0 airpact run --target faulty --name typo cases
    equals "$(member demo/typo@operator got)" "rules [2, 3], UndefinedError"
}

@test "a breach's pin of format 1 holds for its first rule, until accept pins them all" {
    local only=(--target faulty --name typo --path operator cases)
    echo "gaps: [{id: demo/typo@operator, verdict: breach, got: 'rule 2, UndefinedError', reason: later}]" >gaps.yaml
    faulty '.callbacks = []'
    run -1 airpact run "${only[@]}"
    faulty '.log = [] | .callbacks = []'
    run -0 airpact run "${only[@]}"
    airpact accept "${only[@]}"
    contains "$(<gaps.pins.yaml)" "rules [2, 3], UndefinedError"
}

@test "accept refuses after a crash or a timeout" {
    faulty crash
    run -1 airpact accept --target faulty --reason any cases
    faulty hang "timeout: 2"
    run -1 airpact accept --target faulty --reason any cases
    [[ ! -e gaps.yaml ]]
}

@test "a mistake in the file is given with its line" {
    faulty "$NO_FAULT"
    printf 'gaps:\n  - id: demo/third@operator\n    verdict: loud\n    got: X\n' >gaps.yaml
    run -2 airpact run --target faulty cases
    contains "$output" "gaps.yaml:2: this gap has no reason"
}

@test "accept writes through a link, and leaves it a link" {
    faulty '.fields[] += " "'
    mkdir shared
    echo "format: 1" >shared/gaps.yaml
    ln -s shared/gaps.yaml gaps.yaml
    run -0 airpact accept --target faulty --name third cases
    [[ -L gaps.yaml ]]
    contains "$(<shared/gaps.pins.yaml)" demo/third@operator
}

@test "one cause has one entry, whose edits and comments last" {
    faulty '(.fields.text | strings) += " "'
    airpact accept --target faulty --reason "trailing space" --link https://example.com/1 cases
    equals "$(grep -c 'cause:' gaps.yaml)" 1
    (($(pinned | wc -w) > 3))
    sed -i 's/trailing space/edited/; $a # a comment' gaps.yaml
    cp gaps.yaml before.yaml
    faulty '(.fields.text | strings) += "  "'
    run -1 airpact run --target faulty cases
    run -0 airpact accept --target faulty cases
    cmp gaps.yaml before.yaml
    run -0 airpact run --target faulty cases
    equals "$(member demo/third@operator reason) $(member demo/third@operator link)" "edited https://example.com/1"
}

@test "a reason for new gaps leaves the known and the changed ones alone" {
    faulty '(.fields.text | strings) += " "'
    airpact accept --target faulty --name third --reason old cases
    faulty '(.fields.text | strings) += "  "'
    run -0 airpact accept --target faulty --reason new cases
    contains "$output" "1 changed"
    lacks "$output" "were not used"
    run -0 airpact accept --target faulty --reason later cases
    contains "$output" "--reason and --link were not used"
    run -0 airpact run --target faulty cases
    equals "$(member demo/third@operator reason) $(member demo/first@operator reason)" "old new"
    # Without its other reason, a result has its cause's.
    sed -i "/: 'new'/d" gaps.yaml
    run -0 airpact run --target faulty cases
    equals "$(member demo/first@operator reason)" old
}

@test "a deleted entry, and missing or broken pins, excuse nothing" {
    third_prints 20
    airpact accept --target faulty --reason kept cases
    cp gaps.yaml whole.yaml
    sed -i '/cause:/,$d' gaps.yaml
    run -1 airpact run --target faulty cases
    equals "$(member demo/third@operator standing)" new
    cp whole.yaml gaps.yaml
    sed -i 's/verdict: silent/verdict: match/' gaps.pins.yaml
    run -2 airpact run --target faulty cases
    contains "$output" "gaps.pins.yaml:5: a gap is silent"
    rm gaps.pins.yaml
    run -1 airpact run --target faulty cases
    contains "$output" "gaps.pins.yaml is missing"
    airpact accept --target faulty --name first cases
    airpact accept --target faulty cases
    cmp gaps.yaml whole.yaml
    run -0 airpact run --target faulty cases
}

@test "accept --from starts no target, and takes one cause at a time" {
    faulty "if .id == \"demo/third@operator\" then $FAILS
        elif .id == \"demo/first@operator\" then .fields.text = \"?\" else . end"
    run -1 airpact run --target faulty cases
    report=reports/out/report.json
    key=$(jq -r '.results[] | select(.id == "demo/third@operator") | .feature // .cause' $report)
    mv airpact.yaml working.yaml
    sed 's/command: .*/command: ["false"]/' working.yaml >airpact.yaml
    run -2 airpact accept --from $report --target native
    contains "$output" "it is of another target"
    run -2 airpact accept --from $report --cause nothing
    run -0 airpact accept --from $report --cause "$key" --reason one
    equals "$(pinned)" demo/third@operator
    run -0 airpact accept --from $report --reason rest
    run -0 airpact run --config working.yaml --target faulty cases
    equals "$(member demo/third@operator reason) $(member demo/first@operator reason)" "one rest"
}

@test "a gap that was loud becomes silent only with its own consent" {
    faulty "if .id == \"demo/third@operator\" then $FAILS else . end"
    airpact accept --target faulty --reason fails cases
    third_prints 20
    run -1 airpact accept --target faulty --reason any cases
    contains "$output" "only with --allow-silent"
    run -1 airpact run --target faulty cases
    run -0 airpact accept --target faulty --allow-silent cases
    run -0 airpact run --target faulty cases
}

@test "a quarantined case may crash, is in every report, and may not go wrong unseen" {
    faulty crash
    run -2 airpact accept --target faulty --quarantine demo/second cases
    run -2 airpact accept --target faulty --quarantine demo/secnod --reason segfault cases
    run -0 airpact accept --target faulty --quarantine demo/second --reason segfault cases
    run -0 airpact accept --target faulty cases
    run -0 airpact run --target faulty cases
    contains "$output" "demo/second@operator (crash this time): segfault"
    for report in summary.md junit.xml report.json report.html; do
        contains "$(<reports/out/$report)" segfault
    done
    run -2 airpact run --target faulty --id demo/second@operator cases
    contains "$output" "nothing was proved: only quarantined cases ran"
    faulty "$NO_FAULT"
    run -0 airpact run --target faulty cases
    equals "$(jq -r .advice reports/out/report.json)" "Not proven safe: a case is quarantined."
    faulty 'if .id == "demo/second@operator" then {id, state: "success", executed: true, fields: {text: "?"}} else . end'
    run -1 airpact run --target faulty cases
}

@test "a quarantined case that is gone is stale, until accept removes it" {
    faulty "$NO_FAULT"
    run -0 airpact accept --target faulty --quarantine demo/second --reason segfault cases
    sed -i s/second/secnod/ gaps.yaml
    run -1 airpact run --target faulty cases
    equals "$(jq -r '.stale[]' reports/out/report.json)" demo/secnod
    run -0 airpact accept --target faulty cases
    run -0 airpact run --target faulty cases
}

@test "each release of Airflow has its own pins, once it is accepted" {
    cp -r "$ROOT/tests/stored/0.1.0/." .
    sed 's/, --profile, lenient//' airpact.yaml >mended.yaml
    set -- --config mended.yaml --target shop --airflow 2.11
    airpact accept --target shop
    run -0 airpact run --target shop --airflow 2.11 --no-analysis
    run -1 airpact run "$@" --no-analysis
    contains "$output" "3 unexpected (3 of them fixed)"
    run -0 airpact accept "$@"
    run -0 airpact run "$@" --no-analysis
    run -0 airpact run --target shop --no-analysis
    contains "$output" "6 known gaps"
}
