"""One attempt on Airflow 2, as `airflow tasks run --raw` makes it, with a database in memory."""

import functools
import sqlite3
from typing import Any

import sqlalchemy
from airflow import macros, settings
from airflow.models import DagRun, TaskInstance, XCom, import_all_models
from airflow.models.base import Base
from airflow.models.dataset import DatasetEvent, DatasetModel
from airflow.utils.log.secrets_masker import _secrets_masker
from airflow.utils.session import create_session

from airpact_adapters.airflow import store
from airpact_adapters.airflow.dags import build_asset, refusing
from airpact_adapters.airflow.machine import HOST
from airpact_adapters.airflow.target import Outcome
from airpact_adapters.scenario import START, Run, Scenario
from airpact_adapters.values import decode


class Airflow2:
    """Attempts tasks with Airflow 2's TaskInstance, on a database in memory."""

    can_fork = True

    def __init__(self) -> None:
        self._database = sqlite3.connect(":memory:")
        settings.engine = sqlalchemy.create_engine(
            "sqlite://",
            creator=lambda: self._database,
            poolclass=sqlalchemy.pool.StaticPool,
            future=True,
        )
        settings.Session.remove()
        settings.Session.configure(bind=settings.engine)
        import_all_models()
        # Notes refer to the web server's users, whose model is slow to import.
        user_id = sqlalchemy.Column("id", sqlalchemy.Integer, primary_key=True)
        sqlalchemy.Table("ab_user", Base.metadata, user_id)
        Base.metadata.create_all(settings.engine)
        self._empty = sqlite3.connect(":memory:")
        self._database.backup(self._empty)
        _skip_bookkeeping()
        # `{{ macros }}` prints this, which would differ from machine to machine.
        macros.__spec__.origin = "/site-packages/airflow/macros/__init__.py"

    def attempt(self, scenario: Scenario, task: Any) -> Outcome:
        try:
            with create_session() as session:
                _fill(session, scenario, task)
            return _run(scenario, task)
        finally:
            self._forget()

    def _forget(self) -> None:
        settings.Session.remove()
        self._empty.backup(self._database)
        masker = _secrets_masker()
        masker.patterns, masker.replacer = set(), None


def _skip_bookkeeping() -> None:
    """Stops Airflow saving and rereading the task's row, which is nearly half an attempt's cost.

    That is for the scheduler's sake: here the row is written as the first save would leave it, and
    no other process changes it.
    """

    def skipped(function: Any) -> Any:
        return functools.wraps(function)(lambda *_, **__: None)

    TaskInstance.save_to_db = staticmethod(skipped(TaskInstance.save_to_db))
    TaskInstance.refresh_from_db = skipped(TaskInstance.refresh_from_db)


def _fill(session: Any, scenario: Scenario, task: Any) -> None:
    """Writes what the scheduler and the upstream tasks would have written."""
    with refusing("the run"):
        if scenario.run.previous_success:
            previous = _previous_run(scenario)
            done = TaskInstance(task, run_id=previous.run_id, state="success")
            done.start_date = previous.start_date
            session.add_all([previous, done])
        for (dag_id, _), source in store.source_runs(scenario).items():
            session.add(_run_row(dag_id, source))
        run = _run_row(scenario.dag.id, scenario.run)
        run.consumed_dataset_events = _dataset_events(session, scenario)
        session.add_all([run, _task_instance(scenario, task)])
        session.flush()
    session.add_all(store.variable_rows(scenario))
    for row in store.xcom_rows(scenario):
        with refusing(row.description):
            XCom.set(row.key, row.value, **row.address, session=session)


def _run_row(dag_id: str, run: Run) -> Any:
    row = DagRun(
        dag_id=dag_id,
        run_type=run.type.replace("asset", "dataset"),
        state="running",
        execution_date=run.logical_date,
        data_interval=run.data_interval,
        external_trigger=run.type == "manual",
        conf=decode(run.conf),
        run_id=run.id,
    )
    row.start_date = row.updated_at = START  # last, as setting the state reads the clock
    return row


def _previous_run(scenario: Scenario) -> Any:
    columns = store.previous_run(scenario)
    del columns["run_after"]
    columns["external_trigger"] = False
    row = DagRun(state=columns.pop("state"), execution_date=columns.pop("logical_date"))
    for name, value in columns.items():
        setattr(row, name, value)
    return row


def _dataset_events(session: Any, scenario: Scenario) -> list[Any]:
    datasets: dict[str, Any] = {}
    for asset in store.assets(scenario):
        datasets.setdefault(build_asset(asset).uri, DatasetModel.from_public(build_asset(asset)))
    session.add_all(datasets.values())
    session.flush()
    return [
        DatasetEvent(
            dataset_id=datasets[build_asset(event.asset).uri].id, **store.event_columns(event)
        )
        for event in scenario.run.asset_events
    ]


def _task_instance(scenario: Scenario, task: Any) -> Any:
    ti = TaskInstance(
        task, run_id=scenario.run.id, state="running", map_index=scenario.task.map_index
    )
    ti.try_number = scenario.task.try_number
    ti.start_date = ti.queued_dttm = ti.updated_at = START
    ti.hostname = HOST
    return ti


def _pin_pid(ti: Any) -> None:
    """Makes `ti.pid` read 1. The runner stores the real id just before it makes the context."""
    make_context = ti.get_template_context

    def with_pinned_pid(*args: Any, **kwargs: Any) -> Any:
        ti.pid = 1
        del ti.get_template_context
        return make_context(*args, **kwargs)

    ti.get_template_context = with_pinned_pid


def _run(scenario: Scenario, task: Any) -> Outcome:
    with create_session() as session:
        ti = (
            session.query(TaskInstance).filter_by(state="running").one()
        )  # read back, as the worker does
    ti.refresh_from_task(task)
    _pin_pid(ti)
    try:
        ti._run_raw_task()
    except Exception as error:
        # An error in making the context escapes before Airflow has set a state.
        return scenario.task.state_on_failure if ti.state == "running" else str(ti.state), error
    return str(ti.state), None
