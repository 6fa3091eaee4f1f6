"""The user's Python files: finding them, parsing each once, and resolving imports among them."""

import ast
import bisect
import contextlib
import fnmatch
import functools
import glob
import itertools
import os
import re
import sys
from collections.abc import Iterator
from importlib.util import decode_source
from typing import NamedTuple

LARGEST_FILE = 4 * 1024 * 1024
_SKIPPED_FOLDERS = ("__pycache__", "node_modules", "site-packages")
_IMPORT_FOLDERS = ("", "dags", "plugins", "include", "src")


class UnreadableError(Exception):
    def __init__(self, reason: str, line: int = 1) -> None:
        super().__init__(reason)
        self.line = line


class Place(NamedTuple):
    file: str
    line: int
    column: int  # in characters, from 1


class Lines:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text

    @functools.cached_property
    def _line_starts(self) -> list[int]:
        return [0, *itertools.accumulate(len(line) + 1 for line in self.text.split("\n"))]

    def offset(self, line: int, byte_column: int) -> int:
        start = self._line_starts[line - 1]
        if self.text.isascii():
            return start + byte_column
        before = self.text[start : start + byte_column].encode()[:byte_column]
        return start + len(before.decode(errors="ignore"))

    def place_at(self, offset: int) -> Place:
        line = bisect.bisect_right(self._line_starts, offset)
        return Place(self.path, line, offset - self._line_starts[line - 1] + 1)


class Source(Lines):
    def __init__(self, path: str, text: str) -> None:
        super().__init__(path, text)
        self.tree = ast.parse(text)

    def span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        end = self.offset(node.end_lineno or node.lineno, node.end_col_offset or 0)
        return self.offset(node.lineno, node.col_offset), end

    def place(self, node: ast.expr | ast.stmt) -> Place:
        return self.place_at(self.offset(node.lineno, node.col_offset))


def read_text(path: str) -> str:
    try:
        if os.path.isdir(path):
            raise UnreadableError("the folder cannot be listed")
        if not os.path.isfile(path):
            raise UnreadableError("it is not a regular file")
        if path.endswith(".zip"):
            raise UnreadableError("the DAGs in a zip archive are not read")
        if os.path.getsize(path) > LARGEST_FILE:
            raise UnreadableError(f"the file is larger than {LARGEST_FILE >> 20} MiB")
        with open(path, "rb") as file:
            return decode_source(file.read())
    except (OSError, SyntaxError, ValueError, LookupError) as error:
        raise UnreadableError(f"Python cannot read the file: {error}") from None


def parse(path: str, text: str) -> Source:
    try:
        return Source(path, text)
    except SyntaxError as error:
        version = "{}.{}".format(*sys.version_info)
        raise UnreadableError(
            f"Python {version} cannot parse the file ({error.msg})",
            error.lineno or 1,
        ) from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise UnreadableError(f"Python cannot parse the file: {error}") from None


@functools.lru_cache(maxsize=1024)
def load(path: str) -> Source:
    return parse(path, read_text(path))


@functools.cache
def ancestors(folder: str) -> tuple[str, ...]:
    """`folder` and those above it, as far as its repository reaches."""
    parent = os.path.dirname(folder)
    is_top = parent == folder or os.path.basename(parent) in _SKIPPED_FOLDERS
    if is_top or os.path.exists(os.path.join(folder, ".git")):
        return (folder,)
    return (folder, *ancestors(parent))


def module_at(base: str) -> str | None:
    """The file of the module at `base`, or its folder if it is a package without one."""
    for path in (os.path.join(base, "__init__.py"), base + ".py"):
        if os.path.isfile(path):
            return path
    return base if os.path.isdir(base) else None


def is_library(name: str) -> bool:
    """Whether the module is Airflow's or Python's, and so never the user's."""
    top = name.partition(".")[0]
    return top == "airflow" or top in sys.stdlib_module_names


@functools.cache
def find_module(name: str, folder: str) -> str | None:
    """Where `import name` leads from a file in `folder`, if to the user's own code."""
    parts = name.split(".")
    roots = itertools.product(ancestors(folder)[:6], _IMPORT_FOLDERS)
    found = [path for root in roots if (path := module_at(os.path.join(*root, *parts)))]
    return min(found, key=os.path.isdir, default=None)


