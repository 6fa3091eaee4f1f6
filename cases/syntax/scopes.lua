-- The tags set and with, and which assignments are seen where.
local t = require "airpact"
local case = t.with { dag = { params = { off = false } } }

case "set and set again" { template = "{% set x = 1 %}{% set x = x + 1 %}{{ x }}" }
case "set hides a context key from then on" { template = "{{ ds }} {% set ds = ds[:4] %}{{ ds }}" }
case "set makes a tuple without brackets" { template = "{% set x = 1, 2 %}{{ x }}" }
case "set swaps two names" { template = "{% set a, b = 1, 2 %}{% set a, b = b, a %}{{ a }}{{ b }}" }
case "set unpacks a split" {
  template = "{% set y, (m, d) = ds[:4], ds[5:].split('-') %}{{ d }}.{{ m }}.{{ y }}",
}
case "set with too many values" { template = "{% set a, b = ds.split('-') %}" }
case "set cannot assign to an item" { template = "{% set xs = [1] %}{% set xs[0] = 2 %}" }
case "set cannot assign to true" { template = "{% set true = 1 %}" }
case "set has no plus-equals" { template = "{% set x = 1 %}{% set x += 1 %}" }
case "set shares a list rather than copying it" {
  template = "{% set a = [] %}{% set b = a %}{% do b.append(1) %}{{ a }}",
}
case "an if is no scope" { template = "{% if true %}{% set x = 1 %}{% endif %}{{ x }}" }
case "a set in a branch not taken leaves the context key" {
  template = "{% if params.off %}{% set ds = 1 %}{% endif %}{{ ds }}",
}
case "a set in a loop does not outlive it" {
  template = "{% set n = 0 %}{% for i in [1, 2] %}{% set n = n + i %}{% endfor %}{{ n }}",
}
case "a set in a loop does not reach the next turn" {
  template = "{% set n = 0 %}{% for i in [1, 2] %}{% set n = n + i %}{{ n }}{% endfor %}",
}
case "a loop target does not outlive the loop" {
  template = "{% for ds in [1] %}{{ ds }}{% endfor %} {{ ds }}",
}
case "a loop target can be set in the body" {
  template = "{% for x in [1, 2] %}{% set x = x * 10 %}{{ x }}{% endfor %}",
}
case "a later set hides a context key from an earlier loop" {
  template = "{% for i in [1] %}{{ ds is defined }}{% endfor %}{% set ds = 1 %}",
}
case "a later set under a condition does not hide it" {
  template = "{% for i in [1] %}{{ ds }}{% endfor %}{% if true %}{% set ds = 1 %}{% endif %}",
}
case "a global can be hidden" { template = "{% set range = 'mine' %}{{ range }}" }
case "a namespace carries a total out of a loop" {
  template = "{% set ns = namespace(n=0) %}{% for i in [1, 2] %}{% set ns.n = ns.n + i %}{% endfor %}{{ ns.n }}",
}
case "several namespace members at once" {
  template = "{% set ns = namespace() %}{% set ns.a, b, ns.c = 1, 2, 3 %}{{ ns }} {{ b }}",
}
case "a member of a dict cannot be set" { template = "{% set d = {} %}{% set d.a = 1 %}" }
case "a member of an unknown name cannot be set" { template = "{% set nothing.a = 1 %}" }
case "a member's member cannot be set" {
  template = "{% set ns = namespace(a=namespace()) %}{% set ns.a.b = 1 %}",
}
case "a set block captures text" { template = "{% set q %}day {{ ds }}\n{% endset %}{{ [q] }}" }
case "a set block with filters" { template = "{% set q | trim | upper %} ab {% endset %}[{{ q }}]" }
case "a set block's filter can give any value" {
  template = "{% set n | int %}41{% endset %}{{ n + 1 }}",
}
case "a set block unpacks its text" { template = "{% set a, b %}xy{% endset %}{{ b }}{{ a }}" }
case "a set block is a scope" {
  template = "{% set q %}{% set inner = 1 %}{% endset %}{{ inner is defined }}",
}
case "a set block assigns to a namespace" {
  template = "{% set ns = namespace() %}{% set ns.q %}a{% endset %}{{ ns.q }}",
}
case "a set block assigns even to a dict" {
  template = "{% set d = {} %}{% set d.q %}a{% endset %}{{ d }}",
}
case "a set block cannot assign to a list" {
  template = "{% set xs = [] %}{% set xs.q %}a{% endset %}",
}
case "a set without a value opens a block" { template = "{% set x %}" }
case "with binds names for its body" {
  template = "{% with a = 1, b = ds %}{{ a }} {{ b }}{% endwith %} {{ a is defined }}",
}
case "the values of a with see only the outside" {
  template = "{% set a = 1 %}{% with a = 2, b = a %}{{ a }}{{ b }}{% endwith %}",
}
case "a bare with is a scope" {
  template = "{% set x = 1 %}{% with %}{% set x = x + 1 %}{{ x }}{% endwith %}{{ x }}",
}
case "with unpacks" { template = "{% with (a, b) = [1, 2] %}{{ b }}{{ a }}{% endwith %}" }
case "with needs commas" { template = "{% with a = 1 b = 2 %}{% endwith %}" }
case "a variable does not reach the next field" {
  fields = { a = "{% set x = 1 %}{{ x }}", b = "{{ x is defined }}" },
}
