#!/usr/bin/env bats
# The GitHub action's script, and its annotations.

load common
load faulty

# action [INPUT=VALUE...]: one use of the action, on a small shard.
action() {
    env AIRPACT_BUILD="$BUILD" GITHUB_STEP_SUMMARY=job.md GITHUB_OUTPUT=outputs RUNNER_TEMP=temp \
        INPUT_TARGET=faulty INPUT_OUT="my reports" INPUT_SHARD=1/400 "$@" "$ROOT/ci/action"
}

@test "action.yml declares each input that the script reads, and hands it over" {
    local definition variable input
    definition=$(<"$ROOT/action.yml")
    while read -r variable; do
        input=${variable#INPUT_}
        contains "$definition" $'\n'"  ${input,,}:"$'\n'
        contains "$definition" "$variable: \${{ inputs.${input,,} }}"
    done < <(grep -o 'INPUT_[A-Z]*' "$ROOT/ci/action" | sort -u)
    contains "$definition" "name: \${{ steps.airpact.outputs.artifact }}"
}

@test "it annotates root causes in the caller's configuration, and keeps the status" {
    faulty '(.fields.text | strings) += "\n::warning::100%"'
    run -1 action
    [[ $(grep -m 1 '^::' <<<"$output") =~ ^::error\ file=airpact.yaml,line=[0-9]+,title=silent.*Fix:.*100%25 ]]
    equals "$(grep -c '^::error' <<<"$output")" "$(jq '[(.causes | length), 10] | min' "my reports/report.json")"
    equals "$(grep -c '^ *::warning' <<<"$output" || true)" 0
    contains "$(<job.md)" "## FAIL: faulty against Airflow 3.3"
}

@test "a cause that the caller's own case shows is annotated there" {
    faulty 'if .id == "demo/third@operator" then .fields.text = "x" else . end'
    run -1 airpact run --annotate --target faulty cases
    [[ $(grep '^::' <<<"$output") =~ ^::error\ file=cases/demo/basics.lua,line=[0-9]+,title=silent ]]
}

@test "since needs no first report, and two uses get two artifacts" {
    faulty "$NO_FAULT"
    run -0 action INPUT_SINCE=last/report.json
    contains "$(<job.md)" "There is no earlier report yet"
    mv "my reports" last
    faulty '(.fields.text | strings) += "!"'
    run -1 action INPUT_SINCE=last/report.json
    contains "$(<job.md)" "### Since the last run"
    equals "$(sort -u outputs | grep -c '^artifact=airpact-faulty-')" 2
}

@test "strict adds its answer, and fails a step that would pass" {
    run -0 action INPUT_TARGET=native-lenient INPUT_STRICT=true
    contains "$(<job.md)" "    Ready"
    # shellcheck disable=SC2016 # the dollar is jq's
    faulty 'if .error.type == "UndefinedError" then .error.type = "KeyError" else . end'
    airpact accept --target faulty --shard 1/400 --reason "another name for the error"
    run -0 action
    run ! action INPUT_STRICT=true
    run -2 action INPUT_STRICT=yes
}
