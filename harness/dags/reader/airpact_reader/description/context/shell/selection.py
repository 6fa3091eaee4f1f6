"""Which tasks' functions are worth tracing, since that is costly. This may choose too many: what a
pull gives, and whether it reaches a shell, is for the harness to say."""

import functools

from airpact_reader.airflow import operators
from airpact_reader.description.functions import bodies
from airpact_reader.description.strings import nested
from airpact_reader.patterns import lazy
from airpact_reader.state.frames import Function
from airpact_reader.state.model import Dag, Output, Task
from airpact_reader.state.values import REST, Placeholder, walk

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
_ENVIRONMENT_FIELDS = ("env", "env_vars", "environment")
_MOST_TASKS_BEFORE = 3  # through whose XComs a value is followed


@functools.lru_cache(maxsize=1024)  # tasks share helpers
def _starts_shell(function: Function) -> bool:
    return any(map(function.code.__contains__, _STARTS_SHELL))


def _functions(task: Task) -> list[Function]:
    body = operators.body_of(task)
    return [body, *bodies.helpers_of(body)] if type(body) is Function else []


def _makes_command(task: Task) -> bool:
    return bool(task.body_field) or any(map(_starts_shell, _functions(task)))


def _texts_and_objects(values: list[object]) -> tuple[list[str], list[object]]:
    """The templates among the values, and all in them that is not plain data."""
    return [one.text for one in nested.with_jinja(values, "")], walk(values)


def _arguments(task: Task) -> list[object]:
    return [*map(task.names.get, ("op_args", "op_kwargs", "templates_dict")), task.mapped]


def _reads_chosen(task: Task) -> bool:
    """Whether its function, or an argument of that, may read the conf, a param or the run's id."""
    texts, objects = _texts_and_objects(_arguments(task))
    texts += (function.code for function in _functions(task))
    return any(map(_NAMES_CHOSEN.search, texts)) or Placeholder in map(type, objects)


def _pulled(task: Task, values: list[object], by_id: dict[str, Task]) -> set[Task]:
    """The tasks that those values or the task's function may pull from."""
    texts, objects = _texts_and_objects(values)
    found = {one.task for one in objects if type(one) is Output}
    for text in (*texts, *(function.code for function in _functions(task))):
        if "xcom_pull" in text:
            found.update(filter(None, map(by_id.get, text.replace('"', "'").split("'"))))
    return found


def _pulled_into_command(task: Task, by_id: dict[str, Task]) -> set[Task]:
    if _makes_command(task):
        return _pulled(task, _arguments(task), by_id)
    fields = _COMMAND_FIELDS.intersection(task.names)
    if not fields and REST not in task.mapped:
        return set()
    command = task.names.get("bash_command")
    if isinstance(command, str) and command.endswith((".sh", ".bash")):  # which is not read here
        return {*by_id.values()}
    values = [task.names.get(name) for name in (*fields, *_ENVIRONMENT_FIELDS)]
    return _pulled(task, [*values, task.mapped], by_id)


@functools.lru_cache(maxsize=16)
def _carriers(dag: Dag) -> tuple[set[Task], set[Task]]:
    """The tasks whose XComs may take such a value to a command, and those that have the command."""
    by_id = {x.id: x for x in dag.tasks if not x.body_field and operators.body_of(x)}
    takers = {task: _pulled_into_command(task, by_id) for task in dag.tasks} if by_id else {}
    levels = [takers]
    for _ in range(_MOST_TASKS_BEFORE):
        wanted = {x for sources in levels[-1].values() for x in sources if x.id in by_id}
        levels.append({task: _pulled(task, _arguments(task), by_id) for task in wanted})
    givers: set[Task] = set()
    for level in reversed(levels[1:]):
        givers |= {task for task in level if level[task] & givers or _reads_chosen(task)}
    return givers, {task for task in takers if takers[task] & givers}


def for_xcoms(task: Task) -> bool:
    """Whether it may push such a value, which a command may pull."""
    return task.dag is not None and task in _carriers(task.dag)[0]


def for_commands(task: Task) -> bool:
    """Whether it has a command, and its function or an XCom may have such a value to put in it."""
    is_taker = task.dag is not None and task in _carriers(task.dag)[1]
    return is_taker or (_makes_command(task) and _reads_chosen(task))
