"""Airflow's ways to write a DAG, in versions 2 and 3: DAGs, groups, edges, params and schedules.

They are known by their last name, since each has lived in several modules.
"""

import ast
import functools
import itertools
from collections.abc import Callable

from airpact_reader.python import containers, strings
from airpact_reader.source import syntax, text
from airpact_reader.source.positions import Range
from airpact_reader.state.frames import Call, FileState, Function, Native
from airpact_reader.state.model import (
    Dag,
    Group,
    Node,
    Output,
    Task,
    connect,
    mark_escaped,
    nodes_in,
)
from airpact_reader.state.values import (
    MISSING,
    REST,
    External,
    Instance,
    Placeholder,
    Unknown,
    entries_of,
    is_open,
    maybe,
    named,
    own_classes_of,
    truth,
)

# Objects whose arguments matter: Airflow's own, and those that template fields hold. So do those
# of the Kubernetes client, whose names start with V1.
_RECORDED = frozenset(
    "Asset AssetAlias AssetAll AssetAny AssetOrTimeSchedule CronDataIntervalTimetable "
    "CronTriggerTimetable Dataset DatasetAlias DatasetAll DatasetAny DatasetOrTimeSchedule "
    "DeltaDataIntervalTimetable DeltaTriggerTimetable Mount ObjectStoragePath Param Secret "
    "CronPartitionTimetable PartitionedAssetTimetable "
    "SimpleNamespace duration relativedelta timedelta".split()
)
# What a start date is made of. These go by their whole names, since their last ones are common.
_DATE_PARTS = frozenset(
    "airflow.sdk.timezone.datetime airflow.utils.timezone.datetime datetime.datetime "
    "pendulum.datetime pendulum.timezone pendulum.Timezone pendulum.tz.timezone "
    "pendulum.tz.timezone.Timezone pytz.timezone zoneinfo.ZoneInfo".split()
)
# The methods that put their argument after their object, and before it.
_DOWNWARD = frozenset(("set_downstream", "__rshift__", "__rlshift__"))
_UPWARD = frozenset(("set_upstream", "as_teardown", "as_setup", "__lshift__", "__rrshift__"))


def plain_object(kind: object, site: Call) -> Instance | None:
    """An object that only holds its arguments, the positional ones as "0", "1" and so on."""
    if not isinstance(kind, External):
        return None
    if not (kind.last in _RECORDED or kind.last.startswith("V1") or kind.name in _DATE_PARTS):
        return None
    if kind.name in _DATE_PARTS and REST in site.kwargs:
        return None
    names = named(site.kwargs)
    return Instance(kind, names | {str(index): value for index, value in enumerate(site.args)})


def kind_name(value: object) -> str:
    """The class of a plain_object."""
    return value.kind.last if type(value) is Instance and isinstance(value.kind, External) else ""


def new_dag(site: Call) -> Dag:
    dag = Dag(External("airflow.DAG"))
    initialise_dag(dag, site)
    return dag


def _call_with_schedule(site: Call) -> Range | None:
    """The call of a wrapper that names the schedule, if `site` only gets that through `**`."""
    names = {"schedule", "schedule_interval"}

    def keywords(call: Call) -> set[str | None]:
        return {keyword.arg for keyword in getattr(call.node, "keywords", ())}

    if keywords(site) & names:
        return None
    callers = zip(site.state.calls, site.state.call_sites, strict=True)
    for function, outer in reversed(list(callers)):
        signature = function.node.args
        if not signature.kwarg or names & {x.arg for x in (*signature.args, *signature.kwonlyargs)}:
            return None
        if keywords(outer) & names:
            return outer.range
    return None


def _note_own_hooks(dag: Dag) -> None:
    """The team's class may give its tasks more names or params, by methods that Airflow calls."""
    for own in (kind.names for kind in own_classes_of(dag.kind)):
        dag.has_hidden_settings |= "get_template_env" in own
        if type(hook := own.get("add_task")) is Function and "params" in syntax.names_in(hook.node):
            containers.mark_open(dag.names["params"])


