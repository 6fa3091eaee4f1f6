"""What the agent hands a task: the runtime's arguments, and its variables.

A fact that the agent doesn't deliver is dropped, as it would be in production, and `losses` says
so. Only a task that nobody could deploy or start raises UnsupportedError.
"""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from airpact_adapters.dexaflow import go_json
from airpact_adapters.protocol import JsonObject, UnsupportedError
from airpact_adapters.scenario import START, Run, Scenario
from airpact_adapters.values import decode

DAG_MODULE = "airpact_adapters.dexaflow.probe_dag"
OPERATOR_MODULE = "airpact_adapters.dexaflow.probe_operator"

_LONGEST_STRING = 128 * 1024  # Linux's limit on one argument or variable
_LONGEST_ARGUMENTS = 100 * 1024
_LONGEST_XCOM_MAP = 96 * 1024
_NO_DEFAULT = object()

# The control plane acts on these itself, so an operator is built without them.
_SCHEDULING = frozenset(
    {"execution_timeout", "max_retry_delay", "pool", "pool_slots", "trigger_rule"}
    | {"retries", "retry_delay", "retry_exponential_backoff"}
)

Variables = dict[str, str]


@dataclass(frozen=True)
class Delivery:
    """The arguments and environment variables that start one attempt."""

    arguments: list[str]  # after `-m MODULE`
    variables: Variables


@dataclass(frozen=True)
class _Output:
    """An argument wired to another task. Only return values travel, whatever key was asked for."""

    task: str


def deliver(scenario: Scenario) -> Delivery:
    fields = {name: decode(value, _FIELD_TAGS) for name, value in scenario.fields.items()}
    own = _PATHS[scenario.path](scenario, fields)
    facts = _run_facts(scenario.run) | _task_facts(scenario) | own.variables
    variables = {f"LEOFLOW_{name}": text for name, text in facts.items() if text}
    variables |= {f"AIRFLOW_VAR_{key.upper()}": text for key, text in scenario.variables.items()}
    variables |= {f"AIRFLOW_CONN_{key.upper()}": text for key, text in scenario.connections.items()}
    delivery = Delivery(own.arguments, variables)
    _check_startable(delivery)
    return delivery


def _refuse_literal(_content: object) -> object:
    raise UnsupportedError("Dexaflow has no literal()", refuses="fields")


_FIELD_TAGS = {"$xcom": lambda xcom: _Output(xcom["task"]), "$literal": _refuse_literal}
_PARAM_TAGS = {"$param": lambda schema: dict(schema).get("default", _NO_DEFAULT)}
_XCOM_TAGS = {"$mapped": lambda _values: None}


def _check_startable(delivery: Delivery) -> None:
    """Refuses a delivery that the kernel would not pass to a new process."""
    if any("=" in name for name in delivery.variables):
        raise UnsupportedError("the name of an environment variable can't hold =")
    for text in delivery.arguments + [
        f"{name}={text}" for name, text in delivery.variables.items()
    ]:
        if "\0" in text:
            raise UnsupportedError("a command or an environment variable can't hold a NUL")
        if len(text.encode()) >= _LONGEST_STRING:
            raise UnsupportedError("a command or an environment variable can't pass 128 KiB")


def _json(value: object, key: str | None = None) -> str:
    """`key` is where the scenario has the value."""
    try:
        return json.dumps(value, allow_nan=False, ensure_ascii=False, separators=(",", ":"))
    except (TypeError, ValueError) as error:
        raise UnsupportedError(
            "Dexaflow can't carry a value that JSON can't hold", refuses=key
        ) from error


def _through_go(value: object, key: str) -> Any:
    """What the control plane hands on of a value in the compiled DAG."""
    try:
        return go_json.round_trip(_json(value, key))
    except ValueError as error:
        raise UnsupportedError(f"Dexaflow can't carry it: {error}", refuses=key) from error


def _is_json(value: object) -> bool:
    try:
        _json(value)
    except UnsupportedError:
        return False
    return True


def _rfc3339(date: datetime | None) -> str:
    return date.replace(microsecond=0, tzinfo=None).isoformat() + "Z" if date else ""


def _run_facts(run: Run) -> Variables:
    start, end = run.data_interval or (None, None)
    return {
        "RUN_ID": run.id,
        "RUN_TYPE": run.type,
        "RUN_STATE": "running",
        "RUN_CONF": _json(decode(run.conf), "run.conf"),
        "RUN_AFTER": _rfc3339(run.run_after),
        "RUN_START_DATE": _rfc3339(START),
        "TS": _rfc3339(run.logical_date),
        "DS": _rfc3339(run.logical_date).partition("T")[0],
        "DATA_INTERVAL_START": _rfc3339(start),
        "DATA_INTERVAL_END": _rfc3339(end),
    }


