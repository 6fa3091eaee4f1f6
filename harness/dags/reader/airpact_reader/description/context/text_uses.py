"""What Python does with text that is a template, before or after Airflow renders it."""

import functools
from collections.abc import Iterator

from airpact_reader.airflow import operators
from airpact_reader.description import Json, ranges
from airpact_reader.description.context import flow, operations
from airpact_reader.description.context.accesses import Access, Reach, Use
from airpact_reader.description.context.flow import Code, Reading
from airpact_reader.description.context.paths import SELF, Step, path_of, step_range
from airpact_reader.description.context.shell import selection
from airpact_reader.description.functions import bodies, dropped, parameters, signatures
from airpact_reader.description.functions.callbacks import Callbacks, called_too_soon, is_unseen
from airpact_reader.description.strings.nested import DagString, has_jinja
from airpact_reader.python.strings import REPR, REPR_MARK
from airpact_reader.source import syntax, text
from airpact_reader.source.positions import Range, Source
from airpact_reader.state.frames import FileState, Function
from airpact_reader.state.model import Dag, Task
from airpact_reader.state.values import REST, External, Partial


def _use(stage: str, field: str, template: str, use: Use, where: Range | None) -> Json:
    return {
        "stage": stage,
        "field": field,
        "text": template,
        "segments": ranges.segments(template),
        "kind": use.kind,
        "detail": use.detail,
        "range": ranges.encoded(where),
    }


def _argument_use(
    source: Source, code: Code, access: Access, fields: dict[int, str]
) -> Json | None:
    """What the code does with one of the task's own arguments, if that is a template."""
    value = code.given[access.steps[0].name]
    count = 1
    while count < len(access.steps) and isinstance(value, (dict, Task)):
        members = value.names if isinstance(value, Task) else value
        value = members.get(access.steps[count].name.removeprefix("."))
        count += 1
    if not isinstance(value, str) or id(value) not in fields:
        return None
    path, steps = path_of(access.steps[:count]), access.steps[count:]
    if path[0] == SELF and path in code.reading.settled:  # it is given another value
        return None
    use, step = access.use, steps[0] if steps else access.steps[-1]
    if steps:
        use = Use("member", step.name[1:]) if step.name[0] == "." else Use("key", step.name)
        if hasattr(str, use.detail) and use.kind == "member":
            use = Use("text")
        elif step.if_absent == "handled":
            use = Use("type")
    if use.kind in ("", "call"):
        return None
    if access.reach is Reach.GUARDED and use.kind != "test" and use.kind != "text":
        use = Use("type")
    return _use("running", fields[id(value)], value, use, step_range(source, step))


def _gap(string: str, start: int, end: int) -> Range | None:
    """The code between the literal text on either side of that part of the string."""
    copied = [segment for segment in text.segments(string) if segment[2]]
    before = next((where for _, stop, _, where in copied if stop == start), None)
    after = next((where for begin, _, _, where in copied if begin == end), None)
    if not before:
        return None
    if after and before.file == after.file and before[3:] <= after[1:3]:
        return Range(before.file, *before[3:], *after[1:3])
    return Range(before.file, *before[3:], *before[3:])


def _pasted(task: Task, string: str, field: str) -> Iterator[Json]:
    """The placeholders that were turned into a part of the string."""
    for match in REPR.finditer(string):
        where = _gap(string, *match.span()) or ranges.first(text.cut(string, *match.span()))
        where = where or ranges.first(string) or task.range
        yield _use("pasting", field, "", Use(match[1], match[2]), where)


def _by_hand(task: Task, callbacks: Callbacks) -> Iterator[Json]:
    """The template files that are given to an operator which the code runs itself."""
    for function in (operators.body_of(task) or flow.own_method(task, "execute"), *callbacks):
        if type(function) is not Function:
            continue
        for name, kind in bodies.files_given_by_hand(function):
            where = ranges.first(name) or task.range
            yield _use("by_hand", "", name, Use("file", kind), where)


def _unseen(task: Task, field: str, function: object) -> list[Json]:
    """The task's function or a callback, if it gets the context and cannot be followed at all."""
    if not is_unseen(function):
        return []
    callee = function.callee if isinstance(function, Partial) else function
    name = callee.last if isinstance(callee, External) else getattr(callee, "label", "")
    return [_use("handing_on", field, "", Use("call", name), task.range)]


