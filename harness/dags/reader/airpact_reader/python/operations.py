"""Python's binary operators and comparisons. A result that is not certain is unknown."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from airpact_reader.python import containers, sets, strings
from airpact_reader.python.containers import bounded
from airpact_reader.source import text
from airpact_reader.state.frames import MOST_ITEMS, FileState
from airpact_reader.state.model import connect
from airpact_reader.state.values import (
    REST,
    Class,
    External,
    FilePath,
    Maybe,
    Member,
    Set,
    Unknown,
    entries_of,
    is_exact,
    is_scalar,
    members_of,
    ordered_as,
)

_LARGEST_NUMBER = 2**62
_NUMBERS = frozenset((int, float, bool))
_SET_METHODS: dict[type[ast.AST], str] = {
    ast.BitOr: "union",
    ast.BitAnd: "intersection",
    ast.Sub: "difference",
}
_OPERATORS: dict[type[ast.AST], Callable[[Any, Any], object]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, container: item in container,
    ast.NotIn: lambda item, container: item not in container,
}
_HOLDS_IF_SAME: dict[type[ast.AST], bool] = {
    **dict.fromkeys((ast.Eq, ast.Is, ast.In), True),
    **dict.fromkeys((ast.NotEq, ast.IsNot, ast.NotIn), False),
}


def number(value: object) -> object:
    """The value if it is a number that JSON can carry, and otherwise an unknown one."""
    is_small = isinstance(value, (int, float)) and abs(value) < _LARGEST_NUMBER
    return value if is_small else Unknown()


def _apply(op: ast.AST, left: object, right: object) -> object:
    try:
        return number(_OPERATORS[type(op)](left, right))
    except (KeyError, TypeError, ArithmeticError):
        return Unknown()


def binary(state: FileState, op: ast.operator, left: object, right: object) -> object:
    if type(left) in _NUMBERS and type(right) in _NUMBERS:
        return _apply(op, left, right)
    result: object = None
    if type(op) is ast.Add:
        if isinstance(left, str) or isinstance(right, str):
            return strings.join(state, [strings.to_text(left), strings.to_text(right)])
        result = _add(left, right)
    elif isinstance(op, (ast.RShift, ast.LShift)):
        before, after = (left, right) if type(op) is ast.RShift else (right, left)
        state.spend(connect(before, after) // 16)
        return right
    elif type(op) is ast.Mult:
        result = _repeat(left, right)
    elif type(op) is ast.Mod and isinstance(left, str):
        result = strings.percent(left, right)
    elif type(op) is ast.Div and (isinstance(left, FilePath) or isinstance(right, str)):
        result = FilePath(strings.join_path([left, right]))
    elif type(op) is ast.BitOr and (isinstance(left, dict) or isinstance(right, dict)):
        result = containers.overridden(state, entries_of(left), entries_of(right))
    elif type(op) in _SET_METHODS:
        result = sets.combine(_SET_METHODS[type(op)], left, right)
    if isinstance(result, str):
        state.spend(len(text.fragments_of(result)) // 8)
    elif isinstance(result, (list, dict)):
        state.note_new(result)
    state.spend_on(result)
    return Unknown(parts=(left, right)) if result is None else result


def change_in_place(state: FileState, op: ast.operator, left: object, right: object) -> bool:
    """`+=` on a list, or `|=` on a dict. Gives whether it is sure to be one of those."""
    if isinstance(left, list) and type(op) is ast.Add:
        containers.extend(state, left, members_of(right))
    elif isinstance(left, dict) and type(op) is ast.BitOr:
        containers.update(state, left, containers.to_dict(right))
    elif type(left) is Unknown and left.options:
        sides = containers.each_in_doubt(state, left)
        return sum(change_in_place(state, op, one, right) for one in sides) == len(left.options)
    else:
        return False
    return True


def _add(left: object, right: object) -> object:
    if isinstance(left, tuple) and isinstance(right, tuple):
        return tuple(bounded([*left, *right]))
    if isinstance(left, (list, tuple)) or isinstance(right, (list, tuple)):
        return ordered_as(left, ordered_as(right, bounded(members_of(left) + members_of(right))))
    return None


def _repeat(value: object, count: object) -> object:
    if not isinstance(value, (str, list, tuple)) or not isinstance(count, int):
        return None
    if max(len(value), 1) * count > MOST_ITEMS:
        return None
    return text.join([value] * count) if isinstance(value, str) else value * count


def _compare_members(op: ast.cmpop, left: Member, right: object) -> object:
    """A member of an Enum is known to differ only from the others of that Enum."""
    is_search = isinstance(op, (ast.In, ast.NotIn))
    others = members_of(right) if is_search else [right]
    if right is None and not is_search:
        others = []
    if type(op) not in _HOLDS_IF_SAME:
        return Unknown()
    if not all(type(one) is Member and one.kind is left.kind for one in others):
        return Unknown()
    return (left in others) == _HOLDS_IF_SAME[type(op)]


def compare(op: ast.cmpop, left: object, right: object) -> object:
    if type(left) is Member:
        return _compare_members(op, left, right)
    if type(op) is ast.Is or type(op) is ast.IsNot:
        if isinstance(left, (Unknown, External)) or not (right is None or type(right) is bool):
            return Unknown()
        return (left is right) == (type(op) is ast.Is)
    if isinstance(left, str) and isinstance(right, str):  # as most often
        is_known = text.HOLE_START not in left and text.HOLE_START not in right
        return _OPERATORS[type(op)](left, right) if is_known else Unknown()
    if isinstance(left, Unknown):
        is_script_test = left.label == "__name__" and right == "__main__"
        # Airflow never runs a file as a script.
        return _apply(op, "imported", right) if is_script_test else Unknown()
    is_search = isinstance(op, (ast.In, ast.NotIn))
    if isinstance(right, dict) and is_search and (is_scalar(left) or type(left) is Class):
        is_known = type(right[left]) is not Maybe if left in right else REST not in right
        return _apply(op, left, right) if is_known else Unknown()
    if not (is_exact(left) and is_exact(right)):
        return Unknown()
    if isinstance(left, Set) and isinstance(right, Set) and all(map(is_scalar, left + right)):
        return _apply(op, set(left), set(right))
    return _apply(op, left, right)
