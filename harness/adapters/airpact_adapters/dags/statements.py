"""Runs statements. Every branch that may be taken is run, and a loop over what is not known runs
once; afterwards a variable is either of the values that it may have."""

import ast
import enum
import functools
from collections.abc import Iterator

from airpact_adapters.dags import calls, containers, expressions, members, modules, operations
from airpact_adapters.dags.frames import Call, Frame
from airpact_adapters.dags.model import Dag, Group, nodes_in
from airpact_adapters.dags.values import (
    REST,
    Class,
    Function,
    Unknown,
    either,
    is_open,
    items_of,
    truth,
)


class Flow(enum.Enum):
    NEXT = enum.auto()
    CONTINUE = enum.auto()
    BREAK = enum.auto()
    RETURN = enum.auto()


def run(frame: Frame, body: list[ast.stmt]) -> Flow:
    for node in body:
        frame.reading.spend(1)
        flow = _run_block(frame, node) or _run_simple(frame, node)
        if flow is not Flow.NEXT:
            return flow
    return Flow.NEXT


def _run_simple(frame: Frame, node: ast.stmt) -> Flow:
    match node:
        case ast.Assign():
            value = expressions.evaluate(frame, node.value)
            for target in node.targets:
                assign(frame, target, value)
        case ast.Expr():
            expressions.evaluate(frame, node.value)
        case ast.Import() | ast.ImportFrom():
            modules.run_import(frame, node)
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            frame.write(node.name, _decorate(frame, node, function_of(frame, node)))
        case ast.ClassDef():
            _define_class(frame, node)
        case ast.AnnAssign() if node.value:
            assign(frame, node.target, expressions.evaluate(frame, node.value))
        case ast.AugAssign():
            _augment(frame, node)
        case ast.Global() | ast.Nonlocal() if frame.outer:
            for name in node.names:
                frame.shared[name] = frame.outer.holder(name)
        case ast.Return():
            frame.results.append(expressions.evaluate(frame, node.value))
            return Flow.RETURN
        case ast.Raise() if frame.function or frame.reading.doubts:
            return Flow.RETURN
        case ast.Break() | ast.Continue():
            return Flow.BREAK if isinstance(node, ast.Break) else Flow.CONTINUE
    return Flow.NEXT


def _run_block(frame: Frame, node: ast.stmt) -> Flow | None:
    match node:
        case ast.With():
            return _run_with(frame, node)
        case ast.If():
            holds = truth(expressions.evaluate(frame, node.test))
            if holds is None:
                return _run_any(frame, [node.body, node.orelse])
            return run(frame, node.body if holds else node.orelse)
        case ast.For():
            return _run_for(frame, node)
        case ast.While():
            _forget_assigned(frame, node)
            frame.reading.repeats += 1
            _run_any(frame, [node.body, []])
            frame.reading.repeats -= 1
            return run(frame, node.orelse)
        case ast.Try():
            return run(frame, [*node.body, *node.orelse, *node.finalbody])
        case ast.Match():
            _forget_assigned(frame, node)
            return _run_any(frame, [*(case.body for case in node.cases), []])
    return None


def _forget_assigned(frame: Frame, block: ast.stmt) -> None:
    """Numbers that a block counts with are no longer known once it may have run."""
    for node in ast.walk(block):
        is_assigned = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        if isinstance(node, ast.Name) and is_assigned and isinstance(frame.read(node.id), int):
            frame.write(node.id, Unknown())