def _commanding(task: Task, codes: list[tuple[str, Code]], is_pulled: bool) -> list[Json]:
    """What the task puts in a command, and what it pushes that another may put in one."""
    from airpact_reader.description.context.shell import commands

    if type(body := operators.body_of(task)) is Function:
        found = commands.of_function(task, body, codes[0][1].given, is_pulled)
    else:
        found = commands.of_references(task)
    return [_use("commanding", x.field, x.text, Use(x.kind, x.detail), task.range) for x in found]


def _dropped(field: str, found: list[dropped.Dropped]) -> list[Json]:
    return [_use("dropping", field, "", Use(one.kind, one.name), one.range) for one in found]


def _of_callback(task: Task, field: str, callback: object) -> list[Json]:
    uses = _dropped(field, dropped.by_callback(task, callback))
    if not uses and (misfit := signatures.misfit_of(callback)):
        uses = [_use("calling_back", field, "", Use(misfit.kind, misfit.parameter), misfit.range)]
    return _unseen(task, field, callback) + uses


def _withheld(function: Function) -> Iterator[Json]:
    for one in parameters.withheld(function):
        where = step_range(function.closure.source, Step(one.arg, one, "raises"))
        yield _use("calling_back", parameters.DATE_FUNCTION, "", Use("withheld", one.arg), where)


def of_task(
    task: Task,
    strings: list[DagString],
    callbacks: Callbacks,
    codes: list[tuple[str, Code]],
    state: FileState,
) -> list[Json]:
    """The task's `text_uses`."""
    uses: list[Json] = []
    if codes:
        uses += _by_hand(task, callbacks)
        # By identity: an equal string may be in a field that is not rendered.
        templates = {
            id(x.text): x.field for x in strings if x.role == "template" and has_jinja(x.text)
        }
        for field, code in codes:
            uses += _in_code(field, code, templates)
    body = operators.body_of(task)
    if task in (traced := selection.of(task.dag or state)):
        uses += _commanding(task, codes, traced[task])
    if type(body) is Function:
        if not operators.own_classes(task):  # one of those may run what the function returns
            uses += _dropped("", dropped.by_function(body))
    elif body is not None:
        uses += _unseen(task, "", body)
    if codes and (function := parameters.date_function(task)):
        uses += _withheld(function)
    for callback, field in callbacks.items():
        uses += _of_callback(task, field, callback)
    for string in strings:
        if REPR_MARK in string.text and string.role == "template":
            uses += _pasted(task, string.text, string.field)
    for name, value in task.arguments.items():
        if isinstance(value, str) and REPR_MARK in value and isinstance(name, str):
            uses += _pasted(task, value, name)
    return uses


@functools.lru_cache(maxsize=256)
def _uses_by_key(code: Reading) -> dict[str, list[tuple[Source, Access]]]:
    """The accesses that do more with an argument, or with an attribute, than hand it on."""
    found: dict[str, list[tuple[Source, Access]]] = {}
    for source, access in code.accesses:
        key = access.steps[0].name
        if access.use.kind or len(access.steps) > (2 if key == SELF else 1):
            found.setdefault(key, []).append((source, access))
    return found


def _in_code(field: str, code: Code, templates: dict[int, str]) -> list[Json]:
    """What the code does with the context, and with those of its arguments that are templates."""
    reading, given = code
    uses = []
    for source, call in reading.unfollowed:
        use = Use("call", syntax.name_of(call.func))
        uses.append(_use("handing_on", field, "", use, source.range(call)))
    for one in operations.of(reading) if reading.accesses and REST not in given else ():
        if one.key not in given:
            uses.append(_use("operating", field, one.text, Use(one.kind, one.detail), one.range))
    for key, accesses in _uses_by_key(reading).items() if templates else ():
        if flow.may_hold_template(given.get(key)):
            found = [_argument_use(source, code, access, templates) for source, access in accesses]
            uses += filter(None, found)
    return uses


def of_dag(dag: Dag, state: FileState) -> list[Json]:
    """The DAG's `text_uses`. What a file does outside any DAG goes with its first."""
    uses = [
        _use("parsing", "", work.text, Use(work.kind, work.detail), work.range)
        | {"guarded": work.is_guarded}
        for work in state.text_work
        if (work.dag or state.dags[0]) is dag
    ]
    if state.dags and dag is state.dags[0]:
        for field, name, where in called_too_soon(state):
            uses.append(_use("calling_back", field, "", Use("called", name), where))
    return uses
