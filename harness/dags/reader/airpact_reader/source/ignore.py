"""Which files .airflowignore excludes: by globs on Airflow 3, by regular expressions on 2."""

import contextlib
import fnmatch
import os
import re
from typing import NamedTuple

from airpact_reader.source import files
from airpact_reader.source.files import UnreadableError


class Pattern(NamedTuple):
    """A line of the .airflowignore in `folder`."""

    folder: str
    pattern: str

    def covers(self, path: str) -> bool:
        """Whether it matches the path as a line of .gitignore would, leaving aside any `!`."""
        pattern = self.pattern.removeprefix("!")
        if pattern.endswith("/") and not files.is_folder(path):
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


def is_ignored(path: str, root: str, rules: list[Pattern], as_regex: bool) -> bool:
    """Whether Airflow skips the path.

    The last glob that matches decides. A regex sees the path from the DAG folder, `root`.
    """
    for rule in reversed(rules):
        if not as_regex and rule.covers(path):
            return not rule.pattern.startswith("!")
        with contextlib.suppress(re.error):
            if as_regex and re.search(rule.pattern, os.path.relpath(path, root)):
                return True
    return False


def patterns_in(folder: str) -> list[Pattern]:
    try:
        lines = files.read_text(os.path.join(folder, ".airflowignore")).splitlines()
    except UnreadableError:
        return []
    patterns = (line.partition("#")[0].strip() for line in lines)
    return [Pattern(folder, pattern) for pattern in patterns if pattern]
