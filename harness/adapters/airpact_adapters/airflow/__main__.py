"""Starts real Airflow as a target, or says on standard error why it can't be trusted."""

import argparse
import contextlib
import gc
import io
import os
import sys
import tempfile
from pathlib import Path

from airpact_adapters.airflow import machine
from airpact_adapters.protocol import Channel


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m airpact_adapters.airflow",
        description="Answers scenarios on standard input with the Airflow in this interpreter.",
    )
    parser.add_argument(
        "--through",
        choices=("task-runner", "dag-test"),
        default="task-runner",
        help="dag-test is slow, and uses Airflow's real API server and a scratch database",
    )
    return parser.parse_args()


def main() -> int:
    arguments = _parse_arguments()
    channel = Channel()
    with tempfile.TemporaryDirectory(prefix="airpact-airflow-") as home:
        machine.pin(Path(home))
        gc.disable()  # importing Airflow makes many objects and no garbage
        try:
            with contextlib.redirect_stderr(io.StringIO()):  # Airflow warns about its own imports
                from airpact_adapters.airflow.service import Service

                service = Service(arguments.through, Path(home))
        except Exception as error:
            print(
                f"Airflow doesn't work in {sys.executable}: {type(error).__name__}: {error}\n"
                "Name another interpreter, or leave out --python to have airpact install one.",
                file=sys.stderr,
            )
            return 2
        gc.freeze()
        gc.enable()
        service.serve(channel)
    return 0


if __name__ == "__main__":
    os._exit(main())  # Airflow's exit handlers are slow, and have nothing to save
