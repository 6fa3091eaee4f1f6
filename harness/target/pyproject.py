"""pyproject.py FILE <TEXT: prints the table [tool.airpact] for harness/target/pyproject.c.

The table is printed as JSON, which is YAML too, with one value on each line. Before it comes a line
of numbers: for each of those lines, the line of FILE that it came from.
"""

import json
import re
import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

# A string of either kind, a bare key, or a comment.
WORD = re.compile(r"""(?:"((?:[^"\\]|\\.)*)"?)|'([^']*)'?|([\w-]+)|#.*""")

Index = defaultdict[str, list[int]]


def index_words(text: str) -> Index:
    """The lines on which each key or item is written, since tomllib keeps no positions."""
    index: Index = defaultdict(list)
    for number, line in enumerate(text.split("\n"), 1):
        for word in WORD.finditer(line):
            if word.lastindex:
                index[word[word.lastindex]].append(number)
    return index


def find_line(index: Index, word: str, start: int) -> int:
    """The first line from `start` that has the word, or else `start`."""
    lines = index[word]
    at = bisect_left(lines, start)
    return lines[at] if at < len(lines) else start


def rows(index: Index, label: str, value: object, line: int) -> Iterator[tuple[int, str]]:
    """Each line of JSON for a value that is at `line`, with the line that it came from."""
    if isinstance(value, dict):
        yield line, label + "{"
        for key, member in value.items():
            name = json.dumps(key, ensure_ascii=False)
            yield from rows(index, f"{name}: ", member, find_line(index, key, line))
        yield line, "},"
    elif isinstance(value, list):
        yield line, label + "["
        for item in value:
            yield from rows(index, "", item, find_line(index, str(item), line))
        yield line, "],"
    elif isinstance(value, Decimal):  # as it is written, since the version 3.10 is not 3.1
        yield line, f"{label}{value},"
    else:
        yield line, label + json.dumps(value, ensure_ascii=False, default=str) + ","


def main(path: str) -> None:
    try:
        text = sys.stdin.buffer.read().decode("utf-8-sig")
        tools = tomllib.loads(text, parse_float=Decimal).get("tool", {})
    except UnicodeDecodeError as error:
        sys.exit(f"{path}: {error.reason} at byte {error.start}; save the file as UTF-8")
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        sys.exit(f"{path}:{line[1] if line else len(text.splitlines())}: not valid TOML: {error}")
    index = index_words(text)
    start = min(set(index["tool"]) & set(index["airpact"]), default=find_line(index, "tool", 1))
    table = tools.get("airpact", {}) if isinstance(tools, dict) else None
    if not isinstance(table, dict):
        sys.exit(f"{path}:{start}: tool.airpact must be a table")
    numbers, parts = zip(*rows(index, "", table, start), strict=True)
    output = " ".join(map(str, numbers)) + "\n" + "\n".join(parts).removesuffix(",")
    sys.stdout.buffer.write(output.encode())


main(sys.argv[1])
