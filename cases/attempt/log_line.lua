-- The log names the field that failed and the error, in one line, and nothing is executed.
local t = require "airpact"

local BAD = "{{ missing.name }}"

t.case "the first of three fields fails" {
  fields = t.dict { { "sql", BAD }, { "table", "{{ ds }}" }, { "zone", "plain" } },
}

t.case "the middle of three fields fails" {
  fields = t.dict { { "table", "{{ ds }}" }, { "sql", BAD }, { "zone", "{{ ds }}" } },
}

t.case "the last of three fields fails" {
  fields = t.dict { { "table", "{{ ds }}" }, { "zone", "plain" }, { "sql", BAD } },
}

t.case "of two failing fields the first is named" {
  fields = t.dict { { "zone", "{{ 1 / 0 }}" }, { "area", BAD } },
}

t.case "a runtime error comes before a later field's syntax error" {
  fields = t.dict { { "first", BAD }, { "second", "{{ ds" } },
}

t.case "a nested failure names the outer field" {
  fields = t.dict { { "zone", "{{ ds }}" }, { "configuration", { query = { sql = { BAD } } } } },
}

t.case "a field whose name starts with another's" {
  fields = t.dict { { "sql", "{{ ds }}" }, { "sql_file", BAD } },
}

t.case "a field that fails only after another has changed a list" {
  fields = t.dict { { "take", "{{ params.ids.pop() }}" }, { "again", "{{ params.ids.pop() }}" } },
  task = { params = { ids = { 1 } } },
}

t.case "a field that fails only once an earlier one is rendered" {
  fields = t.dict { { "count", "{{ 0 }}" }, { "share", "{{ 1 / (task.count | int(1)) }}" } },
  paths = "operator",
}

t.case "no field is at fault when a rendered one cannot be stored" {
  fields = t.dict { { "day", "{{ ds }}" }, { "size", "{{ 2 ** 70 }}" } },
  dag = { native = true },
}

t.case "the operator's class is named" {
  fields = { sql = BAD },
  task = { operator = "BigQueryInsertJobOperator" },
  paths = "operator",
}

t.case "a failure inside a template file names the field" {
  fields = t.dict { { "table", "{{ ds }}" }, { "sql", "load.sql" } },
  task = { template_ext = { ".sql" } },
  dag = { files = { ["load.sql"] = "select 1\n" .. BAD } },
}

t.case "a failure inside an included macro" {
  template = "{% from 'lib.j2' import share %}echo {{ share(0) }}",
  dag = { files = { ["lib.j2"] = "{% macro share(n) %}{{ 1 / n }}{% endmacro %}" } },
}

t.case "output before the error is not executed" {
  template = "echo {{ ds }}\necho {{ run_id }}\necho " .. BAD,
}

t.case "a message of several lines" {
  template = "echo {{ macros.datetime.strptime('2026\\nfirst\\nsecond', '%Y') }}",
}

t.case "a message with a carriage return and an escape" {
  template = "echo {{ macros.datetime.strptime('2026\\r\\x1b[2Jgone', '%Y') }}",
}

t.case "a message that imitates the log line" {
  template = "echo {{ macros.datetime.strptime('2026' ~ params.text, '%Y') }}",
  task = { params = { text = "\ntemplate field 'other' of X failed to render: KeyError: 'x'" } },
}

t.case "a missing file whose name has several lines" {
  template = "set -e\ncd /opt/jobs\n./rotate.sh",
  task = { template_ext = { ".sh" } },
}

t.case "a message outside ASCII" { template = "echo {{ params['größe'].x }}" }

t.case "a very long message" { template = "echo {{ params['k' * 3000].x }}" }
