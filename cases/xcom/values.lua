-- What becomes of a value on its way through XCom, and references to one in a field.
local t = require "airpact"

local function pulled(name, value, use)
  t.case(name) {
    template = "{% set x = ti.xcom_pull(task_ids='source') %}" .. (use or "{{ x }}"),
    xcoms = { source = { return_value = value } },
  }
end

pulled("a dict prints as Python and not as JSON", t.dict { { "ok", true }, { "at", t.null }, { "name", "it's" } })
pulled("a dict becomes JSON through tojson", t.dict { { "b", false }, { "a", "<x>" } }, "{{ x | tojson }}")
pulled("a dict is reached by key", { files = { { path = "a.csv" } } }, "{{ x['files'][0].path }}")
pulled("a list is joined", { 3, 1, 2 }, "{{ x | sort | join(',') }} {{ x | length }}")
pulled("JSON text stays text", '{"rows": 5}', "{{ x[0] }} {{ macros.json.loads(x).rows }}")
pulled("digits stay text", "007", "{{ x }} {{ x | int + 1 }}")
pulled("a whole float stays a float", 3.0)
pulled("a large integer keeps its digits", 9007199254740993)
pulled("a tuple comes back as a tuple", t.tuple { 1, t.tuple { "a" } })
pulled("keys come back as text", t.dict { { 1, "one" }, { false, "no" }, { t.null, "none" } })
pulled("a datetime comes back as a datetime", t.datetime "2026-01-20T08:30:00+00:00", "{{ [x] }} {{ x | ds }}")
pulled("a naive datetime stays naive", t.datetime "2026-01-20T08:30:00.250000", "{{ [x] }}")
pulled("line ends arrive untouched", "one\r\ntwo\n")
pulled("Jinja statements in a value are data", "{% if x %}{{ 7 * 7 }}{# note #}")

local XCOMS = {
  extract = { return_value = { rows = 5 }, path = "out/{{ ds }}.csv", script = "clean.sql", blank = t.null },
}
local case = t.with { xcoms = XCOMS }

case "a reference keeps the type of its value" { fields = { data = t.xcom "extract" } }

case "a reference is never rendered" { fields = { path = t.xcom("extract", "path") } }

case "a reference resolves inside lists and dicts" {
  fields = { job = { inputs = { t.xcom("extract", "path"), "{{ ds }}" }, stats = t.xcom "extract" } },
}

case "a reference that ends in a template extension is no file" {
  fields = { sql = t.xcom("extract", "script") },
  task = { template_ext = { ".sql" } },
}

case "a reference to a missing return value is None" { fields = { data = t.xcom "silent" } }

case "a reference to a missing key fails" { fields = { data = t.xcom("extract", "other") } }

case "a reference to a stored None fails too" { fields = { data = t.xcom("extract", "blank") } }

case "a reference makes its task upstream" {
  fields = t.dict { { "data", t.xcom "extract" }, { "note", "{{ task.upstream_task_ids }} {{ dag.task_ids }}" } },
}

case "a reference that is not yet resolved prints as a template" {
  fields = t.dict { { "note", "{{ task.data }} {{ [task.data] }}" }, { "data", t.xcom("extract", "path") } },
  paths = "operator",
}

case "native rendering hands on a pulled dict" {
  fields = { data = "{{ ti.xcom_pull('extract') }}" },
  dag = { native = true },
  paths = { "operator", "python" },
}

t.case "native rendering parses pulled text but not a reference" {
  fields = { pulled = "{{ ti.xcom_pull('count') }}", referred = t.xcom "count" },
  dag = { native = true },
  xcoms = { count = { return_value = "42" } },
}

t.case "a reference to a return value that holds Jinja is not rendered" {
  template = t.xcom "extract",
  xcoms = { extract = { return_value = "out/{{ ds }}.csv" } },
}

local mapped = t.with { xcoms = { locate = { return_value = t.mapped { "14", { row = 2 } } }, one = { return_value = t.mapped { "14" } } } }

mapped "a reference to a mapped task gives every instance's value" { fields = { data = t.xcom "locate" } }

mapped "a reference to a mapped task with one instance is still a list" { fields = { job = { shelves = t.xcom "one" } } }

mapped "a reference to a key that no instance pushed" { fields = { data = t.xcom("locate", "other") } }

mapped "a later field reads the output of a mapped task" {
  fields = t.dict {
    { "data", t.xcom "locate" },
    { "note", "{{ task.data | length }} {{ task.data[-1].row }} {{ task.data | list }} {{ dag.get_task('locate').is_mapped }}" },
  },
  paths = "operator",
}

-- Each database has an answer of its own to these, and a target may give any of them.
pulled("the order of keys depends on the database", t.dict { { "rows", 1 }, { "id", t.dict { { "b", 1 }, { "a", 2 } } } })
pulled("a float with an exponent depends on the database", { 1e17, 1.5e-7, -0.0 })
