"""What a template can read, built from the agent's variables."""

import importlib
import json
import os
from collections.abc import Callable
from datetime import datetime
from types import ModuleType, SimpleNamespace
from typing import Any

Context = dict[str, Any]


def delivered(name: str) -> Any:
    """A variable that holds a JSON object. The agent leaves out an empty one."""
    return json.loads(os.environ.get(f"LEOFLOW_{name}", "{}"))


def delivered_date(name: str) -> datetime | None:
    text = os.environ.get(f"LEOFLOW_{name}")
    return datetime.strptime(text, "%Y-%m-%dT%H:%M:%S%z") if text else None


def is_last_try() -> bool:
    return int(os.environ["LEOFLOW_TRY_NUMBER"]) >= int(os.environ["LEOFLOW_MAX_TRIES"])


def load_macros() -> ModuleType:
    try:
        return importlib.import_module("airflow.sdk.execution_time.macros")
    except ImportError:
        return importlib.import_module("example_runtime.macros")


class Macros:
    """Importing the Task SDK takes seconds, so it waits for a template that needs it."""

    def __getattr__(self, name: str) -> Any:
        return getattr(load_macros(), name)


class Variables:
    def __init__(self, read: Callable[[str], Any]) -> None:
        self._read = read

    def get(self, key: str, default: object = None) -> Any:
        text = os.environ.get(f"AIRFLOW_VAR_{key.upper()}")
        return default if text is None else self._read(text)

    def __getattr__(self, key: str) -> Any:
        return self._read(os.environ[f"AIRFLOW_VAR_{key.upper()}"])


class TaskInstance:
    def __init__(self) -> None:
        self.dag_id = os.environ["LEOFLOW_DAG_ID"]
        self.task_id = os.environ["LEOFLOW_TASK_ID"]
        self.run_id = os.environ["LEOFLOW_RUN_ID"]
        self.try_number = int(os.environ["LEOFLOW_TRY_NUMBER"])
        self.max_tries = int(os.environ["LEOFLOW_MAX_TRIES"]) - 1

    def xcom_pull(self, task_ids: str | list[str], key: str = "return_value") -> Any:
        if not isinstance(task_ids, str):
            return [self.xcom_pull(task_id, key) for task_id in task_ids]
        return delivered("UPSTREAM_XCOM").get(task_ids) if key == "return_value" else None


def date_keys(date: datetime) -> Context:
    return {
        "ds": date.date().isoformat(),
        "ds_nodash": date.strftime("%Y%m%d"),
        "ts": date.isoformat(),
    }


def build_context() -> Context:
    ti = TaskInstance()
    logical_date = delivered_date("TS")
    context = {
        "logical_date": logical_date,
        "data_interval_start": delivered_date("DATA_INTERVAL_START"),
        "data_interval_end": delivered_date("DATA_INTERVAL_END"),
        "run_id": ti.run_id,
        "params": delivered("PARAMS"),
        "macros": Macros(),
        "var": {"value": Variables(str), "json": Variables(json.loads)},
        "ti": ti,
        "task_instance": ti,
        "task": SimpleNamespace(task_id=ti.task_id),
        "dag": SimpleNamespace(dag_id=ti.dag_id),
        "dag_run": SimpleNamespace(run_id=ti.run_id, conf=delivered("RUN_CONF")),
    }
    return context | (date_keys(logical_date) if logical_date else {})
