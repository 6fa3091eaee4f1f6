"""Where each character of a string literal stands in its file.

The syntax tree gives only a literal's two ends. Between them lie quotes, escapes, comments between
adjacent literals, and an f-string's fields and doubled braces.
"""

import ast
import bisect
import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from airpact_adapters.dags.sources import Lines, Place, Source

_OPENING = re.compile(r"""(?:[\s\\]|#[^\n]*)*([A-Za-z]{0,2})("{3}|'{3}|["'])""")
# Where the value and the file may part, by the kind of quote and by whether it is an f-string.
_SPECIAL = {
    (quote, is_formatted): re.compile(rf"[\\{quote}{'{}' * is_formatted}]")
    for quote in "'\""
    for is_formatted in (False, True)
}
_ESCAPE = re.compile(
    r"""\\(?:N\{[^}]*\}|x\w{2}|u\w{4}|U\w{8}|[0-7]{1,3}|[\n\\'"abfnrtv])""", re.ASCII
)
_FIELD_PART = re.compile(r"""[{}]|"[^"\n]*"|'[^'\n]*'""")


class _Run(NamedTuple):
    """From here on, the value and the file hold the same characters."""

    in_value: int
    in_file: int
    is_formatted: bool


class Literal:
    """A string literal. An f-string's value is here that of its constant parts, joined."""

    def __init__(self, source: Source, node: ast.expr) -> None:
        self.source = source
        self.node = node

    @property
    def start(self) -> Place:
        return self.source.place(self.node)

    def places(self, start: int, end: int) -> Iterator[tuple[int, Place]]:
        """The place of the value's character `start`, and of each jump before `end`."""
        for in_value, in_file, _ in self._runs[
            self._run_index(start) : self._run_index(end - 1) + 1
        ]:
            offset = max(start, in_value)
            yield offset, self.source.place_at(in_file + offset - in_value)

    def is_formatted(self, offset: int) -> bool:
        """Whether that character was written in an f-string."""
        return self._runs[self._run_index(offset)].is_formatted

    def _run_index(self, offset: int) -> int:
        return bisect.bisect_left(self._runs, (offset + 1,)) - 1

    @property
    def _runs(self) -> list[_Run]:
        return _runs_of(self.source, self.node)


@functools.lru_cache(maxsize=256)  # a loop or a helper evaluates one literal many times
def _runs_of(source: Source, node: ast.expr) -> list[_Run]:
    at, end = source.span(node)
    runs = [_Run(0, at, False)]
    length = 0
    while opening := _OPENING.match(source.text, at, end):
        at, length = _scan(source.text, opening, length, runs)
    return runs


class WholeFile:
    """The text of a file that the DAG's own code reads."""

    def __init__(self, path: str, text: str) -> None:
        self.start = Place(path, 1, 1)
        self._lines = Lines(path, text)

    def places(self, start: int, end: int) -> Iterator[tuple[int, Place]]:
        yield start, self._lines.place_at(start)

    def is_formatted(self, offset: int) -> bool:
        return False


Origin = Literal | WholeFile


def _scan(text: str, opening: re.Match[str], length: int, runs: list[_Run]) -> tuple[int, int]:
    """Adds the runs of one quoted token. Gives its end, and the value's length by then."""
    prefix, quote = opening[1].lower(), opening[2]
    at, is_formatted = opening.end(), "f" in prefix
    runs.append(_Run(length, at, is_formatted))
    while special := _SPECIAL[quote[0], is_formatted].search(text, at):
        length += special.start() - at
        at = special.start()
        if text.startswith(quote, at):
            return at + len(quote), length
        taken, given = _measure(text, at, prefix)
        at, length = at + taken, length + given
        if taken != given:
            runs.append(_Run(length, at, is_formatted))
    return len(text), length


def _measure(text: str, at: int, prefix: str) -> tuple[int, int]:
    """How many characters the construct at `at` takes in the file, and gives to the value."""
    if text[at] == "\\":
        escape = _ESCAPE.match(text, at)
        if escape and "r" in prefix:
            return 2, 2
        return (len(escape[0]), int(escape[0] != "\\\n")) if escape else (1, 1)
    if text[at] not in "{}":
        return 1, 1
    if text.startswith(text[at] * 4, at):  # a Jinja delimiter: nothing points into its middle
        return 4, 2
    if text.startswith(text[at], at + 1):
        return 2, 1
    depth = 0
    for part in _FIELD_PART.finditer(text, at):
        depth += {"{": 1, "}": -1}.get(part[0], 0)
        if depth <= 0:
            return part.end() - at, 0
    return 1, 0
