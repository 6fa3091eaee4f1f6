"""Running and timing commands, and taking turns between the sides of a comparison."""

import os
import shlex
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import TypeVar

ROOT = Path(__file__).resolve().parent.parent

T = TypeVar("T")
Variables = dict[str, str]


class Failure(Exception):
    """A side failed, or the sides gave different outputs, so their times mean nothing."""


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float  # of the command and all that it started
    peak_mib: float  # of the largest of those processes
    output: str


@dataclass(frozen=True)
class Bench:
    build: Path
    scratch: Path
    quick: bool

    def environment(self, variables: Variables) -> Variables:
        home = str(self.scratch)
        return {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "HOME": home} | variables

    def time(
        self,
        command: Sequence[str | Path],
        variables: Variables | None = None,
        statuses: Sequence[int] = (0,),
    ) -> Timing:
        """Runs a command, named by its path. Its output goes to a file, and so wakes no reader."""
        figures, output, errors = (self.scratch / name for name in ("figures", "output", "errors"))
        with output.open("wb") as stdout, errors.open("wb") as stderr:
            status = subprocess.call(
                [self.build / "bench-time", figures, *command],
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                env=self.environment(variables or {}),
                cwd=self.scratch,
            )
        if status not in statuses:
            shown = shlex.join(map(str, command))[:200]
            last_words = (output.read_text() + errors.read_text())[-2000:]
            raise Failure(f"`{shown}` exited with {status}:\n{last_words}")
        seconds, cpu_seconds, peak_kib = map(float, figures.read_text().split())
        return Timing(seconds, cpu_seconds, peak_kib / 1024, output.read_text())

    def rounds(self, wanted: int) -> int:
        return 1 if self.quick else wanted

    def interleave(self, rounds: int, sides: Mapping[str, Callable[[], T]]) -> dict[str, list[T]]:
        """Runs each side once a round, in an order that is reversed from one round to the next."""
        runs: dict[str, list[T]] = {name: [] for name in sides}
        for number in range(self.rounds(rounds)):
            for name in list(sides)[:: -1 if number % 2 else 1]:
                runs[name].append(sides[name]())
        return runs


def typical(runs: Sequence[Timing]) -> Timing:
    """The median of each time, and the highest peak."""
    return Timing(
        median(run.seconds for run in runs),
        median(run.cpu_seconds for run in runs),
        max(run.peak_mib for run in runs),
        runs[0].output,
    )


def check_same(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise Failure(f"the sides differ on {what}:\n  {ours!r:.1000}\n  {theirs!r:.1000}")
