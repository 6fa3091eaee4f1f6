"""Calls: of the user's functions and classes, of what the reader knows, and of everything else."""

import ast
import functools
import itertools
from collections.abc import Callable

from airpact_reader.airflow import (
    authoring,
    cosmos,
    lookups,
    notifiers,
    operators,
    providers,
    taskflow,
)
from airpact_reader.interpreter import (
    enums,
    initialisers,
    library,
    members,
    records,
    repeats,
    special,
)
from airpact_reader.interpreter.unseen import call_unseen
from airpact_reader.python import containers, template_text
from airpact_reader.state import effort
from airpact_reader.state.arguments import bind
from airpact_reader.state.frames import DEEPEST_CALL, Call, Flow, Frame, Function, Native
from airpact_reader.state.model import Dag, Group, Suspended, Task
from airpact_reader.state.values import (
    MISSING,
    Class,
    External,
    Instance,
    Partial,
    Unknown,
    either,
    if_present,
    is_foreign,
    mro,
)

_MOST_CALLEES = 8
_BINDINGS = ("staticmethod", "classmethod", "property", "cached_property")


@functools.lru_cache(maxsize=1024)
def _airflow_function(callee: External) -> Callable[[Call], object] | None:
    return authoring.function(callee) or taskflow.decorator(callee)


def call(callee: object, site: Call) -> object:
    """The result of calling any value with the arguments at `site`."""
    if type(callee) is Native:
        return callee.run(site)
    if type(callee) is External:
        return _way_to_call(callee)(site)
    if type(callee) is Function:
        if callee.is_manager:
            run = functools.partial(_call_function, callee, site)
            return Suspended(run, (*site.args, *site.kwargs.values()))
        if callee.memo is not None:
            return repeats.call_cached(callee, site, _call_function)
        if site.args or site.kwargs:
            return _call_function(callee, site)
        return repeats.call(callee, site, _call_function)
    if type(callee) is Partial:
        kwargs = containers.merged(callee.kwargs, site.kwargs)
        return call(callee.callee, Call(site.frame, site.node, [*callee.args, *site.args], kwargs))
    if type(callee) is Class:
        if callee.members is not None:
            return enums.member_with(callee.members, site.argument(0))
        return _construct(callee, site)
    if type(callee) is taskflow.Decorated:
        return callee.call(site)
    if type(callee) is Instance and type(own := members.of(site, callee, "__call__")) is Partial:
        return call(own, site)
    if not isinstance(callee, Unknown):
        return call_unseen(callee, site)
    if 0 < len(callee.options) <= _MOST_CALLEES:
        return _call_any(callee.options, site)
    if "task_id" in site.kwargs:
        return _initialised(Task, callee, site)
    return call_unseen(callee, site)


def _call_any(callees: tuple[object, ...], site: Call) -> object:
    state, results = site.state, []
    condition = state.condition
    state.open_branches += 1
    for callee in callees:
        state.open_condition()
        results.append(call(callee, site))
    state.open_branches -= 1
    state.condition = condition
    return either(*results)


@functools.lru_cache(maxsize=1024)
def _way_to_call(callee: External) -> Callable[[Call], object]:
    if callee.name == "type.__call__":
        return lambda site: _new_object(
            site.argument(0), site.again(*site.args[1:], kwargs=site.kwargs)
        )
    known = library.FUNCTIONS.get(callee.name) or _airflow_function(callee)
    run = known or functools.partial(_construct, callee)
    look_up = lookups.function(callee)
    if not look_up and callee.last not in template_text.FUNCTION_NAMES:
        return run

    def watched(site: Call) -> object:
        if callee.last in template_text.FUNCTION_NAMES:
            template_text.function_called(site, callee)
        sample = look_up(site) if look_up else MISSING
        return run(site) if sample is MISSING else sample

    return watched


