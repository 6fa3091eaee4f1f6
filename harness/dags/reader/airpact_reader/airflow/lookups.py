"""`Variable.get` and `get_connection`, answered from the samples where the user gave any."""

import json
from collections.abc import Callable

from airpact_reader.source import samples
from airpact_reader.state.frames import Call, Native
from airpact_reader.state.values import MISSING, External, Instance, Unknown, is_scalar

_CONNECTION_GETTERS = ("Hook.get_connection", ".Connection.get", ".get_connection_from_secrets")


def _loads(document: str) -> object:
    try:
        return json.loads(document, parse_constant=lambda _: Unknown())
    except (ValueError, RecursionError):
        return Unknown()


def _variable(site: Call) -> object:
    key = site.argument(0, "key")
    found = samples.find("variables", key)
    if found is None:
        is_missing = samples.has_all_variables() and isinstance(key, str) and is_scalar(key)
        default = site.argument(1, "default_var", site.kwargs.get("default", MISSING))
        return default if is_missing else MISSING
    is_json = site.argument(2, "deserialize_json", False)
    if not is_scalar(is_json):
        return MISSING
    site.state.spend(len(found) // 256)
    if is_json or found == f'"{samples.SECRET}"':  # which is how a secret number is written
        return _loads(found)
    return found


def _connection(site: Call) -> object:
    name = site.argument(0, "conn_id")
    found = samples.find("connections", name)
    if not found:
        return MISSING
    members = json.loads(found) | {"conn_id": name}
    members["extra_dejson"] = _loads(members["extra"] or "{}")
    uri = (samples.find("uris", name) or "").replace(_quoted(samples.SECRET), samples.SECRET)
    results = {
        "get_uri": uri,
        "get_password": members["password"],
        "get_extra": members["extra"],
    }
    methods = {method: _giving(result) for method, result in results.items()}
    return Instance(External("airflow.models.Connection"), members | methods)


def _quoted(mark: str) -> str:
    """As a URI spells it."""
    return "".join(chr(byte) if byte < 128 else f"%{byte:X}" for byte in mark.encode())


def _giving(result: object) -> Native:
    return Native(lambda _: result)


def function(callee: External) -> Callable[[Call], object] | None:
    """The reader's own version of a look-up, which gives MISSING if the samples do not tell."""
    if callee.is_airflow and callee.name.endswith(".Variable.get"):
        return _variable
    if callee.is_airflow and callee.name.endswith(_CONNECTION_GETTERS):
        return _connection
    return None
