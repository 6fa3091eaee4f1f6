"""What a function's code reads from the values that Airflow hands it, and what it does with each.

This looks at one function's syntax alone, so its answers are cached by node. A statement that
mentions none of the variables that hold such a value is never looked into.
"""

import ast
import enum
import functools
import re
from typing import NamedTuple

from airpact_reader.description.context.paths import (
    CURRENT_CONTEXT,
    OWN_OBJECTS,
    Constants,
    Path,
    Step,
    key_of,
    path_of,
    steps_of,
)
from airpact_reader.patterns import lazy
from airpact_reader.source import syntax
from airpact_reader.source.positions import Source
from airpact_reader.source.syntax import FunctionNode

_VERSION_TEST = lazy(r"version|airflow_?v?_?[23]", re.IGNORECASE)
_CATCHES_ABSENCE = lazy(r"KeyError|AttributeError|LookupError")
_TAKE_NUMBERS = frozenset(("range", "timedelta", "relativedelta", "duration", "sleep", "round"))
_COMPARISONS: dict[type, str] = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.NotEq: "!=",
    ast.Is: "is",
    ast.IsNot: "is not",
}
_HOLDERS = (ast.Attribute, ast.Expr, ast.keyword)  # of one expression, and nothing else
# Common nodes that do nothing of their own with what they hold.
_NEUTRAL = frozenset(
    (ast.Return, ast.Dict, ast.List, ast.Tuple, ast.Subscript, ast.JoinedStr, ast.FormattedValue)
)
_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//"}


class Reach(enum.IntEnum):
    """When a piece of code runs."""

    ALWAYS = 0
    SOMETIMES = 1
    TRIED = 2  # a handler takes its errors, and goes on
    GUARDED = 3  # the code around it expects that what it reads may be absent


class Use(NamedTuple):
    """What is done with a value. docs/reader.md lists the kinds."""

    kind: str = ""
    detail: str = ""
    call: ast.Call | None = None  # that calls it
    whole: ast.expr | None = None  # the sum, the slice or the parsing call that it is a part of


NO_USE, _TEST, _LOOP = Use(), Use("test"), Use("loop")


class Access(NamedTuple):
    """An expression that reads a path."""

    steps: tuple[Step, ...]
    use: Use
    reach: Reach


class Handoff(NamedTuple):
    """A call that is given some of these values."""

    call: ast.Call
    paths: dict[int | str | None, Path]  # by position or keyword; under None, what `**` spreads
    reach: Reach


class Summary(NamedTuple):
    """All that one function does with them."""

    accesses: list[Access]
    handoffs: list[Handoff]
    tested: set[Path]  # for being true, or not None
    settled: set[Path]  # looked for before they are read, or stored; "*" stands for any key
    constants: Constants
    kept: list[str]  # the attributes of its own object that it stores the context in


def _is_number(node: ast.expr) -> bool:
    if isinstance(node, ast.Call):
        return syntax.name_of(node.func) in _TAKE_NUMBERS
    return isinstance(node, ast.Constant) and isinstance(node.value, (int, float))


def _is_negative(test: ast.expr) -> bool:
    """Whether its branch may be the one that is taken when something is absent."""
    if isinstance(test, ast.Compare):
        return not isinstance(test.ops[0], (ast.In, ast.IsNot))
    return isinstance(test, (ast.UnaryOp, ast.BoolOp))


def _use_of_arguments(call: ast.Call, name: str) -> Use | None:
    """What the callee does with its arguments, if its name tells."""
    if name in _TAKE_NUMBERS:
        return Use("number", name + "()")
    if name in ("strptime", "fromisoformat", "loads"):
        return Use("parse", whole=call)
    if name in ("isinstance", "type"):
        return Use("type")
    if name == "bool":
        return _TEST
    if name == "join" and isinstance(getattr(call.func, "value", None), ast.Constant):
        return _LOOP
    return None


