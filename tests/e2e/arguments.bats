#!/usr/bin/env bats
# How every command reads its command line.

load common

@test "a short option takes its value with or without a space" {
    run -0 airpact run --no-analysis -j1 -tnative-lenient -omy-out attempt
    equals "$(jq -r .target my-out/report.json)" native-lenient
    run -2 airpact list --name -j1
    contains "$output" "no name with '-j1'"
}

@test "the rerun line works for a folder whose name starts with a hyphen" {
    mkdir ./-d
    echo 'require("airpact").case "a" { template = "1" }' >./-d/a.lua
    run -1 airpact run -- ./-d
    rerun=$(sed -n 's/^ *rerun *//p' <<<"$output" | head -1)
    run -1 bash -c "$rerun"
    contains "$output" "1 unexpected"
}

@test "operands may stand on both sides of --" {
    echo '{{ ds }}' | tee a.sql >./-b.sql
    run -0 airpact lint a.sql -- -b.sql
    contains "$output" "in 2 files"
}

daily_dag() {
    cat >daily.py <<'END'
from airflow import DAG
from airflow.operators.bash import BashOperator

with DAG("daily", schedule="0 4 * * *"):
    BashOperator(task_id="t", bash_command="load {{ data_interval_start | ds }} {{ data_interval_end | ds }}")
END
}

# edit [OPTION...]: what the language server says when daily.py is opened.
edit() {
    PYTHONPATH=$ROOT/tests/lsp python3 -B - "$@" <<'END'
import os, sys
from client import Editor
with Editor(os.getcwd(), *sys.argv[1:]) as editor:
    editor.initialize()
    editor.open("daily.py", open("daily.py").read())
    print(editor.diagnostics("daily.py"), editor.inbox)
END
}

@test "every command on DAGs refuses an unknown release alike, and names where it was given" {
    daily_dag
    local refusal="give a version of Airflow from 2.0 to 3.3, not '3.99'"
    echo 'airflow: "3.99"' >airpact.yaml
    for command in lint 'render --all' 'run --dags' upgrade; do
        # shellcheck disable=SC2086
        run -2 airpact $command daily.py
        equals "$output" "airpact: airpact.yaml: $refusal"
    done
    contains "$(edit)" "airpact.yaml: $refusal"
    run -2 airpact lint --airflow 3.99 daily.py
    equals "$output" "airpact: --airflow: $refusal"
}

# intervals_seen [OPTION]: a word from each of the five, on whether the DAG's runs have an interval.
intervals_seen() {
    airpact lint "$@" daily.py >/dev/null && echo yes || echo no
    edit "$@" | grep -q "'code'" && echo no || echo yes
    airpact upgrade --from 2.11 "$@" daily.py >/dev/null && echo yes || echo no
    airpact render "$@" daily.py --field bash_command | awk '{ print $2 == $3 ? "no" : "yes" }'
    airpact run "$@" --dags daily.py >/dev/null
    jq -r 'first(.results[].scenario.run | select(.type == "scheduled").data_interval)
        | if .[0] == .[1] then "no" else "yes" end' reports/out/report.json
}

@test "every command on DAGs takes create_cron_data_intervals from the option or the configuration" {
    daily_dag
    equals "$(intervals_seen | xargs)" "no no no no no"
    equals "$(intervals_seen --create-cron-data-intervals | xargs)" "yes yes yes yes yes"
    contains "$(jq -r .command reports/out/report.json)" --create-cron-data-intervals
    echo 'lint: {create_cron_data_intervals: true}' >airpact.yaml
    equals "$(intervals_seen | xargs)" "yes yes yes yes yes"
}

@test "show, explore and diff take a version as run does" {
    echo 'airflow: "2.7"' >airpact.yaml
    run -0 airpact show traps/execution-date-is-gone
    contains "$output" "Airflow 2.7 is taken as 2.11"
    lacks "$output" UndefinedError
    equals "$(airpact explore --list -n 40 2>/dev/null)" "$(airpact explore --list -n 40 --airflow 2.11)"
    run -0 airpact diff 2.7 3.1.8 traps/execution-date-is-gone
    contains "$output" "From Airflow 2.11 to 3.1"
}

@test "a path that is not UTF-8 costs report.json none of its keys" {
    daily_dag
    mv daily.py $'caf\xe9.py'
    run airpact run --dags $'caf\xe9.py' --shard 1/1
    equals "$(jq -r .shard reports/out/report.json)" 1/1
}
