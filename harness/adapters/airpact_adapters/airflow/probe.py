"""Sees an attempt from the task's side: what it was handed, and which callbacks ran."""

import functools
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from airpact_adapters.airflow.library import BaseOperator, SubprocessHook, SubprocessResult
from airpact_adapters.protocol import JsonObject, describe_error
from airpact_adapters.scenario import Scenario
from airpact_adapters.values import encode

# Called by an operator's execute() with the task and its live context.
Inspector = Callable[[Any, Any], JsonObject]


class Probe:
    """Stands in for the task's work, and records what it is given."""

    def __init__(self, scenario: Scenario, inspector: Inspector | None = None) -> None:
        self.scenario = scenario
        self._inspector = inspector
        self.received: JsonObject | None = None
        self.callbacks: list[str] = []
        self.handed: JsonObject = {}

    def __deepcopy__(self, memo: object) -> "Probe":
        """Airflow copies tasks with their callbacks, and every copy must report here."""
        return self

    def execute(self, task: Any, context: Any) -> None:
        if self._inspector:
            self.received = self._inspector(task, context)
        else:
            self.received = {name: encode(getattr(task, name)) for name in self.scenario.fields}

    def function(self, /, *_: object, **arguments: object) -> None:
        """The python path's callable. Airflow adds the context to its keyword arguments."""
        self.received = {name: encode(arguments[name]) for name in self.scenario.fields}

    def on_failure(self, context: Any) -> None:
        self.callbacks.append("on_failure")
        self.handed = {"callback_error": type(context.get("exception")).__name__}

    @contextmanager
    def in_place_of_bash(self) -> Iterator[None]:
        """Takes the command where BashOperator would start a process."""

        def run_command(_hook: object, command: list[str], cwd: str = "", **_: object) -> Any:
            inline = command[1] == "-c"
            text = command[2] if inline else Path(cwd, command[1]).read_bytes().decode()
            self.received = {"bash_command": encode(text)}
            return SubprocessResult(exit_code=0, output="")

        real = SubprocessHook.run_command
        SubprocessHook.run_command = run_command
        try:
            yield
        finally:
            SubprocessHook.run_command = real

    def observation(self, state: str, error: BaseException | None) -> JsonObject:
        seen: JsonObject = {"state": state, "executed": self.received is not None}
        if self.received is not None:
            seen["fields"] = self.received
        if error is not None:
            seen["error"] = describe_error(error)
            if (field := _failed_field(error, self.scenario.path)) in self.scenario.fields:
                seen["error"]["field"] = field
        return seen | {"log": [], "callbacks": self.callbacks} | self.handed


def _failed_field(error: BaseException, path: str) -> str | None:
    """The key in `fields` that Airflow was rendering, read from the frames that it left."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    loops = [f.f_locals for f in frames if f.f_code.co_name == "_do_render_template_fields"]
    values = [f.f_locals.get("value") for f in frames if f.f_code.co_name == "render_template"]
    name: str | None = loops[0].get("attr_name") if loops else None
    if path == "python" and len(values) > 1 and isinstance(values[0], dict):
        return next((key for key, value in values[0].items() if value is values[1]), None)
    return name


@functools.lru_cache(maxsize=256)
def operator_class(name: str, fields: tuple[str, ...], extensions: tuple[str, ...]) -> Any:
    """An operator as its author would write it, which leaves rendering to Airflow."""

    class Operator(BaseOperator):
        template_fields = fields
        template_ext = extensions

        def __init__(
            self, *, probe: Callable[..., None], values: JsonObject, item: int = 0, **kwargs: object
        ) -> None:
            del item  # what a mapped task expands over
            super().__init__(**kwargs)
            self.__probe = probe
            for key, value in values.items():
                setattr(self, key, value)

        def execute(self, context: Any) -> None:
            self.__probe(self, context)

    Operator.__name__ = Operator.__qualname__ = name
    return Operator
