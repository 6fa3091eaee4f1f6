"""Reading and changing lists, tuples and dicts that may be only partly known.

A change that may not be made leaves what it adds or removes as a Maybe, and what it replaces as
either value. It is certain to a container that was made under the same condition.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from airpact_reader.python import sets, sorting, template_text
from airpact_reader.source import text
from airpact_reader.state.frames import MOST_ITEMS, Call, FileState
from airpact_reader.state.model import Dag, Output, mark_escaped
from airpact_reader.state.values import (
    MISSING,
    REST,
    UNNAMED,
    Class,
    Instance,
    Maybe,
    Unknown,
    View,
    derives_from,
    either,
    entries_of,
    has_order,
    has_rest,
    if_present,
    in_place_of,
    is_exact,
    is_scalar,
    items_of,
    known_places,
    maybe,
    members_of,
    or_default,
    ordered_as,
    walk,
)

GLOBALS = Unknown("globals")  # what globals() gives
_MOST_CHOICES = 256  # of an unknown key; to tell more apart would slow every loop that uses one


def _as_key(key: object) -> object:
    if isinstance(key, str) or not isinstance(key, (list, dict, tuple)):
        return key
    return key if isinstance(key, tuple) and all(map(is_scalar, key)) else REST


def bounded(items: list[object]) -> list[object]:
    return items if len(items) <= MOST_ITEMS else [*items[:MOST_ITEMS], REST]


def spread(value: object) -> list[object]:
    """The items of `*value`. If they are not known, the value stands for them."""
    if isinstance(value, (list, tuple, dict)) or (isinstance(value, Unknown) and value.options):
        return members_of(value)
    return [value, REST]


def any_of(items: list[object]) -> object:
    if len(items) > _MOST_CHOICES:
        return Unknown(parts=(*items, Unknown()))
    return either(*(Unknown() if item is REST else item for item in items), Unknown())


def look_up(mapping: dict[object, object], key: object) -> object:
    """mapping[key], or MISSING when the key is certainly not there."""
    key = _as_key(key)
    if key is not REST and key in mapping:
        return if_present(mapping[key])
    if not is_exact(key):
        return any_of(list(mapping.values()))
    if REST not in mapping:
        return MISSING
    return any_of([value for known, value in mapping.items() if not is_exact(known)])


def store(mapping: dict[object, object], key: object, value: object) -> None:
    """Any old value may stay if the new one is a Maybe."""
    if not isinstance(key, str) or text.HOLE_START in key:
        key = _as_key(key)
        is_known = is_exact(key)
    else:
        is_known = True  # as nearly always
    if type(value) is Maybe and key in mapping:
        value = in_place_of(mapping[key], either(mapping[key], value))
    mapping[key] = value
    if not is_known:
        mapping.setdefault(REST, REST)


def merged(first: dict[object, object], second: dict[object, object]) -> dict[object, object]:
    """first | second."""
    result = first | second
    if len(result) < len(first) + len(second):  # they share a key
        for key in first.keys() & second.keys():
            if type(second[key]) is Maybe:
                result[key] = first[key]
                store(result, key, second[key])
    return result


def overridden(
    state: FileState, first: dict[object, object], second: dict[object, object]
) -> dict[object, object]:
    """The same in the user's code. It may change `first`."""
    if REST in second:
        _widen_inner_dicts(state, first)
    return merged(first, second)


