#!/usr/bin/env bats
# No command shows a secret that is written out in a DAG. Each of them here has "s3cr" in it.
load common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir dags
    echo "{% set u = 'pg://u:s3crFile@h' %}copy '{{ u | urlencode }}' {{ ds }} {{ run_id }}" >dags/q.sql
    cat >dags/a.py <<'DAG'
from airflow import DAG
from airflow.models.param import Param
from airflow.operators.bash import BashOperator as Bash
from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator as Sql
PASSWORD = "s3crConstant"
with DAG("d", schedule="@daily", user_defined_macros={"api_key": "s3crMacro"}, params={
    "url": "pg://u:s3crParam@h/db", "passed_on": PASSWORD, "db_password": Param("s3crNamed", type="string"),
}):
    Bash(task_id="url", bash_command="psql pg://me@corp:a@s3crUrl@h/db {{ ds }} {{ run_id }} {{ next_ds }}")
    Bash(task_id="user", bash_command="psql pg://{{ var.value.user }}:s3crUser@h {{ ds }} {{ next_ds }}")
    Bash(task_id="query", bash_command="get 'h?a=1&api_key=s3crQuery&b' 'host=h password=s3crDsn' {{ next_ds }}")
    Bash(task_id="curl", bash_command="curl -u me:s3crCurl -H 'Authorization: Basic s3crA' -H 'X-Api-Key: s3crH' {{ next_ds }}")
    Bash(task_id="constant", bash_command=f"mysql -p{PASSWORD} {{{{ ds }}}} {{{{ run_id }}}}")
    Bash(task_id="worked", bash_command="a {{ params.url | upper | urlencode }} {{ params.db_password[:6] }} {{ ds }}")
    Bash(task_id="given", bash_command="a {{ params.passed_on }} {{ api_key }} {{ ds }} {{ run_id }}")
    Bash(task_id="env", bash_command="a", env={"API_TOKEN": "s3crEnv", "ARGS": [
        "--password",
        "s3crNext",
    ]})
    Bash(task_id="kept", bash_command="{% set TOKEN=ds %}a pg://u:{{ var.value.pw }}@h {{ '{\"token\": \"' ~ TOKEN ~ '\"}' | length }}")
    Sql(task_id="file", sql="q.sql")
DAG
}

shows_none() {
    run ! grep -rai s3cr - "$@" <<<"$output"
}

@test "render shows none in any form, and leaves Jinja and marks as they are" {
    run -0 airpact render dags --all --airflow 2.11 --date 2026-01-31 --format json --out out
    texts=$(jq -r '.fields[] | "\(.task) \(.field): \(.text)"' <<<"$output")
    contains "$texts" "url bash_command: psql pg://me@corp:*********@h/db 2026-01-31"
    contains "$texts" "constant bash_command: mysql -p************ 2026-01-31"
    contains "$texts" 'kept bash_command: a pg://u:⟨var.value.pw⟩@h {"token": "2026-01-312'
    shows_none out
    run -0 airpact render 'docker run -u app:staff {{ "proxy: none, so far" }}'
    equals "$output" "docker run -u app:staff proxy: none, so far"
    run -0 airpact render dags --task env
    shows_none
    run -0 airpact render '{{ var.value.db[7:] }} pg://u:s3crOwn@h' --var db=pg://u:s3crSample@h
    equals "$output" "**********@h pg://u:*******@h"
}

@test "upgrade and lint show none" {
    run -1 airpact upgrade dags --from 2.11 --all --out out
    contains "$(jq -r '[.changes[].task] | unique | join(" ")' out/upgrade.json)" \
        "constant curl file given kept query url user worked"
    shows_none out
    echo '    Bash(task_id="error", bash_command="{{ macros.ds_add(params.db_password, 1) }}")' >>dags/a.py
    run -1 airpact lint dags --all
    contains "$output" "time data '*********' does not match"
    contains "$output" "pg://{{ var.value.user }}:********@h"
    shows_none
}

@test "--dags sends none to the target, and says where a param had to be made up" {
    printf '#!/bin/sh\ntee -a sent | sed -u "s/run_id/no_run/g" | airpact-task serve\n' >runtime
    chmod +x runtime
    echo 'targets: {mine: {command: [./runtime]}}' >airpact.yaml
    run -1 airpact run --dags dags --target mine --all --out out
    contains "$output" "mysql -pxxxxxxxxxxxx"
    contains "$output" "worked, bash_command: tried with a made-up value for a param that is secret"
    shows_none out sent
}
