"""The Airflow of this interpreter: its settings, its DagBag and its plugins.

The user's environment decides each setting. Where it is silent, Airflow's home is a temporary
folder, which has no database.
"""

import contextlib
import functools
import glob
import importlib
import inspect
import logging
import os
import sys
import sysconfig
import traceback
import warnings
from typing import Any, NamedTuple

from airpact_reader.imported import call_sites, failures
from airpact_reader.imported.failures import Failure
from airpact_reader.source import samples

# The folders of what is installed, of Python's own modules, and of this program.
_LIBRARIES = (
    *(os.path.join(folder, "") for folder in sys.path if glob.glob("*.dist-info", root_dir=folder)),
    os.path.join(sysconfig.get_path("stdlib"), ""),
    os.path.join(os.path.dirname(os.path.abspath(sys.argv[0])), ""),
)
# Most DAG files import some of these, which is quicker done once, before the forks.
_COMMON_MODULES = (
    "airflow.decorators airflow.operators.bash airflow.operators.python airflow.plugins_manager "
    "airflow.providers.standard.operators.bash airflow.providers.standard.operators.python "
    "airflow.providers.standard.decorators.python airflow.sdk.definitions.decorators"
).split()

_roots: list[str] = []  # the folders that were named, or that hold the files that were


class NoAirflowError(Exception):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"--import needs Airflow, and in {sys.executable} {cause}; "
            "name the Python that runs your DAGs with --python"
        )


class Built(NamedTuple):
    """What importing one file gave."""

    dags: list[Any]
    files: list[str]  # the team's modules that it imported, and the other files that it opened


def _dags_folder(path: str) -> str:
    """The folder that Airflow would be given: the nearest called `dags`, or else the one named."""
    above, found, _ = (path + "/").rpartition("/dags/")
    if found:
        return above + "/dags"
    return next((root for root in _roots if (path + "/").startswith(root + "/")), _roots[0])


def _configure(home: str) -> None:
    root = _roots[0]
    dags = f"{root}/dags" if os.path.isdir(f"{root}/dags") else _dags_folder(root)
    if "AIRFLOW_HOME" not in os.environ:
        os.environ["AIRFLOW_HOME"] = home
        os.environ.setdefault("AIRFLOW__CORE__DAGS_FOLDER", dags)
        if os.path.basename(dags) == "dags":
            plugins = os.path.join(os.path.dirname(dags), "plugins")
            os.environ.setdefault("AIRFLOW__CORE__PLUGINS_FOLDER", plugins)
    os.environ.update(
        AIRFLOW__CORE__LOAD_EXAMPLES="False",
        AIRFLOW__CORE__DAGBAG_IMPORT_ERROR_TRACEBACKS="True",
        AIRFLOW__CORE__DAGBAG_IMPORT_ERROR_TRACEBACK_DEPTH="1000",
        PYTHONDONTWRITEBYTECODE="1",
    )


def _first_of(name: str, *modules: str) -> Any:
    """The member of the first of these modules that this release has."""
    for module in modules[:-1]:
        with contextlib.suppress(ModuleNotFoundError):
            return getattr(importlib.import_module(module), name)
    return getattr(importlib.import_module(modules[-1]), name)


def _dag_bag() -> Any:
    kind = _first_of("DagBag", "airflow.dag_processing.dagbag", "airflow.models.dagbag")
    has_examples = "include_examples" in inspect.signature(kind).parameters
    return kind(collect_dags=False, **({"include_examples": False} if has_examples else {}))


def start(paths: list[str], home: str) -> None:
    """Imports Airflow, set up for the DAGs at `paths`. Raises NoAirflowError."""
    _roots[:] = (path if os.path.isdir(path) else os.path.dirname(path) for path in paths)
    _configure(home)
    sys.dont_write_bytecode = True  # nothing may be written into the DAG folder
    with open(os.devnull, "w") as nowhere, contextlib.redirect_stderr(nowhere):
        try:
            _import_airflow()
        except (Exception, SystemExit):
            cause = failures.from_traceback(traceback.format_exc()).cause
            raise NoAirflowError(f"it does not start ({cause})") from None
    logging.disable()
    warnings.simplefilter("ignore")  # again, since Airflow adds filters of its own


def _serve_samples(method: str, kind: str, parameter: str) -> None:
    """Has the first backend that Airflow asks know the samples. Unlike environment variables, their
    names keep their case, and their size has no limit. The team's code gets `***` for a secret."""
    module = importlib.import_module("airflow.secrets.environment_variables")
    original = getattr(module.EnvironmentVariablesBackend, method)

    @functools.wraps(original)
    def look_up(backend: object, *args: object, **kwargs: object) -> object:
        found = samples.find(kind, args[0] if args else kwargs.get(parameter))
        if found is None:
            return original(backend, *args, **kwargs)
        return found.replace(samples.SECRET, "***")

    setattr(module.EnvironmentVariablesBackend, method, look_up)


