"""The decorators @dag, @task and @task_group, and mapping with partial() and expand()."""

import functools
from collections.abc import Callable

from airpact_reader.airflow import authoring, operators, providers
from airpact_reader.patterns import lazy
from airpact_reader.python import strings, template_text
from airpact_reader.source.literals import Literal
from airpact_reader.source.text import first_origin
from airpact_reader.state.arguments import bind
from airpact_reader.state.frames import Call, DagFunction, Function, Native
from airpact_reader.state.model import Dag, Output, Task, connect, mark_escaped, nodes_in
from airpact_reader.state.values import REST, External, Instance, Placeholder, Unknown, entries_of

_DECORATOR = lazy(r"airflow\.(?:.*\.)?(dag|task_group|setup|teardown|task)(?:\.(\w+))?")
# The operator behind each kind of @task, and the field that the function's result becomes.
OPERATORS = {
    "bash": ("BashOperator", "bash_command"),
    "sql": ("SQLExecuteQueryOperator", "sql"),
    "kubernetes_cmd": ("KubernetesPodOperator", "cmds"),
    "kubernetes": ("KubernetesPodOperator", ""),
    "docker": ("DockerOperator", ""),
    "virtualenv": ("PythonVirtualenvOperator", ""),
    "branch_virtualenv": ("PythonVirtualenvOperator", ""),
    "external_python": ("ExternalPythonOperator", ""),
    "branch_external_python": ("ExternalPythonOperator", ""),
    "sensor": ("PythonSensor", ""),
    **dict.fromkeys(("", "python", "branch", "short_circuit"), ("PythonOperator", "")),
}

_ASSET_DAG_KEYS = ("dag_id", "schedule", "params", "on_success_callback", "on_failure_callback")


class Decorated:
    """A function under @dag, @task_group or @task."""

    def __init__(self, role: str, flavour: str, function: object, definition: Call) -> None:
        self.role = role  # "dag", "task_group" or "task"
        self.flavour = flavour  # "bash" in @task.bash
        self.function = function
        self.definition = definition  # its kwargs are the decorator's
        self.fixed: dict[object, object] = {}  # by partial()
        self.mapped: dict[object, object] = {}  # by a group's expand()

    def _with(self, **changes: object) -> "Decorated":
        other = Decorated(self.role, self.flavour, self.function, self.definition)
        vars(other).update(vars(self), **changes)
        return other

    @property
    def name(self) -> object:
        return self.function.name if isinstance(self.function, Function) else Unknown("function")

    def member(self, name: str) -> object:
        if name == "override":
            return Native(self._override)
        if name == "partial":
            return Native(lambda site: self._with(fixed=self.fixed | site.kwargs))
        if name in ("expand", "expand_kwargs"):
            return Native(self._expand)
        return self.function if name == "function" else Unknown(name, parts=(self,))

    def _override(self, site: Call) -> object:
        options = self.definition.kwargs | site.kwargs
        return self._with(definition=self.definition.again(kwargs=options))

    def _expand(self, site: Call) -> object:
        mapped = _mapped_arguments(site)
        if self.role == "task":
            return self._call_task(site.again(), mapped)
        if REST in mapped and site.args and isinstance(self.function, Function):
            names = bind(self.function, site.again())  # expand_kwargs() maps every parameter
            mapped = {name: mapped[REST] for name in names if name not in self.fixed}
        unknowns: dict[object, object] = {
            name: Placeholder(str(name), parts=(value,), kind="MappedArgument")
            for name, value in mapped.items()
        }
        return self._with(mapped=mapped).call(site.again(kwargs=unknowns))

    def call(self, site: Call) -> object:
        if self.role == "task":
            return self._call_task(site, None)
        site = site.again(*site.args, kwargs=self.fixed | site.kwargs)
        return self._call_dag(site) if self.role == "dag" else self._call_group(site)

    def _call_dag(self, site: Call) -> Dag:
        """Builds the DAG. The arguments become params, and the function gets references."""
        site.state.uncalled[:] = [
            other for other in site.state.uncalled if other.function is not self.function
        ]
        options = {"dag_id": self.name, **self.definition.kwargs}
        dag = authoring.new_dag(self.definition.again(*self.definition.args, kwargs=options))
        function = self.function
        given = bind(function.wrapped or function, site) if type(function) is Function else {}
        dag.names["params"] = given | entries_of(dag.names["params"])
        references: dict[object, object] = {name: Placeholder(f"params.{name}") for name in given}
        site.state.scopes.append(dag)
        site.again(kwargs=references).invoke(function)
        site.state.scopes.pop()
        return dag

    def _call_group(self, site: Call) -> object:
        options = {"group_id": self.name, **self.definition.kwargs, "add_suffix_on_collision": True}
        group = authoring.new_group(site.again(*self.definition.args, kwargs=options))
        group.mapped = self.mapped
        site.state.scopes.append(group)
        result = site.invoke(self.function)
        site.state.scopes.pop()
        return group if result is None else result

    def _call_task(self, site: Call, mapped: dict[object, object] | None) -> Output:
        operator, body_field = OPERATORS.get(self.flavour, (f"task.{self.flavour}", ""))
        options = {
            **self.definition.kwargs,
            "op_args": site.args,
            "op_kwargs": self.fixed | site.kwargs,
        }
        making = site.again(kwargs=options)
        dag, group = authoring.dag_and_group(making, "task_group")
        name = strings.to_text(options.get("task_id") or self.name)
        options["task_id"] = authoring.unique_id(dag, group.prefix if group else "", name)
        task = operators.new_task(External(f"airflow.{operator}"), making)
        task.body = self.function
        task.body_field = body_field or providers.result_field(task.kind)
        operators.initialise(task, making)
        task.named_by = first_origin(name)
        if not self.definition.kwargs.get("task_id") and isinstance(self.function, Function):
            task.named_by = Literal(self.function.closure.source, self.function.node)
        operators.finish(task, making)
        if mapped is not None:
            _map(task, {"op_kwargs": mapped})
        return Output(task)


