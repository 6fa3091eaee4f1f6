-- Markup, the string that escapes what is added to it.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "Markup shows its class in a list" { template = [[{{ ['<a>'|safe, "'"|e] }}]] }
case "Markup escapes what is added on either side" {
  template = "{{ ('<b>'|safe) + '<' }} {{ '<' + ('<b>'|safe) }} {{ ('<'|safe) + ('>'|safe) }}",
}
case "tilde gives a plain string from Markup" { template = "{{ [('<b>'|safe) ~ '<'] }}" }
case "Markup refuses to add a number" { template = "{{ ('a'|safe) + 1 }}" }
case "Markup survives repetition and subscripts" {
  template = "{{ [('<'|safe) * 2, ('<b>'|safe)[0], ('<b>'|safe)[1:]] }}",
}
case "iterating Markup gives plain strings" { template = "{{ '<b'|safe|list }}" }
case "Markup equals its string" { template = "{{ ('a'|safe) == 'a' }} {{ {'a': 1}['a'|safe] }}" }
case "Markup escapes percent arguments" {
  template = "{{ [('<i>%s %r %s</i>'|safe) % ('<', '<', '<'|safe)] }}",
}
case "Markup escapes percent keys' values" { template = "{{ ('%(a)s'|safe) % {'a': '&'} }}" }
case "Markup converts a string for percent d" { template = "{{ ('%d %.1f'|safe) % ('5', '2') }}" }
case "Markup refuses percent x" { template = "{{ ('%x'|safe) % 255 }}" }
case "Markup escapes format fields after padding" {
  template = "{{ [('<i>{:>3}{}</i>'|safe).format('<', '<'|safe)] }}",
}
case "Markup refuses a spec on a Markup field" {
  template = "{{ ('{:>3}'|safe).format('a'|safe) }}",
}
case "Markup joins and escapes any value" {
  template = "{{ [('<br>'|safe).join(['<', 1, '<'|safe])] }}",
}
case "a plain separator loses Markup" { template = "{{ [','.join(['<'|safe, '>'|safe])] }}" }
case "Markup escapes only the replacement" { template = "{{ ('<a>'|safe).replace('<', '>') }}" }
case "Markup's parts are Markup" {
  template = [[{{ ('a <b>'|safe).split() }} {{ ('a=b'|safe).partition('=') }} {{ ('a\nb'|safe).splitlines() }}]],
}
case "Markup survives case and strip" {
  template = "{{ [(' <a> '|safe).upper().strip(), ('<a>'|safe).strip('<')] }}",
}
case "an escaped fill is too long for Markup" { template = "{{ ('a'|safe).center(5, '<') }}" }
case "Markup's escape method skips Markup" {
  template = "{{ (''|safe).escape('<') }} {{ (''|safe).escape('<'|safe) }}",
}
case "unescape knows named references" {
  template = "{{ [('&lt;&eacute;&hearts;&NotEqualTilde;&nope;'|safe).unescape()] }}",
}
case "unescape takes old names without a semicolon" {
  template = "{{ ('?a=1&copy=2&notit;&hearts'|safe).unescape() }}",
}
case "unescape mends numeric references" {
  template = "{{ [('&#65;&#x42&#128;&#0;&#1;&#xD800;&#99999999999;&#;'|safe).unescape()] }}",
}
case "striptags drops tags and comments" {
  template = [[{{ [('<p>a <!-- <b> -->\n b&amp;</p> <'|safe).striptags()] }}]],
}
case "escape asks a variable accessor for its HTML" { template = "{{ var.value|e }}" }
case "escape prints an enum member" {
  template = "{{ dag_run.run_type|e }} {{ dag_run.run_type|safe }}",
}
case "escape of an undefined name" { template = "[{{ missing|e }}{{ missing|safe }}]" }
case "escape of Airflow's objects" {
  template = "{{ params|e }} {{ logical_date|safe }} {{ prev_start_date_success|e }} {{ dag|e }}",
}
