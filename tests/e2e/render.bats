#!/usr/bin/env bats
# airpact render.
load common

# shows EXPECTED ARGUMENT...
shows() {
    equals "$(airpact render --date 2026-01-31 "${@:2}")" "$1"
}

@test "what is known only at run time is marked, until a sample is given" {
    template="{{ ds }} {{ var.json.site.region }} {{ conn.db.host }} {{ ti.xcom_pull('a', key='n') + 1 }}"
    shows "2026-01-31 ⟨var.json.site.region⟩ ⟨conn.db.host⟩ ⟨ti.xcom_pull('a', key='n') + 1⟩" "$template"
    shows "2026-01-31 eu db.invalid 42" "$template" --var 'site={"region": "eu"}' \
        --conn db=postgres://db.invalid --xcom a:n=41
    shows "⟨task.downstream_task_ids⟩ ⟨dag.task_ids⟩" '{{ task.downstream_task_ids }} {{ dag.task_ids }}'
    shows "⟨macros.uuid.uuid4()⟩ 6 manual" --conf '{"n": 5}' \
        '{{ macros.uuid.uuid4() }} {{ dag_run.conf.n + 1 }} {{ dag_run.run_type.value }}'
}

@test "an unknown condition shows each branch, and an unknown loop its body" {
    shows "⟨if var.value.a⟩1⟨elif var.value.b⟩2⟨else⟩3⟨endif⟩" \
        '{% if var.value.a %}1{% elif false %}0{% elif var.value.b %}2{% else %}3{% endif %}'
    shows "⟨for k, v in var.json.a.items()⟩⟨k⟩=⟨v | upper⟩⟨endfor⟩" \
        '{% for k, v in var.json.a.items() %}{{ k }}={{ v | upper }}{% endfor %}'
    shows "⟨if var.value.a⟩⟨endif⟩⟨n⟩" '{% set n = 1 %}{% if var.value.a %}{% set n = 2 %}{% endif %}{{ n }}'
}

@test "an error is marked in place, and the rest is still shown" {
    run -1 airpact render --date 2026-01-31 '{{ dss | upper }} {{ 1 / 0 + 1 }} {{ ds }}'
    equals "$output" "⟨error: 'dss' is undefined⟩ ⟨error: division by zero⟩ 2026-01-31"
}

@test "secrets are masked, and control bytes are spelt out" {
    shows "*** *** app" '{{ conn.db.password }} {{ var.value.api_key }} {{ conn.db.login }}' \
        --conn db=postgres://app:made-up-pw@db.invalid --var api_key=made-up-key
    run -0 airpact render '{{ "\x1b[2J" }}'
    lacks "$output" $'\e'
}

@test "a file is shown with its includes" {
    mkdir 'my sql'
    echo "select {{ params.n }} {% include 'where.sql' %}" >'my sql/query.sql'
    echo "where day = '{{ data_interval_end | ds }}'" >'my sql/where.sql'
    shows "select 5 where day = '2026-02-01'" 'my sql/query.sql' --param n=5
}

@test "runs are shown side by side" {
    run -1 airpact render '{{ ds }}' --date 2026-01-31 --date 2026-02-01T09:30+01:00 \
        --run-type scheduled --run-type asset_triggered
    equals "$(tr -s ' ' <<<"$output")" "scheduled 2026-01-31 │ scheduled 2026-02-01 08:30 │ asset_triggered
2026-01-31 │ 2026-02-01 │ ⟨error: 'ds' is undefined⟩"
}

@test "a task is shown with its DAG's params, macros and schedule" {
    run -0 airpact render "$ROOT/examples/dags" --task load --date 2026-01-31 --var bucket=lake
    equals "${lines[2]}" "load ⟨ti.xcom_pull('extract')⟩ --into lake/eu/2026-01-31"
    run -0 airpact render "$ROOT/examples/dags" --task window --date 2026-01-31T06:00
    equals "${lines[2]}" "load --from 2026-01-31T06:00:00+00:00 --until 2026-01-31T06:00:00+00:00"
    run -0 airpact render "$ROOT/examples/dags" --task upload
    contains "$output" $'destination (never rendered):\ns3://shop-lake/{{ ds }}.csv'
}

@test "bad usage exits with 2, and says what to do" {
    run -2 airpact render "$ROOT/examples/dags" --task laod
    contains "$output" "did you mean 'load'?"
    run -2 airpact render "$ROOT/examples/dags" --task extract
    contains "$output" "choose one with --dag"
    run -2 airpact render query.sql
    contains "$output" "query.sql: there is no such file"
    run -2 airpact render '{{ ds }}' --date 01/02/2026
    contains "$output" "write it as 2026-01-20"
}

@test "a preview says what it could not take into account" {
    run -1 airpact render "{{ logical_date.format('MMMM', locale='fr') }}"
    contains "$output" "⟨cannot preview: the locale"
    mkdir unsure
    printf 'import airflow\nDAG(\n' >unsure/broken.py
    cat >unsure/a.py <<'DAG'
import company
from airflow.sdk import DAG
from airflow.providers.standard.operators.bash import BashOperator
with DAG("a", jinja_environment_kwargs=company.options()):
    BashOperator(task_id="t", bash_command="echo {{ ds }}")
DAG
    run -0 airpact render unsure --task t
    contains "$output" "unsure/broken.py:2: not read"
    contains "$output" "since the DAG's are not known"
}

@test "no option or file is passed over" {
    run -2 airpact render '{{ dag_run.conf }}' --conf '{"n": 1}' --run-type scheduled
    run -2 airpact render '{{ ds }}' --dag orders
    echo '{{ ds }}' >'{day}.sql'
    shows 2026-01-31 '{day}.sql'
}

@test "a scheduled run's id is made of the time at which it is due" {
    shows "scheduled__2026-02-01T00:00:00+00:00" '{{ run_id }}'
}
