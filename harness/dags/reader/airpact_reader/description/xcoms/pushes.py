"""The XComs that a task pushes. A key is left out of a closed set only if no code that the task
runs can push it, and `return_value` is left out of any set only if the task gives no result."""

import ast
import functools

from airpact_reader.airflow import operators
from airpact_reader.airflow.providers import Xcom
from airpact_reader.description.functions import bodies, mentions, shapes
from airpact_reader.description.functions.shapes import ANY, Shape
from airpact_reader.patterns import lazy
from airpact_reader.source import syntax
from airpact_reader.state.frames import Function
from airpact_reader.state.model import Task
from airpact_reader.state.values import (
    Class,
    External,
    Instance,
    Module,
    Partial,
    Unknown,
    is_foreign,
    is_open,
    mro,
    name_in,
    truth,
    walk,
)

Entries = list[tuple[str | None, Shape]]  # None is a key that is not known

_ANY_KEY = (None, ANY)
_MOST_FUNCTIONS = 24
_CALL_PYTHON = ("PythonOperator", "PythonVirtualenvOperator", "ExternalPythonOperator")
_DO_NOTHING = ("EmptyOperator", "DummyOperator")
# The operators that push no key of their own.
_PLAIN = ("BaseOperator", "BashOperator", *_CALL_PYTHON, *_DO_NOTHING)
_HOOKS = ("pre_execute", "post_execute", "on_execute_callback", "on_success_callback")
_TASK_DECORATOR = lazy(r"(\w+\.)*(task|setup|teardown)\b")
_NO_MAPPING = lazy(r"(\w+\.)?(None|str|int|float|bool|Any|[Ll]ist|[Tt]uple|[Ss]et)\b")
_MAPPING = lazy(r"(\w+\.)*([Dd]ict|Mapping|MutableMapping)(\[[^|]*\])?")


@functools.lru_cache(maxsize=256)
def _base(kind: object) -> str:
    """The name of the one class of Airflow's that the class is or derives from, if any."""
    outside = [base for base in mro(kind) if not isinstance(base, Class)]
    is_known = len(outside) == 1 and isinstance(outside[0], External) and outside[0].is_airflow
    return getattr(outside[0], "last", "") if is_known else ""


def _xcom_in_table(task: Task) -> Xcom | None:
    """What the table says that the task's operator pushes."""
    entry = None if task.dag and task.dag.has_other_operators else operators.entry_of(task)
    return entry.get("xcom") if entry else None


def _option(task: Task, name: str, default: bool | None) -> bool | None:
    """The truth of one of the task's arguments; None if that is not known."""
    if name in task.names or name in task.default_args:
        return default if (given := task.setting(name)) is None else truth(given)
    params = task.names.get("params")
    return None if params and is_open(params) else default


@functools.lru_cache(maxsize=256)
def _is_undecorated(function: Function) -> bool:
    """Whether it has no decorator but Airflow's, which leave its result as it is."""
    source = function.closure.source
    return all(_TASK_DECORATOR.match(source.code_of(node)) for node in function.decorators)


def _result(task: Task, base: str, stated: Xcom | None) -> Shape:
    """The shape of what the task's `execute` gives."""
    own = operators.own_classes(task)
    body = operators.body_of(task)
    for kind in own:
        if "execute_complete" in kind.names or "execute_callable" in kind.names:
            return ANY
    if execute := operators.own_member(own, "execute"):
        may_defer = isinstance(execute, Function) and "defer" in execute.code
        body = None if may_defer or base not in _PLAIN else execute
    elif base in _DO_NOTHING:
        return Shape("none")
    elif base == "BashOperator":
        return Shape("" if "output_processor" in task.names else "text")
    elif base not in _CALL_PYTHON:
        if not base or not stated or own or body is not None:
            return ANY
        return Shape("" if stated["returns"] else "none")
    is_plain = isinstance(body, Function) and _is_undecorated(body)
    return shapes.result_of(body) if is_plain else ANY


def _has_multiple_outputs(task: Task) -> bool | None:
    """@task infers it from a return annotation that is a mapping."""
    inferred: bool | None = False
    if isinstance(task.body, Function) and _is_undecorated(task.body):
        if annotation := getattr(task.body.node, "returns", None):
            written = ast.unparse(annotation).strip("'")
            if _MAPPING.fullmatch(written):
                inferred = True
            elif not _NO_MAPPING.match(written):
                inferred = None
    elif task.body:
        inferred = None
    return _option(task, "multiple_outputs", inferred)


