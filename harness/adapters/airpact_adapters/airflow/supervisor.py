"""Stands in for Airflow 3's supervisor, and for the API server and database behind it.

The task runner's real CommsDecoder talks to it through `Socket`, in the supervisor's own msgpack
frames. So what a real worker can't send fails here too, and what arrives has a real worker's types.
A request that isn't modelled raises Unanswerable: no answer is ever made up.
"""

import io
import json
import re
from collections.abc import Callable
from datetime import datetime
from typing import Any

import msgspec
from airflow.sdk.execution_time.comms import XComCountResponse

from airpact_adapters.airflow import backends, store
from airpact_adapters.airflow.dags import build_asset
from airpact_adapters.airflow.target import Unanswerable
from airpact_adapters.protocol import JsonObject
from airpact_adapters.scenario import START, Asset, AssetEvent, Run, Scenario
from airpact_adapters.values import decode

_LENGTH_BYTES = 4
_COUNT_RESPONSE = XComCountResponse.model_fields["type"].default  # whose name has changed
_NEEDS_NO_ANSWER = frozenset(
    {
        "MaskSecret",
        "RetryTask",
        "SetRenderedMapIndex",
        "SucceedTask",
        "TaskState",
    }
)
_XCOM_ADDRESS = ("dag_id", "run_id", "task_id", "key")
_RUN_SUMMARY = (
    "dag_id",
    "run_id",
    "state",
    "logical_date",
    "start_date",
    "end_date",
    "data_interval_start",
    "data_interval_end",
    "partition_key",
)
_RUN_STATES = ("queued", "running", "success", "failed")
# The real client puts names into a URL as they are, so with these it asks for something else.
_BREAKS_A_URL = re.compile(r"[?#\x00-\x1f]|%[0-9A-Fa-f]{2}")


class ServerError(Exception):
    """The API server answers with an error status, which the task sees as AirflowRuntimeError."""


def _through_json(value: object) -> Any:
    return json.loads(json.dumps(value, allow_nan=False))


def _posted(value: object) -> Any:
    """The real client can't post what strict JSON can't hold, such as NaN."""
    try:
        return _through_json(value)
    except (TypeError, ValueError) as error:
        raise ServerError from error


def _unanswerable(request: JsonObject) -> Unanswerable:
    return Unanswerable(f"a scenario holds no answer to Airflow's {request['type']}")


def _in_url(request: JsonObject, part: str) -> str:
    name: str = request[part]
    if _BREAKS_A_URL.search(name) or (part != "key" and "/" in name):  # a key ends the path
        raise Unanswerable(f"Airflow's client doesn't escape {name!r} in a URL")
    return name


def _error(name: str, /, **detail: object) -> JsonObject:
    return {"type": "ErrorResponse", "error": name, "detail": detail}


def _asset(asset: Asset) -> JsonObject:
    built = build_asset(asset)  # which normalises the URI
    return {"name": built.name, "uri": built.uri, "extra": _through_json(built.extra)}


def _event(event: AssetEvent) -> JsonObject:
    columns = store.event_columns(event)
    return columns | {"asset": _asset(event.asset), "extra": _through_json(columns["extra"])}


