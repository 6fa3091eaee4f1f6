"""Makes an interpreter into the scenario's image.

`environment` is for the adapter. It makes every Python that starts under it, the runtime's own
children too, call `prepare` before anything else.
"""

import importlib.machinery
import importlib.util
import os
import sys
from pathlib import Path
from typing import Any

from airpact_adapters.isolation import limit_memory
from airpact_adapters.scenario import Image

_HIDDEN = "AIRPACT_HIDDEN"
_STARTUP = str(Path(__file__).absolute().with_name("startup"))


def hidden_packages(image: Image) -> list[str]:
    return [
        name for name, kept in (("jinja2", image.jinja2), ("airflow", image.task_sdk)) if not kept
    ]


def environment(image: Image) -> dict[str, str]:
    """The variables under which Python starts as `image`.

    Folders become absolute, since an attempt has another working folder.
    """
    given = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    folders = [_STARTUP, *map(os.path.abspath, given), str(Path(_STARTUP).parents[2])]
    return {"PYTHONPATH": os.pathsep.join(folders), _HIDDEN: " ".join(hidden_packages(image))}


def has_task_sdk() -> bool:
    """Whether the Task SDK is installed, without the seconds that importing it takes."""
    airflow = importlib.util.find_spec("airflow")
    folders = (airflow and airflow.submodule_search_locations) or []
    return any(Path(folder, "sdk").is_dir() for folder in folders)


def is_strict() -> bool:
    return os.environ.get("AIRPACT_UNDEFINED") == "strict"


def prepare() -> None:
    """Hides the packages that the image lacks, and applies the adapter's other settings."""
    hidden = os.environ.get(_HIDDEN, "").split()
    if hidden:
        sys.meta_path[:] = [_HidingFinder(finder, hidden) for finder in sys.meta_path]
    if is_strict() and "jinja2" not in hidden:
        _make_strict_the_default()
    limit_memory()
    _run_own_sitecustomize()


class _HidingFinder:
    """A finder for which some packages don't exist, so that `import` and `find_spec` fail just as
    they do where those were never installed."""

    def __init__(self, finder: Any, hidden: list[str]) -> None:
        self._finder = finder
        self._hidden = hidden

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name.partition(".")[0] in self._hidden:
            return None
        return self._finder.find_spec(name, path, target)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._finder, name)


def _make_strict_the_default() -> None:
    """Makes StrictUndefined Jinja2's default. An environment that names its policy keeps it."""
    import jinja2

    for constructor in (jinja2.Environment.__init__, jinja2.Template.__new__):
        constructor.__defaults__ = tuple(
            jinja2.StrictUndefined if default is jinja2.Undefined else default
            for default in constructor.__defaults__
        )


def _run_own_sitecustomize() -> None:
    """Runs the interpreter's own sitecustomize, which ours has taken the place of."""
    others = [folder for folder in sys.path if folder != _STARTUP]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", others)
    if spec and spec.loader:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))
