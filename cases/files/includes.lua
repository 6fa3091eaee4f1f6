-- Template files: as a field's value, and through include.
local t = require "airpact"

local case = t.with {
  dag = {
    files = {
      ["day.sql"] = "day = {{ ds }}\n",
      ["sql/nested.sql"] = "nested",
      ["sql/sibling.sql"] = "{% include 'nested.sql' %}",
      ["item.sql"] = "{{ x | default('no x') }}",
      ["index.sql"] = "{{ loop.index if loop is defined else 'no loop' }}",
      ["sets.sql"] = "{% set x = 'inner' %}{{ x }}",
      ["chain.sql"] = "{% set x = 'middle' %}{% include 'item.sql' %}",
      ["broken.sql"] = "{% if %}",
      ["dangling.sql"] = "{% include 'absent.sql' %}",
      ["cycle.sql"] = "{% include 'cycle.sql' %}",
      ["countdown.sql"] = "{{ n }}{% if n %}{% set n = n - 1 %}{% include 'countdown.sql' %}{% endif %}",
      ["windows.sql"] = "\u{feff}a\r\n{{ ds }}\r\n",
      ["my résumé.sql"] = "accents",
    },
  },
}

case "a field that names a file" { template = "day.sql", task = { template_ext = { ".sql" } } }
case "a field that names a missing file" {
  template = "absent.sql",
  task = { template_ext = { ".sql" } },
}
case "a named file includes another" {
  template = "chain.sql",
  task = { template_ext = { ".sql" } },
}
case "a file keeps its byte order mark and loses its carriage returns" {
  template = "[{% include 'windows.sql' %}]",
}
case "include drops the file's last newline" { template = "where {% include 'day.sql' %};" }
case "include from a folder" { template = "{% include 'sql/nested.sql' %}" }
case "a name is not relative to the including file" { template = "{% include 'sql/sibling.sql' %}" }
case "dots and doubled slashes in a name are ignored" {
  template = "{% include './sql//./nested.sql' %}",
}
case "a leading slash stays within the search path" { template = "{% include '/sql/nested.sql' %}" }
case "a name cannot go up a folder" { template = "{% include 'sql/../day.sql' %}" }
case "a system file is out of reach" { template = "{% include '/etc/passwd' %}" }
case "a folder is no template" { template = "{% include 'sql' %}" }
case "a name with spaces and accents" { template = "{% include 'my résumé.sql' %}" }
case "a computed name" { template = "{% set kind = 'day' %}{% include kind ~ '.sql' %}" }
case "a missing include" { template = "{% include 'absent.sql' %}" }
case "ignore missing" { template = "a{% include 'absent.sql' ignore missing %}b" }
case "ignore missing does not cover the file's own includes" {
  template = "{% include 'dangling.sql' ignore missing %}",
}
case "ignore missing does not cover a syntax error" {
  template = "{% include 'broken.sql' ignore missing %}",
}
case "a broken file in a branch not taken" {
  template = "{% if false %}{% include 'broken.sql' %}{% endif %}fine",
}
case "the first file of a list that exists" {
  template = "{% include ['absent.sql', nothing, 'item.sql', 'day.sql'] %}",
}
case "none of a list exists" { template = "{% include ['absent.sql', 'gone.sql'] %}" }
case "including None" { template = "{% include none %}" }
case "including an empty list" { template = "{% include [] %}" }
case "including a number" { template = "{% include 5 %}" }
case "including an unknown name" { template = "{% include nothing ignore missing %}" }
case "an include sees variables and loop targets" {
  template = "{% set x = 0 %}{% include 'item.sql' %}{% for x in 'ab' %}{% include 'item.sql' %}{% endfor %}",
}
case "an include sees a macro's parameters" {
  template = "{% macro m(x) %}{% include 'item.sql' %}{% endmacro %}{{ m(1) }}",
}
case "an include sees loop only if the body uses it" {
  template = "{% for a in [1] %}{% include 'index.sql' %}{% endfor %} {% for a in [1] %}{% do loop %}{% include 'index.sql' %}{% endfor %}",
}
case "a set in an include stays there" {
  template = "{% set x = 'outer' %}{% include 'sets.sql' %} {{ x }}",
}
case "without context hides variables" {
  template = "{% set x = 1 %}{% include 'item.sql' without context %}",
}
case "without context hides Airflow's keys" { template = "{% include 'day.sql' without context %}" }
case "without context keeps user-defined macros" {
  template = "{% include 'item.sql' without context %}",
  dag = { macros = { x = "global" } },
}
case "an include within a filter block" {
  template = "{% filter upper %}{% include 'day.sql' %}{% endfilter %}",
}
case "without context writes past a filter block" {
  template = "{% filter upper %}a {% include 'item.sql' without context %}{% endfilter %}",
}
case "a file includes itself until a condition ends it" {
  template = "{% set n = 3 %}{% include 'countdown.sql' %}",
}
case "an include cycle" { template = "{% include 'cycle.sql' %}" }
