fields:
  sql: "select * from {{ params.table }} where day = '{{ ds }}' -- {{ dag.dag_id }}.{{ task.task_id }}"
run: {logical_date: 2026-03-01}
dag: {id: shop, params: {table: orders}}
task: {id: export, retries: 1}
command: [cat]
retry_delay: 0.1
on_failure_callback: echo failed