class _Reader:
    """Goes through a function in the order of its code."""

    def __init__(
        self, source: Source, variables: dict[str, Path], optional: set[Path], constants: Constants
    ) -> None:
        self.source = source
        self.variables = variables
        self.optional = optional  # the keys that the code gets None or a default for
        self.constants = constants
        self.summary = Summary([], [], set(), set(), constants, [])
        self.probes = 0  # how often the code has asked whether Airflow supplies something

    def _is_mentioned_in(self, code: str) -> bool:
        for name in self.variables:
            if name in code:
                return not self.variables.keys().isdisjoint(syntax.words_in(code))
        return False

    def block(self, statements: list[ast.stmt], reach: Reach) -> None:
        for statement in statements:
            code = self.source.code_of(statement)
            is_relevant = CURRENT_CONTEXT in code or self._is_mentioned_in(code)
            may_leave = not isinstance(statement, ast.FunctionDef) and (
                "return" in code or "raise" in code
            )
            after = Reach.SOMETIMES
            if type(statement) is ast.If and (is_relevant or may_leave):
                after = self._branches(statement, reach)
            elif is_relevant:
                self.visit(statement, reach)
            if may_leave:
                reach = max(reach, after)

    def _branches(self, node: ast.If | ast.IfExp, reach: Reach) -> Reach:
        """Gives the reach of what runs when the test fails."""
        probes = self.probes
        self.visit(node.test, reach, _TEST)
        taken = other = max(reach, Reach.SOMETIMES)
        if _VERSION_TEST.search(self.source.code_of(node.test)):
            taken = other = Reach.GUARDED
        elif self.probes > probes and _is_negative(node.test):
            taken = Reach.GUARDED
        elif self.probes > probes:
            other = Reach.GUARDED
        for branch, its_reach in ((node.body, taken), (node.orelse, other)):
            if isinstance(branch, list):
                self.block(branch, its_reach)
            else:
                self.visit(branch, its_reach)
        return other

    def visit(self, node: ast.AST, reach: Reach, use: Use | None = None) -> None:
        if type(node) is ast.Constant or (type(node) is ast.Name and node.id not in self.variables):
            return
        steps = None
        if isinstance(node, ast.expr):
            steps = steps_of(node, self.variables, self.constants)
        if steps is not None:
            self._access(node, steps, reach, use or NO_USE)
        elif type(node) is ast.Call:
            self._call(node, reach)
        elif isinstance(node, _HOLDERS):
            self.visit(node.value, reach)
        elif type(node) is ast.Subscript and type(node.slice) is ast.Slice:
            self.visit(node.value, reach, Use(whole=node))
            self.visit(node.slice, reach)
        elif type(node) in _NEUTRAL or not (
            self._statement(node, reach) or self._operation(node, reach, use)
        ):
            for child in syntax.children(node):
                self.visit(child, reach)

    def _access(self, node: ast.AST, steps: tuple[Step, ...], reach: Reach, use: Use) -> None:
        path = path_of(steps)
        if isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del)):
            if isinstance(node, ast.Name):
                del self.variables[node.id]
            else:
                self.summary.settled.add(path)
            return
        if len(steps) == 1 and steps[0].if_absent in ("none", "default"):
            self.optional.add(path)
        if use.kind in ("test", "none"):
            self.summary.tested.add(path)
            self.probes += path in self.optional
            if steps and steps[-1].if_absent in ("none", "default"):
                self.summary.settled.add(path)
        if path and path[-1] in (".update", ".setdefault"):
            self.summary.settled.add((*path[:-1], "*"))
        if steps:
            self.summary.accesses.append(Access(steps, use, reach))
        for step in steps:
            if isinstance(step.node, ast.Call) and len(step.node.args) > 1:
                self.visit(step.node.args[-1], Reach.GUARDED)

    def _look_for(self, owner: ast.expr, name: str) -> None:
        """Notes a test with `in` or `hasattr`."""
        if (steps := steps_of(owner, self.variables, self.constants)) is not None:
            self.summary.settled.add((*path_of(steps), name or "*"))
            self.probes += not steps or name.startswith(".")

    def _statement(self, node: ast.AST, reach: Reach) -> bool:
        """Visits a statement that binds names or holds others. False for any other node."""
        if isinstance(node, ast.expr) and type(node) is not ast.Lambda:
            return False
        sometimes = max(reach, Reach.SOMETIMES)
        match node:
            case (
                ast.Assign(targets=[target], value=value)
                | ast.AnnAssign(target=target, value=ast.expr() as value)
            ):
                self._assign(target, value, reach)
            case ast.Try():
                self._try(node, reach)
            case ast.For() | ast.While():
                if isinstance(node, ast.For):
                    self.visit(node.iter, reach, _LOOP)
                self.visit(node.target if isinstance(node, ast.For) else node.test, reach)
                self.block([*node.body, *node.orelse], sometimes)
            case ast.With() | ast.AsyncWith():
                for item in node.items:
                    self.visit(item, reach)
                is_guard = any(
                    "suppress" in self.source.code_of(x.context_expr) for x in node.items
                )
                self.block(node.body, Reach.GUARDED if is_guard else reach)
            case ast.match_case():
                self.block(node.body, sometimes)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                outer = self.variables
                hidden = {
                    part.arg for part in syntax.nodes_in(node.args) if isinstance(part, ast.arg)
                }
                self.variables = {key: path for key, path in outer.items() if key not in hidden}
                self.function(node, sometimes)
                self.variables = outer
            case _:
                return False
        return True

    def function(self, node: FunctionNode, reach: Reach) -> None:
        if isinstance(node.body, list):
            self.block(node.body, reach)
        else:
            self.visit(node.body, reach)

    def _assign(self, target: ast.expr, value: ast.expr, reach: Reach) -> None:
        steps = steps_of(value, self.variables, self.constants)
        if steps is None:
            self.visit(value, reach)
        else:
            self._access(value, steps, reach, NO_USE)
        owner = target.value if isinstance(target, ast.Attribute) else None
        is_own = isinstance(owner, ast.Name) and self.variables.get(owner.id) in OWN_OBJECTS
        attribute = "." + syntax.name_of(target) if is_own else ""
        self.variables.pop(attribute, None)
        self.visit(target, reach)
        if isinstance(target, ast.Name) and steps is not None:
            self.variables[target.id] = path_of(steps)
        elif attribute and steps == ():
            self.variables[attribute] = ()
            self.summary.kept.append(attribute)

    def _try(self, node: ast.Try, reach: Reach) -> None:
        """A handler guards if it names the error, or goes on with another value."""
        inside = max(reach, Reach.SOMETIMES) if node.handlers else reach
        for handler in node.handlers:
            kinds = set(map(type, handler.body))
            if ast.Raise not in kinds:
                inside = max(inside, Reach.GUARDED if ast.Assign in kinds else Reach.TRIED)
            if handler.type and _CATCHES_ABSENCE.search(self.source.code_of(handler.type)):
                inside = Reach.GUARDED
        for part in (node.body, *(handler.body for handler in node.handlers)):
            self.block(part, inside)
        self.block([*node.orelse, *node.finalbody], reach)

    def _operation(self, node: ast.AST, reach: Reach, use: Use | None) -> bool:
        """Visits an expression that uses its operands in a way of its own. False for any other."""
        match node:
            case ast.IfExp():
                self._branches(node, reach)
            case ast.UnaryOp(op=ast.Not()):
                self.visit(node.operand, reach, _TEST)
            case ast.BoolOp():
                for operand in node.values:
                    probes = self.probes
                    self.visit(operand, reach, use if operand is node.values[-1] else _TEST)
                    falls_back = isinstance(node.op, ast.Or) and self.probes > probes
                    reach = Reach.GUARDED if falls_back else max(reach, Reach.SOMETIMES)
            case ast.Compare(ops=[op], comparators=[right]):
                if isinstance(op, (ast.In, ast.NotIn)):
                    self._look_for(right, key_of(node.left))
                self.visit(node.left, reach, self._comparison(node, right))
                self.visit(right, reach, self._comparison(node, node.left))
            case ast.BinOp() if type(node.op) in _ARITHMETIC:
                number = Use("number", _ARITHMETIC[type(node.op)], whole=node)
                is_left = _is_number(node.right) or isinstance(node.op, (ast.Sub, ast.FloorDiv))
                is_right = _is_number(node.left) or isinstance(node.op, (ast.Sub, ast.FloorDiv))
                self.visit(node.left, reach, number if is_left else Use(whole=node))
                self.visit(node.right, reach, number if is_right else Use(whole=node))
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                self._comprehension(node, node.generators, reach)
            case _:
                return False
        return True

    def _comparison(self, node: ast.Compare, other: ast.expr) -> Use:
        if _is_number(other):
            sign = _COMPARISONS.get(type(node.ops[0]), "==")
            is_left = other is not node.left
            return Use("compare", f"{sign} {ast.unparse(other)}") if is_left else NO_USE
        if isinstance(other, ast.Constant) and other.value is None:
            return Use("none")
        return Use("text") if key_of(other) or isinstance(node.ops[0], ast.In) else NO_USE

    def _comprehension(self, node: ast.AST, clauses: list[ast.comprehension], reach: Reach) -> None:
        outer = dict(self.variables)
        for clause in clauses:
            self.visit(clause.iter, reach, _LOOP)
            reach = max(reach, Reach.SOMETIMES)
            for part in (clause.target, *clause.ifs):
                self.visit(part, reach)
        for element in syntax.children(node):
            if isinstance(element, ast.expr):
                self.visit(element, reach)
        self.variables = outer

    def _call(self, node: ast.Call, reach: Reach) -> None:
        name = syntax.name_of(node.func)
        if name == "hasattr" and len(node.args) == 2:
            self._look_for(node.args[0], "." + key_of(node.args[1]))
        self.visit(node.func, reach, Use("call", "", node))
        use = _use_of_arguments(node, name)
        paths: dict[int | str | None, Path] = {}
        arguments: list[tuple[int | str | None, ast.expr]] = [*enumerate(node.args)]
        for keyword in node.keywords:
            arguments.append((keyword.arg, keyword.value))
        for key, value in arguments:
            if type(value) is ast.Constant:
                continue
            if (steps := steps_of(value, self.variables, self.constants)) is None:
                self.visit(value, reach, use)
            else:
                paths[key] = path_of(steps)
                self._access(value, steps, reach, use or NO_USE)
        if paths:
            self.summary.handoffs.append(Handoff(node, paths, reach))


@functools.lru_cache(maxsize=512)  # a loop or a factory gives one function to many tasks
def summarise(
    source: Source,
    function: FunctionNode,
    variables: tuple[tuple[str, Path], ...],
    constants: tuple[tuple[ast.expr, str], ...] = (),
) -> Summary:
    """What the function does, when those of its parameters hold those paths."""
    signature = function.args
    positional = signature.args[len(signature.args) - len(signature.defaults) :]
    optional: set[Path] = {(parameter.arg,) for parameter in (*positional, *signature.kwonlyargs)}
    reader = _Reader(source, dict(variables), optional, dict(constants))
    if variables or CURRENT_CONTEXT in source.code_of(function):
        reader.function(function, Reach.ALWAYS)
    return reader.summary
