"""All that a target in Python needs beside its own rendering. docs/attaching.md shows its use.

    serve(render, name="mine", version="1.0", engine="jinja2")

`render` is given each Scenario, checked and with its defaults, and returns the fields as the task
would get them. It raises RefusedError to refuse the task; any other error fails the attempt.
The names in `__all__` are a public interface.
"""

import functools
import gc
import re
import tempfile
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from airpact_adapters import values
from airpact_adapters.isolation import in_child, limit_memory
from airpact_adapters.protocol import Channel, JsonObject, UnsupportedError, describe_error
from airpact_adapters.scenario import Scenario, read_scenario
from airpact_adapters.schema import SCENARIO, TAGS

__all__ = [
    "Attempt",
    "RefusedError",
    "Scenario",
    "dag_arguments",
    "decode",
    "map_text",
    "mentions",
    "serve",
    "write_files",
]

_ALWAYS_TAKEN = ("id", "path", "fields")
# A statement; an expression with dicts two deep; or, if its end isn't plain, all that follows.
_TAG = re.compile(r"(?s)\{%.*?%\}|\{\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}\}|\{[{%].*")
_WARM_UP = {"fields": {"sql": "select 1"}}
_KEY_OF_TAG = {"$param": "dag.params", "$mapped": "xcoms"}  # the others stand in `fields`


class RefusedError(UnsupportedError):
    """The runtime doesn't take what the scenario's `key` holds. That is no pass and no failure."""

    def __init__(self, key: str, reason: str = "") -> None:
        super().__init__(reason or f"the target takes no {key}", refuses=key)


@dataclass(frozen=True)
class Attempt:
    """What `render` returns in place of the fields, if the runtime has more to tell."""

    fields: Mapping[str, object] | None = None  # None if the task did not execute
    error: BaseException | None = None
    state: str | None = None  # by default it follows `error` and the task's retries
    log: list[str] = field(default_factory=list)
    callbacks: list[str] = field(default_factory=list)


Render = Callable[[Scenario], Mapping[str, object] | Attempt]


@functools.cache
def channel() -> Channel:
    """The process's one channel. From the first call on, `print` writes to standard error."""
    return Channel()


def serve(
    render: Render,
    *,
    name: str,
    version: str,
    engine: str,
    takes: Collection[str] | None = None,
    fork: bool = True,
) -> None:
    """Greets, and answers scenarios until the input ends.

    `takes` lists the scenario's keys that `render` hands to the runtime, such as `dag.params` or
    all of `dag`. A scenario that sets another is refused. With `fork`, each scenario has a process
    of its own, so that no template can change what the next one sees.
    """

    def answer(request: JsonObject) -> JsonObject:
        try:
            scenario = read_scenario(request)
            if takes is not None:
                _refuse_other_keys(request, [*_ALWAYS_TAKEN, *takes])
        except UnsupportedError as refusal:
            return refusal.observation()
        if fork:
            return in_child(lambda: _observe_within_limit(render, scenario))
        return _observe(render, scenario)

    _check_keys(takes or ())
    streams = channel()
    _warm_up(render)
    gc.freeze()  # or a collection in each child would copy all of its memory
    streams.greet(name, version, engine)
    streams.serve(answer)


def decode(value: Any, tags: values.Tags | None = None) -> Any:
    """The Python value that a scenario's value stands for.

    `tags` has a function for each tag that only the runtime can build, such as `$param`. A value
    that holds any other such tag is refused.
    """

    def refuse(tag: str, _content: object) -> object:
        raise RefusedError(_KEY_OF_TAG.get(tag, "fields"), f"the target takes no {tag}")

    refusals = {tag: functools.partial(refuse, tag) for tag in TAGS}
    return values.decode(value, refusals | dict(tags or {}))


def dag_arguments(scenario: Scenario, tags: values.Tags | None = None) -> JsonObject:
    """The keywords with which an author would call Airflow's `DAG`, apart from its id and schedule.

    `tags` is as for `decode`. A lenient DAG needs Jinja2.
    """
    dag = scenario.dag
    arguments = {
        "params": decode(dag.params, tags),
        "render_template_as_native_obj": dag.native,
        "user_defined_macros": decode(dag.macros) or None,
        "jinja_environment_kwargs": decode(dag.jinja) or None,
    }
    if dag.undefined == "lenient":
        import jinja2

        arguments["template_undefined"] = jinja2.Undefined
    arguments.update(decode(dag.attributes))
    return arguments


def map_text(function: Callable[[str], object], value: Any) -> Any:
    """A copy of nested lists, tuples and dicts, with `function` applied to each text but keys."""
    if isinstance(value, str):
        return function(value)
    if isinstance(value, dict):
        return {key: map_text(function, item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map_text(function, item) for item in value)
    return value


def mentions(scenario: Scenario, pattern: str) -> str | None:
    """The first whole word that matches `pattern` within a tag of the fields or the DAG's files."""
    texts: list[str] = []
    map_text(texts.append, [scenario.fields, scenario.dag.files])
    for text in texts:
        for tag in _TAG.finditer(text):
            if word := re.search(rf"\b(?:{pattern})\b", tag[0]):
                return word[0]
    return None


def write_files(scenario: Scenario) -> Path:
    """A new folder that holds `dag.files`. It goes with the target's scratch folder."""
    folder = Path(tempfile.mkdtemp())
    for name, text in scenario.dag.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def _warm_up(render: Render) -> None:
    """Loads once what the runtime imports late. A `render` that is broken stops the target here."""
    try:
        result = render(read_scenario(_WARM_UP))
    except UnsupportedError:
        return
    if not isinstance(result, Attempt | Mapping):
        raise TypeError(f"render must return a dict of the fields, or an Attempt, not {result!r}")
    if isinstance(result, Attempt) and result.error is not None:
        raise result.error


def _keys_set(given: JsonObject, schema: JsonObject, prefix: str = "") -> Iterator[str]:
    """The dotted path of each key that has another value than its default."""
    for key, value in given.items():
        member = schema["properties"].get(key, {})
        if not prefix and "properties" in member:
            yield from _keys_set(value, member, f"{key}.")
        elif value != member.get("default"):
            yield prefix + key


def _check_keys(takes: Collection[str]) -> None:
    """A misspelt key would leave every scenario that sets the right one untested."""
    for key in takes:
        section, _, name = key.partition(".")
        member = SCENARIO["properties"].get(section)
        if member is None or (name and name not in member.get("properties", {})):
            raise ValueError(f"takes: {key!r} is no key of a scenario, or of one of its sections")


def _refuse_other_keys(request: JsonObject, takes: Collection[str]) -> None:
    for key in _keys_set(request, SCENARIO):
        if key not in takes and key.partition(".")[0] not in takes:
            raise RefusedError(key)


def _observe_within_limit(render: Render, scenario: Scenario) -> JsonObject:
    limit_memory()
    return _observe(render, scenario)


def _observe(render: Render, scenario: Scenario) -> JsonObject:
    try:
        result = render(scenario)
    except UnsupportedError as refusal:
        return refusal.observation()
    except Exception as error:
        result = Attempt(error=error)
    attempt = result if isinstance(result, Attempt) else Attempt(result)

    state = "success" if attempt.error is None else scenario.task.state_on_failure
    seen: JsonObject = {"state": attempt.state or state, "executed": attempt.fields is not None}
    if attempt.fields is not None:
        seen["fields"] = {name: values.encode(value) for name, value in attempt.fields.items()}
    if attempt.error is not None:
        seen["error"] = describe_error(attempt.error)
    return seen | {"log": attempt.log, "callbacks": attempt.callbacks}
