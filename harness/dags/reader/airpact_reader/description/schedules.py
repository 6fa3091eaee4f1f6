"""What a DAG's schedule says about the runs that it can have."""

from airpact_reader.airflow.authoring import kind_name
from airpact_reader.description import Json, dates, ranges
from airpact_reader.state.model import Dag
from airpact_reader.state.values import REST, Instance, Unknown, entries_of, is_scalar, truth, walk


def describe(dag: Dag) -> Json:
    """The DAG's schedule, in the terms that docs/reader.md defines."""
    call: Json = {"call": ranges.encoded(dag.schedule_call)} if dag.schedule_call else {}
    schedule = _schedule(dag)
    if schedule["clock"] == "plain" and "cron" in schedule:
        schedule["timezone"] = _zone_of_computed_start(dag)
    return schedule | _bounds(dag) | call


def _zone_of_computed_start(dag: Dag) -> str | None:
    defaults = entries_of(dag.names.get("default_args"))
    own, by_default = dag.names.get("start_date"), defaults.get("start_date")
    if own is None:
        return None if dag.has_hidden_settings else dates.zone_of_computed(by_default)
    zone = dates.zone_of_computed(own)
    # A start date that names no zone may get that of the one in `default_args`.
    may_borrow = dag.has_hidden_settings or REST in defaults or by_default is not None
    return None if zone == "" and may_borrow else zone


def _schedule(dag: Dag) -> Json:
    given = [name for name in ("timetable", "schedule_interval", "schedule") if name in dag.names]
    if not given:
        return (
            {"clock": "none", "hidden": True} if dag.has_hidden_settings else {"clock": "default"}
        )
    schedule = dag.names[given[0]]
    if isinstance(schedule, Instance) and kind_name(schedule).endswith("OrTimeSchedule"):
        return _clock(schedule.names.get("timetable")) | {"assets": True}
    if kind_name(schedule) == "PartitionedAssetTimetable":
        return {"clock": "none", "assets": True, "partitioned": True}
    if kind_name(schedule) == "CronPartitionTimetable":
        return {"clock": "other", "partitioned": True}
    if _is_assets(schedule):
        return {"clock": "none", "assets": True}
    return _clock(schedule)


def _bounds(dag: Dag) -> Json:
    """The DAG's start and end, and whether it catches up."""
    defaults = entries_of(dag.names.get("default_args"))
    own, by_default = dag.names.get("start_date"), defaults.get("start_date")
    if own is None:
        is_hidden = dag.has_hidden_settings or (by_default is None and REST in defaults)
        is_hidden |= by_default is not None and not dates.date(by_default)
    else:
        is_hidden = not dates.date(own)
    return {
        "start_date": dates.date(own),
        "default_start_date": None if is_hidden else dates.date(by_default),
        "hidden_start": is_hidden,
        "end_date": dates.date(dag.names.get("end_date", defaults.get("end_date"))),
        "catchup": truth(dag.names["catchup"]) if "catchup" in dag.names else None,
    }


def _is_assets(schedule: object) -> bool:
    if isinstance(schedule, (list, tuple)):
        return len(schedule) > 0
    if isinstance(schedule, Unknown) and not schedule.options:  # joined with & or |
        return len(schedule.parts) == 2 and all(map(_is_assets, schedule.parts))
    return kind_name(schedule).startswith(("Asset", "Dataset"))


def _clock(schedule: object) -> Json:
    """The part of a schedule that goes by time."""
    kind = kind_name(schedule)
    if schedule in (None, "@once", []):
        return {"clock": "once" if schedule else "none"}
    if isinstance(schedule, str) and is_scalar(schedule):
        return {"clock": "other"} if schedule == "@continuous" else _period("plain", schedule)
    if not isinstance(schedule, Instance) or not kind:
        return {"clock": "none", "hidden": True}
    if not kind.endswith("Timetable"):
        return _period("plain", schedule)
    return _timetable(schedule, kind)


def _timetable(timetable: Instance, kind: str) -> Json:
    if kind.endswith("DataIntervalTimetable"):
        clock = "interval"
    elif "interval" in timetable.names or any(isinstance(v, Unknown) for v in walk(timetable)):
        clock = "other"
    else:
        clock = "instant"
    parts: Json = {}
    if kind.startswith("Cron"):
        parts["timezone"] = dates.zone(dates.argument(timetable, 1, "timezone"))
    if "interval" in timetable.names:
        parts["interval"] = dates.span(timetable.names["interval"])
    if None in parts.values():
        return {"clock": clock}
    return _period(clock, dates.argument(timetable, 0, "cron", "delta", "expression")) | parts


def _period(clock: str, period: object) -> Json:
    if isinstance(period, str) and is_scalar(period):
        return {"clock": clock, "cron": period}
    return {"clock": clock, "delta": dates.span(period)}
