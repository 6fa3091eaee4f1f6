"""The standard library's ways to gather arguments: chains, dicts and records."""

import ast
import functools
import itertools
from collections.abc import Callable

from airpact_reader.interpreter import special
from airpact_reader.python import containers
from airpact_reader.source import syntax
from airpact_reader.state.frames import MOST_ITEMS, Call, Native
from airpact_reader.state.values import (
    MISSING,
    REST,
    Class,
    External,
    Instance,
    Member,
    Unknown,
    entries_of,
    if_present,
    in_place_of,
    is_exact,
    is_open,
    items_of,
    members_of,
    named,
    own_classes_of,
)

_DEEPEST_RECORD = 8
# The words by which a model of pydantic's asks for more keys; the first is a value of `extra`.
_OTHER_KEYS = frozenset(("allow", "computed_field", "model_serializer"))


def new_dict(site: Call) -> object:
    return site.state.note_new(containers.merged(containers.to_dict(site.argument(0)), site.kwargs))


def _chain(site: Call, parts: list[object]) -> object:
    items = [item for part in parts for item in members_of(part)]
    site.state.spend(len(items) // 8)
    unknown = [part for part in parts if isinstance(part, Unknown) and not part.options]
    return containers.bounded([*items, *(part for part in unknown if part is not REST)])


def _product(site: Call) -> object:
    if site.kwargs or any(map(is_open, site.args)):
        return Unknown(parts=tuple(site.args))
    rows = itertools.product(*map(items_of, site.args))
    found: list[object] = list(itertools.islice(rows, MOST_ITEMS + 1))
    site.state.spend(len(found) // 8)
    return containers.bounded(found)


def _namespace(site: Call) -> object:
    names = named(site.kwargs)
    return Instance(External("types.SimpleNamespace"), names)


def _default_dict(site: Call) -> object:
    made = site.state.note_new(containers.merged(containers.to_dict(site.argument(1)), site.kwargs))
    site.state.default_dicts[id(made)] = made, site.argument(0)  # which keeps its id in use
    return made


def _from_keys(site: Call) -> object:
    keys, value = members_of(site.argument(0)), site.argument(1)
    site.state.spend(len(keys) // 8)
    pairs = [in_place_of(key, (if_present(key), value)) for key in keys]
    return site.state.note_new(containers.to_dict(pairs))


def _named_tuple(site: Call) -> object:
    """The class that `class Name(NamedTuple)` would make."""
    name, given = site.argument(0, "typename"), site.argument(1, "field_names")
    words = given.replace(",", " ").split() if isinstance(given, str) else items_of(given)
    fields = [word for word in words if isinstance(word, str)]
    defaults = items_of(site.kwargs.get("defaults") or ())
    if not (isinstance(name, str) and is_exact(given)) or fields != words or REST in defaults:
        return Unknown()
    node = ast.ClassDef(str(name), [], [], [], [])
    node.body = [ast.AnnAssign(ast.Name(field), ast.Name("object"), None, 1) for field in fields]
    names = dict(zip(reversed(fields), reversed(defaults), strict=False))
    return Class(ast.copy_location(node, site.node), [External("typing.NamedTuple")], names)


class _Factory(Unknown):
    """A field's default that is made anew for each record, by calling its one part."""


def _field(site: Call) -> object:
    if factory := site.kwargs.get("default_factory", site.kwargs.get("factory")):
        return _Factory(parts=(factory,))
    return site.argument(0, "default", Unknown())


def default_of(declared: object, site: Call) -> object:
    return site.again().invoke(declared.parts[0]) if type(declared) is _Factory else declared


@functools.lru_cache(maxsize=256)
def _has_other_keys(kind: Class) -> bool:
    """Whether pydantic may give more for it than the fields that it declares."""
    nodes = [node for base in own_classes_of(kind) for node in syntax.nodes_in(base.node)]
    words = (x.value if type(x) is ast.Constant else syntax.name_of(x) for x in nodes)
    return not _OTHER_KEYS.isdisjoint(words)


def _as_data(site: Call, value: object, depth: int = 0) -> object:
    """The value, with a dict for each record in it."""
    site.state.spend(1)
    if type(value) is Instance and type(value.kind) is Class:
        value = value.names | {REST: REST} if _has_other_keys(value.kind) else value.names
    if depth > _DEEPEST_RECORD:
        return containers.part_of(value)
    if type(value) is dict:
        return site.state.note_new({k: _as_data(site, v, depth + 1) for k, v in value.items()})
    if type(value) is list:
        return site.state.note_new([_as_data(site, item, depth + 1) for item in value])
    return value


def _as_dict(record: object, site: Call) -> object:
    """Options, such as pydantic's `exclude`, may leave out any field or rename it."""
    data = _as_data(site, record)
    if not isinstance(data, dict):
        return containers.part_of(record)
    return Unknown(parts=(data,)) if site.kwargs else data


def _replace(record: object, site: Call) -> object:
    if type(record) is not Instance or is_open(site.kwargs):
        return Unknown(parts=(record, site.kwargs))
    made = site.state.note_new(Instance(record.kind, record.names | named(site.kwargs)))
    special.call(site.frame, site.node, "__post_init__", made)
    return made


def member(owner: Class | Instance | Member, name: str) -> object:
    """An attribute that Python or pydantic gives a class or an object, or MISSING."""
    if isinstance(owner, Member):
        value = Unknown() if "__new__" in owner.kind.names else owner.value
        return {"name": owner.label, "value": value}.get(name, MISSING)
    if isinstance(owner, Class):
        if name in ("model_validate", "parse_obj"):
            return Native(
                lambda site: site.again(kwargs=entries_of(site.argument(0))).invoke(owner)
            )
        return owner.node.name if name == "__name__" else MISSING
    if name == "__class__":
        return owner.kind
    if type(owner) is not Instance or type(owner.kind) is not Class:
        return MISSING
    if name in ("model_dump", "dict", "_asdict"):
        return Native(lambda site: _as_dict(owner, site))
    if name == "_replace":
        return Native(lambda site: _replace(owner, site))
    return MISSING


FUNCTIONS: dict[str, Callable[[Call], object]] = {
    "itertools.chain": lambda site: _chain(site, site.args),
    "itertools.chain.from_iterable": lambda site: _chain(site, items_of(site.argument(0))),
    "itertools.product": _product,
    "types.SimpleNamespace": _namespace,
    "types.MappingProxyType": lambda site: entries_of(site.argument(0)),
    "dataclasses.asdict": lambda site: _as_dict(site.argument(0), site),
    "dataclasses.replace": lambda site: _replace(site.argument(0), site),
    **dict.fromkeys(("dataclasses.field", "pydantic.Field"), _field),
    **dict.fromkeys(("attrs.field", "attr.field", "attr.ib"), _field),
    "collections.namedtuple": _named_tuple,
    "collections.defaultdict": _default_dict,
    "dict.fromkeys": _from_keys,
    "os.environ.copy": lambda site: site.state.note_new({REST: REST}),
    **dict.fromkeys(("dict", "collections.OrderedDict"), new_dict),
    "typing.TypedDict": lambda _: Native(new_dict),
    "typing_extensions.TypedDict": lambda _: Native(new_dict),
}
