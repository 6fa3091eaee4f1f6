-- Floats: printing, rounding and arithmetic.
local t = require "airpact"

local params = { inf = math.huge, nan = 0 / 0 }
local case = t.with { paths = "operator" }
local with_params = t.with { paths = "operator", dag = { params = params } }

case "a float prints its shortest digits" {
  template = "{{ 0.1 }} {{ 0.1 + 0.2 }} {{ 1.1 * 3 }} {{ 100.0 }}",
}
case "a float turns scientific at 1e16" {
  template = "{{ 1e15 }} {{ 9999999999999998.0 }} {{ 1e16 }} {{ 1.5e300 }}",
}
case "a float turns scientific below 1e-4" {
  template = "{{ 0.0001 }} {{ 0.00001 }} {{ 0.00001234 }}",
}
case "the extreme floats print" {
  template = "{{ 5e-324 }} {{ 2.2250738585072014e-308 }} {{ 1.7976931348623157e308 }}",
}
case "some powers of two print by the decimal above" {
  template = "{{ 2.0**-24 }} {{ 2.0**-44 }} {{ 2.0**89 }}",
}
case "1e23 prints as written" { template = "{{ 1e23 }} {{ 1e23|int }}" }
case "zero keeps its sign" { template = "{{ -0.0 }} {{ 0.0 * -1 }} {{ -0.0 == 0 }} {{ -0.0 + 0 }}" }
with_params "infinity and NaN print in lower case" {
  template = "{{ [params.inf, -params.inf, params.nan, params.inf - params.inf] }}",
}
with_params "NaN equals nothing" {
  template = "{{ params.nan == params.nan }} {{ params.nan != params.nan }} {{ params.nan < 1 }} {{ params.nan >= 1 }}",
}
with_params "NaN is true" { template = "{{ 'yes' if params.nan else 'no' }}" }
case "a product overflows to infinity" { template = "{% set x = 1e308 %}{{ x * 10 }}" }
case "a power that overflows fails" { template = "{{ 10.0**400 }}" }
case "float floor division gives a float" {
  template = "{{ 7.5 // 2 }} {{ -7.5 // 2 }} {{ 1 // 0.1 }} {{ -0.0 // 1 }}",
}
case "a float remainder has the divisor's sign" {
  template = "{{ -7.5 % 2 }} {{ 7.5 % -2 }} {{ 4.0 % -2 }} {{ 1 % 0.1 }}",
}
with_params "a remainder by infinity" {
  template = "{{ 1 % params.inf }} {{ -1 % params.inf }} {{ -1 // params.inf }}",
}
case "float division by zero fails" { template = "{{ 1.0 / 0.0 }}" }
case "a float remainder by zero fails" { template = "{{ 1.5 % 0 }}" }
case "a fractional power is a root" { template = "{{ 9**0.5 }} {{ 2**0.5 }}" }
case "a root of a negative number is complex" { template = "{% set x = -4 %}{{ x**0.5 }}" }
case "round takes a tie to even" {
  template = "{{ 0.5|round }} {{ 1.5|round }} {{ 2.5|round }} {{ -0.5|round }}",
}
case "round sees the exact value" {
  template = "{{ 2.675|round(2) }} {{ 1.005|round(2) }} {{ 0.375|round(2) }}",
}
case "round takes negative digits" {
  template = "{{ 1250.0|round(-2) }} {{ 1250.01|round(-2) }} {{ -4.0|round(-1) }}",
}
case "round takes more digits than there are" {
  template = "{{ 0.1|round(400) }} {{ 123.0|round(-400) }}",
}
case "rounding up past the largest float fails" { template = "{{ 1.7e308|round(-308) }}" }
case "round with None gives an integer" {
  template = "{{ 2.5|round(none) }} {{ 1e20|round(none) }}",
}
with_params "rounding NaN to an integer fails" { template = "{{ params.nan|round(none) }}" }
case "float reads Python's spellings" {
  template = "{{ ' 1_0.5e1 '|float }} {{ '.5'|float }} {{ '5.'|float }} {{ '-Infinity'|float }} {{ '1e999'|float }}",
}
case "float rejects other spellings" {
  template = "{{ '1,5'|float(-1) }} {{ '0x10'|float(-1) }} {{ '1e'|float(-1) }} {{ '1_.5'|float(-1) }}",
}
with_params "is_integer tests for a fraction" {
  template = "{{ (2.0).is_integer() }} {{ (2.5).is_integer() }} {{ params.inf.is_integer() }}",
}
case "as_integer_ratio is exact" {
  template = "{{ (0.1).as_integer_ratio() }} {{ (-2.5).as_integer_ratio() }}",
}
with_params "infinity has no ratio" { template = "{{ params.inf.as_integer_ratio() }}" }
case "hex shows every bit" {
  template = "{{ (0.1).hex() }} {{ (-0.0).hex() }} {{ (5e-324).hex() }}",
}
case "fromhex needs no prefix" {
  template = "{{ (0.0).fromhex('0x1.8p1') }} {{ (0.0).fromhex(' -ff ') }}",
}
case "a float is its own real part" {
  template = "{{ (1.5).real }} {{ (1.5).imag }} {{ (1.5).conjugate() }}",
}
case "fromhex overflows before it sees trailing text" {
  template = "{{ (0.0).fromhex('1p9999 x') }}",
}
