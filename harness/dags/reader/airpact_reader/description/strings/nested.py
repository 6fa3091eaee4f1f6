"""Finds the strings that a value holds, however it nests them, with what Airflow does with each."""

from collections.abc import Iterable

from airpact_reader.airflow import authoring
from airpact_reader.description.strings import objects
from airpact_reader.description.strings.objects import Renderer
from airpact_reader.source import text
from airpact_reader.state.model import Output
from airpact_reader.state.values import (
    REST,
    Class,
    External,
    FilePath,
    Instance,
    Placeholder,
    Unknown,
    entries_of,
    is_scalar,
)

REFERRING = (Output, Unknown, list, tuple, dict)  # what `reference_in` may find a reference in
_MOST_PARTS = 5000
_DEEPEST = 12
_ANY_OPERATOR = Renderer()
_PATH, _DICT = objects.Contents("Path", [], ()), objects.Contents("dict", [], ())


class DagString:
    """A string that a DAG or a task holds. docs/reader.md lists the roles; one more, "note", is
    for documentation, which counts as traced but is not described."""

    __slots__ = ("field", "holder", "is_certain", "role", "stage", "text")

    def __init__(self, role: str, field: str, text: str, is_certain: bool = True) -> None:
        self.role = role
        self.field = field
        self.text = text
        self.is_certain = is_certain  # false for one of several values that the field may have
        self.holder: objects.Contents | None = None  # the object that hides it from Airflow
        self.stage = ""  # "result" or "after", for what is not rendered before the task starts


class _Fate:
    """What Airflow does with the strings in some part of a field's value."""

    __slots__ = ("holder", "is_certain", "role")

    def __init__(
        self, role: str, is_certain: bool = True, holder: objects.Contents | None = None
    ) -> None:
        self.role = role
        self.is_certain = is_certain
        self.holder = holder


_Part = tuple[object, str, _Fate]  # a value inside a field, and the path that leads to it


class _Search:
    """Goes through one field's value, depth first."""

    def __init__(self, renderer: Renderer, plain_role: str) -> None:
        self.found: list[DagString] = []
        self.parts_left = _MOST_PARTS
        self._renderer = renderer
        self._plain_role = plain_role  # a string without Jinja is kept only if it has this one

    def add(self, parts: list[_Part], depth: int) -> None:
        for value, path, fate in parts:
            self.parts_left -= 1
            if self.parts_left < 0:
                return
            if isinstance(value, str):
                if fate.role == self._plain_role or has_jinja(value):
                    self.found.append(string := DagString(fate.role, path, value, fate.is_certain))
                    string.holder = fate.holder
            elif depth < _DEEPEST and (inside := _inside(value, path, fate, self._renderer)):
                self.add(inside, depth + 1)
            elif fate.role == "template":
                self.found += _other_leaf(value, path)


def has_jinja(value: str) -> bool:
    return "{" in value and ("{{" in value or "{%" in value)


def leaves(
    value: object, field: str, role: str = "template", renderer: Renderer = _ANY_OPERATOR
) -> list[DagString]:
    """The strings in a field's value, however it nests them."""
    if isinstance(value, str):
        return [DagString(role, field, value)]
    if not value or is_scalar(value):
        return []
    search = _Search(renderer, role)
    search.add([(value, field, _Fate(role))], 0)
    if search.parts_left < 0:
        search.found.append(DagString("unresolved", field, ""))
    return search.found


def with_jinja(value: object, field: str, role: str = "template") -> list[DagString]:
    """Those of its leaves that hold Jinja."""
    if not _may_hold_jinja(value):
        return []
    return [leaf for leaf in leaves(value, field, role) if has_jinja(leaf.text)]


def _may_hold_jinja(value: object) -> bool:
    """A quick test, which spares most values from being searched."""
    members: Iterable[object]
    if isinstance(value, str):
        return "{" in value
    if isinstance(value, dict):
        members = (*value, *value.values())
    elif type(value) is Instance:
        members = value.names.values()
    elif isinstance(value, Unknown):
        members = value.options
    elif isinstance(value, (list, tuple)):
        members = value
    else:
        return type(value) is FilePath
    for member in members:
        if "{" in member if isinstance(member, str) else not is_scalar(member):
            return True
    return False


