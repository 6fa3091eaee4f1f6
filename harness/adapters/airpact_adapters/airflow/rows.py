"""Writes a scenario's runs and asset events into a real database of Airflow 3.3 or later."""

from typing import Any

import sqlalchemy
from airflow.models.asset import AssetActive, AssetEvent, AssetModel
from airflow.models.dagrun import DagRun
from airflow.utils.types import DagRunTriggeredByType, DagRunType

from airpact_adapters.airflow import store
from airpact_adapters.airflow.dags import build_asset
from airpact_adapters.scenario import START, Run, Scenario
from airpact_adapters.values import decode


def add_history(session: Any, scenario: Scenario) -> list[Any]:
    """Adds what came before the scenario's run. Returns the rows of its asset events."""
    if scenario.run.previous_success:
        session.add(_previous_run(scenario))
    session.add_all(_source_run(*ids, run) for ids, run in store.source_runs(scenario).items())
    events = _asset_events(session, scenario)
    session.add_all(events)
    session.flush()
    return events


def add_run(session: Any, scenario: Scenario, dag: Any, events: list[Any]) -> Any:
    """Adds the scenario's run of the stored `dag`, already started, and its task instances."""
    run = scenario.run
    row = dag.create_dagrun(
        run_id=run.id,
        run_type=DagRunType(run.type),
        logical_date=run.logical_date,
        data_interval=run.data_interval,
        run_after=run.run_after,
        conf=decode(run.conf),
        state="running",
        start_date=START,
        triggered_by=DagRunTriggeredByType.TEST,
        triggering_user_name=run.triggering_user_name,
        session=session,
    )
    row.partition_key = run.partition_key
    row.partition_date = run.partition_date
    row.consumed_asset_events.extend(events)
    return row


def _previous_run(scenario: Scenario) -> Any:
    columns = store.previous_run(scenario)
    row = DagRun(state=columns.pop("state"))  # first, as setting the state reads the clock
    for name, value in columns.items():
        setattr(row, name, value)
    return row


def _source_run(dag_id: str, run_id: str, run: Run) -> Any:
    row = DagRun(
        dag_id=dag_id,
        run_id=run_id,
        run_type=run.type,
        state="running",
        logical_date=run.logical_date,
        data_interval=run.data_interval,
        run_after=run.run_after,
        conf=decode(run.conf),
        triggering_user_name=run.triggering_user_name,
        partition_key=run.partition_key,
        partition_date=run.partition_date,
    )
    row.start_date = START  # last, as setting the state reads the clock
    return row


def _asset_events(session: Any, scenario: Scenario) -> list[Any]:
    rows = {row.uri: row for row in session.scalars(sqlalchemy.select(AssetModel))}
    for asset in map(build_asset, store.assets(scenario)):
        row = AssetModel(name=asset.name, uri=asset.uri, group=asset.group, extra=asset.extra)
        session.add(rows.setdefault(asset.uri, row))
    session.flush()
    session.add_all(AssetActive.for_asset(row) for row in rows.values() if row.active is None)
    return [
        AssetEvent(asset_id=rows[build_asset(event.asset).uri].id, **store.event_columns(event))
        for event in scenario.run.asset_events
    ]
