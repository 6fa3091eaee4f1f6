"""What must be forgotten before one turn of a loop can stand for any number of them."""

import ast
import functools

from airpact_reader.source import syntax
from airpact_reader.state.frames import Frame
from airpact_reader.state.values import MISSING, Unknown, either, holds_template, name_in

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
    """A `while` loop has no items, so its variables tell how far it has come. One that it only adds
    to does not, nor does a template that it works on."""
    added_to = [one.target for one in syntax.nodes_in(loop) if type(one) is ast.AugAssign]
    for name in _assigned_in(loop):
        old = name_in(frame.names, name) if name in frame.names else MISSING
        if old is MISSING or (isinstance(old, str) and holds_template(old)):
            continue
        if not (isinstance(old, (list, dict)) and name in map(syntax.name_of, added_to)):
            frame.write(name, either(old, Unknown()))
