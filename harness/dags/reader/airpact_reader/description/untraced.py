"""Finds the literals with Jinja that are part of no DAG that the reader could follow."""

import ast
import re
from collections.abc import Iterator

from airpact_reader.source.literals import Literal, Origin
from airpact_reader.source.positions import Range, Source

_TEMPLATE = re.compile(r"\{\{[^{}]{1,300}\}\}|\{%")


def find(source: Source, traced: set[Origin]) -> list[Range]:
    """The file's literals that look like templates, unless all of them are `traced`."""
    if "airflow" not in source.text or not _has_other_braces(source, traced):
        return []
    return [source.range(node) for node in _templates_in(source.tree)]


def _has_other_braces(source: Source, traced: set[Origin]) -> bool:
    """Whether Jinja stands outside these literals. It seldom does, which saves a walk."""
    own = (one.node for one in traced if isinstance(one, Literal) and one.source is source)
    spans = sorted(set(map(source.span, own)))
    starts = [0, *(end for _, end in spans)]
    ends = [*(start for start, _ in spans), len(source.text)]
    return any(_TEMPLATE.search(source.text, *gap) for gap in zip(starts, ends, strict=True))


def _templates_in(tree: ast.AST) -> Iterator[ast.expr]:
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Constant | ast.JoinedStr):
            parts = node.values if isinstance(node, ast.JoinedStr) else [node]
            values = (part.value if isinstance(part, ast.Constant) else "x" for part in parts)
            if _TEMPLATE.search("".join(value for value in values if isinstance(value, str))):
                yield node
        elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            pending.extend(ast.iter_child_nodes(node))
