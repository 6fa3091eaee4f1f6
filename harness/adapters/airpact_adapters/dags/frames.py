"""The state of an interpretation: one Reading for each DAG file, and a Frame for each scope."""

import ast
import builtins
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from airpact_adapters.dags.model import Dag, Group, Task
from airpact_adapters.dags.sources import Place, Source, UnreadableError
from airpact_adapters.dags.values import REST, External, Function, Module, Unknown, name_in

if TYPE_CHECKING:
    from airpact_adapters.dags.taskflow import Decorated

MOST_STEPS = 500_000
MOST_ITEMS = 10_000  # in a sequence; the rest of a longer one is unknown
DEEPEST_CALL = 24
STAR = "*"  # among a module's names: the library from which it imports everything


class TooLongError(Exception):
    """The file does more work than MOST_STEPS."""


@dataclass(eq=False)
class Reading:
    """Airflow imports each DAG file in a process of its own, so files share none of this."""

    source: Source
    modules: dict[str, Module] = field(default_factory=dict)
    unread: dict[str, UnreadableError] = field(default_factory=dict)  # imported files, by path
    dags: list[Dag] = field(default_factory=list)
    tasks: list[Task] = field(default_factory=list)
    uncalled: list["Decorated"] = field(default_factory=list)  # the functions under @dag
    patches: dict[tuple[str, str], object] = field(default_factory=dict)  # to imported classes
    scopes: list[Dag | Group] = field(default_factory=list)  # the open `with` blocks
    calls: list[Function] = field(default_factory=list)
    doubts: int = 0  # enclosing branches that may not be taken
    repeats: int = 0  # enclosing loops whose length is not known
    steps: int = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise TooLongError

    @property
    def dag(self) -> Dag | None:
        scope = self.scopes[-1] if self.scopes else None
        return scope.dag if isinstance(scope, Group) else scope

    @property
    def group(self) -> Group | None:
        scope = self.scopes[-1] if self.scopes else None
        return scope if isinstance(scope, Group) else None


@dataclass(eq=False)
class Frame:
    reading: Reading
    source: Source
    names: dict[str, object]
    outer: "Frame | None" = None
    function: Function | None = None
    shared: dict[str, "Frame"] = field(default_factory=dict)  # global and nonlocal names
    results: list[object] = field(default_factory=list)  # of each `return` that may be reached
    yielded: list[object] | None = None

    def inner(self) -> "Frame":
        return Frame(self.reading, self.source, {}, self, self.function)

    def holder(self, name: str) -> "Frame":
        """The frame that has `name`, or else the module's."""
        frame = self
        while name not in frame.names and frame.outer:
            frame = frame.outer
        return frame

    def read(self, name: str) -> object:
        names = self.holder(name).names
        if name in names:
            return name_in(names, name)
        star = names.get(STAR)
        if isinstance(star, External) and star.is_airflow and not hasattr(builtins, name):
            return External(f"{star.name}.{name}")
        return External(name)

    def write(self, name: str, value: object) -> None:
        if isinstance(value, Unknown) and value is not REST and value.label == Unknown.label:
            value.label = name
        self.shared.get(name, self).names[name] = value


@dataclass(eq=False)
class Call:
    frame: Frame
    node: ast.expr | ast.stmt
    args: list[object]
    kwargs: dict[object, object]

    @property
    def reading(self) -> Reading:
        return self.frame.reading

    @property
    def place(self) -> Place:
        return self.frame.source.place(self.node)

    def argument(self, index: int, name: str = "", default: object = None) -> object:
        return self.args[index] if index < len(self.args) else self.kwargs.get(name, default)

    def again(self, *args: object, kwargs: dict[object, object] | None = None) -> "Call":
        """Another call from the same place."""
        return Call(self.frame, self.node, list(args), kwargs or {})
