"""Two ways to run `PYTHON -u -m MODULE ARGUMENTS`: in a new process, or in a fork of a warm one."""

import ctypes
import json
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from airpact_adapters.dexaflow.workspace import Workspace
from airpact_adapters.protocol import JsonObject, SetupError

_PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl


def die_with_parent() -> None:
    """Has the kernel kill this new child when its parent ends. It lasts across exec."""
    _prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))


@dataclass(frozen=True)
class Launch:
    """What to run as `python -m`, and the variables to add to its environment."""

    module: str
    arguments: list[str]
    variables: dict[str, str]


class Launcher(Protocol):
    def run(self, launch: Launch) -> int:
        """The exit status, or a signal's number negated. Output goes to the workspace's files."""


class Fresh:
    """Starts a new process for each attempt."""

    def __init__(self, program: str, environment: dict[str, str], workspace: Workspace) -> None:
        self._program = program
        self._environment = environment
        self._workspace = workspace

    def run(self, launch: Launch) -> int:
        output_file, errors_file = self._workspace.stream_files
        with output_file.open("ab") as output, errors_file.open("ab") as errors:
            return subprocess.call(
                [self._program, "-u", "-m", launch.module, *launch.arguments],
                env=self._environment | launch.variables,
                cwd=self._workspace.home,
                stdout=output,
                stderr=errors,
                preexec_fn=die_with_parent,
            )


class Forked:
    """The client of `forkserver`, which ends with the `with` block."""

    def __init__(self, environment: dict[str, str], workspace: Workspace) -> None:
        self._log = workspace.server_log
        streams = map(str, workspace.stream_files)
        with self._log.open("wb") as log:
            self._server = subprocess.Popen(
                [sys.executable, "-u", "-m", f"{__package__}.forkserver", *streams],
                env=environment,
                cwd=workspace.home,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                preexec_fn=die_with_parent,
            )

    def __enter__(self) -> "Forked":
        return self

    def __exit__(self, *_: object) -> None:
        self._server.kill()
        self._server.communicate()

    def warm_up(self, launch: Launch) -> None:
        """Runs `launch`, and has the server import the modules that it imported."""
        self._ask(vars(launch) | {"warm_up": True})

    def run(self, launch: Launch) -> int:
        return int(self._ask(vars(launch))["status"])

    def _ask(self, request: JsonObject) -> JsonObject:
        assert self._server.stdin and self._server.stdout
        with suppress(BrokenPipeError):
            self._server.stdin.write(json.dumps(request).encode() + b"\n")
            self._server.stdin.flush()
        if line := self._server.stdout.readline():
            answer: JsonObject = json.loads(line)
            return answer
        last_line = self._log.read_text(errors="replace").strip().rpartition("\n")[2]
        raise SetupError(
            f"The process that imports the runtime once has ended: {last_line}\n"
            "Mend that, or set `fresh: true` to do without it."
        )
