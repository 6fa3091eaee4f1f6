-- The tags import and from.
local t = require "airpact"

local case = t.with {
  dag = {
    files = {
      ["lib.j2"] = "{% set schema = 'shop' %}{% set _secret = 1 %}{% set seen = [] %}"
        .. "{% macro table(name) %}{{ schema }}.{{ name }}{% endmacro %}"
        .. "{% macro day() %}{{ ds }}{% endmacro %}"
        .. "{% macro wrap() %}({{ caller() }}){% endmacro %}"
        .. "{% if true %}{% set maybe = 1 %}{% endif %}{% for i in [1] %}{% set inner = 1 %}{% endfor %}body",
      ["relay.j2"] = "{% from 'lib.j2' import table %}{% set alias = table %}",
      ["tag.j2"] = "<i>",
      ["local.j2"] = "{% set copy = x %}",
    },
  },
}

case "import gives macros and variables, and prints nothing" {
  template = "{% import 'lib.j2' as lib %}{{ lib.table('t') }} {{ lib.schema }}",
}
case "a module prints as its body" {
  template = "{% import 'lib.j2' as lib %}{{ lib }} {{ [lib] }}",
}
case "a module is trusted under autoescape" {
  template = "{% import 'tag.j2' as tag %}{% autoescape true %}{{ tag }} {{ tag | e }}{% endautoescape %}",
}
case "a module exports only public top-level names" {
  template = "{% import 'lib.j2' as lib %}{{ [lib._secret is defined, lib.maybe is defined, lib.inner is defined] }}",
}
case "an imported macro does not see ds" {
  template = "{% import 'lib.j2' as lib %}{{ lib.day() }}",
}
case "with context an imported macro sees ds" {
  template = "{% import 'lib.j2' as lib with context %}{{ lib.day() }}",
}
case "with context an import sees loop targets" {
  template = "{% for x in 'ab' %}{% import 'local.j2' as m with context %}{{ m.copy }}{% endfor %}",
}
case "each import runs the file again" {
  template = "{% import 'lib.j2' as a %}{% import 'lib.j2' as b %}{% do a.seen.append(1) %}{{ a.seen }}{{ b.seen }}",
}
case "from imports several names and renames" {
  template = "{% from 'lib.j2' import table as tb, schema %}{{ tb(schema) }}",
}
case "from with context" { template = "{% from 'lib.j2' import day, with context %}{{ day() }}" }
case "from cannot end in a comma" { template = "{% from 'lib.j2' import day, %}" }
case "from has no star" { template = "{% from 'lib.j2' import * %}" }
case "a name that is not exported fails only when used" {
  template = "{% from 'lib.j2' import absent %}{{ absent is defined }}",
}
case "a private name cannot be imported" { template = "{% from 'lib.j2' import _secret %}" }
case "imports are not exported again" {
  template = "{% import 'relay.j2' as r %}{{ r.table is defined }} {{ r.alias('t') }}",
}
case "an imported macro takes a call block" {
  template = "{% from 'lib.j2' import wrap %}{% call wrap() %}{{ ds }}{% endcall %}",
}
case "importing a missing file" { template = "{% import 'absent.j2' as lib %}" }
case "import takes no list" { template = "{% import ['lib.j2'] as lib %}" }
case "there is no importing Python modules" { template = "{% import os %}" }
