"""The state of an interpretation: one FileState for each DAG file, and a Frame for each scope."""

import ast
import builtins
import enum
import functools
from collections.abc import Callable, Container
from typing import Any, NamedTuple, TypeVar

from airpact_reader.source.files import UnreadableError
from airpact_reader.source.positions import Range, Source
from airpact_reader.source.syntax import FunctionNode
from airpact_reader.source.text import Text
from airpact_reader.state.model import Dag, Group, Task
from airpact_reader.state.values import (
    MISSING,
    UNNAMED,
    Class,
    Deferred,
    External,
    Instance,
    Module,
    Set,
    Unknown,
    Unordered,
    either,
    external,
    name_in,
)

MOST_STEPS = 500_000
MOST_ITEMS = 10_000  # in a sequence; the rest of a longer one is unknown
DEEPEST_CALL = 24
# How many characters or items of a new value count as one step.
SIZE_OF_STEP: dict[type, int] = {Text: 512} | dict.fromkeys((list, tuple, dict, Set, Unordered), 32)
STAR = "*"  # among a module's names: the library from which it imports everything

Place = tuple[str, int]  # the file and line of a function, which are the same in every process
_Container = TypeVar("_Container")


class TooLongError(Exception):
    """Ends the interpretation of a file that does more work than MOST_STEPS."""


class Flow(enum.IntEnum):
    """How a block of statements ends early, from the least abrupt way to the most. A block that
    runs to its end gives None."""

    CONTINUE = enum.auto()
    BREAK = enum.auto()
    RETURN = enum.auto()


@functools.lru_cache(maxsize=1024)
def parameters_of(signature: ast.arguments) -> tuple[list[str], list[str]]:
    """Those that can be given by position, and all but `*args` and `**kwargs`."""
    positional = [one.arg for one in (*signature.posonlyargs, *signature.args)]
    return positional, positional + [one.arg for one in signature.kwonlyargs]


class Function:
    """A function of the user's."""

    __slots__ = (
        "binding",
        "closure",
        "defaults",
        "is_manager",
        "memo",
        "name",
        "node",
        "owner",
        "place",
        "setter",
        "wrapped",
    )

    def __init__(self, node: FunctionNode, closure: "Frame", defaults: dict[str, object]) -> None:
        self.node = node
        self.closure = closure
        self.defaults = defaults
        self.place: Place = closure.source.path, node.lineno
        self.owner: Class | None = None
        self.binding = ""  # the decorator that changes how it is called, such as "property"
        self.is_manager = False  # it is under @contextmanager
        self.memo: dict[object, object] | None = None  # its results, if it is under @cache
        self.name = "<lambda>" if isinstance(node, ast.Lambda) else node.name  # code may change it
        self.setter: Function | None = None  # of a property
        self.wrapped: Function | None = None  # by functools.wraps; Airflow takes its signature

    def as_property(self, setter: object) -> "Function":
        """A property of which it is the getter."""
        made = Function(self.node, self.closure, self.defaults)
        made.owner, made.binding = self.owner, "property"
        made.setter = setter if type(setter) is Function else None
        return made

    @property
    def positional(self) -> list[str]:
        """The parameters that can be given by position. Nobody may change the list."""
        return parameters_of(self.node.args)[0]

    @property
    def decorators(self) -> list[ast.expr]:
        return [] if isinstance(self.node, ast.Lambda) else self.node.decorator_list

    @property
    def code(self) -> str:
        return self.closure.source.code_of(self.node)


class Native:
    """A callable that the reader implements."""

    __slots__ = ("run",)

    def __init__(self, run: Callable[["Call"], object]) -> None:
        self.run = run


class Interpreter:
    """The two ways back into the interpreter.

    Python is recursive: an import runs statements, and a decorator calls a function. The modules
    that the interpreter is built from do both through this, and so need not import it.
    """

    def __init__(
        self,
        call: Callable[[object, "Call"], object],
        run: Callable[["Frame", list[ast.stmt]], Flow | None],
    ) -> None:
        self.call = call
        self.run = run


class DagFunction:
    """A function under @dag."""

    def __init__(self, function: object, source: Source, build: Callable[["Call"], object]) -> None:
        self.function = function
        self.source = source
        self.build = build


