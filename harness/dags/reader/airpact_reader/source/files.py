"""Reads the user's files: from the overlay of those given as text, or else from the disk.

Ask here, not `os.path`, whether a file exists. Answers are cached here and in other modules, so the
overlay is set once, before its files are first asked about.
"""

import functools
import os
import re
import sys
from importlib.util import decode_source

from airpact_reader.source.positions import Source

LARGEST_FILE = 4 * 1024 * 1024
PACKAGE_FOLDERS = ("__pycache__", "node_modules", "site-packages")  # never the team's own code

_overlay: dict[str, str] = {}
_overlay_folders: dict[str, set[str]] = {}  # the entries that the overlay's paths imply


class UnreadableError(Exception):
    """A file cannot be read or parsed. The message is the cause."""

    def __init__(self, reason: str, line: int = 1) -> None:
        super().__init__(reason)
        self.line = line


class UnparsableError(UnreadableError):
    """A file was read, but is not Python that this interpreter can parse."""


def set_overlay(texts: dict[str, str]) -> None:
    """Makes each text stand for the file at its path, which is absolute and normalised."""
    _overlay.clear()
    _overlay_folders.clear()
    for path, given in texts.items():
        assert os.path.isabs(path)
        # As Python reads a file: without its byte order mark, and with plain line ends.
        _overlay[path] = re.sub(r"\r\n?", "\n", given.removeprefix("\ufeff"))
        while (folder := os.path.dirname(path)) != path:
            _overlay_folders.setdefault(folder, set()).add(os.path.basename(path))
            path = folder


def _given_text(path: str) -> str | None:
    return _overlay.get(os.path.normpath(path)) if _overlay else None


def _given_entries(folder: str) -> set[str]:
    return _overlay_folders.get(os.path.normpath(folder), set()) if _overlay else set()


def is_file(path: str) -> bool:
    return _given_text(path) is not None or os.path.isfile(path)


def is_folder(path: str) -> bool:
    return bool(_given_entries(path)) or os.path.isdir(path)


def can_list(path: str) -> bool:
    if os.path.isdir(path):
        return os.access(path, os.R_OK | os.X_OK)
    return bool(_given_entries(path))


def list_folder(folder: str) -> list[str]:
    """The names in a folder, sorted. Raises OSError as os.listdir does."""
    given = _given_entries(folder)
    if given and not os.path.isdir(folder):
        return sorted(given)
    return sorted(given.union(os.listdir(folder)))


def _check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise UnreadableError(f"the file is larger than {LARGEST_FILE >> 20} MiB")


def read_text(path: str) -> str:
    """The file's text, decoded as Python decodes source. Raises UnreadableError."""
    if (given := _given_text(path)) is not None:
        _check_size(len(given))
        return given
    try:
        if os.path.isdir(path):
            raise UnreadableError("the folder cannot be listed")
        if not os.path.isfile(path):
            raise UnreadableError("it is not a regular file")
        if path.endswith(".zip"):
            raise UnreadableError("the DAGs in a zip archive are not read")
        _check_size(os.path.getsize(path))
        with open(path, "rb") as file:
            return decode_source(file.read())
    except (OSError, SyntaxError, ValueError, LookupError) as error:
        raise UnreadableError(f"Python cannot read the file: {error}") from None


def parse(path: str, text: str) -> Source:
    try:
        return Source(path, text)
    except SyntaxError as error:
        version = "{}.{}".format(*sys.version_info)
        raise UnparsableError(
            f"Python {version} cannot parse the file ({error.msg})",
            error.lineno or 1,
        ) from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise UnparsableError(f"Python cannot parse the file: {error}") from None


@functools.lru_cache(maxsize=1024)
def load(path: str) -> Source:
    """Parses a module once, however many DAG files import it."""
    return parse(path, read_text(path))


@functools.cache
def ancestors(folder: str) -> tuple[str, ...]:
    """`folder` and those above it, as far as its repository reaches."""
    parent = os.path.dirname(folder)
    is_top = parent == folder or os.path.basename(parent) in PACKAGE_FOLDERS
    if is_top or os.path.exists(os.path.join(folder, ".git")):
        return (folder,)
    return (folder, *ancestors(parent))
