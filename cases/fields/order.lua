-- Fields are rendered one after another, and each can read the others through `task`.
local t = require "airpact"

local operator = t.with { paths = "operator" }
local both = t.with { paths = { "operator", "python" } }

operator "a later field reads an earlier one rendered" {
  fields = t.dict { { "table", "orders_{{ ds_nodash }}" }, { "sql", "drop table {{ task.table }}" } },
}

operator "an earlier field reads a later one raw" {
  fields = t.dict { { "sql", "drop table {{ task.table }}" }, { "table", "orders_{{ ds_nodash }}" } },
}

operator "a field reads its own template" {
  fields = { sql = "{{ task.sql | length }}" },
}

operator "a chain of three fields" {
  fields = t.dict {
    { "day", "{{ ds }}" },
    { "folder", "in/{{ task.day }}" },
    { "file", "{{ task.folder }}/part-0.csv" },
  },
}

operator "a later field reads into an earlier rendered dict" {
  fields = t.dict {
    { "job", { table = "t_{{ ds_nodash }}", labels = { "{{ run_id }}" } } },
    { "note", "{{ task.job.table }} {{ task.job.labels[0] }}" },
  },
}

operator "a member of a dict sees its neighbours raw" {
  fields = { job = t.dict { { "day", "{{ ds }}" }, { "copy", "{{ task.job.day }}" } } },
}

operator "ti.task is the task being rendered" {
  fields = t.dict { { "day", "{{ ds }}" }, { "copy", "{{ ti.task.day }}" } },
}

operator "template_fields lists the fields in order" {
  fields = t.dict { { "zone", "eu" }, { "about", "{{ task.template_fields | join(',') }}" } },
}

both "a set variable does not reach the next field" {
  fields = t.dict {
    { "first", "{% set day = ds %}{{ day }}" },
    { "second", "{{ day | default('unset') }}" },
  },
}

both "a macro does not reach the next field" {
  fields = t.dict {
    { "first", "{% macro day() %}{{ ds }}{% endmacro %}{{ day() }}" },
    { "second", "{{ day is defined }}" },
  },
}

both "a list changed by one field stays changed for the next" {
  fields = t.dict {
    { "first", "{% do params.ids.append(3) %}done" },
    { "second", "{{ params.ids }}" },
  },
  task = { params = { ids = { 1, 2 } } },
}

both "items of a list are rendered first to last" {
  fields = { steps = { "{{ params.ids.pop(0) }}", "{{ params.ids.pop(0) }}", "{{ params.ids }}" } },
  task = { params = { ids = { 1, 2, 3 } } },
}

both "members of a dict are rendered in their own order" {
  fields = { job = t.dict { { "z", "{{ params.ids.pop() }}" }, { "a", "{{ params.ids.pop() }}" } } },
  task = { params = { ids = { 1, 2 } } },
}

t.case "op_kwargs are rendered" {
  fields = t.dict { { "day", "{{ ds }}" }, { "limit", 10 }, { "tables", { "t_{{ ds_nodash }}" } } },
  paths = "python",
}

t.case "one of op_kwargs sees another raw" {
  fields = t.dict { { "day", "{{ ds }}" }, { "copy", "{{ task.op_kwargs.day }}" } },
  paths = "python",
}

t.case "a number in op_kwargs arrives as text once it is a template" {
  fields = t.dict { { "plain", 5 }, { "templated", "{{ params.n }}" } },
  task = { params = { n = 5 } },
  paths = "python",
}

t.case "bash_command reads its own template" {
  template = "echo {{ task.bash_command | length }}",
  paths = "bash",
}
