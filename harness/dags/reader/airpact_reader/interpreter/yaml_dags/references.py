"""What a YAML DAG shares with any other: the Python that it names, and where its parts stand."""

import ast
from collections.abc import Callable

from airpact_reader.interpreter import modules
from airpact_reader.source import deployment, files
from airpact_reader.source.documents import Entries
from airpact_reader.source.files import UnreadableError
from airpact_reader.state.frames import Call
from airpact_reader.state.model import Dag, Output, Task
from airpact_reader.state.values import REST, Unknown, is_scalar

Settings = dict[object, object]


def mapping(value: object) -> Settings:
    """A copy of what should be a mapping, or of nothing if it is left empty."""
    if isinstance(value, dict):
        return dict(value)
    return {} if value is None else {REST: REST}


def listed(value: object) -> list[object]:
    if isinstance(value, (list, tuple)):
        return list(value)
    return [] if value is None else [value]


def imported(site: Call, dotted: object) -> object:
    """What a dotted path such as `airflow.sdk.task` names. Any other value is left as it is."""
    if not isinstance(dotted, str):
        return dotted
    module, _, name = str(dotted).rpartition(".")
    if not module or not modules.is_dotted_name(dotted):
        return Unknown(is_foreign=True)
    frame = site.frame.inner()
    modules.run_import(frame, ast.ImportFrom(module, [ast.alias(name)], 0))
    return frame.read(name)


# How a team's own loader finds the operator that its configuration names.
FUNCTIONS: dict[str, Callable[[Call], object]] = {
    f"airflow.{package}.module_loading.import_string": lambda site: imported(
        site, site.argument(0, "dotted_path")
    )
    for package in ("utils", "sdk", "_shared", "sdk._shared")
}


def defined_in(site: Call, file: object, name: object) -> object:
    """The function of that name in a file, which is given by its path in the deployment."""
    path = deployment.find(file, site.state.source.path) if isinstance(file, str) else None
    if not path or not isinstance(name, str):
        return Unknown(is_foreign=True)
    try:
        module = site.state.modules.get(path) or modules.run_source(site.state, files.load(path))
    except UnreadableError as error:
        site.state.unread[path] = error
        return Unknown(is_foreign=True)
    return modules.member(site.state, module, name)


def place(made: object, written: object) -> None:
    """Gives a DAG or a task the range of the mapping that describes it."""
    made = made.task if isinstance(made, Output) else made
    if isinstance(made, (Dag, Task)) and isinstance(written, Entries):
        made.range = written.range or made.range


def in_order(upstream: dict[object, list[object]]) -> list[object]:
    """The keys, each after those that it waits for, unless they form a circle."""
    order: dict[object, None] = {}
    entered: set[object] = set()
    pending = list(reversed(upstream))
    while pending:
        if (name := pending[-1]) in entered:
            order.setdefault(pending.pop())
            continue
        entered.add(name)
        waited = (other for other in upstream[name] if is_scalar(other) and other in upstream)
        pending += (other for other in waited if other not in entered)
    return list(order)
