"""Which files .airflowignore excludes: by globs on Airflow 3, by regular expressions on 2.

Airflow's globs are close to Git's, but a pattern with no inner slash sees only the last name of a
path, and one with such a slash also matches all that lies below a match.
"""

import contextlib
import os
import re
from typing import NamedTuple

from airpact_reader.patterns import lazy
from airpact_reader.source import files
from airpact_reader.source.files import UnreadableError

_GLOB_PART = lazy(r"\\(?P<escaped>.)|\[(?P<negation>[!^]?)(?P<set>.[^\]]*)\]|\*+|.")

_is_by_regex = False


class Pattern(NamedTuple):
    """A line of an .airflowignore."""

    regex: re.Pattern[str]
    folder: str | None  # it sees the path from there, or else only the last name
    excludes: bool = True
    needs_folder: bool = False


def set_syntax(is_by_regex: bool) -> None:
    global _is_by_regex
    _is_by_regex = is_by_regex


def _part_regex(part: re.Match[str]) -> str:
    if part["set"]:
        members = part["set"].replace("\\", "\\\\")
        return f"[^{members}]" if part["negation"] else f"[{members}]"
    if part[0] in ("[", "\\"):
        raise re.error("an open bracket or escape")
    wildcards = {"*": "[^/]*", "?": "[^/]"}
    return wildcards.get(part[0][0]) or re.escape(part["escaped"] or part[0])


def _name_regex(name: str) -> str:
    return "[^/]+" if name == "*" else _GLOB_PART.sub(_part_regex, name)


def _glob_regex(glob: str) -> str:
    """A regular expression for the start of a path. A folder's path ends in a slash."""
    *folders, last = (glob.removeprefix("/") if "/" in glob[:-1] else "**/" + glob).split("/")
    start = "".join("(?:.+/)?" if name == "**" else _name_regex(name) + "/" for name in folders)
    return f"^{start}" if last in ("", "**") else f"^{start}{_name_regex(last)}(?:/|$)"


def _glob(line: str, folder: str) -> Pattern:
    glob = line if line.endswith("\\ ") else line.rstrip()
    if glob.strip() in ("", "/", "!"):
        raise re.error("an empty pattern")
    is_anchored = line.startswith("/") or "/" in line.rstrip("/")
    excludes, glob = not glob.startswith("!"), glob.removeprefix("!")
    regex = re.compile(_glob_regex(glob))
    return Pattern(regex, folder if is_anchored else None, excludes, glob.endswith("/"))


def patterns_in(folder: str, dag_folder: str) -> list[Pattern]:
    """Those of the folder's .airflowignore. One that is not valid matches nothing."""
    try:
        lines = files.read_text(os.path.join(folder, ".airflowignore")).split("\n")
    except UnreadableError:
        return []
    patterns = []
    for line in filter(None, (re.sub(r"\s*#.*", "", line) for line in lines)):
        with contextlib.suppress(re.error):
            pattern = Pattern(re.compile(line), dag_folder) if _is_by_regex else _glob(line, folder)
            patterns.append(pattern)
    return patterns


def is_ignored(path: str, is_folder: bool, patterns: list[Pattern]) -> bool:
    """Whether Airflow skips the path. The last pattern that matches decides."""
    ending = "/" if is_folder and not _is_by_regex else ""
    for regex, folder, excludes, needs_folder in reversed(patterns):
        seen = path[len(folder) :].lstrip("/") if folder else os.path.basename(path)
        if (is_folder or not needs_folder) and regex.search(seen + ending):
            return excludes
    return False