def _import_airflow() -> None:
    _dag_bag()
    _serve_samples("get_variable", "variables", "key")
    _serve_samples("get_conn_value", "connections", "conn_id")
    for module in _COMMON_MODULES:
        with contextlib.suppress(ImportError):
            importlib.import_module(module)
    dag = _first_of("DAG", "airflow.sdk", "airflow.models.dag")
    # The description has the names of template files, which this would replace by their text.
    dag.resolve_template_files = lambda _: None
    operator = _first_of("BaseOperator", "airflow.sdk", "airflow.models.baseoperator")
    mapped = _first_of(
        "MappedOperator", "airflow.sdk.definitions.mappedoperator", "airflow.models.mappedoperator"
    )
    call_sites.watch([dag, operator, mapped], is_teams)
    time_limit()


def _settings() -> Any:
    return importlib.import_module("airflow.configuration").conf


@functools.cache
def time_limit() -> float:
    """The seconds that one file's import, or one call of a macro, may take."""
    seconds = float(_settings().getfloat("core", "dagbag_import_timeout"))
    return seconds if 0 < seconds < 86400 else 86400


def too_slow() -> str:
    return f"it took more than {time_limit():g} s, which is Airflow's dagbag_import_timeout"


@functools.cache
def _maskers() -> list[Any]:
    """Airflow 3 has one in its core, and one in its SDK."""
    modules = (
        module for name, module in list(sys.modules.items()) if name.endswith(".secrets_masker")
    )
    return [module._secrets_masker() for module in modules if "_secrets_masker" in vars(module)]


def masked(text: str) -> str:
    """The text without the passwords and sensitive Variables that Airflow has handed out."""
    for masker in _maskers():
        text = masker.replacer.sub("***", text) if masker.replacer else text
    return text


def plugins_folder() -> str:
    return str(_settings().get("core", "plugins_folder"))


@functools.cache
def is_teams(path: str) -> bool:
    """Whether the file is the team's own: it is among those named, or else in no library."""
    if not os.path.isabs(path):
        return False
    if any(
        path.startswith(root + "/") and "/site-packages/" not in path[len(root) :]
        for root in _roots
    ):
        return True
    return not path.startswith(_LIBRARIES)


def _extend_path(path: str) -> None:
    """Lets a file import what it can in a deployment, where `include` stands beside `dags`."""
    folder = _dags_folder(path)
    sys.path += [folder, plugins_folder()]
    if os.path.basename(folder) == "dags":
        sys.path.append(os.path.dirname(folder))


def _note_opened(opened: list[object], event: str, arguments: tuple[object, ...]) -> None:
    if event == "open":
        opened.append(arguments[0])


def load(path: str) -> Built | Failure:
    """Imports one file as Airflow does. Call it in a fork."""
    _extend_path(path)
    opened: list[object] = [path]
    sys.addaudithook(functools.partial(_note_opened, opened))
    bag = _dag_bag()
    is_safe = _settings().getboolean("core", "dag_discovery_safe_mode")
    archive = "" if os.path.exists(path) else os.path.dirname(path)
    found = bag.process_file(archive or path, safe_mode=is_safe)
    dags = {dag.dag_id: dag for dag in found if not archive or dag.fileloc == path}
    for file, printed in bag.import_errors.items():
        if archive and file.endswith(".py") and not path.endswith(file):
            continue  # another module of the archive
        failure = failures.from_traceback(masked(printed))
        is_late = failure.cause.startswith("AirflowTaskTimeout")
        return failure._replace(cause=too_slow()) if is_late else failure
    # A module whose bytecode is there already is not opened.
    opened += [
        vars(module).get("__file__")
        for module in list(sys.modules.values())
        if inspect.ismodule(module)
    ]
    named = (os.path.abspath(name) for name in list(opened) if isinstance(name, str | os.PathLike))
    return Built(list(dags.values()), [name for name in dict.fromkeys(named) if is_teams(name)])


def plugins() -> dict[str, dict[str, Any]]:
    """The macros of each plugin that has any, by name. Call it in a fork."""
    _extend_path(_roots[0])
    manager = importlib.import_module("airflow.plugins_manager")
    manager.ensure_plugins_loaded()
    loaded = manager._get_plugins()[0] if hasattr(manager, "_get_plugins") else manager.plugins
    return {
        plugin.name: {macro.__name__: macro for macro in plugin.macros}
        for plugin in loaded
        if plugin.macros
    }


def plugin_names() -> tuple[dict[str, dict[str, None]], dict[str, str]]:
    """The names of each plugin's macros, and the traceback of each file of the team's that failed.

    Airflow keeps only an error's message, but logs the exception.
    """
    tracebacks: dict[str, str] = {}

    def note(_: str, *subjects: object, **__: object) -> None:
        if subjects and is_teams(str(subjects[0])):
            tracebacks[str(subjects[0])] = masked(traceback.format_exc())

    for name, module in list(sys.modules.items()):
        if name.startswith("airflow.") and name.endswith("plugins_manager"):
            with contextlib.suppress(AttributeError):
                module.log.exception = note
    return {name: dict.fromkeys(macros) for name, macros in plugins().items()}, tracebacks
