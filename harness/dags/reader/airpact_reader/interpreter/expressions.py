"""Evaluates expressions. Where a condition is unknown, the result is either of its outcomes."""

import ast
import functools
from collections.abc import Callable
from typing import Any

from airpact_reader.airflow import authoring
from airpact_reader.interpreter import attributes, branches, calls, members, special
from airpact_reader.python import containers, operations, sets, strings, template_text
from airpact_reader.source import text
from airpact_reader.source.literals import Literal
from airpact_reader.source.positions import Source
from airpact_reader.source.syntax import FunctionNode
from airpact_reader.state.frames import MOST_ITEMS, SIZE_OF_STEP, Call, Frame, Function
from airpact_reader.state.values import (
    MISSING,
    REST,
    Deferred,
    Instance,
    Maybe,
    Set,
    Unknown,
    Unordered,
    either,
    entries_of,
    has_order,
    if_present,
    members_of,
    truth,
)


def evaluate(frame: Frame, node: ast.expr | None) -> object:
    """Two nodes in three are names or constants, so those are taken here without another call."""
    frame.state.steps += 1  # each statement and each loop checks the limit
    if type(node) is ast.Name:
        value = frame.names.get(node.id, MISSING)
        return frame.read(node.id) if value is MISSING or type(value) is Deferred else value
    if type(node) is ast.Constant:
        value = frame.source.constants.get(node, MISSING)
        return _constant(frame.source, node) if value is MISSING else value
    return _EVALUATORS.get(type(node), _unknown)(frame, node)


def _unknown(frame: Frame, node: ast.expr) -> object:
    return Unknown()


def _constant(source: Source, node: ast.Constant) -> object:
    value: object = node.value
    if type(value) is str:
        value = text.written(value, Literal(source, node))
    elif value is not None and type(operations.number(value)) is Unknown:
        return Unknown()
    source.constants[node] = value
    return value


def _call(frame: Frame, node: ast.Call) -> object:
    callee = evaluate(frame, node.func)
    args = _sequence(frame, node.args) if node.args else []
    kwargs: dict[object, object] = {}
    for keyword in node.keywords:
        if keyword.arg:
            kwargs[keyword.arg] = evaluate(frame, keyword.value)
        else:
            kwargs |= entries_of(evaluate(frame, keyword.value))
            frame.state.spend_on(kwargs)
    result = calls.call(callee, Call(frame, node, args, kwargs))
    if type(result) in SIZE_OF_STEP:
        frame.state.spend_on(result)
    return result


def _attribute(frame: Frame, node: ast.Attribute) -> object:
    return members.get(frame, node, evaluate(frame, node.value), node.attr)


def _comparison(frame: Frame, node: ast.Compare) -> object:
    if len(node.ops) > 1:
        return Unknown()
    left, right = evaluate(frame, node.left), evaluate(frame, node.comparators[0])
    if (isinstance(left, str) and "{{" in left) or (isinstance(right, str) and "{{" in right):
        template_text.compared(frame, node, left, right)
    return operations.compare(node.ops[0], left, right)


def _named(frame: Frame, node: ast.NamedExpr) -> object:
    value = evaluate(frame, node.value)
    while frame.outer and frame.outer.function is frame.function:  # out of any comprehension
        frame = frame.outer
    frame.write(node.target.id, value)
    return value


def _yield(frame: Frame, node: ast.Yield | ast.YieldFrom) -> object:
    value = evaluate(frame, node.value)
    if frame.function and frame.function.is_manager and frame.state.at_yield:
        frame.state.at_yield(value)
        return None
    frame.yielded = frame.state.note_new(frame.yielded or [], frame.condition)
    items = [value] if isinstance(node, ast.Yield) else members_of(value)
    containers.extend(frame.state, frame.yielded, items)
    return Unknown()


def as_written(frame: Frame, node: ast.expr) -> str:
    """A string literal, with a hole for each field of an f-string."""
    if isinstance(node, ast.JoinedStr):
        return _f_string(frame, node, lambda frame, field: text.hole("field"))
    return strings.to_text(evaluate(frame, node))


