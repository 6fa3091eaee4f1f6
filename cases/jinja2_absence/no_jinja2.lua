-- An image without Jinja2. A runtime that needs it must fail a templated task before it executes,
-- and still run the others. One with an engine of its own must give Airflow's answers.
local t = require "airpact"

local case = t.with { image = { jinja2 = false } }

case "a date" { template = "echo {{ ds }}" }

case "a macro call" { template = "echo {{ macros.ds_add(ds, 1) }}" }

case "a constant expression" { template = "echo {{ 'fixed' }}" }

case "a param inside quotes" {
  template = "echo '{{ params.name }}'",
  task = { params = { name = "two words" } },
}

case "a statement and an expression" { template = "{% for n in [1, 2] %}echo {{ n }}; {% endfor %}" }

case "only statements" { template = "echo {% if ds %}dated{% endif %}" }

case "a raw block" { template = "echo '{% raw %}{{ kept }}{% endraw %}'" }

case "a template that fails on any image" { template = "echo {{ missing.name }}" }

case "a syntax error" { template = "echo {{ ds" }

case "a template deep in a dict" { template = { query = { tables = { "t_{{ ds_nodash }}" } } } }

case "one templated field among plain ones" {
  fields = t.dict { { "zone", "eu" }, { "sql", "select '{{ ds }}'" }, { "limit", 5 } },
}

case "a template file" {
  template = "load.sh",
  task = { template_ext = { ".sh" } },
  dag = { files = { ["load.sh"] = "echo {{ ds }}" } },
}

case "a template with a retry left" { template = "echo {{ ds }}", task = { retries = 1 } }

case "a template on its last try" { template = "echo {{ ds }}", task = { retries = 1, try_number = 2 } }

case "a plain command" { template = "echo plain" }

case "a plain command with shell braces" { template = 'echo "${HOME}" {a,b} | awk \'{print $1}\'' }

case "plain fields of several types" {
  fields = t.dict { { "tables", { "a", "b" } }, { "limit", 5 }, { "options", { dry = true } } },
}
