"""Costly calls that are made again, and that can only give what they gave before.

A team's `load_config()` is often called for every task. Its result is kept if the call takes no
argument, reads nothing that can be changed in place, makes nothing, and gives plain data.
"""

import ast
import contextlib
import operator
from collections.abc import Callable

from airpact_reader.source import syntax
from airpact_reader.state.frames import Call, FileState, Function
from airpact_reader.state.values import REST, External, FilePath, Unknown, is_scalar, walk

_LEAST_STEPS = 1000  # a cheaper call is followed sooner than all this is worked out
_MOST_FUNCTIONS = 16


class _NotDataError(Exception):
    pass


def _inputs(function: Function, state: FileState) -> list[object] | None:
    """All that its result can depend on, or None if some of that may change in place."""
    values: list[object] = []
    functions = [function]
    for one in functions:
        kinds = set(map(type, syntax.nodes_in(one.node)))
        if len(functions) > _MOST_FUNCTIONS or kinds & {ast.Import, ast.ImportFrom}:
            return None
        names = filter(one.closure.visible().__contains__, sorted(syntax.names_in(one.node)))
        read = [*map(one.closure.read, names), *one.defaults.values()]
        functions += [x for x in read if type(x) is Function and x not in functions]
        values += read
    held = walk(*(value for value in values if type(value) is not Function))
    if not all(isinstance(one, (External, FilePath, Unknown, tuple)) for one in held):
        return None
    return [state.dag, state.open_branches > 0, state.open_loops > 0, *values]


def _are_same(one: list[object] | None, other: list[object] | None) -> bool:
    if one is None or other is None:
        return False
    return len(one) == len(other) and all(map(operator.is_, one, other))


def _copy(value: object, copies: dict[int, object]) -> object:
    """`copies` keeps a list or a dict that is held twice the same one."""
    if isinstance(value, (str, External, FilePath)) or is_scalar(value) or value is REST:
        return value
    if id(value) not in copies:
        if isinstance(value, dict):
            copies[id(value)] = {key: _copy(item, copies) for key, item in value.items()}
        elif isinstance(value, (list, tuple)):
            copies[id(value)] = type(value)([_copy(item, copies) for item in value])
        elif type(value) is Unknown and not value.options:
            copies[id(value)] = Unknown(value.label, (), value.parts, value.is_foreign)
        else:
            raise _NotDataError
    return copies[id(value)]


def call(function: Function, site: Call, follow: Callable[[Function, Call], object]) -> object:
    """The result of a call without arguments, which `follow` works out if need be."""
    state = site.state
    before = _inputs(function, state) if function in state.costly else None
    inputs, kept = state.costly.get(function, (None, None))
    if _are_same(before, inputs):
        copies: dict[int, object] = {}
        result = _copy(kept, copies)
        state.spend(len(copies))
        return result
    steps, made = state.steps, _count_made(state)
    result = follow(function, site)
    if state.steps - steps >= _LEAST_STEPS:
        state.costly[function] = None, None
        if _count_made(state) == made and before and _are_same(before, _inputs(function, state)):
            with contextlib.suppress(_NotDataError, RecursionError):  # a list may hold itself
                state.costly[function] = before, _copy(result, {})
    return result


def _count_made(state: FileState) -> int:
    return len(state.tasks) + len(state.dags) + len(state.notifiers) + len(state.patches)
