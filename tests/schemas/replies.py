"""Holds the harness's reading of greetings and observations to their schemas.

Each example of a schema is spoiled one key at a time, and a target that prints the result is run
on one case. The harness must call it broken exactly when the validator does.
"""

import json
import subprocess
import unittest
from pathlib import Path

from probes import ROOT, load

GREETING, OBSERVATION = load("greeting"), load("observation")
CASE = [ROOT / "cases/macros/ds.lua", "--id", "macros/ds-add-crosses-a-month-end"]

# It echoes the scenario's id in the given observation.
TARGET = """cat "$1"
exec jq -c --unbuffered --slurpfile reply "$2" '$reply[0] + {id}'"""


def variations(document, keys):
    yield document
    yield document | {"of_its_own": 1}
    for key in keys:
        yield {name: value for name, value in document.items() if name != key}
        for value in (None, 2, "word", [1]):
            yield document | {key: value}


def is_taken(greeting, observation):
    Path("greeting.json").write_text(json.dumps(greeting) + "\n")
    Path("reply.json").write_text(json.dumps(observation))
    command = ["sh", "-c", TARGET, "sh", "./greeting.json", "./reply.json"]
    Path("airpact.yaml").write_text(json.dumps({"targets": {"mine": {"command": command}}}))
    report = Path("out/report.json")
    report.unlink(missing_ok=True)
    run = ["airpact", "run", "--target", "mine", "--path", "operator", "--out", "out"]
    subprocess.run([*run, *CASE], capture_output=True, check=False)
    return report.exists() and json.loads(report.read_text())["results"][0]["verdict"] != "crash"


class Replies(unittest.TestCase):
    def test_greetings(self):
        for greeting in variations(GREETING.schema["examples"][0], ["protocol", "engine"]):
            taken = is_taken(greeting, OBSERVATION.schema["examples"][0])
            self.assertEqual(taken, GREETING.is_valid(greeting), greeting)

    def test_observations(self):
        for example in OBSERVATION.schema["examples"]:
            for observation in variations(example, sorted(example.keys() - {"id"})):
                taken = is_taken(GREETING.schema["examples"][0], observation)
                with self.subTest(observation):
                    self.assertEqual(taken, OBSERVATION.is_valid(observation))


if __name__ == "__main__":
    unittest.main()
