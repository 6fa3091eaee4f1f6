"""python -m airpact_adapters.dags [--ignore-by-regex] [--around] PATH...: prints DAGs as JSON.

With --around, the paths are template files, and the DAGs are those near them.
The paths are absolute. Run it from a folder that holds none of the user's modules.
"""

import gc
import os
import sys
import warnings

if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit("reading DAG files needs Python 3.10 or later")

from airpact_adapters.dags import folder, sources


def main(arguments: list[str]) -> None:
    warnings.simplefilter("ignore")  # about the escapes in the user's strings
    gc.set_threshold(500_000)  # syntax trees are many small objects, and few are garbage
    paths = [argument for argument in arguments if not argument.startswith("--")]
    find = sources.files_around if "--around" in arguments else sources.python_files
    try:
        files = list(find(paths, "--ignore-by-regex" in arguments))
    except sources.UnreadableError as error:
        sys.exit(str(error))
    sys.stdout.buffer.write(folder.read(files).encode(errors="replace"))
    sys.stdout.flush()
    os._exit(0)  # freeing every syntax tree would take a tenth of the time


main(sys.argv[1:])
