"""The context as the `execution_date_fn` of a sensor gets it."""

import functools
from datetime import timedelta

from airflow.providers.standard.sensors.external_task import ExternalTaskSensor
from airflow.sdk import DAG


def by_context(day, context):
    return context["execution_date"]  # expect: not-in-version


def sound(execution_date, data_interval_end, context, hours=2, **keys):
    print(context["logical_date"], keys["dag_run"].run_id, execution_date)
    return data_interval_end - timedelta(hours=hours)


def context_among_keywords(logical_date, **keys):
    return keys["context"]["data_interval_end"]


def by_keyword(day, next_ds):  # expect: not-in-version
    return next_ds


def by_member(day, *, dag_run):
    return dag_run.execution_date  # expect: not-in-version


def unfilled(day, hours):  # expect: unfilled-parameter
    return day - timedelta(hours=hours)


def date_twice(day, logical_date):  # expect: unfilled-parameter
    return logical_date


def old_date_twice(day, execution_date):  # expect: unfilled-parameter
    return execution_date


FUNCTIONS = [by_context, sound, context_among_keywords, by_keyword, by_member, unfilled]
FUNCTIONS += [date_twice, old_date_twice, functools.partial(unfilled, hours=1)]
FUNCTIONS += [lambda execution_date: execution_date, lambda day, logical_date=None: day]

with DAG("external", schedule="@daily"):
    for number, function in enumerate(FUNCTIONS):
        ExternalTaskSensor(task_id=f"t{number}", external_dag_id="a", execution_date_fn=function)
    ExternalTaskSensor(  # expect: reserved-parameter
        task_id="context", external_dag_id="a", execution_date_fn=lambda context: context
    )
    ExternalTaskSensor(  # expect: reserved-parameter
        task_id="ds", external_dag_id="a", execution_date_fn=lambda ds: ds - timedelta(hours=1)
    )
