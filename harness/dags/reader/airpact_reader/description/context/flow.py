"""Follows the context through a task's code, into the helpers that the code passes it to.

A function gets the context as keywords, among which are the task's own arguments. A callback and
an operator's `execute` get it as one argument.
"""

import ast
import functools
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from airpact_reader.airflow import operators
from airpact_reader.description.context import accesses
from airpact_reader.description.context.accesses import Access, Handoff, Reach, Summary
from airpact_reader.description.context.paths import (
    CURRENT_CONTEXT,
    HOLDER,
    OWN_OBJECTS,
    SELF,
    Constants,
    Path,
    Step,
)
from airpact_reader.description.functions import bodies, parameters
from airpact_reader.description.functions.callbacks import Callbacks
from airpact_reader.patterns import lazy
from airpact_reader.source import syntax, text
from airpact_reader.source.positions import Source
from airpact_reader.state.frames import Function
from airpact_reader.state.model import Task
from airpact_reader.state.values import (
    REST,
    Class,
    Partial,
    entries_of,
    is_open,
    items_of,
    own_classes_of,
)

_MOST_FUNCTIONS = 24
_FORMATS = ("format", "format_map")
_FORMAT_FIELD = lazy(r"\{\{|\{([A-Za-z_]\w*)")
# What gives no task another value, or is Airflow's own code.
_READS_NOTHING = lazy(
    r"p?print|pformat|len|type|isinstance|hasattr|debug|info|warning|error|exception"
    r"|xcom_push|xcom_pull|execute|poke|pre_execute|post_execute"
)


class Reading:
    """All the accesses of one function and its helpers. Tasks that run it alike share this."""

    def __init__(self) -> None:
        self.accesses: list[tuple[Source, Access]] = []
        self.tested: set[Path] = set()  # as in a Summary
        self.settled: set[Path] = set()
        self.unfollowed: list[tuple[Source, ast.Call]] = []  # calls that get the whole context
        self.kept: set[Function] = set()  # the functions that an object hands a kept context to


class Code(NamedTuple):
    """One function as one task runs it."""

    reading: Reading
    given: dict[object, object]  # the keys that are the task's own, not Airflow's


class _Entry(NamedTuple):
    """A function that is called with some of these values."""

    function: Function
    variables: dict[str, Path]
    filled: list[Access]  # the parameters that it takes from the context
    reach: Reach
    classes: Sequence[Class] = ()  # of its object, if that is not the operator


def _with_keywords(
    function: Function, variables: dict[str, Path], bound: Container[object], reach: Reach
) -> _Entry:
    """A call with `**context`, which fills each parameter that is not `bound`."""
    signature = function.node.args
    filled = []
    for parameter in (*signature.args, *signature.kwonlyargs):
        name = parameter.arg
        if name in bound:
            continue
        if_absent = "raises"
        if name in function.defaults:
            if_absent = "none" if function.defaults[name] is None else "default"
        variables[name] = (name,)
        filled.append(Access((Step(name, parameter, if_absent),), accesses.NO_USE, reach))
    if signature.kwarg:
        variables[signature.kwarg.arg] = ()
    return _Entry(function, variables, filled, reach)


def _callee(
    own: Sequence[Class], caller: _Entry, node: ast.expr
) -> tuple[object, list[Path], Sequence[Class]]:
    """A call's function, the path that a method gets before the arguments, and its classes."""
    receiver = caller.variables.get(bodies.root(node))
    if isinstance(node, ast.Attribute) and receiver in OWN_OBJECTS:
        method = _method(caller.classes or own, node.attr)
        is_static = method and method.binding == "staticmethod"
        return method, [] if is_static else [receiver], caller.classes
    value = bodies.outside_value(caller.function.closure, node) if bodies.root(node) else None
    if type(value) is not Class:
        return value, [], ()
    classes = own_classes_of(value)
    return _method(classes, "__init__"), [(HOLDER,)], classes


