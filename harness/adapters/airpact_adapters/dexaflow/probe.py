"""Sees an attempt from the task's side: what it was handed, and which callbacks ran.

The adapter configures it in one variable, and it reports by adding lines of JSON to a file.
"""

import json
import keyword
import os
from collections.abc import Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from airpact_adapters.protocol import JsonObject
from airpact_adapters.scenario import Scenario
from airpact_adapters.values import encode

SETTINGS_VARIABLE = "AIRPACT_PROBE"


def encode_settings(scenario: Scenario, events: Path) -> str:
    """The text of the variable that tells the probe what to watch and where to report."""
    return json.dumps(
        {
            "events": str(events),
            "dag_id": scenario.dag.id,
            "task_id": scenario.task.id,
            "fields": list(scenario.fields),
            "attributes": list(scenario.task.attributes),
            "template_ext": scenario.task.template_ext,
        }
    )


class Probe:
    """Reports, from inside the task's process, what the task receives."""

    def __init__(self) -> None:
        self.settings: JsonObject = json.loads(os.environ[SETTINGS_VARIABLE])

    def receive(self, values: Mapping[str, object]) -> None:
        names = [name for name in self.settings["fields"] if name in values]
        self._report({"fields": {name: encode(values[name]) for name in names}})

    def on_failure(self, context: Mapping[str, object]) -> None:
        self._report({"callback": "on_failure", "error": type(context.get("exception")).__name__})

    def function(self) -> Any:
        """A task function with a parameter for each field, since a runtime binds them by name."""
        fields: list[str] = self.settings["fields"]
        named = [name for name in fields if name.isidentifier() and not keyword.iskeyword(name)]
        if named == fields:
            source = f"lambda {', '.join(named)}: _receive(locals())"
        else:
            source = f"lambda {', '.join([*named, '**_rest'])}: _receive(locals() | _rest)"
        function = eval(source, {"_receive": self.receive})
        function.__name__ = function.__qualname__ = "function"
        function.on_failure_callback = [self.on_failure]
        return function

    def dag(self) -> SimpleNamespace:
        """As much of a DAG as it takes to find a task's callback, with or without the Task SDK."""
        task = SimpleNamespace(
            task_id=self.settings["task_id"], on_failure_callback=[self.on_failure]
        )
        return SimpleNamespace(dag_id=self.settings["dag_id"], task_dict={task.task_id: task})

    def _report(self, event: JsonObject) -> None:
        with open(self.settings["events"], "a", encoding="ascii") as events:
            events.write(json.dumps(event) + "\n")
