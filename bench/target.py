"""A client of the target protocol that times each answer, and the scenarios to ask it."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from bench.measure import ROOT, Bench, Failure

JsonObject = dict[str, Any]


@dataclass(frozen=True)
class Answer:
    seconds: float
    observation: JsonObject


class Target:
    def __init__(self, requests: IO[str], answers: IO[str], errors: Path) -> None:
        self._requests, self._answers, self._errors = requests, answers, errors
        self.start_seconds = self._await_line(time.perf_counter()).seconds

    def ask(self, scenario: JsonObject) -> Answer:
        line = json.dumps(scenario)
        start = time.perf_counter()
        print(line, file=self._requests, flush=True)
        return self._await_line(start)

    def _await_line(self, start: float) -> Answer:
        line = self._answers.readline()
        seconds = time.perf_counter() - start
        if not line:
            raise Failure(f"the target has ended:\n{self._errors.read_text()[-2000:]}")
        return Answer(seconds, json.loads(line))


@contextmanager
def adapter(bench: Bench, name: str, *options: str, path: Sequence[Path] = ()) -> Iterator[Target]:
    """Starts an adapter in this interpreter, which has Airflow, and waits for its greeting."""
    errors = bench.scratch / "target-errors"
    folders = os.pathsep.join(map(str, [ROOT / "harness/adapters", *path]))
    with (
        errors.open("ab") as stderr,
        subprocess.Popen(
            [sys.executable, "-m", f"airpact_adapters.{name}", *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=bench.environment({"PYTHONPATH": folders, "TZ": "UTC"}),
            cwd=bench.scratch,
            encoding="utf-8",
        ) as process,
    ):
        assert process.stdin and process.stdout
        yield Target(process.stdin, process.stdout, errors)


def outcome(observation: JsonObject) -> object:
    """What two sides must agree on."""
    error = observation.get("error") or {}
    return observation.get("state"), observation.get("fields"), error.get("type")


def families() -> list[Path]:
    """The corpus's folders, less the one whose commands are really run by bash."""
    found = {file.parent for file in ROOT.glob("cases/*/*.lua")}
    return sorted(found - {ROOT / "cases/shell"})


def sample(bench: Bench, count: int) -> list[JsonObject]:
    """Lines of `airpact show --json`, spread evenly over those with one steady answer."""
    shown = bench.time([bench.build / "airpact", "show", "--json", *families()]).output
    lines = map(json.loads, shown.rstrip("\n").split("\n"))
    steady = [line for line in lines if _is_steady(line)]
    return [steady[index * len(steady) // count] for index in range(count)]


def _is_steady(line: JsonObject) -> bool:
    answers = line["airflow"].values()
    return bool(answers) and all("state" in answer and "varies" not in answer for answer in answers)
