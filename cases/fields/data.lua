-- Literals and XCom references are data: they reach the task as they are, and are never rendered.
local t = require "airpact"

local xcoms = {
  extract = {
    return_value = { rows = 12, files = { "a.csv", "b.csv" } },
    query = "delete from t where day = '{{ ds }}'",
    script = "load.sql",
    nothing = t.null,
  },
}
local pulling = t.with { xcoms = xcoms }

t.case "a literal is not rendered" { template = t.literal "{{ ds }}" }

t.case "a literal with broken Jinja" { template = t.literal "${#items} {{" }

t.case "a literal keeps its trailing newline" { template = t.literal "line\n" }

t.case "a literal list is not looked into" { template = t.literal { "{{ ds }}", { day = "{{ ds }}" } } }

t.case "a literal beside a template" { template = { t.literal "{{ ds }}", "{{ ds }}" } }

t.case "a literal is not a file name" {
  template = t.literal "load.sql",
  task = { template_ext = { ".sql" } },
}

t.case "a later field reads a literal's text" {
  fields = t.dict { { "kept", t.literal "{{ ds }}" }, { "copy", "{{ task.kept }}" } },
  paths = "operator",
}

pulling "a reference gives the value with its types" { template = t.xcom "extract" }

pulling "a reference to template text is not rendered" { template = t.xcom("extract", "query") }

pulling "a reference to a file name is not loaded" {
  template = t.xcom("extract", "script"),
  task = { template_ext = { ".sql" } },
  dag = { files = { ["load.sql"] = "select 1" } },
}

pulling "references inside containers" {
  template = { source = { t.xcom "extract", "{{ ds }}" }, query = t.xcom("extract", "query") },
}

pulling "a reference to a pushed None" { template = t.xcom("extract", "nothing") }

pulling "a reference to a key that was not pushed" { template = t.xcom("extract", "missing") }

pulling "a reference to a task that returned nothing" { template = t.xcom "notify" }

pulling "a later field reads a resolved reference" {
  fields = t.dict { { "source", t.xcom "extract" }, { "note", "{{ task.source.rows }} rows" } },
  paths = "operator",
}

pulling "a pull in a template is text, unlike a reference" {
  fields = t.dict { { "pulled", "{{ ti.xcom_pull('extract') }}" }, { "referred", t.xcom "extract" } },
}

t.case "template text in a param is not rendered again" {
  template = "echo {{ params.note }}",
  task = { params = { note = "{{ ds }}" } },
}
