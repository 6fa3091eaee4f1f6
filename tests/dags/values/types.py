"""Text that is taken for a number or a date, and what is only shown to people."""

import json
from datetime import datetime

from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator
from airflow.providers.http.operators.http import HttpOperator
from airflow.providers.smtp.operators.smtp import EmailOperator
from airflow.providers.standard.operators.bash import BashOperator
from airflow.providers.standard.operators.python import PythonOperator
from airflow.providers.standard.operators.trigger_dagrun import TriggerDagRunOperator
from airflow.sdk import DAG, dag, task

ids = iter(range(99))
JSON = {"Content-Type": "application/json"}
POOL_TOKEN = "0x00a1b2c3d4e5f60718293a4b5c6d7e8f90a1b2c3"
DB_SECRET = "loans-db-a1b2c3d4"


def run(command):
    BashOperator(task_id=f"t{next(ids)}", bash_command=command)


def query(sql):
    SQLExecuteQueryOperator(task_id=f"t{next(ids)}", sql=sql)


with DAG("loans", schedule="@daily", params={"filter": {"shelf": "a"}, "shelves": ["a"]}):
    run("due {{ var.value.days + 1 }}")  # expect: variable-is-text
    run("due {{ 24 * var.value['days'] }}")  # expect: variable-is-text
    run("due {{ macros.timedelta(days=var.value.days) }}")  # expect: variable-is-text
    run("due {% if var.value.all == true %}-a{% endif %}")  # expect: variable-is-text
    run("due {{ var.value.days | int + 1 }} {{ var.json.days + 1 }} {{ var.value.a + 'b' }}")
    run("due {{ var.value.form % 3 }} {{ var.value.get('days', 3) }} {{ var.value.a == '1' }}")

    query("select 1 > {{ macros.ds_add(ds, 2) }}")  # expect: date-unquoted-in-sql
    query("select 'it''s' where date({{ macros.ds_add(ds, 1) }})")  # expect: date-unquoted-in-sql
    query("select 'a = {{ DAY }}' -- b = {{ DAY }}\n, c = '{{ DAY }}'".replace("DAY", "ts[:10]"))
    query("/* day = {{ ds }} */ alter table a set location = `s3://b/day={{ ds }}`")

    query("select 1 where a in {{ params.shelves }}")  # expect: list-in-sql
    query("select 1 where a not IN ( {{ params.shelves | sort }} )")  # expect: list-in-sql
    query("select 1 where a in unnest({{ params.shelves }}) and b = any(array{{ params.shelves }})")
    query("select 'in {{ params.shelves }}' where a in ('{{ params.shelves | join }}')")
    SQLExecuteQueryOperator(task_id="duck", conn_id="duckdb", sql="1 in {{ params.shelves }}")

    run("due {{ conn.library.extra.region }}")  # expect: unknown-member
    run("due {% set c = conn.get('library') %}{{ c.extra['region'] }}")  # expect: unknown-member
    run("due {{ var.value.library['region'] }}")  # expect: unknown-member
    run("due {{ conn.library.get_uri }}")  # expect: uncalled-method
    run("due {{ conn.library.get_uri() }} {{ conn.library.extra_dejson.get_uri }}")
    run("due {{ conn.library.extra_dejson.extra.a }} {{ conn.library.extra.strip()[0] }}")
    run("due {{ var.value.library[0] }} {{ var.value.get('a', {'b': 1})['b'] }}")

    run("mkdir {{ logical_date.strftime('%Y-%M-%d') }}")  # expect: date-format
    run("mkdir {{ logical_date.format('HH:MM') }}")  # expect: date-format
    run("mkdir {{ logical_date.format('%Y') }}")  # expect: date-format
    run("mkdir {{ logical_date.strftime('%Y-%m-%dT%H:%M') }} {{ '{}'.format('%H:%m') }}")

    HttpOperator(task_id="a", data="{{ params.filter }}", headers=JSON)  # expect: repr-is-not-json
    HttpOperator(task_id="b", data="{{ params.filter | tojson }}", headers=JSON)
    TriggerDagRunOperator(task_id="c", conf="{{ dag_run.conf }}")  # expect: repr-is-not-json

    BashOperator(task_id="d_{{ ds }}", bash_command="true")  # expect: not-a-template-field
    mapper = BashOperator.partial(task_id="e")
    mapper.expand(bash_command="{{ var.json.jobs }}")  # expect: template-at-parse-time

    PythonOperator(task_id="g", op_args="{{ var.json.jobs }}")  # expect: text-for-collection
    PythonOperator(task_id="h", op_kwargs="{{ params }}")  # expect: text-for-collection
    PythonOperator(task_id="i", op_args=["{{ params }}"], op_kwargs={input(): "{{ ds }}"})

    run("echo as {{ dag_run.run_type }}")  # advice: enum-prints-class
    run("echo {{ data_interval_start }} to {{ data_interval_end }}")  # advice: empty-interval
    EmailOperator(task_id="f", subject="{{ prev_end_date_success }}")  # advice: none-on-first-run


with DAG("fines", schedule="@daily", params={"since": None}):

    @task
    def charge(since):
        return "all" if since is None else since

    charge("{{ params.since }}")  # expect: text-used-as-value
    charge("{{ run_id }}")

with DAG("returns", schedule="@daily", render_template_as_native_obj=True):

    @task
    def parse(day, shelves):
        return datetime.strptime(day, "%Y%m%d"), json.loads(shelves)

    @task
    def parse_if_text(shelves):
        return json.loads(shelves) if isinstance(shelves, str) else shelves

    parse(
        "{{ ds_nodash }}",  # expect: native-number
        "{{ {'a': 1} | tojson }}",  # expect: native-json
    )
    parse_if_text("{{ {'a': 1} | tojson }}")  # advice: native-json


@dag
def renewals(everything=False):
    if everything:  # expect: placeholder-in-text
        run("renew --all")


renewals()
