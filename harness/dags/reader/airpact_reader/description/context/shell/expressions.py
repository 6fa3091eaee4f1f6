"""The values of a function's expressions, as pieces of text, and the checks that they make."""

import abc
import ast

from airpact_reader.description.context.paths import CURRENT_CONTEXT, Path, key_of
from airpact_reader.description.context.shell import known_calls, pieces
from airpact_reader.description.context.shell.known_calls import Arguments
from airpact_reader.description.context.shell.pieces import (
    MOST_PIECES,
    NUMBER,
    UNKNOWN,
    Key,
    Paste,
    Pieces,
    Place,
)
from airpact_reader.description.functions import bodies
from airpact_reader.source import syntax
from airpact_reader.state.frames import Function
from airpact_reader.state.values import Class, External

_NUMBER_TYPES = frozenset(("int", "float", "bool"))

Harmless = frozenset[Path]  # the values that a condition has shown to be empty or a constant
NONE: Harmless = frozenset()


def _holds_only_empties(node: ast.expr) -> bool:
    """Whether it is a collection such as `(None, "")`."""
    items = node.elts if isinstance(node, (ast.Tuple, ast.List, ast.Set)) else [node]
    return all(isinstance(item, ast.Constant) and not item.value for item in items)


class Trace:
    """What is found in a function and in all its helpers."""

    def __init__(self) -> None:
        self.checked: set[Path] = set()  # that the code tests or replaces, and so may make safe
        self.scripts: list[Pieces] = []  # that it hands to a shell
        self.pushed: dict[str, Pieces] = {}  # by the key of each XCom
        self.calls = 0


