-- An operator's own render_template_as_native_obj, where Airflow has it. It decides only how the output is joined:
-- the DAG's flag still chooses the environment, and so whether each tag gives text.
local t = require "airpact"

local case = t.with {
  fields = t.dict { { "release", "2.10" }, { "n", "{{ params.n }}" } },
  dag = { params = { n = 3 } },
}

local function choosing(native, more)
  more = more or {}
  more.attributes = { render_template_as_native_obj = native }
  return more
end

case "an operator turns native rendering on" { task = choosing(true) }
case "an operator that turns native rendering off cannot join a number" { task = choosing(false), dag = { native = true } }
case "an operator with None follows its DAG" { task = choosing(t.null), dag = { native = true } }
case "a mapped operator turns native rendering on" { task = choosing(true, { map_index = 0 }) }
case "default_args turn native rendering on" {
  dag = { attributes = { default_args = { render_template_as_native_obj = true } } },
}

t.case "an operator's choice leaves the DAG's flag as it is" {
  template = "task {{ task.render_template_as_native_obj }}, DAG {{ dag.render_template_as_native_obj }}",
  task = choosing(true),
}

for _, row in ipairs {
  { "a date", "{{ logical_date }}" },
  { "a list", "{{ [1, ds] }}" },
  { "text and a constant", "{{ ds_nodash }}{{ 1 }}" },
  { "an empty tag", "{{ '' }}" },
  { "no output", "{% if false %}x{% endif %}" },
  { "an unknown name", "{{ shelf }}" },
  { "a macro", "{% macro m() %}{{ 1 }}{% endmacro %}{{ m() * 2 }}" },
} do
  local both = t.with { template = row[2], paths = "operator" }
  both(row[1] .. " in a native operator of a plain DAG") { task = choosing(true) }
  both(row[1] .. " in a plain operator of a native DAG") { task = choosing(false), dag = { native = true } }
end

t.case "a native operator of a plain DAG keeps the sandbox" { template = "{{ ds.__class__.__name__ }}", task = choosing(true) }
