"""Text that has parts of the context pasted into it, and what Python's operations make of it.

A value is a flat list of pieces, so its size is easy to bound. Where it has alternatives, they
stand one after the other. A list or a dict has a `Key` before each of its items.
"""

import ast
import functools
import string
from collections.abc import Collection, Iterable
from typing import NamedTuple

from airpact_reader.description.context.paths import Path
from airpact_reader.patterns import lazy
from airpact_reader.source import text
from airpact_reader.source.positions import Source

MOST_PIECES = 400
_LONGEST_PATTERN = 65536
_PERCENT_FIELD = lazy(r"%(?:\((\w*)\))?[-+ #\d.]*(.)")
_FIELD_STEP = lazy(r"\.\w+|\w+")
_TEXT_SPEC = lazy(r"(.?[<>^])?[\d.]*s?")


class Place(NamedTuple):
    """Where something is written."""

    source: Source
    node: ast.expr | ast.stmt


class Paste(NamedTuple):
    """A part of the context, and the expression that reads it."""

    path: Path
    place: Place
    is_quoted: bool = False  # by `shlex`


class Key(NamedTuple):
    """The start of an item."""

    name: str
    depth: int = 0  # how many items are around it


Pieces = list[str | Paste | Key]  # nobody may change one

IN_LIST, SPREAD = Key(""), Key("**")
INDEX = "[0]"  # the step of a path for any number
UNKNOWN_TEXT = text.hole("value")
UNKNOWN: Pieces = [UNKNOWN_TEXT]
NUMBER: Pieces = [UNKNOWN_TEXT]  # known by its identity


def _has_dict(value: Pieces) -> bool:
    return any(type(piece) is Key and piece != IN_LIST for piece in value)


def _moved(piece: str | Paste | Key, levels: int) -> str | Paste | Key:
    return Key(piece.name, piece.depth + levels) if type(piece) is Key else piece


def _either(one: Pieces, other: Pieces) -> Pieces:
    if one is other or (len(one) == 1 and type(one[0]) is Paste and not pastes_in(other)):
        return one
    shared = 0
    while shared < min(len(one), len(other)) and one[shared] == other[shared]:
        shared += 1
    if shared < len(other) and _has_dict(one[shared:]):  # the rest is no part of its last item
        starts = (at for at, x in enumerate(other[: shared + 1]) if type(x) is Key and not x.depth)
        shared = max(starts, default=0)
    return (one + other[shared:])[:MOST_PIECES] if shared < len(other) else one


def either(values: Iterable[Pieces]) -> Pieces:
    """All the alternatives, with the start that they share given once."""
    return functools.reduce(_either, list(values) or [UNKNOWN])


def pastes_in(value: Pieces) -> list[Paste]:
    return [piece for piece in value if type(piece) is Paste]


def paths_in(*values: Pieces) -> set[Path]:
    """All but that of the whole context, which says nothing of any one value."""
    return {paste.path for value in values for paste in pastes_in(value) if paste.path}


def _is_within(path: Path, paths: Collection[Path]) -> bool:
    return any(path[: count + 1] in paths for count in range(len(path)))


def _hiding(hidden: set[Paste] | None, value: Pieces) -> Pieces:
    return [UNKNOWN_TEXT if piece in hidden else piece for piece in value] if hidden else value


def without(paths: Collection[Path], value: Pieces) -> Pieces:
    """The value, in which whatever is within those paths is not known."""
    hidden = {one for one in pastes_in(value) if _is_within(one.path, paths)} if paths else None
    return _hiding(hidden, value)


def without_owners(paths: Collection[Path], value: Pieces) -> Pieces:
    """The same, and nor is whatever holds one of them. A lone holder loses only those keys."""
    if len(value) == 1 and type(value[0]) is Paste:
        size = len(owner := value[0].path)
        keys = sorted({path[size] for path in paths if path[size:] and path[:size] == owner})
        return [*without(paths, value), *(x for key in keys for x in item(Key(key), UNKNOWN))]
    owners = {path[:count] for path in paths for count in range(len(path))}
    return _hiding({one for one in pastes_in(value) if one.path in owners}, without(paths, value))


def exact(value: Pieces) -> str | None:
    """Its text, if that is one known string."""
    only = value[0] if len(value) == 1 else None
    return only if isinstance(only, str) and not text.has_hole(only) else None


def as_text(value: Pieces) -> Pieces:
    return [" " if type(piece) is Key else piece for piece in value]


def quoted(value: Pieces) -> Pieces:
    """What `shlex.quote` gives, which is one word whatever text was around the pastes."""
    return [paste._replace(is_quoted=True) for paste in pastes_in(value)] or UNKNOWN