class Supervisor:
    """Answers the task runner's requests from a scenario.

    Each method named in _HANDLERS takes a request's body and returns the response's.
    """

    def __init__(self, scenario: Scenario, run_defaults: JsonObject) -> None:
        """`run_defaults` has every column that this version of Airflow gives a run."""
        self._scenario = scenario
        self._run_defaults = run_defaults
        self._xcoms: dict[tuple[str, ...], dict[int, object]] = {}
        self._task_state: JsonObject = {}

    def answer(self, request: JsonObject) -> JsonObject | None:
        kind = request["type"]
        if kind in _HANDLERS:
            return _HANDLERS[kind](self, request)
        if kind not in _NEEDS_NO_ANSWER:
            raise _unanswerable(request)
        return None

    def set_rendered_fields(self, request: JsonObject) -> None:
        _posted(request["rendered_fields"])

    def _read_back(self, value: object) -> Any:
        return backends.read_back(self._scenario.backend, json.dumps(value, allow_nan=False))

    def current_run(self) -> JsonObject:
        return self._running(self._scenario.dag.id, self._scenario.run)

    def source_run(self, request: JsonObject) -> JsonObject:
        run = store.source_runs(self._scenario).get((request["dag_id"], request["run_id"]))
        if run is None:
            raise _unanswerable(request)
        return {"type": "DagRunResult"} | self._running(request["dag_id"], run)

    def _running(self, dag_id: str, run: Run) -> JsonObject:
        start, end = run.data_interval or (None, None)
        return self._run_row(
            dag_id=dag_id,
            run_id=run.id,
            run_type=run.type,
            state="running",
            logical_date=run.logical_date,
            data_interval_start=start,
            data_interval_end=end,
            run_after=run.run_after,
            start_date=START,
            end_date=None,
            conf=self._read_back(decode(run.conf)),
            triggering_user_name=run.triggering_user_name,
            partition_key=run.partition_key,
            partition_date=run.partition_date,
            consumed_asset_events=[_event(e) | {"source_aliases": []} for e in run.asset_events],
        )

    def _runs(self) -> list[JsonObject]:
        """The DAG's runs, newest first."""
        runs = [self.current_run()]
        if self._scenario.run.previous_success:
            previous = store.previous_run(self._scenario)
            runs.append(self._run_row(**previous, partition_key=None, consumed_asset_events=[]))
        return runs

    def _run_row(self, **columns: object) -> JsonObject:
        row = {"dag_id": self._scenario.dag.id} | columns
        return {name: row.get(name, default) for name, default in self._run_defaults.items()}

    def _runs_of(self, request: JsonObject) -> list[JsonObject]:
        return [run for run in self._runs() if run["dag_id"] == request["dag_id"]]

    def previous_success(self, _: JsonObject) -> JsonObject:
        run = self._scenario.run
        dates = run.previous_success if run.logical_date else {}
        return {"type": "PrevSuccessfulDagRunResult", **dates}

    def previous_run(self, request: JsonObject) -> JsonObject:
        if request["state"] and request["state"] not in _RUN_STATES:
            raise ServerError
        earlier = (
            run
            for run in self._runs_of(request)
            if run["logical_date"] and run["logical_date"] < request["logical_date"]
            if request["state"] in (None, "", run["state"])
        )
        return {"type": "PreviousDagRunResult", "dag_run": next(earlier, None)}

    def previous_task_instance(self, request: JsonObject) -> JsonObject:
        run, before = self._scenario.run, request["logical_date"]
        if run.previous_success or not before or before != run.logical_date:
            raise _unanswerable(request)  # a scenario says nothing of an earlier run's tasks
        return {"type": "PreviousTIResult", "task_instance": None}

    def run_state(self, request: JsonObject) -> JsonObject:
        for run in self._runs_of(request):
            if run["run_id"] == request["run_id"]:
                return {"type": "DagRunStateResult", "state": run["state"]}
        raise ServerError

    def run_count(self, request: JsonObject) -> JsonObject:
        filters = {"logical_date": "logical_dates", "run_id": "run_ids", "state": "states"}
        count = sum(
            all(
                not request[wanted] or run[column] in request[wanted]
                for column, wanted in filters.items()
            )
            for run in self._runs_of(request)
        )
        return {"type": "DRCount", "count": count}

    def variable(self, request: JsonObject) -> JsonObject:
        key = _in_url(request, "key")
        if key not in self._scenario.variables:
            return _error("VARIABLE_NOT_FOUND", key=key)
        return {"type": "VariableResult", "key": key, "value": self._scenario.variables[key]}

    def connection(self, request: JsonObject) -> JsonObject:
        """Finds no connection: `machine.connections` has answered for those that exist."""
        return _error("CONNECTION_NOT_FOUND", conn_id=request["conn_id"])

    def _xcom_values(self, request: JsonObject) -> dict[int, object]:
        """The stored values of the requested XCom, by map index."""
        if not request["key"]:
            raise ServerError
        address = tuple(_in_url(request, part) for part in _XCOM_ADDRESS)
        return self._xcoms.setdefault(address, {})

    def set_xcom(self, request: JsonObject) -> None:
        value = self._read_back(_posted(request["value"]))
        self._xcom_values(request)[_map_index(request)] = value

    def xcom(self, request: JsonObject) -> JsonObject:
        value = self._xcom_values(request).get(_map_index(request))
        return {"type": "XComResult", "key": request["key"], "value": value}

    def _xcom_sequence(self, request: JsonObject) -> list[object]:
        if not all(request[part] for part in _XCOM_ADDRESS):
            raise ServerError
        return [value for _, value in sorted(self._xcom_values(request).items())]

    def xcom_slice(self, request: JsonObject) -> JsonObject:
        part = slice(request["start"], request["stop"], request["step"])
        return {"type": "XComSequenceSliceResult", "root": self._xcom_sequence(request)[part]}

    def xcom_item(self, request: JsonObject) -> JsonObject:
        values, offset = self._xcom_sequence(request), request["offset"]
        if not -len(values) <= offset < len(values):
            return _error("XCOM_NOT_FOUND", key=request["key"], offset=offset)
        return {"type": "XComSequenceIndexResult", "root": values[offset]}

    def xcom_count(self, request: JsonObject) -> JsonObject:
        return {"type": _COUNT_RESPONSE, "len": len(self._xcom_sequence(request))}

    def inactive_assets(self, _: JsonObject) -> JsonObject:
        return {"type": "InactiveAssetsResult", "inactive_assets": []}

    def _known_assets(self) -> list[JsonObject]:
        return [_asset(asset) | {"group": "asset"} for asset in store.assets(self._scenario)]

    def asset(self, request: JsonObject) -> JsonObject:
        for asset in self._known_assets():
            if _is_requested(asset, request):
                return {"type": "AssetResult"} | asset
        return _error("ASSET_NOT_FOUND", **{k: request[k] for k in ("name", "uri") if k in request})

    def asset_events(self, request: JsonObject) -> JsonObject:
        run = {name: value for name, value in self.current_run().items() if name in _RUN_SUMMARY}
        rows: list[JsonObject] = [
            _event(event) | {"id": number, "created_dagruns": [run]}
            for number, event in enumerate(self._scenario.run.asset_events, start=1)
            if _is_between(event.timestamp, request.get("after"), request.get("before"))
            if _is_requested(_asset(event.asset), request)
        ]
        rows.sort(key=lambda row: row["timestamp"], reverse=not request.get("ascending", True))
        for row in rows:
            row["asset"]["group"] = "asset"
        return {"type": "AssetEventsResult", "asset_events": rows[: request.get("limit") or None]}

    def task_state(self, request: JsonObject) -> JsonObject:
        if request["key"] not in self._task_state:
            return _error("TASK_STORE_NOT_FOUND", key=request["key"])
        return {"type": "TaskStateStoreResult", "value": self._task_state[request["key"]]}

    def set_task_state(self, request: JsonObject) -> JsonObject:
        self._task_state[request["key"]] = _posted(request["value"])
        return {"type": "OKResponse", "ok": True}

    def asset_state(self, request: JsonObject) -> JsonObject:
        return _error("ASSET_STORE_NOT_FOUND", key=request["key"])


