"""What a template can reach, read from live attempts: keys, members, filters, tests and tags.

No name is listed here, so a new release of Airflow shows its additions by itself. The result is
sorted and holds no address, clock or path.
"""

import datetime
import inspect
import re
from collections.abc import Iterator, Mapping
from typing import Any

import jinja2
import jinja2.lexer
import jinja2.parser

from airpact_adapters.airflow.probe import Inspector
from airpact_adapters.airflow.target import Driver, observe
from airpact_adapters.protocol import JsonObject, UnsupportedError
from airpact_adapters.scenario import RUN_TYPES, read_scenario

_CONNECTION = "db"
_FACTS: JsonObject = {
    "dag": {"params": {"table": "orders"}},
    "variables": {"bucket": "raw"},
    "connections": {_CONNECTION: "postgres://etl:made-up@warehouse:5432/sales?sslmode=require"},
    "xcoms": {"extract": {"return_value": 3}},
}
_RUNS: dict[str, JsonObject] = {kind: {"type": kind} for kind in RUN_TYPES} | {
    "asset_triggered": {"type": "asset_triggered", "logical_date": None},
    "manual_without_date": {"type": "manual", "logical_date": None},
}
_PLAIN_TYPES = (str, int, float, list, type(None))
_TIME_TYPES = (datetime.date, datetime.timedelta)


def discover(driver: Driver) -> JsonObject:
    keys = {}
    for kind, run in sorted(_RUNS.items()):
        try:
            keys[kind] = _inspect(driver, run, _keys)
        except UnsupportedError:
            continue  # this version has no such run
    found = _inspect(driver, _RUNS["scheduled"], _vocabulary)
    return {"scenario": _FACTS, "runs": {kind: _RUNS[kind] for kind in keys}, "keys": keys} | found


def _inspect(driver: Driver, run: JsonObject, inspector: Inspector) -> JsonObject:
    seen = observe(driver, read_scenario(_FACTS | {"fields": {}, "run": run}), inspector)
    if seen["state"] != "success":
        raise RuntimeError(f"discovery failed: {seen['error']}")
    found: JsonObject = seen["fields"]
    return found


def _keys(_task: Any, context: Any) -> JsonObject:
    return {key: _type_name(context[key]) for key in sorted(context)}


def _vocabulary(task: Any, context: Any) -> JsonObject:
    environment = task.get_template_env()
    objects = dict(_objects(context))
    return {
        "members": {
            expression: {"type": _type_name(value), "members": _members(value)}
            for expression, value in sorted(objects.items())
        },
        "filters": _signatures(environment.filters),
        "tests": _signatures(environment.tests),
        "globals": _signatures(environment.globals),
        "tags": sorted(name for name in _possible_tags(environment) if _is_tag(environment, name)),
    }


def _objects(context: Any) -> Iterator[tuple[str, object]]:
    """Expressions that yield something with members of its own, and their values."""
    for key in context:
        value = context[key]
        if type(value) in _PLAIN_TYPES or "Proxy" in type(value).__name__:
            continue
        yield key, value
        if not isinstance(value, _TIME_TYPES):
            yield from ((f"{key}.{name}", part) for name, part in _parts(key, value))
    yield f"conn.{_CONNECTION}", context["conn"].get(_CONNECTION)


def _parts(key: str, value: Any) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict):
        yield from (item for item in value.items() if type(item[1]) not in _PLAIN_TYPES)
    for name, member in _public_members(value):
        is_namespace = key == "macros" and (inspect.ismodule(member) or inspect.isclass(member))
        if is_namespace or isinstance(member, _TIME_TYPES):
            yield name, member


class _Unreadable:
    """Stands for a member that raises when it is read."""


def _public_members(value: Any) -> Iterator[tuple[str, object]]:
    names = set(dir(value))
    if type(value).__name__ == "MacrosAccessor":  # which hands every name on to a module
        names.update(dir(inspect.getmodule(value.ds_add)))
    for name in sorted(name for name in names if not name.startswith("_")):
        try:
            yield name, getattr(value, name)
        except Exception:
            yield name, _Unreadable()


def _members(value: object) -> JsonObject:
    return {name: _describe(member) for name, member in _public_members(value)}


def _describe(member: object) -> JsonObject:
    if inspect.isroutine(member) or inspect.isclass(member):
        return {"kind": "method", "type": None, "signature": _signature(member)}
    kind = None if isinstance(member, _Unreadable) else _type_name(member)
    return {"kind": "attribute", "type": kind, "signature": None}


def _type_name(value: object) -> str:
    kind = type(value)
    return f"{kind.__module__}.{kind.__qualname__}".removeprefix("builtins.")


def _signatures(functions: Mapping[str, object]) -> JsonObject:
    return {name: _signature(functions[name]) for name in sorted(functions)}


def _signature(function: Any) -> str | None:
    """The signature that a template calls: no annotations, nor the argument that Jinja passes."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return None
    if hasattr(inspect.unwrap(function), "jinja_pass_arg"):
        del parameters[0]
    bare = [parameter.replace(annotation=parameter.empty) for parameter in parameters]
    return re.sub(r" at 0x[0-9a-f]+", "", str(inspect.Signature(bare)))


def _possible_tags(environment: Any) -> set[str]:
    """Names that may be Jinja's tags. It keeps no list, but each names a rule or a token."""
    names = {tag for extension in environment.extensions.values() for tag in extension.tags}
    for symbol in dir(jinja2.parser.Parser) + dir(jinja2.lexer):
        if match := re.fullmatch(r"parse_([a-z]+).*|TOKEN_([A-Z]+)_BEGIN", symbol):
            names.add((match[1] or match[2]).lower())
    return names


def _is_tag(environment: Any, name: str) -> bool:
    try:
        environment.parse(f"{{% {name} %}}")
    except jinja2.TemplateSyntaxError as error:
        return "unknown tag" not in str(error)
    return True
