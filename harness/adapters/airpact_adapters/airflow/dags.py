"""Builds a scenario's DAG as its author would write it, then does what DagBag does on loading."""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import jinja2

from airpact_adapters.airflow import library, schedules
from airpact_adapters.airflow.machine import DAGS_FOLDER
from airpact_adapters.airflow.probe import Probe, operator_class
from airpact_adapters.protocol import JsonObject, UnsupportedError
from airpact_adapters.scenario import START, UTC, Asset, Scenario
from airpact_adapters.values import decode

_OPERATOR_ARGUMENTS = frozenset(inspect.signature(library.BaseOperator.__init__).parameters)
_PARAM_TAGS = {"$param": lambda schema: library.Param(**schema)}


def build_task(probe: Probe) -> Any:
    """The scenario's task, inside its DAG. Raises UnsupportedError if Airflow refuses either."""
    scenario = probe.scenario
    with refusing("the DAG"):
        dag = build_dag(scenario)
        task = add_task(dag, probe)
        for task_id in scenario.task.upstream:
            task.set_upstream(_upstream_task(dag, task_id))
        _load(dag)
        schedules.check_interval(dag, scenario)
    return task


@contextmanager
def refusing(what: str) -> Iterator[None]:
    """Turns an error in the block into `unsupported`: no deployment could reach the attempt."""
    try:
        yield
    except UnsupportedError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}".splitlines()[0]
        raise UnsupportedError(f"Airflow refuses {what}: {cause}") from error


def build_asset(asset: Asset) -> Any:
    name = {} if library.IS_AIRFLOW_2 else {"name": asset.name}
    return library.Asset(**name, uri=asset.uri, extra=decode(asset.extra))


def build_dag(scenario: Scenario) -> Any:
    dag = scenario.dag
    arguments = {
        "schedule": schedules.schedule_argument(dag.schedule),
        "catchup": False,
        "params": decode(dag.params, _PARAM_TAGS),
        "render_template_as_native_obj": dag.native,
        "user_defined_macros": decode(dag.macros) or None,
        "jinja_environment_kwargs": decode(dag.jinja) or None,
    }
    has_default_start = "start_date" in (dag.attributes.get("default_args") or {})
    if library.IS_AIRFLOW_2 and dag.schedule is not None and not has_default_start:
        arguments["start_date"] = datetime(1970, 1, 1, tzinfo=UTC)  # which it insists on
    if dag.undefined == "lenient":
        arguments["template_undefined"] = jinja2.Undefined
    built = library.DAG(dag.id, **arguments | decode(dag.attributes))
    built.fileloc = f"{DAGS_FOLDER}/{dag.id}.py"
    return built


def _load(dag: Any) -> None:
    if not library.IS_AIRFLOW_2:
        dag.relative_fileloc = f"{dag.dag_id}.py"
    dag.validate()
    dag.resolve_template_files()
    dag.last_loaded = START


def _upstream_task(dag: Any, task_id: str) -> Any:
    return dag.task_dict.get(task_id) or library.EmptyOperator(task_id=task_id, dag=dag)


def mapped_lengths(scenario: Scenario) -> dict[str, int]:
    """How many instances each task has that pushed a `$mapped` XCom, by its id."""
    return {
        task_id: len(value["$mapped"])
        for task_id, pushed in scenario.xcoms.items()
        for value in pushed.values()
        if isinstance(value, dict) and list(value) == ["$mapped"]
        if isinstance(value["$mapped"], list)
    }


def _decode_fields(dag: Any, scenario: Scenario) -> JsonObject:
    def reference(xcom: JsonObject) -> Any:
        task_id, lengths = xcom["task"], mapped_lengths(scenario)
        if task_id in lengths and task_id not in dag.task_dict:
            partial = library.BashOperator.partial(task_id=task_id, dag=dag)
            partial.expand(bash_command=["true"] * lengths[task_id])
        return library.XComArg(_upstream_task(dag, task_id), xcom.get("key", "return_value"))

    tags = {"$xcom": reference, "$literal": library.literal}
    return {name: decode(value, tags) for name, value in scenario.fields.items()}


def _operator(probe: Probe, fields: JsonObject, custom: JsonObject) -> tuple[Any, JsonObject]:
    """The class for the scenario's path, and the arguments that are its own."""
    scenario = probe.scenario
    extensions = tuple(scenario.task.template_ext)
    if scenario.path == "bash":
        return library.BashOperator, fields
    if scenario.path == "python":
        return library.PythonOperator, {
            "python_callable": probe.function,
            "op_kwargs": fields,
            "templates_exts": extensions,
        }
    kind = operator_class(scenario.task.operator, tuple(fields), extensions)
    return kind, {"probe": probe.execute, "values": custom | fields}


def _expansion(scenario: Scenario) -> JsonObject:
    """What a mapped task expands over: an argument that changes nothing a template reads."""
    name, value = {
        "operator": ("item", 0),
        "bash": ("append_env", False),
        "python": ("show_return_value_in_logs", True),
    }[scenario.path]
    return {name: [value] * scenario.task.map_length}


def add_task(dag: Any, probe: Probe) -> Any:
    scenario = probe.scenario
    attributes = decode(scenario.task.attributes)
    custom = {
        key: attributes.pop(key) for key in list(attributes) if key not in _OPERATOR_ARGUMENTS
    }
    kind, arguments = _operator(probe, _decode_fields(dag, scenario), custom)
    arguments |= {
        "task_id": scenario.task.id,
        "dag": dag,
        "params": decode(scenario.task.params, _PARAM_TAGS),
        "retries": scenario.task.retries,
        "inlets": [build_asset(asset) for asset in scenario.task.inlets],
        "outlets": [build_asset(asset) for asset in scenario.task.outlets],
        "on_failure_callback": probe.on_failure,
    } | attributes
    if scenario.task.map_index >= 0:
        return kind.partial(**arguments).expand(**_expansion(scenario))
    task = kind(**arguments)
    for key, value in custom.items():
        setattr(task, key, value)
    return task
