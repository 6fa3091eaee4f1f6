"""What must be forgotten before one turn of a loop can stand for any number of them."""

import ast
import functools

from airpact_reader.interpreter import expressions, special
from airpact_reader.python import containers
from airpact_reader.source import syntax
from airpact_reader.state.frames import Frame
from airpact_reader.state.values import MISSING, Instance, Unknown, either, holds_template

_MOST_TURNS = 1000  # since code that is not followed may be what ends a loop
_HIDDEN_ENDS = frozenset((ast.Try, ast.Yield, ast.YieldFrom))


@functools.lru_cache(maxsize=256)
def most_turns(loop: ast.While) -> int:
    """How many to follow one by one. None are, if only an exception or a caller may end it."""
    if type(loop.test) is not ast.Constant or not loop.test.value:
        return _MOST_TURNS
    kinds = {*map(type, syntax.nodes_in(loop))}
    return _MOST_TURNS if kinds & {ast.Break, ast.Return} and not kinds & _HIDDEN_ENDS else 0


@functools.lru_cache(maxsize=256)
def _assigned_in(block: ast.stmt) -> list[str]:
    names = (node for node in syntax.nodes_in(block) if isinstance(node, ast.Name))
    return [node.id for node in names if isinstance(node.ctx, ast.Store)]


def forget_counters(frame: Frame, loop: ast.stmt) -> None:
    """Makes unknown the numbers that a loop counts with."""
    for name in _assigned_in(loop):
        if isinstance(frame.read(name), int):
            frame.write(name, Unknown())


def forget_progress(frame: Frame, loop: ast.While) -> None:
    """A `while` loop has no items. What it sets, and the lists that it takes from, tell how far it
    has come."""
    nodes = syntax.nodes_in(loop)
    added_to = [node.target for node in nodes if type(node) is ast.AugAssign]
    for node in nodes:
        context = type(getattr(node, "ctx", None))
        if isinstance(node, (ast.Name, ast.Attribute)) and context is ast.Store:
            _widen(frame, node, node in added_to)
        elif isinstance(node, (ast.Attribute, ast.Subscript)):
            is_taken = context is ast.Del or syntax.name_of(node) in ("pop", "remove")
            if is_taken and isinstance(items := _value_at(frame, node.value), list):
                containers.lose_any(frame.state, items)


def _widen(frame: Frame, place: ast.expr, is_added_to: bool) -> None:
    """A container that is only added to is left alone, as is a template that is worked on."""
    old = _value_at(frame, place)
    is_new = type(place) is ast.Name and not (place.id in frame.names or place.id in frame.shared)
    if old is MISSING or is_new or (isinstance(old, str) and holds_template(old)):
        return
    if not (is_added_to and isinstance(old, (list, dict))):
        expressions.assign(frame, place, either(old, Unknown()))


def _value_at(frame: Frame, place: ast.expr) -> object:
    """The value of a variable, or of a plain object's attribute; or else MISSING."""
    if type(place) is ast.Name:
        return frame.read(place.id) if place.id in frame.holder(place.id).names else MISSING
    if type(place) is ast.Attribute and type(owner := _value_at(frame, place.value)) is Instance:
        return owner.names.get(place.attr, special.members_of(owner.kind).get(place.attr, MISSING))
    return MISSING
