# The operator path: the fields are rendered, and the command reads them as JSON.
fields:
  sql: sql/orders.sql
  destination:
    table: "orders_{{ ds_nodash }}"
    labels: ["{{ dag.dag_id }}", "{{ task.task_id }}"]
  files: {$xcom: {task: extract}}
command: [cat]

run:
  logical_date: 2026-03-01
  data_interval: [2026-03-01, 2026-03-02]
dag:
  id: shop
  params: {country: PT}
task:
  id: export
  template_ext: [.sql]
xcoms:
  extract:
    return_value: [part-0.csv, "{{ stays text }}.csv"]
