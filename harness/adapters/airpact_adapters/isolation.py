"""Runs one piece of work in a forked child, so that nothing it changes outlives it."""

import json
import os
import resource
import traceback
from collections.abc import Callable

from airpact_adapters.protocol import JsonObject

MEMORY_ALLOWANCE = 1 << 30


class ChildDiedError(Exception):
    pass


def limit_memory() -> None:
    """Makes growth by more than the allowance raise MemoryError. Needs Linux's /proc."""
    try:
        with open("/proc/self/statm", encoding="ascii") as statm:
            size = int(statm.read().split()[0]) * resource.getpagesize()
    except FileNotFoundError:
        return
    _, ceiling = resource.getrlimit(resource.RLIMIT_AS)
    if ceiling == resource.RLIM_INFINITY or size + MEMORY_ALLOWANCE < ceiling:
        resource.setrlimit(resource.RLIMIT_AS, (size + MEMORY_ALLOWANCE, ceiling))


def in_child(work: Callable[[], JsonObject]) -> JsonObject:
    """What `work` returns in a child. Raises ChildDiedError if it ends without an answer."""
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        status = 1
        try:
            with os.fdopen(writer, "w") as pipe:
                pipe.write(json.dumps(work()))
            status = 0
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(status)
    os.close(writer)
    return _answer_of(child, reader)


def _answer_of(child: int, reader: int) -> JsonObject:
    with os.fdopen(reader) as pipe:
        text = pipe.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status != 0 or not text:
        raise ChildDiedError(f"the attempt's process ended with status {status} and no answer")
    answer: JsonObject = json.loads(text)
    return answer
