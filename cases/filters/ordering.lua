-- Filters that compare items.
local t = require "airpact"

local rows = {
  { name = "orders", zone = "us", size = 30, tags = { "x", "y" }, owner = "ops" },
  { name = "users", zone = "EU", size = 20, tags = { "y" } },
  { name = "events", zone = "eu", size = 0, tags = { "x" } },
}
local case = t.with { paths = "operator", dag = { params = { rows = rows } } }

case "sort ignores case and is stable" { template = "{{ ['b', 'A', 'a', 'B']|sort }}" }
case "sort can respect case" { template = "{{ ['b', 'A', 'a', 'B']|sort(case_sensitive=true) }}" }
case "sort in reverse keeps equal items in order" {
  template = "{{ ['b', 'A', 'a', 'B']|sort(true) }}",
}
case "sort goes by code point" { template = "{{ ['é', 'z', '10', '9']|sort }}" }
case "sort mixes kinds of number" { template = "{{ [2, 1.0, true, 10 ** 20, -0.5]|sort }}" }
case "sort of text and of a dict" { template = "{{ 'cab'|sort }} {{ {'b': 1, 'a': 2}|sort }}" }
case "sort respects case inside a tuple" { template = "{{ [('a', 1), ('B', 0)]|sort }}" }
case "sort of dates" {
  template = "{{ [data_interval_end, data_interval_start]|sort|map('ds')|list }}",
}
case "sort by an attribute" {
  template = "{{ params.rows|sort(attribute='size')|join(',', 'name') }}",
}
case "sort by two attributes" {
  template = "{{ params.rows|sort(attribute='zone,size')|join(',', 'name') }}",
}
case "sort takes a space as part of an attribute" {
  template = "{{ params.rows|sort(attribute='zone, size')|join(',', 'name') }}",
}
case "sort by an index" {
  template = "{{ [[1, 9], [2, 8]]|sort(attribute=1) }} {{ [[1, 9], [2, 8]]|sort(attribute=-1) }}",
}
case "sort by a missing attribute" { template = "{{ params.rows|sort(attribute='nope')|length }}" }
case "sort passes over equal items that have no order" {
  template = "{{ [none, none]|sort }} {{ [{}, {}]|sort }}",
}
case "sort refuses mixed types" { template = "{{ [1, 'a']|sort }}" }
case "sort refuses None for reverse" { template = "{{ [1]|sort(reverse=none) }}" }
case "sort leaves the list alone" { template = "{% set a = [2, 1] %}{{ a|sort }} {{ a }}" }
case "sort of an undefined name" { template = "{{ missing|sort }}" }

case "dictsort goes by key and ignores case" {
  template = "{{ {'b': 1, 'C': 0, 'a': 2}|dictsort }}",
}
case "dictsort can respect case" { template = "{{ {'b': 1, 'C': 0}|dictsort(true) }}" }
case "dictsort by value in reverse" {
  template = "{{ {'x': 'a', 'y': 'B', 'z': 'A'}|dictsort(by='value', reverse=true) }}",
}
case "dictsort refuses another by" { template = "{{ {}|dictsort(by='keys') }}" }
case "dictsort refuses two None values" {
  template = "{{ {'a': none, 'b': none}|dictsort(by='value') }}",
}
case "dictsort refuses mixed keys" { template = "{{ {1: 1, 'a': 2}|dictsort }}" }
case "dictsort refuses a list" { template = "{{ [1]|dictsort }}" }
case "dictsort of an undefined name" { template = "{{ missing|dictsort }}" }

case "groupby gives tuples in the order of their keys" {
  template = "{{ [[2, 'a'], [1, 'b'], [2, 'c']]|groupby(0) }}",
}
case "groupby names a group as its first item spells it" {
  template = "{{ params.rows|groupby('zone')|map('first')|list }}",
}
case "groupby can respect case" {
  template = "{{ params.rows|groupby('zone', case_sensitive=true)|map('first')|list }}",
}

case "groupby's tuples unpack" {
  template = "{% for k, v in params.rows|groupby('zone') %}{{ k }}={{ v|length }} {% endfor %}",
}
case "groupby's tuples have names" {
  template = "{% for g in params.rows|groupby('zone') %}{{ g.grouper }}{{ g.list[0].size }}"
    .. "{% endfor %}",
}
case "groupby's tuples are tuples" {
  template = "{% set g = [[1]]|groupby(0)|first %}{{ g == (1, [[1]]) }} {{ g + (2,) }}"
    .. " {{ g[:1] }} {{ g.count(1) }}",
}
case "groupby's tuples are JSON arrays" { template = "{{ [[1], [1]]|groupby(0)|tojson }}" }
case "groupby's tuples spread into a percent format" {
  template = "{{ '%s: %s' % ([[1]]|groupby(0)|first) }}",
}

case "groupby follows a path" {
  template = "{{ params.rows|groupby('tags.0')|map(attribute='grouper')|list }}",
}
case "groupby takes a default" {
  template = "{{ params.rows|groupby('owner', 'nobody')|map('first')|list }}",
}
case "groupby with an attribute that some items lack" {
  template = "{{ params.rows|groupby('owner') }}",
}
case "groupby of one item with no such attribute" { template = "{{ [{}]|groupby('k') }}" }
case "groupby joins equal numbers" { template = "{{ [1.0, 1, true]|groupby(none) }}" }
case "groupby needs an attribute" { template = "{{ []|groupby }}" }

case "min and max of numbers" { template = "{{ [3, 1.5, 10]|min }} {{ [3, 1.5, 10]|max }}" }
case "min and max ignore case" { template = "{{ ['B', 'a']|min }} {{ ['B', 'a']|max }}" }
case "min and max can respect case" {
  template = "{{ ['B', 'a']|min(true) }} {{ ['B', 'a']|max(case_sensitive=true) }}",
}
case "min and max keep the first of equals" { template = "{{ ['a', 'A']|min }} {{ [1.0, 1]|max }}" }
case "min and max by an attribute give the item" {
  template = "{{ (params.rows|min(attribute='size')).name }}"
    .. " {{ (params.rows|max(attribute='size')).name }}",
}

case "max of dates and of a generator" {
  template = "{{ [data_interval_start, data_interval_end]|max }} {{ ['9', '10']|map('int')|max }}",
}
case "max of nothing is undefined" { template = "[{{ []|max }}]" }
case "max of one item compares nothing" { template = "{{ [none]|max }}" }

case "min refuses None beside a number" { template = "{{ [1, none]|min }}" }

case "max takes no second value" { template = "{{ 1|max(2) }}" }

case "sort, min and max of a set need no order from it" {
  template = "{% set keys = {'b': 1, 'c': 2, 'a': 3}.keys() - [] %}"
    .. "{{ keys|sort }} {{ keys|min }} {{ keys|max }}",
}
