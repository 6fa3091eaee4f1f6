"""Calls of code that the reader cannot see or follow, and what they may have done."""

import ast
import functools

from airpact_reader.airflow import authoring, taskflow
from airpact_reader.python import containers, moments
from airpact_reader.source import syntax
from airpact_reader.state.frames import Call, Function
from airpact_reader.state.model import OF_GRAPH, Dag, Group, mark_escaped
from airpact_reader.state.values import (
    REST,
    UNNAMED,
    Class,
    External,
    Instance,
    Partial,
    Unknown,
    is_foreign,
    or_default,
    walk,
)

_OF_DAGS = OF_GRAPH | {Dag}
_CODE = frozenset((Function, Class, Partial))
_LOOK_UPS = ("get", "getenv")  # as of a Variable, the environment or an unknown dict
# Python's methods and functions that change a container, each with that container's class.
_CHANGES: dict[str, type] = {
    **dict.fromkeys("update setdefault setitem ChainMap".split(), dict),
    **dict.fromkeys("append extend insert heappush heappop insort shuffle".split(), list),
}


def call_unseen(callee: object, site: Call) -> object:
    """A call that cannot be followed: it may join the tasks that it is given, and make others."""
    if moment := moments.result_of(callee, site):
        return moment
    parts: tuple[object, ...] = ()
    given = walk(callee, *site.args, *site.kwargs.values())
    site.state.spend(len(given))
    if not _OF_DAGS.isdisjoint(map(type, given)):
        mark_escaped(parts := tuple(part for part in given if type(part) in _OF_DAGS))
    may_make_tasks = (
        is_foreign(callee)
        or REST in site.kwargs
        or not _CODE.isdisjoint(map(type, (callee, *site.args)))
        or _is_part_of_own(callee)
    )
    if may_make_tasks:
        site.state.note_hidden_tasks()
        for code in (callee, *site.args):
            if type(code) is Function:
                _open_variables(code)
    name = getattr(callee, "last" if type(callee) is External else "label", "")
    if name in _CHANGES:
        _open_changed(callee, site)
    if may_make_tasks and site.node is site.frame.discarded:  # it is called for what it changes
        for argument in (*site.args, *site.kwargs.values()):
            containers.mark_open(argument)
        if type(callee) is Function or _is_part_of_own(callee):
            containers.open_dicts(site.state, given)
    result = Unknown(UNNAMED, (), parts, may_make_tasks)
    if name in _LOOK_UPS:
        return or_default(result, site.argument(1, "default", site.kwargs.get("default_var")))
    return result


def _open_changed(callee: object, site: Call) -> None:
    """A function changes its first argument, and a method may be that of any container in what it
    was taken from."""
    if type(callee) is External and not callee.is_foreign:
        if callee.name.count(".") == 1:  # and not a method such as os.environ.update
            containers.mark_open(site.argument(0))
    elif isinstance(callee, Unknown):
        if type(site.node) is ast.Call and type(site.node.func) is ast.Attribute:
            authoring.note_change(site.state, site.node.func.value)
        for part in walk(callee):
            if isinstance(part, _CHANGES[callee.label]):
                containers.mark_open(part)


def _open_variables(function: Function) -> None:
    """A function that is not followed may add to the containers around it that it changes."""
    for name in _changed_by(function.node):
        containers.mark_open(function.closure.holder(name).names.get(name))


@functools.lru_cache(maxsize=256)
def _changed_by(function: ast.AST) -> set[str]:
    """The variables, other than its own, whose items it sets or adds to."""
    changed, own = set(), set()
    for node in syntax.nodes_in(function):
        is_stored = type(getattr(node, "ctx", None)) is ast.Store
        if type(node) is ast.arg or (type(node) is ast.Name and is_stored):
            own.add(node.arg if type(node) is ast.arg else syntax.name_of(node))
        elif isinstance(node, (ast.Subscript, ast.Attribute)):
            is_change = is_stored or syntax.name_of(node) in _CHANGES
            changed.add(syntax.name_of(node.value) if is_change else "")
    return changed - own


def _is_part_of_own(callee: object) -> bool:
    """Whether it is, or was taken from, a function, a class or an object of the user's."""
    for part in callee.parts + callee.options if isinstance(callee, Unknown) else ():
        if isinstance(part, (Function, Class, Instance, taskflow.Decorated)):
            return True
    return False


def unseen_scope(site: Call) -> Dag | Group:
    """What a `with` block opens when it may be a DAG or a group that we cannot see."""
    site.state.indirect_uses += 1
    if site.state.dag:
        return authoring.new_group(site.again(Unknown("group"), Unknown("is_prefixed")))
    return authoring.new_dag(site.again(Unknown("dag"), kwargs={REST: REST}))
