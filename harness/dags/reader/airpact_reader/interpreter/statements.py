"""Runs statements. Every branch that may be taken is run, and a loop over what is not known runs
once; afterwards a variable is either of the values that it may have."""

import ast
import functools
from collections.abc import Callable
from typing import Any

from airpact_reader.interpreter import (
    branches,
    calls,
    classes,
    expressions,
    fallbacks,
    flags,
    matching,
    modules,
    special,
)
from airpact_reader.interpreter.unseen import unseen_scope
from airpact_reader.python import containers, operations
from airpact_reader.source import syntax
from airpact_reader.state.frames import MOST_STEPS, Call, Flow, Frame, Jumps, TooLongError
from airpact_reader.state.model import Dag, Entered, Group, nodes_in
from airpact_reader.state.values import (
    MISSING,
    Instance,
    Unknown,
    is_open,
)


def run(frame: Frame, body: list[ast.stmt]) -> Flow | None:
    state = frame.state
    for node in body:
        state.steps += 1
        if state.steps > MOST_STEPS:
            raise TooLongError
        runner = _RUNNERS.get(type(node))
        if runner and (flow := runner(frame, node)):
            return flow
    return None


def _assign(frame: Frame, node: ast.Assign) -> None:
    value = expressions.evaluate(frame, node.value)
    for target in node.targets:
        if type(target) is ast.Name:
            frame.write(target.id, value)
        else:
            expressions.assign(frame, target, value)


def _assign_annotated(frame: Frame, node: ast.AnnAssign) -> None:
    if node.value:
        expressions.assign(frame, node.target, expressions.evaluate(frame, node.value))


def _evaluate(frame: Frame, node: ast.Expr) -> None:
    if type(node.value) is not ast.Constant:  # a docstring
        frame.discarded = node.value
        expressions.evaluate(frame, node.value)


def _delete(frame: Frame, node: ast.Delete) -> None:
    for target in node.targets:
        if type(target) is ast.Subscript:
            owner = expressions.evaluate(frame, target.value)
            containers.delete_item(frame.state, owner, expressions.evaluate(frame, target.slice))


def _share(frame: Frame, node: ast.Global | ast.Nonlocal) -> None:
    if frame.outer:
        for name in node.names:
            frame.shared[name] = frame.outer.holder(name)


def _return(frame: Frame, node: ast.Return) -> Flow:
    frame.results.append(expressions.evaluate(frame, node.value))
    frame.left_by = Flow.RETURN
    return Flow.RETURN


def _continue(frame: Frame, node: ast.Continue) -> Flow:
    if frame.state.condition:
        frame.state.jumps.continues.append(branches.snapshot(frame))
    frame.left_by = max(frame.left_by, Flow.CONTINUE)
    return Flow.CONTINUE


def _break(frame: Frame, node: ast.Break) -> Flow:
    frame.state.jumps.breaks.append(branches.snapshot(frame))
    frame.left_by = max(frame.left_by, Flow.BREAK)
    return Flow.BREAK


def _raise(frame: Frame, node: ast.Raise) -> Flow | None:
    """One that seems certain at the top of a module is passed over, and the rest is still read."""
    return Flow.RETURN if frame.function or frame.state.open_branches else None


def _run_if(frame: Frame, node: ast.If) -> Flow | None:
    holds = expressions.holds(frame, node.test)
    if holds is None:
        flag, is_negated = flags.flag_of(frame, node.test)
        if flag is None:
            flag, is_negated = flags.divide(frame, node.test), False
        return _run_any(frame, [node.body, node.orelse], flag, is_negated)
    block = node.body if holds else node.orelse
    return run(frame, block) if block else None


def _run_while(frame: Frame, node: ast.While) -> Flow | None:
    _forget_assigned(frame, node)
    state, jumps = frame.state, Jumps()
    condition, left_by = state.condition, frame.left_by
    outer, state.jumps = state.jumps, jumps
    state.open_loops += 1
    _run_any(frame, [node.body, []])
    state.open_loops -= 1
    state.jumps = outer
    branches.rejoin(frame, jumps.continues)
    branches.end_loop(frame, condition, left_by)
    return _after_loop(frame, node.orelse, jumps)


