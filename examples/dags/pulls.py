"""Pulls that give None."""

from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG, TaskGroup


def show(name, value):
    return BashOperator(task_id=name, bash_command=f"echo {value}")


with DAG("pulls"):
    extract = show("extract", "41")
    with TaskGroup("prepare") as prepare:
        show("count", "12")

    show("early", "{{ ti.xcom_pull('extract') }}")  # expect: pull-without-edge
    show("ping", "{{ ti.xcom_pull('pong') }}")  # expect: circular-xcom
    show("pong", "{{ ti.xcom_pull('ping') }}")  # expect: circular-xcom
    readers = [
        show("misspelt", "{{ ti.xcom_pull('extrct') }}"),  # expect: pull-from-unknown-task
        show("own", "{{ ti.xcom_pull('own') }}"),  # expect: pull-from-itself
        show("grouped", "{{ ti.xcom_pull('count') }}"),  # expect: pull-without-group
        show("by_key", "{{ ti.xcom_pull(key='batch') }}"),  # expect: pull-without-task-ids
    ]
    extract >> prepare >> readers
