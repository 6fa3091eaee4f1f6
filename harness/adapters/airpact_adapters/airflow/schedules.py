"""A scenario's `dag.schedule`, and whether Airflow's timetable could have made its run."""

from datetime import datetime, timedelta
from typing import Any

import pendulum
from airflow.timetables.base import TimeRestriction

from airpact_adapters.airflow import library
from airpact_adapters.protocol import JsonObject, UnsupportedError
from airpact_adapters.scenario import Scenario

if library.RELEASE < (3, 2):
    from airflow.timetables.interval import CronDataIntervalTimetable
else:
    from airflow.sdk import CronDataIntervalTimetable


def schedule_argument(schedule: str | JsonObject | None) -> object:
    """The `schedule` to give to `DAG`."""
    if not isinstance(schedule, dict):
        return schedule
    if "seconds" in schedule:
        return timedelta(seconds=schedule["seconds"])
    timezone = schedule.get("timezone", "UTC")
    return CronDataIntervalTimetable(schedule["cron_interval"], timezone=timezone)


def check_interval(dag: Any, scenario: Scenario) -> None:
    """Refuses a run whose date and interval the DAG's timetable would never make."""
    run = scenario.run
    if scenario.dag.schedule is None or run.logical_date is None or run.type == "asset_triggered":
        return
    timetable = _scheduler_timetable(dag.timetable)
    date = pendulum.instance(run.logical_date)
    if run.type == "manual":
        interval = timetable.infer_manual_data_interval(run_after=date)
    else:
        planned = timetable.next_dagrun_info(
            last_automated_data_interval=None,
            restriction=TimeRestriction(earliest=date, latest=None, catchup=True),
        )
        if planned is None or planned.logical_date != date:
            raise UnsupportedError(f"the schedule has no run at {run.logical_date.isoformat()}")
        interval = planned.data_interval
    if (interval.start, interval.end) != run.data_interval:
        raise UnsupportedError(
            f"the schedule gives this run the interval {_show(interval.start, interval.end)}"
        )


def _scheduler_timetable(timetable: Any) -> Any:
    """The timetable that plans runs. From Airflow 3.2, a DAG holds only a description of it."""
    if hasattr(timetable, "next_dagrun_info"):
        return timetable
    from airflow.serialization.encoders import coerce_to_core_timetable

    return coerce_to_core_timetable(timetable)


def _show(start: datetime, end: datetime) -> str:
    return f"{start.isoformat()} to {end.isoformat()}"
