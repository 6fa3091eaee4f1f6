"""task.py jinja2|sdk TEXT: the least that Python must do to render a bash task and start it."""

import datetime
import json
import os
import sys
from types import SimpleNamespace
from typing import Any


def _ds_add(day: str, days: int) -> str:
    return str(datetime.date.fromisoformat(day) + datetime.timedelta(days))


def _with_jinja2(text: str, context: dict[str, Any]) -> str:
    from jinja2.sandbox import SandboxedEnvironment

    template = SandboxedEnvironment().from_string(text)
    return str(template.render(context, macros=SimpleNamespace(ds_add=_ds_add)))


def _with_task_sdk(text: str, context: dict[str, Any]) -> str:
    from airflow.providers.standard.operators.bash import BashOperator
    from airflow.sdk.execution_time import macros

    task = BashOperator(task_id="load", bash_command=text)
    return str(task.render_template(text, context | {"macros": macros}))


def main() -> None:
    context = {
        "ds": os.environ["LEOFLOW_DS"],
        "params": json.loads(os.environ["LEOFLOW_PARAMS"]),
        "var": {"value": {"bucket": os.environ["AIRFLOW_VAR_BUCKET"]}},
    }
    render = _with_task_sdk if sys.argv[1] == "sdk" else _with_jinja2
    os.execvp("bash", ["bash", "-c", render(sys.argv[2], context)])


if __name__ == "__main__":
    main()
