"""Python values to and from JSON: the `$` tags of a scenario, and `$repr` in an observation."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from airpact_adapters.protocol import UnsupportedError
from airpact_adapters.schema import TAGS, ScenarioError, complete, parse_date

Tags = Mapping[str, Callable[[Any], object]]

# What a reference to a mapped task resolves to. Its repr says nothing of the values in it.
_LAZY_SEQUENCES = ("LazyXComSequence", "LazyXComSelectSequence")
_INT64 = range(-(2**63), 2**63)


def decode(value: Any, tags: Tags | None = None) -> Any:
    """A fresh Python value for a scenario's value.

    `tags` adds the tags that only a runtime can build, such as `$xcom`. Each is given the tag's
    decoded content.
    """
    if isinstance(value, list):
        return [decode(item, tags) for item in value]
    if not isinstance(value, dict):
        return value
    if len(value) == 1 and (key := next(iter(value))) in TAGS:
        content = complete(value[key], TAGS[key], key)
        return _build(key, decode(content, tags), tags or {})
    return {key: decode(item, tags) for key, item in value.items()}


def _datetime(text: str) -> object:
    """A plain datetime, or one of pendulum's if the text ends in a [zone]."""
    plain, bracket, zone = text.partition("[")
    if not bracket or not zone.endswith("]"):
        return parse_date(text)
    try:
        import pendulum
    except ModuleNotFoundError as error:  # which is no fault in how the runtime renders
        raise UnsupportedError(
            "the target's Python has no pendulum, which a date in a named zone needs",
            refuses="fields",
        ) from error
    date = parse_date(plain)
    if date.tzinfo:
        return pendulum.instance(date).in_timezone(zone[:-1])
    return pendulum.instance(date.replace(fold=1), tz=zone[:-1])


_PLAIN_TAGS: Tags = {
    "$tuple": tuple,
    "$int": int,
    "$float": float,
    "$datetime": _datetime,
    "$dict": dict,
}


def _build(tag: str, content: object, tags: Tags) -> object:
    build = _PLAIN_TAGS.get(tag) or tags.get(tag)
    if build is None:
        raise ScenarioError(f"{tag} can't be used in this place")
    try:
        return build(content)
    except (TypeError, ValueError, KeyError) as error:
        raise ScenarioError(f"{tag} can't hold {content!r}: {error}") from error


def encode(value: Any) -> object:
    """The JSON form of a value that a task received."""
    kind = type(value)  # isinstance would believe a lazy proxy
    if value is None or kind is bool:
        return value
    if issubclass(kind, str) and _is_unicode(value):
        return str.__str__(value)
    if issubclass(kind, int) and int(value) in _INT64:
        return int(value)
    if issubclass(kind, float) and math.isfinite(value):
        return float(value)
    if issubclass(kind, list) or kind.__name__ in _LAZY_SEQUENCES:
        return [encode(item) for item in value]
    if issubclass(kind, dict) and all(isinstance(key, str) and _is_unicode(key) for key in value):
        return {str.__str__(key): encode(item) for key, item in value.items()}
    return {"$repr": repr(value)}


def _is_unicode(text: str) -> bool:
    """False for text with a lone surrogate, which UTF-8 can't hold."""
    try:
        str.encode(text)
    except UnicodeEncodeError:
        return False
    return True
