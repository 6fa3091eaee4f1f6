"""Proves that the runtime can be driven before the adapter greets, and says what to fix if not."""

import importlib.metadata
import importlib.util
import shutil
import sys

from airpact_adapters.dexaflow import image
from airpact_adapters.dexaflow.agent import Agent
from airpact_adapters.protocol import JsonObject, SetupError

# Harmless, since a runtime that passes over the stand-in really runs it.
_CANARY = "true {{ 1 }}"


def greeting_for(agent: Agent) -> JsonObject:
    """The greeting's members. Raises SetupError."""
    if agent.drop_in:
        _find_program(agent.drop_in)
        _try_canary(agent, agent.drop_in)
        return {"name": agent.drop_in.rpartition("/")[2], "version": "drop-in", "engine": "own"}
    _find_modules(agent.module)
    _try_canary(agent, f"{sys.executable} -m {agent.module}")
    greeting = {"name": agent.module, "version": _version(agent.module), "engine": "jinja2"}
    if image.is_strict():
        greeting["note"] = (
            "The adapter made StrictUndefined Jinja2's default in the runtime's processes, "
            "for this run alone."
        )
    return greeting


def _find_program(program: str) -> None:
    if not shutil.which(program):
        raise SetupError(f"agent_python: {program} is not a program. Build it, or mend its path.")


def _find_modules(module: str) -> None:
    if not importlib.util.find_spec(module.partition(".")[0]):
        raise SetupError(
            f"{sys.executable} cannot find the module {module}. Set `pythonpath` to the folder "
            "that holds it, or `module` to its name."
        )
    if not importlib.util.find_spec("jinja2"):
        raise SetupError(
            f"{sys.executable} has no Jinja2. Install it, or set `python` to the interpreter of "
            "the runtime's image."
        )


def _try_canary(agent: Agent, program: str) -> None:
    seen = agent.answer({"path": "bash", "fields": {"bash_command": _CANARY}})
    if seen["executed"]:
        return
    command = f"`{program} --bash '{_CANARY}'`"
    if seen["state"] == "success":
        raise SetupError(
            f"{command} ends well without starting the first `bash` on PATH. It must: that is "
            "how commands are observed, and kept from running."
        )
    raise SetupError(
        f"{command} fails: {seen['error']['type']}: {seen['error']['message']}\n"
        "Mend that, or set `module` to the package that the agent starts."
    )


def _version(module: str) -> str:
    try:
        return importlib.metadata.version(module)
    except importlib.metadata.PackageNotFoundError:
        return "unpackaged"
