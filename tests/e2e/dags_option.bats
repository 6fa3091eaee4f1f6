#!/usr/bin/env bats
# run --dags and strict --dags, on a target that lacks two of Airflow's names.
load common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cat >runtime <<'SCRIPT'
#!/usr/bin/env bash
sed -u 's/{{ ts_nodash/{{ no_ts/g; s/{{ run_id/{{ no_run/g' | airpact-task serve --profile lenient
SCRIPT
    chmod +x runtime
    echo 'targets: {mine: {command: [./runtime], deviations: [shell-quoting]}}' >airpact.yaml
    mkdir dags
    echo "select '{{ var.json.site.regions[1].name }}', {{ conn.db.port }}" >dags/query.sql
    cat >dags/shop.py <<'DAG'
from airflow import DAG
from airflow.operators.bash import BashOperator
from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator
with DAG("shell", user_defined_macros={"mine": lambda: 1}):
    BashOperator(task_id="a", bash_command="echo {{ run_id }}", env={"A": "{{ run_id }}", "B": "{{ run_id }}"})
    BashOperator(task_id="b", bash_command="echo {{ ts_nodash }}")
    BashOperator(task_id="c", bash_command="echo {{ ts_nodash }}")
    BashOperator(task_id="own", bash_command="echo {{ mine() }}")
    BashOperator(task_id="safe", bash_command="touch MARKER {{ ti.xcom_pull('a').path }} {{ dag_run.conf.n }}")
    BashOperator(task_id="varies", bash_command="echo {{ macros.uuid.uuid4() }}")
    SQLExecuteQueryOperator(task_id="query", sql="query.sql")
DAG
    sed -i "s|MARKER|$PWD/ran|" dags/shop.py
}

@test "run gives samples to what templates read, runs no command, and names its reference" {
    run -0 airpact run --dags dags --out out
    contains "$output" "as the bundled runtime answers for it. Not checked, since they need your Python or vary: 2."
    equals "$(jq -c '[.results[].target.executed] | [length, all]' out/report.json)" "[7,true]"
    contains "$(cat out/report.json)" "select 'sample', 1234"
    [ ! -e ran ]
}

@test "run lists the tasks that differ by file and line, with a command that reruns one" {
    run -1 airpact run --dags dags --target mine --out out
    contains "$output" "silent  dags/shop.py:6  b, bash_command, manual [bash]"
    rerun=$(grep -m1 -o 'airpact run .*' <<<"$output")
    run -1 bash -c "$rerun --out out"
    contains "$output" "FAIL: 1 result,"
}

@test "strict ranks blockers by tasks, not by templates" {
    run -1 airpact strict --dags dags --target mine --out out
    contains "${lines[0]}" "Not ready"
    contains "$output" "dags/shop.py:7  c of shell"
    equals "$(jq -c '[.blockers[] | [.results, (.tasks | map(.task))]]' out/strict.json)" \
        '[[2,["b","c"]],[3,["a"]]]'
    run -0 airpact strict --dags dags --target native-lenient --out out
}

@test "another version needs live Airflow" {
    run -2 airpact run --dags dags --airflow 2.11
    contains "$output" "add --live"
}

@test "live Airflow gives the answers that the bundled runtime gave" {
    run -1 airpact run --dags dags --target mine --out bundled
    run -1 airpact run --dags dags --target mine --live --jobs 1 --out live
    contains "$output" ", live"
    answers='[.results[] | [.id, .verdict, .airflow.fields, .airflow.marks]]'
    equals "$(jq -c "$answers" live/report.json)" "$(jq -c "$answers" bundled/report.json)"
}
