"""Attempts a group's scenarios inside one real task instance, with the real task runner.

Each attempt starts from what the API server told that instance, and each request that it makes goes
to the real supervisor, but for the one that would end the instance. Ids, clocks and the order of
asset events are changed on the way, so that the answers can be compared byte for byte.
"""

import json
import os
import re
from pathlib import Path
from typing import Any
from unittest.mock import patch

import structlog
from airflow.sdk.api.datamodels._generated import TaskInstance
from airflow.sdk.execution_time import comms, task_runner
from pydantic import BaseModel

from airpact_adapters import isolation
from airpact_adapters.airflow import airflow3, files, machine, run_ids
from airpact_adapters.airflow.dags import build_task
from airpact_adapters.airflow.probe import Probe
from airpact_adapters.airflow.service import might_change_shared_state
from airpact_adapters.airflow.target import Outcome
from airpact_adapters.protocol import JsonObject
from airpact_adapters.scenario import RUN_ID_SUFFIX, START, Scenario, read_scenario
from deployment.groups import Group

_ENDS_THE_INSTANCE = (comms.SucceedTask, comms.RetryTask, comms.TaskState)
_UNDONE_BY = {comms.SetXCom: comms.DeleteXCom, comms.SetTaskStateStore: comms.DeleteTaskStateStore}


class Disguise:
    """Shows a task the recordings' ids and clocks in place of the deployment's."""

    _FIELDS = ("id", "ti_id", "dag_version_id", "dag_id", "run_id", "run_ids", "start_date")

    def __init__(self, scenario: Scenario, ti: Any) -> None:
        run = ti._ti_context_from_server.dag_run
        steady = airflow3.steady_ids(scenario)
        self._shown = {
            ti.id: steady["id"],
            ti.dag_version_id: steady["dag_version_id"],
            ti.dag_id: scenario.dag.id,
            ti.run_id: _shown_run_id(scenario, ti.run_id),
            ti.start_date: START.astimezone(ti.start_date.tzinfo),
            run.start_date: START.astimezone(run.start_date.tzinfo),
        }
        self._real = {shown: real for real, shown in self._shown.items() if shown != START}

    def put_on(self, message: Any) -> Any:
        return self._replace(message, self._shown)

    def take_off(self, message: Any) -> Any:
        return self._replace(message, self._real)

    def _replace(self, value: Any, by: dict[Any, Any], field: str = "") -> Any:
        if isinstance(value, list):
            return [self._replace(item, by, field) for item in value]
        if isinstance(value, BaseModel):
            members = value.model_fields_set
            changes = {name: self._replace(getattr(value, name), by, name) for name in members}
            return value.model_copy(update=changes)
        return by.get(value, value) if field in self._FIELDS else value


def _shown_run_id(scenario: Scenario, real: str) -> str:
    """Where the recording claims to have Airflow's own id, only its random end is replaced."""
    if not scenario.run.is_named_by_airflow:
        return scenario.run.id
    return re.sub(r"(?<=\d_)[A-Za-z0-9]{8}$", RUN_ID_SUFFIX, real)


class Relay:
    """Carries one attempt's requests to the real supervisor, and can undo what they stored."""

    def __init__(self, supervisor: Any, disguise: Disguise) -> None:
        self._supervisor = supervisor
        self._disguise = disguise
        self._stored: list[Any] = []

    def send(self, msg: Any) -> Any:
        if isinstance(msg, _ENDS_THE_INSTANCE):
            return None
        request = self._disguise.take_off(msg)
        response = self._supervisor.send(request)
        if type(request) in _UNDONE_BY:
            self._stored.append(request)
        return self._disguise.put_on(response)

    def undo(self) -> None:
        for request in self._stored:
            delete = _UNDONE_BY[type(request)]
            address = request.model_dump(include=delete.model_fields.keys() - {"type"})
            self._supervisor.send(delete(**address))


class Worker(airflow3.Airflow3):
    """Attempts tasks as the real task instance `ti`."""

    def __init__(self, ti: Any) -> None:
        super().__init__()
        self._ti = ti
        # Sending the trace of each expected failure to the task's log is slow.
        quiet = structlog.make_filtering_bound_logger("critical")
        self._log = structlog.wrap_logger(None, wrapper_class=quiet)

    def attempt(self, scenario: Scenario, task: Any) -> Outcome:
        disguise = Disguise(scenario, self._ti)
        relay = Relay(task_runner.SUPERVISOR_COMMS, disguise)
        try:
            with patch.object(task_runner, "SUPERVISOR_COMMS", relay):
                return self.run(disguise.put_on(self._startup_details()), scenario, task)
        finally:
            relay.undo()
            airflow3.forget_attempt()

    def _startup_details(self) -> Any:
        """The supervisor's first message, which the task runner has taken apart."""
        sent = self._ti.model_fields_set & TaskInstance.model_fields.keys()
        sent.discard("context_carrier")  # the random id of the task's trace
        context = self._ti._ti_context_from_server.model_copy(deep=True)
        # The server asks the database for these without an order, so any may come.
        context.dag_run.consumed_asset_events.sort(key=lambda event: event.timestamp)
        return comms.StartupDetails.model_construct(
            ti=TaskInstance.model_construct(**{name: getattr(self._ti, name) for name in sent}),
            ti_context=context,
            start_date=self._ti.start_date,
        )

    def observe(self, request: JsonObject) -> JsonObject:
        probe = Probe(run_ids.named(read_scenario(request)))
        connections = probe.scenario.connections.items()
        with (
            patch.dict(
                os.environ, {f"AIRFLOW_CONN_{id.upper()}": text for id, text in connections}
            ),
            files.dag_folder(probe.scenario.dag.files),
            probe.in_place_of_bash(),
        ):
            outcome = self.attempt(probe.scenario, build_task(probe))
        return {"id": request["id"]} | probe.observation(*outcome)

    def answer(self, request: JsonObject) -> JsonObject:
        if might_change_shared_state(request):
            return isolation.in_child(lambda: self.observe(request))
        return self.observe(request)


def attempt_all(group: Group, ti: Any) -> None:
    """Writes the group's answers file."""
    machine.silence()
    files.confine_loader(Path(os.environ["AIRFLOW_HOME"]))
    worker = Worker(ti)
    group.answers_file.write_text(json.dumps(list(map(worker.answer, group.requests))))
