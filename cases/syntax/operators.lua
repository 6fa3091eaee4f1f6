-- Precedence, short circuits, subscripts and calls.
local t = require "airpact"
local case = t.with { dag = { params = { n = 2, xs = { 10, 20, 30 }, row = { items = 5, name = "ana" } } } }

case "products bind tighter than sums" { template = "{{ 1 + params.n * 3 - 8 // 3 % 3 }}" }
case "powers group to the left" { template = "{{ params.n ** 3 ** 2 }}" }
case "a sign binds tighter than a power" { template = "{{ -params.n ** 2 }}" }
case "an exponent may be signed" { template = "{{ params.n ** -1 }}" }
case "signs repeat" { template = "{{ --params.n }} {{ -+-params.n }}" }
case "tilde binds tighter than plus" { template = "{{ 1 + 2 ~ 3 }}" }
case "tilde binds looser than times" { template = "{{ 'x' ~ params.n * 3 ~ 'y' }}" }
case "tilde prints any value" { template = "{{ none ~ true ~ 1.0 ~ params.xs }}" }
case "a filter binds tighter than plus" { template = "{{ 'a' + 'b' | upper }}" }
case "a filter takes in the sign" { template = "{{ -params.n | abs }}" }
case "a test binds tighter than plus" { template = "{{ 1 + params.n is even }}" }
case "not binds looser than a comparison" {
  template = "{{ not params.n == 3 }} {{ not not params.n }}",
}
case "not cannot follow an operator" { template = "{{ 1 == not 2 }}" }
case "and binds tighter than or" { template = "{{ true or params.n and false }}" }
case "and and or give an operand" {
  template = "{{ params.n and 'yes' }} {{ 0 or params.xs }} {{ '' and 1 }}|",
}
case "and and or stop early" {
  template = "{{ params.n or 1 // 0 }} {{ not params.n and nothing.here }}",
}
case "comparisons chain" { template = "{{ 1 < params.n <= 2 }} {{ 3 > params.n > 2 }}" }
case "a chain stops at the first false link" { template = "{{ params.n < 1 < 1 // 0 }}" }
case "membership chains with comparisons" {
  template = "{{ 10 in params.xs == true }} {{ 5 not in params.xs }}",
}
case "there is no ampersand operator" { template = "{{ true && false }}" }
case "there is no exclamation operator" { template = "{{ !true }}" }
case "a single equals sign is no comparison" { template = "{% if params.n = 2 %}two{% endif %}" }
case "inline conditions chain to the right" {
  template = "{{ 'a' if params.n == 1 else 'b' if params.n == 2 else 'c' }}",
}
case "an inline condition without else" { template = "[{{ 'a' if params.n == 1 }}]" }
case "two inline conditions without else" { template = "{{ 'a' if params.n if params.xs }}" }
case "an inline condition takes in the whole sum" {
  template = "{{ 1 + 2 if params.n == 0 else 3 + 4 }}",
}
case "a dot reads an index" { template = "{{ params.xs.0 }} {{ [[1, 2], [3, 4]].1.0 }}" }
case "a dot prefers the method and brackets the key" {
  template = "{{ params.row.items is callable }} {{ params.row['items'] }}",
}
case "brackets fall back to the attribute" { template = "{{ logical_date['year'] }}" }
case "a negative index" { template = "{{ params.xs[-1] }}" }
case "slices with parts left out" {
  template = "{{ ds[:4] }} {{ ds[5:] }} {{ ds[::-1] }} {{ params.xs[:] }} {{ params.xs[1::] }}",
}
case "slicing a number fails" { template = "{{ params.n[1:] }}" }
case "a slice bound must be an integer" { template = "{{ ds['a':] }}" }
case "several subscripts make a tuple key" { template = "{{ {(1, 2): 'pair'}[1, params.n] }}" }
case "empty brackets are the empty tuple" { template = "{{ {(): ds}[] }}" }
case "a slice among several subscripts" { template = "{{ params.xs[1:2, 0] }}" }
case "a subscript cannot follow a filter" { template = "{{ params.xs | list[0] }}" }
case "a call can follow a filter" { template = "{{ ds | attr('split')('-') }}" }
case "a method of a literal" { template = "{{ '-'.join(['a', 'b']).upper() }}" }
case "a star spreads a list" { template = "{{ macros.ds_add(*[ds, 1]) }}" }
case "two stars spread a dict" { template = "{{ macros.ds_add(ds, **{'days': 2}) }}" }
case "a star may follow a keyword" { template = "{{ ds.split(maxsplit=1, *['-']) }}" }
case "filters take spread arguments" {
  template = "{{ ds | replace(*['-', '/'], **{'count': 1}) }}",
}
case "a call may end in a comma" { template = "{{ macros.ds_add(ds, 1,) }}" }
case "a plain argument after a keyword" { template = "{{ macros.ds_add(days=1, ds) }}" }
case "two starred arguments" { template = "{{ range(*[1], *[2]) }}" }
case "a repeated keyword is a Python syntax error" { template = "{{ dict(a=1, a=2) }}" }
case "a reserved word lets keywords repeat" { template = "{{ dict(class=1, a=2, a=3) }}" }
case "a spread key that repeats a keyword" { template = "{{ dict(a=1, **{'a': 2}) }}" }
case "spreading a number" { template = "{{ range(*params.n) }}" }
case "spreading a list as keywords" { template = "{{ dict(**params.xs) }}" }
case "spread keys must be strings" { template = "{{ dict(**{1: 2}) }}" }
case "calling a string" { template = "{{ ds() }}" }
case "a test takes one argument without brackets" {
  template = "{{ 9 is divisibleby 3 }} {{ 9 is divisibleby params.n }}",
}
case "is not negates a test" { template = "{{ params.n is not none and params.n is not odd }}" }
case "tests cannot be chained" { template = "{{ params.n is odd is true }}" }
case "a bare test swallows a following if" { template = "{{ params.n is odd if true else 0 }}" }
