-- The for tag and its loop variable.
local t = require "airpact"
local case = t.with {
  dag = {
    params = {
      xs = { "a", "b", "c" },
      sizes = t.dict { { "s", 1 }, { "m", 2 } },
      tree = { { name = "a", kids = { { name = "b", kids = { { name = "c" } } }, { name = "d" } } } },
    },
  },
}
local controls = t.with { dag = { jinja = { extensions = { "jinja2.ext.loopcontrols" } } } }

case "a loop over a list" { template = "{% for x in params.xs %}{{ x }};{% endfor %}" }
case "a loop over a dict gives its keys" {
  template = "{% for k in params.sizes %}{{ k }};{% endfor %}",
}
case "a loop over a string gives its characters" {
  template = "{% for c in 'aé😀' %}{{ c }};{% endfor %}",
}
case "a loop over a bare tuple" { template = "{% for x in 1, 2 %}{{ x }}{% endfor %}" }
case "a loop over a number fails" { template = "{% for x in 3 %}{% endfor %}" }
case "a loop over None fails" { template = "{% for x in none %}{% else %}empty{% endfor %}" }
case "a loop unpacks pairs" {
  template = "{% for k, v in params.sizes.items() %}{{ k }}={{ v }};{% endfor %}",
}
case "a loop unpacks nested targets" {
  template = "{% for a, (b, c) in [(1, 'xy')] %}{{ a }}{{ b }}{{ c }}{% endfor %}",
}
case "unpacking a dict's keys by mistake" {
  template = "{% for k, v in params.sizes %}{% endfor %}",
}
case "unpacking what is not iterable" { template = "{% for a, b in [1] %}{% endfor %}" }
case "a loop target cannot be an attribute" { template = "{% for a.b in [1] %}{% endfor %}" }
case "a loop target cannot be a constant" { template = "{% for none in [1] %}{% endfor %}" }
case "a loop target cannot end in a comma" { template = "{% for a, in [[1]] %}{% endfor %}" }
case "else runs for an empty loop only" {
  template = "{% for x in [] %}a{% else %}b{% endfor %}{% for x in [1] %}c{% else %}d{% endfor %}",
}
case "else runs when the condition keeps nothing" {
  template = "{% for x in params.xs if x == 'z' %}a{% else %}none{% endfor %}",
}
case "else does not see the target" {
  template = "{% for x in [1] if false %}{% else %}{{ x is defined }} {{ loop is defined }}{% endfor %}",
}
case "indexes from both ends" {
  template = "{% for x in 'ab' %}{{ [loop.index, loop.index0, loop.revindex, loop.revindex0] }}{% endfor %}",
}
case "first, last and length" {
  template = "{% for x in params.xs %}{{ [loop.first, loop.last, loop.length] }}{% endfor %}",
}
case "commas between items" {
  template = "{% for x in params.xs %}{{ x }}{% if not loop.last %}, {% endif %}{% endfor %}",
}
case "the previous and next items" {
  template = "{% for x in params.xs %}{{ loop.previtem | d('^') }}{{ loop.nextitem | d('$') }} {% endfor %}",
}
case "cycle repeats its arguments" {
  template = "{% for x in params.xs %}{{ loop.cycle('odd', 'even') }} {% endfor %}",
}
case "cycle needs an argument" { template = "{% for x in [1] %}{{ loop.cycle() }}{% endfor %}" }
case "changed marks the start of each run" {
  template = "{% for x in 'aabaa' %}{{ x if loop.changed(x) else '.' }}{% endfor %}",
}
case "the loop variable prints its place" {
  template = "{% for x in 'ab' %}{{ loop }} {{ loop | length }};{% endfor %}",
}
case "an unknown member of loop" { template = "{% for x in [1] %}{{ loop.counter }}{% endfor %}" }
case "a condition renumbers the loop" {
  template = "{% for x in params.xs if x != 'b' %}{{ loop.index }}/{{ loop.length }}{{ x }} {% endfor %}",
}
case "a condition sees the outer loop variable" {
  template = "{% for a in 'xy' %}{% for b in [1, 2] if b == loop.index %}{{ a }}{{ b }}{% endfor %}{% endfor %}",
}
case "a condition turns unpacked items into tuples" {
  template = "{% for a, b in [[1, 2], [3, 4]] if a %}{{ loop.previtem | d }}{% endfor %}",
}
case "a condition is tested as the loop goes" {
  template = "{% set seen = [] %}{% for x in 'abab' if x not in seen %}{% do seen.append(x) %}{{ x }}{% endfor %}",
}
case "length tests the condition ahead" {
  template = "{% set seen = [] %}{% for x in 'abab' if x not in seen %}{% do seen.append(x) %}{{ loop.length }}{% endfor %}",
}
case "length counts a lazy filter" {
  template = "{% for x in params.xs | map('upper') %}{{ x }}{{ loop.last }}{{ loop.length }}{% endfor %}",
}
case "a lazy filter can be looped over once" {
  template = "{% set g = params.xs | select %}{% for x in g %}{{ x }}{% endfor %}{% for x in g %}{{ x }}{% endfor %}",
}
case "a loop sees items appended meanwhile" {
  template = "{% set q = [1] %}{% for x in q %}{{ x }}{% do q.append(x + 1) if x < 4 %}{% endfor %}",
}
case "a dict may not grow during a loop" {
  template = "{% set d = {'a': 1} %}{% for k in d %}{% do d.update(b=2) %}{% endfor %}",
}
case "an inner loop has its own loop variable" {
  template = "{% for a in 'xy' %}{% set up = loop %}{% for b in 'pq' %}{{ up.index }}{{ loop.index }} {% endfor %}{% endfor %}",
}
case "loop cannot be a target" { template = "{% for loop in [1] %}{% endfor %}" }
case "loop cannot be set within a loop" {
  template = "{% for x in [] %}{% set loop = 1 %}{% endfor %}",
}
case "loop can be set outside a loop" {
  template = "{% set loop = 'mine' %}{% for x in [1] %}{{ loop.index }}{% endfor %}{{ loop }}",
}
case "a recursive loop walks a tree" {
  template = "{% for n in params.tree recursive %}{{ n.name }}({{ loop(n.kids | d([])) }}){% endfor %}",
}
case "depth counts the levels" {
  template = "{% for n in params.tree recursive %}{{ loop.depth }}{{ loop.depth0 }} {{ loop(n.kids | d([])) }}{% endfor %}",
}
case "else runs at each empty level" {
  template = "{% for n in params.tree recursive %}{{ n.name }}{{ loop(n.kids | d([])) }}{% else %}.{% endfor %}",
}
case "a condition applies at each level" {
  template = "{% for n in params.tree if n.name != 'b' recursive %}{{ n.name }}{{ loop(n.kids | d([])) }}{% endfor %}",
}
case "an inner level is text that filters can change" {
  template = "{% for n in params.tree recursive %}{{ n.name }}{{ loop(n.kids | d([])) | upper }}{% endfor %}",
}
case "a plain loop cannot be called" { template = "{% for x in [1] %}{{ loop([]) }}{% endfor %}" }
case "a recursive loop without end" {
  template = "{% for x in [1] recursive %}{{ loop([1]) }}{% endfor %}",
}
case "break is unknown by default" { template = "{% for x in [1] %}{% break %}{% endfor %}" }
controls "break leaves the inner loop" {
  template = "{% for a in 'xy' %}{% for b in [1, 2] %}{{ a }}{{ b }}{% break %}{% endfor %}{% endfor %}",
}
controls "continue skips the rest of a turn" {
  template = "{% for x in range(4) %}{% if x is odd %}{% continue %}{% endif %}{{ x }}{% endfor %}",
}
controls "else runs when no turn was finished" {
  template = "{% for x in [1] %}{% break %}{% else %}else{% endfor %}",
}
controls "break drops the text of a filter block" {
  template = "{% for x in [1] %}a{% filter upper %}b{% break %}{% endfilter %}{% endfor %}",
}
controls "break outside a loop" { template = "{% if false %}{% break %}{% endif %}" }
controls "break cannot leave a macro" {
  template = "{% for x in [] %}{% macro m() %}{% break %}{% endmacro %}{% endfor %}",
}
