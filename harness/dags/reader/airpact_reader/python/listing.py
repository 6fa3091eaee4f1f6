"""glob, listdir and their like, over the folders of the repository.

What is not in the repository is not known, and neither is an empty result: the deployment may have
files that the repository lacks.
"""

import fnmatch
import os
from collections.abc import Callable, Iterator

from airpact_reader.patterns import lazy
from airpact_reader.python import strings
from airpact_reader.source import deployment, files
from airpact_reader.state.frames import Call, Native
from airpact_reader.state.values import External, FilePath, Instance, Unknown, is_scalar, truth

_MOST_NAMES = 2000  # that one call looks at; a larger folder holds data, not configuration
_FIRST_WILDCARD = lazy(r"[^/]*[*?[]")


class _TooManyError(Exception):
    pass


def _matches(folder: str, names: list[str], seen: list[str]) -> Iterator[str]:
    """The paths below `folder` that the names of a pattern lead to. `seen` counts the work."""
    if not names:
        yield folder
        return
    entries = files.entries_in(folder) if files.can_list(folder) else []
    seen += (name for name, _, _ in entries)
    if len(seen) > _MOST_NAMES:
        raise _TooManyError
    if names[0] == "**":
        yield from _matches(folder, names[1:] or ["*"], seen)
    for name, is_folder, is_link in entries:
        if name.startswith(".") or name in files.PACKAGE_FOLDERS:
            continue
        if names[0] == "**":
            if is_folder and not is_link:
                yield from _matches(os.path.join(folder, name), names, seen)
        elif fnmatch.fnmatchcase(name, names[0]):
            yield from _matches(os.path.join(folder, name), names[1:], seen)


def _found(site: Call, folder: object, pattern: object, wrap: Callable[[str], object]) -> object:
    here = deployment.find(strings.to_text(folder), site.state.source.path)
    if not here or not isinstance(pattern, str) or not is_scalar(pattern):
        return Unknown()
    seen: list[str] = []
    try:
        paths = list(_matches(here, [x for x in pattern.split("/") if x not in ("", ".")], seen))
    except (_TooManyError, OSError):
        paths = []
    site.state.spend(len(seen))
    return [wrap(path) for path in paths] or Unknown()


def _glob(site: Call) -> object:
    whole = strings.to_text(site.argument(0, "pathname"))
    wildcard = _FIRST_WILDCARD.search(whole)
    if not wildcard or "root_dir" in site.kwargs:
        return Unknown()
    pattern = whole[wildcard.start() :]
    if truth(site.kwargs.get("recursive")) is False:
        pattern = pattern.replace("**", "*")
    return _found(site, whole[: wildcard.start()], pattern, str)


def _directory_entry(path: str) -> object:
    members = {name: member(path, name) for name in ("is_file", "is_dir")}
    return Instance(
        External("os.DirEntry"), {"name": os.path.basename(path), "path": path} | members
    )


def _walk(site: Call) -> object:
    paths = _found(site, site.argument(0, "top"), "**/*", str)
    if not isinstance(paths, list):
        return paths
    folders: dict[str, tuple[list[str], list[str]]] = {}
    for path in paths:
        folder, name = os.path.split(path)
        folders.setdefault(folder, ([], []))[not files.is_folder(path)].append(name)
    return [(folder, *names) for folder, names in folders.items()]


def _is(test: Callable[[str], bool], site: Call, path: object) -> object:
    """True or False for a path that the repository has. The deployment may have any other."""
    whole = strings.to_text(path)
    is_here = deployment.find(whole, site.state.source.path) == os.path.normpath(whole)
    return test(whole) if is_here else Unknown()


def member(path: str, name: str) -> object:
    """Those methods of a pathlib.Path that look at its folder; None for any other name."""
    if name == "iterdir":
        return Native(lambda site: _found(site, path, "*", FilePath))
    if name == "glob":
        return Native(lambda site: _found(site, path, site.argument(0, "pattern"), FilePath))
    if name == "rglob":
        return Native(
            lambda site: _found(site, path, "**/" + strings.to_text(site.argument(0)), FilePath)
        )
    if name in ("is_file", "is_dir"):
        test = files.is_file if name == "is_file" else files.is_folder
        return Native(lambda site: _is(test, site, path))
    return None


FUNCTIONS: dict[str, Callable[[Call], object]] = {
    "glob.glob": _glob,
    "glob.iglob": _glob,
    "os.listdir": lambda site: _found(site, site.argument(0, "path"), "*", os.path.basename),
    "os.scandir": lambda site: _found(site, site.argument(0, "path"), "*", _directory_entry),
    "os.walk": _walk,
    "os.path.isfile": lambda site: _is(files.is_file, site, site.argument(0)),
    "os.path.isdir": lambda site: _is(files.is_folder, site, site.argument(0)),
}
