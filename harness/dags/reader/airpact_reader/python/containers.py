"""Reading and changing lists, tuples and dicts that may be only partly known."""

from airpact_reader.python import sets, template_text
from airpact_reader.source import text
from airpact_reader.state.frames import MOST_ITEMS, Call, FileState
from airpact_reader.state.model import Dag, Output, mark_escaped
from airpact_reader.state.values import (
    MISSING,
    REST,
    UNNAMED,
    Instance,
    Unknown,
    either,
    entries_of,
    is_exact,
    is_open,
    is_scalar,
    items_of,
)

GLOBALS = Unknown("globals")  # what globals() gives


def _as_key(key: object) -> object:
    if isinstance(key, str) or not isinstance(key, (list, dict, tuple)):
        return key
    return key if isinstance(key, tuple) and all(map(is_scalar, key)) else REST


def bounded(items: list[object]) -> list[object]:
    return items if len(items) <= MOST_ITEMS else [*items[:MOST_ITEMS], REST]


def any_of(items: list[object]) -> object:
    return either(*(Unknown() if item is REST else item for item in items), Unknown())


def look_up(mapping: dict[object, object], key: object) -> object:
    """mapping[key], or MISSING when the key is certainly not there."""
    key = _as_key(key)
    if key is not REST and key in mapping:
        return mapping[key]
    if not is_exact(key):
        return any_of(list(mapping.values()))
    if REST not in mapping:
        return MISSING
    return any_of([value for known, value in mapping.items() if not is_exact(known)])


def store(mapping: dict[object, object], key: object, value: object, is_doubtful: bool) -> None:
    if isinstance(key, str) and not is_doubtful and text.HOLE_START not in key:
        mapping[key] = value  # as nearly always
        return
    key = _as_key(key)
    mapping[key] = either(mapping[key], value) if is_doubtful and key in mapping else value
    if not is_exact(key):
        mapping.setdefault(REST, REST)


def get_item(owner: object, key: object) -> object:
    if isinstance(owner, dict):
        found = look_up(owner, key)
        return Unknown() if found is MISSING else found
    if isinstance(owner, Output):
        return Output(owner.task, key if isinstance(key, str) else text.hole("key"))
    if not isinstance(owner, (list, tuple)):
        return part_of(owner)
    if isinstance(key, int) and not is_open(owner) and -len(owner) <= key < len(owner):
        return owner[key]
    return any_of(list(owner))


def part_of(owner: object, label: str = UNNAMED) -> Unknown:
    """An unknown item or attribute of `owner`."""
    if type(owner) is Unknown and not (owner.parts or owner.options):
        return Unknown(label, (), (), owner.is_foreign)  # it holds nothing to be found later
    return Unknown(label, (), (owner,), isinstance(owner, Unknown) and owner.is_foreign)


def get_slice(owner: object, bounds: list[object]) -> object:
    numbers = [bound for bound in bounds if isinstance(bound, int | None)]
    if len(numbers) < len(bounds) or bounds[2] == 0:
        return [*owner, REST] if isinstance(owner, (list, tuple)) else Unknown()
    if isinstance(owner, (list, tuple)):
        return list(owner) if is_open(owner) else owner[slice(*numbers)]
    if isinstance(owner, str) and is_scalar(owner) and bounds[2] is None:
        start, end, _ = slice(*numbers).indices(len(owner))
        return text.cut(owner, start, max(start, end))
    return part_of(owner)


def set_item(state: FileState, owner: object, key: object, value: object) -> None:
    if isinstance(owner, dict):
        store(owner, key, value, state.open_branches > 0)
    elif isinstance(owner, list):
        if isinstance(key, int) and -len(owner) <= key < len(owner) and not state.open_branches:
            owner[key] = value
        else:
            owner += [value, REST]
    elif not (owner is GLOBALS and isinstance(value, Dag)):  # that only shows it to Airflow
        mark_escaped(value)


