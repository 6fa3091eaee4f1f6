-- Splitting, joining, stripping and padding.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "split with no separator drops empty parts" {
  template = [[{{ '  a \t b\n'.split() }} {{ '  '.split() }}]],
}
case "split with a separator keeps empty parts" {
  template = "{{ ',a,,b,'.split(',') }} {{ ''.split(',') }}",
}
case "split on a space is not split on blanks" { template = "{{ 'a  b'.split(' ') }}" }
case "split takes a separator of several characters" { template = "{{ 'a::b:::c'.split('::') }}" }
case "split stops at maxsplit" {
  template = "{{ 'a=b=c'.split('=', 1) }} {{ 'a=b'.split(sep='=', maxsplit=0) }}",
}
case "split on blanks keeps the tail's trailing blanks" {
  template = "{{ ' a  b c '.split(none, 1) }}",
}
case "split knows Unicode blanks" { template = [[{{ 'a\u2003b\x1fc\u200bd'.split() }}]] }
case "split refuses an empty separator" { template = "{{ 'abc'.split('') }}" }
case "split refuses None as maxsplit" { template = "{{ 'a b'.split(' ', none) }}" }
case "rsplit counts from the end" {
  template = "{{ 'a.b.c'.rsplit('.', 1) }} {{ ' a b c '.rsplit(maxsplit=1) }}",
}
case "rsplit matches an overlapping separator from the end" {
  template = "{{ 'aaa'.rsplit('aa') }} {{ 'aaa'.split('aa') }}",
}
case "splitlines takes CRLF as one break" { template = [[{{ 'a\r\nb\rc\n\nd\n'.splitlines() }}]] }
case "splitlines can keep the ends" { template = [[{{ 'a\r\nb\nc'.splitlines(true) }}]] }
case "splitlines knows the rarer breaks" {
  template = [[{{ 'a\x0bb\x0cc\x1cd\x85e\u2028f\x1fg'.splitlines() }}]],
}
case "partition cuts at the first separator" {
  template = "{{ 'k=v=w'.partition('=') }} {{ 'k'.partition('=') }}",
}
case "rpartition puts an uncut string last" {
  template = "{{ 'a/b/c'.rpartition('/') }} {{ 'c'.rpartition('/') }}",
}
case "partition refuses an empty separator" { template = "{{ 'a'.partition('') }}" }
case "join takes any iterable of strings" {
  template = "{{ '-'.join('abc') }} {{ ','.join({'x': 1, 'y': 2}) }} {{ '+'.join([1, 2]|map('string')) }}",
}
case "join of nothing is empty" { template = "{{ [','.join([])] }}" }
case "join refuses numbers" { template = "{{ ','.join(['a', 1]) }}" }
case "join refuses None" { template = "{{ ','.join(none) }}" }
case "strip removes blanks from either end" {
  template = [[{{ [' \ta \n'.strip(), ' a '.lstrip(), ' a '.rstrip(none)] }}]],
}
case "strip takes a set of characters rather than a suffix" {
  template = "{{ 'logs.csv'.rstrip('.csv') }} {{ 'éèaé'.strip('èé') }}",
}
case "strip of no characters keeps all" { template = "{{ [' a '.strip('')] }}" }
case "strip refuses a list" { template = "{{ 'a'.strip(['a']) }}" }
case "center puts the odd one by the width" {
  template = "{{ 'a'.center(4, '*') }} {{ 'ab'.center(5, '*') }}",
}
case "ljust and rjust count characters" { template = "{{ 'é'.ljust(3, '·') }} {{ '😀'.rjust(3) }}" }
case "padding never cuts" {
  template = "{{ 'abc'.ljust(2) }} {{ 'abc'.center(-1) }} {{ 'abc'.zfill(1) }}",
}
case "the fill must be one character" { template = "{{ 'a'.rjust(5, 'ab') }}" }
case "zfill keeps a sign in front" {
  template = "{{ '7'.zfill(3) }} {{ '-7'.zfill(4) }} {{ '+a'.zfill(4) }} {{ ''.zfill(2) }}",
}
case "zfill refuses a string width" { template = "{{ '7'.zfill('3') }}" }
case "a number has no zfill" { template = "{{ (7).zfill(3) }}" }
case "expandtabs restarts at each line" {
  template = [[{{ 'a\tb\nécd\te'.expandtabs(4) }} {{ 'a\tb'.expandtabs() }}]],
}
case "expandtabs of zero removes tabs" { template = [[{{ 'a\tb'.expandtabs(tabsize=0) }}]] }