def initialise_dag(dag: Dag, site: Call) -> None:
    dag.names |= named(site.kwargs)
    dag.names["dag_id"] = site.argument(0, "dag_id", Unknown("dag"))
    dag.names["default_args"] = entries_of(dag.names.get("default_args"))
    dag.names["params"] = entries_of(dag.names.get("params"))
    dag.has_hidden_settings = REST in site.kwargs or len(site.args) > 2
    _note_own_hooks(dag)
    dag.range = site.range
    dag.first_call = site.state.call_sites[0].range if site.state.call_sites else None
    dag.schedule_call = _call_with_schedule(site)
    dag.is_shared = site.frame.source is not site.state.source and not site.state.calls
    site.state.dags.append(dag)


def note_change(state: FileState, place: ast.AST) -> None:
    """Something was changed at that attribute of an unknown object, as in a loop over `dag.tasks`.
    If it is where a task or a DAG keeps its params, any DAG so far may have more."""
    if type(place) is ast.Attribute and place.attr == "params":
        for dag in state.dags[state.opened_dags :]:
            containers.mark_open(dag.names.get("params"))
        state.opened_dags = max(len(state.dags) - 1, 0)  # the latest may yet get other params


def dag_and_group(site: Call, group_argument: str) -> tuple[Dag | None, Group | None]:
    """The DAG and the group of a task or a group that is being made."""
    dag, group = site.kwargs.get("dag"), site.kwargs.get(group_argument)
    if isinstance(group, Unknown):
        group = new_group(site.again(group, kwargs={"dag": dag}))
    if type(group) is not Group:
        group = site.state.group
    if dag is None:
        dag = (group.dag if group else None) or site.state.dag
    return dag if isinstance(dag, Dag) else None, group


def default_args_in(site: Call, dag: Dag | None, group: Group | None) -> dict[object, object]:
    inherited = entries_of(dag.names.get("default_args")) if dag else {}
    if dag and dag.has_hidden_settings and not inherited:
        inherited[REST] = REST
    if group and (own := group.names.get("default_args")):
        inherited = containers.merged(inherited, entries_of(own))
    if "default_args" in site.kwargs:
        inherited = containers.merged(inherited, entries_of(site.kwargs["default_args"]))
    return inherited


def unique_id(dag: Dag | None, prefix: str, name: str) -> str:
    """The id for one more use of `name`. Airflow numbers the second and later ones."""
    uses = dag.ids.get(prefix + name, 0) if dag else 0
    if dag:
        dag.ids[prefix + name] = uses + 1
    return f"{name}__{uses}" if uses else name


def new_group(site: Call) -> Group:
    group = Group(External("airflow.TaskGroup"))
    initialise_group(group, site)
    return group


def initialise_group(group: Group, site: Call) -> None:
    group.dag, group.group = dag_and_group(site, "parent_group")
    outer = group.group.prefix if group.group else ""
    name = strings.to_text(site.argument(0, "group_id", Unknown("group")))
    if truth(site.kwargs.get("add_suffix_on_collision")):
        name = unique_id(group.dag, outer, name)
    group.names["group_id"] = outer + name
    is_prefixed = truth(site.argument(1, "prefix_group_id", True))
    if is_prefixed is None or REST in site.kwargs:
        group.prefix = text.hole("group")
    elif is_prefixed:
        group.prefix = f"{outer}{name}."
    group.names["default_args"] = default_args_in(site, None, group.group)