def _field(frame: Frame, node: ast.FormattedValue) -> str:
    value = evaluate(frame, node.value)
    label = node.value.id if type(node.value) is ast.Name else ""
    if node.conversion <= 0 and not node.format_spec:
        return value if isinstance(value, str) else strings.to_text(value, label)
    conversion = chr(node.conversion) if node.conversion > 0 else ""
    spec = strings.to_text(evaluate(frame, node.format_spec) or "")
    return strings.format_value(value, conversion, spec, label)


def _f_string(
    frame: Frame, node: ast.JoinedStr, fill: Callable[[Frame, ast.FormattedValue], str] = _field
) -> str:
    literal, pieces = _pieces(frame.source, node)
    parts: list[str] = []
    for piece in pieces:
        if isinstance(piece, str):
            parts.append(piece)
        else:
            field = fill(frame, piece)
            parts.append(field if text.first_origin(field) else text.placed(field, literal))
    return strings.join(frame.state, parts)


@functools.lru_cache(maxsize=1024)
def _pieces(source: Source, node: ast.JoinedStr) -> tuple[Literal, list[str | ast.FormattedValue]]:
    """An f-string as a literal, and its fields with the texts between them."""
    literal = Literal(source, node)
    pieces: list[str | ast.FormattedValue] = []
    length = 0
    for part in node.values:
        if type(part) is ast.FormattedValue:
            pieces.append(part)
        elif type(part) is ast.Constant and type(part.value) is str:
            pieces.append(text.written(part.value, literal, length))
            length += len(part.value)
    return literal, pieces


