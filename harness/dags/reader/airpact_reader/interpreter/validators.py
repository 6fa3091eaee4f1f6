"""What pydantic does to the fields of a model: it calls the team's validators, and it makes an
object of each dict that is given for another model."""

import ast
import functools
from collections.abc import Callable
from typing import NamedTuple

from airpact_reader.interpreter import special
from airpact_reader.source import syntax
from airpact_reader.state.frames import Call, Function
from airpact_reader.state.values import (
    REST,
    Class,
    Instance,
    Unknown,
    derives_from,
    entries_of,
    if_present,
    in_place_of,
    named,
    own_classes_of,
)

_OF_FIELDS = ("field_validator", "validator")
_OF_MODELS = ("model_validator", "root_validator")
_Hint = tuple[ast.expr, Callable[[str], object]]  # an annotation, and what gives its names' values


class _Validator(NamedTuple):
    function: Function
    fields: list[object]  # none if it is of the whole model
    is_early: bool  # it gets what was given, before pydantic does
    is_followed: bool  # it is known which fields it gets, and that it gets them whole


@functools.lru_cache(maxsize=256)
def _validators(kind: Class) -> list[_Validator]:
    methods = (one for one in special.members_of(kind).values() if type(one) is Function)
    found = (_validator(one, decorator) for one in methods for decorator in one.decorators)
    return [*filter(None, found)]


def _validator(function: Function, decorator: ast.expr) -> _Validator | None:
    call = decorator if isinstance(decorator, ast.Call) else ast.Call(decorator, [], [])
    if syntax.name_of(call.func) not in _OF_FIELDS + _OF_MODELS:
        return None
    if syntax.name_of(call.func) in _OF_FIELDS and not call.args:  # one of attrs, which only checks
        return None
    options = {one.arg: getattr(one.value, "value", None) for one in call.keywords}
    is_early = options.get("mode") == "before" or bool(options.get("pre"))
    are_named = all(type(one) is ast.Constant for one in call.args)
    fields: list[object] = [one.value if type(one) is ast.Constant else "*" for one in call.args]
    return _Validator(function, fields, is_early, are_named and not options.get("each_item"))


@functools.lru_cache(maxsize=256)
def _hints(kind: Class) -> dict[str, _Hint]:
    own = reversed(own_classes_of(kind))
    parts = [(part, base) for base in own for part in base.node.body if type(part) is ast.AnnAssign]
    return {syntax.name_of(part.target): (part.annotation, base.read_outer) for part, base in parts}


def _run(validator: _Validator, kind: Class, site: Call, value: object) -> object:
    if not validator.is_followed:
        return Unknown(parts=(value,))
    takes_class = validator.function.positional[:1] == ["cls"]
    return site.again(*([kind, value] if takes_class else [value])).invoke(validator.function)


def arguments(kind: Class, site: Call, positional: list[str]) -> Call:
    """The call of a model, with the values that its validators make of those that are given."""
    args, given = site.args, {**site.kwargs}
    if REST not in args:
        given.update(zip(positional, args, strict=False))
        args = []
    for one in reversed(_validators(kind)):
        if one.is_early and not one.fields:
            given = entries_of(_run(one, kind, site, site.state.note_new({**given})))
    made = {**given}
    for name, value in named(given).items():
        made[name] = in_place_of(value, _field(kind, site, name, if_present(value)))
    return site.again(*args, kwargs=made)


def _field(kind: Class, site: Call, name: str, value: object) -> object:
    own = [one for one in _validators(kind) if name in one.fields or "*" in one.fields]
    for one in reversed(own):
        value = _run(one, kind, site, value) if one.is_early else value
    if name in _hints(kind):
        value = _converted(site, *_hints(kind)[name], value)
    for one in own:
        value = value if one.is_early else _run(one, kind, site, value)
    return value


def finish(kind: Class, site: Call, model: Instance) -> None:
    """Calls the validators that get the finished model, or all its fields."""
    for one in _validators(kind):
        if one.is_early or one.fields:
            continue
        if one.function.positional[:1] != ["cls"]:
            _run(one, kind, site, model)
        else:
            made = entries_of(_run(one, kind, site, site.state.note_new({**model.names})))
            model.names = {name: if_present(made.get(name, Unknown(name))) for name in model.names}


def _converted(site: Call, hint: ast.expr, read: Callable[[str], object], value: object) -> object:
    """The value, with an object for each dict where the annotation names a model."""
    if type(hint) is ast.Name and type(value) is dict and type(kind := read(hint.id)) is Class:
        return (
            site.again(kwargs={**value}).invoke(kind) if derives_from(kind, "BaseModel") else value
        )
    if type(hint) is ast.BinOp and type(hint.right) is ast.Constant:  # `| None`
        return _converted(site, hint.left, read, value)
    if type(hint) is not ast.Subscript:
        return value
    outer = syntax.name_of(hint.value).lower()
    inner = hint.slice.elts if type(hint.slice) is ast.Tuple and hint.slice.elts else [hint.slice]

    def member(item: object) -> object:
        return in_place_of(item, _converted(site, inner[-1], read, if_present(item)))

    if outer == "annotated" and any(name.endswith("Validator") for name in syntax.names_in(hint)):
        return Unknown(parts=(value,))
    if outer in ("annotated", "optional"):
        return _converted(site, inner[0], read, value)
    if outer in ("list", "sequence") and type(value) is list:
        return site.state.note_new([*map(member, value)])
    if outer in ("dict", "mapping") and type(value) is dict:
        return site.state.note_new({key: member(item) for key, item in value.items()})
    return value