def _passes_all_on(wrapper: _Entry, handoff: Handoff) -> bool:
    """Whether it is the call `function(*args, **kwargs)` in a decorator's wrapper."""
    call, signature = handoff.call, wrapper.function.node.args
    starred = [getattr(one, "value", None) for one in call.args]
    return (
        handoff.paths == {None: ()}
        and len(call.keywords) == 1
        and not wrapper.function.positional
        and [*map(syntax.name_of, starred)] == [signature.vararg and signature.vararg.arg]
    )


def _entry_of_callee(own: Sequence[Class], caller: _Entry, handoff: Handoff) -> _Entry | None:
    call = handoff.call
    function, receiver, classes = _callee(own, caller, call.func)
    if not isinstance(function, Function):
        return None
    if any(isinstance(x, ast.Starred) for x in call.args):
        if not _passes_all_on(caller, handoff):
            return None
        return _with_keywords(
            function, {}, set(), max(caller.reach, handoff.reach, Reach.SOMETIMES)
        )
    names = function.positional
    variables = dict(zip(names, receiver, strict=False))
    by_position = dict(enumerate(names[len(receiver) :]))
    for key, path in handoff.paths.items():
        if name := by_position.get(key) if isinstance(key, int) else key:
            variables[name] = path
    reach = max(caller.reach, handoff.reach)
    keywords = [keyword.arg for keyword in call.keywords]
    if handoff.paths.get(None) != () or keywords.count(None) > 1:
        return _Entry(function, variables, [], reach, classes)
    if bodies.is_wrapped(function, 0) or len(call.args) > len(by_position):
        reach = Reach.GUARDED
    bound: set[object] = {*names[: len(receiver) + len(call.args)], *keywords}
    return _with_keywords(function, variables, bound, reach)._replace(classes=classes)


def _formatted(caller: _Entry, handoff: Handoff) -> list[Access] | None:
    """The keys that `"{ds}".format(**context)` reads. None unless it is such a call."""
    method = handoff.call.func
    if not isinstance(method, ast.Attribute) or method.attr not in _FORMATS:
        return None
    if handoff.paths.get(None if method.attr == "format" else 0) != ():
        return None
    pattern = _text_at(caller.function, method.value)
    if pattern is None:
        return None
    given = {"", *(keyword.arg for keyword in handoff.call.keywords)}
    keys = dict.fromkeys(key for key in _FORMAT_FIELD.findall(pattern) if key not in given)
    reach = max(caller.reach, handoff.reach)
    return [Access((Step(key, handoff.call, "raises"),), accesses.NO_USE, reach) for key in keys]


def _text_at(function: Function, node: ast.expr) -> str | None:
    """The value of a literal, of a variable that is given one once, or of a module's constant."""
    value: object = node.value if isinstance(node, ast.Constant) else None
    if name := bodies.root(node):
        nodes = list(syntax.nodes_in(function.node))
        stores = [x for x in nodes if isinstance(getattr(x, "ctx", None), ast.Store)]
        bindings = [x for x in stores if getattr(x, "id", "") == name]
        bindings += [x for x in nodes if isinstance(x, ast.arg) and x.arg == name]
        values = [x.value for x in nodes if isinstance(x, ast.Assign) and x.targets == bindings]
        if not bindings:
            value = bodies.outside_value(function.closure, node)
        elif values and isinstance(values[0], ast.Constant):
            value = values[0].value
    return value if isinstance(value, str) and not text.has_hole(value) else None


def _take_unfollowed(code: Reading, caller: _Entry, handoff: Handoff) -> None:
    """Notes what a call reads whose function is not the team's, or that this can't be told."""
    source = caller.function.closure.source
    if (formatted := _formatted(caller, handoff)) is not None:
        code.accesses += ((source, access) for access in formatted)
    elif () in handoff.paths.values() and not _READS_NOTHING.fullmatch(
        syntax.name_of(handoff.call.func)
    ):
        code.unfollowed.append((source, handoff.call))


@functools.lru_cache(maxsize=256)
def _read_with_paths(
    own: Sequence[Class], function: Function, bound: int, paths: tuple[Path, ...], reach: Reach
) -> Reading:
    """For a call with these paths, after that many other positional arguments."""
    variables = dict(zip(function.positional[bound:], paths))
    return _read(own, _Entry(function, variables, [], reach))


