"""Starts real Airflow as a target, or says on standard error why it can't be trusted."""

import gc
import platform
import sys
import tempfile
from importlib import metadata
from pathlib import Path

from airpact_adapters import isolation
from airpact_adapters.airflow import machine
from airpact_adapters.protocol import Channel


def main() -> None:
    channel = Channel()
    with tempfile.TemporaryDirectory(prefix="airpact-airflow-") as home:
        machine.pin(Path(home))
        gc.disable()
        from airpact_adapters.airflow import canary, files, library, target, task_runner

        machine.silence()
        files.confine_loader(Path(home))
        driver = task_runner.TaskRunner()
        canary.check(driver)
        gc.freeze()
        gc.enable()
        isolation.limit_memory()
        versions = {name: metadata.version(name) for name in ("jinja2", "pendulum")}
        versions = {"airflow": library.VERSION, **versions, "python": platform.python_version()}
        channel.greet("airflow", library.VERSION, "jinja2", versions=versions)
        channel.serve(lambda request: target.answer(driver, request))


main()
