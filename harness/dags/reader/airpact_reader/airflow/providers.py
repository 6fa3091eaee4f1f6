"""The template fields of Airflow's and the providers' operators.

They come from providers.json, which ci/tabulate-providers generates.
"""

import functools
import json
import os
from typing import TypedDict

from airpact_reader.state.values import External

_OLD_NAMES = {"DummyOperator": "EmptyOperator"}


class Entry(TypedDict):
    """An operator class. It also has "overrides" if it replaces Airflow's methods that render."""

    template_fields: list[str]
    template_ext: list[str]
    plain: list[str]  # arguments that certainly reach no template field


@functools.cache
def _table() -> dict[str, Entry]:
    with open(os.path.join(os.path.dirname(__file__), "providers.json"), "rb") as file:
        table: dict[str, Entry] = json.load(file)["operators"]
    return table


def look_up(kind: object) -> Entry | None:
    """The entry of an imported class, if the table has it."""
    if isinstance(kind, External) and kind.is_airflow and kind.last[:1].isupper():
        return _table().get(_OLD_NAMES.get(kind.last, kind.last))
    return None


def is_plain(entry: Entry | None, name: object) -> bool:
    """Whether the operator's argument of that name certainly reaches no template field."""
    return entry is not None and (
        name in entry["plain"] or name in _table()["BaseOperator"]["plain"]
    )
