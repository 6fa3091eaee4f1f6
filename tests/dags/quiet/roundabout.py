"""Params, macros and tasks that arrive by a roundabout way."""

import functools
from datetime import datetime

from airflow import DAG
from airflow.decorators import dag
from airflow.operators.bash import BashOperator
from airflow.utils.task_group import TaskGroup


def logged(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)

    return wrapper


@dag()
@logged
@logged
def wrapped(region="eu"):
    BashOperator(task_id="a", bash_command="echo {{ params.region | length }}")


wrapped()

daily = DAG("group_defaults", schedule="@daily", start_date=datetime(2026, 1, 1))
with daily, TaskGroup("group") as group:
    group.default_args = {"params": {"rows": 1}}
    group.default_args["params"]["limit"] = 2
    BashOperator(task_id="a", bash_command="echo {{ (params.rows + params.limit) | int }}")

with DAG("growing"):
    end = BashOperator(task_id="c", bash_command="echo {{ ti.xcom_pull('b') }}")
    for name in (names := ["a"]):
        BashOperator(task_id=name, bash_command="date") >> end
        if name == "a":
            names.append("b")

MACROS, FILTERS, last = {}, {}, {}
globals()["MACROS"] = {"region": "eu"}
FILTERS.__setitem__("shout", str.upper)
sizes = [len(last := {"rows": count}) for count in (1, 2)]

with DAG("set_aside", user_defined_macros=MACROS | last, user_defined_filters=FILTERS):
    BashOperator(task_id="a", bash_command="echo {{ region }} {{ rows }}")
    BashOperator(task_id="b", bash_command="echo {{ ds | shout }}")


class OwnDag(DAG):
    def get_template_env(self, **options):
        environment = super().get_template_env(**options)
        environment.globals["region"] = "eu"
        return environment


with OwnDag("own_environment"):
    BashOperator(task_id="a", bash_command="echo {{ region }}")
