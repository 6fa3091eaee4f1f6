"""Checks JSON against the scenario's schema, and fills in the defaults that the schema gives.

A target's interpreter need not have a validator, so this knows the few keywords that describe one
value. Conditions between keys (`if`, `anyOf`) and the checks of dates are left to `scenario.py`.
"""

import json
import math
from datetime import datetime
from pathlib import Path
from typing import Any

from airpact_adapters.protocol import JsonObject, UnsupportedError

SCENARIO: JsonObject = json.loads(
    (Path(__file__).parents[2] / "schemas" / "scenario.json").read_bytes()
)
TAGS: JsonObject = SCENARIO["$defs"]["tag"]["properties"]

_TYPES = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    list: "array",
    dict: "object",
    type(None): "null",
}
_IN_WORDS = {
    "string": "text",
    "integer": "an integer",
    "boolean": "true or false",
    "array": "a list",
    "object": "an object",
}


class ScenarioError(UnsupportedError):
    def __init__(self, problem: str) -> None:
        super().__init__(f"malformed scenario: {problem}")


def parse_date(text: str) -> datetime:
    """An ISO 8601 date. Before 3.11, Python doesn't read the Z that stands for UTC."""
    return datetime.fromisoformat(text[:-1] + "+00:00" if text.endswith("Z") else text)


def complete(value: Any, schema: JsonObject, where: str) -> Any:
    """A checked copy of `value` with its defaults. `where` names it in a ScenarioError."""
    if "$ref" in schema:
        name = schema["$ref"].removeprefix("#/$defs/")
        if name == "value":  # any JSON; `values.decode` checks its tags
            return value
        schema = SCENARIO["$defs"][name]
    _check(value, schema, where)
    if isinstance(value, dict):
        return _complete_object(value, schema, f"{where}." if where else "")
    if isinstance(value, list) and "items" in schema:
        return [complete(item, schema["items"], f"{where}[]") for item in value]
    return value


def _check(value: Any, schema: JsonObject, where: str) -> None:
    if "enum" in schema and value not in schema["enum"]:
        raise ScenarioError(f"{where} must be one of {', '.join(filter(None, schema['enum']))}")
    kind = _TYPES[type(value)]
    allowed = schema.get("type", kind)
    if isinstance(allowed, str):
        allowed = [allowed]
    if kind not in allowed:
        words = " or ".join(_IN_WORDS[name] for name in allowed if name != "null")
        raise ScenarioError(f"{where} must be {words}")
    if kind == "integer" and "minimum" in schema:
        least, most = schema["minimum"], schema["maximum"]
        if not least <= value <= most:
            raise ScenarioError(f"{where} must be from {least} to {most}")
    if kind == "array":
        least, most = schema.get("minItems", 0), schema.get("maxItems", math.inf)
        if not least <= len(value) <= most:
            raise ScenarioError(f"{where} must be a list of {least} items")


def _complete_object(given: JsonObject, schema: JsonObject, prefix: str) -> JsonObject:
    for key in schema.get("required", ()):
        if key not in given:
            raise ScenarioError(f"{prefix}{key} is required")
    known = schema.get("properties", {})
    defaults = {key: member["default"] for key, member in known.items() if "default" in member}
    completed = {}
    for key, value in (defaults | given).items():
        member = known.get(key, schema.get("additionalProperties", {}))
        if member is False:
            raise ScenarioError(f"unknown key {prefix}{key}")
        completed[key] = complete(value, member, prefix + key) if member else value
    return completed
