#!/usr/bin/env bats
# airpact-task run: task files, retries, the callback and signals.
# shellcheck disable=SC2016,SC2154 # the dollar signs are for the task's bash; run sets stderr

load common
load task

# rejects FILE CONTENT MESSAGE: the file is refused, with that message.
rejects() {
    printf '%s\n' "$2" >"$1"
    run -2 airpact-task run "$1"
    contains "$output" "airpact-task: $3"
}

@test "a failing command is tried retries + 1 times, and the callback runs once, last" {
    cat >task.yaml <<'END'
fields: {try: "{{ ti.try_number }}"}
command: jq -r .try >>trail; exit 3
on_failure_callback: jq -c . >>trail
task: {retries: 2}
END
    run -3 airpact-task run task.yaml
    equals "$(cat trail)" '1
2
3
{"state":"failed","executed":true,"error":{"type":"CommandError","message":"bash exited with status 3"}}'
}

@test "a render error is retried without executing, and a failing callback changes nothing" {
    cat >task.yaml <<'END'
fields: {ok: "{{ 1 }}", sql: "{{ missing }}"}
command: [touch, made]
on_failure_callback: jq -r '.error.field' >>trail; exit 9
task: {retries: 1}
END
    run -1 airpact-task run task.yaml
    equals "$(grep -c "^template field 'sql' failed to render" <<<"$output")" 2
    contains "$output" "on_failure_callback failed: bash exited with status 9"
    equals "$(cat trail)" sql
    [[ ! -e made ]]
}

@test "a try that succeeds ends the task, with no callback and no trace of earlier tries" {
    cat >task.yaml <<'END'
fields: {ids: "{% do params.ids.append(ti.try_number) %}{{ params.ids }}{{ 1 // (ti.try_number - 1) }}"}
command: [cat]
on_failure_callback: [touch, called]
task: {retries: 5, params: {ids: []}}
END
    run -0 --separate-stderr airpact-task run task.yaml
    equals "$output" '{"ids": "[2]1"}'
    [[ ! -e called ]]
}

@test "a command need not read its input, however long" {
    echo '{fields: {a: "{{ \"0123456789\" * 200000 }}"}, command: [true]}' >task.yaml
    run -0 airpact-task run task.yaml
}

@test "a program that is missing, or is killed, is an ordinary failure" {
    echo '{fields: {}, command: [no-such-program], on_failure_callback: [touch, called]}' >task.yaml
    run -127 airpact-task run task.yaml
    contains "$output" "cannot start no-such-program"
    [[ -e called ]]
    echo '{fields: {}, command: "echo x >>trail; kill -KILL $$", task: {retries: 1}}' >task.yaml
    run -137 airpact-task run task.yaml
    equals "$(wc -l <trail)" 2
}

@test "SIGTERM reaches the command's children, ends the retries and runs the callback" {
    cat >task.yaml <<'END'
path: bash
fields:
  bash_command: (trap 'echo stopped >child; exit' TERM; echo x >>started; while :; do sleep 0.02; done) & wait
on_failure_callback: jq -r .error.message >called
task: {retries: 3}
END
    airpact-task run task.yaml 3>&- &
    await started
    kill -TERM $!
    status=0
    wait $! || status=$?
    equals $status 143
    await child
    equals "$(cat started called)" $'x\nstopped by signal 15'
}

@test "SIGTERM during the retry delay ends the task at once" {
    echo '{fields: {}, command: "echo x >>trail; false", on_failure_callback: [touch, called], retry_delay: 3600, task: {retries: 3}}' >task.yaml
    airpact-task run task.yaml 2>log 3>&- &
    await log
    kill -TERM $!
    status=0
    wait $! || status=$?
    equals $status 143
    equals "$(cat trail)" x
    [[ -e called ]]
}

@test "the callback is given a masked error" {
    echo '{fields: {a: "{{ {}[var.value.token].x }}"}, command: [true], on_failure_callback: [cat]}' >task.yaml
    AIRFLOW_VAR_TOKEN=tok-12345 run -1 airpact-task run task.yaml
    contains "${lines[-1]}" "***"
    lacks "$output" tok-12345
}

@test "template files are found beside the task file, or on its search path" {
    mkdir -p "my tasks/sql"
    echo 'beside {{ ds }}' >"my tasks/q.sql"
    echo 'listed {{ ds }}' >"my tasks/sql/q.sql"
    printf 'fields: {sql: q.sql}\ncommand: [cat]\ntask: {template_ext: [.sql]}\nrun: {logical_date: 2026-01-20}\n' >"my tasks/task.yaml"
    equals "$(airpact-task run "my tasks/task.yaml")" '{"sql": "beside 2026-01-20"}'
    echo 'searchpath: [sql]' >>"my tasks/task.yaml"
    equals "$(airpact-task run "my tasks/task.yaml")" '{"sql": "listed 2026-01-20"}'
}

