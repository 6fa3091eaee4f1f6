# A render error: nothing is executed, and the callback is told why.
fields:
  prefix: "lake/tmp/{{ ds_nodahs }}"
command: [echo, purging]
on_failure_callback: [cat]

run:
  logical_date: 2026-03-01
task:
  operator: PurgeOperator
