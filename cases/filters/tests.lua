-- Every test, on the values that set it apart from its neighbours.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "defined and undefined of a name" {
  template = "{{ ds is defined }} {{ missing is defined }} {{ missing is undefined }}",
}
case "defined holds for None" { template = "{{ none is defined }} {{ none is undefined }}" }
case "defined of a missing member" {
  template = "{{ params.nope is defined }} {{ [1][3] is not defined }}",
}
case "defined cannot look past a missing member" {
  template = "{{ params.nope.deeper is defined }}",
}
case "none holds for None alone" {
  template = "{{ [none, 0, '', 'None', missing]|select('none')|list }}",
}
case "boolean holds for no integer" {
  template = "{{ [true, false, 1, 0, 'true']|select('boolean')|list }}",
}
case "true is not truthiness" {
  template = "{{ true is true }} {{ 1 is true }} {{ missing is true }}",
}
case "false is not falsiness" {
  template = "{{ false is false }} {{ 0 is false }} {{ none is false }}",
}
case "integer holds for no boolean" {
  template = "{{ [1, 10 ** 30, true, 1.0, '1']|select('integer')|list }}",
}
case "float holds for no integer" { template = "{{ [1, 1.0, 4 / 2, '1.0']|select('float')|list }}" }
case "number holds for booleans too" {
  template = "{{ [1, 1.5, true, '1', none, macros.timedelta(1)]|select('number')|list }}",
}
case "string holds for Markup but not bytes" {
  template = "{{ ['a', 'b'|safe, 'c'.encode(), 1]|select('string')|list }}",
}
case "string holds for a run type" {
  template = "{{ dag_run.run_type is string }} {{ logical_date is string }}",
}
case "mapping holds for dicts" {
  template = "{{ params is mapping }} {{ [] is mapping }} {{ namespace() is mapping }}",
}
case "sequence holds for text and dicts" {
  template = "{{ ['a', {}, (), range(1), 1, none]|select('sequence')|list }}",
}
case "sequence fails for views and generators" {
  template = "{{ {}.keys() is sequence }} {{ []|select is sequence }}",
}
case "sequence of an undefined name depends on the policy" {
  template = "{{ missing is sequence }}",
}
case "iterable holds for text and generators" {
  template = "{{ 'a' is iterable }} {{ []|select is iterable }} {{ 1 is iterable }}"
    .. " {{ none is iterable }}",
}
case "iterable does not consume a generator" {
  template = "{% set g = [1]|select %}{{ g is iterable }} {{ g|list }}",
}
case "iterable of an undefined name" { template = "{{ missing is iterable }}" }
case "callable holds for functions, classes and methods" {
  template = "{{ [range, dict, ds.upper, macros.ds_add, joiner()]|select('callable')|list|length }}"
    .. "",
}
case "callable fails for data" { template = "{{ ds is callable }} {{ cycler(1) is callable }}" }
case "callable holds for an undefined name" { template = "{{ missing is callable }}" }
case "escaped holds for Markup alone" {
  template = "{{ 'a'|e is escaped }} {{ 'a' is escaped }} {{ 1|tojson is escaped }}"
    .. " {{ missing is escaped }}",
}
case "lower needs a cased letter" {
  template = "{{ ['a1', 'aB', '1', '', 'ß']|select('lower')|list }}",
}
case "upper needs a cased letter" {
  template = "{{ ['A1', 'Ab', '1', '', 'É']|select('upper')|list }}",
}
case "lower and upper take the str of a value" {
  template = "{{ ['a'] is lower }} {{ none is upper }} {{ 1e100 is lower }}",
}
case "odd and even of negative numbers" {
  template = "{{ -3 is odd }} {{ -3 is even }} {{ 0 is even }}",
}
case "odd and even of floats" { template = "{{ 3.0 is odd }} {{ 2.5 is odd }} {{ 2.5 is even }}" }
case "odd of text is a percent format" { template = "{{ '%d' is odd }}" }
case "even refuses digits in quotes" { template = "{{ '2' is even }}" }
case "odd of an undefined name" { template = "{{ missing is odd }}" }
case "divisibleby takes its argument three ways" {
  template = "{{ 9 is divisibleby 3 }} {{ 9 is divisibleby(2) }} {{ 9 is divisibleby(num=-3) }}",
}
case "divisibleby on floats" {
  template = "{{ 1.5 is divisibleby 0.5 }} {{ 0.3 is divisibleby 0.1 }}",
}
case "divisibleby zero" { template = "{{ 1 is divisibleby 0 }}" }
case "divisibleby needs its argument" { template = "{{ 1 is divisibleby }}" }
case "filter knows Jinja's and Airflow's" {
  template = "{{ ['upper', 'ds', 'quote', 'odd', 1]|select('filter')|list }}",
}
case "filter refuses a list" { template = "{{ [] is filter }}" }
case "test knows names and operators" {
  template = "{{ ['odd', '>=', 'match', 'trim', none]|select('test')|list }}",
}
case "test of an undefined name" { template = "{{ missing is test }}" }
case "sameas on singletons" {
  template = "{{ none is sameas none }} {{ 1 is sameas true }} {{ false is sameas false }}",
}
case "sameas tells equal lists apart" {
  template = "{% set a = [ds] %}{{ a is sameas a }} {{ a is sameas([ds]) }}",
}
case "in looks in lists, text and keys" {
  template = "{{ 1 is in [1.0] }} {{ 'b' is in 'abc' }} {{ 1 is in {'a': 1} }}",
}
case "in refuses a number in text" { template = "{{ 1 is in '123' }}" }
case "in an undefined name" { template = "{{ 1 is in missing }}" }
case "eq and equalto" { template = "{{ 1 is eq 1.0 }} {{ 1 is equalto '1' }}" }
case "ne compares by value" { template = "{{ 1 is ne 2 }} {{ [1] is ne([1]) }}" }
case "lt and lessthan" { template = "{{ 1 is lt 2 }} {{ 'b' is lessthan 'B' }}" }
case "le allows equality" { template = "{{ 2 is le 2 }} {{ [1, 2] is le([1]) }}" }
case "gt and greaterthan" {
  template = "{{ 2 is gt 2 }} {{ data_interval_end is greaterthan data_interval_start }}",
}
case "ge compares text as text" { template = "{{ 2 is ge 2.0 }} {{ '10' is ge '9' }}" }
case "gt refuses mixed types" { template = "{{ '2' is gt 1 }}" }
case "eq takes no keyword" { template = "{{ 1 is eq(b=1) }}" }
case "eq of an undefined name" { template = "{{ missing is eq 1 }}" }
case "a test refuses an argument that it lacks" { template = "{{ 1 is odd(1) }}" }
