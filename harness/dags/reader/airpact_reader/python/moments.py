"""Dates that are counted from the present, as start dates often are. Only their zone is known."""

from airpact_reader.state.frames import Call
from airpact_reader.state.values import External, Unknown

_IN_UTC = ("airflow.utils.dates.days_ago", "airflow.utils.timezone.utcnow")
_NAIVE = ("datetime.datetime.now", "datetime.datetime.today", "datetime.datetime.utcnow")
_GIVEN_A_ZONE = ("pendulum.now", "pendulum.today", "pendulum.yesterday", "datetime.datetime.now")
_KEEP_THE_ZONE = ("add", "subtract", "start_of")


class Moment(Unknown):
    """A datetime that is in UTC, or else names no zone."""

    def __init__(self, is_naive: bool = False) -> None:
        super().__init__()
        self.is_naive = is_naive


def result_of(callee: object, site: Call) -> Moment | None:
    """What the call gives, if that is such a date."""
    if isinstance(callee, Unknown) and callee.label in _KEEP_THE_ZONE:
        owner = callee.parts[0] if len(callee.parts) == 1 else None
        return Moment(is_naive=owner.is_naive) if isinstance(owner, Moment) else None
    if type(callee) is not External:
        return None
    name = callee.name
    if name in _NAIVE and not (site.args or site.kwargs):
        return Moment(is_naive=True)
    if name in _GIVEN_A_ZONE:
        zone = site.argument(0, "tz")
        is_utc = zone.last.upper() == "UTC" if isinstance(zone, External) else zone == "UTC"
        return Moment() if is_utc else None
    return Moment() if name in _IN_UTC else None
