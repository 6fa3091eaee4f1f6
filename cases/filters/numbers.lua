-- Filters that read, round and print numbers.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "int reads blanks, a sign and underscores" { template = [[{{ ' -1_000\n'|int }}]] }
case "int cuts a float toward zero" {
  template = "{{ 2.9|int }} {{ -2.9|int }} {{ '2.9'|int }} {{ '1e3'|int }}",
}
case "int of what is no number is zero" {
  template = "{{ 'x'|int }} {{ ''|int }} {{ none|int }} {{ [1]|int }}",
}
case "int takes a default of any type" {
  template = "{{ 'x'|int(-1) }} {{ 'x'|int(default=none) }}",
}
case "int takes a base" {
  template = "{{ 'ff'|int(base=16) }} {{ '0b101'|int(0, 2) }} {{ 'z'|int(0, 36) }}",
}
case "int in base zero reads the prefix" {
  template = "{{ '0o17'|int(base=0) }} {{ '017'|int(base=0) }}",
}
case "int needs a base for a hex prefix" { template = "{{ '0x1f'|int }}" }
case "int falls back to decimal when the base fails" {
  template = "{{ '19'|int(base=8) }} {{ '19'|int(base=99) }} {{ '19'|int(base='x') }}",
}
case "int ignores the base for a number" { template = "{{ 10|int(base=2) }}" }
case "int reads digits of other scripts" { template = "{{ '١٢٣'|int }}" }
case "int keeps every digit of a big number" {
  template = "{{ '123456789012345678901234567890'|int }}",
}
case "int of a big float in text loses digits" {
  template = "{{ '123456789012345678901234567890.0'|int }}",
}
case "int of the words for infinity and NaN" { template = "{{ 'inf'|int(7) }} {{ 'nan'|int(7) }}" }
case "int of a float infinity" {
  template = "{{ params.text|float|int }}",
  dag = { params = { text = "inf" } },
}
case "int of a float NaN" {
  template = "{{ params.text|float|int(7) }}",
  dag = { params = { text = "nan" } },
}
case "int of a boolean" { template = "{{ true|int }} {{ 'true'|int }}" }
case "int of a date is the default" { template = "{{ logical_date|int }}" }
case "int of an undefined name ignores the default" { template = "{{ missing|int(5) }}" }

case "float reads an exponent and blanks" {
  template = "{{ ' 1_0.5e1 '|float }} {{ '.5'|float }} {{ 3|float }}",
}
case "float of what is no number is zero" {
  template = "{{ '1,5'|float }} {{ none|float }} {{ {}|float }}",
}
case "float takes a default of any type" { template = "{{ 'x'|float('n/a') }}" }
case "float reads infinity and NaN" {
  template = "{{ '-Infinity'|float }} {{ 'NaN'|float }} {{ '1e999'|float }}",
}
case "float of too big an integer" { template = "{{ (10 ** 400)|float }}" }
case "float of an undefined name ignores the default" { template = "{{ missing|float(5) }}" }

case "abs of numbers" { template = "{{ (-3)|abs }} {{ (-0.0)|abs }} {{ true|abs }}" }
case "abs of the least 64-bit integer" { template = "{{ (-9223372036854775807 - 1)|abs }}" }
case "abs of a timedelta" { template = "{{ macros.timedelta(hours=-1)|abs }}" }
case "abs refuses text" { template = "{{ '-1'|abs }}" }
case "abs of an undefined name is a TypeError" { template = "{{ missing|abs }}" }

case "round goes to the even neighbour" {
  template = "{{ 0.5|round }} {{ 1.5|round }} {{ 2.5|round }} {{ (-0.5)|round }}",
}
case "round follows the float's true value" {
  template = "{{ 2.675|round(2) }} {{ 0.125|round(2) }}",
}
case "round leaves an integer an integer" { template = "{{ 7|round }} {{ 7|round(2) }}" }
case "round to tens and hundreds" { template = "{{ 25|round(-1) }} {{ 1250.0|round(-2) }}" }
case "round with None gives an integer" { template = "{{ 2.6|round(none) }}" }
case "round up" {
  template = "{{ 2.01|round(0, 'ceil') }} {{ 2.011|round(2, 'ceil') }}"
    .. " {{ (-0.5)|round(0, 'ceil') }}",
}
case "round down" { template = "{{ 2.99|round(method='floor') }} {{ (-2.011)|round(2, 'floor') }}" }
case "round up shows the error of scaling" {
  template = "{{ 1.1|round(2, 'ceil') }} {{ 0.29|round(2, 'floor') }}",
}
case "round down makes an integer a float" {
  template = "{{ 7|round(0, 'floor') }} {{ 1234|round(-2, 'floor') }}",
}
case "round up takes a float precision" { template = "{{ 2.55|round(1.0, 'ceil') }}" }
case "round refuses a float precision" { template = "{{ 2.55|round(1.0) }}" }
case "round refuses an unknown method" { template = "{{ 2.5|round(0, 'up') }}" }
case "round refuses a list for a method" { template = "{{ 2.5|round(0, ['ceil']) }}" }
case "round refuses text" { template = "{{ '2.5'|round }}" }
case "round up refuses text" { template = "{{ '2.5'|round(0, 'ceil') }}" }
case "round of an undefined name is a TypeError" { template = "{{ missing|round }}" }

case "filesizeformat of a few bytes" {
  template = "{{ 0|filesizeformat }}, {{ 1|filesizeformat }}, {{ 999.9|filesizeformat }}",
}
case "filesizeformat in each decimal unit" {
  template = "{% for n in range(1, 10) %}{{ (1000 ** n * 2)|filesizeformat }} {% endfor %}",
}
case "filesizeformat in each binary unit" {
  template = "{% for n in range(1, 10) %}{{ (1024 ** n)|filesizeformat(true) }} {% endfor %}",
}
case "filesizeformat rounds up within its unit" {
  template = "{{ 999999|filesizeformat }} {{ 1023|filesizeformat(binary=true) }}",
}
case "filesizeformat of a float just under a yottabyte" { template = "{{ 1e24|filesizeformat }}" }
case "filesizeformat leaves a negative size in bytes" {
  template = "{{ (-5000000)|filesizeformat }}",
}
case "filesizeformat reads text" {
  template = "{{ '1500'|filesizeformat }} {{ 'nan'|filesizeformat }} {{ 'inf'|filesizeformat }}",
}
case "filesizeformat refuses a word" { template = "{{ 'big'|filesizeformat }}" }
case "filesizeformat refuses None" { template = "{{ none|filesizeformat }}" }
