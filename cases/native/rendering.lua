-- render_template_as_native_obj: which values come through as they are, and which become text.
local t = require "airpact"

local case = t.with {
  paths = { "operator", "python" },
  dag = {
    native = true,
    params = { n = 7, ratio = 0.5, on = true, nil_value = t.null, ids = { 1, 2 }, row = { id = 1 }, word = "a" },
    files = { ["ids.j2"] = "{{ params.ids }}\n", ["lib.j2"] = "{% macro pair(x) %}{{ [x, x] }}{% endmacro %}" },
  },
}

case "a lone integer stays an integer" { template = "{{ params.n }}" }
case "a lone float stays a float" { template = "{{ params.ratio }}" }
case "a lone boolean stays a boolean" { template = "{{ params.on }}" }
case "a lone None stays None" { template = "{{ params.nil_value }}" }
case "a lone list stays a list" { template = "{{ params.ids }}" }
case "a lone dict stays a dict" { template = "{{ params.row }}" }
case "a lone tuple stays a tuple" { template = "{{ params.n, params.word }}" }
case "a lone date stays a date" { template = "{{ logical_date }}" }
case "a lone range stays a range" { template = "{{ range(params.n) }}" }
case "a list of dates stays whole" { template = "{{ [logical_date.date()] }}" }
case "a trailing space makes text of a date" { template = "{{ logical_date }} " }
case "a trailing space is read back for a list" { template = "{{ params.ids }} " }
case "a leading space leaves a list as text" { template = " {{ params.ids }}" }
case "a last newline does not count as output" { template = "{{ logical_date }}\n" }
case "an empty string counts as output" { template = "{{ '' }}{{ logical_date }}" }
case "tags and comments do not count as output" {
  template = "{# c #}{% set d = logical_date %}{% if d %}{{ d }}{% endif %}",
}
case "no output is None" { template = "{% if not params.on %}a{% endif %}" }
case "two numbers run together" { template = "{{ params.n }}{{ params.n }}" }
case "a loop can write a list" { template = "[{% for i in params.ids %}{{ i * 10 }},{% endfor %}]" }
case "a loop of one turn gives its value" {
  template = "{% for d in [logical_date] %}{{ d }}{% endfor %}",
}
case "the string filter does not keep a number text" { template = "{{ params.n | string }}" }
case "quotes keep a number text" { template = "'{{ params.n }}'" }
case "ds stays text" { template = "{{ ds }}" }
case "ds_nodash becomes a number" { template = "{{ ds_nodash }}" }
case "tojson is read back when it is Python too" { template = "{{ params.row | tojson }}" }
case "tojson stays text when it holds true" { template = "{{ {'on': params.on} | tojson }}" }
case "constant infinity becomes text" { template = "{{ 1e999 }}" }
case "a macro gives a value" {
  template = "{% macro m() %}{{ params.ids }}{% endmacro %}{{ m() + [3] }}",
}
case "a macro's text is read as a literal" {
  template = "{% macro m() %}4{% endmacro %}{{ m() + 1 }}",
}
case "an empty macro gives None" { template = "{% macro m() %}{% endmacro %}{{ m() is none }}" }
case "a set block gives a value" { template = "{% set n %}1{{ params.n }}{% endset %}{{ n + 1 }}" }
case "a filter block receives and gives values" {
  template = "{% filter sum %}[1, {{ params.n }}]{% endfilter %}",
}
case "a call block gives a value" {
  template = "{% macro m() %}{{ caller() * 2 }}{% endmacro %}{% call m() %}21{% endcall %}",
}
case "a block called through self gives a value" {
  template = "{% if false %}{% block b %}2{% endblock %}{% endif %}{{ self.b() + 1 }}",
}
case "a recursive loop reads each level as a literal" {
  template = "a{% for x in [1] recursive %}1.50{% endfor %}",
}
case "an include gives a value" { template = "{% include 'ids.j2' %}" }
case "an imported macro gives a value" {
  template = "{% from 'lib.j2' import pair %}{{ pair(params.n) }}",
}
case "a template prints a changing list as it goes" {
  template = "{% set xs = [] %}a{{ xs }}{% do xs.append(1) %}{{ xs }}",
}
case "a macro prints a changing list at its end" {
  template = "{% macro m(xs) %}a{{ xs }}{% do xs.append(1) %}{{ xs }}{% endmacro %}{{ m([]) }}",
}
case "autoescape does nothing to native output" {
  template = "{% autoescape true %}<{{ params.word ~ '&' }}{% endautoescape %}",
}
case "an unknown name among text fails" { template = "a{{ nothing }}" }
case "range has no limit without the sandbox" { template = "{{ range(200000) | length }}" }
case "nested fields are each converted" {
  fields = { config = { ids = "{{ params.ids }}", sizes = { "{{ params.n }}", "3", "x" } } },
}

t.case "a dict whose key is an enum of text has keys of text" {
  template = "{{ {task.trigger_rule: 1, 'a': 1} }}",
  paths = "operator",
  dag = { native = true },
}