def _summary(entry: _Entry) -> Summary:
    """A function that has constants as keys is gone through again with their values."""
    function, variables = entry.function, tuple(entry.variables.items())
    summarise = functools.partial(accesses.summarise, function.closure.source, function.node)
    summary = summarise(variables)
    known: Constants = {}
    while new := [node for node in summary.constants if node not in known]:
        scope = bodies.scope_of(function)
        for node in new:
            value = bodies.dotted_value(scope, node)
            is_key = isinstance(value, str) and not text.has_hole(value) and value[:1] != "."
            known[node] = str(value) if is_key else ""
        summary = summarise(variables, tuple(known.items()))
    return summary


def _add_accesses(code: Reading, entry: _Entry, summary: Summary) -> None:
    source = entry.function.closure.source
    for access in entry.filled:  # one with a default matters only if the code uses it
        name, _, if_absent = access.steps[0]
        if if_absent == "raises" or any(x.steps[0].name == name for x in summary.accesses):
            code.accesses.append((source, access))
    for access in summary.accesses:
        if access.reach < entry.reach:
            access = Access(access.steps, access.use, entry.reach)
        code.accesses.append((source, access))
    code.tested.update(summary.tested)
    code.settled.update(summary.settled)


def _entries_of_holder(
    keeper: Function, classes: Sequence[Class], attribute: str, entries: list[_Entry]
) -> list[_Entry]:
    """The methods that read the context from their object. When they are called is not known."""
    from airpact_reader.description.context import holders

    holder = holders.Holder(classes, attribute, keeper)
    reach = max(Reach.SOMETIMES, entries[0].reach)
    found = [
        _Entry(one, {one.positional[0]: (HOLDER,), attribute: ()}, [], reach, classes)
        for one in holders.readers(holder, [entry.function for entry in entries])
    ]
    return [one for one in found if one not in entries][: max(0, _MOST_FUNCTIONS - len(entries))]


def _read(own: Sequence[Class], first: _Entry) -> Reading:
    """Goes through the function, and through each helper that gets or fetches the context."""
    code = Reading()
    entries = [first]
    entries += (
        _Entry(helper, {}, [], max(first.reach, Reach.SOMETIMES))
        for helper in bodies.helpers_of(first.function)
        if CURRENT_CONTEXT in helper.code
    )
    for entry in entries:
        summary = _summary(entry)
        _add_accesses(code, entry, summary)
        for attribute in summary.kept:
            methods = _entries_of_holder(entry.function, entry.classes or own, attribute, entries)
            code.kept.update(method.function for method in methods)
            entries += methods
        for handoff in summary.handoffs:
            called = _entry_of_callee(own, entry, handoff)
            if not called or len(entries) >= _MOST_FUNCTIONS:
                _take_unfollowed(code, entry, handoff)
                continue
            if called.function.name == "__init__":  # the object may take it to code that is unseen
                _take_unfollowed(code, entry, handoff)
            if None in handoff.paths:  # the helper's **kwargs has these keys too
                code.settled.update((x.arg,) for x in handoff.call.keywords if x.arg)
            if entry.function in code.kept:
                code.kept.add(called.function)
            if all(called[:2] != other[:2] for other in entries):
                entries.append(called)
    return code


def _method(own: Sequence[Class], name: str) -> Function | None:
    found = operators.own_member(own, name)
    return found if isinstance(found, Function) else None


def own_method(task: Task, name: str) -> Function | None:
    """The method of that name that the team's own classes give the task."""
    return _method(operators.own_classes(task), name)


def _unwrapped(value: object) -> Partial:
    return value if isinstance(value, Partial) else Partial(value, ())


