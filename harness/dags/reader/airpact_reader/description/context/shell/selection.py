"""Which tasks' functions are worth tracing, since that is costly. This may choose too many: what a
pull gives, and whether it reaches a shell, is for the harness to say."""

import functools

from airpact_reader.airflow import operators
from airpact_reader.description.functions import bodies
from airpact_reader.patterns import lazy
from airpact_reader.state.frames import FileState, Function
from airpact_reader.state.model import Dag, Output, Task
from airpact_reader.state.values import REST, Instance, Placeholder, Unknown

_NAMES_CHOSEN = lazy(r"conf\b|params|run_id|import ")
# Plain text, which is found many times faster than a pattern.
_STARTS_SHELL = (
    "shell=True",
    "shell = True",
    "system(",
    "popen(",
    "subprocess.get",
    "sh',",
    'sh",',
)
_COMMAND_FIELDS = frozenset(("bash_command", "command", "cmds", "arguments"))
_SHELL_FIELDS = _COMMAND_FIELDS | {"env", "env_vars", "environment"}
_MOST_PARTS = 500
_MOST_TASKS_BEFORE = 3  # through whose XComs a value is followed


@functools.lru_cache(maxsize=1024)  # tasks share helpers
def _starts_shell(function: Function) -> bool:
    return any(map(function.code.__contains__, _STARTS_SHELL))


@functools.lru_cache(maxsize=256)  # and functions
def _runs_command(body: Function) -> bool:
    return _starts_shell(body) or any(map(_starts_shell, bodies.helpers_of(body)))


def _arguments(task: Task) -> list[object]:
    return [*map(task.names.get, ("op_args", "op_kwargs", "templates_dict")), task.mapped]


def _leaves(values: list[object]) -> list[object]:
    """The values, and the first of all that they hold or may be."""
    found = [*values]
    for value in found:
        if value is None or isinstance(value, str) or len(found) > _MOST_PARTS:
            continue
        if isinstance(value, dict):
            found += value.values()
        elif isinstance(value, (list, tuple)):
            found += value
        elif isinstance(value, Unknown):
            found += value.options
        elif type(value) is Instance:
            found += value.names.values()
    return found


def _code(task: Task) -> list[str]:
    body = operators.body_of(task)
    return [one.code for one in (body, *bodies.helpers_of(body))] if type(body) is Function else []


def _reads_chosen(task: Task) -> bool:
    """Whether its function, or an argument of that, may read the conf, a param or the run's id."""
    return any(
        _NAMES_CHOSEN.search(one) if isinstance(one, str) else isinstance(one, Placeholder)
        for one in (*_code(task), *_leaves(_arguments(task)))
    )


def _pulled(task: Task, values: list[object], by_id: dict[str, Task]) -> set[Task]:
    """Those of these tasks that the values, or the task's function, may pull from."""
    ids = []
    for one in (*_code(task), *_leaves(values)):
        if type(one) is Output:
            ids.append(one.task.id)
        elif isinstance(one, str) and "xcom_pull" in one:
            ids += one.replace('"', "'").split("'")
    return {by_id[one] for one in ids if one in by_id}


def _runs_script(task: Task) -> bool:
    """Whether its command is a file. That is not read here, and so may pull from any task."""
    command = task.names.get("bash_command")
    return isinstance(command, str) and command.endswith((".sh", ".bash"))


def _pulled_by_operator(task: Task, by_id: dict[str, Task]) -> set[Task]:
    values = [task.names[name] for name in _SHELL_FIELDS.intersection(task.names)]
    return _pulled(task, [*values, task.mapped], by_id)


def _givers(wanted: set[Task], by_id: dict[str, Task], depth: int = 1) -> set[Task]:
    """Those that may push such a value, among the tasks and those that they pull from."""
    if not wanted or depth > _MOST_TASKS_BEFORE:
        return set()
    sources = {task: _pulled(task, _arguments(task), by_id) for task in wanted}
    before = _givers(set().union(*sources.values()), by_id, depth + 1)
    return before | {task for task in wanted if sources[task] & before or _reads_chosen(task)}


@functools.lru_cache(maxsize=16)
def of(owner: Dag | FileState) -> dict[Task, bool]:
    """The tasks of a DAG to trace, each with whether a command may pull what it pushes. Those of a
    file that have no DAG are taken together."""
    by_id: dict[str, Task] = {}  # those that push what their function makes
    makers, holders = [], []  # of a command: in their function, or in a field
    for task in owner.tasks if isinstance(owner, Dag) else [x for x in owner.tasks if not x.dag]:
        if type(body := operators.body_of(task)) is Function:
            if not task.body_field:
                by_id[task.id] = task
            if task.body_field or _runs_command(body):
                makers.append(task)
        elif REST in task.mapped or not _COMMAND_FIELDS.isdisjoint(task.names):
            holders.append(task)
    chosen = dict.fromkeys(filter(_reads_chosen, makers), False)
    if not (by_id and (makers or holders)):
        return chosen
    sources = {task: _pulled(task, _arguments(task), by_id) for task in makers}
    sources |= {task: _pulled_by_operator(task, by_id) for task in holders}
    wanted = [by_id.values()] if any(map(_runs_script, holders)) else sources.values()
    givers = _givers(set[Task]().union(*wanted), by_id)
    chosen |= {task: False for task in sources if sources[task] & givers}
    return chosen | dict.fromkeys(givers, True)
