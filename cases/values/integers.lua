-- Integers of any size, and bools.
local t = require "airpact"

local params = { inf = math.huge, nan = 0 / 0 }
local case = t.with { paths = "operator" }
local with_params = t.with { paths = "operator", dag = { params = params } }

case "floor division rounds down" {
  template = "{{ 7 // 2 }} {{ -7 // 2 }} {{ 7 // -2 }} {{ -7 // -2 }}",
}
case "a remainder has the divisor's sign" { template = "{{ -7 % 3 }} {{ 7 % -3 }} {{ -6 % 3 }}" }
case "true division always gives a float" { template = "{{ 6 / 3 }} {{ 1 / 3 }} {{ 0 / -5 }}" }
case "division by zero fails" { template = "{{ 1 / 0 }}" }
case "floor division by zero fails" { template = "{{ 1 // 0 }}" }
case "a remainder by false fails" { template = "{{ 1 % false }}" }
case "a sum grows past 64 bits" {
  template = "{{ 9223372036854775807 + 1 }} {{ -9223372036854775807 - 2 }}",
}
case "a product grows past 64 bits" {
  template = "{{ 4294967296 * 4294967296 }} {{ 99999999999 * -99999999999 }}",
}
case "the least 64-bit integer can be negated" {
  template = "{% set n = -9223372036854775807 - 1 %}{{ -n }} {{ n|abs }} {{ n // -1 }} {{ n % -1 }}",
}
case "a big integer shrinks back to an index" { template = "{{ 'abc'[2**64 - (2**64 - 1)] }}" }
case "powers are exact" { template = "{{ 2**100 }} {{ (0 - 3)**41 }} {{ 0**0 }}" }
case "a negative exponent gives a float" { template = "{{ 2**-2 }} {{ 10**-400 }}" }
case "zero to a negative power fails" { template = "{{ 0**-1 }}" }
case "one to a huge power is cheap" { template = "{{ 1**(10**30) }} {{ 0**(10**30) }}" }
case "big floor division rounds down" {
  template = "{{ -(10**30) // 7 }} {{ -(10**30) % 7 }} {{ 10**30 % -(10**20 + 1) }}",
}
case "true division of big integers rounds once" {
  template = "{{ (10**400 + 1) / 10**399 }} {{ (2**53 + 1) / 3 }} {{ 1 / 10**320 }}",
}
case "a quotient too large for a float fails" { template = "{{ 10**400 / 3 }}" }
case "an integer too large for a float fails" { template = "{{ 10**400 * 1.0 }}" }
case "conversion to float rounds a tie to even" {
  template = "{{ (2**64 + 2048) * 1.0 }} {{ (2**64 + 2049) * 1.0 }}",
}
case "an integer of 4300 digits prints" { template = "{{ (10**4299)|string|length }}" }
case "an integer of 4301 digits does not print" { template = "{% set n = 4300 %}{{ 10**n }}" }
case "the digit limit spares hexadecimal" {
  template = "{% set n = 20000 %}{{ ('%x' % 2**n)|length }}",
}
case "a big integer from the scenario stays exact" {
  template = "{{ big + 1 }} {{ big > 2**63 }}",
  dag = { macros = { big = t.int "18446744073709551616" } },
}
case "integers and floats compare exactly" {
  template = "{{ 2**53 + 1 == 9007199254740992.0 }} {{ 2**53 + 1 > 9007199254740992.0 }} {{ 10**23 == 1e23 }}",
}
with_params "any integer is less than infinity" {
  template = "{{ 10**400 < params.inf }} {{ 10**400 > params.nan }}",
}
case "bools do arithmetic" {
  template = "{{ true + true }} {{ -true }} {{ +false }} {{ true / 2 }} {{ true == 1.0 }}",
}
case "rounding an integer takes a tie to even" {
  template = "{{ 25|round(-1) }} {{ 35|round(-1) }} {{ -25|round(-1) }} {{ 7|round(2) }}",
}
case "None does no arithmetic" { template = "{{ none + 1 }}" }
case "None does not order" { template = "{{ none < 1 }}" }
case "a string cannot be negated" { template = "{{ -'1' }}" }
case "bit_length and bit_count ignore the sign" {
  template = "{{ (-255).bit_length() }} {{ (0).bit_length() }} {{ (2**70 + 5).bit_count() }}",
}
case "an integer is a rational" {
  template = "{{ (6).numerator }} {{ (6).denominator }} {{ true.real }} {{ (6).imag }} {{ (6).as_integer_ratio() }} {{ true.conjugate() }}",
}
case "an integer has no is_integer" { template = "{{ (1).is_integer() }}" }
case "to_bytes takes an order and a sign" {
  template = "{{ (258).to_bytes(3, 'little') }} {{ (-2).to_bytes(2, signed=true) }} {{ (65).to_bytes() }}",
}
case "to_bytes fails when the number does not fit" {
  template = "{{ (128).to_bytes(1, 'big', signed=true) }}",
}
case "from_bytes takes an order and a sign" {
  template = "{{ (0).from_bytes([1, 0]) }} {{ (0).from_bytes([0, 255], 'little', signed=true) }} {{ (0).from_bytes('123456789'.encode()) }}",
}
case "int reads blanks, a sign and underscores" {
  template = [[{{ ' +1_000\n'|int }} {{ '007'|int }} {{ '1__0'|int(-1) }} {{ '_1'|int(-1) }}]],
}
case "int reads the digits of other scripts" {
  template = "{{ '٤٢'|int }} {{ '４２'|int }} {{ '²'|int(-1) }}",
}
case "int in base zero reads a prefix" {
  template = "{{ '0x_ff'|int(-1, 0) }} {{ '-0b11'|int(-1, 0) }} {{ '0O17'|int(-1, 0) }}",
}
case "int in base 16 reads 0b as digits" {
  template = "{{ '0b1'|int(-1, 16) }} {{ 'zz'|int(-1, 36) }}",
}
