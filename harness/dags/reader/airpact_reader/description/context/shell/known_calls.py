"""What the calls of Python's library do with pasted text: which pass it on, which refuse a bad
value, and which hand it to a shell. The result of any other call is not known."""

from typing import NamedTuple

from airpact_reader.description.context.shell import pieces
from airpact_reader.description.context.shell.pieces import IN_LIST, NUMBER, UNKNOWN, Pieces
from airpact_reader.patterns import lazy

PULLED = "<xcom>"  # starts the path of an XCom, before the id of its task and its key
RETURN_KEY = "return_value"
SHELL_SYNTAX = lazy(r"""[;&|$`'"\\<>(){}\n]""")
# The names of calls that are taken to refuse or to clean a bad value.
CHECKS = lazy(
    r"(full)?match|search|findall|subn?|translate|int|float|Decimal|range|strptime|fromisoformat"
    r"|parse|from_format|UUID|ip_address|exists|is_?(file|dir|subset|superset)|difference"
    r"|is(alnum|alpha|decimal|digit|identifier|numeric)"
    r"|(?!check_(call|output))\w*(valid|check|verify|ensure|require|assert|saniti|escape|slug)\w*"
)
_PASSING_FUNCTIONS = lazy(
    r"list|tuple|set|sorted|reversed|textwrap\.(dedent|indent)|inspect\.cleandoc|json\.loads"
    r"|copy\.(deep)?copy|os\.path\.(abspath|basename|dirname|expanduser|normpath)"
)
_PASSING_METHODS = frozenset(
    "as_posix capitalize casefold center copy decode encode expandtabs ljust lower lstrip "
    "removeprefix removesuffix resolve rjust rstrip strip title upper zfill".split()
)
_SPLITTING_METHODS = frozenset("partition rpartition rsplit split splitlines".split())
_ALWAYS_SHELL = lazy(r"os\.(system|popen)|subprocess\.get(status)?output")
_STARTS_PROCESS = lazy(r"subprocess\.(run|call|check_call|check_output|Popen)")
_SHELL_WORDS = lazy(r"(\S*/)?(ba|da|k|z)?sh( -\S+)* -[a-z]*c[a-z]*")


class Arguments(NamedTuple):
    """Those of a call. What is spread is the keyword `**`; after a `*`, no position is known."""

    args: list[Pieces]
    keywords: dict[str, Pieces]

    @property
    def first(self) -> Pieces:
        return self.args[0] if self.args else UNKNOWN

    @property
    def all(self) -> list[Pieces]:
        return [*self.args, *self.keywords.values()]


def of_function(name: str, given: Arguments) -> Pieces:
    """The result of the function with that dotted name."""
    if _PASSING_FUNCTIONS.fullmatch(name):
        return given.first
    match name:
        case "str" | "repr" | "json.dumps":
            return pieces.as_text(given.first)
        case "int" | "float" | "len":
            return NUMBER
        case "shlex.quote" | "pipes.quote":
            return pieces.quoted(given.first)
        case "shlex.join":
            return pieces.joined(
                [" "], pieces.listed(map(pieces.quoted, pieces.elements(given.first)))
            )
        case "os.path.join" | "pathlib.Path":
            return pieces.joined(["/"], pieces.listed(given.args))
        case "dict":
            named = (pieces.item(pieces.Key(key), one) for key, one in given.keywords.items())
            return [*given.first, *(piece for one in named for piece in one)]
    return UNKNOWN


def of_method(owner: Pieces, name: str, given: Arguments) -> Pieces:
    """The result of a method of a string, a list or a dict."""
    if name in _PASSING_METHODS:
        return owner
    if name in _SPLITTING_METHODS:
        return [IN_LIST, *pieces.pastes_in(owner)]
    match name, given.args:
        case "join", [items]:
            return pieces.joined(owner, items)
        case "format", _:
            return pieces.formatted(owner, *given)
        case "format_map", [mapping]:
            return pieces.formatted(owner, [], {"**": mapping})
        case "values", []:
            return pieces.listed(value for _, value in pieces.entries(owner))
        case "replace", [old, new, *_] if target := pieces.exact(old):
            # Whoever replaces the shell's own characters is escaping them.
            is_escaping = SHELL_SYNTAX.search(target) and len(target) < 3
            kept = pieces.without(pieces.paths_in(owner), owner) if is_escaping else owner
            return pieces.replaced(kept, target, new)
    return UNKNOWN


def of_pull(given: Arguments, place: pieces.Place) -> Pieces:
    """The result of `xcom_pull`, if it names one task and at most a key."""
    named = dict(zip(("task_ids", "dag_id"), given.args)) | given.keywords
    task_id = pieces.exact(named.pop("task_ids", UNKNOWN))
    key = pieces.exact(named.pop("key", [RETURN_KEY]))
    is_known = task_id and key and not named
    return [pieces.Paste((PULLED, str(task_id), str(key)), place)] if is_known else UNKNOWN


def changed(owner: Pieces, name: str, given: Arguments) -> Pieces:
    """A list or a dict, after a call of that method."""
    match name, given.args:
        case ("append" | "add", [value]) | ("insert", [_, value]):
            return owner + pieces.item(IN_LIST, value)
        case "extend", [items]:
            return owner + pieces.listed(pieces.elements(items))
        case "update", _:
            return pieces.merged(owner, of_function("dict", given))
        case "clear", []:
            return UNKNOWN
    return owner


def script_among(words: Pieces) -> Pieces | None:
    """The item after `bash` and `-c`, if the list starts so."""
    items = pieces.elements(words)
    for count in range(2, min(len(items), 6)):
        if _SHELL_WORDS.fullmatch(" ".join(pieces.exact(one) or "?" for one in items[:count])):
            return items[count]
    return None


def script_run_by(name: str, given: Arguments, has_shell: bool) -> Pieces | None:
    """What the function with that dotted name hands to a shell."""
    if _ALWAYS_SHELL.fullmatch(name):
        return given.first
    if not _STARTS_PROCESS.fullmatch(name):
        return None
    command = given.keywords.get("args", given.first)
    if not has_shell:
        return script_among(command)
    return pieces.elements(command)[0] if pieces.is_collection(command) else command
