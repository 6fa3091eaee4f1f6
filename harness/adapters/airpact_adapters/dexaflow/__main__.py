"""Starts a runtime as a target, or says on standard error what to fix."""

import argparse
import sys
import tempfile
from pathlib import Path

from airpact_adapters.dexaflow.agent import Agent
from airpact_adapters.dexaflow.setup import greeting_for
from airpact_adapters.protocol import Channel, SetupError


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m airpact_adapters.dexaflow",
        description="Answers scenarios on standard input by driving a runtime as Dexaflow's "
        "agent does.",
    )
    parser.add_argument("--module", default="leoflow_runtime", help="the runtime's module")
    parser.add_argument("--fresh", action="store_true", help="a new interpreter for each attempt")
    parser.add_argument(
        "--agent-python", metavar="PROGRAM", help="a program that serves bash tasks for Python"
    )
    return parser.parse_args()


def main() -> int:
    arguments = _parse_arguments()
    channel = Channel()
    with (
        tempfile.TemporaryDirectory(prefix="airpact-dexaflow-") as scratch,
        Agent(Path(scratch), arguments.module, arguments.fresh, arguments.agent_python) as agent,
    ):
        try:
            channel.greet(**greeting_for(agent))
            channel.serve(agent.answer)
        except SetupError as error:
            print(error, file=sys.stderr)
            return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
