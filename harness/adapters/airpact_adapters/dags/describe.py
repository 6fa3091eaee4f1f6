"""DAGs as JSON, in the form that harness/dags/folder.c reads."""

import contextlib
import difflib
import os
import re

from airpact_adapters.dags import graph, operators, passages, schedules, sources, strings, text
from airpact_adapters.dags.frames import Call
from airpact_adapters.dags.literals import Origin
from airpact_adapters.dags.model import Dag, Task
from airpact_adapters.dags.passages import Passage
from airpact_adapters.dags.values import (
    REST,
    External,
    Unknown,
    entries_of,
    is_exact,
    is_scalar,
    items_of,
    truth,
)

Json = dict[str, object]

# One pair of braces, which is what an f-string or str.format leaves of two.
_SINGLE_BRACES = re.compile(r"(?<![{$])\{([^{}%#][^{}]{0,300})\}(?!\})")
_FINDINGS_POSSIBLE = re.compile(r"\{|\.\w+\Z")  # elsewhere than at the start
_FILE_NAME = re.compile(r"\w[\w/.-]{0,200}\.\w+")
_FINAL_FIELDS = ("sql", "bash_command")
_LATER_FORMATTING = re.compile(r"""\bf\\?["']|format|endraw|python|\b(sed|jq)\b|#>|jsonb""")


def _plain(value: object, label: str, depth: int = 0) -> object:
    """Data as JSON, with a hole for all that is not."""
    if isinstance(value, str) or is_scalar(value):
        return value
    if isinstance(value, list | tuple) and depth < 4 and len(value) < 200 >> depth:
        if all(item is not REST for item in value):
            return [_plain(item, label, depth + 1) for item in value]
    elif isinstance(value, dict) and depth < 4 and len(value) < 200 >> depth:
        keys = [key for key in value if isinstance(key, str) and is_scalar(key)]
        if len(keys) == len(value):
            return {key: _plain(value[key], key, depth + 1) for key in keys}
    return text.hole(label)


def _mapping(value: object, is_hidden: bool = False) -> Json:
    entries = entries_of(value)
    keys = [key for key in entries if isinstance(key, str) and is_scalar(key)]
    return {
        "known": {key: _plain(passages.default_of(entries[key]), key) for key in keys},
        "open": len(keys) < len(entries) or (is_hidden and not entries),
    }


def _anchors(value: str) -> list[list[object]]:
    if not _FINDINGS_POSSIBLE.search(value):
        return [[0, *origin.start, False] for origin in text.origins(value)[:1]]
    found: list[list[object]] = []
    offset = size = 0
    for at, place, follows in text.anchors(value):
        size += len(value[offset:at].encode(errors="replace"))
        offset = at
        found.append([size, *place, follows])
    return found


def _eaten_braces(value: str, is_final: bool) -> list[list[int]]:
    """In text that `is_final`, nothing can fill in single braces, however they came to be."""
    if "{" not in value or not _SINGLE_BRACES.search(value):
        return []
    is_final = is_final and not _LATER_FORMATTING.search(value)
    eaten = (
        match
        for match, _ in zip(_SINGLE_BRACES.finditer(value), range(200), strict=False)
        if is_final or text.was_formatted(value, match.start())
    )
    return [[len(value[:at].encode(errors="replace")) for at in match.span()] for match in eaten]


def _sparse(described: Json) -> Json:
    """What is false or empty goes without saying, and takes time to write and to parse."""
    return {key: value for key, value in described.items() if value or value == ""}


def _passage(passage: Passage, is_final: bool = False) -> Json:
    described: Json = {
        "role": passage.role,
        "field": passage.field,
        "text": passage.text,
        "certain": passage.is_certain,
        "anchors": _anchors(passage.text),
        "eaten": _eaten_braces(passage.text, is_final and passage.field in _FINAL_FIELDS),
    }
    return _sparse(described)


