# A command that fails twice. Each try is rendered anew.
path: python
fields:
  note: "try {{ ti.try_number }} for {{ ds }}"
command: |
  cat
  test "$AIRFLOW_CTX_TRY_NUMBER" -ge 3
retry_delay: 0.1

run:
  logical_date: 2026-03-01
task:
  retries: 2
