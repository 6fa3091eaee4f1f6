"""Reads an attempt's log and its error from what the runtime printed, and adds nothing to either.

The agent reads two pipes, so lines have no order between them. The log is standard output, where
the runtime's own lines go, and then standard error.
"""

import re
from itertools import takewhile

from airpact_adapters.protocol import JsonObject

_TRACE = "Traceback (most recent call last):"
_FAILURE = re.compile(
    r"template (?:field '(?P<field>.*?)'|fields) of .*? failed to render: "
    r"(?P<type>\w+)(?:: ?(?P<message>.*))?"
)
_EXCEPTION = re.compile(r"^(?:\S+\.)?(?P<type>\w+)(?:: (?P<message>.*))?$", re.MULTILINE)


def read(output: str, errors: str, status: int, executed: bool) -> JsonObject:
    """An observation's `log`, and its `error` if there was one."""
    log = _lines(output) + _lines(errors)
    error = _logged_failure(log)
    if not error and (status != 0 or not executed):
        error = _last_exception(errors) or _bare_exit(status, log)
    return {"log": log} | ({"error": error} if error else {})


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _logged_failure(log: list[str]) -> JsonObject | None:
    for number, line in enumerate(log):
        if not line.startswith(" ") and (found := _FAILURE.search(line)):
            first = found["message"] or ""
            rest = _continuation(f"{found['type']}: {first}", log[number + 1 :])
            error = {"type": found["type"], "message": "\n".join([first, *rest])}
            return error | ({"field": found["field"]} if found["field"] else {})
    return None


def _continuation(opening: str, later: list[str]) -> list[str]:
    """The further lines of a message: those that follow it both in the log and in the trace."""
    trace = later[later.index(_TRACE) :] if _TRACE in later else []
    for number, line in enumerate(trace):
        if line.endswith(opening):
            pairs = zip(later, trace[number + 1 :], strict=False)
            return [logged for logged, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]
    return []


def _last_exception(errors: str) -> JsonObject | None:
    _, marker, trace = errors.rpartition(_TRACE)
    found = _EXCEPTION.search(trace) if marker else None
    return {"type": found["type"], "message": found["message"] or ""} if found else None


def _bare_exit(status: int, log: list[str]) -> JsonObject:
    """The error for an exit that named no exception, since the protocol needs a type."""
    ending = f"signal {-status}" if status < 0 else f"exit status {status}"
    return {"type": ending, "message": log[-1] if log else ""}
