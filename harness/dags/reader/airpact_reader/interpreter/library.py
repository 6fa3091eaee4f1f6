"""The built-ins and the parts of the standard library with which DAG files build their tasks."""

import ast
import functools
import os
from collections.abc import Callable

from airpact_reader.interpreter import attributes, managers, members, modules, records, special
from airpact_reader.interpreter.unseen import call_unseen
from airpact_reader.interpreter.yaml_dags import loaders
from airpact_reader.python import (
    containers,
    documents,
    listing,
    paths,
    sets,
    sorting,
    spelling,
    strings,
)
from airpact_reader.state.frames import MOST_ITEMS, Call, Function, Native
from airpact_reader.state.model import mark_escaped
from airpact_reader.state.values import (
    REST,
    Class,
    External,
    FilePath,
    FrozenSet,
    Instance,
    Partial,
    Super,
    Unknown,
    derives_from,
    either,
    has_order,
    has_rest,
    if_present,
    in_place_of,
    is_like_data,
    is_open,
    is_scalar,
    items_of,
    maybe,
    members_of,
    mro,
    or_default,
    ordered_as,
    truth,
)

_TYPES: dict[str, type] = {"str": str, "dict": dict, "bool": bool, "int": int, "float": float}


def _list(site: Call) -> object:
    source = site.argument(0, default=[])
    if isinstance(source, (Unknown, External)):
        return containers.part_of(source)
    items = members_of(source)
    site.state.spend(len(items) // 8)
    return site.state.note_new(ordered_as(source, items))


def _tuple(site: Call) -> object:
    return tuple(items) if isinstance(items := _list(site), list) else items


def _set(site: Call) -> object:
    items = _list(site)
    return site.state.note_new(sets.distinct(items)) if isinstance(items, list) else items


def _frozenset(site: Call) -> object:
    return FrozenSet(items) if isinstance(items := _set(site), list) else items


def _range(site: Call) -> object:
    bounds = [bound for bound in site.args if isinstance(bound, int)]
    if len(bounds) != len(site.args) or not 0 < len(bounds) < 4 or bounds[2:] == [0]:
        return Unknown()
    numbers = range(*bounds)[: MOST_ITEMS + 1]
    site.state.spend(len(numbers) // 8)
    return containers.bounded(list(numbers))


def _enumerate(site: Call) -> object:
    members, start = members_of(site.argument(0)), site.argument(1, "start", 0)
    if not isinstance(start, int):
        start, counted = 0, 0
    elif is_open(members):  # the count is lost after an item that may not be there
        counted = 0 if has_rest(members) else members.index(REST) + 1
    else:
        return list(enumerate(members, start))
    pairs = [
        in_place_of(member, (start + at if at < counted else Unknown(), if_present(member)))
        for at, member in enumerate(members)
        if member is not REST
    ]
    more = [(Unknown(), containers.part_of(site.argument(0))), REST]
    return pairs + more if has_rest(members) else pairs


def _zip(site: Call) -> object:
    if any(map(is_open, site.args)):
        return Unknown(parts=tuple(site.args))
    return list(zip(*map(items_of, site.args), strict=False))


def _sorted(site: Call) -> object:
    items = _list(site)
    if not isinstance(items, list):
        mark_escaped(items)  # their order is not known
        return items
    return site.state.note_new(sorting.in_order(items, site))


def _reversed(site: Call) -> object:
    if isinstance(items := _list(site), list):
        items.reverse()
    return items


def _map(site: Call) -> object:
    members = members_of(site.argument(1))
    if len(site.args) != 2 or has_rest(members):
        return call_unseen(None, site)
    made = [in_place_of(one, site.again(if_present(one)).invoke(site.args[0])) for one in members]
    return ordered_as(site.args[1], made)


def _filter(site: Call) -> object:
    test, members = site.argument(0), members_of(site.argument(1))
    if has_rest(members):
        return call_unseen(None, site)
    kept = []
    for member in members:
        item = if_present(member)
        holds = truth(item if test is None else site.again(item).invoke(test))
        if test is None and isinstance(item, Unknown) and item.options:
            item = either(*[one for one in item.options if truth(one) is not False] or [item])
        if holds is not False:
            kept.append(in_place_of(member, item) if holds else maybe(item))
    return ordered_as(site.argument(1), kept)


def _len(site: Call) -> object:
    value = site.argument(0)
    if isinstance(value, str) and is_scalar(value) and "{{" not in value:
        return len(value)
    return Unknown() if is_open(value) else len(items_of(value))


def _any(truths: list[bool | None]) -> object:
    return True if True in truths else Unknown() if None in truths else False


def _truths(site: Call, is_wanted: bool) -> list[bool | None]:
    """For each item of the argument, whether its truth is the wanted one."""
    found = [truth(item) for item in members_of(site.argument(0))]
    site.state.spend(len(found) // 8)
    return [None if one is None else one is is_wanted for one in found]


def _all(site: Call) -> object:
    return not fails if isinstance(fails := _any(_truths(site, False)), bool) else fails


def _next(site: Call) -> object:
    """The first item of a generator that is written in the call. Any other may be partly used."""
    operands = site.node.args if isinstance(site.node, ast.Call) else []
    source = site.argument(0)
    if not (operands and type(operands[0]) is ast.GeneratorExp and isinstance(source, list)):
        return call_unseen(None, site)
    possible: list[object] = []
    for item in source:
        possible.append(Unknown() if item is REST else if_present(item))
        if item != REST and has_order(source):
            return either(*possible)
    return either(*possible, *site.args[1:]) if possible or site.args[1:] else Unknown()


def _is_instance(value: object, kind: object) -> bool | None:
    if isinstance(value, (Unknown, External)):
        return None
    is_data = value is None or isinstance(value, (str, int, float, dict, list, tuple))
    if type(kind) is Class:
        if isinstance(value, Instance) and type(value.kind) is Class and kind in mro(value.kind):
            return True
        is_plain = type(value) is Instance and not derives_from(kind, "Protocol")
        return False if is_plain or isinstance(value, str) else None
    name = kind.name if isinstance(kind, External) else ""
    if isinstance(value, Instance) and is_like_data(value.kind):
        return None
    if name in _TYPES:
        return isinstance(value, _TYPES[name])
    if name in ("list", "tuple", "set") and is_data:
        # A generator, a set and a dict's view are all kept as lists.
        return None if isinstance(value, (list, tuple)) else False
    return None


def _isinstance(site: Call) -> object:
    kinds = kind if isinstance(kind := site.argument(1), tuple) else (kind,)
    return _any([_is_instance(site.argument(0), one) for one in kinds])


def _getattr(site: Call) -> object:
    name = site.argument(1)
    if not (isinstance(name, str) and is_scalar(name)):
        return Unknown(parts=tuple(site.args), is_foreign=True)
    found = members.of(site, site.argument(0), name)
    return or_default(found, site.argument(2)) if type(found) is Unknown else found


def _setattr(site: Call, asks_class: bool = True) -> object:
    owner, name = site.argument(0), site.argument(1)
    if not (isinstance(name, str) and is_scalar(name)):
        attributes.forget(owner)
    elif isinstance(owner, Instance) and not asks_class:
        attributes.put_through(site, owner, name, site.argument(2), asks_class=False)
        return None
    elif isinstance(owner, (Instance, Class, Function)):
        attributes.put(site.frame, site.node, owner, str(name), site.argument(2))
        return None
    return call_unseen(None, site)


def _vars(site: Call) -> object:
    record = site.argument(0)
    return attributes.dict_of(site.state, record) if type(record) is Instance else _run_text(site)


def _new(site: Call) -> object:
    """The __new__ of a base. A metaclass's gives the class that is being defined, and one such as
    a tuple's makes the object from its other arguments."""
    kind = site.argument(0)
    if defined := attributes.owner_of(site.argument(3)):
        return defined
    is_alone = len(site.args) + len(site.kwargs) == 1
    if type(kind) is Class and (is_alone or "__init__" in special.members_of(kind)):
        return site.state.note_new(Instance(kind))
    return Unknown(parts=tuple(site.args))


def _property(site: Call) -> object:
    setter = site.argument(1, "fset")
    getter = site.argument(0, "fget") or setter  # correct code never reads one that has none
    return getter.as_property(setter) if type(getter) is Function else Unknown()


def _wraps(site: Call) -> object:
    """Gives a decorator by which a wrapper takes the name and the signature of what it wraps."""
    inner = site.argument(0)
    name = members.of(site, inner, "__name__")

    def rename(later: Call) -> object:
        if type(wrapper := later.argument(0)) is Function:
            wrapper.name = strings.to_text(name)
            wrapper.wrapped = (inner.wrapped or inner) if type(inner) is Function else None
        return wrapper

    return Native(rename)


def _type(site: Call) -> object:
    value = site.argument(0)
    return value.kind if isinstance(value, Instance) and type(value.kind) is Class else Unknown()


def _super(site: Call) -> object:
    function = site.frame.function
    if not function or not function.owner or not function.node.args.args:
        return Unknown(is_foreign=True)
    return Super(function.owner, site.frame.read(function.node.args.args[0].arg))


def _run_text(site: Call) -> object:
    """Stands for eval, exec and locals, which can reach every task there is."""
    site.state.indirect_uses += 1
    mark_escaped(site.state.dags)
    return Unknown(is_foreign=True)


def _copy(site: Call) -> object:
    value = site.argument(0)
    if isinstance(value, (dict, list)):
        return site.state.note_new(value.copy())
    return Instance(value.kind, dict(value.names)) if type(value) is Instance else value


def _on_text(function: Callable[[str], object]) -> Callable[[Call], object]:
    def run(site: Call) -> object:
        value = site.argument(0)
        return function(value) if isinstance(value, str) else Unknown()

    return run


def _on_path(function: Callable[[str], object]) -> Callable[[Call], object]:
    def run(site: Call) -> object:
        path = strings.to_text(site.argument(0))
        return function(path) if is_scalar(path) else Unknown()

    return run


def _lru_cache(site: Call) -> object:
    given = site.argument(0)
    return External("functools.cache") if is_scalar(given) else given


def _ignore(site: Call) -> object:
    return Unknown()


FUNCTIONS: dict[str, Callable[[Call], object]] = {
    "str": lambda site: strings.to_text(site.argument(0, default="")),
    "range": _range,
    "enumerate": _enumerate,
    "zip": _zip,
    "sorted": _sorted,
    "reversed": _reversed,
    "map": _map,
    "filter": _filter,
    "len": _len,
    "isinstance": _isinstance,
    "any": lambda site: _any(_truths(site, True)),
    "all": _all,
    "next": _next,
    "getattr": _getattr,
    "setattr": _setattr,
    "object.__setattr__": functools.partial(_setattr, asks_class=False),
    "object.__new__": _new,
    "property": _property,
    "vars": _vars,
    "type": _type,
    "super": _super,
    **dict.fromkeys(("open", "io.open", "codecs.open"), paths.open_file),
    **documents.FUNCTIONS,
    **listing.FUNCTIONS,
    **managers.FUNCTIONS,
    **records.FUNCTIONS,
    **loaders.FUNCTIONS,
    **dict.fromkeys(("sys.path.append", "sys.path.insert"), modules.add_to_path),
    "importlib.import_module": modules.import_by_name,
    "copy.copy": _copy,
    "copy.deepcopy": lambda site: containers.deep_copy(site.state, site.argument(0), {}),
    "functools.partial": lambda site: Partial(site.argument(0), tuple(site.args[1:]), site.kwargs),
    "json.dumps": spelling.dumps,
    "textwrap.dedent": _on_text(strings.dedent),
    "inspect.cleandoc": _on_text(strings.clean_doc),
    "typing.cast": lambda site: site.argument(1),
    "pathlib.Path": lambda site: FilePath(strings.join_path(site.args)),
    "os.fspath": lambda site: strings.to_text(site.argument(0)),
    "os.path.join": lambda site: strings.join_path(site.args),
    "os.path.dirname": _on_path(os.path.dirname),
    "os.path.basename": _on_path(os.path.basename),
    "os.path.splitext": _on_path(os.path.splitext),
    "os.path.normpath": _on_path(os.path.normpath),
    **dict.fromkeys(("os.path.abspath", "os.path.realpath"), _on_path(paths.absolute)),
    "list": _list,
    "tuple": _tuple,
    "set": _set,
    "frozenset": _frozenset,
    **dict.fromkeys(("eval", "exec", "locals"), _run_text),
    **dict.fromkeys(("print", "hasattr", "repr", "id"), _ignore),
    "globals": lambda _: containers.GLOBALS,
    "functools.lru_cache": _lru_cache,
    "functools.wraps": _wraps,
}