def _run_match(frame: Frame, node: ast.Match) -> Flow | None:
    blocks = matching.possible_blocks(frame, node)
    return _run_any(frame, blocks) if len(blocks) > 1 else run(frame, blocks[0])


def _run_try(frame: Frame, node: ast.Try) -> Flow | None:
    """The body is taken to run to its end. If it may fail, its fallbacks are other branches."""
    if not (handlers := fallbacks.of(node)):
        flow = run(frame, node.body) or run(frame, node.orelse)
        return run(frame, node.finalbody) or flow
    before, returns = branches.snapshot(frame), len(frame.results)
    flow = run(frame, node.body)
    made = [value for name, value in frame.names.items() if before.get(name, MISSING) is not value]
    has_raised = flow is Flow.RETURN and len(frame.results) == returns
    if has_raised and len(node.handlers) == 1:
        flow = run(frame, handlers[0].body)
    elif has_raised or fallbacks.may_fail(frame, node.body, made + frame.results[returns:]):
        flow = _run_fallbacks(frame, handlers, before, flow or run(frame, node.orelse))
    else:
        flow = flow or run(frame, node.orelse)
    return run(frame, node.finalbody) or flow


def _run_fallbacks(
    frame: Frame, handlers: list[ast.ExceptHandler], before: dict[str, object], flow: Flow | None
) -> Flow | None:
    """Runs handlers from the variables `before` a body that has ended with `flow`."""
    succeeded = {**frame.names}
    frame.names |= before
    frame.names |= {one.name: Unknown(one.name) for one in handlers if one.name}
    other = _run_any(frame, [one.body for one in handlers])
    if flow and other:
        return min(flow, other)
    if flow:
        frame.state.open_condition()
    elif other:
        frame.names |= succeeded
    else:
        last = handlers[0].body[-1]
        fallbacks.merge(frame, succeeded, isinstance(last, (ast.Import, ast.ImportFrom)))
    return None


@functools.lru_cache(maxsize=256)
def _assigned_in(block: ast.stmt) -> list[str]:
    names = (node for node in syntax.nodes_in(block) if isinstance(node, ast.Name))
    return [node.id for node in names if isinstance(node.ctx, ast.Store)]


def _forget_assigned(frame: Frame, block: ast.stmt) -> None:
    """Makes unknown the numbers that a block counts with, since it may run any number of times."""
    for name in _assigned_in(block):
        if isinstance(frame.read(name), int):
            frame.write(name, Unknown())


