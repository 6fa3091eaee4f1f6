"""Regular expressions that are compiled when they are first used. Most runs need half of the
reader's, and compiling them all would take a fifth of the time to start."""

import re
from typing import Any, AnyStr, cast


class _Pattern:
    def __init__(self, pattern: Any, flags: int) -> None:
        self._arguments = pattern, flags

    def __getattr__(self, name: str) -> object:
        member = vars(self)[name] = getattr(re.compile(*self._arguments), name)
        return member


def lazy(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    return cast("re.Pattern[AnyStr]", _Pattern(pattern, flags))
