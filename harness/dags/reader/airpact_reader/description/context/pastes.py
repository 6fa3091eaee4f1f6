"""Which parts of the context a function pastes, unchanged, into the text that it returns.

Text is followed through f-strings, `+`, `%`, `format` and local variables. What any other call
gives is not known. Where a value has alternatives, they stand one after the other in it.
"""

import ast
import functools
import string
from typing import NamedTuple

from airpact_reader.description.context.paths import Path, Variables, path_of, steps_of
from airpact_reader.description.functions import bodies
from airpact_reader.patterns import lazy
from airpact_reader.source import syntax, text
from airpact_reader.state.frames import Function

_MOST_PIECES = 400
_LONGEST_PATTERN = 65536
# The names of calls that are taken to refuse a bad value.
_CHECKS = lazy(
    r"(full)?match|search|int|float|strptime|fromisoformat|UUID|exists|is_?(file|dir)"
    r"|is(alnum|alpha|decimal|digit|identifier|numeric)"
    r"|(?!check_(call|output))\w*(valid|check|verify|ensure|assert)\w*"
)
_PERCENT_FIELD = lazy(r"%(?:\((\w*)\))?[-+ #\d.]*(.)")
_FIELD_STEP = lazy(r"\.\w+|\w+")
_TEXT_SPEC = lazy(r"(.?[<>^])?[\d.]*s?")


class Paste(NamedTuple):
    """A part of the context, and the expression that reads it."""

    path: Path
    node: ast.expr


Pieces = list[str | Paste]  # nobody may change one

UNKNOWN_TEXT = text.hole("value")
_UNKNOWN: Pieces = [UNKNOWN_TEXT]


def _either(one: Pieces, other: Pieces) -> Pieces:
    """Both alternatives, with the start that they share given once."""
    shared = 0
    while shared < min(len(one), len(other)) and one[shared] == other[shared]:
        shared += 1
    return (one + other[shared:])[:_MOST_PIECES]


def _paths_in(pieces: Pieces) -> list[Path]:
    return [piece.path for piece in pieces if isinstance(piece, Paste)]


def _joined(pattern: Pieces) -> str:
    """The text of a pattern for `%` or `format`, as far as it is known."""
    joined = text.join([one if isinstance(one, str) else UNKNOWN_TEXT for one in pattern])
    return joined[:_LONGEST_PATTERN]


def _member(owner: Pieces, steps: list[str]) -> Pieces:
    """What keys and attributes lead to, if the owner is a part of the context."""
    found: Pieces = [
        Paste((*one.path, *steps), one.node) for one in owner if isinstance(one, Paste)
    ]
    return found or _UNKNOWN


