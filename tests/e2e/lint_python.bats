#!/usr/bin/env bats
# airpact lint, where Python meets templates.
load common

@test "mistakes in Python's use of the context and of templates are found, and sound code is not" {
    cd "$ROOT/tests/dags"
    equals "$(found python)" "$(expected python)"
}

@test "what Airflow 2 still has is not reported there" {
    run -1 airpact lint --airflow 2.11 "$ROOT/tests/dags/python/context.py"
    contains "$output" "unfilled-parameter"
    lacks "$output" "not-in-version"
    lacks "$output" "no-logical-date"
}

@test "an edit renames a key or a member in Python, and never puts Jinja there" {
    cat >a.py <<'PYTHON'
from airflow.sdk import DAG, task
from airflow.timetables.interval import CronDataIntervalTimetable
with DAG("a", schedule=CronDataIntervalTimetable("@daily", "UTC")):
    @task
    def load(execution_date, **context):
        print("é", context["next_ds"], context["ti"].try_numer)
    @task
    def save(**context):
        print(context.get('execution_date'))
    load() >> save()
PYTHON
    run -1 airpact lint --format json a.py
    equals "$(jq -c '.findings[] | [.line, .column, .end_column, (.autofix.edits[]? | .column, .end_column, .replacement)]' <<<"$output")" \
        '[5,14,28]
[6,20,38]
[6,40,63,54,63,"try_number"]
[9,15,44,28,42,"logical_date"]'
    lacks "$output" "| ds"
}

@test "the description has the reads that are fine too, and how each is guarded" {
    cat >a.py <<'PYTHON'
from airflow.sdk import DAG, task
with DAG("a"):
    @task
    def load(ds, **context):
        if ds:
            print(context.get("logical_date").strftime("%Y"))
    load()
PYTHON
    run -0 env PYTHONPATH="$ROOT/harness/dags/reader" python3 -B -m airpact_reader "$PWD/a.py"
    equals "$(jq -c '.dags[0].tasks[0].reads[] | [.text, .if_absent, .parameter, .conditional, .called]' <<<"$output")" \
        '["{{ ds }}",["raises"],true,null,null]
["{{ logical_date.strftime }}",["none","raises"],null,true,true]'
}

@test "no fix edits a method that reads a kept context, since its object may keep another dict" {
    cat >a.py <<'PYTHON'
from airflow.sdk import DAG, task
from airflow.timetables.interval import CronDataIntervalTimetable
def day_in(keys):
    return keys["execution_date"]
class Letter:
    def __init__(self, keys):
        self.keys = keys
    def text(self):
        return self.keys["execution_date"], day_in(self.keys)
with DAG("a", schedule=CronDataIntervalTimetable("@daily", "UTC")):
    @task
    def load(**context):
        print(Letter(context), Letter({"execution_date": 1}).text())
        print(context["execution_date"])
    load()
PYTHON
    sed '14s/execution_date/logical_date/' a.py >mended.txt
    run -1 airpact lint --fix a.py
    diff mended.txt a.py
    run -1 airpact upgrade --from 2.11 --fix a.py
    contains "$output" "another object of the class may keep something other than the context"
    diff mended.txt a.py
}

@test "a key in a constant is left for the user to rewrite, and a member after one is mended" {
    cat >a.py <<'PYTHON'
from airflow.sdk import DAG, task
from airflow.timetables.interval import CronDataIntervalTimetable
DAY, RUN = "yesterday_ds", "dag_run"
with DAG("a", schedule=CronDataIntervalTimetable("@daily", "UTC")):
    @task
    def load(**context):
        print(context[DAY], context.get(DAY), context[RUN].execution_date)
    load()
PYTHON
    sed s/execution_date/logical_date/ a.py >mended.txt
    run -1 airpact upgrade --from 2.11 --fix a.py
    contains "$output" "yesterday_ds is left, because its key is not written out"
    diff mended.txt a.py
}
