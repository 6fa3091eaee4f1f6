"""The places where a deployment may keep a scenario's data, and what each does to it.

An attempt first gets its data as it is written. Where a backend would hand it something else, the
attempt is made again for that backend, and a target may match either answer.
"""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from decimal import Decimal
from typing import Any

from airpact_adapters.airflow import library, store
from airpact_adapters.scenario import Scenario
from airpact_adapters.values import decode

ENVIRONMENT = "environment"  # connections in AIRFLOW_CONN_ variables, whose ids ignore case


def _from_sqlite(text: str) -> Any:
    """SQLite takes a JSON column for a numeric one, so it converts a document that is a number."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE xcom (value JSON)")
        database.execute("INSERT INTO xcom VALUES (?)", [text])
        (value,) = database.execute("SELECT value FROM xcom").fetchone()
    return json.loads(value) if isinstance(value, str) else value


def _from_postgresql(text: str) -> Any:
    """JSONB puts shorter keys first, and prints a number without an exponent or a sign on zero."""

    def in_order(pairs: list[tuple[str, object]]) -> object:
        def rank(key: str) -> tuple[int, bytes]:
            encoded = key.encode(errors="surrogatepass")
            return len(encoded), encoded

        return dict(sorted(pairs, key=lambda pair: rank(pair[0])))

    def number(digits: str) -> object:
        exact = Decimal(digits)
        return json.loads(format(exact or abs(exact), "f"))

    return json.loads(text, object_pairs_hook=in_order, parse_float=number)


_DATABASES: dict[str, Callable[[str], Any]] = {
    "postgresql": _from_postgresql,
    "sqlite": _from_sqlite,
}


def read_back(backend: str | None, text: str) -> Any:
    """What an XCom or a conf that was stored as this JSON text comes back as."""
    return _DATABASES.get(backend or "", json.loads)(text)


def that_may_differ(scenario: Scenario) -> list[str]:
    """The backends that could change the attempt. Most scenarios have none."""
    found = [ENVIRONMENT] if scenario.connections else []
    if library.IS_AIRFLOW_2:  # which keeps XComs and conf as bytes, in any database
        return found
    pushes = "xcom_push" in repr((scenario.fields, scenario.dag.files))
    values = [row.value for row in store.xcom_rows(scenario)] + [decode(scenario.run.conf)]
    texts = [json.dumps(value, default=str, skipkeys=True) for value in values]
    return found + [
        name
        for name, read in _DATABASES.items()
        if pushes or any(repr(read(text)) != repr(json.loads(text)) for text in texts)
    ]
