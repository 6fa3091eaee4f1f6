-- Strings as sequences, and their repr.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "an index counts characters" { template = "{{ 'aé😀z'[2] }} {{ 'aé😀z'[-3] }}" }
case "an index past the end is undefined" { template = "{{ 'abc'[3] }}" }
case "a bool is an index" { template = "{{ 'ab'[true] }}" }
case "slices take the parts of a date" { template = "{{ ds[:4] }} {{ ds[5:7] }} {{ ds[-2:] }}" }
case "slices clamp their bounds" {
  template = "{{ ['abc'[1:99], 'abc'[-99:1], 'abc'[2:1], 'abc'[:10**30]] }}",
}
case "a slice takes a step" {
  template = "{{ 'aébçd'[::2] }} {{ 'aébçd'[::-1] }} {{ 'abcde'[3:0:-2] }}",
}
case "a slice refuses a zero step" { template = "{{ 'abc'[::0] }}" }
case "a slice refuses a float bound" { template = "{{ ds[:4 / 1] }}" }
case "a long accented string is indexed in any order" {
  template = "{% set s = 'aé😀' * 100 ~ 'z' %}{{ s[299] }}{{ s[1] }}{{ s[150] }}{{ s[-1] }}{{ s[148:153] }} {{ s|length }}",
}
case "a long string is measured as it grows" {
  template = "{% set ns = namespace(s='é' * 70) %}{% for i in range(3) %}{% set ns.s = ns.s ~ 'ü' ~ i %}{{ ns.s|length }}{{ ns.s[-2:] }} {% endfor %}",
}
case "strings grown from one string stay apart" {
  template = "{% set a = 'x' * 200 ~ 'a' ~ 'b' %}{% set b = a ~ '1' %}{% set c = a ~ '2' %}{{ a[-2:] }} {{ b[-2:] }} {{ c[-2:] }} {{ ('3' ~ b)[:2] }} {{ ('4' ~ b)[:2] }}",
}
case "a string is built at both ends in a loop" {
  template = "{% set ns = namespace(s='') %}{% for i in range(5000) %}{% set ns.s = '(' ~ ns.s ~ i ~ ')' %}{% endfor %}{{ ns.s|length }} {{ ns.s[4998:5006] }} {{ ns.s[-10:] }}",
}
case "iteration goes by code point" { template = [[{{ 'e\u0301😀'|list }}]] }
case "repetition works from either side" {
  template = "{{ ['ab' * 2, 2 * 'ab', 'ab' * 0, 'ab' * -1, 'ab' * true] }}",
}
case "repetition refuses a float" { template = "{{ '-' * 2.0 }}" }
case "repetition refuses a count past 64 bits" { template = "{{ '' * 10**20 }}" }
case "plus refuses a number" { template = "{{ 'part' + 1 }}" }
case "strings order by code point" {
  template = [[{{ 'Z' < 'a' }} {{ '10' < '9' }} {{ 'é' > 'z' }} {{ '\uffff' < '😀' }}]],
}
case "a string never equals a number" { template = "{{ '1' == 1 }} {{ '1' != 1 }}" }
case "a string does not order against a number" { template = "{{ '1' < 2 }}" }
case "equality does not normalise" { template = [[{{ 'é' == 'e\u0301' }}]] }
case "repr chooses the quote that needs no escape" {
  template = [[{{ ["it's", 'say "hi"', 'it\'s "both"'] }}]],
}
case "repr escapes controls and backslashes" { template = [[{{ ['a\\b\n\r\t\x00\x1b\x7f'] }}]] }
case "repr keeps printable Unicode" { template = "{{ ['é😀中'] }}" }
case "repr escapes unprintable Unicode by size" {
  template = [[{{ ['\xa0\xad\u200b\u2028\U000e0001\U0010ffff'] }}]],
}
