"""Which parts of the context a function pastes into its result, and into the commands that it runs.

Text is followed through variables, lists, dicts, the team's helpers, and the calls of
`known_calls`. A value that the code checks anywhere counts as not known, since it may be safe.
"""

import ast
import functools
from typing import NamedTuple

from airpact_reader.description.context.paths import CURRENT_CONTEXT
from airpact_reader.description.context.shell import known_calls, pieces
from airpact_reader.description.context.shell.expressions import NONE, Evaluator, Harmless, Trace
from airpact_reader.description.context.shell.known_calls import Arguments
from airpact_reader.description.context.shell.pieces import UNKNOWN, Paste, Pieces, Place
from airpact_reader.description.functions import bodies
from airpact_reader.state.frames import Function
from airpact_reader.state.values import External

_MOST_CALLS = 64
_DEEPEST_CALL = 5
_LEAVING = (ast.Return, ast.Raise, ast.Continue)


class Pasted(NamedTuple):
    """The text that a function makes."""

    results: list[Pieces]  # of each of its own `return`s
    scripts: list[Pieces]  # that it and its helpers hand to a shell
    pushed: list[tuple[str, Pieces]]  # its XComs, each with its key


def _bound(function: Function, given: Arguments) -> dict[str, Pieces]:
    """The value of each of the function's parameters."""
    signature, keywords = function.node.args, dict(given.keywords)
    source, spread = function.closure.source, keywords.pop("**", UNKNOWN)
    values = dict(zip(function.positional, given.args))
    for one in (*signature.posonlyargs, *signature.args, *signature.kwonlyargs):
        if one.arg in keywords:
            values[one.arg] = keywords.pop(one.arg)
        elif one.arg not in values:
            values[one.arg] = pieces.member(spread, one.arg, Place(source, function.node))
    if signature.vararg:
        values[signature.vararg.arg] = pieces.listed(given.args[len(function.positional) :])
    if signature.kwarg:
        values[signature.kwarg.arg] = known_calls.of_function("dict", Arguments([spread], keywords))
    return values


def _fetches_context(function: Function) -> bool:
    return any(CURRENT_CONTEXT in one.code for one in (function, *bodies.helpers_of(function)))


def _captures(case: ast.match_case) -> list[ast.stmt]:
    """Statements that replace each variable which the case's pattern binds."""
    names = (getattr(part, "name", None) for part in ast.walk(case.pattern))
    return [ast.Delete([ast.Name(name)]) for name in names if name]


