#!/usr/bin/env bats
# `--fix` and `--diff`. ci/upgrade holds the same DAGs' values to real Airflow.

load common

upgrade() {
    airpact upgrade --from 2.11 --at 2026-03-02T12:00 "$@"
}

# dag NAME SCHEDULE COMMAND: the text of a DAG file with one task.
dag() {
    printf 'from datetime import datetime\nfrom airflow import DAG\n'
    printf 'from airflow.operators.bash import BashOperator\n'
    printf 'with DAG("%s", schedule=%s, start_date=datetime(2024, 1, 1)):\n' "$1" "$2"
    printf '    BashOperator(task_id="load", bash_command=%s)\n' "$3"
}

@test "upgrade's diff applies, mends every change, and leaves nothing for a second run" {
    cp -r "$ROOT/tests/upgrade/dags" .
    run -1 --separate-stderr upgrade dags --diff
    diff -r dags "$ROOT/tests/upgrade/dags"
    git apply <<<"$output"
    text=$(cat dags/*.py dags/scripts/load.sh)
    contains "$text" 'schedule=CronDataIntervalTimetable("30 2 * * *", timezone="Europe/Paris"),'
    contains "$text" 'CronDataIntervalTimetable(WEEKDAYS, timezone="America/New_York")'
    contains "$text" 'DeltaDataIntervalTimetable(pendulum.duration(hours=6)), catchup=True'
    contains "$text" 'schedule=DeltaDataIntervalTimetable(timedelta(days=1))'
    contains "$text" 'CronDataIntervalTimetable(schedule, timezone="UTC") if schedule else None'
    contains "$text" 'with_defaults("wrapped", schedule=CronDataIntervalTimetable("@daily",'
    contains "$text" 'import CronDataIntervalTimetable, DeltaDataIntervalTimetable'
    contains "$text" "{TABLE} {{{{ macros.ds_add(ds, 1).replace('-', '') }}}}"
    contains "$text" 'else context["data_interval_end"]).strftime("%Y-%m-%d")'
    contains "$text" 'str(context["dag_run"].logical_date)'
    contains "$text" "logical_date.in_timezone('Europe/Paris').subtract(days=1).in_timezone('UTC')"
    contains "$text" 'def by_parameter(logical_date):'
    contains "$text" 'load --from {{ logical_date | ds }}'
    run -0 --separate-stderr upgrade dags --fix --format json
    equals "$(jq -c '[.changes, .fixed, .not_fixed]' <<<"$output")" '[[],[],[]]'
}

@test "a fix keeps encodings, line ends, modes and links, and leaves the files that it may not write" {
    mkdir dags real
    old=$(dag x '"@daily"' '"café° {{ execution_date }}"')
    new=${old/execution_date/logical_date}
    new=${new/\"@daily\"/CronDataIntervalTimetable(\"@daily\", timezone=\"UTC\")}
    new=${new/with DAG/from airflow.timetables.interval import CronDataIntervalTimetable$'\n'with DAG}
    variants() {
        { printf '\xef\xbb\xbf' && sed '2,$s/$/\r/' <<<"$2"; } >"$1/mixed ends.py"
        printf '# coding: latin-1\n%s' "$2" | iconv -t latin1 >"$1/latin.py"
    }
    variants dags "$old"
    mkdir wanted patched && variants wanted "$new" && cp -r dags patched
    echo "$old" | tee real/linked.py >dags/locked.py
    ln -s ../real/linked.py dags/link.py
    python3 -m zipfile -c dags/packed.zip real/linked.py
    chmod 444 dags/locked.py
    chmod 757 dags/latin.py
    (cd patched && { upgrade dags --diff || true; } | patch --binary -p1)
    run -1 --separate-stderr upgrade dags --fix --format json
    for file in latin.py "mixed ends.py"; do
        cmp "dags/$file" "wanted/$file"
        cmp "patched/dags/$file" "wanted/$file"
    done
    equals "$(stat -c %a dags/latin.py) $(readlink dags/link.py)" "757 ../real/linked.py"
    equals "$(cat real/linked.py)" "$new"
    equals "$(cat dags/locked.py)" "$old"
    contains "$(jq -r '.changes[].fix' <<<"$output")" "not rewritten, because its file, or the folder"
}

@test "no file is written if one is edited while the fix is worked out" {
    mkdir dags
    dag a '"@daily"' '"{{ ds }}"' >dags/a.py
    dag b '"@daily"' '"{{ ds }}"' >dags/b.py
    cp -r dags wanted
    echo '# mine' >>wanted/b.py
    # The edits of Python code are asked for once the files have been read.
    cat >python <<SCRIPT
#!/usr/bin/env bash
[[ \$* != *rewriting* ]] || cp ${PWD@Q}/wanted/b.py ${PWD@Q}/dags/b.py
exec python3 "\$@"
SCRIPT
    chmod +x python
    run -2 upgrade dags --fix --python "$PWD/python"
    contains "$output" "b.py has changed since it was read, so no file was written"
    diff -r dags wanted
    run -0 upgrade dags --fix
    contains "$(cat dags/b.py)" $'"{{ ds }}")\n# mine'
}

@test "a rewrite is made only where it is proved, and any other has its reason" {
    mkdir dags sql
    dag plain '"@daily"' '"echo"' | tee plain >dags/plain.py
    dag uneven '"0 0 * * 1-5"' '"{{ execution_date }} {{ prev_ds }}"' >dags/uneven.py
    dag first '"@daily"' '"{{ execution_date }} {{ prev_end_date_success is none }}"' >dags/first.py
    cat >dags/format.py <<'PY'
from airflow import DAG
from airflow.operators.python import PythonOperator
SQL = "{0} {next_ds}"
def load(**context):
    return SQL.format("a", **context)
with DAG("format", schedule=None):
    PythonOperator(task_id="load", python_callable=load)
PY
    dag assets '[Dataset("s3://a")]' '"{{ execution_date }}"' |
        sed '1a from airflow import Dataset' >dags/assets.py
    dag zone '"@daily"' '"{{ execution_date }}"' | sed 's/datetime(2024, 1, 1)/start()/' >dags/zone.py
    for start in 'ago days_ago(2)' 'today pendulum.today("UTC").add(days=-3)' 'now datetime.now()-timedelta(1)' \
        'local pendulum.today()' 'moved pendulum.today("UTC").in_timezone(ZONE)'; do
        dag "${start% *}" '"@daily"' '"{{ ds }}"' | sed "s/datetime(2024, 1, 1)/${start#* }/
            1a import pendulum; from datetime import timedelta; from airflow.utils.dates import days_ago" >"dags/${start% *}.py"
    done
    dag outside None '"../sql/a.sh"' | sed 's|"../sql/|"|; s|schedule=|template_searchpath="'"$PWD"'/sql", &|' >dags/outside.py
    echo '{{ execution_date }}' >sql/a.sh
    dag clash '"@daily"' '"{{ ds }}"' | sed '3a CronDataIntervalTimetable = 1' >dags/clash.py
    dag waits '"@hourly"' '"echo"' >dags/waits.py
    cat >>dags/waits.py <<'PY'
    from airflow.sensors.external_task import ExternalTaskSensor
    ExternalTaskSensor(task_id="wait", external_dag_id="clash")
PY
    cat >dags/shared.py <<'PY'
from airflow import DAG
from airflow.operators.bash import BashOperator
from airflow.operators.python import PythonOperator
TEXT = "{{ execution_date }}"
def push(ti):
    ti.xcom_push(key="batch", value=1)
with DAG("one", schedule=None):
    BashOperator(task_id="load", bash_command=TEXT)
    PythonOperator(task_id="push", python_callable=push) >> BashOperator(
        task_id="pull", bash_command="{{ ti.xcom_pull(key='batch') }}")
with DAG("own", schedule=None):
    BashOperator(task_id="load", bash_command="{% set execution_date = 1 %}" + TEXT)
PY
    cat >dags/yaml.yaml <<'YAML'
in_yaml:
  schedule: null
  tasks:
    load:
      operator: airflow.operators.bash.BashOperator
      bash_command: 'load {{ yesterday_ds_nodash }}'
YAML
    run -1 --separate-stderr upgrade dags --fix --format json --out out
    cmp plain dags/plain.py
    contains "$(cat dags/clash.py)" "import CronDataIntervalTimetable as _CronDataIntervalTimetable"
    equals "$(grep -l '"@daily", timezone="UTC"' dags/{ago,today,now,local,moved}.py | xargs)" "dags/ago.py dags/today.py dags/now.py"
    contains "$(cat dags/waits.py)" 'CronDataIntervalTimetable("@hourly"'
    contains "$(cat dags/shared.py)" "xcom_pull(task_ids='push', key='batch')"
    contains "$(cat dags/yaml.yaml)" "'load {{ macros.ds_add(ds, -1).replace(\"-\", \"\") }}'"
    left=$(jq -r '.not_fixed[] | "\(.file) \(.subject): \(.reason)"' <<<"$output")
    contains "$left" "uneven.py execution_date: on Airflow 3.3, bash_command of task load in DAG uneven would still fail"
    contains "$left" "assets.py execution_date: on Airflow 3.3, bash_command of task load in DAG assets would still fail in the asset_triggered run"
    contains "$left" "first.py execution_date: on Airflow 3.3, bash_command of task load in DAG first would still not have its old text"
    contains "$left" "format.py next_ds: it is read by a format string"
    contains "$(cat out/upgrade.md)" $'### Rewritten\n\n| Where | What | Now |\n|---|---|---|\n| dags/ago.py:5 |'
    contains "$(sed -n '/^### Left for you/,$p' out/upgrade.md)" "it is read by a format string"
    contains "$left" "zone.py schedule: the zone of the DAG's start date can't be read"
    contains "$left" "zone.py execution_date: on Airflow 3.3, bash_command of task load in DAG zone would still not have its old text"
    contains "$left" "shared.py execution_date: on Airflow 2.11, bash_command of task load in DAG own would not keep its text"
    contains "$left" "sql/a.sh execution_date: its file is outside the paths that were given"
    equals "$(cat dags/{uneven,assets,zone}.py sql/a.sh | grep -c '{{ execution_date }}')" 4
}

@test "lint applies its safe fixes, but none that is silenced, accepted or a guess" {
    mkdir dags
    interval() {
        dag "$1" 'CronDataIntervalTimetable("@daily", timezone="UTC")' "$2" |
            sed '1a from airflow.timetables.interval import CronDataIntervalTimetable' >"dags/$1.py"
    }
    interval accepted '"{{ execution_date }}"'
    airpact lint --write-baseline baseline.json dags
    interval safe "'{{ yesterday_ds_nodash }} {{ dss }}'"
    interval silenced '"{{ execution_date }}"'
    echo '# airpact: ignore-file' >>dags/silenced.py
    interval taken '"echo"'
    cat >>dags/taken.py <<'PY'
    from airflow.decorators import task
    @task
    def both(logical_date, **context):
        print(logical_date, context["execution_date"])
    both()
PY
    run -0 airpact lint --diff --baseline baseline.json dags/accepted.py
    run -1 --separate-stderr airpact lint --diff --baseline baseline.json dags
    equals "$(grep '^+++' <<<"$output" | xargs)" "+++ b/dags/safe.py"
    run -1 --separate-stderr airpact lint --fix --baseline baseline.json --format json dags
    equals "$(jq -c '[.fixed[].file], [.findings[].rule]' <<<"$output")" \
        $'["dags/safe.py"]\n["unknown-name","not-in-version"]'
    contains "$(cat dags/safe.py)" "'{{ macros.ds_add(ds, -1).replace(\"-\", \"\") }} {{ dss }}'"
}
