"""The names that a task's code adds to its context, for what is rendered once it has run, such as
`map_index_template`."""

import ast
import functools
from typing import NamedTuple

from airpact_reader.airflow import operators
from airpact_reader.source import syntax
from airpact_reader.source.syntax import FunctionNode
from airpact_reader.state.frames import Function
from airpact_reader.state.model import Task
from airpact_reader.state.values import (
    REST,
    External,
    Module,
    Unknown,
    is_foreign,
    name_in,
    walk,
)

_HOOKS = ("pre_execute", "post_execute", "on_execute_callback")
_MOST_FUNCTIONS = 32


class _Stores(NamedTuple):
    keys: list[object]  # with REST for one that is computed
    callees: list[ast.expr]


def _is_context(node: ast.expr, variables: set[str]) -> bool:
    if isinstance(node, ast.Call):
        return ast.unparse(node.func).endswith("get_current_context")
    return isinstance(node, ast.Name) and node.id in variables


def _key(node: ast.expr | None) -> object:
    return node.value if isinstance(node, ast.Constant) else REST


def _keys_set_by(call: ast.Call, method: str) -> list[object]:
    if method in ("setdefault", "__setitem__"):
        return [_key(argument) for argument in call.args[:1]]
    if method != "update":
        return []
    written = (one.keys if isinstance(one, ast.Dict) else [None] for one in call.args)
    return [
        *(_key(key) for keys in written for key in keys),
        *(k.arg or REST for k in call.keywords),
    ]


@functools.lru_cache(maxsize=256)
def _stores(function: FunctionNode) -> _Stores:
    """The keys that it puts in the context. `**context` is a copy, and so does not count."""
    nodes = syntax.nodes_in(function)
    variables = {one.arg for one in function.args.args if one.arg in ("context", "ctx")}
    for node in nodes:
        if isinstance(node, (ast.Assign, ast.AnnAssign, ast.NamedExpr)) and node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            if _is_context(node.value, variables):
                variables.update(getattr(target, "id", "") for target in targets)
    found = _Stores([], [])
    for node in nodes:
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
            found.keys.extend([_key(node.slice)] if _is_context(node.value, variables) else [])
        elif isinstance(node, ast.ImportFrom) and is_foreign(External(node.module or "")):
            found.keys.append(REST)  # it may be a helper, which the function's closure lacks
        elif isinstance(node, ast.Call):
            found.callees.append(node.func)
            if isinstance(node.func, ast.Attribute) and _is_context(node.func.value, variables):
                found.keys.extend(_keys_set_by(node, node.func.attr))
            elif any(_is_context(one, variables) for one in node.args):
                found.keys.append(REST)
    return found


def _callee(function: Function, node: ast.expr) -> object:
    if isinstance(node, ast.Name):
        return function.closure.read(node.id)
    if not isinstance(node, ast.Attribute):
        return None
    owner = _callee(function, node.value)
    names = owner.names if isinstance(owner, Module) else {}
    return name_in(names, node.attr) if node.attr in names else None


def of_task(task: Task, arguments: dict[object, object]) -> dict[object, object]:
    """The names that running the task adds to its context, given its function's `arguments`."""
    body = operators.body_of(task)
    keys: list[object] = [] if body is None else [*arguments, "templates_dict"]
    has_unseen_body = body is not None and not isinstance(body, Function)
    if has_unseen_body or operators.rendering_of(task.kind).has_unseen_base:
        keys.append(REST)
    code = walk([body, operators.own_members(task), [task.names.get(hook) for hook in _HOOKS]])
    functions = [function for function in code if isinstance(function, Function)]
    for function in functions:
        stores = _stores(function.node)
        keys += stores.keys
        for callee in (_callee(function, node) for node in stores.callees):
            is_new = callee not in functions and len(functions) < _MOST_FUNCTIONS
            if isinstance(callee, Function) and is_new:
                functions.append(callee)
    return {key: Unknown("context") for key in keys}
