"""Answers one request: builds its task, has a driver attempt it, and reports what was seen."""

import json
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Any, Protocol

from airpact_adapters.airflow import admission, backends, library, machine, run_ids
from airpact_adapters.airflow.dags import build_task
from airpact_adapters.airflow.files import dag_folder
from airpact_adapters.airflow.marks import marking
from airpact_adapters.airflow.probe import Inspector, Probe
from airpact_adapters.protocol import JsonObject, UnsupportedError, describe_error
from airpact_adapters.scenario import Scenario, read_scenario
from airpact_adapters.values import decode, encode

# An attempt's final state, and the error that it ended with.
Outcome = tuple[str, BaseException | None]


class Unanswerable(BaseException):
    """A template asked for a fact that no scenario holds.

    It isn't an Exception, so that Airflow can't take it for a missing value and carry on.
    """


class Driver(Protocol):
    """A way to attempt a task. Each major version of Airflow has its own."""

    can_fork: bool

    def attempt(self, scenario: Scenario, task: Any) -> Outcome:
        """Runs the task once, and leaves nothing behind for the next attempt to find."""


def answer(driver: Driver, request: JsonObject) -> JsonObject:
    """The observation for a request, or `unsupported` with the reason."""
    try:
        scenario = run_ids.named(read_scenario(request))
        if scenario.each:
            return _render_each(driver, scenario)
        seen = observe(driver, scenario)
        return seen | _alternatives(driver, scenario, seen) if scenario.alternatives else seen
    except (UnsupportedError, Unanswerable) as reason:
        return {"unsupported": describe_error(reason)["message"]}


def _alternatives(driver: Driver, scenario: Scenario, seen: JsonObject) -> JsonObject:
    """The observations, by backend, that differ from `seen` in more than an error's message."""

    def gist(observation: JsonObject) -> str:
        outcome = observation.get("fields"), observation.get("error", {}).get("type")
        return json.dumps(outcome, sort_keys=True)

    others = {}
    for backend in backends.that_may_differ(scenario):
        with suppress(UnsupportedError, Unanswerable):  # there, the task gets no answer at all
            others[backend] = observe(driver, replace(scenario, backend=backend))
    differing = {name: other for name, other in others.items() if gist(other) != gist(seen)}
    return {"alternatives": differing} if differing else {}


def observe(driver: Driver, scenario: Scenario, inspector: Inspector | None = None) -> JsonObject:
    """Attempts the scenario's task. With an inspector, `fields` is what that returned."""
    probe = Probe(scenario, inspector)
    with ExitStack() as stack:
        stack.enter_context(machine.restored())
        ignores_case = scenario.backend == backends.ENVIRONMENT
        stack.enter_context(machine.connections(scenario.connections, ignores_case))
        stack.enter_context(dag_folder(scenario.dag.files))
        _check_release(scenario)
        admission.admit(scenario)
        stack.enter_context(probe.in_place_of_bash())
        marker = stack.enter_context(marking()) if scenario.marks else None
        state, error = driver.attempt(scenario, build_task(probe))
    if isinstance(error, Unanswerable):
        raise error
    seen = probe.observation(state, error)
    if marker and scenario.path == "bash" and seen["state"] == "success":
        command = seen["fields"]["bash_command"]
        seen["marks"] = marker.spans(command) if isinstance(command, str) else []
    return seen


def _check_release(scenario: Scenario) -> None:
    """Refuses a run that the installed Airflow has no way to describe."""
    run = scenario.run
    if library.IS_AIRFLOW_2 and run.logical_date is None:
        raise UnsupportedError("on Airflow 2, every run has a logical date")
    if library.IS_AIRFLOW_2 and (run.partition_key is not None or run.partition_date):
        raise UnsupportedError("Airflow 2 has no partitions")


def _render_each(driver: Driver, scenario: Scenario) -> JsonObject:
    """Renders every field on its own, inside one attempt of a task that has no fields."""
    fields = {
        name: decode(value, {"$literal": library.literal})
        for name, value in scenario.fields.items()
    }

    def render_all(task: Any, context: Any) -> JsonObject:
        environment = task.get_template_env()
        return {name: _render(task, value, context, environment) for name, value in fields.items()}

    seen = observe(driver, replace(scenario, fields={}), render_all)
    return {"each": seen["fields"]} if seen["state"] == "success" else seen


def _render(task: Any, value: object, context: Any, environment: Any) -> JsonObject:
    try:
        return {"value": encode(task.render_template(value, context, environment))}
    except Unanswerable as reason:
        return {"unsupported": str(reason)}
    except Exception as error:
        return {"error": describe_error(error)}
