#!/usr/bin/env bats
# ci/nightly and the GitHub action, on the demo cases.

load common
load faulty

nightly() {
    AIRPACT_BUILD=$BUILD AIRPACT_VERSIONS=3.3 GITHUB_ACTIONS='' "$ROOT/ci/nightly" "$@" cases
}

@test "a regressed target turns the night red, and the summary leads with what is new" {
    faulty "$NO_FAULT"
    run -0 nightly --only targets
    faulty 'if .id == "demo/third@operator" then .fields.text = "20" else . end'
    run -1 nightly --only targets --only strict
    contains "$output" "| run faulty | FAILED | 1 |"
    contains "$output" "| run native | passed | 0 |"
    contains "$output" "| strict native | passed | 0 |"
    equals "$(grep -A2 '^### Since' reports/out/faulty/summary.md | xargs)" "### Since the last run **1 new, 0 changed, 0 fixed**"
    contains "$(<reports/out/nightly/summary.md)" "| new | match → silent | \`demo/third@operator\` |"
}

@test "a drifted recording turns the night red" {
    sed -i 's/next 2026-01-21/next 2026-01-22/g' cases/recordings/3.3/demo/basics.jsonl
    run -1 nightly --only drift
    contains "$output" "drift: demo/second"
    contains "$output" "| drift 3.3 | FAILED | 1 |"
}

@test "strict only informs" {
    faulty '{id, unsupported: "no"}'
    run -0 nightly --only strict
    contains "$output" "| strict faulty | for information | 2 |"
}
