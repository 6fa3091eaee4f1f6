"""Finds Airflow's Jinja in data files, so that what reaches no task can be listed."""

import re
from collections.abc import Iterator

from airpact_reader.description import ranges
from airpact_reader.patterns import lazy
from airpact_reader.source import files, text
from airpact_reader.source.literals import WholeFile
from airpact_reader.source.positions import Range

_OPENING = lazy(rb"\{[{%]")
AIRFLOW_TAG = lazy(
    r"""\{(?<!\$\{)[{%][^{}\n]{0,200}?(?<![\w.'"$-])(?:
        ds | ts | (?:next|prev|yesterday|tomorrow)_ds | data_interval_
        | (?:logical|execution)_date | run_id | var\w*\.(?:value|json)\b
        | (?:params|dag_run|ti|task_instance|macros|task|conn|dag)\w*[.[]
    )""",
    re.VERBOSE,
)
# Helm, Airflow's own settings, Ansible, Argo, GitHub's workflows and dbt have braces of their own.
# Each pattern starts with plain text, which `re` finds many times faster than an alternative.
_OTHER_TOOLS = (
    r"\.Values\b",
    r"\.Release\b",
    r"_(?i:(?<=log_)(filename|id)_template)",
    r"ansible[._]",
    r" hosts:(?<=^[- ] hosts:)",
    r"argoproj\.io",
    r"\n +runs-on:",
    r"\((?:(?<=\bref\()|(?<=\benv_var\()|(?<=\bdoc\())",
    r'"dbt_schema_version"',
)


def find(
    path: str, content: bytes, traced: list[Range]
) -> Iterator[tuple[Range, dict[str, object]]]:
    """The tags of each line that has such a tag, unless it is a comment or one of the ranges
    `traced`, which are in this file, reaches it. They come as from `literals.find`."""
    if not _OPENING.search(content):
        return
    whole = files.with_plain_line_ends(content.decode(errors="replace"))
    tags = list(AIRFLOW_TAG.finditer(whole))
    if not tags or any(re.search(pattern, whole, re.MULTILINE) for pattern in _OTHER_TOOLS):
        return
    file = WholeFile(path, whole)
    seen = {line for one in traced for line in range(one.line, one.end_line + (one.end_column > 1))}
    for tag in tags:
        place = file.lines.range_of(*tag.span())
        if place.line in seen:
            continue
        seen.add(place.line)
        start, end = tag.start() - place.column + 1, whole.find("\n", tag.end())
        end = len(whole) if end < 0 else end
        if not whole[start:end].lstrip().startswith(("#", ";")):
            value = text.written(whole[tag.start() : end], file, tag.start())
            yield (
                place,
                {"range": ranges.encoded(place), "text": value, "segments": ranges.segments(value)},
            )
