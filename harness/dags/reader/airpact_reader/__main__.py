"""python -m airpact_reader [OPTION...] PATH...

Prints the description of the DAGs at these absolute paths. docs/reader.md explains the options.
Run it from a folder that holds none of the user's modules.
"""

import gc
import os
import sys
import warnings

from airpact_reader import bytecode

if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit("reading DAG files needs Python 3.10 or later")

gc.set_threshold(1_000_000)  # modules and syntax trees are many small objects, and few are garbage
bytecode.keep_in_cache_if_read_only()

from airpact_reader import batch, options  # noqa: E402
from airpact_reader.source import files  # noqa: E402


def main(arguments: list[str]) -> None:
    warnings.simplefilter("ignore")  # about the escapes in the user's strings
    try:
        found = options.apply(arguments)
    except files.UnreadableError as error:
        sys.exit(str(error))
    if "--serve" in arguments:
        from airpact_reader import service  # a single reading should not wait for it

        service.serve()
        return
    named = frozenset(options.paths_among(arguments))
    sys.stdout.buffer.write(batch.describe_files(found, named))
    sys.stdout.flush()
    os._exit(0)  # freeing every syntax tree would take a tenth of the time


main(sys.argv[1:])
