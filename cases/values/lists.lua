-- Lists and tuples.
local t = require "airpact"

local params = { nan = 0 / 0 }
local case = t.with { paths = "operator" }
local with_params = t.with { paths = "operator", dag = { params = params } }

case "a list prints the repr of its items" { template = "{{ ['a', 1, 2.0, none, true, [], {}] }}" }
case "a tuple of one keeps its comma" { template = "{{ (1,) }} {{ () }} {{ ('a', (2,)) }}" }
case "a negative list index counts from the end" {
  template = "{{ [1, 2, 3][-1] }} {{ (1, 2, 3)[-3] }}",
}
case "a list index past the end is undefined" { template = "{{ [1][1] }}" }
case "a float is no list index" { template = "{{ [1, 2][1.0] }}" }
case "a slice keeps the type" {
  template = "{{ [1, 2, 3, 4][1:3] }} {{ (1, 2, 3)[::-1] }} {{ [1, 2, 3, 4][-1:0:-2] }} {{ [1][5:] }}",
}
case "a list slice is a copy" {
  template = "{% set a = [1, 2] %}{% set b = a[:] %}{% do b.append(3) %}{{ a }} {{ b }}",
}
case "a long slice and its list change apart" {
  template = "{% set a = range(30)|list %}{% set b = a[1:-1] %}{% set c = a[2:] %}{% do b.append('b') %}{% do a.reverse() %}{% do c.pop() %}{{ a[:2] }} {{ b[0] }} {{ b[-2:] }} {{ c[-2:] }}",
}
case "a list assigned twice is one list" {
  template = "{% set a = [1] %}{% set b = a %}{% do b.append(2) %}{{ a }}",
}
case "plus joins lists or tuples" {
  template = "{{ [1] + [2, 3] }} {{ (1,) + (2,) }} {{ [] + [] }}",
}
case "plus does not mix a list and a tuple" { template = "{{ [1] + (2,) }}" }
case "sums of one long list stay apart" {
  template = "{% set a = range(20)|list + [20] %}{% set b = a + ['b'] %}{% set c = a + ['c'] %}{% do a.append('a') %}{{ a[-2:] }} {{ b[-2:] }} {{ c[-2:] }}",
}
case "changing a sum leaves its operand" {
  template = "{% set a = range(20)|list + [20] %}{% set b = a + [21] %}{% do b.reverse() %}{% set c = [-1] + a %}{% do c.insert(1, 'x') %}{{ a[:2] }} {{ b[:2] }} {{ c[:3] }}",
}
case "changing an operand leaves its sum" {
  template = "{% set a = range(20)|list + [20] %}{% set b = a + [21] %}{% do a.pop() %}{% do a.append('x') %}{% do a.pop(0) %}{{ a[-2:] }} {{ b[-2:] }} {{ b[0] }}",
}
case "a list is built by sums in a loop" {
  template = "{% set ns = namespace(l=[]) %}{% for i in range(3000) %}{% set ns.l = [-i] + ns.l + [i] %}{% endfor %}{{ ns.l|length }} {{ ns.l[:2] }} {{ ns.l[2998:3002] }}",
}
case "repetition shares the items" {
  template = "{% set rows = [[]] * 2 %}{% do rows[0].append(1) %}{{ rows }} {{ 2 * (1,) }} {{ [1] * -1 }}",
}
case "lists cannot be subtracted" { template = "{{ [1, 2] - [1] }}" }
case "append prints None" { template = "{% set a = [] %}{{ a.append(1) }} {{ a }}" }
case "append takes one argument" { template = "{{ [].append(1, 2) }}" }
case "extend takes any iterable" {
  template = "{% set a = [] %}{% do a.extend('ab') %}{% do a.extend({'k': 1}) %}{% do a.extend(range(2)) %}{{ a }}",
}
case "a list can be extended by itself" {
  template = "{% set a = [1, 2] %}{% do a.extend(a) %}{{ a }}",
}
case "extend refuses a number" { template = "{{ [].extend(1) }}" }
case "insert clamps its position" {
  template = "{% set a = [1, 2] %}{% do a.insert(-1, 'm') %}{% do a.insert(99, 'z') %}{% do a.insert(-99, 'a') %}{{ a }}",
}
case "pop takes from the end or a position" {
  template = "{% set a = [1, 2, 3, 4, 5] %}{{ a.pop() }} {{ a.pop(0) }} {{ a.pop(-2) }} {{ a }}",
}
case "pop from an empty list fails" { template = "{{ [].pop() }}" }
case "pop past the end fails" { template = "{{ [1].pop(1) }}" }
case "remove takes the first equal item" {
  template = "{% set a = [0, true, 1] %}{% do a.remove(1.0) %}{{ a }}",
}
case "remove fails for what is missing" { template = "{{ [1].remove(2) }}" }
case "clear spares a copy" {
  template = "{% set a = [1] %}{% set b = a.copy() %}{% do a.clear() %}{{ a }} {{ b }}",
}
case "reverse works in place" { template = "{% set a = [1, 2, 3] %}{{ a.reverse() }} {{ a }}" }
case "a list's index takes bounds" {
  template = "{{ [1, 2, 1].index(1, 1) }} {{ (1, 2, 1).index(1, -1, 99) }}",
}
case "a list's index fails for what is missing" { template = "{{ [1, 2].index(1, 1) }}" }
case "count uses equality across number types" {
  template = "{{ [1, 1.0, true, '1'].count(1) }} {{ ((1,), [1]).count([1]) }}",
}
case "sort puts capitals first" { template = "{% set a = ['b', 'a', 'C'] %}{{ a.sort() }} {{ a }}" }
case "sort in reverse keeps equal items in order" {
  template = "{% set a = [1, 2, 1.0, true] %}{% do a.sort(reverse=true) %}{{ a }}",
}
case "sort takes a method as its key" {
  template = "{% set a = ['x', 'y'] %}{% do a.sort(key={'x': 2, 'y': 1}.get) %}{{ a }}",
}
case "a long sort is stable" {
  template = "{% set a = range(200)|list %}{% do a.sort(key=(range(200)|list).count) %}{% set b = (range(100)|list + range(100)|map('float')|list) %}{% do b.sort() %}{{ a[97:103] }} {{ b[97:103] }}",
}
with_params "sort leaves a NaN where Python does" {
  template = "{% set a = [3, params.nan, 1, 2, 0] %}{% do a.sort() %}{{ a }}",
}
case "sort refuses mixed types" { template = "{{ [1, 'a'].sort() }}" }
case "sort takes only keywords" { template = "{{ [2, 1].sort(none) }}" }
case "a tuple has no append" { template = "{{ (1,).append(2) }}" }
case "sequences compare item by item" {
  template = "{{ [1, 2] < [1, 3] }} {{ [1] < [1, 0] }} {{ (2,) > (1, 9) }} {{ [1, [2]] == [1.0, [2]] }}",
}
case "a list never equals a tuple" { template = "{{ [1] == (1,) }}" }
case "a list does not order against a tuple" { template = "{{ [1] < (2,) }}" }
case "equal items need no order" { template = "{{ [none, 1] < [none, 2] }}" }
case "unequal items must have an order" { template = "{{ [none] < [1] }}" }
case "in compares nested items" {
  template = "{{ [1] in [[1], 2] }} {{ 1.0 in (1,) }} {{ '1' in [1] }}",
}
case "in refuses None as a container" { template = "{{ 1 in none }}" }
case "a loop sees items appended on the way" {
  template = "{% set a = [1] %}{% for x in a %}{% if x < 4 %}{% do a.append(x + 1) %}{% endif %}{{ x }}{% endfor %}",
}
case "a loop skips items when the list shrinks" {
  template = "{% set a = [1, 2, 3, 4] %}{% for x in a %}{% do a.remove(x) %}{% endfor %}{{ a }}",
}
case "a list that holds itself prints dots" {
  template = "{% set a = [1] %}{% do a.append(a) %}{% do a.append((a,)) %}{{ a }} {{ a[2] }}",
}
case "a list held twice is no cycle" { template = "{% set a = [1] %}{{ [a, a] }}" }
case "a list that holds itself equals itself" {
  template = "{% set a = [] %}{% do a.append(a) %}{{ a == a }} {{ a in a }}",
}
case "two lists that hold themselves cannot be compared" {
  template = "{% set a = [] %}{% set b = [] %}{% do a.append(a) %}{% do b.append(b) %}{{ a == b }}",
}
case "a list nested too deep cannot be printed" {
  template = "{% set ns = namespace(l=[]) %}{% for i in range(5000) %}{% set ns.l = [ns.l] %}{% endfor %}{{ ns.l }}",
}
