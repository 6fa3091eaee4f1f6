"""Which handlers of a `try` are run as other branches, and what the variables are after them."""

import ast
import functools

from airpact_reader.source import syntax
from airpact_reader.source.text import has_hole
from airpact_reader.state.frames import Frame, Function
from airpact_reader.state.values import (
    MISSING,
    Class,
    Deferred,
    External,
    Module,
    Unknown,
    either,
    is_foreign,
    name_in,
    walk,
)

_JUMPS = (ast.Return, ast.Continue, ast.Break)
_LOGGING = frozenset("print print_exc debug info warn warning error exception critical".split())


def _does_nothing(node: ast.stmt) -> bool:
    """Whether the statement only logs, or gives up."""
    if type(node) is ast.Expr and type(node.value) is ast.Call:
        return syntax.name_of(node.value.func) in _LOGGING
    if type(node) is ast.Return:
        return getattr(node.value, "value", node.value) is None
    return isinstance(node, (ast.Pass, ast.Continue, ast.Break))


def _gives_up(handler: ast.ExceptHandler) -> bool:
    return all(map(_does_nothing, handler.body))


@functools.lru_cache(maxsize=256)
def going_on(node: ast.Try) -> list[ast.ExceptHandler]:
    """The handlers that do not end by raising."""
    return [one for one in node.handlers if type(one.body[-1]) is not ast.Raise]


@functools.lru_cache(maxsize=256)
def of(node: ast.Try, has_jumped: bool) -> list[ast.ExceptHandler]:
    """The handlers that go on in another way than the body. The others would only add doubt."""
    keeps_default = len(node.body) == 1 and type(node.body[0]) is ast.Assign
    if has_jumped or keeps_default:
        return [x for x in going_on(node) if not (_gives_up(x) and type(x.body[-1]) in _JUMPS)]
    return [one for one in going_on(node) if not _gives_up(one)]


def may_fail(frame: Frame, body: list[ast.stmt], before: dict[str, object], returns: int) -> bool:
    """Whether a block may have raised: it made what is not all known, or it tried a call. It began
    with the variables `before`, and that many results."""
    if any(type(node) is ast.Expr and not _does_nothing(node) for node in body):
        return True
    made = [value for name, value in frame.names.items() if before.get(name, MISSING) is not value]
    made += frame.results[returns:]
    if any(isinstance(value, str) and has_hole(value) for value in made):
        return True
    parts = walk(*made)
    frame.state.spend(len(parts) // 8)
    return any(isinstance(part, Unknown) or is_foreign(part) for part in parts)


def merge(frame: Frame, succeeded: dict[str, object], imports_again: bool) -> None:
    """Merges the variables after a handler with those after the body. What the body imports is
    kept, unless it is unseen code that the handler imports from elsewhere."""
    names = frame.names
    for name, value in succeeded.items():
        if (other := names.get(name, value)) is value:
            names[name] = value
        elif not isinstance(value, (External, Deferred, Module, Class, Function)):
            names[name] = either(value, name_in(names, name))
        elif not (imports_again and is_foreign(value) and other is not None):
            names[name] = value