def _task(task: Task, site: Call, found: list[Passage]) -> Json:
    is_stock = not operators.own_classes(task)
    extensions, _ = passages.declared(task, site, "template_ext")
    extensions += (x for x in items_of(task.names.get("templates_exts")) if isinstance(x, str))
    described: Json = {
        "id": task.id,
        "place": task.place,
        "operator": operators.class_name(task),
        "runs_python": operators.body_of(task) is not None,
        "mapped": task.is_mapped,
        "native": truth(task.names.get("render_template_as_native_obj")) is True,
        "template_ext": [extension for extension in extensions if extension],
        "attributes": list(task.names),
        "params": _mapping(task.names.get("params")),
        "passages": [_passage(passage, is_stock) for passage in found if passage.role != "note"],
    }
    return _sparse(described)


def _folder_here(path: str, home: str) -> str | None:
    """The folder of the repository that a deployment's path most likely stands for."""
    parts = [part for part in path.rpartition(text.HOLE_END)[2].split("/") if part not in ("", ".")]
    for start in range(len(parts)):
        for folder in sources.ancestors(home)[:4]:
            if os.path.isdir(candidate := os.path.join(folder, *parts[start:])):
                return candidate
    return None


def _holds_any(folder: str, names: list[str]) -> bool:
    """Or a file of nearly such a name. It confirms what `_folder_here` took for likely."""
    for name in names:
        parent, base = os.path.split(os.path.join(folder, name))
        with contextlib.suppress(OSError):
            if difflib.get_close_matches(base, os.listdir(parent), cutoff=0.9):
                return True
    return False


def _search_path(dag: Dag, site: Call, found: list[Passage]) -> Json:
    """It is open when a file that is not in these folders may still be found in production."""
    files = [site.reading.source.path, *([dag.place.file] if dag.place else [])]
    folders = [os.path.dirname(file) for file in files]
    given = dag.names.get("template_searchpath") or []
    is_open = dag.has_hidden_settings and not given
    for entry in given if isinstance(given, list | tuple) else [given]:
        path = strings.to_text(entry)
        if os.path.isabs(path) and is_scalar(path) and os.path.isdir(path):
            folders.append(os.path.normpath(path))
        else:
            here = _folder_here(path, folders[0])
            folders += filter(None, [here])
            names = [one.text for one in found if _FILE_NAME.fullmatch(one.text)]
            is_open |= not (here and _holds_any(here, names))
    return {"folders": list(dict.fromkeys(folders)), "open": is_open}


def _is_lenient(dag: Dag) -> bool:
    policy = dag.names.get("template_undefined")
    return not (policy is None or (isinstance(policy, External) and "Strict" in policy.last))


def _jinja_options(dag: Dag) -> object:
    """Null when templates cannot be read as this DAG's environment would."""
    options = entries_of(dag.names.get("jinja_environment_kwargs"))
    return options if is_exact(options) else None


def describe(dag: Dag, site: Call, claimed: set[Origin]) -> Json:
    """Adds each literal that has a part in the DAG to `claimed`."""
    macros, filters = (dag.names.get(f"user_defined_{kind}") for kind in ("macros", "filters"))
    by_task = [passages.of_task(task, site) for task in dag.tasks]
    of_tasks = [passage for found in by_task for passage in found]
    own = [
        *passages.inert_values(dag.names.get("params"), "params", "param"),
        *passages.inert_values(macros, "user_defined_macros", "macro"),
    ]
    notes = passages.leaves([dag.names.get("doc_md"), dag.names.get("description")], "", "note")
    for passage in (*own, *notes, *of_tasks):
        if "{" in passage.text:
            claimed.update(text.origins(passage.text))
    return {
        "id": strings.to_text(dag.names.get("dag_id", Unknown("dag"))),
        "place": dag.place,
        "schedule": schedules.describe(dag),
        "params": _mapping(dag.names.get("params"), dag.has_hidden_settings),
        "macros": _mapping(macros, dag.has_hidden_settings),
        "filters": _mapping(filters, dag.has_hidden_settings),
        "renders_twice": passages.holds_rendering(macros) or passages.holds_rendering(filters),
        "native": truth(dag.names.get("render_template_as_native_obj")) is True,
        "lenient": _is_lenient(dag),
        "jinja": _jinja_options(dag),
        "search_path": _search_path(dag, site, of_tasks),
        "hidden_tasks": dag.has_hidden_tasks,
        "edges": graph.edges(dag),
        "passages": [_passage(passage) for passage in own],
        "tasks": [_task(task, site, found) for task, found in zip(dag.tasks, by_task, strict=True)],
    }
