"""What Airflow's metadata database would hold for a scenario, checked by Airflow's own models."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from airflow.models.connection import Connection

from airpact_adapters.airflow.dags import refusal
from airpact_adapters.scenario import START, Run, Scenario
from airpact_adapters.values import decode


@dataclass(frozen=True)
class XComRow:
    task_id: str
    key: str
    map_index: int
    value: object


class _Mapped(list[object]):
    """The values that the instances of a mapped task pushed, in order."""


def xcom_rows(scenario: Scenario) -> Iterator[XComRow]:
    for task_id, pushed in scenario.xcoms.items():
        for key, tagged in pushed.items():
            value = decode(tagged, {"$mapped": _Mapped})
            values = enumerate(value) if isinstance(value, _Mapped) else [(-1, value)]
            yield from (XComRow(task_id, key, index, item) for index, item in values)


def connection_rows(scenario: Scenario) -> Iterator[Any]:
    for conn_id, text in scenario.connections.items():
        try:
            if text.lstrip().startswith("{"):
                yield Connection.from_json(text, conn_id=conn_id)
            else:
                yield Connection(conn_id=conn_id, uri=text)
        except Exception as error:
            raise refusal(f"the connection {conn_id!r}", error) from error


def previous_logical_date(run: Run) -> datetime:
    """The previous successful run is dated by its interval, or else a day before this one."""
    current = run.logical_date or START
    start = run.previous_success["data_interval_start"]
    return start if start and start < current else current - timedelta(days=1)
