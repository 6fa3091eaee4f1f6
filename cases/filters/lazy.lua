-- Filters that are generators: they run when consumed, and only once.
local t = require "airpact"

local rows = {
  { name = "orders", zone = "us", size = 30, tags = { "x", "y" }, owner = "ops" },
  { name = "users", zone = "EU", size = 20, tags = { "y" } },
  { name = "events", zone = "eu", size = 0, tags = { "x" } },
}
local case = t.with { paths = "operator", dag = { params = { rows = rows } } }

case "map applies a filter" { template = "{{ ['a', 'b']|map('upper')|list }}" }
case "map passes arguments on" {
  template = "{{ ['a-a']|map('replace', '-', '+')|list }} {{ ['f']|map('int', base=16)|list }}",
}
case "map applies Airflow's filters" { template = "{{ [logical_date]|map('ds_nodash')|list }}" }
case "map applies itself" { template = "{{ [['a'], ['b']]|map('map', 'upper')|map('list')|list }}" }
case "map passes attribute on to a named filter" {
  template = "{{ [params.rows]|map('sum', attribute='size')|list }}",
}
case "map reads an attribute path" { template = "{{ params.rows|map(attribute='tags.0')|list }}" }
case "map reads a real attribute" { template = "{{ [logical_date]|map(attribute='year')|list }}" }
case "map reads a negative index only as a number" {
  template = "{{ ['ab']|map(attribute=-1)|list }} {{ ['ab']|map(attribute='-1')|list }}",
}
case "map gives Undefined for a missing attribute" {
  template = "{{ params.rows|map(attribute='owner')|list }}",
}
case "map takes a default" {
  template = "{{ params.rows|map(attribute='owner', default='-')|list }}",
}
case "map takes None for no default" {
  template = "{{ [{}]|map(attribute='k', default=none)|list }}",
}
case "map follows the rest of a path through its default" {
  template = "{{ [{}]|map(attribute='a.b', default={'b': 1})|list }}",
}
case "map cannot go on past a missing attribute" {
  template = "{{ [{}]|map(attribute='a.b')|list }}",
}
case "map is sandboxed" { template = "{{ ['a']|map(attribute='__class__')|join }}" }
case "map refuses a digit that is no number" { template = "{{ ['a']|map(attribute='²')|list }}" }
case "map refuses another keyword beside attribute" {
  template = "{{ [1]|map(attribute='a', fallback=1)|list }}",
}
case "map needs a filter" { template = "{{ [1]|map|list }}" }
case "map refuses an unknown filter" { template = "{{ [1]|map('nope')|list }}" }
case "map refuses a filter without quotes" { template = "{{ ['a']|map(upper)|list }}" }
case "map checks nothing for a false value" {
  template = "{{ none|map('nope')|list }} {{ 0|map|list }} {{ []|map(x=1)|list }}",
}
case "map refuses a number once consumed" { template = "{{ 5|map('string')|list }}" }
case "map of an undefined name" { template = "{{ missing|map('upper')|list }}" }

case "a generator that is never consumed never fails" {
  template = "{% set g = missing|map('nope') %}done",
}
case "a generator is empty the second time" {
  template = "{% set g = [1, 2]|map('string') %}{{ g|list }} {{ g|list }}",
}
case "a generator goes on where it stopped" {
  template = "{% set g = [1, 2, 3]|select %}{{ g|first }} {{ g|first }} {{ g|list }}",
}
case "a generator stops before a bad item" { template = "{{ [-1, 'a']|map('abs')|first }}" }
case "a generator is true even when empty" { template = "{{ 'yes' if []|select else 'no' }}" }
case "a generator is consumed by in" {
  template = "{% set g = [1, 2, 3]|select %}{{ 2 in g }} {{ g|list }}",
}
case "a generator sees later changes to its list" {
  template = "{% set a = [] %}{% set g = a|map('string') %}{% do a.append(1) %}{{ g|list }}",
}
case "a generator has no items by index" { template = "{{ ([1]|select)[0] is defined }}" }
case "a generator cannot be added to a list" { template = "{{ [1]|select + [2] }}" }
case "a generator is not JSON" { template = "{{ [1]|select|tojson }}" }
case "a generator equals no list" { template = "{{ [1]|select == [1] }}" }
case "a loop can count a generator" {
  template = "{% for x in [1, 0, 2]|select %}{{ x }}/{{ loop.length }} {% endfor %}",
}

