"""What a DAG's schedule says about the runs that it can have."""

import re

from airpact_reader.airflow.authoring import kind_name
from airpact_reader.state.model import Dag
from airpact_reader.state.values import Instance, Unknown, is_scalar, walk

_UNITS = {"days": 86400, "0": 86400, "seconds": 1, "minutes": 60, "hours": 3600, "weeks": 604800}
_PERIODS = (
    (r"@hourly|\d+ \* \* \* \*", 3600),
    (r"@daily|\d+ \d+ \* \* \*", 86400),
    (r"@weekly|\d+ \d+ \* \* \w+", 604800),
)


def describe(dag: Dag) -> dict[str, object]:
    """The DAG's schedule, in the terms that docs/reader.md defines."""
    given = [name for name in ("timetable", "schedule_interval", "schedule") if name in dag.names]
    if not given:
        return {"clock": "none" if dag.has_hidden_settings else "default"}
    schedule = dag.names[given[0]]
    if isinstance(schedule, Instance) and kind_name(schedule).endswith("OrTimeSchedule"):
        return _clock(schedule.names.get("timetable")) | {"assets": True}
    if _is_assets(schedule):
        return {"clock": "none", "assets": True}
    return _clock(schedule)


def _is_assets(schedule: object) -> bool:
    if isinstance(schedule, list | tuple):
        return len(schedule) > 0
    if isinstance(schedule, Unknown) and not schedule.options:  # joined with & or |
        return len(schedule.parts) == 2 and all(map(_is_assets, schedule.parts))
    return kind_name(schedule).startswith(("Asset", "Dataset"))


def _clock(schedule: object) -> dict[str, object]:
    """The part of a schedule that goes by time."""
    kind = kind_name(schedule)
    if schedule == "@once":  # most such DAGs are meant to be run by hand, with a conf
        return {"clock": "none"}
    if isinstance(schedule, str) and is_scalar(schedule):
        is_periodic = schedule != "@continuous"
        return {"clock": "plain" if is_periodic else "other", "seconds": _seconds(schedule)}
    if not isinstance(schedule, Instance) or not kind:
        return {"clock": "none"}
    if not kind.endswith("Timetable"):
        return {"clock": "plain", "seconds": _seconds(schedule)}
    if kind.endswith("DataIntervalTimetable"):
        period = next(
            (schedule.names[n] for n in ("0", "cron", "delta") if n in schedule.names), ""
        )
        return {"clock": "interval", "seconds": _seconds(period)}
    if "Trigger" not in kind:
        return {"clock": "other"}
    if "interval" in schedule.names or any(isinstance(v, Unknown) for v in walk(schedule)):
        return {"clock": "other"}
    return {"clock": "instant"}


def _seconds(schedule: object) -> int:
    """The time between runs if that is simple to tell; otherwise 0."""
    if isinstance(schedule, str):
        return next((seconds for form, seconds in _PERIODS if re.fullmatch(form, schedule)), 0)
    parts = schedule.names.items() if isinstance(schedule, Instance) else ()
    known = [_UNITS[unit] * n for unit, n in parts if unit in _UNITS and isinstance(n, int)]
    return sum(known) if len(known) == len(parts) and 0 < sum(known) < 2**31 else 0