class _Tracer(Evaluator):
    """Goes through one call of a function, in the order of its code."""

    def run(self, given: Arguments) -> list[Pieces]:
        """What each `return` gives."""
        self.results: list[Pieces] = []
        self.locals |= _bound(self.function, given)
        body = self.function.node.body
        self._block(body if isinstance(body, list) else [ast.Return(body)])
        return self.results

    def _helper(self, function: Function, given: Arguments, node: ast.Call) -> Pieces:
        is_nested = function.closure is self.scope
        if not (is_nested or any(map(pieces.pastes_in, given.all)) or _fetches_context(function)):
            return UNKNOWN
        self.trace.calls += 1
        if self.trace.calls > _MOST_CALLS or len(self.sites) == _DEEPEST_CALL:
            self._check(*given.all)
            return UNKNOWN
        if function.binding == "classmethod":
            given = Arguments([UNKNOWN, *given.args], given.keywords)
        tracer = _Tracer(function, self.trace, (*self.sites, self._place(node)))
        tracer.locals = dict(self.locals) if is_nested else {}
        results = tracer.run(given)
        if not results:  # it may have refused all but some values
            self.harmless |= tracer.harmless
        return pieces.either(results)

    def _leaves(self, node: ast.stmt) -> bool:
        """Whether the code after the statement is not reached, as after `fail("bad name")`."""
        match node:
            case ast.Expr(value=ast.Call(func=name)):
                callee = bodies.dotted_value(self.scope, name)
                if isinstance(callee, Function):
                    body = callee.node.body
                    return isinstance(body, list) and isinstance(body[-1], ast.Raise)
                return isinstance(callee, External) and callee.last == "exit"
        return isinstance(node, _LEAVING)

    def _branches(self, *branches: tuple[Harmless, list[ast.stmt]]) -> None:
        """Runs each block from the present state, and joins those that go on."""
        before, known = self.locals, self.harmless
        ends: list[tuple[Harmless, dict[str, Pieces]]] = []
        for harmless, block in branches:
            self.locals, self.harmless = dict(before), known | harmless
            self._block(block)
            if not (block and self._leaves(block[-1])):
                ends.append((self.harmless, self.locals))
        changed = {
            x for _, after in ends for x, value in after.items() if value is not before.get(x)
        }
        self.locals = before | {
            name: pieces.either(pieces.without(paths, x[name]) for paths, x in ends if name in x)
            for name in changed
        }
        self.harmless = frozenset.intersection(*[paths for paths, _ in ends] or [known])

    def _match(self, node: ast.Match) -> None:
        """It counts as a check of its subject, and so of whatever its patterns capture."""
        self._check(self.value(node.subject))
        self._branches(*((NONE, [*_captures(case), *case.body]) for case in node.cases))

    def _block(self, statements: list[ast.stmt]) -> None:
        for node in statements:
            if not self._compound(node):
                self._simple(node)

    def _simple(self, node: ast.stmt) -> None:
        match node:
            case ast.Return(value=ast.expr() as value):
                self.results.append(self.value(value))
            case ast.Assign(targets=[target, *_]) | ast.AnnAssign(target=target) if node.value:
                self._assign(target, node.value)
                for other in getattr(node, "targets", ())[1:]:
                    self._bind(other, self.value(target))
            case ast.AugAssign():
                before = self.value(node.target)
                self._bind(node.target, self._operation(before, node.op, self.value(node.value)))
            case ast.Delete(targets=[ast.Name() as name]):
                self._bind(name, UNKNOWN)
            case ast.Assert():
                self.harmless |= self._harmless_if(node.test)[0]
            case ast.Import() | ast.ImportFrom():
                self.scope.state.interpreter.run(self.scope, [node])
            case ast.FunctionDef():
                self.scope.write(node.name, Function(node, self.scope, {}))
            case _:
                self._look_through(node)

    def _compound(self, node: ast.stmt) -> bool:
        """Runs a statement that holds others. False for any other."""
        match node:
            case ast.If() | ast.While():
                self._branches(*zip(self._harmless_if(node.test), (node.body, node.orelse)))
            case ast.For():
                self._bind_element(node.target, node.iter)
                self._branches((NONE, node.body), (NONE, node.orelse))
            case ast.Try():
                blocks = (node.body + node.orelse, *(one.body for one in node.handlers))
                self._branches(*((NONE, block) for block in blocks))
                self._block(node.finalbody)
            case ast.Match():
                self._match(node)
            case ast.With():
                for item in node.items:
                    self.value(item.context_expr)
                    if item.optional_vars:
                        self._bind(item.optional_vars, UNKNOWN)
                self._block(node.body)
            case _:
                return False
        return True


@functools.lru_cache(maxsize=64)
def of(function: Function) -> Pasted:
    """For a call with `**context`."""
    trace = Trace()
    context = Paste((), Place(function.closure.source, function.node))
    results = _Tracer(function, trace, ()).run(Arguments([], {"**": [context]}))
    pushed = [*trace.pushed.items(), *((known_calls.RETURN_KEY, result) for result in results)]
    return Pasted(
        [pieces.without(trace.checked, result) for result in results],
        [pieces.without(trace.checked, script) for script in trace.scripts],
        [(key, pieces.without_owners(trace.checked, value)) for key, value in pushed],
    )