def _run_any(
    frame: Frame, blocks: list[list[ast.stmt]], flag: object = None, is_negated: bool = False
) -> Flow | None:
    """Runs each branch from the same start, and merges the variables of those that go on. A `flag`
    is what decides between two branches."""
    names, state = frame.names, frame.state
    before = {**names}
    flows, outcomes, going_on = [], [], []
    dag = state.dag
    ids, ids_after = (dag.ids, {**dag.ids}) if dag else ({}, {})
    condition, left_by = state.condition, frame.left_by
    frame.left_by = 0
    state.open_branches += 1
    for side, branch in enumerate(blocks):
        state.open_condition()
        state.spend((len(before) + len(ids)) // 16)
        if dag:  # each branch numbers its decorated tasks as if it were the only one
            dag.ids = {**ids} if side else ids_after
        if side:
            names.clear()
            names |= before
        if flag in frame.choices:
            flags.narrow(frame, flag, side ^ is_negated)
        flows.append(run(frame, branch))
        outcomes.append({**names})
        if flows[-1] is None:
            going_on.append(outcomes[-1])
    if dag:
        dag.ids |= ids_after
    state.open_branches -= 1
    if frame.left_by:  # so what follows may not run either
        state.open_condition()
    else:
        state.condition = condition
    frame.left_by = max(frame.left_by, left_by)
    branches.merge(frame, going_on)
    if flag is not None:
        flags.remember(frame, flag, outcomes[::-1] if is_negated else outcomes)
    return None if None in flows else min(filter(None, flows))


def _run_for(frame: Frame, node: ast.For) -> Flow | None:
    iterable = expressions.iterable(frame, node.iter)
    is_certain = not is_open(iterable)
    if not is_certain:
        _forget_assigned(frame, node)
    state, jumps = frame.state, Jumps()
    outer, state.jumps = state.jumps, jumps
    ending = None
    for item in branches.iterations(frame, iterable):
        expressions.assign(frame, node.target, item)
        flow = run(frame, node.body)
        if jumps.continues:
            branches.rejoin(frame, jumps.continues)
        elif flow and flow is not Flow.CONTINUE:
            if is_certain:
                ending = flow
                break
            state.open_condition()
    state.jumps = outer
    if ending and not jumps.breaks:
        return ending
    return _after_loop(frame, [] if ending else node.orelse, jumps)


def _after_loop(frame: Frame, orelse: list[ast.stmt], jumps: Jumps) -> Flow | None:
    """Runs a loop's `else`, which each `break` passes over."""
    if not jumps.breaks:
        return run(frame, orelse)
    if orelse:
        _run_any(frame, [orelse, []])
    branches.rejoin(frame, jumps.breaks)
    return None


def _run_with(frame: Frame, node: ast.With) -> Flow | None:
    scopes = frame.state.scopes
    depth = len(scopes)
    for item in node.items:
        value = expressions.evaluate(frame, item.context_expr)
        if isinstance(value, (Dag, Group)):
            scopes.append(value)
        elif type(value) is Entered:
            scopes += [scope for scope in value.scopes if scope not in scopes]
            value = value.parts[0]
        elif isinstance(value, Unknown) and (value.is_foreign or value.options):
            scopes.append(unseen_scope(Call(frame, node, [value], {})))
        elif nodes_in(value) and frame.state.dag:
            frame.state.dag.has_hidden_edges = True  # a setup and teardown block
        if item.optional_vars:
            expressions.assign(frame, item.optional_vars, value)
    flow = run(frame, node.body)
    del scopes[depth:]
    return flow


def _augment(frame: Frame, node: ast.AugAssign) -> None:
    left = expressions.evaluate(frame, node.target)
    right = expressions.evaluate(frame, node.value)
    if operations.change_in_place(frame.state, node.op, left, right):
        return
    result = special.binary(frame, node, left, right) if isinstance(left, Instance) else MISSING
    if result is MISSING:
        result = operations.binary(frame.state, node.op, left, right)
    expressions.assign(frame, node.target, result)


def _define_function(frame: Frame, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
    value: object = expressions.function_of(frame, node)
    for decorator in node.decorator_list[::-1]:
        site = Call(frame, node, [value], {})
        value = calls.decorate(expressions.evaluate(frame, decorator), site)
    frame.write(node.name, value)


# A statement of any other class changes nothing that the reader keeps.
_RUNNERS: dict[type, Callable[[Frame, Any], Flow | None]] = {
    ast.AnnAssign: _assign_annotated,
    ast.Assign: _assign,
    ast.AsyncFunctionDef: _define_function,
    ast.AugAssign: _augment,
    ast.Break: _break,
    ast.ClassDef: classes.define,
    ast.Continue: _continue,
    ast.Delete: _delete,
    ast.Expr: _evaluate,
    ast.For: _run_for,
    ast.FunctionDef: _define_function,
    ast.Global: _share,
    ast.If: _run_if,
    ast.Import: modules.run_import,
    ast.ImportFrom: modules.run_import,
    ast.Match: _run_match,
    ast.Nonlocal: _share,
    ast.Raise: _raise,
    ast.Return: _return,
    ast.Try: _run_try,
    ast.While: _run_while,
    ast.With: _run_with,
}
