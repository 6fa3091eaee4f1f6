"""The shell commands that a task's function returns or runs, and the values that it pushes,
restated as templates. Each has a tag for what it gets of the run's conf, params, id and XComs."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from airpact_reader.description.context.paths import Path
from airpact_reader.description.context.shell import known_calls, pastes, pieces
from airpact_reader.description.context.shell.pieces import IN_LIST, UNKNOWN_TEXT, Paste, Pieces
from airpact_reader.description.strings.nested import has_jinja
from airpact_reader.patterns import lazy
from airpact_reader.source import text
from airpact_reader.source.literals import Literal
from airpact_reader.state.frames import Function
from airpact_reader.state.model import Output, Task
from airpact_reader.state.values import REST, Placeholder, entries_of

# What whoever triggers a run chooses, in a path whose steps are joined by line feeds.
_CHOSEN = lazy(
    r"(params|(?:(?:ti|task_instance)\n\.)?dag_run\n\.conf)(?:\n(.*)(?s:.*))?"
    r"|(?:(?:dag_run|ti|task_instance)\n\.)?run_id"
)
_PLAIN = lazy(r"[\w :/-][\w .:/-]*", re.ASCII)
_EACH = " | list"  # the step from a list to the items that a mapped task's instances get
_ONE_OF_SEVERAL = "[item]\n"  # stands among the keys of an XCom for a place in a list
_EXCEPT = "[except]\n"  # stands there before a key of a spread dict that has another value
_NO_BRACES = str.maketrans("{}", "__")
_MOST_VALUES = 4  # of those in one list


class Command(NamedTuple):
    """One command, or one part of an XCom. docs/reader.md lists the kinds and the details."""

    field: str
    text: str
    kind: str
    detail: str


class _Mapped(NamedTuple):
    """An argument of `expand` or `expand_kwargs`."""

    values: object


def _with_key(owner: str, key: str, node: ast.AST) -> str:
    """The read of a key in Jinja. It keeps a simple default, since a fix will quote it."""
    if not _PLAIN.fullmatch(key):
        return owner
    if not (isinstance(node, ast.Call) and node.args and getattr(node.args[0], "value", "") == key):
        return f"{owner}['{key}']"
    constants = [one.value for one in node.args if isinstance(one, ast.Constant)]
    arguments = [repr(one) for one in constants if one == "" or _PLAIN.fullmatch(str(one))]
    return f"{owner}.get({', '.join(arguments)})"


def _tag(code: str, paste: Paste) -> str:
    return text.placed(f"{{{{ {code} }}}}", Literal(*paste.place))


def _pull(task_id: str, key: str, *steps: str) -> str:
    """A tag for that part of an XCom. An attribute of one is not known."""
    if not all(step in (pieces.INDEX, _EACH) or _PLAIN.fullmatch(step) for step in steps):
        return UNKNOWN_TEXT
    members = "".join(f"['{step}']" if _PLAIN.fullmatch(step) else step for step in steps)
    return f"{{{{ ti.xcom_pull({task_id!r}, key={key!r}){members} }}}}"


def _parts_at(value: object, steps: Path) -> Iterator[tuple[object, Path]]:
    """What the steps may lead to in an argument, each with the steps that are left to take."""
    if isinstance(value, _Mapped) and isinstance(value.values, Output):
        yield value.values, steps or (_EACH,)
    elif isinstance(value, _Mapped):
        for item in value.values if isinstance(value.values, list) else ():
            yield from _parts_at(item, steps)
    elif isinstance(value, dict) and steps:
        yield from _parts_at(value.get(steps[0]), steps[1:])
    elif isinstance(value, Output) or not steps:
        yield value, steps


def _argument(value: object, steps: Path, paste: Paste) -> str:
    """One that is a template is pasted as it is. Empty for one that has no tag."""
    if isinstance(value, Output):
        return _pull(value.task.id, value.key, *steps)
    if isinstance(value, Placeholder) and value.label.startswith("params."):
        key = value.label.removeprefix("params.")
        return _tag(_with_key("params", key, paste.place.node), paste)
    return value if isinstance(value, str) and has_jinja(value) else ""


def _restated(paste: Paste, given: dict[object, object]) -> str:
    path = paste.path
    if path[:1] == (known_calls.PULLED,):
        return _pull(*path[1:])
    is_given = bool(path) and path[0] in given
    if not is_given and (chosen := _CHOSEN.fullmatch("\n".join(path))):
        owner = "params" if chosen[1] == "params" else "dag_run.conf"
        code = _with_key(owner, chosen[2] or "", paste.place.node) if chosen[1] else "run_id"
        is_indexed = path[-2:] == (chosen[2], pieces.INDEX)
        return _tag(code + pieces.INDEX if is_indexed else code, paste)
    parts = _parts_at(given if is_given else given.get(REST), path)
    tags = [tag for value, steps in parts if (tag := _argument(value, steps, paste))]
    return text.join(tags[:_MOST_VALUES]) or UNKNOWN_TEXT


def _template(value: Pieces, given: dict[object, object], is_quoted: bool) -> str:
    """With tags for the values that are quoted, or else for the others. The function's own text
    loses its braces, for its Jinja is among the task's strings."""
    parts = []
    for piece in pieces.as_text(value):
        if isinstance(piece, str):
            parts.append(piece.translate(_NO_BRACES))
        elif isinstance(piece, Paste):
            parts.append(_restated(piece, given) if piece.is_quoted == is_quoted else UNKNOWN_TEXT)
    return text.join([*parts, "\n"])  # so that it never ends like a file's name


