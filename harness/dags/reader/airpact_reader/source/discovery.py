"""Finds the files that may hold DAGs, among and under the paths that the user names."""

import os
from collections.abc import Iterator

from airpact_reader.source import files, ignore
from airpact_reader.source.files import UnreadableError

YAML_EXTENSIONS = (".yml", ".yaml")
DATA_EXTENSIONS = (*YAML_EXTENSIONS, ".json", ".toml", ".ini")
_EXTENSIONS = (".py", ".zip", *DATA_EXTENSIONS)


def files_under(paths: list[str]) -> Iterator[str]:
    """The Python and data files among and under `paths`, and the modules of zip archives, each
    once however many links lead to it. What cannot be opened is among them, to be reported."""
    seen: set[str] = set()
    for path in paths:
        for file in _visit(path, os.path.realpath(path), path, [], seen):
            yield from _modules_in(file) if file.endswith(".zip") else [file]


def _visit(
    path: str, real: str, dag_folder: str, patterns: list[ignore.Pattern], seen: set[str]
) -> Iterator[str]:
    """`real` is the path with links followed. A folder `dags` is taken for Airflow's DAG folder."""
    if real in seen:
        return
    seen.add(real)
    if not files.can_list(path):
        yield path
        return
    if os.path.basename(path) == "dags" != os.path.basename(dag_folder):
        dag_folder = path
    entries = _entries(path)
    if any(name == ".airflowignore" for name, _, _ in entries):
        patterns = patterns + ignore.patterns_in(path, dag_folder)
    start, real_start = os.path.join(path, ""), os.path.join(real, "")
    for name, is_folder, is_link in entries:
        if not (is_folder or name.endswith(_EXTENSIONS)):
            continue
        inner = start + name
        target = os.path.realpath(inner) if is_link else real_start + name
        if patterns and ignore.is_ignored(inner, is_folder, patterns):
            continue
        if not is_folder:
            if target not in seen and not _is_litter(inner, name):
                seen.add(target)
                yield inner
        # A link that leads back up is left out, lest it take in the whole disk.
        elif not _is_tooling(inner, name) and not real.startswith(os.path.join(target, "")):
            yield from _visit(inner, target, dag_folder, patterns, seen)


def _entries(folder: str) -> list[files.Entry]:
    try:
        return files.entries_in(folder)
    except OSError as error:
        raise UnreadableError(f"cannot list {folder}: {error.strerror}") from None


def _is_tooling(folder: str, name: str) -> bool:
    if name.startswith(".") or name in files.PACKAGE_FOLDERS:
        return True
    return os.path.exists(os.path.join(folder, "pyvenv.cfg"))


def _is_litter(path: str, name: str) -> bool:
    """Whether it is one of Emacs's locks, or macOS's metadata."""
    return name.startswith((".#", "._")) and not passes_safe_mode(files.head(path))


def passes_safe_mode(content: bytes) -> bool:
    """Whether Airflow would import a Python file with this content, to look for DAGs."""
    lower = content.lower()
    return b"airflow" in lower and (b"dag" in lower or b"asset" in lower)


def _modules_in(archive: str) -> list[str]:
    """Airflow imports the modules at the top of an archive. Gives the archive itself if it cannot
    be opened, or if some of them are only compiled."""
    try:
        names = [name for name in files.mount(archive) if "/" not in name]
    except UnreadableError:
        return [archive]
    modules = [os.path.join(archive, name) for name in names if name.endswith(".py")]
    is_compiled = any(name.endswith(".pyc") and name[:-1] not in names for name in names)
    return [*modules, archive] if is_compiled else modules


def _python_files_in(folder: str) -> list[str]:
    """Those directly in the folder and not hidden; none if it cannot be listed."""
    try:
        names = files.list_folder(folder)
    except OSError:
        return []
    return [os.path.join(folder, name) for name in names if name.endswith(".py") and name[0] != "."]


def files_around(named: list[str]) -> list[str]:
    """The files whose tasks may use these: the Python files in the folders above each, all of a
    folder `dags` there, and those of them that may be DAGs themselves."""
    folders = {above for path in named for above in files.ancestors(os.path.dirname(path))[:4]}
    paths = [path for above in folders for path in _python_files_in(above)]
    paths += (above for above in folders if os.path.basename(above) == "dags")
    paths += filter(files.is_folder, (os.path.join(above, "dags") for above in folders))
    return list(files_under([*(x for x in named if x.endswith(DATA_EXTENSIONS)), *sorted(paths)]))