def _map_index(request: JsonObject) -> int:
    """The request's map index. The client leaves out a negative one, and the server takes -1."""
    index: int | None = request["map_index"]
    return -1 if index is None else max(index, -1)


def _is_requested(asset: JsonObject, request: JsonObject) -> bool:
    return all(request.get(key) in (None, asset[key]) for key in ("name", "uri"))


def _is_between(moment: datetime, after: datetime | None, before: datetime | None) -> bool:
    return (after or moment) <= moment <= (before or moment)


_HANDLERS: dict[str, Callable[[Supervisor, JsonObject], JsonObject | None]] = {
    "GetAssetByName": Supervisor.asset,
    "GetAssetByUri": Supervisor.asset,
    "GetAssetEventByAsset": Supervisor.asset_events,
    "GetAssetStateStoreByName": Supervisor.asset_state,
    "GetAssetStateStoreByUri": Supervisor.asset_state,
    "GetConnection": Supervisor.connection,
    "GetDRCount": Supervisor.run_count,
    "GetDagRun": Supervisor.source_run,
    "GetDagRunState": Supervisor.run_state,
    "GetPrevSuccessfulDagRun": Supervisor.previous_success,
    "GetPreviousDagRun": Supervisor.previous_run,
    "GetPreviousTI": Supervisor.previous_task_instance,
    "GetTaskStateStore": Supervisor.task_state,
    "GetVariable": Supervisor.variable,
    "GetXCom": Supervisor.xcom,
    "GetXComCount": Supervisor.xcom_count,
    "GetXComSequenceItem": Supervisor.xcom_item,
    "GetXComSequenceSlice": Supervisor.xcom_slice,
    "SetRenderedFields": Supervisor.set_rendered_fields,
    "SetTaskStateStore": Supervisor.set_task_state,
    "SetXCom": Supervisor.set_xcom,
    "ValidateInletsAndOutlets": Supervisor.inactive_assets,
}


class Socket:
    """The task's end of the supervisor's socket. Each frame sent is answered at once."""

    def __init__(self, supervisor: Supervisor) -> None:
        self._supervisor = supervisor
        self._incoming = io.BytesIO()

    def deliver(self, request_id: int, body: object, error: object = None) -> None:
        frame = msgspec.msgpack.encode([request_id, body, error])
        self._incoming = io.BytesIO(len(frame).to_bytes(_LENGTH_BYTES, "big") + frame)

    def sendall(self, frame: bytes) -> None:
        request_id, body, *_ = msgspec.msgpack.decode(frame[_LENGTH_BYTES:])
        try:
            self.deliver(request_id, self._supervisor.answer(body))
        except ServerError:
            self.deliver(request_id, None, _error("API_SERVER_ERROR", request=body["type"]))
        except Exception as error:  # which must never be recorded as Airflow's own
            raise Unanswerable(f"the stand-in failed on {body['type']}: {error!r}") from error

    def recv(self, size: int) -> bytes:
        return self._incoming.read(size)

    def recv_into(self, buffer: memoryview) -> int:
        return self._incoming.readinto(buffer)

    def setblocking(self, _blocking: bool) -> None:
        """Does nothing, since there is never anything to wait for."""
