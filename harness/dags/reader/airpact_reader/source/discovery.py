"""Finds the Python files to read, among and under the paths that the user names."""

import os
import re
from collections.abc import Iterator

from airpact_reader.source import files, ignore
from airpact_reader.source.files import UnreadableError


def _is_tooling(folder: str) -> bool:
    name = os.path.basename(folder)
    is_environment = os.path.exists(os.path.join(folder, "pyvenv.cfg"))
    return name.startswith(".") or name in files.PACKAGE_FOLDERS or is_environment


def python_files(paths: list[str], ignores_by_regex: bool) -> Iterator[str]:
    """The files among and under `paths`, each once however many links lead to it.

    A zip archive of modules and a folder that cannot be listed are among them, to be reported.
    """
    seen: set[str] = set()
    pending: list[tuple[str, str, list[ignore.Pattern]]] = [
        (path, path, []) for path in reversed(paths)
    ]
    while pending:
        path, root, ignored = pending.pop()
        real = os.path.realpath(path)
        if real in seen:
            continue
        seen.add(real)
        if not files.can_list(path):
            yield path
            continue
        ignored = ignored + ignore.patterns_in(path)
        for entry in reversed(_entries(path, real)):
            if not ignore.is_ignored(entry, root, ignored, ignores_by_regex):
                pending.append((entry, root, ignored))


def _entries(folder: str, real: str) -> list[str]:
    """What is worth visiting in `folder`, whose path with links followed is `real`."""
    try:
        paths = [os.path.join(folder, name) for name in files.list_folder(folder)]
    except OSError as error:
        raise UnreadableError(f"cannot list {folder}: {error.strerror}") from None
    return [path for path in paths if _is_worth_visiting(path, real)]


def _is_worth_visiting(path: str, real_parent: str) -> bool:
    if not files.is_folder(path):
        return _may_be_source(path)
    if _is_tooling(path):
        return False
    # A link that leads back up is left out, lest it take in the whole disk.
    return not real_parent.startswith(os.path.join(os.path.realpath(path), ""))


def _python_files_in(folder: str) -> list[str]:
    """Those directly in the folder and not hidden; none if it cannot be listed."""
    try:
        names = files.list_folder(folder)
    except OSError:
        return []
    return [os.path.join(folder, name) for name in names if name.endswith(".py") and name[0] != "."]


def _may_be_source(path: str) -> bool:
    if os.path.basename(path).startswith((".#", "._")):  # Emacs's locks, and macOS's metadata
        return path.endswith(".py") and _mentions_airflow(path)
    return path.endswith(".py") or (path.endswith(".zip") and _may_hold_modules(path))


def _mentions_airflow(path: str) -> bool:
    try:
        return "airflow" in files.read_text(path).lower()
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
    folders = {above for path in templates for above in files.ancestors(os.path.dirname(path))[:4]}
    paths = [path for above in folders for path in _python_files_in(above)]
    paths += (above for above in folders if os.path.basename(above) == "dags")
    paths += filter(files.is_folder, (os.path.join(above, "dags") for above in folders))
    return list(python_files(sorted(paths), ignores_by_regex))
