"""The values of the interpretation.

None, numbers, strings, lists, tuples and dicts stand for themselves; a set is a kind of list. A
sequence that holds REST, or a dict with that key, has further members that are not known. A member
that may not be there is a Maybe.

No class of the reader is a dataclass: making them would add a third to the time that it takes to
start. A named tuple costs less, but still more than a plain class.
"""

import ast
import builtins
import functools
import itertools
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from airpact_reader.source.text import HOLE_START, Text

UNNAMED = "unknown"  # the label of an unknown value that no variable has held

_DEEPEST = 12
_MOST_OPTIONS = 32
_NUMBERS_AND_NONE = frozenset((int, float, bool, type(None)))
_SCALARS = _NUMBERS_AND_NONE | {str, Text}
# Packages whose calls make no tasks, beside Python's own. Airflow's operators are told by task_id.
_TASKLESS = frozenset(
    "airflow boto3 botocore dateutil docker google jinja2 kubernetes numpy pandas pendulum "
    "pydantic pytz requests sqlalchemy yaml".split()
)
_NOT_FOREIGN = _TASKLESS.union(sys.stdlib_module_names, dir(builtins))


class Unknown:
    """A value that is known only when the file is really imported."""

    __slots__ = ("is_foreign", "label", "options", "parts")

    def __init__(
        self,
        label: str = UNNAMED,
        options: tuple[object, ...] = (),
        parts: tuple[object, ...] = (),
        is_foreign: bool = False,
    ) -> None:
        self.label = label
        self.options = options  # if there are any, it is one of them
        self.parts = parts  # what it was made from
        self.is_foreign = is_foreign  # it comes from code that we cannot see, which may make tasks


class Placeholder(Unknown):
    """An object of Airflow's that stands for a value which is known only when a task runs."""

    def __init__(self, label: str, parts: tuple[object, ...] = (), kind: str = "DagParam") -> None:
        super().__init__(label, (), parts)
        self.kind = kind  # its class


REST = Unknown("more")
MISSING = Unknown("missing")  # what a lookup gives for something that is certainly not there


class Maybe(Unknown):
    """An item, or the value of a dict's entry, that is there only if an unknown condition holds.

    That is its one option. It equals REST, so `REST in items` tells if their number is in doubt."""

    __slots__ = ()
    __hash__ = Unknown.__hash__

    def __eq__(self, other: object) -> bool:
        return other is self or other is REST


def maybe(member: object) -> object:
    return member if member is REST or type(member) is Maybe else Maybe(UNNAMED, (member,))


def if_present(member: object) -> object:
    """What a member is when it is there."""
    return member.options[0] if type(member) is Maybe else member


def in_place_of(member: object, value: object) -> object:
    """The value, as a member that is there only if that one is."""
    return maybe(value) if type(member) is Maybe else value


class Unordered(list[object]):
    """A list whose items are known, but not their order."""

    def copy(self) -> "Unordered":
        return type(self)(self)


class Set(Unordered):
    """A set, with its items in the order in which they were added."""


def has_order(items: object) -> bool:
    return not isinstance(items, Unordered) or len(items) < 2


def ordered_as(source: object, items: list[object]) -> list[object]:
    """Items that were made from those of `source`, in their order, which may not be known."""
    return items if has_order(source) else Unordered(items)


def known_places(items: Sequence[object]) -> int:
    """How many of the first items are certain to be where they are."""
    if not has_order(items):
        return 0
    if REST not in items:
        return len(items)
    return 0 if has_rest(items) else items.index(REST)


def has_rest(items: Sequence[object]) -> bool:
    """Whether it has items that are not known at all. One before REST may stand for those."""
    return any(item is REST for item in items)


class FrozenSet(Set):
    """A frozenset."""


class View(list[object]):
    """A dict's keys, values or items."""


class External:
    """Something imported from outside the user's code, or a built-in, by its dotted name.

    One name gives one object, so that what is known of it can be cached."""

    name: str
    last: str
    is_airflow: bool
    is_foreign: bool

    def __new__(cls, name: str) -> "External":
        return external(name)


@functools.lru_cache(maxsize=16384)
def external(name: str) -> External:
    """External(name), without the cost of calling a class."""
    made = object.__new__(External)
    made.name = str(name)
    made.last = name.rpartition(".")[2]
    made.is_airflow = name.startswith("airflow.")
    made.is_foreign = name.partition(".")[0] not in _NOT_FOREIGN
    return made


class Module:
    """A module or a package of the user's."""

    def __init__(self, folder: str | None) -> None:
        self.folder = folder  # where its submodules are
        self.names: dict[str, object] = {}


