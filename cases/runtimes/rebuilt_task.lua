-- What goes wrong when a runtime rebuilds a task from its arguments, away from its DAG, or renders
-- each kind of task in a Jinja environment of its own.
local t = require "airpact"

t.case "a task knows its DAG's id" { template = "echo {{ task.dag_id }} {{ ti.task.dag_id }}" }

t.case "a task knows its retries and its pool" {
  template = "echo {{ task.retries }} {{ task.pool }}",
  task = { retries = 3, attributes = { pool = "warehouse" } },
}

t.case "the params of a task include those of its DAG" {
  template = "echo {{ task.params['zone'] }}",
  dag = { params = { zone = "eu" } },
}

t.case "max_tries counts the retries alone" { template = "echo {{ ti.max_tries }}", task = { retries = 2 } }

t.case "a date filter works on every path" { template = "echo {{ data_interval_end | ds_nodash }}" }

t.case "the do statement works on every path" {
  template = "{% set days = [] %}{% do days.append(ds) %}echo {{ days[0] }}",
}

local python = t.with { paths = "python" }

python "an argument named like a context key keeps its own value" {
  fields = t.dict { { "ds", "{{ macros.ds_add(ds, -1) }}" }, { "today", "{{ ds }}" } },
}

python "an argument named templates_dict gives way to that of the operator" {
  fields = { templates_dict = { day = "{{ ds }}" } },
}

local without_sdk = t.with { image = { task_sdk = false }, paths = { "bash", "python" } }

without_sdk "a variable without the SDK" {
  template = "echo {{ var.value.bucket }}",
  variables = { bucket = "lake" },
}

without_sdk "a connection without the SDK" {
  template = "echo {{ conn.db.host }}",
  connections = { db = "postgres://db.invalid/shop" },
}

without_sdk "dateutil without the SDK" {
  template = "echo {{ macros.dateutil.parser.parse(ds).year }}",
}
