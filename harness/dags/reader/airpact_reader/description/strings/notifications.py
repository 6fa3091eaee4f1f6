"""The notifiers that a DAG and its tasks are given, each with the strings that it renders."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from airpact_reader.airflow import notifiers, operators
from airpact_reader.description.functions import sent_notifiers
from airpact_reader.description.strings import fields, nested
from airpact_reader.description.strings.nested import DagString
from airpact_reader.patterns import lazy
from airpact_reader.source import syntax
from airpact_reader.state.frames import Call, Function
from airpact_reader.state.model import Dag, Task
from airpact_reader.state.values import (
    Class,
    External,
    Instance,
    entries_of,
    is_foreign,
    mro,
    own_classes_of,
)

_HOOKS = ("__call__", "_update_context", "render_template_fields", "get_template_env")
_RENDERING = lazy(r"render|jinja|^Template$|get_template_env", re.IGNORECASE)
_OF_TASK = (*notifiers.OF_TASK, "email")
_EMAIL_NAMES = ["exception", "exception_html", "try_number", "max_tries"]


class Notification(NamedTuple):
    """One notifier as one callback."""

    callback: str  # the argument that it is given as
    task: Task | None  # None for a callback of the DAG
    kind: str
    attributes: dict[str, object]
    names: list[str]  # that it adds to the context
    extensions: list[str]
    strings: list[DagString]
    may_render: bool = False  # more than Airflow does for it
    is_bypassed: bool = False  # its `notify` is called by hand


def _may_render(node: ast.ClassDef) -> bool:
    return any(map(_RENDERING.search, syntax.names_in(node)))


def _notification(notifier: Instance, callback: str, task: Task | None, site: Call) -> Notification:
    entry, order = notifiers.entry_of(notifier), mro(notifier.kind)
    assert entry and isinstance(notifier.kind, (Class, External))
    own = own_classes_of(notifier.kind)
    rendered, is_sure = fields.declared(notifier, site, "template_fields")
    if any(hook in kind.names for kind in own for hook in _HOOKS) or any(map(is_foreign, order)):
        rendered, is_sure = [], False  # it may render under any names
    is_sure &= not any(_may_render(kind.node) for kind in own)
    is_sure &= all(name in notifier.names or name in entry["template_fields"] for name in rendered)
    strings: list[DagString] = []
    for name, value in notifier.names.items():
        if name in rendered:
            strings += nested.leaves(value, f"{callback}.{name}")
        else:
            role = "field" if is_sure and name not in entry.get("indirect", ()) else "doubtful"
            strings += nested.with_jinja(value, f"{callback}.{name}", role)
    kind = notifier.kind.node.name if isinstance(notifier.kind, Class) else notifier.kind.last
    extensions, _ = fields.declared(notifier, site, "template_ext")
    return Notification(
        callback, task, kind, notifier.names, rendered, extensions, strings, not is_sure
    )


def _bypassed(notification: Notification) -> Notification:
    strings = [string for string in notification.strings if nested.has_jinja(string.text)]
    for string in strings:
        if string.role == "template":
            string.role = "literal"
    return notification._replace(strings=strings, is_bypassed=True)


def _notifications(
    argument: object, callback: str, task: Task | None, site: Call
) -> Iterator[Notification]:
    given = notifiers.callbacks_in(argument)
    yield from (
        _notification(notifier, callback, task, site) for notifier in notifiers.among(given)
    )
    for function in (one for one in given if isinstance(one, Function)):
        sent, is_bypassed = sent_notifiers.sent_by(function, site)
        for notification in (_notification(notifier, callback, task, site) for notifier in sent):
            if not is_bypassed:
                yield notification
            elif not notification.may_render:
                yield _bypassed(notification)


def _email(task: Task, address: object) -> Iterator[Notification]:
    """Newer releases hand a task's `email` to a notifier."""
    found = nested.with_jinja(address, "email")
    if found and notifiers.takes_email(task, operators.entry_of(task)):
        kind = operators.class_name(task) or "this operator"
        yield Notification("email", task, kind, {}, _EMAIL_NAMES, [], found)


def of_dag(dag: Dag, site: Call) -> Iterator[Notification]:
    """A callback that tasks share is given once for each set of params that they have."""
    for callback in notifiers.OF_DAG:
        if callback in dag.names:
            yield from _notifications(dag.names[callback], callback, None, site)
    seen: set[tuple[object, ...]] = set()
    for task in dag.tasks:
        for callback, value in task.settings(_OF_TASK):
            key = (callback, id(value), *entries_of(task.names.get("params")))
            if key in seen:
                continue
            seen.add(key)
            if callback == "email":
                yield from _email(task, value)
            else:
                yield from _notifications(value, callback, task, site)