class Deferred:
    """An import that is followed only when its name is read."""

    __slots__ = ("load",)

    def __init__(self, load: Callable[[], object]) -> None:
        self.load = load


def name_in(names: dict[str, object], name: str) -> object:
    """The value of a name in a scope, once any deferred import is followed."""
    if type(deferred := names[name]) is Deferred:
        names[name] = Unknown(name, is_foreign=True)  # for a circular import
        names[name] = deferred.load()
    return names[name]


class Partial:
    """A bound method, or functools.partial."""

    __slots__ = ("args", "callee", "kwargs")

    def __init__(
        self, callee: object, args: tuple[object, ...], kwargs: dict[object, object] | None = None
    ) -> None:
        self.callee = callee
        self.args = args
        self.kwargs = kwargs or {}


class Class:
    """A class of the user's."""

    def __init__(self, node: ast.ClassDef, bases: list[object], names: dict[str, object]) -> None:
        self.node = node
        self.bases = bases
        self.names = names
        self.members: list[object] | None = None  # of an Enum
        self.metaclass: Class | None = None  # if it is one of the user's
        self.read_outer: Callable[[str], object] = Unknown  # a name where the class is defined


class Member(Unknown):
    """A member of an Enum. It is unknown to all that does not ask for one, since its text and
    what it equals depend on its bases and on the release of Python."""

    __slots__ = ("kind", "value")

    def __init__(self, kind: Class, name: str, value: object) -> None:
        super().__init__(name)
        self.kind = kind
        self.value = value


class Instance:
    """An object, whose `names` are its attributes."""

    def __init__(self, kind: object, names: dict[str, object] | None = None) -> None:
        self.kind = kind  # a Class, an External, or an Unknown
        self.names = names or {}


class Super:
    """The result of super() in a method of `owner`."""

    def __init__(self, owner: Class, instance: object) -> None:
        self.owner = owner
        self.instance = instance


class FilePath:
    """A pathlib.Path."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FilePath) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)


def mro(kind: object) -> list[object]:
    """The method resolution order, in which a class and its bases are asked: each after
    all that derive from it. Nobody may change the list."""
    return _order_of(kind) if type(kind) is Class else [kind]


@functools.lru_cache(maxsize=256)
def _order_of(kind: Class) -> list[object]:
    order: list[object] = []
    pending: list[object] = [kind]
    while pending and len(order) < 64:
        order.append(current := pending.pop())
        if isinstance(current, Class):
            pending.extend(reversed(current.bases))
    return [entry for index, entry in enumerate(order) if entry not in order[index + 1 :]]


@functools.lru_cache(maxsize=256)
def own_classes_of(kind: object) -> tuple[Class, ...]:
    """Those of the class and its bases that the user has written, the most derived first."""
    return tuple(base for base in mro(kind) if isinstance(base, Class))


def derives_from(kind: object, name: str) -> bool:
    """Whether it has a base from outside the user's code whose name ends so."""
    return any(type(base) is External and base.last.endswith(name) for base in mro(kind))


def either(*options: object) -> object:
    """A value that may be any of these."""
    assert options
    if len(options) == 1 and type(options[0]) is not Maybe:
        return options[0]
    distinct: dict[object, object] = {}
    for option in options:
        for one in (option.options or (option,)) if isinstance(option, Unknown) else (option,):
            is_plain = type(one) in _SCALARS and is_scalar(one)
            distinct.setdefault((one,) if is_plain else id(one), one)
    values = tuple(distinct.values())
    if len(values) > _MOST_OPTIONS:
        return Unknown(parts=values)
    return values[0] if len(values) == 1 else Unknown(options=values)


def is_scalar(value: object) -> bool:
    if isinstance(value, str):
        return HOLE_START not in value
    return type(value) in _NUMBERS_AND_NONE


def is_exact(value: object, depth: int = 0) -> bool:
    """Whether it is plain data with nothing unknown in it, and small enough to compare."""
    if isinstance(value, str):
        return HOLE_START not in value
    if type(value) in _NUMBERS_AND_NONE:
        return True
    if not isinstance(value, (list, tuple, dict)):
        return False
    members = [*value, *value.values()] if isinstance(value, dict) else value
    if depth >= 3 or len(members) >= 200:
        return False
    for member in members:
        if not is_exact(member, depth + 1):
            return False
    return True


def is_open(value: object) -> bool:
    """Whether it is not known which members iterating over it gives."""
    if isinstance(value, dict):
        return REST in value or REST in value.values()
    return not isinstance(value, (list, tuple)) or REST in value


