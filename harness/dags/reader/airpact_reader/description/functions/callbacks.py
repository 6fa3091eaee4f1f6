"""The functions that Airflow calls back for a task."""

from airpact_reader.state.frames import Function
from airpact_reader.state.model import Dag, Task
from airpact_reader.state.values import REST, Partial, Unknown, is_foreign

Callbacks = dict[object, str]  # with the field of each

_CALLBACKS = tuple(
    f"on_{x}_callback" for x in ("failure", "success", "retry", "execute", "skipped")
)


def is_unseen(function: object) -> bool:
    """Whether it is code of a library's, or of the team's that could not be followed."""
    if isinstance(function, Unknown):
        return function is not REST
    return is_foreign(function.callee if isinstance(function, Partial) else function)


def _functions_among(value: object) -> list[object]:
    """The functions that a callback's setting may be, or that its list holds."""
    options = value.options if isinstance(value, Unknown) and value.options else (value,)
    items = (
        item for one in options for item in (one if isinstance(one, (list, tuple)) else (one,))
    )
    return [item for item in items if isinstance(item, (Function, Partial)) or is_unseen(item)]


def _of_task(task: Task, is_first: bool) -> list[tuple[str, object]]:
    """The settings of the task's callbacks, by their fields. The first task has the DAG's too."""
    found = task.settings(_CALLBACKS)
    if is_first and task.dag:
        found += (("dag." + name, task.dag.names.get(name)) for name in _CALLBACKS)
        found.sort(key=lambda setting: _CALLBACKS.index(setting[0].removeprefix("dag.")))
    return found


def by_task(dag: Dag) -> list[Callbacks]:
    """The callbacks to describe with each task. One that many have goes with the first."""
    seen: set[object] = set()
    shares: list[Callbacks] = []
    for task in dag.tasks:
        share: Callbacks = {}
        for field, value in _of_task(task, task.dag not in seen):
            if value and (type(value) is not Function or value not in seen):
                share |= {one: field for one in _functions_among(value) if one not in seen}
        seen.update(share, (task.dag,))
        shares.append(share)
    return shares
