"""Ranges as the description has them, and where the parts of a string were written, with offsets
in bytes of UTF-8."""

from collections.abc import Callable

from airpact_reader.patterns import lazy
from airpact_reader.source import text
from airpact_reader.source.positions import Range

_EXTENSION = lazy(r"\.\w+\Z")

_numbers: dict[str, int] = {}


def number_files(paths: list[str]) -> None:
    """Has ranges give these files by their index. Paths would be half of all that is printed."""
    _numbers.clear()
    _numbers.update((path, number) for number, path in enumerate(paths))


def encoded(where: Range | None) -> tuple[object, ...]:
    if where is None:
        return ()
    file, line, column, end_line, end_column = where
    return _numbers.get(file, file), line, column, end_line, end_column


def is_plain(value: str) -> bool:
    """Whether it can be neither a template nor the name of one."""
    return "{" not in value and not ("." in value and _EXTENSION.search(value))


def _byte_counter(value: str) -> Callable[[int], int]:
    """A function from offsets in characters, which must ascend, to offsets in bytes."""
    if value.isascii():
        return int
    characters = size = 0

    def count(offset: int) -> int:
        nonlocal characters, size
        assert offset >= characters
        size += len(value[characters:offset].encode(errors="replace"))
        characters = offset
        return size

    return count


def segments(value: str, is_exact: bool = False) -> list[tuple[object, ...]]:
    """The string's segments. Unless `is_exact`, plain text gets just one, to save time."""
    count = _byte_counter(value)
    if is_plain(value) and not is_exact:
        where = first(value)
        return [(0, count(len(value)), False, *encoded(where))] if where else []
    return [
        (count(start), count(end), is_copied, _numbers.get(file, file), line, column, last, stop)
        for start, end, is_copied, (file, line, column, last, stop) in text.segments(value)
    ]


def formatted(value: str) -> list[list[int]]:
    """What an f-string or str.format worked on. It makes a difference only to braces."""
    if "{" not in value:
        return []
    count = _byte_counter(value)
    spans: list[list[int]] = []
    for start, end in text.formatted_spans(value):
        if spans and spans[-1][1] == count(start):
            spans[-1][1] = count(end)
        else:
            spans.append([count(start), count(end)])
    return spans


def first(value: str) -> Range | None:
    """The first literal that has a part in the string."""
    origin = text.first_origin(value)
    return origin.range if origin else None
