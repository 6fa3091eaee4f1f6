"""The machine that a template sees, which is the same wherever it is recorded."""

import logging
import os
import signal
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from airpact_adapters.scenario import USER

HOST = "worker"
DAGS_FOLDER = "/dags"


def hostname() -> str:
    return HOST


def pin(home: Path) -> None:
    """Replaces the caller's environment, with its Airflow settings and secrets, by a fixed one."""
    os.environ.clear()
    os.environ.update(
        PATH="/usr/local/bin:/usr/bin:/bin",
        HOME=str(home),
        USER=USER,
        TZ="UTC",
        LC_ALL="C.UTF-8",
        AIRFLOW_HOME=str(home),
        AIRFLOW__CORE__DAGS_FOLDER=DAGS_FOLDER,
        AIRFLOW__CORE__HOSTNAME_CALLABLE=f"{__name__}.{hostname.__name__}",
        AIRFLOW__CORE__LOAD_EXAMPLES="False",
        AIRFLOW__SCHEDULER__ALLOWED_RUN_ID_PATTERN=".*",
        AIRFLOW__LOGGING__LOGGING_LEVEL="CRITICAL",
    )
    time.tzset()
    os.chdir(home)


@contextmanager
def restored() -> Iterator[None]:
    """Undoes what a task runner does to a process that it expects to be its own."""
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        for name in [name for name in os.environ if name.startswith("AIRFLOW_CTX_")]:
            del os.environ[name]


@contextmanager
def connections(texts: dict[str, str], ignores_case: bool) -> Iterator[None]:
    """Hands each connection's text to Airflow's parser. The database tells ids apart by case."""
    from airflow.secrets.environment_variables import EnvironmentVariablesBackend

    spell = str.upper if ignores_case else str
    by_id = {spell(conn_id): text for conn_id, text in texts.items()}

    def get_conn_value(_backend: object, conn_id: str, *_: object, **__: object) -> str | None:
        return by_id.get(spell(conn_id))

    with patch.object(EnvironmentVariablesBackend, "get_conn_value", get_conn_value):
        yield


def silence() -> None:
    """Turns off logs and warnings. Call it after importing Airflow, which adds its own filters."""
    logging.disable()
    warnings.simplefilter("ignore")
