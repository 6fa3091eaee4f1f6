"""The DAGs that the deployment's files define.

Each group has one that runs: its upstream tasks push the XComs, and its last task attempts the
scenarios. The others never run. They have each scenario's own task and params, to prove that the
DAG processor can store them.
"""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from airflow.sdk import get_parsing_context
from airflow.sdk.exceptions import AirflowSkipException

from airpact_adapters.airflow import store
from airpact_adapters.airflow.dags import add_task, build_asset, build_dag, mapped_lengths
from airpact_adapters.airflow.library import PythonOperator
from airpact_adapters.airflow.probe import Probe
from airpact_adapters.scenario import Scenario, read_scenario
from deployment.groups import Group, Origin, split
from deployment.worker import attempt_all


def file_text(groups: list[Group]) -> str:
    """A DAG file, which has the two words that make the DAG processor read it."""
    ids = [group.dag_id for group in groups]
    return (
        '"""Airflow DAGs."""\n'
        "from deployment.dags import define\n"
        f"globals().update(define({ids}))\n"
    )


def define(dag_ids: list[str]) -> dict[str, Any]:
    """The DAGs of these groups by id; on a worker, only the one whose task it runs."""
    if needed := get_parsing_context().dag_id:
        return {needed: _running_dag(Group.load(needed))}
    groups = list(map(Group.load, dag_ids))
    scenarios = [read_scenario(request) for group in groups for request in group.requests]
    with_same_dag = split(scenarios, lambda scenario: replace(scenario.dag, files={}))
    dags = [_stored_dag(f"{dag_ids[0]}-stored-{n}", part) for n, part in enumerate(with_same_dag)]
    return {dag.dag_id: dag for dag in [*dags, *map(_running_dag, groups)]}


def _stored_dag(dag_id: str, scenarios: list[Scenario]) -> Any:
    dag = build_dag(replace(scenarios[0], dag=replace(scenarios[0].dag, id=dag_id)))
    for number, scenario in enumerate(scenarios):
        add_task(dag, Probe(replace(scenario, task=replace(scenario.task, id=f"task-{number}"))))
    return dag


def _running_dag(group: Group) -> Any:
    dag = _empty_dag(group)
    last = _add_last_task(dag, group)
    for task_id in group.scenario.xcoms:
        last.set_upstream(_add_pushing_task(dag, group.scenario, task_id))
    return dag


def _empty_dag(group: Group) -> Any:
    """The scenario's DAG, scheduled so that the group's run is its only one."""
    scenario, origin = group.scenario, group.origin
    attributes = dict(scenario.dag.attributes)
    if origin is Origin.ASSETS:
        events = scenario.run.asset_events
        attributes["schedule"] = list({e.asset.uri: build_asset(e.asset) for e in events}.values())
    elif origin is Origin.WRITTEN:
        attributes["schedule"] = None
    dag = build_dag(replace(scenario, dag=replace(scenario.dag, attributes=attributes)))
    if origin is Origin.TIMETABLE:
        dag.start_date = dag.end_date = scenario.run.logical_date
    elif origin is Origin.ASSETS:
        dag.start_date = scenario.run.run_after  # which catching up insists on
    dag.catchup = origin in (Origin.TIMETABLE, Origin.ASSETS)  # since their dates are past
    return dag


def _add_task(instances: int, **arguments: object) -> Any:
    """A PythonOperator, which is mapped unless `instances` is 0."""
    arguments["do_xcom_push"] = False
    if instances == 0:
        return PythonOperator(**arguments)
    return PythonOperator.partial(**arguments).expand(op_args=[[]] * instances)


def _add_pushing_task(dag: Any, scenario: Scenario, task_id: str) -> Any:
    def push(ti: Any) -> None:
        for row in store.xcom_rows(scenario):
            if (row.address["task_id"], row.address["map_index"]) == (task_id, ti.map_index):
                ti.xcom_push(row.key, row.value)

    instances = mapped_lengths(scenario).get(task_id, 0)
    return _add_task(instances, dag=dag, task_id=task_id, python_callable=push)


def _add_last_task(dag: Any, group: Group) -> Any:
    task = group.scenario.task

    def work(ti: Any) -> None:
        if ti.map_index == task.map_index:
            if ti.try_number < task.try_number:
                raise RuntimeError("the scenarios are about a later attempt")
            attempt_all(group, ti)
        raise AirflowSkipException  # as a success would send other groups its outlets' events

    queue = {key: value for key, value in task.attributes.items() if key == "queue"}
    return _add_task(
        task.map_length if task.map_index >= 0 else 0,
        dag=dag,
        task_id=task.id,
        python_callable=work,
        retries=task.retries,
        retry_delay=timedelta(0),
        trigger_rule="none_failed",  # a task that is mapped over nothing is skipped
        inlets=[build_asset(asset) for asset in task.inlets],
        outlets=[build_asset(asset) for asset in task.outlets],
        **queue,
    )
