"""Imports the plugins and each DAG file, and accounts for those that fail."""

import functools
from typing import NamedTuple

from airpact_reader import batch
from airpact_reader.imported import dags, deployment, failures, forks
from airpact_reader.imported.failures import Failure


class _Imported(NamedTuple):
    read: batch.Batch
    dag_ids: list[str]


class Reading:
    """One pass over a folder."""

    def __init__(self, keeps_alternatives: bool) -> None:
        self._keeps_alternatives = keeps_alternatives
        self.plugins: dict[str, dict[str, None]] = {}  # the names of each one's macros
        self.homes: dict[str, str] = {}  # the file that makes each DAG

    def read(self, paths: list[str], named: frozenset[str]) -> list[batch.Batch]:
        """A file that cannot be imported is still read as it is without Airflow."""
        batches = [self._read_plugins()]
        results = list(forks.map_apart(functools.partial(self._import, named=named), paths))
        for path, result in zip(paths, results, strict=True):
            if isinstance(result, Failure):
                batches.append(batch.read([path], named=named))
                if not any(file["unparsable"] for file in batches[-1].unread):  # the same fault
                    _add_failure(batches[-1], path, result)
            else:
                batches.append(result.read)
                self.homes |= dict.fromkeys(result.dag_ids, path)
        return batches

    def _import(self, path: str, named: frozenset[str]) -> _Imported | Failure:
        built = deployment.load(path)
        if isinstance(built, Failure):
            return built
        forks.end_import()
        interpret = functools.partial(dags.interpret, built, self._keeps_alternatives)
        read = batch.read([path], interpret, frozenset([path]) if built.dags else named)
        if not self._keeps_alternatives:
            read.factories.clear()
        return _Imported(read, [dag.dag_id for dag in built.dags])

    def _read_plugins(self) -> batch.Batch:
        """Unless all of them load, no macro is known to be missing, and so none is given."""
        (result,) = forks.map_apart(lambda _: deployment.plugin_names(), [""])
        failed = batch.Batch()
        if isinstance(result, Failure):
            own = (
                frame.file for frame in reversed(result.stack) if deployment.is_teams(frame.file)
            )
            _add_failure(failed, next(own, deployment.plugins_folder()), result)
            return failed
        macros, tracebacks = result
        for path, printed in tracebacks.items():
            _add_failure(failed, path, failures.from_traceback(printed))
        self.plugins = {} if tracebacks else macros
        return failed


def _add_failure(read: batch.Batch, path: str, failure: Failure) -> None:
    line, cause = failures.place(failure, path, deployment.is_teams)
    read.unread.append({"file": path, "line": line, "cause": cause, "not_imported": True})