class Mapper:
    """Operator.partial(...)."""

    def __init__(self, kind: object, definition: Call) -> None:
        self.kind = kind
        self.definition = definition

    def member(self, name: str) -> object:
        return Native(self._expand) if name in ("expand", "expand_kwargs") else Unknown(name)

    def _expand(self, site: Call) -> object:
        mapped = _mapped_arguments(site)
        unknowns = {name: Unknown(str(name)) for name in mapped if name is not REST}
        task = self.definition.again(kwargs=self.definition.kwargs | unknowns).invoke(self.kind)
        if isinstance(task, Task):
            _map(task, mapped)
        else:
            mark_escaped(mapped)
        return task


def _mapped_arguments(site: Call) -> dict[object, object]:
    template_text.expanded(site)
    return {REST: site.args[0]} if site.args else site.kwargs


def _map(task: Task, mapped: dict[object, object]) -> None:
    task.is_mapped, task.mapped = True, mapped
    given = (entries_of(mapped["op_kwargs"]) if task.body else mapped).get(REST)
    for source in given if isinstance(given, (list, tuple)) else [given]:
        if isinstance(source, Output):
            source.task.returns_arguments = True
    connect(nodes_in(mapped), task)


def decorator(callee: External) -> Callable[[Call], object] | None:
    """The reader's own version of one of Airflow's decorators, if it has one."""
    if not callee.is_airflow:
        return None
    if callee.last == "asset" or callee.name.endswith(".asset.multi"):
        return _asset
    named = _DECORATOR.fullmatch(callee.name)
    if not named or (named[2] and named[1] != "task"):
        return None
    if named[2] in ("run_if", "skip_if"):
        return lambda _: Native(lambda site: site.argument(0))
    return functools.partial(_apply, named[1], named[2] or "")


def _apply(role: str, flavour: str, site: Call) -> object:
    """Applies a decorator, which is used bare, or called with options first."""
    if isinstance(site.argument(0), (Function, Decorated)):
        return _wrap(role, flavour, site.again(kwargs=site.kwargs), site.args[0])
    if role == "task" and site.args:
        return _wrap(role, flavour, site.again(kwargs=site.kwargs), site.args[0])
    return Native(lambda later: _wrap(role, flavour, site, later.argument(0)))


def _wrap(role: str, flavour: str, definition: Call, function: object) -> object:
    if role in ("setup", "teardown"):
        if isinstance(function, Decorated):
            return function
        role = "task"
    decorated = Decorated(role, flavour, function, definition)
    if role == "dag":
        definition.state.uncalled.append(
            DagFunction(function, definition.frame.source, decorated.call)
        )
    return decorated


def _asset(site: Call) -> object:
    """@asset makes a DAG of one task, and stands for the asset that this updates."""
    return Native(lambda later: _build_asset(site, later.argument(0)))


def _build_asset(definition: Call, given: object) -> object:
    task = (
        given if isinstance(given, Decorated) else Decorated("task", "", given, definition.again())
    )
    options: dict[object, object] = {
        key: value for key, value in definition.kwargs.items() if key in _ASSET_DAG_KEYS
    }
    options.setdefault("dag_id", definition.kwargs.get("name") or task.name)
    # Airflow fills in every parameter itself, mostly with the assets that they name.
    function = task.function
    names = [x.arg for x in function.node.args.args] if isinstance(function, Function) else []
    definition.state.scopes.append(authoring.new_dag(definition.again(kwargs=options)))
    task.call(definition.again(kwargs={name: Unknown(name) for name in names}))
    definition.state.scopes.pop()
    return Instance(External("airflow.Asset"))
