"""A target that answers with the observations in a file, so that `airpact run` can judge them."""

import json
import sys
from importlib import metadata
from pathlib import Path

from airpact_adapters.protocol import Channel

if __name__ == "__main__":
    lines = Path(sys.argv[1]).read_text().splitlines()
    observations = {seen["id"]: seen for seen in map(json.loads, lines)}
    channel = Channel()
    channel.greet("airflow on PostgreSQL", metadata.version("apache-airflow"), "jinja2")
    channel.serve(lambda request: observations[request["id"]])
