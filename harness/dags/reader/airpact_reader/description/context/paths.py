"""Which part of the context a Python expression reads.

A part is known by its path: () is the context, and ("ti", ".log_url") is a member of a key.
"""

import ast
from typing import NamedTuple

from airpact_reader.source import syntax
from airpact_reader.source.positions import Range, Source

Path = tuple[str, ...]  # keys, and attributes with a dot before them
# Those of a function that hold a part of the context. A name with a dot before it is an attribute
# in which the function's own object keeps the context.
Variables = dict[str, Path]
Constants = dict[ast.expr, str]  # the text of each that is used as a key; empty if it is not known
CURRENT_CONTEXT = "get_current_context"
SELF = "<self>"  # the key under which an operator's own attributes are found
HOLDER = "<holder>"  # the same for an object of which only the context that it keeps matters
OWN_OBJECTS = ((SELF,), (HOLDER,))


class Step(NamedTuple):
    """One key or attribute of a path."""

    name: str
    node: ast.expr | ast.arg  # the expression up to and with this step
    if_absent: str  # "raises", "none", "default" or "handled"


def path_of(steps: tuple[Step, ...]) -> Path:
    return tuple([step.name for step in steps])


def step_range(source: Source, step: Step) -> Range:
    node = step.node
    if isinstance(node, ast.arg):  # without its annotation
        start = source.offset(node.lineno, node.col_offset)
        return source.range_of(start, start + len(node.arg))
    return source.range(node)


def key_of(node: ast.expr) -> str:
    """The value of a literal that can be a key of a path; otherwise empty."""
    value = node.value if isinstance(node, ast.Constant) else None
    return value if isinstance(value, str) and not value.startswith(".") else ""


def _key_or_constant(node: ast.expr, constants: Constants) -> str:
    """A name in capitals is taken for a constant. A new one is added to `constants`."""
    if type(node) is ast.Constant:
        return key_of(node)
    return constants.setdefault(node, "") if syntax.name_of(node).isupper() else ""


def steps_of(node: ast.expr, variables: Variables, constants: Constants) -> tuple[Step, ...] | None:
    """The path that the expression reads, or None if it is no path."""
    if type(node) is ast.Name:
        path = variables.get(node.id)
        return None if path is None else tuple([Step(part, node, "handled") for part in path])
    if type(node) is ast.Attribute:
        before = steps_of(node.value, variables, constants)
        if before is None:
            return None
        name = "." + node.attr
        if name in variables and path_of(before) in OWN_OBJECTS:
            return ()
        return (*before, Step(name, node, "raises"))
    if type(node) is ast.Subscript:
        before = steps_of(node.value, variables, constants)
        if before is None:
            return None
        return _after(before, _key_or_constant(node.slice, constants), node, "raises")
    if type(node) is ast.Call:
        return _steps_of_call(node, variables, constants)
    if type(node) is ast.BoolOp and type(node.op) is ast.Or and len(node.values) == 2:
        first, fallback = node.values
        if type(fallback) is ast.Dict and not fallback.keys:
            return steps_of(first, variables, constants)
    return None


def _steps_of_call(
    node: ast.Call, variables: Variables, constants: Constants
) -> tuple[Step, ...] | None:
    name, args = syntax.name_of(node.func), node.args
    if name == CURRENT_CONTEXT:
        return ()
    if name in ("get", "pop") and args and type(node.func) is ast.Attribute:
        if (before := steps_of(node.func.value, variables, constants)) is not None:
            key = _key_or_constant(args[0], constants)
            return _after(before, key, node, _fallback(node, variables, constants))
    elif name == "getattr" and len(args) > 1 and type(node.func) is ast.Name:
        if_absent = "handled" if len(args) > 2 else "raises"
        before = steps_of(args[0], variables, constants)
        return _after(before, "." + key_of(args[1]), node, if_absent)
    return None


def _after(
    before: tuple[Step, ...] | None, name: str, node: ast.expr, if_absent: str
) -> tuple[Step, ...] | None:
    """The path with one more step, if both are known."""
    if before is None or not name.strip("."):
        return None
    return (*before, Step(name, node, if_absent))


def _fallback(call: ast.Call, variables: Variables, constants: Constants) -> str:
    """What `get` or `pop` does without its key."""
    if len(call.args) == 1:
        return "none" if syntax.name_of(call.func) == "get" and not call.keywords else "handled"
    if steps_of(call.args[1], variables, constants) is not None:
        return "handled"
    return "none" if getattr(call.args[1], "value", "") is None else "default"
