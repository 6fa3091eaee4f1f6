"""Prints the template fields of every operator installed in this interpreter, as JSON.

Given the table of a newer Airflow on standard input, it adds to that: classes that have since been
removed, and fields that only the older one renders. ci/tabulate-providers drives it.
"""

import ast
import importlib
import importlib.metadata
import inspect
import json
import pkgutil
import re
import sys
import textwrap
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any
from unittest.mock import MagicMock

_MOST_STAND_INS = 20
_RENDERERS = frozenset(("get_template_env", "render_template", "render_template_fields"))
_PACKAGES = ("airflow.providers", "airflow.operators", "airflow.sensors")
_MODULES = re.compile(r"airflow\..*\b(operators|sensors|transfers)\b")
_DOCUMENTATION = re.compile(r"doc(_\w+)?|map_index_template|params|default_args|description")


def _module_names() -> Iterator[str]:
    for name in _PACKAGES:
        try:
            package = importlib.import_module(name)
        except ImportError:
            continue
        for module in pkgutil.walk_packages(package.__path__, name + ".", onerror=lambda _: None):
            if _MODULES.match(module.name):
                yield module.name


def _import(name: str) -> ModuleType:
    """Imports a module, mocking the optional packages that it lacks: no field depends on one."""
    for _ in range(_MOST_STAND_INS):
        try:
            return importlib.import_module(name)
        except Exception as error:
            causes = (error, error.__cause__, error.__context__)
            missing = next((c.name for c in causes if isinstance(c, ModuleNotFoundError)), None)
            if not missing or missing in sys.modules:
                raise
            sys.modules[missing] = MagicMock(__path__=[], __spec__=ModuleSpec(missing, None))
    return importlib.import_module(name)


def _operators(base: type) -> Iterator[Any]:
    yield base
    for name in list(_module_names()):
        try:
            module = _import(name)
        except Exception as error:
            print(f"skipping {name}: {error}", file=sys.stderr)
            continue
        for member in vars(module).values():
            if inspect.isclass(member) and issubclass(member, base) and member.__name__[0] != "_":
                yield member


def _methods(kind: type, cache: dict[type, list[ast.FunctionDef]]) -> list[ast.FunctionDef]:
    if kind not in cache:
        try:
            tree = ast.parse(textwrap.dedent(inspect.getsource(kind)))
        except (OSError, TypeError, SyntaxError):
            tree = ast.Module([], [])
        cache[kind] = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    return cache[kind]


def _names_in(node: ast.AST) -> set[str]:
    parts = (getattr(part, "attr", None) or getattr(part, "id", "") for part in ast.walk(node))
    return {name.lstrip("_") for name in parts}


def _passed_on(initialiser: ast.FunctionDef, fields: set[str]) -> Iterator[str]:
    """The names that `__init__` does more with than check, store, or hand to its base."""
    for node in ast.walk(initialiser):
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if not isinstance(target, ast.Attribute) or target.attr.lstrip("_") in fields:
                yield from _names_in(node.value)
        elif isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
            if getattr(call.func, "attr", "") == "__init__":
                renamed = [key for key in call.keywords if getattr(key.value, "id", "") != key.arg]
                yield from (name for part in [*call.args, *renamed] for name in _names_in(part))
            elif not re.search(r"warn|log|valid|check", ast.unparse(call.func)):
                yield from _names_in(call)


def _plain(methods: list[ast.FunctionDef], fields: list[str]) -> set[str]:
    """The arguments that certainly are never rendered."""
    rendered = {name.lstrip("_") for name in fields}
    arguments: set[str] = set()
    doubtful = set(rendered)
    for method in methods:
        if method.name == "__init__":
            arguments |= {name.arg for name in (*method.args.args[1:], *method.args.kwonlyargs)}
            doubtful.update(_passed_on(method, rendered))
        elif any("render" in name or "jinja" in name for name in _names_in(method)):
            doubtful |= _names_in(method)
    return {name for name in arguments - doubtful if not _DOCUMENTATION.fullmatch(name)}


def _words(value: Any) -> list[str]:
    return [value] if isinstance(value, str) else list(value)


def _merge(newer: dict[str, list[str]], older: dict[str, list[str]]) -> dict[str, list[str]]:
    """One operator's entry for two releases. Fields are sorted, as some come from a set."""
    fields = sorted({*newer["template_fields"], *older["template_fields"]})
    return newer | {
        "template_fields": fields,
        "plain": [name for name in newer["plain"] if name not in fields],
    }


def main() -> None:
    table = json.loads(sys.stdin.read() or '{"format": 1, "packages": [], "operators": {}}')
    output, sys.stdout = sys.stdout, sys.stderr  # Airflow logs to standard output
    base = importlib.import_module("airflow.models").BaseOperator
    cache: dict[type, list[ast.FunctionDef]] = {}
    for kind in sorted(set(_operators(base)), key=lambda kind: (kind.__module__, kind.__name__)):
        own = [base] if kind is base else [cls for cls in kind.__mro__ if cls not in base.__mro__]
        methods = [method for cls in own for method in _methods(cls, cache)]
        fields = _words(kind.template_fields)
        entry = {
            "template_fields": fields,
            "template_ext": _words(kind.template_ext),
            "plain": sorted(_plain(methods, fields)),
        }
        if kind is not base and any(method.name in _RENDERERS for method in methods):
            entry["overrides"] = sorted(_RENDERERS.intersection(method.name for method in methods))
        table["operators"][kind.__name__] = _merge(
            table["operators"].get(kind.__name__, entry), entry
        )
    found = (f"{package.name}=={package.version}" for package in importlib.metadata.distributions())
    packages = sorted(name for name in found if name.startswith("apache-airflow"))
    operators = (
        f"{json.dumps(name)}: {json.dumps(entry)}"
        for name, entry in sorted(table["operators"].items())
    )
    print(f'{{"format": 1,\n"packages": {json.dumps(table["packages"] + packages)},', file=output)
    print('"operators": {', ",\n".join(operators), "}}", sep="\n", file=output)


if __name__ == "__main__":
    main()
