"""The special methods of the team's classes, which Python calls for its operators and the like."""

import ast
import functools

from airpact_reader.python import containers, operations
from airpact_reader.state.frames import Call, Frame, Function
from airpact_reader.state.model import OF_GRAPH
from airpact_reader.state.values import (
    MISSING,
    Class,
    External,
    Instance,
    Unknown,
    either,
    mro,
    own_classes_of,
)

OPERANDS = (Instance, Unknown)  # the values that may have an operator of the team's
_OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.LShift: "lshift",
    ast.MatMult: "matmul",
    ast.Mod: "mod",
    ast.Mult: "mul",
    ast.Pow: "pow",
    ast.RShift: "rshift",
    ast.Sub: "sub",
}


def present_members(kind: object) -> dict[str, object]:
    """All that the team's code defines for a class."""
    own = reversed(own_classes_of(kind))
    return {name: member for base in own for name, member in base.names.items()}


@functools.lru_cache(maxsize=256)
def members_of(kind: object) -> dict[str, object]:
    """The same as they first stood, which serves for methods. Nobody may change the dict."""
    return present_members(kind)


def method(owner: object, name: str) -> Function | None:
    if isinstance(owner, Instance) and type(owner.kind) is Class:
        return found if type(found := members_of(owner.kind).get(name)) is Function else None
    return None


def call(frame: Frame, node: ast.expr | ast.stmt, name: str, *args: object) -> object:
    """Calls that method of the first argument. Gives MISSING if the team's code has none."""
    own = method(args[0], name)
    return Call(frame, node, [*args], {}).invoke(own) if own else MISSING


def binary(frame: Frame, node: ast.BinOp | ast.AugAssign, left: object, right: object) -> object:
    """The result of the first method of either operand that takes the other, or MISSING."""
    if type(left) is Unknown and left.options:
        return _on_any(frame, node, left, right)
    is_own = isinstance(left, Instance) and type(left.kind) is Class
    if not (is_own or (isinstance(right, Instance) and type(right.kind) is Class)):
        return MISSING
    name = _OPERATORS[type(node.op)]
    tries = [(f"__i{name}__", left, right)] if type(node) is ast.AugAssign else []
    tries.append((f"__{name}__", left, right))
    if not _goes_first(left, right):
        tries.append((f"__r{name}__", right, left))
    for attempt in tries:
        result = call(frame, node, *attempt)
        if result is not MISSING and result is not External("NotImplemented"):
            return result
    return MISSING


def _on_any(frame: Frame, node: ast.BinOp | ast.AugAssign, left: Unknown, right: object) -> object:
    """The same for a value that may be one of several, if any of those has the operator."""
    if not any(method(one, f"__{_OPERATORS[type(node.op)]}__") for one in left.options):
        return MISSING
    results = []
    for one in containers.each_in_doubt(frame.state, left, (object,)):
        own = binary(frame, node, one, right)
        results.append(
            operations.binary(frame.state, node.op, one, right) if own is MISSING else own
        )
    return either(*results)


def _goes_first(left: object, right: object) -> bool:
    """Whether it is Airflow's, whose operators give way only to those of a subclass."""
    if type(left) not in OF_GRAPH or type(right) not in OF_GRAPH:
        return False
    first, second = getattr(left, "kind", None), getattr(right, "kind", None)
    return first not in mro(second)[1:]
