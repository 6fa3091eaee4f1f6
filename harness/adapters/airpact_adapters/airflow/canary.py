"""Proves that the installed Airflow works before any of its answers is believed.

Airflow reports every exception as the task's failure, so a broken installation would otherwise be
recorded as failing each template with its own ImportError.
"""

import json

from airpact_adapters.airflow.target import Driver, answer
from airpact_adapters.protocol import JsonObject, SetupError

_FACTS = {
    "variables": {"bucket": "raw"},
    "connections": {"db": "postgres://warehouse/sales"},
    "xcoms": {"count": {"return_value": 3}},
    "dag": {"params": {"table": "orders"}, "files": {"part.sql": "{{ params.table }}"}},
}
_TEMPLATE = (
    "{{ macros.ds_add(ds, 1) }} {{ var.value.bucket }} {{ conn.db.host }} "
    "{{ ti.xcom_pull('count') }} {% include 'part.sql' %} {{ prev_start_date_success }}"
)
_RENDERED = "2026-01-21 raw warehouse 3 orders None"


def check(driver: Driver) -> None:
    for path, field in ("operator", "sql"), ("bash", "bash_command"), ("python", "sql"):
        seen = answer(driver, _FACTS | {"path": path, "fields": {field: _TEMPLATE}})
        _expect(seen.get("fields") == {field: _RENDERED}, f"render on the {path} path", seen)
    seen = answer(driver, {"fields": {"sql": "{{ no_such_name }}"}})
    error = seen.get("error", {})
    outcome = error.get("type"), error.get("field"), seen.get("callbacks")
    _expect(outcome == ("UndefinedError", "sql", ["on_failure"]), "fail on an unknown name", seen)


def _expect(holds: bool, behaviour: str, seen: JsonObject) -> None:
    if not holds:
        raise SetupError(f"the canary didn't {behaviour}: {json.dumps(seen)}")
