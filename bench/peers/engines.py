"""Jinja2 and MiniJinja, each as a function that parses a template and renders it once.

Their context is made beforehand, of plain Python values. So neither pays for what Airflow does on
each read: formatting `ds`, parsing a variable's JSON, or asking its server.
"""

import datetime
import json
from collections.abc import Callable
from contextlib import suppress
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

import jinja2.sandbox
import minijinja
import pendulum

from bench.target import JsonObject

Engine = Callable[[str], str]

_FILTERS = {"ds": lambda date: date.strftime("%Y-%m-%d")}


def _ds_add(day: str, days: int) -> str:
    return str(datetime.date.fromisoformat(day) + datetime.timedelta(days))


def _ds_format(day: str, old: str, new: str) -> str:
    return datetime.datetime.strptime(day, old).strftime(new)


def _variables(texts: dict[str, str]) -> JsonObject:
    parsed = {}
    for key, text in texts.items():
        with suppress(ValueError):
            parsed[key] = json.loads(text)
    return {"value": texts, "json": parsed}


def _connection(uri: str) -> SimpleNamespace:
    parts = urlsplit(uri)
    return SimpleNamespace(host=parts.hostname, port=parts.port, login=parts.username)


def _context(scenario: JsonObject) -> dict[str, Any]:
    run, task = scenario["run"], scenario["task"]
    date = pendulum.parse(run["logical_date"])
    instance = SimpleNamespace(
        task_id=task["id"],
        try_number=task["try_number"],
        xcom_pull=lambda task_ids, key="return_value": scenario["xcoms"][task_ids][key],
    )
    return {
        "logical_date": date,
        "data_interval_start": pendulum.parse(run["data_interval"][0]),
        "data_interval_end": pendulum.parse(run["data_interval"][1]),
        "ds": date.strftime("%Y-%m-%d"),
        "ds_nodash": date.strftime("%Y%m%d"),
        "ts_nodash": date.strftime("%Y%m%dT%H%M%S"),
        "run_id": run["id"],
        "dag_run": SimpleNamespace(conf=run["conf"]),
        "dag": SimpleNamespace(dag_id=scenario["dag"]["id"]),
        "task": SimpleNamespace(task_id=task["id"]),
        "ti": instance,
        "task_instance": instance,
        "params": scenario["dag"]["params"] | run["conf"],
        "var": _variables(scenario["variables"]),
        "conn": {name: _connection(uri) for name, uri in scenario["connections"].items()},
        "macros": SimpleNamespace(
            ds_add=_ds_add, ds_format=_ds_format, timedelta=datetime.timedelta
        ),
    }


def jinja2_sandbox(scenario: JsonObject) -> Engine:
    """With Airflow's settings."""
    environment = jinja2.sandbox.SandboxedEnvironment(
        undefined=jinja2.StrictUndefined, extensions=["jinja2.ext.do"], cache_size=0
    )
    environment.filters.update(_FILTERS)
    context = _context(scenario)
    return lambda text: str(environment.from_string(text).render(context))


def mini_jinja(scenario: JsonObject) -> Engine:
    """With the context as globals, so that it crosses the binding once and not on every call."""
    environment = minijinja.Environment(
        globals=_context(scenario), filters=_FILTERS, undefined_behavior="strict", debug=False
    )
    render: Engine = environment.render_str
    return render
