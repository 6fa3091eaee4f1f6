"""Calls: of the user's functions and classes, of what the reader knows, and of everything else."""

import ast
import builtins
import sys

from airpact_adapters.dags import (
    authoring,
    expressions,
    library,
    members,
    operators,
    statements,
    taskflow,
)
from airpact_adapters.dags.frames import DEEPEST_CALL, Call, Frame
from airpact_adapters.dags.model import Dag, Group, Node, Output, Task, lose_sight
from airpact_adapters.dags.values import (
    REST,
    Class,
    External,
    Function,
    Instance,
    Native,
    Partial,
    Unknown,
    either,
    is_open,
    lineage,
    walk,
)

# Packages whose calls make no tasks, beside Python's own. Airflow's operators are told by task_id.
_TASKLESS = frozenset(
    "airflow boto3 botocore dateutil docker google jinja2 kubernetes numpy pandas pendulum "
    "pydantic pytz requests sqlalchemy yaml".split()
)
_BINDINGS = {
    "staticmethod": "staticmethod",
    "classmethod": "classmethod",
    "property": "property",
    "cached_property": "property",
}


def is_foreign(value: object) -> bool:
    if not isinstance(value, External):
        return isinstance(value, Unknown) and value.is_foreign
    root = value.name.partition(".")[0]
    return not (root in _TASKLESS or root in sys.stdlib_module_names or hasattr(builtins, root))


def call(callee: object, site: Call) -> object:
    match callee:
        case Native():
            return callee.run(site)
        case External():
            known = library.FUNCTIONS.get(callee.name) or authoring.function(callee)
            return known(site) if known else construct(callee, site)
        case Function():
            return _call_function(callee, site)
        case Partial():
            merged = site.again(*callee.args, *site.args, kwargs=callee.kwargs | site.kwargs)
            return call(callee.callee, merged)
        case Class():
            return construct(callee, site)
        case taskflow.Decorated():
            return callee.call(site)
        case Unknown(options=options) if options and len(options) < 5:
            site.reading.doubts += 1
            results = [call(option, site) for option in options]
            site.reading.doubts -= 1
            return either(*results)
    return construct(callee, site)


def decorate(decorator: object, site: Call) -> object:
    """Decorators of Python and of Airflow that the reader does not know change nothing."""
    function = site.args[0]
    if isinstance(decorator, External) and isinstance(function, Function):
        function.binding = _BINDINGS.get(decorator.last, function.binding)
    is_known = isinstance(decorator, External) and authoring.function(decorator)
    if is_known or not isinstance(decorator, External | Unknown):
        return call(decorator, site)
    return Unknown(parts=(function,), is_foreign=True) if is_foreign(decorator) else function


def call_unseen(callee: object, site: Call) -> Unknown:
    """A call that cannot be followed: it may join the tasks that it is given, and make others."""
    given = walk((callee, *site.args, *site.kwargs.values()))
    site.reading.spend(len(given))
    parts = tuple(part for part in given if isinstance(part, Dag | Node | Output))
    lose_sight(parts)
    runs_own_code = any(isinstance(part, Function | Class) for part in (callee, *site.args))
    has_own_parts = isinstance(callee, Unknown) and any(
        isinstance(part, Function | Class | Instance | taskflow.Decorated)
        for part in (*callee.parts, *callee.options)
    )
    may_make_tasks = is_foreign(callee) or runs_own_code or has_own_parts or REST in site.kwargs
    if may_make_tasks and site.reading.dag:
        site.reading.dag.has_hidden_tasks = True
    return Unknown(parts=parts, is_foreign=may_make_tasks)


def unseen_scope(site: Call) -> Dag | Group:
    """What a `with` block opens when it may be a DAG or a group that we cannot see."""
    if site.reading.dag:
        return authoring.new_group(site.again(Unknown("group")))
    return authoring.new_dag(site.again(Unknown("dag"), kwargs={REST: REST}))