def delete_item(state: FileState, owner: object, key: object) -> None:
    """`del owner[key]`."""
    if isinstance(owner, dict) and is_scalar(key) and not state.open_branches:
        owner.pop(key, None)
    elif isinstance(owner, list):
        is_sure = not (state.open_branches or is_open(owner))
        if is_sure and isinstance(key, int) and -len(owner) <= key < len(owner):
            del owner[key]
        else:
            owner.append(REST)


def update(state: FileState, owner: dict[object, object], entries: dict[object, object]) -> None:
    state.spend_on(entries)
    for key, value in entries.items():
        store(owner, key, value, state.open_branches > 0)


def mark_open(value: object) -> None:
    """Notes that a dict or a list may have been given more members."""
    if isinstance(value, dict):
        value.setdefault(REST, REST)
    elif isinstance(value, list) and not is_open(value):
        value.append(REST)


def deep_copy(state: FileState, value: object, copies: dict[int, object]) -> object:
    """copy.deepcopy. `copies` has the copy of each value that was met before, by its id."""
    if id(value) in copies:
        return copies[id(value)]
    if isinstance(value, dict):
        made = copies[id(value)] = {**value}
        for key, item in value.items():
            if not isinstance(item, str):
                made[key] = deep_copy(state, item, copies)
    elif isinstance(value, list):
        items = copies[id(value)] = []
        items += [deep_copy(state, item, copies) for item in value]
    elif isinstance(value, tuple):
        copies[id(value)] = tuple(deep_copy(state, item, copies) for item in value)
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
    owner += [*items, REST] if state.open_loops else items


def call_list_method(owner: list[object], name: str, call: Call) -> object:
    if name == "append":
        extend(call.state, owner, call.args[:1])
    elif name == "extend":
        extend(call.state, owner, items_of(call.argument(0)))
    elif name in ("add", "update"):  # of a set
        added = call.args[:1] if name == "add" else [x for one in call.args for x in items_of(one)]
        call.state.spend(len(owner) * len(added) // 256)
        new = [item for item in sets.distinct(added) if not (is_scalar(item) and item in owner)]
        extend(call.state, owner, new)
    elif name in sets.METHODS and len(call.args) == 1:
        combined = sets.combine(name, owner, call.args[0])
        return Unknown(parts=(owner, call.args[0])) if combined is None else combined
    elif (
        name in ("remove", "discard")
        and is_exact([owner, *call.args[:1]])
        and not call.state.open_branches
    ):
        if call.argument(0) in owner:
            owner.remove(call.argument(0))
    elif name == "copy":
        return list(owner)
    elif name == "insert" and isinstance(index := call.argument(0), int):
        owner.insert(max(-len(owner), min(index, len(owner))), call.argument(1))
    elif name not in ("index", "count"):
        owner += [*call.args, REST]
        return any_of(owner)
    return Unknown()


def call_dict_method(owner: dict[object, object], name: str, call: Call) -> object:
    if name in ("get", "pop", "setdefault"):
        key, default = call.argument(0), call.argument(1)
        template_text.looked_up(call.frame, call.node, owner, key, "get")
        found = look_up(owner, key)
        if name == "pop" and is_scalar(key) and not call.state.open_branches:
            owner.pop(key, None)
        if name == "setdefault" and _as_key(key) not in owner:
            store(owner, key, default if found is MISSING else either(found, default), False)
            return owner[_as_key(key)]
        return default if found is MISSING else found
    call.state.spend(len(owner))
    if name == "update":
        update(call.state, owner, to_dict(call.argument(0)) | call.kwargs)
    elif name == "clear" and not call.state.open_branches:
        owner.clear()
    elif name == "items":
        return [REST if key is REST else (key, value) for key, value in owner.items()]
    elif name == "values":
        return [REST if key is REST else value for key, value in owner.items()]
    elif name in ("keys", "copy"):
        return list(owner) if name == "keys" else dict(owner)
    return Unknown()


def to_dict(value: object) -> dict[object, object]:
    """dict(value)."""
    if not isinstance(value, (list, tuple)):
        return entries_of(value)
    result: dict[object, object] = {}
    for pair in value:
        key, item = pair if isinstance(pair, (list, tuple)) and len(pair) == 2 else (REST, pair)
        store(result, key, item, False)
    return result