@functools.lru_cache(maxsize=256)
def _explicit(function: Function) -> Entries:
    """The calls of xcom_push in the function."""
    entries: Entries = []
    for node in syntax.nodes_in(function.node):
        if isinstance(node, ast.Call) and shapes.called_name(node) == "xcom_push":
            is_operators = bodies.root(node.func) == "self"  # which takes the context first
            given = dict(zip(("key", "value"), node.args[is_operators:], strict=False))
            given |= {named.arg or "": named.value for named in node.keywords}
            key = shapes.constant(function, given.get("key"))
            entries.append((key, shapes.shape_of(function, given.get("value"))))
    return entries


@functools.lru_cache(maxsize=256)  # tasks share helpers
def _used_by(function: Function) -> list[object]:
    """The values from outside that its code may name."""
    used = [*function.defaults.values()]
    closure, visible = function.closure, function.closure.visible()
    for found in mentions.with_asides(function.node):
        used += map(External, found.imports)
        for name, member in found.names:
            if name not in visible or name == function.name:
                continue
            value = closure.read(name)
            if type(value) is Module and member in value.names:
                used.append(name_in(value.names, member))
            elif type(value) is not Module or member or name in found.alone:
                used.append(value)
    return used


def _may_push(value: object) -> bool:
    """Whether it is code that is not followed, and that can get at the task instance."""
    if isinstance(value, External):
        return is_foreign(value) or value.last.endswith(("Operator", "Sensor", "XCom"))
    if isinstance(value, Instance):
        return isinstance(value.kind, Class)
    return isinstance(value, (Class, Module, Partial)) or is_foreign(value)


@functools.lru_cache(maxsize=256)
def _pushed_by(start: Function) -> Entries:
    """What the function and its helpers push by name."""
    entries: Entries = []
    functions = [start]
    may_push_more = False
    for function in functions:
        entries += _explicit(function) if "xcom_push" in function.code else ()
        may_push_more = may_push_more or not _is_undecorated(function)
        for value in _used_by(function):
            if not isinstance(value, Function):
                may_push_more = may_push_more or _may_push(value)
            elif len(functions) == _MOST_FUNCTIONS:
                may_push_more = True
            elif value not in functions:
                functions.append(value)
    return [*entries, _ANY_KEY] if may_push_more else entries


def _code_run_by(task: Task) -> list[object]:
    """Its function with what that is given, its hooks, and its class's methods."""
    code: list[object] = []
    if (body := operators.body_of(task)) is not None:
        code.append(body if isinstance(body, Function) else Unknown(is_foreign=True))
        code += walk(task.names.get("op_args"), task.names.get("op_kwargs"))
    for _, hook in task.settings(_HOOKS):
        code += walk(hook)
    for kind in operators.own_classes(task):
        code += [member for name, member in kind.names.items() if name != "__init__"]
    return code


def _may_push_in_template(task: Task) -> bool:
    for value in task.arguments.values():
        if isinstance(value, str) and "xcom_push" in value:
            return True
    return False


def _pushed_by_name(task: Task, base: str, stated: Xcom | None) -> Entries:
    """All that it pushes but for its result."""
    entries: Entries = [_ANY_KEY] if _may_push_in_template(task) else []
    if base not in _PLAIN:
        entries += [(key, ANY) for key in stated["keys"]] if stated else []
        entries += [] if base and stated and not stated["open"] else [_ANY_KEY]
    for value in _code_run_by(task):
        if type(value) is Function:
            entries += _pushed_by(value)
        elif _may_push(value):
            entries.append(_ANY_KEY)
    return entries


def describe(task: Task) -> dict[str, object]:
    """The task's `pushes`, as docs/reader.md specifies it."""
    base = _base(task.kind)
    stated = _xcom_in_table(task)
    entries = _pushed_by_name(task, base, stated)
    result = _result(task, base, stated)
    by_default = not stated or stated["do_xcom_push"]
    is_off = _option(task, "do_xcom_push", by_default) is False
    is_split = _has_multiple_outputs(task)
    if not is_off and result.type != "none":
        entries.append(("return_value", result))
        if is_split is not False:
            entries += (result.keys or {}).items()
            entries += [_ANY_KEY] if result.keys is None or result.is_open else []
    described = shapes.dict_of(entries).describe_keys()
    if is_split:
        described["multiple_outputs"] = True
    if is_off:
        described |= {"off": True, "off_by_default": not by_default}
    return described
