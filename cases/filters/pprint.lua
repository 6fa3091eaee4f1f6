-- How pprint sorts and wraps.
local t = require "airpact"

local rows = {
  { name = "orders", zone = "us", size = 30, tags = { "x", "y" }, owner = "ops" },
  { name = "users", zone = "EU", size = 20, tags = { "y" } },
  { name = "events", zone = "eu", size = 0, tags = { "x" } },
}
local case = t.with { paths = "operator", dag = { params = { rows = rows } } }

case "pprint of a short value is its repr" {
  template = "{{ 'a'|pprint }} {{ (1.0,)|pprint }} {{ [none, (), {}]|pprint }}",
}
case "pprint sorts keys at every depth" {
  template = "{{ [{'b': {'z': 1, 'Y': 2}, 'a': 0}]|pprint }}",
}
case "pprint sorts mixed keys by the names of their types" {
  template = "{{ {'a': 1, (1,): 2, 2: 3, none: 4, 1.5: 5}|pprint }}",
}
case "pprint fits eighty columns on a line" { template = "{{ ['a' * 36, 'b' * 36]|pprint }}" }
case "pprint breaks at eighty-one columns" { template = "{{ ['a' * 36, 'b' * 37]|pprint }}" }
case "pprint counts characters" { template = "{{ ['é' * 36, '東' * 36]|pprint }}" }
case "pprint gives each number of a long list a line" { template = "{{ range(30)|list|pprint }}" }
case "pprint aligns values after their keys" {
  template = "{{ {'rows': params.rows, 'n': 4}|pprint }}",
}
case "pprint leaves room for closing brackets" {
  template = "{{ [[['a' * 34, 'b' * 35]]]|pprint }}",
}
case "pprint keeps the comma of a tuple of one" {
  template = "{{ (['a' * 40, 'b' * 40],)|pprint }}",
}
case "pprint puts a long text in brackets" { template = "{{ ('lorem ipsum ' * 10)|pprint }}" }
case "pprint cuts a long text inside a dict without brackets" {
  template = "{{ {'sql': 'select a, b ' * 10}|pprint }}",
}
case "pprint cuts a long text at its line breaks" {
  template = [[{{ ('line one\r\n' * 9)|pprint }}]],
}
case "pprint chooses quotes for each piece" {
  template = [[{{ ("it's " * 15 ~ '"so" ' * 15)|pprint }}]],
}
case "pprint leaves one long word whole" { template = "{{ ('x' * 90)|pprint }}" }
case "pprint cuts long bytes in fours" { template = "{{ ('é' * 21).encode()|pprint }}" }
case "pprint leaves Markup whole" { template = "{{ ('a b ' * 25)|safe|pprint }}" }
case "pprint leaves a group of groupby whole" {
  template = "{{ params.rows|groupby('zone')|pprint }}",
}
case "pprint of dates" { template = "{{ [data_interval_start, data_interval_end]|pprint }}" }
case "pprint of an undefined name" { template = "{{ missing|pprint }}" }
case "pprint takes no width" { template = "{{ 1|pprint(40) }}" }
