"""Reading and setting attributes."""

import functools

from airpact_adapters.dags import (
    authoring,
    calls,
    containers,
    library,
    modules,
    operators,
    strings,
    taskflow,
)
from airpact_adapters.dags.containers import MISSING
from airpact_adapters.dags.frames import Call, Reading
from airpact_adapters.dags.model import Dag, Node, Output, Task, lose_sight
from airpact_adapters.dags.values import (
    Class,
    External,
    FilePath,
    Function,
    Instance,
    Module,
    Native,
    Partial,
    Super,
    Unknown,
    either,
    lineage,
)


def get(site: Call, owner: object, name: str) -> object:
    match owner:
        case External():
            found = operators.class_member(site.reading, owner, name)
            return External(f"{owner.name}.{name}") if found is MISSING else found
        case Module():
            return modules.member(site.reading, owner, name)
        case str():
            return Native(functools.partial(strings.call_method, owner, name))
        case dict():
            return Native(functools.partial(containers.call_dict_method, owner, name))
        case list():
            return Native(functools.partial(containers.call_list_method, owner, name))
        case FilePath():
            return library.path_member(owner, name)
        case taskflow.Decorated() | taskflow.Mapper():
            return owner.member(name)
        case Function() if name == "__name__":
            return owner.name
        case Unknown(options=options) if options and len(options) < 5:
            return either(*(get(site, option, name) for option in options))
    found = _object_member(site, owner, name)
    return containers.part_of(owner, name) if found is MISSING else found


def _object_member(site: Call, owner: object, name: str) -> object:
    if isinstance(owner, Super):
        kind = owner.instance.kind if isinstance(owner.instance, Instance) else owner.instance
        order = lineage(kind)
        later = order[order.index(owner.owner) + 1 :] if owner.owner in order else []
        return _inherited(site, later, owner.instance, name)
    if isinstance(owner, Class):
        return _inherited(site, lineage(owner), owner, name)
    if isinstance(owner, Instance) and name in owner.names:
        return owner.names[name]
    if isinstance(owner, Instance):
        found = _inherited(site, lineage(owner.kind), owner, name)
        if found is not MISSING:
            return found
    return authoring.member(owner, name) if isinstance(owner, Dag | Node | Output) else MISSING


def _inherited(site: Call, order: list[object], receiver: object, name: str) -> object:
    if any(isinstance(kind, External) and kind.last.endswith("Enum") for kind in order):
        return MISSING
    for kind in order:
        if isinstance(kind, Class) and name in kind.names:
            return _bind(site, kind.names[name], receiver)
        if isinstance(kind, External) and name != "__init__":
            found = operators.class_member(site.reading, kind, name, receiver)
            if found is not MISSING:
                return found
        elif name == "__init__" and calls.has_initialiser(kind):
            return Partial(Native(calls.initialise), (receiver,))
    return MISSING


def _bind(site: Call, member: object, receiver: object) -> object:
    if not isinstance(member, Function) or member.binding == "staticmethod":
        return member
    if member.binding == "classmethod":
        return Partial(member, (receiver.kind if isinstance(receiver, Instance) else receiver,))
    if not isinstance(receiver, Instance):
        return member
    if member.binding == "property":
        return calls.call(member, site.again(receiver))
    return Partial(member, (receiver,))


def put(reading: Reading, owner: object, name: str, value: object) -> None:
    if isinstance(owner, Output):
        owner = owner.task
    if isinstance(owner, Task) and any(call.name == "__init__" for call in reading.calls[-1:]):
        owner.own_attributes.add(name)
    if isinstance(owner, Instance | Class | Module):
        is_doubtful = reading.doubts > 0 and name in owner.names
        owner.names[name] = either(owner.names[name], value) if is_doubtful else value
    elif isinstance(owner, External):
        reading.patches[owner.last, name] = value
    else:
        lose_sight(value)