class TextWork(NamedTuple):
    """Something that Python does with the text of a template; see python/template_text.py."""

    dag: Dag | None
    text: str
    kind: str
    detail: str
    range: Range
    is_guarded: bool  # it is inside a `try`, or may be behind a test of a type


class KeptCall:
    """What a costly function read, and what it gave; see interpreter/repeats.py."""

    def __init__(
        self, variables: list[object], result: object, was_in_doubt: bool, hides_tasks: bool
    ) -> None:
        self.variables = variables
        self.result = result
        self.was_in_doubt = was_in_doubt  # it was in an open branch or loop
        self.hides_tasks = hides_tasks  # it calls unseen code


class Jumps:
    """The variables as they were at each `continue` and `break` that a loop may have taken."""

    __slots__ = ("breaks", "continues")

    def __init__(self) -> None:
        self.continues: list[dict[str, object]] = []
        self.breaks: list[dict[str, object]] = []


class FileState:
    """All that the interpretation of one DAG file has made and opened so far.

    Airflow imports each DAG file in a process of its own, so files share none of this.
    """

    def __init__(self, source: Source, interpreter: Interpreter) -> None:
        self.source = source
        self.interpreter = interpreter
        self.modules: dict[str, Module] = {}
        self.added_paths: list[str] = []  # to sys.path
        self.sources: list[Source] = []  # of the file and of those modules
        self.unread: dict[str, UnreadableError] = {}  # imported files, by path
        self.dags: list[Dag] = []
        self.opened_dags = 0  # how many of the first may have been given more params
        self.tasks: list[Task] = []
        self.notifiers: list[Instance] = []
        self.uncalled: list[DagFunction] = []
        self.patches: dict[tuple[str, str], object] = {}  # to imported classes
        self.stray_attributes: set[str] = set()  # that are set on objects which are not known
        self.text_work: list[TextWork] = []
        self.scopes: list[Dag | Group] = []  # the open `with` blocks
        self.entered: list[Dag | Group] = []  # those that a call opened, and that one may close
        self.at_yield: Callable[[object], None] | None = None  # of a function under @contextmanager
        self.tried_under = -1  # the open branches around the innermost `try`, if there is one
        self.has_raised = False  # its body has come to a `raise`, under no other branch
        self.calls: list[Function] = []
        self.call_sites: list[Call] = []  # one for each of those
        self.called: set[Place] = set()
        self.open_branches = 0  # enclosing branches that may not be taken
        self.open_loops = 0  # enclosing loops whose length is not known
        self.condition = 0  # the number of the latest unknown one that the running code is under
        self.conditions = 0  # how many there have been
        self.made_under: dict[int, tuple[int, object]] = {}  # containers' conditions, by their ids
        self.default_dicts: dict[int, tuple[object, object]] = {}  # by id, with their factories
        self.jumps = Jumps()  # of the innermost loop
        self.steps = 0
        self.costs: dict[ast.AST, tuple[int, int]] = {}  # see effort.py
        self.endless: set[ast.While] = set()  # that were not seen to end, so are not tried again
        self.kept_calls: dict[Function, KeptCall] = {}
        self.unseen_calls = 0  # that may have made tasks
        self.indirect_uses = 0  # of what is in no variable: by imports, `exec` and the like

    def spend(self, steps: int) -> None:
        """Counts work, so that no file can keep the reader busy for long."""
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise TooLongError

    def spend_on(self, made: Any) -> None:
        """Counts the size of a new value, so that no file can take much memory."""
        if size := SIZE_OF_STEP.get(type(made)):
            self.steps += len(made) // size

    def open_condition(self) -> None:
        """The code that follows may not run. Whoever calls this puts `condition` back after it."""
        self.condition = self.conditions = self.conditions + 1

    def note_new(self, container: _Container, condition: int | None = None) -> _Container:
        """Notes that a container or an object was made under the present condition, or that one."""
        if self.condition:
            made = self.condition if condition is None else condition
            self.made_under[id(container)] = made, container  # which keeps its id in use
        return container

    def may_not_change(self, container: object) -> bool:
        """Whether the container is older than a condition that the running code is under."""
        return self.condition > 0 and self.made_under.get(id(container), (0,))[0] < self.condition

    def note_hidden_tasks(self) -> None:
        """Unseen code was called, and may have added tasks to the open DAG."""
        self.unseen_calls += 1
        if dag := self.dag:
            dag.has_hidden_tasks = True

    @property
    def dag(self) -> Dag | None:
        scope = self.scopes[-1] if self.scopes else None
        return scope.dag if isinstance(scope, Group) else scope

    @property
    def group(self) -> Group | None:
        scope = self.scopes[-1] if self.scopes else None
        return scope if isinstance(scope, Group) else None


