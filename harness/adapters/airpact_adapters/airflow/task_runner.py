"""One attempt on Airflow 3, as a worker's process makes it: start-up, `run`, then `finalize`."""

import uuid
from typing import Any

import structlog
from airflow.dag_processing.bundles.local import LocalDagBundle
from airflow.sdk.api.datamodels._generated import DagRun, TaskInstanceState
from airflow.sdk.execution_time import task_runner
from airflow.sdk.execution_time.comms import CommsDecoder
from airflow.sdk.execution_time.xcom import XCom

from airpact_adapters.airflow import store
from airpact_adapters.airflow.dags import refusal
from airpact_adapters.airflow.machine import DAGS_FOLDER
from airpact_adapters.airflow.supervisor import Socket, Supervisor
from airpact_adapters.protocol import JsonObject, UnsupportedError
from airpact_adapters.scenario import START, Scenario

_BUNDLE = "dags-folder"


def _steady_uuid(*parts: object) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_URL, "/".join(map(str, parts))))


def _startup_details(scenario: Scenario, task: Any, supervisor: Supervisor) -> JsonObject:
    dag_id, run_id, spec = scenario.dag.id, scenario.run.id, scenario.task
    return {
        "type": "StartupDetails",
        "ti": {
            "id": _steady_uuid(dag_id, run_id, spec.id, spec.map_index, spec.try_number),
            "dag_version_id": _steady_uuid(dag_id),
            "dag_id": dag_id,
            "run_id": run_id,
            "task_id": spec.id,
            "map_index": spec.map_index,
            "try_number": spec.try_number,
            "queue": task.queue,
        },
        "ti_context": {
            "dag_run": supervisor.current_run(),
            "max_tries": spec.retries,
            "should_retry": spec.will_retry,
        },
        "dag_rel_path": task.dag.relative_fileloc,
        "bundle_info": {"name": _BUNDLE},
        "start_date": START,
        "sentry_integration": "",
    }


def _push_upstream_xcoms(scenario: Scenario) -> None:
    for row in store.xcom_rows(scenario):
        try:
            XCom.set(
                row.key,
                row.value,
                dag_id=scenario.dag.id,
                run_id=scenario.run.id,
                task_id=row.task_id,
                map_index=row.map_index,
            )
        except Exception as error:
            raise refusal(f"the XCom {row.key!r} of {row.task_id!r}", error) from error


class TaskRunner:
    def __init__(self) -> None:
        self._log = structlog.get_logger(logger_name="task")
        self._comms = CommsDecoder(log=self._log, socket=None)
        self._bundle = LocalDagBundle(name=_BUNDLE, path=DAGS_FOLDER)

    def attempt(self, scenario: Scenario, task: Any) -> tuple[str, BaseException | None]:
        supervisor = Supervisor(scenario, frozenset(DagRun.model_fields))
        self._comms.socket = Socket(supervisor)
        task_runner.SUPERVISOR_COMMS = self._comms
        try:
            _push_upstream_xcoms(scenario)
            outcome = self._run(self._start(scenario, task, supervisor), scenario)
        finally:
            del task_runner.SUPERVISOR_COMMS  # Airflow's models act otherwise while it exists
            self._forget()
        if supervisor.unanswered:
            raise UnsupportedError(
                f"a scenario holds no answer to Airflow's {supervisor.unanswered}"
            )
        return outcome

    def _forget(self) -> None:
        from airflow.sdk._shared.secrets_masker import _secrets_masker
        from airflow.sdk.execution_time import context

        _secrets_masker().reset_masker()
        context.get_previous_dagrun_success.cache_clear()
        context._AssetRefResolutionMixin._asset_ref_cache.clear()

    def _start(self, scenario: Scenario, task: Any, supervisor: Supervisor) -> Any:
        """What `task_runner.parse` returns, given a task in place of a file to find it in."""
        try:
            self._comms.socket.deliver(0, _startup_details(scenario, task, supervisor))
        except (TypeError, ValueError, OverflowError) as error:
            raise refusal("the run", error) from error
        details = self._comms._get_response()
        return task_runner.RuntimeTaskInstance.model_construct(
            **details.ti.model_dump(exclude_unset=True),
            task=task,
            bundle_instance=self._bundle,
            _ti_context_from_server=details.ti_context,
            max_tries=details.ti_context.max_tries,
            start_date=details.start_date,
            state=TaskInstanceState.RUNNING,
        )

    def _run(self, ti: Any, scenario: Scenario) -> tuple[str, BaseException | None]:
        try:
            context = ti.get_template_context()
        except Exception as error:
            # The worker's process ends here, without callbacks, and its supervisor sets the state.
            return "up_for_retry" if scenario.task.will_retry else "failed", error
        state, _, failure = task_runner.run(ti, context, self._log)
        context["exception"] = failure
        task_runner.finalize(ti, state, context, self._log, failure)
        return state.value, failure
