"""Variables after code that may or may not have run: each is any value that it may have."""

from collections.abc import Iterator

from airpact_reader.python import containers
from airpact_reader.state import effort
from airpact_reader.state.frames import Frame
from airpact_reader.state.values import REST, either, items_of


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
    since = effort.start(frame.state)
    has_more = False
    for item in items_of(iterable):
        if effort.ends_loop(frame.state, since):
            has_more = True
            break
        if item is REST:
            has_more = True
        else:
            yield item
    if has_more:
        before = {**frame.names}
        frame.state.open_loops += 1
        frame.state.open_branches += 1
        try:
            yield containers.part_of(iterable)
        finally:
            frame.state.open_loops -= 1
            frame.state.open_branches -= 1
        # Text that the loop works on, as by replacing placeholders, is taken as it leaves it.
        untouched = {name: value for name, value in before.items() if not isinstance(value, str)}
        merge(frame, [untouched, frame.names])
