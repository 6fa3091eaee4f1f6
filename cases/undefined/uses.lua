-- What can be done with a name that does not exist. Each case is recorded under both policies.
local t = require "airpact"
local case = t.case

case "printing an unknown name" { template = "a{{ nothing }}b" }
case "a misspelt context key" { template = "day={{ ds_no_dash }}" }
case "an attribute of an unknown name" { template = "{{ nothing.field }}" }
case "an item of an unknown name" { template = "{{ nothing['field'] }}" }
case "a slice of an unknown name" { template = "{{ nothing[:4] }}" }
case "calling an unknown name" { template = "{{ nothing() }}" }
case "a method of an unknown name" { template = "{{ nothing.strftime('%Y') }}" }
case "adding to an unknown name" { template = "{{ nothing + 1 }}" }
case "adding an unknown name to a string" { template = "{{ ds + nothing }}" }
case "repeating a list an unknown number of times" { template = "{{ [1] * nothing }}" }
case "negating an unknown name" { template = "{{ -nothing }}" }
case "a tilde with an unknown name" { template = "{{ 'a' ~ nothing ~ 'b' }}" }
case "percent formatting with an unknown name" { template = "{{ '[%s]' % nothing }}" }
case "str.format with an unknown name" { template = "{{ '[{}]'.format(nothing) }}" }
case "an unknown name as a condition" { template = "{% if nothing %}yes{% else %}no{% endif %}" }
case "not of an unknown name" { template = "{{ not nothing }}" }
case "or after an unknown name" { template = "{{ nothing or 'fallback' }}" }
case "an unknown name that or never reaches" { template = "{{ ds or nothing }}" }
case "an unknown name as an inline condition" { template = "{{ 'a' if nothing else 'b' }}" }
case "an unknown name equal to a string" { template = "{{ nothing == '' }}" }
case "None unequal to an unknown name" { template = "{{ none != nothing }}" }
case "two unknown names compared" { template = "{{ nothing == other }}" }
case "ordering an unknown name" { template = "{{ 1 < nothing }}" }
case "looking in an unknown name" { template = "{{ 1 in nothing }}" }
case "looking for an unknown name in a list" { template = "{{ nothing in [1] }}" }
case "looking for an unknown name in an empty list" { template = "{{ nothing in [] }}" }
case "looking for an unknown name in a string" { template = "{{ nothing in ds }}" }
case "a loop over an unknown name" {
  template = "{% for x in nothing %}a{% else %}empty{% endfor %}",
}
case "unpacking an unknown name" { template = "{% set a, b = nothing %}" }
case "spreading an unknown name" { template = "{{ dict(*nothing) }}" }
case "spreading an unknown name as keywords" { template = "{{ dict(**nothing) }}" }
case "an unknown name inside a list prints silently" {
  template = "{{ [nothing] }} {{ {'a': nothing} }}",
}
case "an unknown name as a dict key" { template = "{{ {nothing: 1} }}" }
case "an unknown name as a list index" { template = "{{ [1][nothing] is defined }}" }
case "an unknown name as a slice bound" { template = "{{ ds[:nothing] }}" }
case "assigning an unknown name is no error" {
  template = "{% set x = nothing %}{% do nothing %}{{ x is defined }}",
}
case "passing an unknown name to a macro is no error" {
  template = "{% macro m(a=1) %}{{ a is defined }}{% endmacro %}{{ m(nothing) }}",
}
case "passing an unknown name to ds_add" { template = "{{ macros.ds_add(nothing, 1) }}" }
case "an unknown name as a number of days" { template = "{{ macros.ds_add(ds, nothing) }}" }
case "an unknown name in a branch not taken" {
  template = "{% if false %}{{ nothing.field }}{% endif %}fine",
}
case "an unknown name under autoescape" {
  template = "{% autoescape true %}[{{ nothing }}]{% endautoescape %}",
}

-- Filters and tests.
case "upper of an unknown name" { template = "[{{ nothing | upper }}]" }
case "length of an unknown name" { template = "{{ nothing | length }}" }
case "int of an unknown name" { template = "{{ nothing | int }}" }
case "abs of an unknown name" { template = "{{ nothing | abs }}" }
case "list of an unknown name" { template = "{{ nothing | list }}" }
case "join of an unknown name" { template = "[{{ nothing | join(',') }}]" }
case "tojson of an unknown name" { template = "{{ nothing | tojson }}" }
case "the ds filter on an unknown name" { template = "{{ nothing | ds }}" }
case "an unknown name is not None" { template = "{{ nothing is none }}" }
case "type tests on an unknown name" {
  template = "{{ [nothing is string, nothing is mapping, nothing is callable, nothing is sequence] }}",
}
case "whether an unknown name is iterable" { template = "{{ nothing is iterable }}" }