def root_of(field: str) -> str:
    """The attribute at which a path starts."""
    return field.partition(".")[0].partition("[")[0]


def _inside(value: object, path: str, fate: _Fate, renderer: Renderer) -> list[_Part]:
    if isinstance(value, dict):
        return _entries(value, path, fate, renderer)
    if isinstance(value, (list, tuple)):
        return [(item, f"{path}[{at}]", fate) for at, item in enumerate(value) if item is not REST]
    if isinstance(value, Unknown):
        return [(option, path, _Fate(fate.role, False, fate.holder)) for option in value.options]
    if type(value) is FilePath:
        return [(value.text, path, _hidden(fate, _PATH, renderer))]
    return _members(value, path, fate, renderer) if type(value) is Instance else []


def _hidden(fate: _Fate, holder: objects.Contents, renderer: Renderer) -> _Fate:
    """What becomes of a member of `holder` that Airflow does not render."""
    if fate.role != "template":
        return fate
    if renderer.may_render_more or not holder.is_certain:
        return _Fate("doubtful", fate.is_certain, fate.holder)
    return _Fate("hidden", fate.is_certain, holder)


def _entries(
    entries: dict[object, object], path: str, fate: _Fate, renderer: Renderer
) -> list[_Part]:
    """A dict's keys with Jinja, then its values. A key that is not plain data adds nothing to the
    path. A pod's variables become objects, whose names are rendered."""
    keys: list[_Part] = []
    values: list[_Part] = []
    for key, value in entries.items():
        is_text = isinstance(key, str)
        values.append((value, f"{path}.{key}" if is_text or is_scalar(key) else path, fate))
        if isinstance(key, str) and "{" in key and has_jinja(key):
            is_rendered = renderer.is_pod and path == "env_vars"
            keys.append((key, path, fate if is_rendered else _hidden(fate, _DICT, renderer)))
    return keys + values


def _members(value: Instance, path: str, fate: _Fate, renderer: Renderer) -> list[_Part]:
    """An object's members. One of the team's that is in no template field is left closed."""
    is_closed = isinstance(value.kind, Class) and fate.role not in ("template", "hidden")
    holder = None if is_closed else objects.contents(value, renderer)
    if holder is None:
        return []
    other = _hidden(fate, holder, renderer)
    return [
        (member, f"{path}.{name}" if name else path, fate if name in holder.rendered else other)
        for name, member in holder.members
        if name in holder.rendered or type(member) is not Instance or path.count(".") < 4
    ]


def reference_in(value: object, depth: int = 0) -> str:
    """A hole for the XComArg or the DAG's argument that the value is or holds, or else nothing."""
    if isinstance(value, Output):
        return text.hole("output of " + value.task.id)
    if isinstance(value, Unknown):
        return text.hole(value.label) if value.label.startswith("params.") else ""
    if not isinstance(value, (list, tuple, dict)) or depth > 2:
        return ""
    for item in value.values() if isinstance(value, dict) else value:
        if isinstance(item, REFERRING) and (reference := reference_in(item, depth + 1)):
            return reference
    return ""


def _other_leaf(value: object, path: str) -> list[DagString]:
    if reference := reference_in(value):
        return [DagString("reference", path, reference)]
    if isinstance(value, Placeholder):  # the argument of a mapped group
        return [DagString("reference", path, text.hole(value.label))]
    if isinstance(value, (Unknown, External)):
        return [] if value is REST else [DagString("unresolved", path, "")]
    if isinstance(value, Instance) and authoring.kind_name(value) == "LiteralValue":
        return leaves(value.names["0"], path, "literal")
    return []


def default_of(param: object) -> object:
    """The value of a param, which may be written as a `Param`."""
    if isinstance(param, Instance) and authoring.kind_name(param) == "Param":
        return param.names.get("0", param.names.get("default", Unknown("param")))
    return param


def in_defaults(values: object, field: str, role: str) -> list[DagString]:
    """Jinja among params or macros."""
    if not values:
        return []
    defaults = {key: default_of(value) for key, value in entries_of(values).items()}
    return with_jinja(defaults, field, role)
