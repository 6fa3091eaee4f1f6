"""What a DAG file builds: DAGs, groups, tasks, and the edges between them."""

from collections.abc import Callable
from typing import Any

from airpact_reader.source.literals import Literal, Origin
from airpact_reader.source.positions import Range
from airpact_reader.state.values import External, Instance, Unknown, walk


class Dag(Instance):
    """A DAG. Its `names` are its arguments, and "hidden" is what the reader could not follow."""

    def __init__(self, kind: object, range: Range | None = None) -> None:
        super().__init__(kind)
        self.range = range
        self.schedule_call: Range | None = None  # of a wrapper that hands its schedule on by `**`
        self.first_call: Range | None = None  # that led to it, if a function makes it
        self.tasks: list[Task] = []
        self.ids: dict[str, int] = {}  # how often each was asked for
        self.is_shared = False  # made by importing a module, so other files may add to it
        self.has_hidden_tasks = False
        self.has_hidden_edges = False
        self.has_hidden_settings = False
        self.has_hidden_folder = False  # the file that loads it, and so its folder, is not known
        self.has_other_operators = False  # a service runs it, whose operators push other results


class Node(Instance):
    """Anything that `>>` can join. A plain one is an edge's label."""

    def __init__(self, kind: object) -> None:
        Instance.__init__(self, kind)
        self.upstream: list[Node] = []
        self.has_hidden_upstream = False
        self.has_hidden_downstream = False
        self.dag: Dag | None = None
        self.group: Group | None = None


class Group(Node):
    """A TaskGroup."""

    def __init__(self, kind: object) -> None:
        super().__init__(kind)
        self.prefix = ""
        self.mapped: dict[object, object] = {}  # to expand()


class Task(Node):
    """An operator in a DAG. Its `names` are its attributes."""

    def __init__(self, kind: object, range: Range | None = None) -> None:
        Node.__init__(self, kind)
        self.range = range
        self.call: Literal | None = None  # that makes it
        self.id = ""
        self.named_by: Origin | None = None  # the literal or the function that gives it its id
        self.default_args: dict[object, object] = {}
        self.arguments: dict[object, object] = {}  # as the DAG file gave them
        self.mapped: dict[object, object] = {}  # to expand()
        self.is_mapped = False
        self.returns_arguments = False  # its result is given to another's expand_kwargs()
        self.own_attributes: set[str] = set()  # that its own class sets
        self.body: object = None  # the function of a decorated task
        self.body_field = ""  # the template field that this function's result becomes

    def setting(self, name: str) -> object:
        """An attribute, or else the default argument of that name, or None."""
        return self.names.get(name, self.default_args.get(name))

    def settings(self, names: tuple[str, ...]) -> list[tuple[str, object]]:
        """Those of these settings that it has, each with its value."""
        found = []
        for name in names:
            is_given = name in self.names or name in self.default_args
            if is_given and (value := self.setting(name)) is not None:
                found.append((name, value))
        return found


class Output:
    """An XComArg."""

    def __init__(self, task: Task, key: str = "return_value") -> None:
        self.task = task
        self.key = key


class Suspended(Unknown):
    """A call of a function under @contextmanager, which runs only when it is entered."""

    def __init__(self, run: Callable[[], object], arguments: tuple[object, ...]) -> None:
        super().__init__(parts=arguments)
        self.run = run


OF_GRAPH = frozenset((Node, Group, Task, Output))


def nodes_among(items: list[Any]) -> list[Node]:
    return [x.task if type(x) is Output else x for x in items if type(x) in OF_GRAPH]


def nodes_in(value: object) -> list[Node]:
    return nodes_among(walk(value))


def _end_of_edge(value: object) -> tuple[list[Node], bool]:
    """The nodes on one side of `>>`, and whether there may be others."""
    if isinstance(value, Node):
        return [value], False
    if type(value) is Output:
        return [value.task], False
    items = walk(value)
    is_open = any(
        isinstance(item, (Unknown, External)) and not getattr(item, "options", ()) for item in items
    )
    return nodes_among(items), is_open


def connect(before: object, after: object) -> int:
    """`before >> after`. Gives the number of edges, which is the work done."""
    (sources, from_hidden), (targets, to_hidden) = _end_of_edge(before), _end_of_edge(after)
    for source in sources:
        source.has_hidden_downstream |= to_hidden
    for target in targets:
        target.has_hidden_upstream |= from_hidden
        target.upstream.extend(sources)
    return len(sources) * len(targets)


def mark_escaped(value: object) -> None:
    """Notes that unseen code has `value`, and may do anything with its tasks and DAGs."""
    for item in walk(value):
        node = item.task if isinstance(item, Output) else item
        if isinstance(node, Node):
            node.has_hidden_upstream = node.has_hidden_downstream = True
        elif isinstance(node, Dag):
            node.has_hidden_tasks = node.has_hidden_edges = node.has_hidden_settings = True
