-- Strings are rendered at any depth of lists, tuples and dicts. Everything else passes untouched.
local t = require "airpact"

t.case "strings in a list" { template = { "--day", "{{ ds }}", "--run={{ run_id }}" } }

t.case "values of a dict" { template = { day = "{{ ds }}", zone = "eu" } }

t.case "keys of a dict are not rendered" { template = { ["{{ ds }}"] = "{{ ds }}" } }

t.case "a job configuration five levels deep" {
  template = {
    query = { destination = { tables = { { id = "orders${{ ds_nodash }}", temporary = false } } } },
  },
}

t.case "a tuple stays a tuple" { template = t.tuple { "{{ ds }}", 1 } }

t.case "a list inside a tuple" { template = t.tuple { { "{{ ds }}" }, t.tuple { "{{ ds_nodash }}" } } }

t.case "a dict with integer keys" { template = t.dict { { 1, "{{ ds }}" }, { 2, "two" } } }

t.case "a dict with a key that starts with a dollar sign" {
  template = { filter = t.dict { { "$gte", "{{ ds }}" } } },
}

t.case "empty containers" {
  fields = t.dict { { "list", t.list {} }, { "dict", t.dict {} }, { "tuple", t.tuple {} } },
}

t.case "empty strings inside containers" { template = { "", { key = "" } } }

t.case "scalars beside a template" { template = { 1, 2.5, true, t.null, "{{ 1 }}" } }

t.case "an integer field" { template = 500 }

t.case "a float field keeps its digits" { template = { 0.1, 1e22, 100.0, -0.0 } }

t.case "false and zero and None are left alone" {
  fields = t.dict { { "flag", false }, { "count", 0 }, { "nothing", t.null } },
}

t.case "a datetime field" { template = t.datetime "2026-01-31T09:15" }

t.case "the largest unsigned 64-bit integer" { template = t.int "18446744073709551615" }

t.case "a DAG with an integer past 64 bits in a field is refused" {
  template = { t.int "18446744073709551616", "{{ ds }}" },
  refused = true,
}

t.case "an integer too large to store" { template = { "{{ 2 ** 64 }}", "{{ ds }}" }, dag = { native = true } }

t.case "an infinite float" { template = { math.huge, "{{ ds }}" } }

t.case "a printed list is text" { template = { "{{ [1, 'a'] }}" } }

t.case "JSON in a string stays a string" { template = '{"day": "{{ ds }}", "n": {{ 1 + 1 }}}' }

t.case "an error deep inside fails the whole field" {
  template = { ok = "{{ ds }}", steps = { { args = { "fine", "{{ missing.name }}" } } } },
}

local deep = "{{ ds }}"
for _ = 1, 40 do
  deep = { deep }
end
t.case "forty levels of lists" { template = deep }

local many = {}
for i = 1, 60 do
  many[i] = "{{ macros.ds_add(ds, " .. i .. ") }}"
end
t.case "sixty templates in one list" { template = many }
