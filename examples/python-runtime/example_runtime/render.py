"""Rendering: every field or none, in Jinja2's sandbox."""

import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from example_runtime.context import Context


class RenderError(Exception):
    """Its message is the line for the log."""


@contextmanager
def rendering(field: str, owner: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        cause = f"{type(error).__name__}: {error}".replace("\n", "\\n")
        line = f"template field {field!r} of {owner} failed to render: {cause}"
        raise RenderError(line) from error


def render_text(text: str, context: Context, finalize: Callable[[Any], str] | None = None) -> str:
    if "{{" not in text and "{%" not in text:
        return text
    from jinja2.sandbox import SandboxedEnvironment  # only now: plain tasks run without Jinja2

    environment = SandboxedEnvironment(finalize=finalize, extensions=["jinja2.ext.do"])
    return str(environment.from_string(text).render(context))


def render_value(value: Any, context: Context) -> Any:
    if isinstance(value, list):
        return [render_value(item, context) for item in value]
    if isinstance(value, dict):
        return {key: render_value(item, context) for key, item in value.items()}
    return render_text(value, context) if isinstance(value, str) else value


def render_fields(fields: dict[str, Any], owner: str, context: Context) -> dict[str, Any]:
    rendered = {}
    for field, value in fields.items():
        with rendering(field, owner):
            rendered[field] = render_value(value, context)
    return rendered


def render_operator(operator: Any, fields: list[str], context: Context) -> None:
    """An operator of the Task SDK has a renderer of its own."""
    render = getattr(operator, "render_template", render_value)
    for field in fields:
        with rendering(field, type(operator).__name__):
            setattr(operator, field, render(getattr(operator, field), context))


def render_command(command: str, context: Context) -> str:
    with rendering("bash_command", "the bash task"):
        return render_text(command, context, lambda value: shlex.quote(str(value)))
