-- Where undefined values come from, and the guards against them.
local t = require "airpact"

local case = t.with {
  dag = { params = { row = { id = 1 }, ids = { 1, 2 }, empty = t.null } },
}

case "a param that was not declared" { template = "[{{ params.region }}]" }
case "a missing key in brackets" { template = "[{{ params.row['name'] }}]" }
case "a key below a missing key" { template = "{{ params.row.address.city }}" }
case "a missing key of conf" { template = "[{{ dag_run.conf.table }}]" }
case "an index past the end" { template = "[{{ params.ids[5] }}]" }
case "a string as a list index" { template = "[{{ params.ids['0'] }}]" }
case "an attribute of None" { template = "[{{ params.empty.field }}]" }
case "an item of a number" { template = "[{{ params.row.id[0] }}]" }
case "a misspelt attribute of a date" { template = "[{{ logical_date.yaer }}]" }
case "a misspelt method of a string" { template = "{{ ds.toUpperCase() }}" }
case "a misspelt macro" { template = "{{ macros.ds_sub(ds, 1) }}" }
case "an unhashable key" { template = "[{{ params.row[[1]] }}]" }
case "first of an empty list" { template = "[{{ [] | first }}]" }
case "a macro parameter that was not given" {
  template = "{% macro m(a) %}[{{ a }}]{% endmacro %}{{ m() }}",
}
case "the item before the first" {
  template = "{% for x in params.ids %}[{{ loop.previtem }}]{% endfor %}",
}
case "a variable set in a branch not taken" {
  template = "{% if params.empty %}{% set x = 1 %}{% endif %}[{{ x }}]",
}
case "a variable set only inside a loop" {
  template = "{% for i in params.ids %}{% set last = i %}{% endfor %}[{{ last }}]",
}
case "a missing member of a namespace" { template = "[{{ namespace().total }}]" }
case "a missing attribute in a format field" { template = "{{ '[{0.name}]'.format(params.row) }}" }
case "an inline condition without else is lenient even under strict" {
  template = "{% set x = 1 if params.empty %}[{{ x }}] {{ x | length }}",
}
case "an attribute of an inline condition without else" {
  template = "{{ (ds if params.empty).year }}",
}

-- Guards.
case "is defined and is undefined" {
  template = "{{ [nothing is defined, nothing is undefined, params.empty is defined] }}",
}
case "is defined guards an and" { template = "{{ nothing is defined and nothing.field }}" }
case "is defined does not guard a chain" { template = "{{ nothing.field is defined }}" }
case "default replaces an unknown name" { template = "{{ nothing | default('fallback') }}" }
case "default replaces a missing key" { template = "{{ params.row.name | default('fallback') }}" }
case "default does not guard a chain" {
  template = "{{ params.region.name | default('fallback') }}",
}
case "default keeps None unless asked" {
  template = "{{ params.empty | default('a') }} {{ params.empty | default('b', true) }}",
}
case "default with true on an unknown name" {
  template = "{{ nothing | default('fallback', true) }}",
}
case "default to another unknown name" { template = "[{{ nothing | default(other) }}]" }
case "default binds tighter than a tilde" { template = "{{ nothing ~ 'x' | default('fallback') }}" }
case "get gives None rather than undefined" {
  template = "{{ params.row.get('name') }} {{ params.row.get('name') is defined }}",
}
case "in guards a missing key" {
  template = "{{ params.row.name if 'name' in params.row else 'absent' }}",
}

-- The DAG's own choice wins over the runtime's.
case "a DAG that asks for lenient" { template = "[{{ nothing }}]", dag = { undefined = "lenient" } }
case "a DAG that asks for strict" { template = "[{{ nothing }}]", dag = { undefined = "strict" } }
