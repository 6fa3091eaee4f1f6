"""The ids of the connections that an operator, a notifier or a task's own code is given."""

import ast
import functools
from collections.abc import Iterator

from airpact_reader.airflow import operators
from airpact_reader.description.strings.nested import DagString
from airpact_reader.interpreter import expressions
from airpact_reader.source import syntax
from airpact_reader.state.frames import Function
from airpact_reader.state.model import Task
from airpact_reader.state.values import Unknown, is_scalar

_reads_code = False


def read_code() -> None:
    """Looks into the tasks' functions too, which takes time."""
    global _reads_code
    _reads_code = True


def _ids(value: object, field: str) -> list[DagString]:
    return [
        DagString("connection", field, one)
        for one in (value.options if isinstance(value, Unknown) else (value,))
        if isinstance(one, str) and one and is_scalar(one) and "{" not in one
    ]


def among(attributes: dict[str, object]) -> list[DagString]:
    """Those that are written out. By convention, such an argument's name ends in `conn_id`."""
    found = []
    for name in attributes:
        if name.endswith("conn_id"):
            found += _ids(attributes[name], name)
    return found


def _given_in(node: ast.AST) -> Iterator[ast.expr]:
    """The ids given to hooks, but not in a `try`, which may be there for a missing connection."""
    if isinstance(node, ast.Call):
        callee = syntax.name_of(node.func)
        is_look_up = callee in ("get_connection", "get_hook") and "BaseHook" in ast.dump(node.func)
        if is_look_up or callee.endswith("Hook"):
            yield from (key.value for key in node.keywords if (key.arg or "").endswith("conn_id"))
        if is_look_up:
            yield from node.args[:1]
    if not (isinstance(node, ast.Try) and node.handlers):
        for child in syntax.children(node):
            yield from _given_in(child)


@functools.lru_cache(maxsize=256)
def _in_function(function: ast.AST) -> list[ast.expr]:
    """Those that are literals, or variables from outside the function."""
    nodes = syntax.nodes_in(function)
    local = {node.arg for node in nodes if isinstance(node, ast.arg)}
    local |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return [
        node
        for node in _given_in(function)
        if isinstance(node, ast.Constant) or (isinstance(node, ast.Name) and node.id not in local)
    ]


def of_task(task: Task) -> list[DagString]:
    found = among(task.names)
    if _reads_code and isinstance(body := operators.body_of(task), Function):
        for node in _in_function(body.node):
            found += _ids(expressions.evaluate(body.closure, node), "")
    return found
