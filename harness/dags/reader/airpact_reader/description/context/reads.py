"""What a task's code reads from the context, restated as templates for the harness to evaluate."""

import ast
import functools
import re

from airpact_reader.description import Json, encoding, ranges
from airpact_reader.description.context.accesses import Access, Reach
from airpact_reader.description.context.flow import Code, Reading
from airpact_reader.description.context.paths import Step, path_of, step_range
from airpact_reader.patterns import lazy
from airpact_reader.source import syntax, text
from airpact_reader.source.positions import Source
from airpact_reader.state.values import REST

_PLAIN_KEY = lazy(r"[\w .:/-]+", re.ASCII)
_READS_LOCALS = lazy(r"\((?:(?<=\blocals\()|(?<=\bvars\()|(?<=\beval\())")
# The keys of the context whose members are Airflow's, or a param. Any other holds the user's data.
_DATA = frozenset(("var", "conn", "inlets", "outlets", "inlet_events", "outlet_events"))
_LONGEST_PATH = 3


@functools.lru_cache(maxsize=1024)
def _can_be_said(name: str) -> bool:
    return not name.startswith("._") and bool(_PLAIN_KEY.fullmatch(name))


def _airflow_steps(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """As much of a path as a template can say, and as does not depend on the user's data."""
    for count, step in enumerate(steps[:_LONGEST_PATH]):
        if not _can_be_said(step.name):
            return steps[:count]
        is_key = count > 0 and not step.name.startswith(".")
        if is_key or step.name in _DATA:
            return steps[: count + 1]
    return steps[:_LONGEST_PATH]


def _if_absent(code: Reading, access: Access, count: int, is_vague: bool) -> str:
    """What happens if the step that makes a path of that length finds nothing."""
    path = path_of(access.steps[:count])
    if_absent = access.steps[count - 1].if_absent
    is_expected = path in code.settled or (*path[:-1], "*") in code.settled
    is_expected |= if_absent != "raises" and path in code.tested
    is_expected |= count == 1 and is_vague
    return "handled" if is_expected or access.reach is Reach.GUARDED else if_absent


def _argument_outline(node: ast.expr) -> str:
    """An argument of a pull in Jinja, with opaque text for each part that is not written out."""
    if isinstance(node, (ast.List, ast.Tuple)):
        return f"[{', '.join(map(_argument_outline, node.elts))}]"
    if isinstance(node, ast.Constant) and (
        isinstance(node.value, int | None) or _PLAIN_KEY.fullmatch(str(node.value))
    ):
        return repr(node.value)
    unknown = f"'{text.HOLE_START}{getattr(node, 'id', '…')}{text.HOLE_END}'"
    return f"[{unknown}, {unknown}]" if isinstance(node, ast.ListComp) else unknown


def _pull(source: Source, code: Reading, access: Access, field: str) -> Json | None:
    """The call as a template, if it is one of `xcom_pull` and its meaning can be told."""
    call = access.use.call
    if not call or access.steps[-1].name != ".xcom_pull":
        return None
    names = [named.arg for named in call.keywords]
    if None in names or any(isinstance(node, ast.Starred) for node in call.args):
        return None
    may_take_own = not call.args and "task_ids" not in names
    if may_take_own and any(other.steps[-1].name == ".xcom_push" for _, other in code.accesses):
        return None
    given = [_argument_outline(node) for node in call.args]
    given += [f"{named.arg}={_argument_outline(named.value)}" for named in call.keywords]
    template = f"{{{{ ti.xcom_pull({', '.join(given)}) }}}}"
    segment = [0, len(template.encode()), False, *ranges.encoded(source.range(call))]
    return {"field": field, "text": template, "segments": [segment]}


@functools.lru_cache(maxsize=64)
def _reads_locals(source: Source) -> bool:
    return bool(_READS_LOCALS.search(source.text))


def _is_unused(source: Source, code: Reading, parameter: Access) -> bool:
    """Whether the function only takes the parameter, as `def load(ds, **_)` often does."""
    name = parameter.steps[0].name
    return not any(
        other is not parameter and other.steps[0].name == name for _, other in code.accesses
    ) and not _reads_locals(source)


def _has_tested_owner(code: Reading, steps: tuple[Step, ...]) -> bool:
    """Whether the code asks if `dag_run.conf` or the like is empty."""
    return len(steps) > 2 and path_of(steps[:-1]) in code.tested


def _is_kept(code: Reading, access: Access) -> bool:
    node = access.steps[-1].node
    return any(node in syntax.nodes_in(function.node) for function in code.kept)


def _read(source: Source, code: Reading, access: Access, field: str, is_vague: bool) -> Json | None:
    """A read of the context, restated as a template with a segment for each step."""
    if not access.steps[0].name.isidentifier() or type(access.steps[-1].node) is ast.Name:
        return None
    steps = _airflow_steps(access.steps)
    if not steps or type(steps[-1].node) is ast.Name:
        return None
    template = "{{ "
    segments = []
    for step in steps:
        is_key = step is not steps[0] and not step.name.startswith(".")
        start = len(template)
        template += f"['{step.name}']" if is_key else step.name
        segments.append([start, len(template), False, *ranges.encoded(step_range(source, step))])
    described = {
        "field": field,
        "text": template + " }}",
        "segments": segments,
        "if_absent": [_if_absent(code, access, count + 1, is_vague) for count in range(len(steps))],
        "conditional": access.reach is not Reach.ALWAYS or _has_tested_owner(code, steps),
        "parameter": isinstance(steps[0].node, ast.arg),
        "called": access.use.kind == "call" and len(steps) == len(access.steps),
        "unused": isinstance(steps[0].node, ast.arg) and _is_unused(source, code, access),
        "kept": _is_kept(code, access),
        "pull": _pull(source, code, access, field),
    }
    return encoding.sparse(described)


@functools.lru_cache(maxsize=256)
def _reads(code: Reading, field: str, given: frozenset[object]) -> list[Json]:
    """The task of vague code, which is `given` REST, may have any key."""
    accesses = [(source, one) for source, one in code.accesses if one.steps[0].name not in given]
    found = [_read(source, code, access, field, REST in given) for source, access in accesses]
    return [read for read in found if read]


def describe(field: str, code: Code) -> list[Json]:
    """The reads of that code, but for those of the task's own arguments."""
    return _reads(code.reading, field, frozenset(code.given)) if code.reading.accesses else []