class Evaluator(abc.ABC):
    """The variables of one call of a function. Each expression is evaluated once."""

    def __init__(self, function: Function, trace: Trace, sites: tuple[Place, ...]) -> None:
        self.function = function
        self.scope = bodies.scope_of(function)  # has what the function imports and defines
        self.trace = trace
        self.sites = sites  # the calls that led here
        self.locals: dict[str, Pieces] = {}
        self.harmless = NONE

    @abc.abstractmethod
    def _helper(self, function: Function, given: Arguments, node: ast.Call) -> Pieces:
        """The result of one of the team's functions."""

    def _check(self, *values: Pieces) -> None:
        self.trace.checked |= pieces.paths_in(*values)

    def _place(self, node: ast.expr) -> Place:
        return Place(self.scope.source, node)

    def value(self, node: ast.expr) -> Pieces:
        found = self._value(node)
        if len(found) > MOST_PIECES:
            found = found[:MOST_PIECES]
        return pieces.without(self.harmless, found) if self.harmless else found

    def _value(self, node: ast.expr) -> Pieces:
        constant = (
            node.value if isinstance(node, ast.Constant) else bodies.dotted_value(self.scope, node)
        )
        if isinstance(constant, (str, int, float)):
            return [constant] if isinstance(constant, str) else NUMBER
        match node:
            case ast.Name():
                return self._variable(node)
            case ast.Attribute():
                return pieces.member(self.value(node.value), "." + node.attr, self._place(node))
            case ast.Subscript():
                return self._subscript(node)
            case ast.Call():
                return self._call(node)
            case ast.JoinedStr():
                return [piece for part in node.values for piece in self.value(part)]
            case ast.FormattedValue():
                spec = pieces.exact(self.value(node.format_spec)) if node.format_spec else ""
                value = self.value(node.value)
                return pieces.as_text(value) if pieces.is_text_spec(spec) else UNKNOWN
            case ast.BinOp():
                return self._operation(self.value(node.left), node.op, self.value(node.right))
            case ast.IfExp():
                return self._choice(node)
            case ast.BoolOp():
                values = [self.value(one) for one in node.values]
                return pieces.either(values) if isinstance(node.op, ast.Or) else values[-1]
            case ast.NamedExpr():
                self._assign(node.target, node.value)
                return self.locals[node.target.id]
            case ast.Compare():
                self._compare(node)
                return UNKNOWN
        return self._collection(node)

    def _variable(self, node: ast.Name) -> Pieces:
        """A parameter that is a key of the context is placed where it is first read."""
        unread = Place(self.scope.source, self.function.node)
        value = self.locals.get(node.id, UNKNOWN)
        if len(value) == 1 and isinstance(value[0], Paste) and value[0].place == unread:
            return [value[0]._replace(place=self._place(node))]
        return value

    def _collection(self, node: ast.expr) -> Pieces:
        found: Pieces = []
        match node:
            case ast.List() | ast.Tuple() | ast.Set():
                for one in node.elts:
                    if isinstance(one, ast.Starred):
                        found += pieces.listed(pieces.elements(self.value(one.value)))
                    else:
                        found += pieces.item(pieces.IN_LIST, self.value(one))
            case ast.Dict():
                for key, one in zip(node.keys, node.values):
                    value = self.value(one)
                    found += self._entry(key, value) if key else pieces.merged([], value)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                found = self._comprehension(node)
            case _:
                self._look_through(node)
                return UNKNOWN
        return found

    def _look_through(self, node: ast.AST) -> None:
        """Evaluates its expressions, for the checks and the commands in them."""
        for part in syntax.children(node) if type(node) is not ast.Lambda else ():
            if isinstance(part, ast.expr):
                self.value(part)

    def _entry(self, key: ast.expr, value: Pieces) -> Pieces:
        return pieces.item(Key(pieces.exact(self.value(key)) or pieces.UNKNOWN_TEXT), value)

    def _comprehension(
        self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp
    ) -> Pieces:
        outer = dict(self.locals)
        for clause in node.generators:
            self._bind_element(clause.target, clause.iter)
            for test in clause.ifs:
                self.value(test)
        if isinstance(node, ast.DictComp):
            found = self._entry(node.key, self.value(node.value))
        else:
            found = pieces.item(pieces.IN_LIST, self.value(node.elt))
        self.locals = outer
        return found

    def _keyed(self, owner: Pieces, key: Pieces, key_node: ast.expr, node: ast.expr) -> Pieces:
        """A helper that is told which key to read is no place for a finding, but its call is."""
        name = pieces.exact(key)
        is_told = name and self.sites and not isinstance(key_node, ast.Constant)
        return pieces.member(owner, name, self.sites[-1] if is_told else self._place(node))

    def _subscript(self, node: ast.Subscript) -> Pieces:
        owner = self.value(node.value)
        if isinstance(node.slice, ast.Slice):
            return UNKNOWN if len(pieces.entries(owner)) > 1 else owner
        if isinstance(node.slice, (ast.Constant, ast.UnaryOp)) and not key_of(node.slice):
            return pieces.at_index(owner)
        key = self.value(node.slice)
        self._check(key)  # a key that the table lacks is an error
        return self._keyed(owner, key, node.slice, node)

    def _operation(self, left: Pieces, operator: ast.operator, right: Pieces) -> Pieces:
        if isinstance(operator, ast.Mod):
            return pieces.percent(left, right)
        if isinstance(operator, ast.BitOr):
            return pieces.merged(left, right)
        if isinstance(operator, ast.Mult):
            return UNKNOWN
        if left is NUMBER or right is NUMBER or not isinstance(operator, (ast.Add, ast.Div)):
            self._check(left, right)  # text would be an error
            return NUMBER
        if isinstance(operator, ast.Div):
            return [*left, "/", *right]
        return left + (
            pieces.listed(pieces.elements(right)) if pieces.is_collection(left) else right
        )

    def _compare(self, node: ast.Compare) -> None:
        left, *others = map(self.value, (node.left, *node.comparators))
        if isinstance(node.ops[0], (ast.In, ast.NotIn)):
            if not _holds_only_empties(node.comparators[0]):
                self._check(left)
            sought = pieces.exact(left)
            if sought is None or known_calls.SHELL_SYNTAX.search(sought):
                searched = pieces.paths_in(*others)
                self.trace.checked |= {x for x in searched if x[-1] not in ("params", ".conf")}
        elif isinstance(node.ops[0], (ast.Lt, ast.LtE, ast.Gt, ast.GtE)):
            self._check(left, *others)

    def _harmless_if(self, test: ast.expr) -> tuple[Harmless, Harmless]:
        """Evaluates a condition. Gives the values that are harmless if it holds, and if not."""
        match test:
            case ast.UnaryOp(op=ast.Not()):
                if_true, if_false = self._harmless_if(test.operand)
                return if_false, if_true
            case ast.BoolOp():
                trues, falses = zip(*map(self._harmless_if, test.values))
                if isinstance(test.op, ast.And):
                    return NONE.union(*trues), frozenset.intersection(*falses)
                return frozenset.intersection(*trues), NONE.union(*falses)
            case ast.Compare(ops=[ast.Eq() | ast.Is() | ast.NotEq() | ast.IsNot() as op]):
                paths = frozenset(pieces.paths_in(*map(self.value, (test.left, *test.comparators))))
                return (paths, NONE) if isinstance(op, (ast.Eq, ast.Is)) else (NONE, paths)
            case ast.Call(func=ast.Name(id="isinstance"), args=[subject, kinds]):
                paths, names = (
                    frozenset(pieces.paths_in(self.value(subject))),
                    syntax.names_in(kinds),
                )
                return paths if names <= _NUMBER_TYPES else NONE, paths if "str" in names else NONE
        return NONE, frozenset(pieces.paths_in(self.value(test)))

    def _choice(self, node: ast.IfExp) -> Pieces:
        sides = zip(self._harmless_if(node.test), (node.body, node.orelse))
        return pieces.either(pieces.without(paths, self.value(side)) for paths, side in sides)

    def _arguments(self, node: ast.Call) -> Arguments:
        given = Arguments([], {one.arg or "**": self.value(one.value) for one in node.keywords})
        for one in node.args:
            if isinstance(one, ast.Starred):
                break
            given.args.append(self.value(one))
        return given

    def _call(self, node: ast.Call) -> Pieces:
        name, callee = syntax.name_of(node.func), bodies.dotted_value(self.scope, node.func)
        if name == CURRENT_CONTEXT:
            return [Paste((), self._place(node))]
        if name == "map" and len(node.args) == 2:
            each = Arguments([pieces.either(pieces.elements(self.value(node.args[1])))], {})
            return pieces.listed(
                [self._apply(bodies.dotted_value(self.scope, node.args[0]), each, node)]
            )
        if name == "filter" and len(node.args) == 2 and isinstance(node.args[0], ast.Constant):
            return self.value(node.args[1])
        method = node.func if isinstance(node.func, ast.Attribute) else None
        is_function = isinstance(callee, (Function, Class, External))
        owner = self.value(method.value) if method and not is_function else UNKNOWN
        given = self._arguments(node)
        if known_calls.CHECKS.fullmatch(name):
            self._check(owner, *given.all)
        if is_function or not method:
            return self._apply(callee, given, node)
        if name == "xcom_pull":
            return known_calls.of_pull(given, self._place(node))
        if name == "xcom_push":
            self._push(dict(zip(("key", "value"), given.args)) | given.keywords)
        if name in ("get", "pop") and given.args:
            key, *default = given.args
            if not default:
                self._check(key)
            return pieces.either([self._keyed(owner, key, node.args[0], node), *default])
        if isinstance(method.value, ast.Name) and method.value.id in self.locals:
            self.locals[method.value.id] = known_calls.changed(owner, name, given)[:MOST_PIECES]
        return known_calls.of_method(owner, name, given)

    def _push(self, given: dict[str, Pieces]) -> None:
        if key := pieces.exact(given.get("key", UNKNOWN)):
            self.trace.pushed[key] = given.get("value", UNKNOWN)

    def _apply(self, callee: object, given: Arguments, node: ast.Call) -> Pieces:
        if isinstance(callee, Function):
            return self._helper(callee, given, node)
        if isinstance(callee, Class):  # such as an enum or a model, which refuses a bad value
            self._check(*given.all)
        if not isinstance(callee, External):
            return UNKNOWN
        has_shell = any(
            x.arg == "shell" and getattr(x.value, "value", 0) is True for x in node.keywords
        )
        if script := known_calls.script_run_by(callee.name, given, has_shell):
            self.trace.scripts.append(script)
        return known_calls.of_function(callee.name, given)

    def _bind(self, target: ast.expr, value: Pieces) -> None:
        match target:
            case ast.Name():
                self.locals[target.id] = value if len(value) <= MOST_PIECES else value[:MOST_PIECES]
            case ast.Tuple() | ast.List():
                items = pieces.elements(value)
                if len(items) != len(target.elts):
                    items = (items if len(items) == 1 else [UNKNOWN]) * len(target.elts)
                for part, one in zip(target.elts, items):
                    self._bind(part, one)
            case ast.Starred():
                self._bind(target.value, UNKNOWN)
            case ast.Subscript(value=ast.Name(id=name)) if self._is_own_dict(name):
                self._bind(target.value, self.locals[name] + self._entry(target.slice, value))
            case _:
                self._check(self.value(target))

    def _is_own_dict(self, name: str) -> bool:
        value = self.locals.get(name, UNKNOWN)
        return not value or (pieces.is_collection(value) and pieces.IN_LIST not in value)

    def _bind_element(self, target: ast.expr, source: ast.expr) -> None:
        match target, source:
            case ast.Tuple(elts=[key, one]), ast.Call(func=ast.Attribute(attr="items") as method):
                mapping = self.value(method.value)
                self._bind(key, pieces.either(pieces.elements(mapping)))
                self._bind(one, pieces.either(value for _, value in pieces.entries(mapping)))
            case _:
                element = pieces.either(pieces.elements(self.value(source)))
                self._bind(target, element if isinstance(target, ast.Name) else UNKNOWN)

    def _assign(self, target: ast.expr, source: ast.expr) -> None:
        value = self.value(source)
        is_call = isinstance(source, ast.Call) and not pieces.pastes_in(value)
        if is_call and isinstance(target, ast.Name) and target.id in syntax.names_in(source):
            self._check(self.value(target))  # as in `if is_odd(name): name = clean(name)`
        self._bind(target, value)
