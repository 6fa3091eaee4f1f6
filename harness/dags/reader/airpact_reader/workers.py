"""Shares work among forks of this process, which start with all its modules loaded.

multiprocessing would do, but is slow to import, and the reader starts afresh for every command.
"""

import os
import pickle
from collections.abc import Callable
from typing import TypeVar

Part = TypeVar("Part")
Result = TypeVar("Result")


def map_in_forks(work: Callable[[Part], Result], parts: list[Part]) -> list[Result]:
    """The results of `work`, in order. The first part is done here, and each other in a fork."""
    children = [_start(work, part) for part in parts[1:]]
    results = [work(parts[0])]
    for child, pipe in children:
        with open(pipe, "rb") as stream:
            answer = stream.read()
        if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
            raise ChildProcessError(f"a process of the reader ended with status {status}")
        results.append(pickle.loads(answer))
    return results


def _start(work: Callable[[Part], object], part: Part) -> tuple[int, int]:
    """Gives the fork's process id, and the pipe that its result comes through."""
    read_end, write_end = os.pipe()
    if child := os.fork():
        os.close(write_end)
        return child, read_end
    try:
        with open(write_end, "wb") as stream:
            pickle.dump(work(part), stream)
        os._exit(0)
    finally:
        os._exit(1)  # whatever was raised, a fork must not go on as its parent
