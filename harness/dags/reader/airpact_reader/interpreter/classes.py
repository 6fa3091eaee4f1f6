"""The `class` statement, and the team's own hooks that Python calls for it."""

import ast

from airpact_reader.airflow import operators
from airpact_reader.interpreter import attributes, enums, expressions, special
from airpact_reader.state.frames import Call, Frame, Function
from airpact_reader.state.values import REST, Class, Instance, Partial, own_classes_of


def define(frame: Frame, node: ast.ClassDef) -> None:
    inner = frame.inner()
    frame.state.interpreter.run(inner, node.body)
    defined = Class(node, [expressions.evaluate(frame, base) for base in node.bases], inner.names)
    defined.read_outer = frame.read
    for name, member in [*inner.names.items()]:
        if type(member) is Function:
            for function in (member, member.setter) if member.setter else (member,):
                if function.closure is inner:
                    function.owner, function.closure = defined, frame
        elif type(member) is Instance:
            special.call(frame, node, "__set_name__", member, defined, name)
    enums.make_members(frame.state.note_new(defined))
    _announce(frame, defined)
    frame.write(node.name, _decorated(frame, defined))


def _announce(frame: Frame, defined: Class) -> None:
    """Shows a new class to its bases and its metaclass, which may change it or register it."""
    node = defined.node
    bases = own_classes_of(defined)[1:]
    options: dict[object, object] = {
        one.arg or REST: expressions.evaluate(frame, one.value) for one in node.keywords
    }
    given = (options.pop("metaclass", None), *(base.metaclass for base in bases))
    defined.metaclass = next((one for one in given if type(one) is Class), None)
    if hook := operators.own_member(bases, "__init_subclass__"):
        Call(frame, node, [defined], options).invoke(hook)
    if defined.metaclass:
        parts = [node.name, tuple(defined.bases), attributes.dict_of(frame.state, defined)]
        for name, receiver in ("__new__", defined.metaclass), ("__init__", defined):
            if hook := special.members_of(defined.metaclass).get(name):
                Call(frame, node, [receiver, *parts], options).invoke(hook)


def _decorated(frame: Frame, defined: Class) -> object:
    """The class, or the function or object that one of the team's decorators puts in its place."""
    value: object = defined
    for decorator in defined.node.decorator_list[::-1]:
        if isinstance(own := expressions.evaluate(frame, decorator), (Function, Partial)):
            result = Call(frame, defined.node, [value], {}).invoke(own)
            value = result if isinstance(result, (Class, Function, Instance)) else value
    return value
