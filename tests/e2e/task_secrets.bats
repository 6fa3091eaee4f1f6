#!/usr/bin/env bats
# Which values are masked in errors, and what is left alone.

load common
load task

# shows SETTING EXPRESSION TEXT: an error that quotes the expression's value shows that text.
shows() {
    run -1 agent "$1" airpact-task bash "{{ macros.ds_add(($2) | string, 1) }}"
    contains "${lines[0]}" "time data '$3' does not match"
}

@test "short and numeric secrets are masked" {
    shows AIRFLOW_VAR_DB_PASSWORD=4821 "'pin' ~ var.value.db_password" 'pin***'
    shows AIRFLOW_VAR_TOKEN=ab "var.value.token ~ ' table'" '*** table'
    shows 'AIRFLOW_VAR_CFG={"password": 48213377}' var.json.cfg.password '***'
    shows 'AIRFLOW_CONN_DB={"conn_type": "x", "extra": {"token": 1.5}}' conn.db.extra_dejson.token '***'
}

@test "params and conf are masked by name, at any depth, also once a template has removed them" {
    shows 'LEOFLOW_PARAMS={"password": "hunter2X", "user": "ann"}' 'params.user ~ params.password' 'ann***'
    shows 'LEOFLOW_PARAMS={"db": [{"API-Key": ["k-1234"]}]}' "params.db[0]['API-Key'].pop()" '***'
    shows 'LEOFLOW_RUN_CONF={"token": "t-1234"}' "dag_run.conf.pop('token')" '***'
    run -0 observe .error.message <<'END'
{"fields": {"a": "{{ {}[params.token].x }}"}, "dag": {"params": {"token": {"$param": {"default": "t-1234"}}}}}
END
    contains "$output" "'***'"
}

@test "AIRFLOW__CORE__SENSITIVE_VAR_CONN_NAMES adds names" {
    shows AIRFLOW_VAR_CARD_PIN=73915 var.value.card_pin 73915
    export AIRFLOW__CORE__SENSITIVE_VAR_CONN_NAMES='salt, pin,'
    shows AIRFLOW_VAR_CARD_PIN=73915 var.value.card_pin '***'
    shows AIRFLOW_VAR_BUCKET=lake-1 var.value.bucket lake-1
}

@test "a secret is masked however a filter and then the message have escaped it" {
    local spelling
    for spelling in s '[s]' 's | tojson' 'macros.json.dumps(s)' 's | e' 's | upper' "{'k': s} | urlencode" "s ~ '\"'"; do
        run -1 agent "AIRFLOW_VAR_TOKEN=q'<é \\zq" airpact-task bash \
            "{% set s = var.value.token %}{{ macros.ds_add(($spelling) | string, 1) }}"
        contains "${lines[0]}" '***'
        lacks "${lines[0],,}" zq
    done
}

@test "no secret changes a line's fixed wording" {
    cat >task.yaml <<'END'
fields: {sql: "{{ missing }}"}
command: [cat]
task: {operator: ProbeOperator, retries: 1, params: {tokens: [1, e, sql, field, render, Error, Probe]}}
END
    run -1 airpact-task run task.yaml
    equals "${lines[0]}" "template field 'sql' of ProbeOperator failed to render: UndefinedError: 'missing' is undefined"
    equals "${lines[1]}" "  in field 'sql', line 1:"
    contains "$output" "try 1 of 2 failed"
}
