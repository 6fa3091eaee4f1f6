"""Imports. The user's own modules are interpreted; any other is known only by its name."""

import ast
import functools
import os
import sys

from airpact_reader.python import strings
from airpact_reader.source import deployment, files, imports, text
from airpact_reader.source.files import UnreadableError
from airpact_reader.source.positions import Source
from airpact_reader.state.frames import STAR, Call, FileState, Frame
from airpact_reader.state.values import Deferred, External, Module, Unknown, is_scalar, name_in

_CONSTANTS: dict[str, object] = {
    "sys.executable": text.hole("python"),  # a path, and so no template
    "typing.TYPE_CHECKING": False,
}


@functools.lru_cache(maxsize=16384)
def outside(name: str) -> object:
    """What a dotted name from outside the user's code stands for."""
    return _CONSTANTS[name] if name in _CONSTANTS else External(name)


def run_source(state: FileState, source: Source) -> Module:
    """Interprets a file as a module. It starts outside the importer's `with` blocks."""
    module = Module(source.folder if source.path.endswith("/__init__.py") else None)
    module.names |= {"__file__": source.path, "__name__": Unknown("__name__"), "__doc__": Unknown()}
    state.modules[source.path] = module
    state.sources.append(source)
    scopes, state.scopes = state.scopes, []
    state.interpreter.run(Frame(state, source, module.names), source.tree.body)
    state.scopes = scopes
    return module


def _load(state: FileState, path: str | None) -> Module | None:
    if path is None:
        return None
    if path in state.modules:
        return state.modules[path]
    if not path.endswith(".py") and files.is_folder(path):
        return state.modules.setdefault(path, Module(path))
    try:
        return run_source(state, files.load(path))
    except UnreadableError as error:
        state.unread[path] = error
        return None


def member(state: FileState, module: Module, name: str) -> object:
    if name in module.names:
        return name_in(module.names, name)
    return _submodule(state, module, name)


def _submodule(state: FileState, module: Module, name: str) -> object:
    path = imports.module_at(os.path.join(module.folder, name)) if module.folder else None
    return _load(state, path) or Unknown(name, parts=(module,), is_foreign=True)


def _absolute(frame: Frame, name: str) -> Module | External:
    if imports.is_library(name):
        return External(name)
    for source in (frame.state.source, frame.source):
        if module := _load(frame.state, imports.find_module(name, source.folder)):
            return module
    for folder in frame.state.added_paths:
        if module := _load(frame.state, imports.module_at(os.path.join(folder, *name.split(".")))):
            return module
    return External(name)


def add_to_path(site: Call) -> None:
    """sys.path.append and sys.path.insert."""
    given = strings.to_text(site.args[-1]) if site.args else ""
    folder = deployment.find(given, site.state.source.path)
    if folder and folder not in site.state.added_paths:
        site.state.added_paths.append(str(folder))


def is_dotted_name(name: str) -> bool:
    return is_scalar(name) and all(part.isidentifier() for part in name.split("."))


def import_by_name(site: Call) -> object:
    """importlib.import_module. It is followed if the name is known and absolute."""
    name = strings.to_text(site.argument(0, "name", Unknown()))
    if not is_dotted_name(name):
        return Unknown(is_foreign=True)
    site.state.indirect_uses += 1
    return _absolute(site.frame, str(name))


def _origin(frame: Frame, node: ast.ImportFrom) -> Module | External:
    """The module after `from`."""
    name = node.module or ""
    if not node.level:
        return _absolute(frame, name)
    base = os.path.join(frame.source.path, *[os.pardir] * node.level, *name.split("."))
    return _load(frame.state, imports.module_at(os.path.normpath(base))) or External("." + name)


def _imported(frame: Frame, node: ast.Import | ast.ImportFrom, alias: ast.alias) -> object:
    if isinstance(node, ast.Import):
        return _absolute(frame, alias.name if alias.asname else alias.name.partition(".")[0])
    origin = _origin(frame, node)
    if isinstance(origin, External):
        return External(f"{origin.name}.{alias.name}")
    if origin.names is frame.names:  # a package imports from itself, so the name is not set yet
        return _submodule(frame.state, origin, alias.name)
    return member(frame.state, origin, alias.name)


def _import_all(frame: Frame, origin: Module | External) -> None:
    """`from origin import *`. Once a library other than Airflow may have supplied any name, a
    later import does not undo that."""
    earlier = frame.names.get(STAR)
    if isinstance(origin, Module):
        frame.names |= {key: value for key, value in origin.names.items() if key[0] != "_"}
    elif origin.name.partition(".")[0] not in sys.stdlib_module_names:
        frame.names[STAR] = origin
    if isinstance(earlier, External) and not earlier.is_airflow:
        frame.names[STAR] = earlier


@functools.lru_cache(maxsize=4096)  # a helper is interpreted again for each file that imports it
def _from_libraries(node: ast.Import | ast.ImportFrom) -> dict[str, object]:
    """What an import binds, if that cannot depend on the user's files; or else nothing."""
    bound: dict[str, object] = {}
    for alias in node.names:
        if isinstance(node, ast.Import):
            name = alias.name if alias.asname else alias.name.partition(".")[0]
        else:
            name = f"{'.' * node.level}{node.module}.{alias.name}"
        if not imports.is_library(name) or alias.name == "*":
            return {}
        bound[alias.asname or alias.name.partition(".")[0]] = outside(name)
    return bound


def run_import(frame: Frame, node: ast.Import | ast.ImportFrom) -> None:
    """Runs an import. A helper module's own wait until they are needed: they can reach far."""
    if not frame.shared and (bound := _from_libraries(node)):
        frame.names |= bound
        return
    if frame.outer:  # a module's own imports are never run again
        frame.state.indirect_uses += 1
    can_wait = frame.source is not frame.state.source and not frame.outer
    for alias in node.names:
        name = alias.asname or alias.name.partition(".")[0]
        if isinstance(node, ast.ImportFrom) and name == "*":
            _import_all(frame, _origin(frame, node))
        elif can_wait and not frame.state.open_branches:
            frame.write(name, Deferred(functools.partial(_imported, frame, node, alias)))
        else:
            frame.write(name, _imported(frame, node, alias))
