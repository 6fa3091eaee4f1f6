"""A scenario's template files: real files in a scratch folder, which Jinja believes is /dags."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import jinja2
import jinja2.loaders

from airpact_adapters.airflow.machine import DAGS_FOLDER
from airpact_adapters.schema import ScenarioError


class FileSystemLoader(jinja2.loaders.FileSystemLoader):
    """Jinja's loader with `root` in the place of /, so that it reads nothing else."""

    root = ""

    def get_source(self, environment: Any, template: str) -> tuple[str, str, Any]:
        on_disk = jinja2.loaders.FileSystemLoader([self.root + path for path in self.searchpath])
        try:
            text, filename, is_current = on_disk.get_source(environment, template)
        except jinja2.TemplateNotFound as error:
            raise jinja2.TemplateNotFound(template, str(error).replace(self.root, "")) from None
        return text, filename.removeprefix(self.root), is_current


def confine_loader(home: Path) -> None:
    FileSystemLoader.root = tempfile.mkdtemp(dir=home)
    jinja2.FileSystemLoader = FileSystemLoader


@contextmanager
def dag_folder(files: dict[str, str]) -> Iterator[None]:
    folder = Path(FileSystemLoader.root + DAGS_FOLDER)
    try:
        for name, text in files.items():
            _write(folder, name, text)
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _write(folder: Path, name: str, text: str) -> None:
    try:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    except (FileExistsError, IsADirectoryError, NotADirectoryError, ValueError) as error:
        raise ScenarioError(f"dag.files: {name!r} can't be a file's name and text") from error
