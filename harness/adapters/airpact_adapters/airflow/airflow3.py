"""One attempt on Airflow 3, as a worker's process makes it: start-up, `run`, then `finalize`."""

import functools
import uuid
from typing import Any

import structlog
from airflow.dag_processing.bundles.local import LocalDagBundle
from airflow.sdk.api.datamodels._generated import DagRun, TaskInstanceState
from airflow.sdk.execution_time import context as accessors
from airflow.sdk.execution_time import task_runner
from airflow.sdk.execution_time.comms import CommsDecoder
from airflow.sdk.execution_time.xcom import XCom

from airpact_adapters.airflow import library, store
from airpact_adapters.airflow.dags import refusing
from airpact_adapters.airflow.machine import DAGS_FOLDER
from airpact_adapters.airflow.supervisor import Socket, Supervisor
from airpact_adapters.airflow.target import Outcome
from airpact_adapters.protocol import JsonObject
from airpact_adapters.scenario import START, Scenario

if library.RELEASE < (3, 1):
    from airflow.sdk.execution_time.secrets_masker import reset_secrets_masker
else:
    from airflow.sdk._shared.secrets_masker import reset_secrets_masker

BUNDLE = "dags-folder"
_RUN_DEFAULTS = {name: field.default for name, field in DagRun.model_fields.items()}


def _steady_uuid(*parts: object) -> uuid.UUID:
    return uuid.uuid5(uuid.NAMESPACE_URL, "/".join(map(str, parts)))


def steady_ids(scenario: Scenario) -> dict[str, uuid.UUID]:
    """What stands for the task instance's random ids."""
    dag_id, run_id, spec = scenario.dag.id, scenario.run.id, scenario.task
    return {
        "id": _steady_uuid(dag_id, run_id, spec.id, spec.map_index, spec.try_number),
        "dag_version_id": _steady_uuid(dag_id),
    }


def _startup_details(scenario: Scenario, task: Any, supervisor: Supervisor) -> JsonObject:
    dag_id, run_id, spec = scenario.dag.id, scenario.run.id, scenario.task
    return {
        "type": "StartupDetails",
        "ti": {
            **steady_ids(scenario),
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
        "bundle_info": {"name": BUNDLE},
        "start_date": START,
        "sentry_integration": "",
    }


def _push_upstream_xcoms(scenario: Scenario) -> None:
    for row in store.xcom_rows(scenario):
        with refusing(row.description):
            XCom.set(row.key, row.value, **row.address)


def forget_attempt() -> None:
    """Empties what the Task SDK remembers for the length of a process."""
    reset_secrets_masker()
    accessors.get_previous_dagrun_success.cache_clear()
    accessors._AssetRefResolutionMixin._asset_ref_cache.clear()


class Airflow3:
    """Attempts tasks with Airflow 3's task runner, against a stand-in for its supervisor."""

    can_fork = True

    def __init__(self) -> None:
        if library.RELEASE < (3, 1):  # whose structlog bypasses `logging`, and is slow to print
            structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("critical"))
        self._log = structlog.get_logger(logger_name="task")
        self._comms = CommsDecoder(log=self._log, socket=None)
        self._bundle = LocalDagBundle(name=BUNDLE, path=DAGS_FOLDER)
        # Airflow builds the same validator for every field, which is a quarter of an attempt.
        task_runner.TypeAdapter = functools.cache(task_runner.TypeAdapter)

    def attempt(self, scenario: Scenario, task: Any) -> Outcome:
        supervisor = Supervisor(scenario, _RUN_DEFAULTS)
        self._comms.socket = Socket(supervisor)
        task_runner.SUPERVISOR_COMMS = self._comms
        try:
            _push_upstream_xcoms(scenario)
            with refusing("the run"):
                self._comms.socket.deliver(0, _startup_details(scenario, task, supervisor))
            return self.run(self._comms._get_response(), scenario, task)
        finally:
            del task_runner.SUPERVISOR_COMMS  # Airflow's models act otherwise while it exists
            forget_attempt()

    def _start(self, details: Any, task: Any) -> Any:
        """What `task_runner.parse` returns, given a task in place of a file to find it in."""
        ti = task_runner.RuntimeTaskInstance.model_construct(
            **details.ti.model_dump(exclude_unset=True),
            task=task,
            bundle_instance=self._bundle,
            _ti_context_from_server=details.ti_context,
            max_tries=details.ti_context.max_tries,
            start_date=details.start_date,
            state=TaskInstanceState.RUNNING,
        )
        if library.RELEASE < (3, 1):  # whose start-up adds what later became a property
            ti.log_url = task_runner.get_log_url_from_ti(ti)
        return ti

    def run(self, details: Any, scenario: Scenario, task: Any) -> Outcome:
        """The attempt from the supervisor's first message on."""
        ti = self._start(details, task)
        try:
            context = ti.get_template_context()
            state, _, failure = task_runner.run(ti, context, self._log)
        except Exception as error:
            # The worker's process ends here, without callbacks, and its supervisor sets the state.
            return scenario.task.state_on_failure, error
        context["exception"] = failure
        task_runner.finalize(ti, state, context, self._log, failure)
        return state.value, failure
