"""The id that the installed Airflow gives a run whose scenario says when it was due."""

from dataclasses import replace
from unittest.mock import patch

import pendulum
from airflow.models import dagrun
from airflow.timetables.simple import NullTimetable
from airflow.utils.types import DagRunType

from airpact_adapters.airflow import library
from airpact_adapters.scenario import RUN_ID_SUFFIX, Run, Scenario


def named(scenario: Scenario) -> Scenario:
    if not scenario.run.is_named_by_airflow:
        return scenario
    return replace(scenario, run=replace(scenario.run, id=_generate(scenario.run)))


def _generate(run: Run) -> str:
    if library.IS_AIRFLOW_2:
        kind = DagRunType(run.type.replace("asset", "dataset"))
        return str(dagrun.DagRun.generate_run_id(kind, run.logical_date or run.run_after))
    arguments = {"run_type": DagRunType(run.type), "run_after": pendulum.instance(run.run_after)}
    if run.type == "manual" and library.RELEASE >= (3, 1):  # whose API asks the timetable
        return str(NullTimetable().generate_run_id(data_interval=None, **arguments))
    with patch.object(dagrun, "get_random_string", lambda: RUN_ID_SUFFIX):
        return str(dagrun.DagRun.generate_run_id(logical_date=run.logical_date, **arguments))
