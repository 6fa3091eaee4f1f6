"""Data as `repr` and `json.dumps` write it. The strings in it keep their positions."""

import json
from collections.abc import Callable
from typing import NamedTuple

from airpact_reader.source import text
from airpact_reader.state.frames import Call
from airpact_reader.state.values import REST, Placeholder, Unknown, is_exact, is_scalar, items_of

_DEEPEST = 6
_MOST_ITEMS = 50  # at the top, and half as many every two levels
_WIDEST_INDENT = 16


class _Style(NamedTuple):
    scalar: Callable[[object], str] = repr
    between_items: str = ", "
    after_key: str = ": "
    indent: str | None = None
    sorts_keys: bool = False


_REPR = _Style()


def spell(value: object, style: _Style = _REPR, depth: int = 0) -> str:
    """The value's text, with a hole for each part that is not known."""
    if isinstance(value, str):
        spelt = style.scalar(str(value))
        is_same = spelt[1:-1] == value
        return text.join([spelt[0], value, spelt[-1]]) if is_same else text.derived(spelt, value)
    if is_scalar(value):
        return style.scalar(value)
    if isinstance(value, Placeholder):
        return text.hole(f"{value.kind} repr of {value.label.removeprefix('params.')}")
    if isinstance(value, tuple) and style is not _REPR:
        value = list(value)
    is_container = isinstance(value, (list, dict))
    if not is_container or depth > _DEEPEST or len(items_of(value)) > _MOST_ITEMS >> depth // 2:
        return text.hole(value.label if isinstance(value, Unknown) else "unknown")
    if isinstance(value, dict):
        return _enclosed("{}", _entries(value, style, depth + 1), style, depth)
    return _enclosed("[]", [spell(one, style, depth + 1) for one in items_of(value)], style, depth)


def _entries(entries: dict[object, object], style: _Style, depth: int) -> list[str]:
    found = []
    for key in sorted(entries, key=str) if style.sorts_keys else entries:
        name = spell(key, style, depth)
        if style is not _REPR and is_scalar(key) and not isinstance(key, str):
            name = f'"{name}"'
        found.append(text.join([name, style.after_key, spell(entries[key], style, depth)]))
    return found


def _enclosed(brackets: str, members: list[str], style: _Style, depth: int) -> str:
    inner = outer = ""
    if style.indent is not None and members:
        inner, outer = "\n" + style.indent * (depth + 1), "\n" + style.indent * depth
    body = text.interleave(style.between_items + inner, members)
    return text.join([brackets[0], inner, body, outer, brackets[1]])


def _in_ascii(value: object) -> str:
    """The letters that mark a hole stay as they are."""
    spelt = json.dumps(value)
    for mark in (text.HOLE_START, text.HOLE_END):
        spelt = spelt.replace(json.dumps(mark)[1:-1], mark)
    return spelt


def _indent(given: object) -> str | None:
    if isinstance(given, int):
        return " " * min(given, _WIDEST_INDENT)
    return given if isinstance(given, str) else None


def dumps(site: Call) -> str:
    """json.dumps. Where its options are not known, the text has a hole between its items."""
    option = site.kwargs.get
    indent = _indent(option("indent"))
    separators = [one for one in items_of(option("separators")) if isinstance(one, str)]
    if len(separators) != 2:
        separators = [", " if indent is None else ",", ": "]
    layout = [option(name) for name in ("indent", "separators", "sort_keys", "ensure_ascii")]
    if REST in site.kwargs or not is_exact(layout):
        separators[0] += text.hole("layout")
    is_ascii = option("ensure_ascii", True) is not False
    scalar = _in_ascii if is_ascii else json.JSONEncoder(ensure_ascii=False).encode
    style = _Style(scalar, separators[0], separators[1], indent, option("sort_keys") is True)
    return spell(site.argument(0, "obj"), style)
