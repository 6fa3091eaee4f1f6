"""The shape of what a task's function gives, told from its code alone: its type, and a dict's keys.

A shape claims only what holds on every path that gives a value. An empty one claims nothing.
"""

import ast
import functools
import re
from collections.abc import Iterable
from typing import NamedTuple

from airpact_reader.description import ranges
from airpact_reader.patterns import lazy
from airpact_reader.source import syntax
from airpact_reader.source.positions import Range
from airpact_reader.state.frames import Function
from airpact_reader.state.values import is_scalar

_DEEPEST = 6
_TYPES: dict[type, str] = {
    **dict.fromkeys((ast.List, ast.ListComp, ast.Tuple), "list"),
    **dict.fromkeys((ast.JoinedStr, str), "text"),
    **dict.fromkeys((int, float), "number"),
    type(None): "none",
}
_BLOCKS = ("cases", "handlers", "finalbody", "orelse", "body")
_WITHOUT_OWN_RETURNS = frozenset(
    (ast.Assign, ast.Expr, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
)
_RESULTS = {
    **dict.fromkeys(("str", "dumps", "isoformat", "strftime"), "text"),
    **dict.fromkeys(("int", "float", "len"), "number"),
    **dict.fromkeys(("list", "sorted"), "list"),
}
_READS_TABLE = lazy(
    r"fetchall|get_records|get_(pandas_)?df|to_dataframe|read_(sql\w*|csv|parquet|excel|gbq)"
)
_KEEPS_TABLE = lazy(r"to_(dict|json|csv|records|numpy)|tolist|dropna|fillna|rename|merge")
_FEW_ROWS = lazy(r"\b(limit|distinct|nrows|(count|max|min|sum)\s*\()", re.IGNORECASE)
_ONLY_READS = frozenset(
    "print len str dumps info debug warning error pprint get items keys values xcom_push".split()
)


class Shape(NamedTuple):
    """docs/reader.md lists the types. One more, "none", is for a function that gives nothing."""

    type: str = ""
    keys: dict[str, "Shape"] | None = None  # of a dict
    is_open: bool = False  # it may have other keys
    range: Range | None = None  # of a table: where it is given

    def describe(self) -> object:
        if self.keys is not None:
            return self.describe_keys()
        if self.range:
            return ranges.encoded(self.range)
        return "" if self.type == "none" else self.type

    def describe_keys(self) -> dict[str, object]:
        assert self.keys is not None
        keys = {key: shape.describe() for key, shape in self.keys.items()}
        return {"keys": keys, "open": True} if self.is_open else {"keys": keys}


ANY = Shape()


def merged(shapes: Iterable[Shape]) -> Shape:
    """The shape of a value that may have any of these."""
    given = [shape for shape in shapes if shape.type != "none"]
    if len(given) < 2:
        return given[0] if given else Shape("none")
    if any(shape.type != given[0].type for shape in given):
        return next((shape for shape in given if shape.type == "table"), ANY)
    if given[0].keys is None:
        return given[0]
    entries = (entry for shape in given for entry in (shape.keys or {}).items())
    return dict_of(entries, any(shape.is_open for shape in given))


def dict_of(entries: Iterable[tuple[str | None, Shape]], is_open: bool = False) -> Shape:
    """A dict with these entries, in which None is a key that is not known."""
    keys: dict[str, Shape] = {}
    for key, shape in entries:
        if key is None:
            is_open = True
        else:
            keys[key] = merged([keys[key], shape]) if key in keys else shape
    return Shape("dict", keys, is_open)


def parameters(code: syntax.FunctionNode) -> list[str]:
    return [one.arg for one in (*code.args.posonlyargs, *code.args.args, *code.args.kwonlyargs)]


@functools.lru_cache(maxsize=64)
def mentions(code: syntax.FunctionNode) -> dict[str, list[tuple[ast.Name, ast.AST]]]:
    """Each variable's mentions, with the node around each."""
    found: dict[str, list[tuple[ast.Name, ast.AST]]] = {}
    pending: list[ast.AST] = [code]
    for outer in pending:
        for node in syntax.children(outer):
            if isinstance(node, ast.Name):
                found.setdefault(node.id, []).append((node, outer))
            elif not isinstance(node, ast.Constant):
                pending.append(node)
    return found


def assignments(code: syntax.FunctionNode, name: str) -> list[ast.AST]:
    """The nodes that bind the variable."""
    found = mentions(code).get(name, ())
    return [outer for node, outer in found if not isinstance(node.ctx, ast.Load)]


def constant(function: Function, node: ast.expr | None) -> str | None:
    """The text that is written there, or that a variable from outside the function holds."""
    value: object = node.value if isinstance(node, ast.Constant) else None
    if isinstance(node, ast.Name) and _is_outside(function.node, node.id):
        value = function.closure.read(node.id)
    return value if isinstance(value, str) and is_scalar(value) else None


def _is_outside(code: syntax.FunctionNode, name: str) -> bool:
    return name not in parameters(code) and not assignments(code, name)


def called_name(node: ast.AST) -> str:
    """The last name of what the node calls; empty if it is no call."""
    callee = node.func if isinstance(node, ast.Call) else None
    return syntax.name_of(callee)


@functools.lru_cache(maxsize=256)
def _returns(code: ast.FunctionDef | ast.AsyncFunctionDef) -> list[ast.Return]:
    """The function's own statements that return a value, in order."""
    found = []
    pending: list[ast.AST] = [*reversed(code.body)]
    while pending:
        node = pending.pop()
        if type(node) is ast.Return and node.value:
            found.append(node)
        elif type(node) not in _WITHOUT_OWN_RETURNS:
            pending += [one for name in _BLOCKS for one in getattr(node, name, ())[::-1]]
    return found


@functools.lru_cache(maxsize=256)
def result_of(function: Function, depth: int = 0) -> Shape:
    """The shape of what the function returns."""
    code = function.node
    if isinstance(code, ast.Lambda):
        return shape_of(function, code.body, depth)
    if "yield" in function.code:
        return ANY
    returns = _returns(code) if "return" in function.code else []
    if not returns and isinstance(code.body[-1], ast.Raise):
        return ANY  # it stands in for another
    shapes = []
    for node in returns:
        shape = shape_of(function, node.value, depth)
        is_table = shape.type == "table"
        shapes.append(
            Shape("table", range=function.closure.source.range(node)) if is_table else shape
        )
    return merged(shapes)


def shape_of(function: Function, node: ast.expr | None, depth: int = 0) -> Shape:
    """The shape of an expression in the function."""
    if depth > _DEEPEST or node is None:
        return ANY
    if isinstance(node, ast.Dict):
        keys = (constant(function, key) for key in node.keys)
        values = (_entry(function, value, depth) for value in node.values)
        return dict_of(zip(keys, values, strict=True))
    if isinstance(node, ast.DictComp):
        return dict_of((), True)
    if isinstance(node, ast.IfExp):
        return merged(shape_of(function, side, depth + 1) for side in (node.body, node.orelse))
    if isinstance(node, ast.Name):
        return _variable(function, node.id, depth + 1)
    if isinstance(node, ast.Call):
        return _call(function, node, depth + 1)
    return Shape(_TYPES.get(type(node.value if isinstance(node, ast.Constant) else node), ""))


def _entry(function: Function, node: ast.expr, depth: int) -> Shape:
    """A value in a dict. A variable is not followed: that would read the whole function."""
    return ANY if isinstance(node, (ast.Name, ast.Call)) else shape_of(function, node, depth + 1)


def _call(function: Function, call: ast.Call, depth: int) -> Shape:
    name = called_name(call)
    if isinstance(call.func, ast.Name) and name in function.closure.holder(name).names:
        callee = function.closure.read(name)
        if isinstance(callee, Function) and not callee.decorators:
            return result_of(callee, depth + 2) if _is_outside(function.node, name) else ANY
    if name == "dict" and isinstance(call.func, ast.Name):
        entries = ((named.arg, _entry(function, named.value, depth)) for named in call.keywords)
        return dict_of(entries, bool(call.args))
    if _READS_TABLE.fullmatch(name):
        return ANY if _FEW_ROWS.search(function.code) else Shape("table")
    if _KEEPS_TABLE.fullmatch(name) and isinstance(call.func, ast.Attribute):
        owner = call.func.value
        owner = owner.value if isinstance(owner, ast.Attribute) else owner  # frame.values
        writes_file = bool(call.args) and name in ("to_csv", "to_json")
        is_table = not writes_file and shape_of(function, owner, depth).type == "table"
        return Shape("table" if is_table else "")
    return Shape(_RESULTS.get(name, ""))


def _variable(function: Function, name: str, depth: int) -> Shape:
    bound = assignments(function.node, name)
    values = [node.value for node in bound if isinstance(node, (ast.Assign, ast.AnnAssign))]
    if not 0 < len(values) == len(bound) <= 3 or name in parameters(function.node):
        return ANY
    shape = merged(shape_of(function, value, depth + len(values) - 1) for value in values)
    if shape.keys is None:
        return ANY if shape.type == "none" else shape
    # The dict may be changed before it is given, and so may any dict in it.
    entries: list[tuple[str | None, Shape]] = list(shape.keys.items())
    for node, outer in mentions(function.node)[name]:
        if isinstance(outer, ast.Subscript) and outer.value is node:
            key = constant(function, outer.slice)
            if key in shape.keys or not isinstance(outer.ctx, ast.Load):
                entries.append((key, ANY))
            elif key is None:
                entries += ((known, ANY) for known in shape.keys)
        elif isinstance(node.ctx, ast.Load) and not _only_reads(outer):
            entries += ((known, ANY) for known in (*shape.keys, None))
    return dict_of(entries, shape.is_open)


def _only_reads(outer: ast.AST) -> bool:
    """Whether a dict that stands directly in this node is sure to stay as it is."""
    if isinstance(outer, ast.keyword):
        return outer.arg == "value"  # as in xcom_push
    name = outer.attr if isinstance(outer, ast.Attribute) else called_name(outer)
    return name in _ONLY_READS or isinstance(outer, (ast.Return, ast.FormattedValue, ast.Compare))
