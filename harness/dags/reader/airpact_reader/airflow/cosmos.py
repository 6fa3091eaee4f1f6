"""Cosmos, which makes a task for each node of a dbt project.

The project is not read. One task with an unknown id stands for all of them, and has the arguments
that Cosmos's converter gives to each.
"""

import functools

from airpact_reader.airflow import operators, providers
from airpact_reader.patterns import lazy
from airpact_reader.state.frames import Call
from airpact_reader.state.model import Dag, Group, Task
from airpact_reader.state.values import (
    REST,
    External,
    Instance,
    Unknown,
    entries_of,
    mro,
    named,
    truth,
)

_BASES = {"DbtDag": "DAG", "DbtTaskGroup": "TaskGroup"}
_CONFIG = lazy(r"(Project|Profile|Render|Execution)Config|\w+ProfileMapping")
# What never reaches a template field: RenderConfig is used while the DAG is parsed, and the
# profile is written to a file for dbt.
_UNRENDERED = {
    "render_config": ("select", "exclude", "selector", "env_vars"),
    "profile_config": ("profile_name", "target_name", "profiles_yml_filepath"),
    "profile_config.profile_mapping": ("conn_id", "profile_args"),
}


def _is_cosmos(kind: object) -> bool:
    return isinstance(kind, External) and kind.name.startswith("cosmos.")


@functools.lru_cache(maxsize=256)
def _derives_from_cosmos(kind: object) -> bool:
    return any(map(_is_cosmos, mro(kind)))


def airflow_bases(order: list[object]) -> set[str]:
    """Which of Airflow's classes are behind those of Cosmos's in `order`."""
    names = (kind.last for kind in order if isinstance(kind, External) and _is_cosmos(kind))
    return {_BASES[name] for name in names if name in _BASES}


def config(kind: object, site: Call) -> Instance | None:
    """One of Cosmos's configurations, which only holds its arguments."""
    if not (isinstance(kind, External) and _is_cosmos(kind) and _CONFIG.fullmatch(kind.last)):
        return None
    names = named(site.kwargs)
    if kind.last.endswith("Mapping"):
        names |= zip(("conn_id", "profile_args"), site.args, strict=False)
    if REST in site.kwargs:
        names = {name: Unknown(name) for name in ("dbt_vars", "env_vars")} | names
    return Instance(kind, names)


def _setting(site: Call, path: str) -> object:
    """A member of a configuration among the arguments, or None if it is not given."""
    first, *others = path.split(".")
    value = site.kwargs.get(first)
    for name in others:
        if value is not None:
            value = value.names.get(name) if isinstance(value, Instance) else Unknown(name)
    return value


def note_unrendered(task: Task, site: Call) -> None:
    """Gives a task of Cosmos's the settings that it is configured with, as plain attributes."""
    if not _derives_from_cosmos(task.kind):
        return
    for owner, names in _UNRENDERED.items():
        for path in (f"{owner}.{name}" for name in names):
            if (value := _setting(site, path)) is not None:
                task.names[path] = value
                task.own_attributes.add(path)


def _operator(site: Call) -> External:
    """The operator that runs a model in the chosen execution mode."""
    mode = _setting(site, "execution_config.execution_mode")
    words = mode.last.title().replace("_", "") if isinstance(mode, External) else "Local"
    kind = External(f"cosmos.DbtRun{words}Operator")
    return kind if providers.look_up(kind) else External("cosmos.DbtRunLocalOperator")


def _arguments(site: Call) -> dict[object, object]:
    given = entries_of(site.kwargs.get("operator_args", REST if REST in site.kwargs else None))
    for name, setting in (("vars", "dbt_vars"), ("env", "env_vars")):
        if truth(given.get(name)) is False:
            fallback = _setting(site, f"project_config.{setting}")
            given[name] = Unknown(name) if fallback is None and REST in given else fallback
    install = _setting(site, "execution_config.install_dbt_deps")
    return given | ({"install_deps": install} if isinstance(install, str) else {})


def add_task(owner: Dag | Group, site: Call) -> None:
    """Adds the task that stands for the project's, if `owner` is a DbtDag or a DbtTaskGroup."""
    if not (_derives_from_cosmos(owner.kind) and airflow_bases(mro(owner.kind))):
        return
    making = site.again(kwargs=_arguments(site) | {"task_id": Unknown("dbt node")})
    making.kwargs["dag" if isinstance(owner, Dag) else "task_group"] = owner
    task = operators.new_task(_operator(site), making)
    operators.initialise(task, making)
    note_unrendered(task, site)
    operators.finish(task, making)


def with_group_id(group: Group, site: Call) -> Call:
    """The arguments of a group, with the id that a DbtTaskGroup has by default."""
    may_have_id = site.args or "group_id" in site.kwargs or REST in site.kwargs
    if not may_have_id and airflow_bases(mro(group.kind)):
        return site.again("dbt_task_group", kwargs=site.kwargs)
    return site
