#!/usr/bin/env bats
# airpact.yaml.

load common

# refused YAML MESSAGE
refused() {
    printf '%b' "$1" >airpact.yaml
    run -2 airpact targets
    contains "$output" "$2"
}

@test "each mistake is given with its file, line and cause" {
    refused 'targets:\n  a:\n    comand: [x]\n' "airpact.yaml:3: unknown key 'comand'; did you mean 'command'?"
    refused 'targets:\n  a:\n    command: x serve\n' "airpact.yaml:3: command must be a list"
    refused 'targets:\n  a: {timeout: 1}\n' "airpact.yaml:2: the target 'a' needs either a command or an adapter"
    refused 'targets:\n  a: {command: [x], timeout: 10s}\n' "timeout must be a number of seconds"
    refused 'targets:\n  a: {command: [x], deviations: [shell-quotes]}\n' "did you mean 'shell-quoting'?"
    refused 'targets:\n  a: {command: [x]}\n  a: {command: [y]}\n' "airpact.yaml:3: 'a' is given twice"
    refused 'targets:\n  native: {command: [x]}\n' "the target 'native' is built in"
    refused 'targets:\n\ta: 1\n' "airpact.yaml:2: not valid YAML"
    contains "$output" "indent with spaces, not tabs"
    refused "targets: $(printf '[%.0s' {1..1000})" "nested deeper than 64 levels"
}

@test "a BOM and CRLF change nothing" {
    printf '\xef\xbb\xbftargets:\r\n  "café":\r\n    command: [x]\r\n' >airpact.yaml
    run -0 airpact targets
    equals "$(xargs <<<"$output")" "native native-lenient café"
}

@test "paths are taken from the file's folder" {
    mkdir "my runtime"
    printf '#!/bin/sh\nexec airpact-task serve\n' >"my runtime/serve"
    chmod +x "my runtime/serve"
    printf 'targets:\n  mine: {command: [./serve]}\n' >"my runtime/airpact.yaml"
    run -0 airpact run --config "my runtime/airpact.yaml" --target mine --name first "$ROOT/tests/e2e/fixtures/cases"
}

@test "an unknown target is named with the nearest one" {
    run -2 airpact run --target nativ
    contains "$output" "did you mean 'native'?"
}

@test "a target's families and paths apply unless the command line chooses" {
    printf 'targets:\n  part: {command: [airpact-task, serve], families: [sandbox], paths: [python]}\n' >airpact.yaml
    local ran='[.results[] | [.family, .path]] | unique'
    run -0 airpact run --target part --no-analysis
    equals "$(jq -c "$ran" reports/out/report.json)" '[["sandbox","python"]]'
    run -0 airpact run --target part --path operator undefined
    equals "$(jq -c "$ran" reports/out/report.json)" '[["undefined","operator"]]'
}
