"""What Go's JSON library makes of a value that it decodes without a type, and encodes again."""

import json
import math
from decimal import Decimal
from typing import Any

_FIRST_WITH_EXPONENT = 1e21


def round_trip(text: str) -> Any:
    """The value that Python reads afterwards: every number has been a float, and keys are sorted.

    Raises ValueError for a number that no float holds.
    """
    return json.loads(
        text,
        parse_int=_number,
        parse_float=_number,
        object_hook=lambda members: dict(sorted(members.items())),
    )


def _number(text: str) -> int | float:
    number = float(text)
    if not math.isfinite(number):
        raise ValueError("a number is out of a float's range")
    if number.is_integer() and abs(number) < _FIRST_WITH_EXPONENT:
        # Go writes the shortest digits that tell the float apart, and pads them with zeros.
        return int(Decimal(repr(number)))
    return number
