"""Operations on sets, which the reader holds as lists. Only those of plain values are known."""

from airpact_reader.state.values import is_exact, is_scalar, items_of

METHODS = frozenset(("union", "difference", "intersection"))


def distinct(items: list[object]) -> list[object]:
    """The items of a set that is made from these. Any that is not a scalar is kept."""
    found: dict[object, object] = {}
    for index, item in enumerate(items):
        found.setdefault((item,) if is_scalar(item) else index, item)
    return list(found.values())


def combine(method: str, left: object, right: object) -> list[object] | None:
    """The result of one of METHODS, in the order of the operands; or None if it is not known."""
    if not all(isinstance(side, (list, tuple)) and is_exact(side) for side in (left, right)):
        return None
    first, second = items_of(left), items_of(right)
    if method == "union":
        return first + [item for item in second if item not in first]
    return [item for item in first if (item in second) == (method == "intersection")]
