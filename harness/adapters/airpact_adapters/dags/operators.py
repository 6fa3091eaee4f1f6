"""Operators: making tasks, and which of their fields Airflow renders.

The user's own classes say that themselves. For the providers' there is providers.json, which
ci/tabulate-providers generates.
"""

import ast
import functools
import json
import os
import re
from typing import TypedDict

from airpact_adapters.dags import authoring, calls, strings, taskflow
from airpact_adapters.dags.containers import MISSING
from airpact_adapters.dags.frames import Call, Reading
from airpact_adapters.dags.model import Task, nodes_among
from airpact_adapters.dags.text import has_hole
from airpact_adapters.dags.values import (
    REST,
    Class,
    External,
    Instance,
    Native,
    Partial,
    Unknown,
    entries_of,
    lineage,
    walk,
)

_OPERATOR_NAME = re.compile(r"[A-Z]\w*(Operator|Sensor)(Async)?")
RENDERING = re.compile(r"render|jinja|notif|^Template$|get_template_env", re.IGNORECASE)
_OLD_NAMES = {"DummyOperator": "EmptyOperator"}


class Entry(TypedDict):
    """It also has "overrides" if the class replaces some of Airflow's methods for rendering."""

    template_fields: list[str]
    template_ext: list[str]
    plain: list[str]  # arguments that certainly reach no template field


@functools.cache
def _table() -> dict[str, Entry]:
    with open(os.path.join(os.path.dirname(__file__), "providers.json"), "rb") as file:
        table: dict[str, Entry] = json.load(file)["operators"]
    return table


def _entry(kind: object) -> Entry | None:
    if isinstance(kind, External) and kind.is_airflow and kind.last[:1].isupper():
        return _table().get(_OLD_NAMES.get(kind.last, kind.last))
    return None


def entry_of(task: Task) -> Entry | None:
    return _entry(task.kind) or next(filter(None, map(_entry, lineage(task.kind))), None)


def is_plain(entry: Entry | None, name: object) -> bool:
    return entry is not None and (
        name in entry["plain"] or name in _table()["BaseOperator"]["plain"]
    )


def class_name(task: Task) -> str:
    if isinstance(task.kind, Class):
        return task.kind.node.name
    return task.kind.last if isinstance(task.kind, External) else "an unknown operator"


def class_member(reading: Reading, kind: External, name: str, receiver: object = None) -> object:
    """A member of an imported class, read through `receiver` if that derives from it."""
    if (kind.last, name) in reading.patches:
        return reading.patches[kind.last, name]
    if name in ("template_fields", "template_ext") and (entry := _entry(kind)):
        return tuple(entry["template_fields" if name == "template_fields" else "template_ext"])
    if name == "partial" and kind.name != "functools" and not isinstance(receiver, Instance):
        return Native(lambda site: taskflow.Mapper(receiver or kind, site))
    if name == "__init__":
        return Native(calls.initialise)
    return MISSING


def makes_task(order: list[object], site: Call) -> bool:
    """Whether calling the first of these classes, which derives from the others, makes a task."""
    outside = [kind for kind in order if calls.has_initialiser(kind)]
    names = [kind.last for kind in outside if isinstance(kind, External)]
    if any(_OPERATOR_NAME.fullmatch(name) for name in names) or any(map(_entry, outside)):
        return True
    return "task_id" in site.kwargs and bool(outside)


def new_task(kind: object, site: Call) -> Task:
    task = Task(kind, place=site.place, arguments=dict(site.kwargs))
    task.dag, task.group = authoring.home_of(site, "task_group")
    task.default_args = authoring.default_args_in(site, task.dag, task.group)
    site.reading.tasks.append(task)
    site.reading.spend(16)
    return task


def initialise(task: Task, site: Call) -> None:
    """The provider's or Airflow's own __init__: each argument becomes an attribute."""
    entry = entry_of(task)
    given = {
        name: value
        for name, value in task.default_args.items()
        if isinstance(name, str)
        and entry
        and (name in entry["template_fields"] or is_plain(entry, name))
    }
    given |= {name: value for name, value in site.kwargs.items() if isinstance(name, str)}
    given["params"] = entries_of(task.default_args.get("params")) | entries_of(given.get("params"))
    if REST in site.kwargs or REST in task.default_args:
        given["params"] = entries_of(given["params"]) | {REST: REST}
    if "dag" in given or "task_group" in given:
        task.dag, task.group = authoring.home_of(site, "task_group")
    name = strings.to_text(given.pop("task_id", site.argument(0, default=Unknown("task"))))
    task.id = (task.group.prefix if task.group else "") + name
    task.names |= {key: value for key, value in given.items() if key not in ("dag", "task_group")}


def finish(task: Task, site: Call) -> None:
    """An XComArg among a task's arguments makes an edge."""
    if not task.id:  # its __init__ could not be followed as far as Airflow's
        initialise(task, site.again(kwargs={"task_id": Unknown("task"), REST: REST}))
    task.arguments.pop("task_group", None)
    given = walk(task.arguments)
    site.reading.spend(len(given))
    task.upstream += nodes_among(given)
    task.has_hidden_upstream |= any(map(calls.is_foreign, given))
    is_vague = site.reading.repeats > 0 and not has_hole(task.id)
    if task.dag:
        task.dag.tasks.append(task)
        task.dag.ids.setdefault(task.id, 1)
        task.dag.has_hidden_tasks |= is_vague or _is_function(task.kind)


def _is_function(kind: object) -> bool:
    """A helper that takes a task_id may make other tasks, and name them as it likes."""
    return not isinstance(kind, Class | External) or (
        isinstance(kind, External) and not kind.is_airflow and not kind.last[:1].isupper()
    )


def _mentions_rendering(node: ast.AST) -> bool:
    names = (getattr(part, "attr", None) or getattr(part, "id", "") for part in ast.walk(node))
    return any(RENDERING.search(name) for name in names)


@functools.lru_cache(maxsize=256)
def _renders_by_itself(node: ast.ClassDef) -> bool:
    return any(_mentions_rendering(part) for part in node.body if isinstance(part, ast.FunctionDef))


def own_classes(task: Task) -> list[Class]:
    order = lineage(task.kind) if isinstance(task.kind, Class) else ()
    return [kind for kind in order if isinstance(kind, Class)]


def renders_by_itself(task: Task) -> bool:
    """Whether its class may render more than its template fields."""
    has_unseen_base = any(map(calls.is_foreign, lineage(task.kind)))
    return has_unseen_base or any(_renders_by_itself(kind.node) for kind in own_classes(task))


def replaces_rendering(task: Task) -> bool:
    """Whether its class may render its template fields with other names, or not at all."""
    hooks = ("render_template_fields", "render_template", "get_template_env", "prepare_template")
    is_own = any(hook in kind.names for kind in own_classes(task) for hook in hooks)
    return is_own or "overrides" in (entry_of(task) or ())


def body_of(task: Task) -> object:
    body = task.body or task.names.get("python_callable")
    return body.callee if isinstance(body, Partial) else body
