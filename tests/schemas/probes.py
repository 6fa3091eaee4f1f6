"""Scenarios that try each key of the schema: with what it allows, and with what it does not.

Nothing here says which is which. A real validator does, and each reader must agree with it.
"""

import json
from pathlib import Path

from jsonschema import Draft202012Validator

ROOT = Path(__file__).parents[2]
OF_EACH_TYPE = [None, True, 7, 1.5, "word", [], {}]


def load(name):
    schema = json.loads((ROOT / "harness/schemas" / f"{name}.json").read_text())
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


SCENARIO = load("scenario")


def resolve(schema):
    """`schema` together with the definition that it refers to."""
    if "$ref" not in schema:
        return schema
    return SCENARIO.schema["$defs"][schema["$ref"].removeprefix("#/$defs/")] | schema


def example(schema):
    """Some value that `schema` allows, to put a probe into."""
    schema = resolve(schema)
    if "examples" in schema:
        return schema["examples"][0]
    return {} if "properties" in schema else schema.get("default")


def places(schema=SCENARIO.schema, where="", wrap=lambda value: value):
    """Each place in a scenario: its name, its schema, and how to put a value there."""
    schema = resolve(schema)
    yield where, schema, wrap
    if schema.get("$ref") == "#/$defs/value":
        return
    for key, member in schema.get("properties", {}).items():
        name = f"{where}.{key}".lstrip(".")
        yield from places(member, name, lambda v, key=key: wrap(example(schema) | {key: v}))
    if "items" in schema:
        length = schema.get("minItems", 1)
        yield from places(schema["items"], f"{where}[]", lambda v: wrap([v] * length))
    if schema.get("additionalProperties"):
        yield from places(schema["additionalProperties"], f"{where}.*", lambda v: wrap({"k": v}))


def candidates(schema):
    yield from OF_EACH_TYPE
    yield from schema.get("examples", []) + schema.get("enum", [])
    if "default" in schema:
        yield schema["default"]
    if "minimum" in schema:
        yield from (schema["minimum"] - 1, schema["minimum"], schema["maximum"] + 1)
    if "maxItems" in schema:
        yield [example(schema["items"])] * (schema["maxItems"] + 1)
    if "properties" in schema:
        yield example(schema) | {"zzzzzzzz": 1}


def probes():
    """Scenarios, each named for the place that it tries and the value that it has there."""
    return {
        f"{where} = {json.dumps(value)}": wrap(value)
        for where, schema, wrap in places()
        for value in candidates(schema)
    }


def tag_probes():
    """Scenarios that try the content of each tag, where that tag may stand."""
    homes = {
        "$param": lambda value: {"fields": {}, "dag": {"params": {"k": value}}},
        "$mapped": lambda value: {"fields": {}, "xcoms": {"task": {"k": value}}},
    }
    found = {}
    for tag, schema in SCENARIO.schema["$defs"]["tag"]["properties"].items():
        wrap = homes.get(tag, lambda value: {"fields": {"k": value}})
        for content in candidates(schema):
            if content != "word":  # what a tag's text spells is beyond the schema
                found[f"{tag} = {json.dumps(content)}"] = wrap({tag: content})
    return found


def defaults():
    """For each default: its place, a scenario that states it, and one that leaves it out."""
    for where, schema, wrap in places():
        for key, member in schema.get("properties", {}).items():
            if "default" in member:
                stated = example(schema) | {key: member["default"]}
                yield f"{where}.{key}", wrap(stated), wrap(example(schema))


def records():
    """For each object with fixed keys: its place, its keys, and a scenario with an unknown one."""
    for where, schema, wrap in places():
        if "properties" in schema:
            yield where, set(schema["properties"]), wrap(example(schema) | {"zzzzzzzz": 1})