def _task_facts(scenario: Scenario) -> Variables:
    task = scenario.task
    return {
        "DAG_ID": scenario.dag.id,
        "TASK_ID": task.id,
        "TRY_NUMBER": str(task.try_number),
        "MAX_TRIES": str(max(task.retries + 1, task.try_number)),
        "PARAMS": _json(_params(scenario), "dag.params"),
    }


def _defaults(params: JsonObject) -> JsonObject:
    values = {name: decode(value, _PARAM_TAGS) for name, value in params.items()}
    return {name: value for name, value in values.items() if value is not _NO_DEFAULT}


def _params(scenario: Scenario) -> object:
    """The params that the task sees: the DAG's, then the task's, then the run's conf."""
    conf = decode(scenario.run.conf)
    if not scenario.dag.params and not scenario.task.params:
        return conf
    merged = (
        _defaults(scenario.dag.params)
        | _through_go(_defaults(scenario.task.params), "task.params")
        | conf
    )
    return {name: merged[name] for name in sorted(merged, key=str)}


def _bash(_scenario: Scenario, fields: JsonObject) -> Delivery:
    if not isinstance(fields["bash_command"], str):
        raise UnsupportedError("Dexaflow takes only text as a bash command", refuses="fields")
    return Delivery(["--bash", fields["bash_command"]], {})


def _python(scenario: Scenario, fields: JsonObject) -> Delivery:
    """Delivers a Python task. Unlike an operator, it just loses an argument that isn't JSON."""
    literals = {name: value for name, value in fields.items() if _is_json(value)}
    if fields.get("templates_dict") and not isinstance(literals.get("templates_dict"), dict):
        raise UnsupportedError(
            "Dexaflow takes only a dict of JSON as templates_dict", refuses="fields"
        )
    variables = {"CALL_ARGS_JSON": _arguments(literals), "ON_FAILURE_CALLBACK": "1"}
    return Delivery([f"{DAG_MODULE}:function"], variables | _xcoms(scenario, fields))


def _operator(scenario: Scenario, fields: JsonObject) -> Delivery:
    task = scenario.task
    literals = {name: decode(v) for name, v in task.attributes.items() if name not in _SCHEDULING}
    literals |= {"params": _defaults(task.params)} if task.params else {}
    literals |= {name: value for name, value in fields.items() if not _sources(value)}
    variables = {
        "OPERATOR_ARGS": _arguments(literals),
        "ON_FAILURE_CALLBACK": "1",
        "CALLBACK_SOURCE": f"{DAG_MODULE}:{task.id}",
    }
    arguments = ["--operator", f"{OPERATOR_MODULE}.{task.operator}"]
    return Delivery(arguments, variables | _xcoms(scenario, fields))


_PATHS = {"bash": _bash, "python": _python, "operator": _operator}


def _arguments(literals: JsonObject) -> str:
    text = _json(_through_go(literals, "fields")) if literals else ""
    if len(text.encode()) > _LONGEST_ARGUMENTS:
        raise UnsupportedError(
            "Dexaflow can't carry more than 100 KiB of arguments", refuses="fields"
        )
    return text


def _sources(value: Any) -> list[str]:
    """The tasks that an argument is wired to. It is one output, or a list of nothing else."""
    items = value if isinstance(value, list | tuple) else [value]
    return [item.task for item in items] if all(isinstance(i, _Output) for i in items) else []


def _returned(scenario: Scenario, task: str) -> object:
    """What the runtime would have stored for that task: nothing for None, a repr for non-JSON."""
    value = decode(scenario.xcoms.get(task, {}).get("return_value"), _XCOM_TAGS)
    return value if _is_json(value) else repr(value)


def _xcoms(scenario: Scenario, fields: JsonObject) -> Variables:
    variables = {}
    upstream = set(scenario.task.upstream or scenario.xcoms) - {scenario.task.id}
    for name, value in fields.items():
        upstream.update(sources := _sources(value))
        values = [_returned(scenario, task) for task in sources]
        if len(values) > 1 or any(item is not None for item in values):
            variables[f"XCOM_{name.upper()}"] = _json(values if len(values) > 1 else values[0])
    return variables | _upstream_values(scenario, sorted(upstream))


def _upstream_values(scenario: Scenario, upstream: list[str]) -> Variables:
    """The upstream tasks' ids and return values, less those that pass the size limit."""
    carried, omitted, size = {}, [], len("{}")
    for task in upstream:
        if (value := _returned(scenario, task)) is None:
            continue
        entry = len(f'"{task}":{_json(value)},'.encode())
        if size + entry > _LONGEST_XCOM_MAP:
            omitted.append(task)
        else:
            carried[task] = value
            size += entry
    parts = {"TASK_IDS": upstream, "XCOM": carried, "XCOM_OMITTED": omitted}
    return {f"UPSTREAM_{name}": _json(part) for name, part in parts.items() if part}