class _Tracer:
    """Goes through a function in the order of its code."""

    def __init__(self, function: Function) -> None:
        self.closure = function.closure
        signature = function.node.args
        names = (*function.positional, *(parameter.arg for parameter in signature.kwonlyargs))
        self.parameters: Variables = {name: (name,) for name in names}
        if signature.kwarg:
            self.parameters[signature.kwarg.arg] = ()
        self.locals: dict[str, Pieces] = {}
        self.checked: set[Path] = set()  # that the code tests or replaces, and so may make safe
        self.results: list[Pieces] = []

    def value(self, node: ast.expr) -> Pieces:
        match node:
            case ast.Constant(value=str() as written):
                return [written]
            case ast.Name(id=name) if name in self.locals:
                return self.locals[name]
            case ast.Name(id=name) if name not in self.parameters:
                outside = bodies.outside_value(self.closure, node)
                return [outside] if isinstance(outside, str) else _UNKNOWN
            case ast.JoinedStr():
                return [piece for part in node.values for piece in self.value(part)]
            case ast.FormattedValue():
                spec = self.value(node.format_spec) if node.format_spec else []
                is_text = all(isinstance(one, str) and _TEXT_SPEC.fullmatch(one) for one in spec)
                return self.value(node.value) if is_text else _UNKNOWN
            case ast.BinOp():
                return self._operation(node.left, node.op, node.right)
            case ast.IfExp():
                return _either(self.value(node.body), self.value(node.orelse))
            case ast.BoolOp(op=ast.Or()):
                return functools.reduce(_either, map(self.value, node.values))
            case ast.BoolOp():
                return self.value(node.values[-1])
            case ast.Call(func=ast.Attribute(attr="format", value=pattern)):
                return self._format(self.value(pattern), node)
        return self._read(node)

    def _read(self, node: ast.expr) -> Pieces:
        variables = dict(self.parameters)
        for name in syntax.names_in(node) & self.locals.keys():
            variables.pop(name, None)
            if paths := _paths_in(self.locals[name]):
                variables[name] = paths[0]
        steps = steps_of(node, variables)
        if steps is None and isinstance(node, ast.Subscript):  # any part of what it is taken from
            steps = steps_of(node.value, variables)
        return _UNKNOWN if steps is None else [Paste(path_of(steps), node)]

    def _operation(self, left: ast.expr, operator: ast.operator, right: ast.expr) -> Pieces:
        if isinstance(operator, ast.Mod):
            return self._percent(self.value(left), right)
        constants = [one.value for one in (left, right) if isinstance(one, ast.Constant)]
        if isinstance(operator, ast.Add) and all(isinstance(one, str) for one in constants):
            return (self.value(left) + self.value(right))[:_MOST_PIECES]
        return _UNKNOWN

    def _percent(self, pattern: Pieces, given: ast.expr) -> Pieces:
        items = map(self.value, given.elts if isinstance(given, ast.Tuple) else [given])
        entries = zip(given.keys, given.values) if isinstance(given, ast.Dict) else ()
        named = {key.value: one for key, one in entries if isinstance(key, ast.Constant)}
        parts = _PERCENT_FIELD.split(_joined(pattern), _MOST_PIECES)
        pieces: Pieces = [parts[0]]
        for key, kind, after in zip(parts[1::3], parts[2::3], parts[3::3]):
            value: Pieces = ["%"]
            if key:
                value = (
                    self.value(named[key]) if key in named else _member(self._read(given), [key])
                )
            elif kind != "%":
                value = next(items, _UNKNOWN)
            pieces += [*(value if kind in "sra%" else _UNKNOWN), after]
        return pieces[:_MOST_PIECES]

    def _format(self, pattern: Pieces, call: ast.Call) -> Pieces:
        is_spread = any(isinstance(one, ast.Starred) for one in call.args)
        given = {str(at): self.value(one) for at, one in enumerate(call.args) if not is_spread}
        given |= {one.arg or "**": self.value(one.value) for one in call.keywords}
        try:
            fields = list(string.Formatter().parse(_joined(pattern)))[:_MOST_PIECES]
        except ValueError:
            return _UNKNOWN
        pieces: Pieces = []
        numbers = map(str, range(len(fields)))
        for before, field, spec, _ in fields:
            pieces.append(before)
            if field is None:
                continue
            if field[:1] in ".[":
                field = next(numbers) + field
            name, *steps = _FIELD_STEP.findall(field) or [""]
            if not name or not _TEXT_SPEC.fullmatch(spec or ""):
                pieces += _UNKNOWN
            elif name not in given:
                pieces += _member(given.get("**", []), [name, *steps])
            else:
                pieces += _member(given[name], steps) if steps else given[name]
        return pieces[:_MOST_PIECES]

    def _note_checks(self, code: ast.AST) -> None:
        for node in syntax.nodes_in(code):
            tested: list[ast.expr] = []
            if isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.In, ast.NotIn)):
                tested = [node.left]
            elif isinstance(node, ast.Call) and _CHECKS.fullmatch(syntax.name_of(node.func)):
                tested = [*node.args, *(one.value for one in node.keywords)]
                tested += [node.func.value] if isinstance(node.func, ast.Attribute) else []
            for one in tested:
                self.checked.update(_paths_in(self.value(one)))

    def _bind(self, target: ast.AST, value: Pieces) -> None:
        if isinstance(target, ast.Name):
            self.locals[target.id] = value[:_MOST_PIECES]
        elif isinstance(target, (ast.Subscript, ast.Attribute)):
            self.checked.update(_paths_in(self._read(target)))
        else:
            for part in syntax.children(target):
                self._bind(part, _UNKNOWN)

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        pieces = self.value(value)
        is_call = isinstance(value, ast.Call) and pieces is _UNKNOWN
        if is_call and isinstance(target, ast.Name) and target.id in syntax.names_in(value):
            # As in `if name: name = quote(name)`, where the other branch is harmless.
            self.checked.update(_paths_in(self.value(target)))
        self._bind(target, pieces)

    def _branches(self, blocks: list[list[ast.stmt]]) -> None:
        """Runs each block from the present state, and joins those that go on."""
        before = self.locals
        after: dict[str, Pieces] = {}
        for block in blocks:
            self.locals = dict(before)
            self.block(block)
            if not (block and isinstance(block[-1], (ast.Return, ast.Raise))):
                for name, value in self.locals.items():
                    after[name] = _either(after[name], value) if name in after else value
        self.locals = after

    def block(self, statements: list[ast.stmt]) -> None:
        for node in statements:
            for part in syntax.children(node):
                if isinstance(part, ast.expr):
                    self._note_checks(part)
            self._statement(node)

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Return(value=ast.expr() as value):
                self.results.append(self.value(value)[:_MOST_PIECES])
            case ast.Assign():
                for target in node.targets:
                    self._assign(target, node.value)
            case ast.AnnAssign(value=ast.expr() as value):
                self._assign(node.target, value)
            case ast.AugAssign():
                self._bind(node.target, self._operation(node.target, node.op, node.value))
            case ast.If() | ast.While():
                self._branches([node.body, node.orelse])
            case ast.For():
                self._bind(node.target, self.value(node.iter))
                self._branches([node.body, node.orelse])
            case ast.Try():
                self._branches([node.body + node.orelse, *(one.body for one in node.handlers)])
                self.block(node.finalbody)
            case ast.Match():
                self.checked.update(_paths_in(self.value(node.subject)))
                self._branches([case.body for case in node.cases])
            case ast.With():
                for item in node.items:
                    if item.optional_vars:
                        self._bind(item.optional_vars, _UNKNOWN)
                self.block(node.body)


@functools.lru_cache(maxsize=64)
def results_of(function: Function) -> list[Pieces]:
    """What each `return` gives. A value that the function checks counts as not known."""
    tracer = _Tracer(function)
    body = function.node.body
    tracer.block(body if isinstance(body, list) else [ast.Return(body)])
    checked = tracer.checked - {()}
    return [
        [UNKNOWN_TEXT if _is_within(piece, checked) else piece for piece in result]
        for result in tracer.results
    ]


def _is_within(piece: str | Paste, paths: set[Path]) -> bool:
    path = piece.path if isinstance(piece, Paste) else ()
    return any(path[: count + 1] in paths for count in range(len(path)))
