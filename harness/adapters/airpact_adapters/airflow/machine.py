"""The machine that a template sees, which is the same wherever it is recorded."""

import logging
import os
import signal
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from airpact_adapters.protocol import UnsupportedError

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
        USER="airflow",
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
def connections(texts: dict[str, str]) -> Iterator[None]:
    """Delivers connections as AIRFLOW_CONN_ variables, which hold a URI or JSON text as it is."""
    variables = {f"AIRFLOW_CONN_{conn_id.upper()}": text for conn_id, text in texts.items()}
    if any("=" in name or "\0" in name + text for name, text in variables.items()):
        raise UnsupportedError("an environment can't hold a NUL, or = in a connection's id")
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]


def silence() -> None:
    """Turns off logs and warnings. Call it after importing Airflow, which adds its own filters."""
    logging.disable()
    warnings.simplefilter("ignore")
