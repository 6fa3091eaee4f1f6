"""What dag-factory makes of the values in its files, before it builds a DAG from them."""

import functools
import re

from airpact_reader.interpreter.yaml_dags import references
from airpact_reader.interpreter.yaml_dags.references import Settings, listed, mapping
from airpact_reader.patterns import lazy
from airpact_reader.python import strings
from airpact_reader.source import text
from airpact_reader.source.documents import Tagged
from airpact_reader.state.frames import Call
from airpact_reader.state.values import REST, Class, External, Partial, Unknown

_ENVIRONMENT = lazy(r"\$(?:[A-Z_][A-Z0-9_]*\b|\{\w+\})")
_TAG = lazy(r"\{\{.{0,1000}?\}\}(?!\})|\{%.{0,1000}?%\}", re.DOTALL)
_CALLBACK = lazy(r"on_\w+_callback")
_FUNCTION_FILE = lazy(r"(on_\w+_callback|\w+_(?:callable|check|fn))_file")


def _with_environment(value: str) -> str:
    """dag-factory replaces each `$NAME` that is set. That matters in a path and inside a tag;
    elsewhere in a command it is as likely to be the shell's."""
    if "$" not in value:
        return value
    is_word = not re.search(r"\s", value)
    spans = [(0, len(value))] if is_word else [tag.span() for tag in _TAG.finditer(value)]
    found = [name for span in spans for name in _ENVIRONMENT.finditer(value, *span)]
    return text.substitute(value, [(*name.span(), text.hole(name[0])) for name in found])


def cast(site: Call, value: object) -> object:
    """A copy of the value, with the objects that its special keys and tags stand for."""
    if isinstance(value, str):
        return _with_environment(value)
    if isinstance(value, Tagged):
        _, is_name, name = value.tag.partition("python/name:")
        return references.imported(site, name) if is_name else Unknown()
    if isinstance(value, list):
        return [cast(site, item) for item in value]
    if not isinstance(value, dict):
        return value
    entries = {REST if isinstance(k, Tagged) else k: cast(site, v) for k, v in value.items()}
    return _special(site, entries)


def _special(site: Call, entries: Settings) -> object:
    if kind := entries.pop("__type__", None):
        if kind == "builtins.list":
            return entries.get("items")
        arguments = listed(entries.pop("__args__", None))
        return site.again(*arguments, kwargs=entries).invoke(references.imported(site, kind))
    if "__join__" in entries:
        return text.join([strings.to_text(part) for part in listed(entries["__join__"])])
    if operands := listed(entries.get("__and__", entries.get("__or__"))):
        return functools.reduce(lambda left, right: Unknown(parts=(left, right)), operands)
    return entries


def merged(own: Settings, defaults: Settings) -> Settings:
    """`own`, with the defaults for what it lacks, at any depth."""
    result = defaults | own
    for key, value in own.items():
        if isinstance(value, dict) and isinstance(default := defaults.get(key), dict):
            result[key] = merged(value, default)
    return result


def _callback(site: Call, given: object) -> object:
    if isinstance(given, list):
        return [_callback(site, item) for item in given]
    if not isinstance(given, dict):
        return references.imported(site, given)
    arguments = dict(given)
    callee = references.imported(site, arguments.pop("callback", REST))
    if isinstance(callee, (Class, External)):  # a notifier
        return site.again(kwargs=arguments).invoke(callee)
    return Partial(callee, (), arguments)


def with_functions(site: Call, given: object) -> Settings:
    """The arguments, with the functions and notifiers that they name in place of the names."""
    arguments = mapping(given)
    for key in [key for key in arguments if isinstance(key, str)]:
        if named := _FUNCTION_FILE.fullmatch(key):
            file, name = arguments.pop(key), arguments.pop(named[1] + "_name", None)
            arguments[named[1]] = references.defined_in(site, file, name)
        elif _CALLBACK.fullmatch(key):
            arguments[key] = _callback(site, arguments[key])
        elif key in ("python_callable", "execution_date_fn"):
            arguments[key] = references.imported(site, arguments[key])
    return arguments


def macros(site: Call, given: object) -> object:
    """User macros, in which a string is the path of something to import."""
    if isinstance(given, dict):
        return {key: macros(site, value) for key, value in given.items()}
    return references.imported(site, given)


def schedule(site: Call, given: object) -> object:
    if isinstance(given, str) and given.strip().lower() == "none":
        return None
    if not isinstance(given, dict):
        return given
    if "datasets" not in given:
        return Unknown()
    if "timetable" not in given:
        return [given["datasets"]]
    return site.again(kwargs=dict(given)).invoke(External("airflow.sdk.AssetOrTimeSchedule"))
