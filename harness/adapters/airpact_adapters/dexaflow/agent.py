"""Plays the agent for one scenario after another: routes the task, starts it, and reads what
became of it."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path

from airpact_adapters.dexaflow import compiler, image, losses, probe, task_log, trigger
from airpact_adapters.dexaflow.delivery import Delivery, deliver
from airpact_adapters.dexaflow.launch import Forked, Fresh, Launch, Launcher
from airpact_adapters.dexaflow.workspace import Workspace
from airpact_adapters.protocol import JsonObject, UnsupportedError
from airpact_adapters.scenario import Image, Scenario, read_scenario

_AGENT_PREFIXES = ("LEOFLOW_", "DEXAFLOW_")
_PASSED_ON = ("STAGING_DIR", "TASK_INSTANCE_ID")

# These make the runtime import what it leaves until it is needed.
_WARM_UP_TEMPLATE = (
    "{{ macros.ds_add(ds, 1) }}{{ var.value.airpact }}{{ conn.airpact.host }}{{ no.such }}"
)
_WARM_UPS = [
    {"path": "bash", "fields": {"bash_command": _WARM_UP_TEMPLATE}},
    {"path": "python", "fields": {"text": _WARM_UP_TEMPLATE}},
    {"path": "operator", "fields": {"text": _WARM_UP_TEMPLATE}},
    {"path": "operator", "fields": {"text": "{{ ds }}"}},
]
_WARM_UP_SECRETS = {"variables": {"airpact": "1"}, "connections": {"airpact": "http://host"}}


class Agent(ExitStack):
    """Answers scenarios as Dexaflow's agent would run them.

    Leaving its `with` block ends every process that it keeps.
    """

    def __init__(self, scratch: Path, module: str, fresh: bool, drop_in: str | None) -> None:
        super().__init__()
        self.module = module
        self.drop_in = drop_in
        self._fresh = fresh
        self._workspace = Workspace(scratch)
        self._has_task_sdk = image.has_task_sdk()
        self._launchers: dict[Image, Launcher | None] = {}

    def answer(self, request: JsonObject) -> JsonObject:
        try:
            return self._attempt(read_scenario(request))
        except UnsupportedError as refusal:
            return refusal.observation()

    def _attempt(self, scenario: Scenario) -> JsonObject:
        if self.drop_in and scenario.path != "bash":
            raise UnsupportedError("agent_python serves only bash tasks: add --path bash")
        compiler.check(scenario)
        delivery = deliver(scenario)
        if self._has_task_sdk:
            trigger.check(scenario)
        if scenario.path == "bash" and "{{" not in delivery.arguments[-1]:
            # The agent gives such a command to bash itself, and no runtime sees it.
            seen = _observation(scenario, 0, {"bash_command": delivery.arguments[-1]}, [])
            return seen | {"lost": "a command without `{{` goes straight to bash"}
        launcher = self._launcher(scenario.image)
        self._workspace.reset()
        status = launcher.run(self._launch(scenario, delivery))
        seen = _observation(scenario, status, *self._workspace.observed())
        seen |= task_log.read(*self._workspace.streams(), status, seen["executed"])
        sdk_loads = self._has_task_sdk and not image.hidden_packages(scenario.image)
        if not sdk_loads and _missed_the_renderer(seen):
            raise UnsupportedError(
                "the runtime leaves an operator's rendering to the Task SDK, which is absent "
                "or lacks Jinja2"
            )
        return seen | _loss(scenario, delivery, seen)

    def _launch(self, scenario: Scenario, delivery: Delivery) -> Launch:
        settings = {
            probe.SETTINGS_VARIABLE: probe.encode_settings(scenario, self._workspace.events_file)
        }
        variables = delivery.variables | self._workspace.result_files() | settings
        return Launch(self.module, delivery.arguments, variables)

    def _launcher(self, contents: Image) -> Launcher:
        """The launcher for an image, started on first use and proved to hide what it should."""
        if contents not in self._launchers:
            launcher = self._start(contents)
            trusted = self.drop_in or self._lacks(launcher, image.hidden_packages(contents))
            self._launchers[contents] = launcher if trusted else None
        if known := self._launchers[contents]:
            return known
        raise UnsupportedError(
            f"{' or '.join(image.hidden_packages(contents))} can be imported although the image "
            "lacks it: something loads it, or adds an import hook, while Python starts"
        )

    def _start(self, contents: Image) -> Launcher:
        environment = _inherited_environment() | self._workspace.environment()
        if self.drop_in:
            return Fresh(self.drop_in, environment, self._workspace)
        environment |= image.environment(contents)
        if self._fresh:
            return Fresh(sys.executable, environment, self._workspace)
        forked = self.enter_context(Forked(environment, self._workspace))
        for warm_up in _WARM_UPS:
            scenario = read_scenario(warm_up | _WARM_UP_SECRETS)
            self._workspace.reset()
            forked.warm_up(self._launch(scenario, deliver(scenario)))
        return forked

    def _lacks(self, launcher: Launcher, packages: list[str]) -> bool:
        """Whether none of `packages` can be imported, in a process started as an attempt's is."""
        self._workspace.reset()
        return not packages or launcher.run(Launch(f"{__package__}.absence", packages, {})) == 0


def _inherited_environment() -> dict[str, str]:
    """Our environment without the variables that the agent keeps to itself."""
    inherited = {
        name: text
        for name, text in os.environ.items()
        if not name.startswith(_AGENT_PREFIXES) or name.partition("_")[2] in _PASSED_ON
    }
    steady = {"PYTHONHASHSEED": "0"}  # or a pinned gap that prints a set would come and go
    return steady | inherited | {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "UTF-8"}


def _observation(
    scenario: Scenario, status: int, fields: JsonObject | None, callbacks: list[JsonObject]
) -> JsonObject:
    names = [callback["callback"] for callback in callbacks]
    return {
        "state": "success" if status == 0 else scenario.task.state_on_failure,
        "executed": fields is not None,
        **({} if fields is None else {"fields": fields}),
        "log": [],
        "callbacks": None if scenario.path == "bash" else names,
        **({"callback_error": callbacks[0]["error"]} if callbacks else {}),
    }


def _loss(scenario: Scenario, delivery: Delivery, seen: JsonObject) -> JsonObject:
    loss = losses.first_loss(scenario, delivery)
    if scenario.path == "bash" and scenario.task.retries > 0 and seen["state"] == "failed":
        loss = "a bash task is given no callback"
    return {"lost": loss} if loss else {}


def _missed_the_renderer(seen: JsonObject) -> bool:
    """Whether the attempt failed for want of the Task SDK's rendering methods."""
    return "has no attribute 'render_template" in seen.get("error", {}).get("message", "")
