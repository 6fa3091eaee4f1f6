"""What __init__ does where it is not the user's: in Airflow's classes, and in dataclasses."""

import ast

from airpact_reader.airflow import authoring, cosmos, notifiers, operators
from airpact_reader.interpreter.unseen import call_unseen
from airpact_reader.state.frames import Call, Native
from airpact_reader.state.model import Dag, Group, Task, mark_escaped
from airpact_reader.state.values import (
    REST,
    Class,
    Instance,
    Unknown,
    is_foreign,
    is_open,
    mro,
    named,
)


def initialise(instance: object, site: Call) -> None:
    """The __init__ of a class whose source we don't have."""
    if type(instance) is Task:
        operators.initialise(instance, site)
        cosmos.note_unrendered(instance, site)
    elif type(instance) is Dag:
        authoring.initialise_dag(instance, site)
        cosmos.add_task(instance, site)
    elif type(instance) is Group:
        authoring.initialise_group(instance, cosmos.with_group_id(instance, site))
        cosmos.add_task(instance, site)
    elif isinstance(instance, Instance) and (entry := notifiers.entry_of(instance)):
        notifiers.initialise(instance, entry, site)
    elif isinstance(instance, Instance) and isinstance(instance.kind, Class):
        _initialise_record(instance, instance.kind, site)


# The same as a method, whose first argument is the instance.
METHOD = Native(
    lambda site: initialise(site.argument(0), site.again(*site.args[1:], kwargs=site.kwargs))
)


def _initialise_record(instance: Instance, kind: Class, site: Call) -> None:
    """Sets the annotated fields from the arguments, as a dataclass or a named tuple does."""
    if any(map(is_foreign, mro(kind))):
        call_unseen(kind, site)
    fields = [
        node.target.id
        for node in kind.node.body
        if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name)
    ]
    if REST in site.kwargs or is_open(site.args) or "__post_init__" in kind.names:
        instance.names |= {name: Unknown(name) for name in fields}
        mark_escaped([site.args, site.kwargs])
        return
    instance.names |= zip(fields, site.args, strict=False)
    instance.names |= named(site.kwargs)
