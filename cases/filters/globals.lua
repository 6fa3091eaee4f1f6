-- The names that every template has.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "range with one, two and three arguments" {
  template = "{{ range(3)|list }} {{ range(1, 3)|list }} {{ range(5, 0, -2)|list }}",
}
case "range prints as itself" { template = "{{ range(3) }} {{ range(0, 9, 2)[1:] }}" }
case "range of a hundred thousand is allowed" { template = "{{ range(100000)|length }}" }
case "range past a hundred thousand is refused" { template = "{{ range(100001)|length }}" }
case "range is limited by its length, not its ends" {
  template = "{{ range(0, 10 ** 12, 10 ** 11)|length }}",
}
case "range has no limit under native rendering" {
  template = "{{ range(100001)|length }}",
  dag = { native = true },
}
case "range refuses a float" { template = "{{ range(4 / 2) }}" }
case "range refuses a step of zero" { template = "{{ range(1, 2, 0) }}" }
case "range takes no keyword" { template = "{{ range(stop=3) }}" }
case "range needs an argument" { template = "{{ range() }}" }
case "range of an undefined name is a TypeError" { template = "{{ range(missing) }}" }

case "dict from keywords keeps their order" { template = "{{ dict(b=1, a=2) }} {{ dict() }}" }
case "dict merges keywords into a copy" {
  template = "{% set a = {'x': 1, 'y': 2} %}{{ dict(a, x=3, **{'z': 4}) }} {{ a }}",
}
case "dict from pairs" {
  template = "{{ dict([('a', 1), 'bc']) }} {{ dict([1, 2, 3, 4]|batch(2)) }}",
}
case "dict refuses an item that is no pair" { template = "{{ dict(['abc']) }}" }
case "dict refuses two sources" { template = "{{ dict({}, {}) }}" }
case "dict refuses None" { template = "{{ dict(none) }}" }
case "dict of an undefined name" { template = "{{ dict(missing) }}" }
case "dict has fromkeys" { template = "{{ dict.fromkeys('aba', 0) }}" }

case "a global class prints its name" {
  template = "{{ namespace }} {{ dict }} {{ cycler }} {{ joiner }}",
}
case "a global class has no such member as a variable would" {
  template = "{{ namespace.name|default('none') }}",
}
case "a user's macro hides a global" {
  template = "{{ namespace }}",
  dag = { macros = { namespace = "prod" } },
}

case "namespace carries a value out of a loop" {
  template = "{% set ns = namespace(n=0) %}{% for i in [1, 2] %}{% set ns.n = ns.n + i %}"
    .. "{% endfor %}{{ ns.n }}",
}
case "namespace takes a dict and keywords" { template = "{{ namespace({'a': 1}, b=2) }}" }
case "namespace copies its dict" {
  template = "{% set a = {} %}{% set ns = namespace(a) %}{% set ns.x = 1 %}{{ a }} {{ ns['x'] }}",
}
case "namespace lacks a dict's methods" { template = "{{ namespace(a=1).items is defined }}" }
case "namespace has no such attribute" { template = "[{{ namespace().nope }}]" }
case "namespace is not iterable" { template = "{{ namespace(a=1)|list }}" }
case "namespace that holds itself prints an ellipsis" {
  template = "{% set ns = namespace() %}{% set ns.me = ns %}{{ ns }}",
}

case "cycler goes round" {
  template = "{% set c = cycler('a', 'b') %}{% for i in range(3) %}{{ c.next() }}{% endfor %}",
}
case "cycler shows its state" {
  template = "{% set c = cycler(1, 2) %}{% do c.next() %}{{ c.current }} {{ c.pos }} {{ c.items }}",
}
case "cycler can be reset" {
  template = "{% set c = cycler(1, 2) %}{{ c.next() }} {{ c.reset() }} {{ c.next() }}",
}
case "cycler needs an item" { template = "{{ cycler() }}" }
case "cycler is not iterable" { template = "{{ cycler(1)|first }}" }

case "joiner is empty the first time" {
  template = "{% set j = joiner() %}{% for i in range(3) %}{{ j() }}{{ i }}{% endfor %}",
}
case "joiner takes any separator" {
  template = "{% set j = joiner(sep=0) %}{{ j.used }} {{ [j(), j()] }} {{ j.used }} {{ j.sep }}",
}
case "joiner takes no argument when called" { template = "{{ joiner()(1) }}" }

case "lipsum gives five paragraphs of Markup" {
  template = [[{{ lipsum().count('<p>') }} {{ lipsum().count('\n') }} {{ lipsum() is escaped }}]],
}
case "lipsum can give plain text" {
  template = [[{{ lipsum(3, false).split('\n\n')|length }} {{ lipsum(html=false) is escaped }}]],
}
case "lipsum stays below its maximum of words" {
  template = "{{ lipsum(1, false, 7, 8)|wordcount }}",
}
case "lipsum writes sentences" {
  template = "{% set text = lipsum(1, false) %}{{ text[0] is upper }} {{ text[-1] }}",
}
case "lipsum of no paragraph" { template = "[{{ lipsum(0) }}]" }
case "lipsum refuses an empty range of lengths" { template = "{{ lipsum(min=5, max=5) }}" }
