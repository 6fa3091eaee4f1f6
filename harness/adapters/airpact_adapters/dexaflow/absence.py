"""`absence PACKAGE...` ends well only if none of them can be imported."""

import importlib
import sys


def _is_absent(package: str) -> bool:
    try:
        importlib.import_module(package)
    except ModuleNotFoundError as error:
        return error.name == package
    return False


if __name__ == "__main__":
    sys.exit(0 if all(map(_is_absent, sys.argv[1:])) else 1)
