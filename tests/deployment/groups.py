"""Sorts scenarios into groups, each of which needs one real DAG, one run and one task instance.

The scenarios of a group differ only in what a worker reads for itself, such as the fields, the
template files and its environment. All that the API server tells it is the same for each of them.
"""

import enum
import json
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from airpact_adapters.airflow import store
from airpact_adapters.airflow.dags import mapped_lengths
from airpact_adapters.protocol import JsonObject
from airpact_adapters.scenario import START, USER, UTC, Scenario, read_scenario

_MOST_SCENARIOS = 300  # in a group, so that the largest is shared among the workers
_NOT_IN_JSONB = re.compile(r'(?<!\\)\\u0000|"\$float"')
_Item = TypeVar("_Item")


class Origin(enum.Enum):
    """What makes a group's run."""

    TIMETABLE = "the scheduler made from a timetable"
    ASSETS = "the scheduler made from asset events"
    TRIGGER = "were triggered through the REST API"
    WRITTEN = "were written to the database"


@dataclass
class Group:
    """`dag_id` is the id of its DAG in the deployment, where each must have its own."""

    dag_id: str
    requests: list[JsonObject]

    @cached_property
    def scenario(self) -> Scenario:
        """What its scenarios share, under the deployment's id for the DAG."""
        first = read_scenario(self.requests[0])
        return replace(first, dag=replace(first.dag, id=self.dag_id))

    @property
    def origin(self) -> Origin:
        """A run is written only if nothing in a deployment can be made to give it on demand."""
        run, schedule = self.scenario.run, self.scenario.dag.schedule
        if run.partition_key or run.partition_date:
            return Origin.WRITTEN
        if run.logical_date and not run.data_interval:  # only runs from before Airflow 2.2 are so
            return Origin.WRITTEN
        if run.type == "manual" and run.triggering_user_name == USER and not run.asset_events:
            return Origin.TRIGGER
        if run.conf or run.triggering_user_name:
            return Origin.WRITTEN
        if run.type == "asset_triggered" and run.asset_events and not run.logical_date:
            return Origin.ASSETS
        is_planned = run.logical_date and schedule not in (None, "@continuous")
        if run.type == "scheduled" and is_planned and not run.asset_events:
            return Origin.TIMETABLE
        return Origin.WRITTEN

    @property
    def answers_file(self) -> Path:
        """Where its task leaves the observations, as a JSON list."""
        return _file(self.dag_id, "answers")

    def save(self) -> None:
        _file(self.dag_id, "scenarios").write_text(json.dumps(self.requests))

    @staticmethod
    def load(dag_id: str) -> "Group":
        return Group(dag_id, json.loads(_file(dag_id, "scenarios").read_text()))


def _file(dag_id: str, content: str) -> Path:
    return Path(os.environ["AIRFLOW_HOME"], f"{dag_id}.{content}.json")


def obstacle(shown: JsonObject) -> str | None:
    """Why a line of `airpact show --json` can't be put to a deployment, or None."""
    if shown["recording"] == "current" and "unsupported" in shown["airflow"]["stock"]:
        return "the recording is Airflow's refusal, and has no attempt"
    scenario = read_scenario(shown["scenario"])
    if not (scenario.image.jinja2 and scenario.image.task_sdk):
        return "a worker always has Jinja2 and the Task SDK"
    stored = [scenario.fields, scenario.dag.params, scenario.task.params, scenario.task.attributes]
    if _NOT_IN_JSONB.search(json.dumps(stored)):
        return "SQLite can store a DAG with a NUL, NaN or infinity, but PostgreSQL can't"
    if max(scenario.run.run_after, scenario.run.logical_date or START) > datetime.now(UTC):
        return "the scheduler starts no run before it is due"
    if scenario.task.try_number > scenario.task.retries + 1:
        return "no retry leads to this attempt"
    if scenario.task.id in scenario.xcoms:
        return "a task's own XComs are cleared when it starts"
    lengths = mapped_lengths(scenario)
    for row in store.xcom_rows(scenario):
        if row.address["task_id"] in lengths and row.address["map_index"] < 0:
            return "a mapped task can't push an unmapped XCom"
    return None


def split(items: Iterable[_Item], key: Callable[[_Item], object]) -> list[list[_Item]]:
    """The items in lists of those whose keys print alike, shortest first."""
    lists: dict[str, list[_Item]] = {}
    for item in items:
        lists.setdefault(repr(key(item)), []).append(item)
    return sorted(lists.values(), key=len)


def _known_to_the_server(request: JsonObject) -> object:
    scenario = read_scenario(request)
    dag, task = scenario.dag, scenario.task
    can_refuse_the_run = "$param" in repr(dag.params)
    params = dag.params if can_refuse_the_run else {}
    return (
        scenario.run,
        replace(dag, params=params, native=False, undefined=None, macros={}, jinja={}, files={}),
        replace(task, operator="", params={}, template_ext=[], upstream=[], attributes={}),
        task.attributes.get("queue"),
        (scenario.variables, scenario.xcoms),
    )


def group(requests: list[JsonObject]) -> list[Group]:
    parts = [
        alike[start : start + _MOST_SCENARIOS]
        for alike in split(requests, _known_to_the_server)
        for start in range(0, len(alike), _MOST_SCENARIOS)
    ]
    return [Group(f"group-{number}", part) for number, part in enumerate(parts, start=1)]
