"""Pulls in Python code, objects with template fields, and names that come from a star import."""

from airflow.providers.common.sql.operators.sql import *
from airflow.providers.standard.operators.python import *
from airflow.sdk import *


class Target:
    template_fields = ("path",)

    def __init__(self, path, pattern):
        self.path = path
        self.pattern = pattern


with DAG("in_code", schedule=[Asset("orders")]):

    @task
    def extract(ti):
        ti.xcom_push(key="rows", value=3)
        return ti.xcom_pull(key="rows")

    @task
    def load(**context):
        ti = context["ti"]
        rows = ti.xcom_pull(task_ids="extract", key="rows")
        print(ti.xcom_pull(key="rows"))  # expect: pull-without-task-ids
        print(context["ti"].xcom_pull("extrct"))  # expect: pull-from-unknown-task
        print(ti.xcom_pull(task_ids=["extract", "aside"]))  # expect: pull-without-edge
        print(ti.xcom_pull("load", include_prior_dates=True), rows or ti.xcom_pull("spare"))
        if not rows:
            return ti.xcom_pull("of_another_dag")
        return ti.xcom_pull("only_with_rows")

    extract() >> load()
    PythonOperator(
        task_id="aside",
        python_callable=print,
        on_failure_callback=Target("{{ run_id }}", ""),
        op_args=[
            Target("{{ ds }}", "{{.Name}}"),  # expect: no-logical-date
            "{{ dag_run.logical_date | default('never') }}",  # expect: date-prints-none
            "{{ dag_run.conf.get('rows') | default(5) }}",  # expect: conf-on-scheduled-run
            "{{ dag_run.conf.get('rows') | default(5, true) }}",
        ],
    )

with DAG("deployed", template_searchpath="/opt/airflow/dags/sql"):

    @task.branch
    def choose(day):
        if "{{ ds }}" in day or day == "{{ ts }}":
            return "{{ds}}/{}".format(day)
        if "{{ params.mode }}" == "full":  # expect: jinja-in-task-body
            return "{}/{{ ds }}".format(day)  # expect: jinja-in-task-body

    choose("today")
    SQLExecuteQueryOperator(task_id="misspelt", sql="mains.sql")  # expect: missing-template-file

with DAG("deployed_elsewhere", template_searchpath="/srv/warehouse/sql"):
    SQLExecuteQueryOperator(task_id="unseen", sql="nightly.sql")
