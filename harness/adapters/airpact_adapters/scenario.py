"""A scenario with its defaults filled in, its dates in UTC and its shape checked.

docs/scenario.md describes the JSON form. Values that may hold `$` tags stay as JSON here, and
`values.decode` makes a fresh copy for each use.
"""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import PurePosixPath
from typing import Any, TypeVar

from airpact_adapters.protocol import JsonObject, UnsupportedError

UTC = timezone.utc
START = datetime(2026, 1, 21, 0, 0, 5, tzinfo=UTC)
PATHS = ("operator", "bash", "python")
RUN_TYPES = ("scheduled", "manual", "backfill", "asset_triggered")

_DEFAULT_INTERVAL = ["2026-01-20T00:00:00+00:00", "2026-01-21T00:00:00+00:00"]
_PREVIOUS_DATES = ("data_interval_start", "data_interval_end", "start_date", "end_date")
_JSON_NAMES = {str: "text", int: "an integer", bool: "true or false", list: "a list"}

T = TypeVar("T")


class ScenarioError(UnsupportedError):
    def __init__(self, problem: str) -> None:
        super().__init__(f"malformed scenario: {problem}")


@dataclass(frozen=True)
class Asset:
    name: str
    uri: str
    extra: JsonObject


@dataclass(frozen=True)
class AssetEvent:
    asset: Asset
    extra: JsonObject
    timestamp: datetime
    source_dag_id: str | None
    source_task_id: str | None
    source_run_id: str | None


@dataclass(frozen=True)
class Run:
    type: str
    id: str
    logical_date: datetime | None
    data_interval: tuple[datetime, datetime] | None
    conf: JsonObject
    previous_success: dict[str, datetime | None]  # empty, or all four dates
    partition_key: str | None
    asset_events: list[AssetEvent]

    @property
    def run_after(self) -> datetime:
        return self.data_interval[1] if self.data_interval else START


@dataclass(frozen=True)
class Dag:
    id: str
    params: JsonObject
    native: bool
    undefined: str | None
    schedule: str | JsonObject | None
    macros: JsonObject
    jinja: JsonObject
    files: dict[str, str]
    attributes: JsonObject


@dataclass(frozen=True)
class Task:
    id: str
    operator: str
    params: JsonObject
    template_ext: list[str]
    retries: int
    try_number: int
    map_index: int  # -1 unless mapped
    map_length: int
    inlets: list[Asset]
    outlets: list[Asset]
    upstream: list[str]
    attributes: JsonObject

    @property
    def will_retry(self) -> bool:
        return self.try_number <= self.retries

    @property
    def state_on_failure(self) -> str:
        return "up_for_retry" if self.will_retry else "failed"


@dataclass(frozen=True)
class Image:
    jinja2: bool
    task_sdk: bool


@dataclass(frozen=True)
class Scenario:
    path: str
    fields: JsonObject
    run: Run
    dag: Dag
    task: Task
    variables: dict[str, str]
    connections: dict[str, str]
    xcoms: dict[str, JsonObject]
    image: Image
    marks: bool
    each: bool


class _Section:
    """One object of a scenario. On leaving a `with` block, a key that nobody took is an error."""

    def __init__(self, content: object, where: str) -> None:
        if not isinstance(content, dict):
            raise ScenarioError(f"{where.rstrip('.')} must be an object")
        self._left = dict(content)
        self.where = where

    def __enter__(self) -> _Section:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if self._left and error_type is None:
            raise ScenarioError(f"unknown key {self.where}{next(iter(self._left))}")

    def take(self, key: str, default: object = None) -> Any:
        return self._left.pop(key, default)

    def typed(self, key: str, default: T) -> T:
        """A value of the same type as `default`."""
        return self._checked(key, self.take(key, default), type(default))

    def optional_text(self, key: str) -> str | None:
        value = self.take(key)
        return None if value is None else self._checked(key, value, str)

    def choice(self, key: str, choices: tuple[T, ...]) -> T:
        """One of `choices`, the first by default."""
        value: T = self.take(key, choices[0])
        if value not in choices:
            names = ", ".join(str(choice) for choice in choices if choice)
            raise ScenarioError(f"{self.where}{key} must be one of {names}")
        return value

    def texts(self, key: str) -> list[str]:
        items: list[object] = self.typed(key, [])
        return [self._checked(f"{key}[]", item, str) for item in items]

    def table(self, key: str, kind: type[T]) -> dict[str, T]:
        items: JsonObject = self.typed(key, {})
        return {name: self._checked(f"{key}.{name}", item, kind) for name, item in items.items()}

    def section(self, key: str) -> _Section:
        return _Section(self.take(key, {}), f"{self.where}{key}.")

    def sections(self, key: str) -> list[_Section]:
        items: list[object] = self.typed(key, [])
        return [_Section(item, f"{self.where}{key}[].") for item in items]

    def date(self, key: str, default: str | None = None) -> datetime | None:
        text = self.take(key, default)
        return None if text is None else _read_date(text, self.where + key)

    def _checked(self, key: str, value: object, kind: type[T]) -> T:
        if type(value) is not kind:
            raise ScenarioError(f"{self.where}{key} must be {_JSON_NAMES.get(kind, 'an object')}")
        return value


