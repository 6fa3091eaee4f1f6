"""When a loop or a call has cost too much to be followed further.

Work is measured in steps, and is fruitless if it makes no task. What gives up becomes unknown, and
the rest of the file is still read.
"""

from airpact_reader.state.frames import MOST_STEPS, FileState, Function, TooLongError

Start = tuple[int, int]  # the steps that were taken and the tasks that were made before some work

_MOST_IN_LOOP = 40_000
_MOST_IN_FUNCTION = 4_000
_RUNNING_OUT = MOST_STEPS // 2


def start(state: FileState) -> Start:
    return state.steps, len(state.tasks)


def ends_loop(state: FileState, since: Start) -> bool:
    """Whether the loop should leave its remaining items unknown. Raises TooLongError."""
    if state.steps > MOST_STEPS:
        raise TooLongError
    steps, tasks = since
    spent = state.steps - steps
    if spent <= 1000:
        return False
    return state.steps > _RUNNING_OUT or (spent > _MOST_IN_LOOP and len(state.tasks) == tasks)


def charge(state: FileState, function: Function, since: Start) -> None:
    """Adds a finished call to what the function has cost since a task was last made."""
    steps, tasks = since
    made = len(state.tasks)
    made_by_then, earlier = state.costs.get(function.node, (0, 0))
    cost = state.steps - steps if made == tasks else 0
    state.costs[function.node] = (made, cost + earlier if made == made_by_then else cost)


def is_too_costly(state: FileState, function: Function) -> bool:
    """Whether to leave another call unfollowed. The less certain it is, the less it may cost; one
    that is certain is followed for as long as the file's steps allow."""
    doubt = state.open_branches + (state.steps > _RUNNING_OUT)
    if not doubt:
        return False
    tasks, steps = state.costs.get(function.node, (0, 0))
    return tasks == len(state.tasks) and steps * doubt * doubt > _MOST_IN_FUNCTION
