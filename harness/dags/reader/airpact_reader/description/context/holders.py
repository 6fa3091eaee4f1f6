"""The team's objects that keep the context in an attribute, for their other methods to read."""

import ast
from collections.abc import Sequence
from typing import NamedTuple

from airpact_reader.description.context import accesses
from airpact_reader.description.context.accesses import Reach
from airpact_reader.description.context.paths import HOLDER
from airpact_reader.source import syntax
from airpact_reader.state.frames import Function
from airpact_reader.state.values import Class

_CALLED_BY_AIRFLOW = ("execute", "poke")


class Holder(NamedTuple):
    """One such object."""

    classes: Sequence[Class]  # those that the team has written, the most derived first
    attribute: str  # with its dot
    keeper: Function  # the method that stores the context


def _methods(classes: Sequence[Class]) -> list[Function]:
    members = {name: one for kind in reversed(classes) for name, one in kind.names.items()}
    return [one for one in members.values() if type(one) is Function and one.positional]


def _has_one_value(holder: Holder, callers: list[Function]) -> bool:
    """Whether just one statement gives the attribute a value other than None."""
    functions = (*_methods(holder.classes), *callers)
    stores = {
        node
        for method in functions
        if holder.attribute in method.code
        for node in syntax.nodes_in(method.node)
        if isinstance(node, (ast.Assign, ast.AnnAssign, ast.AugAssign)) and node.value
        for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
        if "." + getattr(target, "attr", "") == holder.attribute
        if not (isinstance(node.value, ast.Constant) and node.value.value is None)
    }
    return len(stores) == 1 and not any("setattr(" in one.code for one in functions)


def _members_named(caller: Function) -> set[str]:
    """But for those of its own object that it uses only where it expects that a key may be absent,
    as under a test of Airflow's version."""
    own = tuple((name, (HOLDER,)) for name in caller.positional[:1])
    uses = accesses.summarise(caller.closure.source, caller.node, own).accesses
    uses = [one for one in uses if one.steps[0].name == HOLDER and one.steps[1:]]
    guarded = {one.steps[1].node for one in uses if one.reach >= Reach.TRIED}
    nodes = syntax.nodes_in(caller.node)
    return {x.attr for x in nodes if isinstance(x, ast.Attribute) and x not in guarded}


def readers(holder: Holder, callers: list[Function]) -> list[Function]:
    """The other methods that read the attribute, among those that the callers may lead to."""
    if not _has_one_value(holder, callers):
        return []
    methods = [one for one in _methods(holder.classes) if one is not holder.keeper]
    reached = callers + [one for one in methods if one.name in _CALLED_BY_AIRFLOW]
    for caller in reached:
        named = _members_named(caller)
        reached += [one for one in methods if one.name in named and one not in reached]
    return [
        one
        for one in methods
        if one in reached and holder.attribute in one.code
        if one.binding not in ("staticmethod", "classmethod")
    ]
