"""Two mistakes, which the baseline accepts."""

from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG

with DAG("orders", schedule="@daily", params={"table": "orders"}):
    BashOperator(task_id="load", bash_command="load {{ company }} {{ dss }}")
    BashOperator(task_id="count", bash_command="count {{ params.tabel }}")
