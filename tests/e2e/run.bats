#!/usr/bin/env bats
# airpact run: verdicts by parity, exit statuses and reports.
# shellcheck disable=SC2016 # the dollars are jq's

load common
load faulty

@test "the bundled runtime passes, and report.json has every result" {
    run -0 airpact run cases
    contains "$output" "PASS: 13 results, 0 unexpected"
    equals "$(verdicts)" "1 deviates, 12 match"
    equals "$(jq -c '.results[1] | [.id, .case, .family, .path]' reports/out/report.json)" \
        '["demo/first@bash","demo/first","demo","bash"]'
}

@test "one added space is silent, and is shown beside Airflow's answer" {
    faulty '(.fields.text | strings) += " "'
    run -1 airpact run --target faulty --id demo/first@operator cases
    equals "$(verdicts)" "1 silent"
    contains "$output" "silent  cases/demo/basics.lua:4  first [operator]"
    contains "$output" 'airflow   "day 2026-01-20"'
    contains "$output" 'target    "day 2026-01-20·"'
    contains "$output" "symptom   only whitespace differs"
}

@test "the printed command reruns that one result, from a path with spaces" {
    mv cases "my cases"
    faulty '(.fields.text | strings) += " "'
    run -1 airpact run --target faulty --name second "my cases"
    run -1 bash -c "$(sed -n 's/^  rerun *//p' <<<"$output" | head -n 1)"
    equals "$(verdicts)" "1 silent"
}

@test "the printed command names no file that the id finds, and keeps a path that the target leaves out" {
    faulty '(.fields.text | strings) += " "' "paths: [bash]"
    run -1 airpact run --target faulty --path operator --id macros/ds-add-crosses-a-month-end
    rerun=$(sed -n 's/^  rerun *//p' <<<"$output")
    equals "$rerun" "airpact run --target faulty --path operator --id macros/ds-add-crosses-a-month-end@operator"
    run -1 airpact merge reports/out/report.json
    contains "$output" "$rerun"$'\n'
    run -1 bash -c "$rerun"
    equals "$(verdicts)" "1 silent"
}

@test "executing where Airflow fails is silent, unless a deviation predicts it" {
    printf 'targets:\n  lax: {command: [airpact-task, serve, --profile, lenient]}\n' >airpact.yaml
    run -1 airpact run --target lax --name typo cases
    equals "$(member demo/typo@operator symptom)" "executes where Airflow fails with UndefinedError"
    run -0 airpact run --target native-lenient --name typo cases
    equals "$(verdicts)" "1 deviates"
}

@test "a deviation excuses nothing but its own prediction" {
    DEVIATIONS=lenient-undefined faulty '{id, state: "success", executed: true, fields: {text: "to None"}}'
    run -1 airpact run --target faulty --name typo cases
    equals "$(verdicts)" "1 silent"
}

@test "quoting must be declared, and must suit the value's place" {
    DEVIATIONS='' faulty "$NO_FAULT"
    run -1 airpact run --target faulty --name spaced cases
    equals "$(verdicts)" "1 silent"
    faulty ".fields.bash_command = \"echo ''a b'' 'a b'\""
    run -1 airpact run --target faulty --name spaced cases
    equals "$(verdicts)" "1 silent"
    faulty '.fields.bash_command = "echo '\''a b'\'' a\\ b"'
    run -0 airpact run --target faulty --name spaced cases
}

@test "failures are loud, grouped by cause, and come after the silent results" {
    faulty 'if .id == "demo/third@operator" then
        "DateTime object has no attribute '\''subtract'\''" as $why |
        {id, state: "failed", executed: false, callbacks: ["on_failure"],
         error: {type: "UndefinedError", message: $why, field: "text"},
         log: ["template field '\''text'\'' of X failed to render: UndefinedError: \($why)"]}
        elif .id == "demo/markup@operator" then .fields.text = "" else . end'
    run -1 airpact run --target faulty cases
    equals "$(jq -c '.causes | map(.verdict)' reports/out/report.json)" '["silent","loud"]'
    contains "$output" "\`logical_date\` has no \`subtract\`: 1 result"
    equals "$(grep -oE '^(silent|loud)  cases' <<<"$output" | xargs)" "silent cases loud cases"
}

@test "a refusal is never a pass" {
    faulty '{id, unsupported: "no such operator"}'
    run -1 airpact run --target faulty --name third cases
    equals "$(verdicts)" "1 unsupported"
}

@test "a new or changed case is unrecorded" {
    sed -i 's/day {{ ds }}/date {{ ds }}/' cases/demo/basics.lua
    echo 't.case "added" { template = "x", paths = "bash" }' >>cases/demo/basics.lua
    run -1 airpact run cases
    equals "$(verdicts)" "1 deviates, 9 match, 4 unrecorded"
    contains "$output" "unjudged  the case has changed since it was recorded"
    equals "$(jq -c '[.causes[].harm] | unique' reports/out/report.json)" '["unjudged"]'
}

@test "selecting no case proves nothing" {
    run -2 airpact run --name "no such case" cases
    mkdir empty
    run -2 airpact run empty
    run -2 airpact run --no-such-option
    run -2 airpact run --airflow 3.9 cases
    contains "$output" "nothing is recorded for Airflow 3.9; did you mean"
    [[ ! -e reports ]]
}

@test "junit.xml is well formed and agrees with report.json, whatever the text" {
    faulty '(.fields.text | strings) += "\u0000]]>\uffff"'
    run -1 airpact run --target faulty --out "out dir" cases
    equals "$(xmllint --xpath 'count(//failure)' "out dir/junit.xml")" \
        "$(jq .summary.unexpected "out dir/report.json")"
    equals "$(xmllint --xpath 'count(//testcase)' "out dir/junit.xml")" 13
    lacks "$output" $'\e'
    contains "$output" '</failure>&\x1b[2J'
}

@test "colour appears on a terminal, but not under NO_COLOR" {
    run -0 env -u NO_COLOR script -qec "airpact run cases" /dev/null
    contains "$output" $'\e[32m'
    run -0 env NO_COLOR=1 script -qec "airpact run cases" /dev/null
    lacks "$output" $'\e[3'
}

@test "both programs have --help and --version" {
    for program in airpact airpact-task; do
        run -0 "$program" --help
        contains "$output" "Usage: $program"
        run -0 "$program" --version
        [[ $output =~ ^$program\ [0-9]+\.[0-9]+ ]]
    done
    run -2 airpact rnu
    contains "$output" "did you mean 'run'?"
}
