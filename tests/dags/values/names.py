"""Names that Jinja reads otherwise than their author did."""

from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator
from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG

ids = iter(range(99))


def query(sql, **more):
    SQLExecuteQueryOperator(task_id=f"t{next(ids)}", sql=sql, **more)


with DAG("names", schedule=None):
    query("select {{ var.value.lake-bucket }}")  # expect: unknown-name
    query("select {{ var.value.bucket-2 }}")  # expect: unknown-name
    query("select {{ var.value.bucket-2-old }}")  # expect: unknown-name
    query("select {{ var.json.etl-params }}")  # expect: unknown-name
    query("select {{ conn.lake-conn.host }}")  # expect: unknown-name
    query("select {{ dag_run.conf.start-day }}")  # expect: unknown-name
    query("select {{ var.json.limits.rows-1 }}, {{ var.json.a.b-var.json.a.c }}")

    query("select {{ params.age }}", parameters={"age": 3})  # expect: params-or-parameters
    query("select {{ age }}", parameters={"age": 3})  # expect: params-or-parameters
    query("select %(age)s", params={"age": 3})  # expect: params-or-parameters
    query("select %(age)s, {{ params.age }}", params={"age": 3}, parameters={"age": 3})

    query("select * from {{LAKE_SCHEMA}}.a")  # expect: unknown-name
    query("select * from {{LAKE_SCHEMA}}.b")
    query("select * from {{ lake }}.a")  # expect: unknown-name
    query("select * from {{ lake }}.b")  # expect: unknown-name

with DAG("changing", schedule="@daily", params={"shelf": "a"}):
    BashOperator(
        task_id="adds",
        bash_command="{% do params.update(day=ds) %}true",
        env={"DAY": "{{ params.day }}"},
        cwd="{{ params.room }}",  # expect: undeclared-param
    )
    BashOperator.partial(task_id="counts").expand(
        bash_command=["a {{ ti.map_index }}", "a {{ expanded_ti_count }}"]  # expect: not-in-version
    )