def _connect(site: Call, before: object, after: object) -> None:
    site.state.spend(connect(before, after) // 16)


def _chain(site: Call) -> None:
    for before, after in itertools.pairwise(site.args):
        if isinstance(before, list) and isinstance(after, list) and not is_open(before + after):
            for pair in zip(before, after, strict=False):
                connect(*pair)
        else:
            _connect(site, before, after)
    if is_open(site.args):
        _chain_linear(site)


def _chain_linear(site: Call) -> None:
    for before, after in itertools.pairwise(site.args):
        if after is REST:  # the one before stands for its items, which are joined to each other
            mark_escaped(before)
        _connect(site, before, after)


def _xcom_argument(site: Call) -> object:
    key = strings.to_text(site.argument(1, "key", "return_value"))
    tasks = (node for node in nodes_in(site.argument(0, "operator")) if isinstance(node, Task))
    return next((Output(task, key) for task in tasks), Unknown(is_foreign=True))


_FUNCTIONS: dict[str, Callable[[Call], object]] = {
    "chain": _chain,
    "chain_linear": _chain_linear,
    "cross_downstream": lambda site: _connect(
        site, site.argument(0, "from_tasks"), site.argument(1, "to_tasks")
    ),
    "ParamsDict": lambda site: entries_of(site.argument(0, "dict_obj")),
    "Label": lambda site: Node(None),
    "XComArg": _xcom_argument,
    "literal": lambda site: Instance(External("airflow.LiteralValue"), {"0": site.argument(0)}),
}


def function(callee: External) -> Callable[[Call], object] | None:
    """The reader's own version of one of Airflow's functions, if it has one."""
    if not callee.is_airflow:
        return None
    if callee.name.endswith(("Asset.ref", "Dataset.ref")):
        return lambda site: Instance(External("airflow.Asset"))
    return _FUNCTIONS.get(callee.last)


def member(owner: Dag | Node | Output, name: str) -> object:
    """An attribute that Airflow gives the object, or MISSING."""
    if name in ("__enter__", "__exit__") and isinstance(owner, (Dag, Group)):
        return Native(
            functools.partial(_enter_scope if name == "__enter__" else leave_scope, owner)
        )
    if isinstance(owner, Dag):
        return _dag_member(owner, name)
    node = owner.task if isinstance(owner, Output) else owner
    if name in _DOWNWARD or name in _UPWARD:
        return Native(functools.partial(_relate, owner, name))
    if name in ("map", "zip", "concat") and isinstance(owner, Output):
        return Native(lambda site: Unknown(parts=(owner, *site.args)))
    if name == "dag" and node.dag:
        return node.dag
    if isinstance(node, Task):
        known = {"output": Output(node), "task_id": node.id, "operator": node}
        return known.get(name, MISSING)
    if node.dag:
        node.dag.has_hidden_edges = True  # its roots, leaves or children are being joined
    return MISSING


def _enter_scope(scope: Dag | Group, site: Call) -> Dag | Group:
    site.state.scopes.append(scope)
    site.state.entered.append(scope)
    return scope


def leave_scope(scope: Dag | Group, site: Call) -> None:
    """Closes a DAG or a group that a call opened, rather than a `with`."""
    scopes, entered = site.state.scopes, site.state.entered
    if scope in entered and scope in scopes:
        entered.remove(scope)
        del scopes[~scopes[::-1].index(scope)]


def doubt_prefixes(scopes: list[Dag | Group]) -> None:
    """These may not have been opened, so the tasks that follow may be in none of the groups."""
    for scope in scopes:
        if isinstance(scope, Group):
            scope.prefix = text.hole("group")


def _relate(owner: Node | Output, name: str, site: Call) -> object:
    others = [
        *site.args[:1],
        *(value for key, value in site.kwargs.items() if key != "edge_modifier"),
    ]
    _connect(site, *((owner, others) if name in _DOWNWARD else (others, owner)))
    return site.argument(0) if name in ("__rshift__", "__lshift__") else owner


def _dag_member(dag: Dag, name: str) -> object:
    if name == "get_task":
        return Native(lambda site: containers.get_item(_by_id(dag), site.argument(0, "task_id")))
    if name == "set_dependency":
        return Native(
            lambda site: connect(
                *(containers.get_item(_by_id(dag), site.argument(n)) for n in (0, 1))
            )
        )
    if name == "param" and isinstance(params := dag.names["params"], dict):
        return Native(functools.partial(_declare_param, params))
    if name == "task":
        return External("airflow.sdk.task")
    if name in ("test", "cli"):
        return Native(lambda _: None)
    if name in ("tasks", "task_dict", "roots", "leaves", "task_group", "task_ids"):
        dag.has_hidden_edges = True
        return Unknown(name)
    return MISSING if name.startswith("add_") or "user_defined" in name else Unknown(name)


def _declare_param(params: dict[object, object], site: Call) -> Unknown:
    name = site.argument(0, "name")
    default = site.argument(1, "default", Unknown())
    is_declared = isinstance(name, str) and name in params
    containers.store(params, name, maybe(default) if is_declared else default)
    return Placeholder(f"params.{name}" if isinstance(name, str) else "params.unknown")


def _by_id(dag: Dag) -> dict[object, object]:
    return {**{task.id: task for task in dag.tasks}, REST: REST}
