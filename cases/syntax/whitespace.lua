-- Newlines, whitespace control, comments, raw blocks, and the lexer's options.
local t = require "airpact"
local case = t.case

local function with(options)
  return t.with { dag = { jinja = options } }
end
local trim = with { trim_blocks = true }
local lstrip = with { lstrip_blocks = true }
local both = with { trim_blocks = true, lstrip_blocks = true }
local lines = with { line_statement_prefix = "%", line_comment_prefix = "##" }

case "one last newline is dropped" { template = "{{ ds }}\n\n" }
case "the last newline of plain text is dropped too" { template = "plain\n" }
case "keep_trailing_newline keeps it" {
  template = "{{ ds }}\n",
  dag = { jinja = { keep_trailing_newline = true } },
}
case "Windows and old Mac line ends become newlines" { template = "a\r\n{{ ds }}\rb\r\n" }
case "a line end inside a string literal becomes a newline" { template = "{{ ['a\r\nb'] }}" }
case "newline_sequence rewrites text but not values" {
  template = "a\nb{{ 'c\\nd' }}{{ 'e\nf' }}",
  dag = { jinja = { newline_sequence = "\r\n" } },
}
case "block tags leave their lines behind" { template = "{% if true %}\n  a\n{% endif %}\nb" }
case "a minus strips before a placeholder" { template = "a \n\t{{- ds }} b" }
case "a minus strips after a placeholder" { template = "a {{ ds -}} \n b" }
case "a minus strips around block tags" {
  template = "a\n  {%- if true -%}\n  b\n  {%- endif -%}\n c",
}
case "a minus strips no-break and ideographic spaces" { template = "a \u{3000}{{- 1 -}} \u{3000}b" }
case "a minus against the braces is no sign" { template = "a {{-1}} {{ -1 }}" }
case "a minus does not strip values" { template = "{{ 'a ' }}{{- ' b' }}" }
case "a plus cannot close a placeholder" { template = "{{ ds +}}" }
case "a placeholder may span lines" { template = "{{\n  macros.ds_add(\n    ds,\n    1\n  )\n}}" }
case "no spaces are needed in tags" { template = "{%if(ds)%}{{ds}}{%endif%}" }
case "a comment vanishes with the tags in it" { template = "a{# {{ nothing }} {% if %}\n #}b" }
case "a minus strips around a comment" { template = "a {#- note -#} b" }
case "comments do not nest" { template = "{# a {# b #} c #}" }
case "a template may end in a comment's opening" { template = "a {#" }
case "an SQL comment hides nothing" { template = "-- {{ nothing }}" }
case "raw keeps placeholders, tags and comments" {
  template = "{% raw %}{{ ds }} {% if %} {# c #}{% endraw %}",
}
case "raw ends at the first endraw" { template = "{% raw %}{% raw %}a{% endraw %}b" }
case "a minus strips around and within raw" { template = "a {%- raw -%} b {%- endraw -%} c" }
case "raw that is never closed" { template = "{% raw %}{{ ds }}" }
case "endraw alone" { template = "a{% endraw %}" }
case "braces can be printed from strings" { template = "{{ '{{' }} ds {{ '}}' }}" }
case "a brace before a placeholder opens a dict" { template = "{{{ ds }}}" }
trim "trim_blocks takes one newline after a tag" { template = "{% if true %}\n\na\n{% endif %}\nb" }
trim "trim_blocks leaves placeholders alone" { template = "{{ 1 }}\n{{ 2 }}" }
trim "trim_blocks applies to comments" { template = "{# c #}\na" }
trim "a space after the tag defeats trim_blocks" { template = "{% if true %} \na{% endif %}" }
trim "a plus turns trim_blocks off" { template = "{% if true +%}\na{% endif %}{# c +#}\nb" }
trim "trim_blocks applies to endraw but not to raw" { template = "{% raw %}\na\n{% endraw %}\nb" }
lstrip "lstrip_blocks takes a tag's indentation" {
  template = " \t{% if true %}\n  a\n  {% endif %}b",
}
lstrip "lstrip_blocks leaves placeholders alone" { template = "  {{ 1 }}\n  {# c #}b" }
lstrip "lstrip_blocks needs the start of a line" {
  template = "a  {% if true %}  {% endif %}{{ 1 }}  {# c #}b",
}
lstrip "a plus turns lstrip_blocks off" { template = "  {%+ if true %}a{% endif %}" }
both "both options give tags no lines of their own" {
  template = "select\n  {% for c in 'ab' %}\n  {{ c }},\n  {% endfor %}\n  1",
}
lines "line statements make a loop" { template = "% for c in 'ab'\n{{ c }}\n% endfor\nend" }
lines "a line statement may be indented and end in a colon" {
  template = "  % if true:\n  a\n  % endif",
}
lines "a line statement goes on while brackets are open" {
  template = "% set xs = [1,\n  2]\n{{ xs }}",
}
lines "a line statement takes the blank lines after it" { template = "% set x = 1\n\n\n  a" }
lines "a prefix in mid-line is text" { template = "5 % 2" }
lines "a line comment takes the space before it" { template = "a  ## note\n## whole line\nb" }
case "other markers leave the usual ones as text" {
  template = "<% if true %><< ds >><% endif %><# c #> {{ ds }}",
  dag = {
    jinja = {
      block_start_string = "<%", block_end_string = "%>",
      variable_start_string = "<<", variable_end_string = ">>",
      comment_start_string = "<#", comment_end_string = "#>",
    },
  },
}
case "the longest marker wins" {
  template = "{%= ds }} {% if true %}a{% endif %}",
  dag = { jinja = { variable_start_string = "{%=" } },
}
case "another comment marker frees bash's array length" {
  template = "${#a[@]} {{ 1 }}",
  dag = { jinja = { comment_start_string = "{##" } },
}