def _run_any(frame: Frame, branches: list[list[ast.stmt]]) -> Flow:
    """Runs each branch from the same start, and merges the variables of those that go on."""
    before = dict(frame.names)
    outcomes = []
    dag = frame.reading.dag
    ids, ids_after = (dag.ids, dict(dag.ids)) if dag else ({}, {})
    frame.reading.doubts += 1
    for branch in branches:
        frame.reading.spend((len(before) + len(ids)) // 16)
        if dag:  # each branch numbers its decorated tasks as if it were the only one
            dag.ids = ids_after if branch is branches[0] else dict(ids)
        frame.names.clear()
        frame.names.update(before)
        outcomes.append((run(frame, branch), dict(frame.names)))
    if dag:
        dag.ids = dag.ids | ids_after
    frame.reading.doubts -= 1
    flow = min((flow for flow, _ in outcomes), key=lambda flow: flow.value)
    _merge(frame, [names for ending, names in outcomes if ending is not Flow.RETURN])
    return flow


def _merge(frame: Frame, outcomes: list[dict[str, object]]) -> None:
    merged: dict[str, object] = {}
    for names in outcomes:
        for name, value in names.items():
            earlier = merged.setdefault(name, value)
            if earlier is not value:
                merged[name] = _either_definition(earlier, value)
    frame.names.update(merged)


def _either_definition(first: object, second: object) -> object:
    """A name imported from one place or another, by Airflow's version, is the same thing."""
    name = getattr(first, "last", None)
    return first if name and name == getattr(second, "last", None) else either(first, second)


def turns(frame: Frame, target: ast.expr, iterable: object) -> Iterator[None]:
    """Assigns each item to `target`. One turn stands for all the items that are not known."""
    items = items_of(iterable)
    for item in items:
        if item is not REST:
            assign(frame, target, item)
            yield
    if is_open(items):
        before = dict(frame.names)
        assign(frame, target, containers.part_of(iterable))
        frame.reading.repeats += 1
        frame.reading.doubts += 1
        try:
            yield
        finally:
            frame.reading.repeats -= 1
            frame.reading.doubts -= 1
        # Text that the loop works on, as by replacing placeholders, is taken as it leaves it.
        untouched = {name: value for name, value in before.items() if not isinstance(value, str)}
        _merge(frame, [untouched, dict(frame.names)])


def _run_for(frame: Frame, node: ast.For) -> Flow:
    iterable = expressions.evaluate(frame, node.iter)
    is_certain = not is_open(iterable)
    if not is_certain:
        _forget_assigned(frame, node)
    for _ in turns(frame, node.target, iterable):
        flow = run(frame, node.body)
        if is_certain and flow in (Flow.BREAK, Flow.RETURN):
            return Flow.NEXT if flow is Flow.BREAK else flow
    return run(frame, node.orelse)


def _run_with(frame: Frame, node: ast.With) -> Flow:
    scopes = frame.reading.scopes
    depth = len(scopes)
    for item in node.items:
        value = expressions.evaluate(frame, item.context_expr)
        if isinstance(value, Dag | Group):
            scopes.append(value)
        elif isinstance(value, Unknown) and (value.is_foreign or value.options):
            scopes.append(calls.unseen_scope(Call(frame, node, [value], {})))
        elif nodes_in(value) and frame.reading.dag:
            frame.reading.dag.has_hidden_edges = True  # a setup and teardown block
        if item.optional_vars:
            assign(frame, item.optional_vars, value)
    flow = run(frame, node.body)
    del scopes[depth:]
    return flow


def assign(frame: Frame, target: ast.expr, value: object) -> None:
    evaluate = functools.partial(expressions.evaluate, frame)
    match target:
        case ast.Name():
            frame.write(target.id, value)
        case ast.Attribute():
            members.put(frame.reading, evaluate(target.value), target.attr, value)
        case ast.Subscript():
            containers.set_item(
                frame.reading, evaluate(target.value), evaluate(target.slice), value
            )
        case ast.Starred():
            assign(frame, target.value, value)
        case ast.Tuple() | ast.List():
            items = items_of(value)
            has_star = any(isinstance(part, ast.Starred) for part in target.elts)
            if is_open(items) or len(items) != len(target.elts) or has_star:
                items = [containers.part_of(value) for _ in target.elts]
            for part, item in zip(target.elts, items, strict=True):
                assign(frame, part, item)


def _augment(frame: Frame, node: ast.AugAssign) -> None:
    left = expressions.evaluate(frame, node.target)
    right = expressions.evaluate(frame, node.value)
    if isinstance(left, list) and isinstance(node.op, ast.Add):
        containers.extend(frame.reading, left, items_of(right))
    else:
        assign(frame, node.target, operations.binary(frame.reading, node.op, left, right))


def function_of(
    frame: Frame, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
) -> Function:
    signature = node.args
    positional = reversed([*signature.posonlyargs, *signature.args])
    defaults = [
        *zip(positional, reversed(signature.defaults), strict=False),
        *zip(signature.kwonlyargs, signature.kw_defaults, strict=True),
    ]
    values = {name.arg: expressions.evaluate(frame, value) for name, value in defaults if value}
    return Function(node, frame, values)


def _decorate(frame: Frame, node: ast.FunctionDef | ast.AsyncFunctionDef, value: object) -> object:
    for decorator in reversed(node.decorator_list):
        value = calls.decorate(
            expressions.evaluate(frame, decorator), Call(frame, node, [value], {})
        )
    return value


def _define_class(frame: Frame, node: ast.ClassDef) -> None:
    inner = frame.inner()
    run(inner, node.body)
    defined = Class(node, [expressions.evaluate(frame, base) for base in node.bases], inner.names)
    for member in inner.names.values():
        if isinstance(member, Function) and member.closure is inner:
            member.owner, member.closure = defined, frame
    frame.write(node.name, defined)