def _commands(field: str, script: Pieces, given: dict[object, object]) -> Iterator[Command]:
    """One for the values that are pasted as they are, and one for those that are quoted."""
    for is_quoted in sorted({paste.is_quoted for paste in pieces.pastes_in(script)}):
        command = _template(script, given, is_quoted)
        yield Command(field, command, "returned" if field else "run", "quoted" if is_quoted else "")


def _pushed(keys: str, value: Pieces, given: dict[object, object]) -> Iterator[Command]:
    """Each text in a value that those keys lead to."""
    if not pieces.is_collection(value):
        yield Command("", _template(value, given, False), "pushed", keys)
        return
    later: set[pieces.Key] = set()
    entries = pieces.entries(value)
    for key, one in reversed(entries):
        if key == IN_LIST:  # where an index takes more than a character
            place = _ONE_OF_SEVERAL if len(entries) > 1 else ""
            yield from _pushed(keys + place, [UNKNOWN_TEXT, *one], given)
        elif key == pieces.SPREAD:
            replaced = "".join(f"{_EXCEPT}{other.name}\n" for other in sorted(later))
            yield from _pushed(keys + replaced, one, given)
        elif key not in later:
            later.add(key)
            yield from _pushed(f"{keys}{key.name}\n", one, given)


def of_function(
    task: Task, function: Function, given: dict[object, object], with_xcoms: bool
) -> list[Command]:
    """Those with a tag."""
    pasted = pastes.of(function)
    mapped = entries_of(task.mapped.get("op_kwargs")) if task.body else {}
    given = given | {name: _Mapped(values) for name, values in mapped.items()}
    found: list[Command] = []
    for result in pasted.results:
        if task.body_field == "bash_command":
            found += _commands(task.body_field, result, given)
        elif task.body_field == "cmds" and (script := known_calls.script_among(result)):
            found += _commands(task.body_field, script, given)
    for script in pasted.scripts:
        found += _commands("", script, given)
    for key, value in pasted.pushed if with_xcoms else ():
        found += _pushed(key + "\n", value, given)
    return [one for one in found if has_jinja(one.text)]


def of_references(task: Task) -> list[Command]:
    """Each XComArg that is the task's `bash_command`, or that it is mapped over."""
    field = "bash_command"
    given = task.names | {name: _Mapped(values) for name, values in task.mapped.items()}
    return [
        Command(field, _pull(value.task.id, value.key, *steps), "pulled", "")
        for value, steps in _parts_at(given if field in given else given.get(REST), (field,))
        if isinstance(value, Output)
    ]
