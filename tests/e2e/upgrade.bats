#!/usr/bin/env bats
# airpact upgrade. Most tests read one report on one folder.
# shellcheck disable=SC2016
load common

FOLDER=$BATS_TEST_DIRNAME/../dags/upgrade
AT=2026-03-10T12:00

setup_file() {
    cd "$FOLDER" || return
    local status=0
    airpact upgrade . --from 2.11 --at $AT --format json >"$BATS_FILE_TMPDIR/report" || status=$?
    equals $status 1
}

report() {
    jq -r "$@" "$BATS_FILE_TMPDIR/report"
}

# changes DAG TASK [RUN]: the kind, the cause and the two texts of each change.
changes() {
    report --arg dag "$1" --arg task "$2" --arg run "${3:-scheduled}" '.changes[]
        | select(.dag == $dag and (.task // "") == $task and .run_type == $run)
        | "\(.kind) \(.cause): \(.old) -> \(.new)"'
}

# dag SCHEDULE COMMAND: writes dags/one.py.
dag() {
    mkdir -p dags
    cat >dags/one.py <<PYTHON
from airflow import DAG
from airflow.operators.bash import BashOperator
with DAG("one", schedule=$1):
    BashOperator(task_id="load", bash_command="$2")
PYTHON
}

@test "the same wall-clock run gets other dates, by the DAG's own schedule and zone" {
    equals "$(changes daily day)" "silent dates-move: load 2026-03-09 -> load 2026-03-10"
    equals "$(changes daily day manual)" ""
    equals "$(changes yamled day)" "silent dates-move: load 2026-03-09 -> load 2026-03-10"
    equals "$(changes paris day)" \
        "silent dates-move: load 2026-03-08T23:00:00+00:00 -> load 2026-03-09T23:00:00+00:00"
    contains "$(report '.changes[] | select(.dag == "paris").fix')" \
        'CronDataIntervalTimetable("@daily", timezone="Europe/Paris")'
    equals "$(changes daily window manual)" \
        "silent dates-move: 2026-03-09 04:00:00+00:00 -> 2026-03-10 12:00:00+00:00"
    equals "$(changes daily previous)" \
        "silent dates-move: load 2026-03-08 04:00:00+00:00 -> load 2026-03-09 04:00:00+00:00"
    equals "$(changes unnamed "")" "silent no-default-schedule: timedelta(days=1) -> None"
}

@test "an asset-triggered run loses its dates" {
    equals "$(changes fed day asset_triggered)" \
        "fails no-logical-date: load 2026-03-10 -> load ⟨error: 'ds' is undefined⟩"
    equals "$(changes fed member asset_triggered)" \
        "silent no-logical-date: load 2026-03-10 12:00:00+00:00 -> load None"
}

@test "clocks, guards, comparisons and explicit timetables are no changes" {
    equals "$(report '.changes[] | select(.dag == "kept"
        or (.task | IN("hour", "clock", "guarded", "guarded_twice", "broken", "mended",
            "plain", "joined", "idle", "first_mended")))')" ""
    equals "$(changes daily end)" ""
    equals "$(changes daily careful | cut -d: -f1)" "silent dates-move"
}

@test "a change is found on another day, in another branch, and inside an opaque call" {
    equals "$(changes daily month)" "silent dates-move: load 2026-12 -> load 2027-01"
    equals "$(changes hourly day)" "silent dates-move: load 2026-12-31 -> load 2027-01-01"
    contains "$(changes daily branch)" "-> load ⟨if params.full⟩2026-03-10⟨endif⟩"
    for task in old_branch given backfill; do
        contains "$(changes daily $task)" "fails removed-name"
    done
    contains "$(changes daily macro)" "⟨shard('2026-03-09') | upper⟩ -> load ⟨shard('2026-03-10')"
    for task in plugin fallback method condition; do
        contains "$(changes daily $task)" "silent dates-move"
    done
}

@test "Python code, notifiers and included files are compared, each in its place" {
    contains "$(changes daily legacy)" "fails removed-name: 2026-03-09 04:00:00+00:00 -> ⟨error"
    equals "$(changes daily nested | grep -c dates-move)" 4
    equals "$(changes daily lenient)" "silent removed-name: 2026-03-10 -> None"
    equals "$(report '.changes[] | select(.task == "alert").field')" on_failure_callback.text
    equals "$(report '.changes[] | select(.task == "file") | "\(.file):\(.line) \(.new)"')" \
        $'sql/day.sql:2 load\n-- the day\nday = \'20260310\''
}

@test "pulls whose meaning changes are changes, though their values are opaque" {
    equals "$(report '.changes[] | select(.run_type == "manual" and (.cause | startswith("pull")))
        | "\(.task) \(.kind) \(.cause)"')" "puller silent pull-without-task-ids
picker silent pull-without-task-ids
removed_month silent pull-without-task-ids
any silent pull-without-task-ids
default silent pull-default
listed silent pull-of-several
mapped silent pull-of-several
any_item fails pull-without-task-ids
any_key fails pull-of-any-key"
}

@test "each change has its own cause, and the silent ones come first" {
    contains "$(changes daily id)" "silent run-id: load scheduled__2026-03-09T04"
    equals "$(changes daily enum)" "silent enum-prints-class: load scheduled -> load DagRunType.SCHEDULED"
    contains "$(changes daily hidden)" "silent removed-name"
    equals "$(report '.changes[].kind' | uniq | xargs)" "silent fails"
    equals "$(report '[.causes[].changes] | add')" "$(report '.changes | length')"
}

@test "one cause of a field hides no other" {
    equals "$(changes daily removed | cut -d: -f1)" $'silent dates-move\nfails removed-name'
    equals "$(changes daily removed manual | cut -d: -f1)" "fails removed-name"
    equals "$(changes daily removed_month | cut -d: -f1 | xargs)" \
        "silent dates-move silent pull-without-task-ids fails removed-name"
    equals "$(changes daily later_failure | cut -d: -f1)" $'silent dates-move\nfails removed-name'
}

@test "a first run is compared, and so is the else of a loop" {
    equals "$(changes daily first)" "silent proxy-of-none: all -> new"
    equals "$(changes daily first_day)" "silent dates-move: 2026-03-09 -> 2026-03-10"
    contains "$(changes daily first_filter)" "fails proxy-of-none: None -> ⟨error"
    equals "$(report '[.changes[] | select(.first_run).task] | unique | join(" ")')" "first first_day first_filter"
    contains "$(changes daily no_items)" "⟨else⟩2026-03-10⟨endfor⟩"
    contains "$(changes daily some_items)" "fails removed-name"
}

@test "a format string reads the context, and any other code that gets it whole is listed" {
    equals "$(changes daily formats)" "silent dates-move: 2026-03-09 -> 2026-03-10"
    equals "$(changes daily formats_own)" "silent dates-move: 20260309T040000 -> 20260310T040000"
    equals "$(report '.not_checked[] | select(.field == "python_callable") | "\(.task): \(.reason)"' | grep context)" \
        'hands_on: it gives the context to `library()`, which could not be followed'
}

@test "secrets are masked" {
    equals "$(changes daily secret | grep -c 'load \*\*\* --password \*')" 1
    lacks "$(report .)" hunter2
    lacks "$(report .)" opensesame
}

@test "what could not be compared is listed" {
    listed=$(report '.not_checked[] | "\(.dag) \(.task): \(.reason)"')
    contains "$listed" "daily broken: it already fails on Airflow 2.11: 'dss' is undefined"
    contains "$listed" "daily unread: the value of this field could not be resolved"
    contains "$listed" "pulls joined: it pulls several values"
    contains "$listed" "unknown null: the dates of its runs"
    contains "$(changes unknown removed)" "fails removed-name"
}

@test "the text shows the part that differs side by side, as the manual does" {
    cd "$ROOT"
    block=$(sed -n '/^```console/,/^```$/p' docs/upgrade.md | sed '1d;$d')
    command=$(head -1 <<<"$block")
    equals "$(bash -c "${command#$ }")" "$(tail -n +2 <<<"$block")"
    cd "$BATS_TEST_TMPDIR"
    dag '"@daily"' "$(printf 'x%.0s' {1..200}) {{ ds }} $(printf 'y%.0s' {1..200})"
    run -1 airpact upgrade dags --from 2.11 --at $AT
    contains "$output" "…xxxxxxxxx 2026-03-09 yyyyyyyyyyyyyyyyy… │ …xxxxxxxxx 2026-03-10 y"
}

@test "the deployment's setting keeps the dates, for lint too" {
    dag '"@daily"' 'load {{ data_interval_start | ds }} {{ data_interval_end | ds }}'
    run -0 airpact upgrade dags --from 2.11 --create-cron-data-intervals
    contains "$output" "0 changes. Compared 1 field"
    run -1 airpact lint dags
    contains "$output" empty-interval
    printf 'lint:\n  create_cron_data_intervals: true\n' >airpact.yaml
    run -0 airpact lint dags
}

@test "the configuration's release is the old one, unless it is the new one already" {
    dag '"@daily"' 'load {{ ds }}'
    echo 'apache-airflow==2.10.5' >requirements.txt
    echo 'airflow: "3.1"' >airpact.yaml
    run -0 airpact upgrade dags
    contains "$output" "From Airflow 3.1 (by the pin in airpact.yaml)"
    run -1 airpact upgrade dags --to 3.1
    contains "$output" "From Airflow 2.11 (by the pin in requirements.txt:1)"
}

@test "any two releases can be compared, and lint on Airflow 2 points here" {
    dag '"@daily"' 'load {{ ds }}'
    run -0 airpact upgrade dags --from 3.0 --to 3.3
    run -1 airpact upgrade dags --from 3.1 --to 2.11 --at $AT
    contains "$output" "load 2026-03-10 │ load 2026-03-09"
    contains "$output" "CronTriggerTimetable"
    run -0 airpact lint dags --airflow 2.11
    contains "$output" 'the runs of 1 DAG get other dates: see `airpact upgrade`'
}

@test "no change is status 0 only if that was proved" {
    dag 'unknown()' 'load {{ ds }}'
    run -2 airpact upgrade dags --from 2.11
    contains "$output" "which its tasks use and which may move"
    dag None 'load {{ dss }}'
    run -2 airpact upgrade dags --from 2.11
    contains "$output" "nothing was compared"
    dag None 'load {{ ds }}'
    echo 'from airflow import DAG (' >dags/bad.py
    run -2 airpact upgrade dags --from 2.11
    contains "$output" dags/bad.py:1
}

@test "whatever may hide a change keeps the status from being 0, and nothing else does" {
    # with CODE: a DAG with one field that stays the same, and then that code.
    with() {
        dag None 'load {{ params }}'
        printf '    from airflow.operators.python import PythonOperator\n    import lib\n    %s\n' "$1" >>dags/one.py
    }
    with pass
    run -0 airpact upgrade dags --from 2.11
    for code in 'PythonOperator(task_id="p", python_callable=lambda **context: lib.send(context))' \
        'BashOperator(task_id="b", bash_command=lib.command())' 'lib.add_tasks()' \
        'PythonOperator(task_id="p", python_callable=lib.work)' \
        'BashOperator(task_id="b", bash_command="ls", on_failure_callback=lib.alert)'; do
        with "$code"
        run -2 airpact upgrade dags --from 2.11
        contains "$output" $'Not checked\n  dags/one.py:'
        contains "$output" "0 changes found, but not all could be checked."
    done
    dag 'CronDataIntervalTimetable(cron(), timezone="UTC")' 'load {{ ds }}'
    sed -i '1i from airflow.timetables.interval import CronDataIntervalTimetable' dags/one.py
    run -0 airpact upgrade dags --from 2.11
    contains "$output" "1 not checked"
}

@test "--from is read from plain pins, and asked for otherwise" {
    mkdir .git
    dag '"@daily"' 'load {{ ds }}'
    printf '# apache-airflow==1.10.0\napache-airflow>=2.7\napache-airflow-providers-ftp==3.1.0\n' >requirements.txt
    run -2 airpact upgrade dags
    contains "$output" "as in --from 2.11"
    echo 'FROM apache/airflow:slim-2.10.5-python3.11' >Dockerfile
    run -1 airpact upgrade dags
    contains "$output" "From Airflow 2.11 (by the pin in Dockerfile:1) to 3.3"
    while IFS='|' read -r file text; do
        printf %b "$text" >"$file"
        run -2 airpact upgrade dags
        contains "$output" "$file:"
        contains "$output" "3.1.2"
        rm "$file"
    done <<'PINS'
requirements-dev.txt|\xef\xbb\xbfapache_airflow[amazon] == 3.1.2\r\n
constraints.txt|apache-airflow-core==3.1.2
pyproject.toml|[project]\ndependencies = ["apache-airflow~=3.1.2"]
pyproject.toml|[tool.poetry.dependencies]\napache-airflow = {version = "3.1.2", extras = []}
uv.lock|[[package]]\nname = "apache-airflow"\nversion = "3.1.2"
Pipfile.lock|{"default": {"apache-airflow": {"hashes": [], "version": "==3.1.2"}}}
docker-compose.yaml|  image: ${IMAGE:-apache/airflow:3.1.2}
PINS
}

@test "bad usage says what is wrong" {
    run -2 airpact upgrade --from 2.11
    contains "$output" "name the DAG files"
    run -2 airpact upgrade . --from 1.10
    contains "$output" "--from: give a version of Airflow from 2.0 to 3.3, not '1.10'"
    run -2 airpact upgrade . --from 2.11 --at noon
    contains "$output" "--at noon"
}

@test "the JSON keeps a script's banner of hashes as it is, but no command of a CI runner" {
    cat >banner.py <<'END'
from airflow import DAG
from airflow.operators.bash import BashOperator

with DAG("banner", schedule="@daily"):
    BashOperator(task_id="t", bash_command="load {{ ds }} ######## ##[error]")
END
    run -1 airpact upgrade --from 2.11 --format json banner.py
    contains "$output" '######## ##\u005berror]'
    contains "$(jq -r '.changes[0].new' <<<"$output")" '##[error]'
}
