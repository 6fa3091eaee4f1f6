"""Says what the compiler and the agent drop or change before the runtime sees it.

No change to the runtime could mend a difference that comes from such a loss. Cases share their
data, so a loss counts only where the task's templates name what was lost.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from airpact_adapters.dexaflow.delivery import Delivery
from airpact_adapters.protocol import JsonObject
from airpact_adapters.scenario import Scenario
from airpact_adapters.values import encode

_DATES = r"ts\w*|logical_date|data_interval_\w+|run_after"
_WHOLE_PARAMS = r"params(?!\s*\[|\.(?!items|keys|values))"


def first_loss(scenario: Scenario, delivery: Delivery) -> str | None:
    """A sentence that holds nothing particular to the scenario, or None."""
    checks = (_arguments, _xcoms, _params, _secrets, _run, _definition)
    return next((loss for check in checks for loss in check(scenario, delivery)), None)


def _names(scenario: Scenario, pattern: str, flags: int = 0) -> bool:
    fields = json.dumps(scenario.fields, ensure_ascii=False)
    return re.search(rf"\b(?:{pattern})\b", fields, flags) is not None


def _sent(delivery: Delivery, name: str) -> Any:
    return json.loads(delivery.variables.get(f"LEOFLOW_{name}", "{}"))


def _is_changed(written: object, sent: object) -> bool:
    """Compares JSON texts, in which 1.0 is not 1 and the order of keys counts."""
    return json.dumps(written) != json.dumps(encode(sent))


def _references(value: object) -> list[JsonObject]:
    """The outputs that a field is wired to."""
    items = value if isinstance(value, list) else [value]
    found = [item["$xcom"] for item in items if isinstance(item, dict) and "$xcom" in item]
    return found if len(found) == len(items) else []


def _arguments(scenario: Scenario, delivery: Delivery) -> Iterator[str]:
    if scenario.path == "bash":
        return
    sent = _sent(delivery, "OPERATOR_ARGS") | _sent(delivery, "CALL_ARGS_JSON")
    for name, value in scenario.fields.items():
        if references := _references(value):
            if any(one.get("key", "return_value") != "return_value" for one in references):
                yield "an argument wired to a task gets its return value, whatever the key"
            if isinstance(value, list) and len(value) == 1:
                yield "a list of one output is sent as that output"
            if name != name.lower():
                yield "the name of a wired argument loses its letter case"
        elif name not in sent:
            yield "a function's argument that isn't JSON is dropped"
        elif _is_changed(value, sent[name]):
            yield "arguments pass through Go's JSON, which changes numbers, tuples and key order"


def _xcoms(scenario: Scenario, delivery: Delivery) -> Iterator[str]:
    if not scenario.xcoms or not _names(scenario, "xcom_pull"):
        return
    if scenario.path == "bash":
        yield "a bash task is sent no XComs"
    for task, values in scenario.xcoms.items():
        if any(_names(scenario, re.escape(key)) for key in values if key != "return_value"):
            yield "of a task's XComs, only its return value is sent"
        if values.get("return_value") is None or not _names(scenario, re.escape(task)):
            continue
        if task not in _sent(delivery, "UPSTREAM_XCOM"):
            yield "only the XComs of direct upstream tasks are sent, up to 96 KiB"


def _params(scenario: Scenario, delivery: Delivery) -> Iterator[str]:
    written = scenario.dag.params | scenario.task.params | scenario.run.conf
    sent = _sent(delivery, "PARAMS")
    if list(sent) != [name for name in written if name in sent] and _names(scenario, _WHOLE_PARAMS):
        yield "params are sent with their keys sorted"
    for name, value in written.items():
        is_plain = not (isinstance(value, dict) and "$param" in value)
        if is_plain and _is_changed(value, sent.get(name)) and _names(scenario, re.escape(name)):
            yield "params pass through JSON, which changes numbers, tuples and key order"


def _secrets(scenario: Scenario, _delivery: Delivery) -> Iterator[str]:
    for keys, accessor in ((scenario.variables, "var"), (scenario.connections, "conn")):
        for key in keys if _names(scenario, accessor) else []:
            other_spelling = rf"(?!{re.escape(key)})(?i:{re.escape(key)})"
            if _names(scenario, other_spelling):
                yield "the keys of variables and connections are sent in capitals"


def _run(scenario: Scenario, _delivery: Delivery) -> Iterator[str]:
    run = scenario.run
    dates = [run.logical_date, run.run_after, *(run.data_interval or ())]
    if any(date and date.microsecond for date in dates) and _names(scenario, _DATES):
        yield "dates are sent in whole seconds"
    if any(run.previous_success.values()) and _names(scenario, r"prev_\w+|get_previous_\w+"):
        yield "nothing is sent about the previous run"
    if (run.partition_key or run.partition_date) and _names(scenario, "partition_(?:key|date)"):
        yield "the run's partition is not sent"


def _definition(scenario: Scenario, delivery: Delivery) -> Iterator[str]:
    unsent = set(scenario.task.attributes) - set(_sent(delivery, "OPERATOR_ARGS"))
    if any(_names(scenario, rf"(?:task|ti|task_instance)\.{re.escape(name)}") for name in unsent):
        yield "the task's settings are not sent"
    if any(_names(scenario, rf"dag\.{re.escape(name)}") for name in scenario.dag.attributes):
        yield "the DAG's settings are not sent"