def truth(value: object) -> bool | None:
    """bool(value), or None if that is not known."""
    if type(value) in _NUMBERS_AND_NONE:
        return bool(value)
    if isinstance(value, str):
        return None if HOLE_START in value else value != ""
    if isinstance(value, (Unknown, External)):
        return None
    if isinstance(value, (list, tuple, dict)):
        for item in value:
            if item is not REST and type(value[item] if type(value) is dict else item) is not Maybe:
                return True
        return None if value else False
    return None if type(value) is Instance and is_like_data(value.kind) else True


@functools.lru_cache(maxsize=256)
def is_like_data(kind: object) -> bool:
    """Whether it is a class of the user's whose objects act as a container or a string does."""
    for base in mro(kind) if type(kind) is Class else ():
        if type(base) is Class and ("__bool__" in base.names or "__len__" in base.names):
            return True
        if type(base) is External and base.last.lower().endswith(("dict", "list", "str")):
            return True
    return False


def members_of(value: object) -> list[object]:
    """What iterating gives, with a Maybe for what it may not, and REST for what is not known."""
    if isinstance(value, (list, tuple)):
        return list(value)
    if isinstance(value, dict):
        return [maybe(key) if type(item) is Maybe else key for key, item in value.items()]
    if isinstance(value, Unknown) and value.options:
        return [maybe(item) for option in value.options for item in members_of(option)]
    if type(value) is Class and value.members is not None:
        return [*value.members]
    if type(value) is Instance and derives_from(value.kind, "NamedTuple"):
        return [*value.names.values()]
    return [REST]


def items_of(value: object) -> list[object]:
    """All that iterating may give, with REST if it is not certain to give just that."""
    members = members_of(value)
    return [*map(if_present, members), REST] if Maybe in map(type, members) else members


def entries_of(value: object) -> dict[object, object]:
    """A copy of a mapping, which None leaves empty."""
    if value is None:
        return {}
    if isinstance(value, dict):
        return {**value}
    if type(value) is not Unknown or not value.options:
        return {REST: value}
    sides = [entries_of(option) for option in value.options]
    if any(REST in side for side in sides):
        return {REST: value}
    entries = {}
    for key in dict.fromkeys(key for side in sides for key in side):
        found = [side[key] for side in sides if key in side]
        is_certain = len(found) == len(sides) and REST not in found
        entries[key] = either(*found) if is_certain else maybe(either(*found))
    return entries


def named(entries: dict[object, object]) -> dict[str, object]:
    """The entries whose keys are strings, as the names of attributes must be."""
    return {name: value for name, value in entries.items() if isinstance(name, str)}


@functools.cache
def _holdings(kind: type) -> Callable[[Any], Iterable[object]] | None:
    """What gives all that a value of this class holds or may be."""
    if issubclass(kind, dict):
        return dict.values
    if issubclass(kind, (list, tuple)):
        return iter
    if issubclass(kind, Unknown):
        return lambda value: value.options + value.parts
    return (lambda value: value.names.values()) if kind is Instance else None


def walk(*values: object) -> list[object]:
    """The values and all that they hold or may be, each once, but for scalars."""
    seen: dict[int, object] = {}
    level: Sequence[object] = values
    depth = 0
    while level and depth < _DEEPEST:
        members: list[object] = []
        for one in level:
            kind: type = type(one)
            if kind in _SCALARS or (key := id(one)) in seen:
                continue
            seen[key] = one
            if holdings := _holdings(kind):
                members += holdings(one)
        level = members
        depth += 1
    return [*seen.values()]


def holds_template(value: object, depth: int = 0) -> bool:
    if isinstance(value, str):
        return "{{" in value
    if depth > 4 or not isinstance(value, (list, tuple, dict)):
        return False
    members = value.values() if isinstance(value, dict) else value
    return any(holds_template(member, depth + 1) for member in itertools.islice(members, 16))


def or_default(unknown: Unknown, default: object) -> object:
    """A value that has a default. That is worth the doubt only if it has a template to check."""
    return either(unknown, default) if holds_template(default) else unknown


def is_foreign(value: object) -> bool:
    """Whether it comes from code that the reader cannot see, and that may make tasks."""
    return getattr(value, "is_foreign", False)


def has_initialiser(kind: object) -> bool:
    """Whether a base from outside the user's code takes the arguments of __init__."""
    if isinstance(kind, External):
        return kind.is_airflow or kind.is_foreign
    return isinstance(kind, Unknown)
