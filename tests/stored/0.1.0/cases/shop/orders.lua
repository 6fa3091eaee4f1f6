local t = require "airpact"

t.case "a dated path" {
  template = "orders/{{ ds_nodash }}/{{ macros.ds_add(ds, 1) }}",
  run = t.scheduled "2026-01-31",
  tags = "paths",
}

t.case "a manual run with every source of values" {
  fields = t.dict {
    { "table", "{{ params.table }}_{{ var.json.site.region }}_{{ run_id }}" },
    { "sql",
      "select {{ ti.xcom_pull(task_ids='count') }} -- {{ conn.db.host }}, {{ dag_run.conf.by }}" },
  },
  run = t.manual("2026-01-21T09:15", { conf = { by = "nightly" } }),
  dag = { params = { table = t.param { default = "orders", type = "string" } } },
  task = { retries = 2 }, variables = { site = t.json { region = "eu" } },
  connections = { db = "postgres://app@db.invalid/shop" },
  xcoms = { count = { return_value = 12 } },
}

t.case "a date on a run without one" { template = "day {{ ds }}", run = t.asset_triggered() }

t.case "a misspelt name" { template = "day {{ dss }}" }

t.case "a new name each time" { template = "{{ macros.uuid.uuid4() }}.csv", placeholders = "uuid" }

t.case "values and literals in a command" {
  template = [[echo {{ params.who }} "{{ params.who }}" {{ '--all' if params.who }}]],
  dag = { params = { who = "it's me" } },
  paths = "bash",
}
