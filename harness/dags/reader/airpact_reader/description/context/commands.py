"""The commands that a function under @task.bash returns, restated as templates. Each has a tag
for what the function pastes into it of the run's conf, its params and its id."""

import ast
import re

from airpact_reader.description.context import pastes
from airpact_reader.description.context.pastes import Paste
from airpact_reader.description.strings.nested import has_jinja
from airpact_reader.patterns import lazy
from airpact_reader.source import text
from airpact_reader.source.literals import Literal
from airpact_reader.state.frames import Function
from airpact_reader.state.values import Placeholder

# What whoever triggers a run chooses, in a path whose steps are joined by line feeds.
_CHOSEN = lazy(
    r"(params|(?:(?:ti|task_instance)\n\.)?dag_run\n\.conf)(?:\n(.*)(?s:.*))?"
    r"|(?:(?:dag_run|ti|task_instance)\n\.)?run_id"
)
_PLAIN = lazy(r"[\w :/-][\w .:/-]*", re.ASCII)
_NO_BRACES = str.maketrans("{}", "__")


def _with_key(owner: str, key: str, node: ast.expr) -> str:
    """The read of a key in Jinja. It keeps a simple default, since a fix will quote it."""
    if not _PLAIN.fullmatch(key):
        return owner
    if not (isinstance(node, ast.Call) and node.args and getattr(node.args[0], "value", "") == key):
        return f"{owner}['{key}']"
    constants = [one.value for one in node.args if isinstance(one, ast.Constant)]
    arguments = [repr(one) for one in constants if one == "" or _PLAIN.fullmatch(str(one))]
    return f"{owner}.get({', '.join(arguments)})"


def _restated(paste: Paste, function: Function, given: dict[object, object]) -> str:
    code = ""
    if paste.path and paste.path[0] in given:
        value: object = given
        for step in paste.path:
            value = value.get(step) if isinstance(value, dict) else None
        if isinstance(value, str) and has_jinja(value):
            return value
        if isinstance(value, Placeholder) and value.label.startswith("params."):
            code = _with_key("params", value.label.removeprefix("params."), paste.node)
    elif chosen := _CHOSEN.fullmatch("\n".join(paste.path)):
        owner = "params" if chosen[1] == "params" else "dag_run.conf"
        code = _with_key(owner, chosen[2] or "", paste.node) if chosen[1] else "run_id"
    where = Literal(function.closure.source, paste.node)
    return text.placed(f"{{{{ {code} }}}}", where) if code else pastes.UNKNOWN_TEXT


def returned_by(function: Function, given: dict[object, object]) -> list[str]:
    """Those with a tag. An argument that is a template is pasted as it is. The function's own text
    loses its braces, for its Jinja is described as one of the task's strings."""
    commands = []
    for result in pastes.results_of(function):
        parts = [
            one.translate(_NO_BRACES) if isinstance(one, str) else _restated(one, function, given)
            for one in result
        ]
        commands.append(text.join([*parts, "\n"]))  # so that it never ends like a file's name
    return [command for command in commands if has_jinja(command)]
