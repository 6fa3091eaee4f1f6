"""The functions that tasks run. Jinja in one is never rendered, unless it is the result of a
function whose result becomes a template field, as under @task.bash."""

import ast
import functools
from collections.abc import Iterator
from typing import NamedTuple

from airpact_reader.airflow import operators
from airpact_reader.interpreter import calls, expressions
from airpact_reader.state.frames import Call, Frame, Function
from airpact_reader.state.values import REST, Module, Unknown, name_in

# Methods and functions that work on text, so that braces given to them are likely meant as text.
_TEXT_TOOLS = frozenset(
    "compile count endswith find findall format format_map index match replace search split "
    "startswith sub".split()
)


class _Uses(NamedTuple):
    """What a function's code mentions."""

    literals: list[ast.expr]
    names: list[ast.expr]  # of what is outside the function
    works_on_templates: bool


def _is_braced(node: ast.AST) -> bool:
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    return any(
        isinstance(part, ast.Constant) and isinstance(part.value, str) and "{" in part.value
        for part in parts
    )


@functools.lru_cache(maxsize=256)
def _uses(function: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> _Uses:
    literals: list[ast.expr] = []
    names: list[ast.expr] = []
    given = function.args
    parameters = (*given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg, given.kwarg)
    local = {parameter.arg for parameter in parameters if parameter}
    pending: list[ast.AST] = (
        [*function.body] if isinstance(function.body, list) else [function.body]
    )
    works_on_templates = False
    while pending:
        node = pending.pop()
        name = getattr(node, "attr", None) or getattr(node, "id", "")
        works_on_templates |= bool(name and operators.RENDERING.search(name))
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            local.add(node.id)
        elif isinstance(node, ast.Name | ast.Attribute) and _root(node):
            names.append(node)
        elif isinstance(node, ast.Constant | ast.JoinedStr) and _is_braced(node):
            literals.append(node)
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in _TEXT_TOOLS:
            works_on_templates |= any(map(_is_braced, node.args))
        pending.extend(_parts_to_read(node))
    return _Uses(literals, [node for node in names if _root(node) not in local], works_on_templates)


def _root(node: ast.expr) -> str:
    """The variable in `name` or `name.member`; empty for any other expression."""
    return getattr(node.value if isinstance(node, ast.Attribute) else node, "id", "")


def _has_spaced_braces(node: ast.expr) -> bool:
    """Whether it has `{{ name }}`, of which str.format leaves no field for a second round."""
    value = str(node.value) if isinstance(node, ast.Constant) else ""
    return "{{ " in value and "{{{" not in value


def _parts_to_read(node: ast.AST) -> Iterator[ast.AST]:
    """The children in which a string may be a value, not a pattern, a message or a docstring."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    is_formatted = isinstance(node, ast.Attribute) and node.attr in _TEXT_TOOLS
    if isinstance(node, ast.JoinedStr):
        yield from (part.value for part in node.values if isinstance(part, ast.FormattedValue))
    elif isinstance(node, ast.Compare):  # on the right, or before `in`, braces are looked for
        yield from [] if isinstance(node.ops[0], ast.In | ast.NotIn) else [node.left]
    elif isinstance(node, ast.Attribute) and node.attr == "format":
        yield from [node.value] if _has_spaced_braces(node.value) else []
    elif not (is_docstring or is_formatted or isinstance(node, ast.Name | ast.Assert | ast.Raise)):
        yield from ast.iter_child_nodes(node)


def _outside_value(frame: Frame, node: ast.expr) -> object:
    value = frame.read(_root(node))
    if isinstance(node, ast.Attribute):
        names = value.names if isinstance(value, Module) else {}
        return name_in(names, node.attr) if node.attr in names else None
    return value


def texts_in(body: object) -> list[str]:
    """The braced strings of a function, its constants and its helpers. None at all if any of that
    may render or replace them."""
    found: list[str] = []
    functions = [body] if isinstance(body, Function) else []
    for function in functions:
        uses = _uses(function.node)
        if uses.works_on_templates:
            return []
        found += (expressions.as_written(function.closure, node) for node in uses.literals)
        for value in (_outside_value(function.closure, node) for node in uses.names):
            if isinstance(value, Function) and value not in functions and len(functions) < 16:
                functions.append(value)
            elif isinstance(value, str):
                found.append(value)
    return found


def defaults_of(body: object, given: dict[object, object]) -> list[str]:
    """The default strings that the function falls back on. Not `ds="{{ ds }}"`: Airflow fills in
    a parameter that is named after a key of the context."""
    if not isinstance(body, Function) or works_on_templates(body):
        return []
    return [
        value
        for name, value in body.defaults.items()
        if isinstance(value, str) and name not in given and value.strip("{ }") != name
    ]


def result_of(body: object, site: Call) -> object:
    """What the function may return, whatever it is given."""
    if not isinstance(body, Function):
        return Unknown()
    unbound = Function(body.node, body.closure, {})
    return calls.call(unbound, site.again(kwargs={REST: REST}))


def works_on_templates(value: object) -> bool:
    return isinstance(value, Function) and _uses(value.node).works_on_templates
