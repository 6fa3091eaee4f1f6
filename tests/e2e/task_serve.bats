#!/usr/bin/env bats
# airpact-task serve, and the program's arguments.

load common
load task

@test "it greets, then answers each scenario in order" {
    run -0 airpact-task serve <<<'{"id": "a", "fields": {"sql": "{{ ds }}"}}
{"id": "b", "fields": {"sql": "{{ x }}"}}'
    equals "$(jq -c '[.protocol, .name, .engine]' <<<"${lines[0]}")" '[1,"airpact-task","own"]'
    equals "${lines[1]}" '{"id": "a", "state": "success", "executed": true, "fields": {"sql": "2026-01-20"}, "log": [], "callbacks": []}'
    equals "$(jq -c 'del(.log)' <<<"${lines[2]}")" \
        "{\"id\":\"b\",\"state\":\"failed\",\"executed\":false,\"error\":{\"type\":\"UndefinedError\",\"message\":\"'x' is undefined\",\"field\":\"sql\"},\"callbacks\":[\"on_failure\"]}"
}

@test "each answer is flushed before the next scenario comes" {
    coproc airpact-task serve 3>&-
    read -r -t 20 _ <&"${COPROC[0]}"
    for id in one two; do
        echo "{\"id\": \"$id\", \"fields\": {}}" >&"${COPROC[1]}"
        read -r -t 20 answer <&"${COPROC[0]}"
        equals "$(jq -r .id <<<"$answer")" "$id"
    done
    kill "$COPROC_PID"
}

@test "a malformed line gets its cause, and the next is served" {
    {
        printf '%s\n' 'not json' '[1]' '{"id": "k", "fields": {}, "rnu": {}}' '' $'{"id": "\xff"}'
        head -c 70000000 /dev/zero
        printf '\n{"id": "last", "fields": {"a": "{{ 1 }}"}}'
    } >input
    run -0 observe '"\(.id) \(.unsupported // .fields.a)"' <input
    equals "${#lines[@]}" 6
    contains "${lines[0]}" "the line is not JSON"
    contains "${lines[1]}" "must be an object"
    contains "${lines[2]}" "k malformed scenario: unknown key 'rnu'"
    contains "${lines[3]}" "not valid UTF-8"
    contains "${lines[4]}" "longer than the limit of 64 MiB"
    equals "${lines[5]}" "last 1"
}

@test "it never executes the command, and reads no variables from its environment" {
    AIRFLOW_VAR_X=outside run -0 observe .fields.bash_command \
        <<<'{"path": "bash", "fields": {"bash_command": "touch made {{ var.value.get(\"x\", \"a b\") }}"}}'
    equals "$output" "touch made a b"
    [[ ! -e made ]]
}

@test "a literal command is the author's, and an XCom reference is one value" {
    run -0 observe '.fields.bash_command // .error.type' <<'END'
{"path": "bash", "fields": {"bash_command": {"$literal": "echo {{.Names}}"}}}
{"path": "bash", "fields": {"bash_command": {"$xcom": {"task": "a"}}}, "xcoms": {"a": {"return_value": "echo a; b"}}}
{"path": "bash", "fields": {"bash_command": {"$xcom": {"task": "a"}}}, "xcoms": {"a": {"return_value": [1]}}}
END
    equals "$output" $'echo {{.Names}}\n\'echo a; b\'\nAttributeError'
}

@test "native rendering is no way round the quoting" {
    run -0 observe '.fields.bash_command // .error.type' <<'END'
{"path": "bash", "dag": {"native": true, "params": {"v": "a; b"}}, "fields": {"bash_command": "echo {{ params.v }}"}}
{"path": "bash", "dag": {"native": true, "params": {"v": "\"a; b\""}}, "fields": {"bash_command": "{{ params.v }}"}}
{"path": "bash", "dag": {"native": true, "params": {"v": "a; b"}}, "fields": {"bash_command": "'echo {{ params.v }}'"}}
{"path": "bash", "dag": {"native": true, "params": {"v": "a; b"}}, "fields": {"bash_command": "{{ '\"' ~ params.v ~ '\"' }}"}}
{"path": "bash", "dag": {"native": true, "params": {"v": "a; b"}}, "fields": {"bash_command": "{% macro m() %}'x {{ params.v }}'{% endmacro %}echo {{ m() }}"}}
END
    equals "$output" $'echo \'a; b\'\n\'a; b\'\nUnsafeValueError\nUnsafeValueError\necho \'x a; b\''
}

@test "the lenient profile empties a bare name and gives a missing logical_date as None" {
    scenario='{"fields": {"a": "[{{ x }}] {{ logical_date }}"}, "run": {"type": "asset_triggered", "logical_date": null}}'
    equals "$(observe .fields.a --profile lenient <<<"$scenario")" "[] None"
    equals "$(AIRPACT_PROFILE=lenient observe .fields.a <<<"$scenario")" "[] None"
    equals "$(AIRPACT_PROFILE=lenient observe .error.type --profile strict <<<"$scenario")" UndefinedError
}

@test "fields hold real secrets, and the error and the log do not" {
    secrets='"connections": {"db": "postgres://app:hunter22@db.invalid/shop"}, "variables": {"api_token": "tok-12345", "zone": "europe"}'
    equals "$(observe .fields.a <<<"{\"fields\": {\"a\": \"{{ conn.db.password }}\"}, $secrets}")" hunter22
    run -0 observe '.error.message, .log[]' \
        <<<"{\"fields\": {\"a\": \"hunter22 {{ {}[conn.db.password ~ var.value.api_token ~ var.value.zone].x }}\"}, $secrets}"
    contains "${lines[0]}" "***europe"
    contains "${lines[1]}" "***europe"
    contains "${lines[3]}" "*** {{"
    lacks "$output" hunter22
    lacks "$output" tok-12345
}

@test "a secret is masked where a message or an excerpt cuts it" {
    secret=$(seq -s - 1000 1999)
    run -0 observe '.error.message, .log[]' < <(jq -nc --arg s "$secret" \
        '{fields: {a: "\($s) {{ {}[var.value.password].x }}"}, variables: {password: $s}}')
    contains "$output" "***"
    [[ ! $output =~ 1[0-9]{3}- ]]
}

@test "--help and --version answer, and bad usage exits 2 with its cause" {
    run -0 airpact-task --help
    contains "$output" "airpact-task [OPTION...] run TASK_FILE"
    run -0 airpact-task --version
    [[ $output =~ ^airpact-task\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
    while IFS='|' read -r arguments cause; do
        # shellcheck disable=SC2086 # they are several words
        run -2 airpact-task $arguments
        contains "$output" "$cause"
    done <<'END'
|give a command
sevre|unknown command 'sevre'
bash|bash takes one argument
bash a b|bash takes one argument
serve x|serve takes no argument
serve --fast|unknown option --fast
serve --profile|--profile needs a value
serve --profile loose|strict or lenient
-u -m leoflow_runtime dag:load|only --bash TEXT
-u -m leoflow_runtime --operator a.B|only --bash TEXT
END
}
