"""A warm interpreter that forks for each attempt: `forkserver STDOUT_FILE STDERR_FILE`.

It never runs an attempt itself, so nothing that a scenario does reaches the next. What it imports
is settled by the warm-up runs, before the first scenario.
"""

import atexit
import gc
import importlib
import os
import runpy
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

from airpact_adapters.dexaflow import warm
from airpact_adapters.dexaflow.delivery import DAG_MODULE
from airpact_adapters.dexaflow.launch import die_with_parent
from airpact_adapters.isolation import ChildDiedError, in_child
from airpact_adapters.protocol import Channel, JsonObject

_DELIVERED = ("LEOFLOW_", "AIRFLOW_VAR_", "AIRFLOW_CONN_")


class Server:
    """Runs each requested module in a child, and answers with its exit status."""

    def __init__(self, stream_files: list[str]) -> None:
        self._stream_files = stream_files

    def answer(self, request: JsonObject) -> JsonObject:
        if request.get("warm_up"):
            self._warm_up(request)
            return {}
        child = os.fork()
        if child == 0:
            self._run_and_exit(request)
        return {"status": os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])}

    def _run_and_exit(self, request: JsonObject) -> NoReturn:
        """Runs the attempt and exits as Python would, less the slow teardown of its modules."""
        status = 1
        try:
            status = self._run(request)
            for thread in threading.enumerate():
                if not thread.daemon and thread is not threading.current_thread():
                    thread.join()
            atexit._run_exitfuncs()
            sys.stdout.flush()
            sys.stderr.flush()
        finally:
            os._exit(status)

    def _run(self, request: JsonObject) -> int:
        die_with_parent()
        for number, file in enumerate(self._stream_files, start=1):
            os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), number)
        os.environ.update(request["variables"])
        sys.argv[1:] = request["arguments"]
        try:
            runpy.run_module(request["module"], run_name="__main__", alter_sys=True)
        except SystemExit as ending:
            if ending.code is None or isinstance(ending.code, int):
                return ending.code or 0
            print(ending.code, file=sys.stderr)
            return 1
        except BaseException as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return 1
        return 0

    def _warm_up(self, request: JsonObject) -> None:
        """Runs the request in a child, and then imports whatever that imported."""

        def imported() -> JsonObject:
            self._run(request)
            return {"names": [name for name in sys.modules if name != DAG_MODULE]}

        with suppress(ChildDiedError):  # as when the runtime has turned into bash
            names = in_child(imported)["names"]
            _preload(names, request["module"].partition(".")[0])
        gc.freeze()


def _preload(names: list[str], runtime: str) -> None:
    """Imports `names` into the server, so that no child has to.

    A runtime that reads the attempt's variables as it is imported is left to each child.
    """
    own = [name for name in names if name.partition(".")[0] == runtime]
    _import_each([name for name in names if name not in own])
    with _watching_environment() as reads:
        _import_each(own)
    if any(name.startswith(_DELIVERED) for name in reads):
        for name in own:
            sys.modules.pop(name, None)


def _import_each(names: list[str]) -> None:
    for name in names:
        if name not in sys.modules:
            with suppress(Exception, SystemExit):  # a child that needs it fails in the same way
                importlib.import_module(name)


@contextmanager
def _watching_environment() -> Iterator[list[str]]:
    """Gives the names that the block reads from os.environ."""
    reads: list[str] = []
    plain: Any = type(os.environ)

    def get(environ: object, name: str) -> Any:
        reads.append(name)
        return plain.__getitem__(environ, name)

    def iterate(environ: object) -> Any:
        reads.extend(_DELIVERED)
        return plain.__iter__(environ)

    os.environ.__class__ = type("Watched", (plain,), {"__getitem__": get, "__iter__": iterate})
    try:
        yield reads
    finally:
        os.environ.__class__ = plain


def main() -> None:
    channel = Channel()
    gc.disable()  # importing makes many objects and no garbage
    warm.libraries()
    atexit._clear()  # the libraries' handlers are slow, and have nothing to save
    gc.freeze()
    gc.enable()
    channel.serve(Server(sys.argv[1:]).answer)


if __name__ == "__main__":
    main()
