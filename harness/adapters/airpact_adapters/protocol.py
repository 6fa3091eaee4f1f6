"""The target's side of the protocol: a greeting, then one line of JSON for each line read.

Nothing but the protocol reaches the real standard output, and nothing but `serve` reads the real
standard input, whatever the runtime under test prints or starts.
"""

import json
import os
import sys
from collections.abc import Callable
from typing import Any

PROTOCOL_VERSION = 1

JsonObject = dict[str, Any]


class UnsupportedError(Exception):
    """The task is refused before it starts. The message is the observation's reason.

    `refuses` is the scenario's key for which the runtime never deploys the task, if there is one.
    """

    def __init__(self, reason: str = "", *, refuses: str | None = None) -> None:
        super().__init__(reason)
        self.refuses = refuses

    def observation(self) -> JsonObject:
        seen = {"unsupported": str(self) or "the target refuses it"}
        return seen | ({"refuses": self.refuses} if self.refuses else {})


class SetupError(Exception):
    """The target can't start. The message says what to fix."""


class Channel:
    """Takes over the standard streams. Make it before importing anything that might print."""

    def __init__(self) -> None:
        self._requests = os.fdopen(os.dup(0), "rb")
        self._answers = os.fdopen(os.dup(1), "wb")
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)

    def greet(self, name: str, version: str, engine: str, **details: object) -> None:
        greeting = {"protocol": PROTOCOL_VERSION, "name": name, "version": version}
        self._write(greeting | {"engine": engine} | details)

    def serve(self, answer: Callable[[JsonObject], JsonObject]) -> None:
        """Answers every request until the input ends, echoing its id."""
        for line in self._requests:
            if line.strip():
                self._write(_answer_line(line, answer))

    def _write(self, message: JsonObject) -> None:
        self._answers.write(json.dumps(message, allow_nan=False).encode() + b"\n")
        self._answers.flush()


def _answer_line(line: bytes, answer: Callable[[JsonObject], JsonObject]) -> JsonObject:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError) as error:
        return {"id": None, "unsupported": f"malformed scenario: {error}"}
    if not isinstance(request, dict):
        return {"id": None, "unsupported": "malformed scenario: it must be a JSON object"}
    return {"id": request.get("id")} | answer(request)


def describe_error(error: BaseException) -> JsonObject:
    """The type and message of an observation's `error`."""
    message = str(error).encode(errors="backslashreplace").decode()
    # Messages are recorded, and must not tell where this interpreter is installed.
    message = message.replace(f"{sys.prefix}/lib/", "PREFIX/lib/")
    return {"type": type(error).__name__, "message": message}
