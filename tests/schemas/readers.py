"""Holds the C, Python and Lua readers of a scenario to its schema. Run by schemas.bats."""

import json
import re
import subprocess
import unittest
from pathlib import Path

from airpact_adapters.scenario import read_scenario
from airpact_adapters.schema import TAGS, ScenarioError
from airpact_adapters.values import decode
from probes import ROOT, SCENARIO, defaults, probes, records, tag_probes

# Each shows the effect of some defaults.
EXPRESSIONS = """1 run_id dag_run.run_type logical_date data_interval_start data_interval_end
    dag_run.conf dag_run.partition_key prev_start_date_success triggering_asset_events|length
    dag.dag_id dag.schedule params task.task_id task.task_type task.retries task.template_ext
    task.inlets task.outlets task.upstream_task_ids ti.try_number ti.map_index nothing""".split()


def disagreements(scenarios, refusals):
    """What a reader said of each scenario on which it differs from the validator."""
    return {
        name: refusal or "taken"
        for (name, scenario), refusal in zip(scenarios.items(), refusals, strict=True)
        if SCENARIO.is_valid(scenario) == bool(refusal)
    }


class Reader(unittest.TestCase):
    maxDiff = None


class C(Reader):
    def serve(self, scenarios):
        lines = "".join(json.dumps(scenario) + "\n" for scenario in scenarios)
        output = subprocess.check_output(["airpact-task", "serve"], input=lines, text=True)
        return [json.loads(line) for line in output.splitlines()[1:]]

    def test_takes_what_the_schema_does(self):
        scenarios = probes() | tag_probes()
        refusals = [answer.get("unsupported") for answer in self.serve(scenarios.values())]
        self.assertEqual(disagreements(scenarios, refusals), {})

    def test_has_the_same_keys(self):
        for where, keys, scenario in records():
            listed = self.serve([scenario])[0]["unsupported"].partition("the keys are: ")[2]
            self.assertEqual(set(listed.split()) - {"marks"}, keys, where)

    def test_has_the_same_defaults(self):
        shown = [{"fields": {"text": "{{ " + expression + " }}"}} for expression in EXPRESSIONS]
        for where, stated, left_out in defaults():
            self.assertEqual(
                self.serve(stated | fields for fields in shown),
                self.serve(left_out | fields for fields in shown),
                where,
            )


class Python(Reader):
    def refusal(self, document):
        try:
            scenario = read_scenario(document)
            decode([scenario.fields, scenario.dag.params, scenario.xcoms], self.runtime_tags)
        except ScenarioError as error:
            return str(error)
        return None

    def test_takes_what_the_schema_does(self):
        self.runtime_tags = dict.fromkeys(TAGS, repr)
        scenarios = probes() | tag_probes()
        self.assertEqual(disagreements(scenarios, map(self.refusal, scenarios.values())), {})


def lua_value(value):
    match value:
        case None:
            return "t.null"
        case []:
            return "t.list {}"
        case list():
            return "{" + ", ".join(map(lua_value, value)) + "}"
        case dict():
            members = (f"[{json.dumps(key)}] = {lua_value(item)}" for key, item in value.items())
            return "{" + ", ".join(members) + "}"
    return json.dumps(value)


def is_for_lua(where):
    """A case has keys of its own for the id, the paths and the fields."""
    return re.match(r"(id|path|fields)\b| |$", where) is None


class Lua(Reader):
    # Where a case differs on purpose: it refuses a bare {} among values, which could be a list or
    # a dict, takes one for an empty list elsewhere, and counts attempts from 1.
    DIFFERENCES = re.compile(r".* = \{\}|task\.try_number = 0")

    def load(self, scenarios):
        """Each scenario's error as a case, or "", and the scenarios that the good cases make."""
        lines = ['local t = require "airpact"']
        for number, scenario in enumerate(scenarios):
            case = lua_value(scenario | {"paths": "operator"})
            lines.append(f'print(select(2, pcall(t.case "c{number}", {case})) or "")')
        Path("probes.lua").write_text("\n".join(lines))
        command = ["airpact", "list", "--scenarios", "probes.lua"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        return done.stderr.splitlines(), [json.loads(line) for line in done.stdout.splitlines()]

    def test_takes_what_the_schema_does(self):
        scenarios = {
            name: scenario
            for name, scenario in probes().items()
            if is_for_lua(name) and not self.DIFFERENCES.fullmatch(name)
        }
        refusals, made = self.load(scenarios.values())
        self.assertEqual(disagreements(scenarios, refusals), {})
        self.assertEqual(len(made), refusals.count(""))
        for scenario in made:
            SCENARIO.validate(scenario)

    def test_has_the_same_keys(self):
        inner = [record for record in records() if is_for_lua(record[0])]
        refusals, _ = self.load(scenario for _, _, scenario in inner)
        for (where, keys, _), refusal in zip(inner, refusals, strict=False):
            self.assertEqual(set(refusal.partition("use one of ")[2].split(", ")), keys, where)

    def test_has_the_same_defaults(self):
        """A case leaves a default out of its scenario, so stating one changes nothing."""
        for where, stated, left_out in defaults():
            if is_for_lua(where.lstrip(".")):
                refusals, made = self.load([stated, left_out])
                self.assertEqual(refusals, ["", ""], where)
                first, second = made
                self.assertEqual(first | {"id": ""}, second | {"id": ""}, where)

    def test_types_for_editors_have_the_same_keys(self):
        classes = (ROOT / "lua/airpact/types.lua").read_text().split("---@class")
        declared = [set(re.findall(r"---@field (\w+)", text)) for text in classes]
        for where, keys, _ in records():
            if where not in ("", "image", "dag.schedule"):  # these have no class of their own
                self.assertIn(keys, declared, where)


if __name__ == "__main__":
    unittest.main()
