"""Context managers: what entering one opens, and what leaving it does."""

import functools
from collections.abc import Callable

from airpact_reader.airflow import authoring
from airpact_reader.interpreter import special
from airpact_reader.interpreter.unseen import unseen_scope
from airpact_reader.state.frames import Call, FileState, Native
from airpact_reader.state.model import Dag, Group, Suspended, nodes_in
from airpact_reader.state.values import MISSING, External, Instance, Partial, Unknown, either

SUPPRESS = Unknown("suppress")  # what contextlib.suppress() gives

Block = Callable[[object], None]  # runs a `with` block, given the value after `as`
_Yield = tuple[object, list[Dag | Group]]  # a value, and the scopes that were open around it


def run_around(site: Call, manager: object, block: Block) -> None:
    """Runs the block inside the manager."""
    scopes = site.state.scopes
    depth = len(scopes)
    if type(manager) is not Suspended:
        block(_enter(site, manager))
        _leave(site, manager)
    elif yields := _run_generator(site.state, manager, block):
        block(_reopen(site, yields))
    del scopes[depth:]


def _call_method(site: Call, manager: object, name: str, *args: object) -> object:
    """Calls the team's method of that name or an ExitStack's, or else gives MISSING."""
    if type(manager) is Instance and type(own := manager.names.get(name)) is Native:
        return own.run(site)
    return special.call(site.frame, site.node, name, manager, *args)


def _enter(site: Call, manager: object) -> object:
    """Gives the value after `as`."""
    state = site.state
    if type(manager) is Suspended:
        return _reopen(site, _run_generator(state, manager, None))
    if (value := _call_method(site, manager, "__enter__")) is not MISSING:
        return value
    if isinstance(manager, (Dag, Group)):
        state.scopes.append(manager)
    elif isinstance(manager, Unknown) and (manager.is_foreign or manager.options):
        state.scopes.append(unseen_scope(site))
        if any(type(one) is Suspended or type(one) is Instance for one in manager.options):
            state.note_hidden_tasks()
    elif nodes_in(manager) and state.dag:
        state.dag.has_hidden_edges = True  # a setup and teardown block
    return manager


def _leave(site: Call, manager: object) -> None:
    _call_method(site, manager, "__exit__", None, None, None)


def _run_generator(state: FileState, manager: Suspended, block: Block | None) -> list[_Yield]:
    """Runs a function under @contextmanager, with the block in place of a `yield` that is certain.
    Gives what it yielded, if the block is still to be run."""
    branches, depth, calls = state.open_branches, len(state.scopes), len(state.calls)
    yields: list[_Yield] = []
    has_run = False

    def at_yield(value: object) -> None:
        nonlocal has_run
        if block and not (yields or has_run) and state.open_branches == branches:
            has_run = True
            _outside_calls(state, calls, functools.partial(block, value))
        else:
            yields.append((value, state.scopes[depth:]))

    outer, state.at_yield = state.at_yield, at_yield
    manager.run()
    state.at_yield = outer
    return [] if has_run else yields or [(Unknown(), [])]


def _outside_calls(state: FileState, count: int, run: Callable[[], None]) -> None:
    """Runs code that belongs to the caller of all but the first `count` calls."""
    calls, sites = state.calls[count:], state.call_sites[count:]
    del state.calls[count:], state.call_sites[count:]
    run()
    state.calls += calls
    state.call_sites += sites


def _reopen(site: Call, yields: list[_Yield]) -> object:
    """Goes back to a generator's `yield`, after it has been run to its end."""
    state = site.state
    values, scopes = zip(*yields, strict=True)
    state.scopes += scopes[0] if all(one == scopes[0] for one in scopes) else [unseen_scope(site)]
    if state.dag and any(
        isinstance(value, (list, dict)) or type(value) is Instance for value in values
    ):
        state.dag.has_hidden_edges = True  # its end may join what the block puts there
    return either(*values)


def _exit_stack(site: Call) -> Instance:
    exits: list[Callable[[Call], object]] = []

    def enter_context(later: Call) -> object:
        scopes, manager = later.state.scopes, later.argument(0, "cm")
        depth = len(scopes)
        value = _enter(later, manager)
        later.state.entered += (opened := scopes[depth:])
        exits.extend(functools.partial(authoring.leave_scope, scope) for scope in opened)
        exits.append(lambda end: _leave(end, manager))
        return value

    def callback(later: Call) -> object:
        bound = Partial(later.argument(0), tuple(later.args[1:]), later.kwargs)
        exits.append(lambda end: end.again().invoke(bound))
        return bound.callee

    def close(end: Call) -> None:
        while exits:
            exits.pop()(end)

    stack = Instance(External("contextlib.ExitStack"))
    stack.names = {
        "__enter__": Native(lambda _: stack),
        "enter_context": Native(enter_context),
        "callback": Native(callback),
        **dict.fromkeys(("close", "__exit__"), Native(close)),
    }
    return stack


FUNCTIONS: dict[str, Callable[[Call], object]] = {
    "contextlib.ExitStack": _exit_stack,
    "contextlib.suppress": lambda _: SUPPRESS,
}
