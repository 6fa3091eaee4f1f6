"""Setting attributes: plainly, through the team's setters, and through `__dict__`."""

import ast
import functools

from airpact_reader.airflow import authoring
from airpact_reader.interpreter import special
from airpact_reader.python import containers, strings
from airpact_reader.state.frames import Call, FileState, Frame, Function
from airpact_reader.state.model import Output, Task, mark_escaped
from airpact_reader.state.values import (
    MISSING,
    REST,
    Class,
    External,
    Instance,
    Maybe,
    Module,
    Partial,
    Unknown,
    either,
    is_scalar,
    or_default,
)

_ANY_NAME = "__setattr__"


@functools.lru_cache(maxsize=256)
def setters_of(kind: Class) -> dict[str, object]:
    """What the class calls with the object and the value, in place of setting each attribute."""
    setters: dict[str, object] = {}
    for name, member in special.members_of(kind).items():
        if type(member) is Function and (member.setter or name == _ANY_NAME):
            setters[name] = member.setter or member
        elif own := special.method(member, "__set__"):
            setters[name] = Partial(own, (member,))
    return setters


def put(frame: Frame, node: ast.expr | ast.stmt, owner: object, name: str, value: object) -> None:
    """setattr(owner, name, value), which is written at `node`."""
    if isinstance(owner, Instance):
        if type(owner.kind) is Class and setters_of(owner.kind):
            put_through(Call(frame, node, [], {}), owner, name, value, asks_class=True)
        else:
            _store(frame.state, owner, name, value)
    elif type(owner) is Output:
        put(frame, node, owner.task, name, value)
    elif isinstance(owner, (Class, Module)):
        _store(frame.state, owner, name, value)
    elif isinstance(owner, External):
        frame.state.patches[owner.last, name] = value
        frame.state.indirect_uses += 1
    elif type(owner) is Function and name == "__name__":
        owner.name = strings.to_text(value)
    else:
        frame.state.stray_attributes.add(name)
        mark_escaped(value)
        authoring.note_change(frame.state, node)
        for option in containers.each_in_doubt(frame.state, owner, (Instance, Class)):
            put(frame, node, option, name, value)


def put_through(site: Call, owner: Instance, name: str, value: object, asks_class: bool) -> None:
    """Calls the attribute's setter. Only object.__setattr__ does not ask the class's own first."""
    setters = setters_of(owner.kind) if type(owner.kind) is Class else {}
    earlier = {*owner.names}
    if asks_class and _ANY_NAME in setters:
        old = owner.names.get(name, MISSING)
        site.again(owner, name, value).invoke(setters[_ANY_NAME])
        if name not in setters and owner.names.get(name, MISSING) is old:
            _store(site.state, owner, name, value)  # it is kept elsewhere, as for a __getattr__
    elif name in setters:
        site.again(owner, value).invoke(setters[name])
        if type(owner) is Task:  # Airflow renders what the getter gives
            got = _got(site, owner, name)
            if type(got) is Unknown and not got.options:
                got = or_default(got, value)
            owner.names[name] = got
    else:
        _store(site.state, owner, name, value)
    if type(owner) is Task and _is_in_initialiser(site.state):
        owner.own_attributes |= owner.names.keys() - earlier


def _got(site: Call, owner: Instance, name: str) -> object:
    member = special.members_of(owner.kind)[name]
    if type(member) is Function:
        return site.again(owner).invoke(member)
    found = special.call(site.frame, site.node, "__get__", member, owner, owner.kind)
    return owner.names.get(name, Unknown(name)) if found is MISSING else found


def _is_in_initialiser(state: FileState) -> bool:
    return bool(state.calls) and state.calls[-1].name == "__init__"


def _store(state: FileState, owner: Instance | Class | Module, name: str, value: object) -> None:
    if type(owner) is Task and _is_in_initialiser(state):
        owner.own_attributes.add(name)
    if name == "__dict__":
        forget(owner)
    elif state.condition and state.may_not_change(owner):
        owner.names[name] = _or_old(owner, name, value)
    else:
        owner.names[name] = value


def _or_old(owner: Instance | Class | Module, name: str, value: object) -> object:
    """The value, or the one that the attribute has now, which may be its class's."""
    old = owner.names.get(name, MISSING)
    if old is MISSING and type(owner) is Instance:
        old = _defaults(owner).get(name, MISSING)
    return value if old is MISSING else either(old, value)


def _defaults(owner: Instance) -> dict[str, object]:
    members = special.present_members(owner.kind).items()
    return {name: value for name, value in members if not isinstance(value, (Function, Class))}


def delete(state: FileState, owner: object, name: str) -> None:
    """delattr(owner, name), which uncovers the value in a plain object's class."""
    if type(owner) is Instance and name in owner.names:
        _store(state, owner, name, _defaults(owner).get(name, Unknown(name)))


def forget(owner: object) -> None:
    """Notes that any attribute of a plain object may have been given another value."""
    if type(owner) is Instance:
        for name, old in (_defaults(owner) | owner.names).items():
            owner.names[name] = either(old, Unknown(name))


class _View(dict[object, object]):
    """An object's `__dict__`, to which unseen code may have added. A change reaches the object."""

    def __init__(self, owner: Instance | Class) -> None:
        super().__init__([*owner.names.items(), (REST, REST)])
        self.owner = owner

    def __setitem__(self, name: object, value: object) -> None:
        super().__setitem__(name, value)
        if not (isinstance(name, str) and is_scalar(name)):
            forget(self.owner)
        elif type(value) is Maybe:
            self.owner.names[name] = _or_old(self.owner, name, either(value))
        else:
            self.owner.names[name] = value


def dict_of(state: FileState, owner: Instance | Class) -> dict[object, object]:
    """vars(owner). It is as old as the object, so a change is as certain to one as to the other."""
    return state.note_new(_View(owner), state.made_under.get(id(owner), (0,))[0])


def owner_of(namespace: object) -> Instance | Class | None:
    """What it is the `__dict__` of."""
    return namespace.owner if type(namespace) is _View else None
