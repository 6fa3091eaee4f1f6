"""Data as `repr` and `json.dumps` write it. The strings in it keep their positions."""

import json
from collections.abc import Callable

from airpact_reader.patterns import lazy
from airpact_reader.source import text
from airpact_reader.state.frames import Call
from airpact_reader.state.values import (
    REST,
    FrozenSet,
    Maybe,
    Placeholder,
    Set,
    Unknown,
    View,
    has_order,
    if_present,
    is_exact,
    is_scalar,
    items_of,
)

_DEEPEST = 6
_MOST_ITEMS = 50  # at the top, and half as many every two levels
_WIDEST_INDENT = 16
_IF, _ELSE, _ENDIF, _ANY_ORDER = (
    text.HOLE_START + x + text.HOLE_END for x in ("if", "else", "endif", "in_any_order")
)
_BLOCK_TAG = lazy(r"\{%[-+\s]*(\w*)")


class _Style:
    def __init__(
        self,
        scalar: Callable[[object], str] = repr,
        between_items: str = ", ",
        after_key: str = ": ",
        indent: str | None = None,
        sorts_keys: bool = False,
    ) -> None:
        self.scalar = scalar
        self.between_items = between_items
        self.after_key = after_key
        self.indent = indent
        self.sorts_keys = sorts_keys


_REPR = _Style()


def optional(part: str) -> str:
    """A part of a text, between the marks that say that it may not be there."""
    return text.join([_IF, part, _ENDIF])


def alternatives(parts: list[str]) -> str:
    """A text that is one of these. If the shortest starts all the others, it is written once."""
    start, *longer = sorted(parts, key=len)
    if not all(part.startswith(start) for part in longer):
        return optional(text.interleave(_ELSE, parts))
    ends = [text.cut(part, len(start), len(part)) for part in longer]
    return text.join([start, optional(text.interleave(_ELSE, ends))])


def stands_alone(part: str) -> bool:
    """Whether a template is sure to parse with this part if it does without it."""
    if "{" not in part and "}" not in part:
        return True
    if any(part.count(start) != part.count(end) for start, end in (("{{", "}}"), ("{%", "%}"))):
        return False
    blocks: list[str] = []
    for tag in _BLOCK_TAG.findall(part):
        if blocks and tag == "end" + blocks[-1]:
            blocks.pop()
        elif not (blocks and tag in ("elif", "else")):
            blocks.append(tag)
    return not blocks and "{#" not in part


def in_order_of(items: object, body: str) -> str:
    """The text of some items, with a mark if their order is not known."""
    return body if has_order(items) else text.join([_ANY_ORDER, body])


def spell(value: object, style: _Style = _REPR, depth: int = 0) -> str:
    """The value's text, with a hole for each part that is not known."""
    if isinstance(value, str):
        spelt = style.scalar(str(value))
        is_same = spelt[1:-1] == value
        return text.join([spelt[0], value, spelt[-1]]) if is_same else text.derived(spelt, value)
    if is_scalar(value):
        return style.scalar(value)
    if type(value) is Maybe:
        return optional(spell(if_present(value), style, depth))
    if isinstance(value, Placeholder):
        return text.hole(f"{value.kind} repr of {value.label.removeprefix('params.')}")
    if isinstance(value, tuple) and style is not _REPR:
        value = list(value)
    if not isinstance(value, (list, dict)):
        return text.hole(value.label if isinstance(value, Unknown) else "unknown")
    has_spelling = type(value) is not View and (style is _REPR or not isinstance(value, Set))
    if not has_spelling or depth > _DEEPEST or len(value) > _MOST_ITEMS >> depth // 2:
        return text.hole("unknown")
    if isinstance(value, dict):
        return _enclosed("{}", _entries(value, style, depth + 1), style, depth)
    items = [spell(one, style, depth + 1) for one in value]
    if isinstance(value, Set):
        return _set(value, items)
    if items:
        items[0] = in_order_of(value, items[0])
    return _enclosed("[]", items, style, depth)


def _set(value: Set, items: list[str]) -> str:
    is_frozen = type(value) is FrozenSet
    if not items:
        return "frozenset()" if is_frozen else "set()"
    body = in_order_of(value, text.interleave(", ", items))
    return text.join(["frozenset({", body, "})"] if is_frozen else ["{", body, "}"])


def _entries(entries: dict[object, object], style: _Style, depth: int) -> list[str]:
    found = []
    for key in sorted(entries, key=str) if style.sorts_keys else entries:
        name = spell(key, style, depth)
        if style is not _REPR and is_scalar(key) and not isinstance(key, str):
            name = f'"{name}"'
        entry = text.join([name, style.after_key, spell(if_present(entries[key]), style, depth)])
        found.append(optional(entry) if type(entries[key]) is Maybe else entry)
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