def by_function(task: Task) -> Code | None:
    """What the task's Python function does."""
    function = operators.body_of(task)
    if type(function) is not Function:
        return None
    body = _unwrapped(task.body or task.names["python_callable"])
    names = function.positional[len(body.args) :]
    op_args = items_of(task.names.get("op_args") or [])
    given = body.kwargs | entries_of(task.names.get("op_kwargs"))
    given["templates_dict"] = task.names.get("templates_dict")
    if "op_kwargs" in task.mapped:
        given |= dict.fromkeys(entries_of(task.mapped["op_kwargs"]))
    if is_open(op_args) or REST in task.mapped or "op_args" in task.mapped:
        given |= dict.fromkeys(names)
    else:
        given |= dict(zip(names, op_args, strict=False))
    # A decorator or a subclass may supply anything, and so may arguments that were not followed.
    own = operators.own_classes(task)
    is_vague = REST in task.arguments or REST in task.mapped or own
    has_unnamed = function.node.args.vararg and (op_args or body.args)
    if is_vague or has_unnamed or bodies.is_wrapped(function, 1 if task.body else 0):
        given[REST] = REST
    # Only templates are worth following, and what has a default, since the code may test for it.
    bound = function.positional[: len(body.args)]
    for name in names:
        if name in given and name not in function.defaults and not may_hold_template(given[name]):
            bound.append(name)
    return Code(_read_with_context(own, function, tuple(bound)), given)


def may_hold_template(value: object) -> bool:
    return "{" in value if isinstance(value, str) else isinstance(value, (dict, Task))


@functools.lru_cache(maxsize=256)
def _read_with_context(own: Sequence[Class], function: Function, bound: tuple[str, ...]) -> Reading:
    """For a call with `**context`, which does not fill the parameters that are `bound`."""
    return _read(own, _with_keywords(function, {}, bound, Reach.ALWAYS))


def _by_methods(task: Task, own: Sequence[Class]) -> Iterator[tuple[str, Code]]:
    """What the methods of the team's operator do that Airflow calls with the context."""
    given: dict[object, object] = {SELF: task}
    if _method(own, "pre_execute") or _method(own, "render_template_fields"):
        given[REST] = REST
    for name in ("execute", "poke", "pre_execute", "post_execute", "execute_complete"):
        if method := _method(own, name):
            yield "", Code(_read_with_paths(own, method, 0, ((SELF,), ()), Reach.ALWAYS), given)


def _by_callback(task: Task, callback: object, reach: Reach) -> Code | None:
    """What a callback does. Airflow tells it why it is called, under keys of their own."""
    body = _unwrapped(callback)
    if not isinstance(body.callee, Function):
        return None
    given: dict[object, object] = dict.fromkeys(("exception", "reason", "templates_dict"))
    # PythonOperator leaves its keywords in the context.
    given |= dict.fromkeys(entries_of(task.names.get("op_kwargs")))
    own = operators.own_classes(task)
    return Code(_read_with_paths(own, body.callee, len(body.args), ((),), reach), given)


@functools.lru_cache(maxsize=64)
def _read_with_date(function: Function) -> Reading:
    """What a sensor's `execution_date_fn` does with the parameters after its first. Its `**kwargs`
    is not followed: that lacks `logical_date`, which a fix would take to be in it."""
    bound = (*function.positional[:1], "context", *parameters.WITHHELD)
    entry = _with_keywords(function, {}, bound, Reach.ALWAYS)
    signature = function.node.args
    if signature.kwarg:
        del entry.variables[signature.kwarg.arg]
    if "context" in (*function.positional[1:], *(one.arg for one in signature.kwonlyargs)):
        entry.variables["context"] = ()
    return _read((), entry)


def of_task(task: Task, callbacks: Callbacks) -> list[tuple[str, Code]]:
    """The task's code, by its field, which is empty for its function and its methods."""
    codes = [("", code)] if (code := by_function(task)) else []
    if own := operators.own_classes(task):
        codes += _by_methods(task, own)
    if function := parameters.date_function(task):
        codes.append((parameters.DATE_FUNCTION, Code(_read_with_date(function), {})))
    for callback, field in callbacks.items():
        # A DAG's callback gets the context of whichever task ran last.
        reach = Reach.SOMETIMES if field.startswith("dag.") else Reach.ALWAYS
        if code := _by_callback(task, callback, reach):
            codes.append((field, code))
    return codes
