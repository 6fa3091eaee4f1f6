#!/usr/bin/env bats
# airpact scoreboard, and the nightly step that runs third-party tools for it.
# shellcheck disable=SC2016 # faults are jq filters

load common
load faulty

PROBES=$ROOT/cases/features/1_fields.lua

# measure NAME FAULT [OPTION...]: NAME.json, the report of a target with that name and fault.
measure() {
    faulty "$2"
    sed -i "s,^  faulty:,  \"$1\":," airpact.yaml
    run airpact run --target "$1" --path operator --no-analysis "${@:3}" "$PROBES"
    mv reports/out/report.json "${1//[^a-z]/}.json"
}

# row HEADING: its cells in the Markdown.
row() {
    grep -F "| $1 |" board/scoreboard.md | cut -d '|' -f 3- | sed 's/^ //; s/ |$//'
}

@test "a fault counts against a target, and a refusal is shown apart" {
    measure sound "$NO_FAULT"
    measure wrong 'if .id | test("a-string-in-a-list") then .fields = $scenario.fields else . end'
    measure picky 'if .id | test("a-string-in-a-") then {id, unsupported: "no", refuses: "fields"} else . end'
    run -0 airpact scoreboard -o board sound.json wrong.json picky.json
    equals "$(row nested-fields)" "✓ passes, 2 of 2 | ✗ fails, 1 of 2 | refused"

    local all everyday
    all=$(jq .summary.results sound.json)
    everyday=$(jq '[.features[] | select(.tier == "everyday")] | length' sound.json)
    local fewer=$((everyday - 1)) rest
    rest="$(($(airpact features | cut -f 2 | grep -c everyday) - everyday)) not run"
    equals "$(row "Passing features: everyday")" \
        "$everyday of $everyday; $rest | $fewer of $everyday; $rest | $fewer of $fewer; 1 refused; $rest"
    local share=$(((200 + all / 2) / all))
    equals "$(row "Share of results refused")" "0% | 0% | $share%"
    equals "$(xmllint --xpath 'string(/*/@aria-label)' board/badge-picky.svg)" \
        "Airflow 3.3 templates, $fewer of $fewer everyday features ($rest), $share% of results refused"
    contains "$(<board/scoreboard.html)" '<td class="bad">✗ fails, 1 of 2</td>'
}

@test "a badge is green only when every everyday feature ran" {
    measure sound "$NO_FAULT"
    airpact run --target native --tier everyday --out whole
    run -0 airpact scoreboard -o board sound.json whole/report.json
    contains "$(<board/badge-native.svg)" "#167a4c"
    lacks "$(<board/badge-sound.svg)" "#167a4c"
}

@test "a target's name stays text, and its badge stays in the folder" {
    measure '../<b>|x' "$NO_FAULT"
    run -0 airpact scoreboard -o board bx.json
    equals "$(cd board && echo *.svg)" "badge-..%2F%3Cb%3E%7Cx.svg"
    lacks "$(<board/scoreboard.html)" "<b>"
    equals "$(grep -m 1 Measure board/scoreboard.md | sed 's/\\|//' | tr -cd '|')" '|||'
}

@test "reports that can't be compared are refused, and nothing is written" {
    measure sound "$NO_FAULT"
    measure part "$NO_FAULT" --shard 1/2
    measure old "$NO_FAULT" --airflow 2.11
    run -2 airpact scoreboard -o board sound.json sound.json
    contains "$output" "an earlier report is of the target 'sound' too"
    run -2 airpact scoreboard -o board part.json
    contains "$output" "join them with airpact merge"
    run -2 airpact scoreboard -o board sound.json old.json
    contains "$output" "old.json: it compares with Airflow 2.11"
    run -2 airpact scoreboard -o board
    [[ ! -e board ]]
}

@test "a scoreboard that fails leaves no earlier one, and spares another tool's badge" {
    measure sound "$NO_FAULT"
    mkdir board
    echo '<svg/>' >board/badge-coverage.svg
    for mistake in missing.json --no-such-option; do
        airpact scoreboard -o board sound.json
        run -2 airpact scoreboard -o board "$mistake"
        equals "$(ls board)" badge-coverage.svg
    done
}

@test "a third-party tool's differences don't fail the night, and one that can't be had does" {
    export AIRPACT_BUILD=$BUILD
    AIRPACT_TOOLS=minijinja run -0 "$ROOT/ci/nightly" --only scoreboard "$ROOT/cases/filters/escaping.lua"
    equals "$(jq -c '[.greeting.name, .summary.match > 0, .summary.silent > 0]' \
        reports/out/scoreboard/minijinja/report.json)" '["MiniJinja",true,true]'
    contains "$(<reports/out/nightly/summary.md)" "| Measure | native | minijinja |"
    AIRPACT_TOOLS=missing run -1 "$ROOT/ci/nightly" --only scoreboard cases
    contains "$output" "missing could not be measured"
    contains "$(<reports/out/nightly/summary.md)" $'| Measure | native |\n'
}
