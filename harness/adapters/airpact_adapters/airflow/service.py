"""The running target: picks the installed Airflow's driver, proves it, and answers requests.

A real worker gets a new process for each attempt. A fork costs ten times what an attempt does, so
here attempts share one: each driver undoes what Airflow itself leaves behind, and only a scenario
whose templates might change a module or a class is given a process of its own.
"""

import json
import platform
import re
from importlib import metadata
from pathlib import Path

from airpact_adapters import isolation
from airpact_adapters.airflow import canary, discovery, files, library, machine, target
from airpact_adapters.protocol import Channel, JsonObject, SetupError

# Jinja can't assign to an object, so a template changes one only by calling something. These are
# the names of such methods and of the ways into Python's internals, as a member or as a string.
_MIGHT_CHANGE_SHARED_STATE = re.compile(
    r"""(\.\s* | ' | \\")
        ( _\w+ | os | sys | add | append | \w*clear | discard | extend | insert | pop\w*
        | register\w* | remove | reverse | set\w* | sort | \w*update ) \b""",
    re.VERBOSE,
)


def _start_driver(through: str) -> target.Driver:
    if through == "dag-test":
        if library.RELEASE < (3, 3):
            raise SetupError(
                f"--through dag-test needs Airflow 3.3 or later, not {library.VERSION}"
            )
        from airpact_adapters.airflow.dag_test import DagTest

        return DagTest()
    if library.IS_AIRFLOW_2:
        from airpact_adapters.airflow.airflow2 import Airflow2

        return Airflow2()
    from airpact_adapters.airflow.airflow3 import Airflow3

    return Airflow3()


class Service:
    """Real Airflow as a target, once it has passed the canary."""

    def __init__(self, through: str, home: Path) -> None:
        machine.silence()
        files.confine_loader(home)
        self._driver = _start_driver(through)
        canary.check(self._driver)

    def serve(self, channel: Channel) -> None:
        versions = {
            "airflow": library.VERSION,
            "jinja2": metadata.version("jinja2"),
            "pendulum": metadata.version("pendulum"),
            "python": platform.python_version(),
        }
        isolation.limit_memory()
        channel.greet("airflow", library.VERSION, "jinja2", versions=versions)
        channel.serve(self._answer)

    def _answer(self, request: JsonObject) -> JsonObject:
        if request.get("discover"):
            return {"discovery": discovery.discover(self._driver)}
        if not (self._driver.can_fork and might_change_shared_state(request)):
            return target.answer(self._driver, request)
        try:
            return isolation.in_child(lambda: target.answer(self._driver, request))
        except isolation.ChildDiedError as reason:
            return {"unsupported": str(reason)}


def might_change_shared_state(request: JsonObject) -> bool:
    templates = json.dumps([request.get("fields"), request.get("dag")])
    return _MIGHT_CHANGE_SHARED_STATE.search(templates) is not None