class _Ignored(NamedTuple):
    folder: str
    pattern: str

    def covers(self, path: str) -> bool:
        """As a line of .gitignore does, whether or not it starts with `!`."""
        pattern = self.pattern.removeprefix("!")
        if pattern.endswith("/") and not os.path.isdir(path):
            return False
        pattern = pattern.rstrip("/")
        parts = pattern.lstrip("/").split("/") if "/" in pattern else ["**", pattern]
        return _glob_matches(parts, os.path.relpath(path, self.folder).split("/"))


def _glob_matches(parts: list[str], names: list[str]) -> bool:
    if not parts or not names:
        return not parts and not names
    if parts[0] == "**" and len(parts) > 1:
        return any(_glob_matches(parts[1:], names[start:]) for start in range(len(names)))
    is_match = fnmatch.fnmatchcase(names[0], parts[0])
    return parts == ["**"] or (is_match and _glob_matches(parts[1:], names[1:]))


def _is_ignored(path: str, root: str, rules: list[_Ignored], as_regex: bool) -> bool:
    """The last glob that matches decides. A regex sees the path from the DAG folder, `root`."""
    for rule in reversed(rules):
        if not as_regex and rule.covers(path):
            return not rule.pattern.startswith("!")
        with contextlib.suppress(re.error):
            if as_regex and re.search(rule.pattern, os.path.relpath(path, root)):
                return True
    return False


def _ignored_in(folder: str) -> list[_Ignored]:
    try:
        lines = read_text(os.path.join(folder, ".airflowignore")).splitlines()
    except UnreadableError:
        return []
    patterns = (line.partition("#")[0].strip() for line in lines)
    return [_Ignored(folder, pattern) for pattern in patterns if pattern]


def _is_tooling(folder: str) -> bool:
    name = os.path.basename(folder)
    is_environment = os.path.exists(os.path.join(folder, "pyvenv.cfg"))
    return name.startswith(".") or name in _SKIPPED_FOLDERS or is_environment


def python_files(paths: list[str], ignores_by_regex: bool) -> Iterator[str]:
    """The files among and under `paths`, each once however many links lead to it.

    A zip archive of modules and a folder that cannot be listed are among them, to be reported.
    """
    seen: set[str] = set()
    pending: list[tuple[str, str, list[_Ignored]]] = [(path, path, []) for path in reversed(paths)]
    while pending:
        path, root, ignored = pending.pop()
        real = os.path.realpath(path)
        if real in seen:
            continue
        seen.add(real)
        if not (os.path.isdir(path) and os.access(path, os.R_OK | os.X_OK)):
            yield path
            continue
        ignored = ignored + _ignored_in(path)
        for entry in _entries(path, real):
            if not _is_ignored(entry, root, ignored, ignores_by_regex):
                pending.append((entry, root, ignored))


def _entries(folder: str, real: str) -> list[str]:
    """Last first. A link that leads back up is left out, lest it take in the whole disk."""
    try:
        paths = [os.path.join(folder, name) for name in sorted(os.listdir(folder), reverse=True)]
    except OSError as error:
        raise UnreadableError(f"cannot list {folder}: {error.strerror}") from None
    return [
        path
        for path in paths
        if (
            not _is_tooling(path) and not real.startswith(os.path.join(os.path.realpath(path), ""))
            if os.path.isdir(path)
            else _may_be_source(path)
        )
    ]


def _may_be_source(path: str) -> bool:
    if os.path.basename(path).startswith((".#", "._")):  # Emacs's locks, and macOS's metadata
        return path.endswith(".py") and _mentions_airflow(path)
    return path.endswith(".py") or (path.endswith(".zip") and _may_hold_modules(path))


def _mentions_airflow(path: str) -> bool:
    try:
        return "airflow" in read_text(path).lower()
    except UnreadableError:
        return False


def _may_hold_modules(archive: str) -> bool:
    """Airflow imports the modules at the top of an archive."""
    import zipfile  # slow to load, and seldom needed

    try:
        if not os.path.isfile(archive):
            return True
        with zipfile.ZipFile(archive) as opened:
            return any(re.fullmatch(r"[^/]+\.pyc?", name) for name in opened.namelist())
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return True


def files_around(templates: list[str], ignores_by_regex: bool) -> list[str]:
    """The Python files whose tasks may use these template files: those in the folders above each,
    and all of a folder `dags` there."""
    folders = {above for path in templates for above in ancestors(os.path.dirname(path))[:4]}
    paths = [path for above in folders for path in glob.glob(glob.escape(above) + "/*.py")]
    paths += (above for above in folders if os.path.basename(above) == "dags")
    paths += filter(os.path.isdir, (os.path.join(above, "dags") for above in folders))
    return list(python_files(sorted(paths), ignores_by_regex))
