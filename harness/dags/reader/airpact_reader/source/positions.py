"""Positions in a file: from offsets and syntax nodes to lines and columns."""

import ast
import bisect
import functools
import itertools
import operator
import os
from collections.abc import Callable
from typing import NamedTuple


class Range(NamedTuple):
    """Lines and columns count from 1, columns in characters. The end is past the last character."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int


# As Range._make, in a third of the time: there is a range for nearly every literal.
new_range: Callable[[tuple[str, int, int, int, int]], Range] = functools.partial(
    tuple.__new__, Range
)


class Lines:
    """A file's text, whose lines all end in a line feed."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self._lines = text.split("\n")

    @functools.cached_property
    def _starts(self) -> list[int]:
        """The offset of each line. Most files never need them."""
        lengths = itertools.accumulate(map(len, self._lines), initial=0)
        return [*map(operator.add, lengths, itertools.count())]  # and their line feeds

    def column(self, line: int, byte_column: int) -> int:
        """How many characters stand before a position as `ast` gives it, which counts bytes."""
        text = self._lines[line - 1]
        if text.isascii():
            return byte_column if byte_column < len(text) else len(text)
        return len(text[:byte_column].encode()[:byte_column].decode(errors="ignore"))

    def offset(self, line: int, byte_column: int) -> int:
        """The offset in the text of such a position."""
        return self._starts[line - 1] + self.column(line, byte_column)

    def range_of(self, start: int, end: int) -> Range:
        """The range between two offsets in the text."""
        starts = self._starts
        if end < start:  # before 3.12, Python misplaces some nodes inside an f-string
            end = start
        first = bisect.bisect_right(starts, start)
        last = bisect.bisect_right(starts, end, first)
        return new_range(
            (self.path, first, start - starts[first - 1] + 1, last, end - starts[last - 1] + 1)
        )


class Source(Lines):
    """A Python file, with its syntax tree."""

    def __init__(self, path: str, text: str) -> None:
        super().__init__(path, text)
        self.folder = os.path.dirname(path)
        self.tree = ast.parse(text)
        self.constants: dict[ast.AST, object] = {}  # the value of each literal, once evaluated
        self._ranges: dict[ast.AST, Range] = {}
        self._code: dict[ast.AST, str] = {}

    def span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        """The offsets at which the node starts and ends."""
        end = self.offset(node.end_lineno or node.lineno, node.end_col_offset or 0)
        return self.offset(node.lineno, node.col_offset), end

    def range(self, node: ast.expr | ast.stmt) -> Range:
        if found := self._ranges.get(node):
            return found
        line, end_line = node.lineno, node.end_lineno or node.lineno
        start, end = node.col_offset, node.end_col_offset or 0
        text = self._lines[line - 1]
        if not (end_line == line and start <= end <= len(text) and text.isascii()):
            start, end = self.column(line, start), self.column(end_line, end)
            if end_line == line and end < start:  # misplaced, as in `range_of`
                end = start
        found = self._ranges[node] = new_range((self.path, line, start + 1, end_line, end + 1))
        return found

    def code_of(self, node: ast.expr | ast.stmt) -> str:
        if node not in self._code:
            start, end = self.span(node)
            self._code[node] = self.text[start:end]
        return self._code[node]
