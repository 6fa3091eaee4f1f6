"""One attempt through `dag.test()`, with Airflow's real supervisor, API server and database.

It is slow, and exists to check the stand-in supervisor. `dag.test()` would make a manual run of
its own and carry it to the end: here it is handed the scenario's run, and ends with one attempt.
"""

import json
import os
import tempfile
from typing import Any
from unittest.mock import patch

import sqlalchemy
from airflow import settings
from airflow.dag_processing.bundles.manager import DagBundlesManager
from airflow.dag_processing.dagbag import DagBag, sync_bag_to_db
from airflow.models.base import Base
from airflow.models.xcom import XComModel
from airflow.sdk.definitions import dag as dag_module
from airflow.sdk.execution_time.xcom import XCom
from airflow.utils.db import initdb
from airflow.utils.session import create_session

from airpact_adapters.airflow import rows, store
from airpact_adapters.airflow.airflow3 import BUNDLE, forget_attempt
from airpact_adapters.airflow.dags import refusing
from airpact_adapters.airflow.target import Outcome
from airpact_adapters.protocol import UnsupportedError
from airpact_adapters.scenario import Scenario

_TABLES_OF_AN_EMPTY_AIRFLOW = ("dag_bundle", "log_template", "slot_pool")


class _Attempted(BaseException):
    """Carries the attempt's result out of `dag.test()`, which catches every Exception."""

    def __init__(self, result: Any) -> None:
        self.result = result


class DagTest:
    """Attempts tasks through `dag.test()`, to check the stand-in for the supervisor."""

    can_fork = False  # the API server lives in a thread

    def __init__(self) -> None:
        bundle = {
            "name": BUNDLE,
            "classpath": "airflow.dag_processing.bundles.local.LocalDagBundle",
            "kwargs": {"path": tempfile.mkdtemp(dir=settings.AIRFLOW_HOME)},
        }
        os.environ["AIRFLOW__DAG_PROCESSOR__DAG_BUNDLE_CONFIG_LIST"] = json.dumps([bundle])
        initdb()
        DagBundlesManager().sync_bundles_to_db()
        # A scenario's XComs may come from tasks that have no row.
        sqlalchemy.event.listen(
            settings.engine,
            "checkout",
            lambda connection, *_: connection.execute("PRAGMA foreign_keys=OFF"),
        )

    def attempt(self, scenario: Scenario, task: Any) -> Outcome:
        try:
            with refusing("the DAG"):
                _register(task.dag)
            result = _test(scenario, task.dag)
        finally:
            _empty_database()
            forget_attempt()
        if result is None:
            raise UnsupportedError("dag.test() hides an error that comes before the task's start")
        return result.state.value, result.error


def _register(dag: Any) -> None:
    bag = DagBag(collect_dags=False)
    bag.dags[dag.dag_id] = dag
    with patch("airflow.models.dagcode.DagCode.get_code_from_file", return_value="# no file"):
        sync_bag_to_db(bag, BUNDLE, None)


def _test(scenario: Scenario, dag: Any) -> Any:
    run_task = dag_module._run_task

    def run_only_the_probe(*, ti: Any, **arguments: object) -> None:
        if (ti.task_id, ti.map_index) == (scenario.task.id, scenario.task.map_index):
            raise _Attempted(run_task(ti=ti, **arguments))
        ti.set_state("success")

    def create_run(*, dag: Any, session: Any, **_: object) -> Any:
        return _fill(session, scenario, dag)

    with (
        patch("airflow.models.dagrun.get_or_create_dagrun", create_run),
        patch.object(dag_module, "_run_task", run_only_the_probe),
    ):
        try:
            dag.test(logical_date=scenario.run.logical_date)
        except _Attempted as attempted:
            return attempted.result
    raise UnsupportedError("dag.test() never started the task")


def _fill(session: Any, scenario: Scenario, dag: Any) -> Any:
    """Writes what the scheduler and the upstream tasks would have written. Returns the run."""
    events = rows.add_history(session, scenario)
    with refusing("the run"):
        run = rows.add_run(session, scenario, dag, events)
    for ti in run.get_task_instances(session=session):
        ti.try_number = scenario.task.try_number - 1
    session.add_all(store.variable_rows(scenario))
    for row in store.xcom_rows(scenario):
        with refusing(row.description):
            value = XCom.serialize_value(row.value)
            XComModel.set(row.key, value, **row.address, serialize=False, session=session)
    session.commit()
    return run


def _empty_database() -> None:
    settings.Session.remove()
    with create_session() as session:
        for name in sqlalchemy.inspect(settings.engine).get_table_names():
            if name in Base.metadata.tables and name not in _TABLES_OF_AN_EMPTY_AIRFLOW:
                session.execute(Base.metadata.tables[name].delete())
