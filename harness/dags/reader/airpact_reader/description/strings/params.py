"""The params with Jinja that reach a task's code, which gets them unrendered."""

from airpact_reader.airflow import operators
from airpact_reader.description.functions import bodies
from airpact_reader.description.strings import nested
from airpact_reader.description.strings.nested import DagString
from airpact_reader.source import text
from airpact_reader.state.frames import Function
from airpact_reader.state.model import Task
from airpact_reader.state.values import (
    entries_of,
)


def _has_tag(value: object) -> bool:
    strings = nested.with_jinja(value, "", "param")
    return bool(strings) and any("{{" in string.text for string in strings)


def read_by(task: Task, found: list[DagString]) -> list[str]:
    """The params with Jinja that the task is given, or that its code names."""
    inherited, own = task.dag.names.get("params") if task.dag else None, task.names.get("params")
    if not (inherited or own):
        return []
    body = operators.body_of(task)
    given = {string.text for string in found if string.role == "reference"}
    if not (body or given or operators.own_classes(task)):
        return []
    params = entries_of(inherited) | entries_of(own)
    names = [
        name
        for name, value in params.items()
        if isinstance(name, str) and _has_tag(nested.default_of(value))
    ]
    if not names or bodies.works_on_templates(body):
        return []
    rendering = operators.rendering_of(task.kind)
    methods = [] if rendering.may_render_more else operators.own_members(task)
    texts = (one.code for one in (body, *methods) if isinstance(one, Function))
    code = "".join(one for one in texts if "params" in one)
    return [
        name
        for name in names
        if text.hole(f"params.{name}") in given or f'"{name}"' in code or f"'{name}'" in code
    ]
