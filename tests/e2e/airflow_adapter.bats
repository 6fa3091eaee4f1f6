#!/usr/bin/env bats
# Real Airflow as a target. It takes seconds to start, so one process answers every scenario.

load common

adapter() {
    PYTHONPATH="$ROOT/harness/adapters:$BATS_TEST_TMPDIR" "$PYTHON" -m airpact_adapters.airflow
}

scenarios() {
    jq -c . <<'END'
{"id": "marks", "path": "bash", "marks": true, "dag": {"files": {"part.sh": "<{{ 'in' }}>"}},
 "fields": {"bash_command": "é {{ ds }}{{ 1 }} {% macro m() %}a{{ 2 }}{% endmacro %}{{ m() }} {% filter upper %}x{% endfilter %} {% include 'part.sh' %}"}}
{"id": "never run", "path": "bash", "fields": {"bash_command": "touch {{ params.file }}"},
 "dag": {"params": {"file": "MARKER"}}}
{"id": "python", "path": "python", "task": {"retries": 1}, "fields": {"a": "{{ ds }}", "b": ["{{ x }}"]}}
{"id": "has facts", "variables": {"v": "1"}, "dag": {"files": {"f.sql": "1"}},
 "run": {"previous_success": {"start_date": "2026-01-01T02:00:00+02:00"}},
 "fields": {"a": "{{ prev_start_date_success }} {{ var.value.v }} {% include 'f.sql' %}{% do ti.xcom_push('k', 1) %}"}}
{"id": "changes a module", "fields": {"a": "{% do macros.json.encoder.ESCAPE_DCT.clear() %}{{ macros.json.encoder.ESCAPE_DCT | length }}"}}
{"id": "afterwards", "fields": {
  "facts": "{{ prev_start_date_success }} {{ var.value.get('v', None) }} {{ ti.xcom_pull(key='k') }}{% include 'f.sql' ignore missing %}",
  "module": "{{ macros.json.encoder.ESCAPE_DCT | length > 0 }}"}}
{"id": "runaway", "fields": {"a": "{{ ds * 10**9 }}"}}
{"id": "bad dag", "dag": {"id": "no spaces"}, "fields": {}}
{"id": "bad key", "run": {"typ": "manual"}, "fields": {}}
{"id": "bad interval", "dag": {"schedule": "@daily"}, "fields": {}}
{"id": "big param", "dag": {"params": {"n": {"$int": "18446744073709551616"}}}, "fields": {}}
{"id": "bad conf", "dag": {"params": {"n": {"$param": {"default": 1, "type": "integer"}}}},
 "run": {"type": "manual", "conf": {"n": "x"}}, "fields": {}}
{"id": "databases", "alternatives": true, "xcoms": {"t": {"n": {"$float": "3.0"}}}, "run": {"conf": {"bb": 1, "c": 2}},
 "fields": {"a": "{{ ti.xcom_pull('t', key='n') }} {{ dag_run.conf | join }}"}}
{"id": "each", "each": true, "fields": {"a": "{{ x }}", "b": "{{ ds }}", "c": "{{ ti.get_ti_count('other') }}"}}
{"id": "discover", "discover": true}
END
}

setup_file() {
    PYTHON=$("$ROOT/ci/install-airflow" 3.3)
    export PYTHON
    scenarios | sed "s|MARKER|$BATS_FILE_TMPDIR/marker|" | adapter >"$BATS_FILE_TMPDIR/answers"
}

# answer ID FILTER
answer() {
    jq -cr --arg id "$1" "select(.id == \$id) | $2" "$BATS_FILE_TMPDIR/answers"
}

@test "the canary refuses an Airflow that imports but can't render" {
    echo "import sys; sys.modules['jinja2.ext'] = None" >sitecustomize.py
    run -2 --separate-stderr adapter </dev/null
    equals "$output" ""
    # shellcheck disable=SC2154 # run sets stderr
    contains "$stderr" "the canary didn't render"
    contains "$stderr" "ModuleNotFoundError"
}

@test "marks are the byte spans of values, and an included file's text is not one" {
    equals "$(answer marks .fields.bash_command)" "é 2026-01-201 a2 X <in>"
    equals "$(answer marks .marks)" "[[3,13],[13,14],[15,17],[18,19],[21,23]]"
}

@test "a bash command is observed and never run" {
    equals "$(answer "never run" .fields.bash_command)" "touch $BATS_FILE_TMPDIR/marker"
    [[ ! -e $BATS_FILE_TMPDIR/marker ]]
}

@test "an error names the function's argument, and a retry runs no callback" {
    equals "$(answer python '[.state, .executed, .error.type, .error.field, .callbacks]')" \
        '["up_for_retry",false,"UndefinedError","b",[]]'
}

@test "one scenario's facts don't reach the next" {
    equals "$(answer "has facts" .fields.a)" "2026-01-01 00:00:00+00:00 1 1"
    equals "$(answer afterwards .fields.facts)" "None None None"
}

@test "a template that changes a module changes it for itself alone" {
    equals "$(answer "changes a module" .fields.a)" 0
    equals "$(answer afterwards .fields.module)" True
}

@test "a template that wants 10 GB fails" {
    equals "$(answer runaway .error.type)" MemoryError
}

@test "what can't become an attempt is unsupported, with the reason" {
    contains "$(answer "bad dag" .unsupported)" "Airflow refuses the DAG"
    contains "$(answer "big param" .unsupported)" "Airflow refuses to store the DAG: OverflowError"
    contains "$(answer "bad conf" .unsupported)" "Airflow refuses the run: ParamValidationError"
    contains "$(answer "bad key" .unsupported)" "unknown key run.typ"
    contains "$(answer "bad interval" .unsupported)" "2026-01-20T00:00:00+00:00 to 2026-01-20T00:00:00"
}

@test "each database that changes an answer gives an alternative" {
    equals "$(answer databases '[., .alternatives.sqlite, .alternatives.postgresql | .fields.a]')" \
        '["3.0 bbc","3 bbc","3.0 cbb"]'
}

@test "each field gets its own answer, and no missing fact is made up" {
    equals "$(answer each '.each | [.a.error.type, .b.value]')" '["UndefinedError","2026-01-20"]'
    contains "$(answer each .each.c.unsupported)" GetTICount
}

@test "discovery tells the kinds of run apart" {
    equals "$(answer discover '.discovery.keys | [.scheduled.ds, .asset_triggered.ds]')" '["str",null]'
    contains "$(answer discover .discovery.members.ti.members.xcom_pull.signature)" "task_ids=None"
}
