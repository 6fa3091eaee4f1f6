"""The folders of this repository in which a DAG's template files are looked for."""

import contextlib
import os
import re

from airpact_reader.description.fields import DagString
from airpact_reader.python import strings
from airpact_reader.source import files, text
from airpact_reader.state.frames import Call
from airpact_reader.state.model import Dag
from airpact_reader.state.values import is_scalar

_FILE_NAME = re.compile(r"\w[\w/.-]{0,200}\.\w+")


def _folder_here(path: str, home: str) -> str | None:
    """The folder of the repository that a deployment's path most likely stands for."""
    parts = [part for part in path.rpartition(text.HOLE_END)[2].split("/") if part not in ("", ".")]
    for start in range(len(parts)):
        for folder in files.ancestors(home)[:4]:
            if files.is_folder(candidate := os.path.join(folder, *parts[start:])):
                return candidate
    return None


def _holds_any(folder: str, names: list[str]) -> bool:
    """Whether it has a file of one of these names, or nearly, which confirms `_folder_here`."""
    import difflib  # slow to load, and seldom needed

    for name in names:
        parent, base = os.path.split(os.path.join(folder, name))
        with contextlib.suppress(OSError):
            if difflib.get_close_matches(base, files.list_folder(parent), cutoff=0.9):
                return True
    return False


def describe(dag: Dag, site: Call, found: list[DagString]) -> dict[str, object]:
    """The folders, and whether a file that is in none may still be found in production."""
    defining = [site.state.source.path, *([dag.range.file] if dag.range else [])]
    folders = [os.path.dirname(file) for file in defining]
    given = dag.names.get("template_searchpath") or []
    is_open = dag.has_hidden_settings and not given
    for entry in given if isinstance(given, list | tuple) else [given]:
        path = strings.to_text(entry)
        if os.path.isabs(path) and is_scalar(path) and files.is_folder(path):
            folders.append(os.path.normpath(path))
        else:
            here = _folder_here(path, folders[0])
            folders += filter(None, [here])
            names = [one.text for one in found if _FILE_NAME.fullmatch(one.text)]
            is_open |= not (here and _holds_any(here, names))
    return {"folders": list(dict.fromkeys(folders)), "open": is_open}
