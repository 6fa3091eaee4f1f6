"""Reads many files, and accounts for every one that could not be read and every template that
reached no operator. A large batch is shared among forks of this process."""

import ast
import collections
import functools
import json
import os
import re
from collections.abc import Iterator
from typing import Any

from airpact_adapters import isolation
from airpact_adapters.dags import authoring, describe, graph, modules, sources
from airpact_adapters.dags.frames import Call, Frame, Reading, TooLongError
from airpact_adapters.dags.literals import Literal, Origin
from airpact_adapters.dags.sources import Place, Source
from airpact_adapters.dags.values import REST, Unknown

_FILES_FOR_A_FORK = 40
_MAY_HOLD_DAGS = re.compile(r"airflow|dag", re.IGNORECASE)
_TEMPLATE = re.compile(r"\{\{[^{}]{1,300}\}\}|\{%")
_UNTRACED = "this text looks like a template, but could not be traced to an operator"

# What some files hold: "dags" as (key, rank, JSON text), the "unread" files, and the places of the
# literals that are "claimed" by a DAG or that look like "templates".
Share = dict[str, Any]


def read(paths: list[str]) -> str:
    """The JSON document that harness/dags/folder.c takes in."""
    count = max(1, min(os.cpu_count() or 1, len(paths) // _FILES_FOR_A_FORK))
    first, *others = (paths[start::count] for start in range(count))
    answers = [isolation.start_child(functools.partial(_read_share, part)) for part in others]
    shares = [_read_share(first), *(answer() for answer in answers)]
    every = {key: [item for share in shares for item in share[key]] for key in shares[0]}
    # A DAG is met again in each file that imports it, and those may add tasks to it.
    dags = ",".join({key: text for key, _, text in sorted(map(tuple, every["dags"]))}.values())
    unclaimed = set(map(tuple, every["templates"])) - set(map(tuple, every["claimed"]))
    omissions = every["unread"] + [{"place": at, "reason": _UNTRACED} for at in sorted(unclaimed)]
    return f'{{"files":{len(paths)},"dags":[{dags}],"not_checked":{_encode(omissions)}}}'


def _encode(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, check_circular=False, separators=(",", ":"))


def _read_share(paths: list[str]) -> Share:
    share: Share = {"dags": [], "unread": [], "claimed": [], "templates": []}
    for path in paths:
        line, reason = 1, ""
        try:
            source = sources.parse(path, sources.read_text(path))
            if _MAY_HOLD_DAGS.search(source.text):
                _describe_file(source, share)
        except sources.UnreadableError as error:
            line, reason = error.line, str(error)
        except (TooLongError, RecursionError, MemoryError):
            reason = "the file does too much work to be followed"
        except Exception as error:  # one odd file must not cost the findings in all the others
            reason = f"the reader failed on this file: {error!r}"
        if reason:
            share["unread"].append(_unread(path, line, reason))
    return share


def _unread(path: str, line: int, reason: str) -> dict[str, object]:
    return {"place": Place(path, line, 1), "reason": reason, "whole": True}


def _interpret(source: Source) -> Call:
    """Gives a place to make further calls from."""
    reading = Reading(source)
    modules.run_source(reading, source)
    site = Call(Frame(reading, source, {}), ast.Pass(lineno=1, col_offset=0), [], {})
    for decorated in list(reading.uncalled):
        if decorated.definition.frame.source is source:
            decorated.call(site)
    strays = graph.adopt_strays(reading.tasks)
    for dag in reading.dags:
        dag.has_hidden_tasks |= dag.is_shared or bool(strays)
        dag.has_hidden_edges |= dag.is_shared
    if strays:
        shelter = authoring.new_dag(site.again(Unknown("dag"), kwargs={REST: REST}))
        shelter.tasks, shelter.has_hidden_tasks, shelter.has_hidden_edges = strays, True, True
    return site


def _describe_file(source: Source, share: Share) -> None:
    site = _interpret(source)
    claimed: set[Origin] = set()
    twins: collections.Counter[str] = collections.Counter()
    for dag in list(site.reading.dags):
        described = describe.describe(dag, site, claimed)
        key = _encode([dag.place, described["id"], [task.place for task in dag.tasks[:1]]])
        twins[key] += 1
        rank = 2 * len(dag.tasks) + (not dag.is_shared)
        share["dags"].append((f"{key}{twins[key]}", rank, _encode(described)))
    share["unread"] += (_unread(at, why.line, str(why)) for at, why in site.reading.unread.items())
    share["claimed"] += {origin.start for origin in claimed}
    if "airflow" in source.text and _has_other_braces(source, claimed):
        share["templates"] += map(source.place, _templates_in(source.tree))


def _has_other_braces(source: Source, claimed: set[Origin]) -> bool:
    """Most files have none, which saves a walk over the whole tree."""
    own = (one.node for one in claimed if isinstance(one, Literal) and one.source is source)
    spans = sorted(set(map(source.span, own)))
    starts = [0, *(end for _, end in spans)]
    ends = [*(start for start, _ in spans), len(source.text)]
    return any(_TEMPLATE.search(source.text, *gap) for gap in zip(starts, ends, strict=True))


def _templates_in(tree: ast.AST) -> Iterator[ast.expr]:
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Constant | ast.JoinedStr):
            parts = node.values if isinstance(node, ast.JoinedStr) else [node]
            values = (part.value if isinstance(part, ast.Constant) else "x" for part in parts)
            if _TEMPLATE.search("".join(value for value in values if isinstance(value, str))):
                yield node
        elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            pending.extend(ast.iter_child_nodes(node))
