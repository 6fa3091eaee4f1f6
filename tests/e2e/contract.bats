#!/usr/bin/env bats
# Each rule of the render contract, broken by a target.
# shellcheck disable=SC2016 # the dollars are jq's

load common
load faulty

# breaks RULE NAME FAULT: the cases called NAME all breach that rule on a target with that fault.
breaks() {
    faulty "$3"
    run -1 airpact run --target faulty --name "$2" "${CASES:-cases}"
    equals "$(jq -c '[.results[] | [.verdict, .rule]] | unique' reports/out/report.json)" "[[\"breach\",$1]]"
}

# failing TYPE MESSAGE: a fault that fails the task as the contract asks.
failing() {
    echo "(\$scenario.fields | keys[0]) as \$field | {id, state: \"failed\", executed: false,
        callbacks: [\"on_failure\"], error: {type: \"$1\", message: \"$2\", field: \$field},
        log: [\"template field '\(\$field)' of X failed to render: $1: $2\"]}"
}

readonly RAW='{id, state: "success", executed: true, fields: $scenario.fields}'

@test "rule 1: raw text reaches the task" {
    breaks 1 first "$RAW"
    breaks 1 typo "$RAW"
}

@test "rule 1: a failed render still executes" {
    breaks 1 typo '.executed = true | .fields = {text: ""}'
}

@test "rule 2: the log line is missing, late, vague or wrong" {
    breaks 2 typo '.log = []'
    breaks 2 typo '.log = ["Traceback (most recent call last):"] + .log'
    breaks 2 typo '.log[0] |= sub("field .text."; "fields") | del(.error.field)'
    breaks 2 typo '.log[0] |= sub("UndefinedError"; "Exception")'
    breaks 2 retried '.log[0] |= sub("field .b"; "field \u0027a") | .error.field = "a"'
}

@test "rule 2: the message runs over several lines" {
    breaks 2 typo '.error.message += "\nmore" | .log = [.log[0], "more"]'
    breaks 2 typo '.error.message += "\nmore" | .log = [.log[0] + "\nmore"]'
}

@test "rule 2: the line may keep its line end, share an entry with the trace, or shorten the message" {
    faulty '.error.message += "\nmore" | .log = [.log[0] + " more\r\nTraceback (most recent call last):\n"]'
    run -0 airpact run --target faulty --name typo cases
    faulty '.error.message += "\nmore"'
    run -0 airpact run --target faulty --name typo cases
}

@test "rule 2: a runtime may put its own prefix before the line" {
    faulty '.log |= map("[mine] " + .)'
    run -0 airpact run --target faulty --name typo cases
}

@test "rule 3: retries and the callback" {
    breaks 3 retried '.state = "failed"'
    breaks 3 retried '.callbacks = ["on_failure"]'
    breaks 3 typo '.callbacks = []'
    breaks 3 typo '.callbacks += .callbacks'
    breaks 3 first '.callbacks = ["on_failure"]'
}

@test "rule 3: no callback is owed where Airflow runs none" {
    faulty '.callbacks = []'
    run -0 airpact run --target faulty --name "None breaks a typed Param" "$ROOT/cases/params/validation.lua"
}

@test "rule 3: a broken map_index_template fails a task that has executed" {
    CASES=$ROOT/cases/context/run.lua breaks 3 "an unknown name in map_index_template" \
        '.state = "success" | .callbacks = [] | del(.error)'
}

@test "what either database gives is a match, and nothing else is" {
    local cases=(--name "a whole float stays" "$ROOT/cases/xcom/values.lua")
    faulty '.fields[] = "3"'
    run -0 airpact run --target faulty "${cases[@]}"
    equals "$(verdicts)" "3 match"
    faulty '.fields[] = "3.00"'
    run -1 airpact run --target faulty "${cases[@]}"
    equals "$(verdicts)" "3 silent"
    faulty ".fields[] = \"{'id': {'a': 2, 'b': 1}, 'rows': 1}\""
    run -0 airpact run --target faulty --path operator --name "order of keys" "$ROOT/cases/xcom/values.lua"
}

@test "rule 4: without Jinja2, only a runtime that uses it may fail" {
    ENGINE=jinja2 faulty "$(failing ModuleNotFoundError "no jinja2")"
    run -0 airpact run --target faulty --name "bare image" cases
    equals "$(verdicts)" "1 match"
    ENGINE=jinja2 breaks 4 "bare image" "$RAW"
    ENGINE=jinja2 breaks 4 "bare image" "$NO_FAULT"
    faulty "$(failing ModuleNotFoundError "no jinja2")"
    run -1 airpact run --target faulty --name "bare image" cases
    equals "$(verdicts)" "1 loud"
}

@test "rule 5: every command of the bundled shell family is put to real bash, and counted" {
    run -0 airpact run "$ROOT/cases/shell"
    local report=reports/out/report.json
    equals "$(jq -c '[.results[] | select(.target.executed) | .ran_in_bash] | unique' $report)" "[true]"
    contains "$output" "Executed $(jq '[.results[] | select(.target.executed)] | length' $report) commands"
}

@test "rule 5: real bash shows a value that runs, or that arrives changed" {
    local CASES=$ROOT/cases/shell
    local bare='($scenario.dag.params.v | @sh) as $v |
        .fields.bash_command = ($scenario.fields.bash_command | split("{{ params.v }}") | join($v))'
    breaks 5 "a second command stays text in single quotes" "$bare"
    contains "$output" "a value runs as a command in bash"
    breaks 5 "a value with spaces stays text in double quotes" "$bare"
    contains "$output" "a value does not reach bash intact"
    [[ ! -e M ]]
}

@test "rule 5: a value may be refused only where no escaping is safe" {
    local CASES=$ROOT/cases/shell
    breaks 5 "a second command stays text in a heredoc" "$(failing ValueError unsafe)"
    breaks 5 "a number passes in arithmetic" "$(failing ValueError unsafe)"
    run -0 airpact run --target faulty --name "a command never runs from" "$CASES"
    equals "$(verdicts)" "8 deviates"
}

@test "shell-quoting takes any spelling that bash reads back, and no other" {
    local spell='.fields.bash_command = "printf \u0027[%s]\u0027 "'
    faulty "$spell"' + "a#b~c!\\ d"'
    run -0 airpact run --target faulty --name "signs inside a word" "$ROOT/cases/shell/words.lua"
    equals "$(verdicts)" "1 deviates"
    CASES=$ROOT/cases/shell/words.lua breaks 5 "a leading hash" "$spell"' + "#1 end"'
}

# answers NAME COMMAND: prints the verdict on a target that gives that command for the case NAME.
answers() {
    faulty "{id, state: \"success\", executed: true, callbacks: [],
        fields: {bash_command: $(jq -n --arg command "$2" '$command')}}"
    airpact run --target faulty --id "shell/${1// /-}" "$ROOT/cases/shell" >/dev/null || true
    jq -r '.results[] | [.verdict, .rule // empty] | join(" ")' reports/out/report.json
}

readonly SHOW="printf '[%s]'"

@test "shell-quoting takes the author's literals quoted or left alone" {
    local name="a list that holds its own words joined"
    equals "$(answers "$name" "$SHOW a b 'a b'")" deviates
    equals "$(answers "$name" "$SHOW 'a b a b'")" deviates
    equals "$(answers "a flag that is chosen" "$SHOW --full --threads 4 end")" match
    equals "$(answers "a flag that is chosen" "$SHOW '--full --threads 4' end")" deviates
    equals "$(answers "a flag that is not chosen" "$SHOW  end")" match
    equals "$(answers "a flag that is not chosen" "$SHOW '' end")" deviates
    equals "$(answers "empty data after a literal" "$SHOW --name '' end")" deviates
    equals "$(answers "an empty item joined" "$SHOW a '' b")" deviates
    equals "$(answers "a literal that starts with a space" "$SHOW  -v end")" match
    equals "$(answers "several words from one string by join" "$SHOW --threads 4 ';touch' M end")" deviates
}

@test "rule 5: data beside a literal may not split, vanish, change or run" {
    local name="a list that holds its own words joined"
    equals "$(answers "$name" "$SHOW a b a b")" "breach 5"
    equals "$(answers "$name" "$SHOW a b 'a  b'")" "breach 5"
    equals "$(answers "data beside a literal space stays one word" "$SHOW --threads 4 ';touch' M  end")" "breach 5"
    equals "$(answers "several words from one string by join" "$SHOW --threads 4 ;touch M end")" "breach 5"
    equals "$(answers "an empty value stays text in a bare word" "$SHOW  end")" "breach 5"
    equals "$(answers "empty data after a literal" "$SHOW --name  end")" "breach 5"
    equals "$(answers "an empty item joined" "$SHOW a  b")" "breach 5"
}

@test "rule 5: part of an inner shell's script may be refused, and may not run" {
    local CASES=$ROOT/cases/shell/inner_shells.lua
    faulty "$(failing UnsafeValueError unsafe)"
    run -1 airpact run --target faulty "$CASES"
    equals "$(jq -c '[.results[] | [(.name | startswith("a value never runs")), .verdict]] | unique' \
        reports/out/report.json)" '[[false,"breach"],[true,"deviates"]]'
    equals "$(answers "a value never runs from a script for bash" 'bash -c "echo a[\$(touch M)]"')" "breach 5"
    contains "$(jq -r '.results[].cause' reports/out/report.json)" "a value runs as a command"
}

@test "rule 6: macros and logical_date are in the context" {
    breaks 6 second "$(failing UndefinedError "'macros' is undefined")"
    breaks 6 third "$(failing UndefinedError "'logical_date' is undefined")"
}
