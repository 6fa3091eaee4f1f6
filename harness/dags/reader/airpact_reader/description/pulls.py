"""The pulls of XComs that a task's function makes, each restated as a template, so that the
harness has one form for all pulls. Only a pull that is certain to be made, and whose arguments are
all written out, counts."""

import ast
from collections.abc import Iterator

from airpact_reader.source import text
from airpact_reader.source.literals import Literal
from airpact_reader.state.frames import Function

_SIMPLE = ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Expr | ast.Return
_CONDITIONAL = ast.IfExp | ast.BoolOp | ast.Lambda | ast.comprehension


def _calls(node: ast.AST, method: str) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "attr", "") == method


def _certain_statements(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in block:
        if isinstance(statement, _SIMPLE):
            yield statement
        elif isinstance(statement, ast.With | ast.Try):
            yield from _certain_statements(statement.body)
        if any(isinstance(node, ast.Return) for node in ast.walk(statement)):
            return


def _certain_pulls(node: ast.AST) -> Iterator[ast.Call]:
    if isinstance(node, ast.Call) and _calls(node, "xcom_pull"):
        yield node
    elif not isinstance(node, _CONDITIONAL):
        for child in ast.iter_child_nodes(node):
            yield from _certain_pulls(child)


def _is_written_out(node: ast.expr) -> bool:
    if isinstance(node, ast.List | ast.Tuple):
        return all(map(_is_written_out, node.elts))
    return isinstance(node, ast.Constant) and isinstance(node.value, str | int | None)


def _names_only_others(pull: ast.Call, task_id: str) -> bool:
    given = pull.args[:1] + [named.value for named in pull.keywords if named.arg == "task_ids"]
    ids = [
        node.value for part in given for node in ast.walk(part) if isinstance(node, ast.Constant)
    ]
    return any(ids) and task_id not in ids


def made_by(body: object, task_id: str) -> Iterator[str]:
    """The pulls in `body`, but for those that may take back a value that it pushed itself."""
    if not isinstance(body, Function):
        return
    source = body.closure.source
    if source.text.find("xcom_pull", *source.span(body.node)) < 0:
        return
    code = body.node.body
    for part in _certain_statements(code) if isinstance(code, list) else [code]:
        for pull in _certain_pulls(part):
            values = [*pull.args, *(named.value for named in pull.keywords)]
            arguments = ", ".join(map(ast.unparse, [*pull.args, *pull.keywords]))
            if not all(map(_is_written_out, values)) or "{" in arguments:
                continue
            pushes = any(_calls(node, "xcom_push") for node in ast.walk(body.node))
            if not pushes or _names_only_others(pull, task_id):
                template = f"{{{{ ti.xcom_pull({arguments}) }}}}"
                yield text.placed(template, Literal(source, pull))
