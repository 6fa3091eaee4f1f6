"""Makes the DAGs of a file's interpretation agree with those that importing it built.

Each real DAG and task is paired with the interpreter's own, which it corrects. So every fact that
the reader has of a task stays. One that the interpreter missed is added.
"""

import copy
import dataclasses
from collections.abc import Sequence
from typing import Any, TypeVar

from airpact_reader.airflow import notifiers
from airpact_reader.imported import call_sites, objects, schedules, tasks
from airpact_reader.imported.deployment import Built
from airpact_reader.imported.objects import Translator
from airpact_reader.imported.positions import Finder, holes_filled, is_within
from airpact_reader.interpreter import dag_file
from airpact_reader.python import strings
from airpact_reader.source.positions import Range, Source
from airpact_reader.state.frames import Call, TooLongError
from airpact_reader.state.model import Dag, Node, Task
from airpact_reader.state.values import MISSING, External, Unknown, entries_of

Read = TypeVar("Read", Dag, Task)

_SETTINGS = (
    "user_defined_macros user_defined_filters render_template_as_native_obj template_undefined "
    "jinja_environment_kwargs template_searchpath"
).split()


def interpret(built: Built, keeps_alternatives: bool, source: Source) -> Call:
    """As dag_file.interpret. The alternatives are the DAGs, tasks and values that this import did
    not make, but that one in another environment may."""
    try:
        site = dag_file.interpret(source)
    except (TooLongError, RecursionError):
        site = dag_file.interpret(Source(source.path, ""))
    finder = Finder(source, built.files)
    site.state.called.update(finder.functions_around(call_sites.all_places()))
    read_dags = list(site.state.dags)
    dags = _Pairing(read_dags, finder)
    any_tasks = _Pairing([task for dag in read_dags for task in dag.tasks], finder)
    pairs = []
    # All are paired before any is changed, since one that was read may stand for several.
    for real in built.dags:
        dag = dags.take(real, real.dag_id) or Dag(
            External("airflow.DAG"), range=dags.range_of(real)
        )
        pairs.append((dag, real, _pair_tasks(dag, real, any_tasks)))
    for dag, real, by_id in pairs:
        assert dag.range
        translator = Translator(site, finder, keeps_alternatives, dag.range, by_id)
        others = [task for task in dag.tasks if task not in any_tasks.taken and keeps_alternatives]
        _complete(dag, real, translator, others)
    unbuilt = [dag for dag in read_dags if dag not in dags.taken and keeps_alternatives]
    site.state.dags[:] = [dag for dag, _, _ in pairs] + _what_remains(unbuilt, any_tasks.taken)
    return site


def _id_of(read: Dag | Task) -> str:
    return (
        read.id if isinstance(read, Task) else strings.to_text(read.names.get("dag_id", Unknown()))
    )


class _Pairing:
    """Finds, among the DAGs or the tasks that were read, the one that stands for a real one."""

    def __init__(self, read: Sequence[Any], finder: Finder) -> None:
        self.taken: set[Any] = set()
        self._finder = finder
        self._by_id: dict[str, list[Any]] = {}
        self._by_call: dict[Range, list[Any]] = {}
        for one in read:
            self._by_id.setdefault(_id_of(one), []).append(one)
            self._by_call.setdefault(one.range, []).append(one)
        self._calls_at: dict[object, list[Any]] = {}

    def range_of(self, real: Any) -> Range:
        return self._finder.call(call_sites.of(real).stack)

    def _made_at(self, real: Any) -> list[Any]:
        """Those that the innermost call of the real one's stack made."""
        for place in call_sites.of(real).stack[:1]:
            if place not in self._calls_at:
                calls = [call for call in self._by_call if is_within(place, call)]
                calls.sort(key=lambda call: call.line != place.line)
                self._calls_at[place] = [one for call in calls for one in self._by_call[call]]
            return self._calls_at[place]
        return []

    def take(self, real: Any, real_id: str, siblings: set[Task] | None = None) -> Any:
        """The one with its id, or else one that the same call made; a copy if it is taken."""
        here = self._made_at(real)
        named = [one for one in self._by_id.get(real_id, []) if siblings is None or one in siblings]
        if len(named) > 1:
            named.sort(key=lambda one: (one not in here, one in self.taken))
        vague = (one for one in here if holes_filled(_id_of(one), real_id) is not None)
        found = named or sorted(
            vague, key=lambda one: (one not in (siblings or ()), one in self.taken)
        )
        if not found:
            return None
        if found[0] in self.taken:
            return _copy(found[0])
        self.taken.add(found[0])
        return found[0]


