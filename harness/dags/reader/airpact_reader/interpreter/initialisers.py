"""What __init__ does where it is not the user's: in Airflow's classes, and in dataclasses."""

import ast
import functools

from airpact_reader.airflow import authoring, cosmos, notifiers, operators
from airpact_reader.interpreter import attributes, records, special
from airpact_reader.interpreter.unseen import call_unseen
from airpact_reader.python import containers
from airpact_reader.source import syntax
from airpact_reader.state.frames import Call, Function, Native
from airpact_reader.state.model import Dag, Group, Task, mark_escaped
from airpact_reader.state.values import (
    MISSING,
    REST,
    Class,
    Instance,
    Maybe,
    Unknown,
    derives_from,
    either,
    is_foreign,
    is_open,
    mro,
    named,
    or_default,
    own_classes_of,
)

_AFTER_FIELDS = ("__post_init__", "__attrs_post_init__", "model_post_init")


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


class _Layout:
    """What a record's class and its bases declare."""

    def __init__(self, kind: Class) -> None:
        own = reversed(own_classes_of(kind))
        fields = {name: place for base in own for name, place in _fields_of(base.node).items()}
        self.fields = [*fields]
        self.positional = [name for name, by_place in fields.items() if by_place]
        self.members = special.present_members(kind)
        methods = [member for member in self.members.values() if type(member) is Function]
        has_validator = any("validator" in ast.dump(x) for one in methods for x in one.decorators)
        # A validator or the environment may replace a default.
        self.may_fill_in = has_validator or derives_from(kind, "BaseSettings")
        self.is_model = self.may_fill_in or derives_from(kind, "BaseModel")


@functools.lru_cache(maxsize=256)
def _layout_of(kind: Class) -> _Layout:
    return _Layout(kind)


def _initialise_record(instance: Instance, kind: Class, site: Call) -> None:
    """Sets the annotated fields from the arguments, as a dataclass or a named tuple does."""
    if any(map(is_foreign, mro(kind))):
        call_unseen(kind, site)
    if (layout := _layout_of(kind)).is_model:
        from airpact_reader.interpreter import validators  # most folders have no model

        instance.names |= _field_values(layout, validators.arguments(kind, site, layout.positional))
        _call_after_fields(instance, layout, site)
        validators.finish(kind, site, instance)
    else:
        for name, value in _field_values(layout, site).items():
            attributes.put(site.frame, site.node, instance, name, value)
        _call_after_fields(instance, layout, site)


def _call_after_fields(instance: Instance, layout: _Layout, site: Call) -> None:
    for name in _AFTER_FIELDS:
        if name in layout.members:
            site.again(instance).invoke(layout.members[name])


def _field_values(layout: _Layout, site: Call) -> dict[str, object]:
    given, values = named(site.kwargs), {}
    are_places_known = not is_open(site.args)
    if not are_places_known or REST in site.kwargs:
        mark_escaped([site.args, site.kwargs])
    if are_places_known:
        given |= zip(layout.positional, site.args, strict=False)
    # A name that is no field may be the alias of one.
    is_whole = are_places_known and all(name in layout.fields for name in site.kwargs)
    for name in layout.fields:
        value = given.pop(name, MISSING)
        if value is MISSING or type(value) is Maybe:
            default = records.default_of(layout.members.get(name, Unknown(name)), site)
            if layout.is_model:
                default = containers.deep_copy(site.state, default, {})
            if layout.may_fill_in or not is_whole:
                default = or_default(Unknown(name), default)
            value = default if value is MISSING else either(value, default)
        values[name] = value
    return values | given


def _fields_of(node: ast.ClassDef) -> dict[str, bool]:
    """The fields that a class declares, and whether each can be given by position."""
    fields = {}
    by_place = not any(map(_is_by_name, node.decorator_list))
    for part in node.body:
        if isinstance(part, ast.AnnAssign) and isinstance(part.target, ast.Name):
            hint = part.annotation
            kind = syntax.name_of(hint.value if isinstance(hint, ast.Subscript) else hint)
            if kind == "KW_ONLY":
                by_place = False
            elif kind != "ClassVar":
                fields[part.target.id] = by_place and not _is_by_name(part.value)
    return fields


def _is_by_name(call: ast.expr | None) -> bool:
    """Whether a call of `dataclass` or `field` rules out an argument by position."""
    keywords = call.keywords if isinstance(call, ast.Call) else []
    options = {(one.arg, one.value.value) for one in keywords if type(one.value) is ast.Constant}
    return ("kw_only", True) in options or ("init", False) in options