def decorate(decorator: object, site: Call) -> object:
    """Applies a decorator. One of Python's or Airflow's that is not known changes nothing."""
    function = site.args[0]
    if isinstance(decorator, External) and isinstance(function, Function):
        if decorator.last in _BINDINGS:
            function.binding = decorator.last
        elif decorator.name in ("functools.cache", "functools.lru_cache"):
            function.memo = {}
        elif decorator.last == "contextmanager":
            function.is_manager = True
        elif decorator.last.startswith("singledispatch"):  # a call may go to another function
            return Unknown(parts=(function,), is_foreign=True)
    is_known = isinstance(decorator, External) and _airflow_function(decorator)
    if is_known or not isinstance(decorator, (External, Unknown)):
        return call(decorator, site)
    return Unknown(parts=(function,), is_foreign=True) if is_foreign(decorator) else function


def _call_function(function: Function, site: Call) -> object:
    state = site.state
    # Under a condition that is not known, nothing would ever end a recursion.
    most_recursion = 0 if state.open_branches else 2
    if len(state.calls) >= DEEPEST_CALL or state.calls.count(function) > most_recursion:
        return call_unseen(function, site)
    if effort.is_too_costly(state, function):
        return call_unseen(function, site)
    since = effort.start(state)
    frame = Frame(state, function.closure.source, bind(function, site), function.closure, function)
    state.calls.append(function)
    state.call_sites.append(site)
    state.called.add(function.place)
    body = function.node.body
    block: list[ast.stmt] = body if isinstance(body, list) else [ast.Return(body)]  # a lambda's
    if state.interpreter.run(frame, block) is not Flow.RETURN:
        frame.results.append(None)
    state.condition = frame.condition
    if state.has_raised:  # so the caller may go no further
        state.open_condition()
    state.calls.pop()
    state.call_sites.pop()
    effort.charge(state, function, since)
    if frame.yielded is not None:
        return frame.yielded
    if len(frame.results) == 1:
        return if_present(frame.results[0])
    return either(*frame.results) if frame.results else Unknown()


@functools.lru_cache(maxsize=1024)
def _model_of(kind: Class | External) -> type[Instance] | type[dict[object, object]] | None:
    """What stands for an object of this class, or None if it may be no class at all."""
    order = mro(kind)
    outside = [base for base in order if isinstance(base, External)]
    if any(base.last == "TypedDict" and base is not kind for base in outside):
        return dict
    roots = {base.last for base in outside if base.is_airflow} | cosmos.airflow_bases(order)
    if "DAG" in roots:
        return Dag
    if "TaskGroup" in roots:
        return Group
    if operators.is_operator(order):
        return Task
    return Instance if isinstance(kind, Class) or providers.notifier(kind) else None


def _construct(kind: Class | External, site: Call) -> object:
    """Calls what may be a class, which makes a DAG, a group, a task or a plain object."""
    model = _model_of(kind)
    if model in (Instance, None) and "task_id" in site.kwargs and operators.may_be_operator(kind):
        model = Task
    if model is None:
        plain = authoring.plain_object(kind, site) or cosmos.config(kind, site)
        return plain or call_unseen(kind, site)
    if model is Instance and type(kind) is Class:
        hook = kind.metaclass and special.members_of(kind.metaclass).get("__call__")
        return call(Partial(hook, (kind,)), site) if hook else _new_object(kind, site)
    if issubclass(model, Instance):
        return _initialised(model, kind, site)
    return records.new_dict(site)


def _new_object(kind: object, site: Call) -> object:
    """A plain object. Its class's own __new__ may give an older one, or anything else."""
    if type(kind) is not Class or not (new := special.members_of(kind).get("__new__")):
        return _initialised(Instance, kind, site)
    made = call(Partial(new, (kind,)), site)
    for one in itertools.chain([made], containers.each_in_doubt(site.state, made, (Instance,))):
        if type(one) is Instance and kind in mro(one.kind):
            _initialise(one, site)
    return made


def _initialised(model: type[Instance], kind: object, site: Call) -> Instance:
    instance = operators.new_task(kind, site) if model is Task else model(kind)
    if site.state.condition:
        site.state.note_new(instance)
    _initialise(instance, site)
    if type(instance) is Task:
        operators.finish(instance, site)
    return instance


def _initialise(instance: Instance, site: Call) -> None:
    if type(instance) is Instance and notifiers.entry_of(instance):
        site.state.notifiers.append(instance)
    own = members.of(site, instance, "__init__") if type(instance.kind) is Class else None
    if type(own) is Partial:
        call(own, site)
    else:
        initialisers.initialise(instance, site)
