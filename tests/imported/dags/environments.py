"""A command and its params, which are chosen together by the environment."""

import os
from datetime import datetime

from airflow import DAG
from airflow.operators.bash import BashOperator

SETTINGS = {
    "trial": {"command": "echo {{ params.sample }}", "params": {"sample": 1}},
    "live": {
        "command": "echo {{ params.rows }} {{ params.rowz }}",  # expect: undeclared-param
        "params": {"rows": 1},
    },
}
chosen = SETTINGS[os.environ.get("SHOP_STAGE", "trial")]

with DAG("environments", schedule="@daily", start_date=datetime(2026, 1, 1)):
    BashOperator(task_id="count", bash_command=chosen["command"], params=chosen["params"])
