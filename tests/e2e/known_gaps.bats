#!/usr/bin/env bats
# Known gaps, and airpact accept.
# shellcheck disable=SC2016 # the dollars are jq's

load common
load faulty

# third_prints TEXT: a target whose one fault is that.
third_prints() {
    faulty "if .id == \"demo/third@operator\" then .fields.text = \"$1\" else . end"
}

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
    run -0 airpact accept --target faulty cases
    contains "$output" "0 known gaps (0 added, 0 changed, 1 removed)"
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
    equals "$(sed -n 's/^  - id: //p' gaps.yaml | xargs)" \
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
    contains "$(<shared/gaps.yaml)" demo/third@operator
}
