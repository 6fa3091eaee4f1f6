"""Targets written in Python. The modules at this level need only the standard library."""

import sys

_OLDEST_PYTHON = (3, 10)

if sys.version_info < _OLDEST_PYTHON:  # here, before a module's annotations fail obscurely
    sys.exit(sys.executable + " is older than Python 3.10. Name a newer one.")
