"""A scenario with its defaults filled in, its dates in UTC and its shape checked.

Keys, types and defaults come from harness/schemas/scenario.json; this adds the defaults and checks
that depend on another key. Values that may hold `$` tags stay as JSON here, and `values.decode`
makes a fresh copy for each use.
"""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import PurePosixPath

from airpact_adapters.protocol import JsonObject
from airpact_adapters.schema import SCENARIO, ScenarioError, complete, parse_date

UTC = timezone.utc
START = datetime(2026, 1, 21, 0, 0, 5, tzinfo=UTC)

RUN_ID_SUFFIX = "a1B2c3D4"  # for the random end of the id of a run without a date
USER = "airflow"

_RUN_KEYS = SCENARIO["properties"]["run"]["properties"]
RUN_TYPES: list[str] = _RUN_KEYS["type"]["enum"]

# What airpact may ask of real Airflow beside a scenario. No other target is sent these.
_REQUESTS = {
    key: {"type": "boolean", "default": False} for key in ("marks", "each", "alternatives")
}
_SCENARIO_WITH_REQUESTS = SCENARIO | {"properties": SCENARIO["properties"] | _REQUESTS}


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
    source_dag_run: Run | None


@dataclass(frozen=True)
class Run:
    type: str
    id: str
    is_named_by_airflow: bool  # `id` is the newest Airflow's, and another release has its own
    run_after: datetime
    logical_date: datetime | None
    data_interval: tuple[datetime, datetime] | None
    conf: JsonObject
    previous_success: dict[str, datetime | None]  # empty, or all four dates
    partition_key: str | None
    partition_date: datetime | None
    triggering_user_name: str | None
    asset_events: list[AssetEvent]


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
    alternatives: bool
    backend: str | None = None  # where the data is kept; None hands it over as it is written


def _read_date(text: str, where: str) -> datetime:
    try:
        date = parse_date(text)
        return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
    except (ValueError, OverflowError) as error:
        raise ScenarioError(f"{where} must be an ISO 8601 date, not {text!r}") from error


def _read_optional_date(text: str | None, where: str) -> datetime | None:
    return None if text is None else _read_date(text, where)


def _read_asset(asset: JsonObject, where: str) -> Asset:
    name, uri = asset.get("name", ""), asset.get("uri", "")
    if not name and not uri:
        raise ScenarioError(f"{where}.name or uri is required")
    return Asset(name or uri, uri or name, asset["extra"])


def _read_asset_event(event: JsonObject) -> AssetEvent:
    where = "run.asset_events[]"
    return AssetEvent(
        asset=_read_asset(event["asset"], f"{where}.asset"),
        extra=event["extra"],
        timestamp=_read_optional_date(event.get("timestamp"), f"{where}.timestamp") or START,
        source_dag_id=event.get("source_dag_id"),
        source_task_id=event.get("source_task_id"),
        source_run_id=event.get("source_run_id"),
        source_dag_run=_read_source_run(event),
    )


def _read_source_run(event: JsonObject) -> Run | None:
    if "source_dag_run" not in event:
        return None
    where = "run.asset_events[].source_dag_run"
    if not event.get("source_dag_id") or not event.get("source_run_id"):
        raise ScenarioError(f"{where} needs source_dag_id and source_run_id beside it")
    rest = {"id": event["source_run_id"], "previous_success": {}, "asset_events": []}
    return _read_run(event["source_dag_run"] | rest, where)


def _read_interval(bounds: list[str] | None, where: str) -> tuple[datetime, datetime] | None:
    if bounds is None:
        return None
    start, end = (_read_date(bound, where) for bound in bounds)
    return start, end


def _read_previous_success(previous: JsonObject) -> dict[str, datetime | None]:
    dates = {
        key: _read_optional_date(previous.get(key), f"run.previous_success.{key}")
        for key in _RUN_KEYS["previous_success"]["properties"]
    }
    return dates if any(dates.values()) else {}


def _default_run_id(kind: str, logical_date: datetime | None, run_after: datetime | None) -> str:
    if run_after is None:
        sample = _RUN_KEYS["data_interval"]["default"][1]
        return f"{kind}__{logical_date.isoformat() if logical_date else sample}"
    suffix = "" if logical_date or kind == "manual" else f"_{RUN_ID_SUFFIX}"
    return f"{kind}__{run_after.isoformat()}{suffix}"


def _read_run(run: JsonObject, where: str) -> Run:
    logical_date = _read_optional_date(run["logical_date"], f"{where}.logical_date")
    run_after = _read_optional_date(run.get("run_after"), f"{where}.run_after")
    interval = _read_interval(run["data_interval"], f"{where}.data_interval")
    if logical_date is None:
        interval = None
    user = USER if run["type"] in ("manual", "backfill") else None
    return Run(
        type=run["type"],
        id=run.get("id", _default_run_id(run["type"], logical_date, run_after)),
        is_named_by_airflow="id" not in run and run_after is not None,
        run_after=run_after or (interval[1] if interval else START),
        logical_date=logical_date,
        data_interval=interval,
        conf=run["conf"],
        previous_success=_read_previous_success(run["previous_success"]),
        partition_key=run["partition_key"],
        partition_date=_read_optional_date(run["partition_date"], f"{where}.partition_date"),
        triggering_user_name=run.get("triggering_user_name", user),
        asset_events=[_read_asset_event(event) for event in run["asset_events"]],
    )


def _read_dag(dag: JsonObject) -> Dag:
    for name in dag["files"]:
        path = PurePosixPath(name)
        if path.is_absolute() or ".." in path.parts or not path.parts:
            raise ScenarioError(f"dag.files: {name!r} must name a file inside the DAG's folder")
    schedule = dag["schedule"]
    if isinstance(schedule, dict) and schedule.keys().isdisjoint({"seconds", "cron_interval"}):
        raise ScenarioError("dag.schedule must be text, or an object with seconds or cron_interval")
    return Dag(**dag)


def _read_task(task: JsonObject) -> Task:
    task.setdefault("map_length", task["map_index"] + 1)
    if task["map_index"] >= task["map_length"]:
        raise ScenarioError("task.map_index must be from -1 up to task.map_length - 1")
    for key in ("inlets", "outlets"):
        task[key] = [_read_asset(asset, f"task.{key}[]") for asset in task[key]]
    return Task(**task)


def read_scenario(document: JsonObject) -> Scenario:
    """Raises ScenarioError, naming the key, for a document that isn't a scenario."""
    members = complete(document, _SCENARIO_WITH_REQUESTS, "")
    members.pop("id", None)  # the protocol echoes it, and nothing else needs it
    members.update(
        run=_read_run(members["run"], "run"),
        dag=_read_dag(members["dag"]),
        task=_read_task(members["task"]),
        image=Image(**members["image"]),
    )
    scenario = Scenario(**members)
    if scenario.path == "bash" and list(scenario.fields) != ["bash_command"]:
        raise ScenarioError("the bash path has one field, bash_command")
    if scenario.each and scenario.path != "operator":
        raise ScenarioError("each is for the operator path")
    return scenario
