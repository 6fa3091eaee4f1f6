"""What a deployment does before any worker starts: it stores the DAG, and creates the run.

Both steps are Airflow's own code. What either refuses is an attempt that can never happen.
"""

import functools
import inspect
import json
from dataclasses import replace
from typing import Any
from unittest.mock import patch

from airflow.serialization import serialized_objects
from airflow.utils import types

from airpact_adapters.airflow import library
from airpact_adapters.airflow.dags import build_task, mapped_lengths, refusing
from airpact_adapters.airflow.probe import Probe
from airpact_adapters.scenario import Scenario
from airpact_adapters.values import decode

_SERIALIZER = getattr(
    serialized_objects, "SerializedDAG" if library.RELEASE < (3, 2) else "DagSerialization"
)


class _Definition:
    """A scenario, compared by what can keep its DAG from being stored.

    Storing a DAG costs more than an attempt, and most scenarios differ only in a template's text.
    """

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        fields = {
            name: "" if isinstance(value, str) and value.isascii() else value
            for name, value in scenario.fields.items()
        }
        dag = replace(scenario.dag, undefined=None, files={})
        self._key = repr((scenario.path, fields, dag, scenario.task, mapped_lengths(scenario)))

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Definition) and self._key == other._key


def admit(scenario: Scenario) -> None:
    """Raises UnsupportedError if the DAG can't be stored, or its run can't be created."""
    dag = _stored_dag(_Definition(scenario))
    with refusing("the run"):
        _create_run(dag, scenario)


@functools.lru_cache(maxsize=256)
def _stored_dag(definition: _Definition) -> Any:
    """The DAG as the scheduler reads it back. It is built anew, since a worker parses its own."""
    dag = build_task(Probe(definition.scenario)).dag
    with refusing("to store the DAG"):
        data = _SERIALIZER.to_dict(dag)
        if not library.IS_AIRFLOW_2:
            import msgspec

            msgspec.msgpack.encode(data)  # as the process that parsed the file sends it on
        return _SERIALIZER.from_dict(json.loads(json.dumps(data)))


def _create_run(dag: Any, scenario: Scenario) -> None:
    """Makes the checks of `create_dagrun`, which every kind of run goes through, and no row."""
    run = scenario.run
    if library.IS_AIRFLOW_2:
        kind = run.type.replace("asset", "dataset")
        arguments = {"execution_date": run.logical_date}
    else:
        kind = run.type
        arguments = {
            "logical_date": run.logical_date,
            "run_after": run.run_after,
            "triggered_by": types.DagRunTriggeredByType.TEST,
        }
    module = inspect.getmodule(inspect.unwrap(dag.create_dagrun))
    with patch.object(module, "_create_orm_dagrun", lambda **_: None):
        dag.create_dagrun(
            run_id=run.id,
            run_type=types.DagRunType(kind),
            data_interval=run.data_interval,
            conf=decode(run.conf),
            state="queued",
            session=None,
            **arguments,
        )
