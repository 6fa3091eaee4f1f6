"""Does once the work that Jinja2, the Task SDK and Python leave until their first use."""

import os
from contextlib import suppress
from datetime import datetime

_CONNECTION = "AIRFLOW_CONN_AIRPACT"
_TEMPLATE = "{% for n in [1.5] if n %}{% set a = text.format(n) %}{{ a[1:] | upper }}{% endfor %}"
# Python rewrites a function's code over its first calls, which in a child means copying pages.
_RUNS_TO_SETTLE = 16


def libraries() -> None:
    datetime.strptime("2026-01-20", "%Y-%m-%d")
    for exercise in (_jinja2, _operator, _secrets):
        with suppress(Exception):  # an absent or broken library is for the attempts to meet
            exercise()


def _jinja2() -> None:
    from jinja2.sandbox import SandboxedEnvironment

    for _ in range(_RUNS_TO_SETTLE):
        SandboxedEnvironment().from_string(_TEMPLATE).render(text="{}")


def _operator() -> None:
    from airpact_adapters.dexaflow.probe_operator import Base

    Base(task_id="warm").render_template_fields({})


def _secrets() -> None:
    from airflow.sdk.execution_time.context import ConnectionAccessor

    os.environ[_CONNECTION] = "http://host"
    try:
        ConnectionAccessor().airpact.get_uri()
    finally:
        del os.environ[_CONNECTION]
