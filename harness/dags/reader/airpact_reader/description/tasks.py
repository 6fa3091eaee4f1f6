"""Describes a task, or a notifier in the form of one, as docs/reader.md specifies."""

from airpact_reader.airflow import operators
from airpact_reader.description import Json, attributes, encoding, instances, ranges, triggers
from airpact_reader.description.context import added_names, flow, reads, text_uses
from airpact_reader.description.functions import parameters, undefined_callables
from airpact_reader.description.functions.callbacks import Callbacks
from airpact_reader.description.strings import (
    classes,
    connections,
    fields,
    mapped_arguments,
    notifications,
    params,
)
from airpact_reader.description.strings.nested import DagString
from airpact_reader.description.xcoms import pulls, pushes
from airpact_reader.patterns import lazy
from airpact_reader.source import text
from airpact_reader.state.frames import Call
from airpact_reader.state.model import Dag, Task
from airpact_reader.state.values import (
    Class,
    Unknown,
    entries_of,
    items_of,
    named,
    truth,
)

_TASK_MEMBER = lazy(r"\btask[.[]")


class Draft:
    """What the description of a task starts from. That of its DAG needs some of it too."""

    __slots__ = ("callbacks", "extensions", "strings", "task", "template_fields")

    def __init__(self, task: Task, site: Call, callbacks: Callbacks) -> None:
        self.task = task
        self.callbacks = callbacks
        self.template_fields = fields.declared(task, site, "template_fields")
        self.extensions = _extensions(task, site)  # of its template files
        self.strings = fields.of_task(task, site, self.template_fields)
        self.strings += fields.of_callbacks(task, callbacks)


def _field_values(task: Task, site: Call, names: list[str]) -> Json:
    """Its template fields in the order of rendering. Without that, only those free of Jinja."""
    names, is_ordered = operators.in_rendering_order(task, names)
    values = task.names | {name: Unknown() for name in task.mapped if isinstance(name, str)}
    if task.body:
        values["op_kwargs"] = mapped_arguments.keywords(task, site)
    plain = {name: encoding.plain(values[name], name) for name in names if name in values}
    return {name: value for name, value in plain.items() if is_ordered or "{{" not in str(value)}


def _of_code(task: Task, site: Call, found: list[DagString], callbacks: Callbacks) -> Json:
    """Where the task's Python meets its templates."""
    codes = flow.of_task(task, callbacks)
    described: list[Json] = []
    for field, code in codes:
        described += reads.describe(field, code)
    return {
        "reads": described,
        "text_uses": text_uses.of_task(task, found, callbacks, codes, site.state),
        "undefined_callable": undefined_callables.describe(task, site.state),
        **parameters.describe(task),
    }


def _extensions(task: Task, site: Call) -> list[str]:
    extensions, _ = fields.declared(task, site, "template_ext")
    if "templates_exts" in task.names:
        added = items_of(task.names["templates_exts"])
        extensions = extensions + [one for one in added if isinstance(one, str)]
    return [*filter(None, extensions)]


def describe(draft: Draft, site: Call) -> Json:
    task, found = draft.task, draft.strings
    native = task.names.get("render_template_as_native_obj")
    is_native = None if native is None else truth(native)
    strings = found + classes.facts(task, draft.template_fields, found)
    described: Json = {
        "id": task.id,
        "range": ranges.encoded(task.range),
        "id_range": task.named_by and ranges.encoded(task.named_by.range),
        "operator": operators.class_name(task),
        "own_class": type(task.kind) is Class,
        "runs_python": operators.body_of(task) is not None,
        "mapped": task.is_mapped,
        "native": is_native is True,
        "not_native": is_native is False,
        "template_ext": draft.extensions,
        "attributes": [*task.names],
        "params": encoding.params(task.names.get("params")),
        "parameters": "parameters" in task.names and [*named(entries_of(task.names["parameters"]))],
        "strings": [encoding.string(string) for string in strings if string.role != "note"],
        "params_read": params.read_by(task, found),
        "connections": [*map(encoding.string, connections.of_task(task))],
        "pushes": pushes.describe(task),
        "inputs": pulls.inputs(task),
        "triggers": triggers.describe(task),
        **instances.describe(task),
        **_of_code(task, site, found, draft.callbacks),
    }
    has_later_stage = reads_task = False
    for string in found:
        if string.stage:
            has_later_stage = True
        if "task" in string.text and _TASK_MEMBER.search(string.text):
            reads_task = True
    if has_later_stage:
        added = added_names.of_task(task, mapped_arguments.keywords(task, site))
        described["added"] = encoding.names(added)
    if reads_task:
        described |= attributes.describe(task, site.state.stray_attributes)
        described["fields"] = _field_values(task, site, draft.template_fields[0])
    return encoding.sparse(described)


def describe_notifier(notification: notifications.Notification, dag: Dag) -> Json:
    """A DAG's callback has the context of whichever task comes last, so any task's params."""
    task = notification.task
    any_params: dict[object, object] = {}
    for one in [task] if task else dag.tasks:
        any_params |= entries_of(one.names.get("params"))
    described: Json = {
        "callback": notification.callback,
        "of_dag": not task,
        "bypassed": notification.is_bypassed,
        "names": notification.names,
        "id": task.id if task else text.hole("task"),
        "range": ranges.encoded((task or dag).range),
        "operator": notification.kind,
        "template_ext": notification.extensions,
        "attributes": list(task.names) if task else [],
        "params": encoding.params(any_params),
        "strings": list(map(encoding.string, notification.strings)),
        "connections": list(map(encoding.string, connections.among(notification.attributes))),
    }
    return encoding.sparse(described)
