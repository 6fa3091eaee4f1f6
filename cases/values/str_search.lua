-- Finding and replacing substrings.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "find counts characters rather than bytes" { template = "{{ 'é😀 table'.find('table') }}" }
case "find gives minus one for what is missing" { template = "{{ 'abc'.find('x') }}" }
case "find takes negative bounds" {
  template = "{{ 'abcabc'.find('b', -3) }} {{ 'abcabc'.find('c', 0, -4) }}",
}
case "find takes None for a bound" { template = "{{ 'abc'.find('c', none, none) }}" }
case "find clamps huge bounds" { template = "{{ 'abc'.find('c', -(10**30), 10**30) }}" }
case "an empty string is found at the end but not past it" {
  template = "{{ 'abc'.find('', 3) }} {{ 'abc'.find('', 4) }}",
}
case "find refuses a number" { template = "{{ '123'.find(2) }}" }
case "find refuses a float bound" { template = "{{ 'abc'.find('a', 1.0) }}" }
case "rfind finds the last" {
  template = "{{ 'a/é/c'.rfind('/') }} {{ 'a/é/c'.rfind('/', 0, 3) }} {{ 'abc'.rfind('') }}",
}
case "index and rindex find from each end" {
  template = "{{ 'a.b.c'.index('.') }} {{ 'a.b.c'.rindex('.') }}",
}
case "index fails for what is missing" { template = "{{ 'abc'.index('x') }}" }
case "rindex fails outside its bounds" { template = "{{ 'abc'.rindex('a', 1) }}" }
case "count does not overlap" {
  template = "{{ 'aaaaa'.count('aa') }} {{ 'banana'.count('a', 2, -1) }}",
}
case "count of an empty string is the number of gaps" {
  template = "{{ 'é😀'.count('') }} {{ 'ab'.count('', 3) }}",
}
case "startswith takes a tuple" {
  template = "{{ 's3://b'.startswith(('gs://', 's3://')) }} {{ 'a'.startswith(()) }}",
}
case "startswith refuses a list" { template = "{{ 'abc'.startswith(['a']) }}" }
case "startswith stops before a bad choice" { template = "{{ 'abc'.startswith(('a', 1)) }}" }
case "startswith takes a start" {
  template = "{{ 'éabc'.startswith('ab', 1) }} {{ 'abc'.startswith('', 4) }}",
}
case "endswith takes an end" {
  template = "{{ 'a.csv.gz'.endswith('.csv', 0, -3) }} {{ 'a.csv'.endswith(('.json', '.csv')) }}",
}
case "removeprefix removes once" {
  template = "{{ 'tmp_tmp_a'.removeprefix('tmp_') }} {{ 'a'.removeprefix('b') }}",
}
case "removesuffix of nothing keeps all" {
  template = "{{ 'a.csv'.removesuffix('.csv') }} {{ 'abc'.removesuffix('') }}",
}
case "replace takes a count" {
  template = "{{ ds.replace('-', '/') }} {{ ds.replace('-', '', 1) }} {{ ds.replace('-', '', 0) }}",
}
case "replace with a negative count replaces all" {
  template = "{{ 'aaa'.replace('a', 'bb', -2) }}",
}
case "replace of an empty string fills each gap" {
  template = "{{ 'é😀'.replace('', '-') }} {{ 'abc'.replace('', '-', 2) }} {{ ''.replace('', 'x') }}",
}
case "replace takes no keywords" { template = "{{ 'aa'.replace('a', 'b', count=1) }}" }
case "replace refuses a number" { template = "{{ 'a1'.replace(1, 2) }}" }
case "in finds a substring" {
  template = "{{ 'ab' in 'cabd' }} {{ '' in '' }} {{ 'ba' not in 'ab' }}",
}
case "in refuses a number in a string" { template = "{{ 1 in '123' }}" }
case "translate maps and drops characters" {
  template = "{{ 'abc'.translate({97: 'xy', 98: none, 99: 233}) }}",
}
case "translate ignores string keys" { template = "{{ 'abc'.translate({'a': 'x'}) }}" }
case "translate refuses a code past Unicode" { template = "{{ 'a'.translate({97: 1114112}) }}" }
case "maketrans pairs two strings and drops a third" {
  template = "{{ ''.maketrans('aé', 'xy', '-') }} {{ 'a-é'.translate(''.maketrans('aé', 'xy', '-')) }}",
}
case "maketrans turns a dict's keys into codes" {
  template = "{{ ''.maketrans({'a': 'x', 98: none}) }}",
}
case "maketrans refuses strings of unequal length" { template = "{{ ''.maketrans('ab', 'x') }}" }
