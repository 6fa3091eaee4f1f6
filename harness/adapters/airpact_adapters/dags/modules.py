"""Imports. The user's own modules are interpreted; any other is known only by its name."""

import ast
import functools
import os
import sys

from airpact_adapters.dags import sources, statements
from airpact_adapters.dags.frames import STAR, Frame, Reading
from airpact_adapters.dags.sources import Source
from airpact_adapters.dags.values import Deferred, External, Module, Unknown, name_in


def run_source(reading: Reading, source: Source) -> Module:
    stem = os.path.basename(source.path).removesuffix(".py")
    module = Module(os.path.dirname(source.path) if stem == "__init__" else None)
    module.names |= {"__file__": source.path, "__name__": Unknown(), "__doc__": Unknown()}
    reading.modules[source.path] = module
    scopes, reading.scopes = reading.scopes, []
    statements.run(Frame(reading, source, module.names), source.tree.body)
    reading.scopes = scopes
    return module


def _load(reading: Reading, path: str | None) -> Module | None:
    if path is None:
        return None
    if path in reading.modules:
        return reading.modules[path]
    if os.path.isdir(path):
        return reading.modules.setdefault(path, Module(path))
    try:
        return run_source(reading, sources.load(path))
    except sources.UnreadableError as error:
        reading.unread[path] = error
        return None


def member(reading: Reading, module: Module, name: str) -> object:
    if name in module.names:
        return name_in(module.names, name)
    path = sources.module_at(os.path.join(module.folder, name)) if module.folder else None
    return _load(reading, path) or Unknown(name, is_foreign=True)


def _absolute(frame: Frame, name: str) -> Module | External:
    if sources.is_library(name):
        return External(name)
    for source in (frame.reading.source, frame.source):
        if module := _load(frame.reading, sources.find_module(name, os.path.dirname(source.path))):
            return module
    return External(name)


def _origin(frame: Frame, node: ast.ImportFrom) -> Module | External:
    name = node.module or ""
    if not node.level:
        return _absolute(frame, name)
    base = os.path.join(frame.source.path, *[os.pardir] * node.level, *name.split("."))
    return _load(frame.reading, sources.module_at(os.path.normpath(base))) or External("." + name)


def _imported(frame: Frame, node: ast.Import | ast.ImportFrom, alias: ast.alias) -> object:
    if isinstance(node, ast.Import):
        return _absolute(frame, alias.name if alias.asname else alias.name.partition(".")[0])
    origin = _origin(frame, node)
    if isinstance(origin, External):
        return External(f"{origin.name}.{alias.name}")
    return member(frame.reading, origin, alias.name)


def _import_all(frame: Frame, origin: Module | External) -> None:
    """Once a library other than Airflow may have supplied any name, that doubt stays."""
    earlier = frame.names.get(STAR)
    if isinstance(origin, Module):
        frame.names |= {key: value for key, value in origin.names.items() if key[0] != "_"}
    elif origin.name.partition(".")[0] not in sys.stdlib_module_names:
        frame.names[STAR] = origin
    if isinstance(earlier, External) and not earlier.is_airflow:
        frame.names[STAR] = earlier


def run_import(frame: Frame, node: ast.Import | ast.ImportFrom) -> None:
    """A helper module's own imports wait until they are needed: they can reach very far."""
    can_wait = frame.source is not frame.reading.source and not frame.outer
    for alias in node.names:
        name = alias.asname or alias.name.partition(".")[0]
        if isinstance(node, ast.ImportFrom) and name == "*":
            _import_all(frame, _origin(frame, node))
        elif can_wait and not frame.reading.doubts:
            frame.write(name, Deferred(functools.partial(_imported, frame, node, alias)))
        else:
            frame.write(name, _imported(frame, node, alias))
