"""Refuses the DAGs that Dexaflow's compiler refuses, naming the scenario's key for each.

An argument that a scenario can't express, such as a callback, is not listed. Nor is
`dag.undefined`: the harness sets it to measure strict mode, and so refuses a case's own itself.
"""

import json
import re
from collections.abc import Iterator

from airpact_adapters.protocol import JsonObject, UnsupportedError
from airpact_adapters.scenario import Scenario

Accepted = dict[str, list[object]]


def _only(values: list[object], names: str) -> Accepted:
    return dict.fromkeys(names.split(), values)


# The arguments that it can't honour, with the values at which it lets each pass.
_DAG_ARGUMENTS = (
    _only([None], "dagrun_timeout end_date deadline access_control allowed_run_types")
    | _only([None], "user_defined_macros user_defined_filters template_searchpath")
    | _only([None], "template_undefined jinja_environment_kwargs")
    | _only([False], "render_template_as_native_obj fail_fast fail_stop")
    | _only([0], "max_consecutive_failed_dag_runs")
    | _only([], "concurrency")
)
_TASK_ARGUMENTS: Accepted = (
    _only([False], "depends_on_past wait_for_downstream wait_for_past_depends_before_skipping")
    | _only([None], "max_active_tis_per_dag max_active_tis_per_dagrun retry_policy sla end_date")
    | _only([None], "resources executor run_as_user map_index_template")
    | _only([None, []], "inlets outlets")
    | _only([None, False], "render_template_as_native_obj deferrable")
    | {
        "priority_weight": [1],
        "weight_rule": [None, "downstream"],
        "queue": [None, "default"],
        "email": [None, "", []],
        "executor_config": [None, {}],
        "trigger_rule": [
            *("all_success", "all_failed", "all_done", "one_success", "one_failed", "always"),
            *("none_failed", "none_failed_min_one_success", "none_skipped"),
        ],
    }
)


def check(scenario: Scenario) -> None:
    for key, what in _refusals(scenario):
        raise UnsupportedError(f"Dexaflow has no {what}", refuses=key)


def _refusals(scenario: Scenario) -> Iterator[tuple[str, str]]:
    dag, task = scenario.dag, scenario.task
    settings = [
        ("dag.native", dag.native, "render_template_as_native_obj"),
        ("dag.jinja", dag.jinja, "jinja_environment_kwargs"),
        ("dag.macros", dag.macros, "user_defined_macros"),
        ("dag.schedule", not _is_cron(dag.schedule), "schedule but a cron string"),
        ("run.asset_events", scenario.run.asset_events, "asset schedules"),
        ("task.inlets", task.inlets, "inlets"),
        ("task.outlets", task.outlets, "outlets"),
        ("task.map_index", task.map_index >= 0, "mapped tasks"),
        ("xcoms", _names_a_mapped_task(scenario), "mapped tasks"),
    ]
    yield from ((key, what) for key, is_set, what in settings if is_set)
    yield from _unhonoured("dag.attributes", dag.attributes, _DAG_ARGUMENTS)
    yield from _unhonoured("task.attributes", task.attributes, _TASK_ARGUMENTS)
    if isinstance(defaults := dag.attributes.get("default_args"), dict):
        own = {*task.attributes, "deferrable"}  # which it never looks for in default_args
        inherited = {name: value for name, value in defaults.items() if name not in own}
        yield from _unhonoured("dag.attributes.default_args", inherited, _TASK_ARGUMENTS)


def _is_cron(schedule: object) -> bool:
    return schedule is None or (isinstance(schedule, str) and schedule != "@continuous")


def _unhonoured(place: str, given: JsonObject, accepted: Accepted) -> Iterator[tuple[str, str]]:
    for name, value in given.items():
        if name in accepted and not any(_is_same(value, other) for other in accepted[name]):
            yield f"{place}.{name}", name


def _is_same(value: object, other: object) -> bool:
    """To the compiler, a bool never equals a number."""
    return value == other and isinstance(value, bool) == isinstance(other, bool)


def _names_a_mapped_task(scenario: Scenario) -> bool:
    """Whether a field names a mapped upstream task.

    One that no field names is left out, since cases share their XComs.
    """
    fields = json.dumps(scenario.fields, ensure_ascii=False)
    return any(
        re.search(rf"""["']{re.escape(task)}\\?["']""", fields)
        for task, values in scenario.xcoms.items()
        if any(isinstance(value, dict) and "$mapped" in value for value in values.values())
    )
