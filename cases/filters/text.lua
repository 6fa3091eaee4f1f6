-- Filters that change the case, spacing or content of text.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "upper follows Unicode's special casing" { template = "{{ 'straße ǆ ﬁn'|upper }}" }
case "upper takes the str of a list" { template = "{{ [none, 'a']|upper }}" }
case "upper keeps Markup" { template = "{{ ['<b>'|safe|upper] }}" }
case "upper takes no argument" { template = "{{ 'a'|upper(1) }}" }
case "upper of an undefined name" { template = "[{{ missing|upper }}]" }

case "lower gives a final sigma its own form" { template = "{{ 'ΟΔΟΣ ΟΔΟΣ. İ'|lower }}" }
case "lower of True is SQL's true" { template = "{{ true|lower }} {{ none|lower }}" }
case "lower of a date" { template = "{{ logical_date|lower }}" }

case "capitalize lowers the rest" { template = "{{ 'hELLO wORLD'|capitalize }}" }
case "capitalize uses title case for a digraph" {
  template = "{{ 'ǆungla'|capitalize }} {{ 'ßa'|capitalize }}",
}
case "capitalize of empty text" { template = "[{{ ''|capitalize }}]" }

case "title starts no word after an apostrophe" { template = [[{{ "it's o'neil's"|title }}]] }
case "title starts words after brackets and hyphens" {
  template = "{{ 'a-b (c) [d] {e} <f> g_h i.j'|title }}",
}
case "title starts no word after a digit" { template = "{{ '1st 2ND x9y'|title }}" }
case "title keeps runs of whitespace" { template = [[{{ ' a\t\tb\nc\u00a0d '|title }}]] }
case "title uses upper case for a first letter" { template = "{{ 'ǆungla ßa éCOLE'|title }}" }
case "title drops Markup" { template = "{{ ['<b>x</b>'|safe|title] }}" }
case "title of a number" { template = "{{ 1e100|title }}" }

case "trim removes Unicode whitespace" { template = [=[[{{ '\u2003\t a b\n\x1f'|trim }}]]=] }
case "trim takes a set of characters" { template = "{{ '/./a/b./'|trim('./') }}" }
case "trim with None removes whitespace" { template = "[{{ ' a '|trim(chars=none) }}]" }
case "trim with no characters removes nothing" { template = "[{{ ' a '|trim('') }}]" }
case "trim refuses a number of characters" { template = "{{ '101'|trim(1) }}" }
case "trim keeps Markup" { template = "{{ [' <b> '|safe|trim] }}" }

case "center is 80 wide by default" { template = "[{{ 'a'|center }}]" }
case "center puts odd padding by the parity of the width" {
  template = "[{{ 'ab'|center(5) }}][{{ 'a'|center(4) }}]",
}
case "center never cuts" { template = "[{{ 'abc'|center(2) }}][{{ 'abc'|center(-1) }}]" }
case "center counts characters" { template = "[{{ 'é€😀'|center(width=7) }}]" }
case "center refuses a float" { template = "{{ 'a'|center(5.0) }}" }

case "string of a float and of None" { template = "{{ [1.0|string, none|string] }}" }
case "string keeps Markup" { template = "{{ ['<'|safe|string] }}" }
case "string takes no keyword" { template = "{{ 1|string(s=2) }}" }
case "string of an undefined name" { template = "{{ [missing|string] }}" }

case "replace changes every occurrence" { template = "{{ ds|replace('-', '/') }}" }
case "replace takes a count" {
  template = "{{ 'aaaa'|replace('a', 'b', 2) }} {{ 'aa'|replace('a', 'b', 0) }}",
}
case "replace with a negative or None count" {
  template = "{{ 'aa'|replace('a', 'b', -1) }} {{ 'aa'|replace('a', 'b', none) }}",
}
case "replace takes the str of all three" { template = "{{ 1011|replace(1, none) }}" }
case "replace of nothing goes between characters" { template = "{{ 'aé'|replace('', '.') }}" }
case "replace takes keywords" { template = "{{ 'abab'|replace(new='x', count=1, old='b') }}" }
case "replace needs the new text" { template = "{{ 'a'|replace('a') }}" }
case "replace refuses a count in quotes" { template = "{{ 'a'|replace('a', 'b', '1') }}" }
case "replace with an undefined replacement" { template = "[{{ 'ab'|replace('a', missing) }}]" }
case "replace drops Markup without autoescape" { template = "{{ ['<a>'|safe|replace('a', '&')] }}" }

case "format takes positional values" { template = "{{ '%s-%03d-%.2f'|format('a', 7, 2.675) }}" }
case "format takes keywords" { template = "{{ '%(a)s/%(b)r'|format(a=1, b='x') }}" }
case "format refuses both kinds of argument" { template = "{{ '%s'|format(1, a=2) }}" }
case "format does not spread a tuple" { template = "{{ '%s'|format((1, 2)) }}" }
case "format does not take a dict for keywords" { template = "{{ '%(a)s'|format({'a': 1}) }}" }
case "format with no argument still reads percent signs" { template = "{{ '100%%'|format }}" }
case "format does not fill braces" { template = "{{ '{}'|format(1) }}" }
case "format with too few values" { template = "{{ '%s %s'|format(1) }}" }
case "format with a missing keyword" { template = "{{ '%(a)s'|format(b=1) }}" }
case "format of Markup escapes the values" { template = "{{ '<b>%s</b>'|safe|format('<&>') }}" }
case "format cannot take a keyword called value" { template = "{{ '%(value)s'|format(value=1) }}" }

case "wordcount counts runs of word characters" {
  template = [[{{ "it's a well-known_fact, 2 times"|wordcount }}]],
}
case "wordcount knows other scripts" { template = "{{ 'naïve 東京 ½ — ٣'|wordcount }}" }
case "wordcount of nothing" { template = "{{ ''|wordcount }} {{ ' - '|wordcount }}" }
case "wordcount takes the str of a list" { template = "{{ ['a b', none]|wordcount }}" }

case "percent takes a lazy proxy for a mapping" { template = "{{ 'a' % prev_start_date_success }}" }