def is_collection(value: Pieces) -> bool:
    return any(type(piece) is Key for piece in value)


def item(key: Key, value: Pieces) -> Pieces:
    """One item of a list or a dict. A list of anything but dicts becomes text in it."""
    return [key, *([_moved(piece, 1) for piece in value] if _has_dict(value) else as_text(value))]


def entries(value: Pieces) -> list[tuple[Key, Pieces]]:
    """Its items. A part of the context may be any collection, so it is spread among them."""
    found: list[tuple[Key, Pieces]] = [(SPREAD, [])]
    for piece in value:
        if type(piece) is Key and not piece.depth:
            found.append((piece, []))
        else:
            found[-1][1].append(_moved(piece, -1))
    return [(key, one) for key, one in found if key != SPREAD or pastes_in(one)]


def elements(value: Pieces) -> list[Pieces]:
    """What a loop over it gives."""
    return [one if key in (IN_LIST, SPREAD) else [key.name] for key, one in entries(value)]


def listed(values: Iterable[Pieces]) -> Pieces:
    return [piece for value in values for piece in item(IN_LIST, value)]


def merged(first: Pieces, second: Pieces) -> Pieces:
    """`first | second`, of two dicts."""
    return [*first, SPREAD, *second]


def member(owner: Pieces, name: str | None, place: Place | None = None) -> Pieces:
    """What a key leads to, or an attribute with its dot. None stands for any key."""
    found = UNKNOWN
    for key, value in entries(owner):
        if key == SPREAD:
            steps = (name,) if name else ()
            inside: Pieces = [
                Paste((*one.path, *steps), place or one.place, one.is_quoted)
                for one in pastes_in(value)
            ]
            found = inside or found
        elif key.name == name:
            found = value
    return found


def at_index(owner: Pieces) -> Pieces:
    """What a number leads to. In a part of the context, that may be an item or a character."""
    if len(owner) == 1 and type(owner[0]) is Paste:
        return member(owner, INDEX)
    items = elements(owner)
    return items[0] if len(items) == 1 else UNKNOWN


def joined(separator: Pieces, value: Pieces) -> Pieces:
    parts = [piece for one in elements(value) for piece in (*separator, *one)]
    return parts[len(separator) :] or UNKNOWN


def replaced(value: Pieces, old: str, new: Pieces) -> Pieces:
    found: Pieces = []
    for piece in value:
        if len(found) > MOST_PIECES:
            break
        first, *others = piece.split(old, MOST_PIECES) if isinstance(piece, str) else [piece]
        found += [first, *(part for after in others for part in (*new, after))]
    return found


def _pattern_text(pattern: Pieces) -> str:
    whole = text.join([one if isinstance(one, str) else UNKNOWN_TEXT for one in pattern])
    return whole[:_LONGEST_PATTERN]


def is_text_spec(spec: str | None) -> bool:
    """Whether `format` takes a string under it."""
    return spec is not None and bool(_TEXT_SPEC.fullmatch(spec))


def percent(pattern: Pieces, given: Pieces) -> Pieces:
    """`pattern % given`."""
    items = iter(elements(given) if IN_LIST in given else [given])
    parts = _PERCENT_FIELD.split(_pattern_text(pattern), MOST_PIECES)
    found: Pieces = [parts[0]]
    for key, kind, after in zip(parts[1::3], parts[2::3], parts[3::3]):
        value: Pieces = ["%"]
        if kind != "%":
            value = member(given, key) if key else next(items, UNKNOWN)
        found += [*(as_text(value) if kind in "sra%" else UNKNOWN), after]
    return [*found, *pastes_in(pattern)] if len(parts) > 1 else UNKNOWN


def formatted(pattern: Pieces, args: list[Pieces], keywords: dict[str, Pieces]) -> Pieces:
    """`pattern.format(*args, **keywords)`. What is spread is the keyword `**`."""
    given = {str(at): value for at, value in enumerate(args)} | keywords
    try:
        fields = list(string.Formatter().parse(_pattern_text(pattern)))[:MOST_PIECES]
    except ValueError:
        return UNKNOWN
    found: Pieces = []
    numbers = map(str, range(len(fields)))
    for before, field, spec, _ in fields:
        found.append(before)
        if field is None:
            continue
        if field[:1] in ".[":
            field = next(numbers) + field
        name, *steps = _FIELD_STEP.findall(field) or [UNKNOWN_TEXT]
        value = given[name] if name in given else member(given.get("**", []), name)
        found += as_text(functools.reduce(member, steps, value)) if is_text_spec(spec) else UNKNOWN
    return [*found, *pastes_in(pattern)]