@test "a date of the file's own is never mixed with the sample interval" {
    echo '{fields: {a: "{{ data_interval_end }}"}, command: [cat], run: {logical_date: 2026-03-01}}' >task.yaml
    run -1 airpact-task run task.yaml
    contains "$output" "add run.data_interval"
}

@test "YAML scalars are typed as in JSON, and aliases are copies" {
    cat >task.yaml <<'END'
fields:
  text: ["no", 01234, 2026-03-01, 1:30, "5", !!str true, 1.2.3, 0x1F]
  typed: [5, -2.5e3, true, False, ~, null]
  base: &base {zone: eu, day: {$tuple: [1]}}
  merged: {zone: us, <<: *base}
  variable: "{{ var.value.version }}"
variables: {version: 1.10}
command: [cat]
END
    equals "$(airpact-task run task.yaml | jq -c '.[]')" '["no","01234","2026-03-01","1:30","5","true","1.2.3","0x1F"]
[5,-2500,true,false,null,null]
{"zone":"eu","day":{"$repr":"(1,)"}}
{"zone":"us","day":{"$repr":"(1,)"}}
"1.10"'
}

@test "a byte order mark and CRLF change nothing" {
    printf '\xef\xbb\xbffields:\r\n  a: |\r\n    é\r\n    {{ ds }}\r\ncommand: |\r\n  cat\r\nrun: {logical_date: 2026-01-20}\r\n' >task.yaml
    printf '\xef\xbb\xbf{"fields": {"a": "é\\n{{ ds }}"},\r\n"command": ["cat"], "run": {"logical_date": "2026-01-20"}}\r\n' >task.json
    for file in task.yaml task.json; do
        equals "$(airpact-task run $file | jq -r .a)" $'é\n2026-01-20'
    done
}

@test "a mistake in a task file is reported with its file and line" {
    rejects t.yaml $'command: [cat]\nfields:\n  sql: {{ ds }}' "t.yaml:3: a key must be text; put quotes"
    rejects t.yaml $'command: [cat]\nfields:\n\tsql: a' "t.yaml:3: not valid YAML"
    contains "$output" "indent with spaces"
    rejects t.yaml $'fields: {}\ncommand: [cat]\nfields: {}' "t.yaml:3: the key 'fields' appears twice"
    rejects t.yaml $'fields: {}\ncomand: [cat]' "t.yaml:2: unknown key 'comand'"
    rejects t.yaml $'fields: {}\ntask:\n  id: a\n  retrys: 1' "t.yaml:4: unknown key 'retrys' in task"
    rejects t.yaml $'fields: {}\nrun:\n  logical_date: 01/03/2026' "t.yaml:3: run.logical_date must be an ISO 8601"
    rejects t.yaml $'fields: {}\ncommand: echo {{ds}}' "t.yaml:2: command is not a template"
    rejects t.yaml $'fields: {}\ncommand: [cat]\nretry_delay: 5m' "t.yaml:3: retry_delay must be a number"
    rejects t.yaml $'fields: {}\n---\nfields: {}' "t.yaml:3: a second YAML document"
    rejects t.yaml 'fields: {}' "t.yaml: command is required"
    rejects t.yaml '' "t.yaml: the file is empty"
    rejects t.yaml $'fields: {a: caf\xe9}' "t.yaml: invalid trailing UTF-8 octet at byte"
    rejects t.json $'{"fields": {},\n"task": {"retries": "2"}}' "t.json:2: task.retries must be an integer"
    rejects t.json $'{"fields": {},\n}' "t.json: Expecting property name enclosed in double quotes: line 2"
    run -2 airpact-task run missing.yaml
    contains "$output" "cannot read missing.yaml: No such file"
}

@test "a task file past a limit is refused" {
    rejects t.yaml "fields: $(head -c 100000 /dev/zero | tr '\0' '[')" "t.yaml:1: nested deeper than 100 levels"
    rejects t.json "$(head -c 100000 /dev/zero | tr '\0' '[')" "t.json: nesting or recursion"
    rejects t.yaml 'a: &a [*a]' "t.yaml:1: no anchor &a"
    bomb='a0: &a0 [x, x, x, x, x, x, x, x, x, x]'
    for i in {1..9}; do
        bomb+=$'\n'"a$i: &a$i [$(printf "*a$((i - 1)), %.0s" {1..10})]"
    done
    rejects t.yaml "$bomb" "t.yaml:6: aliases expand to more than 1000000 values"
    truncate -s 65M t.yaml
    run -2 airpact-task run t.yaml
    contains "$output" "larger than the limit of 64 MiB"
}
