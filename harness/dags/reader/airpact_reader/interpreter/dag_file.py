"""The interpreter's entry point."""

import ast

from airpact_reader.airflow import authoring
from airpact_reader.interpreter import calls, modules, statements
from airpact_reader.source.positions import Source
from airpact_reader.state import graph
from airpact_reader.state.frames import Call, FileState, Frame, Interpreter
from airpact_reader.state.values import REST, Unknown

_INTERPRETER = Interpreter(call=calls.call, run=statements.run)


def interpret(source: Source) -> Call:
    """Interprets a DAG file, as Airflow would import it, without running any of it.

    The result is a call site at the top of the file. Its `state` holds the DAGs that the file
    builds, and from it their properties and task functions can still be evaluated.
    """
    state = FileState(source, _INTERPRETER)
    modules.run_source(state, source)
    assert not state.scopes and not state.calls
    site = Call(Frame(state, source, {}), ast.Pass(lineno=1, col_offset=0), [], {})
    # Another file may call a @dag function that this one only defines.
    for uncalled in list(state.uncalled):
        if uncalled.source is source:
            uncalled.build(site)
    orphans = graph.adopt_orphans(state.tasks)
    for dag in state.dags:
        dag.has_hidden_tasks |= dag.is_shared or bool(orphans)
        dag.has_hidden_edges |= dag.is_shared
    if orphans:  # their templates still count, in a DAG of which nothing is known
        unknown = authoring.new_dag(site.again(Unknown("dag"), kwargs={REST: REST}))
        unknown.tasks, unknown.has_hidden_tasks, unknown.has_hidden_edges = orphans, True, True
    return site
