# The targets that airpact can test. Paths are taken from this file's folder.
targets:
  mine:
    adapter: airpact_target.py
    python: python3          # or the one that has your runtime, such as .venv/bin/python
    contract: []             # parity alone; remove it once `render` returns an Attempt with a log
    known: known-gaps.yaml   # written by `airpact accept --target mine`
