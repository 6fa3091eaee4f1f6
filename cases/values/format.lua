-- str.format, its fields and the format mini-language.
local t = require "airpact"

local params = { inf = math.huge, nan = 0 / 0 }
local case = t.with { paths = "operator" }
local with_params = t.with { paths = "operator", dag = { params = params } }

case "format numbers fields by itself" { template = "{{ '{}/{}'.format('a', 1, 'unused') }}" }
case "format takes numbers and names" {
  template = "{{ '{1}{0}{1} {n}'.format('a', 'b', n=none) }}",
}
case "format refuses mixed numbering" { template = "{{ '{} {0}'.format('a') }}" }
case "format fails on a missing position" { template = "{{ '{} {}'.format('a') }}" }
case "format fails on a missing name" { template = "{{ '{a}'.format(b=1) }}" }
case "doubled braces are literal in format" { template = [[{{ '{{"k": {}}}'.format(1) }}]] }
case "format refuses a lone closing brace" { template = "{{ 'a}'.format() }}" }
case "format refuses an unclosed field" { template = "{{ '{a'.format(a=1) }}" }
case "JSON is a bad format string" { template = [[{{ '{"k": 1}'.format() }}]] }
case "a field follows keys and indexes" {
  template = "{{ '{0[a][1]} {0[2]}'.format({'a': 'xy', 2: 'two'}) }}",
}
case "a field follows attributes" {
  template = "{{ '{0.year} {d.month:02d}'.format(logical_date, d=logical_date) }}",
}
case "a field's negative index is a string key" {
  template = "{{ '{0[-1]}'.format({'-1': 'key', -1: 'index'}) }}",
}
case "a field's missing key is undefined" { template = "{{ '{0[b]}'.format({'a': 1}) }}" }
case "an unnumbered field cannot take an attribute in the sandbox" {
  template = "{{ '{.real}'.format(1) }}",
}
case "a field refuses an empty attribute" { template = "{{ '{0.}'.format(1) }}" }
case "conversions come before the spec" {
  template = "{{ '{0!r:>6} {0!a} {1!s:.2}'.format('é', none) }}",
}
case "format refuses an unknown conversion" { template = "{{ '{!x}'.format(1) }}" }
case "a spec may hold fields" {
  template = "{{ '{:{}.{}f} {v:{fill}^{w}}'.format(3.14159, 7, 2, v='a', fill='*', w=5) }}",
}
case "specs nest only so deep" { template = "{{ '{:{:{:{}}}}'.format(1, 2, 3, 4) }}" }
case "format_map reads a mapping" { template = "{{ '{a}-{b}'.format_map({'a': 1, 'b': 2}) }}" }
case "format_map has no positions" { template = "{{ '{}'.format_map({}) }}" }
case "strings align left and numbers right" {
  template = "{{ '[{:4}] [{:4}] [{:5}]'.format('a', 1, 1.5) }}",
}
case "the fill may be any character" {
  template = "{{ '{:é<4} {:0>4} {:>>4} {:-^4}'.format('a', 'a', 'a', 'a') }}",
}
case "a zero flag pads a string on the right" { template = "{{ '{:04}'.format('a') }}" }
case "precision cuts a string" { template = "{{ '{:.2} {:4.1s}|'.format('é😀z', 'ab') }}" }
case "a string refuses a number's type" { template = "{{ '{:02d}'.format('5') }}" }
case "a string refuses a sign" { template = "{{ '{:+}'.format('a') }}" }
case "None refuses any spec" { template = "{{ '{:>5}'.format(none) }}" }
case "a list refuses any spec" { template = "{{ '{:10}'.format([1]) }}" }
case "a bool is a number once it has a spec" {
  template = "{{ '{} {:>2} {:.1f}'.format(true, true, false) }}",
}
case "zero padding goes after the sign" {
  template = "{{ '{:05d} {:+05} {:*=5} {:<05}'.format(-4, 4, -4, 4) }}",
}
case "thousands take a comma or an underscore" {
  template = "{{ '{:,} {:_d} {:,} {:,.2f}'.format(1234567, -1234, 999, 1234567.891) }}",
}
case "zero padding is grouped too" {
  template = "{{ '{:08,} {:09,} {:010,.1f}'.format(1234, -1234, 1.5) }}",
}
case "other bases group by four" {
  template = "{{ '{:_b} {:#_x} {:#012_X}'.format(255, 2**32, 255) }}",
}
case "a comma does not group hexadecimal" { template = "{{ '{:,x}'.format(4096) }}" }
case "bases take a prefix" {
  template = "{{ '{0:b} {0:#b} {0:#o} {0:x} {1:#06x}'.format(10, -10) }}",
}
case "the c type gives a character" { template = "{{ '{:c}{:3c}'.format(233, 65) }}" }
case "the n type follows the C locale" { template = "{{ '{:n} {:n}'.format(1234567, 1234567.0) }}" }
case "an integer refuses a precision" { template = "{{ '{:.2}'.format(1) }}" }
case "an integer takes a float's types" {
  template = "{{ '{:.2f} {:e} {:%}'.format(1, 10**20, 1) }}",
}
case "a float refuses the d type" { template = "{{ '{:d}'.format(1.0) }}" }
case "a percentage is multiplied" { template = "{{ '{:.1%} {:.0%}'.format(0.1234, 0.005) }}" }
case "a bare precision counts significant digits" {
  template = "{{ '{:.3} {:.3} {:.3} {:.3}'.format(1.0, 12.345, 123.0, 0.00001234) }}",
}
case "the g type switches form by size" {
  template = "{{ '{0:g} {1:g} {1:.8g} {2:#.3g} {2:.0g}'.format(0.0001, 1234567.0, 25.0) }}",
}
case "the z flag removes a negative zero" {
  template = "{{ '{0:.1f} {0:z.1f} {1:z.1f}'.format(-0.01, -0.06) }}",
}
case "the alternate form keeps the point" {
  template = "{{ '{0:#.0f} {0:#.0e} {1:#}'.format(1.0, 1e16) }}",
}
case "a long precision shows the exact value" {
  template = "{{ '{:.30f} {:.25e}'.format(0.1, 1e23) }}",
}
with_params "infinities are padded but not grouped" {
  template = "{{ '{:08,} {:+F}'.format(params.inf, params.nan) }}",
}
case "a spec refuses trailing text" { template = "{{ '{:5dd}'.format(1) }}" }
case "a spec refuses a point without digits" { template = "{{ '{:.f}'.format(1.0) }}" }
case "a date takes strftime as its spec" { template = "{{ '{:%Y/%m/%d}'.format(logical_date) }}" }
