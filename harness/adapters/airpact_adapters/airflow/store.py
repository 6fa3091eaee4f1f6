"""What Airflow's metadata database holds in a scenario, in a form that every driver can use."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from airflow.models.variable import Variable

from airpact_adapters.protocol import JsonObject
from airpact_adapters.scenario import START, Asset, AssetEvent, Run, Scenario
from airpact_adapters.values import decode


@dataclass(frozen=True)
class XComRow:
    key: str
    value: object
    address: JsonObject  # dag_id, run_id, task_id and map_index

    @property
    def description(self) -> str:
        return f"the XCom {self.key!r} of {self.address['task_id']!r}"


class _Mapped(list[object]):
    """The values that the instances of a mapped task pushed, in order."""


def xcom_rows(scenario: Scenario) -> Iterator[XComRow]:
    for task_id, pushed in scenario.xcoms.items():
        address = {"dag_id": scenario.dag.id, "run_id": scenario.run.id, "task_id": task_id}
        for key, tagged in pushed.items():
            value = decode(tagged, {"$mapped": _Mapped})
            for index, item in enumerate(value) if isinstance(value, _Mapped) else [(-1, value)]:
                yield XComRow(key, item, address | {"map_index": index})


def variable_rows(scenario: Scenario) -> list[Any]:
    return [Variable(key=key, val=text) for key, text in scenario.variables.items()]


def previous_run(scenario: Scenario) -> JsonObject:
    """The previous successful run's row, dated by its interval or else a day before this run."""
    dates = scenario.run.previous_success
    current = scenario.run.logical_date or START
    start = dates["data_interval_start"]
    logical_date = start if start and start < current else current - timedelta(days=1)
    return {
        "dag_id": scenario.dag.id,
        "run_type": "scheduled",
        "run_id": f"scheduled__{logical_date.isoformat()}",
        "state": "success",
        "logical_date": logical_date,
        "run_after": dates["data_interval_end"] or logical_date,
        "conf": {},
        **dates,
    }


def source_runs(scenario: Scenario) -> dict[tuple[str, str], Run]:
    """The runs that sent asset events, by the ids of their DAG and of themselves."""
    return {
        (event.source_dag_id, event.source_dag_run.id): event.source_dag_run
        for event in scenario.run.asset_events
        if event.source_dag_id and event.source_dag_run
    }


def assets(scenario: Scenario) -> list[Asset]:
    triggering = [event.asset for event in scenario.run.asset_events]
    return scenario.task.inlets + scenario.task.outlets + triggering


def event_columns(event: AssetEvent) -> JsonObject:
    return {
        "extra": decode(event.extra),
        "timestamp": event.timestamp,
        "source_dag_id": event.source_dag_id,
        "source_task_id": event.source_task_id,
        "source_run_id": event.source_run_id,
        "source_map_index": -1,
    }
