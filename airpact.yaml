# Two targets beside the built-in ones. docs/attaching.md explains both.
targets:
  example:
    adapter: dexaflow
    module: example_runtime
    pythonpath: [examples/python-runtime, examples/python-runtime/site-packages]
    deviations: [lenient-undefined, null-logical-date, shell-quoting]
    families: [attempt, jinja2_absence, logical_date, macros, sandbox, shell, undefined]
    known: examples/python-runtime/known-gaps.yaml

  # airpact-task where the agent expects Python.
  drop-in:
    adapter: dexaflow
    agent_python: build/airpact-task
    deviations: [shell-quoting]
    paths: [bash]
    known: examples/drop-in/known-gaps.yaml