def _sequence(frame: Frame, nodes: list[ast.expr]) -> list[object]:
    items: list[object] = []
    for node in nodes:
        if type(node) is ast.Starred:
            items += containers.spread(evaluate(frame, node.value))
            frame.state.spend(len(items) // 8)
        else:
            items.append(evaluate(frame, node))
    return items if len(items) <= MOST_ITEMS else containers.bounded(items)


def _dict(frame: Frame, node: ast.Dict) -> dict[object, object]:
    result: dict[object, object] = {}
    for index, key in enumerate(node.keys):
        value = node.values[index]
        if key is None:
            result = containers.overridden(frame.state, result, entries_of(evaluate(frame, value)))
            frame.state.spend_on(result)
        else:
            containers.store(result, evaluate(frame, key), evaluate(frame, value))
    return frame.state.note_new(result) if frame.state.condition else result


def _list(frame: Frame, node: ast.List) -> list[object]:
    items = _sequence(frame, node.elts)
    return frame.state.note_new(items) if frame.state.condition else items


def _set(frame: Frame, node: ast.Set | ast.SetComp) -> Set:
    if isinstance(node, ast.Set):
        items = _sequence(frame, node.elts)
    else:
        items = _list_comprehension(frame, node)
    return frame.state.note_new(sets.distinct(items))


def _subscript(frame: Frame, node: ast.Subscript) -> object:
    owner = evaluate(frame, node.value)
    if type(cut := node.slice) is ast.Slice:
        bounds = [evaluate(frame, bound) for bound in (cut.lower, cut.upper, cut.step)]
        if template_text.sliced(frame, node, owner, bounds):
            return Unknown()
        frame.state.spend_on(part := containers.get_slice(owner, bounds))
        return frame.state.note_new(part) if isinstance(part, list) else part
    key = evaluate(frame, node.slice)
    if type(owner) is dict and isinstance(key, str) and key in owner:  # as nearly always
        return if_present(found) if type(found := owner[key]) is Maybe else found
    template_text.indexed(frame, node, owner, key)
    if type(owner) is dict and id(owner) in frame.state.default_dicts:
        return containers.get_or_make(Call(frame, node, [], {}), owner, key)
    if type(owner) is Unknown:
        frame.state.spend(len(owner.options))
    elif type(owner) is Instance and special.method(owner, "__getitem__"):
        return special.call(frame, node, "__getitem__", owner, key)
    return containers.get_item(owner, key)


def _binary(frame: Frame, node: ast.BinOp) -> object:
    """A binary operation, without recursion to the left, since a chain of `>>` or `+` can be very
    long."""
    chain = [node]
    while type(chain[-1].left) is ast.BinOp:
        chain.append(chain[-1].left)
    value = evaluate(frame, chain[-1].left)
    while chain:
        link = chain.pop()
        right = evaluate(frame, link.right)
        template_text.calculated(frame, link, value, right)
        own: object = MISSING
        if isinstance(value, special.OPERANDS) or isinstance(right, Instance):
            own = special.binary(frame, link, value, right)
        value = operations.binary(frame.state, link.op, value, right) if own is MISSING else own
    return value


def _unary(frame: Frame, node: ast.UnaryOp) -> object:
    if type(node.op) is ast.Not:
        is_true = holds(frame, node.operand)
        return Unknown() if is_true is None else not is_true
    value = evaluate(frame, node.operand)
    return -value if type(node.op) is ast.USub and isinstance(value, (int, float)) else Unknown()


def _logic(frame: Frame, node: ast.BoolOp) -> object:
    """`and` and `or`: any operand at which the evaluation may stop."""
    possible = []
    outer = frame.state.condition
    for operand in node.values:
        value = evaluate(frame, operand)
        if operand is node.values[-1] or (is_true := truth(value)) is (type(node.op) is ast.Or):
            break
        if is_true is None:
            possible.append(value)
            frame.state.open_condition()
    frame.state.condition = outer
    return either(*possible, value) if possible else value


def holds(frame: Frame, node: ast.expr) -> bool | None:
    """Whether a test is true, or None if that is not known."""
    value = evaluate(frame, node)
    if type(value) is bool:
        return value
    template_text.tested(frame, node, value)
    return truth(value)


def iterable(frame: Frame, node: ast.expr) -> object:
    """The value of an expression that is looped over."""
    value = evaluate(frame, node)
    if type(value) is Instance and special.method(value, "__iter__"):
        made = special.call(frame, node, "__iter__", value)
        return made if isinstance(made, list) else value
    template_text.looped(frame, node, value)
    return value


def _conditional(frame: Frame, node: ast.IfExp) -> object:
    if (is_true := holds(frame, node.test)) is not None:
        return evaluate(frame, node.body if is_true else node.orelse)
    outer = frame.state.condition
    frame.state.open_condition()
    result = either(evaluate(frame, node.body), evaluate(frame, node.orelse))
    frame.state.condition = outer
    return result


def _passes(frame: Frame, tests: list[ast.expr]) -> bool | None:
    """Whether all the conditions of a comprehension's clause hold, or None if that is not known."""
    passes: bool | None = True
    for test in tests:
        is_true = truth(evaluate(frame, test))
        if is_true is False:
            return False
        if is_true is None:
            passes = None
    return passes


def _comprehend(
    frame: Frame, clauses: list[ast.comprehension], element: ast.expr, results: list[object]
) -> list[object]:
    """Adds to `results` the element for each item of the first clause and of those inside it."""
    target, tests, later = clauses[0].target, clauses[0].ifs, clauses[1:]
    source = iterable(frame, clauses[0].iter)
    for item in branches.iterations(frame, source):
        assign(frame, target, item)
        passes = _passes(frame, tests) if tests else True
        if passes is False:
            continue
        if passes is None:
            frame.state.open_condition()  # until the iteration ends
        if later:
            _comprehend(frame, later, element, results)
        else:
            containers.extend(frame.state, results, [evaluate(frame, element)])
    return results if has_order(source) else frame.state.note_new(Unordered(results))


def _list_comprehension(
    frame: Frame, node: ast.ListComp | ast.SetComp | ast.GeneratorExp
) -> list[object]:
    return _comprehend(frame.inner(), node.generators, node.elt, frame.state.note_new([]))


def _dict_comprehension(frame: Frame, node: ast.DictComp) -> object:
    entry = ast.List([node.key, node.value])
    pairs = _comprehend(frame.inner(), node.generators, entry, frame.state.note_new([]))
    return frame.state.note_new(containers.to_dict(pairs))


def assign(frame: Frame, target: ast.expr, value: object) -> None:
    """Stores `value` in what stands to the left of `=`, or after `for` or `as`."""
    if type(target) is ast.Name:
        frame.write(target.id, value)
    elif type(target) is ast.Attribute:
        attributes.put(frame, target, evaluate(frame, target.value), target.attr, value)
    elif type(target) is ast.Subscript:
        owner = evaluate(frame, target.value)
        key = evaluate(frame, target.slice)
        if type(owner) is dict:
            containers.set_item(frame.state, owner, key, value)
        else:
            _set_other_item(frame, target, owner, key, value)
    elif type(target) is ast.Starred:
        assign(frame, target.value, value)
    elif isinstance(target, (ast.Tuple, ast.List)):
        _unpack(frame, target.elts, value)


def _set_other_item(
    frame: Frame, target: ast.Subscript, owner: object, key: object, value: object
) -> None:
    if owner is containers.GLOBALS and isinstance(key, str):
        _override_global(frame, key, value)
    elif isinstance(owner, Unknown):
        authoring.note_change(frame.state, target.value)
    if isinstance(owner, Instance) and special.method(owner, "__setitem__"):
        special.call(frame, target, "__setitem__", owner, key, value)
    else:
        containers.set_item(frame.state, owner, key, value)


def _override_global(frame: Frame, name: str, value: object) -> None:
    """`globals()[name] = value`, as far as the module has that variable already."""
    while frame.outer:
        frame = frame.outer
    if name in frame.names:
        frame.write(name, either(frame.read(name), value))


def _unpack(frame: Frame, targets: list[ast.expr], value: object) -> None:
    items = value if type(value) is tuple else members_of(value)
    if REST in items or len(items) != len(targets) or ast.Starred in map(type, targets):
        items = _shares(targets, value)
    for index, target in enumerate(targets):
        assign(frame, target, items[index])


def _shares(targets: list[ast.expr], value: object) -> list[object]:
    """What each target gets, if one has a star or the value is not known."""
    if isinstance(value, Unknown) and value.options:
        sides = [_shares(targets, option) for option in value.options]
        return [either(*shares) for shares in zip(*sides, strict=True)]
    items = members_of(value)
    star = next((at for at, one in enumerate(targets) if type(one) is ast.Starred), None)
    if REST not in items and has_order(value):
        if star is not None and (end := len(items) - len(targets) + star + 1) >= star:
            return [*items[:star], items[star:end], *items[end:]]
        if len(items) == len(targets):
            return items
    return [containers.part_of(value) for _ in targets]


def function_of(frame: Frame, node: FunctionNode) -> Function:
    """The function that a `def` or a lambda makes, with its defaults evaluated."""
    signature = node.args
    if not (signature.defaults or signature.kw_defaults):
        return Function(node, frame, {})
    positional = reversed([*signature.posonlyargs, *signature.args])
    defaults = [
        *zip(positional, reversed(signature.defaults), strict=False),
        *zip(signature.kwonlyargs, signature.kw_defaults, strict=True),
    ]
    values = {name.arg: evaluate(frame, value) for name, value in defaults if value}
    return Function(node, frame, values)


# A table, since `match` would try each class in turn.
_EVALUATORS: dict[type, Callable[[Frame, Any], object]] = {
    type(None): lambda frame, node: None,
    ast.Attribute: _attribute,
    ast.BinOp: _binary,
    ast.BoolOp: _logic,
    ast.Call: _call,
    ast.Compare: _comparison,
    ast.Dict: _dict,
    ast.DictComp: _dict_comprehension,
    ast.GeneratorExp: _list_comprehension,
    ast.IfExp: _conditional,
    ast.JoinedStr: _f_string,
    ast.Lambda: function_of,
    ast.List: _list,
    ast.ListComp: _list_comprehension,
    ast.NamedExpr: _named,
    ast.Set: _set,
    ast.SetComp: _set,
    ast.Subscript: _subscript,
    ast.Tuple: lambda frame, node: tuple(_sequence(frame, node.elts)),
    ast.UnaryOp: _unary,
    ast.Yield: _yield,
    ast.YieldFrom: _yield,
}