def _copy(read: Read) -> Read:
    other = copy.copy(read)
    for name, value in vars(read).items():
        if isinstance(value, dict | list | set):
            setattr(other, name, copy.copy(value))
    return other


def _pair_tasks(dag: Dag, real: Any, read: _Pairing) -> dict[str, Task]:
    siblings = set(dag.tasks)
    return {
        name: read.take(task, name, siblings) or Task(Unknown(), range=read.range_of(task))
        for name, task in real.task_dict.items()
    }


def _what_remains(dags: list[Dag], taken: set[Task]) -> list[Dag]:
    """These DAGs without the tasks that turned out to be in real ones, unless none is left."""
    kept = []
    for dag in dags:
        rest = [task for task in dag.tasks if task not in taken]
        if len(rest) < len(dag.tasks):
            dag.has_hidden_tasks = dag.has_hidden_edges = True
        if rest or not dag.tasks:
            dag.tasks = rest
            kept.append(dag)
    return kept


def _complete(dag: Dag, real: Any, translator: Translator, others: list[Task]) -> None:
    _set_settings(dag, real, translator)
    by_id = translator.tasks
    for name, task in by_id.items():
        task.id, task.dag = name, dag
    for name, task in by_id.items():
        assert task.range
        task.call = task.call or translator.finder.call_literal(task.range)
        operator = real.task_dict[name]
        tasks.complete(task, operator, dataclasses.replace(translator, near=task.range))
        sources = [
            by_id[source] for source in sorted(operator.upstream_task_ids) if source in by_id
        ]
        _set_upstream(task, sources, keeps_read=bool(others))
    dag.tasks = [*by_id.values(), *others]
    dag.has_hidden_tasks = dag.has_hidden_edges = dag.is_shared
    dag.has_hidden_folder = False
    # The team's own environment may have any name or filter.
    dag.has_hidden_settings = not real.get_template_env.__module__.startswith("airflow.")


def _set_upstream(task: Task, sources: list[Task], keeps_read: bool) -> None:
    """The real edges are all between tasks. Those that were read may lead to alternatives."""
    node: Node | None = task
    while node:
        node.has_hidden_upstream = node.has_hidden_downstream = False
        node.upstream = node.upstream if keeps_read else []
        node = node.group
    task.upstream += sources


def _set_settings(dag: Dag, real: Any, translator: Translator) -> None:
    names = dag.names
    for name in _SETTINGS:
        names[name] = translator.value(getattr(real, name, None), names.get(name, MISSING))
    for name in notifiers.OF_DAG:
        names[name] = translator.callbacks(getattr(real, name, None), names.get(name))
    names["dag_id"] = real.dag_id
    names["params"] = translator.params(tasks.params_of(real), names.get("params"))
    names["template_undefined"] = objects.external(real.template_undefined)
    defaults = entries_of(names.get("default_args"))
    for name in (*schedules.ARGUMENTS, "start_date", "end_date", "catchup"):
        names.pop(name, None)
    names |= schedules.arguments(real)
    kept = {
        key: value
        for key, value in defaults.items()
        if isinstance(key, str) and not key.endswith("_date")
    }
    names["default_args"] = kept | entries_of(names["default_args"])
