"""Dexaflow's control plane creates no manual run whose params break the DAG's schemas.

Only the Task SDK's interpreter can check that, since jsonschema comes with it.
"""

import json
from typing import Any

from airpact_adapters.protocol import UnsupportedError
from airpact_adapters.scenario import Scenario
from airpact_adapters.values import decode


class _Schema(dict[str, Any]):
    """A `$param`, as against a plain default that happens to be a dict."""


def check(scenario: Scenario) -> None:
    if scenario.run.type != "manual":
        return
    conf = decode(scenario.run.conf)
    for name, param in decode(scenario.dag.params, {"$param": _Schema}).items():
        if not isinstance(param, _Schema):
            continue
        if name not in conf and "default" not in param:
            raise UnsupportedError(
                "Dexaflow refuses to trigger a run that lacks a required param",
                refuses="dag.params",
            )
        if not _fits(conf.get(name, param.get("default")), param):
            raise UnsupportedError(
                "Dexaflow refuses to trigger a run whose param breaks its schema",
                refuses="dag.params",
            )


def _fits(value: object, schema: _Schema) -> bool:
    """Whether `value` meets the schema once it is JSON, in which a tuple is an array."""
    import jsonschema

    try:
        jsonschema.validate(json.loads(json.dumps(value)), schema)
    except (jsonschema.ValidationError, jsonschema.SchemaError):
        return False
    return True
