-- What goes wrong when a task's facts travel to it as JSON in environment variables: names lose
-- their letter case, values have a greatest size, and only what was foreseen is sent.
local t = require "airpact"

local xcoms = {
  count = { return_value = 12, table = "orders" },
  export = { return_value = "a.csv" },
  draft = { return_value = "select {{ unclosed" },
}
local pulling = t.with { xcoms = xcoms }

pulling "a pull from a task that is not upstream" {
  template = "echo {{ ti.xcom_pull('export') }}",
  task = { upstream = { "count" } },
}

pulling "a pull of another key from an upstream task" {
  template = "echo {{ ti.xcom_pull('count', key='table') }}",
  task = { upstream = { "count" } },
}

pulling "a pull from an upstream task that returned nothing" {
  template = "echo {{ ti.xcom_pull('notify') }}",
  task = { upstream = { "notify" } },
}

t.case "a pull of more than 100 kB" {
  template = "echo {{ ti.xcom_pull('big') | length }}",
  xcoms = { big = { return_value = ("x"):rep(110000) } },
}

t.case "two pulls that pass 100 kB together" {
  template = "echo {{ ti.xcom_pull(['first', 'second']) | map('length') | sum }}",
  xcoms = { first = { return_value = ("x"):rep(55000) }, second = { return_value = ("y"):rep(55000) } },
}

pulling "a list of references keeps its order" { template = { t.xcom "export", t.xcom "count" } }

pulling "a list of one reference is still a list" { template = { t.xcom "count" } }

pulling "a list of references with a gap" { template = { t.xcom "count", t.xcom "notify" } }

pulling "a reference beside plain text in a list" { template = { t.xcom "export", "b.csv" } }

pulling "a reference to another key is not the return value" { template = t.xcom("count", "table") }

pulling "a reference to text that is broken Jinja" { template = t.xcom "draft" }

pulling "a reference in a field whose name has capitals" { fields = { sourceFile = t.xcom "export" } }

pulling "a reference does not reach a field named in other capitals" {
  fields = t.dict { { "file", t.xcom "export" }, { "File", "own.csv" } },
}

t.case "a variable's key keeps its letter case" {
  template = "echo {{ var.value.get('BUCKET', 'none') }}",
  variables = { bucket = "lake" },
}

t.case "two variables whose keys differ only in case" {
  template = "echo {{ var.value.zone }} {{ var.value.Zone }}",
  variables = { zone = "eu", Zone = "us" },
}

t.case "a variable whose key has a hyphen and a dot" {
  template = "echo {{ var.value['raw-data.bucket'] }}",
  variables = { ["raw-data.bucket"] = "lake" },
}

t.case "a connection whose id has a hyphen" {
  template = "echo {{ conn['shop-db'].host }}",
  connections = { ["shop-db"] = "postgres://db.invalid/shop" },
}

t.case "the keys of params are not sorted when layers merge" {
  template = "echo {{ params | join(',') }}",
  dag = { params = { zone = "eu" } },
  task = { params = { month = 1 } },
  run = t.manual { conf = { area = "north" } },
}

t.case "an interval keeps its fractions of a second" {
  template = "echo {{ data_interval_end.microsecond }}",
  run = t.scheduled "2026-01-20T08:00:00.250000",
}

-- JSON has one kind of number and no order of keys, and some decoders take it at its word.
t.case "a whole float in an argument stays a float" { template = { limit = 100.0, day = "{{ ds }}" } }

t.case "a large integer in an argument keeps its last digit" { template = { 9007199254740993, "{{ ds }}" } }

t.case "the nested keys of an argument keep their order" {
  fields = t.dict {
    { "columns", { orders = t.dict { { "zone", 1 }, { "day", 2 } } } },
    { "header", "{{ task.columns.orders | join(',') }}" },
  },
  paths = "operator",
}

t.case "a whole float in a task's params stays a float" {
  template = "echo {{ params.limit }}",
  task = { params = { limit = 100.0 } },
}

t.case "the nested keys of a task's params keep their order" {
  template = "echo {{ params.columns | join(',') }}",
  task = { params = { columns = t.dict { { "zone", 1 }, { "day", 2 } } } },
}
