"""Rewrites the f-strings that only Python 3.12 and later can parse, for an older interpreter.

Those may reuse their own quote, or have a backslash or a line break, inside a field. Every
character keeps its line and column, so positions in the result are positions in the file.
"""

import ast
import re

from airpact_reader.patterns import lazy

_START = lazy(r"""#[^\n]*|(?:(?<!\w)([A-Za-z]{1,2}))?("{3}|'{3}|["'])""")
_IN_FIELD = lazy(r"""[{}]|(?:(?<!\w)([A-Za-z]{1,2}))?("{3}|'{3}|["'])""")
_FORMAT = lazy(r"""=?(?:![rsa])?(?::[^\]'"()\n]*)?\Z""")
_IN_TEXT = {
    quote: lazy(rf"\\N\{{[\w -]*\}}|\\[^{{]|\{{\{{|\{{|{quote}")
    for quote in ('"""', "'''", '"', "'")
}

Field = tuple[int, int, str]  # the start and end of what is between its braces, and the quote


def _end_of_string(text: str, opening: re.Match[str], fields: list[Field]) -> int:
    """Adds the string's fields, but not those of the strings inside them."""
    at, quote = opening.end(), opening[2]
    while special := _IN_TEXT[quote].search(text, at):
        at = special.end()
        if special[0] == quote:
            return at
        if special[0] == "{" and "f" in (opening[1] or "").lower():
            at = _end_of_field(text, at)
            fields.append((special.end(), at, quote))
    return len(text)


def _end_of_field(text: str, at: int) -> int:
    depth = 1
    while part := _IN_FIELD.search(text, at):
        depth += {"{": 1, "}": -1}.get(part[0], 0)
        if depth == 0:
            return part.start()
        at = _end_of_string(text, part, []) if part[2] else part.end()
    return len(text)


def _is_expression(code: str) -> bool:
    """Whether it is a field at all, and not the code after a string whose brace was left open."""
    try:
        ast.parse(f"({for_older_python(_FORMAT.sub('', code))}\n)", mode="eval")
    except SyntaxError:
        return False
    return True


def _older_field(code: str, quote: str) -> str:
    """The field with the other quote; or if that is not enough, with a name that is not known."""
    breaks_line = "\n" in code and len(quote) == 1
    if "\\" not in code and not breaks_line:
        other = "'" if quote[0] == '"' else '"'
        if quote not in code:
            return code + "}"
        if other not in code:
            return code.replace(quote[0], other) + "}"
    blank = re.sub(r"[^\n]", " ", code)
    if not breaks_line:
        return re.sub("^ ?", "_", blank) + "}"
    # The field ends on its first line, and the string goes on over the others.
    return "_}" + blank[2 if blank.startswith("  ") else 0 :].replace("\n", "\\\n") + " "


def for_older_python(text: str) -> str:
    fields: list[Field] = []
    at = 0
    while start := _START.search(text, at):
        at = _end_of_string(text, start, fields) if start[2] else start.end()
    parts, at = [], 0
    for first, end, quote in fields:
        if end < len(text) and _is_expression(text[first:end]):
            parts += [text[at:first], _older_field(text[first:end], quote)]
            at = end + 1
    return "".join(parts) + text[at:]
