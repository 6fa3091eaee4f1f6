"""Looking through syntax trees. `ast.walk` and `ast.iter_child_nodes` take three times as long,
since they ask every field what it holds, and stop at each operator and each `Load`."""

import ast
import functools

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda

_LEAVES = (ast.Name, ast.Constant)
_PLAIN_FIELDS = frozenset(("ctx", "id", "op", "ops", "attr", "arg", "conversion", "type_comment"))
_BETWEEN_NAMES = bytes(x for x in range(128) if not (chr(x).isalnum() or chr(x) in "._"))
_TO_SPACES = bytes.maketrans(_BETWEEN_NAMES, b" " * len(_BETWEEN_NAMES))
_FIELDS: dict[type, list[str]] = {}  # of each class of node, those that may hold nodes


def children(node: ast.AST) -> list[ast.AST]:
    """The nodes directly inside this one, but for operators and contexts."""
    kind = type(node)
    if kind not in _FIELDS:
        _FIELDS[kind] = [name for name in kind._fields if name not in _PLAIN_FIELDS]
    found = []
    for name in _FIELDS[kind]:
        value = getattr(node, name)
        if type(value) is list:
            for item in value:
                if isinstance(item, ast.AST):
                    found.append(item)
        elif isinstance(value, ast.AST):
            found.append(value)
    return found


@functools.lru_cache(maxsize=256)  # several facts are drawn from one function or class
def nodes_in(root: ast.AST) -> list[ast.AST]:
    """The node and all that is inside it, level by level. Nobody may change the list."""
    nodes = [root]
    for node in nodes:
        if type(node) not in _LEAVES:
            nodes += children(node)
    return nodes


def name_of(node: ast.AST | None) -> str:
    """The last name in `name` or `owner.name`; empty for any other node."""
    if type(node) is ast.Attribute:
        return node.attr
    return node.id if type(node) is ast.Name else ""


@functools.lru_cache(maxsize=256)
def names_in(root: ast.AST) -> set[str]:
    """The variables and attributes that the code names."""
    return {name_of(node) for node in nodes_in(root) if isinstance(node, (ast.Name, ast.Attribute))}


def words_in(code: str) -> list[str]:
    """The names in a piece of code, each attribute with a dot before it. A word in a string or a
    comment counts too, which is the price of being many times faster than a walk."""
    return code.encode(errors="replace").translate(_TO_SPACES).decode().replace(".", " .").split()