case "select keeps true items" { template = "{{ [0, 1, '', 'a', none, []]|select|list }}" }
case "select applies a test with its argument" {
  template = "{{ range(10)|select('divisibleby', 3)|list }} {{ range(4)|select('odd')|list }}",
}
case "select takes operators as tests" {
  template = "{% for op in ['==', '!=', '<', '<=', '>', '>='] %}"
    .. "{{ [1, 2, 3]|select(op, 2)|list }}{% endfor %}",
}
case "select passes keywords on" { template = "{{ 'abc'|select('in', seq='ca')|list }}" }
case "select without a test ignores keywords" { template = "{{ [0, 1]|select(x=1)|list }}" }
case "select refuses an unknown test" { template = "{{ ['a']|select('match', 'a')|list }}" }
case "select refuses a test without its argument" { template = "{{ [1]|select('eq')|list }}" }
case "select of an undefined item" { template = "{{ [missing, 1]|select|list }}" }

case "reject keeps false items" { template = "{{ [0, 1, '', none]|reject|list }}" }
case "reject applies a test" { template = "{{ [0, none, 'a']|reject('none')|list }}" }
case "reject of None is empty" { template = "{{ none|reject('odd')|list }}" }

case "selectattr keeps items whose attribute is true" {
  template = "{{ params.rows|selectattr('size')|join(',', 'name') }}",
}
case "selectattr applies a test" {
  template = "{{ params.rows|selectattr('zone', 'equalto', 'eu')|join(',', 'name') }}",
}
case "selectattr can ask whether an attribute exists" {
  template = "{{ params.rows|selectattr('owner', 'defined')|join(',', 'name') }}",
}
case "selectattr compares an attribute that some items lack" {
  template = "{{ params.rows|selectattr('owner', 'eq', 'ops')|list|length }}",
}
case "selectattr needs an attribute" { template = "{{ [1]|selectattr|list }}" }

case "rejectattr drops items whose attribute is true" {
  template = "{{ params.rows|rejectattr('size')|join(',', 'name') }}",
}
case "rejectattr follows a path" {
  template = "{{ params.rows|rejectattr('tags.0', 'in', ['x'])|join(',', 'name') }}",
}

case "unique keeps the first spelling" { template = "{{ ['b', 'A', 'a', 'B']|unique|list }}" }
case "unique can respect case" { template = "{{ 'aAa'|unique(true)|list }}" }
case "unique joins equal numbers" { template = "{{ [1, 1.0, true, '1']|unique|list }}" }
case "unique by an attribute" {
  template = "{{ params.rows|unique(attribute='zone')|join(',', 'name') }}",
}
case "unique takes tuples" { template = "{{ [(1, 2), (1, 2)]|unique|list }}" }
case "unique refuses lists" { template = "{{ [[1], [1]]|unique|list }}" }
case "unique by a missing attribute" {
  template = "{{ params.rows|unique(attribute='nope')|list|length }}",
}
case "unique refuses None once consumed" { template = "{{ none|unique|list }}" }

case "items gives pairs in order" { template = "{{ {'b': 1, 'a': 2}|items|list }}" }
case "items of an undefined name is empty even when strict" {
  template = "{{ missing|items|list }}",
}
case "items refuses a list" { template = "{{ [(1, 2)]|items|list }}" }
case "items refuses None only once consumed" { template = "{{ none|items is iterable }}" }

case "batch leaves the last row short" { template = "{{ range(5)|batch(2)|list }}" }
case "batch can fill the last row" {
  template = "{{ 'abcd'|batch(3, 0)|list }} {{ 'abc'|batch(3, fill_with=0)|list }}",
}
case "batch of nothing has no row" { template = "{{ []|batch(2, 'x')|list }}" }
case "batch of zero starts with an empty row" { template = "{{ [1, 2]|batch(0)|list }}" }
case "batch by a number in quotes makes one row" { template = "{{ [1, 2, 3]|batch('2')|list }}" }
case "batch takes a whole float until it must fill" { template = "{{ [1, 2, 3]|batch(2.0)|list }}" }
case "batch cannot fill up to a float" { template = "{{ [1, 2, 3]|batch(2.0, 0)|list }}" }
case "batch reads one item ahead" {
  template = "{% set g = [1, 2, 3, 4]|select %}{{ g|batch(2)|first }} {{ g|list }}",
}
case "batch checks its arguments at once" { template = "{% set g = [1]|batch %}done" }

case "slice makes the first columns longer" { template = "{{ range(7)|slice(3)|list }}" }
case "slice can fill the shorter columns" { template = "{{ range(7)|slice(3, 'x')|list }}" }
case "slice fills every column when they are even" {
  template = "{{ range(4)|slice(2, fill_with='x')|list }}",
}
case "slice into more columns than items" { template = "{{ 'a'|slice(3)|list }}" }
case "slice into no columns" { template = "{{ [1]|slice(0)|list }}" }
case "slice into a negative number of columns" { template = "{{ [1]|slice(-1)|list }}" }
case "slice refuses a float" { template = "{{ [1]|slice(2.0)|list }}" }
