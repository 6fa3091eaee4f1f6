"""python -m deployment AIRPACT OUT CASES...: judges a deployment's answers to the cases.

The exit status is that of `airpact run`, and 2 if the deployment didn't work.
"""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

from airpact_adapters.airflow import machine
from airpact_adapters.protocol import JsonObject
from deployment import servers


def _observe(running: servers.Servers, shown: list[JsonObject], answers: Path) -> list[str]:
    """Writes the answers to the scenarios that can be put to a deployment. Returns their ids."""
    from deployment import groups, runs  # Airflow reads its settings when it is imported

    machine.silence()
    obstacles = {line["id"]: groups.obstacle(line) for line in shown}
    possible = [line["scenario"] for line in shown if not obstacles[line["id"]]]
    planned = groups.group(possible)
    client = runs.Runs(running)
    running.check_loopback()
    with answers.open("w") as lines:
        for number, observations in enumerate(client.observe(planned), start=1):
            print(*map(json.dumps, observations), sep="\n", file=lines, flush=True)
            if number % 25 == 0:
                print(f"deployment: {number} of {len(planned)} runs", flush=True)
    running.check_loopback()

    print(f"Put {len(possible)} of {len(shown)} scenarios to the deployment. Of their runs,")
    for origin, count in Counter(group.origin for group in planned).most_common():
        print(f"  {count} {origin.value}")
    for reason, count in Counter(filter(None, obstacles.values())).most_common():
        print(f"Not put: {count} scenarios, since {reason}")
        left_out = [name.partition("@")[0] for name, why in obstacles.items() if why == reason]
        print(*(f"  {case}" for case in dict.fromkeys(left_out)), sep="\n")
    return [request["id"] for request in possible]


def _write_target(out: Path, answers: Path) -> Path:
    """A configuration in which the observations stand as the Airflow adapter's interpreter.

    So they are held to what stock Airflow promises, and not to the rest of the render contract.
    """
    program, config = out / "replay", out / "airpact.yaml"
    command = ["env", f"PYTHONPATH={os.environ['PYTHONPATH']}", sys.executable]
    command += ["-m", "deployment.replay", str(answers)]
    program.write_text(f"#!/bin/sh\nexec {shlex.join(command)}\n")
    program.chmod(0o755)
    target = {"adapter": "airflow", "python": str(program)}
    config.write_text(json.dumps({"targets": {"deployment": target}}))
    return config


def main(airpact: str, out: Path, cases: list[str]) -> int:
    listed = subprocess.run([airpact, "show", "--json", *cases], stdout=subprocess.PIPE)
    if listed.returncode != 0:
        return 2
    folder, environment = Path.cwd(), dict(os.environ)  # which the deployment changes
    shutil.rmtree(out, ignore_errors=True)
    (out / "logs").mkdir(parents=True)
    answers = out / "observations.jsonl"
    with servers.running(out / "logs") as running:
        ids = _observe(running, list(map(json.loads, listed.stdout.splitlines())), answers)
    if not ids:
        raise servers.DeploymentError("no scenario could be put to the deployment")
    judge = [airpact, "run", "--config", str(_write_target(out, answers))]
    judge += ["--target", "deployment", "--out", str(out), *cases]
    judge += [f"--id={scenario_id}" for scenario_id in ids]
    sys.stdout.flush()
    return subprocess.run(judge, cwd=folder, env=environment).returncode


if __name__ == "__main__":
    for stop in servers.STOP_SIGNALS:
        signal.signal(stop, lambda number, _frame: sys.exit(128 + number))
    try:
        sys.exit(main(sys.argv[1], Path(sys.argv[2]).resolve(), sys.argv[3:]))
    except servers.DeploymentError as error:
        print(f"deployment: {error}", file=sys.stderr)
        sys.exit(2)
