-- Params with a JSON Schema. A value that breaks a DAG's Param is refused at the trigger, so no task starts.
-- One that breaks a task's own Param fails that task, whether or not a template reads it.
local t = require "airpact"

-- The param `p` with that schema, and with `value` in the run's conf.
local function given(name, schema, value)
  t.case(name) {
    template = "{{ params.p }}",
    dag = { params = { p = t.param(schema) } },
    run = t.manual { conf = value ~= nil and { p = value } or nil },
  }
end

-- The same for a value that breaks the schema: once in a task's Param, and once in the DAG's.
local function broken(name, schema, value)
  local case = t.with { template = "{{ params.p }}", run = t.manual { conf = value ~= nil and { p = value } or nil } }
  case(name) { task = { params = { p = t.param(schema) } } }
  case(name .. ", in the DAG's params") { dag = { params = { p = t.param(schema) } }, refused = true }
end

given("a Param prints as its default", { default = 5, type = "integer", description = "Rows" })
given("a Param takes a valid conf", { default = 5, type = "integer", minimum = 1, maximum = 10 }, 10)
broken("a Param without a default needs conf", { type = "string" })
given("a Param without a default takes conf", { type = "string" }, "given")
broken("a default that breaks its own schema", { default = "x", type = "integer" })
given("conf mends a bad default", { default = "x", type = "integer" }, 1)
broken("digits are not an integer", { default = 5, type = "integer" }, "7")
given("a whole float is an integer", { default = 5, type = "integer" }, 7.0)
broken("a boolean is not a number", { default = 5, type = "number" }, true)
broken("None breaks a typed Param", { default = "a", type = "string" }, t.null)
given("None fits a nullable Param", { default = t.null, type = { "null", "string" }, minLength = 3 })
broken("a value past the maximum", { default = 5, maximum = 10 }, 11)
broken("a value on an exclusive bound", { default = 5, exclusiveMinimum = 0 }, 0)
broken("a value that is no multiple", { default = 5, multipleOf = 5 }, 12)
given("a value in the enum", { default = "dev", enum = { "dev", "prod" } }, "prod")
broken("a value outside the enum", { default = "dev", enum = { "dev", "prod" } }, "PROD")
broken("true is not the 1 of an enum", { default = 1, enum = { 0, 1 } }, true)
given("examples do not restrict", { default = "a", examples = { "a" }, section = "Main" }, "z")
given("length counts characters", { default = "a", maxLength = 4 }, "café")
given("a pattern matches anywhere", { default = "1", pattern = "\\d+" }, "v12x")
broken("an anchored pattern refuses", { default = "ab", pattern = "^[a-z]+$" }, "ab1")
given("the date format takes a day", { default = "2026-01-01", type = "string", format = "date" }, "2028-02-29")
broken("the date format refuses a day that does not exist", { default = "2026-01-01", format = "date" }, "2026-02-29")
given("the date-time format is not checked", { default = "2026-01-01T00:00:00Z", format = "date-time" }, "soon")
given("the email format wants only an at sign", { default = "a@b", format = "idn-email" }, "@")
broken("an item of the wrong type", { default = t.list {}, type = "array", items = { type = "string" } }, { "a", 1 })
broken("repeated items", { default = t.list {}, uniqueItems = true }, { 1, 2, 1.0 })
broken("a tuple is not an array", { default = t.tuple { 1 }, type = "array" })
broken("an object without a required key", { type = "object", required = { "host" } }, { port = 1 })
broken("an object with a key too many",
  { properties = { host = { type = "string" } }, additionalProperties = false }, { host = "a", port = 1 })
given("one of several schemas is enough", { anyOf = { { type = "integer" }, { const = "all" } } }, "all")

t.case "a Python type name is not a schema" {
  template = "{{ params.p }}",
  dag = { params = { p = t.param { default = "a", type = "str" } } },
  run = t.manual(),
  refused = true,
}

t.case "a bad param fails a task that never reads it" {
  template = "no template here",
  task = { params = { rows = t.param { default = 1, type = "integer" } } },
  run = t.manual { conf = { rows = "many" } },
}

t.case "a bad param is retried like any failure" {
  template = "{{ ds }}",
  task = { retries = 1, params = { rows = t.param { type = "integer" } } },
}

t.case "a bad param of the DAG keeps any kind of run from being made" {
  template = "{{ ds }}",
  dag = { params = { rows = t.param { type = "integer" } } },
  refused = true,
}

t.case "a manual run with the id of a scheduled one is refused" {
  template = "{{ run_id }}",
  run = t.manual { id = "scheduled__2026-01-20T00:00:00+00:00" },
  refused = true,
}

t.case "a task's plain param drops the DAG's schema" {
  template = "{{ params.rows }}",
  dag = { params = { rows = t.param { default = 1, type = "integer" } } },
  task = { params = { rows = "all" } },
}

t.case "a Param shows its description and schema" {
  template = "{% set p = dag.params.get_param('rows') %}{{ p.description }} {{ p.schema }} {{ p.has_value }}",
  dag = { params = { rows = t.param { default = 1, type = "integer", description = "How many" } } },
}

t.case "dag.params prints None for a Param without a default" {
  template = "{{ dag.params }}",
  dag = { params = { rows = t.param { type = "integer" } } },
  run = t.manual { conf = { rows = 2 } },
}

t.case "invalid params on a task with retries" {
  template = "{{ params.p }}",
  task = { retries = 1, params = { p = t.param { default = "x", type = "integer" } } },
}
