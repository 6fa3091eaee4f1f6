"""Operators: making tasks, and what their classes say about rendering."""

import ast
import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

from airpact_reader.airflow import authoring, providers
from airpact_reader.airflow.providers import Entry
from airpact_reader.patterns import lazy
from airpact_reader.python import containers, strings
from airpact_reader.source import syntax
from airpact_reader.source.literals import Literal
from airpact_reader.source.text import first_origin, has_hole
from airpact_reader.state.frames import Call, Function
from airpact_reader.state.model import Task, nodes_among
from airpact_reader.state.values import (
    REST,
    Class,
    External,
    Partial,
    Unknown,
    entries_of,
    has_initialiser,
    is_foreign,
    mro,
    named,
    own_classes_of,
    walk,
)

_OPERATOR_NAME = lazy(r"[A-Z]\w*(Operator|Sensor)(Async)?")
_OF_DECORATED = ("templates_dict", "op_args", "op_kwargs")
_HOOKS = ("render_template_fields", "render_template", "get_template_env", "prepare_template")
_RENDERING = lazy(r"render|jinja|notif|^Template$|get_template_env", re.IGNORECASE)


def entry_of(task: Task) -> Entry | None:
    """The table's entry for the task's class, or for the nearest base that has one."""
    return _nearest_entry(task.kind)


def _nearest_entry(kind: object) -> Entry | None:
    for base in mro(kind):
        if entry := providers.look_up(base):
            return entry
    return None


@functools.lru_cache(maxsize=1024)  # a DAG's tasks share their default arguments
def _taken(kind: object, names: tuple[object, ...]) -> list[str]:
    """Those of the names that the operator is known to have as arguments."""
    if not (entry := _nearest_entry(kind)):
        return []
    fields = entry["template_fields"]
    return [
        x for x in names if isinstance(x, str) and (x in fields or providers.is_plain(entry, x))
    ]


def class_name(task: Task) -> str | None:
    if isinstance(task.kind, Class):
        return task.kind.node.name
    return task.kind.last if isinstance(task.kind, External) else None


def is_operator(order: list[object]) -> bool:
    """Whether the first of these classes, which derives from the others, is known to be one."""
    outside = [kind for kind in order if has_initialiser(kind) and isinstance(kind, External)]
    return any(_OPERATOR_NAME.fullmatch(kind.last) or providers.look_up(kind) for kind in outside)


def may_be_operator(kind: object) -> bool:
    """Whether it is taken for one when it is given a `task_id`."""
    return any(map(has_initialiser, mro(kind)))


def new_task(kind: object, site: Call) -> Task:
    task = Task(kind, site.range)
    task.arguments = {**site.kwargs}
    if isinstance(site.node, ast.expr):
        task.call = Literal(site.frame.source, site.node)
    task.dag, task.group = authoring.dag_and_group(site, "task_group")
    task.default_args = authoring.default_args_in(site, task.dag, task.group)
    site.state.tasks.append(task)
    site.state.spend(16)
    return task


def initialise(task: Task, site: Call) -> None:
    """The provider's or Airflow's own __init__: each argument becomes an attribute."""
    taken = _taken(task.kind, tuple(task.default_args))
    given = containers.merged({name: task.default_args[name] for name in taken}, site.kwargs)
    params = entries_of(task.default_args.get("params")) | entries_of(given.get("params"))
    if REST in site.kwargs or REST in task.default_args:
        params[REST] = REST
    given["params"] = params
    if "dag" in given or "task_group" in given:
        task.dag, task.group = authoring.dag_and_group(site, "task_group")
        given.pop("dag", None)
        given.pop("task_group", None)
    own_id = given.pop("task_id") if "task_id" in given else site.argument(0, "", Unknown("task"))
    name = strings.to_text(own_id)
    task.id = (task.group.prefix if task.group else "") + name
    task.named_by = first_origin(name)
    task.names |= named(given)


def finish(task: Task, site: Call) -> None:
    """Adds a constructed task to its DAG, with an edge for each XComArg among its arguments."""
    if not task.id:  # its __init__ could not be followed as far as Airflow's
        initialise(task, site.again(kwargs={"task_id": Unknown("task"), REST: REST}))
    task.arguments.pop("task_group", None)
    given = walk(*task.arguments.values())
    site.state.spend(len(given))
    task.upstream += nodes_among(given)
    task.has_hidden_upstream |= any(map(is_foreign, given))
    # In a loop of unknown length, one known id cannot be that of every task made.
    is_vague = site.state.open_loops > 0 and not has_hole(task.id)
    if task.dag:
        task.dag.tasks.append(task)
        task.dag.ids.setdefault(task.id, 1)
        task.dag.has_hidden_tasks |= is_vague or _is_function(task.kind)


def _is_function(kind: object) -> bool:
    """Whether it may be a helper, which can make other tasks and name them as it likes."""
    if isinstance(kind, External):
        return not kind.is_airflow and not kind.last[:1].isupper()
    return not isinstance(kind, Class)


@functools.lru_cache(maxsize=4096)
def is_about_rendering(name: str) -> bool:
    return bool(_RENDERING.search(name))


@functools.lru_cache(maxsize=256)
def _renders_by_itself(node: ast.ClassDef) -> bool:
    methods = (part for part in node.body if isinstance(part, ast.FunctionDef))
    return any(is_about_rendering(name) for method in methods for name in syntax.names_in(method))


def own_classes(task: Task) -> Sequence[Class]:
    """Those of its classes that the team has written, the most derived first."""
    return own_classes_of(task.kind)


def own_member(own: Sequence[Class], name: str) -> object:
    """The member of the first of these classes that defines it, or None."""
    for kind in own:
        if name in kind.names:
            return kind.names[name]
    return None


def own_members(task: Task) -> list[object]:
    """All that the team's classes define for it."""
    return [member for kind in own_classes(task) for member in kind.names.values()]


class Rendering(NamedTuple):
    """What an operator's class does about rendering, beside naming its template fields."""

    has_unseen_base: bool
    may_render_more: bool  # than its template fields
    is_replaced: bool  # it may render them with other names, or not at all
    is_pod: bool  # it is a KubernetesPodOperator, told by an argument that only those have


@functools.lru_cache(maxsize=256)
def rendering_of(kind: object) -> Rendering:
    own, entry = own_classes_of(kind), _nearest_entry(kind)
    has_unseen_base = any(is_foreign(base) and not providers.look_up(base) for base in mro(kind))
    return Rendering(
        has_unseen_base,
        has_unseen_base or any(_renders_by_itself(base.node) for base in own),
        "overrides" in (entry or ()) or any(hook in base.names for base in own for hook in _HOOKS),
        entry is not None and "volume_mounts" in (*entry["template_fields"], *entry["plain"]),
    )


def has_property(task: Task, names: list[str]) -> bool:
    """Whether its class may compute one of these attributes, from any of the others."""
    for kind in own_classes(task):
        for name in kind.names.keys() & names:
            if isinstance(kind.names[name], (Function, Unknown)):
                return True
    return False


def in_rendering_order(task: Task, names: list[str]) -> tuple[list[str], bool]:
    """Its template fields, with those of a decorated task, and whether their order is known."""
    entry = entry_of(task)
    is_unordered = entry and entry.get("is_unordered") and {*entry["template_fields"]} <= {*names}
    if task.body:
        names = [name for name in _OF_DECORATED if name not in names] + names
    return names, not is_unordered


def body_of(task: Task) -> object:
    """The Python function that the task runs, or None."""
    body = task.body or task.names.get("python_callable")
    return body.callee if type(body) is Partial else body