def _call_function(function: Function, site: Call) -> object:
    reading = site.reading
    most_recursion = 0 if reading.doubts else 2
    if len(reading.calls) >= DEEPEST_CALL or reading.calls.count(function) > most_recursion:
        return call_unseen(function, site)
    frame = Frame(
        reading, function.closure.source, bind(function, site), function.closure, function
    )
    reading.calls.append(function)
    if isinstance(function.node, ast.Lambda):
        frame.results.append(expressions.evaluate(frame, function.node.body))
    elif statements.run(frame, function.node.body) is not statements.Flow.RETURN:
        frame.results.append(None)
    reading.calls.pop()
    if frame.yielded is not None:
        return frame.yielded
    return either(*frame.results) if frame.results else Unknown()


def bind(function: Function, site: Call) -> dict[str, object]:
    signature = function.node.args
    positional = [parameter.arg for parameter in (*signature.posonlyargs, *signature.args)]
    names = dict(zip(positional, site.args, strict=False))
    if is_open(site.args):
        names |= {name: Unknown(name, parts=tuple(site.args)) for name in positional[1:]}
    kwargs = dict(site.kwargs)
    defaults: dict[object, object] = {}
    if function.name == "__init__" and isinstance(task := site.argument(0), Task):
        defaults = task.default_args
    for name in (*positional, *(parameter.arg for parameter in signature.kwonlyargs)):
        if name in kwargs or name in names:
            names.setdefault(name, kwargs.pop(name, None))
        elif REST in kwargs or REST in defaults:
            names[name] = Unknown(name, parts=(function.defaults.get(name),))
        else:
            names[name] = defaults.get(name, function.defaults.get(name, Unknown(name)))
    if signature.vararg:
        names[signature.vararg.arg] = tuple(site.args[len(positional) :])
    if signature.kwarg:
        names[signature.kwarg.arg] = kwargs
    return names


def has_initialiser(kind: object) -> bool:
    """Whether a base from outside the user's code takes the arguments of __init__."""
    is_known = isinstance(kind, External) and (kind.is_airflow or is_foreign(kind))
    return is_known or isinstance(kind, Unknown)


def construct(kind: object, site: Call) -> object:
    order = lineage(kind)
    roots = {base.last for base in order if isinstance(base, External) and base.is_airflow}
    instance: Instance
    if "DAG" in roots:
        instance = Dag(kind)
    elif "TaskGroup" in roots:
        instance = Group(kind)
    elif operators.makes_task(order, site):
        instance = operators.new_task(kind, site)
    elif isinstance(kind, Class):
        instance = Instance(kind)
    else:
        return authoring.plain_object(kind, site) or call_unseen(kind, site)
    initialiser = members.get(site, instance, "__init__")
    if isinstance(initialiser, Partial):
        call(initialiser, site)
    else:
        initialise(site.again(instance, *site.args, kwargs=site.kwargs))
    if isinstance(instance, Task):
        operators.finish(instance, site)
    return instance


def initialise(site: Call) -> None:
    """The __init__ of a class whose source we don't have."""
    instance, *args = site.args
    rest = site.again(*args, kwargs=site.kwargs)
    if isinstance(instance, Dag):
        authoring.initialise_dag(instance, rest)
    elif isinstance(instance, Group):
        authoring.initialise_group(instance, rest)
    elif isinstance(instance, Task):
        operators.initialise(instance, rest)
    elif isinstance(instance, Instance) and isinstance(instance.kind, Class):
        _initialise_record(instance, instance.kind, rest)


def _initialise_record(instance: Instance, kind: Class, site: Call) -> None:
    """As a dataclass or a named tuple does it."""
    if any(map(is_foreign, lineage(kind))):
        call_unseen(kind, site)
    fields = [
        node.target.id
        for node in kind.node.body
        if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name)
    ]
    if REST in site.kwargs or is_open(site.args) or "__post_init__" in kind.names:
        instance.names |= {name: Unknown(name) for name in fields}
        lose_sight([site.args, site.kwargs])
        return
    instance.names |= zip(fields, site.args, strict=False)
    instance.names |= {name: item for name, item in site.kwargs.items() if isinstance(name, str)}
