-- Text that the template spells out may stay the author's code, while the data beside it is quoted.
local t = require "airpact"

local HOSTILE = [[a'b"c; touch M $(touch M)]]
local PARAMS = {
  v = HOSTILE, on = true, off = false, empty = "", mode = "fast", glob = "*.csv",
  files = { "a b", "c", HOSTILE }, none = t.list {}, flags = "--threads 4 ;touch M",
}

local bash = t.with { paths = "bash", execute = true, dag = { params = PARAMS } }

local function case(name, template)
  bash(name) { template = template }
end

-- `words` become the arguments of a command that shows where each begins and ends.
local function show(name, words, preamble)
  case(name, (preamble or "") .. "printf '[%s]' " .. words .. " end")
end

show("a flag that is chosen", "{{ '--full --threads 4' if params.on else '' }}")
show("a flag that is not chosen", "{{ '--full' if params.off else '' }}")
show("a conditional without else", "{{ '--full' if params.off }}")
show("a conditional that chooses data", "{{ params.v if params.on else '--no value' }}")
show("a literal after or", "{{ params.empty or '--limit 10' }}")
show("data before or", "{{ params.v or '--limit 10' }}")
show("a literal and data joined by a tilde", "{{ '--name ' ~ params.v }}")
show("a literal and data joined by a plus", "{{ '--name ' + params.v + ' --last' }}")
show("empty data after a literal", "{{ '--name ' ~ params.empty }}")
show("literal quotes around data", [[{{ '"' ~ params.v ~ '"' }} {{ "'" ~ params.v ~ "'" }}]])
show("a literal that starts with a space", "{{ ' -v' }}")
show("a literal with escapes", [[{{ 'a\tb\x20c' }}]])
show("a literal through set", "{{ flags }}", "{% set flags = '-a -b ' ~ params.v %}")
show("a set block of text and data", "{{ flags }}", [[{% set flags %}-a "{{ params.v }}" -b{% endset %}]])
show("a macro of text and data", "{{ option('--name', params.v) }}",
  "{% macro option(name, value) -%}\n  {{ name }} '{{ value }}'\n{%- endmacro %}")
show("a macro that opens a substitution", "{{ upper(params.v) }}",
  [[{% macro upper(x) %}"$(printf %s {{ x }} | tr a-z A-Z)"{% endmacro %}]])
show("a call block of text and data", "{% call wrap() %}-x {{ params.v }}{% endcall %}",
  "{% macro wrap() %}first {{ caller() }} last{% endmacro %}")
show("a literal from a list", "{% for flag in ['-a 1', '-b 2'] %}{{ flag }} {% endfor %}")
show("a literal from a dict", "{{ {'fast': '-j 8', 'slow': '-j 1'}[params.mode] }}")
show("a list joined by a space", "{{ params.files | join(' ') }}")
show("a list joined by an option", "-f {{ params.files | join(' -f ') }}")
show("a list joined inside quotes", [["{{ params.files | join('" "') }}"]])
show("an empty list joined", "{{ params.none | join(' ') }}")
show("a list of literals and data joined", "{{ ['-a 1', params.v] | join(' ') }}")
show("data beside a literal space stays one word", "{{ params.flags }}{{ ' ' }}")
show("several words from one string by a loop", "{% for word in params.flags.split() %}{{ word }} {% endfor %}")
show("several words from one string by join", "{{ params.flags.split() | join(' ') }}")
show("several words from a list by a loop in quotes", [[{% for f in params.files %}"{{ f }}" {% endfor %}]])
show("no word for an empty value", "{{ params.empty or '' }}")
show("an option only with a value", "{{ '--select ' ~ params.v if params.v }} {{ '--skip ' ~ params.empty if params.empty }}")
show("a literal as a default", "{{ params.missing | default('--limit 10') }}")
show("several files from a pattern in a variable", "$pattern", [[touch a.csv b.csv; pattern="{{ params.glob }}"; ]])
show("a path in the home folder", "~/{{ params.v }}", "HOME=/home/ana; ")

case("commands joined by a literal operator",
  "{% for f in params.files %}printf '[%s]' {{ f }}{{ ' && ' if not loop.last }}{% endfor %}")
case("a literal redirection", "printf '[%s]' {{ params.v }} {{ '> out; cat out' if params.on }}")
case("a literal that opens arithmetic", "echo {{ '$(( ' ~ params.v ~ ' ))' }}")

bash "a list that holds its own words joined" {
  template = "printf '[%s]' {{ params.files | join(' ') }}",
  dag = { params = { files = { "a", "b", "a b" } } },
}

bash "an empty item joined" {
  template = "printf '[%s]' {{ params.files | join(' ') }}",
  dag = { params = { files = { "a", "", "b" } } },
}

bash "a macro from an imported file" {
  template = "{% import 'lib.txt' as lib %}printf '[%s]' {{ lib.name(params.v) }}",
  dag = { files = { ["lib.txt"] = "{% macro name(x) %}--name {{ x }}{% endmacro %}" } },
}

-- A filter block prints its argument without a tag, so quoting the output of tags misses it.
show("a filter block that takes a value, beside a tag",
  "{{ params.mode }} {% filter replace('X', params.flags) %}X{% endfilter %}")
show("a filter block that takes a value, beside a tag in quotes",
  [["{{ params.mode }}" "{% filter format(params.v) %}%s{% endfilter %}"]])
