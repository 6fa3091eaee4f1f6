-- Filters that take one thing out of a value, or reduce its items to one.
local t = require "airpact"

local rows = {
  { name = "orders", zone = "us", size = 30, tags = { "x", "y" }, owner = "ops" },
  { name = "users", zone = "EU", size = 20, tags = { "y" } },
  { name = "events", zone = "eu", size = 0, tags = { "x" } },
}
local case = t.with { paths = "operator", dag = { params = { rows = rows } } }

case "default replaces an undefined name" {
  template = "{{ missing|default('x') }} [{{ missing|default }}]",
}
case "default keeps None and other false values" {
  template = "{{ none|default('x') }} {{ 0|default('x') }} [{{ ''|d('x') }}]",
}
case "default can replace false values" {
  template = "{{ none|default('x', true) }} {{ []|d('y', boolean=true) }} {{ 1|d('z', true) }}",
}
case "default replaces a missing member" {
  template = "{{ params.nope|default(default_value='x') }}",
}
case "default cannot rescue a member of a missing member" {
  template = "{{ params.nope.deeper|default('x') }}",
}
case "default may give another undefined" {
  template = "{{ missing|default(other)|default('last') }}",
}
case "default evaluates an unused fallback" { template = "{{ 1|default(missing.member) }}" }
case "default replaces an empty first" { template = "{{ []|first|default('empty') }}" }

case "length of each container" {
  template = "{{ 'é😀'|length }} {{ [1]|length }} {{ {'a': 1}|length }} {{ range(5)|length }}",
}

case "count is length" { template = "{{ params.rows|count }}" }

case "length refuses None" { template = "{{ none|length }}" }
case "length refuses a generator" { template = "{{ [1]|select|length }}" }
case "length of an undefined name" { template = "{{ missing|length }}" }

case "list of text, a dict and a range" {
  template = "{{ 'aé'|list }} {{ {'k': 1}|list }} {{ range(2)|list }}",
}
case "list makes a copy" {
  template = "{% set a = [1] %}{% set b = a|list %}{% do b.append(2) %}{{ a }} {{ b }}",
}
case "list refuses a number" { template = "{{ 5|list }}" }
case "list of an undefined name" { template = "{{ missing|list }}" }

case "first of text, a list and a dict" {
  template = "{{ 'éa'|first }} {{ [7, 8]|first }} {{ {'k': 1}|first }}",
}
case "first of nothing is undefined" { template = "[{{ []|first }}]" }
case "first refuses None" { template = "{{ none|first }}" }
case "first of an undefined name" { template = "{{ missing|first is defined }}" }

case "last of text, a range and a dict" {
  template = "{{ 'aé'|last }} {{ range(5)|last }} {{ {'j': 1, 'k': 2}|last }}",
}
case "last of a dict's items" { template = "{{ {'j': 1, 'k': 2}.items()|last }}" }
case "last of nothing is undefined" { template = "[{{ ''|last }}]" }
case "last refuses a generator" { template = "{{ [1, 2]|map('string')|last }}" }
case "last of an undefined name" { template = "{{ missing|last is defined }}" }

case "first drops Markup and last keeps it" { template = "{{ ['<>'|safe|first, '<>'|safe|last] }}" }

case "random picks one of the items" {
  template = "{{ [1, 2, 3]|random in [1, 2, 3] }} {{ 'a'|random }} {{ range(4, 5)|random }}",
}
case "random reaches every item" {
  template = "{{ ([[1, 2, 3]] * 300)|map('random')|unique|sort }}",
}
case "random of nothing is undefined" { template = "{{ []|random is undefined }}" }
case "random indexes a dict by position" { template = "{{ {'a': 1}|random }}" }
case "random refuses a generator" { template = "{{ [1]|select|random }}" }

case "reverse of text goes by code point" { template = [[{{ 'abe\u0301😀'|reverse }}]] }
case "reverse of a list is an iterator" {
  template = "{% set r = [1, 2]|reverse %}{{ r|list }} {{ r|list }}",
}
case "reverse of a list has no length" { template = "{{ [1, 2]|reverse|length }}" }
case "reverse of a generator is a list" { template = "{{ [1, 2]|select|reverse }}" }
case "reverse of a dict and a range" {
  template = "{{ {'a': 1, 'b': 2}|reverse|list }} {{ range(0, 7, 3)|reverse|list }}",
}
case "reverse refuses a number" { template = "{{ 12|reverse }}" }
case "reverse renames a generator's TypeError" { template = "{{ ['a']|map('abs')|reverse }}" }
case "reverse of an undefined name" { template = "{{ missing|reverse|list }}" }

case "sum of integers and of nothing" { template = "{{ [1, 2, true]|sum }} {{ []|sum }}" }
case "sum adds floats one by one" { template = "{{ ([0.1] * 10)|sum }}" }
case "sum grows past 64 bits" { template = "{{ [9223372036854775807, 1]|sum }}" }
case "sum of an attribute from a start" { template = "{{ params.rows|sum('size', 100) }}" }
case "sum flattens lists" { template = "{{ params.rows|sum(attribute='tags', start=[]) }}" }
case "sum of timedeltas" {
  template = "{{ [macros.timedelta(1), macros.timedelta(2)]|sum(start=macros.timedelta()) }}",
}
case "sum refuses text as a start" { template = "{{ []|sum(start='') }}" }
case "sum refuses text as an item" { template = "{{ ['1']|sum }}" }
case "sum of a missing attribute" { template = "{{ params.rows|sum('nope') }}" }

case "join has no separator by default" { template = "{{ [1, none, 'a', [2]]|join }}" }
case "join takes the str of its separator" {
  template = "{{ 'abc'|join(0) }} {{ 'ab'|join(d=none) }}",
}
case "join of a dict takes its keys" { template = "{{ {'b': 1, 'a': 2}|join(',') }}" }
case "join of an attribute path" { template = "{{ params.rows|join('|', 'tags.0') }}" }
case "join of a missing attribute" { template = "[{{ params.rows|join(',', attribute='nope') }}]" }
case "join refuses None" { template = "{{ none|join }}" }
case "join of an undefined name" { template = "[{{ missing|join(',') }}]" }
case "join drops Markup without autoescape" { template = "{{ [['<'|safe, '>']|join('&'|safe)] }}" }

case "attr reads an attribute" {
  template = "{{ logical_date|attr('year') }} {{ ('a'|attr('upper'))() }}",
}
case "attr never reads an item" { template = "{{ {'k': 1}|attr('k') is undefined }}" }
case "attr is sandboxed" { template = "{{ 'a'|attr('__class__') }}" }
case "attr gives the sandbox's format" { template = "{{ ('{0.__class__}'|attr('format'))(1) }}" }
case "attr refuses a number for a name" { template = "{{ [1]|attr(0) }}" }
case "attr of an undefined name" { template = "{{ missing|attr('x') is defined }}" }
