"""The strings of a task, each with what Airflow does with it."""

from airpact_reader.airflow import notifiers, operators, providers
from airpact_reader.description.functions import bodies
from airpact_reader.description.functions.callbacks import Callbacks
from airpact_reader.description.strings import mapped_arguments, nested
from airpact_reader.description.strings.nested import DagString
from airpact_reader.description.strings.objects import Renderer
from airpact_reader.description.xcoms import pulls
from airpact_reader.interpreter import members
from airpact_reader.patterns import lazy
from airpact_reader.source import text
from airpact_reader.state.frames import Call, Function
from airpact_reader.state.model import Task
from airpact_reader.state.values import (
    REST,
    Instance,
    Partial,
    Unknown,
    entries_of,
    items_of,
    named,
    walk,
)

_NOT_FIELDS = lazy(r"doc(_\w+)?|description")
_DESCRIBED_APART = ("params", "default_args", "map_index_template")


Declared = tuple[list[str], bool]  # some names, and whether those are all


def declared(owner: Instance, site: Call, name: str) -> Declared:
    """`template_fields` or `template_ext` of a task or a notifier."""
    entry = providers.look_up(owner.kind)
    if entry and name not in owner.names and not site.state.patches:  # as for most tasks
        return entry["template_fields" if name == "template_fields" else "template_ext"], True
    value = members.of(site, owner, name)
    items = [value] if isinstance(value, str) else items_of(value)
    words = [item for item in items if isinstance(item, str) and text.HOLE_START not in item]
    return words, len(words) == len(items)


def _rendered(
    task: Task, site: Call, fields: list[str], mapped: dict[object, object]
) -> list[DagString]:
    rendering = operators.rendering_of(task.kind)
    body = operators.body_of(task)
    may_render_more = rendering.may_render_more or bodies.works_on_templates(body)
    renderer = Renderer(rendering.is_pod, may_render_more, site.state.patches)
    found: list[DagString] = []
    for field in dict.fromkeys(fields):
        if field in mapped:
            found += nested.leaves(mapped[field], field, "template", renderer)
        if field in task.names and (field not in mapped or task.body):
            found += nested.leaves(task.names[field], field, "template", renderer)
    if task.body_field:
        found += _at_stage("result", bodies.result_of(task.body, site), task.body_field)
    if "map_index_template" in task.names:
        found += _at_stage("after", task.names["map_index_template"], "map_index_template")
    return found


def _at_stage(stage: str, value: object, field: str) -> list[DagString]:
    found = nested.leaves(value, field)
    for string in found:
        string.stage = stage
    return found


def _reaches_no_field(task: Task, name: str) -> bool:
    """Whether an attribute that is no template field is sure not to be copied into one."""
    entry = operators.entry_of(task)
    if not entry:
        return False
    is_dropped = name in entry["template_fields"] and bool(operators.own_classes(task))
    return is_dropped or name in task.own_attributes or providers.is_plain(entry, name)


def _unrendered(
    task: Task, fields: list[str], renders_no_more: bool, mapped: dict[object, object]
) -> list[DagString]:
    """Attributes that hold Jinja, and are no template field."""
    found: list[DagString] = []
    for name, value in (task.names | named(mapped) if mapped else task.names).items():
        if name in fields or name in _DESCRIBED_APART:
            continue
        strings = nested.with_jinja(value, name, "doubtful")
        if not strings or (
            name == "email" and notifiers.takes_email(task, operators.entry_of(task))
        ):
            continue
        is_sure = renders_no_more and not operators.has_property(task, fields)
        role = "field" if is_sure and _reaches_no_field(task, name) else "doubtful"
        for string in strings:
            string.role = "note" if _NOT_FIELDS.fullmatch(name) else role
        found += strings
    return found


def _without_kept(task: Task, strings: list[DagString], found: list[DagString]) -> list[DagString]:
    """A team's class may keep an argument, beside the template field that it builds from it."""
    rendered = {origin for string in found for origin in text.origins(string.text)}
    return [
        string
        for string in strings
        if nested.root_of(string.field) not in task.own_attributes
        or rendered.isdisjoint(text.origins(string.text))
    ]


def of_task(task: Task, site: Call, template_fields: Declared) -> list[DagString]:
    """All the strings of a task: those that Airflow renders, then Jinja that it does not."""
    fields, are_all = template_fields
    rendering = operators.rendering_of(task.kind)
    if task.body and operators.entry_of(task):
        fields = [*fields, "op_args", "op_kwargs", "templates_dict"]
    if rendering.is_replaced:
        fields, are_all = [], False
    renders_no_more = are_all and not rendering.may_render_more
    mapped = mapped_arguments.arguments(task, site)
    found = _rendered(task, site, fields, mapped)
    if "entrypoint" in task.names and "entrypoint" not in fields:  # it may hand a field to a shell
        words = nested.leaves(task.names["entrypoint"], "entrypoint", "field")
        found += (word for word in words if word.role == "field" and "{" not in word.text)
    if REST in mapped:
        found.append(DagString("unresolved", "expand_kwargs", ""))
    if others := _unrendered(task, fields, renders_no_more, mapped):
        found += _without_kept(task, others, found) if operators.own_classes(task) else others
    if renders_no_more and "params" not in fields:
        found += nested.in_defaults(task.names.get("params"), "params", "param")
    body = operators.body_of(task)
    if renders_no_more and not (task.body_field or task.returns_arguments):
        for value in _in_code(task, body):
            found.append(DagString("body", "", value))
    if type(body) is Function:
        for pull, is_certain in pulls.made_by(body, task.id):
            found.append(DagString("pull", "", pull, is_certain))
    return found


def _in_code(task: Task, body: object) -> list[str]:
    """The braced strings of its function, with the defaults that it takes, or of its class."""
    if body is None:
        own = operators.own_classes(task)
        return bodies.texts_in(operators.own_member(own, "execute")) if own else []
    if type(body) is not Function or not body.defaults:
        return bodies.texts_in(body)
    given = entries_of(task.names.get("op_kwargs"))
    takes_defaults = not (task.is_mapped or task.names.get("op_args") or REST in given)
    return bodies.texts_in(body) + (bodies.defaults_of(body, given) if takes_defaults else [])


def holds_rendering(values: object) -> bool:
    """Whether a DAG's macros or filters may render what they are given."""
    if not values:
        return False
    entries = entries_of(values)
    names = (key for key in entries if isinstance(key, str))
    return (
        REST in entries
        or any(operators.is_about_rendering(name) for name in names)
        or any(map(bodies.works_on_templates, walk(entries)))
    )


def of_callbacks(task: Task, callbacks: Callbacks) -> list[DagString]:
    """The braced strings of its callbacks, and of the functions that map() its arguments."""
    if not (callbacks or task.mapped):
        return []
    found: list[DagString] = []
    for callback, field in callbacks.items():
        function = callback.callee if isinstance(callback, Partial) else callback
        found += (DagString("body", field, value) for value in bodies.texts_in(function))
    mapped = entries_of(task.mapped.get("op_kwargs")) if task.body else task.mapped
    for name, value in mapped.items():
        if isinstance(name, str) and isinstance(value, Unknown):
            for function in (part for part in walk(value) if isinstance(part, Function)):
                found += (DagString("body", name, value) for value in bodies.texts_in(function))
    return found