def _widen_inner_dicts(state: FileState, owner: dict[object, object]) -> None:
    """An unknown key may replace each dict in it by a larger one. They are copied, since whatever
    else holds them is not changed."""
    state.spend(len(owner) // 8)
    for key, value in [*owner.items()]:
        if type(value) is dict and REST not in value:
            owner[key] = value | {REST: REST}
            state.spend_on(value)


def get_item(owner: object, key: object) -> object:
    if isinstance(owner, dict):
        found = look_up(owner, key)
        return Unknown() if found is MISSING else found
    if isinstance(owner, Output):
        return Output(owner.task, key if isinstance(key, str) else text.hole("key"))
    if not isinstance(owner, (list, tuple)):
        return _item_of_other(owner, key)
    if isinstance(key, int) and _has_index(owner, key):
        return owner[key]
    return any_of(list(owner))


def _item_of_other(owner: object, key: object) -> object:
    if isinstance(owner, Unknown) and owner.options:
        return either(*(get_item(option, key) for option in owner.options))
    if type(owner) is Class and owner.members and isinstance(key, str):
        return owner.names[key] if key in owner.names else any_of(owner.members)
    if type(owner) is Instance and derives_from(owner.kind, "NamedTuple"):
        return get_item(members_of(owner), key)
    return part_of(owner)


def get_or_make(site: Call, owner: dict[object, object], key: object) -> object:
    """An item of a defaultdict. A key that is not known may be any of the others."""
    if _as_key(key) not in owner:
        _, factory = site.state.default_dicts[id(owner)]
        set_item(site.state, owner, key, site.invoke(factory))
    if is_exact(key):
        return get_item(owner, key)
    site.state.spend(len(owner) // 8)
    return any_of([*owner.values()])


def part_of(owner: object, label: str = UNNAMED) -> Unknown:
    """An unknown item or attribute of `owner`."""
    if type(owner) is Unknown and not (owner.parts or owner.options):
        return Unknown(label, (), (), owner.is_foreign)  # it holds nothing to be found later
    return Unknown(label, (), (owner,), isinstance(owner, Unknown) and owner.is_foreign)


def get_slice(owner: object, bounds: list[object]) -> object:
    numbers = [bound for bound in bounds if isinstance(bound, int | None)]
    if len(numbers) < len(bounds) or bounds[2] == 0:
        return [*map(maybe, owner), REST] if isinstance(owner, (list, tuple)) else Unknown()
    if isinstance(owner, (list, tuple)):
        return _slice_of(owner, *numbers)
    if isinstance(owner, str) and is_scalar(owner) and bounds[2] is None:
        start, end, _ = slice(*numbers).indices(len(owner))
        return text.cut(owner, start, max(start, end))
    return part_of(owner)


def _slice_of(
    owner: Sequence[object], start: int | None, end: int | None, step: int | None
) -> Sequence[object]:
    known = known_places(owner)
    are_bounds_known = all(bound is None or 0 <= bound <= known for bound in (start, end))
    if known == len(owner) or (has_order(owner) and are_bounds_known and step is None):
        return owner[start:end:step]
    return ordered_as(owner, [*map(maybe, owner[::-1] if step and step < 0 else owner)])


def _has_index(owner: Sequence[object], key: int) -> bool:
    known = known_places(owner)
    return 0 <= key < known or (known == len(owner) and -known <= key < 0)


def set_item(state: FileState, owner: object, key: object, value: object) -> None:
    if isinstance(owner, dict):
        store(owner, key, maybe(value) if state.may_not_change(owner) else value)
    elif isinstance(owner, list):
        if isinstance(key, int) and _has_index(owner, key):
            owner[key] = either(owner[key], value) if state.may_not_change(owner) else value
        else:
            owner[:] = [*map(maybe, (*owner, value)), REST]
            state.spend_on(owner)
    elif not (owner is GLOBALS and isinstance(value, Dag)):  # that only shows it to Airflow
        mark_escaped(value)
        if type(owner) is Unknown and owner.parts:  # it may be any dict in what it was taken from
            open_dicts(state, walk(*owner.parts))
        for option in each_in_doubt(state, owner):
            set_item(state, option, key, value)


def each_in_doubt(
    state: FileState, owner: object, kinds: tuple[type, ...] = (list, dict)
) -> Iterator[object]:
    """The values of those kinds that an unknown one may be, each under a condition."""
    outer = state.condition
    for option in owner.options if isinstance(owner, Unknown) else ():
        if isinstance(option, kinds):
            state.open_condition()
            yield option
    state.condition = outer


def _remove(state: FileState, owner: Any, key: object) -> None:
    """Takes out the member that a list or a dict has at `key`."""
    if state.may_not_change(owner):
        owner[key] = maybe(owner[key])
    else:
        del owner[key]


def delete_item(state: FileState, owner: object, key: object) -> None:
    """`del owner[key]`."""
    if isinstance(owner, dict):
        if is_scalar(key) and key in owner:
            _remove(state, owner, key)
        elif not is_exact(key):
            _lose_any_entry(state, owner)
    elif isinstance(owner, list):
        if isinstance(key, int) and _has_index(owner, key):
            _remove(state, owner, key)
        else:
            lose_any(state, owner)
    else:
        for option in each_in_doubt(state, owner):
            delete_item(state, option, key)


def lose_any(state: FileState, owner: list[object]) -> None:
    """Notes that any of the list's items may have been taken out."""
    owner[:] = map(maybe, owner)
    state.spend(len(owner) // 8)


def _lose_any_entry(state: FileState, owner: dict[object, object]) -> None:
    owner |= {key: maybe(value) for key, value in owner.items()}
    state.spend(len(owner) // 8)


def update(state: FileState, owner: dict[object, object], entries: dict[object, object]) -> None:
    state.spend_on(entries)
    if REST in entries:
        _widen_inner_dicts(state, owner)
    is_doubtful = state.may_not_change(owner)
    for key, value in entries.items():
        store(owner, key, maybe(value) if is_doubtful else value)


def mark_open(value: object) -> None:
    """Notes that a dict or a list may have been given more members."""
    if isinstance(value, dict):
        value.setdefault(REST, REST)
    elif isinstance(value, list) and not has_rest(value):
        value.append(REST)


def open_dicts(state: FileState, values: Collection[object]) -> None:
    """Notes that each dict among the values may have been given more keys."""
    state.spend(len(values) // 8)
    for value in values:
        if type(value) is dict:
            value.setdefault(REST, REST)


def deep_copy(state: FileState, value: object, copies: dict[int, object]) -> object:
    """copy.deepcopy. `copies` has the copy of each value that was met before, by its id."""
    if id(value) in copies:
        return copies[id(value)]
    if isinstance(value, dict):
        made = copies[id(value)] = state.note_new({**value})
        for key, item in value.items():
            if not isinstance(item, str):
                made[key] = deep_copy(state, item, copies)
    elif isinstance(value, list):
        items = copies[id(value)] = state.note_new(type(value)())
        items += [deep_copy(state, item, copies) for item in value]
    elif isinstance(value, tuple):
        copies[id(value)] = tuple(deep_copy(state, item, copies) for item in value)
    elif type(value) is Maybe:
        copies[id(value)] = maybe(deep_copy(state, if_present(value), copies))
    elif type(value) is Instance:
        instance = copies[id(value)] = Instance(value.kind)
        instance.names = {key: deep_copy(state, item, copies) for key, item in value.names.items()}
    elif type(value) is Unknown and value.label == UNNAMED:  # each will take a variable's name
        copies[id(value)] = Unknown(UNNAMED, value.options, value.parts, value.is_foreign)
    else:
        return value
    state.spend(1 + len(value) // 8 if isinstance(value, (dict, list, tuple)) else 1)
    return copies[id(value)]


def extend(state: FileState, owner: list[object], items: list[object]) -> None:
    state.spend(len(items))
    if not state.may_not_change(owner):
        owner += items
        return
    owner += map(maybe, items)
    if state.open_loops:
        owner.append(REST)


def _add_to_set(state: FileState, owner: list[object], added: list[object]) -> None:
    state.spend(len(owner) * len(added) // 256)
    old = items_of(owner)
    new = [item for item in sets.distinct(added) if not (is_scalar(item) and item in old)]
    extend(state, owner, new)


def _remove_value(state: FileState, owner: list[object], value: object) -> None:
    if not is_exact([owner, value]):
        lose_any(state, owner)
    elif value in owner:
        _remove(state, owner, owner.index(value))


def _pop(state: FileState, owner: list[object], index: object) -> object:
    if state.open_loops and state.may_not_change(owner):  # an earlier turn may have taken any
        lose_any(state, owner)
    item = get_item(owner, index)
    delete_item(state, owner, index)
    return item


def _insert(state: FileState, owner: list[object], index: object, item: object) -> None:
    if isinstance(index, int) and (index == 0 or REST not in owner or _has_index(owner, index)):
        item = maybe(item) if state.may_not_change(owner) else item
        owner.insert(max(-len(owner), min(index, len(owner))), item)
    else:
        owner.append(item)
        _replace_items(state, owner, None)


def _replace_items(state: FileState, owner: list[object], items: list[object] | None) -> None:
    """Leaves some of the list's items, in a new order. None stands for any of them in any order."""
    if items is None or not has_order(items) or (items and state.may_not_change(owner)):
        lose_any(state, owner)
        mark_open(owner)
    elif state.may_not_change(owner):
        lose_any(state, owner)
    else:
        owner[:] = items


def call_list_method(owner: list[object], name: str, call: Call) -> object:
    state, first = call.state, call.argument(0)
    if name == "append":
        extend(state, owner, call.args[:1])
    elif name == "extend":
        extend(state, owner, members_of(first))
    elif name == "add":
        _add_to_set(state, owner, call.args[:1])
    elif name == "update":
        _add_to_set(state, owner, [item for one in call.args for item in members_of(one)])
    elif name in sets.METHODS and len(call.args) == 1:
        combined = sets.combine(name, owner, first)
        return Unknown(parts=(owner, first)) if combined is None else combined
    elif name in ("remove", "discard"):
        _remove_value(state, owner, first)
    elif name == "copy":
        return state.note_new(owner.copy())
    elif name == "insert":
        _insert(state, owner, first, call.argument(1))
    elif name == "pop":
        return _pop(state, owner, call.argument(0, default=-1))
    elif name == "clear":
        _replace_items(state, owner, [])
    elif name == "reverse":
        _replace_items(state, owner, owner[::-1])
    elif name == "sort":
        _replace_items(state, owner, sorting.in_order(members_of(owner), call))
    elif name.endswith("_update"):
        owner += members_of(first) if name.startswith("symmetric") else []
        lose_any(state, owner)
    return Unknown()


def _get_or_default(owner: dict[object, object], name: str, call: Call) -> object:
    """A dict's `get`, `pop` or `setdefault`."""
    key, default = call.argument(0), call.argument(1)
    template_text.looked_up(call.frame, call.node, owner, key, "get")
    found = look_up(owner, key)
    entry = owner.get(_as_key(key), MISSING)
    if found is MISSING:
        found = default
    elif type(entry) is Maybe or (name == "setdefault" and entry is MISSING):
        found = either(found, default)
    elif entry is MISSING and isinstance(found, Unknown):
        found = or_default(found, default)
    if name == "pop":
        delete_item(call.state, owner, key)
    elif name == "setdefault" and (entry is MISSING or type(entry) is Maybe):
        set_item(call.state, owner, key, found)
    return found


def call_dict_method(owner: dict[object, object], name: str, call: Call) -> object:
    if name in ("get", "pop", "setdefault"):
        return _get_or_default(owner, name, call)
    call.state.spend(len(owner))
    if name == "update":
        update(call.state, owner, merged(to_dict(call.argument(0)), call.kwargs))
    elif name == "__setitem__":
        set_item(call.state, owner, call.argument(0), call.argument(1))
    elif name == "clear":
        for key in [*owner]:
            _remove(call.state, owner, key)
    elif name == "popitem":
        _lose_any_entry(call.state, owner)
    elif name == "items":
        pairs = owner.items()
        return View(REST if k is REST else in_place_of(v, (k, if_present(v))) for k, v in pairs)
    elif name == "values":
        return View(REST if key is REST else value for key, value in owner.items())
    elif name == "keys":
        return View(members_of(owner))
    elif name == "copy":
        return call.state.note_new(dict(owner))
    return Unknown()


def to_dict(value: object) -> dict[object, object]:
    """dict(value)."""
    if not isinstance(value, (list, tuple)):
        return entries_of(value)
    result: dict[object, object] = {}
    for member in value:
        pair = if_present(member)
        key, item = pair if isinstance(pair, (list, tuple)) and len(pair) == 2 else (REST, pair)
        store(result, key, in_place_of(member, item))
    return result
