"""Reads many files, and accounts for every one that could not be read and every template that
reached no operator."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from airpact_adapters.dags import authoring, describe, graph, modules, sources
from airpact_adapters.dags.describe import Json
from airpact_adapters.dags.frames import Call, Frame, Reading, TooLongError
from airpact_adapters.dags.sources import Place, Source
from airpact_adapters.dags.values import REST, Unknown

_MAY_HOLD_DAGS = re.compile(r"airflow|dag", re.IGNORECASE)
_TEMPLATE = re.compile(r"\{\{[^{}]{1,300}\}\}|\{%")


@dataclass
class Folder:
    files: int = 0
    dags: dict[tuple[object, ...], tuple[tuple[int, bool], Json]] = field(default_factory=dict)
    unread: list[Json] = field(default_factory=list)
    templates: list[Place] = field(default_factory=list)
    claimed: set[Place] = field(default_factory=set)

    def read(self, path: str) -> None:
        self.files += 1
        try:
            text = sources.read_text(path)
            if _MAY_HOLD_DAGS.search(text):
                self._interpret(sources.parse(path, text))
        except sources.UnreadableError as error:
            self._give_up(Place(path, error.line, 1), str(error))
        except (TooLongError, RecursionError, MemoryError):
            self._give_up(Place(path, 1, 1), "the file does too much work to be followed")
        except Exception as error:  # one odd file must not cost the findings in all the others
            self._give_up(Place(path, 1, 1), f"the reader failed on this file: {error!r}")

    def _give_up(self, place: Place, reason: str) -> None:
        self.unread.append({"place": place, "reason": reason, "whole": True})

    def _interpret(self, source: Source) -> None:
        reading = Reading(source)
        modules.run_source(reading, source)
        site = Call(Frame(reading, source, {}), ast.Pass(lineno=1, col_offset=0), [], {})
        for decorated in list(reading.uncalled):
            if decorated.definition.frame.source is source:
                decorated.call(site)
        if strays := graph.adopt_strays(reading.tasks):
            for dag in reading.dags:
                dag.has_hidden_tasks = True
            shelter = authoring.new_dag(site.again(Unknown("dag"), kwargs={REST: REST}))
            shelter.tasks, shelter.has_hidden_tasks, shelter.has_hidden_edges = strays, True, True
        for number, dag in enumerate(list(reading.dags)):
            # A DAG is met again in each file that imports it, and those may add tasks to it.
            dag.has_hidden_tasks |= dag.is_shared
            dag.has_hidden_edges |= dag.is_shared
            described = describe.describe(dag, site, self.claimed)
            twins = sum(other.place == dag.place for other in reading.dags[:number])
            key = (dag.place, described["id"], twins, tuple(task.place for task in dag.tasks[:1]))
            rank = (len(dag.tasks), not dag.is_shared)
            if key not in self.dags or self.dags[key][0] < rank:
                self.dags[key] = (rank, described)
        if "airflow" in source.text and _TEMPLATE.search(source.text):
            self.templates += map(source.place, _templates_in(source.tree))

    def to_json(self) -> Json:
        unclaimed = (place for place in sorted(self.templates) if place not in self.claimed)
        reason = "this text looks like a template, but could not be traced to an operator"
        return {
            "files": self.files,
            "dags": [described for _, described in self.dags.values()],
            "not_checked": self.unread + [{"place": at, "reason": reason} for at in unclaimed],
        }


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
