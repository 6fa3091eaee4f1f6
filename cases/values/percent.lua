-- Formatting with the % operator.
local t = require "airpact"

local params = { inf = math.huge, nan = 0 / 0 }
local case = t.with { paths = "operator" }
local with_params = t.with { paths = "operator", dag = { params = params } }

case "percent s takes any value" { template = "{{ '%s %s %s %s' % ('a', 1.0, none, [1, 'b']) }}" }
case "percent r and a quote" { template = "{{ '%r %a' % ('é', 'é😀') }}" }
case "percent takes a lone value without a tuple" { template = "{{ 'n=%s' % 5 }}" }
case "percent takes a list as one value" { template = "{{ '%s' % [1, 2] }}" }
case "percent spreads a tuple" { template = "{{ '%s' % (1, 2) }}" }
case "percent fails on too few values" { template = "{{ '%s %s' % ('a',) }}" }
case "percent fails on an unused value" { template = "{{ 'plain' % 1 }}" }
case "percent lets a list or dict go unused" {
  template = "{{ 'plain' % [1] }} {{ 'plain' % {'a': 1} }}",
}
case "percent takes a lazy proxy for a mapping" {
  template = "{{ 'plain' % prev_start_date_success }}",
}
case "a doubled percent is one" { template = "{{ '%d%%' % 50 }}" }
case "a trailing percent is incomplete" { template = "{{ '50%' % () }}" }
case "a LIKE pattern is a bad directive" { template = [[{{ "like '%x' and '%y'" % (1, 2) }}]] }
case "percent takes keys from a dict" {
  template = "{{ '%(a)s-%(b)03d-%(a)r' % {'a': 'x', 'b': 7} }}",
}
case "a percent key may hold brackets" { template = "{{ '%(f(x))s' % {'f(x)': 1} }}" }
case "a missing percent key fails" { template = "{{ '%(b)s' % {'a': 1} }}" }
case "a percent key needs a mapping" { template = "{{ '%(a)s' % ('x',) }}" }
case "percent pads and cuts strings" {
  template = "{{ '[%5s] [%-5s] [%.2s] [%05s]' % ('é', 'é', 'éèa', 'a') }}",
}
case "percent pads integers after the sign" {
  template = "{{ '[%05d] [%-5d] [%5d] [%-05d]' % (-42, 42, -42, 42) }}",
}
case "percent shows a sign on request" { template = "{{ '%+d % d %+ d' % (1, 1, 1) }}" }
case "an integer's precision is its least digits" { template = "{{ '%.3d %6.3d' % (5, -5) }}" }
case "percent d truncates a float" { template = "{{ '%d %i %u %d' % (2.9, -2.9, 1e20, true) }}" }
case "percent d refuses a string" { template = "{{ '%02d' % '5' }}" }
case "percent d refuses None" { template = "{{ '%d' % none }}" }
case "percent x and o take the alternate form" {
  template = "{{ '%x %#X %#o %#06x %x' % (255, 255, 8, 10, -255) }}",
}
case "percent x refuses a float" { template = "{{ '%x' % 1.0 }}" }
case "percent x of a big integer" { template = "{{ '%x' % (2**80 - 1) }}" }
case "percent f rounds the exact value" {
  template = "{{ '%.2f %.2f %.0f %.0f %f' % (2.675, 0.125, 0.5, 1.5, 1) }}",
}
case "percent f refuses a string" { template = "{{ '%.2f' % '1.5' }}" }
case "percent e has two exponent digits" {
  template = "{{ '%e %.1E %#.0e' % (12345.678, 1e-100, 5) }}",
}
case "percent g drops zeros unless alternate" {
  template = "{{ '%g %g %g %#g %G' % (100000, 1000000, 0.00001, 1.5, 1e-10) }}",
}
with_params "percent prints infinities in its own case" {
  template = "{{ '%f %E %05f' % (params.inf, -params.inf, params.nan) }}",
}
case "percent c takes a code or a character" { template = "{{ '%c%c%3c' % (233, 'a', 'b') }}" }
case "percent c refuses a longer string" { template = "{{ '%c' % 'ab' }}" }
case "percent c refuses a code past Unicode" { template = "{{ '%c' % 1114112 }}" }
case "a star takes the width from the values" {
  template = "{{ '[%*d] [%*d] [%.*f]' % (4, 1, -4, 1, 1, 2.25) }}",
}
case "percent ignores a length modifier" { template = "{{ '%ld %Lf' % (1, 1) }}" }
case "percent refuses an unknown type" { template = "{{ '%Y-%m' % (2026, 1) }}" }