class Frame:
    """The variables of a module, a class body, a comprehension or one call of a function."""

    __slots__ = (
        "choices",
        "condition",
        "discarded",
        "function",
        "left_by",
        "names",
        "outer",
        "results",
        "shared",
        "source",
        "state",
        "yielded",
    )

    def __init__(
        self,
        state: FileState,
        source: Source,
        names: dict[str, object],
        outer: "Frame | None" = None,
        function: Function | None = None,
    ) -> None:
        self.state = state
        self.source = source
        self.names = names
        self.outer = outer
        self.function = function
        self.condition = state.condition  # under which it started
        self.left_by = 0  # the most abrupt Flow by which the running block may have been left
        self.shared: dict[str, Frame] = {}  # global and nonlocal names
        self.results: list[object] = []  # of each `return` that may be reached
        self.yielded: list[object] | None = None
        self.discarded: ast.expr | None = None  # the latest expression that was a whole statement
        # For interpreter/flags.py: by flag and variable, the merged value and that of each side.
        self.choices: dict[object, dict[str, tuple[object, tuple[object, object]]]] = {}

    def inner(self) -> "Frame":
        return Frame(self.state, self.source, {}, self, self.function)

    def holder(self, name: str) -> "Frame":
        """The frame that has `name`, or else the module's."""
        frame = self
        while name not in frame.names and frame.outer:
            frame = frame.outer
        return frame

    def visible(self) -> Container[str]:
        """The names of this frame and of those around it."""
        if not self.outer:
            return self.names
        frame: Frame | None = self
        names: set[str] = set()
        while frame:
            names.update(frame.names)
            frame = frame.outer
        return names

    def read(self, name: str) -> object:
        frame = self
        while (value := frame.names.get(name, MISSING)) is MISSING and frame.outer:
            frame = frame.outer
        if value is not MISSING:
            return name_in(frame.names, name) if type(value) is Deferred else value
        star = frame.names.get(STAR)
        if type(star) is External and star.is_airflow and not hasattr(builtins, name):
            return External(f"{star.name}.{name}")
        return external(name)

    def write(self, name: str, value: object) -> None:
        # An unknown value takes its first variable's name, by which the user will know it.
        if isinstance(value, Unknown) and value.label == UNNAMED:
            value.label = name
        if not self.shared or name not in self.shared:
            self.names[name] = value
            return
        names = self.shared[name].names
        is_doubtful = self.state.condition > self.condition and name in names
        names[name] = either(name_in(names, name), value) if is_doubtful else value


class Call:
    """A call site, with the values of its arguments."""

    __slots__ = ("args", "frame", "kwargs", "node", "state")

    def __init__(
        self,
        frame: Frame,
        node: ast.expr | ast.stmt,
        args: list[object],
        kwargs: dict[object, object],
    ) -> None:
        self.frame = frame
        self.state = frame.state
        self.node = node
        self.args = args
        self.kwargs = kwargs

    @property
    def range(self) -> Range:
        return self.frame.source.range(self.node)

    def invoke(self, callee: object) -> object:
        """Calls `callee` with these arguments."""
        return self.state.interpreter.call(callee, self)

    def argument(self, index: int, name: str = "", default: object = None) -> object:
        return self.args[index] if index < len(self.args) else self.kwargs.get(name, default)

    def again(self, *args: object, kwargs: dict[object, object] | None = None) -> "Call":
        """Another call from the same place."""
        return Call(self.frame, self.node, [*args], kwargs or {})
