"""Finds the literals with Jinja that are part of no DAG that the reader could follow."""

import ast
import bisect
import re
from collections.abc import Iterator

from airpact_reader.description import ranges
from airpact_reader.patterns import lazy
from airpact_reader.python import strings
from airpact_reader.source import syntax, text
from airpact_reader.source.literals import Literal
from airpact_reader.source.positions import Range, Source

_OPENING = lazy(r"\{[{%]")
_TEMPLATE = lazy(r"\{\{.{1,2000}?\}\}|\{%.{1,2000}?%\}", re.DOTALL)
_DOCUMENTATION = lazy(r"_*(doc|docs|doc_\w+|description|help|usage)_*", re.IGNORECASE)


def has_own_jinja(source: Source) -> bool:
    """Whether the file may render templates with names of its own."""
    return ".render(" in source.text or "render_template(" in source.text


def find(source: Source, traced: set[Range]) -> Iterator[tuple[Range, dict[str, object]]]:
    """The file's strings that look like templates and are not among the literals `traced`. Each
    comes with the range of the literal in which its Jinja starts."""
    lines = _lines_with_other_braces(source, traced)
    for node in _strings_on(source.tree, lines) if lines else ():
        value = _as_written(source, node)
        tag = _TEMPLATE.search(value)
        origins = text.origins(text.cut(value, *tag.span())) if tag else []
        if origins and origins[0].range not in traced:
            described = {
                "range": ranges.encoded(source.range(node)),
                "text": value,
                "segments": ranges.segments(value),
                "own_jinja": has_own_jinja(source),
            }
            yield origins[0].range, described


def _lines_with_other_braces(source: Source, traced: set[Range]) -> list[int]:
    """The lines with Jinja outside these literals. There seldom are any, which saves a walk."""
    if not _OPENING.search(source.text):
        return []
    own = sorted(one for one in traced if one.file == source.path)
    lines = []
    for opening in _OPENING.finditer(source.text):
        at = source.range_of(*opening.span())
        index = bisect.bisect(own, at)
        if index == 0 or own[index - 1][3:] < at[3:]:
            lines.append(at.line)
    return lines


def _is_documentation(node: ast.AST) -> bool:
    if isinstance(node, ast.Assign):
        name = getattr(node.targets[0], "id", None) or getattr(node.targets[0], "attr", "")
        # A variable called `description` may be meant for an operator's field of that name.
        return name.lower() != "description" and bool(_DOCUMENTATION.fullmatch(name))
    if isinstance(node, ast.keyword):
        return bool(_DOCUMENTATION.fullmatch(node.arg or ""))
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _reaches(node: ast.AST, lines: list[int]) -> bool:
    """Whether the node may cover one of the ascending lines."""
    if not isinstance(node, (ast.stmt, ast.expr)):
        return True
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    index = bisect.bisect_left(lines, first)
    return index < len(lines) and lines[index] <= (node.end_lineno or first)


def _strings_on(tree: ast.AST, lines: list[int]) -> Iterator[ast.expr]:
    """The whole of each string on those lines, with whatever `+` or `.format` makes of it."""
    pending = [tree]
    while pending:
        node = pending.pop()
        if not _reaches(node, lines) or _is_documentation(node):
            continue
        parts = _operands(node)
        if isinstance(node, ast.expr) and any(map(_literal_in, parts)):
            yield node
            pending += (part for part in parts if not _literal_in(part))
            pending += (*node.args, *node.keywords) if isinstance(node, ast.Call) else ()
        else:
            pending += parts if len(parts) > 1 else syntax.children(node)


def _operands(node: ast.AST) -> list[ast.AST]:
    """The parts of a chain of `+`, or else the node alone."""
    parts: list[ast.AST] = []
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        parts.append(node.right)
        node = node.left
    return [node, *reversed(parts)]


def _literal_in(node: ast.AST) -> ast.expr | None:
    """The literal that the node is, or whose `format` it calls."""
    match node:
        case ast.JoinedStr() | ast.Constant(value=str()):
            return node
        case ast.Call(func=ast.Attribute(attr="format", value=ast.Constant(value=str()) as inner)):
            return inner
    return None


def _as_written(source: Source, node: ast.expr) -> str:
    """The string, with a hole for all that is not written out."""
    parts = []
    for operand in _operands(node):
        literal = _literal_in(operand)
        value: object = _text_of(source, literal) if literal else None
        if isinstance(operand, ast.Call) and isinstance(value, str):
            value = strings.format_method(value, [], {})
        parts.append(value if isinstance(value, str) else text.hole("unknown"))
    return text.join(parts)


def _text_of(source: Source, node: ast.expr) -> str:
    literal = Literal(source, node)
    parts: list[str] = []
    length = 0
    for part in node.values if isinstance(node, ast.JoinedStr) else [node]:
        if isinstance(part, ast.Constant) and isinstance(part.value, str):
            parts.append(text.written(part.value, literal, length))
            length += len(part.value)
        else:
            parts.append(text.hole("field"))
    return text.join(parts)