def _read_date(text: Any, where: str) -> datetime:
    try:
        date = datetime.fromisoformat(text)
        return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
    except (TypeError, ValueError, OverflowError) as error:
        raise ScenarioError(f"{where} must be an ISO 8601 date, not {text!r}") from error


def _read_asset(section: _Section) -> Asset:
    with section:
        name, uri = section.typed("name", ""), section.typed("uri", "")
        if not name and not uri:
            raise ScenarioError(f"{section.where}name or uri is required")
        return Asset(name or uri, uri or name, section.typed("extra", {}))


def _read_asset_event(section: _Section) -> AssetEvent:
    with section:
        return AssetEvent(
            asset=_read_asset(section.section("asset")),
            extra=section.typed("extra", {}),
            timestamp=section.date("timestamp") or START,
            source_dag_id=section.optional_text("source_dag_id"),
            source_task_id=section.optional_text("source_task_id"),
            source_run_id=section.optional_text("source_run_id"),
        )


def _read_interval(bounds: object) -> tuple[datetime, datetime] | None:
    if bounds is None:
        return None
    if not isinstance(bounds, list) or len(bounds) != 2:
        raise ScenarioError("run.data_interval must be a list of two dates")
    return _read_date(bounds[0], "run.data_interval"), _read_date(bounds[1], "run.data_interval")


def _read_previous_success(section: _Section) -> dict[str, datetime | None]:
    with section:
        dates = {key: section.date(key) for key in _PREVIOUS_DATES}
    return dates if any(dates.values()) else {}


def _read_run(section: _Section) -> Run:
    with section:
        run_type = section.choice("type", RUN_TYPES)
        logical_date = section.date("logical_date", _DEFAULT_INTERVAL[0])
        interval = _read_interval(section.take("data_interval", _DEFAULT_INTERVAL))
        named_after = logical_date.isoformat() if logical_date else _DEFAULT_INTERVAL[1]
        return Run(
            type=run_type,
            id=section.typed("id", f"{run_type}__{named_after}"),
            logical_date=logical_date,
            data_interval=interval if logical_date else None,
            conf=section.typed("conf", {}),
            previous_success=_read_previous_success(section.section("previous_success")),
            partition_key=section.optional_text("partition_key"),
            asset_events=[_read_asset_event(event) for event in section.sections("asset_events")],
        )


def _read_files(section: _Section) -> dict[str, str]:
    files = section.table("files", str)
    for name in files:
        path = PurePosixPath(name)
        if path.is_absolute() or ".." in path.parts or not path.parts:
            raise ScenarioError(f"dag.files: {name!r} must name a file inside the DAG's folder")
    return files


def _read_dag(section: _Section) -> Dag:
    with section:
        return Dag(
            id=section.typed("id", "orders"),
            params=section.typed("params", {}),
            native=section.typed("native", False),
            undefined=section.choice("undefined", (None, "strict", "lenient")),
            schedule=section.take("schedule"),
            macros=section.typed("macros", {}),
            jinja=section.typed("jinja", {}),
            files=_read_files(section),
            attributes=section.typed("attributes", {}),
        )


def _read_task(section: _Section) -> Task:
    with section:
        map_index = section.typed("map_index", -1)
        map_length = section.typed("map_length", map_index + 1)
        if not -1 <= map_index < map_length:
            raise ScenarioError("task.map_index must be from -1 up to task.map_length - 1")
        return Task(
            id=section.typed("id", "load"),
            operator=section.typed("operator", "ProbeOperator"),
            params=section.typed("params", {}),
            template_ext=section.texts("template_ext"),
            retries=section.typed("retries", 0),
            try_number=section.typed("try_number", 1),
            map_index=map_index,
            map_length=map_length,
            inlets=[_read_asset(asset) for asset in section.sections("inlets")],
            outlets=[_read_asset(asset) for asset in section.sections("outlets")],
            upstream=section.texts("upstream"),
            attributes=section.typed("attributes", {}),
        )


def _read_image(section: _Section) -> Image:
    with section:
        return Image(section.typed("jinja2", True), section.typed("task_sdk", True))


def read_scenario(document: JsonObject) -> Scenario:
    """Raises ScenarioError, naming the key, for a document that isn't a scenario."""
    if "fields" not in document:
        raise ScenarioError("fields is required")
    with _Section(document, "") as section:
        section.take("id")
        scenario = Scenario(
            path=section.choice("path", PATHS),
            fields=section.typed("fields", {}),
            run=_read_run(section.section("run")),
            dag=_read_dag(section.section("dag")),
            task=_read_task(section.section("task")),
            variables=section.table("variables", str),
            connections=section.table("connections", str),
            xcoms=section.table("xcoms", dict),
            image=_read_image(section.section("image")),
            marks=section.typed("marks", False),
            each=section.typed("each", False),
        )
    if scenario.path == "bash" and list(scenario.fields) != ["bash_command"]:
        raise ScenarioError("the bash path has one field, bash_command")
    if scenario.each and scenario.path != "operator":
        raise ScenarioError("each is for the operator path")
    return scenario
