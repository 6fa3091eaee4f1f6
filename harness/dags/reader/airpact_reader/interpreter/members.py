"""Reading attributes."""

import ast

from airpact_reader.airflow import authoring, providers, taskflow
from airpact_reader.interpreter import attributes, initialisers, modules, records, special
from airpact_reader.python import containers, paths, strings, template_text
from airpact_reader.state.frames import Call, FileState, Frame, Function, Native
from airpact_reader.state.model import Dag, Node, Output
from airpact_reader.state.values import (
    MISSING,
    Class,
    External,
    FilePath,
    Instance,
    Member,
    Module,
    Partial,
    Super,
    Unknown,
    either,
    has_initialiser,
    mro,
)

_LONGEST_NAME = 500  # of something imported; only a loop could make a longer one
_DICT_METHODS = frozenset(dir(dict))
# The special methods whose work is lost if the team's own does not reach that of its base.
_HANDED_ON = frozenset(("__call__", "__enter__", "__exit__", "__setattr__"))


def of(site: Call, owner: object, name: str) -> object:
    """getattr(owner, name), from a call site."""
    return get(site.frame, site.node, owner, name)


def get(frame: Frame, node: ast.expr | ast.stmt, owner: object, name: str) -> object:
    """getattr(owner, name), which is written at `node`."""
    if type(owner) is External and len(owner.name) < _LONGEST_NAME:
        found = _imported_member(frame.state, owner, name)
        return modules.outside(f"{owner.name}.{name}") if found is MISSING else found
    if isinstance(owner, Instance) and name in owner.names:
        return owner.names[name]
    if isinstance(owner, Unknown):
        if owner.options:
            frame.state.spend(len(owner.options))
            return either(*(get(frame, node, option, name) for option in owner.options))
        if type(owner) is not Member:
            return containers.part_of(owner, name)
    if isinstance(owner, (str, dict, list)):
        return _method(frame, node, owner, name)
    if type(owner) is Module:
        return modules.member(frame.state, owner, name)
    if type(owner) is FilePath:
        return paths.path_member(owner, name)
    if isinstance(owner, (taskflow.Decorated, taskflow.Mapper)):
        return owner.member(name)
    if type(owner) is Function and name == "__name__":
        return owner.name
    if type(owner) is Function and name == "setter":
        return Native(lambda site: owner.as_property(site.argument(0)))
    found = _object_member(Call(frame, node, [], {}), owner, name)
    return containers.part_of(owner, name) if found is MISSING else found


def _method(
    frame: Frame, node: ast.AST, owner: str | dict[object, object] | list[object], name: str
) -> object:
    if isinstance(owner, dict):
        if name not in _DICT_METHODS:  # pydantic has made an object of it
            return containers.get_item(owner, name)
        return Native(lambda site: containers.call_dict_method(owner, name, site))
    if isinstance(owner, list):
        return Native(lambda site: containers.call_list_method(owner, name, site))
    template_text.member_read(frame, node, owner, name)
    return Native(lambda site: strings.call_method(owner, name, site))


def _imported_member(
    state: FileState, kind: External, name: str, receiver: object = None
) -> object:
    """A member of an imported class, read through `receiver` if that derives from it."""
    if state.patches and (kind.last, name) in state.patches:
        return state.patches[kind.last, name]
    if name in ("template_fields", "template_ext") and (
        entry := providers.look_up(kind) or providers.notifier(kind)
    ):
        return tuple(entry["template_fields" if name == "template_fields" else "template_ext"])
    if name == "partial" and kind.name != "functools" and not isinstance(receiver, Instance):
        return Native(lambda site: taskflow.Mapper(receiver or kind, site))
    if name == "__init__":
        return initialisers.METHOD
    if name in _HANDED_ON and receiver is None:
        return Native(lambda site: _call_unbound(kind, name, site))
    return MISSING


def _call_unbound(base: External, name: str, site: Call) -> object:
    """`Base.method(self)`, which is written in place of `super().method()`."""
    if (method := _built_in_member(site.argument(0), name)) is MISSING:
        return site.invoke(External(f"{base.name}.{name}"))
    return site.again(*site.args[1:], kwargs=site.kwargs).invoke(method)


def _object_member(site: Call, owner: object, name: str) -> object:
    if isinstance(owner, Super):
        return _member_of_bases(site, owner, name)
    if isinstance(owner, (Class, Instance, Member)):
        found = _inherited(
            site, mro(owner if isinstance(owner, Class) else owner.kind), owner, name
        )
        if found is MISSING:
            found = records.member(owner, name)
        if found is not MISSING:
            return found
    if type(owner) is Class and owner.metaclass:
        return _inherited(site, mro(owner.metaclass), owner, name)
    if type(owner) is Instance and name == "__dict__":
        return attributes.dict_of(site.state, owner)
    return authoring.member(owner, name) if isinstance(owner, (Dag, Node, Output)) else MISSING


def _member_of_bases(site: Call, owner: Super, name: str) -> object:
    instance = owner.instance
    order = mro(instance.kind if isinstance(instance, Instance) else instance)
    later = order[order.index(owner.owner) + 1 :] if owner.owner in order else []
    found = _inherited(site, later, instance, name)
    return _built_in_member(instance, name) if found is MISSING else found


def _built_in_member(instance: object, name: str) -> object:
    """What Python or Airflow gives an object of the team's class, or MISSING."""
    if name == "__new__":
        return External("object.__new__")
    if name == "__setattr__" and isinstance(instance, (Instance, Class)):
        return Partial(External("object.__setattr__"), (instance,))
    if name == "__call__" and type(instance) is Class:
        return Partial(External("type.__call__"), (instance,))
    return authoring.member(instance, name) if isinstance(instance, (Dag, Node)) else MISSING


def _inherited(site: Call, order: list[object], receiver: object, name: str) -> object:
    """The member of the first class in `order` that has one, or MISSING."""
    for kind in order:
        if isinstance(kind, Class) and name in kind.names:
            return _bind(site, kind.names[name], receiver)
        if isinstance(kind, External) and name != "__init__":
            found = _imported_member(site.state, kind, name, receiver)
            if found is not MISSING:
                return found
        elif name == "__init__" and has_initialiser(kind):
            return Partial(initialisers.METHOD, (receiver,))
    return MISSING


def _bind(site: Call, member: object, receiver: object) -> object:
    if type(member) is Instance and special.method(member, "__get__"):
        owners = (receiver, receiver.kind) if isinstance(receiver, Instance) else (None, receiver)
        return special.call(site.frame, site.node, "__get__", member, *owners)
    if not isinstance(member, Function) or member.binding == "staticmethod":
        return member
    if member.binding == "classmethod":
        return Partial(member, (getattr(receiver, "kind", receiver),))
    if not isinstance(receiver, (Instance, Member)):
        metaclass = getattr(receiver, "metaclass", None)
        if not (metaclass and member.owner in mro(metaclass)):
            return member
    if not member.binding.endswith("property"):
        return Partial(member, (receiver,))
    value = site.again(receiver).invoke(member)
    if member.binding == "cached_property" and isinstance(receiver, Instance):
        receiver.names[member.name] = value
    return value
