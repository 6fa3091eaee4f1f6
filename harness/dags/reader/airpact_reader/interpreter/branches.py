"""Variables after code that may or may not have run: each is any value that it may have."""

from collections.abc import Iterator

from airpact_reader.python import containers, spelling
from airpact_reader.state import effort
from airpact_reader.state.frames import Flow, Frame
from airpact_reader.state.values import REST, Maybe, either, if_present, members_of


def merge(frame: Frame, outcomes: list[dict[str, object]]) -> None:
    """Sets the frame's variables from those that each branch ended with."""
    merged = {**outcomes[0]} if outcomes else {}
    for names in outcomes[1:]:
        for name, value in names.items():
            if name not in merged:
                merged[name] = value
            elif merged[name] is not value:
                merged[name] = _either_definition(merged[name], value)
    frame.names |= merged


def _either_definition(first: object, second: object) -> object:
    """Either value. A name imported from here or there, by Airflow's version, is one thing."""
    name = getattr(first, "last", None)
    return first if name and name == getattr(second, "last", None) else either(first, second)


def iterations(frame: Frame, iterable: object) -> Iterator[object]:
    """The item of each iteration. One more iteration stands for all that are not known."""
    state = frame.state
    since = effort.start(state)
    condition, left_by = state.condition, frame.left_by
    frame.left_by = 0
    has_more = False
    try:
        for item in (members := members_of(iterable)):
            if effort.ends_loop(state, since):
                has_more = True
                break
            if item is REST:
                has_more = True
            elif type(item) is Maybe:
                yield from _doubtful_iteration(frame, if_present(item))
            else:
                yield item
            if state.condition != condition and frame.left_by <= Flow.CONTINUE:
                state.condition, frame.left_by = condition, 0
        if has_more or (type(iterable) is list and len(iterable) > len(members)):  # it has grown
            yield from _unknown_iterations(frame, iterable)
    finally:
        end_loop(frame, condition, left_by)


def end_loop(frame: Frame, condition: int, left_by: int) -> None:
    """Goes back to what held before a loop, unless it may have returned."""
    if frame.left_by < Flow.RETURN:
        frame.state.condition, frame.left_by = condition, left_by


def snapshot(frame: Frame) -> dict[str, object]:
    frame.state.spend(len(frame.names) // 16)
    return {**frame.names}


def _doubtful_iteration(frame: Frame, item: object) -> Iterator[object]:
    before = snapshot(frame)
    frame.state.open_condition()
    yield item
    rejoin(frame, [before])


def rejoin(frame: Frame, earlier: list[dict[str, object]]) -> None:
    """Takes from the list the variables at each point from which the code may have come straight
    here. Each variable may still have the value that it had there."""
    names = frame.names
    while earlier:
        for name, old in earlier.pop().items():
            if (new := names.setdefault(name, old)) is not old:
                names[name] = _either_text(old, new)


def _either_text(old: object, new: object) -> object:
    """Either value. What is added to a text is marked, so that more can still be added."""
    if isinstance(old, str) and isinstance(new, str):
        if new == old:
            return new
        if new.startswith(old) and spelling.stands_alone(new[len(old) :]):
            return spelling.alternatives([old, new])
    return _either_definition(old, new)


def _unknown_iterations(frame: Frame, iterable: object) -> Iterator[object]:
    before = {**frame.names}
    frame.state.open_loops += 1
    frame.state.open_branches += 1
    frame.state.open_condition()
    try:
        yield containers.part_of(iterable)
    finally:
        frame.state.open_loops -= 1
        frame.state.open_branches -= 1
    # Text that the loop works on, as by replacing placeholders, is taken as it leaves it.
    untouched = {name: value for name, value in before.items() if not isinstance(value, str)}
    merge(frame, [untouched, frame.names])
