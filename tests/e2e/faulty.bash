# For tests that run the demo cases on a target with a fault.

export NO_FAULT="(.)"

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cp -r "$ROOT/tests/e2e/fixtures/cases" .
    # A number of seconds that no other process on the machine is sleeping for.
    MARK=9$$$BATS_TEST_NUMBER
}

# faulty FAULT [SETTING...]: configures the target `faulty`. See fixtures/faulty-target.
faulty() {
    jq -n --arg script "$ROOT/tests/e2e/fixtures/faulty-target" --arg runtime "$BUILD/airpact-task" \
        --arg fault "$1" -r '"targets:\n  faulty:\n    command: \([$script, $runtime, $fault])"' >airpact.yaml
    printf '    %s\n' "deviations: [${DEVIATIONS-shell-quoting}]" "known: gaps.yaml" \
        "env: {MARK: $MARK, ENGINE: ${ENGINE:-own}}" "${@:2}" >>airpact.yaml
}

# member ID KEY: from the last report.
member() {
    jq -r --arg id "$1" --arg key "$2" '.results[] | select(.id == $id) | .[$key]' reports/out/report.json
}

verdict() {
    member "$1" verdict
}

# Every verdict of the last report, with its count.
verdicts() {
    jq -r '[.results[].verdict] | group_by(.) | map("\(length) \(.[0])") | join(", ")' reports/out/report.json
}
