"""One attempt of one task, in the three forms in which the agent asks for it."""

import importlib
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from example_runtime.context import Context, build_context, delivered, is_last_try
from example_runtime.render import RenderError, render_command, render_fields, render_operator

USAGE = "usage: python -m example_runtime MODULE:FUNCTION | --operator CLASS | --bash TEXT"

Callbacks = list[Callable[[Context], object]]


def load(module: str, name: str) -> Any:
    return getattr(importlib.import_module(module), name)


def wired_arguments() -> dict[str, Any]:
    """The arguments that are other tasks' outputs. They are data, and are never rendered."""
    prefix = "LEOFLOW_XCOM_"
    return {
        name.removeprefix(prefix).lower(): json.loads(text)
        for name, text in os.environ.items()
        if name.startswith(prefix)
    }


def declared_callbacks() -> Callbacks:
    """An operator is rebuilt from JSON, so its callbacks are read from the DAG's file."""
    module, _, task_id = os.environ["LEOFLOW_CALLBACK_SOURCE"].partition(":")
    dags = [v for v in vars(importlib.import_module(module)).values() if hasattr(v, "task_dict")]
    return list(dags[0].task_dict[task_id].on_failure_callback)


@contextmanager
def attempt(context: Context, find_callbacks: Callable[[], Callbacks]) -> Iterator[None]:
    """A render error is logged in one line, and is then a failure like any other."""
    try:
        yield
    except Exception as error:
        if isinstance(error, RenderError):
            print("[example]", error)
        if "LEOFLOW_ON_FAILURE_CALLBACK" in os.environ and is_last_try():
            cause = error.__cause__ if isinstance(error, RenderError) else error
            for callback in find_callbacks():
                callback(context | {"exception": cause})
        raise


def save(result: object) -> None:
    if result is not None:
        with open(os.environ["LEOFLOW_RETURN_VALUE_PATH"], "w", encoding="utf-8") as file:
            json.dump(result, file, default=repr)


def run_bash(command: str, context: Context) -> None:
    with attempt(context, list):
        command = render_command(command, context)
    os.execvp("bash", ["bash", "-c", command])


def run_function(entry_point: str, context: Context) -> None:
    module, _, name = entry_point.partition(":")
    function = load(module, name)
    with attempt(context, lambda: function.on_failure_callback):
        literals = delivered("CALL_ARGS_JSON")
        arguments = render_fields(literals, f"task function {name!r}", context)
        save(function(**arguments | wired_arguments()))


def run_operator(class_path: str, context: Context) -> None:
    module, _, name = class_path.rpartition(".")
    wired = wired_arguments()
    arguments = delivered("OPERATOR_ARGS") | wired
    with attempt(context, declared_callbacks):
        operator = load(module, name)(task_id=context["ti"].task_id, **arguments)
        fields = [field for field in operator.template_fields if field not in wired]
        render_operator(operator, fields, context | {"task": operator})
        save(operator.execute(context))


def main() -> None:
    match sys.argv[1:]:
        case ["--bash", command]:
            run_bash(command, build_context())
        case ["--operator", class_path]:
            run_operator(class_path, build_context())
        case [entry_point] if ":" in entry_point:
            run_function(entry_point, build_context())
        case _:
            print(USAGE, file=sys.stderr)
            sys.exit(2)


if __name__ == "__main__":
    main()
