"""The functions that tasks and callbacks run. Jinja in one is never rendered, unless it is the
result of a function whose result becomes a template field, as under @task.bash."""

import ast
import functools
from collections.abc import Iterator

from airpact_reader.airflow import notifiers, providers
from airpact_reader.description.functions import mentions
from airpact_reader.interpreter import calls, expressions
from airpact_reader.source import syntax
from airpact_reader.state.frames import Call, Frame, Function
from airpact_reader.state.values import REST, Class, External, Module, Unknown, name_in

_MOST_FUNCTIONS = 16
_PLAIN_DECORATORS = ("staticmethod", "classmethod", "wraps")


def root(node: ast.expr) -> str:
    """The variable in `name` or `name.member`; empty for any other expression."""
    variable = node.value if type(node) is ast.Attribute else node
    return variable.id if type(variable) is ast.Name else ""


def outside_value(frame: Frame, node: ast.expr) -> object:
    """The value of `name` or of `module.name` in the frame; None for any other member."""
    value = frame.read(root(node))
    if isinstance(node, ast.Attribute):
        names = value.names if isinstance(value, Module) else {}
        return name_in(names, node.attr) if node.attr in names else None
    return value


def dotted_value(frame: Frame, node: ast.expr) -> object:
    """The value of a name with any members of modules and classes after it; otherwise None."""
    if not isinstance(node, ast.Attribute):
        return frame.read(node.id) if isinstance(node, ast.Name) else None
    owner = dotted_value(frame, node.value)
    if isinstance(owner, (Module, Class)) and node.attr in owner.names:
        return name_in(owner.names, node.attr)
    return External(f"{owner.name}.{node.attr}") if isinstance(owner, External) else None


def scope_of(function: Function) -> Frame:
    """A new frame for looking up the function's names, in which its own variables are None."""
    scope = function.closure.inner()
    scope.names |= dict.fromkeys(mentions.of(function.node).variables)
    return scope


@functools.lru_cache(maxsize=256)
def outside_values(function: Function) -> list[object]:
    """What the variables from around the function that it mentions stand for."""
    visible = function.closure.visible()
    names = mentions.of(function.node).names.items()
    return [outside_value(function.closure, node) for (name, _), node in names if name in visible]


@functools.lru_cache(maxsize=256)  # asked several times for each task, and tasks share functions
def helpers_of(body: Function) -> list[Function]:
    """The functions of the team's that it mentions, and those that they do."""
    functions = [body]
    for function in functions:
        for value in outside_values(function):
            if (
                isinstance(value, Function)
                and value not in functions
                and len(functions) < _MOST_FUNCTIONS
            ):
                functions.append(value)
    return functions[1:]


@functools.lru_cache(maxsize=256)
def _functions_without_rendering(body: Function) -> list[Function]:
    """The function and its helpers. None at all if any of them may render or replace Jinja."""
    functions = [body, *helpers_of(body)]
    for function in functions:
        if works_on_templates(function) or _names_notifier(function):
            return []
    return functions


def _names_notifier(function: Function) -> bool:
    """A notifier renders its own fields, under whatever name it is imported."""
    uses = mentions.of(function.node)
    if not uses.literals:
        return False
    values = (outside_value(function.closure, node) for node in uses.names.values())
    return any(map(notifiers.is_class, values))


def texts_in(body: object) -> list[str]:
    """The braced strings of a function, its constants and its helpers."""
    return _braced_texts(body) if type(body) is Function else []


@functools.lru_cache(maxsize=256)
def _braced_texts(body: Function) -> list[str]:
    functions = _functions_without_rendering(body)
    return [string for function in functions for string in _own_texts(function) if "{" in string]


@functools.lru_cache(maxsize=256)
def _own_texts(function: Function) -> list[str]:
    literals = mentions.of(function.node).literals
    written = [expressions.as_written(function.closure, node) for node in literals]
    return written + [value for value in outside_values(function) if isinstance(value, str)]


@functools.lru_cache(maxsize=256)
def files_given_by_hand(body: Function) -> list[tuple[str, str]]:
    """The template files that a function or its helpers name to an operator which they run
    themselves, each with the operator's class. A shell can run a script by its name."""
    return [
        file
        for function in _functions_without_rendering(body)
        if "execute" in mentions.of(function.node).members
        for call in mentions.of(function.node).with_task_id
        for file in _files_given_to(function, call)
    ]


def _files_given_to(function: Function, call: ast.Call) -> Iterator[tuple[str, str]]:
    kind = outside_value(function.closure, call.func) if root(call.func) else None
    entry = providers.look_up(kind)
    if not entry or not isinstance(kind, External):
        return
    for given in call.keywords:
        if given.arg in entry["template_fields"] and given.arg != "bash_command":
            value = _text_of(function, given.value)
            if value.endswith(tuple(entry["template_ext"])) and "://" not in value:
                yield value, kind.last


def _text_of(function: Function, node: ast.expr) -> str:
    """The text of a literal or of a constant outside the function; otherwise empty."""
    if isinstance(node, (ast.Constant, ast.JoinedStr)):
        return expressions.as_written(function.closure, node)
    is_outside = (root(node), getattr(node, "attr", "")) in mentions.of(function.node).names
    value = outside_value(function.closure, node) if is_outside else ""
    return value if isinstance(value, str) else ""


def is_wrapped(function: Function, known: int) -> bool:
    """Whether it has more than `known` decorators, so that one may change its arguments."""
    names = (syntax.name_of(getattr(one, "func", one)) for one in function.decorators)
    return (
        len(function.decorators) > known and sum(x not in _PLAIN_DECORATORS for x in names) > known
    )


def defaults_of(body: Function, given: dict[object, object]) -> list[str]:
    """The braced defaults that the function falls back on. Not `ds="{{ ds }}"`: Airflow fills in
    a parameter that is named after a key of the context."""
    if works_on_templates(body):
        return []
    return [
        value
        for name, value in body.defaults.items()
        if isinstance(value, str) and "{" in value
        if name not in given and value.strip("{ }") != name
    ]


def result_of(body: object, site: Call) -> object:
    """What the function may return, whatever it is given."""
    if not isinstance(body, Function):
        return Unknown()
    unbound = Function(body.node, body.closure, {})
    return calls.call(unbound, site.again(kwargs={REST: REST}))


def works_on_templates(value: object) -> bool:
    return isinstance(value, Function) and mentions.of(value.node).works_on_templates
