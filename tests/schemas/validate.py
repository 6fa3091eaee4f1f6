"""validate.py NAME: validates each line of standard input, and prints how many it read."""

import json
import sys

from probes import load

validator = load(sys.argv[1])
documents = [json.loads(line) for line in sys.stdin.buffer]
for document in documents:
    validator.validate(document)
print(len(documents))
