"""Runs statements. Every branch that may be taken is run, and a loop over what is not known runs
once; afterwards a variable is either of the values that it may have."""

import ast
import functools
from collections.abc import Callable
from typing import Any

from airpact_reader.airflow import authoring
from airpact_reader.interpreter import (
    attributes,
    branches,
    calls,
    classes,
    expressions,
    fallbacks,
    flags,
    loops,
    managers,
    matching,
    modules,
    special,
)
from airpact_reader.python import containers, operations
from airpact_reader.state import effort
from airpact_reader.state.frames import MOST_STEPS, Call, Flow, Frame, Jumps, TooLongError
from airpact_reader.state.model import Dag, Group
from airpact_reader.state.values import MISSING, Unknown, is_open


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
        elif type(target) is ast.Attribute:
            attributes.delete(frame.state, expressions.evaluate(frame, target.value), target.attr)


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
    state = frame.state
    if state.tried_under == state.open_branches:
        state.has_raised = True
        state.open_condition()
    return Flow.RETURN if frame.function or state.open_branches else None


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
    """It is followed for as long as it is certain to go on. One more turn stands for the rest."""
    state, jumps = frame.state, Jumps()
    condition, left_by = state.condition, frame.left_by
    outer, state.jumps = state.jumps, jumps
    frame.left_by = 0
    is_over, ending = _run_certain_turns(frame, node, jumps)
    state.jumps = outer
    branches.end_loop(frame, condition, left_by)
    if is_over:
        return _after_loop(frame, node, jumps, ending)
    loops.forget_progress(frame, node)
    return _run_loop(frame, node, Unknown(), jumps)


def _run_certain_turns(frame: Frame, node: ast.While, jumps: Jumps) -> tuple[bool, Flow | None]:
    """Gives whether the loop is over, and the jump that ended it."""
    state = frame.state
    since, condition = effort.start(state), state.condition
    turns = 0 if node in state.endless else loops.most_turns(node)
    while (holds := expressions.holds(frame, node.test)) and turns:
        flow = run(frame, node.body)
        if jumps.continues:
            branches.rejoin(frame, jumps.continues)
        elif flow and flow is not Flow.CONTINUE:
            return True, flow
        if frame.left_by > Flow.CONTINUE:
            return False, None
        turns = 0 if effort.ends_loop(state, since) else turns - 1
        state.condition, frame.left_by = condition, 0
    if holds:
        state.endless.add(node)
    return holds is False, None


def _run_match(frame: Frame, node: ast.Match) -> Flow | None:
    blocks = matching.possible_blocks(frame, node)
    return _run_any(frame, blocks) if len(blocks) > 1 else run(frame, blocks[0])


def _run_try(frame: Frame, node: ast.Try) -> Flow | None:
    """The body is taken to run to its end. If it may fail, its fallbacks are other branches."""
    if not (going_on := fallbacks.going_on(node)):
        flow = run(frame, node.body) or run(frame, node.orelse)
        return run(frame, node.finalbody) or flow
    before, returns = branches.snapshot(frame), len(frame.results)
    flow, may_have_raised = _attempt(frame, node.body)
    has_raised = flow is Flow.RETURN and len(frame.results) == returns
    handlers = going_on
    if not (has_raised or may_have_raised):
        handlers = fallbacks.of(node, bool(flow))
        if handlers and not fallbacks.may_fail(frame, node.body, before, returns):
            handlers = []
    if has_raised and len(node.handlers) == 1:
        flow = run(frame, handlers[0].body)
    elif handlers:
        flow = _run_fallbacks(frame, handlers, before, flow or run(frame, node.orelse))
    else:
        flow = flow or run(frame, node.orelse)
    return run(frame, node.finalbody) or flow


def _attempt(frame: Frame, body: list[ast.stmt]) -> tuple[Flow | None, bool]:
    """Runs the body of a `try`. Also gives whether it, or what it calls, came to a `raise`."""
    state = frame.state
    outer, condition = (state.tried_under, state.has_raised), state.condition
    state.tried_under, state.has_raised = state.open_branches, False
    flow = run(frame, body)
    has_raised = state.has_raised
    state.tried_under, state.has_raised = outer
    if has_raised and not frame.left_by:
        state.condition = condition
    return flow, has_raised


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
    condition, left_by, depth = state.condition, frame.left_by, len(state.scopes)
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
    if len(state.scopes) > depth:
        authoring.doubt_prefixes(state.scopes[depth:])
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
    return _run_loop(frame, node, expressions.iterable(frame, node.iter), Jumps())


def _run_loop(
    frame: Frame, node: ast.For | ast.While, iterable: object, jumps: Jumps
) -> Flow | None:
    is_certain = not is_open(iterable)
    if not is_certain:
        loops.forget_counters(frame, node)
    state = frame.state
    outer, state.jumps = state.jumps, jumps
    ending = None
    for item in branches.iterations(frame, iterable):
        if type(node) is ast.For:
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
    return _after_loop(frame, node, jumps, ending)


def _after_loop(
    frame: Frame, node: ast.For | ast.While, jumps: Jumps, ending: Flow | None
) -> Flow | None:
    """Runs a loop's `else`, which each `break` passes over, as does the jump that ended it."""
    if not jumps.breaks:
        return ending or run(frame, node.orelse)
    if node.orelse and not ending:
        _run_any(frame, [node.orelse, []])
    branches.rejoin(frame, jumps.breaks)
    return None


@functools.lru_cache(maxsize=256)
def _inside(node: ast.With, is_tried: bool) -> list[ast.stmt]:
    """What runs inside the first manager of a `with`, and in a `try` if that ignores errors."""
    body = node.body
    if len(node.items) > 1:
        body = [ast.copy_location(ast.With(node.items[1:], body), node)]
    if is_tried:
        return [ast.Try(body, [ast.ExceptHandler(None, None, [ast.Pass()])], [], [])]
    return body


def _run_with(frame: Frame, node: ast.With) -> Flow | None:
    state, item = frame.state, node.items[0]
    manager = expressions.evaluate(frame, item.context_expr)
    returns, condition, flow = len(frame.results), state.condition, None

    def block(value: object) -> None:
        nonlocal condition, flow
        if item.optional_vars:
            expressions.assign(frame, item.optional_vars, value)
        flow = run(frame, _inside(node, manager is managers.SUPPRESS))
        condition = state.condition

    managers.run_around(Call(frame, node, [], {}), manager, block)
    state.condition = condition
    has_raised = flow is Flow.RETURN and len(frame.results) == returns
    return None if has_raised and not isinstance(manager, (Dag, Group)) else flow  # it may catch


def _augment(frame: Frame, node: ast.AugAssign) -> None:
    left = expressions.evaluate(frame, node.target)
    right = expressions.evaluate(frame, node.value)
    if operations.change_in_place(frame.state, node.op, left, right):
        return
    is_object = isinstance(left, special.OPERANDS)
    result = special.binary(frame, node, left, right) if is_object else MISSING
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
