"""Brings each group's run about in a running deployment, and collects what its task saw.

Assets, Variables and asset events belong to a whole deployment. So only groups that agree on
them run together, and the database is cleared of them before the next ones.
"""

import json
from collections.abc import Iterator
from typing import Any

import httpx
from airflow.models import DagModel, DagRun, Variable
from airflow.models.asset import AssetDagRunQueue, AssetEvent, AssetModel
from airflow.models.errors import ParseImportError
from airflow.models.serialized_dag import SerializedDagModel
from airflow.utils.session import create_session
from sqlalchemy import delete, select, text, update

from airpact_adapters.airflow import rows, run_ids, store
from airpact_adapters.airflow.dags import refusing
from airpact_adapters.protocol import JsonObject, UnsupportedError
from airpact_adapters.scenario import USER, Scenario
from airpact_adapters.values import decode
from deployment import dags
from deployment.groups import Group, Origin, split
from deployment.servers import PATIENCE_SECONDS, Servers

_RUNS_AT_ONCE = 12  # enough to keep the workers busy; the scheduler is slower with more


class Runs:
    """A client of the deployment's REST API and database."""

    def __init__(self, servers: Servers) -> None:
        self._servers = servers
        self._api = httpx.Client(base_url=servers.api_url, timeout=PATIENCE_SECONDS)
        servers.wait_until("the API server", self._log_in)

    def _log_in(self) -> bool:
        credentials = {"username": USER, "password": self._servers.password}
        try:
            response = self._api.post("/auth/token", json=credentials).raise_for_status()
        except httpx.ConnectError:
            return False
        self._api.headers["Authorization"] = f"Bearer {response.json()['access_token']}"
        return True

    def observe(self, groups: list[Group]) -> Iterator[list[JsonObject]]:
        """The observations of each group, as its run ends."""
        for with_same_assets in split(groups, _assets):
            failure = self._deploy(with_same_assets)
            if failure:
                yield from (_refused(group, failure) for group in with_same_assets)
            else:
                for with_same_data in split(with_same_assets, _shared_data):
                    _store_shared_data(with_same_data[0].scenario)
                    yield from self._run_all(with_same_data)
            with create_session() as session:
                session.execute(delete(AssetModel))

    def _deploy(self, groups: list[Group]) -> str | None:
        """Has the DAG processor read a new file. Returns its import error, if there is one."""
        for group in groups:
            group.save()
        file = self._servers.dags_folder / f"{groups[0].dag_id}.py"
        file.with_suffix(".new").write_text(dags.file_text(groups))
        file.with_suffix(".new").rename(file)
        errors = select(ParseImportError.stacktrace).filter_by(filename=file.name)
        stored = select(SerializedDagModel.id).filter_by(dag_id=groups[-1].dag_id)
        self._servers.wait_until("the DAG processor", lambda: _first(errors) or _first(stored))
        error = _first(errors)
        return f"the DAG processor refuses the file: {error}" if error else None

    def _run_all(self, groups: list[Group]) -> Iterator[list[JsonObject]]:
        waiting = list(groups)
        active: dict[str, Group] = {}
        while waiting or active:
            if waiting and len(active) < _RUNS_AT_ONCE:
                group = waiting.pop(0)
                try:
                    self._start(group)
                    active[group.dag_id] = group
                except UnsupportedError as reason:
                    yield _refused(group, str(reason))
            else:
                yield _answers(active.pop(self._next_to_end(list(active))))

    def _next_to_end(self, dag_ids: list[str]) -> str:
        # A previous run that was written beforehand has no task instances.
        ended = select(DagRun.dag_id).where(
            DagRun.dag_id.in_(dag_ids),
            DagRun.state.in_(["success", "failed"]),
            DagRun.task_instances.any(),
        )
        self._servers.wait_until(f"a run of {', '.join(dag_ids)}", lambda: _first(ended))
        dag_id: str = _first(ended)
        with create_session() as session:
            session.execute(update(DagModel).filter_by(dag_id=dag_id).values(is_paused=True))
        return dag_id

    def _start(self, group: Group) -> None:
        """Raises UnsupportedError if Airflow refuses the run."""
        scenario, origin = run_ids.named(group.scenario), group.origin
        if origin is Origin.TRIGGER:
            self._trigger(scenario)
        with create_session() as session:
            events = rows.add_history(session, scenario)
            model = session.get(DagModel, group.dag_id)
            model.is_paused = False
            if origin is Origin.TRIGGER:
                model.next_dagrun_create_after = None  # or its schedule would add a run
            elif origin is Origin.ASSETS:
                _queue(session, scenario, events)
            elif origin is Origin.WRITTEN:
                with refusing("the run"):
                    dag = SerializedDagModel.get_dag(group.dag_id, session=session)
                    rows.add_run(session, scenario, dag, events)

    def _trigger(self, scenario: Scenario) -> None:
        run = scenario.run
        body = {"logical_date": run.logical_date, "run_after": run.run_after}
        if run.data_interval and scenario.dag.schedule is None:  # otherwise Airflow infers it
            body["data_interval_start"], body["data_interval_end"] = run.data_interval
        rest = {"conf": decode(run.conf), "dag_run_id": None if run.is_named_by_airflow else run.id}
        response = self._api.post(
            f"/api/v2/dags/{scenario.dag.id}/dagRuns",
            json={key: date and date.isoformat() for key, date in body.items()} | rest,
        )
        if response.is_error:
            raise UnsupportedError(f"the API server refuses the trigger: {response.text}")


def _first(query: Any) -> Any:
    with create_session() as session:
        return session.scalar(query.limit(1))


def _assets(group: Group) -> object:
    return sorted(set(map(repr, store.assets(group.scenario))))


def _shared_data(group: Group) -> object:
    """A group with asset events runs alone, since it adds them when it starts."""
    scenario = group.scenario
    return scenario.variables, scenario.run.asset_events and group.dag_id


def _store_shared_data(scenario: Scenario) -> None:
    """Replaces what the groups before left by this scenario's Variables."""
    with create_session() as session:
        for table in Variable, AssetEvent:
            session.execute(delete(table))
        session.execute(text("ALTER SEQUENCE asset_event_id_seq RESTART"))
        session.execute(delete(DagRun).where(DagRun.dag_id.not_in(select(DagModel.dag_id))))
        session.add_all(store.variable_rows(scenario))


def _queue(session: Any, scenario: Scenario, events: list[Any]) -> None:
    """Tells the scheduler of the events, as the API server does when a task sends one."""
    for asset_id in {event.asset_id for event in events}:
        session.add(
            AssetDagRunQueue(
                asset_id=asset_id, target_dag_id=scenario.dag.id, created_at=scenario.run.run_after
            )
        )


def _answers(group: Group) -> list[JsonObject]:
    if not group.answers_file.exists():
        return _refused(group, f"the task never answered: see the task logs of {group.dag_id}")
    answers: list[JsonObject] = json.loads(group.answers_file.read_text())
    return answers


def _refused(group: Group, reason: str) -> list[JsonObject]:
    return [{"id": request["id"], "unsupported": reason} for request in group.requests]
