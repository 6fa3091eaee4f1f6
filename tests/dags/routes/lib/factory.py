"""Makes DAGs and tasks for other files."""

from dataclasses import dataclass

from airflow import DAG
from airflow.operators.bash import BashOperator
from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator

from .texts import COPY


@dataclass
class Table:
    name: str
    day: str = "{{ dss }}"  # expect: unknown-name


class QueryOperator(SQLExecuteQueryOperator):
    template_fields = (*SQLExecuteQueryOperator.template_fields, "target")

    def __init__(self, *, table, note=None, **kwargs):
        super().__init__(conn_id="warehouse", **kwargs)
        self.target = f"analytics.{table}"
        self.note = note

    def execute(self, context):
        self.log.info("Querying for {{ ds }}")  # expect: jinja-in-task-body


class SelfRenderingOperator(BashOperator):
    def __init__(self, *, later, **kwargs):
        super().__init__(**kwargs)
        self.later = later

    def execute(self, context):
        return self.render_template(self.later, context)


def copy_task(table, dag, **options):
    command = COPY.format(name=table.name, day=table.day)
    return BashOperator(task_id=f"copy_{table.name}", bash_command=command, dag=dag, **options)


def make_dag(name, **options):
    return DAG(name, schedule_interval="0 3 * * *", **options)
