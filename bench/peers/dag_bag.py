"""dag_bag.py FOLDER: imports the DAG files, and ends with a line of JSON on what it found."""

import json
import sys
import time

from airflow.dag_processing.dagbag import DagBag


def main() -> None:
    start = time.perf_counter()
    bag = DagBag(sys.argv[1])
    summary = {
        "seconds": time.perf_counter() - start,
        "dags": len(bag.dags),
        "tasks": sum(len(dag.tasks) for dag in bag.dags.values()),
        "findings": list(bag.import_errors.values()),
    }
    print(json.dumps(summary))


if __name__ == "__main__":
    main()
