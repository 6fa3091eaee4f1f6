"""Finds a task's function that is imported from a module which does not have it."""

import ast

from airpact_reader.patterns import lazy
from airpact_reader.source import files, syntax
from airpact_reader.source.positions import Source
from airpact_reader.state.frames import FileState
from airpact_reader.state.model import Task
from airpact_reader.state.values import Module, Unknown

_MAKES_NAMES = lazy(r"import\s+\*|__getattr__|globals\(|setattr\(|exec\(|sys\.modules")


def _lacks(module: Source, name: str) -> bool:
    """Whether nothing in the module can define the name."""
    return not _MAKES_NAMES.search(module.text) and not any(
        name in (getattr(node, "name", ""), getattr(node, "asname", ""))
        or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id == name)
        for node in syntax.nodes_in(module.tree)
    )


def describe(task: Task, state: FileState) -> list[str] | None:
    """The name and the file, if the callable is imported from a module that cannot have it."""
    body = task.names.get("python_callable")
    if not isinstance(body, Unknown) or [type(part) for part in body.parts] != [Module]:
        return None
    path = next((path for path, module in state.modules.items() if module is body.parts[0]), "")
    if files.is_file(path) and _lacks(files.load(path), body.label):
        return [body.label, path]
    return None
